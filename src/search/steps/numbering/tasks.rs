//! Cutting the tree into tasks, for shards and for threads.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::descent::{Descent, Flow, Sight, scramble};
use super::plan::{Plan, Step, Turn};
use super::sprint::Sprint;
use crate::budget::{Meter, Stop};
use crate::search::parallel::{Shard, share_out};
use crate::search::steps::bits::Node;
use crate::search::steps::metering::Pace;

/// Tasks differ greatly in size, so a shard needs many to be near the average.
const TASKS_A_SHARD: u64 = 1024;
/// Every shard walks down to all the tasks, so more than this would cost each too much.
const MOST_TASKS: u64 = 1 << 24;
/// Forced moves can keep a tree narrow for a long way, and splitting those gains nothing.
const DEEPEST_SPLIT: usize = 40;
/// A generous allowance for one shard's tasks, and the tables of a sprint.
pub const BYTES: u64 = 12 << 20;
/// Progress is summed in whole numbers, with this for a finished task.
const WHOLE_TASK: f64 = (1u64 << 36) as f64;

/// Tasks are dealt round, each round from a new place, so no pattern in the tree favours a shard.
fn owns(shard: Shard, task: u64) -> bool {
    let parts = u64::from(shard.parts);
    (task + scramble(task / parts) % parts) % parts + 1 == u64::from(shard.part)
}

/// The tours that follow from a root and some choices.
pub struct Task {
    root: usize,
    choices: Vec<(Step, Node)>,
}

/// Is shown a task's own result so far, a tour, and the turns that make all that it stands for.
pub type Visitor<'a, T> = &'a (dyn Fn(&mut T, &[Node], &[Turn], &mut Pace) -> Flow + Sync);

impl<const W: usize> Plan<'_, W> {
    /// A shard's tasks, shuffled so that those done so far are a fair sample of the rest.
    pub fn tasks(&self, shard: Shard, meter: &Meter) -> Result<Vec<Task>, Stop> {
        let wanted = (TASKS_A_SHARD * u64::from(shard.parts)).min(MOST_TASKS);
        let mut depth = 0;
        let mut tasks = loop {
            let (tasks, all, is_finest) = self.tasks_at(depth, shard, meter)?;
            if all >= wanted || is_finest || depth == DEEPEST_SPLIT {
                break tasks;
            }
            depth += 1;
        };
        tasks.sort_by_key(|&(number, _)| scramble(number));
        Ok(tasks.into_iter().map(|(_, task)| task).collect())
    }

    /// The shard's numbered tasks at a depth, how many all shards have, and whether each is a tour.
    fn tasks_at(&self, depth: usize, shard: Shard, meter: &Meter) -> Result<Cut, Stop> {
        let (mut tasks, mut all, mut is_finest) = (Vec::new(), 0, true);
        let mut descent = Descent::new(self);
        Pace::run(meter, &|_| true, |pace| {
            (0..self.roots.count()).try_for_each(|root| {
                let walked = descent.walk((root, &[]), depth, pace, &mut |sight, descent, _| {
                    if sight != Sight::Milestone {
                        if owns(shard, all) {
                            let choices = descent.choices();
                            tasks.push((all, Task { root, choices }));
                        }
                        all += 1;
                        is_finest &= sight == Sight::Tour;
                    }
                    Ok(ControlFlow::Continue(()))
                });
                walked.map(drop)
            })
        })?;
        Ok((tasks, all, is_finest))
    }

    /// Each task's result, as far as the first whose visitor breaks, and the steps tried in them.
    pub fn run<T: Default + Send>(
        &self,
        tasks: &[Task],
        meter: &Meter,
        visit: Visitor<T>,
    ) -> Result<(Vec<T>, u64), Stop> {
        let (wanted, done) = (AtomicUsize::new(tasks.len()), AtomicU64::new(0));
        let sprint = Sprint::new(self);
        let results = share_out(tasks.len(), meter, |index, _| {
            let told = Cell::new(0);
            let tell = |share: f64| {
                let now = ((share * WHOLE_TASK) as u64).max(told.get());
                let before = done.fetch_add(now - told.replace(now), Relaxed);
                meter.report(before as f64 / WHOLE_TASK / tasks.len() as f64);
            };
            let is_wanted = |_| index < wanted.load(Relaxed);
            let outcome = Pace::run(meter, &is_wanted, |pace| {
                let (Task { root, choices }, mut result) = (&tasks[index], T::default());
                let (mut descent, copies) = (Descent::new(self), &self.roots.get(*root).0.copies);
                let mut tour =
                    |tour: &[Node], pace: &mut Pace| visit(&mut result, tour, copies, pace);
                let flow = match &sprint {
                    Some(sprint) if descent.state.resume(*root, choices) => {
                        let Descent { state, nodes, .. } = &mut descent;
                        sprint.walk((self, state), (pace, nodes), &tell, &mut tour)?
                    }
                    _ => descent.finish((*root, choices), pace, &tell, &mut tour)?,
                };
                tell(1.0);
                Ok((flow, result, descent.nodes))
            });
            // Earlier tasks go on after a find or a fault, so that the threads cannot choose which.
            match outcome {
                Ok(Some((ControlFlow::Break(()), ..))) | Err(Stop::Faulty(_)) => {
                    wanted.fetch_min(index + 1, Relaxed);
                }
                Err(_) => wanted.store(0, Relaxed),
                Ok(_) => {}
            }
            outcome
        });
        gather(results)
    }
}

type Cut = (Vec<(u64, Task)>, u64, bool);
type Outcome<T> = Result<Option<(ControlFlow<()>, T, u64)>, Stop>;

fn gather<T>(outcomes: Vec<Outcome<T>>) -> Result<(Vec<T>, u64), Stop> {
    let stops = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
    let stop = (stops.min_by_key(|stop| !matches!(stop, Stop::Faulty(_)))).cloned();
    let (mut results, mut all_nodes) = (Vec::new(), 0);
    for outcome in outcomes {
        let Ok(Some((flow, result, nodes))) = outcome else {
            return Err(stop.expect("before any break, only a stop leaves a task unfinished"));
        };
        results.push(result);
        all_nodes += nodes;
        if flow.is_break() {
            break;
        }
    }
    Ok((results, all_nodes))
}
