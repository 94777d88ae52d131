//! A loop or a line that is cut, and falls into numbered pieces.

use std::f64::consts::TAU;

use super::geometry::{Point, SIDE, point};
use super::palette::Colour;
use super::scene::{Canvas, Face, Font, Layer, Pen, Scene};
use super::sheet::{Sheet, USUAL_PIXELS};
use crate::board::Board;
use crate::words;

const CENTRE: Point = point(2.0 * SIDE, 2.0 * SIDE);
const RADIUS: f64 = 175.0;
/// The share of a turn that a line leaves open, at the bottom.
const OPENING: f64 = 0.2;
/// With more pieces than this, those before the last are left to a dotted stretch.
const MOST_PIECES: usize = 10;

/// The point so many turns clockwise from the top.
fn at(turns: f64, radius: f64) -> Point {
    let (sin, cos) = (turns * TAU).sin_cos();
    CENTRE + point(sin, -cos) * radius
}

fn arc(canvas: &mut Canvas, layer: Layer, pen: Pen, from: f64, to: f64) {
    let outline = canvas.outline(layer, pen);
    outline.move_to(at(from, RADIUS));
    for third in 1..=3 {
        outline.arc_to(
            RADIUS,
            at(from + (to - from) * f64::from(third) / 3.0, RADIUS),
        );
    }
}

pub fn scene(cuts: usize, is_loop: bool, title: &str) -> Scene {
    let pieces = if is_loop { cuts.max(1) } else { cuts + 1 };
    let shown = pieces.min(MOST_PIECES);
    let (start, sweep) = if is_loop {
        (0.0, 1.0)
    } else {
        (0.5 + OPENING / 2.0, 1.0 - OPENING)
    };
    let share = sweep / shown as f64;
    let clearance = if cuts == 0 {
        0.0
    } else {
        (share * 0.36).min(0.055)
    };
    let mut canvas = blank();
    for slot in 0..shown {
        let (from, to) = (
            start + share * slot as f64,
            start + share * (slot + 1) as f64,
        );
        let (is_cut_before, is_cut_after) = (is_loop || slot > 0, is_loop || slot + 1 < shown);
        if is_cut_before && cuts > 0 {
            let faint = Pen::line(Colour::Faded, 2.2);
            arc(
                &mut canvas,
                Layer::Squares,
                faint,
                from - clearance,
                from + clearance,
            );
            let pen = Pen::line(Colour::Alert, 6.0);
            canvas
                .outline(Layer::Numeral, pen)
                .cross(at(from, RADIUS), if shown > 6 { 9.0 } else { 12.0 });
        }
        let from = if is_cut_before {
            from + clearance
        } else {
            from
        };
        let to = if is_cut_after { to - clearance } else { to };
        if pieces > shown && slot + 2 == shown {
            arc(
                &mut canvas,
                Layer::Lines,
                Pen::dashed(Colour::Text, 6.0, 0.0, 13.0),
                from,
                to,
            );
        } else {
            let number = if slot + 1 == shown { pieces } else { slot + 1 };
            piece(&mut canvas, from, to, number, shown > 6);
        }
    }
    let shape = if is_loop { "loop" } else { "line" };
    let (cuts, pieces) = (
        words::counted(cuts, "place"),
        words::counted(pieces, "piece"),
    );
    Scene {
        title: title.to_owned(),
        description: format!("A {shape} that is cut in {cuts} falls into {pieces}."),
        canvas,
        scale: USUAL_PIXELS / SIDE,
        is_mono: false,
    }
}

/// As large as the 4×4 boards that stand beside it.
fn blank() -> Canvas {
    let board = Board::new(4, 4).expect("4×4 is within the limit");
    let mut sheet = Sheet::new(&board, USUAL_PIXELS);
    sheet.coordinates();
    let bounds = sheet.into_scene("", String::new()).canvas.bounds;
    Canvas {
        bounds,
        ..Canvas::default()
    }
}

fn piece(canvas: &mut Canvas, from: f64, to: f64, number: usize, is_crowded: bool) {
    let band = Pen::line(
        Colour::tint(number - 1),
        if is_crowded { 32.0 } else { 44.0 },
    );
    arc(canvas, Layer::Tint, band, from, to);
    arc(canvas, Layer::Lines, Pen::line(Colour::Text, 3.0), from, to);
    let links = ((to - from) * 16.0).round().max(1.0);
    for index in 0..=links as u8 {
        let turns = from + (to - from) * f64::from(index) / links;
        canvas.disc(Layer::Lines, at(turns, RADIUS), 7.0, Colour::Text);
    }
    let font = Font::new(Colour::Text, 34.0, Face::Bold);
    canvas.text(
        Layer::Numeral,
        font,
        at((from + to) / 2.0, RADIUS - 58.0),
        number.to_string(),
    );
}
