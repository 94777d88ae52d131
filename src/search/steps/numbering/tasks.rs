//! Cutting the tree into tasks, for shards and for threads.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::Step;
use super::depth_first::{DepthFirst, Event};
use super::plan::{Plan, Turn};
use super::roots::Roots;
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::search::metering::{Halt, Pace};
use crate::search::parallel::{Shard, share_out};
use crate::search::steps::bits::Node;
use crate::search::tasks::{Flow, Source, Tasks, owns, scramble};

/// Tasks differ greatly in size, so a shard needs many to be near the average.
const TASKS_A_SHARD: u64 = 1024;
/// Every shard walks down to all the tasks, so more than this would cost each too much.
const MOST_TASKS: u64 = 1 << 24;
/// Forced moves can keep a tree narrow for a long way, and splitting those gains nothing.
const DEEPEST_SPLIT: usize = 40;
/// Progress is summed in whole numbers, with this for a finished task.
const WHOLE_TASK: f64 = (1u64 << 36) as f64;

/// The tours that follow from a root and some choices.
struct Task {
    root: usize,
    choices: Vec<(Step, Node)>,
}

/// Is shown a task's own result so far, a tour, and the turns that make all that it stands for.
pub type Visitor<'a, T> = &'a (dyn Fn(&mut T, &[Node], &[Turn], &mut Pace) -> Flow + Sync);

pub struct Search<'a, const W: usize> {
    pub plan: Plan<'a, W>,
    pub roots: Roots<W>,
    source: Source,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(scope: &'a Scope, source: Source, meter: &Meter) -> Result<Self, Stop> {
        let plan = Plan::new(scope, meter)?;
        Ok(Self {
            roots: Roots::new(&plan, meter)?,
            plan,
            source,
        })
    }

    /// A shard's tasks, shuffled so that those done so far are a fair sample of the rest.
    fn tasks(&self, shard: Shard, meter: &Meter) -> Result<Vec<Task>, Stop> {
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
        let mut walker = DepthFirst::new(&self.plan, &self.roots);
        Pace::run(meter, &|_| true, |pace| {
            (0..self.roots.count()).try_for_each(|root| {
                let walked = walker.walk((root, &[]), depth, pace, &mut |event, walker, _| {
                    if event != Event::Progress {
                        if owns(shard, all) {
                            let choices = walker.choices();
                            tasks.push((all, Task { root, choices }));
                        }
                        all += 1;
                        is_finest &= event == Event::Tour;
                    }
                    Ok(ControlFlow::Continue(()))
                });
                walked.map(drop)
            })
        })?;
        Ok((tasks, all, is_finest))
    }

    /// The result of each of a shard's tasks, as far as the first whose visitor breaks, and the steps
    /// tried in them.
    pub fn run<T: Default + Send>(
        &self,
        shard: Shard,
        meter: &Meter,
        visit: Visitor<T>,
    ) -> Result<(Vec<T>, u64), Stop> {
        if let Some(tasks) = (self.source)(self.plan.scope, shard, meter)? {
            return run_other(&*tasks, meter, visit);
        }
        let tasks = self.tasks(shard, meter)?;
        run_all(tasks.len(), meter, &|index, result, pace, tell| {
            let Task { root, choices } = &tasks[index];
            let copies = &self.roots.get(*root).0.copies;
            let mut walker = DepthFirst::new(&self.plan, &self.roots);
            let mut tour = |tour: &[Node], pace: &mut Pace| visit(result, tour, copies, pace);
            let flow = walker.finish((*root, choices), pace, tell, &mut tour)?;
            Ok((flow, walker.nodes))
        })
    }
}

/// Another engine's tours each stand only for themselves.
fn run_other<T: Default + Send>(
    tasks: &dyn Tasks,
    meter: &Meter,
    visit: Visitor<T>,
) -> Result<(Vec<T>, u64), Stop> {
    run_all(tasks.count(), meter, &|index, result, pace, _| {
        let mut tour =
            |tour: &[Node], pace: &mut Pace| visit(result, tour, &[Turn::default()], pace);
        Ok((tasks.run(index, pace, &mut tour)?, pace.work()))
    })
}

/// Does a task, adding to its result and telling the share that is done. It gives the steps tried.
type Worker<'a, T> = &'a (
        dyn Fn(usize, &mut T, &mut Pace, &dyn Fn(f64)) -> Result<(ControlFlow<()>, u64), Halt>
            + Sync
    );

fn run_all<T: Default + Send>(
    count: usize,
    meter: &Meter,
    work: Worker<T>,
) -> Result<(Vec<T>, u64), Stop> {
    let (wanted, done) = (AtomicUsize::new(count), AtomicU64::new(0));
    let results = share_out(count, meter, |index, _| {
        let told = Cell::new(0);
        let tell = |share: f64| {
            let now = ((share * WHOLE_TASK) as u64).max(told.get());
            let before = done.fetch_add(now - told.replace(now), Relaxed);
            meter.report(before as f64 / WHOLE_TASK / count as f64);
        };
        let is_wanted = |_| index < wanted.load(Relaxed);
        let outcome = Pace::run(meter, &is_wanted, |pace| {
            let mut result = T::default();
            let (flow, nodes) = work(index, &mut result, pace, &tell)?;
            tell(1.0);
            Ok((flow, result, nodes))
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
