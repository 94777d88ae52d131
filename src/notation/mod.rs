//! Tours and values as people write them.
//!
//! There is no parser for any one layout, and the shape of a text never settles where an answer
//! ends. The piece does: of all the readings on offer, the legal moves show which was meant.
//!
//! 1. `lexer` and `scanner` reduce the text to `tokens`.
//! 2. `candidates` proposes overlapping stretches of them, with `views` for those that interleave.
//! 3. `interpret` reads each as a `grid` and as a `list`, and keeps the one with most `evidence`.
//! 4. `choice` takes the best set that does not overlap, given how each one's `edges` lie.
//! 5. `context` accounts for the rest, and `doubts` withholds a reading that may not be the writer's.

mod board_line;
mod candidates;
mod choice;
mod context;
mod doubts;
mod edges;
mod evidence;
mod grid;
mod headers;
mod interpret;
mod lexer;
pub mod lines;
mod list;
mod margins;
mod print;
mod reading;
mod scanner;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
pub mod values;
mod views;

pub use board_line::board_line;
pub use context::NO_TOUR;
pub use print::{grid, moves, names, write_grid};
use reading::Attempt;
pub use reading::{Layout, Reading};
pub use setting::{Coords, Form, LineMistake, Setting};
use tokens::{Break, Text};

use crate::board::Board;
use crate::mistake::Mistake;

/// Every answer in a text, in order. There is at least one, though it may be unreadable.
pub fn read_all(text: &str, setting: &Setting) -> Vec<Attempt> {
    let certain = |mut reading: Reading| reading.doubt.take().map_or(Ok(reading), Err);
    let (text, stated) = match board_line::take(text, setting) {
        Ok(parts) => parts,
        Err(mistake) => return vec![Err(mistake)],
    };
    let setting = Setting {
        board: setting.board.or(stated.as_ref()),
        ..*setting
    };
    let noted = |reading: Reading| Reading {
        is_board_stated: stated.is_some() && !reading.is_misfit,
        ..reading
    };
    let answers = answers(&scanner::scan(&text), &setting).into_iter();
    answers
        .map(|answer| answer.and_then(certain).map(noted))
        .collect()
}

fn answers(text: &Text, setting: &Setting) -> Vec<Attempt> {
    let chosen = choice::choose(candidates::propose(text, setting), text, setting);
    context::account(chosen, text, setting)
}

/// The one path in a text that is known to hold one, so that it needs no evidence.
pub fn read_one(text: &str, setting: &Setting) -> Attempt {
    let (text, stated) = board_line::take(text, setting)?;
    let setting = &Setting {
        board: setting.board.or(stated.as_ref()),
        ..*setting
    };
    let text = scanner::scan(&text);
    let is_list = setting.form == Form::List;
    if let Some((line, word)) = text.stray_word.as_ref().filter(|_| is_list) {
        let mistake = Mistake::new(format!("`{word}` is not a square"))
            .with_hint("write a file and a rank, as in `b3`");
        return Err((*line as usize, mistake));
    }
    let (mut certain, mut others): (Vec<_>, Vec<_>) = (answers(&text, setting).into_iter())
        .partition(|answer| answer.as_ref().is_ok_and(|it| it.doubt.is_none()));
    // Programs often print one tour as a grid and again as a list.
    let squares = |answer: &Attempt| answer.as_ref().ok().map(|it| it.path.squares().to_vec());
    certain.dedup_by_key(|answer| squares(answer));
    let is_whole = |answer: &Attempt| answer.as_ref().is_ok_and(Reading::is_whole);
    let is_one_passage = (text.tokens.iter().skip(1)).all(|it| it.gap.breaks == Break::None);
    let is_all_one = is_list || (is_one_passage && !certain.iter().any(is_whole));
    let reading = match &certain[..] {
        [first, Ok(second), ..] if is_whole(first) || !is_all_one => {
            let mistake = Mistake::new("a second tour starts here")
                .with_hint("give each tour a place of its own");
            return Err((second.lines.0, mistake));
        }
        _ if is_all_one && text.tokens.iter().any(tokens::Token::is_data) => {
            interpret::interpret(&text.tokens, &text, setting)?
        }
        [] => others.swap_remove(0)?,
        _ => certain.swap_remove(0)?,
    };
    match setting.board.filter(|_| reading.is_misfit) {
        Some(board) => Err((reading.lines.0, misfit(&reading, board))),
        None => Ok(reading),
    }
}

/// What is wrong with a grid of another size than the board.
pub fn misfit(reading: &Reading, board: &Board) -> Mistake {
    let (own, given) = (reading.path.board().size(), board.size());
    Mistake::new(format!("the grid is {own}, and the board is {given}"))
        .with_hint("a size gives the rows first")
}
