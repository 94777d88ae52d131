//! Looking for a reason that a person can follow. Whatever is found goes to the checker.

mod cases;
mod cuts;
mod shortage;

use crate::board::Graph;
use crate::budget::{Meter, Stop};
use crate::proof::{Argument, Certificate, Failure, Refutation};
use crate::scope::{Closed, Family, Scope};
use crate::value::NSet;
use crate::words;

/// How many times the size of the move graph the search for reasons needs.
const GRAPHS_HELD: u64 = 8;

/// The arguments that need no search, in the order in which a person would try them.
pub fn plain(scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
    // A start that is also the end needs no cleverer reason.
    let same_ends = (scope.start.is_some() && scope.start == scope.end).then_some(Argument::Ends);
    let arguments = same_ends.into_iter().chain([
        Argument::Degree,
        Argument::Cut(Vec::new()),
        Argument::Colour,
        Argument::RowParity,
        Argument::LineParity,
        Argument::Ends,
    ]);
    first_that_holds(arguments, scope, meter)
}

/// A cut, forced moves, or a small tree of cases.
pub fn searched(scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
    if meter
        .afford(GRAPHS_HELD * Graph::bytes_for(scope.board()))
        .is_err()
    {
        return Ok(None);
    }
    let cuts = cuts::likely(scope, meter)?.into_iter().map(Argument::Cut);
    match first_that_holds(cuts, scope, meter)? {
        None => first_that_holds(
            cases::smallest_tree(scope, meter)?.map(Argument::Cases),
            scope,
            meter,
        ),
        found => Ok(found),
    }
}

/// A tree of cases for a scope whose search was exhausted, however unfit it is for a reader.
pub fn all_cases(scope: &Scope, meter: &Meter) -> Result<Option<Refutation>, Stop> {
    meter.afford(GRAPHS_HELD * Graph::bytes_for(scope.board()))?;
    let tree = cases::any_tree(scope, meter)?;
    first_that_holds(tree.map(Argument::Cases), scope, meter)
}

/// [`all_cases`] as a certificate, or a clause on why there is none.
pub fn certify_exhausted(scope: &Scope, meter: &Meter) -> Result<Certificate, String> {
    match all_cases(scope, meter).map_err(|stop| stop.to_string())? {
        Some(cases) => Ok(Certificate::of_refutation(&cases)),
        None if !scope.rules.is_empty() || scope.closed == Closed::No => {
            Err("its cases cannot use `closed: false` or a rule about the numbering".into())
        }
        None => Err(format!(
            "the search has no tree within the limit of {} cases",
            words::grouped(cases::MOST_CERTIFIED_CASES)
        )),
    }
}

/// A certificate that no N of a range has a tour, if one argument covers them all.
pub(crate) fn refute_family(family: &Family, range: &NSet, meter: &Meter) -> Option<Certificate> {
    let certify = |argument| Certificate::of_family(family, range, argument, meter).ok();
    [Argument::Colour, Argument::RowParity, Argument::LineParity]
        .iter()
        .find_map(certify)
}

fn first_that_holds(
    arguments: impl IntoIterator<Item = Argument>,
    scope: &Scope,
    meter: &Meter,
) -> Result<Option<Refutation>, Stop> {
    for argument in arguments {
        match argument.check(scope, meter) {
            Ok(refutation) => return Ok(Some(refutation)),
            Err(Failure::Gap(_)) => {}
            Err(Failure::Stop(stop)) => return Err(stop),
        }
    }
    Ok(None)
}
