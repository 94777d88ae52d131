//! Whether a scope has a tour: by argument if one works, and otherwise by search.

use std::collections::BTreeSet;

use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::proof::{Argument, Refutation};
use crate::scope::Scope;
use crate::tour::Tour;

/// On boards up to this size every cut of one or two squares is tried.
const MOST_SQUARES_CUT_BLINDLY: usize = 24;
/// About how many bytes a checker holds for each square.
const CHECKER_BYTES: u64 = 24;

/// What is known for certain of a scope.
#[derive(Clone, Debug)]
pub enum Answer {
    Found(Tour),
    Refuted(Box<Refutation>),
    /// A complete search found nothing.
    Exhausted,
}

pub(crate) fn decide(scope: &Scope, meter: &Meter) -> Result<Answer, Stop> {
    if let Some(refutation) = refute(scope, meter)? {
        return Ok(Answer::Refuted(Box::new(refutation)));
    }
    Ok(super::find(scope, meter)?.map_or(Answer::Exhausted, Answer::Found))
}

/// The simplest argument that rules out every tour, if one of those tried does.
pub(crate) fn refute(scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
    meter.afford(CHECKER_BYTES * scope.board().cell_count() as u64)?;
    let plain = [
        Argument::Cut(Vec::new()),
        Argument::Colour,
        Argument::RowParity,
    ];
    for argument in plain
        .into_iter()
        .chain(likely_cuts(scope.board()).map(Argument::Cut))
    {
        meter.spend(0)?;
        if let Ok(refutation) = argument.check(scope) {
            return Ok(Some(refutation));
        }
    }
    Ok(None)
}

/// Small cuts on small boards, then the neighbours of the squares with the fewest moves.
fn likely_cuts(board: &Board) -> impl Iterator<Item = Vec<Square>> + '_ {
    let is_small = board.square_count() <= MOST_SQUARES_CUT_BLINDLY;
    let singles = move || board.squares().take_while(move |_| is_small);
    let pairs = singles().flat_map(move |one| {
        singles()
            .filter(move |&other| one < other)
            .map(move |other| vec![one, other])
    });
    let around = |most_moves: usize| {
        let moves = board
            .squares()
            .map(|square| board.moves(square))
            .filter(|moves| moves.len() <= most_moves);
        moves
            .flatten()
            .collect::<BTreeSet<Square>>()
            .into_iter()
            .collect()
    };
    singles()
        .map(|square| vec![square])
        .chain(pairs)
        .chain([1, 2].into_iter().map(around))
}
