//! An author's way of growing tours. The induction checker in `proof` judges it.

mod checked;
mod flaw;
mod pattern;
mod step;
#[cfg(test)]
mod tests;

pub use checked::{Construction, Derivation};
pub use flaw::{Flaw, Place};
pub use pattern::Pattern;
pub use step::Detour;
