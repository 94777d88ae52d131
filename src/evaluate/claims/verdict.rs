//! The one place where a claim is proved or refuted: by comparing it with what is established.

use std::collections::BTreeMap;

use super::established::Established;
use super::fact::Fact;
use crate::book::{About, Assertion};
use crate::evaluate::Verdict;
use crate::scope::Family;
use crate::search::sequence::Finding;
use crate::value::{Count, Counting, Value};

/// The verdict, and the true value where that is known in full. What is about something else, or
/// about only a part of the claim, leaves it undecided.
pub fn of(assertion: &Assertion, established: &Established) -> (Verdict, Option<Value>) {
    let (value, is_equal) = compare(assertion, established).unzip();
    let verdict = match (counterexample(assertion, established), is_equal) {
        (Some(_), _) | (_, Some(false)) => Verdict::Refuted,
        (None, Some(true)) => Verdict::Proved,
        (None, None) => Verdict::Undecided,
    };
    (verdict, value)
}

/// The true value, and whether it is the one claimed.
fn compare(assertion: &Assertion, fact: &Fact) -> Option<(Value, bool)> {
    use Assertion as Claim;
    fn pair<T: PartialEq>(found: T, claimed: &T, value: fn(T) -> Value) -> Option<(Value, bool)> {
        let is_equal = found == *claimed;
        Some((value(found), is_equal))
    }
    let number = |number: u64| Value::Number(number.into());
    match (assertion, fact) {
        (Claim::Exists { scope, exists }, _) => pair(fact.has_tour(scope)?, exists, Value::Truth),
        (
            Claim::ExistsForEach {
                family,
                range,
                with_tour,
            },
            Fact::Sizes(known),
        ) if known.family == **family && known.range == *range && known.unsettled().is_empty() => {
            pair(known.sizes(|part| part.has_tour), with_tour, Value::Sizes)
        }
        // The claim is about many boards, so its value is only whether it is true.
        (
            Claim::ExistsForEachSize {
                rectangles,
                with_tour,
            },
            Fact::Boards(known),
        ) if known.rectangles == **rectangles => match known.least_against(with_tour) {
            Some(_) => pair(false, &true, Value::Truth),
            None => pair(
                known.open().is_empty().then_some(true)?,
                &true,
                Value::Truth,
            ),
        },
        (
            Claim::Count {
                scope,
                counting,
                count,
            },
            _,
        ) => {
            let found = fact.count(scope, *counting)?;
            pair(
                found.clone(),
                count.as_ref().unwrap_or(&found),
                Value::Number,
            )
        }
        (Claim::Recurrence(claim), Fact::Recurrence(own, finding)) if own == claim => {
            let holds = match finding {
                Finding::Always { .. } => true,
                Finding::Each => claim.range.is_finite().then_some(true)?,
                Finding::Fails { .. } => false,
            };
            pair(holds, &true, Value::Truth)
        }
        (
            Claim::CountForEach {
                family,
                counting,
                counts,
            },
            _,
        ) => {
            let row = |&n| Some((n, count_at(fact, family, *counting, n)?));
            let found: Option<BTreeMap<_, _>> = counts.keys().map(row).collect();
            pair(found?, counts, Value::Table)
        }
        (Claim::StartCount { scope, count }, _) => {
            pair(fact.starts(scope)?.len() as u64, count, number)
        }
        (Claim::StartSquares { scope, squares }, _) => {
            pair(fact.starts(scope)?, squares, Value::Squares)
        }
        (Claim::Longest { scope, length }, Fact::Longest(own, path)) if own == scope => {
            pair(path.squares().len() as u64, length, number)
        }
        (Claim::Fits { fits, .. }, Fact::Fit(.., fault)) => {
            pair(fault.is_none(), fits, Value::Truth)
        }
        (
            Claim::Holds {
                about: About::Every(_),
                ..
            },
            Fact::Counterexample(tour),
        ) => pair(tour.is_none(), &true, Value::Truth),
        (Claim::Holds { .. }, Fact::Truth(truth)) => pair(*truth, &true, Value::Truth),
        (Claim::Equals { equals, .. }, Fact::Number(found)) => pair(found.clone(), equals, |it| {
            it.count().map_or(Value::Decimal(it), Value::Number)
        }),
        _ => None,
    }
}

/// The least N at which a claim about a family is known to fail.
pub fn counterexample(assertion: &Assertion, fact: &Fact) -> Option<u32> {
    match (assertion, fact) {
        (
            Assertion::ExistsForEach {
                family,
                range,
                with_tour,
            },
            Fact::Sizes(known),
        ) if known.family == **family && known.range == *range => known.least_against(with_tour),
        (
            Assertion::CountForEach {
                family,
                counting,
                counts,
            },
            _,
        ) => {
            let differs =
                |n| count_at(fact, family, *counting, n).is_some_and(|it| it != counts[&n]);
            counts.keys().copied().find(|&n| differs(n))
        }
        _ => None,
    }
}

pub fn count_at(table: &Fact, family: &Family, counting: Counting, n: u32) -> Option<Count> {
    let Fact::Counts(rows) = table else {
        return None;
    };
    rows.get(&n)?.count(&family.member(n).ok()?, counting)
}
