//! From pairs of A and D to their tours: branch until few points are left, and try them all.

use std::cell::Cell;

use super::equations::Equations;
use super::lanes::{Job, Lanes};
use super::node::{LINKS, Node, Places};
use super::order::{Found, order};
use super::pairs::Pair;
use super::parity::Space;
use super::points::Points;
use super::problem::{HALF, Problem, RUNS, Set, members};
use crate::search::metering::{Halt, Pace};

/// A space of more dimensions takes longer to try than the nodes that it branches into.
const MOST_DIMENSIONS: usize = 14;
/// Any square of A may be the first if the links have no blocks, so such a branch is put off.
const MOST_WITHOUT_BLOCKS: usize = 17;
/// The work of a node, a vector of points and a point that passes, in steps of a search.
const WORK: [u64; 3] = [24, 2, 3];

pub struct Solve<'a, 'b> {
    pub problem: &'a Problem,
    pub equations: &'a Equations,
    pub a: Set,
    pub pairs: &'a [Pair],
    /// Room for the nodes that wait.
    pub nodes: &'a mut Vec<Node>,
    pub pace: &'a mut Pace<'b>,
    pub found: Found<'a>,
}

impl Job for Solve<'_, '_> {
    type Output = Result<(), Halt>;

    #[inline(always)]
    fn run<V: Lanes>(mut self) -> Self::Output {
        let (problem, equations, runs) = (self.problem, self.equations, self.problem.runs);
        let (places, mut vectors) = (Places::new(problem, self.a), [V::splat(0); 2 * HALF]);
        let mut points = Points::new(Cell::from_mut(&mut vectors).as_array_of_cells());
        self.nodes.clear();
        for pair in self.pairs {
            let sides = equations.sides(problem.all() ^ self.a, pair.d);
            self.nodes.extend(Node::new::<V>(problem, pair));
            while let Some(node) = self.nodes.pop() {
                self.pace.tick(WORK[0])?;
                let most = match node.0[LINKS].free {
                    0 => MOST_WITHOUT_BLOCKS,
                    _ => MOST_DIMENSIONS,
                };
                let is_large = node.freedom::<V>(runs) > equations.count() + most;
                if is_large && node.branch::<V>(runs, self.nodes) {
                    continue;
                }
                let Some(space) = Space::new::<V>(&node, &places, equations, sides) else {
                    continue;
                };
                for vector in 0..points.start(&node, &places, &space) {
                    self.pace.tick(WORK[1])?;
                    points.go_to(&space, vector);
                    let passed = points.passed();
                    for lane in members(passed.nonzero_bits()) {
                        for bit in members(passed.words()[lane % RUNS]) {
                            let odd = points.point(&space, 32 * lane + bit);
                            self.finish::<V>(&node, &places, odd)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl Solve<'_, '_> {
    /// Shows a node's tours whose odd runs have some squares.
    #[inline(always)]
    fn finish<V: Lanes>(&mut self, node: &Node, places: &Places, odd: u64) -> Result<(), Halt> {
        self.pace.tick(WORK[2])?;
        // The first run is even, and they take turns.
        if (odd as Set & self.a).count_ones() as usize != places.runs / 2 {
            return Ok(());
        }
        let Some(node) = node.with_odd::<V>(places, odd) else {
            return Ok(());
        };
        let rows = members(node.firsts::<V>(places.runs));
        let firsts = rows.fold(0, |set, row| set | 1 << places.squares[LINKS][row % RUNS]);
        order(
            self.problem,
            (&node, places),
            firsts & !odd,
            self.pace,
            self.found,
        )
    }
}
