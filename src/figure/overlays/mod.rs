//! The overlays. Each has a channel of its own (tone, texture, line, numeral or badge), so that
//! they combine.

mod faults;
mod graph;
pub mod growth;
pub mod notes;
pub mod parity;
pub mod route;
pub mod starts;

use std::str::FromStr;

use super::palette::Colour;
use super::sheet::{Lines, Sheet};
use super::{Design, Ground};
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
}

const NAMES: [(&str, Overlay); 9] = [
    ("colour", Overlay::Colour),
    ("row-parity", Overlay::RowParity),
    ("col-parity", Overlay::ColParity),
    ("path", Overlay::Path),
    ("numbers", Overlay::Numbers),
    ("moves", Overlay::Moves),
    ("degrees", Overlay::Degrees),
    ("growth", Overlay::Growth),
    ("starts", Overlay::Starts),
];

const NOT_YET: [&str; 6] = ["exits", "clues", "sums", "quadrants", "pairs", "symmetry"];

impl FromStr for Overlay {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        match text.trim().to_lowercase().as_str() {
            "color" => Ok(Self::Colour),
            "column-parity" => Ok(Self::ColParity),
            name if NOT_YET.contains(&name) => {
                let names = NAMES.map(|(name, _)| name).join(", ");
                Err(
                    Mistake::new(format!("the overlay `{name}` is not available yet"))
                        .with_hint(format!("the overlays are {names}")),
                )
            }
            _ => keyword(text, "an overlay", &NAMES),
        }
    }
}

impl Overlay {
    pub(super) fn needs_tour(self) -> bool {
        matches!(self, Self::Path | Self::Numbers | Self::Growth)
    }
}

/// The colours of light and of dark squares: quiet, unless colour is the subject.
pub fn tones(design: &Design) -> [Colour; 2] {
    if design.has(Overlay::Colour) {
        [Colour::ToneLight, Colour::ToneDark]
    } else {
        [Colour::Light, Colour::Dark]
    }
}

/// Draws a figure. What comes first has the middle of a square, and the rest move aside.
pub fn draw(sheet: &mut Sheet, ground: &Ground, design: &Design) {
    let [light, dark] = tones(design);
    sheet.chequer(sheet.board.squares(), light, dark);
    if design.has(Overlay::RowParity) {
        parity::draw(sheet, Lines::Rows);
    }
    if design.has(Overlay::ColParity) {
        parity::draw(sheet, Lines::Cols);
    }
    if design.has(Overlay::Growth) {
        growth::draw(sheet, &ground.growth);
    }
    if let Some(path) = ground.path.as_ref().filter(|_| design.shows_tour()) {
        route::draw(sheet, path, design, &ground.growth);
    }
    if design.has(Overlay::Degrees) {
        graph::degrees(sheet, design.shows_tour());
    }
    notes::labels(sheet, design);
    if let Some(squares) = ground
        .starts
        .as_ref()
        .filter(|_| design.has(Overlay::Starts))
    {
        starts::draw(sheet, squares, design.shows_tour());
    }
    if design.has(Overlay::Moves) {
        graph::moves(sheet, design.shows_tour() || !design.arrows.is_empty());
    }
    notes::marks_and_arrows(sheet, design);
}
