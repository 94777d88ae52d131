//! Counting the pairs of halves that make one loop.

use std::ops::Range;

use num_bigint::BigUint;

use super::large_join::{self, Spreader};
use super::layer::Layer;
use super::memory::Memory;
use super::pairing::{Kernel, Pairing, Relink, ends_of};
use super::plan::{Bottom, CutPlan, Motion};
use super::state_block::Group;
use super::step::{Pattern, unit};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// Patterns to a task.
const TASK: usize = 64;
/// The clock is read after about this many pairs of halves.
const BETWEEN_CHECKS: usize = 1 << 24;
/// Groups with fewer states than this take no memory worth counting.
const SMALL: usize = 4096;

/// The loops that cross the middle with one of `tops`, or with a pattern that one of those stands for.
pub fn join<K: Kernel>(
    kernel: K,
    plan: &CutPlan,
    [top, bottom]: [&Layer<K::Pairing>; 2],
    tops: &[Pattern],
    memory: &Memory,
    progress: &Range<f64>,
) -> Result<BigUint, Stop> {
    let (count, top, bottom) = (tops.len().div_ceil(TASK), top.finder(), bottom.finder());
    let parts = share_out_with(
        count,
        memory.meter,
        |task, joiner: &mut Joiner<K::Pairing>| {
            memory.meter.spend(0)?;
            memory.meter.report_within(progress, task, count);
            // The largest groups tend to come last, so they are begun first.
            for &pattern in tops[(count - 1 - task) * TASK..].iter().take(TASK) {
                let partner = plan.partner(pattern);
                let (above, below) = (top(pattern), bottom(partner));
                let states = above.pairings.len() + below.pairings.len();
                let bytes = states * (size_of::<K::Pairing>() + 32);
                let _room = (states > SMALL)
                    .then(|| memory.reserve(bytes))
                    .transpose()?;
                let mut flipped = std::mem::take(&mut joiner.flipped);
                let mut below = below;
                if let Bottom::Image(flip) = &plan.bottom {
                    let relink = kernel.prepare(&renumbering(flip, partner, plan.whole - pattern));
                    let flip = |&pairing| kernel.apply(&relink, pairing).0;
                    flipped.clear();
                    kernel.within(
                        #[inline(always)]
                        || flipped.extend(below.pairings.iter().map(flip)),
                    );
                    below.pairings = &flipped;
                }
                let times = plan
                    .stands_for(pattern)
                    .expect("only such patterns are joined");
                joiner.add(kernel, ends_of(pattern), [above, below], times, memory)?;
                joiner.flipped = flipped;
            }
            let columns = joiner.columns.drain(..).rev();
            Ok(columns.fold(BigUint::ZERO, |total, column| (total << 32) + column))
        },
    );
    parts.into_iter().sum()
}

/// What a motion does to the ends of a pattern, whose image is `moved`.
fn renumbering(motion: &Motion, pattern: Pattern, moved: Pattern) -> Relink {
    let ends = (0..)
        .zip(&motion.places)
        .filter(|&(from, _)| pattern & unit(from) != 0);
    Relink::renumbering(
        ends.map(|(_, &to)| ends_of(moved & (unit(to) - 1)))
            .enumerate(),
    )
}

/// One thread's space for joining.
struct Joiner<P> {
    flipped: Vec<P>,
    weights: Vec<u32>,
    totals: Vec<u64>,
    spreader: Spreader,
    /// The count so far, in base 2^32 and not yet carried.
    columns: Vec<u128>,
}

impl<P> Default for Joiner<P> {
    fn default() -> Self {
        Self {
            flipped: Vec::new(),
            weights: Vec::new(),
            totals: Vec::new(),
            spreader: Spreader::default(),
            columns: Vec::new(),
        }
    }
}

impl<P: Pairing> Joiner<P> {
    fn add<K: Kernel<Pairing = P>>(
        &mut self,
        kernel: K,
        ends: usize,
        [above, below]: [Group<P>; 2],
        times: u32,
        memory: &Memory,
    ) -> Result<(), Stop> {
        // Without ends, each half would be loops of its own, and those were dropped.
        if above.pairings.is_empty() || below.pairings.is_empty() {
            return Ok(());
        }
        let length = self.columns.len().max(above.limbs + below.limbs + 1);
        self.columns.resize(length, 0);
        for low in 0..below.limbs {
            self.weights.clear();
            (self.weights).extend(below.weights[low..].iter().step_by(below.limbs));
            self.totals.clear();
            let (tops, bottoms) = (above.pairings, below.pairings);
            let (spreader, weights, totals) = (&mut self.spreader, &self.weights, &mut self.totals);
            if large_join::pays(ends, tops.len() * bottoms.len()) {
                kernel.within(
                    #[inline(always)]
                    || spreader.partners(kernel, ends, tops, bottoms, weights, totals),
                );
            } else {
                for tops in tops.chunks(BETWEEN_CHECKS.div_ceil(bottoms.len())) {
                    kernel.partners(ends, tops, bottoms, weights, totals);
                    if totals.len() < above.pairings.len() {
                        memory.meter.spend(0)?;
                    }
                }
            }
            for high in 0..above.limbs {
                let ways = self
                    .totals
                    .iter()
                    .zip(above.weights[high..].iter().step_by(above.limbs));
                let sum: u128 = ways
                    .map(|(&total, &limb)| u128::from(total) * u128::from(limb))
                    .sum();
                self.columns[low + high] += u128::from(sum as u64) * u128::from(times);
                self.columns[low + high + 2] += (sum >> 64) * u128::from(times);
            }
        }
        Ok(())
    }
}
