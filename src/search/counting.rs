//! The planner for counts: sweep where a frontier can record the scope, and otherwise visit every tour.

use super::frontier::Counter;
use super::reasons;
use super::sharing::{Shard, ShardCount};
use super::steps::{self, numbering};
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::value::{Count, Counting};

/// A sweep with fewer states than this for each square is too quick for anything else to be tried.
const QUICK: f64 = 20_000.0;
/// The most steps that are tried before a sweep, times the squares, since steps cost more on large boards.
const LONGEST_GLANCE: f64 = 4e9;

/// How many classes the scope's tours fall into, for each convention asked for.
pub(crate) fn count(
    scope: &Scope,
    conventions: &[Counting],
    meter: &Meter,
) -> Result<Vec<Count>, Stop> {
    for &counting in conventions {
        let supported = scope.supports(counting);
        supported.map_err(|mistake| Stop::Unhandled(mistake.to_string()))?;
    }
    if reasons::plain(scope, meter)?.is_some() {
        return Ok(vec![Count::default(); conventions.len()]);
    }
    let Some(counter) = Counter::new(scope, meter)? else {
        return visit(scope, conventions, meter);
    };
    // A wide board may have few tours, so visiting them gets a small share of the sweep's work first.
    let work = counter.cost().min(LONGEST_GLANCE) / scope.board().square_count() as f64;
    if work > QUICK
        && let Ok(counts) = visit(scope, conventions, &meter.glance(work as u64).unwatched())
    {
        return Ok(counts);
    }
    match counter.count(conventions, meter) {
        Err(Stop::Unhandled(_)) => visit(scope, conventions, meter),
        counts => counts,
    }
}

/// One shard's part of the count of numbered tours. The engine depends on the scope alone, so that
/// shards with different budgets still add up.
pub(crate) fn count_shard(scope: &Scope, shard: Shard, meter: &Meter) -> Result<ShardCount, Stop> {
    let counter = Counter::new(scope, meter)?;
    let swept = counter.map(|counter| counter.count_shard(shard, meter));
    let swept = swept.transpose()?.flatten();
    swept.map_or_else(|| numbering::count_shard(scope, shard, meter), Ok)
}

/// Counts one tour at a time.
pub(super) fn visit(
    scope: &Scope,
    conventions: &[Counting],
    meter: &Meter,
) -> Result<Vec<Count>, Stop> {
    match scope.rules.is_empty() {
        true => steps::count(scope, conventions, meter),
        false => numbering::count(scope, conventions, meter),
    }
}
