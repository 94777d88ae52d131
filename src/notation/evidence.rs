//! How much of a reading the piece bears out.
//!
//! Two squares picked at random are seldom a move apart. So a reading with many legal moves is no
//! accident, and one with few is probably no answer at all.

use std::collections::HashSet;

use crate::board::Square;
use crate::tour::Path;

#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    pub steps: usize,
    /// Moves of the piece that reach a new square, on the board or off it.
    pub legal: usize,
    /// Steps with anything wrong.
    pub flaws: usize,
    /// Steps that repeat a square or a number.
    pub repeats: usize,
    /// Squares that it does not visit.
    pub missing: usize,
    /// Squares that it does visit.
    pub visited: usize,
    /// How many more moves are legal than chance would give.
    pub excess: f64,
}

impl Evidence {
    /// It costs as much as the path, however large the board.
    pub fn of(path: &Path) -> Self {
        let (board, squares) = (path.board(), path.squares());
        let is_dense = board.cell_count() <= 16 * squares.len() + 512;
        let mut dense = vec![false; if is_dense { board.cell_count() } else { 0 }];
        let mut sparse = HashSet::new();
        let mut visit = |cell: usize| match dense.get_mut(cell) {
            Some(is_seen) => !std::mem::replace(is_seen, true),
            None => sparse.insert(cell),
        };
        let leaps = board.piece().offsets();
        let is_move = |from: Square, to: Square| {
            let leap = (
                to.file().wrapping_sub(from.file()),
                to.rank().wrapping_sub(from.rank()),
            );
            leaps.contains(&leap) || board.is_move(from, to)
        };
        let mut it = Self {
            steps: squares.len(),
            flaws: path.false_links(),
            ..Self::default()
        };
        let mut previous = 0;
        for (index, &square) in squares.iter().enumerate() {
            let (number, is_on) = (path.number(index), board.contains(square));
            let is_new = !is_on || visit(board.cell(square));
            let follows = is_new && number.wrapping_sub(1) == previous;
            let is_legal = follows && index > 0 && is_move(squares[index - 1], square);
            it.legal += usize::from(is_legal);
            it.flaws += usize::from(!(is_on && (is_legal || (follows && index == 0))));
            it.repeats += usize::from(!is_new || number == previous);
            it.visited += usize::from(is_on && is_new);
            previous = number;
        }
        it.missing = board.square_count() - it.visited;
        // On the boards that are small enough for it to matter, about half the leaps land.
        let chance = (0.55 * leaps.len() as f64 / board.square_count() as f64).min(0.5);
        it.excess = it.legal as f64 - chance * it.steps.saturating_sub(1) as f64;
        it
    }

    pub fn is_whole(&self) -> bool {
        self.flaws + self.missing == 0
    }

    /// Whether it is so near to a tour that no other reading could be meant.
    pub fn is_convincing(&self) -> bool {
        8 * (self.flaws + self.missing) < self.steps
    }

    pub fn is_mostly_legal(&self) -> bool {
        2 * self.legal + 1 >= self.steps
    }

    /// Whether most of it is on the board, or most of the board is in it.
    pub fn is_on_board(&self) -> bool {
        2 * self.visited > self.steps.min(self.visited + self.missing)
    }

    pub fn score(&self) -> i64 {
        2 * self.legal as i64 - self.flaws as i64
    }
}
