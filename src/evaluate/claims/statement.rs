//! The formal statement of a claim. It is made from the same values that are checked.

use super::prover::Prover;
use crate::book::{About, Assertion};
use crate::scope::Phrase;
use crate::value::{Count, Counting, Value};
use crate::words::{self, sentence};

pub(super) fn of(assertion: &Assertion, prover: Prover) -> String {
    sentence(&match assertion {
        Assertion::Cited => return String::new(),
        Assertion::Fits { tour, keys, fits } => {
            let scope = prover
                .scope_to_fit(tour, keys)
                .map_or("tours that are meant".into(), |scope| scope.to_string());
            format!(
                "the path {tour} is {} of the {scope}",
                if *fits { "one" } else { "not one" }
            )
        }
        Assertion::Holds {
            expression,
            about: About::Nothing,
        } => format!("“{expression}” is true"),
        Assertion::Holds {
            expression,
            about: About::Tour(tour),
        } => format!("of the path {tour}, “{expression}” is true"),
        Assertion::Holds {
            expression,
            about: About::Every(scope),
        } => format!("of all the {scope}, “{expression}” is true"),
        Assertion::Equals {
            expression,
            tour,
            equals,
        } => {
            let (of, rounded) = (
                tour.as_ref().map(|tour| format!("for the path {tour}, ")),
                equals.to_string().contains('.'),
            );
            format!(
                "{}“{expression}” {} {equals}",
                of.unwrap_or_default(),
                if rounded { "rounds to" } else { "equals" }
            )
        }
        Assertion::Exists { scope, exists } => scope.phrase().has(*exists),
        Assertion::ExistsForEach {
            family,
            range,
            with_tour,
        } => family.statement(range, with_tour),
        Assertion::ExistsForEachSize {
            rectangles,
            with_tour,
        } => rectangles.statement(with_tour),
        Assertion::Count {
            scope,
            counting,
            count,
        } => has_exactly(&scope.phrase(), *counting, count),
        Assertion::CountForEach {
            family,
            counting,
            counts,
        } => {
            let (phrase, counts) = (family.phrase(), Value::Table(counts.clone()).in_words());
            format!(
                "{} has these numbers of {}: {counts}",
                phrase.board(),
                phrase.counted_tours(*counting, false)
            )
        }
        Assertion::StartCount { scope, count } => {
            let (phrase, verb) = (
                scope.phrase(),
                if *count == 1 {
                    "square is"
                } else {
                    "squares are"
                },
            );
            format!(
                "on {}, exactly {} {verb} the start of a {}",
                phrase.board(),
                words::grouped(count),
                phrase.tour()
            )
        }
        Assertion::StartSquares { scope, squares } => {
            let (phrase, starts) = (scope.phrase(), Value::Squares(squares.clone()).in_words());
            let verb = if squares.len() > 1 {
                "are the only starts"
            } else if squares.is_empty() {
                "is the start"
            } else {
                "is the only start"
            };
            format!(
                "on {}, {starts} {verb} of a {}",
                phrase.board(),
                phrase.tour()
            )
        }
        Assertion::Longest { scope, length } => {
            let (phrase, length) = (scope.phrase(), words::grouped(length));
            format!(
                "on {}, {length} is the most squares, none repeated, in a {}",
                phrase.board(),
                phrase.path()
            )
        }
    })
}

fn has_exactly(phrase: &Phrase, counting: Counting, count: &Count) -> String {
    let tours = phrase.counted_tours(counting, *count == Count::from(1));
    format!(
        "{} has exactly {} {tours}",
        phrase.board(),
        words::grouped(count)
    )
}
