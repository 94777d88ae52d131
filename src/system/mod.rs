//! The clock and the threads. Without the `system` feature, `bare.rs` takes this file's place.

use std::num::NonZeroUsize;
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;

#[derive(Clone)]
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since the start, now that some more work is done.
    pub fn after(&self, _work: u64) -> Duration {
        self.0.elapsed()
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Runs the same work on each of some threads.
pub fn in_parallel(threads: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that it gave do all the work.
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
}

/// Runs work in which [`map`] keeps to this many threads. With 0 it has every core.
pub fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| format!("cannot start threads: {error}"))?;
    Ok(pool.install(work))
}

/// Maps items in parallel, and collects the results in their order.
pub fn map<T: Send, U: Send, C: FromParallelIterator<U>>(
    items: impl IntoIterator<Item = T>,
    task: impl Fn(T) -> U + Send + Sync,
) -> C {
    Vec::from_iter(items).into_par_iter().map(task).collect()
}
