//! The ways in which a path fails to be a tour.

use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::words;

/// One thing that keeps a path from being a tour. Steps count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The move that leaves `step` is not one of the piece's.
    IllegalMove {
        step: u32,
        from: Square,
        to: Square,
    },
    /// The path is said to close, and its last square is no move from its first.
    IllegalReturn {
        step: u32,
        from: Square,
        to: Square,
    },
    /// One from-to move ends on `step`, and the next starts somewhere else.
    Jump {
        step: u32,
        from: Square,
        to: Square,
    },
    /// Outside the rectangle, or in a hole.
    OffBoard {
        step: u32,
        square: Square,
    },
    Revisited {
        step: u32,
        square: Square,
        first: u32,
    },
    RepeatedNumber {
        step: u32,
        squares: [Square; 2],
    },
    SkippedNumbers {
        first: u32,
        last: u32,
    },
    NumberZero {
        square: Square,
    },
    Unvisited {
        squares: Vec<Square>,
    },
}

impl Fault {
    /// The square to look at first, if there is one.
    pub fn square(&self) -> Option<Square> {
        match self {
            Self::IllegalMove { to: square, .. }
            | Self::Jump { to: square, .. }
            | Self::IllegalReturn { from: square, .. }
            | Self::OffBoard { square, .. }
            | Self::Revisited { square, .. }
            | Self::RepeatedNumber {
                squares: [_, square],
                ..
            }
            | Self::NumberZero { square } => Some(*square),
            Self::Unvisited { squares } => squares.first().copied(),
            Self::SkippedNumbers { .. } => None,
        }
    }

    /// The visited squares that are to blame.
    pub fn culprits(&self) -> Vec<Square> {
        match *self {
            Self::IllegalMove { from, to, .. }
            | Self::IllegalReturn { from, to, .. }
            | Self::Jump { from, to, .. } => vec![from, to],
            Self::RepeatedNumber { squares, .. } => squares.into(),
            Self::Unvisited { .. } => Vec::new(),
            _ => Vec::from_iter(self.square()),
        }
    }

    /// How many steps are sound as far as this fault goes. Nothing if it is in none of them.
    pub fn steps_before(&self) -> Option<u32> {
        match *self {
            Self::IllegalMove { step, .. }
            | Self::IllegalReturn { step, .. }
            | Self::Jump { step, .. } => Some(step),
            Self::OffBoard { step, .. }
            | Self::Revisited { step, .. }
            | Self::RepeatedNumber { step, .. }
            | Self::SkippedNumbers { first: step, .. } => Some(step.saturating_sub(1)),
            Self::NumberZero { .. } => Some(0),
            Self::Unvisited { .. } => None,
        }
    }

    /// The fault in words, with a hint where there is one.
    pub(super) fn describe(&self, board: &Board, written: impl Fn(u32) -> u32) -> Mistake {
        let mut fault = self.clone();
        match &mut fault {
            Self::Revisited { step, first, .. } | Self::SkippedNumbers { first, last: step } => {
                (*step, *first) = (written(*step), written(*first));
            }
            Self::IllegalMove { step, .. }
            | Self::IllegalReturn { step, .. }
            | Self::Jump { step, .. }
            | Self::OffBoard { step, .. }
            | Self::RepeatedNumber { step, .. } => *step = written(*step),
            Self::NumberZero { .. } | Self::Unvisited { .. } => {}
        }
        let no_move = |what: String, from: Square, to: Square| {
            let piece = board.piece().noun();
            let hint = match &board.moves(from)[..] {
                [] => format!("from {from} a {piece} has no move"),
                moves => format!("from {from} a {piece} reaches {}", words::list(moves, "or")),
            };
            Mistake::new(format!("{what}, {from} to {to}, is not a {piece}'s move")).with_hint(hint)
        };
        Mistake::new(match fault {
            Self::IllegalMove { step, from, to } => {
                return no_move(format!("step {step} to {}", step + 1), from, to);
            }
            Self::IllegalReturn { step, from, to } => {
                return no_move(
                    format!("the return from step {step} to the start"),
                    from,
                    to,
                );
            }
            Self::Jump { step, from, to } => {
                format!("step {step} is on {from}, but the next move starts from {to}")
            }
            Self::OffBoard { step, square } if board.frames(square) => {
                format!("step {step}, {square}, is a hole")
            }
            Self::OffBoard { step, square } => {
                format!("step {step}, {square}, is off the {} board", board.size())
            }
            Self::Revisited {
                step,
                square,
                first,
            } => {
                format!("step {step} returns to {square}, which was step {first}")
            }
            Self::RepeatedNumber {
                step,
                squares: [one, other],
            } => {
                format!("{step} appears twice, on {one} and {other}")
            }
            Self::SkippedNumbers { first, last } if first == last => format!("{first} is missing"),
            Self::SkippedNumbers { first, last } => format!("{first} to {last} are missing"),
            Self::NumberZero { square } => {
                format!("{square} is numbered 0, but the steps start at 1")
            }
            Self::Unvisited { ref squares } => {
                let verb = if squares.len() == 1 { "is" } else { "are" };
                format!("{} {verb} never visited", words::list(squares, "and"))
            }
        })
    }
}
