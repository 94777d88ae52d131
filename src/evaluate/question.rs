//! The formal question of a puzzle. It is made from the scope alone, so it cannot give a value away.

use crate::book::{Assertion, Book, Task};
use crate::scope::Phrase;
use crate::value::Counting;
use crate::words;

/// What a puzzle asks, in a sentence for each part. The id must be the book's.
pub fn question(book: &Book, id: &str) -> String {
    match &book.puzzles[id].task {
        Task::Tour(scope) => {
            let phrase = scope.phrase();
            format!("On {}, find a {}.", phrase.board(), phrase.tour())
        }
        Task::Value { claim } => about(book.posed(claim)),
        Task::Parts(parts) => {
            let part =
                |(id, number): (&String, u32)| format!("Part {number}: {}", question(book, id));
            Vec::from_iter(parts.iter().zip(1..).map(part)).join(" ")
        }
    }
}

fn about(assertion: &Assertion) -> String {
    match assertion {
        Assertion::Cited
        | Assertion::Fits { .. }
        | Assertion::Holds { .. }
        | Assertion::Equals { .. } => unreachable!("a puzzle about such a claim is refused"),
        Assertion::Exists { scope, .. } => format!("Does {}?", have(&scope.phrase())),
        Assertion::ExistsForEach { family, range, .. } => {
            let have = have(&family.phrase());
            format!("For which N does {have}? Consider {}.", range.in_words())
        }
        Assertion::Count {
            scope, counting, ..
        } => format!("{}?", how_many(&scope.phrase(), *counting)),
        Assertion::CountForEach {
            family,
            counting,
            counts,
        } => format!(
            "{}, for N = {}?",
            how_many(&family.phrase(), *counting),
            words::whole_list(counts.keys(), "and")
        ),
        Assertion::StartCount { scope, .. } => starts("how many", &scope.phrase()),
        Assertion::StartSquares { scope, .. } => starts("which", &scope.phrase()),
        Assertion::Longest { scope, .. } => {
            let phrase = scope.phrase();
            format!(
                "On {}, what is the most squares, none repeated, in a {}?",
                phrase.board(),
                phrase.path()
            )
        }
    }
}

fn have(phrase: &Phrase) -> String {
    format!("{} have a {}", phrase.board(), phrase.tour())
}

fn how_many(phrase: &Phrase, counting: Counting) -> String {
    let tours = phrase.counted_tours(counting, false);
    // "closed or not" is an aside, which needs its second comma.
    let comma = if tours.ends_with(" or not") { "," } else { "" };
    format!("How many {tours}{comma} has {}", phrase.board())
}

fn starts(which: &str, phrase: &Phrase) -> String {
    let (board, tour) = (phrase.board(), phrase.tour());
    format!("On {board}, {which} squares are the start of a {tour}?")
}
