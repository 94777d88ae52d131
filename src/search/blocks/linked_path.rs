//! A growing path, kept as the move that leaves each square so that detours cost nothing to add.

use super::region::{LEAPS, Region, offset, shifted};
use crate::board::Square;

/// In place of a move, on the last square and on squares that the path has not reached.
const NO_MOVE: u8 = u8::MAX;

pub struct LinkedPath {
    region: Region,
    start: Square,
    /// By cell, an index into `LEAPS`.
    moves: Vec<u8>,
}

impl LinkedPath {
    pub fn new(region: Region, start: Square) -> Self {
        Self {
            region,
            start,
            moves: vec![NO_MOVE; region.cell_count()],
        }
    }

    pub fn after(&self, square: Square) -> Option<Square> {
        let leap = LEAPS.get(usize::from(self.moves[self.region.cell(square)]))?;
        Some(shifted(square, *leap))
    }

    /// Leads from `from` through `squares`, in place of any moves that left them before.
    pub fn lay(&mut self, mut from: Square, squares: impl Iterator<Item = Square>) {
        for to in squares {
            let leap = LEAPS.iter().position(|&leap| leap == offset(from, to));
            self.moves[self.region.cell(from)] = leap.map_or(NO_MOVE, |leap| leap as u8);
            from = to;
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(self.start), |&square| self.after(square)).take(self.moves.len())
    }
}
