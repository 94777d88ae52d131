//! What to tell the author of a claim that is not as they expected.

use crate::book::ClaimItem;
use crate::evaluate::{ClaimResult, Problem, Standing, Verdict};

pub fn record_advice(id: &str) -> String {
    format!("run `tourbook record --claim {id}`, and commit recorded.json")
}

pub fn problem(id: &str, item: &ClaimItem, result: &ClaimResult) -> Option<Problem> {
    let to_record = record_advice(id);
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
        _ => (
            item.origin.clone(),
            "give a `proof`, a smaller range `n`, or a larger `time_limit`",
        ),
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
