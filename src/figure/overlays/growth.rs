//! `growth`: what each step of a construction added. New columns go on the left.

use crate::board::Square;
use crate::figure::geometry::{SIDE, point};
use crate::figure::palette::Colour;
use crate::figure::scene::{Face, Font, Layer, Pen, ems};
use crate::figure::sheet::Sheet;

/// Stage 0 is the base. Neighbouring steps differ.
pub fn colour(stage: usize) -> Colour {
    match stage {
        0 => Colour::Frame,
        _ if stage % 2 == 1 => Colour::Path,
        _ => Colour::Gold,
    }
}

/// The stage that made a move: the one that added the newer of its squares.
pub fn stage(widths: &[u32], from: Square, to: Square) -> usize {
    let whole = i64::from(widths.last().copied().unwrap_or(0));
    let needed = whole - i64::from(from.file().min(to.file()));
    widths.partition_point(|&width| i64::from(width) < needed)
}

/// A seam beside each stage's columns, and a named bar above them.
pub fn draw(sheet: &mut Sheet, widths: &[u32]) {
    let (size, right) = (sheet.small_print(), sheet.area().max.x);
    let y = -sheet.overhang() - 0.55 * size;
    let mut before = 0;
    for (stage, &width) in widths.iter().enumerate() {
        let (from, to) = (
            right - f64::from(width) * SIDE,
            right - f64::from(before) * SIDE,
        );
        if stage > 0 {
            sheet.seam(sheet.board.cols() as i32 - before as i32);
        }
        let pen = Pen::line(colour(stage), 0.25 * size);
        let bar = sheet.canvas.outline(Layer::Frame, pen);
        bar.line(point(from + 0.35 * size, y), point(to - 0.35 * size, y));
        let names = match stage {
            0 => ["base".to_owned(), "0".to_owned()],
            _ => [format!("step {stage}"), stage.to_string()],
        };
        let name = names
            .into_iter()
            .find(|name| (ems(name) + 0.3) * size < to - from);
        let (font, at) = (
            Font::new(Colour::Text, size, Face::Medium),
            point((from + to) / 2.0, y - 0.95 * size),
        );
        sheet
            .canvas
            .text(Layer::Coordinates, font, at, name.unwrap_or_default());
        before = width;
    }
}
