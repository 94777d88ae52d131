//! Experiments from every start: how often the rule succeeds, and how much search it saves.

use rayon::prelude::*;

use super::run::{Ties, Walk};
use crate::board::{Board, Graph, Square};
use crate::budget::{Meter, Stop};

const NODES_A_BATCH: u64 = 1 << 14;

/// The order in which backtracking tries its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// By file, then rank.
    Plain,
    /// The fewest exits first, and then as `Plain`.
    FewestExits,
}

/// How a search from one square ended. A node is one placing of the piece, the first included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Found(u64),
    /// There is no tour from that square.
    Exhausted(u64),
    OverCap,
}

/// From how many squares one run gives a tour. Each start has a seed of its own, counted from
/// `seed` in order of file and rank.
pub fn successes(board: &Board, ties: Ties, seed: u64, meter: &Meter) -> Result<usize, Stop> {
    afford_runs(board, meter)?;
    let empty = Walk::new(board, meter)?.for_many_runs(meter)?;
    let runs = from_every_start(board, meter, |index, start| {
        meter.spend(0)?;
        let run = empty
            .clone()
            .run(start, ties, seed.wrapping_add(index as u64), meter)?;
        Ok(run.stranded.is_empty())
    })?;
    Ok(runs.iter().filter(|(_, is_tour)| *is_tour).count())
}

/// What backtracking, with no pruning, spends on a tour from each square, by file and rank.
pub fn efforts(
    board: &Board,
    order: Order,
    cap: u64,
    meter: &Meter,
) -> Result<Vec<(Square, Effort)>, Stop> {
    afford_runs(board, meter)?;
    let graph = Graph::new(board, meter)?;
    from_every_start(board, meter, |_, start| {
        backtrack(&graph, graph.node(start), order, cap, meter)
    })
}

/// The table of moves and the results, and a run's own lists on each thread, each take at most
/// twice as much as the move graph.
fn afford_runs(board: &Board, meter: &Meter) -> Result<(), Stop> {
    meter.afford(2 * Graph::bytes_for(board) * (2 + meter.threads() as u64))
}

fn from_every_start<T: Send>(
    board: &Board,
    meter: &Meter,
    trial: impl Fn(usize, Square) -> Result<T, Stop> + Sync,
) -> Result<Vec<(Square, T)>, Stop> {
    let mut starts: Vec<Square> = board.squares().collect();
    starts.sort_unstable();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(meter.threads())
        .build();
    let pool = pool.map_err(|error| Stop::Unhandled(format!("cannot start threads: {error}")))?;
    let trials = starts.into_par_iter().enumerate();
    pool.install(|| {
        trials
            .map(|(index, start)| Ok((start, trial(index, start)?)))
            .collect()
    })
}

fn backtrack(
    graph: &Graph,
    start: u32,
    order: Order,
    cap: u64,
    meter: &Meter,
) -> Result<Effort, Stop> {
    let mut is_free = vec![true; graph.node_count()];
    // Moves yet to be tried, the next on top, each with the length of the path before it.
    let mut untried = vec![(start, 0)];
    let (mut path, mut nodes) = (Vec::<u32>::new(), 0);
    while let Some((node, length)) = untried.pop() {
        if nodes == cap {
            return Ok(Effort::OverCap);
        }
        if nodes % NODES_A_BATCH == 0 {
            meter.spend(NODES_A_BATCH)?;
        }
        nodes += 1;
        for undone in path.drain(length..) {
            is_free[undone as usize] = true;
        }
        path.push(node);
        is_free[node as usize] = false;
        if path.len() == graph.node_count() {
            return Ok(Effort::Found(nodes));
        }
        let onward = |from| {
            graph
                .neighbours(from)
                .iter()
                .filter(|&&to| is_free[to as usize])
        };
        let tried_later = untried.len();
        untried.extend(onward(node).rev().map(|&next| (next, length + 1)));
        if order == Order::FewestExits {
            untried[tried_later..]
                .sort_by_key(|&(next, _)| std::cmp::Reverse(onward(next).count()));
        }
    }
    Ok(Effort::Exhausted(nodes))
}
