//! A line that tells what a list of squares cannot: the holes, the piece and the joined edges.

use std::borrow::Cow;

use super::setting::{LineMistake, Setting};
use crate::board::Board;
use crate::mistake::Mistake;
use crate::scope::{BOARD_KEYS, KeyMistake, Scope, ScopeKeys};
use crate::words::among;

const OPENING: &str = "# tourbook format ";
const VERSION: &str = "1";

/// `# tourbook format 1; board: 4x5; wrap: cols`. A knight on a plain rectangle needs none.
pub fn board_line(board: &Board) -> Option<String> {
    let keys = ScopeKeys::of(&Scope::new(board.clone()));
    let entries = keys
        .given()
        .map(|(key, text)| format!("; {}: {text}", key.name));
    (keys.given().count() > 1).then(|| format!("{OPENING}{VERSION}{}", String::from_iter(entries)))
}

/// The text with such lines left blank, and the board that they give if the setting has none.
pub fn take<'a>(
    text: &'a str,
    setting: &Setting,
) -> Result<(Cow<'a, str>, Option<Board>), LineMistake> {
    if !text.contains(OPENING) {
        return Ok((text.into(), None));
    }
    let (mut rest, mut stated) = (String::new(), None);
    for (number, line) in text.lines().enumerate() {
        match line.trim().strip_prefix(OPENING) {
            None => rest += line,
            Some(_) if setting.board.is_some() => {}
            Some(entries) => {
                let board = read(entries, text.len(), setting).map_err(|it| (number, it))?;
                if *stated.get_or_insert_with(|| board.clone()) != board {
                    let mistake = Mistake::new("this line names a second board");
                    return Err((
                        number,
                        mistake.with_hint("give each tour a file of its own"),
                    ));
                }
            }
        }
        rest.push('\n');
    }
    Ok((rest.into(), stated))
}

/// A board far larger than the text could fill is refused, as an inferred one is.
fn read(entries: &str, bytes: usize, setting: &Setting) -> Result<Board, Mistake> {
    let mut entries = entries.split(';').map(str::trim);
    let version = entries.next();
    let entries = Option::<Vec<_>>::from_iter(entries.map(|entry| {
        let (key, text) = entry.split_once(':')?;
        among(BOARD_KEYS, key).then_some((key, text.trim()))
    }));
    let entries = entries
        .filter(|_| version == Some(VERSION))
        .ok_or_else(|| {
            Mistake::new("this line about the board is damaged, or from a later tourbook")
                .with_hint("save the tour again, or give the board yourself")
        })?;
    let keys = ScopeKeys::from_fn(|key| Some(entries.iter().find(|it| it.0 == key.name)?.1.into()));
    let scope = keys.scope().map_err(KeyMistake::first)?;
    let board = scope.board();
    setting.board_for(board.rows().into(), board.cols().into(), bytes)?;
    (setting.furnish)(board.clone())
}
