//! One way of reading a stretch of text, and how the ways are ranked.

use super::tokens::{Kind, Token, Tokens};
use super::{LineMistake, Setting};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;
use crate::words;

/// A board is inferred only if it has at most this many cells more than the answer has steps,
/// or four times as many.
const SPARE_CELLS: usize = 10_000;
/// From this many steps it pays to avoid readings that cannot win.
pub const LONG: usize = 5000;

/// A path as it was read. Nothing in it has been dropped, reordered or mended.
#[derive(Clone, Debug)]
pub struct Reading {
    pub path: Path,
    /// `a grid of step numbers from 1`.
    pub form: String,
    /// The first and last line, from 0.
    pub lines: (usize, usize),
    /// Whether it is a grid of another size than the given board. The path is then on its own.
    pub is_misfit: bool,
    pub(super) faults: usize,
    /// Whether enough of its moves are legal for it to be meant as a tour.
    pub(super) is_plausible: bool,
}

impl Reading {
    pub(super) fn new(path: Path, form: impl Into<String>, tokens: &[Token]) -> Self {
        let line = |token: Option<&Token>| token.map_or(0, |token| token.line as usize);
        let (faults, legal_moves) = path.tally();
        Self {
            is_plausible: !path.squares().is_empty() && 2 * legal_moves + 1 >= path.squares().len(),
            path,
            form: form.into(),
            lines: (line(tokens.first()), line(tokens.last())),
            is_misfit: false,
            faults,
        }
    }

    /// Says which squares were taken as remarks, in case they were meant as steps. The two ends
    /// are often named again.
    pub(super) fn mention_scraps(&mut self, text: &Tokens) {
        let lines = self.lines.0..=self.lines.1;
        let elsewhere = text.all.iter().filter_map(|token| match token.kind {
            Kind::Name(square) if !lines.contains(&(token.line as usize)) => Some(square),
            _ => None,
        });
        let ends = [self.path.squares().first(), self.path.squares().last()];
        let scraps = (elsewhere.chain(text.asides.iter().copied()))
            .filter(|square| self.path.board().contains(*square) && !ends.contains(&Some(square)));
        let scraps = words::list(scraps, "and");
        if !scraps.is_empty() {
            self.form += &format!(" (passing over {scraps})");
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.path.squares().len()
    }
}

/// The reading with the fewest faults, the earliest among equals. A reading in which few moves are
/// legal is chance, so it does not hide the first complaint about the layout.
pub fn best(
    readings: impl Iterator<Item = Result<Reading, LineMistake>>,
) -> Result<Reading, LineMistake> {
    let rank = |reading: &Reading| {
        if reading.is_plausible {
            reading.faults
        } else {
            usize::MAX
        }
    };
    let (mut best, mut complaint): (Option<Reading>, _) = (None, None);
    for reading in readings {
        match reading {
            Ok(reading) if reading.faults == 0 => return Ok(reading),
            Ok(reading) if best.is_none() && complaint.is_some() && !reading.is_plausible => {}
            Ok(reading) if best.as_ref().is_none_or(|best| rank(&reading) < rank(best)) => {
                best = Some(reading)
            }
            Ok(_) => {}
            Err(mistake) => complaint = complaint.or(Some(mistake)),
        }
    }
    best.ok_or_else(|| {
        complaint.unwrap_or_else(|| {
            (
                0,
                Mistake::new("this is not a tour in a notation that fits here"),
            )
        })
    })
}

/// Like [`best`] over two kinds of reading. A long one that is nearly right is no accident, so
/// after that the second kind is not tried.
pub fn best_in_turn(
    first: impl Iterator<Item = Result<Reading, LineMistake>>,
    second: impl Iterator<Item = Result<Reading, LineMistake>>,
) -> Result<Reading, LineMistake> {
    let mut first = first.peekable();
    match first.peek().is_some().then(|| best(first)) {
        Some(Ok(reading)) if reading.steps() > LONG && 100 * reading.faults < reading.steps() => {
            Ok(reading)
        }
        so_far => best(so_far.into_iter().chain(second)),
    }
}

impl Setting<'_> {
    /// The given board, or else a rectangle that is just large enough.
    pub(super) fn board_for(&self, rows: i64, cols: i64, steps: usize) -> Result<Board, Mistake> {
        if let Some(board) = self.board {
            return Ok(board.clone());
        }
        let (rows, cols) = (rows.max(1), cols.max(1));
        if rows.saturating_mul(cols) > (4 * steps).max(steps + SPARE_CELLS) as i64 {
            let message = format!("these {steps} squares would need a board of {rows}×{cols}");
            return Err(
                Mistake::new(message).with_hint("look for a mistyped square, or name the board")
            );
        }
        (self.furnish)(Board::new(rows as u32, cols as u32)?)
    }

    pub(super) fn board_around(&self, squares: &[Square]) -> Result<Board, Mistake> {
        let most = |part: fn(Square) -> i32| {
            squares
                .iter()
                .map(|&square| i64::from(part(square)))
                .max()
                .unwrap_or(0)
        };
        self.board_for(
            most(Square::rank) + 1,
            most(Square::file) + 1,
            squares.len(),
        )
    }
}

/// The square at a row and column from 0 at the top left, on the board or not.
pub fn square_at(board: &Board, row: i32, col: i32) -> Square {
    Square::new(col, (board.rows() as i32 - 1).saturating_sub(row))
}
