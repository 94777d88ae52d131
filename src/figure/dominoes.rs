//! A tour's upright dominoes, as a sheet to print and cut out.

use super::geometry::{Rect, SIDE, point};
use super::overlays::sums::{pair_sums, pair_tint, whole_dominoes};
use super::palette::Colour;
use super::scene::{Canvas, Face, Font, Layer, Pen, Scene, ems};
use crate::tour::Path;
use crate::words;

const ABREAST: usize = 8;
/// Room for scissors.
const GAP: f64 = 18.0;
/// Eight abreast then fill a column of prose, and fit on A4 and Letter paper.
const SQUARE_PIXELS: f64 = 64.0;

/// In order of their lesser numbers, which are on top, so that the sheet gives no tour away.
pub fn scene(path: &Path, title: &str) -> Scene {
    let (board, steps, sums) = (path.board(), path.steps(), pair_sums(path));
    let mut pairs: Vec<[u32; 2]> = whole_dominoes(board)
        .map(|domino| domino.map(|square| steps[board.cell(square)]))
        .map(|[one, other]| [one.min(other), one.max(other)])
        .collect();
    pairs.sort_unstable();
    let mut canvas = Canvas::default();
    for (index, &[lesser, greater]) in pairs.iter().enumerate() {
        let (col, row) = ((index % ABREAST) as f64, (index / ABREAST) as f64);
        let corner = point(col * (SIDE + GAP), row * (2.0 * SIDE + GAP));
        let tile = Rect::new(corner, SIDE, 2.0 * SIDE);
        let tint = pair_tint(&sums, u64::from(lesser) + u64::from(greater));
        canvas.include(tile.grown(GAP / 2.0));
        canvas.outline(Layer::Tint, Pen::fill(tint)).rect(tile);
        canvas
            .outline(Layer::Frame, Pen::dashed(Colour::Text, 2.0, 9.0, 6.0))
            .rect(tile);
        let (middle, reach) = (tile.centre(), point(32.0, 0.0));
        canvas
            .outline(Layer::Frame, Pen::line(Colour::Text, 2.0))
            .line(middle - reach, middle + reach);
        // A square that a broken tour misses is left blank.
        for (step, y) in [(lesser, -50.0), (greater, 50.0)]
            .into_iter()
            .filter(|half| half.0 > 0)
        {
            let text = step.to_string();
            let font = Font::new(Colour::Text, (84.0 / ems(&text)).min(44.0), Face::Bold);
            canvas.text(Layer::Numeral, font, middle + point(0.0, y), text);
        }
    }
    let names = pairs
        .iter()
        .map(|[lesser, greater]| format!("{lesser}/{greater}"));
    Scene {
        title: title.to_owned(),
        description: format!("Dominoes to cut out: {}.", words::list(names, "and")),
        canvas,
        scale: SQUARE_PIXELS / SIDE,
        is_mono: false,
    }
}
