//! A scope as a graph in which its tours are the loops through every node.

use std::ops::Range;

use crate::board::Graph;

pub type Node = u32;
/// The number of a move, which is the same in both directions.
pub type Move = u32;

/// A move as it is seen from one of its ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    pub to: Node,
    pub by: Move,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Loop,
    /// A path that may or may not close.
    Path,
    /// A path that does not end one move from its start, which must be given.
    Unclosed,
}

/// The board's squares and moves and, for a path, a hub: one more node, joined to every square
/// that may be an end.
pub struct Network {
    /// Node `i` has `links[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    links: Vec<Link>,
    ends: Vec<[Node; 2]>,
    pub hub: Option<Node>,
    /// The move that comes before the first square, if that is given.
    pub required: Option<Move>,
    first: Option<Node>,
}

impl Network {
    /// Nothing if the ends do not suit the shape. `last` is given only with another `first`.
    pub fn new(
        graph: &Graph,
        shape: Shape,
        first: Option<Node>,
        last: Option<Node>,
    ) -> Option<Self> {
        let squares = graph.node_count() as Node;
        let mut ends = Vec::new();
        for from in 0..squares {
            let onward = graph.neighbours(from).iter().filter(|&&to| from < to);
            ends.extend(onward.map(|&to| [from, to]));
        }
        let hub = (shape != Shape::Loop).then_some(squares);
        if let Some(hub) = hub {
            let closes = |end| first.is_some_and(|first| graph.neighbours(first).contains(&end));
            let may_end = |end| {
                last.is_none_or(|last| last == end) && !(shape == Shape::Unclosed && closes(end))
            };
            let joined = (0..squares).filter(|&node| Some(node) == first || may_end(node));
            ends.extend(joined.map(|node| [node, hub]));
        }
        let mut network = Self::of_moves(ends, squares as usize + usize::from(hub.is_some()));
        (network.hub, network.first) = (hub, first);
        if let (Some(first), Some(before)) = (first, hub.or(last)) {
            network.required = Some(network.between(first, before)?);
        }
        Some(network)
    }

    pub fn of_moves(ends: Vec<[Node; 2]>, node_count: usize) -> Self {
        let mut starts = vec![0; node_count + 1];
        for &end in ends.as_flattened() {
            starts[end as usize] += 1;
        }
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
        // Each node's links are filled from the back, which leaves `starts` at their front.
        let mut links = vec![Link { to: 0, by: 0 }; 2 * ends.len()];
        for (by, &[one, other]) in ends.iter().enumerate().rev() {
            for (from, to) in [(one, other), (other, one)] {
                starts[from as usize] -= 1;
                links[starts[from as usize] as usize] = Link { to, by: by as Move };
            }
        }
        Self {
            starts,
            links,
            ends,
            hub: None,
            required: None,
            first: None,
        }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.node_count() as Node
    }

    pub fn move_count(&self) -> usize {
        self.ends.len()
    }

    pub fn moves(&self) -> Range<Move> {
        0..self.move_count() as Move
    }

    pub fn ends(&self, by: Move) -> [Node; 2] {
        self.ends[by as usize]
    }

    pub fn links(&self, node: Node) -> &[Link] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn between(&self, one: Node, other: Node) -> Option<Move> {
        // The hub is the last node, and has far more links to look through.
        let (from, to) = (one.min(other), one.max(other));
        let link = self.links(from).iter().find(|link| link.to == to);
        link.map(|link| link.by)
    }

    /// Numbers a loop through every node so that it keeps the given ends.
    pub fn tour(&self, mut round: Vec<Node>) -> Vec<Node> {
        let first = self.first.or(self.hub).unwrap_or(0);
        let place = round.iter().position(|&node| node == first);
        round.rotate_left(place.unwrap_or(0));
        if (self.required).is_some_and(|required| self.ends(required).contains(&round[1])) {
            round[1..].reverse();
        }
        round.retain(|&node| Some(node) != self.hub);
        round
    }
}
