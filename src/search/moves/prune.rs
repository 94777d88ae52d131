//! The rules that look at the whole network.

use super::choices::{Choices, Status};
use super::cover::Cover;
use super::network::{Move, Node};
use super::work::Halt;

const UNSEEN: u32 = u32::MAX;

/// A loop through every node stays in one piece when any one node is taken out. So must the moves
/// that are not forbidden.
pub fn check_connection(choices: &Choices) -> Result<(), Halt> {
    let network = choices.network;
    let mut order = vec![UNSEEN; network.node_count()];
    order[0] = 0;
    let mut seen = 1;
    // A node, its links still to try, and the earliest node that it or those below it reach.
    let mut path = vec![(0, network.links(0).iter(), 0)];
    while let Some((_, links, earliest)) = path.last_mut() {
        match links.find(|link| choices.status(link.by) != Status::Forbidden) {
            Some(link) if order[link.to as usize] == UNSEEN => {
                order[link.to as usize] = seen;
                path.push((link.to, network.links(link.to).iter(), seen));
                seen += 1;
            }
            Some(link) => *earliest = order[link.to as usize].min(*earliest),
            None => {
                let reached = *earliest;
                path.pop();
                match path.as_mut_slice() {
                    [] | [_] => break,
                    [.., (parent, _, _)] if reached >= order[*parent as usize] => {
                        return Err(Halt::DeadEnd(*parent));
                    }
                    [.., (_, _, earliest)] => *earliest = reached.min(*earliest),
                }
            }
        }
    }
    // The first node's first branch has to hold all the others.
    match order.iter().position(|&place| place == UNSEEN) {
        Some(apart) => Err(Halt::DeadEnd(apart as Node)),
        None => Ok(()),
    }
}

/// The open moves on which every tour agrees with a cover that lacks nothing.
///
/// A tour is a cover too, and the moves in which two covers differ form rings that take and drop
/// moves by turns. So a move that is on no such ring is the same in both.
pub fn settled_moves(choices: &Choices, cover: &Cover) -> Vec<Move> {
    let network = choices.network;
    let parts = ring_parts(choices, cover);
    let is_settled = |&by: &Move| {
        let [one, other] = network.ends(by);
        parts[turn(one, false)] != parts[turn(other, true)]
    };
    let open = network.moves().filter(|&by| choices.is_open(by));
    open.filter(is_settled).collect()
}

/// A place on a ring: a node, and whether the ring leaves it by dropping a move or by taking one.
fn turn(node: Node, drops: bool) -> usize {
    2 * node as usize + usize::from(drops)
}

/// Gives turns the same number if each leads to the other (Tarjan's strong components).
fn ring_parts(choices: &Choices, cover: &Cover) -> Vec<u32> {
    let network = choices.network;
    let turns = 2 * network.node_count();
    let (mut order, mut parts) = (vec![UNSEEN; turns], vec![UNSEEN; turns]);
    let (mut path, mut unplaced, mut seen) = (Vec::new(), Vec::new(), 0);
    for root in 0..turns {
        let is_live = order[root] == UNSEEN && choices.open_count(root as Node / 2) > 0;
        let mut entered = is_live.then_some(root);
        loop {
            if let Some(at) = entered.take() {
                order[at] = seen;
                unplaced.push(at);
                path.push((at, network.links(at as Node / 2).iter(), seen));
                seen += 1;
            }
            let Some((at, links, earliest)) = path.last_mut() else {
                break;
            };
            let (at, drops) = (*at, *at % 2 == 1);
            let is_usable = |by| choices.is_open(by) && cover.has(at as Node / 2, by) == drops;
            if let Some(link) = links.find(|link| is_usable(link.by)) {
                let next = turn(link.to, !drops);
                if order[next] == UNSEEN {
                    entered = Some(next);
                } else if parts[next] == UNSEEN {
                    *earliest = order[next].min(*earliest);
                }
                continue;
            }
            let reached = *earliest;
            path.pop();
            if reached == order[at] {
                while let Some(member) = unplaced.pop_if(|member| order[*member] >= reached) {
                    parts[member] = reached;
                }
            } else if let Some((_, _, earliest)) = path.last_mut() {
                *earliest = reached.min(*earliest);
            }
        }
    }
    parts
}
