//! `starts`: a tick on each square where a tour can start.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::figure::geometry::{Point, point};
use crate::figure::marks::{BADGE_RADIUS, BEAD_RADIUS, TOP_RIGHT};
use crate::figure::palette::Colour;
use crate::figure::scene::{Canvas, Layer, Pen};
use crate::figure::sheet::Sheet;

pub fn draw(sheet: &mut Sheet, squares: &BTreeSet<Square>, is_beside_tour: bool) {
    for &square in squares {
        let centre = sheet.centre(square);
        if is_beside_tour || sheet.taken.contains_key(&square) {
            tick(&mut sheet.canvas, centre + TOP_RIGHT, BADGE_RADIUS);
        } else {
            sheet.taken.insert(square, BEAD_RADIUS);
            tick(&mut sheet.canvas, centre, BEAD_RADIUS);
        }
    }
}

pub fn tick(canvas: &mut Canvas, centre: Point, radius: f64) {
    canvas.disc(Layer::Badge, centre, radius, Colour::Proved);
    let at = |x, y| centre + point(x, y) * radius;
    let outline = canvas.outline(Layer::BadgeText, Pen::line(Colour::Paper, radius / 5.0));
    outline
        .line(at(-0.42, 0.04), at(-0.12, 0.34))
        .line_to(at(0.44, -0.3));
}
