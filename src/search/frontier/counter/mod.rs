//! Counting tours without visiting them.
//!
//! `questions` turns a scope into counts of loops in a `network`, with `folding` and `actions` for the
//! symmetric ones. `plan` cuts a network in two, using `orders`, and `half` spells each side out as
//! `step`s. `meet` then sweeps both: first their `patterns` alone, then each `layer` of states, where
//! equal `pairing`s `merge` into `block`s. Last come `join` and, for large groups, `spread`. The
//! `ledger` keeps count of memory.

mod actions;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod block;
mod folding;
mod half;
mod join;
mod layer;
mod ledger;
mod meet;
mod merge;
mod network;
mod orders;
mod pairing;
mod patterns;
mod plan;
mod questions;
mod spread;
mod step;
#[cfg(test)]
mod tests;

pub use questions::Counter;
