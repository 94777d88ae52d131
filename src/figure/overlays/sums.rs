//! `sums`, `quadrants` and `pairs`: parts of the board, and what their steps add up to.

use std::collections::BTreeSet;

use crate::board::{Board, Square};
use crate::figure::geometry::{Point, SIDE, point};
use crate::figure::palette::Colour;
use crate::figure::scene::{Anchor, Canvas, Face, Font, Layer, Pen, ems};
use crate::figure::sheet::Sheet;
use crate::scope::dominoes;
use crate::tour::Path;

const SUM_SIZE: f64 = 30.0;
const BAND_WIDTH: f64 = 52.0;

/// Columns above, rows on the right, and each diagonal at the corner where its band leaves.
pub fn lines(sheet: &mut Sheet, path: &Path) {
    let ((rows, cols), diagonals) = (path.sums(), path.diagonals());
    let longest = cols.iter().max().map_or(1.0, |sum| ems(&sum.to_string()));
    let (size, board) = (SUM_SIZE.min(90.0 / longest), sheet.area());
    let area = board.grown(sheet.overhang());
    // Sums that agree stand out, in weight as well as colour.
    let font = |sums: &[u64]| match sums.iter().all(|&sum| sum == sums[0]) {
        true => Font::new(Colour::Path, size, Face::Bold),
        false => Font::new(Colour::Text, size, Face::Regular),
    };
    let (top, right) = (area.min.y - 34.0, area.max.x + 22.0);
    let middles = || (0..).map(|line| (f64::from(line) + 0.5) * SIDE);
    let canvas = &mut sheet.canvas;
    let (above, beside) = (font(&cols), font(&rows).anchored(Anchor::Start));
    for (sum, x) in cols.iter().zip(middles()) {
        canvas.text(Layer::Numeral, above, point(x, top), sum.to_string());
    }
    for (sum, y) in rows.iter().zip(middles()) {
        canvas.text(Layer::Numeral, beside, point(right, y), sum.to_string());
    }
    let ends = [(board.max, 1.0), (point(board.max.x, 0.0), -1.0)];
    for (sum, (corner, slope)) in diagonals.into_iter().zip(ends) {
        let along = point(1.0, slope);
        let (near, far) = (
            corner - along * 50.0,
            corner - along * (board.width() - 50.0),
        );
        let band = Pen::line(Colour::Yellow, BAND_WIDTH);
        canvas
            .outline(Layer::Hatch, band)
            .move_to(far)
            .line_to(near);
        let tick = Pen::line(Colour::Gold, 2.5);
        canvas
            .outline(Layer::Frame, tick)
            .line(near, corner + along * 16.0);
        let at = point(right, corner.y + slope * (area.max.y - board.max.y + 34.0));
        let font = Font::new(Colour::Text, size, Face::Bold).anchored(Anchor::Start);
        canvas.text(Layer::Numeral, font, at, sum.to_string());
    }
}

/// A sum on a small plate, over everything else.
fn plate(canvas: &mut Canvas, centre: Point, size: f64, sum: u64, colours: [Colour; 2]) {
    let text = sum.to_string();
    let reach = point((ems(&text) - 0.8).max(0.0) * size / 2.0, 0.0);
    let pen = Pen::line(colours[0], 1.35 * size);
    canvas
        .outline(Layer::Badge, pen)
        .move_to(centre - reach)
        .line_to(centre + reach);
    canvas.text(
        Layer::BadgeText,
        Font::new(colours[1], size, Face::Bold),
        centre,
        text,
    );
}

/// In reading order.
pub fn quadrant_sums(path: &Path) -> Vec<u64> {
    let (steps, quadrants) = (path.steps(), path.board().quadrants());
    let sums = quadrants
        .iter()
        .map(|[rows, _]| path.sum(&steps, &rows.concat()));
    sums.collect()
}

/// Each sum stands where four squares meet, near the middle of its quadrant.
pub fn quadrants(sheet: &mut Sheet, path: Option<&Path>) {
    let (area, pen) = (
        sheet.area(),
        Pen::line(Colour::Text, sheet.at_least(5.0, 1.5)),
    );
    let middle = area.centre();
    let cross = sheet.canvas.outline(Layer::Frame, pen);
    cross.line(point(middle.x, 0.0), point(middle.x, area.max.y));
    cross.line(point(0.0, middle.y), point(area.max.x, middle.y));
    let inset = |half: f64| (half / 2.0 / SIDE).floor() * SIDE;
    let (x, y) = (inset(middle.x), inset(middle.y));
    let (far_x, far_y) = (area.max.x - x, area.max.y - y);
    let places = [
        point(x, y),
        point(far_x, y),
        point(x, far_y),
        point(far_x, far_y),
    ];
    let size = sheet.at_least(28.0, 11.0);
    for (sum, at) in path
        .map(quadrant_sums)
        .unwrap_or_default()
        .into_iter()
        .zip(places)
    {
        plate(
            &mut sheet.canvas,
            at,
            size,
            sum,
            [Colour::Text, Colour::Paper],
        );
    }
}

/// The dominoes that no hole spoils.
pub fn whole_dominoes(board: &Board) -> impl Iterator<Item = [Square; 2]> + '_ {
    dominoes(board).filter(|domino| domino.iter().all(|&square| board.contains(square)))
}

/// The different sums of the dominoes, in rising order.
pub fn pair_sums(path: &Path) -> Vec<u64> {
    let steps = path.steps();
    let sums = whole_dominoes(path.board()).map(|domino| path.sum(&steps, &domino));
    BTreeSet::from_iter(sums).into_iter().collect()
}

/// Dominoes with one sum share a tint, if there are tints enough.
pub fn pair_tint(sums: &[u64], sum: u64) -> Colour {
    match sums.binary_search(&sum) {
        Ok(index) if sums.len() <= 6 => Colour::tint(index),
        _ => Colour::Dark,
    }
}

pub fn pairs(sheet: &mut Sheet, path: Option<&Path>) {
    let (steps, sums) = path
        .map(|path| (path.steps(), pair_sums(path)))
        .unwrap_or_default();
    for domino in whole_dominoes(sheet.board) {
        let tile = sheet
            .cell(domino[0])
            .union(sheet.cell(domino[1]))
            .grown(-6.0);
        let canvas = &mut sheet.canvas;
        canvas
            .outline(Layer::Frame, Pen::line(Colour::Caption, 2.5))
            .rect(tile);
        if let Some(path) = path {
            let sum = path.sum(&steps, &domino);
            let tint = pair_tint(&sums, sum);
            canvas.outline(Layer::Tint, Pen::fill(tint)).rect(tile);
            plate(canvas, tile.centre(), 22.0, sum, [tint, Colour::Text]);
        }
    }
}
