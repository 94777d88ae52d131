//! Searches under rules about the numbering, and estimates for the two that are too long to run.
//!
//! Run it with `cargo bench --bench steps` on an idle machine with at least two cores.

pub mod support;

use support::answer;

/// The size of the tree under degree and plain line bounds alone, by sampling.
const PLAIN_NODES: f64 = 1.6e13;
const SAMPLES: u32 = 4;

fn number(text: &serde_json::Value) -> f64 {
    text.as_str().unwrap().parse().unwrap()
}

/// Runs a few shards of many, and gives the nodes of the whole.
fn estimate(magic: &str, parts: u32) -> f64 {
    let shard = |sample: u32| {
        let part = 1 + sample * (parts / SAMPLES);
        let line = format!("count 8x8 --magic {magic} --shard {part}/{parts} --threads 1");
        let (json, seconds, _) = answer(&line);
        (number(&json["nodes"]), seconds)
    };
    let (nodes, seconds): (Vec<f64>, Vec<f64>) = (0..SAMPLES).map(shard).unzip();
    let (all, time) = (nodes.iter().sum::<f64>(), seconds.iter().sum::<f64>());
    let (mean, scale) = (
        all / f64::from(SAMPLES),
        f64::from(parts) / f64::from(SAMPLES),
    );
    let spread = (nodes.iter().map(|one| (one / mean - 1.0).abs())).fold(0.0, f64::max);
    println!(
        "--magic {magic}, from {SAMPLES} shards of {parts} within {:.0}% of their mean: \
         {:.1e} nodes at {:.1} million a second, {:.2} CPU-hours",
        100.0 * spread,
        all * scale,
        all / time / 1e6,
        time * scale / 3600.0
    );
    all * scale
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
    estimate("quadrants", 400);
    let nodes = estimate("semi", 32_000);
    println!(
        "That tree is {:.1} times smaller than with plain bounds",
        PLAIN_NODES / nodes
    );
}
