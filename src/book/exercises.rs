//! Boards that a reader plays on: free practice, and the blindfold drill.

use std::collections::BTreeMap;

use super::fields::{self, Fields, Vocabulary};
use super::figures::TourBoards;
use super::scopes::Context;
use super::{Book, DrillItem, Kind, Origin, PracticeItem, Recipe};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::scope::{BOARD_KEYS, KeyMistake, ScopeKeys};

/// Holes count. On a larger board the squares are too small to hit.
const MOST_SQUARES: usize = 400;
const MOST_BOARDS: usize = 12;
const LONGEST_WORD: usize = 40;

const PRACTICE: Vocabulary = Vocabulary {
    noun: "a practice",
    keys: &["title boards closed start exits hidden", BOARD_KEYS],
};

const DRILL: Vocabulary = Vocabulary {
    noun: "a drill",
    keys: &["title tour words hidden"],
};

pub fn read_practice(origin: &Origin, context: &Context) -> Option<PracticeItem> {
    let fields = &mut context.open(origin, &PRACTICE)?;
    let title = fields.text("title");
    let (is_closed, shows_exits) = (fields.flag("closed"), fields.flag("exits"));
    let keys = ScopeKeys {
        closed: None,
        start: None,
        ..context.scope_keys(fields)
    };
    let boards = match fields.one_of("board boards", "board")? {
        "board" => {
            let board = fields.note_all(keys.scope())?.board;
            vec![(board.size(), fields.note("board", playable(board))?)]
        }
        _ => listed_boards(fields, &keys, context)?,
    };
    Some(PracticeItem {
        origin: origin.clone(),
        title,
        start: fields.parse("start", |name| boards[0].1.square(name.trim())),
        boards,
        is_closed,
        shows_exits,
    })
}

fn listed_boards(
    fields: &mut Fields,
    keys: &ScopeKeys,
    context: &Context,
) -> Option<Vec<(String, Board)>> {
    let hint = "define a board with those holes under the top-level `boards`, and list its id";
    fields.forbid("holes", "beside `boards`", hint);
    let listed = fields.list("boards")?;
    if !(1..=MOST_BOARDS).contains(&listed.len()) {
        let mistake = Mistake::new(format!("`boards` needs from 1 to {MOST_BOARDS} boards"));
        fields.refuse("boards", mistake.with_hint("list them, as in `5x5, 6x6`"));
        return None;
    }
    fields::every(listed.into_iter().map(|(typed, place)| {
        let keys = ScopeKeys {
            board: Some(context.named_board(&typed).unwrap_or(&typed).to_owned()),
            holes: None,
            ..keys.clone()
        };
        let scope = keys.scope().map_err(KeyMistake::first);
        let board = scope.and_then(|scope| playable(scope.board));
        let board = board.map_err(|mistake| context.log.refuse(place.span(), mistake));
        Some((typed, board.ok()?))
    }))
}

fn playable(board: Board) -> Result<Board, Mistake> {
    if board.cell_count() <= MOST_SQUARES {
        return Ok(board);
    }
    Err(Mistake::new(format!(
        "the {} board is past the limit of {MOST_SQUARES} squares to play on",
        board.size()
    ))
    .with_hint("choose a board of at most 20×20"))
}

pub fn read_drill(
    origin: &Origin,
    book: &Book,
    boards: &TourBoards,
    context: &Context,
) -> Option<DrillItem> {
    let fields = &mut context.open(origin, &DRILL)?;
    let title = fields.text("title");
    fields.require("tour", "name a closed tour, as in `tour: ID`");
    let tour = context.reference(fields, "tour", Kind::Tour)?;
    let board = fields.note("tour", boards.of(&tour)?.and_then(playable))?;
    // Whether any other kind of tour closes is known only once it has been made.
    if matches!(&book.tours[&tour].recipe, Recipe::Written { path, .. } if !path.closes()) {
        let mistake = Mistake::new(format!("`{tour}` does not close"));
        let hint = "a drill starts on any square, so it needs a closed tour";
        fields.refuse("tour", mistake.with_hint(hint));
    }
    let words = fields.read("words", |words| read_words(words, &board, context));
    Some(DrillItem {
        origin: origin.clone(),
        title,
        tour,
        words: words.unwrap_or_default(),
    })
}

fn read_words(map: &Origin, board: &Board, context: &Context) -> Option<BTreeMap<Square, String>> {
    let mut words = BTreeMap::new();
    for (entry, _) in fields::entries(map, "the words", context.log)? {
        let Some(word) = fields::text(&entry, context.log) else {
            continue;
        };
        let word = Vec::from_iter(word.split_whitespace()).join(" ");
        let added = (board.square(entry.name()))
            .and_then(|square| add_word(&mut words, square, word, board));
        if let Err(mistake) = added {
            context.log.refuse(entry.key_span(), mistake);
        }
    }
    Some(words)
}

/// A reader may type a word in place of its square, so it must mean only that square.
fn add_word(
    words: &mut BTreeMap<Square, String>,
    square: Square,
    word: String,
    board: &Board,
) -> Result<(), Mistake> {
    let is_alike = |(_, other): &(&Square, &String)| other.to_lowercase() == word.to_lowercase();
    let message = if !(1..=LONGEST_WORD).contains(&word.chars().count()) {
        format!("the word for {square} needs from 1 to {LONGEST_WORD} characters")
    } else if words.contains_key(&square) {
        format!("{square} has two words")
    } else if let Some((other, _)) = words.iter().find(is_alike) {
        format!("`{word}` is the word for both {other} and {square}")
    } else if board.square(&word).is_ok() {
        format!("`{word}` is the name of a square")
    } else {
        words.insert(square, word);
        return Ok(());
    };
    Err(Mistake::new(message).with_hint("give each square one short word of its own"))
}
