//! The search under rules about the numbering, where one step may settle others far ahead.
//!
//! `plan` holds a scope's rules and `roots` the ways to begin. `state` places steps and draws the
//! consequences, helped by `lines` and `pairing`. `descent` walks the tree, `tasks` shares it among
//! threads and shards, and `questions` asks things of it, with `classes` to say which tours are the
//! same. `sprint` hands plain magic searches to `pincer`, whose bounds are in `latency`.

mod classes;
mod descent;
mod latency;
mod lines;
mod pairing;
mod pincer;
mod plan;
mod questions;
mod roots;
mod sprint;
mod state;
mod tasks;
#[cfg(test)]
mod tests;

pub use questions::Test;

use super::MOST_SQUARES;
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::search::parallel::{Shard, ShardCount};
use crate::tour::Tour;
use crate::value::{Count, Counting};
use crate::words;
use plan::Plan;

/// Puts a question to a scope's plan, with the narrowest bitboards that hold its board.
macro_rules! ask {
    ($scope:ident, $meter:ident, $($question:tt)*) => {
        match $scope.board().square_count() {
            ..=64 => Plan::<1>::new($scope, $meter)?.$($question)*,
            65..=256 => Plan::<4>::new($scope, $meter)?.$($question)*,
            257..=MOST_SQUARES => Plan::<64>::new($scope, $meter)?.$($question)*,
            _ => Err(Stop::Unhandled(format!(
                "the search takes boards of at most {} squares",
                words::grouped(MOST_SQUARES)
            ))),
        }
    };
}

/// The count for each convention, all of which the scope must support.
pub fn count(scope: &Scope, conventions: &[Counting], meter: &Meter) -> Result<Vec<Count>, Stop> {
    ask!(scope, meter, count(conventions, meter))
}

/// One shard's part of the count of numbered tours.
pub fn count_shard(scope: &Scope, shard: Shard, meter: &Meter) -> Result<ShardCount, Stop> {
    ask!(scope, meter, count_shard(shard, meter))
}

/// The first member of each class that the scope's tours fall into, sorted by squares.
pub fn enumerate(
    scope: &Scope,
    counting: Counting,
    most: usize,
    meter: &Meter,
) -> Result<Vec<Tour>, Stop> {
    ask!(scope, meter, enumerate(counting, most, meter))
}

/// A numbered tour of the scope that passes a test. Which one depends on nothing else.
pub fn find_where(scope: &Scope, test: Test, meter: &Meter) -> Result<Option<Tour>, Stop> {
    ask!(scope, meter, find(test, meter))
}
