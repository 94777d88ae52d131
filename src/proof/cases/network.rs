//! The moves of a scope, arranged so that every tour is a loop.
//!
//! Unless tours must close, one more node, the *outside*, is joined to each square that can be an
//! end. Going out at the last square and in at the first makes a loop through every node.

use crate::board::{Graph, Square};
use crate::budget::{Meter, Stop};
use crate::proof::{Colouring, Failure, Gap};
use crate::scope::{Closed, Scope};

/// A network and its first state take at most this many times the bytes of the move graph.
const GRAPHS_HELD: u64 = 6;

/// A move between two squares, or with no second square, the first one's being an end.
pub type MoveOrEnd = (Square, Option<Square>);

pub struct Network {
    graph: Graph,
    /// The lesser node is first, so the outside is always second.
    pub links: Vec<[u32; 2]>,
    /// The links of each node.
    pub around: Vec<Vec<u32>>,
    /// The links that the scope's `start` and `end` require.
    pub given: Vec<u32>,
    /// Where colour keeps some squares from being ends, a square of the colour that is left.
    pub end_colour: Option<Square>,
}

impl Network {
    pub fn new(scope: &Scope, meter: &Meter) -> Result<Self, Failure> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules: _,
        } = scope;
        if board.square_count() < 3 || (start.is_some() && start == end) {
            return Err(Gap("it needs three squares, and ends that differ".into()).into());
        }
        meter.afford(GRAPHS_HELD * Graph::bytes_for(board))?;
        let graph = Graph::new(board, meter)?;
        let squares = graph.node_count() as u32;
        let onward = |from: u32| {
            graph
                .neighbours(from)
                .iter()
                .filter(move |&&to| from < to)
                .map(move |&to| [from, to])
        };
        let mut links: Vec<[u32; 2]> = (0..squares).flat_map(onward).collect();
        // A tour that must not close is at least a tour, so `closed: false` may be set aside.
        let (given, end_colour): (Vec<MoveOrEnd>, _) = if *closed == Closed::Yes {
            (
                Vec::from_iter(start.zip(*end).map(|(start, end)| (start, Some(end)))),
                None,
            )
        } else {
            let (ends, end_colour) = possible_ends(scope, meter)?;
            links.extend(ends.into_iter().map(|square| [graph.node(square), squares]));
            (
                start
                    .iter()
                    .chain(end)
                    .map(|&square| (square, None))
                    .collect(),
                end_colour,
            )
        };
        let mut around = vec![Vec::new(); squares as usize + usize::from(*closed != Closed::Yes)];
        for (link, nodes) in (0..).zip(&links) {
            meter.poll(link as usize)?;
            nodes
                .iter()
                .for_each(|&node| around[node as usize].push(link));
        }
        let mut network = Self {
            graph,
            links,
            around,
            given: Vec::new(),
            end_colour,
        };
        network.given = given
            .into_iter()
            .map(|choice| network.link(choice))
            .collect::<Result<_, _>>()?;
        Ok(network)
    }

    /// About how many bytes it takes, with the graph and so many states.
    pub fn bytes_with(&self, states: usize) -> u64 {
        let (nodes, links) = (self.around.len(), self.links.len());
        (60 * nodes + 24 * links + states * (16 * nodes + links)) as u64
    }

    /// Nothing for the outside.
    pub fn square(&self, node: u32) -> Option<Square> {
        ((node as usize) < self.graph.node_count()).then(|| self.graph.square(node))
    }

    pub fn node(&self, square: Option<Square>) -> Result<u32, Gap> {
        match square {
            Some(square) => self
                .graph
                .find(square)
                .ok_or_else(|| Gap(format!("{square} is not a square of the board"))),
            None if self.around.len() > self.graph.node_count() => {
                Ok(self.graph.node_count() as u32)
            }
            None => Err(Gap("a closed tour has no ends".into())),
        }
    }

    pub fn choice(&self, link: u32) -> MoveOrEnd {
        let [from, to] = self.links[link as usize];
        (self.graph.square(from), self.square(to))
    }

    pub fn link(&self, (from, to): MoveOrEnd) -> Result<u32, Gap> {
        let (node, other) = (self.node(Some(from))?, self.node(to)?);
        let found = self.around[node as usize]
            .iter()
            .find(|&&link| self.across(link, node) == other);
        found.copied().ok_or_else(|| match to {
            Some(to) => Gap(format!("{from} to {to} is not a move")),
            None => Gap(format!("{from} cannot be an end")),
        })
    }

    /// The other node of a link.
    pub fn across(&self, link: u32, node: u32) -> u32 {
        let [from, to] = self.links[link as usize];
        from ^ to ^ node
    }
}

/// A tour alternates colours. So if one has a square more, it has both ends, and if they are
/// equally many, the ends differ.
fn possible_ends(scope: &Scope, meter: &Meter) -> Result<(Vec<Square>, Option<Square>), Stop> {
    let Scope {
        board,
        closed: _,
        start,
        end,
        rules: _,
    } = scope;
    if let (Some(start), Some(end)) = (start, end) {
        return Ok((vec![*start, *end], None));
    }
    let given = start.or(*end);
    let colouring = match Colouring::of(board, meter) {
        Ok(colouring) => colouring,
        Err(Failure::Gap(_)) => return Ok((board.squares().collect(), None)),
        Err(Failure::Stop(stop)) => return Err(stop),
    };
    let free_end_is_dark = match colouring.tally(board.squares()) {
        (dark, light) if dark != light => Some(dark > light),
        _ => given.map(|square| !colouring.is_dark(square)),
    };
    let may_end = |&square: &Square| {
        Some(square) == given
            || free_end_is_dark.is_none_or(|is_dark| is_dark == colouring.is_dark(square))
    };
    Ok((
        board.squares().filter(may_end).collect(),
        board
            .squares()
            .find(|&square| free_end_is_dark == Some(colouring.is_dark(square))),
    ))
}
