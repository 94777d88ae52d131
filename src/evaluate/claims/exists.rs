//! Whether one board has a tour, by the author's means.

use super::established::Established;
use super::fact::{Fact, Finder};
use super::prover::Prover;
use super::unsettled::Unsettled;
use crate::book::Method;
use crate::budget::Meter;
use crate::construction::Construction;
use crate::evaluate::Standing;
use crate::proof::{Failure, Gap};
use crate::scope::Scope;
use crate::tour::Tour;

const NOT_MEANT: &str = "its tour is not one of those meant";

pub fn establish(scope: &Scope, prover: Prover) -> Result<Established, Unsettled> {
    let (refutations, mut gaps) = prover.arguments(scope)?;
    if let Some(refuted) = Established::by_refutations(refutations) {
        return Ok(refuted);
    }
    let mut unsettled = None;
    for method in prover.proof {
        let example = match method {
            Method::Construction(id) => {
                prover.with_induction(id, |it| grow(id, it, scope, prover.meter))?
            }
            Method::Tour(id) => match named_tour(id, scope, prover) {
                Err(open @ Unsettled::Open(..)) => {
                    unsettled.get_or_insert(open);
                    continue;
                }
                other => other?,
            },
            Method::Search | Method::Argument(_) => continue,
        };
        match example {
            Ok(example) => return Ok(example),
            Err(gap) => gaps.push(gap),
        }
    }
    match prover.may_search() {
        true => Ok(Established::by_search(scope, prover)?),
        false => Err(unsettled.unwrap_or(Unsettled::Gaps(gaps))),
    }
}

/// The inner error is a gap.
fn named_tour(
    id: &str,
    scope: &Scope,
    prover: Prover,
) -> Result<Result<Established, String>, Unsettled> {
    let gap = match prover.items.tour(id) {
        Err(why) if why.standing == Standing::Wrong => why.reason,
        _ => match &*Established::fit(scope.clone(), prover.path(id)?, prover.meter)? {
            Fact::Fit(_, path, None)
                if let Ok(tour) = Tour::check(path.clone())
                    && let Some(it) = Established::by_tour(
                        scope,
                        tour,
                        Finder::Author(id.into()),
                        prover.meter,
                    )? =>
            {
                return Ok(Ok(it));
            }
            Fact::Fit(.., Some(fault)) => fault.to_string(),
            _ => NOT_MEANT.into(),
        },
    };
    Ok(Err(format!("the tour `{id}` does not fit: {gap}")))
}

/// Grows a tour of the scope's board, turning it on its side if that is the way it fits.
fn grow(
    id: &str,
    induction: &Construction,
    scope: &Scope,
    meter: &Meter,
) -> Result<Established, Failure> {
    induction.serves(scope).map_err(Gap)?;
    let board = scope.board();
    let is_turned = board.rows() != induction.rows();
    let (rows, cols) = match is_turned {
        true => (board.cols(), board.rows()),
        false => (board.rows(), board.cols()),
    };
    let derivation = induction
        .derivation(cols)
        .filter(|_| rows == induction.rows());
    let derivation =
        derivation.ok_or_else(|| Gap(format!("it does not reach {}", board.size())))?;
    let mut tour = induction.grow(&derivation, meter)?.tour;
    if is_turned {
        let squares = tour.squares().iter().map(|it| it.transposed()).collect();
        tour = Tour::new(board.clone(), squares).map_err(Gap::from)?;
    }
    let example = Established::by_tour(scope, tour, Finder::Construction(id.into()), meter)?;
    Ok(example.ok_or(Gap(NOT_MEANT.into()))?)
}
