//! A plate of small tours, all to one scale.

use super::geometry::{SIDE, point};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Pen, Scene, ems};
use super::sheet::Sheet;
use crate::explain::Base;
use crate::words;

/// All lengths here are pixels.
const WIDTH: f64 = 600.0;
const GUTTER: f64 = 22.0;
const TEXT: f64 = 17.0;
/// The room for a base's longer side and for its shorter, within the limits on a square.
const ROOM: (f64, f64) = (270.0, 175.0);

pub fn scene(bases: &[Base], title: &str) -> Scene {
    let fitting = bases.iter().map(|base| {
        let (rows, cols) = (f64::from(base.board.rows()), f64::from(base.board.cols()));
        (ROOM.0 / rows.max(cols)).min(ROOM.1 / rows.min(cols))
    });
    let pixels = fitting.fold(22.0, f64::min).max(8.0);
    let font = |colour, face| Font::new(colour, TEXT, face).anchored(Anchor::Start);
    let mut canvas = Canvas::default();
    let mut corner = point(0.0, 0.0);
    for base in bases {
        let (tour, scale) = (tour(base, pixels), pixels / SIDE);
        let (indent, label) = ((ems(&base.letter) + 0.4) * TEXT, label(base));
        let width = (tour.bounds.width() * scale).max(indent + ems(&label) * TEXT);
        if corner.x > 0.0 && corner.x + width > WIDTH {
            corner = point(0.0, canvas.bounds.max.y + GUTTER);
        }
        let (bold, plain) = (
            font(Colour::Text, Face::Bold),
            font(Colour::Caption, Face::Regular),
        );
        canvas.text(Layer::Numeral, bold, corner, &base.letter);
        canvas.text(Layer::Numeral, plain, corner + point(indent, 0.0), label);
        canvas.place(tour, corner + point(0.0, TEXT), scale);
        corner.x += width + GUTTER;
    }
    canvas.include(canvas.bounds.grown(2.0));
    let names = (bases.iter()).map(|base| format!("{} on {}", base.letter, base.board.size()));
    Scene {
        title: title.into(),
        description: format!("Tours: {}.", words::whole_list(names, "and")),
        canvas,
        scale: 1.0,
        is_mono: false,
    }
}

/// `5×6 ↑4 →4`.
fn label(base: &Base) -> String {
    let mut label = base.board.size();
    for (arrow, lengths) in [('↑', &base.up), ('→', &base.right)] {
        if !lengths.is_empty() {
            label += &format!(" {arrow}{}", words::list(lengths, "or"));
        }
    }
    label
}

fn tour(base: &Base, pixels: f64) -> Canvas {
    let mut sheet = Sheet::new(&base.board, pixels);
    sheet.chequer(base.board.squares(), Colour::Light, Colour::Dark);
    let (thin, heavy) = (
        Pen::line(Colour::Path, sheet.units(1.1)),
        Pen::line(Colour::Alert, sheet.units(3.6)),
    );
    for link in &base.links {
        let is_needed = base.needed.contains(link);
        let pen = if is_needed { heavy } else { thin };
        sheet.link(Layer::Lines, pen, link.0, link.1);
    }
    let radius = sheet.units(1.5);
    for square in base.board.squares() {
        sheet.dot(square, radius, Colour::Path);
    }
    sheet.canvas
}
