//! Warnsdorff's rule: always move to a square with the fewest onward moves.

mod run;
mod survey;
#[cfg(test)]
mod tests;
mod tree;

pub use run::{Run, Ties, parse_seed, run, usual_start};
pub use survey::{Effort, Order, efforts, successes};
pub use tree::{Stuck, Tree, tree};
