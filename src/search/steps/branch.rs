//! A scope as branches of the search tree, with one branch standing for all that are alike.

use super::bits::{Bits, Node};
use super::layout::{Image, Layout};
use super::prune::Position;
use crate::board::Square;
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};
use crate::search::metering::Pace;

/// Enough to keep threads evenly busy. It is fixed, so that results cannot depend on the threads.
pub const TASKS: usize = 1024;
/// Forced moves can keep a tree narrow for a long way, and splitting those gains nothing.
const DEEPEST_SPLIT: usize = 32;

/// A scope's keys in the engine's terms.
pub struct Goal {
    pub closed: Closed,
    pub start: Option<Node>,
    pub end: Option<Node>,
    /// Whether paths are sought from their last square, because only that one is given.
    is_reversed: bool,
}

/// The paths that begin with some steps.
#[derive(Clone)]
pub struct Branch<'a, const W: usize> {
    pub path: Vec<Node>,
    pub position: Position<W>,
    /// How many numbered paths each of its own stands for.
    pub weight: u64,
    /// A group that fixes its steps, and maps its paths to its paths.
    symmetries: Vec<&'a Image>,
}

impl Goal {
    pub fn new<const W: usize>(scope: &Scope, layout: &Layout<W>) -> Self {
        let Scope {
            board: _,
            closed,
            start,
            end,
            rules: _,
        } = scope;
        let [start, end] = [start, end].map(|square| square.map(|at| layout.graph.node(at)));
        Self {
            closed: *closed,
            start: start.or(end),
            end: start.and(end),
            is_reversed: start.is_none() && end.is_some(),
        }
    }

    /// A path that was found, as the scope would have it.
    pub fn squares<const W: usize>(&self, layout: &Layout<W>, mut path: Vec<Node>) -> Vec<Square> {
        if self.is_reversed {
            path.reverse();
        }
        path.iter().map(|&node| layout.graph.square(node)).collect()
    }
}

impl<const W: usize> Layout<W> {
    /// Branches that between them stand for each of the goal's paths of `length` squares once.
    pub fn roots(&self, goal: &Goal, length: u32) -> Vec<Branch<'_, W>> {
        let mut roots = match (goal.closed, goal.start, goal.end) {
            (Closed::Yes, ..) if length < 3 => Vec::new(),
            (Closed::Yes, Some(start), None) => self.loops(start, self.all, length, 1),
            (Closed::Yes, None, _) => self.loops_anywhere(length),
            (_, Some(start), _) => {
                let ends = self.ends(goal, start, length);
                vec![self.root(start, ends, length, 1)]
            }
            (_, None, _) => self.paths_anywhere(goal, length),
        };
        roots.retain_mut(|root| {
            let fitted = self.fit_colours(root.position);
            fitted.map(|position| root.position = position).is_some()
        });
        roots
    }

    /// Where a path from `start` may end.
    fn ends(&self, goal: &Goal, start: Node, length: u32) -> Bits<W> {
        let ends = goal.end.map_or(self.all, |end| Bits::from_iter([end]));
        match goal.closed {
            Closed::Yes => ends & self.moves(start),
            Closed::No if length >= 3 => ends - self.moves(start),
            Closed::No | Closed::Either => ends,
        }
    }

    fn root(&self, start: Node, ends: Bits<W>, length: u32, weight: u64) -> Branch<'_, W> {
        let keeps = |image: &&Image| {
            image[start as usize] == start
                && ends.nodes().all(|end| ends.contains(image[end as usize]))
        };
        let mut left = self.all;
        left.remove(start);
        Branch {
            path: vec![start],
            position: Position {
                head: start,
                left,
                ends,
                steps_to_go: length - 1,
                has_spare: length < self.size(),
            },
            weight,
            symmetries: self.symmetries.iter().filter(keeps).collect(),
        }
    }

    /// Squares with few moves come first, since they narrow the search most.
    pub fn tightest_first(&self) -> Vec<Node> {
        let mut nodes: Vec<Node> = (0..self.size()).collect();
        nodes.sort_by_key(|&node| self.graph.neighbours(node).len());
        nodes
    }

    /// Paths with free ends. Squares that a symmetry exchanges start equally many, so one square
    /// of each class will do. A path between two classes is sought only from the earlier.
    fn paths_anywhere(&self, goal: &Goal, length: u32) -> Vec<Branch<'_, W>> {
        let (mut roots, mut later) = (Vec::new(), self.all);
        for start in self.tightest_first() {
            if later.contains(start) {
                let class: Bits<W> = images(&self.symmetries, start);
                later = later - class;
                let (ends, weight) = (self.ends(goal, start, length), u64::from(class.len()));
                roots.push(self.root(start, ends & later, length, 2 * weight));
                roots.push(self.root(start, ends & class, length, weight));
            }
        }
        roots
    }

    /// Closed paths with free ends. Each is sought from the earliest of its squares, and could be
    /// numbered from any of them.
    fn loops_anywhere(&self, length: u32) -> Vec<Branch<'_, W>> {
        let (mut roots, mut within) = (Vec::new(), self.all);
        for start in self.tightest_first() {
            if within.len() >= length {
                roots.extend(self.loops(start, within, length, length.into()));
                within.remove(start);
            }
        }
        roots
    }

    /// Closed paths from `start`. Of each and its reverse, only the one whose second square is
    /// less than its last is sought.
    fn loops(&self, start: Node, within: Bits<W>, length: u32, weight: u64) -> Vec<Branch<'_, W>> {
        let (mut roots, mut ends) = (Vec::new(), self.moves(start) & within);
        while let Some(second) = ends.pop() {
            let mut root = self.root(second, ends, length - 1, 2 * weight);
            root.path.insert(0, start);
            root.position.left = root.position.left & within;
            root.position.left.remove(start);
            root.position.has_spare = length < within.len();
            // The identity alone is sure to keep `start` and `within`.
            root.symmetries.truncate(1);
            roots.push(root);
        }
        roots
    }

    /// Divides branches into about [`TASKS`] smaller ones, keeping their order.
    pub fn split<'a>(
        &self,
        mut branches: Vec<Branch<'a, W>>,
        meter: &Meter,
    ) -> Result<Vec<Branch<'a, W>>, Stop> {
        let tasks = Pace::run(meter, &|_| true, |pace| {
            for _ in 0..DEEPEST_SPLIT {
                let (mut finer, mut waiting) = (Vec::new(), branches.len());
                for branch in branches {
                    if finer.len() + waiting < TASKS && branch.position.steps_to_go > 1 {
                        pace.tick(Self::step_cost(&branch.position))?;
                        finer.extend(self.children(&branch));
                    } else {
                        finer.push(branch);
                    }
                    waiting -= 1;
                }
                branches = finer;
            }
            Ok(branches)
        })?;
        Ok(tasks.expect("the work is always wanted"))
    }

    /// Next steps that a symmetry of the branch exchanges lead to equally many paths, so the least
    /// stands for them all.
    fn children<'a>(&self, branch: &Branch<'a, W>) -> impl Iterator<Item = Branch<'a, W>> {
        let fork = self.fork(branch.position);
        fork.untried.nodes().filter_map(move |step| {
            let class: Bits<W> = images(branch.symmetries.iter().copied(), step);
            let symmetries = branch.symmetries.iter().copied();
            (class.nodes().next() == Some(step)).then(|| Branch {
                path: [&branch.path[..], &[step]].concat(),
                position: fork.after(step),
                weight: branch.weight * u64::from(class.len()),
                symmetries: (symmetries.filter(|image| image[step as usize] == step)).collect(),
            })
        })
    }
}

fn images<'a, const W: usize>(group: impl IntoIterator<Item = &'a Image>, node: Node) -> Bits<W> {
    let images = group.into_iter().map(|image| image[node as usize]);
    images.collect()
}
