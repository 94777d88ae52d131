//! A family that is being settled, and the methods that settle infinitely many N at once.

use crate::book::Method;
use crate::budget::Stop;
use crate::evaluate::claims::established::Cover;
use crate::evaluate::claims::prover::Prover;
use crate::evaluate::claims::unsettled::Unsettled;
use crate::proof::{Argument, Gap};
use crate::scope::Family;
use crate::value::NSet;

/// The states that a sweep may make just to give a false claim its true value. Five rows need fewer.
const BRIEF_SWEEP: u64 = 12_000_000;
/// The same, to find a lesser counterexample or to save trying many boards.
const LONGER_SWEEP: u64 = 50_000_000;

pub struct Survey<'a> {
    pub cover: Cover,
    /// What is claimed.
    pub with_tour: &'a NSet,
    pub prover: Prover<'a>,
    /// Where the author's proofs for every N fail.
    pub gaps: Vec<String>,
    /// Why the first single board that was tried in vain is open.
    pub stuck: Option<Unsettled>,
    /// Why a sweep that was wanted gave nothing.
    pub unswept: Option<Stop>,
}

impl<'a> Survey<'a> {
    pub fn new(family: &Family, range: &NSet, with_tour: &'a NSet, prover: Prover<'a>) -> Self {
        Self {
            cover: Cover::new(family, range),
            with_tour,
            prover,
            gaps: Vec::new(),
            stuck: None,
            unswept: None,
        }
    }

    pub fn least_counterexample(&self) -> Option<u32> {
        self.cover.least_against(self.with_tour)
    }

    pub fn apply_general_proofs(&mut self) -> Result<(), Unsettled> {
        let own =
            [Argument::Colour, Argument::RowParity, Argument::LineParity].map(Method::Argument);
        let Self { cover, prover, .. } = self;
        for method in if prover.proof.is_empty() {
            &own
        } else {
            prover.proof
        } {
            let added = match method {
                Method::Search | Method::Tour(_) => continue,
                Method::Argument(argument) => match cover.add_argument(argument, prover.meter) {
                    Ok(()) => Ok(()),
                    Err(failure) => {
                        let Gap(gap) = failure.gap()?;
                        Err(format!("{argument} does not hold for every N: {gap}"))
                    }
                },
                Method::Construction(id) => prover.with_induction(id, |induction| {
                    Ok(cover.add_induction(id, induction).map_err(Gap)?)
                })?,
            };
            self.gaps.extend(added.err());
        }
        Ok(())
    }

    /// A sweep may be hopeless, so it gets the whole budget only if nothing else can give a verdict.
    pub fn sweep_allowance(&self) -> Option<u64> {
        let open = self.cover.unsettled();
        match self.least_counterexample() {
            Some(n) if open.least().is_none_or(|open| open > n) => Some(BRIEF_SWEEP),
            Some(_) => Some(LONGER_SWEEP),
            None => open.is_finite().then_some(LONGER_SWEEP),
        }
    }

    pub fn try_sweep(&mut self, allowance: Option<u64>) -> Result<(), Stop> {
        let limited = allowance.map(|states| self.prover.meter.glance(states));
        let meter = limited.as_ref().unwrap_or(self.prover.meter);
        match self.cover.add_sweep(Prover {
            meter,
            ..self.prover
        }) {
            Ok(None) => {}
            Ok(Some(n)) => {
                let bug = format!("two methods disagree about N = {n}, which is a bug in tourbook");
                return Err(Stop::Unhandled(bug));
            }
            Err(stop) => self.unswept = Some(stop),
        }
        Ok(())
    }
}
