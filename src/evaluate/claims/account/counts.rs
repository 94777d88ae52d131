//! The account of a count, or of a table of them.

use std::collections::BTreeMap;

use super::board::{self, Account, BY_COUNT, COUNT};
use super::family::fails_at;
use crate::evaluate::Evidence;
use crate::evaluate::claims::fact::Fact;
use crate::evaluate::claims::prover::Prover;
use crate::scope::{Closed, Family, Scope};
use crate::value::{Count, Counting};
use crate::words;
use Counting::{Directed, Distinct, Numbered, Undirected};

/// The work that each count gets, when it only serves to explain a wrong one.
const BRIEF_COUNT: u64 = 5_000_000;

pub fn one(
    fact: &Fact,
    scope: &Scope,
    counting: Counting,
    claimed: &Count,
    prover: Prover,
) -> Account {
    let mut account = board::of(fact);
    // No other way of counting makes some tours into none.
    if let Some(found) = fact.count(scope, counting)
        && found != *claimed
        && *claimed != Count::default()
        && let Some(keys) = matching_keys(scope, counting, &found, claimed, prover)
    {
        let claimed = words::grouped(claimed);
        account.detail += &format!(" The count would be {claimed} with {keys}.");
    }
    account
}

/// Another convention, or `closed: either`, or both, under which the claimed count is right.
fn matching_keys(
    scope: &Scope,
    counting: Counting,
    found: &Count,
    claimed: &Count,
    prover: Prover,
) -> Option<String> {
    let matches = |other: &Scope, way: Counting| match numberings(scope, counting)
        .zip(numberings(scope, way))
    {
        _ if other.supports(way).is_err() => false,
        Some((given, each)) if other == scope => &found.0 * given == &claimed.0 * each,
        _ => (prover
            .searches
            .count(other, way, &prover.meter.glance(BRIEF_COUNT)))
        .is_ok_and(|count| count == *claimed),
    };
    let way_for = |scope| {
        let mut others = [Numbered, Directed, Undirected, Distinct]
            .into_iter()
            .filter(|&way| way != counting);
        let way = others.find(|&way| matches(scope, way))?;
        Some(format!("“counting: {way}”"))
    };
    let either = scope.clone().with_closed(Closed::Either);
    way_for(scope).or_else(|| match either != *scope {
        true if matches(&either, counting) => Some("“closed: either”".into()),
        true => Some(format!("“closed: either” and {}", way_for(&either)?)),
        false => None,
    })
}

/// How many numbered tours count as one, if that is the same for all of the scope's.
fn numberings(scope: &Scope, counting: Counting) -> Option<usize> {
    let squares = scope.board().square_count();
    let starts = if scope.closed == Closed::Yes {
        squares
    } else {
        1
    };
    match counting {
        _ if !scope.rules.is_empty() || squares < 3 => None,
        Numbered => Some(1),
        Directed => Some(starts),
        Undirected => Some(2 * starts),
        Distinct => None,
    }
}

pub fn table(
    table: &Fact,
    family: &Family,
    counting: Counting,
    claimed: &BTreeMap<u32, Count>,
    failure: Option<u32>,
    prover: Prover,
) -> Account {
    let Fact::Counts(known) = table else {
        return board::of(table);
    };
    let counted = known.values().filter(|row| matches!(row, Fact::Count(..)));
    let method = match counted.count() {
        0 => "An argument that there is no tour",
        all if all == known.len() => COUNT,
        _ => "Exact count, or an argument that there is no tour",
    };
    let mut account =
        Account::new(method, board::convention(family.least(), counting)).computed(BY_COUNT);
    let mut rows = Vec::new();
    for (&n, fact) in known {
        let Ok(scope) = family.member(n) else {
            continue;
        };
        let count = fact.count(&scope, counting).unwrap_or_default();
        let mut shown = words::grouped(&count);
        if count != claimed[&n] {
            shown += &format!(", not {}", words::grouped(&claimed[&n]));
        }
        if failure == Some(n) {
            let is_least = claimed.range(..n).all(|(n, _)| known.contains_key(n));
            account.fails_at = Some(fails_at(n, is_least));
            account.detail = one(fact, &scope, counting, &claimed[&n], prover).detail;
        }
        rows.push(vec![n.to_string(), shown, board::of(fact).method]);
    }
    let mut header = vec!["N".into(), format!("Tours, {counting}"), "Method".into()];
    if rows.iter().all(|row| row[2] == COUNT) {
        rows.iter_mut()
            .chain([&mut header])
            .for_each(|row| row.truncate(2));
    }
    account.evidence.push(Evidence::Table { header, rows });
    account
}
