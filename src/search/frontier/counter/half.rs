//! One side of a board as a list of steps, and a guess at what sweeping it costs.

use super::network::{Edge, Network, Node};
use super::step::{EdgeChoice, MOST_JOINS, Pattern, Step, WIDEST, unit};
use crate::budget::Meter;

/// About how many times the states grow for a node that may have 1, 2 or 3 different numbers of edges.
const VARIETY: [f64; 3] = [1.0, 1.9, 3.0];

/// The edges of one side: all those of its own nodes, and some between nodes of the middle.
pub struct Half<'a> {
    pub network: &'a Network,
    pub around: &'a [Vec<usize>],
    /// In the order of leaving the frontier.
    pub own: &'a [Node],
    pub middle: &'a [Node],
    pub bridges: &'a [usize],
    /// Once it has stopped, every sweep counts as too wide.
    pub meter: &'a Meter,
}

/// What a sweep knows of its nodes after some edges.
struct Progress {
    /// Those that leave last come first, as in a pattern.
    frontier: Vec<Node>,
    turn: Vec<usize>,
    is_done: Vec<bool>,
    /// How many edges of each node are yet to come, on either side, and how many of those are forced.
    left: Vec<(usize, usize)>,
}

/// The edges of a step, the node that leaves with them, and the nodes that they bring in.
struct Stage {
    edges: Vec<Edge>,
    leaves: bool,
    entering: Vec<Node>,
}

impl Half<'_> {
    /// About how many states it makes in all, and how many are left. Nothing if it is too wide.
    pub fn cost(&self) -> Option<(f64, f64)> {
        let (mut total, mut states) = (0.0, 1.0);
        self.walk(|stage, progress| {
            let edges = stage.edges.len() as f64;
            let growth = match stage.leaves {
                true => (1.0 + edges * (edges + 1.0) / 2.0) / 3.0,
                false => 1.5_f64.powf(edges),
            };
            let variety = |&node: &Node| {
                let (left, _) = progress.left[node as usize];
                let done = self.around[node as usize].len() - left;
                VARIETY[done.min(2).saturating_sub(2_usize.saturating_sub(left))]
            };
            let most: f64 = progress.frontier.iter().map(variety).product();
            states = most.min(states * growth.max(1.0));
            total += states;
        })?;
        Some((total, states))
    }

    /// Nothing if it is too wide.
    pub fn steps(&self) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        self.walk(|stage, progress| {
            let places = progress.frontier.iter().enumerate();
            let entering = places.filter(|(_, node)| stage.entering.contains(node));
            let most = if stage.leaves { 2 } else { MOST_JOINS };
            let sets = subsets(&stage.edges, most);
            steps.push(Step {
                entering: entering.map(|(place, _)| unit(place)).collect(),
                choices: (sets
                    .iter()
                    .flat_map(|set| self.choices(stage, set, progress)))
                .collect(),
            });
        })?;
        Some(steps)
    }

    /// Shows each stage with its edges done, but with the node that leaves still in the frontier.
    fn walk(&self, mut visit: impl FnMut(&Stage, &Progress)) -> Option<()> {
        let is_forced = |&&edge: &&usize| self.network.edges[edge].is_forced;
        let left = |edges: &Vec<usize>| (edges.len(), edges.iter().filter(is_forced).count());
        let mut progress = Progress {
            frontier: Vec::new(),
            turn: vec![0; self.network.size],
            is_done: vec![false; self.network.edges.len()],
            left: self.around.iter().map(left).collect(),
        };
        for (turn, &node) in self.own.iter().chain(self.middle).enumerate() {
            progress.turn[node as usize] = turn;
        }
        let own = (self.own.iter()).map(|&node| (Some(node), &self.around[node as usize][..]));
        let bridges = self.bridges.chunks(MOST_JOINS).map(|edges| (None, edges));
        let stages: Vec<_> = own.chain(bridges).collect();
        for (index, &(leaver, edges)) in stages.iter().enumerate() {
            self.meter.poll(index).ok()?;
            let is_new = |&&edge: &&usize| !std::mem::replace(&mut progress.is_done[edge], true);
            let edges = edges.iter().filter(is_new);
            let edges: Vec<Edge> = edges.map(|&edge| self.network.edges[edge]).collect();
            for edge in &edges {
                for end in edge.ends {
                    let (left, forced) = &mut progress.left[end as usize];
                    (*left, *forced) = (*left - 1, *forced - usize::from(edge.is_forced));
                }
            }
            // Both sides must end with the whole middle, whether they touch it or not.
            let rest = if index + 1 == stages.len() {
                self.middle
            } else {
                &[]
            };
            let touched = edges.iter().flat_map(|edge| edge.ends).chain(leaver);
            let mut entering = Vec::new();
            for node in touched.chain(rest.iter().copied()) {
                if !progress.frontier.contains(&node) {
                    (progress.frontier.len() < WIDEST).then(|| progress.frontier.push(node))?;
                    entering.push(node);
                }
            }
            (progress.frontier).sort_by_key(|&node| !progress.turn[node as usize]);
            let leaves = leaver.is_some();
            visit(
                &Stage {
                    edges,
                    leaves,
                    entering,
                },
                &progress,
            );
            if leaves {
                progress.frontier.pop();
            }
        }
        Some(())
    }

    /// The choices that add just these edges: none if no pattern could take them, and one for each
    /// parity if they change it.
    fn choices(&self, stage: &Stage, set: &[Edge], progress: &Progress) -> Vec<EdgeChoice> {
        let frontier = &progress.frontier;
        let unit_of = |node| unit(frontier.iter().take_while(|&&other| other != node).count());
        let (mut forbidden, mut needed, mut change) = (0, 0, 0);
        for (place, &node) in frontier.iter().enumerate() {
            let added = set.iter().filter(|edge| edge.ends.contains(&node)).count();
            let (left, forced) = progress.left[node as usize];
            // In the end a node has two edges, so it must be able to get that many, and no more.
            let allows = [0, 1, 2].map(|had| had + added + forced <= 2 && had + added + left >= 2);
            if allows == [false; 3] {
                return Vec::new();
            }
            let unit = unit(place);
            needed |= unit * Pattern::from(!allows[0]);
            forbidden |= unit * (Pattern::from(!allows[1]) + 2 * Pattern::from(!allows[2]));
            change += unit * added as Pattern;
        }
        let mut joins: Vec<_> = set.iter().map(|edge| edge.ends.map(unit_of)).collect();
        let mut range = 0..Pattern::MAX;
        if stage.leaves {
            let (leaver, top) = (frontier[frontier.len() - 1], unit(frontier.len() - 1));
            let had = 2 - set.len() as Pattern;
            (range, change) = (had * top..(had + 1) * top, change - 2 * top);
            if let [one, other] = set {
                joins = vec![[one, other].map(|edge| unit_of(edge.other(leaver)))];
            }
        }
        // The other side has edges too, so no loop may close on this one.
        if joins.iter().any(|[one, other]| one == other) {
            return Vec::new();
        }
        let choice = |(forbids, needs, adds): (Pattern, Pattern, Pattern)| EdgeChoice {
            range: range.clone(),
            forbidden: forbidden | forbids,
            needed: needed | needs,
            change: change + adds,
            joins: joins.clone(),
        };
        match set.iter().filter(|edge| edge.is_odd).count() % 2 {
            0 => vec![choice((0, 0, 0))],
            _ => vec![choice((1, 0, 1)), choice((0, 1, -1))],
        }
    }
}

/// The sets of at most `most` edges that have all the forced ones.
fn subsets(edges: &[Edge], most: usize) -> Vec<Vec<Edge>> {
    let mut sets = vec![Vec::new()];
    for &edge in edges {
        let roomy = sets.iter().filter(|set| set.len() < most);
        let with: Vec<Vec<Edge>> = roomy.map(|set| [set, &[edge][..]].concat()).collect();
        if edge.is_forced {
            sets.clear();
        }
        sets.extend(with);
    }
    sets
}
