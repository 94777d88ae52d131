//! Sets of squares that may break a board into too many pieces.

use std::collections::BTreeSet;

use crate::board::{Graph, Square};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};

/// The most squares on a board for which every cut of one, two, three and four squares is tried.
const MOST_SQUARES: [usize; 4] = [usize::MAX, 400, 48, 24];
/// A larger cut is harder to follow than forced moves.
const LARGEST_CUT: usize = 12;

/// Candidates, smallest first.
pub fn likely(scope: &Scope, meter: &Meter) -> Result<Vec<Vec<Square>>, Stop> {
    let graph = Graph::new(scope.board(), meter)?;
    let sizes = (1..)
        .zip(MOST_SQUARES)
        .take_while(|&(_, most)| graph.node_count() <= most);
    let small = sizes
        .into_iter()
        .find_map(|(size, _)| cut_of_size(scope, &graph, size, &mut Vec::new(), meter).transpose())
        .transpose()?;
    let nodes = || 0..graph.node_count() as u32;
    let around = |most_moves: usize| {
        let moves = nodes()
            .map(|node| graph.neighbours(node))
            .filter(|moves| moves.len() <= most_moves);
        Vec::from_iter(moves.flatten().copied().collect::<BTreeSet<u32>>())
    };
    let cuts = small
        .into_iter()
        .chain([1, 2].map(around))
        .filter(|cut| (1..=LARGEST_CUT).contains(&cut.len()));
    Ok(cuts
        .map(|cut| cut.into_iter().map(|node| graph.square(node)).collect())
        .collect())
}

/// Tries every way to choose all but one of the squares. One search then finds the best last one.
fn cut_of_size(
    scope: &Scope,
    graph: &Graph,
    size: usize,
    chosen: &mut Vec<u32>,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Stop> {
    let nodes = chosen.last().map_or(0, |last| last + 1)..graph.node_count() as u32;
    if chosen.len() + 1 < size {
        return nodes
            .into_iter()
            .find_map(|node| {
                chosen.push(node);
                let cut = cut_of_size(scope, graph, size, chosen, meter);
                chosen.pop();
                cut.transpose()
            })
            .transpose();
    }
    let pieces = pieces_without_each(graph, chosen, meter)?;
    let allowed = |last: u32| {
        let is_cut = |&&end: &&Square| graph.node(end) == last || chosen.contains(&graph.node(end));
        size + 1
            - scope
                .start
                .iter()
                .chain(&scope.end)
                .filter(is_cut)
                .count()
                .max(usize::from(scope.closed == Closed::Yes))
    };
    let last = nodes
        .into_iter()
        .find(|&node| pieces[node as usize] > allowed(node));
    Ok(last.map(|last| [&chosen[..], &[last]].concat()))
}

/// For each node, the pieces that remain without it and the removed ones (Hopcroft and Tarjan).
fn pieces_without_each(graph: &Graph, removed: &[u32], meter: &Meter) -> Result<Vec<usize>, Stop> {
    let count = graph.node_count();
    // When each node was first met, from 1, and the earliest node that its subtree has a move to.
    let (mut met, mut earliest) = (vec![0u32; count], vec![0u32; count]);
    let (mut parts, mut clock, mut pieces) = (vec![1usize; count], 0, 0usize);
    for root in (0..count).filter(|&root| !removed.contains(&(root as u32))) {
        if met[root] > 0 {
            continue;
        }
        (pieces, parts[root]) = (pieces + 1, 0);
        let mut stack = vec![(root, 0)];
        while let Some((node, next)) = stack.pop() {
            if next == 0 {
                meter.poll(clock as usize)?;
                clock += 1;
                (met[node], earliest[node]) = (clock, clock);
            }
            if let Some(&to) = graph.neighbours(node as u32).get(next) {
                stack.push((node, next + 1));
                match met[to as usize] {
                    _ if removed.contains(&to) => {}
                    0 => stack.push((to as usize, 0)),
                    time => earliest[node] = earliest[node].min(time),
                }
            } else if let Some(&(parent, _)) = stack.last() {
                parts[parent] += usize::from(earliest[node] >= met[parent]);
                earliest[parent] = earliest[parent].min(earliest[node]);
            }
        }
    }
    Ok(parts
        .into_iter()
        .map(|parts| (pieces + parts).saturating_sub(1))
        .collect())
}
