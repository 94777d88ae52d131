//! Results as JSON, JUnit and terminal text.

mod json;
mod junit;
mod text;

pub use json::json;
pub use junit::junit;
pub use text::{listing, summary};
