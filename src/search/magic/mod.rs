//! The search for magic tours, from the low bits of the steps up. `docs/magic.md` explains it.
//!
//! Steps are counted from 0, and step 0 is on a dark square. By their steps modulo 4, the squares fall
//! into A, B, C and D, and a *run* is four steps that visit those in turn.
//!
//! `problem` checks the premises, and `equations` says what the sums mean for the low bits. `sets`
//! chooses A and D, and `pairs` keeps those with room for the moves between the sets. A `node` has
//! a `matching` for each kind of move. `parity` and `points` find the squares of the runs at odd
//! places, and `order` finishes the tour. `solve` and `engine` join those stages, which run on the
//! `lanes` of a `kernel`.

mod engine;
mod equations;
mod kernel;
mod lanes;
mod matching;
mod node;
mod order;
mod pairs;
mod parity;
mod points;
mod problem;
mod sets;
mod solve;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::ControlFlow;

use super::failed_check;
use super::metering::{Halt, Pace};
use super::parallel::Shard;
use super::tasks::{Flow, NoTours, Tasks, owns};
use crate::board::bits::Node;
use crate::board::{Graph, Square};
use crate::budget::{Meter, Stop};
use crate::scope::{Rules, Scope};
use crate::tour::Tour;
use engine::{Engine, Scratch};
use equations::Equations;
use kernel::Kernel;
use problem::{HALF, Problem, Set};
use sets::Sets;

pub const MOST_SQUARES: usize = 2 * HALF;
/// Each task takes choices of A from all over the list, so this many are of nearly one size.
const MOST_TASKS: usize = 4096;
/// The work of checking a tour, in steps of a search.
const WORK_A_CHECK: u64 = 64;

/// The search for a scope with `magic`, if it meets the premises.
pub fn source(scope: &Scope, shard: Shard, meter: &Meter) -> Result<Option<Box<dyn Tasks>>, Stop> {
    let Some((graph, problem)) = problem(scope, meter)? else {
        return Ok(None);
    };
    let Some(equations) = Equations::new(&problem) else {
        return Ok(Some(Box::new(NoTours)));
    };
    let kernel = Kernel::available().last().unwrap_or(Kernel::Portable);
    let engine = Engine {
        problem,
        equations,
        kernel,
    };
    let mut search = Search::new(scope, graph, engine, meter)?;
    search.keep(shard);
    Ok(Some(Box::new(search)))
}

/// The search is for all the magic tours of the board, whatever else the scope asks. Only those have
/// the board's symmetries. The checker then judges every image of every tour by the other keys.
fn problem(scope: &Scope, meter: &Meter) -> Result<Option<(Graph, Problem)>, Stop> {
    let Scope {
        board,
        closed: _,
        start: _,
        end: _,
        rules:
            Rules {
                clues: _,
                symmetry: _,
                is_asymmetric: _,
                magic,
                pairs: _,
                is_warnsdorff: _,
                filter: _,
                links: _,
            },
    } = scope;
    let Some(magic) = magic.filter(|_| board.square_count() <= MOST_SQUARES) else {
        return Ok(None);
    };
    let graph = Graph::new(board, meter)?;
    let all = || 0..graph.node_count() as Node;
    let nodes = |line: &Vec<Square>| line.iter().map(|&at| graph.node(at)).collect();
    let groups = magic.lines(board).into_iter();
    let groups = groups.map(|group| group.iter().map(nodes).collect());
    let symmetries = board.symmetries().into_iter().map(|symmetry| {
        let image = |node| graph.node(symmetry.apply(graph.square(node)));
        all().map(image).collect()
    });
    let problem = Problem::new(
        &Vec::from_iter(all().map(|node| graph.neighbours(node))),
        &Vec::from_iter(groups),
        &Vec::from_iter(symmetries),
    );
    Ok(problem.map(|problem| (graph, problem)))
}

struct Search {
    /// Without its `where`, which is left to the visitor.
    scope: Scope,
    graph: Graph,
    engine: Engine,
    sets: Sets,
}

impl Search {
    fn new(scope: &Scope, graph: Graph, engine: Engine, meter: &Meter) -> Result<Self, Stop> {
        let mut scope = scope.clone();
        scope.rules.filter = None;
        Ok(Self {
            sets: Sets::new(&engine.problem, &engine.equations, meter)?,
            scope,
            graph,
            engine,
        })
    }

    /// Leaves out the choices of A that belong to other shards.
    fn keep(&mut self, shard: Shard) {
        let mut owners = (0..).map(|place| owns(shard, place));
        self.sets.firsts.retain(|_| owners.next() == Some(true));
    }

    /// Shows the scope's tours that one choice of A stands for.
    fn visit(
        &self,
        a: Set,
        scratch: &mut Scratch,
        pace: &mut Pace,
        visit: &mut dyn FnMut(&[Node], &mut Pace) -> Flow,
    ) -> Flow {
        let mut flow = ControlFlow::Continue(());
        let mut found = |tour: &[u8], pace: &mut Pace| {
            for image in self.engine.images(tour, &self.sets.classes) {
                pace.tick(WORK_A_CHECK)?;
                let node = |square| self.engine.problem.nodes[usize::from(square)];
                let nodes = Vec::from_iter(image.into_iter().map(node));
                if self.admits(&nodes, pace.meter).map_err(Halt::Stopped)? {
                    flow = visit(&nodes, pace)?;
                    flow.continue_value().ok_or(Halt::Dropped)?;
                }
            }
            Ok(())
        };
        let ended = (self.engine).search((a, self.sets.lasts(a)), scratch, pace, &mut found);
        match flow {
            ControlFlow::Break(()) => Ok(flow),
            ControlFlow::Continue(()) => ended.map(ControlFlow::Continue),
        }
    }

    fn admits(&self, nodes: &[Node], meter: &Meter) -> Result<bool, Stop> {
        let squares = nodes.iter().map(|&node| self.graph.square(node));
        let tour = Tour::new(self.scope.board().clone(), squares.collect());
        (self.scope).test(&tour.map_err(|_| failed_check())?, Some(meter))
    }
}

impl Tasks for Search {
    fn count(&self) -> usize {
        self.sets.firsts.len().min(MOST_TASKS)
    }

    fn run(
        &self,
        task: usize,
        pace: &mut Pace,
        visit: &mut dyn FnMut(&[Node], &mut Pace) -> Flow,
    ) -> Flow {
        let mut scratch = Scratch::default();
        for &a in self.sets.firsts[task..].iter().step_by(MOST_TASKS) {
            pace.tick(1)?;
            if self.visit(a, &mut scratch, pace, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
