//! A scope in words. Every key appears, and whether tours close is always spelled out.

use std::fmt;

use super::{Closed, Family, Rules, Scope};
use crate::board::Piece;
use crate::value::{Counting, NSet};
use crate::words;

/// The parts from which sentences about a scope are made.
#[derive(Clone, Debug)]
pub struct Phrase {
    board: String,
    piece: Piece,
    closed: Closed,
    start: Option<String>,
    end: Option<String>,
    rules: Rules,
}

impl Phrase {
    /// `the 4×4 board without a1`.
    pub fn board(&self) -> String {
        format!("the {}", self.board)
    }

    /// `closed knight's tour that starts on a1`, or `knight's tour, closed or not`.
    pub fn tour(&self) -> String {
        self.describe("tour", "", false)
    }

    /// `knight's tours of the 5×5 board that start on a1, closed or not`.
    pub fn tours(&self) -> String {
        self.describe("tour", &format!(" of {}", self.board()), true)
    }

    /// `the 4×4 board has no closed knight's tour`.
    pub fn has(&self, exists: bool) -> String {
        format!(
            "{} has {} {}",
            self.board(),
            if exists { "a" } else { "no" },
            self.tour()
        )
    }

    /// `undirected closed knight's tours`, for a number of them that is one or not.
    pub fn counted_tours(&self, counting: Counting, is_one: bool) -> String {
        format!("{counting} {}", self.describe("tour", "", !is_one))
    }

    /// Like [`Self::tour`], for a path that need not cover the board.
    pub fn path(&self) -> String {
        self.describe("path", "", false)
    }

    fn describe(&self, noun: &str, place: &str, is_plural: bool) -> String {
        let (noun_s, verb_s, does) = if is_plural {
            ("s", "", "do")
        } else {
            ("", "s", "does")
        };
        let mut conditions = Vec::new();
        conditions.extend(
            self.start
                .iter()
                .map(|start| format!("start{verb_s} on {start}")),
        );
        conditions.extend(self.end.iter().map(|end| format!("end{verb_s} on {end}")));
        conditions.extend(self.rules.conditions(is_plural));
        if self.closed == Closed::No {
            conditions.push(format!("{does} not close"));
        }
        let closed = if self.closed == Closed::Yes {
            "closed "
        } else {
            ""
        };
        let that = if conditions.is_empty() { "" } else { " that " };
        let conditions = words::whole_list(conditions, "and");
        let either = if self.closed == Closed::Either {
            ", closed or not"
        } else {
            ""
        };
        format!(
            "{closed}{}'s {noun}{noun_s}{place}{that}{conditions}{either}{}",
            self.piece.noun(),
            self.piece.choice_of_leaps()
        )
    }
}

impl Scope {
    /// When a convention takes two of the scope's tours to be one, as a clause.
    pub(crate) fn sameness(&self, counting: Counting) -> &'static str {
        match (counting, self.closed == Closed::Yes) {
            (Counting::Numbered, _) | (Counting::Directed, false) => {
                "only if they are the same sequence of squares"
            }
            (Counting::Directed, true) => "if they differ only in their starting square",
            (Counting::Undirected, false) => "if one is the other reversed",
            (Counting::Undirected, true) => {
                "if they differ only in their starting square or direction"
            }
            (Counting::Distinct, false) => {
                "if they differ only by reversal, rotation or reflection"
            }
            (Counting::Distinct, true) => {
                "if they differ only by starting square, direction, rotation or reflection"
            }
        }
    }

    /// The same keys on a board of another size.
    pub(crate) fn phrase_for(&self, size: &str) -> Phrase {
        let phrase = self.phrase();
        let board = phrase.board.replacen(&self.board.size(), size, 1);
        Phrase { board, ..phrase }
    }

    pub(crate) fn phrase(&self) -> Phrase {
        let Self {
            board,
            closed,
            start,
            end,
            rules,
        } = self;
        Phrase {
            board: board.to_string(),
            piece: board.piece().clone(),
            closed: *closed,
            start: start.map(|square| square.to_string()),
            end: end.map(|square| square.to_string()),
            rules: rules.clone(),
        }
    }
}

impl Family {
    /// That exactly these N of a range have a tour, as a clause.
    ///
    /// The rule is whichever of the two answers has the shorter list of exceptions.
    pub fn statement(&self, range: &NSet, with_tour: &NSet) -> String {
        let without_tour = range.without(with_tour);
        let size = |set: &NSet| {
            if set.is_finite() {
                set.iter().count()
            } else {
                usize::MAX
            }
        };
        let exists = size(&without_tour) < size(with_tour);
        let rule = format!("for {}, {}", range.in_words(), self.phrase().has(exists));
        match if exists {
            (&without_tour, "none")
        } else {
            (with_tour, "one")
        } {
            (exceptions, _) if exceptions.is_empty() => rule,
            (exceptions, opposite) => format!(
                "{rule}, except that for {} it has {opposite}",
                exceptions.in_words()
            ),
        }
    }

    pub fn phrase(&self) -> Phrase {
        let (holes, start, end) = self.named_squares();
        let without = if holes.is_empty() { "" } else { " without " };
        let holes = words::whole_list(holes, "and");
        Phrase {
            board: format!("{} {}{without}{holes}", self.sides(), self.wrap().noun()),
            start,
            end,
            ..self.least().phrase()
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase().tours())
    }
}

#[cfg(test)]
mod tests {
    use crate::scope::{Rectangles, ScopeKeys, Subject};

    #[test]
    fn every_key_is_spelled_out() {
        let scope = |text| ScopeKeys::typed(text).scope().unwrap();
        assert_eq!(scope("5x5").phrase().tour(), "knight's tour, closed or not");
        assert_eq!(
            scope("4x6 piece=1:2+0:3 wrap=both holes=c2 closed=false start=a1 end=r1c1")
                .to_string(),
            "0:3+1:2 leaper's tours of the 4×6 torus without c2 that start on a1, end on a4 and do not close, with either leap at each step"
        );
    }

    #[test]
    fn no_rule_is_left_unsaid() {
        let keys = " clues=1:a1 symmetry=none symmetry=mirror magic=rows pairs=17 rule=warnsdorff \
                    links=a1-b3 where=closed holes=a1";
        let mut said = std::collections::BTreeSet::new();
        for key in keys.split(' ') {
            let keys = |board| ScopeKeys::typed(&format!("{board} {key}"));
            let Ok(Subject::Family(family)) = keys("4xN").subject(4) else {
                panic!("{key}");
            };
            assert!(said.insert(family.phrase().has(false)), "{key}");
            assert!(
                said.insert(keys("4x4").scope().unwrap().phrase().has(false)),
                "{key}"
            );
        }
    }

    #[test]
    fn a_statement_about_some_boards_gives_their_range() {
        let [rows, cols] = ["3..", "1.."].map(|side| side.parse().unwrap());
        let boards = Rectangles::new(ScopeKeys::typed("MxN"), rows, cols).unwrap();
        assert_eq!(boards.range_in_words(), "for every M ≥ 3, ");
    }
}
