//! The planner for counts: sweep where a frontier can record the scope, and otherwise visit every tour.

use super::frontier::Counter;
use super::numbered::source;
use super::parallel::{Shard, ShardCount};
use super::reasons;
use super::steps::{self, numbering};
use crate::budget::{Meter, Stop};
use crate::scope::Scope;
use crate::value::{Count, Counting};

/// Visiting tours is tried for one step in this many of a sweep's states, times the squares, since
/// steps cost more on large boards. It takes one thread, so it must be a small share.
const STATES_A_STEP: f64 = 32.0;
/// With fewer steps than this, the sweep is too quick for that to be worth while.
const SHORTEST_GLANCE: u64 = 10_000;
/// A sweep that is guessed to make more states than this gets no longer a glance.
const MOST_STATES: f64 = 1.6e11;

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
    let squares = scope.board().square_count() as f64;
    let work = (counter.cost().min(MOST_STATES) / STATES_A_STEP / squares) as u64;
    if work > SHORTEST_GLANCE
        && let Ok(counts) = visit(scope, conventions, &meter.glance(work).unwatched())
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
    if reasons::plain(scope, meter)?.is_some() {
        let (tours, nodes) = (Count::default(), 0);
        return Ok(ShardCount { tours, nodes });
    }
    let counter = Counter::new(scope, meter)?;
    let swept = counter.map(|counter| counter.count_shard(shard, meter));
    let swept = swept.transpose()?.flatten();
    swept.map_or_else(|| numbering::count_shard(scope, shard, source, meter), Ok)
}

/// Counts one tour at a time.
pub(super) fn visit(
    scope: &Scope,
    conventions: &[Counting],
    meter: &Meter,
) -> Result<Vec<Count>, Stop> {
    match scope.rules.is_empty() {
        true => steps::count(scope, conventions, meter),
        false => numbering::count(scope, conventions, source, meter),
    }
}
