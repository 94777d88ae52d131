//! Whether a scope has a tour: one is shown, or else the simplest reason why there is none.

use super::{build, find, reasons};
use crate::budget::{Meter, Stop};
use crate::proof::Refutation;
use crate::scope::Scope;
use crate::tour::Tour;

/// The work that a search gets before reasons are looked for: this much, and more for each square.
const FIRST_LOOK: u64 = 200_000;
const FIRST_LOOK_A_SQUARE: u64 = 120;

/// What is known for certain of a scope.
#[derive(Clone, Debug)]
pub enum Answer {
    Found(Tour),
    Refuted(Box<Refutation>),
    /// A complete search found nothing, and no shorter reason was found.
    Exhausted,
}

pub(crate) fn decide(scope: &Scope, meter: &Meter) -> Result<Answer, Stop> {
    match at_a_glance(scope, meter)? {
        Some(answer) => Ok(answer),
        None => Ok(find(scope, meter)?.map_or(Answer::Exhausted, Answer::Found)),
    }
}

/// The simplest argument that rules out every tour, if one is found.
pub(crate) fn refute(scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
    match at_a_glance(scope, meter)? {
        Some(Answer::Refuted(refutation)) => Ok(Some(*refutation)),
        _ => Ok(None),
    }
}

/// Most boards have a tour that is quickly found, and then no reason need be looked for.
fn at_a_glance(scope: &Scope, meter: &Meter) -> Result<Option<Answer>, Stop> {
    let refuted = |refutation| Answer::Refuted(Box::new(refutation));
    if let Some(tour) = build(scope, meter)? {
        return Ok(Some(Answer::Found(tour)));
    }
    if let Some(refutation) = reasons::plain(scope, meter)? {
        return Ok(Some(refuted(refutation)));
    }
    let work = FIRST_LOOK + FIRST_LOOK_A_SQUARE * scope.board().square_count() as u64;
    let is_exhausted = match find(scope, &meter.glance(work)) {
        Ok(Some(tour)) => return Ok(Some(Answer::Found(tour))),
        Ok(None) => true,
        Err(Stop::Effort | Stop::Unhandled(_) | Stop::Memory(_)) => false,
        Err(stop) => return Err(stop),
    };
    Ok(reasons::searched(scope, meter)?
        .map(refuted)
        .or(is_exhausted.then_some(Answer::Exhausted)))
}
