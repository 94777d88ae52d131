//! Whether a family's counts obey a recurrence, for every N of a range.
//!
//! Call the difference between its two sides the error. That is a sum of shifted counts, so once
//! all of them come from the sweep it obeys whatever recurrence the counts do, of some order d.
//! Then d zeros in a row, or in any progression, can only be followed by zeros.

use std::collections::{BTreeMap, VecDeque};

use num_bigint::BigInt;

use super::terms::{one_board, sweep, swept};
use crate::budget::{Meter, Stop};
use crate::scope::Family;
use crate::search::frontier::Lengths;
use crate::value::{Counting, NSet, Recurrence};

/// Where nothing can prove it for ever, so many N are tried for a counterexample.
const BOARDS_TRIED: usize = 16;
/// The work that each of their counts gets.
const BRIEF_COUNT: u64 = 5_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The range ends, and it holds for each N in it.
    Each,
    /// The error obeys a recurrence of this order at most. In each progression of this step that
    /// the range goes on in, it is 0 for that many terms, none of them past `last`.
    Always { order: usize, step: u32, last: u32 },
    /// The least N of the range at which the count is not what the recurrence gives.
    Fails {
        n: u32,
        count: BigInt,
        gives: BigInt,
    },
}

pub(crate) fn check(
    family: &Family,
    counting: Counting,
    range: &NSet,
    recurrence: &Recurrence,
    meter: &Meter,
) -> Result<Finding, Stop> {
    if range.least() < Some(family.least_n().saturating_add(recurrence.reach())) {
        let reason = "the recurrence reaches back past the least board";
        return Err(Stop::Unhandled(reason.into()));
    }
    let no_sweep = match sweep(family, counting, range, meter)? {
        Ok(lengths) => return by_sweep(family, counting, &lengths, range, recurrence, meter),
        Err(stop) => stop,
    };
    if range.is_finite() {
        let count = |n| one_board(family, counting, n, meter);
        return by_board(range.iter(), recurrence, count);
    }
    let count = |n| one_board(family, counting, n, &meter.glance(BRIEF_COUNT).unwatched());
    match by_board(range.iter().take(BOARDS_TRIED), recurrence, count) {
        Ok(fails @ Finding::Fails { .. }) => Ok(fails),
        Err(stop @ (Stop::Cancelled | Stop::Faulty(_))) => Err(stop),
        _ => Err(no_sweep),
    }
}

pub(super) fn by_sweep(
    family: &Family,
    counting: Counting,
    lengths: &Lengths,
    range: &NSet,
    recurrence: &Recurrence,
    meter: &Meter,
) -> Result<Finding, Stop> {
    let (order, step) = (lengths.order(), range.period());
    // Beyond this N, every count in the error comes from the sweep.
    let irregular = lengths.first() + recurrence.reach() - 1;
    // By this N, each progression that makes up the rest of the range has had `order` such terms.
    let enough = u64::from(irregular.max(range.settled())) + order as u64 * u64::from(step);
    let mut zeros = 0;
    for sides in sides(swept(family, counting, lengths, meter), recurrence, meter) {
        let (n, count, gives) = sides?;
        if count != gives && range.contains(n) {
            return Ok(Finding::Fails { n, count, gives });
        }
        zeros = if count == gives && n > irregular {
            zeros + 1
        } else {
            0
        };
        let always = |step| Finding::Always {
            order,
            step,
            last: n,
        };
        if range.is_finite() && n >= range.settled() {
            return Ok(Finding::Each);
        } else if n > irregular && zeros >= order {
            return Ok(always(1));
        } else if u64::from(n) >= enough {
            return Ok(always(step));
        }
        meter.report(f64::from(n) / enough as f64);
    }
    Err(Stop::Unhandled("it needs too many terms".into()))
}

/// Each N with enough counts before it, its own count, and what the recurrence gives.
pub(super) fn sides<'a>(
    counts: impl Iterator<Item = Result<(u32, BigInt), Stop>> + 'a,
    recurrence: &'a Recurrence,
    meter: &'a Meter,
) -> impl Iterator<Item = Result<(u32, BigInt, BigInt), Stop>> + 'a {
    let (reach, mut latest) = (recurrence.reach() as usize, VecDeque::<BigInt>::new());
    let mut sides = move |(n, count): (u32, BigInt)| {
        meter.afford(latest.len() as u64 * (size_of::<BigInt>() as u64 + count.bits() / 8))?;
        latest.push_front(count.clone());
        latest.truncate(reach + 1);
        let term = |(back, coefficient): (u32, &BigInt)| coefficient * &latest[back as usize];
        Ok((latest.len() > reach).then(|| (n, count, recurrence.terms().map(term).sum())))
    };
    counts.filter_map(move |term| term.and_then(&mut sides).transpose())
}

fn by_board(
    sizes: impl Iterator<Item = u32>,
    recurrence: &Recurrence,
    count: impl Fn(u32) -> Result<BigInt, Stop>,
) -> Result<Finding, Stop> {
    let mut known = BTreeMap::<u32, BigInt>::new();
    let mut count = |n| {
        let count = known.get(&n).cloned().map_or_else(|| count(n), Ok)?;
        known.insert(n, count.clone());
        Ok::<_, Stop>(count)
    };
    for n in sizes {
        let terms = recurrence
            .terms()
            .map(|(back, it)| Ok(it * count(n - back)?));
        let gives = terms.sum::<Result<BigInt, Stop>>()?;
        let count = count(n)?;
        if count != gives {
            return Ok(Finding::Fails { n, count, gives });
        }
    }
    Ok(Finding::Each)
}
