//! Settling a family by a sweep along the strip, and telling the reader of it.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Means, Part, Survey};
use crate::budget::{Meter, Stop};
use crate::evaluate::Evidence;
use crate::evaluate::claims::{Doubt, Settled};
use crate::evaluate::kept::Searches;
use crate::scope::{Family, Sides};
use crate::search::frontier::{Strip, Sweep};
use crate::words;

const METHOD: &str = "A sweep along the strip";
/// The states that a sweep may make just to give a false claim its true value. Five rows need fewer.
const BRIEF_SWEEP: u64 = 12_000_000;
/// The same, to find a lesser counterexample or to save trying many boards.
const LONGER_SWEEP: u64 = 50_000_000;

/// The sweeps that have finished in this run.
#[derive(Default)]
pub struct Sweeps(RefCell<HashMap<Strip, Sweep>>);

impl Sweeps {
    fn of(&self, family: &Family, searches: &Searches, meter: &Meter) -> Result<Sweep, Stop> {
        let strip = Strip::of(family)?;
        // What comes from the record must not pass for computed, nor the other way round.
        if searches.is_slow() {
            return searches.sweep(family, &strip, meter);
        }
        if let Some(known) = self.0.borrow().get(&strip) {
            return Ok(known.clone());
        }
        let sweep = searches.sweep(family, &strip, meter)?;
        self.0.borrow_mut().insert(strip, sweep.clone());
        Ok(sweep)
    }
}

impl Survey<'_> {
    /// A sweep may be hopeless, so it gets the whole budget only if nothing else can give a verdict.
    pub(super) fn sweep_allowance(&self) -> Option<u64> {
        let open = self.unsettled();
        match self.least_counterexample() {
            Some(n) if open.least().is_none_or(|open| open > n) => Some(BRIEF_SWEEP),
            Some(_) => Some(LONGER_SWEEP),
            None => open.is_finite().then_some(LONGER_SWEEP),
        }
    }

    pub(super) fn try_sweep(&mut self, allowance: Option<u64>) -> Result<(), Doubt> {
        let limited = allowance.map(|states| self.bench.meter.glance(states));
        let meter = limited.as_ref().unwrap_or(self.bench.meter);
        match self
            .bench
            .items
            .sweeps
            .of(self.family, self.bench.searches, meter)
        {
            Ok(sweep) => self.adopt(sweep)?,
            Err(stop) => self.unswept = Some(stop),
        }
        Ok(())
    }

    /// The sweep takes over from the single boards, which serve as a check on it.
    fn adopt(&mut self, sweep: Sweep) -> Result<(), Doubt> {
        let answers = [
            (true, sweep.sizes.clone()),
            (false, sweep.sizes.complement()),
        ];
        for (has_tour, sizes) in &answers {
            let contrary = self.sizes(|part| part.has_tour != *has_tour);
            if let Some(n) = contrary.intersection(sizes).least() {
                return Err(Doubt::Open(format!(
                    "Two methods disagree about N = {n}, which is a bug in tourbook."
                )));
            }
        }
        self.parts.retain(|part| part.means != Means::Board);
        for (has_tour, sizes) in answers {
            let settled = Settled {
                method: METHOD.into(),
                ..Settled::default()
            };
            self.add(Part {
                sizes,
                has_tour,
                means: Means::Sweep,
                settled,
            });
        }
        self.sweep = Some(sweep);
        Ok(())
    }

    /// The sweep as a proof, with the least tour in the claim's range if that is quickly found.
    pub(super) fn swept(&self, sweep: &Sweep) -> Settled {
        let least = sweep.sizes.intersection(self.range).least();
        let example = least.and_then(|n| self.single_board(n, true).ok()?.ok());
        Settled {
            method: METHOD.into(),
            detail: account(self.family, sweep),
            evidence: example.map_or_else(Vec::new, |(_, _, settled)| settled.evidence),
            ..Settled::default()
        }
    }
}

/// Why there is no sweep, as a sentence.
pub fn unswept(stop: &Stop) -> String {
    match stop {
        Stop::Unhandled(reason) => words::sentence(reason),
        stop => format!("{METHOD} was begun, but {stop}."),
    }
}

pub fn account(family: &Family, sweep: &Sweep) -> String {
    let line = match family.sides() {
        Sides::Cols(_) => "row",
        _ => "column",
    };
    let (first, again) = (sweep.repeats_from, sweep.repeats_from + sweep.period);
    let after = words::counted(first as usize, line);
    let recurrence = match sweep.states {
        0 => format!("After {after} the list is empty, and it stays so."),
        states => format!(
            "The list after {again} {line}s is the same as after {first}, with {} {} (mirror \
             images count as one). Each list depends only on the one before, so from N = {first} \
             {}.",
            words::grouped(states),
            if states == 1 { "entry" } else { "entries" },
            match sweep.period {
                1 => "the answer never changes".into(),
                period => format!("the answers repeat every {period} {line}s"),
            }
        ),
    };
    format!(
        "The {} strip was swept one {line} at a time, listing every way in which the pieces of a \
         tour can reach into the {line}s ahead. {recurrence} In all, {}. The sweep is \
         computed, and has no certificate.",
        family.sides(),
        finding(sweep)
    )
}

/// For a refutation that rests on its own board.
pub fn aside(sweep: &Sweep) -> String {
    format!(
        "{METHOD}, which has no certificate, shows that {}.",
        finding(sweep)
    )
}

fn finding(sweep: &Sweep) -> String {
    match sweep.sizes.is_empty() {
        true => "no N has such a tour".into(),
        false => format!("there is such a tour for {}", sweep.sizes.in_words()),
    }
}

/// The answers up to the repeat, with like neighbours together, and then those that repeat.
pub fn table(sweep: &Sweep) -> Evidence {
    let (sizes, period) = (&sweep.sizes, sweep.sizes.period());
    let mut columns: Vec<(String, u32)> = Vec::new();
    let lengths: Vec<u32> = (1..=sizes.settled()).collect();
    for run in lengths.chunk_by(|&a, &b| sizes.contains(a) == sizes.contains(b)) {
        let label = match run {
            [first, _, .., last] => format!("{first}–{last}"),
            _ => listed(run),
        };
        columns.push((label, run[0]));
    }
    for n in sizes.settled() + 1..=sizes.settled() + period {
        let label = listed(&[n, n + period, n + 2 * period]);
        columns.push((format!("{label}, …"), n));
    }
    let answer = |&(_, n): &(String, u32)| if sizes.contains(n) { "yes" } else { "no" };
    let row = ["Such a tour?"]
        .into_iter()
        .chain(columns.iter().map(answer));
    let rows = vec![row.map(String::from).collect()];
    let labels = columns.into_iter().map(|(label, _)| label);
    let header = ["N".into()].into_iter().chain(labels).collect();
    Evidence::Table { header, rows }
}

fn listed(numbers: &[u32]) -> String {
    let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
    numbers.join(", ")
}
