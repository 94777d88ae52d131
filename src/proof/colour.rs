//! Colour: if every move changes colour, a tour's squares alternate.

use super::{Finding, Gap};
use crate::board::{Board, Square};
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
    pub fn of(board: &Board) -> Result<Self, Gap> {
        let chessboard = Self {
            board: board.clone(),
            painted: None,
        };
        let Some((from, to)) = chessboard.move_within_a_colour() else {
            return Ok(chessboard);
        };
        let painted = Self {
            painted: Some(paint(board)),
            ..chessboard
        };
        match painted.move_within_a_colour() {
            None => Ok(painted),
            Some(_) => Err(Gap(format!(
                "the move from {from} to {to} keeps its colour, and no other colouring makes every move change"
            ))),
        }
    }

    fn move_within_a_colour(&self) -> Option<(Square, Square)> {
        let mut moves = Vec::new();
        self.board.squares().find_map(|from| {
            self.board.collect_moves(from, &mut moves);
            moves
                .iter()
                .find(|&&to| self.is_dark(from) == self.is_dark(to))
                .map(|&to| (from, to))
        })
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
fn paint(board: &Board) -> Vec<bool> {
    let mut colours = vec![None; board.cell_count()];
    for seed in board.squares() {
        let mut waiting = vec![(seed, true)];
        while let Some((square, is_dark)) = waiting.pop() {
            if let unpainted @ None = &mut colours[board.cell(square)] {
                *unpainted = Some(is_dark);
                waiting.extend(board.moves(square).into_iter().map(|to| (to, !is_dark)));
            }
        }
    }
    colours
        .into_iter()
        .map(|colour| colour == Some(true))
        .collect()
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

pub(super) fn check(scope: &Scope) -> Result<Finding, Gap> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules: _,
    } = scope;
    let colouring = Colouring::of(board)?;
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
        ))),
    }
}
