//! Keeping count of the memory that a count holds, across its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::{Meter, Stop};

/// The allocator's gaps take up to this part again.
const WASTE: u64 = 8;

pub struct Ledger<'a> {
    pub meter: &'a Meter,
    held: AtomicU64,
}

/// Some memory that is counted until this is dropped.
pub struct Lease<'a> {
    ledger: &'a Ledger<'a>,
    bytes: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        let held = AtomicU64::new(0);
        Self { meter, held }
    }

    /// Ask before allocating.
    pub fn lease(&'a self, bytes: usize) -> Result<Lease<'a>, Stop> {
        let bytes = bytes as u64 + bytes as u64 / WASTE;
        let lease = Lease {
            ledger: self,
            bytes,
        };
        self.meter
            .afford(self.held.fetch_add(bytes, Relaxed) + bytes)?;
        Ok(lease)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.ledger.held.fetch_sub(self.bytes, Relaxed);
    }
}
