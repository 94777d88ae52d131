//! The counter on the chessboard, on the boards that others have timed, and on strips.
//!
//! Run it with `cargo bench --bench count` on an idle machine with at least two cores. If `BASELINE`
//! names another program that counts the closed tours of 8×8, that is timed in the same run.
//! Only a sample of each long count's shards is timed, unless `WHOLE` is set.

pub mod support;

use std::process::{Command, Stdio};

/// The best time of some runs.
fn time(scope: &str, threads: u32, runs: usize) -> f64 {
    let line = format!("count {scope} --counting undirected --threads {threads}");
    let runs = (0..runs).map(|_| support::answer(&line));
    let (json, seconds, megabytes) = runs.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
    let digits = json["counts"]["undirected"].as_str().unwrap();
    println!("{scope:35} {threads} thread(s) {seconds:7.2} s {megabytes:5} MB  {digits:.20}");
    seconds
}

const SHARDS: usize = 64;
/// Scopes that take longest, with their published counts of numbered tours where there are any.
const LONG: [(&str, Option<u128>); 4] = [
    ("8x9 --closed", Some(7_112_881_119_092_574 * 144)),
    ("8x10 --closed", Some(4_235_482_818_156_697_040 * 160)),
    ("8x8 --start a1", None),
    ("8x8", Some(19_591_828_170_979_904)),
];

/// The numbered tours, and the seconds.
fn numbered(scope: &str, threads: u32) -> (u128, f64) {
    let line = format!("count {scope} --counting numbered --threads {threads} --time-limit 1h");
    let (json, seconds, megabytes) = support::answer(&line);
    let digits = json["counts"]["numbered"].as_str().unwrap();
    println!("{scope:35} {threads} thread(s) {seconds:7.2} s {megabytes:5} MB  {digits}");
    (digits.parse().unwrap(), seconds)
}

fn long(scope: &str, published: Option<u128>, is_whole: bool) {
    let parts = (1..=SHARDS).step_by(if is_whole { 1 } else { 16 });
    let shards = parts.map(|part| numbered(&format!("{scope} --shard {part}/{SHARDS}"), 1));
    let (counts, times): (Vec<_>, Vec<_>) = shards.unzip();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "The slowest of these takes {:.2} times their mean, and all {SHARDS} about {:.0} s",
        slowest / mean,
        mean * SHARDS as f64
    );
    // By turns, since a machine's speed drifts.
    let [one, two, again, twice] = [1, 2, 1, 2].map(|threads| numbered(scope, threads));
    let (one, two) = ((one.0, one.1.min(again.1)), (two.0, two.1.min(twice.1)));
    println!("Two threads are {:.2} times as fast as one", one.1 / two.1);
    assert_eq!([two.0, published.unwrap_or(one.0)], [one.0; 2]);
    if is_whole {
        assert_eq!(counts.iter().sum::<u128>(), one.0);
    }
}

fn main() {
    let [one, two] = [1, 2].map(|threads| time("8x8 --closed", threads, 3));
    println!("Two threads are {:.2} times as fast as one", one / two);
    for scope in [
        "6x10 --closed",
        "6x6",
        "6x7",
        "7x8 --closed",
        "7x7",
        "8x8 --closed --symmetry half-turn",
    ] {
        time(scope, 1, 2);
    }
    for strip in ["3x500", "3x1000", "3x2000", "5x100", "5x200", "5x400"] {
        time(&format!("{strip} --closed"), 1, 2);
    }
    time("8x8 --closed --memory-limit 500MB", 2, 1);
    for (scope, published) in LONG {
        long(scope, published, std::env::var_os("WHOLE").is_some());
    }
    if let Some(program) = std::env::var_os("BASELINE") {
        let (seconds, megabytes) = support::watch(Command::new(program).stdout(Stdio::null()), 0);
        println!(
            "The baseline takes {seconds:.0} s and {megabytes} MB: {:.1} times as long as two threads",
            seconds / two
        );
    }
}
