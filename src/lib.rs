//! Checked, illustrated write-ups of knight's-tour puzzles.
//!
//! Most people want the `tourbook` command. The library offers boards, checked tours, and the
//! searches behind the command: start at [`solve`], [`count`] or [`verify`]. Messages are for people,
//! and their wording may change.

// The naive enumerator in the tests knows the crate by its public name.
#[cfg(test)]
extern crate self as tourbook;
#[cfg(test)]
#[path = "../tests/naive/mod.rs"]
mod naive;

#[cfg(any(test, fuzzing))]
#[path = "../tests/fuzz/entries.rs"]
pub mod fuzz;

mod board;
mod book;
mod budget;
mod build;
mod cache;
mod cli;
mod construction;
mod diagnostic;
mod document;
mod evaluate;
mod explain;
mod expression;
mod figure;
mod files;
mod grade;
mod mistake;
mod notation;
mod proof;
mod publish;
mod report;
mod rng;
mod scope;
mod search;
mod serve;
mod site;
mod tour;
mod value;
mod warnsdorff;
mod words;

pub use board::{Board, Piece, Square, Wrap};
pub use budget::{Budget, Stop};
#[doc(hidden)]
pub use cli::run_command_line;
pub use mistake::Mistake;
pub use scope::{Closed, Scope};
pub use search::answers::{Outcome, Reason, count, solve, verify};
pub use tour::Tour;
pub use value::{Count, Counting};
