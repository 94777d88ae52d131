//! `clues`: the steps that a puzzle gives.

use crate::board::Square;
use crate::figure::palette::Colour;
use crate::figure::scene::{Face, Font, Layer, Pen, ems};
use crate::figure::sheet::Sheet;
use crate::figure::{Content, Design};

/// Those of the scope, and those that `steps` chooses from a tour.
pub fn given(content: &Content, design: &Design) -> Vec<(u32, Square)> {
    let mut clues = design.clues.clone();
    if let (Some(path), Some(steps)) = (&content.path, &design.steps) {
        let numbered = path.squares().iter().enumerate();
        let numbered = numbered.map(|(index, &square)| (path.number(index), square));
        clues.extend(numbered.filter(|&(step, _)| steps.contains(step)));
    }
    clues.sort_unstable();
    clues.dedup();
    clues
}

/// A clue is a tile. Under a numbered tour it needs no numeral of its own.
pub fn draw(sheet: &mut Sheet, mut clues: Vec<(u32, Square)>, is_numbered: bool) {
    clues.sort_by_key(|&(_, square)| square);
    for same in clues.chunk_by(|one, other| one.1 == other.1) {
        let (square, tile) = (same[0].1, sheet.cell(same[0].1).grown(-7.0));
        let canvas = &mut sheet.canvas;
        canvas
            .outline(Layer::Tint, Pen::fill(Colour::Blue))
            .rect(tile);
        canvas
            .outline(Layer::Frame, Pen::line(Colour::Path, 2.5))
            .rect(tile);
        if is_numbered {
            continue;
        }
        // Clues may contradict each other, and then one square has several.
        let text = Vec::from_iter(same.iter().map(|(step, _)| step.to_string())).join("/");
        let font = Font::new(Colour::Text, (76.0 / ems(&text)).min(40.0), Face::Bold);
        let backing = Pen::fill(Colour::Blue);
        canvas
            .outline(Layer::BadgeRim, backing)
            .rect(tile.grown(-6.0));
        canvas.text(Layer::BadgeText, font, tile.centre(), text);
        sheet.taken.insert(square, 43.0);
    }
}
