//! The planners: each picks an engine for a question about a scope.

mod decide;

use std::collections::BTreeSet;

pub(crate) use decide::{Answer, decide, refute};

use crate::board::Square;
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::tour::{Path, Tour};
use crate::value::{Count, Counting};

/// One of the scope's tours, or nothing if a complete search shows that it has none.
pub(crate) fn find(_scope: &Scope, _meter: &Meter) -> Result<Option<Tour>, Stop> {
    todo!()
}

/// How many classes the scope's tours fall into, for each convention asked for.
pub(crate) fn count(
    _scope: &Scope,
    _conventions: &[Counting],
    _meter: &Meter,
) -> Result<Vec<Count>, Stop> {
    todo!()
}

/// The squares on which a tour of the scope starts.
pub(crate) fn start_squares(_scope: &Scope, _meter: &Meter) -> Result<BTreeSet<Square>, Stop> {
    todo!()
}

/// A longest path that repeats no square and keeps the scope's keys. It is empty if there is none.
pub(crate) fn longest(_scope: &Scope, _meter: &Meter) -> Result<Path, Stop> {
    todo!()
}
