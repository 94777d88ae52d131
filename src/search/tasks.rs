//! Searches that visit tours, cut into tasks for shards and threads.

use std::ops::ControlFlow;

use super::metering::{Halt, Pace};
use super::parallel::Shard;
use crate::board::bits::Node;
use crate::budget::{Meter, Stop};
use crate::scope::Scope;

/// Whether a search goes on, once a tour has been visited.
pub type Flow = Result<ControlFlow<()>, Halt>;

/// One shard of a search. Over all the shards, it shows each numbered tour once that keeps a scope's
/// keys but `where`.
pub trait Tasks: Sync {
    fn count(&self) -> usize;

    fn run(
        &self,
        task: usize,
        pace: &mut Pace,
        visit: &mut dyn FnMut(&[Node], &mut Pace) -> Flow,
    ) -> Flow;
}

/// What is left to do when a scope is known to have no tour.
pub struct NoTours;

impl Tasks for NoTours {
    fn count(&self) -> usize {
        0
    }

    fn run(&self, _: usize, _: &mut Pace, _: &mut dyn FnMut(&[Node], &mut Pace) -> Flow) -> Flow {
        Ok(ControlFlow::Continue(()))
    }
}

/// Gives a search that suits a scope, if it has one. Whether it has must depend on the scope alone,
/// or shards would not add up.
pub type Source = fn(&Scope, Shard, &Meter) -> Result<Option<Box<dyn Tasks>>, Stop>;

/// Tasks are dealt round, each round from a new place, so no pattern among them favours a shard.
pub fn owns(shard: Shard, task: u64) -> bool {
    let parts = u64::from(shard.parts);
    (task + scramble(task / parts) % parts) % parts + 1 == u64::from(shard.part)
}

/// Looks random, and is the same on every machine.
pub fn scramble(mut bits: u64) -> u64 {
    for _ in 0..2 {
        bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    bits ^ bits >> 32
}
