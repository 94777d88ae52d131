//! Searches that pass along a board square by square, remembering only its frontier.

mod counter;
mod set;
mod state;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use counter::Counter;
pub(crate) use strip::Strip;
pub(crate) use sweep::{Sweep, sweep};
