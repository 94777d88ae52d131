//! Claims into verdicts: something is established, the verdict follows from it, and then it is
//! put into words and pictures.

mod account;
mod advice;
mod established;
mod exists;
mod fact;
mod family;
mod functions;
mod numbers;
mod prover;
mod rectangles;
mod statement;
#[cfg(test)]
mod tests;
mod unsettled;
mod verdict;

pub(super) use advice::{problem, record_advice};
pub use family::{FamilyAnswer, solve_family, solve_rectangles};
pub(super) use statement::of_recurrence;

use super::items::Items;
use super::{ClaimResult, Obstacle, Standing, Verdict};
use crate::book::{About, Assertion, ClaimItem};
use crate::budget::Budget;
use crate::mistake::Mistake;
use crate::words;
use account::Account;
use established::Established;
use prover::Prover;
use unsettled::Unsettled;

const RESTS_ON_RECORD: &str = " This rests on the recorded result of an earlier run, which the \
                               command “tourbook check --recheck” repeats.";

pub(super) fn check(
    id: &str,
    item: &ClaimItem,
    items: &Items,
    budget: &Budget,
) -> Result<ClaimResult, Mistake> {
    let mut budget = budget.clone();
    if let Some(time) = item.time_limit {
        budget = budget.with_time(time);
    }
    if let Some(memory) = item.memory_limit {
        budget = budget.with_memory(memory);
    }
    let searches = match item.is_slow {
        true => items.cached.slow_searches(id, item.shards),
        false => items.cached.searches(),
    };
    let prover = Prover {
        proof: &item.proof,
        items,
        searches: &searches,
        meter: &budget.start(),
    };
    let assertion = &item.assertion;
    let (mut value, mut certificate, mut obstacle) = (None, None, None);
    let mut judge = |established: &Established| {
        let verdict;
        (verdict, value) = verdict::of(assertion, established);
        if !searches.record_use.borrow().rests_on {
            certificate = account::certificate(established, verdict == Verdict::Refuted, prover);
        }
        (verdict, account::of(assertion, established, prover))
    };
    let (mut verdict, mut account) = match establish(assertion, prover) {
        Ok(None) => {
            let account = Account::new("Taken from its source", "It has not been checked.");
            (Verdict::Cited, account)
        }
        Ok(Some(established)) => judge(&established),
        Err(Unsettled::Faulty(mistake)) => return Err(mistake),
        Err(Unsettled::Open(reason, why)) => {
            let unlisted = searches.record_use.borrow().unlisted.clone();
            obstacle = Some(unlisted.map_or(why, Obstacle::Item));
            (Verdict::Undecided, Account::new("None was enough", reason))
        }
        Err(Unsettled::Gaps(gaps)) if item.proof.is_empty() => {
            (Verdict::Flawed, Account::of_gaps("None applies", &gaps))
        }
        // A false claim is refuted whatever its proof, so the tool tries by its own means.
        Err(Unsettled::Gaps(gaps)) => {
            let method = "The author's proof, which does not establish it";
            let mut flawed = Account::of_gaps(method, &gaps);
            match establish(assertion, prover.unaided()) {
                Err(Unsettled::Faulty(mistake)) => return Err(mistake),
                Ok(Some(established)) => match judge(&established) {
                    refuted @ (Verdict::Refuted, _) => refuted,
                    (Verdict::Proved, Account { method, .. }) => {
                        flawed.detail += " The claim itself holds, by another method: ";
                        flawed.detail += &(words::lower_first(&method) + ".");
                        (Verdict::Flawed, flawed)
                    }
                    _ => (Verdict::Flawed, flawed),
                },
                _ => (Verdict::Flawed, flawed),
            }
        }
    };
    let record_use = searches.record_use.take();
    if record_use.rests_on && verdict != Verdict::Undecided {
        if verdict == Verdict::Proved {
            verdict = Verdict::Recorded;
        }
        account.detail += RESTS_ON_RECORD;
    }
    if let Some(mismatch) = &record_use.mismatch {
        account.detail += &format!(" {}", words::sentence(mismatch));
    }
    let wording = statement::of(
        item.quoted.as_ref().unwrap_or(assertion),
        value.as_ref(),
        prover,
    );
    Ok(ClaimResult {
        verdict,
        standing: match (verdict, item.expect_refuted) {
            (Verdict::Undecided, _) => Standing::Undecided,
            (Verdict::Proved | Verdict::Recorded, false)
            | (Verdict::Refuted, true)
            | (Verdict::Cited, _) => Standing::AsClaimed,
            _ => Standing::Wrong,
        },
        statement: wording.iter().map(ToString::to_string).collect(),
        wording,
        how: account.how,
        method: account.method + ".",
        value,
        detail: account.detail,
        fails_at: account.fails_at,
        evidence: account.evidence,
        certificate: certificate.filter(|_| matches!(verdict, Verdict::Proved | Verdict::Refuted)),
        obstacle,
        record_use,
    })
}

/// Nothing for a claim that is only cited.
fn establish(assertion: &Assertion, prover: Prover) -> Result<Option<Established>, Unsettled> {
    Ok(Some(match assertion {
        Assertion::Cited => return Ok(None),
        Assertion::Fits { tour, keys, .. } => Established::fit(
            prover.scope_to_fit(tour, keys)?,
            prover.path(tour)?,
            prover.meter,
        )?,
        Assertion::Holds { expression, about } => match about {
            About::Nothing => Established::truth(expression, None, prover)?,
            About::Tour(tour) => Established::truth(expression, Some(tour), prover)?,
            About::Every(scope) => Established::of_every_tour(expression, scope, prover)?,
        },
        Assertion::Equals {
            expression,
            tour,
            equals,
        } => Established::number(expression, tour.as_deref(), equals, prover)?,
        Assertion::Exists { scope, .. } => exists::establish(scope, prover)?,
        Assertion::ExistsForEach {
            family,
            range,
            with_tour,
        } => family::establish(family, range, with_tour, prover)?,
        Assertion::ExistsForEachSize {
            rectangles,
            with_tour,
        } => rectangles::establish(rectangles, Some(with_tour), prover)?,
        Assertion::Count {
            scope, counting, ..
        } => numbers::count(scope, *counting, prover)?,
        Assertion::CountForEach {
            family,
            counting,
            counts,
        } => match numbers::table(family, *counting, counts.keys().copied(), prover)? {
            (table, Some(open)) if verdict::counterexample(assertion, &table).is_none() => {
                return Err(open);
            }
            (table, _) => table,
        },
        Assertion::Recurrence(claim) => {
            numbers::require_search(Vec::new(), prover)?;
            Established::recurrence(claim, prover)?
        }
        Assertion::StartCount { scope, .. } | Assertion::StartSquares { scope, .. } => {
            numbers::unless_refuted(scope, prover, || Established::starts(scope, prover))?
        }
        Assertion::Longest { scope, .. } => {
            numbers::require_search(Vec::new(), prover)?;
            Established::longest(scope, prover)?
        }
    }))
}
