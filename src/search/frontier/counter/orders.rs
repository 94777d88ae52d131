//! Orders in which a sweep might take the squares.

use std::collections::VecDeque;

use super::network::{Network, Node};
use super::step::WIDEST;

/// By rows, by columns, and one that follows the shape, for rings, arms and boards that wrap.
/// Each comes with an order from the far end, which takes every line in the same direction.
pub fn candidates(network: &Network, around: &[Vec<usize>]) -> Vec<[Vec<Node>; 2]> {
    let squares = network.places.len() as Node;
    let mut orders = Vec::new();
    for major in [0, 1] {
        let mut order: Vec<Node> = (0..squares).collect();
        order.sort_by_key(|&node| network.places[node as usize][major]);
        let mut back = order.clone();
        back.sort_by_key(|&node| !network.places[node as usize][major]);
        orders.push([order, back]);
    }
    let neighbours = |node: Node| {
        let edges = around[node as usize].iter();
        let others = edges.map(move |&edge| network.edges[edge].other(node));
        others.filter(|&other| other < squares)
    };
    let start = farthest(0, squares, neighbours);
    let with_reverse = |order: Vec<Node>| [order.clone(), order.into_iter().rev().collect()];
    orders.extend(greedy(start, squares, neighbours).map(with_reverse));
    orders
}

/// The two sides of a cut across the rows or the columns, each taken along the cut from the same end,
/// with the outer lines some squares ahead of the inner ones.
pub fn slants(network: &Network, sides: &[Vec<Node>; 2]) -> impl Iterator<Item = [Vec<Node>; 2]> {
    let ways = [(0, 1), (0, -1), (1, 1), (1, -1)].into_iter();
    let slants = ways.flat_map(|way| [-3, -2, -1, 1, 2, 3].map(|lead| (way, lead)));
    slants.map(|((across, onward), lead)| {
        [(0, lead), (1, -lead)].map(|(side, lead)| {
            let mut order = sides[side].clone();
            order.sort_by_key(|&node| {
                let place = network.places[node as usize].map(i64::from);
                let depth = lead * place[across];
                (depth + onward * place[1 - across], depth)
            });
            order
        })
    })
}

fn farthest<I: Iterator<Item = Node>>(from: Node, size: Node, next: impl Fn(Node) -> I) -> Node {
    let (mut is_seen, mut waiting) = (vec![false; size as usize], VecDeque::from([from]));
    let mut last = from;
    while let Some(node) = waiting.pop_front() {
        if !std::mem::replace(&mut is_seen[node as usize], true) {
            waiting.extend(next(node));
            last = node;
        }
    }
    last
}

/// Always takes the node that brings the fewest others into the frontier, and of those the oldest.
/// Nothing if the frontier grows too wide, or the squares are not all connected.
fn greedy<I: Iterator<Item = Node>>(
    start: Node,
    size: Node,
    next: impl Fn(Node) -> I,
) -> Option<Vec<Node>> {
    let (mut is_seen, mut frontier) = (vec![false; size as usize], vec![start]);
    is_seen[start as usize] = true;
    let mut order = Vec::new();
    while order.len() < size as usize && frontier.len() <= WIDEST {
        let unseen = |&place: &usize| {
            next(frontier[place])
                .filter(|&to| !is_seen[to as usize])
                .count()
        };
        let node = frontier.remove((0..frontier.len()).min_by_key(unseen)?);
        frontier
            .extend(next(node).filter(|&to| !std::mem::replace(&mut is_seen[to as usize], true)));
        order.push(node);
    }
    (order.len() == size as usize).then_some(order)
}
