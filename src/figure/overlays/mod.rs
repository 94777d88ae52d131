//! The overlays. Each has a channel of its own (tone, texture, line, numeral or badge), so that
//! they combine.

pub mod clues;
pub mod distance;
pub mod exits;
mod faults;
mod graph;
pub mod growth;
pub mod notes;
pub mod parity;
pub mod route;
pub mod starts;
pub mod sums;
pub mod symmetry;

use super::palette::Colour;
use super::sheet::{Lines, Sheet};
use super::{Content, Design, Overlay};

/// The colours of light and of dark squares: quiet, unless colour is the subject.
pub fn tones(design: &Design) -> [Colour; 2] {
    if design.has(Overlay::Colour) {
        [Colour::ToneLight, Colour::ToneDark]
    } else {
        [Colour::Light, Colour::Dark]
    }
}

/// The overlays about the numbers of steps.
fn numbering(sheet: &mut Sheet, content: &Content, design: &Design) {
    let path = content.path.as_ref();
    for overlay in &design.overlays {
        match (overlay, path) {
            (Overlay::Exits, _) => {
                if let Some(exits) = exits::Exits::of(content, design) {
                    exits.draw(sheet);
                }
            }
            (Overlay::Clues, _) => clues::draw(
                sheet,
                clues::given(content, design),
                design.has(Overlay::Numbers),
            ),
            (Overlay::Sums, Some(path)) => sums::lines(sheet, path),
            (Overlay::Quadrants, _) => sums::quadrants(sheet, path),
            (Overlay::Pairs, _) => sums::pairs(sheet, path),
            _ => {}
        }
    }
}

/// Draws a figure. What comes first has the middle of a square, and the rest move aside.
pub fn draw(sheet: &mut Sheet, content: &Content, design: &Design) {
    if design.has(Overlay::Colour) {
        sheet.tone();
    } else if !design.is_bare {
        sheet.chequer(sheet.board.squares(), Colour::Light, Colour::Dark);
    }
    if design.has(Overlay::RowParity) {
        parity::draw(sheet, Lines::Rows);
    }
    if design.has(Overlay::ColParity) {
        parity::draw(sheet, Lines::Cols);
    }
    if design.has(Overlay::Growth) {
        growth::draw(sheet, &content.growth);
    }
    if let Some(path) = content.path.as_ref().filter(|_| design.shows_tour()) {
        route::draw(sheet, path, design, &content.growth);
    }
    numbering(sheet, content, design);
    if let Some(distances) = distance::Distances::of(&content.board, design) {
        distances.draw(sheet);
    }
    if design.has(Overlay::Degrees) {
        graph::degrees(sheet, design.fills_squares());
    }
    notes::labels(sheet, design);
    if let Some(squares) = content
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
