//! Two moves at every node (a 2-factor), found as a matching is: by alternating walks.
//!
//! Such a walk takes a move that the cover lacks, then drops one that it has, and so on. Every
//! node on the way keeps its number of moves, and each end of the walk gains one.

use super::choices::{Choices, Status};
use super::network::{Link, Move, Network, Node};
use super::work::{Halt, Work};
use crate::rng::Rng;

const VACANT: Link = Link {
    to: Node::MAX,
    by: Move::MAX,
};
/// How many walks from one node may cross themselves before a repair is given up.
const MOST_CROSSED_WALKS: usize = 16;

/// At most two moves at each node.
#[derive(Clone)]
pub struct Cover {
    /// A vacancy comes last.
    held: Vec<[Link; 2]>,
    /// For each node that the walk in hand leaves by taking a move: the node before last, and the
    /// moves taken and dropped since.
    reached_by: Vec<Option<(Node, Move, Move)>>,
    reached: Vec<Node>,
}

/// How a search for an alternating walk ended.
pub enum Walk {
    /// Its moves, from a node that lacks one to another.
    Found(Vec<Move>),
    Impossible,
    TooFar,
}

impl Cover {
    /// A start for `repair`: each node in turn takes the neighbours with the least to spare.
    pub fn greedy(choices: &Choices) -> Self {
        let network = choices.network;
        let mut cover = Self {
            held: vec![[VACANT; 2]; network.node_count()],
            reached_by: vec![None; network.node_count()],
            reached: Vec::new(),
        };
        cover.obey(choices);
        let spare = |node| choices.spare_count(node) as i32;
        let mut spare: Vec<i32> = network.nodes().map(spare).collect();
        for node in network.nodes() {
            let onward = || choices.open_links(node).filter(|link| link.to > node);
            while cover.lacks(node) > 0 {
                let usable = onward().filter(|l| cover.lacks(l.to) > 0 && !cover.has(node, l.by));
                let Some(link) = usable.min_by_key(|link| spare[link.to as usize]) else {
                    break;
                };
                cover.flip(network, link.by);
            }
            for link in onward().filter(|link| !cover.has(node, link.by)) {
                spare[link.to as usize] -= 1;
            }
        }
        cover
    }

    /// The two moves of a node that lacks none.
    pub fn held(&self, node: Node) -> [Link; 2] {
        self.held[node as usize]
    }

    pub fn has(&self, node: Node, by: Move) -> bool {
        self.held(node).iter().any(|link| link.by == by)
    }

    pub fn lacks(&self, node: Node) -> usize {
        (self.held(node).iter().filter(|link| link.by == VACANT.by)).count()
    }

    /// Drops a move that the cover has, or takes one between two nodes with room for it.
    pub fn flip(&mut self, network: &Network, by: Move) {
        let [one, other] = network.ends(by);
        for (from, to) in [(one, other), (other, one)] {
            let held = &mut self.held[from as usize];
            *held = match *held {
                [dropped, kept] | [kept, dropped] if dropped.by == by => [kept, VACANT],
                [kept, _] => [Link { to, by }, kept],
            };
        }
    }

    /// The nodes of a loop in order, in a cover that lacks nothing.
    pub fn round_from(&self, first: Node) -> impl Iterator<Item = Node> {
        let mut last = VACANT.to;
        std::iter::successors(Some(first), move |&node| {
            let [one, other] = self.held(node);
            let next = if one.to == last { other.to } else { one.to };
            last = node;
            (next != first).then_some(next)
        })
    }

    /// For each node, the least node of its loop, in a cover that lacks nothing.
    pub fn loop_names(&self) -> Vec<Node> {
        let mut names = vec![Node::MAX; self.held.len()];
        for first in 0..names.len() as Node {
            if names[first as usize] == Node::MAX {
                (self.round_from(first)).for_each(|node| names[node as usize] = first);
            }
        }
        names
    }

    /// Takes every chosen move and drops every forbidden one.
    fn obey(&mut self, choices: &Choices) {
        let network = choices.network;
        for &by in choices.trail() {
            let (ends, is_chosen) = (network.ends(by), choices.status(by) == Status::Chosen);
            if self.has(ends[0], by) == is_chosen {
                continue;
            }
            for end in ends {
                if is_chosen && self.lacks(end) == 0 {
                    let held = self.held(end);
                    let is_first_needed = choices.status(held[0].by) == Status::Chosen;
                    self.flip(network, held[usize::from(is_first_needed)].by);
                }
            }
            self.flip(network, by);
        }
    }

    /// Makes the cover keep the choices, and says whether it then lacks nothing.
    ///
    /// A tour would be such a cover. The moves in which the two differ would include a walk from
    /// each node that lacks a move, so with no walk there is no tour. A walk that uses a move twice
    /// (which needs an odd loop) settles nothing, and is followed only as far as it can be.
    pub fn repair(
        &mut self,
        choices: &Choices,
        rng: &mut Rng,
        work: &mut Work,
    ) -> Result<bool, Halt> {
        let network = choices.network;
        self.obey(choices);
        work.add(1 + (choices.trail().len() + network.node_count()) / 16)?;
        let mut lacking: Vec<Node> = network.nodes().filter(|&n| self.lacks(n) > 0).collect();
        let mut crossed = 0;
        while let Some(&node) = lacking.last() {
            if self.lacks(node) == 0 {
                lacking.pop();
                continue;
            }
            let Walk::Found(walk) = self.walk(node, choices, None, usize::MAX, rng, work)? else {
                return Err(Halt::DeadEnd(node));
            };
            if let Some(stuck) = self.follow(network, node, &walk) {
                lacking.push(stuck);
                crossed += 1;
                if crossed > MOST_CROSSED_WALKS + network.node_count() / 64 {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Flips the moves of a walk. If it crosses itself, gives the node that is left lacking a move.
    fn follow(&mut self, network: &Network, mut node: Node, walk: &[Move]) -> Option<Node> {
        let beyond = |node: Node, by| network.ends(by)[0] ^ network.ends(by)[1] ^ node;
        for pair in walk.chunks(2) {
            let next = beyond(node, pair[0]);
            if self.has(node, pair[0]) || pair.get(1).is_some_and(|&by| !self.has(next, by)) {
                return Some(node);
            }
            pair.iter().rev().for_each(|&by| self.flip(network, by));
            node = pair.get(1).map_or(next, |&by| beyond(next, by));
        }
        None
    }

    /// A short walk from a node that lacks a move, which leaves `kept` alone and looks at no more
    /// than `reach` nodes.
    pub fn walk(
        &mut self,
        first: Node,
        choices: &Choices,
        kept: Option<Move>,
        reach: usize,
        rng: &mut Rng,
        work: &mut Work,
    ) -> Result<Walk, Halt> {
        self.reached.push(first);
        self.reached_by[first as usize] = Some((first, VACANT.by, VACANT.by));
        let (mut looked, mut put_off) = (0, None);
        let walk = loop {
            if looked >= reach {
                break Walk::TooFar;
            }
            // The hub has a move to nearly every node, so it is looked at last.
            let node = match self.reached.get(looked).copied() {
                Some(node) => {
                    looked += 1;
                    if Some(node) == choices.network.hub {
                        put_off = Some(node);
                        continue;
                    }
                    node
                }
                None => match put_off.take() {
                    Some(hub) => hub,
                    None => break Walk::Impossible,
                },
            };
            if let Some(last) = self.reach_on(node, first, choices, kept, rng) {
                break Walk::Found(self.trace(first, node, last));
            }
        };
        work.add(1 + self.reached.len())?;
        for node in self.reached.drain(..) {
            self.reached_by[node as usize] = None;
        }
        Ok(walk)
    }

    /// Extends the walks that have come to a node, or gives the move that finishes one.
    fn reach_on(
        &mut self,
        node: Node,
        first: Node,
        choices: &Choices,
        kept: Option<Move>,
        rng: &mut Rng,
    ) -> Option<Move> {
        let links = choices.network.links(node);
        let (front, back) = links.split_at(rng.below(links.len()));
        for taken in back.iter().chain(front) {
            if !choices.is_open(taken.by) || self.has(node, taken.by) {
                continue;
            }
            if self.lacks(taken.to) > usize::from(taken.to == first) {
                return Some(taken.by);
            }
            for dropped in self.held(taken.to) {
                if dropped != VACANT
                    && self.reached_by[dropped.to as usize].is_none()
                    && choices.is_open(dropped.by)
                    && Some(dropped.by) != kept
                {
                    self.reached_by[dropped.to as usize] = Some((node, taken.by, dropped.by));
                    self.reached.push(dropped.to);
                }
            }
        }
        None
    }

    fn trace(&self, first: Node, mut node: Node, last: Move) -> Vec<Move> {
        let mut walk = vec![last];
        while node != first
            && let Some((before, taken, dropped)) = self.reached_by[node as usize]
        {
            walk.extend([dropped, taken]);
            node = before;
        }
        walk.reverse();
        walk
    }
}
