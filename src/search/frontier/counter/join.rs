//! Counting the pairs of halves that make one loop.

use std::ops::Range;

use num_bigint::BigUint;

use super::large_join::{self, MOST_PATHS, Spreader};
use super::layer::Layer;
use super::memory::Memory;
use super::pairing::{Change, Kernel, NARROW, NONE, Pairing, Relink, ends_of, without_path};
use super::plan::{CutPlan, Motion};
use super::state_block::{Group, StateBlock};
use super::step::{Pattern, unit};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// The most patterns in a task.
const TASK: usize = 64;
/// The clock is read after about this many pairs of halves.
const BETWEEN_CHECKS: usize = 1 << 24;
/// Groups with fewer states than this take no memory worth counting.
const SMALL: usize = 4096;
const BYTES_A_STATE: usize = 40;

/// The loops that cross the middle with one of `tops`, or with a pattern that one of those stands for.
pub fn join<K: Kernel>(
    kernel: K,
    plan: &CutPlan,
    [top, bottom]: [&Layer; 2],
    tops: &[Pattern],
    memory: &Memory,
    progress: &Range<f64>,
) -> Result<BigUint, Stop> {
    let (top, bottom) = (top.finder(), bottom.finder());
    let groups = |pattern| [top(pattern), bottom(plan.partner(pattern))];
    let is_divided = |&pattern: &Pattern| {
        let ends = ends_of(pattern);
        ends > 2 * MOST_PATHS && must_divide(ends, groups(pattern))
    };
    // The largest groups are begun first, and their parts are shared among the threads.
    let _room = memory.reserve(2 * size_of_val(tops))?;
    let (large, small): (Vec<_>, Vec<_>) = tops.iter().copied().partition(is_divided);
    let parts =
        (large.chunks(1)).flat_map(|one| (1..ends_of(one[0])).map(move |mate| (one, Some(mate))));
    let tasks = Vec::from_iter(parts.chain(small.rchunks(TASK).map(|some| (some, None))));
    let totals = share_out_with(tasks.len(), memory.meter, |task, scratch| {
        let (joiner, flipped): &mut (Joiner, Vec<Pairing>) = scratch;
        let (patterns, mate) = tasks[task];
        memory.meter.spend(0)?;
        memory.meter.report_within(progress, task, tasks.len());
        for &pattern in patterns {
            let ([above, mut below], ends) = (groups(pattern), ends_of(pattern));
            let states = above.pairings.len() + below.pairings.len();
            let _room = (states > SMALL)
                .then(|| memory.reserve(states * BYTES_A_STATE))
                .transpose()?;
            if let Some(flip) = &plan.flip {
                let relink = renumbering(flip, plan.partner(pattern), plan.whole - pattern);
                flipped.clear();
                relink.apply(kernel, below.pairings, flipped);
                below.pairings = flipped;
            }
            let times = (plan.stands_for(pattern)).expect("only such patterns are joined");
            match mate {
                Some(mate) => joiner.add_part(kernel, ends, mate, [above, below], times, memory)?,
                None => joiner.add(kernel, ends, [above, below], times, memory)?,
            }
        }
        Ok(joiner.take())
    });
    totals.into_iter().sum()
}

/// Whether two groups are better joined in parts that have one path fewer.
fn must_divide(ends: usize, [above, below]: [Group; 2]) -> bool {
    let pairs = above.pairings.len().saturating_mul(below.pairings.len());
    ends > NARROW || (ends > 2 * MOST_PATHS && large_join::pays(ends - 2, pairs / (2 * ends)))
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
#[derive(Default)]
pub struct Joiner {
    weights: Vec<u32>,
    totals: Vec<u64>,
    spreader: Spreader,
    /// The count so far, in base 2^32 and not yet carried.
    columns: Vec<u128>,
}

impl Joiner {
    /// The count so far, which then begins again.
    pub fn take(&mut self) -> BigUint {
        let columns = self.columns.drain(..).rev();
        columns.fold(BigUint::ZERO, |total, column| (total << 32) + column)
    }

    /// Adds the loops in which the one half pairs end 0 with `mate`. That path acts on the other half
    /// as an edge would, and then both have two ends fewer.
    pub fn add_part<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        mate: usize,
        groups: [Group; 2],
        times: u32,
        memory: &Memory,
    ) -> Result<(), Stop> {
        memory.meter.spend(0)?;
        let [mut more, mut fewer] = groups;
        if more.pairings.len() < fewer.pairings.len() {
            std::mem::swap(&mut more, &mut fewer);
        }
        let [mut one, mut other] = [more, fewer].map(|group| StateBlock {
            limbs: group.limbs,
            ..StateBlock::default()
        });
        for (place, &pairing) in more.pairings.iter().enumerate() {
            if let Some(rest) = without_path(ends, pairing, mate) {
                one.push(rest, more, place);
            }
        }
        if one.pairings.is_empty() {
            return Ok(());
        }
        let mut joined = Vec::new();
        Relink::new(Change::Join(0, mate), ends - 2).apply(kernel, fewer.pairings, &mut joined);
        for (place, pairing) in joined.into_iter().enumerate() {
            if pairing != NONE {
                other.push(pairing, fewer, place);
            }
        }
        self.add(
            kernel,
            ends - 2,
            [one.as_group(), other.as_group()],
            times,
            memory,
        )
    }

    fn add<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        [mut above, mut below]: [Group; 2],
        times: u32,
        memory: &Memory,
    ) -> Result<(), Stop> {
        // Without ends, each half would be loops of its own, and those were dropped.
        if above.pairings.is_empty() || below.pairings.is_empty() {
            return Ok(());
        }
        if must_divide(ends, [above, below]) {
            let part = |mate| self.add_part(kernel, ends, mate, [above, below], times, memory);
            return (1..ends).try_for_each(part);
        }
        // Either half will do as the bottom, whose states cost more.
        if above.pairings.len() < below.pairings.len() {
            std::mem::swap(&mut above, &mut below);
        }
        let length = self.columns.len().max(above.limbs + below.limbs + 1);
        self.columns.resize(length, 0);
        for low in 0..below.limbs {
            self.weights.clear();
            (self.weights).extend(below.weights[low..].iter().step_by(below.limbs));
            self.totals.clear();
            let (tops, bottoms) = (above.pairings, below.pairings);
            let (spreader, weights, totals) = (&mut self.spreader, &self.weights, &mut self.totals);
            if large_join::pays(ends, tops.len().saturating_mul(bottoms.len())) {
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
