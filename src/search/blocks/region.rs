//! The sets of squares that paths cover: rectangles, and the two halves of four rows.

use crate::board::Square;

/// The knight's moves, across and up.
pub const LEAPS: [(i32, i32); 8] = [
    (-2, -1),
    (-2, 1),
    (-1, -2),
    (-1, 2),
    (1, -2),
    (1, 2),
    (2, -1),
    (2, 1),
];

pub fn shifted(square: Square, (across, up): (i32, i32)) -> Square {
    Square::new(square.file() + across, square.rank() + up)
}

pub fn offset(from: Square, to: Square) -> (i32, i32) {
    (to.file() - from.file(), to.rank() - from.rank())
}

pub fn is_leap(from: Square, to: Square) -> bool {
    LEAPS.contains(&offset(from, to))
}

/// Whether a square of a four-row board is on one of its middle rows.
pub fn is_inner(square: Square) -> bool {
    matches!(square.rank(), 1 | 2)
}

/// A half is the outer squares of one colour with the inner squares of the other.
fn half_of(square: Square) -> bool {
    square.is_dark() == is_inner(square)
}

/// A rectangle, or one half of a rectangle of four rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region {
    /// At the bottom left.
    pub corner: Square,
    pub width: i32,
    pub height: i32,
    pub half: Option<bool>,
}

impl Region {
    pub fn rectangle(width: i32, height: i32) -> Self {
        Self {
            corner: Square::new(0, 0),
            width,
            height,
            half: None,
        }
    }

    pub fn half_with(self, square: Square) -> Self {
        let half = Some(half_of(square));
        Self { half, ..self }
    }

    /// The same shape with its corner on a1.
    pub fn shape(self) -> Self {
        Self {
            // The halves change places when the colours do.
            half: self.half.map(|half| half == self.corner.is_dark()),
            ..Self::rectangle(self.width, self.height)
        }
    }

    pub fn cell_count(self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn square_count(self) -> usize {
        self.cell_count() / if self.half.is_some() { 2 } else { 1 }
    }

    /// The number of a square of its rectangle, counting up each file in turn.
    pub fn cell(self, square: Square) -> usize {
        let (across, up) = offset(self.corner, square);
        (across * self.height + up) as usize
    }

    pub fn contains(self, square: Square) -> bool {
        let (across, up) = offset(self.corner, square);
        (0..self.width).contains(&across)
            && (0..self.height).contains(&up)
            && self.half.is_none_or(|half| half == half_of(square))
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.width)
            .flat_map(move |across| (0..self.height).map(move |up| (across, up)))
            .map(move |offset| shifted(self.corner, offset))
            .filter(move |&square| self.contains(square))
    }

    pub fn corners(self) -> [Square; 4] {
        let (right, top) = (self.width - 1, self.height - 1);
        [(0, 0), (0, top), (right, 0), (right, top)].map(|offset| shifted(self.corner, offset))
    }

    /// Its squares that are a move from `square`, which may be outside it.
    pub fn leaps_from(self, square: Square) -> impl Iterator<Item = Square> {
        (LEAPS.into_iter())
            .map(move |leap| shifted(square, leap))
            .filter(move |&to| self.contains(to))
    }

    /// Whether a path that changes colour at each move could cover it between two squares.
    pub fn colours_allow(self, start: Square, end: Square) -> bool {
        if self.square_count().is_multiple_of(2) {
            start.is_dark() != end.is_dark()
        } else {
            let colour = self.corner.is_dark();
            start != end && start.is_dark() == colour && end.is_dark() == colour
        }
    }
}
