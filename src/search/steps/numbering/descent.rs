//! The depth-first walk from a state.

use std::ops::ControlFlow;

use super::plan::{Plan, Step};
use super::state::{Choice, Marks, State};
use crate::search::steps::bits::{Bits, Node};
use crate::search::steps::metering::{Halt, Pace};

/// How many forks from the top count towards the share of a walk that is done.
const FORKS_MEASURED: usize = 32;

pub struct Descent<'a, const W: usize> {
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
pub enum Sight {
    Tour,
    /// A state at the depth where the walk turns back.
    Frontier,
    /// Nothing but that some more work has been done.
    Milestone,
}

pub type Flow = Result<ControlFlow<()>, Halt>;

impl<'a, const W: usize> Descent<'a, W> {
    /// Steps between milestones.
    const MILE: u64 = 1024;

    pub fn new(plan: &'a Plan<'a, W>) -> Self {
        Self {
            plan,
            state: State::new(plan),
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
        visit: &mut dyn FnMut(Sight, &Self, &mut Pace) -> Flow,
    ) -> Flow {
        self.forks.clear();
        self.nodes += 1;
        pace.tick(self.plan.size().into())?;
        let mut is_alive = self.state.resume(root, choices);
        loop {
            let sight = if !is_alive {
                None
            } else if self.state.is_complete() {
                self.state.is_own().then_some(Sight::Tour)
            } else if self.forks.len() == depth {
                Some(Sight::Frontier)
            } else {
                self.fork();
                None
            };
            let milestone = (self.nodes.is_multiple_of(Self::MILE)).then_some(Sight::Milestone);
            for sight in [sight, milestone] {
                if let Some(sight) = sight
                    && visit(sight, self, pace)?.is_break()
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
        self.walk(task, usize::MAX, pace, &mut |sight, descent, pace| {
            if sight == Sight::Tour {
                return visit(&descent.state.square_of, pace);
            } else if descent.nodes.is_multiple_of(1 << 16) {
                report(descent.share_done());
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

/// Looks random, and is the same on every machine.
pub fn scramble(mut bits: u64) -> u64 {
    for _ in 0..2 {
        bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    bits ^ bits >> 32
}
