//! The author's own `mark`, `arrows` and `labels`.

use crate::board::{Square, file_name};
use crate::figure::Design;
use crate::figure::geometry::point;
use crate::figure::marks::Bead;
use crate::figure::palette::Colour;
use crate::figure::scene::{Anchor, Face, Font, Layer, Pen, ems};
use crate::figure::sheet::Sheet;

/// A label that is wider than this, in ems, would not be legible on its square.
const WIDEST_LABEL: f64 = 3.8;
const TAG_WIDTH: f64 = 78.0;
/// Notes are set at least this wide, in ems, however narrow the board.
const NARROWEST_NOTE: f64 = 16.0;

pub fn marks_and_arrows(sheet: &mut Sheet, design: &Design) {
    let width = sheet.at_least(6.0, 1.5);
    for &square in &design.marks {
        let frame = sheet.cell(square).grown(-6.0);
        sheet
            .canvas
            .outline(Layer::Lines, Pen::line(Colour::Alert, width))
            .rect(frame);
    }
    let colour = if design.shows_tour() {
        Colour::Text
    } else {
        Colour::Path
    };
    for &(from, _) in &design.arrows {
        if !sheet.taken.contains_key(&from) {
            sheet.dot(from, 9.5, colour);
        }
    }
    for &(from, to) in &design.arrows {
        sheet.arrow(colour, from, to);
    }
}

/// A long label becomes a note under the board, and its square gets the note's letter.
pub fn labels(sheet: &mut Sheet, design: &Design) {
    let letters = (0..).map(|index| file_name(index).to_uppercase());
    let mut letters = letters.filter(|letter| design.labels.values().all(|text| text != letter));
    for (&square, text) in &design.labels {
        if ems(text) <= WIDEST_LABEL {
            tag(sheet, square, text);
        } else if let Some(letter) = letters.next() {
            tag(sheet, square, &letter);
            note(sheet, &letter, &format!("{square}: {text}"));
        }
    }
}

/// In the middle of the square, or at its foot if that is taken.
fn tag(sheet: &mut Sheet, square: Square, text: &str) {
    let is_taken = sheet.taken.contains_key(&square);
    if !is_taken && ems(text) < 1.6 {
        return sheet.bead(square, Bead::outline(Colour::Text), text);
    }
    let size = (TAG_WIDTH / ems(text))
        .min(if is_taken { 21.0 } else { 28.0 })
        .floor();
    let centre = sheet.centre(square) + point(0.0, if is_taken { 35.0 } else { 0.0 });
    let reach = point(((ems(text) - 0.8) * size / 2.0).max(0.0), 0.0);
    let pills = [
        (Layer::BadgeRim, Colour::Text, 4.0),
        (Layer::Badge, Colour::Paper, 0.0),
    ];
    for (layer, colour, rim) in pills {
        let outline = sheet
            .canvas
            .outline(layer, Pen::line(colour, 1.3 * size + rim));
        outline.move_to(centre - reach).line_to(centre + reach);
    }
    let font = Font::new(Colour::Text, size, Face::Medium);
    sheet.canvas.text(Layer::BadgeText, font, centre, text);
    sheet.taken.entry(square).or_insert(30.0);
}

fn note(sheet: &mut Sheet, letter: &str, text: &str) {
    let size = sheet.small_print();
    let font = |face| Font::new(Colour::Text, size, face).anchored(Anchor::Start);
    let indent = ems(letter).max(1.0) + 0.5;
    let room = (sheet.area().width() / size).max(NARROWEST_NOTE) - indent;
    let mut y = sheet.canvas.bounds.max.y + size;
    sheet
        .canvas
        .text(Layer::Coordinates, font(Face::Bold), point(0.0, y), letter);
    for line in wrap(text, room) {
        sheet.canvas.text(
            Layer::Coordinates,
            font(Face::Regular),
            point(indent * size, y),
            line,
        );
        y += 1.35 * size;
    }
}

/// Lines of at most so many ems. A word is broken only if it is longer than a line.
fn wrap(text: &str, room: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for letter in text.chars() {
        if ems(&line) + 1.0 > room {
            let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest));
        }
        line.push(letter);
    }
    lines.push(line);
    lines
}
