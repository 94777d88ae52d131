//! Making a clue puzzle from a tour.

use super::find_where;
use crate::board::Square;
use crate::budget::{Meter, Stop};
use crate::rng::Rng;
use crate::scope::Scope;
use crate::tour::Tour;

/// The work spent on showing that one clue is not needed.
const WORK_FOR_A_CLUE: u64 = 3_000_000;

/// Few clues that leave a tour the only one of a scope. Each is taken away in turn, and stays away
/// only if a complete search then finds no other solution.
pub(crate) fn fewest(
    scope: &Scope,
    tour: &Tour,
    seed: u64,
    meter: &Meter,
) -> Result<Vec<(u32, Square)>, Stop> {
    let mut order: Vec<(u32, Square)> = (1..).zip(tour.squares().iter().copied()).collect();
    let mut puzzle = scope.clone();
    puzzle.rules.clues.clone_from(&order);
    let mut rng = Rng(seed);
    while !order.is_empty() {
        let clue = order.swap_remove(rng.below(order.len()));
        let mut harder = puzzle.clone();
        harder
            .rules
            .clues
            .retain(|other| *other != clue || scope.rules.clues.contains(other));
        match find_where(
            &harder,
            &|other| Ok(other != tour),
            &meter.glance(WORK_FOR_A_CLUE),
        ) {
            Ok(None) => puzzle = harder,
            Ok(Some(_)) | Err(Stop::Effort) => {}
            Err(stop) => return Err(stop),
        }
        meter.report(1.0 - order.len() as f64 / tour.squares().len() as f64);
    }
    Ok(puzzle.rules.clues)
}
