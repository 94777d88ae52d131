//! A class's marks as terminal text and JSON, as a gradebook, and for autograders.

mod autograders;
mod gradebook;
mod json;
mod text;

pub use autograders::{gradescope, junit, junit_of_answers};
pub use gradebook::{BYTE_ORDER_MARK, gradebook, spreadsheet};
pub use json::json;
pub use text::text;
