//! Arguments that there is no tour, and their checkers. Nothing here knows of `search`.

use crate::board::Square;

/// An argument as an author names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Colour,
    RowParity,
    /// The squares to take out.
    Cut(Vec<Square>),
}
