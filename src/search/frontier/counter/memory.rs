//! Keeping count of the memory that a count holds, across its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::budget::{Meter, Stop};

/// The allocator's gaps take up to this part again, except among pages.
const WASTE: u64 = 8;
/// The limit holds at least this many pages for each thread, unless they would be tiny.
const PAGES_A_THREAD: u64 = 128;
const PAGE_BYTES: [u64; 2] = [1 << 10, 1 << 22];

pub struct Memory<'a> {
    pub meter: &'a Meter,
    held: AtomicU64,
    page_bytes: usize,
    /// Pages that are free but still counted. New memory from the system costs more than filling it.
    spare: Mutex<Vec<Vec<u8>>>,
}

/// Some memory that is counted until this is dropped.
pub struct Reservation<'a> {
    memory: &'a Memory<'a>,
    bytes: u64,
}

/// Room for states, which may hold old ones. It must not outgrow its capacity.
pub struct Page<'a> {
    pub bytes: Vec<u8>,
    room: Reservation<'a>,
}

impl<'a> Memory<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        let share = meter.limits().1 / PAGES_A_THREAD / meter.threads() as u64;
        Self {
            meter,
            held: AtomicU64::new(0),
            page_bytes: share.clamp(PAGE_BYTES[0], PAGE_BYTES[1]) as usize,
            spare: Mutex::default(),
        }
    }

    /// Ask before allocating.
    pub fn reserve(&'a self, bytes: usize) -> Result<Reservation<'a>, Stop> {
        let mut reserved = self.counting(0);
        reserved.raise_to(bytes)?;
        Ok(reserved)
    }

    /// A page with a capacity of at least this many bytes.
    pub fn page(&'a self, bytes: usize) -> Result<Page<'a>, Stop> {
        let size = bytes.max(self.page_bytes);
        let spare = (size == self.page_bytes).then(|| self.spare().pop());
        let room = self.counting(size as u64);
        let bytes = match spare.flatten() {
            Some(bytes) => bytes,
            None => self.add(room.bytes).map(|()| Vec::with_capacity(size))?,
        };
        Ok(Page { bytes, room })
    }

    fn counting(&'a self, bytes: u64) -> Reservation<'a> {
        Reservation {
            memory: self,
            bytes,
        }
    }

    /// The bytes are counted even if they are too many.
    fn add(&self, bytes: u64) -> Result<(), Stop> {
        self.held.fetch_add(bytes, Relaxed);
        while let Err(stop) = self.meter.afford(self.held.load(Relaxed)) {
            self.spare().pop().ok_or(stop)?;
            self.held.fetch_sub(self.page_bytes as u64, Relaxed);
        }
        Ok(())
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Vec<u8>>> {
        self.spare.lock().expect("no thread panics with the lock")
    }
}

impl Reservation<'_> {
    /// Makes it enough for this many bytes.
    #[inline(always)]
    pub fn raise_to(&mut self, bytes: usize) -> Result<(), Stop> {
        let more = (bytes as u64 + bytes as u64 / WASTE).saturating_sub(self.bytes);
        self.bytes += more;
        if more > 0 {
            self.memory.add(more)?;
        }
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.memory.held.fetch_sub(self.bytes, Relaxed);
    }
}

impl Drop for Page<'_> {
    fn drop(&mut self) {
        let memory = self.room.memory;
        if self.room.bytes == memory.page_bytes as u64 {
            self.room.bytes = 0;
            memory.spare().push(std::mem::take(&mut self.bytes));
        }
    }
}
