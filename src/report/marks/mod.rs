//! Marks as terminal text, JSON and CSV.

mod board;
mod data;
mod text;

pub use board::stuck_grid;
pub use data::{CSV_HEADER, csv, inert, json, json_list};
pub use text::{explanation, style, text};
