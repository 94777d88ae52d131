//! What marks each person's sheet. It needs no book and no search.

use crate::class::Person;
use crate::grade::{AnswerKey, Expected, Marking, Rules};
use crate::notation::Coords;
use crate::scope::Scope;
use crate::tour::Tour;

pub struct Key {
    /// The puzzle's id, and the seed. They tell how the sheets were made, and change no mark.
    pub puzzle: String,
    pub seed: Option<u64>,
    /// The puzzle in words, or nothing.
    pub asks: String,
    /// Whether an answer labels its parts. Otherwise a sheet has one.
    pub is_in_parts: bool,
    /// At least one. They are of different people, and have equally many parts.
    pub sheets: Vec<Sheet>,
}

pub struct Sheet {
    pub person: Person,
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Part {
    /// The part in words, or nothing.
    pub asks: String,
    pub marking: Marking,
    pub answer: Answer,
}

#[derive(Clone)]
pub enum Answer {
    /// Any tour of the scope is right. The solution is one of them, if one is known.
    Tour {
        scope: Scope,
        solution: Option<Tour>,
    },
    Value(Expected),
}

impl Key {
    /// What the answer on one of its sheets must be.
    pub fn answer_key(&self, sheet: &Sheet, coords: Option<Coords>) -> AnswerKey {
        let part = |part: &Part| match part.answer.clone() {
            Answer::Tour { scope, .. } => AnswerKey::Tour(Box::new(
                Rules::of_scope(scope, coords).with_marking(part.marking),
            )),
            Answer::Value(expected) => AnswerKey::Value(Box::new(expected)),
        };
        match self.is_in_parts {
            true => AnswerKey::Parts(sheet.parts.iter().map(part).collect()),
            false => part(&sheet.parts[0]),
        }
    }
}
