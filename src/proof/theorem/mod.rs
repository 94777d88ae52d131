//! Theorems about every board: families of tours by induction, and families with none.

mod assembly;
mod block;
mod flaw;
mod induction;
mod lemmas;
mod obstruction;
mod setting;
#[cfg(test)]
mod tests;

pub use assembly::Placed;
pub use block::{Block, Blocks, Link, Role, shifted};
pub use flaw::Flaw;
pub use induction::Induction;
pub use lemmas::{Draft, Lemma, Theorem};
pub use obstruction::{Obstacle, Obstruction, Side};
pub use setting::Setting;
