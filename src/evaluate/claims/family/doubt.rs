//! Why a claim about a family is flawed or undecided.

use super::{Survey, swept};
use crate::book::Method;
use crate::evaluate::claims::{Doubt, exists, lower_first};
use crate::scope::Scope;

impl Survey<'_> {
    pub(super) fn require_all_settled(&self) -> Result<(), Doubt> {
        let open = self.unsettled();
        let did_nothing = self.parts.iter().all(|part| part.is_leftover());
        if !self.bench.may_search() && (did_nothing || !open.is_finite()) {
            return Err(Doubt::Gaps(self.describe_gaps()));
        }
        let Some(first_open) = open.least() else {
            return Ok(());
        };
        let checked = self.range.iter().take_while(|&n| n < first_open).last();
        let checked =
            checked.map(|last| format!("It holds for every N of its range up to {last}. "));
        let reason = match &self.stuck {
            Some((n, reason)) if open.is_finite() => format!("For N = {n}, {}", lower_first(reason)),
            _ => "No argument that was tried covers all the rest, and checking boards one by one never can.".into(),
        };
        let unswept = (self.unswept.as_ref().filter(|_| !open.is_finite()))
            .map(|stop| format!(" {}", swept::unswept(stop)));
        Err(Doubt::Open(
            checked.unwrap_or_default() + &reason + &unswept.unwrap_or_default(),
        ))
    }

    fn describe_gaps(&self) -> Vec<String> {
        let missed = self.range.without(&self.sizes(|part| !part.is_leftover()));
        let mut gaps = if missed.is_finite() {
            self.gaps_at(missed.least())
        } else {
            self.gaps.clone()
        };
        if gaps.is_empty() {
            gaps.push(format!("the proof leaves out {}", missed.in_words()));
            let lacking = missed.intersection(self.with_tour);
            let constructs = self
                .bench
                .proof
                .iter()
                .any(|method| matches!(method, Method::Construction(_)));
            if let Some(n) = lacking
                .iter()
                .find(|&n| constructs && n > lacking.settled())
            {
                gaps.push(format!(
                    "no base and steps add up to N = {n}, so a base or a step is missing"
                ));
            }
        }
        gaps
    }

    fn gaps_at(&self, n: Option<u32>) -> Vec<String> {
        let scope: Option<(u32, Scope)> = n.and_then(|n| Some((n, self.family.member(n).ok()?)));
        match scope.map(|(n, scope)| (n, exists::establish(&scope, self.bench))) {
            Some((n, Err(Doubt::Gaps(gaps)))) => gaps
                .iter()
                .map(|gap| format!("for N = {n}, {gap}"))
                .collect(),
            _ => self.gaps.clone(),
        }
    }
}
