//! Results as JSON, JUnit and terminal text.

mod greedy;
mod json;
mod junit;
pub mod marks;
mod solution;
mod text;

pub use greedy::Greedy;
pub use json::{json, published_json};
pub use junit::junit;
pub use solution::Solution;
pub use text::{listing, summary};
