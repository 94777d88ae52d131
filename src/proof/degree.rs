//! Too few moves at a square, and given ends that contradict the other keys.

use super::{Failure, Gap};
use crate::board::Square;
use crate::budget::Meter;
use crate::scope::{Closed, Scope};

/// A tour enters and leaves every square but its ends.
#[derive(Clone, Debug)]
pub enum Degree {
    /// This square has no move, or only one where a loop needs two.
    Stranded(Square),
    /// These have one move each, so all must be ends, and there are more than the ends not given.
    DeadEnds(Vec<Square>),
}

impl Degree {
    pub(super) fn check(scope: &Scope, meter: &Meter) -> Result<Self, Failure> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules: _,
        } = scope;
        let needed = if *closed == Closed::Yes {
            2
        } else {
            usize::from(board.square_count() > 1)
        };
        let free_ends = 2 - start.iter().chain(end).count();
        let (mut dead_ends, mut moves) = (Vec::new(), Vec::new());
        for (done, square) in board.squares().enumerate() {
            meter.poll(done)?;
            board.collect_moves(square, &mut moves);
            if moves.len() < needed {
                return Ok(Self::Stranded(square));
            }
            if moves.len() == 1 && ![*start, *end].contains(&Some(square)) {
                dead_ends.push(square);
            }
            if dead_ends.len() > free_ends {
                return Ok(Self::DeadEnds(dead_ends));
            }
        }
        Err(Gap("every square has enough moves".into()).into())
    }
}

/// A start and an end that no tour of the scope can have.
#[derive(Clone, Copy, Debug)]
pub struct Ends {
    pub start: Square,
    pub end: Square,
}

impl Ends {
    pub(super) fn check(scope: &Scope) -> Result<Self, Gap> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules: _,
        } = scope;
        let (start, end) = start
            .zip(*end)
            .ok_or_else(|| Gap("the ends are not both given".into()))?;
        let closes = board.square_count() >= 3 && board.is_move(end, start);
        if (start == end && board.square_count() > 1) || !closed.admits(closes) {
            return Ok(Self { start, end });
        }
        Err(Gap(format!(
            "nothing keeps {start} and {end} from being the ends"
        )))
    }
}
