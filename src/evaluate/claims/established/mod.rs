//! What is established. Only this module can make one, and each way of making one either runs a
//! checker or an engine, or takes what only a checker can make.

mod board_cover;
mod cover;

use std::collections::BTreeMap;
use std::ops::Deref;

pub use board_cover::BoardCover;
pub use cover::Cover;

use super::fact::{Fact, Finder};
use super::prover::Prover;
use super::unsettled::Unsettled;
use crate::book::RecurrenceClaim;
use crate::budget::{Meter, Stop};
use crate::expression::Expression;
use crate::grade;
use crate::proof::Refutation;
use crate::scope::Scope;
use crate::search::Answer;
use crate::tour::{Path, Tour};
use crate::value::{Counting, Decimal};

/// A fact that is known to be true. It can be read, and never changed.
pub struct Established(Fact);

impl Deref for Established {
    type Target = Fact;

    fn deref(&self) -> &Fact {
        &self.0
    }
}

impl Established {
    /// Nothing unless the tour is one of the scope's.
    pub fn by_tour(
        scope: &Scope,
        tour: Tour,
        finder: Finder,
        meter: &Meter,
    ) -> Result<Option<Self>, Stop> {
        let is_admitted = scope.test(&tour, Some(meter))?;
        Ok(is_admitted.then(|| Self(Fact::Tour(scope.clone(), tour, finder))))
    }

    pub fn by_refutations(refutations: Vec<Refutation>) -> Option<Self> {
        (!refutations.is_empty()).then_some(Self(Fact::Refuted(refutations)))
    }

    /// An author who gives a proof and comes to this has asked for a search, and no argument.
    pub fn by_search(scope: &Scope, prover: Prover) -> Result<Self, Stop> {
        let (searches, meter) = (prover.searches, prover.meter);
        let answer = match prover.proof {
            [] => searches.decide(scope, meter)?,
            _ => (searches.find(scope, meter)?).map_or(Answer::Exhausted, Answer::Found),
        };
        Ok(Self(match answer {
            Answer::Found(tour) => Fact::Tour(scope.clone(), tour, Finder::Search),
            Answer::Refuted(refutation) => Fact::Refuted(vec![*refutation]),
            Answer::Exhausted => Fact::Exhausted(scope.clone()),
        }))
    }

    pub fn count(scope: &Scope, counting: Counting, prover: Prover) -> Result<Self, Stop> {
        let count = prover.searches.count(scope, counting, prover.meter)?;
        Ok(Self(Fact::Count(scope.clone(), counting, count)))
    }

    pub fn counts(rows: BTreeMap<u32, Self>) -> Self {
        let rows = rows.into_iter().map(|(n, row)| (n, row.0));
        Self(Fact::Counts(rows.collect()))
    }

    pub fn recurrence(claim: &RecurrenceClaim, prover: Prover) -> Result<Self, Stop> {
        let (family, range, searches) = (&claim.family, &claim.range, prover.searches);
        let finding = searches.recurrence(
            family,
            claim.counting,
            range,
            &claim.recurrence,
            prover.meter,
        )?;
        Ok(Self(Fact::Recurrence(Box::new(claim.clone()), finding)))
    }

    pub fn starts(scope: &Scope, prover: Prover) -> Result<Self, Stop> {
        let squares = prover.searches.start_squares(scope, prover.meter)?;
        Ok(Self(Fact::Starts(scope.clone(), squares)))
    }

    pub fn longest(scope: &Scope, prover: Prover) -> Result<Self, Stop> {
        let path = prover.searches.longest(scope, prover.meter)?;
        Ok(Self(Fact::Longest(scope.clone(), path)))
    }

    pub fn fit(scope: Scope, path: Path, meter: &Meter) -> Result<Self, Stop> {
        let path = path.moved_to(scope.board().clone());
        let fault = grade::first_fault(&path, &scope, Some(meter))?;
        Ok(Self(Fact::Fit(scope, path, fault)))
    }

    pub fn truth(of: &Expression, tour: Option<&str>, prover: Prover) -> Result<Self, Unsettled> {
        let truth = prover.evaluate(tour, |names| of.decide(names, prover.meter))?;
        Ok(Self(Fact::Truth(truth)))
    }

    /// It is rounded to as many places as `like` has.
    pub fn number(
        of: &Expression,
        tour: Option<&str>,
        like: &Decimal,
        prover: Prover,
    ) -> Result<Self, Unsettled> {
        let number =
            prover.evaluate(tour, |names| of.number(like.places(), names, prover.meter))?;
        Ok(Self(Fact::Number(number)))
    }

    pub fn of_every_tour(
        of: &Expression,
        scope: &Scope,
        prover: Prover,
    ) -> Result<Self, Unsettled> {
        let Fact::Tour(..) = *Self::by_search(scope, prover.unaided())? else {
            let gap = "there is no such tour, so the claim says nothing";
            return Err(Unsettled::Gaps(vec![gap.into()]));
        };
        let tour = prover.counterexample(of, scope)?;
        Ok(Self(Fact::Counterexample(tour)))
    }
}
