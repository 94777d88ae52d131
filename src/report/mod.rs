//! Results as JSON, JUnit and terminal text.

mod json;
mod junit;
pub mod marks;
mod text;

pub use json::json;
pub use junit::junit;
pub use text::{listing, summary};
