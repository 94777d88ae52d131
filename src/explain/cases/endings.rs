//! How a case ends, in words and in marks.

use std::collections::BTreeSet;

use super::CHECKED;
use crate::board::Square;
use crate::explain::{Ink, Mark, Stroke, bead, dots};
use crate::proof::{CaseState, Clash};
use crate::words;

/// A clause, the links that it rests on, and marks for the squares.
type Outcome = (String, BTreeSet<u32>, Vec<Mark>);

pub fn contradiction(state: &CaseState, clash: Clash) -> Outcome {
    let network = state.network;
    let at = |node: u32, is_used: bool| state.links(node, Some(is_used)).collect::<BTreeSet<u32>>();
    let flag = |node: u32, text: &str| {
        Vec::from_iter(
            network
                .square(node)
                .map(|square| bead(square, text, Ink::Alert, true)),
        )
    };
    let is_end = |node: u32| {
        at(node, true)
            .iter()
            .any(|&link| network.choice(link).1.is_none())
    };
    match clash {
        Clash::Starved(node) => {
            let outcome = network
                .square(node)
                .map_or("no square is left to be an end".into(), |square| {
                    format!("{square} is left with too few moves")
                });
            (outcome, at(node, false), flag(node, "!"))
        }
        Clash::Overloaded(node) => match network.square(node) {
            Some(square) if is_end(node) => (
                format!("{square} is an end, yet must take two moves"),
                at(node, true),
                flag(node, "2"),
            ),
            Some(square) => (
                format!("{square} must take three moves"),
                at(node, true),
                flag(node, "3"),
            ),
            None => (
                "three squares must be ends".into(),
                at(node, true),
                Vec::new(),
            ),
        },
        Clash::ShortLoop(node) => {
            let nodes = state.reached(node, |link| state.known(link) == Some(true));
            let squares: Vec<Square> = nodes
                .iter()
                .filter_map(|&node| network.square(node))
                .collect();
            let outcome = match squares.len() == nodes.len() {
                true => format!(
                    "a loop closes through {} after only {} squares",
                    squares[0],
                    squares.len()
                ),
                false => format!(
                    "the two ends are joined after only {} squares",
                    squares.len()
                ),
            };
            let inner = nodes
                .iter()
                .filter(|&&node| !is_end(node))
                .filter_map(|&node| network.square(node));
            (
                outcome,
                nodes.iter().flat_map(|&node| at(node, true)).collect(),
                dots(inner, Ink::Alert).collect(),
            )
        }
    }
}

pub fn apart(state: &CaseState) -> Outcome {
    let network = state.network;
    let part: BTreeSet<u32> = state.cut_off_part().expect(CHECKED).into_iter().collect();
    let (inside, outside): (Vec<u32>, Vec<u32>) = (0..network.around.len() as u32)
        .filter(|&node| network.square(node).is_some())
        .partition(|node| part.contains(node));
    let leaves_part = |link: &u32| {
        network.choice(*link).1.is_some()
            && network.links[*link as usize]
                .iter()
                .filter(|node| part.contains(node))
                .count()
                == 1
    };
    let smaller = if inside.len() <= outside.len() {
        inside
    } else {
        outside
    };
    let squares: Vec<Square> = smaller
        .into_iter()
        .filter_map(|node| network.square(node))
        .collect();
    let outcome = format!(
        "no move is left between {} and the rest of the board",
        words::list(&squares, "and")
    );
    (
        outcome,
        (0..network.links.len() as u32)
            .filter(leaves_part)
            .collect(),
        vec![Mark::Tint { squares, piece: 2 }],
    )
}

/// Red beads say what a square needs, and open ones what a square can give.
pub fn shortage(state: &CaseState, needy: &[u32]) -> Outcome {
    let (network, supply) = (state.network, state.supply(needy));
    let need: usize = needy.iter().map(|&node| state.need(node)).sum();
    let given: usize = supply.iter().map(|&(_, moves)| moves).sum();
    let squares: Vec<Square> = needy
        .iter()
        .filter_map(|&node| network.square(node))
        .collect();
    let mut marks: Vec<Mark> = needy
        .iter()
        .filter_map(|&node| {
            Some(bead(
                network.square(node)?,
                state.need(node),
                Ink::Alert,
                true,
            ))
        })
        .collect();
    let givers = supply
        .iter()
        .filter(|(node, _)| needy.binary_search(node).is_err());
    marks.extend(
        givers.filter_map(|&(node, moves)| {
            Some(bead(network.square(node)?, moves, Ink::Main, false))
        }),
    );
    for (from, to) in needy
        .iter()
        .flat_map(|&node| state.links(node, None))
        .map(|link| network.choice(link))
    {
        marks.extend(to.map(|to| Mark::Move {
            from,
            to,
            ink: Ink::Alert,
            stroke: Stroke::Thin,
        }));
    }
    let from_ends: usize = supply
        .iter()
        .filter(|&&(node, _)| network.square(node).is_none())
        .map(|&(_, moves)| moves)
        .sum();
    let is_needy_square = |&&(node, _): &&(u32, usize)| {
        network.square(node).is_some() && needy.binary_search(&node).is_ok()
    };
    let from_needy: usize = supply
        .iter()
        .filter(is_needy_square)
        .map(|&(_, moves)| moves)
        .sum();
    let shares = [
        (from_needy, "from one another"),
        (from_ends, "for being ends"),
    ];
    let shares = shares
        .into_iter()
        .filter(|&(moves, _)| moves > 0)
        .map(|(moves, source)| format!("{moves} {source}"));
    let shares = Some(words::list(shares, "and"))
        .filter(|list| !list.is_empty())
        .map(|list| format!(", counting {list}"))
        .unwrap_or_default();
    let who = if squares.len() < needy.len() {
        ", with the ends,"
    } else {
        ""
    };
    let outcome = format!(
        "{}{who} need {need} more moves, and their neighbours can give only {given}{shares}",
        words::list(&squares, "and")
    );
    let settled = (needy
        .iter()
        .flat_map(|&node| state.links(node, Some(false))))
    .chain(
        needy
            .iter()
            .chain(supply.iter().map(|(node, _)| node))
            .flat_map(|&node| state.links(node, Some(true))),
    );
    (outcome, settled.collect(), marks)
}
