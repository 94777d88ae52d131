//! One run of the rule, in time proportional to the squares.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::mistake::{Mistake, keyword};
use crate::rng::Rng;

const VISITED: u32 = u32::MAX;
const STEPS_A_BATCH: usize = 4096;

/// How to choose among squares with equally few exits. Ties that remain go as for `First`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The lowest file, then the lowest rank.
    #[default]
    First,
    Random,
    /// The square whose own exits have the fewest exits in all.
    Pohl,
    /// The square farthest from the centre.
    Roth,
}

impl Ties {
    pub const NAMED: [(&'static str, Self); 4] = [
        ("first", Self::First),
        ("random", Self::Random),
        ("pohl", Self::Pohl),
        ("roth", Self::Roth),
    ];
}

impl FromStr for Ties {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        keyword(text, "a tie-break", &Self::NAMED)
    }
}

/// Finishes "ties go …".
impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "to the first square by file and rank",
            Self::Random => "to a square at random",
            Self::Pohl => "by Pohl's rule, which looks one move further",
            Self::Roth => "by Roth's rule, to the square farthest from the centre",
        })
    }
}

/// Where the rule led. It is a tour if it stranded nothing.
#[derive(Debug)]
pub struct Run {
    pub squares: Vec<Square>,
    /// In reading order.
    pub stranded: Vec<Square>,
}

/// `a1`, or the first square by file and rank if that is a hole.
pub fn usual_start(board: &Board) -> Square {
    board.squares().min().expect("a board has a square")
}

/// Reads the seed of random ties.
pub fn parse_seed(text: &str) -> Result<u64, Mistake> {
    text.trim().parse().map_err(|_| {
        Mistake::new(format!("`{text}` is not a seed")).with_hint("give a whole number, such as 7")
    })
}

/// Follows the rule from a square of the board until it has no move. Only `Random` uses the seed.
pub fn run(
    board: &Board,
    start: Square,
    ties: Ties,
    seed: u64,
    meter: &Meter,
) -> Result<Run, Stop> {
    meter.afford(board.cell_count() as u64 * (size_of::<u32>() + size_of::<Square>()) as u64)?;
    Walk::new(board, meter)?.run(start, ties, seed, meter)
}

/// A board that is being covered.
#[derive(Clone)]
pub(super) struct Walk<'a> {
    board: &'a Board,
    /// For each cell, its moves to unvisited squares.
    exits: Vec<u32>,
    /// For each cell, all its moves. The table pays for itself only over many runs.
    moves: Option<Arc<[Vec<Square>]>>,
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board, meter: &Meter) -> Result<Self, Stop> {
        let (mut exits, mut moves) = (vec![VISITED; board.cell_count()], Vec::new());
        for (done, square) in board.squares().enumerate() {
            meter.poll(done)?;
            board.collect_moves(square, &mut moves);
            exits[board.cell(square)] = moves.len() as u32;
        }
        Ok(Self {
            board,
            exits,
            moves: None,
        })
    }

    pub fn for_many_runs(self, meter: &Meter) -> Result<Self, Stop> {
        let mut moves = vec![Vec::new(); self.board.cell_count()];
        for (done, square) in self.board.squares().enumerate() {
            meter.poll(done)?;
            moves[self.board.cell(square)] = self.board.moves(square);
        }
        let moves = Some(moves.into());
        Ok(Self { moves, ..self })
    }

    pub fn run(mut self, start: Square, ties: Ties, seed: u64, meter: &Meter) -> Result<Run, Stop> {
        let board = self.board;
        let (mut squares, mut best, mut rng) = (Vec::new(), Vec::new(), Rng(seed));
        let mut at = start;
        loop {
            squares.push(at);
            if squares.len() % STEPS_A_BATCH == 0 {
                meter.spend(STEPS_A_BATCH as u64)?;
                meter.report(squares.len() as f64 / board.square_count() as f64);
            }
            self.visit(at, &mut best);
            at = match (ties, best.as_slice()) {
                (_, []) => break,
                (_, &[only]) | (Ties::First, &[only, ..]) => only,
                (Ties::Random, _) => best[rng.below(best.len())],
                (Ties::Pohl, _) => least(&best, |square| self.exits_beyond(square)),
                (Ties::Roth, _) => least(&best, |square| -remoteness(board, square)),
            };
        }
        let stranded = board.squares().filter(|&square| self.is_free(square));
        let stranded = stranded.collect();
        Ok(Run { squares, stranded })
    }

    fn collect_exits(&self, from: Square, exits: &mut Vec<Square>) {
        match &self.moves {
            Some(moves) => exits.clone_from(&moves[self.board.cell(from)]),
            None => self.board.collect_moves(from, exits),
        }
        exits.retain(|&next| self.is_free(next));
    }

    fn exits(&self, square: Square) -> u32 {
        self.exits[self.board.cell(square)]
    }

    fn is_free(&self, square: Square) -> bool {
        self.exits(square) != VISITED
    }

    /// Steps on a square, and leaves in `best` the moves that the rule allows, in order.
    fn visit(&mut self, square: Square, best: &mut Vec<Square>) {
        self.exits[self.board.cell(square)] = VISITED;
        self.collect_exits(square, best);
        for &next in best.iter() {
            self.exits[self.board.cell(next)] -= 1;
        }
        let fewest = best.iter().map(|&next| self.exits(next)).min();
        best.retain(|&next| Some(self.exits(next)) == fewest);
    }

    fn exits_beyond(&self, square: Square) -> i64 {
        let mut onward = Vec::new();
        self.collect_exits(square, &mut onward);
        onward.iter().map(|&next| i64::from(self.exits(next))).sum()
    }
}

/// The first of the squares with the least score.
fn least(squares: &[Square], score: impl Fn(Square) -> i64) -> Square {
    let least = squares.iter().min_by_key(|&&square| score(square));
    *least.expect("a tie has squares")
}

/// The square of twice the distance from the centre, which is a whole number.
fn remoteness(board: &Board, square: Square) -> i64 {
    let offset = |place: i32, side: u32| 2 * i64::from(place) + 1 - i64::from(side);
    offset(square.file(), board.cols()).pow(2) + offset(square.rank(), board.rows()).pow(2)
}
