//! Searches under rules about the numbering, and an estimate for all semi-magic tours of 8×8.
//!
//! Run it with `cargo bench --bench steps` on an idle machine with at least two cores.
//! `MAGIC_BASELINE` may name a program to compare with. Given `I N`, it is to search part I of N,
//! counted from 0, for those tours on one thread. If `WHOLE` is set, every shard is run, and the whole.

pub mod support;

use std::process::{Command, Stdio};

use support::answer;

const PARTS: u32 = 64;
const SAMPLES: [u32; 3] = [1, 22, 43];
/// A shard of this many is all preparation.
const COUNTLESS: u32 = 10_000_000;

fn number(text: &serde_json::Value) -> f64 {
    text.as_str().unwrap().parse().unwrap()
}

/// Prints and gives the processor time of the whole, from a function that times part I of N.
fn estimate(name: &str, time: impl Fn(u32, u32) -> f64) -> f64 {
    let start = time(1, COUNTLESS);
    let seconds = SAMPLES.map(|part| time(part, PARTS) - start);
    let mean = seconds.iter().sum::<f64>() / SAMPLES.len() as f64;
    let whole = start + mean * f64::from(PARTS);
    println!(
        "{name}: {start:.1} s to prepare, then {seconds:.1?} s for shards of {PARTS}: about {:.0} minutes in all",
        whole / 60.0
    );
    whole
}

/// The numbered tours, and the seconds.
fn magic(words: &str, threads: u32) -> (f64, f64) {
    let (json, seconds, _) = answer(&format!(
        "count 8x8 --magic {words} --threads {threads} --time-limit 1h"
    ));
    (number(&json["counts"]["numbered"]), seconds)
}

fn semi_magic(part: u32, parts: u32, threads: u32) -> f64 {
    magic(&format!("semi --shard {part}/{parts}"), threads).1
}

fn whole() {
    let shards = (1..=PARTS).map(|part| magic(&format!("semi --shard {part}/{PARTS}"), 1));
    let (counts, times): (Vec<_>, Vec<_>) = shards.unzip();
    let mean = times.iter().sum::<f64>() / f64::from(PARTS);
    let slowest = times.iter().copied().fold(0.0, f64::max) / mean;
    println!("A shard takes {mean:.1} s, and the slowest {slowest:.2} times that");
    let (count, seconds) = magic("semi", 2);
    println!("The whole takes {seconds:.0} s on two threads");
    assert_eq!([counts.iter().sum(), count], [2240.0; 2]);
}

fn main() {
    for (line, pointer, expected) in [
        ("count 8x8 --pairs 49/81", "/counts/numbered", 79_400),
        (
            "count 8x8 --closed --symmetry half-turn --magic semi",
            "/counts/numbered",
            272,
        ),
        ("warnsdorff 8x8 --ties all", "/tours", 7_894_584),
    ] {
        let (json, seconds, megabytes) = answer(&format!("{line} --threads 2"));
        assert_eq!(number(json.pointer(pointer).unwrap()), f64::from(expected));
        println!("{line:55} {seconds:6.2} s {megabytes:4} MB");
    }
    let [one, two] = [1, 2].map(|threads| {
        let runs = (0..3).map(|_| magic("quadrants", threads));
        let (count, seconds) = runs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert_eq!(count, 64.0);
        seconds
    });
    println!("--magic quadrants: {one:.2} s on one thread, and {two:.2} s on two");
    if std::env::var_os("WHOLE").is_some() {
        whole();
    }
    let one = estimate("--magic semi, one thread", |part, parts| {
        semi_magic(part, parts, 1)
    });
    let two = estimate("--magic semi, two threads", |part, parts| {
        semi_magic(part, parts, 2)
    });
    println!("Two threads are {:.2} times as fast as one", one / two);
    if let Some(program) = std::env::var_os("MAGIC_BASELINE") {
        let baseline = estimate("The baseline", |part, parts| {
            let mut command = Command::new(&program);
            command.args([part - 1, parts].map(|number| number.to_string()));
            support::watch(command.stdout(Stdio::null()).stderr(Stdio::null()), 0).0
        });
        println!("It takes {:.1} times as long as one thread", baseline / one);
    }
}
