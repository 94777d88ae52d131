//! Runs the real executable in a temporary folder. One module a feature.

mod count;
mod desk;
mod draw;
mod output;
mod pages;
