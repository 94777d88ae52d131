//! Making a clue puzzle from a tour.

use std::collections::BTreeSet;

use super::deduction::open_steps;
use super::find_where;
use crate::board::{Graph, Square};
use crate::budget::{Meter, Stop};
use crate::rng::Rng;
use crate::scope::{Closed, Scope};
use crate::tour::Tour;

/// The work spent on showing that one clue is not needed.
const WORK_FOR_A_CLUE: u64 = 3_000_000;
/// A puzzle for people should not strain a search, so this much must show that it has one solution.
const WORK_FOR_A_PUZZLE: u64 = 200_000;
/// Puzzles are tried until one is as wanted, or for this many attempts or this much work. Once
/// one has few enough clues, an easier one is worth less: what is hard to search is hard to deduce.
const MOST_ATTEMPTS: usize = 40;
const MOST_WORK: u64 = 600_000;
const MOST_WORK_FOR_EASE: u64 = 40_000;
/// Each attempt starts from the least crowded of this many choices of steps.
const SPREADS_COMPARED: usize = 12;

/// Few clues that leave a tour the only one of a scope. Each is taken away in turn, and stays away
/// only if a complete search then finds no other solution.
pub(crate) fn fewest(
    scope: &Scope,
    tour: &Tour,
    seed: u64,
    meter: &Meter,
) -> Result<Vec<(u32, Square)>, Stop> {
    let mut order: Vec<(u32, Square)> = (1..).zip(tour.squares().iter().copied()).collect();
    let mut puzzle = scope.clone();
    puzzle.rules.clues.clone_from(&order);
    let mut rng = Rng(seed);
    while !order.is_empty() {
        let clue = order.swap_remove(rng.below(order.len()));
        let mut harder = puzzle.clone();
        harder
            .rules
            .clues
            .retain(|other| *other != clue || scope.rules.clues.contains(other));
        match find_where(
            &harder,
            &|other| Ok(other != tour),
            &meter.glance(WORK_FOR_A_CLUE),
        ) {
            Ok(None) => puzzle = harder,
            Ok(Some(_)) | Err(Stop::Effort) => {}
            Err(stop) => return Err(stop),
        }
        meter.report(1.0 - order.len() as f64 / tour.squares().len() as f64);
    }
    Ok(puzzle.rules.clues)
}

/// A scope whose clues leave it exactly one tour.
pub(crate) struct CluePuzzle {
    pub scope: Scope,
    pub solution: Tour,
    /// How many steps plain deduction leaves open, unless the board is too large to tell.
    pub open_steps: Option<usize>,
}

/// A puzzle with `count` clues spread along a tour, among them step 1 and whatever the scope gives.
/// It has more only if no attempt found so few. Of the attempts, the easiest to deduce is taken.
/// `draw` gives a tour of the scope for each.
pub(crate) fn counted(
    scope: &Scope,
    count: usize,
    draw: &dyn Fn(&mut Rng) -> Result<Tour, Stop>,
    rng: &mut Rng,
    meter: &Meter,
) -> Result<CluePuzzle, Stop> {
    let graph = Graph::new(scope.board(), meter)?;
    let rank = |puzzle: &CluePuzzle| {
        let spare = puzzle.scope.rules.clues.len().saturating_sub(count);
        (spare, puzzle.open_steps.unwrap_or(0))
    };
    let (mut tried, mut work, mut most_work) = (Vec::new(), 0, MOST_WORK);
    while tried.len() < MOST_ATTEMPTS && work < most_work {
        let mut attempt = Attempt {
            scope,
            tour: draw(rng)?,
            steps: BTreeSet::new(),
            work: 0,
        };
        attempt.settle(count, rng, meter)?;
        work += attempt.work;
        let scope = attempt.puzzle();
        let puzzle = CluePuzzle {
            open_steps: open_steps(&graph, &scope.rules.clues, scope.closed == Closed::Yes),
            scope,
            solution: attempt.tour,
        };
        match rank(&puzzle) {
            (0, 0) => return Ok(puzzle),
            (0, _) => most_work = MOST_WORK_FOR_EASE,
            _ => {}
        }
        tried.push(puzzle);
    }
    let best = tried.into_iter().min_by_key(rank);
    Ok(best.expect("one attempt is always made"))
}

/// A tour, and which of its steps are given.
struct Attempt<'a> {
    scope: &'a Scope,
    tour: Tour,
    steps: BTreeSet<u32>,
    work: u64,
}

impl Attempt<'_> {
    /// Spreads clues, adds more until the tour is the only one, and takes away what is then spare.
    fn settle(&mut self, count: usize, rng: &mut Rng, meter: &Meter) -> Result<(), Stop> {
        let last = self.tour.squares().len() as u32;
        let count = count.min(last as usize);
        let mut needed = BTreeSet::from_iter(self.scope.rules.clues.iter().map(|clue| clue.0));
        needed.extend([1].into_iter().chain(self.scope.end.map(|_| last)));
        let spreads = (0..SPREADS_COMPARED).map(|_| &needed | &spread(last, count, rng));
        let evenest = spreads.min_by_key(|steps| self.crowding(steps));
        self.steps = evenest.unwrap_or_default();
        while self.steps.len() < count {
            self.add_one_of((1..=last).collect(), rng);
        }
        while let Some(doubts) = self.doubts(meter)? {
            self.add_one_of(doubts, rng);
        }
        while self.steps.len() > count
            && let Some(&step) = (self.steps.difference(&needed)).min_by_key(|&&it| self.gap(it))
        {
            self.steps.remove(&step);
            if self.doubts(meter)?.is_some() {
                self.steps.insert(step);
                needed.insert(step);
            }
        }
        Ok(())
    }

    /// How many pairs of these steps lie side by side on the board.
    fn crowding(&self, steps: &BTreeSet<u32>) -> usize {
        let square = |&step: &u32| self.tour.squares()[step as usize - 1];
        let squares = BTreeSet::from_iter(steps.iter().map(square));
        let beside = |it: &Square| {
            [(1, 0), (0, 1)].map(|(across, up)| Square::new(it.file() + across, it.rank() + up))
        };
        let beside = squares.iter().flat_map(beside);
        beside.filter(|it| squares.contains(it)).count()
    }

    fn puzzle(&self) -> Scope {
        let mut puzzle = self.scope.clone();
        let clue = |&step: &u32| (step, self.tour.squares()[step as usize - 1]);
        puzzle.rules.clues = self.steps.iter().map(clue).collect();
        puzzle
    }

    /// Steps that are not given and may lie elsewhere, or nothing if a complete search finds no other
    /// solution.
    fn doubts(&mut self, meter: &Meter) -> Result<Option<Vec<u32>>, Stop> {
        let (glance, own) = (meter.glance(WORK_FOR_A_PUZZLE).unwatched(), &self.tour);
        let found = find_where(&self.puzzle(), &|other| Ok(other != own), &glance);
        self.work += glance.spent();
        let steps = (1..=own.squares().len() as u32).filter(|step| !self.steps.contains(step));
        let at = |tour: &Tour, step: u32| tour.squares()[step as usize - 1];
        match found {
            Ok(None) => Ok(None),
            Ok(Some(other)) => Ok(Some(
                steps.filter(|&it| at(&other, it) != at(own, it)).collect(),
            )),
            Err(Stop::Effort) if self.steps.len() < own.squares().len() => {
                Ok(Some(steps.collect()))
            }
            Err(stop) => Err(stop),
        }
    }

    /// Gives the one that is farthest from any clue.
    fn add_one_of(&mut self, mut steps: Vec<u32>, rng: &mut Rng) {
        let turn = rng.below(steps.len());
        steps.rotate_left(turn);
        let room = |&step: &u32| {
            let near = [
                self.steps.range(..=step).last(),
                self.steps.range(step..).next(),
            ];
            near.into_iter().flatten().map(|it| it.abs_diff(step)).min()
        };
        let step = steps.into_iter().max_by_key(room);
        self.steps.extend(step);
    }

    /// The stretch that would have no clue without this one.
    fn gap(&self, step: u32) -> u32 {
        let after = self.steps.range(step + 1..).next();
        let before = self.steps.range(..step).last().unwrap_or(&0);
        after.map_or(u32::MAX, |after| after - before)
    }
}

/// About `count` steps at nearly even distances, from the first to the last.
fn spread(last: u32, count: usize, rng: &mut Rng) -> BTreeSet<u32> {
    let (span, gaps) = (last as usize - 1, count.saturating_sub(1));
    // Each may stray by a third of a gap.
    let inner = |index| (index * span - span / 3 + rng.below(2 * span / 3 + 1) + gaps / 2) / gaps;
    let places = (1..gaps).map(inner).chain((gaps > 0).then_some(span));
    places.map(|place| place as u32 + 1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scope::ScopeKeys;
    use crate::search::{Variety, count, find};
    use crate::value::Counting;

    fn puzzles(keys: &str, clues: usize) -> Vec<CluePuzzle> {
        let (scope, meter) = (ScopeKeys::typed(keys).scope().unwrap(), Meter::unlimited());
        let variety = Variety::new(&scope, find(&scope, &meter).unwrap().unwrap(), &meter).unwrap();
        let make = |seed| {
            let draw = |rng: &mut Rng| variety.draw(rng, &meter);
            let puzzle = counted(&scope, clues, &draw, &mut Rng::of(seed), &meter).unwrap();
            assert!(scope.admits(&puzzle.solution) && puzzle.scope.admits(&puzzle.solution));
            let solutions = count(&puzzle.scope, &[Counting::Numbered], &meter).unwrap();
            assert_eq!(solutions, [1.into()], "{}", puzzle.scope);
            assert_eq!(puzzle.scope.rules.clues[0].0, 1);
            puzzle
        };
        (0..4).map(make).collect()
    }

    #[test]
    fn a_puzzle_has_as_many_clues_as_were_asked_for() {
        for (keys, clues) in [
            ("6x6", 14),
            ("6x6 closed=true", 9),
            ("5x5 end=c3 clues=7:a5", 8),
            ("4x4 piece=king", 9),
            ("3x4", 12),
            ("1x1", 1),
        ] {
            for puzzle in puzzles(keys, clues) {
                assert_eq!(puzzle.scope.rules.clues.len(), clues, "{keys}");
            }
        }
    }

    #[test]
    fn enough_clues_are_spread_and_need_no_guess() {
        for puzzle in puzzles("6x6", 14) {
            let clues = &puzzle.scope.rules.clues;
            assert!(
                clues.windows(2).all(|it| it[1].0 - it[0].0 <= 6),
                "{clues:?}"
            );
            assert_eq!(puzzle.open_steps, Some(0));
        }
    }

    #[test]
    fn too_few_clues_are_added_to() {
        for puzzle in puzzles("3x4", 1) {
            assert_eq!(puzzle.scope.rules.clues.len(), 2);
        }
    }
}
