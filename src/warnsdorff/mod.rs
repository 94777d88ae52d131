//! Warnsdorff's rule: always move to a square with the fewest onward moves.

mod run;
#[cfg(test)]
mod tests;
mod tree;

pub use run::{Run, Ties, parse_seed, run, usual_start};
pub use tree::{Stuck, Tree, tree};
