//! What is established, in words, pictures and certificates. Nothing here bears on a verdict.

mod board;
mod counts;
pub mod family;
mod recurrence;
pub mod sweep;
pub mod theorem;

pub use board::Account;

use super::fact::{Coverage, Fact, Finder, Means};
use super::prover::Prover;
use super::verdict;
use crate::book::{Assertion, Method};
use crate::proof::Certificate;
use crate::search;
use crate::tour::Tour;

pub fn of(assertion: &Assertion, fact: &Fact, prover: Prover) -> Account {
    let failure = verdict::counterexample(assertion, fact);
    match (assertion, fact) {
        (Assertion::ExistsForEach { with_tour, .. }, Fact::Sizes(known)) => match failure {
            Some(n) => family::refutation(known, n, !with_tour.contains(n), prover.meter),
            None => family::proof(known, prover.meter),
        },
        (Assertion::ExistsForEachSize { with_tour, .. }, Fact::Boards(known)) => {
            match known.least_against(with_tour) {
                Some(size) => theorem::refutation(known, size),
                None => theorem::illustrated(known),
            }
        }
        (
            Assertion::CountForEach {
                family,
                counting,
                counts,
            },
            _,
        ) => counts::table(fact, family, *counting, counts, failure, prover),
        (
            Assertion::Count {
                scope,
                counting,
                count: Some(count),
            },
            _,
        ) => counts::one(fact, scope, *counting, count, prover),
        (_, Fact::Recurrence(own, finding)) => recurrence::of(&own.family, own.counting, finding),
        (Assertion::StartSquares { scope, squares }, _) => {
            let starts = fact.starts(scope).unwrap_or_default();
            let wrong = starts.symmetric_difference(squares).next();
            Account {
                fails_at: wrong.map(|square| match starts.contains(square) {
                    true => format!("{square}, where such a tour does start."),
                    false => format!("{square}, where no such tour starts."),
                }),
                ..board::of(fact)
            }
        }
        _ => board::of(fact),
    }
}

/// `is_refuted` asks for the counterexample's, if the fact is about a family.
pub fn certificate(fact: &Fact, is_refuted: bool, prover: Prover) -> Option<Certificate> {
    match fact {
        Fact::Tour(scope, tour, Finder::Author(_)) => {
            Certificate::of_named_tour(scope, tour, prover.meter).ok()
        }
        Fact::Tour(scope, tour, _) => Certificate::of_tour(scope, tour, prover.meter).ok(),
        Fact::Fit(scope, path, _) => {
            Certificate::of_named_tour(scope, &Tour::check(path.clone()).ok()?, prover.meter).ok()
        }
        Fact::Refuted(refutations) => refutations.first().map(Certificate::of_refutation),
        Fact::Exhausted(scope) => {
            let cases = prover.searches.all_cases(scope, prover.meter).ok()?;
            cases.as_ref().map(Certificate::of_refutation)
        }
        Fact::Sizes(known) if is_refuted => certificate(known.example.as_ref()?, true, prover),
        Fact::Boards(known) if is_refuted => certificate(known.example.as_ref()?, true, prover),
        Fact::Boards(known) => Certificate::of_rectangles(&known.rectangles, &known.theorem).ok(),
        Fact::Sizes(known) if prover.proof != [Method::Search] => {
            // A family that has no tour at all may have one argument for the whole of its range.
            let has_none = known.parts.iter().all(|part| !part.has_tour);
            let argued =
                has_none.then(|| search::refute_family(&known.family, &known.range, prover.meter));
            argued.flatten().or_else(|| of_theorem(known, prover))
        }
        _ => None,
    }
}

/// The finder completes what an author's constructions, or single boards, have settled.
fn of_theorem(known: &Coverage, prover: Prover) -> Option<Certificate> {
    let mut given = Vec::new();
    for part in &known.parts {
        if let Means::Induction(id, _) = &part.means {
            given.extend(
                prover
                    .items
                    .construction(id)
                    .as_ref()
                    .as_ref()
                    .ok()?
                    .drafts(),
            );
        }
    }
    let theorem = match &known.theorem {
        Some(theorem) => theorem,
        None if given.is_empty() && !prover.may_find_blocks() => return None,
        None => &prover
            .searches
            .theorem(&known.family, &known.range, given, prover.meter)?,
    };
    Certificate::of_strips(&known.family, &known.range, theorem).ok()
}
