//! Growing real tours, in time linear in their size.

use super::{Induction, Step};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Tour;

/// A base and the steps to apply to it, by their places in the construction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    pub base: usize,
    pub steps: Vec<usize>,
}

/// A tour, and its width at the base and after each step.
#[derive(Clone, Debug)]
pub struct Grown {
    pub tour: Tour,
    pub widths: Vec<u32>,
}

impl Induction {
    /// The fewest steps that reach a width. Ties go to the base, then the steps, written first.
    pub fn derivation(&self, n: u32) -> Option<Derivation> {
        let fewest = self.fewest_steps(n);
        let (base, mut left) = self.best_base(n, &fewest)?;
        let mut steps = Vec::new();
        while left > 0 {
            let is_best = |step: &Step| {
                let rest = left
                    .checked_sub(step.width)
                    .and_then(|rest| fewest[rest as usize]);
                rest.map(|count| count + 1) == fewest[left as usize]
            };
            let step = self.steps.iter().position(is_best)?;
            left -= self.steps[step].width;
            steps.push(step);
        }
        Some(Derivation { base, steps })
    }

    /// For each number of columns up to `most`, the fewest steps that add exactly so many.
    pub(super) fn fewest_steps(&self, most: u32) -> Vec<Option<u32>> {
        let mut fewest = vec![Some(0)];
        for columns in 1..=most {
            let before = |step: &Step| fewest[columns.checked_sub(step.width)? as usize];
            fewest.push(
                self.steps
                    .iter()
                    .filter_map(before)
                    .min()
                    .map(|count| count + 1),
            );
        }
        fewest
    }

    /// The base from which `n` takes the fewest steps, and how many columns it lacks.
    pub(super) fn best_base(&self, n: u32, fewest: &[Option<u32>]) -> Option<(usize, u32)> {
        let ways = self.bases.values().enumerate().filter_map(|(index, base)| {
            let left = n.checked_sub(base.board().cols())?;
            Some((fewest[left as usize]?, index, left))
        });
        ways.min().map(|(_, index, left)| (index, left))
    }

    /// Follows a derivation. The result goes through the tour checker like any other.
    pub fn grow(&self, derivation: &Derivation) -> Result<Grown, Mistake> {
        let base = &self.bases[derivation.base];
        let steps = || derivation.steps.iter().map(|&step| &self.steps[step]);
        let cols = steps().fold(base.board().cols(), |cols, step| {
            cols.saturating_add(step.width)
        });
        let board = Board::new(self.rows(), cols)?.with_piece(base.board().piece().clone());
        let mut chain = Chain::new(&board, base);
        let mut widths = vec![chain.width];
        for step in steps() {
            chain.apply(step);
            widths.push(chain.width);
        }
        let tour = Tour::new(board.clone(), chain.squares())?;
        Ok(Grown { tour, widths })
    }
}

/// A tour as each square's successor. It stands at the right of the final board and grows left.
struct Chain<'a> {
    board: &'a Board,
    width: u32,
    start: Square,
    next: Vec<Option<Square>>,
}

impl<'a> Chain<'a> {
    fn new(board: &'a Board, base: &Tour) -> Self {
        let width = base.board().cols();
        let next = vec![None; board.cell_count()];
        let mut chain = Self {
            board,
            width,
            start: base.start(),
            next,
        };
        chain.start = chain.placed(base.start());
        chain.lay(
            base.squares()
                .iter()
                .copied()
                .chain(base.is_closed().then_some(base.start())),
        );
        chain
    }

    /// A square of the board so far, as named on the final one.
    fn placed(&self, square: Square) -> Square {
        super::shifted(square, (self.board.cols() - self.width) as i32)
    }

    fn lay(&mut self, squares: impl Iterator<Item = Square>) {
        let squares: Vec<Square> = squares.map(|square| self.placed(square)).collect();
        for pair in squares.windows(2) {
            self.next[self.board.cell(pair[0])] = Some(pair[1]);
        }
    }

    fn apply(&mut self, step: &Step) {
        self.width += step.width;
        for detour in &step.detours {
            let (leave, rejoin) = detour.ends();
            let squares = detour.squares.iter().copied();
            if self.next[self.board.cell(self.placed(leave))] == Some(self.placed(rejoin)) {
                self.lay(squares);
            } else {
                self.lay(squares.rev());
            }
        }
    }

    fn squares(&self) -> Vec<Square> {
        let walk = std::iter::successors(Some(self.start), |&square| {
            self.next[self.board.cell(square)]
        });
        walk.take(self.board.cell_count()).collect()
    }
}
