//! The marks that figures and proofs share: moves, arrows, beads and tokens.

use super::geometry::{Point, Rect, SIDE, point};
use super::palette::Colour;
use super::scene::{Canvas, Face, Font, Layer, Pen, ems};
use super::sheet::{OVERHANG, Sheet};
use crate::board::Square;

/// Beads stay under 40, as other knight's moves pass 44.7 from the centre of a square.
pub const BEAD_RADIUS: f64 = 28.0;
const NUMERAL_SIZE: f64 = 30.0;
const TOKEN_RADIUS: f64 = 36.0;

/// A knight's head that faces left, around the middle of a square: a control point and an end for
/// each curve.
const KNIGHT: [[i8; 4]; 13] = [
    [-13, 8, -5, 3],
    [-1, 0, -1, -4],
    [-5, -1, -10, -1],
    [-13, 0, -15, 4],
    [-19, 5, -22, 1],
    [-24, -1, -22, -4],
    [-18, -9, -15, -14],
    [-13, -18, -8, -20],
    [-8, -24, -7, -27],
    [-3, -25, -1, -21],
    [19, -19, 18, 8],
    [18, 12, 17, 16],
    [0, 16, -13, 16],
];

/// A circle with room for a short text.
#[derive(Clone, Copy)]
pub struct Bead {
    pub radius: f64,
    pub rim: Colour,
    pub rim_width: f64,
    pub fill: Colour,
    pub ink: Colour,
    pub face: Face,
}

impl Bead {
    pub fn outline(colour: Colour) -> Self {
        Self {
            radius: BEAD_RADIUS,
            rim: colour,
            rim_width: 3.0,
            fill: Colour::Paper,
            ink: colour,
            face: Face::Bold,
        }
    }

    pub fn solid(colour: Colour) -> Self {
        Self {
            fill: colour,
            ink: Colour::Paper,
            ..Self::outline(colour)
        }
    }

    /// A small solid one, for a corner of a square whose middle is taken.
    pub fn corner(colour: Colour) -> Self {
        Self {
            radius: BADGE_RADIUS,
            rim_width: 0.0,
            ..Self::solid(colour)
        }
    }

    /// Paints it on three layers, from the back.
    fn paint(self, canvas: &mut Canvas, [rim, fill, ink]: [Layer; 3], centre: Point, text: &str) {
        canvas.disc(rim, centre, self.radius, self.rim);
        if self.fill != self.rim {
            canvas.disc(fill, centre, self.radius - self.rim_width, self.fill);
        }
        if !text.is_empty() {
            let usual = NUMERAL_SIZE * if self.face == Face::Italic { 1.15 } else { 1.0 };
            let room = 1.7 * (self.radius - self.rim_width);
            let size = usual.min(room / ems(text)).min(1.4 * self.radius);
            canvas.text(ink, Font::new(self.ink, size, self.face), centre, text);
        }
    }

    /// A small one, over everything else.
    pub fn badge(self, canvas: &mut Canvas, centre: Point, text: &str) {
        self.paint(
            canvas,
            [Layer::BadgeRim, Layer::Badge, Layer::BadgeText],
            centre,
            text,
        );
    }
}

/// Where the badge of a square goes, when its middle is taken.
pub const TOP_LEFT: Point = point(-31.0, -31.0);
pub const TOP_RIGHT: Point = point(31.0, -31.0);
pub const BOTTOM_RIGHT: Point = point(31.0, 31.0);
pub const BADGE_RADIUS: f64 = 16.0;

impl Sheet<'_> {
    /// The straight parts of a move: one, or two that run off the board if it crosses a joined edge.
    fn strands(&self, from: Square, to: Square) -> Vec<(Point, Point)> {
        let (start, end) = (self.centre(from), self.centre(to));
        let Some(step) = self.wrapped_step(from, to) else {
            return vec![(start, end)];
        };
        let limit = self.area().grown(OVERHANG);
        vec![
            (start, limit.exit(start, step)),
            (limit.exit(end, step * -1.0), end),
        ]
    }

    /// The leap that makes a move, if only a joined edge allows it.
    fn wrapped_step(&self, from: Square, to: Square) -> Option<Point> {
        let (x, y) = self.board.leap_over_seam(from, to)?;
        Some(point(f64::from(x), f64::from(-y)) * SIDE)
    }

    fn stroke(&mut self, layer: Layer, pen: Pen, (from, to): (Point, Point)) {
        if self.is_hatched && layer == Layer::Lines {
            let edging = Pen::line(Colour::Paper, pen.width() + 5.0);
            self.canvas.outline(Layer::Edging, edging).line(from, to);
        }
        self.canvas.outline(layer, pen).line(from, to);
    }

    pub fn link(&mut self, layer: Layer, pen: Pen, from: Square, to: Square) {
        for strand in self.strands(from, to) {
            self.stroke(layer, pen, strand);
        }
    }

    /// It stops short of whatever already stands on its target.
    pub fn arrow(&mut self, colour: Colour, from: Square, to: Square) {
        let width = self.at_least(5.5, 1.6);
        let pen = Pen::line(colour, width);
        let mut strands = self.strands(from, to);
        let Some((start, end)) = strands.pop() else {
            return;
        };
        let along = (end - start).direction();
        let tip = end - along * self.taken.get(&to).map_or(0.0, |radius| radius + 3.0);
        let (notch, back) = (tip - along * (3.8 * width), tip - along * (5.0 * width));
        let side = along.across() * (2.1 * width);
        strands.push((start, notch));
        for strand in strands {
            self.stroke(Layer::Lines, pen, strand);
        }
        let head = [back + side, notch, back - side];
        self.canvas
            .outline(Layer::Lines, Pen::fill(colour))
            .polygon(tip, &head);
        if self.is_hatched {
            let edging = Pen::line(Colour::Paper, 5.0);
            self.canvas
                .outline(Layer::Edging, edging)
                .polygon(tip, &head);
        }
    }

    /// A move that is crossed out at its middle.
    pub fn forbidden(&mut self, pen: Pen, from: Square, to: Square) {
        self.link(Layer::Lines, pen, from, to);
        let (start, end) = self.strands(from, to)[0];
        let mut middle = (start + end) * 0.5;
        // The middle of a long line may be that of a square, whose numeral it would hide.
        if middle.rounded().0 % 100 == 50 && middle.rounded().1 % 100 == 50 {
            middle = middle + (end - start).direction() * (SIDE / 2.0);
        }
        let radius = self.at_least(18.0, 6.0);
        let bead = Bead {
            radius,
            rim_width: radius / 6.0,
            ..Bead::outline(pen.colour)
        };
        bead.badge(&mut self.canvas, middle, "");
        let cross = Pen::line(pen.colour, radius / 4.5);
        self.canvas
            .outline(Layer::BadgeText, cross)
            .cross(middle, radius * 0.4);
    }

    fn take(&mut self, square: Square, radius: f64) -> Point {
        let taken = self.taken.entry(square).or_default();
        *taken = taken.max(radius);
        self.centre(square)
    }

    pub fn dot(&mut self, square: Square, radius: f64, colour: Colour) {
        let centre = self.take(square, radius);
        self.canvas.disc(Layer::Lines, centre, radius, colour);
    }

    pub fn bead(&mut self, square: Square, bead: Bead, text: &str) {
        let centre = self.take(square, bead.radius);
        bead.paint(
            &mut self.canvas,
            [Layer::Rim, Layer::Bead, Layer::Numeral],
            centre,
            text,
        );
    }

    /// A broken ring with a question mark: a square that is never reached.
    pub fn unreached(&mut self, square: Square) {
        let bead = Bead {
            rim: Colour::Paper,
            ..Bead::outline(Colour::Alert)
        };
        self.bead(square, bead, if self.pixels >= 32.0 { "?" } else { "" });
        let (centre, width) = (self.centre(square), self.at_least(3.5, 1.2));
        let ring = Pen::dashed(Colour::Alert, width, 10.0, 6.3);
        self.canvas
            .outline(Layer::Numeral, ring)
            .circle(centre, 26.0);
    }

    /// A square that is taken out.
    pub fn cross(&mut self, square: Square) {
        let centre = self.take(square, 18.0);
        let pen = Pen::line(Colour::Alert, self.at_least(6.0, 1.5));
        self.canvas.outline(Layer::Numeral, pen).cross(centre, 13.0);
    }

    /// The piece on a disc: a knight's head, or a plain counter for any other piece.
    pub fn token(&mut self, square: Square) {
        let centre = self.take(square, TOKEN_RADIUS);
        self.canvas
            .disc(Layer::BadgeRim, centre, TOKEN_RADIUS, Colour::Text);
        let at = |x: i8, y: i8| centre + point(x.into(), y.into());
        let figure = self.canvas.outline(Layer::Badge, Pen::fill(Colour::Paper));
        figure.rect(Rect::new(at(-17, 19), 34.0, 5.0));
        if self.board.piece().is_knight() {
            let at = |x: i8, y| at(x - 1, y);
            figure.move_to(at(-13, 16));
            for [pull_x, pull_y, x, y] in KNIGHT {
                figure.curve_to(at(pull_x, pull_y), at(x, y));
            }
            self.canvas
                .disc(Layer::BadgeText, at(-9, -12), 1.8, Colour::Text);
        } else {
            figure.circle(at(0, -14), 10.0);
            figure.polygon(at(-4, -6), &[at(4, -6), at(12, 16), at(-12, 16)]);
        }
    }
}
