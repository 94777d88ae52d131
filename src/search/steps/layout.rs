//! A board as bitboards.

use super::bits::{Bits, Node};
use crate::board::{Board, Graph};
use crate::budget::{Meter, Stop};

/// Where a symmetry of the board sends each node.
pub type Image = Vec<Node>;

/// The moves, colours and symmetries of a board of at most `64 * W` squares.
pub struct Layout<const W: usize> {
    pub graph: Graph,
    pub all: Bits<W>,
    /// A group, with the identity first.
    pub symmetries: Vec<Image>,
    /// One of two colours such that every move changes colour, if the moves allow that.
    colour: Option<Bits<W>>,
    moves: Vec<Bits<W>>,
}

impl<const W: usize> Layout<W> {
    pub fn new(board: &Board, meter: &Meter) -> Result<Self, Stop> {
        let graph = Graph::new(board, meter)?;
        let nodes = || 0..graph.node_count() as Node;
        let moves = nodes().map(|node| graph.neighbours(node).iter().copied().collect());
        let symmetries = board.symmetries().into_iter().map(|symmetry| {
            let image = |node| graph.node(symmetry.apply(graph.square(node)));
            nodes().map(image).collect()
        });
        Ok(Self {
            all: nodes().collect(),
            symmetries: symmetries.collect(),
            colour: two_colouring(&graph),
            moves: moves.collect(),
            graph,
        })
    }

    pub fn size(&self) -> u32 {
        self.moves.len() as u32
    }

    #[inline]
    pub fn moves(&self, from: Node) -> Bits<W> {
        self.moves[from as usize]
    }

    /// The squares of a square's own colour, if every move changes colour.
    pub fn colour_of(&self, node: Node) -> Option<Bits<W>> {
        let colour = self.colour?;
        Some(if colour.contains(node) {
            colour
        } else {
            self.all - colour
        })
    }

    /// The squares of `within` that `seeds` lead to. It may stop once it has all of `wanted`.
    #[inline]
    pub fn flood(&self, seeds: Bits<W>, within: Bits<W>, wanted: Bits<W>) -> Bits<W> {
        let (mut reached, mut edge) = (seeds, seeds);
        while !edge.is_empty() && !(wanted - reached).is_empty() {
            let beyond = (edge.nodes()).fold(Bits::EMPTY, |all, node| all | self.moves(node));
            edge = (beyond & within) - reached;
            reached = reached | edge;
        }
        reached
    }

    /// How many squares the largest connected part has.
    pub fn largest_part(&self) -> u32 {
        let (mut rest, mut largest) = (self.all, 0);
        while let Some(seed) = rest.pop() {
            let part = self.flood(Bits::from_iter([seed]), rest, rest);
            largest = largest.max(part.len());
            rest = rest - part;
        }
        largest
    }
}

/// Taken from the moves, since other pieces and odd wraps do not follow the chessboard's colours.
fn two_colouring<const W: usize>(graph: &Graph) -> Option<Bits<W>> {
    let (mut seen, mut colour) = (Bits::<W>::EMPTY, Bits::EMPTY);
    for seed in 0..graph.node_count() as Node {
        if seen.contains(seed) {
            continue;
        }
        seen.insert(seed);
        let mut waiting = vec![seed];
        while let Some(from) = waiting.pop() {
            for &to in graph.neighbours(from) {
                if !seen.contains(to) {
                    seen.insert(to);
                    waiting.push(to);
                    if !colour.contains(from) {
                        colour.insert(to);
                    }
                } else if colour.contains(to) == colour.contains(from) {
                    return None;
                }
            }
        }
    }
    Some(colour)
}
