//! Colour: if every move changes colour, a tour's squares alternate.

use std::collections::VecDeque;

use super::{Failure, Finding, Gap};
use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};

/// Dark and light squares such that every move changes colour.
#[derive(Clone, Debug)]
pub struct Colouring {
    board: Board,
    /// By cell. Absent when the chessboard's own colours serve.
    painted: Option<Vec<bool>>,
}

impl Colouring {
    /// The chessboard's colours if every move changes them, and otherwise any two that work.
    pub fn of(board: &Board, meter: &Meter) -> Result<Self, Failure> {
        let chessboard = Self {
            board: board.clone(),
            painted: None,
        };
        let Some((from, to)) = chessboard.move_within_a_colour(meter)? else {
            return Ok(chessboard);
        };
        let painted = Self {
            painted: Some(paint(board, meter)?),
            ..chessboard
        };
        match painted.move_within_a_colour(meter)? {
            None => Ok(painted),
            Some(_) => Err(Gap(format!(
                "the move from {from} to {to} keeps its colour, and no other colouring makes every move change"
            )).into()),
        }
    }

    fn move_within_a_colour(&self, meter: &Meter) -> Result<Option<(Square, Square)>, Stop> {
        (self.board).find_move(meter, |from, to| self.is_dark(from) == self.is_dark(to))
    }

    pub fn is_chessboard(&self) -> bool {
        self.painted.is_none()
    }

    pub fn is_dark(&self, square: Square) -> bool {
        (self.painted.as_ref()).map_or(square.is_dark(), |painted| painted[self.board.cell(square)])
    }

    /// How many of some squares are dark, and how many light.
    pub fn tally(&self, squares: impl Iterator<Item = Square>) -> (usize, usize) {
        squares.fold((0, 0), |(dark, light), square| match self.is_dark(square) {
            true => (dark + 1, light),
            false => (dark, light + 1),
        })
    }
}

/// Gives each square the opposite colour of the one from which it is first reached.
fn paint(board: &Board, meter: &Meter) -> Result<Vec<bool>, Stop> {
    // Two colours for each cell, while one list becomes the other, and a place in the queue.
    meter.afford((board.cell_count() * (2 + size_of::<Square>())) as u64)?;
    let mut colours = vec![None; board.cell_count()];
    let (mut waiting, mut moves, mut done) = (VecDeque::new(), Vec::new(), 0);
    for seed in board.squares() {
        if let unpainted @ None = &mut colours[board.cell(seed)] {
            *unpainted = Some(true);
            waiting.push_back(seed);
        }
        while let Some(from) = waiting.pop_front() {
            meter.poll(done)?;
            done += 1;
            let opposite = colours[board.cell(from)].map(|is_dark| !is_dark);
            board.collect_moves(from, &mut moves);
            for &to in &moves {
                if let unpainted @ None = &mut colours[board.cell(to)] {
                    *unpainted = opposite;
                    waiting.push_back(to);
                }
            }
        }
    }
    let is_dark = |colour| colour == Some(true);
    Ok(colours.into_iter().map(is_dark).collect())
}

/// Why the colours cannot alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourClash {
    /// One colour has too many squares: any more for a loop, two more for a path.
    Uneven,
    /// One colour has one square more, so it has both ends. This end is of the other.
    EndOfRarerColour(Square),
    /// The colours are equally many, so the ends differ. These two do not.
    EndsAlike(Square, Square),
}

pub(super) fn check(scope: &Scope, meter: &Meter) -> Result<Finding, Failure> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules: _,
    } = scope;
    let colouring = Colouring::of(board, meter)?;
    let (dark, light) = colouring.tally(board.squares());
    let clash = match (dark.abs_diff(light), *start, *end) {
        (2.., ..) => Some(ColourClash::Uneven),
        (1, ..) if *closed == Closed::Yes => Some(ColourClash::Uneven),
        (1, ..) => (start.iter().chain(end))
            .find(|&&square| colouring.is_dark(square) != (dark > light))
            .map(|&square| ColourClash::EndOfRarerColour(square)),
        (0, Some(start), Some(end)) if colouring.is_dark(start) == colouring.is_dark(end) => {
            Some(ColourClash::EndsAlike(start, end))
        }
        _ => None,
    };
    match clash {
        Some(clash) => Ok(Finding::Colour(colouring, clash)),
        None => Err(Gap(format!(
            "the squares are {dark} dark and {light} light, which does not stop such a tour from alternating"
        )).into()),
    }
}
