//! The depth-first walk from a state.

use std::ops::ControlFlow;

use super::Step;
use super::plan::Plan;
use super::roots::Roots;
use super::state::{Choice, Marks, State};
use crate::search::metering::Pace;
use crate::search::steps::bits::{Bits, Node};
use crate::search::tasks::{Flow, scramble};

/// How many forks from the top count towards the share of a walk that is done.
const FORKS_MEASURED: usize = 32;

pub struct DepthFirst<'a, const W: usize> {
    plan: &'a Plan<'a, W>,
    pub state: State<'a, W>,
    forks: Vec<Fork<W>>,
    /// With a seed, squares with the fewest moves are tried first, and it breaks the ties.
    pub seed: Option<u64>,
    /// How many steps it has tried.
    pub nodes: u64,
}

struct Fork<const W: usize> {
    marks: Marks<W>,
    choice: Choice,
    options: Bits<W>,
    untried: Bits<W>,
    taken: (Step, Node),
}

/// What a walk shows its visitor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Tour,
    /// A state at the depth where the walk turns back.
    Frontier,
    /// Nothing but that some more work has been done.
    Progress,
}

impl<'a, const W: usize> DepthFirst<'a, W> {
    /// Steps between reports of progress.
    const STEPS_A_REPORT: u64 = 1024;

    pub fn new(plan: &'a Plan<'a, W>, roots: &'a Roots<W>) -> Self {
        Self {
            plan,
            state: State::new(plan, roots),
            forks: Vec::new(),
            seed: None,
            nodes: 0,
        }
    }

    /// Goes through all that follows from a root and some choices, to `depth` more choices.
    pub fn walk(
        &mut self,
        (root, choices): (usize, &[(Step, Node)]),
        depth: usize,
        pace: &mut Pace,
        visit: &mut dyn FnMut(Event, &Self, &mut Pace) -> Flow,
    ) -> Flow {
        self.forks.clear();
        self.nodes += 1;
        pace.tick(self.plan.size().into())?;
        let mut is_alive = self.state.resume(root, choices);
        loop {
            let event = if !is_alive {
                None
            } else if self.state.is_complete() {
                self.state.is_own().then_some(Event::Tour)
            } else if self.forks.len() == depth {
                Some(Event::Frontier)
            } else {
                self.fork();
                None
            };
            let progress =
                (self.nodes.is_multiple_of(Self::STEPS_A_REPORT)).then_some(Event::Progress);
            for event in [event, progress] {
                if let Some(event) = event
                    && visit(event, self, pace)?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
            let Some((step, node)) = self.next_option() else {
                return Ok(ControlFlow::Continue(()));
            };
            self.nodes += 1;
            pace.tick(W as u64)?;
            is_alive = self.state.place(step, node);
        }
    }

    /// Shows `visit` every tour that follows from a root and some choices, and reports the share done.
    pub fn finish(
        &mut self,
        task: (usize, &[(Step, Node)]),
        pace: &mut Pace,
        report: &dyn Fn(f64),
        visit: &mut dyn FnMut(&[Node], &mut Pace) -> Flow,
    ) -> Flow {
        self.walk(task, usize::MAX, pace, &mut |event, walker, pace| {
            if event == Event::Tour {
                return visit(&walker.state.square_of, pace);
            } else if walker.nodes.is_multiple_of(1 << 16) {
                report(walker.share_done());
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    #[inline]
    fn fork(&mut self) {
        let (choice, options) = self.state.choice();
        if !options.is_empty() {
            self.forks.push(Fork {
                marks: self.state.marks,
                choice,
                options,
                untried: options,
                taken: (0, 0),
            });
        }
    }

    /// Goes back to the latest fork that has an option left, and takes it.
    #[inline]
    fn next_option(&mut self) -> Option<(Step, Node)> {
        while self.forks.last()?.untried.is_empty() {
            self.forks.pop();
        }
        let fork = self.forks.last_mut()?;
        self.state.restore(&fork.marks);
        let option = match (self.seed, fork.choice) {
            (Some(seed), Choice::SquareOf(step)) => fork.untried.nodes().min_by_key(|&node| {
                let moves = self.plan.layout.moves(node) & fork.marks.usable;
                (
                    moves.len(),
                    scramble(seed << 32 | u64::from(step << 16 | node)),
                )
            }),
            _ => fork.untried.nodes().next(),
        }?;
        fork.untried.remove(option);
        fork.taken = match fork.choice {
            Choice::SquareOf(step) => (step, option),
            Choice::StepOn(node) => (option, node),
        };
        Some(fork.taken)
    }

    /// The choices that this walk has made to reach its state.
    pub fn choices(&self) -> Vec<(Step, Node)> {
        self.forks.iter().map(|fork| fork.taken).collect()
    }

    /// How much of the walk is done, if all the options of a fork are as large.
    fn share_done(&self) -> f64 {
        let forks = self.forks.iter().take(FORKS_MEASURED).rev();
        forks.fold(0.0, |below, fork| {
            let finished = (fork.options - fork.untried).len().saturating_sub(1);
            (f64::from(finished) + below) / f64::from(fork.options.len())
        })
    }
}
