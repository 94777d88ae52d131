//! A tour as two named lists, one of rows and one of columns, as a program keeps it for plotting.

use super::lexer::{Blank, Key, Lexeme, Lexer};
use super::lines::{lines, plain};
use super::reading::{LONG, Reading, best};
use super::tokens::{Kind, Token};
use super::{Form, LineMistake, Setting, list};
use crate::mistake::Mistake;

/// Fewer numbers than this may be a size or a start.
const FEWEST: usize = 4;

type Answer = Result<Reading, LineMistake>;

struct Named {
    key: Key,
    numbers: Vec<i32>,
    first_line: u32,
    last_line: u32,
}

/// The reading of two such lists, if the text has them and the other readings found no tour.
pub fn instead_of(others: &[Answer], text: &str, setting: &Setting) -> Option<Answer> {
    let attempts =
        || (others.iter().flatten()).filter(|it| it.is_plausible && it.steps() >= FEWEST);
    if setting.form != Form::Any || attempts().any(|it| it.faults == 0 || it.steps() > LONG) {
        return None;
    }
    let [first, second] = &named_lists(text)[..] else {
        return None;
    };
    let lines = first.first_line as usize..=second.last_line as usize;
    if attempts().any(|it| !lines.contains(&it.lines.0) || !lines.contains(&it.lines.1)) {
        return None;
    }
    let kind: fn(i32, i32) -> Kind = match (first.key, second.key) {
        (Key::Row, Key::Col) => Kind::RowCol,
        (Key::Col, Key::Row) => |col, row| Kind::RowCol(row, col),
        (Key::X, Key::Y) => Kind::XY,
        (Key::Y, Key::X) => |y, x| Kind::XY(x, y),
        _ => return None,
    };
    let (length, other) = (first.numbers.len(), second.numbers.len());
    if length != other {
        let message = format!("this list has {other} numbers, and the one before has {length}");
        let mistake = Mistake::new(message).with_hint("give both coordinates of every step");
        return Some(Err((second.first_line as usize, mistake)));
    }
    let pairs = first.numbers.iter().zip(&second.numbers);
    let mut tokens: Vec<Token> = pairs
        .map(|(&a, &b)| Token::new(kind(a, b), first.first_line))
        .collect();
    tokens[length - 1].line = second.last_line;
    Some(best(list::of_squares(&tokens, setting)))
}

/// The runs of numbers that follow the name of a coordinate.
fn named_lists(text: &str) -> Vec<Named> {
    let (mut lists, mut open) = (Vec::new(), None::<Named>);
    let mut open_brackets = 0;
    for (line, text) in (0..).zip(lines(text)) {
        let text = plain(text);
        let mut lexer = Lexer::new(&text, open_brackets);
        for lexeme in lexer.by_ref().map(|lexed| lexed.lexeme) {
            match (lexeme, &mut open) {
                (Lexeme::Number(number) | Lexeme::Dotted(number), Some(list)) => {
                    list.numbers.push(number);
                    list.last_line = line;
                }
                (
                    Lexeme::Colon
                    | Lexeme::Close
                    | Lexeme::Separator
                    | Lexeme::RowSeparator
                    | Lexeme::Filler
                    | Lexeme::Word("array" | "c"),
                    _,
                ) => {}
                _ => {
                    lists.extend(open.take().filter(is_of_coordinates));
                    open = key(lexeme).map(|key| Named {
                        key,
                        numbers: Vec::new(),
                        first_line: line,
                        last_line: line,
                    });
                }
            }
        }
        open_brackets = lexer.open_brackets();
    }
    lists.extend(open.filter(is_of_coordinates));
    lists
}

/// The sums of a grid's rows are named alike, but they are larger than their number.
fn is_of_coordinates(list: &Named) -> bool {
    let length = list.numbers.len();
    length >= FEWEST
        && list
            .numbers
            .iter()
            .any(|&number| (number as usize) < length)
}

fn key(lexeme: Lexeme) -> Option<Key> {
    match lexeme {
        Lexeme::Key(key) if key != Key::Step => Some(key),
        // An `x` with no `=` after it is lexed as a hole.
        Lexeme::Blank(Blank::Hole) => Some(Key::X),
        Lexeme::Word(word) => match word.to_lowercase().as_str() {
            "rows" => Some(Key::Row),
            "cols" | "columns" => Some(Key::Col),
            "xs" => Some(Key::X),
            "ys" => Some(Key::Y),
            _ => None,
        },
        _ => None,
    }
}
