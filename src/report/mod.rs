//! Results as JSON, JUnit and terminal text.

pub mod class;
mod json;
mod junit;
pub mod marks;
mod solution;
mod text;
mod warnsdorff;

pub use json::{json, published_json};
pub use junit::junit;
pub use solution::Solution;
pub use text::{listing, summary};
pub use warnsdorff::WarnsdorffReport;
