//! The formal statement of a claim. It is made from the same values that are checked.

use super::prover::Prover;
use crate::book::{About, Assertion, RecurrenceClaim};
use crate::evaluate::Term;
use crate::scope::Phrase;
use crate::value::{Count, Counting, Value};
use crate::words::{self, sentence};

/// `value` is the true one, which is stated only where the author asserts none.
pub(super) fn of(assertion: &Assertion, value: Option<&Value>, prover: Prover) -> Vec<Term> {
    let terms = terms(assertion, value, prover).into_iter();
    terms.flat_map(with_condition_apart).collect()
}

/// A scope's words quote its `where`, which is an expression too.
fn with_condition_apart(term: Term) -> Vec<Term> {
    if let Term::Text(text) = &term
        && let Some((before, rest)) = text.split_once('“')
        && before.ends_with("the condition ")
        && let Some((code, after)) = rest.rsplit_once('”')
    {
        let code = Term::Expression(code.into());
        return vec![Term::Text(before.into()), code, Term::Text(after.into())];
    }
    vec![term]
}

fn terms(assertion: &Assertion, value: Option<&Value>, prover: Prover) -> Vec<Term> {
    let text = |text: &str| Term::Text(text.into());
    let of_path = |opening, id: &str| vec![text(opening), Term::Tour(id.into()), text(", ")];
    let clause = match assertion {
        Assertion::Cited => return Vec::new(),
        Assertion::Fits { tour, keys, fits } => {
            let scope = prover
                .scope_to_fit(tour, keys)
                .map_or("tours that are meant".into(), |scope| scope.to_string());
            let one = if *fits { "one" } else { "not one" };
            let rest = Term::Text(format!(" is {one} of the {scope}."));
            return vec![text("The path "), Term::Tour(tour.clone()), rest];
        }
        Assertion::Holds { expression, about } => {
            let mut terms = match about {
                About::Nothing => Vec::new(),
                About::Tour(tour) => of_path("Of the path ", tour),
                About::Every(scope) => vec![Term::Text(format!("Of all the {scope}, "))],
            };
            terms.extend([Term::Expression(expression.to_string()), text(" is true.")]);
            return terms;
        }
        Assertion::Equals {
            expression,
            tour,
            equals,
        } => {
            let mut terms = (tour.as_ref()).map_or(Vec::new(), |id| of_path("For the path ", id));
            let is_rounded = equals.to_string().contains('.');
            let verb = if is_rounded { "rounds to" } else { "equals" };
            terms.extend([
                Term::Expression(expression.to_string()),
                Term::Text(format!(" {verb} {equals}.")),
            ]);
            return terms;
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
        } => match (count, value) {
            (Some(count), _) | (None, Some(Value::Number(count))) => {
                has_exactly(&scope.phrase(), *counting, count)
            }
            (None, _) => format!("a count is wanted of the {counting} {scope}"),
        },
        Assertion::Recurrence(claim) => return of_recurrence(claim),
        Assertion::CountForEach {
            family,
            counting,
            counts,
        } => {
            let (phrase, counts) = (family.phrase(), Value::Table(counts.clone()).in_words());
            let tours = phrase.counted_tours(*counting, false);
            let mut opening = sentence(&format!("{} has these numbers of {tours}", phrase.board()));
            opening.pop();
            return vec![
                Term::Text(opening + ":"),
                Term::Counts(format!(" {counts}.")),
            ];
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
    };
    vec![Term::Text(sentence(&clause))]
}

pub fn of_recurrence(claim: &RecurrenceClaim) -> Vec<Term> {
    let (mut equation, counting) = (claim.recurrence.equation(), claim.counting);
    equation.last_mut().into_iter().for_each(|it| it.push('.'));
    let (tours, range) = (claim.family.phrase().tours(), claim.range.in_words());
    vec![
        Term::Text("Let ".into()),
        Term::Formula(vec!["a(N)".into()]),
        Term::Text(format!(
            " be the number of {counting} {tours}. Then for {range}, "
        )),
        Term::Formula(equation),
    ]
}

fn has_exactly(phrase: &Phrase, counting: Counting, count: &Count) -> String {
    let tours = phrase.counted_tours(counting, *count == Count::from(1));
    format!(
        "{} has exactly {} {tours}",
        phrase.board(),
        words::grouped(count)
    )
}
