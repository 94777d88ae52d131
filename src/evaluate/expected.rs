//! A claim's value as what a puzzle's answer is marked against.

use super::{ClaimResult, Verdict};
use crate::book::Assertion;
use crate::grade::{Expected, Points};
use crate::notation::values::Subject;
use crate::value::NSet;

/// Nothing unless the claim is proved or recorded.
pub fn expected(assertion: &Assertion, result: &ClaimResult, points: Points) -> Option<Expected> {
    let is_settled = matches!(result.verdict, Verdict::Proved | Verdict::Recorded);
    let (scope, range) = match assertion {
        Assertion::Cited => return None,
        Assertion::ExistsForEachSize { .. }
        | Assertion::Recurrence(_)
        | Assertion::Fits { .. }
        | Assertion::Holds { .. }
        | Assertion::Equals { .. } => (None, NSet::all()),
        Assertion::ExistsForEach { family, range, .. } => (Some(family.least()), range.clone()),
        Assertion::CountForEach { family, .. } => (Some(family.least()), NSet::all()),
        Assertion::Exists { scope, .. }
        | Assertion::Count { scope, .. }
        | Assertion::StartCount { scope, .. }
        | Assertion::StartSquares { scope, .. }
        | Assertion::Longest { scope, .. } => (Some(scope), NSet::all()),
    };
    let (family, counting) = match assertion {
        Assertion::ExistsForEach { family, .. } => (Some(family.sides()), None),
        Assertion::CountForEach {
            family, counting, ..
        } => (Some(family.sides()), Some(*counting)),
        Assertion::Count { counting, .. } => (None, Some(*counting)),
        _ => (None, None),
    };
    let counts_squares = matches!(
        assertion,
        Assertion::StartCount { .. } | Assertion::Longest { .. }
    );
    Some(Expected {
        value: result.value.clone().filter(|_| is_settled)?,
        subject: Subject {
            scope: scope.cloned(),
            family,
            counting,
            counts_squares,
        },
        range,
        points,
    })
}
