//! The kinds of value.

use crate::board::Board;

/// The kind of value that a puzzle asks for.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    Truth,
    Number,
    /// It may have a sign, and a point always starts its fraction.
    Decimal,
    /// The board gives `r2c3` its meaning. Squares off it are kept.
    Squares(&'a Board),
    Sizes,
    Table,
}

impl Wanted<'_> {
    /// Whether the value is one thing, so that a comma or a bracket is no part of it.
    pub(super) fn is_single(self) -> bool {
        matches!(self, Self::Truth | Self::Number | Self::Decimal)
    }

    pub(super) fn hint(self) -> String {
        let examples = match self {
            Self::Truth => "`Yes.` or `No.`",
            Self::Number => "`1,234.`",
            Self::Decimal => "`Answer: 12.345`",
            Self::Squares(_) => "`a1, c1 and a4.` or `None.`",
            Self::Sizes => "`All N except 2 and 6.`, `N = 2 or N >= 7.` or `None.`",
            Self::Table => "`2: 10, 3: 250.`",
        };
        format!("give the answer a sentence of its own, before any reasoning, as in {examples}")
    }
}
