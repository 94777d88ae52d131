//! What can be said of a tour: its numbering, its sums, and which others are the same.

use std::collections::BTreeSet;

use super::Path;
use crate::board::{Square, Symmetry, Wrap};

const LONGEST_CROSSED: usize = 10_000;

impl Path {
    /// The moves of the drawn line, with the closing move whenever it closes.
    pub fn line(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        let squares = self.squares();
        let closing = self
            .closes()
            .then(|| (squares[squares.len() - 1], squares[0]));
        squares
            .windows(2)
            .map(|pair| (pair[0], pair[1]))
            .chain(closing)
    }

    /// A digest that is the same for all of a path's rotations, reflections and reversals, and for
    /// every starting point of a loop. Nothing if the path leaves the board.
    pub fn fingerprint(&self) -> Option<u128> {
        let board = self.board();
        let digest = |symmetry: &Symmetry| {
            let code = |(from, to): (Square, Square)| {
                let (from, to) = (
                    board.cell(symmetry.apply(from)) as u128,
                    board.cell(symmetry.apply(to)) as u128,
                );
                scramble(u128::from(board.cols()) << 96 | from.min(to) << 48 | from.max(to))
            };
            self.line().map(code).fold(0, u128::wrapping_add)
        };
        let is_on_board = self.squares().iter().all(|&square| board.contains(square));
        is_on_board.then(|| board.symmetries().iter().map(digest).min())?
    }
}

fn scramble(mut bits: u128) -> u128 {
    for _ in 0..3 {
        bits = (bits ^ bits >> 61).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
    }
    bits ^ bits >> 64
}

impl Path {
    /// Each cell's step number in reading order, with 0 for a hole or a square that it misses.
    pub fn steps(&self) -> Vec<u32> {
        let board = self.board();
        let mut steps = vec![0; board.cell_count()];
        for (index, &square) in self
            .squares()
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, square)| board.frames(**square))
        {
            steps[board.cell(square)] = self.number(index);
        }
        steps
    }

    /// The square that has a step number.
    pub fn step(&self, number: u32) -> Option<Square> {
        let has_number =
            |&index: &usize| index < self.squares().len() && self.number(index) == number;
        let usual = (number as usize).checked_sub(1).filter(has_number);
        usual
            .or_else(|| (0..self.squares().len()).find(has_number))
            .map(|index| self.squares()[index])
    }

    /// What some squares add up to, given [`Self::steps`].
    pub fn sum(&self, steps: &[u32], squares: &[Square]) -> u64 {
        squares
            .iter()
            .map(|&square| u64::from(steps[self.board().cell(square)]))
            .sum()
    }

    /// The sums of the step numbers in each row from the top, and in each column from the left.
    pub fn sums(&self) -> (Vec<u64>, Vec<u64>) {
        let width = self.board().cols() as usize;
        let (mut rows, mut cols) = (vec![0; self.board().rows() as usize], vec![0; width]);
        for (cell, step) in self.steps().into_iter().enumerate() {
            rows[cell / width] += u64::from(step);
            cols[cell % width] += u64::from(step);
        }
        (rows, cols)
    }

    /// The sums of the diagonals from the top left and from the top right. An oblong has none.
    pub fn diagonals(&self) -> Vec<u64> {
        let steps = self.steps();
        self.board()
            .diagonals()
            .iter()
            .map(|line| self.sum(&steps, line))
            .collect()
    }

    /// How many different sequences its rotations, reflections and reversal give. Nothing if it
    /// leaves the board.
    pub fn images(&self) -> Option<usize> {
        let mut images = BTreeSet::new();
        for symmetry in self.board().symmetries() {
            let image = self.squares().iter().map(|&square| {
                self.board()
                    .contains(square)
                    .then(|| symmetry.apply(square))
            });
            let image: Vec<Square> = image.collect::<Option<_>>()?;
            images.extend([image.iter().rev().copied().collect(), image]);
        }
        Some(images.len())
    }

    /// How many pairs of its moves cross. Nothing on a board that wraps, or for a path so long
    /// that comparing every pair would be slow.
    pub fn crossings(&self) -> Option<usize> {
        if self.board().wrap() != Wrap::Flat || self.squares().len() > LONGEST_CROSSED {
            return None;
        }
        let side = |(a, b): (Square, Square), c: Square| {
            let offset = |to: Square| {
                (
                    i64::from(to.file()) - i64::from(a.file()),
                    i64::from(to.rank()) - i64::from(a.rank()),
                )
            };
            (offset(b).0 * offset(c).1 - offset(b).1 * offset(c).0).signum()
        };
        let parts =
            |line: (Square, Square), (c, d): (Square, Square)| side(line, c) * side(line, d) < 0;
        let moves: Vec<_> = self.line().collect();
        let later = |(index, &one): (usize, &(Square, Square))| {
            moves[index..]
                .iter()
                .filter(|&&other| parts(one, other) && parts(other, one))
                .count()
        };
        Some(moves.iter().enumerate().map(later).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::tour::{Symmetric::*, Tour};

    const RING: &str = "a1 c2 a3 b1 c3 a2 c1 b3";

    fn tour(board: &str, moves: &str) -> Tour {
        Tour::new(
            board.parse().unwrap(),
            moves.split(' ').map(|name| name.parse().unwrap()).collect(),
        )
        .unwrap()
    }

    #[test]
    fn symmetry_is_of_the_drawn_line() {
        assert_eq!(
            tour(".../.X./...", RING).path().symmetries(),
            [HalfTurn, QuarterTurn, Mirror]
        );
        assert_eq!(
            tour("4x3", "a4 b2 c4 a3 b1 c3 a2 b4 c2 a1 b3 c1")
                .path()
                .symmetries(),
            [HalfTurn]
        );
        assert_eq!(
            tour("3x4", "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2")
                .path()
                .symmetries(),
            []
        );
    }

    #[test]
    fn sums_run_from_the_top_left() {
        assert_eq!(
            tour(".../.X./...", RING).path().sums(),
            (vec![16, 8, 12], vec![10, 12, 14])
        );
    }

    #[test]
    fn images_share_a_fingerprint_and_other_tours_do_not() {
        let print = |moves| tour("3x4", moves).path().fingerprint();
        let first = print("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2");
        // Reflected top to bottom, and reversed.
        assert_eq!(first, print("a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3"));
        assert_ne!(first, print("a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3"));
    }

    fn path(board: Board, moves: &str) -> Path {
        Path::new(
            board,
            moves.split(' ').map(|name| name.parse().unwrap()).collect(),
        )
    }

    #[test]
    fn a_step_is_found_by_its_number() {
        let board = Board::new(1, 3).unwrap();
        let squares = Vec::from_iter(board.squares());
        let path = Path::from_numbers(board, [1, 3, 4].into_iter().zip(squares.clone()).collect());
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|number| path.step(number)),
            [
                None,
                Some(squares[0]),
                None,
                Some(squares[1]),
                Some(squares[2]),
                None
            ]
        );
    }

    #[test]
    fn diagonals_and_images_are_exact() {
        let board = Board::new(3, 3).unwrap();
        assert_eq!(path(board.clone(), "a3 c1 b2 a1").diagonals(), [6, 7]);
        assert_eq!(path(board.clone(), "a1 b3").images(), Some(16));
        assert_eq!(path(board.clone(), "a1 c3").images(), Some(4));
        assert_eq!(path(board, "a1 d2").images(), None);
    }

    #[test]
    fn moves_cross_only_if_each_parts_the_ends_of_the_other() {
        let board = Board::new(8, 8).unwrap();
        for (moves, crossings) in [
            (RING, 16),
            ("d4 f5 e3 d5", 1),
            ("d4 f5 h4 g6", 0),
            ("b2 c4 e5 f3 d2 e4", 0),
        ] {
            assert_eq!(
                path(board.clone(), moves).crossings(),
                Some(crossings),
                "{moves}"
            );
        }
        assert_eq!(path(board.with_wrap(Wrap::Cols), RING).crossings(), None);
    }
}
