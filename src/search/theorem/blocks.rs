//! Looking for blocks: each choice of ports in turn, and chains that lay those ports again.

use std::collections::BTreeMap;

use super::circuit::Circuit;
use crate::board::{Piece, Square};
use crate::budget::{Meter, Stop};
use crate::proof::theorem::{Block, Link, shifted};

/// So many choices of ports are tried for each number of chains.
const CHOICES_TRIED: usize = 150;

/// What a block must be like, in its own reckoning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    pub height: u32,
    pub length: u32,
    /// Its top edge is joined to its bottom.
    pub is_ring: bool,
    /// How many of its ports cross the seam ahead.
    pub crossings: usize,
    /// Links that it must lay for other blocks.
    pub extra: Vec<Link>,
}

/// The blocks found so far, and the choices of ports that are still to be tried, last first.
pub struct Catalogue<'a> {
    piece: &'a Piece,
    shapes: BTreeMap<Shape, (Vec<Block>, Vec<Vec<Link>>)>,
}

impl<'a> Catalogue<'a> {
    pub fn new(piece: &'a Piece) -> Self {
        let shapes = BTreeMap::new();
        Self { piece, shapes }
    }

    /// One of the blocks of a shape, by its place among them. No two have the same ports.
    pub fn nth(&mut self, shape: &Shape, n: usize, meter: &Meter) -> Result<Option<Block>, Stop> {
        let piece = self.piece;
        let (found, untried) = (self.shapes.entry(shape.clone()))
            .or_insert_with(|| (Vec::new(), shape.choices_of_ports(piece)));
        if found.len() <= n && !untried.is_empty() {
            let moves = shape.moves(piece);
            while found.len() <= n
                && let Some(ports) = untried.pop()
            {
                found.extend(shape.thread(moves.clone(), &ports, piece, meter)?);
            }
        }
        Ok(found.get(n).cloned())
    }
}

impl Shape {
    fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.height * self.length).map(|node| self.square(node))
    }

    fn square(&self, node: u32) -> Square {
        Square::new((node / self.height) as i32, (node % self.height) as i32)
    }

    fn node(&self, square: Square) -> Option<u32> {
        let (file, rank) = (square.file() as u32, square.rank() as u32);
        (file < self.length && rank < self.height).then(|| file * self.height + rank)
    }

    /// Where the leaps from a square land, in the block or before or beyond it.
    fn leaps(&self, from: Square, piece: &Piece) -> Vec<Square> {
        let height = self.height as i32;
        let mut landings: Vec<Square> = (piece.offsets().iter())
            .map(|(files, ranks)| match (from.rank() + ranks, self.is_ring) {
                (rank, true) => Square::new(from.file() + files, rank.rem_euclid(height)),
                (rank, false) => Square::new(from.file() + files, rank),
            })
            .filter(|&to| to != from && (0..height).contains(&to.rank()))
            .collect();
        landings.sort_unstable();
        landings.dedup();
        landings
    }

    fn moves(&self, piece: &Piece) -> Circuit {
        let mut circuit = Circuit::new(self.height * self.length);
        for (from, square) in (0..).zip(self.squares()) {
            let leaps = self.leaps(square, piece).into_iter();
            circuit.allow(from, leaps.filter_map(|to| self.node(to)));
        }
        circuit
    }

    /// Ports as the block lays them again. Those whose squares have the fewest moves are tried
    /// first, since a base is likeliest to have them.
    fn choices_of_ports(&self, piece: &Piece) -> Vec<Vec<Link>> {
        let mut extra = self.extra.iter().flat_map(|link| [link.0, link.1]);
        if extra.any(|end| self.node(end).is_none()) {
            return Vec::new();
        }
        let is_beyond = |square: &Square| square.file() >= self.length as i32;
        let is_open = |square: Square| self.leaps(square, piece).iter().any(is_beyond);
        let degree = |square| {
            let leaps = self.leaps(square, piece);
            leaps.iter().filter(|to| !is_beyond(to)).count()
        };
        let (mut flat, mut crossing) = (Vec::new(), Vec::new());
        for from in self.squares().filter(|&square| is_open(square)) {
            for to in self.leaps(from, piece).into_iter().filter(|&to| from < to) {
                if is_beyond(&to) {
                    crossing.push(Link(from, to));
                } else if is_open(to) {
                    flat.push(Link(from, to));
                }
            }
        }
        flat.sort_by_cached_key(|link| {
            let (one, other) = (degree(link.0), degree(link.1));
            (one.min(other), one.max(other))
        });
        let mut choices = Vec::new();
        for flat_count in if self.crossings == 0 { 1..3 } else { 0..2 } {
            let (flat, crossing) = (
                subsets(&flat, flat_count),
                subsets(&crossing, self.crossings),
            );
            let pairs =
                (flat.iter()).flat_map(|flat| crossing.iter().map(move |over| (flat, over)));
            let ports = pairs.map(|(flat, over)| [&flat[..], over].concat());
            choices.extend(ports.take(CHOICES_TRIED));
        }
        choices.reverse();
        choices
    }

    /// Joins the end of each chain to the start of the next, so that the chains make one loop.
    fn thread(
        &self,
        mut circuit: Circuit,
        ports: &[Link],
        piece: &Piece,
        meter: &Meter,
    ) -> Result<Option<Block>, Stop> {
        let (mut ends, mut laid) = (Vec::new(), self.extra.clone());
        for &port in ports {
            let back = |end| shifted(end, -(self.length as i32));
            for end in [port.0, port.1] {
                let node = circuit.add_node();
                if self.node(end).is_some() {
                    let leaps = self.leaps(back(end), piece).into_iter();
                    circuit.allow(node, leaps.filter_map(|to| self.node(to)));
                    ends.push((node, back(end)));
                } else if let Some(last) = self.node(port.0) {
                    circuit.allow(node, std::iter::once(last));
                    ends.push((node, end));
                }
            }
            laid.extend(self.node(port.1).map(|_| port));
        }
        for Link(one, other) in laid {
            let nodes = self.node(one).zip(self.node(other));
            if !nodes.is_some_and(|(one, other)| circuit.require(one, other)) {
                return Ok(None);
            }
        }
        let cells = self.height * self.length;
        for pair in (1..ends.len()).step_by(2) {
            circuit.require(ends[pair].0, ends[(pair + 1) % ends.len()].0);
        }
        let Some(mut nodes) = circuit.solve(meter)? else {
            return Ok(None);
        };
        let joint = nodes
            .windows(2)
            .position(|pair| pair[0].min(pair[1]) >= cells);
        nodes.rotate_left(joint.map_or(0, |joint| joint + 1));
        let square = |&node: &u32| match node.checked_sub(cells) {
            Some(end) => ends[end as usize].1,
            None => self.square(node),
        };
        let chains = Vec::from_iter(nodes.chunk_by(|one, other| *one.min(other) < cells));
        // A loop may also lead from one port to another, and then its pieces are no chains.
        let is_chain = |nodes: &&[u32]| (nodes[0] - cells) ^ (nodes[nodes.len() - 1] - cells) == 1;
        Ok(chains.iter().all(is_chain).then(|| Block {
            length: self.length,
            chains: (chains
                .iter()
                .map(|nodes| nodes.iter().map(square).collect()))
            .collect(),
        }))
    }
}

/// The first few subsets of a size. Those that keep to the early items come first.
fn subsets(items: &[Link], size: usize) -> Vec<Vec<Link>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        let rests = subsets(&items[..last], size - 1).into_iter();
        rests.map(move |rest| [rest, vec![items[last]]].concat())
    };
    ((0..items.len()).flat_map(ending_at).take(CHOICES_TRIED)).collect()
}
