//! What to tell the author of a claim that is not as they expected.

use crate::book::{Assertion, ClaimItem};
use crate::budget::Stop;
use crate::evaluate::{ClaimResult, Obstacle, Problem, Standing, Verdict};
use crate::words;

pub fn record_advice(id: &str) -> String {
    format!("run `tourbook record --claim {id}`, and commit recorded.json")
}

pub fn problem(id: &str, item: &ClaimItem, result: &ClaimResult) -> Option<Problem> {
    let to_record = record_advice(id);
    let to_decide = remedy(item, result.obstacle.as_ref());
    let (origin, advice) = match result.verdict {
        _ if result.standing == Standing::AsClaimed => return None,
        Verdict::Undecided if result.record_use.is_lacking => (item.origin.clone(), &*to_record),
        Verdict::Recorded => (
            item.origin.key("expect"),
            "the record agrees with it, so remove `expect: refuted`",
        ),
        Verdict::Proved => (
            item.origin.key("expect"),
            "it is true, so remove `expect: refuted`",
        ),
        Verdict::Flawed => (
            item.origin.key("proof"),
            "mend the `proof`, or remove it and let the tool choose",
        ),
        Verdict::Refuted => (
            item.origin.clone(),
            "to show it as a known mistake, add `expect: refuted`",
        ),
        _ => (item.origin.clone(), &*to_decide),
    };
    let fails_at = result
        .fails_at
        .iter()
        .map(|at| format!(" It fails at {at}"));
    let message = format!("`{id}` is {}", result.verdict);
    let notes = [
        format!(
            "the claim: {}{}",
            result.statement,
            fails_at.collect::<String>()
        ),
        format!("what was found: {}", result.detail),
        advice.into(),
    ];
    Some(Problem::new(result.standing, message, origin.span()).with_hints(notes))
}

/// Only what could decide this claim.
fn remedy(item: &ClaimItem, obstacle: Option<&Obstacle>) -> String {
    let limit = match obstacle {
        Some(Obstacle::Item(id)) => return format!("settle `{id}` first"),
        Some(Obstacle::Stop(Stop::Cancelled)) => return "run the check again".into(),
        Some(Obstacle::Stop(Stop::Time(_))) => Some("a larger `time_limit`"),
        Some(Obstacle::Stop(Stop::Memory(_))) => Some("a larger `memory_limit`"),
        _ => None,
    };
    let own: &[&str] = match &item.assertion {
        Assertion::Exists { exists: true, .. } => &["a known tour as `proof: {tour: ID}`"],
        Assertion::Exists { .. } => &["an argument as its `proof`"],
        Assertion::ExistsForEach { range, .. } if range.is_finite() => {
            &["a `proof`", "a smaller range `n`"]
        }
        Assertion::ExistsForEach { .. } => &["a `proof` for every N", "a range `n` that ends"],
        Assertion::ExistsForEachSize { .. } => &["ranges `m` and `n` without the open boards"],
        Assertion::CountForEach { .. } => &["counts for smaller N only"],
        Assertion::Recurrence(claim) if !claim.range.is_finite() => &["a range `n` that ends"],
        Assertion::Recurrence(_) => &["a smaller range `n`"],
        _ => &[],
    };
    match Vec::from_iter(own.iter().copied().chain(limit)) {
        none if none.is_empty() => "restate it, or give its `source` and add `cited: true`".into(),
        remedies => format!("give {}", words::whole_list(remedies, "or")),
    }
}
