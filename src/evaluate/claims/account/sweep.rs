//! The account of a sweep along a strip.

use crate::budget::Stop;
use crate::evaluate::Evidence;
use crate::scope::Family;
use crate::search::frontier::Sweep;
use crate::words;

pub const METHOD: &str = "A sweep along the strip";

/// Why there is no sweep, as a sentence.
pub fn unswept(stop: &Stop) -> String {
    match stop {
        Stop::Unhandled(reason) => words::sentence(reason),
        stop => format!("{METHOD} was begun, but {stop}."),
    }
}

pub fn account(family: &Family, sweep: &Sweep) -> String {
    let line = family.sides().line();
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
