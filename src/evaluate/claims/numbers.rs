//! Counts, starting squares and longest paths, by the author's means.

use std::collections::BTreeMap;

use super::established::Established;
use super::prover::Prover;
use super::unsettled::Unsettled;
use crate::book::Method;
use crate::budget::Stop;
use crate::scope::{Family, Scope};
use crate::value::Counting;

/// An argument that there is no tour at all, or else a search, if the author allows one.
pub fn unless_refuted(
    scope: &Scope,
    prover: Prover,
    search: impl FnOnce() -> Result<Established, Stop>,
) -> Result<Established, Unsettled> {
    let (mut refutations, gaps) = prover.arguments(scope)?;
    if prover.proof.is_empty() {
        refutations.extend(prover.searches.refute(scope, prover.meter)?);
    }
    if let Some(refuted) = Established::by_refutations(refutations) {
        return Ok(refuted);
    }
    require_search(gaps, prover)?;
    Ok(search()?)
}

pub fn require_search(mut gaps: Vec<String>, prover: Prover) -> Result<(), Unsettled> {
    if prover.may_search() {
        return Ok(());
    }
    let example = prover.proof.iter().find_map(|method| match method {
        Method::Construction(_) => Some("a construction"),
        Method::Tour(_) => Some("an example"),
        Method::Search | Method::Argument(_) => None,
    });
    gaps.extend(example.map(|it| format!("{it} shows only that a tour exists")));
    gaps.push("this value needs `search` as its proof".into());
    Err(Unsettled::Gaps(gaps))
}

pub fn count(scope: &Scope, counting: Counting, prover: Prover) -> Result<Established, Unsettled> {
    unless_refuted(scope, prover, || {
        Established::count(scope, counting, prover)
    })
}

/// The counts that could be made, and why the first of the others could not.
pub fn table(
    family: &Family,
    counting: Counting,
    sizes: impl Iterator<Item = u32>,
    prover: Prover,
) -> Result<(Established, Option<Unsettled>), Unsettled> {
    let (mut rows, mut first_open) = (BTreeMap::new(), None);
    for n in sizes {
        let scope = family.member(n).map_err(Unsettled::too_large);
        match scope.and_then(|scope| count(&scope, counting, prover)) {
            Ok(row) => drop(rows.insert(n, row)),
            Err(open @ Unsettled::Open(..)) => first_open = first_open.or(Some(open.at(n))),
            Err(other) => return Err(other),
        }
    }
    Ok((Established::counts(rows), first_open))
}
