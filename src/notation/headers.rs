//! Lines that name the columns under them.

use super::lexer::Key;
use crate::board::Square;

fn short_words(text: &str) -> Option<Vec<String>> {
    let words = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words
        .map(|word| {
            (word.len() <= 6 && word.chars().all(|letter| letter.is_ascii_alphabetic()))
                .then(|| word.to_lowercase())
        })
        .collect()
}

/// Whether a line that holds just the letters of the files has them from right to left.
pub fn file_labels(text: &str) -> Option<bool> {
    let file = |word: &String| Some(format!("{word}1").parse::<Square>().ok()?.file());
    let files: Vec<i32> = short_words(text)?.iter().map(file).collect::<Option<_>>()?;
    let in_order = || 0..files.len() as i32;
    let is_forward = in_order().eq(files.iter().copied());
    (files.len() > 1 && (is_forward || in_order().rev().eq(files.iter().copied())))
        .then_some(!is_forward)
}

/// The keys of a line such as `step,row,col`.
pub fn header(text: &str) -> Option<Vec<Key>> {
    let key = |word: &String| match word.as_str() {
        "row" | "r" => Some(Key::Row),
        "col" | "column" | "c" => Some(Key::Col),
        "x" => Some(Key::X),
        "y" => Some(Key::Y),
        "step" | "move" | "n" | "no" | "index" => Some(Key::Step),
        _ => None,
    };
    let keys: Vec<Key> = short_words(text)?.iter().map(key).collect::<Option<_>>()?;
    let has = |pair: [Key; 2]| pair.iter().all(|key| keys.contains(key));
    (has([Key::Row, Key::Col]) || has([Key::X, Key::Y])).then_some(keys)
}
