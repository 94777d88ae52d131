//! The finder of theorems about every board. It knows a piece only by its leaps, and whatever it
//! finds goes to the checkers.

mod bases;
mod blocks;
mod circuit;
mod families;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use survey::{Wanted, extend, extend_by};
