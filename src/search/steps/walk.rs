//! The depth-first walk over one branch.

use std::ops::ControlFlow;

use super::bits::{Bits, Node};
use super::branch::Branch;
use super::layout::Layout;
use super::prune::{Fork, Position};
use crate::search::metering::{Halt, Pace};

/// The order in which next steps are tried. It never changes which paths are found.
#[derive(Clone, Copy)]
pub enum Order {
    /// The cheapest, for when every path is wanted.
    Reading,
    /// Fewest onward moves first, which tends to reach a first path sooner.
    Warnsdorff,
}

impl<const W: usize> Layout<W> {
    /// Shows `visit` each path of a branch until it breaks, and gives the path at which it broke.
    #[inline]
    pub fn walk(
        &self,
        branch: &Branch<W>,
        order: Order,
        pace: &mut Pace,
        mut visit: impl FnMut(&[Node]) -> ControlFlow<()>,
    ) -> Result<Option<Vec<Node>>, Halt> {
        pace.tick(Self::survey_cost(&branch.position))?;
        let Some(position) = self.survey(branch.position) else {
            return Ok(None);
        };
        let mut path = branch.path.clone();
        if position.steps_to_go == 0 {
            return Ok(visit(&path).is_break().then_some(path));
        }
        let length = path.len() + position.steps_to_go as usize;
        path.resize(length, 0);
        // Only forks with steps still to try are kept, so forced moves cost nothing to undo.
        let mut waiting: Vec<Fork<W>> = Vec::with_capacity(length);
        let mut fork = self.fork(position);
        loop {
            let Some(step) = self.take_step(&mut fork, order) else {
                match waiting.pop() {
                    Some(earlier) => fork = earlier,
                    None => return Ok(None),
                }
                continue;
            };
            pace.tick(Self::step_cost(&fork.position))?;
            path[length - fork.position.steps_to_go as usize] = step;
            if fork.position.steps_to_go > 1 {
                if !fork.untried.is_empty() {
                    waiting.push(fork);
                }
                fork = self.fork(fork.after(step));
            } else if visit(&path).is_break() {
                return Ok(Some(path));
            }
        }
    }

    #[inline(always)]
    fn take_step(&self, fork: &mut Fork<W>, order: Order) -> Option<Node> {
        match order {
            Order::Warnsdorff if fork.untried.has_several() => {
                let step = self.tightest(fork.untried, fork.position.left)?;
                fork.untried.remove(step);
                Some(step)
            }
            Order::Warnsdorff | Order::Reading => fork.untried.pop(),
        }
    }

    fn tightest(&self, steps: Bits<W>, left: Bits<W>) -> Option<Node> {
        (steps.nodes()).min_by_key(|&step| (self.moves(step) & left).len())
    }

    /// Work is weighed, so that a batch or a glance takes a like time on every board.
    #[inline]
    pub fn step_cost(position: &Position<W>) -> u64 {
        if position.has_spare {
            Self::survey_cost(position)
        } else {
            W as u64
        }
    }

    pub fn survey_cost(position: &Position<W>) -> u64 {
        W as u64 * (1 + u64::from(position.steps_to_go) / 8)
    }
}
