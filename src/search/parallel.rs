//! Sharing a search among machines, and among threads.

use std::fmt;
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::budget::{Meter, Stop};
use crate::mistake::Mistake;
use crate::system::in_parallel;
use crate::value::Count;

/// One of some parts of a search, which share no tour and together have them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub part: u32,
    pub parts: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };
}

impl FromStr for Shard {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let number = |text: &str| text.trim().parse().ok();
        (text.split_once('/'))
            .and_then(|(part, parts)| number(part).zip(number(parts)))
            .filter(|&(part, parts)| (1..=parts).contains(&part))
            .map(|(part, parts)| Self { part, parts })
            .ok_or_else(|| {
                Mistake::new(format!("`{text}` is not a shard"))
                    .with_hint("N shards run from `1/N` to `N/N`, as in `2/5`")
            })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

/// What one shard found.
pub struct ShardCount {
    pub tours: Count,
    /// How many steps it tried, or how many frontiers it made.
    pub nodes: u64,
}

/// Runs tasks `0..count` on the meter's threads, and gives their results in that order.
/// Each task is also given a function that shows the progress of the whole.
pub fn share_out<T: Send>(
    count: usize,
    meter: &Meter,
    task: impl Fn(usize, &dyn Fn()) -> Result<T, Stop> + Sync,
) -> Vec<Result<T, Stop>> {
    let done = AtomicUsize::new(0);
    let report = || meter.report(done.load(Ordering::Relaxed) as f64 / count as f64);
    share_out_with(count, meter, |index, _: &mut ()| {
        let result = task(index, &report);
        done.fetch_add(1, Ordering::Relaxed);
        result
    })
}

/// Like [`share_out`], but lends each task its thread's scratch space.
pub fn share_out_with<S: Default, T: Send>(
    count: usize,
    meter: &Meter,
    task: impl Fn(usize, &mut S) -> T + Sync,
) -> Vec<T> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(count)));
    in_parallel(meter.threads().min(count), &|| {
        let mut scratch = S::default();
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in claimed.take_while(|&index| index < count) {
            let result = task(index, &mut scratch);
            let mut results = results.lock().expect("no thread panics with the lock");
            results.push((index, result));
        }
    });
    let mut results = results.into_inner().expect("every thread has ended");
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
