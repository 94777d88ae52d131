//! The planner for a family's counts as a sequence: one sweep for every N, or else board by board.

mod check;
mod least;
mod terms;

pub(crate) use check::{Finding, check};
pub(crate) use least::{Least, least};
pub(crate) use terms::each_term;
