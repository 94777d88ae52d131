//! Tours and values as people write them.
//!
//! A tour is read in general stages, with no parser for any one layout:
//! `lexer` and `scanner` reduce it to `tokens`, `blocks` finds the stretches that may be
//! answers, `grid` and `list` offer every reading of a stretch, and `reading` ranks them.

mod blocks;
mod grid;
mod headers;
mod lexer;
pub mod lines;
mod list;
mod margins;
mod print;
mod reading;
mod scanner;
mod select;
#[cfg(test)]
mod tests;
mod tokens;
mod two_lists;
pub mod values;

use std::str::FromStr;

pub use print::write_grid;
pub use reading::Reading;

use crate::board::Board;
use crate::mistake::{Mistake, keyword};

/// A mistake, and the line of the text, from 0, that has it.
pub type LineMistake = (usize, Mistake);

/// What two numbers mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coords {
    #[default]
    RowCol,
    ColRow,
    XY,
}

impl Coords {
    fn describe(self) -> &'static str {
        match self {
            Self::RowCol => "(row, column) pairs from the top left",
            Self::ColRow => "(column, row) pairs from the top left",
            Self::XY => "(x, y) pairs from the bottom left",
        }
    }
}

impl FromStr for Coords {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let known = [
            ("row-col", Self::RowCol),
            ("col-row", Self::ColRow),
            ("x-y", Self::XY),
        ];
        keyword(text, "an order of coordinates", &known)
    }
}

/// Which notations a text may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Any,
    Grid,
    /// A list and nothing else, so that a word among its squares is a mistake.
    List,
}

/// What is known before a text is read.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// If it is given, holes come from it alone.
    pub board: Option<&'a Board>,
    /// Gives an inferred rectangle its piece, wrap and named holes.
    pub furnish: &'a (dyn Fn(Board) -> Result<Board, Mistake> + Sync),
    pub coords: Option<Coords>,
    pub form: Form,
    /// Whether the empty cells of a grid are holes in its inferred board. An `X` always is.
    pub blanks_are_holes: bool,
}

impl<'a> Setting<'a> {
    /// Any notation, for a knight unless the board says otherwise.
    pub fn on(board: Option<&'a Board>) -> Self {
        Self {
            board,
            furnish: &Ok,
            coords: None,
            form: Form::Any,
            blanks_are_holes: false,
        }
    }
}

/// Every answer in a text, in order. There is at least one, though it may be unreadable.
pub fn read_all(text: &str, setting: &Setting) -> Vec<Result<Reading, LineMistake>> {
    answers(text, &scanner::tokenise(text), setting)
}

fn answers(
    text: &str,
    tokens: &tokens::Tokens,
    setting: &Setting,
) -> Vec<Result<Reading, LineMistake>> {
    let mut answers = blocks::answers(tokens, setting);
    if let Some(answer) = two_lists::instead_of(&answers, text, setting) {
        return vec![answer];
    }
    if let [Ok(only)] = &mut answers[..] {
        only.mention_scraps(tokens);
    }
    answers
}

/// The one path in a text, on the given board if there is one.
pub fn read_one(text: &str, setting: &Setting) -> Result<Reading, LineMistake> {
    let tokens = scanner::tokenise(text);
    if let Some((line, word)) = tokens
        .stray_word
        .as_ref()
        .filter(|_| setting.form == Form::List)
    {
        let mistake = Mistake::new(format!("`{word}` is not a square"))
            .with_hint("write a file and a rank, as in `b3`");
        return Err((*line as usize, mistake));
    }
    let mut readings = answers(text, &tokens, setting)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    if let Some(second) = readings.get(1) {
        let mistake = Mistake::new("a second tour starts here")
            .with_hint("give each tour a place of its own");
        return Err((second.lines.0, mistake));
    }
    let reading = readings.swap_remove(0);
    match setting.board.filter(|_| reading.is_misfit) {
        Some(board) => Err((reading.lines.0, misfit(&reading, board))),
        None => Ok(reading),
    }
}

/// What is wrong with a grid of another size than the board.
pub fn misfit(reading: &Reading, board: &Board) -> Mistake {
    Mistake::new(format!(
        "the grid is {}, and the board is {}",
        reading.path.board().size(),
        board.size()
    ))
    .with_hint("a size gives the rows first")
}
