//! The *steps* engine: a complete search that places one step after another, on bitboards.
//!
//! `branch` turns a scope into branches of the search tree, and `walk` goes through one of them
//! under the rules of `prune`. `find` and `count` ask for a longest path and for all tours.
//! `numbering` takes over when a scope has rules about the steps.

mod branch;
mod count;
mod find;
mod layout;
mod mend;
pub mod numbering;
mod prune;
mod walk;

use branch::{Branch, Goal, TASKS};
use layout::Layout;
use prune::Fork;

use crate::board::{Graph, Square, bits};
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::value::{Count, Counting};
use crate::words;

const MOST_SQUARES: usize = 4096;

/// Calls a function with the narrowest bitboards that hold the scope's board.
macro_rules! at_width {
    ($function:ident($scope:ident $(, $argument:ident)*)) => {
        match $scope.board().square_count() {
            ..=64 => $function::<1>($scope $(, $argument)*),
            65..=128 => $function::<2>($scope $(, $argument)*),
            129..=512 => $function::<8>($scope $(, $argument)*),
            513..=MOST_SQUARES => $function::<64>($scope $(, $argument)*),
            _ => Err(Stop::Unhandled(format!(
                "the search takes boards of at most {} squares",
                words::grouped(MOST_SQUARES)
            ))),
        }
    };
}

/// The count for each convention, all of which the scope must support.
pub fn count(scope: &Scope, conventions: &[Counting], meter: &Meter) -> Result<Vec<Count>, Stop> {
    fn run<const W: usize>(
        scope: &Scope,
        conventions: &[Counting],
        meter: &Meter,
    ) -> Result<Vec<Count>, Stop> {
        let (layout, goal) = prepare::<W>(scope, meter)?;
        layout.count(&goal, conventions, meter)
    }
    at_width!(run(scope, conventions, meter))
}

/// The squares of a longest path that keeps the scope's keys.
pub fn longest(scope: &Scope, meter: &Meter) -> Result<Vec<Square>, Stop> {
    fn run<const W: usize>(scope: &Scope, meter: &Meter) -> Result<Vec<Square>, Stop> {
        let (layout, goal) = prepare::<W>(scope, meter)?;
        Ok(goal.squares(&layout, layout.longest(&goal, meter)?))
    }
    at_width!(run(scope, meter))
}

fn prepare<const W: usize>(scope: &Scope, meter: &Meter) -> Result<(Layout<W>, Goal), Stop> {
    let board = scope.board();
    let squares = board.square_count();
    // A branch also owns its path and its symmetries. Splitting holds two lists of branches.
    let branches = 2 * (TASKS + 8 * squares) * (size_of::<Branch<W>>() + 256);
    let stacks = (meter.threads() + 1) * squares * size_of::<Fork<W>>();
    meter.afford(Graph::bytes_for(board) + (branches + stacks) as u64)?;
    meter.spend(0)?;
    let layout = Layout::new(board, meter)?;
    let goal = Goal::new(scope, &layout);
    Ok((layout, goal))
}
