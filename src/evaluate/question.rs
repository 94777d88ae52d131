//! The formal question of a puzzle. It is made from the scope alone, so it cannot give a value away.

use indexmap::IndexMap;

use super::claims::of_recurrence;
use super::{Posed, TourResult};
use crate::board::Board;
use crate::book::{About, Assertion, Book, Task};
use crate::scope::{Phrase, Scope};
use crate::tour::Path;
use crate::value::Counting;
use crate::words;

const TOUR_FORM: &str =
    "A grid of step numbers, or the squares in order. The bottom left one is a1.";

pub(super) fn pose_all(
    book: &Book,
    tours: &IndexMap<String, Result<TourResult, String>>,
) -> IndexMap<String, Posed> {
    let path_of = |tour: &str| Some(&tours.get(tour)?.as_ref().ok()?.path);
    let posed = |id: &String| Some((id.clone(), pose(book, id, &|it| path_of(it).cloned())?));
    book.puzzles.keys().filter_map(posed).collect()
}

/// Nothing for a puzzle in parts. `path_of` gives one of the book's tours, if there is such a tour.
pub(super) fn pose(book: &Book, id: &str, path_of: &dyn Fn(&str) -> Option<Path>) -> Option<Posed> {
    let assertion = match &book.puzzles[id].task {
        Task::Tour(_) => None,
        Task::Value { claim } => Some(&book.claims[claim].assertion),
        Task::Parts(_) => return None,
    };
    let path = assertion.and_then(|it| path_of(it.tour()?));
    Some(Posed {
        question: question(book, id, &|tour| Some(path_of(tour)?.board().clone())),
        sameness: assertion.and_then(sameness),
        form: assertion.map_or(TOUR_FORM.into(), form),
        numbers: path.as_ref().map(numbers),
    })
}

/// A path as bare numbers, since its usual picture marks its faults and whether it closes.
fn numbers(path: &Path) -> Result<Scope, String> {
    let mut scope = Scope::new(path.board().clone());
    for (index, &square) in path.squares().iter().enumerate() {
        if !path.board().contains(square) {
            return Err("The path cannot be drawn here.".into());
        }
        scope.rules.clues.push((path.number(index), square));
    }
    Ok(scope)
}

/// What a puzzle asks, in a sentence for each part. The id must be the book's.
/// `board_of` gives the board of one of the book's tours, if there is such a tour.
pub fn question(book: &Book, id: &str, board_of: &dyn Fn(&str) -> Option<Board>) -> String {
    match &book.puzzles[id].task {
        Task::Tour(scope) => {
            let phrase = scope.phrase();
            format!("On {}, find a {}.", phrase.board(), phrase.tour())
        }
        Task::Value { claim } => about(book, &book.claims[claim].assertion, board_of),
        Task::Parts(parts) => {
            let part = |(id, number): (&String, u32)| {
                format!("Part {number}: {}", question(book, id, board_of))
            };
            Vec::from_iter(parts.iter().zip(1..).map(part)).join(" ")
        }
    }
}

fn about(book: &Book, assertion: &Assertion, board_of: &dyn Fn(&str) -> Option<Board>) -> String {
    // An id may tell the answer.
    let path = |tour: &str| match book.hidden.has(tour) {
        true => "the given path".to_owned(),
        false => format!("the path {tour}"),
    };
    match assertion {
        Assertion::Cited => unreachable!("a puzzle about a cited claim is refused"),
        Assertion::Fits { tour, keys, .. } => {
            let scope = board_of(tour).and_then(|board| keys.scope_to_fit(&board).ok());
            let scope = scope.map_or("tours that are meant".into(), |scope| scope.to_string());
            format!("Is {} one of the {scope}?", path(tour))
        }
        Assertion::Holds { expression, about } => match about {
            About::Nothing => format!("Is “{expression}” true?"),
            About::Tour(tour) => format!("Is “{expression}” true of {}?", path(tour)),
            About::Every(scope) => format!("Is “{expression}” true of all the {scope}?"),
        },
        Assertion::Equals {
            expression, tour, ..
        } => match tour {
            None => format!("What is “{expression}”?"),
            Some(tour) => format!("What is “{expression}” for {}?", path(tour)),
        },
        Assertion::Exists { scope, .. } => format!("Does {}?", have(&scope.phrase())),
        Assertion::ExistsForEach { family, range, .. } => {
            let have = have(&family.phrase());
            format!("For which N does {have}? Consider {}.", range.in_words())
        }
        Assertion::ExistsForEachSize {
            rectangles,
            with_tour,
        } => format!(
            "{} Is that true?",
            words::sentence(&rectangles.statement(with_tour))
        ),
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
        Assertion::Recurrence(claim) => {
            let terms = of_recurrence(claim);
            String::from_iter(terms.iter().map(ToString::to_string)) + " Is that true?"
        }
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

fn sameness(assertion: &Assertion) -> Option<String> {
    let clause = match assertion {
        Assertion::Count {
            scope, counting, ..
        } => scope.sameness(*counting),
        Assertion::CountForEach {
            family, counting, ..
        } => family.least().sameness(*counting),
        Assertion::Recurrence(claim) => claim.family.least().sameness(claim.counting),
        _ => return None,
    };
    Some(format!("Two tours are the same {clause}."))
}

/// The examples are the same for every puzzle, so they hint at nothing.
fn form(assertion: &Assertion) -> String {
    let form = match assertion {
        Assertion::Exists { .. }
        | Assertion::ExistsForEachSize { .. }
        | Assertion::Recurrence(_)
        | Assertion::Fits { .. }
        | Assertion::Holds { .. } => "Yes or no.",
        Assertion::Equals { equals, .. } if equals.places() > 0 => {
            return format!(
                "A number, to {}.",
                words::counted(equals.places(), "decimal place")
            );
        }
        Assertion::ExistsForEach { .. } => {
            "A set of N, such as “odd N”, “N = 7 or N >= 9”, “all N except 7” or “none”."
        }
        Assertion::CountForEach { .. } => "A line for each N: that N, a colon and the count.",
        Assertion::StartSquares { .. } => {
            "A list of squares, or “none”. The bottom left one is a1."
        }
        _ => "A whole number.",
    };
    form.into()
}
