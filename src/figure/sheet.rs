//! A board on a canvas: its squares, frame and coordinates.

use std::collections::BTreeMap;

use super::geometry::{Point, Rect, SIDE, point};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Pen, Scene};
use crate::board::{Board, Square, Wrap, file_name};

/// The side of a square in pixels, unless the board is large.
pub const USUAL_PIXELS: f64 = 56.0;
/// How far, in units, a move that crosses a joined edge runs past the frame.
pub const OVERHANG: f64 = 24.0;
/// Along one side. On a very long strip, more would be most of the file.
const MOST_COORDINATES: u32 = 500;

/// The side of a square in pixels: smaller on a large board, but never so small that a path blurs.
pub fn natural_pixels(board: &Board) -> f64 {
    let longest = f64::from(board.rows().max(board.cols()));
    let by_area = 1200.0 / (board.cell_count() as f64).sqrt();
    let least = if longest > 200.0 { 6.0 } else { 12.0 };
    (1400.0 / longest)
        .min(by_area)
        .floor()
        .clamp(least, USUAL_PIXELS)
}

/// The distance across from one line of hatch to the next, if a pixel is so many units.
pub fn hatch_pitch(pixel: f64) -> f64 {
    let fitting = [20.0, 50.0].into_iter().find(|&it| it >= 6.5 * pixel);
    fitting.unwrap_or(SIDE)
}

/// Rows are hatched one way, and columns the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Cols,
}

/// A board being drawn.
pub struct Sheet<'a> {
    pub board: &'a Board,
    pub canvas: Canvas,
    /// The side of a square in pixels.
    pub pixels: f64,
    /// Over hatch, lines are edged with paper.
    pub is_hatched: bool,
    /// The radius of whatever stands in the middle of a square.
    pub taken: BTreeMap<Square, f64>,
}

impl<'a> Sheet<'a> {
    pub fn new(board: &'a Board, pixels: f64) -> Self {
        let mut sheet = Self {
            board,
            canvas: Canvas::default(),
            pixels,
            is_hatched: false,
            taken: BTreeMap::new(),
        };
        sheet.canvas.include(sheet.area().grown(sheet.overhang()));
        sheet.frame();
        sheet
    }

    pub fn into_scene(mut self, title: &str, description: String) -> Scene {
        let margin = self.units(2.0);
        self.canvas.include(self.canvas.bounds.grown(margin));
        Scene {
            title: title.to_owned(),
            description,
            canvas: self.canvas,
            scale: self.pixels / SIDE,
            is_mono: false,
        }
    }

    /// A length in pixels, as units.
    pub fn units(&self, pixels: f64) -> f64 {
        pixels * SIDE / self.pixels
    }

    /// A length that grows on small squares, so that it is still seen.
    pub fn at_least(&self, units: f64, pixels: f64) -> f64 {
        units.max(self.units(pixels))
    }

    pub fn area(&self) -> Rect {
        let (cols, rows) = (f64::from(self.board.cols()), f64::from(self.board.rows()));
        Rect::new(Point::default(), cols * SIDE, rows * SIDE)
    }

    pub fn overhang(&self) -> f64 {
        if self.board.wrap() == Wrap::Flat {
            0.0
        } else {
            OVERHANG + 4.0
        }
    }

    /// A square outside the rectangle, however far, is put just past the nearest edge.
    pub fn centre(&self, square: Square) -> Point {
        let (cols, rows) = (self.board.cols() as i32, self.board.rows() as i32);
        let (file, rank) = (square.file().clamp(-1, cols), square.rank().clamp(-1, rows));
        point(f64::from(file) + 0.5, f64::from(rows - rank) - 0.5) * SIDE
    }

    pub fn cell(&self, square: Square) -> Rect {
        Rect::around(self.centre(square), SIDE / 2.0)
    }

    /// The first and last of each unbroken run of squares along the rows or the columns.
    fn runs(&self, squares: impl Iterator<Item = Square>, lines: Lines) -> Vec<(Square, Square)> {
        let place = |square: Square| match lines {
            Lines::Rows => (square.rank(), square.file()),
            Lines::Cols => (square.file(), square.rank()),
        };
        let mut squares: Vec<Square> = squares.collect();
        squares.sort_unstable_by_key(|&square| place(square));
        let runs = squares.chunk_by(|&one, &next| place(next) == (place(one).0, place(one).1 + 1));
        runs.map(|run| (run[0], run[run.len() - 1])).collect()
    }

    /// The direction with the fewer, longer lines.
    fn lengthwise(&self) -> Lines {
        if self.board.cols() >= self.board.rows() {
            Lines::Rows
        } else {
            Lines::Cols
        }
    }

    pub fn fill(&mut self, layer: Layer, squares: impl Iterator<Item = Square>, colour: Colour) {
        for (first, last) in self.runs(squares, self.lengthwise()) {
            let area = self.cell(first).union(self.cell(last));
            self.canvas.shade(layer, area, colour);
        }
    }

    /// Tints a square, short of its edges.
    pub fn tile(&mut self, square: Square, colour: Colour) {
        let cell = self.cell(square);
        let outline = self.canvas.outline(Layer::Tint, Pen::fill(colour));
        outline.rect(cell.grown(-2.0));
        self.canvas.shaded.push((colour, cell));
    }

    /// Paints squares as a chessboard. The dark ones of a run are the dashes of one wide line.
    pub fn chequer(&mut self, squares: impl Iterator<Item = Square>, light: Colour, dark: Colour) {
        let lines = self.lengthwise();
        let step = match lines {
            Lines::Rows => point(SIDE, 0.0),
            Lines::Cols => point(0.0, -SIDE),
        };
        for (first, last) in self.runs(squares, lines) {
            let area = self.cell(first).union(self.cell(last));
            self.canvas.shade(Layer::Squares, area, light);
            let from = self.centre(first) + step * if first.is_dark() { -0.5 } else { 0.5 };
            let to = self.centre(last) + step * if last.is_dark() { 0.5 } else { -0.5 };
            if first != last || first.is_dark() {
                let pen = Pen::dashed(dark, SIDE, SIDE, SIDE);
                self.canvas
                    .outline(Layer::Squares, pen)
                    .move_to(from)
                    .line_to(to);
            }
        }
    }

    /// The same in a strong tone, for when colour is the subject.
    pub fn tone(&mut self) {
        self.chequer(self.board.squares(), Colour::ToneLight, Colour::ToneDark);
        for square in self.board.squares().filter(|square| square.is_dark()) {
            let area = self.cell(square);
            self.canvas.shaded.push((Colour::ToneDark, area));
        }
    }

    pub fn hatch(&mut self, squares: impl Iterator<Item = Square>, lines: Lines) {
        self.is_hatched = true;
        let pitch = hatch_pitch(self.units(1.0));
        let pen = Pen::dashed(Colour::Hatch, self.at_least(2.0, 0.8), SIDE, 0.0);
        for (first, last) in self.runs(squares, lines) {
            let area = self.cell(first).union(self.cell(last));
            let outline = self.canvas.outline(Layer::Hatch, pen);
            outline.hatch(area, pitch, lines == Lines::Rows);
        }
    }

    /// A line down the left side of a file.
    pub fn seam(&mut self, file: i32) {
        let (x, bottom) = (f64::from(file) * SIDE, self.area().max.y);
        let pen = Pen::dashed(Colour::Frame, self.units(1.5), SIDE, 0.0);
        self.canvas
            .outline(Layer::Frame, pen)
            .line(point(x, 0.0), point(x, bottom));
    }

    /// The frame follows the shape. A hole is bare paper with a faint cross.
    fn frame(&mut self) {
        for (across, up) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            self.frame_side(across, up);
        }
        let pen = Pen::line(Colour::Faded, self.at_least(2.5, 0.8));
        for &hole in self.board.holes() {
            let centre = self.centre(hole);
            self.canvas.outline(Layer::Frame, pen).cross(centre, 11.0);
        }
    }

    /// Every edge that faces one way. Joined edges are dashed, and carry matching chevrons.
    fn frame_side(&mut self, across: i32, up: i32) {
        let (board, wrap) = (self.board, self.board.wrap());
        let beyond = |square: Square| Square::new(square.file() + across, square.rank() + up);
        let (lines, along, is_joined) = match across {
            0 => (Lines::Rows, point(1.0, 0.0), wrap.joins_rows()),
            _ => (Lines::Cols, point(0.0, -1.0), wrap.joins_cols()),
        };
        let outward = point(f64::from(across), f64::from(-up));
        let solid = Pen::line(Colour::Frame, self.units(1.0));
        let open = Pen::dashed(
            Colour::Caption,
            self.units(1.5),
            self.units(4.0),
            self.units(4.0),
        );
        let exposed = board
            .squares()
            .filter(|&square| !board.contains(beyond(square)));
        for (first, last) in self.runs(exposed, lines) {
            let from = self.centre(first) + (outward - along) * (SIDE / 2.0);
            let to = self.centre(last) + (outward + along) * (SIDE / 2.0);
            let pen = if is_joined && !board.frames(beyond(first)) {
                open
            } else {
                solid
            };
            self.canvas.outline(Layer::Frame, pen).line(from, to);
        }
        if is_joined {
            let area = self.area();
            let middle = area.exit(area.centre(), outward * (area.width() + area.height()));
            let size = self.at_least(9.0, 3.0);
            chevrons(&mut self.canvas, middle, lines, size);
        }
    }

    /// The size of coordinates and other small print.
    pub fn small_print(&self) -> f64 {
        self.at_least(23.0, (self.pixels * 0.5).clamp(10.0, 12.0))
    }

    /// Files below and ranks on the left. Where they would crowd, only some are named.
    pub fn coordinates(&mut self) {
        let (size, area) = (self.small_print(), self.area().grown(self.overhang()));
        let font = Font::new(Colour::Caption, size, Face::Regular);
        let letters = file_name(self.board.cols() - 1).len() as f64;
        for file in named(self.board.cols(), size * (0.7 * letters + 0.6)) {
            let at = point((f64::from(file) + 0.5) * SIDE, area.max.y + size);
            self.canvas
                .text(Layer::Coordinates, font, at, file_name(file));
        }
        for rank in named(self.board.rows(), size * 1.4) {
            let y = self.centre(Square::new(0, rank as i32)).y;
            let (at, font) = (
                point(area.min.x - 0.6 * size, y),
                font.anchored(Anchor::End),
            );
            self.canvas
                .text(Layer::Coordinates, font, at, (rank + 1).to_string());
        }
    }
}

/// The sign of a joined edge: one chevron on the left and right, and two on the top and bottom.
pub fn chevrons(canvas: &mut Canvas, middle: Point, edge: Lines, size: f64) {
    let (along, tips): (Point, &[f64]) = match edge {
        Lines::Rows => (point(1.0, 0.0), &[0.0, 1.1]),
        Lines::Cols => (point(0.0, -1.0), &[0.5]),
    };
    canvas.disc(Layer::SeamRim, middle, 1.8 * size, Colour::Paper);
    let outline = canvas.outline(Layer::Seam, Pen::line(Colour::Text, 0.4 * size));
    for reach in tips {
        let tip = middle + along * (reach * size);
        let (back, side) = (tip - along * size, along.across() * size);
        outline.line(back - side, tip).line_to(back + side);
    }
}

/// The lines to name, from 0, if each name needs so much room: all, or the first and every fifth,
/// tenth and so on.
fn named(count: u32, room: f64) -> impl Iterator<Item = u32> {
    let room = room.max(f64::from(count / MOST_COORDINATES) * SIDE);
    let strides = (0..7).flat_map(|power| [1, 5].map(|factor| factor * 10u32.pow(power)));
    let mut strides = strides.filter(|&stride| f64::from((stride - 1).max(1)) * SIDE >= room);
    let stride = strides.next().unwrap_or(count);
    (0..count).filter(move |line| *line == 0 || (line + 1) % stride == 0)
}
