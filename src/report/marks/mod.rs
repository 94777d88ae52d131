//! Marks as terminal text, JSON and CSV.

mod board;
mod data;
mod text;

pub use board::stuck_grid;
pub use data::{CSV_HEADER, Outcome, csv, inert, json, json_list, outcome};
pub use text::{explanation, style, text};
