//! Counting a network's loops: sweep both sides, and join their halves in the middle.
//!
//! Each pass counts one case. A case that does not fit in memory is divided.

use std::ops::Range;

use num_bigint::BigUint;

use super::case::{self, Case};
use super::join::join;
use super::layer::Layer;
use super::memory::{Memory, Reservation};
use super::pairing::{Kernel, Portable};
use super::patterns::{self, List};
use super::plan::CutPlan;
use super::step::Step;
use crate::budget::{Meter, Stop};
use crate::search::parallel::Shard;

/// A little more than a pass tends to hold for each state that is guessed for its largest layer.
const BYTES_A_STATE: f64 = 4.0;
/// After a case has not fitted, those as large are divided without a try. Each pass that fits raises that
/// bar by this factor, so that one case which was badly guessed does not make all the rest small.
const RECOVERY: f64 = 1.25;
/// No plan is made for more cases than this. A count that has not fitted is planned again for so many.
const MANY_CASES: f64 = 4096.0;
/// The shares of a pass's time that have gone when it has its patterns, and when it has its states.
const REACHED: f64 = 0.1;
const SWEPT: f64 = 0.7;

/// How many loops, and how many states were made to find that.
#[derive(Default)]
pub struct Total {
    pub loops: BigUint,
    pub states: u64,
}

/// Counts by a plan that suits the shard or the memory, or by `plan` if there is no better.
/// `progress` is the part of the meter's bar that this count fills.
pub fn count(
    plan: &CutPlan,
    shard: Shard,
    meter: &Meter,
    progress: Range<f64>,
) -> Result<Total, Stop> {
    let count = |cases| {
        let suited = plan.suited(MANY_CASES.min(cases), shard.parts, meter)?;
        meet(
            suited.as_ref().unwrap_or(plan),
            shard,
            meter,
            progress.clone(),
        )
    };
    if shard != Shard::WHOLE {
        // All shards must have one plan, whatever their memory.
        return count(f64::from(shard.parts) * case::CASES_A_SHARD);
    }
    let passes = share_that_fits(plan, meter).recip();
    match count(passes) {
        Err(Stop::Memory(_)) if passes < MANY_CASES => count(MANY_CASES),
        total => total,
    }
}

/// A guess at the largest share of a count that one pass has the memory for.
fn share_that_fits(plan: &CutPlan, meter: &Meter) -> f64 {
    meter.limits().1 as f64 / (plan.costs.peak * BYTES_A_STATE)
}

pub fn meet(
    plan: &CutPlan,
    shard: Shard,
    meter: &Meter,
    progress: Range<f64>,
) -> Result<Total, Stop> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::avx2::Avx2::detect() {
        return meet_with(kernel, plan, shard, meter, progress);
    }
    meet_with(Portable, plan, shard, meter, progress)
}

pub fn meet_with<K: Kernel>(
    kernel: K,
    plan: &CutPlan,
    shard: Shard,
    meter: &Meter,
    progress: Range<f64>,
) -> Result<Total, Stop> {
    let (memory, mut waiting) = (&Memory::new(meter), case::of_shard(plan, shard, meter)?);
    let all: f64 = waiting.iter().map(|case| case.share).sum();
    let guessed_to_fit = share_that_fits(plan, meter);
    let (mut total, mut done, mut too_large) = (Total::default(), 0.0, f64::INFINITY);
    while let Some(case) = waiting.pop() {
        meter.spend(0)?;
        let is_large =
            case.share >= too_large || (case.share > guessed_to_fit && plan.costs.divides_well);
        if is_large && let Some(mut parts) = case.parts(plan) {
            // The largest goes first, so that a count which cannot fit soon says so.
            parts.sort_by_key(|part| part.share.to_bits());
            waiting.extend(parts);
            continue;
        }
        let progress = within(&progress, done / all..(done + case.share) / all);
        match pass(kernel, plan, case, memory, &progress) {
            Ok(Total { loops, states }) => {
                total.loops += loops;
                total.states += states;
                done += case.share;
                too_large *= RECOVERY;
            }
            Err(Stop::Memory(_)) if !is_large => {
                too_large = case.share;
                waiting.push(case);
            }
            Err(stop) => return Err(stop),
        }
    }
    Ok(total)
}

fn within(whole: &Range<f64>, part: Range<f64>) -> Range<f64> {
    let at = |share: f64| whole.start + share * (whole.end - whole.start);
    at(part.start)..at(part.end)
}

/// The steps of one side, and its patterns before each step and after the last.
struct Side<'a> {
    steps: Vec<Step>,
    patterns: Vec<List<'a>>,
    _room: Reservation<'a>,
}

impl<'a> Side<'a> {
    fn new(plan: &CutPlan, side: usize, case: Case, memory: &'a Memory) -> Result<Self, Stop> {
        let steps = plan.steps(side, [case.mask, case.value], memory.meter)?;
        let _room = memory.reserve(steps.iter().map(Step::bytes).sum())?;
        let patterns = patterns::reachable(&steps, memory)?;
        Ok(Self {
            steps,
            patterns,
            _room,
        })
    }

    fn last(&self) -> &List<'a> {
        &self.patterns[self.steps.len()]
    }
}

fn pass<K: Kernel>(
    kernel: K,
    plan: &CutPlan,
    case: Case,
    memory: &Memory,
    progress: &Range<f64>,
) -> Result<Total, Stop> {
    let sides = case
        .sweeps(plan)
        .map(|(side, case)| Side::new(plan, side, case, memory));
    let mut sides = sides.collect::<Result<Vec<_>, _>>()?;
    let tops = places_to_meet(plan, sides[0].last(), sides[sides.len() - 1].last(), memory)?;
    if tops.is_empty() {
        return Ok(Total::default());
    }
    keep_live(plan, &mut sides, &tops, memory)?;
    let lists = sides.iter().flat_map(|side| &side.patterns);
    let all: usize = lists.map(|list| list.len()).sum();
    let sweeping = within(progress, REACHED..SWEPT);
    let (mut halves, mut states, mut done) = (Vec::new(), 0, 0);
    for side in sides {
        let mut lists = side.patterns.into_iter();
        let first = lists.next().expect("there is a list before any step");
        let mut layer = Layer::first(first, memory)?;
        for (step, list) in side.steps.iter().zip(lists) {
            let [from, to] = [done, done + list.len()].map(|done| done as f64 / all as f64);
            done += list.len();
            layer = layer.advance(kernel, step, list, memory, &within(&sweeping, from..to))?;
            states += layer.state_count;
        }
        halves.push(layer);
    }
    let halves = [&halves[0], &halves[halves.len() - 1]];
    let loops = join(
        kernel,
        plan,
        halves,
        &tops,
        memory,
        &within(progress, SWEPT..1.0),
    )?;
    Ok(Total { loops, states })
}

/// The top's patterns that have a partner, one for each class under the symmetries.
fn places_to_meet<'a>(
    plan: &CutPlan,
    tops: &List,
    bottoms: &List,
    memory: &'a Memory,
) -> Result<List<'a>, Stop> {
    List::build(tops.block_count(), memory, |block, kept, _: &mut ()| {
        kept.extend(tops.block(block).iter().filter(|&&pattern| {
            plan.stands_for(pattern).is_some()
                && bottoms.binary_search(&plan.partner(pattern)).is_ok()
        }));
    })
}

/// Drops the patterns that lead neither to one of `tops` nor to its partner.
fn keep_live<'a>(
    plan: &CutPlan,
    sides: &mut [Side<'a>],
    tops: &List,
    memory: &'a Memory,
) -> Result<(), Stop> {
    let _room = memory.reserve(3 * size_of_val(&tops[..]))?;
    let mut bottoms = Vec::from_iter(tops.iter().map(|&top| plan.partner(top)));
    bottoms.sort_unstable();
    if sides.len() == 1 {
        bottoms.extend(tops.iter());
        bottoms.sort();
        bottoms.dedup();
    }
    for (side, wanted) in sides.iter_mut().rev().zip([&bottoms[..], tops]) {
        let wanted = List::gather(&[wanted], memory)?;
        let reachable = std::mem::take(&mut side.patterns);
        side.patterns = patterns::live(&side.steps, reachable, wanted, memory)?;
    }
    Ok(())
}
