//! Runs the real executable in a temporary folder. One module a feature.

mod desk;
mod output;
mod pages;
