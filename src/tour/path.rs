//! A would-be tour, and the checker that lists its faults.

use std::sync::Arc;

use super::Fault;
use crate::board::{Board, Square};
use crate::mistake::Mistake;

/// Past this many, more faults tell a reader nothing.
const MOST_FAULTS: usize = 1000;

/// Numbered squares on a board, exactly as someone wrote them. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    board: Board,
    squares: Arc<Vec<Square>>,
    /// Each square's step number, in rising order, where that is not simply 1, 2, 3...
    numbers: Option<Arc<Vec<u32>>>,
    /// Whether the writer went back to the first square, and so said that it closes.
    returns: bool,
    /// In a list of from-to moves, the indices of squares that a move leaves and none arrived on.
    jumps: Vec<usize>,
    /// Whether the writer called the first step 0. Only messages and labels heed it.
    counts_from_zero: bool,
}

impl Path {
    pub fn new(board: Board, squares: Vec<Square>) -> Self {
        Self {
            board,
            squares: Arc::new(squares),
            numbers: None,
            returns: false,
            jumps: Vec::new(),
            counts_from_zero: false,
        }
    }

    /// From a list of moves. The first square, repeated at the end, asserts that the path closes.
    pub fn from_moves(board: Board, mut squares: Vec<Square>) -> Self {
        let returns = squares.len() > 3 && squares.first() == squares.last();
        if returns {
            squares.pop();
        }
        Self {
            returns,
            ..Self::new(board, squares)
        }
    }

    /// From moves that each name both of their squares. Each must leave where the last arrived.
    pub fn from_separate_moves(
        board: Board,
        moves: impl Iterator<Item = (Square, Square)>,
    ) -> Self {
        let (mut squares, mut jumps) = (Vec::new(), Vec::new());
        for (from, to) in moves {
            if squares.last() != Some(&from) {
                jumps.extend(Some(squares.len()).filter(|&index| index > 0));
                squares.push(from);
            }
            squares.push(to);
        }
        Self {
            jumps,
            ..Self::from_moves(board, squares)
        }
    }

    /// From the cells of a grid, numbered from 1. Numbers may be repeated or skipped.
    pub fn from_numbers(board: Board, mut cells: Vec<(u32, Square)>) -> Self {
        cells.sort_unstable();
        let (numbers, squares): (Vec<u32>, Vec<Square>) = cells.into_iter().unzip();
        let is_regular = (1..).zip(&numbers).all(|(step, &number)| step == number);
        Self {
            numbers: (!is_regular).then(|| Arc::new(numbers)),
            ..Self::new(board, squares)
        }
    }

    /// The same squares and numbers on another board.
    pub fn moved_to(self, board: Board) -> Self {
        Self { board, ..self }
    }

    /// The same path, for a writer who called the first step 0.
    pub fn counted_from_zero(self) -> Self {
        Self {
            counts_from_zero: true,
            ..self
        }
    }

    /// The writer's number for a step.
    pub fn written(&self, step: u32) -> u32 {
        step.saturating_sub(self.counts_from_zero.into())
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The step number of the square at an index.
    pub fn number(&self, index: usize) -> u32 {
        (self.numbers.as_ref()).map_or(index as u32 + 1, |numbers| numbers[index])
    }

    /// Whether it has at least three squares, and its last is one move from its first.
    pub fn closes(&self) -> bool {
        match self.squares[..] {
            [first, _, .., last] => self.board.is_move(last, first),
            _ => false,
        }
    }

    /// What keeps it from being a tour, in the order of its steps. Empty exactly for a tour.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        self.check(|fault| {
            if faults.len() < MOST_FAULTS || matches!(fault, Fault::Unvisited { .. }) {
                faults.push(fault);
            }
        });
        faults
    }

    /// One of its faults in words, with the step numbers as they were written.
    pub fn describe(&self, fault: &Fault) -> Mistake {
        fault.describe(&self.board, |step| self.written(step))
    }

    /// How many moves it claims that are not there: jumps, and a return that is no move.
    pub fn false_links(&self) -> usize {
        self.jumps.len() + usize::from(self.returns && !self.closes())
    }

    fn check(&self, mut report: impl FnMut(Fault)) {
        // The index of each cell's first visit, from 1.
        let mut visits = vec![0u32; self.board.cell_count()];
        for (index, &square) in self.squares.iter().enumerate() {
            let step = self.number(index);
            if let Some(fault) = self.arrival_fault(index) {
                report(fault);
            }
            if !self.board.contains(square) {
                report(Fault::OffBoard { step, square });
                continue;
            }
            match &mut visits[self.board.cell(square)] {
                unseen @ 0 => *unseen = index as u32 + 1,
                seen => {
                    let first = self.number(*seen as usize - 1);
                    report(Fault::Revisited {
                        step,
                        square,
                        first,
                    });
                }
            }
        }
        if self.returns && !self.closes() {
            let last = self.squares.len() - 1;
            let (step, from, to) = (self.number(last), self.squares[last], self.squares[0]);
            report(Fault::IllegalReturn { step, from, to });
        }
        let is_unvisited = |&square: &Square| visits[self.board.cell(square)] == 0;
        let squares: Vec<Square> = self.board.squares().filter(is_unvisited).collect();
        if !squares.is_empty() {
            report(Fault::Unvisited { squares });
        }
    }

    /// What is wrong with the number of a square, or with the move to it.
    fn arrival_fault(&self, index: usize) -> Option<Fault> {
        let (step, to) = (self.number(index), self.squares[index]);
        let previous = index.checked_sub(1).map_or(0, |index| self.number(index));
        if step > previous.saturating_add(1) {
            let (first, last) = (previous + 1, step - 1);
            return Some(Fault::SkippedNumbers { first, last });
        }
        let Some(&from) = index.checked_sub(1).map(|index| &self.squares[index]) else {
            return (step == 0).then_some(Fault::NumberZero { square: to });
        };
        if self.jumps.binary_search(&index).is_ok() {
            let step = previous;
            return Some(Fault::Jump { step, from, to });
        }
        if step == previous {
            let squares = [from, to];
            return Some(Fault::RepeatedNumber { step, squares });
        }
        // Beside a repeated number it is unclear which move was meant, and a fault stands already.
        let is_unclear = (index >= 2 && self.number(index - 2) == previous)
            || (index + 1 < self.squares.len() && self.number(index + 1) == step);
        let is_judged = !is_unclear && self.board.contains(from) && self.board.contains(to);
        let step = previous;
        (is_judged && !self.board.is_move(from, to)).then_some(Fault::IllegalMove {
            step,
            from,
            to,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOUR: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

    fn squares(moves: &str) -> Vec<Square> {
        moves.split(' ').map(|name| name.parse().unwrap()).collect()
    }

    fn messages(path: &Path) -> Vec<String> {
        let describe = |fault: &Fault| path.describe(fault).to_string();
        path.faults().iter().map(describe).collect()
    }

    fn listed(moves: &str) -> Vec<String> {
        messages(&Path::from_moves(Board::new(3, 4).unwrap(), squares(moves)))
    }

    fn renumbered(change: impl Fn(u32) -> u32) -> Vec<String> {
        let cells = (1..).map(change).zip(squares(TOUR)).collect();
        messages(&Path::from_numbers(Board::new(3, 4).unwrap(), cells))
    }

    #[test]
    fn a_tour_has_no_fault() {
        assert_eq!(listed(TOUR), [""; 0]);
        assert_eq!(renumbered(|step| step), [""; 0]);
    }

    #[test]
    fn each_fault_names_its_step_and_squares() {
        let swapped = listed(&TOUR.replace("c3 a2", "a2 c3"));
        assert_eq!(swapped, ["step 10 to 11, d1 to a2, is not a knight's move"]);
        let doubled = listed(&TOUR.replace("a2", "d1"));
        assert_eq!(
            doubled,
            [
                "step 12 returns to d1, which was step 10",
                "a2 is never visited"
            ]
        );
        assert_eq!(
            listed(&TOUR.replace("a2", "e2"))[0],
            "step 12, e2, is off the 3×4 board"
        );
    }

    #[test]
    fn a_return_to_the_start_must_be_a_move() {
        assert_eq!(
            listed(&format!("{TOUR} a1")),
            ["the return from step 12 to the start, a2 to a1, is not a knight's move"]
        );
    }

    #[test]
    fn numbers_must_run_from_one_without_a_gap() {
        let typo = renumbered(|step| if step == 7 { 3 } else { step });
        assert_eq!(typo, ["3 appears twice, on a3 and c1", "7 is missing"]);
        assert_eq!(renumbered(|step| step + 2), ["1 to 2 are missing"]);
        assert_eq!(
            renumbered(|step| step - 1),
            ["a1 is numbered 0, but the steps start at 1"]
        );
    }

    #[test]
    fn an_illegal_move_is_found_at_every_step() {
        let line = squares("a1 b1 c1 d1 e1 f1");
        let board = Board::new(1, 6).unwrap();
        let board = board.with_piece("wazir".parse().unwrap());
        for step in 1..6 {
            let mut squares = line.clone();
            squares.rotate_right(step);
            let (step, from, to) = (step as u32, line[5], line[0]);
            assert_eq!(
                Path::new(board.clone(), squares).faults(),
                [Fault::IllegalMove { step, from, to }]
            );
        }
    }

    #[test]
    fn only_the_first_square_may_come_again_and_only_after_three() {
        let faults = |size: &str, moves| {
            let board = size.parse::<Board>().unwrap();
            Path::from_moves(board.with_piece("king".parse().unwrap()), squares(moves)).faults()
        };
        assert_eq!(faults("../.X", "a1 a2 b2 a1"), []);
        for (size, moves) in [("../.X", "a1 a2 b2 a2"), ("1x2", "a1 b1 a1")] {
            assert!(matches!(faults(size, moves)[..], [Fault::Revisited { .. }]));
        }
    }

    #[test]
    fn each_move_must_leave_where_the_last_arrived() {
        let tour = squares(TOUR);
        let without = |dropped: usize| {
            let moves = tour.windows(2).map(|pair| (pair[0], pair[1]));
            let kept = (1..).zip(moves).filter(|&(step, _)| step != dropped);
            let board = Board::new(3, 4).unwrap();
            messages(&Path::from_separate_moves(
                board,
                kept.map(|(_, pair)| pair),
            ))
        };
        assert_eq!(without(0), [""; 0]);
        assert_eq!(
            without(2),
            ["step 2 is on c2, but the next move starts from a3"]
        );
    }

    #[test]
    fn one_number_out_of_place_is_a_fault() {
        assert_eq!(renumbered(|step| step + step / 12), ["12 is missing"]);
        assert_eq!(
            renumbered(|step| step.min(11)),
            ["11 appears twice, on a2 and c3"]
        );
    }

    #[test]
    fn a_path_is_judged_on_the_board_that_it_is_moved_to() {
        let path = Path::new(Board::new(3, 4).unwrap(), squares(TOUR));
        let moved = path.moved_to(Board::new(3, 5).unwrap());
        assert_eq!(messages(&moved), ["e3, e2 and e1 are never visited"]);
    }
}
