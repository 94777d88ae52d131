//! The rotations and reflections of a board.

use super::{Board, Square, Wrap};

/// One of the eight ways to turn or flip a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Identity,
    QuarterTurn,
    HalfTurn,
    ThreeQuarterTurn,
    /// Left and right change places.
    MirrorFiles,
    /// Top and bottom change places.
    MirrorRanks,
    MirrorDiagonal,
    MirrorAntidiagonal,
}

impl Motion {
    pub(crate) const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::MirrorFiles,
        Self::MirrorRanks,
        Self::MirrorDiagonal,
        Self::MirrorAntidiagonal,
    ];

    /// Where a point of a rectangle goes, given its distances from the bottom left and top right.
    pub(crate) fn apply(self, (x, y): (i32, i32), (far_x, far_y): (i32, i32)) -> (i32, i32) {
        match self {
            Motion::Identity => (x, y),
            Motion::QuarterTurn => (y, far_x),
            Motion::HalfTurn => (far_x, far_y),
            Motion::ThreeQuarterTurn => (far_y, x),
            Motion::MirrorFiles => (far_x, y),
            Motion::MirrorRanks => (x, far_y),
            Motion::MirrorDiagonal => (y, x),
            Motion::MirrorAntidiagonal => (far_y, far_x),
        }
    }

    pub(crate) fn swaps_axes(self) -> bool {
        !matches!(
            self,
            Self::Identity | Self::HalfTurn | Self::MirrorFiles | Self::MirrorRanks
        )
    }
}

/// A motion that maps a board's squares to its squares, and its moves to its moves.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    pub motion: Motion,
    low: Square,
    high: Square,
}

impl Symmetry {
    /// The image of a square of the board.
    pub fn apply(&self, square: Square) -> Square {
        let (x, y) = (
            square.file() - self.low.file(),
            square.rank() - self.low.rank(),
        );
        let (far_x, far_y) = (
            self.high.file() - square.file(),
            self.high.rank() - square.rank(),
        );
        let (x, y) = self.motion.apply((x, y), (far_x, far_y));
        Square::new(self.low.file() + x, self.low.rank() + y)
    }
}

impl Board {
    /// The symmetries of the shape, the identity first. A border of holes is no part of the shape.
    /// They form a group, though on a single line of squares two of them may act alike.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let (low, high) = self.bounds();
        let is_square = high.file() - low.file() == high.rank() - low.rank();
        let wraps_alike = match self.wrap {
            Wrap::Flat => true,
            Wrap::Cols | Wrap::Rows => false,
            Wrap::Both => self.rows == self.cols,
        };
        let inside = |hole: &&Square| {
            (low.file()..=high.file()).contains(&hole.file())
                && (low.rank()..=high.rank()).contains(&hole.rank())
        };
        let keeps_holes = |symmetry: &Symmetry| {
            let mut holes = self.holes.iter().filter(inside);
            holes.all(|&hole| !self.contains(symmetry.apply(hole)))
        };
        (Motion::ALL.into_iter())
            .filter(|motion| !motion.swaps_axes() || (is_square && wraps_alike))
            .map(|motion| Symmetry { motion, low, high })
            .filter(keeps_holes)
            .collect()
    }

    /// The bottom left and top right of the least rectangle around the squares.
    pub(crate) fn bounds(&self) -> (Square, Square) {
        let (mut low, mut high) = (self.at(0, self.cols - 1), Square::new(0, 0));
        if self.holes.is_empty() {
            return (high, low);
        }
        for square in self.squares() {
            low = Square::new(low.file().min(square.file()), low.rank().min(square.rank()));
            high = Square::new(
                high.file().max(square.file()),
                high.rank().max(square.rank()),
            );
        }
        (low, high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_have_their_own_groups() {
        for (shape, order) in [
            ("8x8", 8),
            ("4x5", 4),
            ("X../.../...", 2),
            ("X../X..", 8),
            ("X../...", 1),
        ] {
            let board: Board = shape.parse().unwrap();
            assert_eq!(board.symmetries().len(), order, "{shape}");
        }
    }

    #[test]
    fn symmetries_keep_moves() {
        for shape in ["5x5", "X..../X..../X..../X....", "3x4"] {
            for wrap in [Wrap::Flat, Wrap::Cols, Wrap::Rows, Wrap::Both] {
                let board = shape.parse::<Board>().unwrap().with_wrap(wrap);
                for symmetry in board.symmetries() {
                    let kept = |(a, b)| board.is_move(symmetry.apply(a), symmetry.apply(b));
                    assert!(board.all_moves().all(kept), "{board} {symmetry:?}");
                }
            }
        }
    }
}
