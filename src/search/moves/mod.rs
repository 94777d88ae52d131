//! The *moves* engine: one tour of any board, or the certainty that there is none.
//!
//! `network` turns a scope into the question of one loop through every node. `choices` records
//! which moves are chosen or forbidden. A `cover` gives every node two moves, which makes several
//! loops, and `merge` tries to make them one. It takes turns with the complete search in `cases`,
//! which goes by the rules of `choices` and `prune`.

mod cases;
mod choices;
mod cover;
mod loops;
mod merge;
mod network;
mod prune;
mod work;

use cases::{Cases, Finding};
use choices::Choices;
use cover::Cover;
use network::{Network, Node, Shape};
use work::{Halt, Work};

use crate::board::{Graph, Square};
use crate::budget::{Meter, Stop};
use crate::rng::Rng;
use crate::scope::{Closed, Scope};

/// About how many bytes the engine holds for each square, and for each leap from it.
const SQUARE_BYTES: u64 = 200;
const LEAP_BYTES: u64 = 20;
/// The work of the first turn, for each node. Each turn gets half as much again as the last.
const FIRST_EFFORT: u64 = 8;

/// The squares of one of the scope's tours, or nothing if it has none.
pub fn find(scope: &Scope, meter: &Meter) -> Result<Option<Vec<Square>>, Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules: _,
    } = scope;
    let (squares, leaps) = (board.square_count(), board.piece().offsets().len());
    if squares == 1 {
        return Ok(closed.admits(false).then(|| board.squares().collect()));
    }
    if (start.is_some() && start == end) || (squares == 2 && *closed == Closed::Yes) {
        return Ok(None);
    }
    if squares as u64 * (leaps as u64 + 2) > u64::from(u32::MAX) {
        return Err(Stop::Unhandled("the board has too many moves".into()));
    }
    let bytes = squares as u64 * (SQUARE_BYTES + LEAP_BYTES * leaps as u64);
    meter.afford(Graph::bytes_for(board) + bytes)?;
    meter.spend((squares * leaps / 4) as u64)?;

    let graph = Graph::new(board, meter)?;
    let node = |square: &Option<Square>| square.map(|square| graph.node(square));
    // Any tour can be run backwards, so an end that is given alone serves as the start.
    let is_backwards = start.is_none() && end.is_some();
    let (first, last) = (node(start).or(node(end)), node(start).and(node(end)));
    let path = match closed {
        Closed::Yes => route(&graph, Shape::Loop, first, last, meter)?,
        // Two squares are too few to close.
        Closed::No if squares > 2 => unclosed_route(&graph, first, last, meter)?,
        Closed::No | Closed::Either => route(&graph, Shape::Path, first, last, meter)?,
    };
    Ok(path.map(|mut path| {
        if is_backwards {
            path.reverse();
        }
        path.into_iter().map(|node| graph.square(node)).collect()
    }))
}

/// Whether a path closes depends on both its ends, so with neither given each start is tried.
fn unclosed_route(
    graph: &Graph,
    first: Option<Node>,
    last: Option<Node>,
    meter: &Meter,
) -> Result<Option<Vec<Node>>, Stop> {
    if first.is_some() {
        return route(graph, Shape::Unclosed, first, last, meter);
    }
    let Some(path) = route(graph, Shape::Path, None, None, meter)? else {
        return Ok(None);
    };
    if !graph.neighbours(path[0]).contains(&path[path.len() - 1]) {
        return Ok(Some(path));
    }
    let from = |first| route(graph, Shape::Unclosed, Some(first), None, meter).transpose();
    path.into_iter().find_map(from).transpose()
}

/// The nodes of a tour in order. `last` is given only with `first`.
fn route(
    graph: &Graph,
    shape: Shape,
    first: Option<Node>,
    last: Option<Node>,
    meter: &Meter,
) -> Result<Option<Vec<Node>>, Stop> {
    let Some(network) = Network::new(graph, shape, first, last) else {
        return Ok(None);
    };
    Ok(round(&network, meter)?.map(|round| network.tour(round)))
}

/// A loop through every node of a simple graph, or nothing if it has none.
pub fn loop_through(
    node_count: usize,
    moves: Vec<[Node; 2]>,
    meter: &Meter,
) -> Result<Option<Vec<Node>>, Stop> {
    round(&Network::of_moves(moves, node_count), meter)
}

fn round(network: &Network, meter: &Meter) -> Result<Option<Vec<Node>>, Stop> {
    meter.spend(0)?;
    let mut work = Work::new(meter);
    let found = one_loop(network, &mut work);
    work.settle_up()?;
    match found {
        Ok(cover) => Ok(Some(cover.round_from(0).collect())),
        Err(Halt::DeadEnd(_)) => Ok(None),
        Err(Halt::Stop(stop)) => Err(stop),
    }
}

/// A cover of one loop. The turns grow without limit, so `cases` gets to finish in the end.
fn one_loop(network: &Network, work: &mut Work) -> Result<Cover, Halt> {
    work.add(network.move_count())?;
    let mut choices = Choices::new(network)?;
    let mut cover = Cover::greedy(&choices);
    let (mut cases, mut rng) = (Cases::new(network), Rng(0));
    let mut effort = FIRST_EFFORT * network.node_count() as u64;
    loop {
        if cover.repair(&choices, &mut rng, work)?
            && merge::merge(&mut cover, &choices, effort, &mut rng, work)?
        {
            return Ok(cover);
        }
        match cases.search(&mut choices, cover.clone(), effort, &mut rng, work)? {
            Finding::Loop(cover) => return Ok(cover),
            Finding::Unfinished => effort = effort.saturating_add(effort / 2),
        }
    }
}
