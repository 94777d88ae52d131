//! Keeping count of the memory that a count holds, across its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::{Meter, Stop};

/// The allocator's gaps take up to this part again.
const WASTE: u64 = 8;

pub struct Memory<'a> {
    pub meter: &'a Meter,
    held: AtomicU64,
}

/// Some memory that is counted until this is dropped.
pub struct Reservation<'a> {
    memory: &'a Memory<'a>,
    bytes: u64,
}

impl<'a> Memory<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        let held = AtomicU64::new(0);
        Self { meter, held }
    }

    /// Ask before allocating.
    pub fn reserve(&'a self, bytes: usize) -> Result<Reservation<'a>, Stop> {
        let bytes = bytes as u64 + bytes as u64 / WASTE;
        let reserved = Reservation {
            memory: self,
            bytes,
        };
        self.meter
            .afford(self.held.fetch_add(bytes, Relaxed) + bytes)?;
        Ok(reserved)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.memory.held.fetch_sub(self.bytes, Relaxed);
    }
}
