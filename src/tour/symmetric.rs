//! The symmetry of a drawn line.

use std::fmt;
use std::str::FromStr;

use super::Path;
use crate::board::{Board, Motion, Square, Symmetry};
use crate::mistake::{Mistake, keyword};

/// A kind of motion that maps a line, with its closing move whenever it closes, to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetric {
    HalfTurn,
    QuarterTurn,
    /// Any reflection of the shape.
    Mirror,
}

const NAMES: [(&str, Symmetric); 3] = [
    ("half-turn", Symmetric::HalfTurn),
    ("quarter-turn", Symmetric::QuarterTurn),
    ("mirror", Symmetric::Mirror),
];

impl Symmetric {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(_, kind)| kind)
    }

    /// The board's symmetries of this kind. One of them must keep the line.
    pub fn motions(self, board: &Board) -> Vec<Symmetry> {
        let kind = |motion| match motion {
            Motion::Identity | Motion::ThreeQuarterTurn => None,
            Motion::HalfTurn => Some(Self::HalfTurn),
            Motion::QuarterTurn => Some(Self::QuarterTurn),
            _ => Some(Self::Mirror),
        };
        board
            .symmetries()
            .into_iter()
            .filter(|symmetry| kind(symmetry.motion) == Some(self))
            .collect()
    }
}

impl Path {
    /// Whether a symmetry maps the drawn line to itself. A path that leaves the board or repeats a
    /// square has no symmetry.
    pub fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        let (board, squares) = (self.board(), self.squares());
        let mut places = vec![None; board.cell_count()];
        if !(0u32..).zip(squares).all(|(place, &square)| {
            board.contains(square) && places[board.cell(square)].replace(place).is_none()
        }) {
            return false;
        }
        let (around, closes) = ((squares.len() as u32).saturating_sub(1), self.closes());
        let place = |square| places[board.cell(symmetry.apply(square))];
        let is_joined = |(from, to): (u32, u32)| {
            from.abs_diff(to) == 1 || (closes && from.abs_diff(to) == around)
        };
        self.line()
            .all(|(from, to)| place(from).zip(place(to)).is_some_and(is_joined))
    }

    pub fn is_symmetric(&self, kind: Symmetric) -> bool {
        kind.motions(self.board())
            .iter()
            .any(|symmetry| self.is_kept_by(symmetry))
    }

    /// The moves of a tour whose images are not among its moves, under whichever motion of a kind
    /// leaves the fewest.
    pub fn unmatched_moves(&self, kind: Symmetric) -> Vec<(Square, Square)> {
        let line: std::collections::HashSet<_> = self.line().collect();
        let unmatched = |symmetry: &Symmetry| {
            Vec::from_iter(self.line().filter(|&(from, to)| {
                let (from, to) = (symmetry.apply(from), symmetry.apply(to));
                !line.contains(&(from, to)) && !line.contains(&(to, from))
            }))
        };
        let motions = kind.motions(self.board());
        motions
            .iter()
            .map(unmatched)
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }

    /// Each kind of symmetry that it has.
    pub fn symmetries(&self) -> Vec<Symmetric> {
        Symmetric::all()
            .filter(|&kind| self.is_symmetric(kind))
            .collect()
    }
}

impl fmt::Display for Symmetric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

impl FromStr for Symmetric {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        keyword(text, "a symmetry", &NAMES)
    }
}

#[cfg(test)]
mod tests {
    use super::Symmetric::*;
    use super::*;

    #[test]
    fn every_move_must_have_its_image() {
        for (size, moves, kinds) in [
            ("2x2", "a1 a2 b2 b1", &[HalfTurn, QuarterTurn, Mirror][..]),
            ("2x2", "a1 b2 a2 b1", &[HalfTurn, Mirror]),
            ("2x3", "a1 a2 b2 b1 c1 c2", &[HalfTurn]),
            ("2x3", "a1 a2 b2 c2 c1 b1", &[HalfTurn, Mirror]),
            ("3x3", "a1 a2 a3 b3 c3 c2 c1 b1 b2", &[]),
            // The gap between the ends of an open path is no move.
            ("3x3", "a1 a2 a3 b3 c3 c2 c1", &[Mirror]),
            ("2x4", "b1 c1 a1 d1", &[]),
            // A square that is repeated, or off the board.
            ("1x2", "a1 b1 a1", &[]),
            ("1x2", "a1 b1 c1", &[]),
        ] {
            let board = size.parse::<Board>().unwrap();
            let squares = moves.split(' ').map(|name| name.parse().unwrap());
            let path = Path::new(board.with_piece("king".parse().unwrap()), squares.collect());
            assert_eq!(path.symmetries(), kinds, "{moves}");
        }
    }
}
