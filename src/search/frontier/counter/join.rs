//! Counting the pairs of halves that make one loop.

use std::ops::Range;

use num_bigint::BigUint;

use super::large_join::{self, Spreader};
use super::layer::Layer;
use super::memory::Memory;
use super::pairing::{Change, Kernel, NARROW, NONE, Pairing, Relink, ends_of, without_path};
use super::plan::{CutPlan, Motion};
use super::rank::{self, RANKED, TABLED};
use super::step::{Pattern, unit};
use super::store::{Group, keys_to_pairings};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// The most patterns in a task.
const TASK: usize = 64;
/// Tasks are smaller where there would be fewer than this.
const TASKS: usize = 1024;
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
        ends > RANKED && must_divide(ends, groups(pattern).map(|group| group.length))
    };
    // The largest groups are begun first, and their parts are shared among the threads.
    let _room = memory.reserve(2 * size_of_val(tops))?;
    let (large, small): (Vec<_>, Vec<_>) = tops.iter().copied().partition(is_divided);
    let parts =
        (large.chunks(1)).flat_map(|one| (1..ends_of(one[0])).map(move |mate| (one, Some(mate))));
    let size = (small.len() / TASKS).clamp(1, TASK);
    let tasks = Vec::from_iter(parts.chain(small.rchunks(size).map(|some| (some, None))));
    let totals = share_out_with(tasks.len(), memory.meter, |task, scratch| {
        let (joiner, [above, below]): &mut (Joiner, [Halves; 2]) = scratch;
        let (patterns, mate) = tasks[task];
        memory.meter.spend(0)?;
        memory.meter.report_within(progress, task, tasks.len());
        for &pattern in patterns {
            let (groups, ends) = (groups(pattern), ends_of(pattern));
            let states = groups[0].length + groups[1].length;
            let _room = (states > SMALL)
                .then(|| memory.reserve(states * BYTES_A_STATE))
                .transpose()?;
            above.read(groups[0]);
            below.read(groups[1]);
            if let Some(flip) = &plan.flip {
                let relink = renumbering(flip, plan.partner(pattern), plan.whole - pattern);
                below.renumber(kernel, relink);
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
fn must_divide(ends: usize, [above, below]: [usize; 2]) -> bool {
    let pairs = above.saturating_mul(below);
    ends > NARROW || (ends > RANKED && large_join::pays(ends - 2, pairs / (2 * ends)))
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

/// A copy of a group, to work on.
#[derive(Default)]
pub struct Halves {
    pub keys: Vec<u64>,
    /// The lowest limb of every weight, then the next, and so on.
    pub limbs: Vec<Vec<u32>>,
}

impl Halves {
    fn read(&mut self, group: Group) {
        group.list_keys(&mut self.keys);
        self.limbs.resize(group.limbs, Vec::new());
        for (limb, all) in self.limbs.iter_mut().enumerate() {
            all.clear();
            all.extend(group.limb(limb).map(|digit| digit as u32));
        }
    }

    /// Ranks have no table for this, so their ends are moved into place one by one.
    pub fn renumber<K: Kernel>(&mut self, kernel: K, mut relink: Relink) {
        if relink.ends > TABLED {
            return relink.apply(kernel, &std::mem::take(&mut self.keys), &mut self.keys);
        }
        for from in 1..relink.ends {
            let to = relink.new[..from].partition_point(|&new| new < relink.new[from]);
            if to < from {
                relink.new[to..=from].rotate_right(1);
                let table = rank::table(kernel, Change::Extend(from, to), relink.ends);
                (self.keys.iter_mut()).for_each(|key| *key = table[*key as usize].into());
            }
        }
    }

    /// Those to which `pairings` gives a new pairing that is not `NONE`.
    fn changed(&self, pairings: impl Iterator<Item = Pairing>) -> Self {
        let kept = pairings.enumerate().filter(|&(_, pairing)| pairing != NONE);
        let (places, keys): (Vec<_>, _) = kept.unzip();
        let limb = |all: &Vec<u32>| places.iter().map(|&place| all[place]).collect();
        let limbs = self.limbs.iter().map(limb).collect();
        Self { keys, limbs }
    }
}

/// One thread's space for joining.
#[derive(Default)]
pub struct Joiner {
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
    /// as an edge would, and then both have two ends fewer. Even so, they must be too many for tables.
    pub fn add_part<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        mate: usize,
        groups: [&Halves; 2],
        times: u32,
        memory: &Memory,
    ) -> Result<(), Stop> {
        memory.meter.spend(0)?;
        let [mut more, mut fewer] = groups;
        if more.keys.len() < fewer.keys.len() {
            std::mem::swap(&mut more, &mut fewer);
        }
        let rest = |&pairing: &Pairing| without_path(ends, pairing, mate).unwrap_or(NONE);
        let mut one = more.changed(more.keys.iter().map(rest));
        if one.keys.is_empty() {
            return Ok(());
        }
        let mut joined = Vec::new();
        Relink::new(Change::Join(0, mate), ends - 2).apply(kernel, &fewer.keys, &mut joined);
        let mut other = fewer.changed(joined.into_iter());
        self.add(kernel, ends - 2, [&mut one, &mut other], times, memory)
    }

    /// It leaves the keys changed.
    fn add<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        [mut above, mut below]: [&mut Halves; 2],
        times: u32,
        memory: &Memory,
    ) -> Result<(), Stop> {
        // Without ends, each half would be loops of its own, and those were dropped.
        if above.keys.is_empty() || below.keys.is_empty() {
            return Ok(());
        }
        if must_divide(ends, [above.keys.len(), below.keys.len()]) {
            let part = |mate| self.add_part(kernel, ends, mate, [above, below], times, memory);
            return (1..ends).try_for_each(part);
        }
        // Either half will do as the bottom, whose states cost more.
        if above.keys.len() < below.keys.len() {
            std::mem::swap(&mut above, &mut below);
        }
        let spreads = large_join::pays(ends, above.keys.len().saturating_mul(below.keys.len()));
        for keys in [&mut above.keys, &mut below.keys] {
            if !spreads {
                keys_to_pairings(ends, keys);
            } else if ends > TABLED {
                rank::rank_all(kernel, ends, keys);
            }
        }
        let length = above.limbs.len() + below.limbs.len() + 1;
        self.columns.resize(length.max(self.columns.len()), 0);
        let (tops, bottoms) = (&above.keys, &below.keys);
        for (low, weights) in below.limbs.iter().enumerate() {
            let (spreader, totals) = (&mut self.spreader, &mut self.totals);
            totals.clear();
            if spreads {
                spreader.partners(kernel, ends, [tops, bottoms], weights, totals);
            } else {
                for some in tops.chunks(BETWEEN_CHECKS.div_ceil(bottoms.len())) {
                    kernel.partners(ends, some, bottoms, weights, totals);
                    if totals.len() < tops.len() {
                        memory.meter.spend(0)?;
                    }
                }
            }
            for (high, weights) in above.limbs.iter().enumerate() {
                let ways = totals.iter().zip(weights);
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
