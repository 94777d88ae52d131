//! One side of a board as a list of steps.

use super::network::{Edge, Network, Node};
use super::step::{EdgeChoice, MOST_JOINS, Pattern, Step, WIDEST, unit};
use crate::budget::Meter;

/// The edges of one side: all those of its own nodes, and some between nodes of the middle.
pub struct Half<'a> {
    pub network: &'a Network,
    pub around: &'a [Vec<usize>],
    /// In the order of leaving the frontier.
    pub own: &'a [Node],
    pub middle: &'a [Node],
    pub bridges: &'a [usize],
    /// The nodes of the middle that must get just so many edges from this side.
    pub fixed: &'a [(Node, usize)],
    /// Once it has stopped, every sweep counts as too wide.
    pub meter: &'a Meter,
}

/// What a sweep knows of its nodes after some edges.
pub struct Progress {
    /// Those that leave last come first, as in a pattern.
    pub frontier: Vec<Node>,
    /// How many of the side's own nodes have had their turn.
    pub settled: usize,
    turn: Vec<usize>,
    is_done: Vec<bool>,
    /// How many edges of each node are yet to come, on either side, and how many of those are forced.
    left: Vec<(usize, usize)>,
    /// How many edges each node must have when those have come: two, unless it is fixed, and then only
    /// this side's edges count.
    wanted: Vec<u8>,
}

impl Progress {
    /// Whether a node with this many edges can get as many as it must, and no more.
    pub fn allows(&self, node: Node, edges: usize) -> bool {
        let (left, forced) = self.left[node as usize];
        (edges + forced..=edges + left).contains(&self.wanted[node as usize].into())
    }
}

/// The edges of a step, the node that leaves with them, and the nodes that they bring in.
pub struct Stage {
    pub edges: Vec<Edge>,
    pub leaves: bool,
    entering: Vec<Node>,
}

impl Half<'_> {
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

    /// For each node, how many of the side's own nodes are settled when it gets its first edge from one,
    /// and when it gets its last.
    pub fn spans(&self) -> Vec<Option<[usize; 2]>> {
        let mut spans = vec![None; self.network.size];
        for (settled, &node) in (1..).zip(self.own) {
            for &edge in &self.around[node as usize] {
                let span = &mut spans[self.network.edges[edge].other(node) as usize];
                span.get_or_insert([settled; 2])[1] = settled;
            }
        }
        spans
    }

    /// The node that leaves at each stage, and the edges that have come by its end.
    ///
    /// A bridge multiplies the states, so most come last. But that of a fixed node leaves no choice once
    /// the node has its other edges, and those of a hub are too many for the largest layers. They come
    /// as soon as they can without widening the frontier.
    fn stages(&self) -> Vec<(Option<Node>, Vec<usize>)> {
        let (spans, end) = (self.spans(), self.own.len());
        let ends = |edge: usize| self.network.edges[edge].ends;
        let first = |node: Node| spans[node as usize].map_or(end, |[first, _]| first);
        let earliest = |edge| first(ends(edge)[0]).max(first(ends(edge)[1]));
        let is_at_hub = |edge: &&usize| self.network.is_hub(ends(**edge)[1]);
        let (mut at_hubs, others): (Vec<_>, Vec<_>) = self.bridges.iter().partition(is_at_hub);
        let mut after = vec![Vec::new(); end + 1];
        at_hubs.sort_by_key(|&edge| earliest(edge));
        for edges in at_hubs.chunks(MOST_JOINS) {
            after[earliest(edges[edges.len() - 1])].extend(edges);
        }
        for edge in others {
            let fixed = self
                .fixed
                .iter()
                .filter(|(node, _)| ends(edge).contains(node));
            let last = |&(node, _): &(Node, _)| spans[node as usize].map_or(end, |[_, last]| last);
            after[fixed.map(last).min().unwrap_or(end).max(earliest(edge))].push(edge);
        }
        let mut stages = Vec::new();
        for (&node, bridges) in self.own.iter().zip(&after[1..]) {
            stages.push((Some(node), self.around[node as usize].clone()));
            // The first chunk is the short one, so that the last layers, which are largest, are fewest.
            let chunks = bridges.rchunks(MOST_JOINS).rev();
            stages.extend(chunks.map(|edges| (None, edges.to_vec())));
        }
        stages
    }

    /// Shows each stage with its edges done, but with the node that leaves still in the frontier.
    pub fn walk(&self, mut visit: impl FnMut(&Stage, &Progress)) -> Option<()> {
        let is_forced = |&&edge: &&usize| self.network.edges[edge].is_forced;
        let left = |edges: &Vec<usize>| (edges.len(), edges.iter().filter(is_forced).count());
        let mut progress = Progress {
            frontier: Vec::new(),
            settled: 0,
            turn: vec![0; self.network.size],
            is_done: vec![false; self.network.edges.len()],
            left: self.around.iter().map(left).collect(),
            wanted: vec![2; self.network.size],
        };
        for (turn, &node) in self.own.iter().chain(self.middle).enumerate() {
            progress.turn[node as usize] = turn;
        }
        let stages = self.stages();
        for &(node, wanted) in self.fixed {
            let edges = stages.iter().flat_map(|(_, edges)| edges).copied();
            let own = edges.filter(|&edge| self.network.edges[edge].ends.contains(&node));
            progress.left[node as usize] = left(&own.collect());
            progress.wanted[node as usize] = wanted as u8;
        }
        for (index, &(leaver, ref edges)) in stages.iter().enumerate() {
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
            progress.settled += usize::from(leaves);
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
            let allows = [0, 1, 2].map(|had| progress.allows(node, had + added));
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
