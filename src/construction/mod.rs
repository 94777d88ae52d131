//! An author's way of growing tours, and the induction that proves it.

mod pattern;

pub use pattern::Pattern;
