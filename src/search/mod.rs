//! The planners: each picks an engine for a question about a scope.

pub mod answers;
mod blocks;
pub(crate) mod clues;
mod counting;
mod decide;
mod deduction;
pub(crate) mod frontier;
mod magic;
mod metering;
mod moves;
mod numbered;
mod parallel;
mod reasons;
pub(crate) mod sequence;
mod steps;
mod tasks;
#[cfg(test)]
mod tests;
pub(crate) mod theorem;
mod varied;

use std::collections::BTreeSet;

pub(crate) use counting::{count, count_shard};
pub(crate) use decide::{Answer, decide, refute};
pub(crate) use parallel::{Shard, ShardCount};
pub(crate) use reasons::{all_cases, certify_exhausted, refute_family};
pub(crate) use varied::{Variety, decide_by_seed};

use crate::board::{Square, Symmetry};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};
use crate::tour::{Fault, Path, Tour};
use crate::value::Counting;
use steps::numbering;

/// What a starting square takes here, and later in the text and the picture that show it.
const BYTES_A_START: u64 = 200;

/// One of the scope's tours, or nothing if a complete search shows that it has none.
pub(crate) fn find(scope: &Scope, meter: &Meter) -> Result<Option<Tour>, Stop> {
    if !scope.rules.is_empty() {
        return find_where(scope, &|_| Ok(true), meter);
    }
    match build(scope, meter)? {
        None => moves::find(scope, meter)?
            .map(|squares| checked(scope, squares))
            .transpose(),
        built => Ok(built),
    }
}

/// A numbered tour of the scope that passes a test, or nothing if every one fails it.
pub(crate) fn find_where(
    scope: &Scope,
    test: &(dyn Fn(&Tour) -> Result<bool, Stop> + Sync),
    meter: &Meter,
) -> Result<Option<Tour>, Stop> {
    match numbered::find_where(scope, test, meter)? {
        Some(tour) if !scope.test(&tour, Some(meter))? => Err(failed_check()),
        found => Ok(found),
    }
}

/// The scope's first tour in each class, sorted by squares, unless there are more than `most`.
/// A class belongs to the shard that has its first tour.
pub(crate) fn enumerate(
    scope: &Scope,
    counting: Counting,
    most: usize,
    shard: Shard,
    meter: &Meter,
) -> Result<Vec<Tour>, Stop> {
    let supported = scope.supports(counting);
    supported.map_err(|mistake| Stop::Unhandled(mistake.to_string()))?;
    let tours = numbering::enumerate(scope, counting, most, shard, numbered::source, meter)?;
    for tour in &tours {
        (scope.test(tour, Some(meter))?.then_some(())).ok_or_else(failed_check)?;
    }
    Ok(tours)
}

/// A tour of a large rectangle, in linear time. Nothing does not mean that there is none.
fn build(scope: &Scope, meter: &Meter) -> Result<Option<Tour>, Stop> {
    blocks::build(scope, meter)?
        .map(|squares| checked(scope, squares))
        .transpose()
}

fn checked(scope: &Scope, squares: Vec<Square>) -> Result<Tour, Stop> {
    let tour = Tour::new(scope.board().clone(), squares).ok();
    tour.filter(|tour| scope.admits(tour))
        .ok_or_else(failed_check)
}

/// The squares on which a tour of the scope starts.
pub(crate) fn start_squares(scope: &Scope, meter: &Meter) -> Result<BTreeSet<Square>, Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules,
    } = scope;
    meter.afford(board.square_count() as u64 * BYTES_A_START)?;
    let Answer::Found(first) = decide(scope, meter)? else {
        return Ok(BTreeSet::new());
    };
    if let Some(start) = start {
        return Ok(BTreeSet::from([*start]));
    }
    // Where the end is free, a closed tour can be numbered from any square, and any tour reversed.
    let is_free = end.is_none() && rules.is_empty();
    let starts_anywhere = |tour: &Tour| is_free && *closed != Closed::No && tour.is_closed();
    let starts_shown_by = |tour: Tour| {
        [
            tour.start(),
            if is_free { tour.end() } else { tour.start() },
        ]
    };
    if starts_anywhere(&first) {
        return Ok(board.squares().collect());
    }
    // A symmetry that keeps the end maps the scope's tours to its tours.
    let mut symmetries: Vec<Symmetry> = board.symmetries();
    symmetries.retain(|symmetry| end.is_none_or(|end| symmetry.apply(end) == end));
    if !rules.is_empty() {
        // Rules may tell a tour from its images, as they may from its reverse.
        symmetries.truncate(1);
    }
    let images = |square| symmetries.iter().map(move |motion| motion.apply(square));

    let mut starts: BTreeSet<Square> = starts_shown_by(first)
        .into_iter()
        .flat_map(images)
        .collect();
    let mut barren = BTreeSet::new();
    for square in board.squares() {
        if starts.contains(&square) || barren.contains(&square) {
            continue;
        }
        let narrowed = Scope {
            start: Some(square),
            ..scope.clone()
        };
        meter.spend(0)?;
        match decide(&narrowed, meter)? {
            Answer::Found(tour) if starts_anywhere(&tour) => return Ok(board.squares().collect()),
            Answer::Found(tour) => {
                starts.extend(starts_shown_by(tour).into_iter().flat_map(images))
            }
            Answer::Refuted(_) | Answer::Exhausted => barren.extend(images(square)),
        }
    }
    Ok(starts)
}

/// A longest path that repeats no square and keeps the scope's keys. It is empty if there is none.
pub(crate) fn longest(scope: &Scope, meter: &Meter) -> Result<Path, Stop> {
    if !scope.rules.is_empty() {
        return Err(Stop::Unhandled(
            "longest paths are not sought under rules about the numbering".into(),
        ));
    }
    checked_path(scope, steps::longest(scope, meter)?)
}

/// A path that repeats no square and keeps the scope's keys, of which none is a rule.
pub(crate) fn checked_path(scope: &Scope, squares: Vec<Square>) -> Result<Path, Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules,
    } = scope;
    let path = Path::new(board.clone(), squares);
    let (Some(&first), Some(&last)) = (path.squares().first(), path.squares().last()) else {
        return Ok(path);
    };
    let is_legal = (path.faults().iter()).all(|fault| matches!(fault, Fault::Unvisited { .. }));
    let keeps_keys = rules.is_empty()
        && closed.admits(path.closes())
        && start.is_none_or(|start| start == first)
        && end.is_none_or(|end| end == last);
    (is_legal && keeps_keys)
        .then_some(path)
        .ok_or_else(failed_check)
}

/// No engine is trusted, so a bug in one leaves the question undecided.
fn failed_check() -> Stop {
    Stop::Unhandled(
        "the search gave a path that failed its check, which is a bug in tourbook".into(),
    )
}
