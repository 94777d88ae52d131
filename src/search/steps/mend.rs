//! A quick try for one path: Warnsdorff's rule, mended in Euler's way when it sticks.
//!
//! When the head is one move from an earlier step, the steps after that one can be run backwards.
//! The path keeps its squares and gets a new head, from which it may be able to go on. This finds
//! paths, and never shows that there is none.

use std::collections::VecDeque;

use super::bits::{Bits, Node};
use super::branch::Branch;
use super::layout::Layout;
use crate::board::Graph;
use crate::rng::Rng;
use crate::search::metering::{Halt, Pace};

const UNVISITED: u32 = u32::MAX;

/// A path being grown and mended.
struct Draft<'a, const W: usize> {
    graph: &'a Graph,
    path: Vec<Node>,
    /// Each node's index in `path`.
    places: Vec<u32>,
    /// How many steps at the start must stay as they are.
    fixed: usize,
    left: Bits<W>,
    rng: Rng,
}

impl<const W: usize> Layout<W> {
    /// Looks for a path of the branch until `pace` halts it, or it has no way to go on.
    pub fn mend(
        &self,
        branch: &Branch<W>,
        seed: u64,
        pace: &mut Pace,
    ) -> Result<Option<Vec<Node>>, Halt> {
        pace.tick(Self::survey_cost(&branch.position))?;
        let Some(position) = self.survey(branch.position) else {
            return Ok(None);
        };
        let length = branch.path.len() + position.steps_to_go as usize;
        let mut draft = Draft::new(&self.graph, &branch.path, position.left, seed);
        // A square that has to be last is kept back until then.
        if !position.ends.has_several() {
            draft.left = draft.left - position.ends;
        }
        loop {
            let is_last = draft.path.len() + 1 >= length;
            let wanted = if is_last { position.ends } else { draft.left };
            if draft.path.len() == length && wanted.contains(draft.head()) {
                return Ok(Some(draft.path));
            }
            pace.tick(1)?;
            if draft.path.len() < length && draft.extend(wanted) {
                continue;
            }
            // The last square that is left may be no end, and then the whole path has to turn.
            if draft.path.len() < length && !draft.has_unvisited(wanted) {
                if !draft.extend(draft.left) && !draft.turn_towards(draft.left, 1, pace)? {
                    return Ok(None);
                }
                continue;
            }
            let gap = u32::from(draft.path.len() < length);
            if !draft.turn_towards(wanted, gap, pace)? {
                return Ok(None);
            }
        }
    }
}

impl<'a, const W: usize> Draft<'a, W> {
    fn new(graph: &'a Graph, path: &[Node], left: Bits<W>, seed: u64) -> Self {
        let mut places = vec![UNVISITED; graph.node_count()];
        for (place, &node) in (0..).zip(path) {
            places[node as usize] = place;
        }
        Self {
            graph,
            path: path.to_vec(),
            places,
            fixed: path.len(),
            left,
            rng: Rng(seed),
        }
    }

    fn head(&self) -> Node {
        self.path[self.path.len() - 1]
    }

    fn has_unvisited(&self, squares: Bits<W>) -> bool {
        (squares.nodes()).any(|node| self.places[node as usize] == UNVISITED)
    }

    /// Steps to the unvisited square of `allowed` that has the fewest onward moves, if there is one.
    fn extend(&mut self, allowed: Bits<W>) -> bool {
        let steps = self.graph.neighbours(self.head()).iter().copied();
        let step = steps
            .filter(|&step| allowed.contains(step) && self.places[step as usize] == UNVISITED)
            .min_by_key(|&step| {
                let onward = self.graph.neighbours(step).iter();
                let onward = onward.filter(|&&to| self.left.contains(to));
                (onward.count(), self.rng.below(1 << 16))
            });
        let Some(step) = step else { return false };
        self.places[step as usize] = self.path.len() as u32;
        self.path.push(step);
        self.left.remove(step);
        true
    }

    /// Turns the path until its head is `gap` moves from a target that it could use, if it can turn.
    fn turn_towards(&mut self, targets: Bits<W>, gap: u32, pace: &mut Pace) -> Result<bool, Halt> {
        let is_usable = |&node: &Node| gap == 0 || self.places[node as usize] == UNVISITED;
        let distances = distances(self.graph, targets.nodes().filter(is_usable));
        pace.tick(distances.len() as u64 / 2)?;
        let mut cuts = Vec::new();
        loop {
            let joins = self.graph.neighbours(self.head()).iter();
            cuts.clear();
            cuts.extend(
                joins
                    .map(|&join| self.places[join as usize].saturating_add(1) as usize)
                    .filter(|cut| (self.fixed..self.path.len() - 1).contains(cut)),
            );
            if cuts.is_empty() {
                return Ok(false);
            }
            // The better of two at random drifts towards the target, yet cannot be trapped.
            let drawn = [(); 2].map(|()| cuts[self.rng.below(cuts.len())]);
            let distance = |cut: usize| distances[self.path[cut] as usize];
            let cut = drawn[usize::from(distance(drawn[1]) < distance(drawn[0]))];
            pace.tick(1 + (self.path.len() - cut) as u64 / 32)?;
            self.path[cut..].reverse();
            for (place, &node) in (cut as u32..).zip(&self.path[cut..]) {
                self.places[node as usize] = place;
            }
            if distances[self.head() as usize] == gap {
                return Ok(true);
            }
        }
    }
}

/// How many moves each node is from the nearest target, on the empty board.
fn distances(graph: &Graph, targets: impl Iterator<Item = Node>) -> Vec<u32> {
    let mut distances = vec![u32::MAX; graph.node_count()];
    let mut waiting: VecDeque<Node> = targets.collect();
    for &target in &waiting {
        distances[target as usize] = 0;
    }
    while let Some(from) = waiting.pop_front() {
        for &to in graph.neighbours(from) {
            if distances[to as usize] == u32::MAX {
                distances[to as usize] = distances[from as usize] + 1;
                waiting.push_back(to);
            }
        }
    }
    distances
}
