//! Counting tours without visiting them. `docs/counter.md` follows a tiny board through it.
//!
//! `reduction` turns a scope into counts of loops in a `network`, with `folding` and `group_actions`
//! for the symmetric ones. A `plan` has a `cut` of the network, chosen among some `orders` by a `guess`,
//! and `half` spells each side out as `step`s. For each `case`, `meet` then sweeps both: first their
//! `patterns` alone, then each `layer` of states, where equal `pairing`s `merge`, most by their `rank`,
//! into the `store`.
//! Last comes `join`, or `large_join`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod case;
mod cut;
mod folding;
mod group_actions;
mod guess;
mod half;
mod join;
mod large_join;
mod layer;
mod meet;
mod memory;
mod merge;
mod network;
mod orders;
mod pairing;
mod patterns;
mod plan;
mod rank;
mod reduction;
mod step;
mod store;
#[cfg(test)]
mod tests;

pub use reduction::Counter;
