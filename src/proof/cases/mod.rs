//! Forced moves, and cases on whether a move is used.
//!
//! A proof names only the moves that it splits on and how each case ends. The checker works out
//! what is forced for itself.

mod network;
mod state;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use network::{MoveOrEnd, Network};
pub use state::{CaseState, Clash, Event};

use super::{Failure, Gap};
use crate::board::Square;
use crate::budget::Meter;
use crate::scope::Scope;

/// The checker holds a copy of the board for each case that is waiting.
pub const DEEPEST_CASE: usize = 40;
/// The moves in all of those copies together.
const MOST_MOVES_HELD: usize = 50_000_000;

/// One entry of a tree of cases, which is listed from its root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Case {
    /// First come the entries for tours that use this move, and then for those that do not.
    Split(MoveOrEnd),
    Closed(Ending),
}

/// Why a case has no tour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The forced moves contradict one another.
    Clash,
    /// The moves that remain do not join all the squares.
    Apart,
    /// These need more moves than their neighbours can give. Nothing stands for the two ends.
    Shortage(Vec<Option<Square>>),
}

/// A tree in which every case has been checked.
#[derive(Clone, Debug)]
pub struct Cases(Vec<Case>);

impl Cases {
    pub(super) fn check(scope: &Scope, cases: &[Case], meter: &Meter) -> Result<Self, Failure> {
        let board = scope.board();
        can_hold(board.square_count() * board.piece().offsets().len() / 2)?;
        walk(&Network::new(scope, meter)?, cases, meter, |_, _| {})?;
        Ok(Self(cases.to_vec()))
    }

    pub fn entries(&self) -> &[Case] {
        &self.0
    }

    /// How many cases there are in the end.
    pub fn count(&self) -> usize {
        self.0.len().div_ceil(2)
    }
}

/// Checks a tree, and shows each case's final state to `visit`.
pub fn walk<'a>(
    network: &'a Network,
    cases: &[Case],
    meter: &Meter,
    mut visit: impl FnMut(&CaseState<'a>, &Ending),
) -> Result<(), Failure> {
    let mut waiting = vec![CaseState::new(network)];
    for case in cases {
        meter.spend(0)?;
        meter.afford(network.bytes_with(waiting.len() + 2))?;
        let state = waiting
            .pop()
            .ok_or_else(|| Gap("there are more cases than splits".into()))?;
        match case {
            Case::Closed(ending) => {
                ending.check(&state)?;
                visit(&state, ending);
            }
            Case::Split(choice) => {
                let link = network.link(*choice)?;
                if state.clash.is_some() || state.known(link).is_some() {
                    return Err(Gap(format!(
                        "the split at {} is on something that is settled already",
                        choice.0
                    ))
                    .into());
                }
                if waiting.len() >= DEEPEST_CASE {
                    return Err(Gap(format!(
                        "the cases are nested past the limit of {DEEPEST_CASE}"
                    ))
                    .into());
                }
                can_hold((waiting.len() + 2) * network.links.len())?;
                waiting.extend([state.assuming(link, false), state.assuming(link, true)]);
            }
        }
    }
    if waiting.is_empty() {
        Ok(())
    } else {
        Err(Gap("a case is left open".into()).into())
    }
}

fn can_hold(moves: usize) -> Result<(), Gap> {
    let gap = || Gap("the cases are past the limit of 50 million moves held at once".into());
    (moves <= MOST_MOVES_HELD).then_some(()).ok_or_else(gap)
}

impl Ending {
    fn check(&self, state: &CaseState) -> Result<(), Gap> {
        let (holds, gap) = match self {
            Self::Clash => (
                state.clash.is_some(),
                "the forced moves do not contradict one another",
            ),
            _ if state.clash.is_some() => (false, "a case goes on after its contradiction"),
            Self::Apart => (
                state.cut_off_part().is_some(),
                "the remaining moves still join every square",
            ),
            Self::Shortage(squares) => {
                let needy = needy_nodes(state.network, squares)?;
                let need: usize = needy.iter().map(|&node| state.need(node)).sum();
                let supply: usize = state.supply(&needy).iter().map(|&(_, moves)| moves).sum();
                (
                    need > supply,
                    "the squares named can get all the moves that they need",
                )
            }
        };
        if holds { Ok(()) } else { Err(Gap(gap.into())) }
    }
}

/// Each node once, however often it is named.
pub fn needy_nodes(network: &Network, squares: &[Option<Square>]) -> Result<Vec<u32>, Gap> {
    let nodes: BTreeSet<u32> = squares
        .iter()
        .map(|&square| network.node(square))
        .collect::<Result<_, _>>()?;
    Ok(nodes.into_iter().collect())
}
