//! Which lengths of a strip have a tour, for every length at once.
//!
//! The set of states after a column depends only on the set before it, and says whether the board
//! that ends there has a tour. So once a set recurs, the answers repeat for ever.

use super::set::{SetBuilder, StateSet};
use super::state::{Frontier, Key};
use super::strip::Strip;
use crate::budget::{Meter, Stop};
use crate::system;
use crate::value::NSet;

/// It also bounds the period, which sets of N need to be short.
const MOST_COLUMNS: usize = 200;
/// Sets seldom take longer than this to recur. It serves only to guess at progress.
const USUAL_COLUMNS: f64 = 12.0;
/// How far back a set is sought that the latest one includes.
const LOOK_BACK: usize = 4;
const MOST_THREADS: usize = 16;

/// What a finished sweep shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// The N that have a tour.
    pub sizes: NSet,
    /// The least N whose set of states recurs.
    pub repeats_from: u32,
    /// How many columns later it does.
    pub period: u32,
    /// The size of that set, in which a state and its mirror image are one.
    pub states: usize,
}

pub fn sweep(strip: &Strip, meter: &Meter) -> Result<Sweep, Stop> {
    let threads = meter.threads().min(MOST_THREADS);
    system::in_pool(threads, || match strip.window() <= u64::SLOTS {
        true => sweep_with::<u64>(strip, meter),
        false => sweep_with::<u128>(strip, meter),
    })
    .map_err(Stop::Unhandled)?
}

pub(super) fn sweep_with<K: Key>(strip: &Strip, meter: &Meter) -> Result<Sweep, Stop> {
    // The set after N columns is at index N.
    let mut sets = vec![StateSet::<K>::of(Frontier::blank())];
    for n in 1..=MOST_COLUMNS {
        let next = next_set(&sets, strip, meter)?;
        if let Some(first) = sets.iter().position(|earlier| *earlier == next) {
            let (repeats_from, period) = (first as u32, (n - first) as u32);
            let states = next.len();
            sets.push(next);
            let has_tour = |n: u32| sets[n as usize].contains(Frontier::toured());
            return Ok(Sweep {
                sizes: NSet::from_fn(repeats_from, period, has_tour),
                repeats_from,
                period,
                states,
            });
        }
        sets.push(next);
        meter.report((n as f64 / USUAL_COLUMNS).min(0.95));
    }
    Err(Stop::Unhandled(format!(
        "the sweep did not repeat itself within {MOST_COLUMNS} steps"
    )))
}

/// Each state advances by itself. So if the latest set includes an earlier one, the next includes
/// that one's successor, and only the states that are new need to advance.
fn next_set<K: Key>(
    sets: &[StateSet<K>],
    strip: &Strip,
    meter: &Meter,
) -> Result<StateSet<K>, Stop> {
    let last = sets.len() - 1;
    // The difference and the union below each take about as much as the latest set.
    let held = sets.iter().map(StateSet::bytes).sum::<u64>() + 2 * sets[last].bytes();
    meter.afford(held)?;
    for earlier in (0..last).rev().take(LOOK_BACK) {
        if let Some(new) = sets[last].beyond(&sets[earlier]) {
            return Ok(cross_column(&new, strip, held, meter)?.union(&sets[earlier + 1]));
        }
    }
    cross_column(&sets[last], strip, held, meter)
}

fn cross_column<K: Key>(
    before: &StateSet<K>,
    strip: &Strip,
    held: u64,
    meter: &Meter,
) -> Result<StateSet<K>, Stop> {
    let mirror = strip.mirror();
    let cross_square = |set: &StateSet<K>, row: usize| {
        let (targets, is_last) = (&strip.targets[row], row + 1 == strip.targets.len());
        // A state and its mirror image lead to tours of the same lengths, so one stands for both.
        let expand = |state: Frontier<K>, builder: &mut SetBuilder<K>| {
            state.advance(targets, strip.is_closed, |next| match is_last {
                true => builder.add(next.min(next.permuted(&mirror))),
                false => builder.add(next),
            });
        };
        set.image(expand, held, meter)
    };
    let first = cross_square(before, 0)?;
    (1..strip.targets.len()).try_fold(first, |set, row| cross_square(&set, row))
}
