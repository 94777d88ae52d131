//! What can be said of a tour: its symmetry, its sums, and which others are the same.

use super::{Path, Tour};
use crate::board::{Motion, Square, Symmetry};

impl Path {
    /// The moves of the drawn line, with the closing move whenever it closes.
    fn line(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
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

impl Tour {
    /// Each cell's step number in reading order, with 0 for a hole.
    pub(crate) fn steps(&self) -> Vec<u32> {
        let mut steps = vec![0; self.board().cell_count()];
        for (step, &square) in (1..).zip(self.squares()) {
            steps[self.board().cell(square)] = step;
        }
        steps
    }

    /// Which of `half-turn`, `quarter-turn` and `mirror` map the drawn line to itself.
    pub(crate) fn symmetry(&self) -> Vec<&'static str> {
        let (steps, around) = (self.steps(), self.squares().len() as u32 - 1);
        let keeps_line = |symmetry: &Symmetry| {
            let step = |square| steps[self.board().cell(symmetry.apply(square))];
            let is_joined = |apart: u32| apart == 1 || (apart == around && self.is_closed());
            self.path()
                .line()
                .all(|(from, to)| is_joined(step(from).abs_diff(step(to))))
        };
        let name = |symmetry: Symmetry| match symmetry.motion {
            Motion::Identity => None,
            Motion::HalfTurn => Some("half-turn"),
            Motion::QuarterTurn | Motion::ThreeQuarterTurn => Some("quarter-turn"),
            _ => Some("mirror"),
        };
        let kept = self
            .board()
            .symmetries()
            .into_iter()
            .skip(1)
            .filter(keeps_line);
        let mut names: Vec<_> = kept.filter_map(name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The sums of the step numbers in each row from the top, and in each column from the left.
    pub(crate) fn sums(&self) -> (Vec<u64>, Vec<u64>) {
        let board = self.board();
        let (mut rows, mut cols) = (
            vec![0; board.rows() as usize],
            vec![0; board.cols() as usize],
        );
        for (step, &square) in (1..).zip(self.squares()) {
            let (row, col) = board.row_col(square);
            rows[row as usize] += step;
            cols[col as usize] += step;
        }
        (rows, cols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            tour(".../.X./...", RING).symmetry(),
            ["half-turn", "mirror", "quarter-turn"]
        );
        assert_eq!(
            tour("4x3", "a4 b2 c4 a3 b1 c3 a2 b4 c2 a1 b3 c1").symmetry(),
            ["half-turn"]
        );
        assert_eq!(
            tour("3x4", "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2").symmetry(),
            [""; 0]
        );
    }

    #[test]
    fn sums_run_from_the_top_left() {
        assert_eq!(
            tour(".../.X./...", RING).sums(),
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
}
