//! Dividing a count into cases, for shards and passes.
//!
//! A case says how many edges the top gives to the first few nodes of the middle. Every loop is in just
//! one case. The plan puts first the nodes that both sweeps finish with soonest, and from then on the
//! sweeps of two cases have no state in common.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::CutPlan;
use super::step::{Pattern, unit};
use crate::budget::{Meter, Stop};
use crate::search::parallel::{Shard, share_out_with};

/// Where cases cost little, none is more than this part of a shard, so that errors in their sizes cancel.
pub const CASES_A_SHARD: f64 = 4.0;
/// Each case's cost is guessed, unless that would take a walk over more nodes than this.
const EFFORT: usize = 500_000;
/// No case that is a smaller share of the whole than this is divided.
const LEAST_SHARE: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// The bits of a pattern that are fixed, and what they are.
    pub mask: Pattern,
    pub value: Pattern,
    /// A guess at its share of the whole count's largest layers.
    pub share: f64,
}

impl Case {
    pub const WHOLE: Self = Self {
        mask: 0,
        value: 0,
        share: 1.0,
    };

    /// How many nodes it fixes.
    pub fn depth(self) -> usize {
        self.mask.count_ones() as usize / 2
    }

    /// The same case, as the sweep that makes the bottom's halves sees it.
    fn partner(self, plan: &CutPlan) -> Self {
        let mask = (plan.flip.as_ref()).map_or(self.mask, |flip| flip.apply(self.mask));
        let value = plan.partner(self.value) & mask;
        Self {
            mask,
            value,
            ..self
        }
    }

    /// Whether one sweep makes both its tops and its bottoms.
    fn is_own_partner(self, plan: &CutPlan) -> bool {
        let partner = self.partner(plan);
        plan.flip.is_some() && (partner.mask, partner.value) == (self.mask, self.value)
    }

    /// The sweeps that make its tops and its bottoms: which side, and the case as that sees it.
    pub fn sweeps(self, plan: &CutPlan) -> impl Iterator<Item = (usize, Self)> {
        let bottom = (usize::from(plan.flip.is_none()), self.partner(plan));
        std::iter::once((0, self)).chain((!self.is_own_partner(plan)).then_some(bottom))
    }

    /// A guess at its time. Unlike its share, this has the early layers, which other cases repeat.
    fn cost(self, plan: &CutPlan, meter: &Meter) -> Result<f64, Stop> {
        let states = |(side, case): (_, Self)| plan.guess(side, [case.mask, case.value], meter);
        let root = self
            .sweeps(plan)
            .map(states)
            .sum::<Result<f64, _>>()?
            .sqrt();
        // Measured times grow about as this power of the guess.
        Ok(root * root.sqrt())
    }

    /// Smaller cases that have all its loops between them, unless it is too small to divide.
    pub fn parts(self, plan: &CutPlan) -> Option<Vec<Self>> {
        let place = plan.odds.len().checked_sub(self.depth() + 1)?;
        (self.share > LEAST_SHARE).then_some(())?;
        let mut parts = Vec::from_iter(self.fixing(plan, place));
        // A node is fixed along with its image, since only then can a case stand for its partner.
        if self.is_own_partner(plan) && plan.flip.as_ref()?.places[place] + 1 == place {
            parts = Vec::from_iter(parts.iter().flat_map(|part| part.fixing(plan, place - 1)));
        }
        parts.retain(|part| !plan.is_stood_for(part.mask, part.value));
        for part in &mut parts {
            part.share *= if part.is_own_partner(plan) { 1.0 } else { 2.0 };
        }
        let sum: f64 = parts.iter().map(|part| part.share).sum();
        for part in &mut parts {
            part.share *= self.share / sum;
        }
        Some(parts)
    }

    fn fixing(self, plan: &CutPlan, place: usize) -> impl Iterator<Item = Self> {
        let odds = (0..).zip(plan.odds[place]).filter(|&(_, odds)| odds > 0.0);
        odds.map(move |(edges, odds)| Self {
            mask: self.mask | (3 * unit(place)),
            value: self.value | (edges * unit(place)),
            share: self.share * odds,
        })
    }
}

/// The cases of one shard. They depend on nothing but the plan and the shard.
pub fn of_shard(
    plan: &CutPlan,
    Shard { part, parts }: Shard,
    meter: &Meter,
) -> Result<Vec<Case>, Stop> {
    let (mut waiting, mut cases) = (vec![Case::WHOLE], Vec::new());
    let each = if plan.costs.divides_well {
        CASES_A_SHARD
    } else {
        0.5
    };
    while let Some(case) = waiting.pop() {
        let is_large = parts > 1 && case.share * f64::from(parts) * each >= 1.0;
        match is_large.then(|| case.parts(plan)).flatten() {
            Some(parts) => waiting.extend(parts),
            None => cases.push(case),
        }
    }
    if parts == 1 {
        return Ok(cases);
    }
    let is_quick = cases.len().saturating_mul(plan.node_count()) <= EFFORT;
    let costed = share_out_with(cases.len(), meter, |index, _: &mut ()| {
        let case = cases[index];
        let cost = if is_quick {
            case.cost(plan, meter)?
        } else {
            case.share
        };
        Ok((cost, case))
    });
    let mut costed = costed.into_iter().collect::<Result<Vec<_>, _>>()?;
    // The largest are dealt first, each to the shard that has least. Positive floats sort as their bits do.
    costed.sort_by_key(|(cost, _)| Reverse(cost.to_bits()));
    let mut loads = BinaryHeap::from_iter((1..=parts).take(cases.len()).map(|at| Reverse((0, at))));
    costed.retain(|(cost, _)| {
        let Reverse((load, shard)) = &mut *loads.peek_mut().expect("there is a shard for a case");
        *load = (f64::from_bits(*load) + cost).to_bits();
        *shard == part
    });
    Ok(costed.into_iter().map(|(_, case)| case).collect())
}
