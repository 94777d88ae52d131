//! Folding a board by its symmetries, so that its symmetric tours become the loops of a smaller network.
//!
//! A folded node is an orbit of squares, and a folded edge an orbit of moves. With more than eight
//! squares there are at least two nodes, so no tour needs a move within one orbit, except to cross a
//! mirror.

use super::group_actions::{Action, Group, Members, each};
use super::network::{Edge, Network, Node};

pub struct Folding<'a> {
    whole: &'a Network,
    group: &'a Group<'a>,
    action: Action,
    /// The square that stands for each folded node.
    leaders: Vec<Node>,
    /// Each square's folded node.
    nodes: Vec<Node>,
}

impl<'a> Folding<'a> {
    pub fn new(whole: &'a Network, group: &'a Group, action: Action) -> Self {
        // Leaders lie at one end of the longer side, so that a strip folds into a shorter strip.
        let span = |axis: usize| whole.places.iter().map(|place| place[axis]).max();
        let long = usize::from(span(1) > span(0));
        let mut squares = Vec::from_iter(0..whole.size as Node);
        squares.sort_by_key(|&square| whole.places[square as usize][long]);
        let (mut leaders, mut nodes) = (Vec::new(), vec![Node::MAX; whole.size]);
        for square in squares {
            if nodes[square as usize] == Node::MAX {
                for member in each(action.all) {
                    nodes[group.images[member][square as usize] as usize] = leaders.len() as Node;
                }
                leaders.push(square);
            }
        }
        Self {
            whole,
            group,
            action,
            leaders,
            nodes,
        }
    }

    /// Its loops are the closed tours that the action keeps. Nothing if plainly there are none.
    pub fn loops(&self) -> Option<Network> {
        let evens = self.group.even_turns(self.action);
        let Some(first) = each(self.action.reversing()).next() else {
            return self.turned(evens);
        };
        // Around a loop the mirrors are of two kinds by turns, unless there is only one.
        let even = self.group.times(first, evens);
        let odd = self.action.reversing() & !even;
        let mut network = self.mirrored([even, odd])?;
        network.is_twisted = odd != 0;
        Some(network)
    }

    /// Its loops are the paths that the action's one mirror reverses: from an end to the mirror.
    pub fn paths(&self) -> Option<Network> {
        let mut network = self.mirrored([0, self.action.reversing()])?;
        let hub = self.leaders.len() as Node;
        let is_free = |&node: &Node| self.fixing(self.leaders[node as usize]) == 0;
        (network.edges).extend((0..hub).filter(is_free).map(|node| Edge::new(node, hub)));
        network.is_twisted = true;
        Some(network)
    }

    /// How many pairs there are of a member and a move that it reverses, on a loop that the action keeps.
    pub fn reversed_moves(&self) -> u32 {
        // A reversal meets the loop twice, each time at a square or at a move.
        let fixed = (0..self.whole.size as Node).map(|square| self.fixing(square).count_ones());
        (2 * self.action.reversing().count_ones()).saturating_sub(fixed.sum())
    }

    /// A folded loop unfolds into one loop just when, going round it, the turns add up to an odd one.
    fn turned(&self, evens: Members) -> Option<Network> {
        (self.leaders.len() * self.action.order() as usize == self.whole.size).then_some(())?;
        let is_odd = |square: Node| {
            let leader = self.leaders[self.nodes[square as usize] as usize];
            self.taking(leader, square) & evens == 0
        };
        let edges = self.orbits().filter_map(|[from, to]| {
            let is_odd = is_odd(from) != is_odd(to);
            self.folded(from, to).map(|edge| Edge { is_odd, ..edge })
        });
        Some(self.network(edges.collect(), 0, true))
    }

    /// A reversed tour folds into a path that stops at mirrors: on a square that one leaves in place,
    /// or halfway along a move that one reverses. A hub stands for them, with odd edges for the second kind.
    fn mirrored(&self, [even, odd]: [Members; 2]) -> Option<Network> {
        let hub = self.leaders.len() as Node;
        let stop = |node: Node, mirrors: Members, is_forced| {
            let is_odd = mirrors & odd != 0;
            let edge = Edge {
                is_odd,
                is_forced,
                ..Edge::new(node, hub)
            };
            (mirrors.count_ones() == 1 && mirrors & (even | odd) != 0).then_some(edge)
        };
        let mut edges = Vec::new();
        for (node, &leader) in (0..).zip(&self.leaders) {
            if self.fixing(leader) != 0 {
                edges.push(stop(node, self.fixing(leader), true)?);
            }
        }
        (edges.len() <= 2).then_some(())?;
        edges.extend(self.orbits().filter_map(|[from, to]| {
            let crossing = || stop(self.nodes[from as usize], self.taking(from, to), false);
            self.folded(from, to).or_else(crossing)
        }));
        Some(self.network(edges, 1, false))
    }

    /// One move of each orbit.
    fn orbits(&self) -> impl Iterator<Item = [Node; 2]> {
        let is_least = |edge: &&Edge| {
            each(self.action.all).all(|member| edge.moved(&self.group.images[member]) >= edge.ends)
        };
        self.whole
            .edges
            .iter()
            .filter(is_least)
            .map(|edge| edge.ends)
    }

    fn folded(&self, from: Node, to: Node) -> Option<Edge> {
        let [from, to] = [from, to].map(|square| self.nodes[square as usize]);
        (from != to).then(|| Edge::new(from, to))
    }

    /// The members that take one square to another.
    fn taking(&self, from: Node, to: Node) -> Members {
        let takes = |&member: &usize| self.group.images[member][from as usize] == to;
        (each(self.action.all).filter(takes)).fold(0, |set, member| set | 1 << member)
    }

    /// The members, but for the identity, that leave a square in place.
    fn fixing(&self, square: Node) -> Members {
        self.taking(square, square) & !1
    }

    fn network(&self, edges: Vec<Edge>, hubs: usize, is_twisted: bool) -> Network {
        let size = self.leaders.len() + hubs;
        let place = |&leader: &Node| self.whole.places[leader as usize];
        Network {
            places: self.leaders.iter().map(place).collect(),
            size,
            edges,
            is_twisted,
            symmetries: vec![(0..size as Node).collect()],
        }
    }
}
