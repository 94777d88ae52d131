//! Claims and figures are numbered on each page, in the order in which it shows them.

use std::collections::HashMap;

use super::model::ClaimKind;
use crate::book::{Assertion, Book, ClaimItem, ItemRef, Kind};
use crate::evaluate::{ClaimResult, Results, Verdict};

pub struct Numbering<'a> {
    book: &'a Book,
    results: &'a Results,
    labels: HashMap<ItemRef, Option<String>>,
    claims: usize,
    figures: usize,
}

impl<'a> Numbering<'a> {
    pub fn new(book: &'a Book, results: &'a Results) -> Self {
        Self {
            book,
            results,
            labels: HashMap::new(),
            claims: 0,
            figures: 0,
        }
    }

    pub fn has_met(&self, item: &ItemRef) -> bool {
        self.labels.contains_key(item)
    }

    /// `Figure 3`. An item that is shown again keeps its label, and some kinds have none.
    pub fn label(&mut self, item: &ItemRef) -> Option<String> {
        let next = || {
            let (noun, last) = match item.kind {
                Kind::Claim => {
                    let id = &item.id;
                    let kind = claim_kind(&self.book.claims[id], &self.results.claims[id]);
                    (kind.noun(), &mut self.claims)
                }
                Kind::Figure | Kind::Chart | Kind::Tour => ("Figure", &mut self.figures),
                _ => return None,
            };
            *last += 1;
            Some(format!("{noun} {last}"))
        };
        let label = self.labels.entry(item.clone()).or_insert_with(next);
        label.clone()
    }
}

/// A claim that its author expects to be wrong is no theorem, since the prose round it says so.
pub fn claim_kind(claim: &ClaimItem, result: &ClaimResult) -> ClaimKind {
    match &claim.assertion {
        _ if result.verdict != Verdict::Proved || claim.expect_refuted => ClaimKind::Claim,
        Assertion::ExistsForEach { range, .. } if !range.is_finite() => ClaimKind::Theorem,
        Assertion::Recurrence(claim) if !claim.range.is_finite() => ClaimKind::Theorem,
        Assertion::ExistsForEachSize { rectangles, .. } if !rectangles.range().is_finite() => {
            ClaimKind::Theorem
        }
        _ => ClaimKind::Proposition,
    }
}
