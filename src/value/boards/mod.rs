//! Sets of sizes M×N, and how to say one.

mod clauses;
mod set;
#[cfg(test)]
mod tests;

pub use clauses::Clauses;
pub use set::Boards;
