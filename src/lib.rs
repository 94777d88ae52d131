//! Checked, illustrated write-ups of knight's-tour puzzles.
//!
//! Most people want the `tourbook` command. The library offers boards, checked tours, and the
//! searches behind the command: start at [`solve`], [`count`], [`verify`] or [`grade()`]. Messages are
//! for people, and their wording may change.
//!
//! # Features
//!
//! All are on by default. With none, the library needs no clock, threads or files.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `system` | threads and the clock; without it a time limit is estimated from the work done |
//! | `raster` | `Tour::to_png` |
//! | `documents` | `document_text`, for answers in web pages, notebooks and office documents |
//! | `cli` | the command, and the three above |
//! | `serve` | the command with `tourbook serve` |

// Parts of the core serve only the command. A build with every feature finds what is truly unused.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

// The naive enumerator in the tests knows the crate by its public name.
#[cfg(test)]
extern crate self as tourbook;
#[cfg(test)]
#[path = "../tests/naive/mod.rs"]
mod naive;

#[cfg(all(any(test, fuzzing), feature = "cli"))]
#[path = "../tests/fuzz/entries.rs"]
pub mod fuzz;

mod board;
#[cfg(feature = "cli")]
mod book;
mod budget;
#[cfg(feature = "cli")]
mod build;
#[cfg(feature = "cli")]
mod cache;
#[cfg(feature = "cli")]
mod class;
#[cfg(feature = "cli")]
mod cli;
mod construction;
#[cfg(feature = "cli")]
mod diagnostic;
#[cfg(feature = "documents")]
mod document;
mod engine;
#[cfg(feature = "cli")]
mod evaluate;
mod explain;
mod expression;
mod figure;
#[cfg(feature = "cli")]
mod files;
mod grade;
#[cfg(feature = "cli")]
mod handout;
mod mistake;
mod notation;
mod proof;
#[cfg(feature = "cli")]
mod publish;
#[cfg(feature = "cli")]
mod report;
mod rng;
mod scope;
mod search;
#[cfg(feature = "serve")]
mod serve;
#[cfg(feature = "cli")]
mod site;
#[cfg_attr(not(feature = "system"), path = "system/bare.rs")]
mod system;
#[cfg(feature = "cli")]
mod tex;
mod tour;
mod value;
#[cfg(feature = "cli")]
mod warnsdorff;
mod words;

pub use board::{Board, Piece, Square, Wrap};
pub use budget::{Budget, Stop};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(feature = "documents")]
pub use document::decode as document_text;
#[doc(hidden)]
pub use engine::reply as engine_reply;
pub use grade::library::{Grade, grade};
pub use mistake::Mistake;
pub use scope::{Closed, Scope};
pub use search::answers::{Outcome, Reason, count, solve, verify};
pub use tour::Tour;
pub use value::{Count, Counting};
