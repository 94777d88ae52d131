//! The stages of the search, put together.

use super::equations::Equations;
use super::kernel::Kernel;
use super::node::Node;
use super::order::Found;
use super::pairs::{Pair, Sieve};
use super::problem::{HALF, Problem, Set};
use super::sets::Classes;
use super::solve::Solve;
use crate::search::metering::{Halt, Pace};

/// The choices of D that are sifted at once, between looks at the budget.
const LASTS_AT_ONCE: usize = 4096;
/// About this many are sifted in the time of one step of a search.
const LASTS_A_STEP: usize = 16;

pub struct Engine {
    pub problem: Problem,
    pub equations: Equations,
    pub kernel: Kernel,
}

/// Room that one thread keeps from one choice of A to the next.
#[derive(Default)]
pub struct Scratch {
    lasts: [Vec<Set>; 2],
    pairs: Vec<Pair>,
    nodes: Vec<Node>,
}

impl Engine {
    /// Shows, once each, the magic tours that have this A and one of some choices of D.
    pub fn search(
        &self,
        (a, lasts): (Set, &[Set]),
        scratch: &mut Scratch,
        pace: &mut Pace,
        found: Found,
    ) -> Result<(), Halt> {
        for lasts in lasts.chunks(LASTS_AT_ONCE) {
            pace.tick(lasts.len().div_ceil(LASTS_A_STEP) as u64)?;
            self.kernel.run(Sieve {
                problem: &self.problem,
                a,
                lasts,
                scratch: &mut scratch.lasts,
                pairs: &mut scratch.pairs,
            });
            if !scratch.pairs.is_empty() {
                self.kernel.run(Solve {
                    problem: &self.problem,
                    equations: &self.equations,
                    a,
                    pairs: &scratch.pairs,
                    nodes: &mut scratch.nodes,
                    pace,
                    found,
                })?;
            }
        }
        Ok(())
    }

    /// All that the motions and reversal make of a tour, each once. The search may find several of
    /// them, so they are given for the least of those, and nothing is for the others.
    pub fn images(&self, tour: &[u8], classes: &Classes) -> Vec<Vec<u8>> {
        let mut images = Vec::new();
        for motion in &self.problem.motions {
            let image = tour.iter().map(|&at| motion[usize::from(at)]);
            images.extend([image.clone().collect(), Vec::from_iter(image.rev())]);
        }
        images.sort_unstable();
        images.dedup();
        let is_found = |image: &&Vec<u8>| {
            let (a, d) = ends_of_runs(&self.problem, image);
            usize::from(image[0]) < HALF && classes.is_searched(a, d)
        };
        if images
            .iter()
            .find(is_found)
            .is_none_or(|least| least != tour)
        {
            images.clear();
        }
        images
    }
}

/// A tour's A and D.
pub fn ends_of_runs(problem: &Problem, tour: &[u8]) -> (Set, Set) {
    let tour = Vec::from_iter(
        tour.iter()
            .copied()
            .chain(problem.added().into_iter().flatten()),
    );
    let bit = |square: u8| 1 << (usize::from(square) % HALF);
    (tour.chunks(4)).fold((0, 0), |(a, d), run| (a | bit(run[0]), d | bit(run[3])))
}
