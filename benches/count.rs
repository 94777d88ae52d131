//! The counter on the chessboard, on the boards that others have timed, and on strips.
//!
//! Run it with `cargo bench --bench count` on an idle machine with at least two cores. If `BASELINE`
//! names another program that counts the closed tours of 8×8, that is timed in the same run.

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
    if let Some(program) = std::env::var_os("BASELINE") {
        let (seconds, megabytes) = support::watch(Command::new(program).stdout(Stdio::null()), 0);
        println!(
            "The baseline takes {seconds:.0} s and {megabytes} MB: {:.1} times as long as two threads",
            seconds / two
        );
    }
}
