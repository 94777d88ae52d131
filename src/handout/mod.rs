//! A sheet for each person of a class, and the key that marks those sheets.

mod dealing;
mod key;
mod key_file;

pub use dealing::{Class, Failure, Request, deal};
pub use key::{Answer, Key, Part, Sheet};

use crate::diagnostic::Diagnostic;
use crate::evaluate::Posed;
use crate::scope::Scope;

/// All that is printed, and its key.
pub struct Handout {
    pub title: Option<String>,
    /// The author's words about the whole.
    pub asks: Option<String>,
    /// One for each part of a sheet.
    pub wordings: Vec<Wording>,
    /// Whether the sheets have numbers, and wait for their names.
    pub is_numbered: bool,
    pub is_varied: bool,
    pub key: Key,
    pub warnings: Vec<Diagnostic>,
}

/// What a part says on every sheet.
pub struct Wording {
    /// The author's, in a puzzle that has parts.
    pub title: Option<String>,
    pub asks: Option<String>,
    /// Only for a value, as the question of a tour may differ from sheet to sheet.
    pub posed: Option<Posed>,
    /// Whether a search has shown that it has exactly one solution.
    pub is_unique: bool,
}

/// What a sheet asks of a tour. Its clues are left to the picture.
pub fn tour_question(scope: &Scope) -> String {
    let mut bare = scope.clone();
    let is_clued = !std::mem::take(&mut bare.rules.clues).is_empty();
    let clues = if is_clued {
        " It must fit the numbers that are given."
    } else {
        ""
    };
    let phrase = bare.phrase();
    format!("On {}, find a {}.{clues}", phrase.board(), phrase.tour())
}
