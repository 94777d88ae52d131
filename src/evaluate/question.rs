//! The formal question of a puzzle. It is made from the scope alone, so it cannot give a value away.

use crate::board::Board;
use crate::book::{About, Assertion, Book, Task};
use crate::scope::Phrase;
use crate::value::Counting;
use crate::words;

/// What a puzzle asks, in a sentence for each part. The id must be the book's.
/// `board_of` gives the board of one of the book's tours, if there is such a tour.
pub fn question(book: &Book, id: &str, board_of: &dyn Fn(&str) -> Option<Board>) -> String {
    match &book.puzzles[id].task {
        Task::Tour(scope) => {
            let phrase = scope.phrase();
            format!("On {}, find a {}.", phrase.board(), phrase.tour())
        }
        Task::Value { claim } => about(book.posed(claim), board_of),
        Task::Parts(parts) => {
            let part = |(id, number): (&String, u32)| {
                format!("Part {number}: {}", question(book, id, board_of))
            };
            Vec::from_iter(parts.iter().zip(1..).map(part)).join(" ")
        }
    }
}

fn about(assertion: &Assertion, board_of: &dyn Fn(&str) -> Option<Board>) -> String {
    match assertion {
        Assertion::Cited => unreachable!("a puzzle about a cited claim is refused"),
        Assertion::Fits { tour, keys, .. } => {
            let scope = board_of(tour).and_then(|board| keys.scope_to_fit(&board).ok());
            let scope = scope.map_or("tours that are meant".into(), |scope| scope.to_string());
            format!("Is the path {tour} one of the {scope}?")
        }
        Assertion::Holds { expression, about } => match about {
            About::Nothing => format!("Is “{expression}” true?"),
            About::Tour(tour) => format!("Is “{expression}” true of the path {tour}?"),
            About::Every(scope) => format!("Is “{expression}” true of all the {scope}?"),
        },
        Assertion::Equals {
            expression, tour, ..
        } => match tour {
            None => format!("What is “{expression}”?"),
            Some(tour) => format!("What is “{expression}” for the path {tour}?"),
        },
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
