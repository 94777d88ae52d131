//! Counting, listing and finding.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::depth_first::{DepthFirst, Event};
use super::plan::Turn;
use super::tasks::{Search, Visitor};
use crate::board::Square;
use crate::budget::{Meter, Stop};
use crate::scope::Closed;
use crate::search::metering::{Halt, Pace};
use crate::search::parallel::{Shard, ShardCount};
use crate::search::steps::bits::Node;
use crate::search::tasks::{Flow, scramble};
use crate::tour::Tour;
use crate::value::{Count, Counting};

/// Rounds of brief tries before a search settles down to the whole tree. Each doubles the work.
const ROUNDS: u32 = 6;
/// The steps of one try in the first round, for each square of the board.
const FIRST_EFFORT: u64 = 16;
const TRIES_A_ROUND: u64 = 32;

pub type Test<'a> = &'a (dyn Fn(&Tour) -> Result<bool, Stop> + Sync);

/// A sum of fractions of classes for each convention: numerators, by its place and the denominator.
type Fractions = BTreeMap<(usize, u32), u128>;

impl<const W: usize> Search<'_, W> {
    pub fn count(&self, conventions: &[Counting], meter: &Meter) -> Result<Vec<Count>, Stop> {
        Ok(self.tally(conventions, Shard::WHOLE, meter)?.0)
    }

    pub fn count_shard(&self, shard: Shard, meter: &Meter) -> Result<ShardCount, Stop> {
        let (mut counts, nodes) = self.tally(&[Counting::Numbered], shard, meter)?;
        let tours = counts.remove(0);
        Ok(ShardCount { tours, nodes })
    }

    fn tally(
        &self,
        conventions: &[Counting],
        shard: Shard,
        meter: &Meter,
    ) -> Result<(Vec<Count>, u64), Stop> {
        let visit = |sums: &mut Fractions, tour: &[Node], copies: &[Turn], pace: &mut Pace| {
            // `where` may tell copies apart. So may `distinct`, where the numberings of a loop count
            // separately, since only some of them are symmetric. Otherwise each copy is as large a
            // part of its own class.
            let has_unlike_shifts = self.plan.scope.closed != Closed::Yes
                && conventions.contains(&Counting::Distinct)
                && copies.iter().any(|turn| turn.shift != 0);
            if self.plan.scope.rules.filter.is_some() || has_unlike_shifts {
                return self.each_leader(tour, copies, conventions, pace, |place, _, _| {
                    *sums.entry((place, 1)).or_default() += 1;
                    Ok(())
                });
            }
            for (place, &counting) in conventions.iter().enumerate() {
                let (above, below) = self.plan.part_of_class(tour, counting);
                pace.tick(below.into())?;
                *sums.entry((place, below)).or_default() += above as u128 * copies.len() as u128;
            }
            Ok(ControlFlow::Continue(()))
        };
        let (parts, nodes) = self.run(shard, meter, &visit)?;
        let mut sums = Fractions::new();
        for (key, sum) in parts.into_iter().flatten() {
            *sums.entry(key).or_default() += sum;
        }
        // The members of a class share a denominator, so each division is exact.
        let mut counts = vec![0; conventions.len()];
        for ((place, below), above) in sums {
            counts[place] += above / u128::from(below);
        }
        let counts = counts.into_iter().map(|count| Count(count.into()));
        Ok((counts.collect(), nodes))
    }

    /// Shows `visit` each copy that is in the scope, with the place of each convention under which
    /// it is the first of its class.
    fn each_leader(
        &self,
        tour: &[Node],
        copies: &[Turn],
        conventions: &[Counting],
        pace: &mut Pace,
        mut visit: impl FnMut(usize, Turn, &mut Pace) -> Result<(), Halt>,
    ) -> Flow {
        for &turn in copies {
            if self.plan.passes_filter(tour, turn, pace)? {
                let copy: Vec<Node> = self.plan.turned(tour, turn).collect();
                for (place, &counting) in conventions.iter().enumerate() {
                    if self.plan.leads_class(&copy, counting, pace)? {
                        visit(place, turn, pace)?;
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn enumerate(
        &self,
        counting: Counting,
        most: usize,
        shard: Shard,
        meter: &Meter,
    ) -> Result<Vec<Tour>, Stop> {
        let found = AtomicUsize::new(0);
        let bytes_each =
            (2 * size_of::<Tour>() + self.plan.size() as usize * size_of::<Square>()) as u64;
        let make_room = || match found.fetch_add(1, Ordering::Relaxed) {
            held if held < most => meter.afford(held as u64 * bytes_each),
            _ => Err(Stop::TooMany(most)),
        };
        let visit = |tours: &mut Vec<Tour>, tour: &[Node], copies: &[Turn], pace: &mut Pace| {
            self.each_leader(tour, copies, &[counting], pace, |_, turn, pace| {
                make_room().map_err(Halt::Stopped)?;
                tours.push(self.plan.tour(tour, turn, pace)?);
                Ok(())
            })
        };
        let (parts, _) = self.run(shard, meter, &visit)?;
        let mut tours: Vec<Tour> = parts.into_iter().flatten().collect();
        tours.sort_unstable_by(|one, other| one.squares().cmp(other.squares()));
        Ok(tours)
    }

    pub fn find(&self, test: Test, meter: &Meter) -> Result<Option<Tour>, Stop> {
        let visit = |found: &mut Option<Tour>, tour: &[Node], copies: &[Turn], pace: &mut Pace| {
            for &turn in copies {
                if self.plan.passes_filter(tour, turn, pace)? {
                    let copy = self.plan.tour(tour, turn, pace)?;
                    if test(&copy).map_err(Halt::Stopped)? {
                        *found = Some(copy);
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let tried = Pace::run(meter, &|_| true, |pace| self.try_briefly(&visit, pace))?;
        if let Some(answer) = tried.flatten() {
            return Ok(answer);
        }
        let (parts, _) = self.run(Shard::WHOLE, meter, &visit)?;
        Ok(parts.into_iter().flatten().next())
    }

    /// An early wrong step can hide a vast empty tree, so many short walks beat one long one.
    /// It gives the answer if it finds a tour, or happens to finish every root.
    fn try_briefly(
        &self,
        visit: Visitor<Option<Tour>>,
        pace: &mut Pace,
    ) -> Result<Option<Option<Tour>>, Halt> {
        let mut walker = DepthFirst::new(&self.plan, &self.roots);
        let mut waiting: Vec<usize> = (0..self.roots.count()).rev().collect();
        let (mut found, mut seed) = (None, 0);
        for round in 0..ROUNDS {
            let effort = (FIRST_EFFORT * u64::from(self.plan.size())) << round;
            let mut tries = 0;
            while tries < TRIES_A_ROUND && !waiting.is_empty() {
                // Every other try is of the likeliest root, which is kept last.
                let place = match tries % 2 {
                    0 => waiting.len() - 1,
                    _ => (scramble(seed) % waiting.len() as u64) as usize,
                };
                let (root, began, mut tested) = (waiting[place], walker.nodes, 0);
                let copies = &self.roots.get(root).0.copies;
                let mut see = |event, walker: &DepthFirst<W>, pace: &mut Pace| {
                    if walker.nodes - began + tested > effort {
                        return Ok(ControlFlow::Break(()));
                    } else if event != Event::Tour {
                        return Ok(ControlFlow::Continue(()));
                    }
                    tested += copies.len() as u64 * u64::from(self.plan.size());
                    visit(&mut found, &walker.state.square_of, copies, pace)
                };
                seed += 1;
                walker.seed = Some(seed);
                match walker.walk((root, &[]), usize::MAX, pace, &mut see)? {
                    ControlFlow::Continue(()) => drop(waiting.swap_remove(place)),
                    ControlFlow::Break(()) if found.is_some() => return Ok(Some(found)),
                    ControlFlow::Break(()) => tries += 1,
                }
            }
        }
        Ok(waiting.is_empty().then_some(None))
    }
}
