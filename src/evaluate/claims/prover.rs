//! The author's `proof`, and the means to check it.

use super::unsettled::Unsettled;
use crate::book::Method;
use crate::budget::{Meter, Stop};
use crate::construction::Construction;
use crate::evaluate::cached::Searches;
use crate::evaluate::items::Items;
use crate::evaluate::{Obstacle, Standing};
use crate::proof::{Failure, Refutation};
use crate::scope::{Scope, ScopeKeys};
use crate::tour::Path;
use crate::words;

/// Once a family cannot be settled, so many of its boards are tried for a counterexample.
pub const BOARDS_TRIED: usize = 16;
/// The search nodes that each of those gets.
const BRIEF_SEARCH: u64 = 200_000;

#[derive(Clone, Copy)]
pub struct Prover<'a> {
    /// Empty when the tool is to choose.
    pub proof: &'a [Method],
    pub items: &'a Items<'a>,
    pub searches: &'a Searches<'a>,
    pub meter: &'a Meter,
}

impl Prover<'_> {
    pub fn may_search(&self) -> bool {
        self.proof.is_empty() || self.proof.contains(&Method::Search)
    }

    /// An author who asks for a search alone, or for the record's answers, gets the sweep.
    pub fn may_find_blocks(&self) -> bool {
        self.proof != [Method::Search] && !self.searches.is_slow()
    }

    /// Does some work with this meter, or with a brief search's share of it.
    pub fn briefly<T>(self, is_brief: bool, work: impl FnOnce(Prover) -> T) -> T {
        let brief = self.meter.glance(BRIEF_SEARCH);
        let meter = if is_brief { &brief } else { self.meter };
        work(Prover { meter, ..self })
    }

    pub fn unaided(self) -> Self {
        Self { proof: &[], ..self }
    }

    /// The author's arguments that rule out every tour of a scope, and where the others fail.
    pub fn arguments(&self, scope: &Scope) -> Result<(Vec<Refutation>, Vec<String>), Stop> {
        let (mut refutations, mut gaps) = (Vec::new(), Vec::new());
        for method in self.proof {
            if let Method::Argument(argument) = method {
                match argument.check(scope, self.meter) {
                    Ok(refutation) => refutations.push(refutation),
                    Err(failure) => gaps.push(format!("{argument} fails: {}", failure.gap()?.0)),
                }
            }
        }
        Ok((refutations, gaps))
    }

    /// Uses a construction that is proved. The inner error is a gap.
    pub fn with_induction<T>(
        &self,
        id: &str,
        work: impl FnOnce(&Construction) -> Result<T, Failure>,
    ) -> Result<Result<T, String>, Unsettled> {
        let result = match &*self.items.construction(id) {
            Ok(induction) => match work(induction) {
                Ok(done) => Ok(done),
                Err(failure) => Err(failure.gap()?.0),
            },
            Err(unproved) if unproved.standing == Standing::Wrong => {
                Err(unproved.flaws[0].message.clone())
            }
            Err(unproved) => return Err(waits_for(id, &unproved.flaws[0].message)),
        };
        Ok(result.map_err(|gap| format!("the construction `{id}` fails: {gap}")))
    }

    /// The path of one of the book's tours, faults and all.
    pub fn path(&self, id: &str) -> Result<Path, Unsettled> {
        match self.items.tour(id) {
            Ok(tour) => Ok(tour.path),
            Err(why) => Err(waits_for(
                id,
                &format!("there is no tour {id}: {}", why.reason),
            )),
        }
    }

    /// The scope of a `fits` claim.
    pub fn scope_to_fit(&self, tour: &str, keys: &ScopeKeys) -> Result<Scope, Unsettled> {
        Ok(keys.scope_to_fit(self.path(tour)?.board())?)
    }
}

pub fn waits_for(id: &str, clause: &str) -> Unsettled {
    Unsettled::Open(words::sentence(clause), Obstacle::Item(id.into()))
}
