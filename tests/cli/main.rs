//! Runs the real executable in a temporary folder. One module a feature.

mod arguments;
mod count;
mod desk;
mod draw;
mod mistakes;
#[doc(hidden)]
#[path = "../naive/mod.rs"]
pub mod naive;
mod output;
mod pages;
mod shipped;
mod verdicts;
