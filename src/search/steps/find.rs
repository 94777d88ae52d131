//! One path of a given length, or the certainty that there is none.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::bits::Node;
use super::branch::{Branch, Goal};
use super::layout::Layout;
use super::walk::Order;
use crate::budget::{Meter, Stop};
use crate::search::metering::{Halt, Pace};
use crate::search::parallel::share_out;

/// Rounds of brief tries before the search settles down to the whole tree. Each doubles the work.
const ROUNDS: u32 = 9;
/// The work of one try in the first round, for each square of the board.
const FIRST_EFFORT: u64 = 32;
const TRIES_A_ROUND: u64 = 8;

impl<const W: usize> Layout<W> {
    /// A path of `length` squares that meets the goal. Which one depends on nothing else.
    fn find(&self, goal: &Goal, length: u32, meter: &Meter) -> Result<Option<Vec<Node>>, Stop> {
        let roots = self.roots(goal, length);
        meter.spend(u64::from(self.size()))?;
        if roots.is_empty() {
            return Ok(None);
        }
        for round in 0..ROUNDS {
            let effort = (FIRST_EFFORT * u64::from(self.size())) << round;
            let is_brief = |work| work < effort;
            for try_number in 0..TRIES_A_ROUND {
                // Every round begins again with the first roots, which are the likeliest.
                let seed = u64::from(round) * TRIES_A_ROUND + try_number;
                let root = &roots[(try_number * u64::from(round + 1)) as usize % roots.len()];
                let mended = Pace::run(meter, &is_brief, |pace| self.mend(root, seed, pace))?;
                if let Some(Some(path)) = mended {
                    return Ok(Some(path));
                }
            }
            let is_brief = |work| work < effort * TRIES_A_ROUND;
            if let Some(answer) = Pace::run(meter, &is_brief, |pace| self.first(&roots, pace))? {
                return Ok(answer);
            }
        }
        self.first_on_threads(&self.split(roots, meter)?, meter)
    }

    fn first(&self, branches: &[Branch<W>], pace: &mut Pace) -> Result<Option<Vec<Node>>, Halt> {
        let stop = |_: &[Node]| ControlFlow::Break(());
        let walk = |branch| self.walk(branch, Order::Warnsdorff, pace, stop).transpose();
        branches.iter().find_map(walk).transpose()
    }

    /// The path of the earliest task that has one, whichever thread finishes first.
    fn first_on_threads(
        &self,
        tasks: &[Branch<W>],
        meter: &Meter,
    ) -> Result<Option<Vec<Node>>, Stop> {
        let earliest = AtomicUsize::new(usize::MAX);
        let results = share_out(tasks.len(), meter, |index, report| {
            let is_wanted = |_| {
                report();
                index < earliest.load(Ordering::Relaxed)
            };
            let task = &tasks[index..=index];
            let path = Pace::run(meter, &is_wanted, |pace| self.first(task, pace))?.flatten();
            if path.is_some() {
                earliest.fetch_min(index, Ordering::Relaxed);
            }
            Ok(path)
        });
        results.into_iter().find_map(Result::transpose).transpose()
    }

    /// A longest path that meets the goal. It is empty if there is none.
    pub fn longest(&self, goal: &Goal, meter: &Meter) -> Result<Vec<Node>, Stop> {
        for length in (1..=self.largest_part()).rev() {
            if let Some(path) = self.find(goal, length, meter)? {
                return Ok(path);
            }
        }
        Ok(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::scope::ScopeKeys;

    #[test]
    fn threads_find_the_path_that_one_walk_would() {
        for (text, has_tour) in [
            ("6x6 closed=true", true),
            ("4x7 start=c1", true),
            ("4x7 closed=true", false),
        ] {
            let scope = ScopeKeys::typed(text).scope().unwrap();
            let layout = Layout::<1>::new(scope.board(), &Meter::unlimited()).unwrap();
            let meter = |threads| Budget::default().with_threads(threads).start();
            let roots = layout.roots(&Goal::new(&scope, &layout), layout.size());
            let tasks = layout.split(roots, &meter(1)).unwrap();
            let walked = Pace::run(&meter(1), &|_| true, |pace| layout.first(&tasks, pace));
            let walked = walked.unwrap().unwrap();
            assert_eq!(walked.is_some(), has_tour, "{text}");
            for threads in [1, 2, 7] {
                let found = layout.first_on_threads(&tasks, &meter(threads));
                assert_eq!(found.unwrap(), walked, "{text}");
            }
        }
    }
}
