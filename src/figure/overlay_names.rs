//! The overlays that a figure can ask for.

use std::str::FromStr;

use crate::mistake::{Mistake, keyword};

/// A layer of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Colour,
    RowParity,
    ColParity,
    Path,
    Numbers,
    Moves,
    Degrees,
    Growth,
    Starts,
    Exits,
    Clues,
    Sums,
    Quadrants,
    Pairs,
    Symmetry,
    Loop,
    Distance,
}

const NAMES: [(&str, Overlay); 17] = [
    ("colour", Overlay::Colour),
    ("row-parity", Overlay::RowParity),
    ("col-parity", Overlay::ColParity),
    ("path", Overlay::Path),
    ("numbers", Overlay::Numbers),
    ("moves", Overlay::Moves),
    ("degrees", Overlay::Degrees),
    ("growth", Overlay::Growth),
    ("starts", Overlay::Starts),
    ("exits", Overlay::Exits),
    ("clues", Overlay::Clues),
    ("sums", Overlay::Sums),
    ("quadrants", Overlay::Quadrants),
    ("pairs", Overlay::Pairs),
    ("symmetry", Overlay::Symmetry),
    ("loop", Overlay::Loop),
    ("distance", Overlay::Distance),
];

impl FromStr for Overlay {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        match text.trim().to_lowercase().as_str() {
            "color" => Ok(Self::Colour),
            "column-parity" => Ok(Self::ColParity),
            _ => keyword(text, "an overlay", &NAMES),
        }
    }
}

impl Overlay {
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    pub(super) fn needs_tour(self) -> bool {
        matches!(
            self,
            Self::Path | Self::Loop | Self::Numbers | Self::Growth | Self::Sums | Self::Symmetry
        )
    }
}
