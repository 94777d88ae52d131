//! Runs the real executable in a temporary folder. One module a feature.

mod animation;
mod arguments;
mod articles;
mod budgets;
mod claims;
mod class;
mod collections;
mod count;
mod draw;
mod expressions;
mod families;
mod faults;
mod feedback;
mod gallery;
mod grade;
mod handout;
mod hidden;
mod identify;
mod init;
mod kept;
mod limits;
mod links;
mod manual;
mod mistakes;
#[doc(hidden)]
#[path = "../naive/mod.rs"]
pub mod naive;
mod output;
mod pages;
mod paper;
mod pictures;
mod play;
mod project;
mod puzzles;
mod reading;
mod released;
mod saved;
mod serve;
mod server;
mod setup;
mod shipped;
mod solve;
mod theorems;
mod typeset;
mod untrusted;
mod verdicts;
mod warnsdorff;
