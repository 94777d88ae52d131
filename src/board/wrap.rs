//! Edges that meet.

use std::fmt;
use std::str::FromStr;

use crate::mistake::{Mistake, keyword};

/// Which edges of a board are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// None.
    #[default]
    Flat,
    /// The left edge meets the right.
    Cols,
    /// The top edge meets the bottom.
    Rows,
    /// Both pairs meet: a torus.
    Both,
}

impl Wrap {
    /// For drawing and naming. Moves, proofs and sweeps match on the variants, so that a new
    /// topology does not compile until each has been thought about.
    pub(crate) fn joins_cols(self) -> bool {
        match self {
            Self::Cols | Self::Both => true,
            Self::Flat | Self::Rows => false,
        }
    }

    pub(crate) fn joins_rows(self) -> bool {
        match self {
            Self::Rows | Self::Both => true,
            Self::Flat | Self::Cols => false,
        }
    }

    /// What follows a board's size in a sentence.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Flat => "board",
            Self::Cols => "cylinder (left edge joined to right)",
            Self::Rows => "cylinder (top edge joined to bottom)",
            Self::Both => "torus",
        }
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flat => "flat",
            Self::Cols => "cols",
            Self::Rows => "rows",
            Self::Both => "both",
        })
    }
}

impl FromStr for Wrap {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let known = [
            ("cols", Self::Cols),
            ("columns", Self::Cols),
            ("rows", Self::Rows),
            ("both", Self::Both),
            ("flat", Self::Flat),
        ];
        keyword(text, "a wrap", &known)
    }
}
