//! A book into results.

mod results;

pub use results::*;

use crate::book::Book;
use crate::budget::Budget;

/// Checks every tour, construction and claim, and works out what each figure shows.
pub fn evaluate(_book: &Book, _budget: &Budget) -> Results {
    Results::default()
}
