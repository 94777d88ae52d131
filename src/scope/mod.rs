//! Which tours are meant: one board's, or those of a family of boards.

mod family;
mod key_table;
mod keys;
mod phrase;
mod rectangles;
mod rules;

use std::str::FromStr;

pub use family::{Family, Sides, Subject};
pub use key_table::{BOARD_KEYS, Form, KEYS, Key, ScopeKeys, TOUR_KEYS};
pub use keys::{KeyMistake, Mistakes};
pub use phrase::Phrase;
pub use rectangles::Rectangles;
pub use rules::{Blame, Breach, Rules, dominoes};

use crate::board::{Board, Square, Wrap};
use crate::budget::{Meter, Stop};
use crate::mistake::{Mistake, keyword};
use crate::tour::Tour;
use crate::value::Counting;

/// Whether a tour must end one move from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Closed {
    /// It must.
    Yes,
    /// It must not.
    No,
    /// It may or may not.
    #[default]
    Either,
}

impl Closed {
    pub(crate) fn admits(self, closes: bool) -> bool {
        self == Self::Either || (self == Self::Yes) == closes
    }
}

impl FromStr for Closed {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let known = [
            ("true", Self::Yes),
            ("yes", Self::Yes),
            ("false", Self::No),
            ("no", Self::No),
            ("either", Self::Either),
        ];
        keyword(text, "a value of `closed`", &known).map_err(|mistake| {
            mistake.with_hint("use `true`, `false` for tours that do not close, or `either`")
        })
    }
}

/// A set of tours of one board.
///
/// ```
/// use tourbook::{Board, Closed, Scope};
///
/// let scope = Scope::new(Board::new(6, 6)?).with_closed(Closed::Yes).with_start("a1".parse()?)?;
/// assert_eq!(scope.to_string(), "closed knight's tours of the 6×6 board that start on a1");
/// # Ok::<(), tourbook::Mistake>(())
/// ```
// Engines take this apart without `..`, so that a new key cannot be ignored by accident.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub(crate) board: Board,
    pub(crate) closed: Closed,
    /// On the board, as is `end`.
    pub(crate) start: Option<Square>,
    pub(crate) end: Option<Square>,
    pub(crate) rules: Rules,
}

impl Scope {
    /// Every tour of a board.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            closed: Closed::Either,
            start: None,
            end: None,
            rules: Rules::default(),
        }
    }

    /// Only tours that close, or only those that do not.
    pub fn with_closed(self, closed: Closed) -> Self {
        Self { closed, ..self }
    }

    /// Only tours that start on a square, which must be on the board.
    pub fn with_start(self, square: Square) -> Result<Self, Mistake> {
        let start = Some(self.board.require(square)?);
        Ok(Self { start, ..self })
    }

    /// Only tours that end on a square, which must be on the board.
    pub fn with_end(self, square: Square) -> Result<Self, Mistake> {
        let end = Some(self.board.require(square)?);
        Ok(Self { end, ..self })
    }

    /// The board that its tours cover.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether a tour is one of the scope's.
    pub fn admits(&self, tour: &Tour) -> bool {
        self.test(tour, None) == Ok(true)
    }

    /// The same, but a `where` that cannot be settled is no evidence against the tour.
    pub(crate) fn test(&self, tour: &Tour, meter: Option<&Meter>) -> Result<bool, Stop> {
        let Self {
            board,
            closed,
            start,
            end,
            rules,
        } = self;
        Ok(tour.board() == board
            && closed.admits(tour.is_closed())
            && start.is_none_or(|start| start == tour.start())
            && end.is_none_or(|end| end == tour.end())
            && (rules.is_empty()
                || (rules.early_breaches(tour.path()).is_empty()
                    && rules.final_breaches(tour, meter)?.is_empty())))
    }

    /// Refuses a number of clues that its tours cannot have.
    pub(crate) fn room_for_clues(&self, count: u32) -> Result<usize, Mistake> {
        let steps = self.board.square_count();
        if !(1..=steps).contains(&(count as usize)) {
            let message = format!("a tour of this board cannot have {count} clues");
            return Err(Mistake::new(message).with_hint(format!("give from 1 to {steps}")));
        }
        Ok(count as usize)
    }

    /// Refuses a convention that has no agreed meaning here. `numbered` is never refused.
    pub(crate) fn supports(&self, counting: Counting) -> Result<(), Mistake> {
        let Self {
            board,
            closed: _,
            start,
            end,
            rules,
        } = self;
        if counting != Counting::Numbered
            && (start.is_some() || end.is_some() || !rules.clues.is_empty())
        {
            return Err(Mistake::new(format!(
                "`{counting}` counting is not offered when the start, the end or a clue is given"
            ))
            .with_hint("count `numbered` tours"));
        }
        if counting == Counting::Distinct && board.wrap() != Wrap::Flat {
            return Err(
                Mistake::new("`distinct` counting is not offered on a board that wraps").with_hint(
                    "such a board can also slide along itself; count `undirected` tours",
                ),
            );
        }
        Ok(())
    }
}
