//! The search under rules about the numbering, where one step may settle others far ahead.
//!
//! `plan` holds a scope's rules and `roots` the ways to begin. `state` places steps and draws the
//! consequences, helped by `lines` and `pairing`. `depth_first` walks the tree, `tasks` shares it among
//! threads and shards, and `questions` asks things of it, with `classes` to say which tours are the
//! same. The caller's `Source` may give other tasks to take the place of the tree's.

mod classes;
mod depth_first;
mod lines;
mod pairing;
mod plan;
mod questions;
mod roots;
mod state;
mod tasks;
#[cfg(test)]
mod tests;

pub use questions::Test;

use super::MOST_SQUARES;
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::search::parallel::{Shard, ShardCount};
use crate::search::tasks::Source;
use crate::tour::Tour;
use crate::value::{Count, Counting};
use crate::words;
use tasks::Search;

/// A place in a tour, from 0.
type Step = u32;

/// Puts a question to a scope's search, with the narrowest bitboards that hold its board.
macro_rules! ask {
    ($scope:ident, $source:ident, $meter:ident, $($question:tt)*) => {
        match $scope.board().square_count() {
            ..=64 => Search::<1>::new($scope, $source, $meter)?.$($question)*,
            65..=256 => Search::<4>::new($scope, $source, $meter)?.$($question)*,
            257..=MOST_SQUARES => Search::<64>::new($scope, $source, $meter)?.$($question)*,
            _ => Err(Stop::Unhandled(format!(
                "the search takes boards of at most {} squares",
                words::grouped(MOST_SQUARES)
            ))),
        }
    };
}

/// The count for each convention, all of which the scope must support.
pub fn count(
    scope: &Scope,
    conventions: &[Counting],
    source: Source,
    meter: &Meter,
) -> Result<Vec<Count>, Stop> {
    ask!(scope, source, meter, count(conventions, meter))
}

/// One shard's part of the count of numbered tours.
pub fn count_shard(
    scope: &Scope,
    shard: Shard,
    source: Source,
    meter: &Meter,
) -> Result<ShardCount, Stop> {
    ask!(scope, source, meter, count_shard(shard, meter))
}

/// The first member of each class that the scope's tours fall into, sorted by squares.
pub fn enumerate(
    scope: &Scope,
    counting: Counting,
    most: usize,
    shard: Shard,
    source: Source,
    meter: &Meter,
) -> Result<Vec<Tour>, Stop> {
    ask!(
        scope,
        source,
        meter,
        enumerate(counting, most, shard, meter)
    )
}

/// A numbered tour of the scope that passes a test. Which one depends on nothing else.
pub fn find_where(
    scope: &Scope,
    test: Test,
    source: Source,
    meter: &Meter,
) -> Result<Option<Tour>, Stop> {
    ask!(scope, source, meter, find(test, meter))
}
