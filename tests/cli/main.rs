//! Runs the real executable in a temporary folder. One module a feature.

mod arguments;
mod count;
mod desk;
mod draw;
mod mistakes;
#[path = "../naive/mod.rs"]
mod naive;
mod output;
mod pages;
mod shipped;
mod verdicts;
