//! The values that claims have: truths, counts, squares and sets of N.

mod boards;
mod count;
mod decimal;
mod nset;
mod recurrence;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub use boards::{Boards, Clauses};
pub use count::{Count, Counting};
pub use decimal::Decimal;
pub use nset::{LARGEST_STEP, NSet, gcd, parse_n};
pub use recurrence::Recurrence;

use crate::board::Square;
use crate::words;

/// What a claim is about, as computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Truth(bool),
    Number(Count),
    /// A number that is negative, or not whole.
    Decimal(Decimal),
    /// A count for each of some N.
    Table(BTreeMap<u32, Count>),
    Squares(BTreeSet<Square>),
    /// The N that have a tour.
    Sizes(NSet),
}

impl Value {
    /// The value as it reads in a sentence.
    pub fn in_words(&self) -> String {
        match self {
            Self::Truth(truth) => truth.to_string(),
            Self::Decimal(number) => number.to_string(),
            Self::Number(count) => words::grouped(count),
            Self::Table(counts) => {
                let row = |(n, count)| format!("{} for N = {n}", words::grouped(count));
                // The counts have commas of their own.
                Vec::from_iter(counts.iter().map(row)).join("; ")
            }
            Self::Squares(squares) if squares.is_empty() => "no square".into(),
            Self::Squares(squares) => words::whole_list(squares, "and"),
            Self::Sizes(sizes) => sizes.in_words(),
        }
    }
}

/// The plain form, for programs.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = match self {
            Self::Truth(truth) => return truth.fmt(f),
            Self::Decimal(number) => return number.fmt(f),
            Self::Number(count) => return count.fmt(f),
            Self::Sizes(sizes) => return sizes.fmt(f),
            Self::Table(counts) => counts
                .iter()
                .map(|(n, count)| format!("{n}: {count}"))
                .collect(),
            Self::Squares(squares) if squares.is_empty() => return f.write_str("none"),
            Self::Squares(squares) => squares.iter().map(Square::to_string).collect(),
        };
        f.write_str(&items.join(", "))
    }
}
