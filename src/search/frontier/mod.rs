//! Searches that pass along a board square by square, remembering only its frontier.

mod counter;
mod lengths;
mod set;
mod state;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;
mod transfer;

pub(super) use counter::Counter;
pub(super) use lengths::Lengths;
pub(crate) use strip::Strip;
pub(crate) use sweep::{Sweep, sweep};
