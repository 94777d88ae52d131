//! The one parser of scope keys, for books and flags alike.

use std::str::FromStr;

use super::{Closed, Family, RuleKeys, Scope, Sides};
use crate::board::{Board, MOST_SQUARES, Piece, Wrap};
use crate::mistake::Mistake;
use crate::words;

/// The scope keys as they were typed. Lists are joined by commas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScopeKeys {
    /// A size, a family or a picture. A book puts the picture in place of a board's id.
    pub board: Option<String>,
    pub holes: Option<String>,
    pub piece: Option<String>,
    pub wrap: Option<String>,
    pub closed: Option<String>,
    pub start: Option<String>,
    pub end: Option<String>,
    pub rules: RuleKeys,
}

/// A mistake, and the key whose value has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyMistake {
    pub key: &'static str,
    pub mistake: Mistake,
}

/// What scope keys describe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    One(Scope),
    Family(Box<Family>),
}

/// Collects the mistakes of independent keys.
#[derive(Default)]
pub struct Mistakes(pub Vec<KeyMistake>);

impl Mistakes {
    pub fn note<T>(&mut self, key: &'static str, result: Result<T, Mistake>) -> Option<T> {
        result
            .map_err(|mistake| self.0.push(KeyMistake { key, mistake }))
            .ok()
    }

    fn parse<T>(&mut self, key: &'static str, text: Option<&str>) -> T
    where
        T: FromStr<Err = Mistake> + Default,
    {
        text.and_then(|text| self.note(key, text.parse()))
            .unwrap_or_default()
    }
}

impl ScopeKeys {
    /// The scope that a tour is compared with. What it leaves out of the board is the tour's own.
    pub(crate) fn scope_to_fit(&self, board: &Board) -> Result<Scope, Mistake> {
        let own = |given: &Option<String>, own: String| given.clone().or(Some(own));
        let scope = match self.board {
            Some(_) => self.scope(),
            None => Self {
                piece: own(&self.piece, board.piece().to_string()),
                wrap: own(&self.wrap, board.wrap().to_string()),
                ..self.clone()
            }
            .scope_on(Ok(board.clone())),
        };
        scope.map_err(|mut wrong| wrong.swap_remove(0).mistake)
    }

    /// The keys that give a scope, without those that are at their defaults.
    pub fn of(scope: &Scope) -> Self {
        let Scope {
            board,
            closed,
            start,
            end,
            rules,
        } = scope;
        let holes: Vec<String> = board.holes().iter().map(ToString::to_string).collect();
        Self {
            board: Some(format!("{}x{}", board.rows(), board.cols())),
            holes: (!holes.is_empty()).then(|| holes.join(", ")),
            piece: (!board.piece().is_knight()).then(|| board.piece().to_string()),
            wrap: (board.wrap() != Wrap::Flat).then(|| board.wrap().to_string()),
            closed: (*closed != Closed::Either).then(|| (*closed == Closed::Yes).to_string()),
            start: start.map(|square| square.to_string()),
            end: end.map(|square| square.to_string()),
            rules: RuleKeys::of(rules),
        }
    }

    /// Reads keys that may describe a family. Its named squares must be on every board from
    /// `least_n` on.
    pub fn subject(&self, least_n: u32) -> Result<Subject, Vec<KeyMistake>> {
        let Some(sides) = self.board.as_deref().and_then(Sides::parse) else {
            return self.scope().map(Subject::One);
        };
        Family::new(sides, self.clone(), least_n).map(|family| Subject::Family(Box::new(family)))
    }

    /// Reads keys that must describe the tours of one board.
    pub fn scope(&self) -> Result<Scope, Vec<KeyMistake>> {
        self.scope_on(match &self.board {
            Some(board) => board.parse(),
            None => Err(Mistake::new("`board` is missing").with_hint("add one, such as `8x8`")),
        })
    }

    /// Finds the mistakes that would be mistakes on any board, before one has been inferred.
    pub fn on_any_board(&self) -> Result<(), Vec<KeyMistake>> {
        let side = MOST_SQUARES.isqrt() as u32;
        let clues = self.rules.clues.clone().filter(|_| !self.rules.has_grid());
        let rules = RuleKeys {
            clues,
            ..self.rules.clone()
        };
        let keys = Self {
            rules,
            ..self.clone()
        };
        // Whether a shape suits a rule is not known yet.
        let unsuited =
            |wrong: &KeyMistake| self.holes.is_some() && matches!(wrong.key, "symmetry" | "pairs");
        let mut mistakes = keys
            .scope_on(Board::new(side, side))
            .err()
            .unwrap_or_default();
        mistakes.retain(|wrong| !unsuited(wrong));
        if mistakes.is_empty() {
            Ok(())
        } else {
            Err(mistakes)
        }
    }

    /// Gives an inferred shape its holes, piece and wrap.
    pub fn furnish(&self, shape: Board) -> Result<Board, Mistake> {
        let keys = Self {
            start: None,
            end: None,
            rules: RuleKeys::default(),
            ..self.clone()
        };
        let scope = keys.scope_on(Ok(shape));
        scope
            .map(|scope| scope.board)
            .map_err(|mut mistakes| mistakes.swap_remove(0).mistake)
    }

    /// Reads every key but `board`, on a shape that was found in another way.
    pub fn scope_on(&self, shape: Result<Board, Mistake>) -> Result<Scope, Vec<KeyMistake>> {
        let Self {
            board: _,
            holes,
            piece,
            wrap,
            closed,
            start,
            end,
            rules,
        } = self;
        let mut mistakes = Mistakes::default();
        let shape = mistakes.note("board", shape);
        let piece: Piece = mistakes.parse("piece", piece.as_deref());
        let wrap: Wrap = mistakes.parse("wrap", wrap.as_deref());
        let closed: Closed = mistakes.parse("closed", closed.as_deref());
        let Some(shape) = shape else {
            return Err(mistakes.0);
        };
        let holes = words::items(holes.as_deref().unwrap_or_default());
        let holes: Result<Vec<_>, _> = holes.map(|name| shape.locate(name)).collect();
        let holed = holes.and_then(|holes| shape.clone().with_holes(holes));
        let board = mistakes.note("holes", holed).unwrap_or(shape);
        let board = board.with_piece(piece).with_wrap(wrap);
        let mut square =
            |key, name: &Option<String>| mistakes.note(key, board.square(name.as_ref()?));
        let (start, end) = (square("start", start), square("end", end));
        let rules = rules.rules(&board, &mut mistakes);
        if !mistakes.0.is_empty() {
            return Err(mistakes.0);
        }
        Ok(Scope {
            board,
            closed,
            start,
            end,
            rules,
        })
    }
}

#[cfg(test)]
impl ScopeKeys {
    /// From `4x4 closed=true holes=a1,b2`.
    pub fn typed(text: &str) -> Self {
        let value = |key: &str| {
            let mut values = text.split(' ').filter_map(|word| word.strip_prefix(key));
            values.next().map(String::from)
        };
        Self {
            board: value(""),
            holes: value("holes="),
            piece: value("piece="),
            wrap: value("wrap="),
            closed: value("closed="),
            start: value("start="),
            end: value("end="),
            rules: RuleKeys {
                clues: value("clues="),
                symmetry: value("symmetry="),
                magic: value("magic="),
                pairs: value("pairs="),
                rule: value("rule="),
                filter: value("where="),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrong_keys(text: &str, least_n: u32) -> Vec<&'static str> {
        let mistakes = ScopeKeys::typed(text)
            .subject(least_n)
            .err()
            .unwrap_or_default();
        mistakes.iter().map(|mistake| mistake.key).collect()
    }

    #[test]
    fn independent_mistakes_are_all_reported() {
        assert_eq!(
            wrong_keys("4x4 piece=dragon closed=open end=z9", 1),
            ["piece", "closed", "end"]
        );
        assert_eq!(wrong_keys("4x wrap=up", 1), ["board", "wrap"]);
        assert_eq!(wrong_keys("4x4 holes=a1 start=a1", 1), ["start"]);
    }

    #[test]
    fn a_square_must_be_on_every_board_of_a_family() {
        assert_eq!(wrong_keys("4xN start=c1", 2), ["start"]);
        assert_eq!(wrong_keys("4xN start=c1", 3), [""; 0]);
    }
}
