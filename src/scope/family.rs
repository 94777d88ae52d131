//! Boards of every size N.

use std::fmt;

use super::keys::check_rules_stay_put;
use super::{KeyMistake, Rectangles, Scope, ScopeKeys};
use crate::board::{Board, Piece, Square, Wrap, split_size};
use crate::mistake::Mistake;
use crate::value::{Boards, NSet};
use crate::words;

/// Which sides of a family's boards are N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// `4xN`
    Rows(u32),
    /// `Nx4`
    Cols(u32),
    /// `NxN`
    Square,
}

impl Sides {
    /// Nothing unless the text is a size with an N in it.
    pub fn parse(text: &str) -> Option<Self> {
        let (rows, cols) = split_size(text)?;
        // Digits that overflow are refused later, as a board past the limit.
        let fixed = |side: &str| side.parse().unwrap_or(u32::MAX);
        match (rows.as_str(), cols.as_str()) {
            ("n", "n") => Some(Self::Square),
            (rows, "n") => Some(Self::Rows(fixed(rows))),
            ("n", cols) => Some(Self::Cols(fixed(cols))),
            _ => None,
        }
    }

    /// The N whose boards are among some sizes.
    pub fn within(self, boards: &Boards) -> NSet {
        match self {
            Self::Rows(rows) => boards.row(rows),
            Self::Cols(cols) => boards.column(cols),
            Self::Square => boards.diagonal(),
        }
    }

    /// What a strip gains when N does.
    pub fn line(self) -> &'static str {
        match self {
            Self::Cols(_) => "row",
            Self::Rows(_) | Self::Square => "column",
        }
    }

    fn board(self, n: u32) -> Result<Board, Mistake> {
        match self {
            Self::Rows(rows) => Board::new(rows, n),
            Self::Cols(cols) => Board::new(n, cols),
            Self::Square => Board::new(n, n),
        }
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows(rows) => write!(f, "{rows}×N"),
            Self::Cols(cols) => write!(f, "N×{cols}"),
            Self::Square => f.write_str("N×N"),
        }
    }
}

/// What scope keys describe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    One(Scope),
    Family(Box<Family>),
    Rectangles(Box<Rectangles>),
}

impl ScopeKeys {
    /// Reads keys that may describe a family. Its named squares must be on every board from
    /// `least_n` on.
    pub fn subject(&self, least_n: u32) -> Result<Subject, Vec<KeyMistake>> {
        let Some(sides) = self.board.as_deref().and_then(Sides::parse) else {
            return self.scope().map(Subject::One);
        };
        Family::new(sides, self.clone(), least_n).map(|family| Subject::Family(Box::new(family)))
    }
}

/// The same scope keys on a board of each size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    sides: Sides,
    keys: ScopeKeys,
    least_n: u32,
    least: Scope,
}

impl Family {
    fn new(sides: Sides, keys: ScopeKeys, least_n: u32) -> Result<Self, Vec<KeyMistake>> {
        let board = sides.board(least_n);
        let is_off = |name: &str| {
            (board.as_ref()).is_ok_and(|board| board.locate(name).is_ok_and(|it| !board.frames(it)))
        };
        let least = keys.scope_on(board.clone()).map_err(|mut mistakes| {
            for KeyMistake { key, mistake } in &mut mistakes {
                let names = match *key {
                    "holes" => &keys.holes,
                    "start" => &keys.start,
                    "end" => &keys.end,
                    _ => continue,
                };
                if words::items(names.as_deref().unwrap_or_default()).any(is_off) {
                    let hint =
                        "it must be on every board of the family; narrow that, as in `n: 3..`";
                    *mistake = mistake.clone().with_hint(hint);
                }
            }
            mistakes
        })?;
        let family = Self {
            sides,
            keys,
            least_n,
            least,
        };
        family.check_ends_avoid_holes()?;
        check_rules_stay_put(&family.keys)?;
        Ok(family)
    }

    fn check_ends_avoid_holes(&self) -> Result<(), Vec<KeyMistake>> {
        let ScopeKeys {
            holes, start, end, ..
        } = &self.keys;
        let moves = |names: &Option<String>| {
            names
                .as_deref()
                .is_some_and(|names| self.moves_with_n(names))
        };
        if holes.is_none() || ![holes, start, end].into_iter().any(moves) {
            return Ok(());
        }
        for n in self.least_n + 1..self.roomy_n() {
            let mistakes = self
                .keys
                .scope_on(self.sides.board(n))
                .err()
                .unwrap_or_default();
            if let Some(KeyMistake { key, mistake }) =
                mistakes.into_iter().find(|wrong| wrong.key != "board")
            {
                let mistake = Mistake::new(format!("for N = {n}, {mistake}"))
                    .with_hint("name all of the squares from the same corner");
                return Err(vec![KeyMistake { key, mistake }]);
            }
        }
        Ok(())
    }

    /// Whether some of these names count from the top of a board whose height is N.
    pub fn moves_with_n(&self, names: &str) -> bool {
        !matches!(self.sides, Sides::Rows(_))
            && words::items(names).any(|name| name.parse::<Square>().is_err())
    }

    pub fn keys(&self) -> &ScopeKeys {
        &self.keys
    }

    pub fn sides(&self) -> Sides {
        self.sides
    }

    pub fn piece(&self) -> &Piece {
        self.least.board.piece()
    }

    pub fn wrap(&self) -> Wrap {
        self.least.board.wrap()
    }

    /// The scope for one N. It fails past the limit on squares.
    pub fn member(&self, n: u32) -> Result<Scope, Mistake> {
        let scope = self.keys.scope_on(self.sides.board(n));
        scope.map_err(KeyMistake::first)
    }

    /// The least N that the family was read for.
    pub fn least_n(&self) -> u32 {
        self.least_n
    }

    /// The scope for the least N that the family was read for.
    pub fn least(&self) -> &Scope {
        &self.least
    }

    /// An N from which the named squares keep clear of one another.
    ///
    /// `a1` counts from the bottom and `r1c1` from the top, so two names can mean one square on a
    /// short board. All of them lie on the least board, so on one twice as long they cannot.
    pub fn roomy_n(&self) -> u32 {
        let ScopeKeys {
            holes, start, end, ..
        } = &self.keys;
        match (holes, start, end) {
            (None, None, None) => 1,
            _ => 2 * self.least_n,
        }
    }

    /// The holes, start and end as they were typed, since `r1c1` moves with N.
    pub(super) fn named_squares(&self) -> (Vec<String>, Option<String>, Option<String>) {
        let name = |name: &str| name.trim().to_lowercase();
        let holes = words::items(self.keys.holes.as_deref().unwrap_or_default());
        let (start, end) = (self.keys.start.as_deref(), self.keys.end.as_deref());
        (holes.map(name).collect(), start.map(name), end.map(name))
    }
}
