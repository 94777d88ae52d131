//! What `mod.rs` offers, with one thread and no clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Roughly what a search node takes.
const NANOS_A_NODE: u64 = 100;
/// Some loops look at the budget without counting their work, and they too must end.
const LEAST_NODES_A_LOOK: u64 = 100;

/// It tells the time by the work done. Its clones share that.
#[derive(Clone)]
pub struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn start() -> Self {
        Self(Arc::default())
    }

    pub fn after(&self, work: u64) -> Duration {
        let work = work.max(LEAST_NODES_A_LOOK);
        let done = self.0.fetch_add(work, Ordering::Relaxed) + work;
        Duration::from_nanos(done.saturating_mul(NANOS_A_NODE))
    }
}

pub fn cores() -> usize {
    1
}

pub fn in_parallel(_threads: usize, work: &(dyn Fn() + Sync)) {
    work();
}

pub fn in_pool<T>(_threads: usize, work: impl FnOnce() -> T) -> Result<T, String> {
    Ok(work())
}

pub fn map<T, U, C: FromIterator<U>>(
    items: impl IntoIterator<Item = T>,
    task: impl Fn(T) -> U,
) -> C {
    items.into_iter().map(task).collect()
}
