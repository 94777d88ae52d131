//! One way of reading a stretch of tokens, and how the ways are ranked.

use std::cmp::Reverse;

use super::evidence::Evidence;
use super::setting::{Coords, LineMistake};
use super::tokens::Token;
use crate::board::Square;
use crate::mistake::Mistake;
use crate::tour::Path;

/// From this many steps it pays to leave out readings that cannot win.
pub const LONG: usize = 5000;
/// A whole tour that is shorter is no evidence, unless its board was given.
const FEWEST_STEPS: usize = 4;

pub type Attempt = Result<Reading, LineMistake>;

/// How the tokens hold the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Cells in rows.
    Grid,
    /// Names, or coordinates that are named as such.
    Squares,
    /// Numbers that brackets or lines set out in twos.
    Pairs(Coords),
    /// Numbers with nothing to show what they are.
    Flat,
}

/// A path as it was read. Nothing in it has been dropped, reordered or mended.
#[derive(Clone, Debug)]
pub struct Reading {
    pub path: Path,
    /// `a grid of step numbers from 1`.
    pub form: String,
    pub layout: Layout,
    /// The first and last line, from 0.
    pub lines: (usize, usize),
    /// Whether the writer's number for the first step is 0.
    pub counts_from_zero: bool,
    /// Whether it is a grid of another size than the given board. The path is then on its own.
    pub is_misfit: bool,
    /// Whether a line of the text gave the board.
    pub is_board_stated: bool,
    /// What stands near it and was taken as no answer, and on which lines.
    pub context: Vec<(&'static str, (usize, usize))>,
    /// Squares that the text names elsewhere.
    pub remarks: Vec<Square>,
    pub(super) evidence: Evidence,
    /// Why it may not be what the writer meant.
    pub(super) doubt: Option<LineMistake>,
}

impl Reading {
    pub(super) fn new(path: Path, form: String, layout: Layout, tokens: &[Token]) -> Self {
        let line = |token: Option<&Token>| token.map_or(0, |token| token.line as usize);
        Self {
            evidence: Evidence::of(&path),
            path,
            form,
            layout,
            lines: (line(tokens.first()), line(tokens.last())),
            counts_from_zero: false,
            is_misfit: false,
            is_board_stated: false,
            context: Vec::new(),
            remarks: Vec::new(),
            doubt: None,
        }
    }

    /// The first doubt stands.
    pub(super) fn cast_doubt(&mut self, line: usize, cause: impl Into<String>, hint: &str) {
        (self.doubt).get_or_insert_with(|| (line, Mistake::new(cause.into()).with_hint(hint)));
    }

    pub fn is_whole(&self) -> bool {
        self.evidence.is_whole()
    }

    pub(super) fn is_convincing(&self) -> bool {
        self.evidence.is_convincing() && !self.is_misfit
    }

    /// Whether chance cannot account for it. Numbers that could be anything, and squares among
    /// words, need more legal moves than a list or a grid that stands as one.
    pub(super) fn is_plausible(&self, is_among_words: bool) -> bool {
        let Evidence {
            steps,
            legal,
            excess,
            ..
        } = self.evidence;
        let (thirds, least_excess) = match self.layout {
            Layout::Flat => (2, 4.0),
            _ if is_among_words || self.is_misfit => (1, 3.0),
            _ => (1, 1.2),
        };
        (self.is_whole() && steps >= FEWEST_STEPS)
            || (self.evidence.is_on_board()
                && 3 * legal + 1 >= thirds * steps
                && excess >= least_excess)
    }

    pub(super) fn score(&self) -> i64 {
        self.evidence.score() + 4 * (i64::from(self.is_whole()) - i64::from(self.is_misfit))
    }
}

/// The reading with the most evidence. Where none has any, it is the first that fits, or complaint.
pub fn best(attempts: impl Iterator<Item = Attempt>) -> Option<Attempt> {
    let rank = |attempt: &Attempt| {
        let reading = attempt.as_ref().ok();
        let plausible = reading.filter(|it| it.is_plausible(false));
        (
            plausible.map(|it| (it.score(), Reverse(it.evidence.missing))),
            reading
                .is_none_or(|it| it.doubt.is_none() && !it.is_misfit && it.layout != Layout::Flat),
        )
    };
    let mut best: Option<Attempt> = None;
    for attempt in attempts {
        let is_final = attempt
            .as_ref()
            .is_ok_and(|it| it.is_convincing() && (it.is_whole() || it.evidence.steps > LONG));
        if is_final {
            return Some(attempt);
        }
        if best.as_ref().is_none_or(|best| rank(&attempt) > rank(best)) {
            best = Some(attempt);
        }
    }
    best
}
