//! Counting a network's loops: sweep both sides, and join their halves in the middle.
//!
//! The patterns at which halves can meet are known before any state is made. A shard takes a run of
//! them, and so does a pass when they do not all fit in memory. Either sweeps only what leads to its own.

use std::ops::Range;

use num_bigint::BigUint;

use super::join::join;
use super::layer::Layer;
use super::memory::{Memory, Reservation};
use super::pairing::{Kernel, Pairing, Portable, Wide, ends_of};
use super::patterns::{self, List};
use super::plan::{Bottom, CutPlan};
use super::step::{Pattern, Step};
use crate::budget::{Meter, Stop};
use crate::search::parallel::Shard;

/// A pass that runs out of memory is cut into this many, up to this many times over.
const SPLIT: u32 = 4;
const MOST_SPLITS: u32 = 4;
/// The shares of the time that go to reaching the patterns, and then to the sweep of each pass.
const REACHING: f64 = 0.1;
const SWEEPING: f64 = 0.6;

/// How many loops, and how many states were made to find that.
#[derive(Default)]
pub struct Total {
    pub loops: BigUint,
    pub states: u64,
}

/// The steps of one side, and the patterns that it can reach.
struct Side<'a> {
    steps: &'a [Step],
    reachable: Vec<List<'a>>,
    _room: Reservation<'a>,
}

struct Meeting<'a> {
    plan: &'a CutPlan,
    /// The top, and the bottom unless it is the top's image.
    sides: Vec<Side<'a>>,
    memory: &'a Memory<'a>,
}

/// `progress` is the part of the meter's bar that this count fills.
pub fn meet(
    plan: &CutPlan,
    shard: Shard,
    meter: &Meter,
    progress: Range<f64>,
) -> Result<Total, Stop> {
    let memory = &Memory::new(meter);
    let meeting = Meeting::new(plan, memory)?;
    let all = meeting.places_to_meet()?;
    let mut total = Total::default();
    let progress = within(&progress, REACHING..1.0);
    meeting.in_passes(share(&all, shard), MOST_SPLITS, progress, &mut total)?;
    Ok(total)
}

/// A run of patterns, of which each shard has about as much work. More ends mean more pairings.
fn share(patterns: &[Pattern], Shard { part, parts }: Shard) -> &[Pattern] {
    let work = |&pattern: &Pattern| 3_u128.pow(ends_of(pattern) as u32 / 2);
    let all: u128 = patterns.iter().map(work).sum();
    let [start, end] = [part - 1, part].map(|before| {
        let (wanted, mut done) = (all * u128::from(before) / u128::from(parts), 0);
        let is_before = |pattern: &&Pattern| {
            done += work(pattern);
            done <= wanted
        };
        patterns.iter().take_while(is_before).count()
    });
    &patterns[start..end]
}

fn within(whole: &Range<f64>, part: Range<f64>) -> Range<f64> {
    let at = |share: f64| whole.start + share * (whole.end - whole.start);
    at(part.start)..at(part.end)
}

impl<'a> Meeting<'a> {
    fn new(plan: &'a CutPlan, memory: &'a Memory) -> Result<Self, Stop> {
        let mut sweeps = vec![&plan.top];
        if let Bottom::Swept(steps) = &plan.bottom {
            sweeps.push(steps);
        }
        let side = |steps: &'a Vec<Step>| {
            let _room = memory.reserve(steps.iter().map(Step::bytes).sum())?;
            let reachable = patterns::reachable(steps, memory)?;
            Ok(Side {
                steps,
                reachable,
                _room,
            })
        };
        let sides = sweeps.into_iter().map(side).collect::<Result<_, _>>()?;
        Ok(Self {
            plan,
            sides,
            memory,
        })
    }

    /// The top's patterns that have a partner, one for each class under the symmetries.
    fn places_to_meet(&self) -> Result<List<'a>, Stop> {
        let last = |side: &Side<'a>| side.reachable[side.steps.len()].clone();
        let (tops, bottoms) = (
            last(&self.sides[0]),
            last(&self.sides[self.sides.len() - 1]),
        );
        List::build(
            tops.block_count(),
            self.memory,
            |block, kept, _: &mut ()| {
                kept.extend(tops.block(block).iter().filter(|&&pattern| {
                    self.plan.stands_for(pattern).is_some()
                        && bottoms.binary_search(&self.plan.partner(pattern)).is_ok()
                }));
            },
        )
    }

    fn in_passes(
        &self,
        tops: &[Pattern],
        splits: u32,
        progress: Range<f64>,
        total: &mut Total,
    ) -> Result<(), Stop> {
        match self.pass(tops, &progress) {
            Ok(Total { loops, states }) => {
                total.loops += loops;
                total.states += states;
                Ok(())
            }
            Err(Stop::Memory(_)) if splits > 0 && tops.len() > 1 => {
                (1..=SPLIT).try_for_each(|part| {
                    let [from, to] =
                        [part - 1, part].map(|done| f64::from(done) / f64::from(SPLIT));
                    let tops = share(tops, Shard { part, parts: SPLIT });
                    self.in_passes(tops, splits - 1, within(&progress, from..to), total)
                })
            }
            Err(stop) => Err(stop),
        }
    }

    fn pass(&self, tops: &[Pattern], progress: &Range<f64>) -> Result<Total, Stop> {
        if tops.is_empty() {
            return Ok(Total::default());
        }
        let live = self.live(tops)?;
        if !self.is_narrow(&live) {
            return self.sweep_and_join(Portable::<Wide>::default(), live, tops, progress);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = super::avx2::Avx2::detect() {
            return self.sweep_and_join(kernel, live, tops, progress);
        }
        self.sweep_and_join(Portable::<u64>::default(), live, tops, progress)
    }

    /// For each side and step, the patterns that lead to one of `tops` or to its partner.
    fn live(&self, tops: &[Pattern]) -> Result<Vec<Vec<List<'a>>>, Stop> {
        let _room = self.memory.reserve(3 * size_of_val(tops))?;
        let mut bottoms = Vec::from_iter(tops.iter().map(|&top| self.plan.partner(top)));
        bottoms.sort_unstable();
        if self.sides.len() == 1 {
            bottoms.extend(tops);
            bottoms.sort();
            bottoms.dedup();
        }
        let wanted = [tops, &bottoms];
        let live = |(side, wanted): (&Side<'a>, &&[Pattern])| {
            let wanted = List::gather(&[wanted], self.memory)?;
            patterns::live(side.steps, &side.reachable, wanted, self.memory)
        };
        let sides = self.sides.iter().zip(&wanted[2 - self.sides.len()..]);
        sides.map(live).collect()
    }

    /// Whether every pairing fits a word. Between the joins of one choice there may be two more ends.
    fn is_narrow(&self, live: &[Vec<List>]) -> bool {
        let middle = (self.plan.whole >> 2).count_ones() as usize;
        let most = u64::MOST_ENDS - if middle > u64::MOST_ENDS + 1 { 2 } else { 0 };
        let long = live
            .iter()
            .flatten()
            .filter(|list| list.last().is_some_and(|last| last >> (2 * most + 4) != 0));
        long.flat_map(|list| list.iter())
            .all(|&pattern| ends_of(pattern) <= most)
    }

    fn sweep_and_join<K: Kernel>(
        &self,
        kernel: K,
        live: Vec<Vec<List<'a>>>,
        tops: &[Pattern],
        progress: &Range<f64>,
    ) -> Result<Total, Stop> {
        let (memory, all) = (
            self.memory,
            live.iter().flatten().map(|list| list.len()).sum::<usize>(),
        );
        let (mut halves, mut states, mut done) = (Vec::new(), 0, 0);
        for (side, lists) in self.sides.iter().zip(live) {
            let mut lists = lists.into_iter();
            let mut layer = Layer::first(
                lists.next().expect("there is a list before any step"),
                memory,
            )?;
            for (step, list) in side.steps.iter().zip(lists) {
                let [from, to] =
                    [done, done + list.len()].map(|done| SWEEPING * done as f64 / all as f64);
                done += list.len();
                layer = layer.advance(kernel, step, list, memory, &within(progress, from..to))?;
                states += layer.state_count();
            }
            halves.push(layer);
        }
        let halves = [&halves[0], &halves[halves.len() - 1]];
        let loops = join(
            kernel,
            self.plan,
            halves,
            tops,
            memory,
            &within(progress, SWEEPING..1.0),
        )?;
        Ok(Total { loops, states })
    }
}

#[cfg(test)]
mod tests {
    use super::super::network::Network;
    use super::*;
    use crate::board::{Board, Graph};
    use crate::budget::Budget;

    #[test]
    fn the_portable_kernels_count_whole_boards() {
        let (board, meter) = (Board::new(6, 8).unwrap(), Budget::default().start());
        let graph = Graph::new(&board, &Meter::unlimited()).unwrap();
        let plan = CutPlan::new(&Network::of_loops(&board, &graph), &Meter::unlimited())
            .unwrap()
            .unwrap();
        let memory = Memory::new(&meter);
        let meeting = Meeting::new(&plan, &memory).unwrap();
        let tops = meeting.places_to_meet().unwrap();
        let (live, bar) = (|| meeting.live(&tops).unwrap(), 0.0..1.0);
        let narrow = meeting.sweep_and_join(Portable::<u64>::default(), live(), &tops, &bar);
        let wide = meeting.sweep_and_join(Portable::<Wide>::default(), live(), &tops, &bar);
        assert_eq!(
            [narrow, wide].map(|total| total.unwrap().loops.to_string()),
            ["55488142"; 2]
        );
    }
}
