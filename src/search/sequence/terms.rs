//! The counts of a family, in the order of N.

use num_bigint::BigInt;

use crate::budget::{Meter, Stop};
use crate::scope::Family;
use crate::search::counting::count;
use crate::search::frontier::Lengths;
use crate::value::{Counting, NSet};

/// Listing a strip's states takes about as long as counting boards of this length in all.
const FEW_LINES: u64 = 600;
/// With no more states than this, the sweep is quick however few boards are wanted.
const FEW_STATES: u64 = 100_000;

/// Shows `visit` the count for each N of a range that ends, and starts no earlier than the family.
pub(crate) fn each_term(
    family: &Family,
    counting: Counting,
    range: &NSet,
    meter: &Meter,
    mut visit: impl FnMut(u32, BigInt) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut visit = |n, count| {
        meter.report(f64::from(n) / f64::from(range.settled()));
        visit(n, count)
    };
    let Ok(lengths) = sweep(family, counting, range, meter)? else {
        return (range.iter()).try_for_each(|n| visit(n, one_board(family, counting, n, meter)?));
    };
    for term in swept(family, counting, &lengths, meter) {
        let (n, count) = term?;
        if range.contains(n) {
            visit(n, count)?;
        }
        if n >= range.settled() {
            break;
        }
    }
    Ok(())
}

/// The inner error says why the boards of a range must be counted one at a time.
pub(super) fn sweep(
    family: &Family,
    counting: Counting,
    range: &NSet,
    meter: &Meter,
) -> Result<Result<Lengths, Stop>, Stop> {
    let lines = || range.iter().map(u64::from).sum::<u64>();
    let brief = (range.is_finite() && lines() < FEW_LINES).then(|| meter.glance(FEW_STATES));
    match Lengths::new(family, counting, brief.as_ref().unwrap_or(meter)) {
        Err(stop @ (Stop::Unhandled(_) | Stop::Memory(_) | Stop::Effort)) => Ok(Err(stop)),
        lengths => lengths.map(Ok),
    }
}

/// Each N from the family's least, and its count.
pub(super) fn swept<'a>(
    family: &'a Family,
    counting: Counting,
    lengths: &'a Lengths,
    meter: &'a Meter,
) -> impl Iterator<Item = Result<(u32, BigInt), Stop>> + 'a {
    let tiny = family.least_n()..lengths.first();
    tiny.map(move |n| Ok((n, one_board(family, counting, n, meter)?)))
        .chain(lengths.counts(meter))
}

pub(super) fn one_board(
    family: &Family,
    counting: Counting,
    n: u32,
    meter: &Meter,
) -> Result<BigInt, Stop> {
    meter.spend(0)?;
    let scope = (family.member(n)).map_err(|mistake| Stop::Unhandled(mistake.to_string()))?;
    Ok(count(&scope, &[counting], meter)?.swap_remove(0).0.into())
}
