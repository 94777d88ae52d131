//! Spending a budget in batches.

use crate::budget::{Meter, Stop};

/// Work between looks at the clock: well under a millisecond.
const BATCH: u64 = 2048;

/// Why a piece of work was left unfinished.
pub enum Halt {
    /// The whole search is over.
    Stopped(Stop),
    /// Only this piece is no longer wanted.
    Dropped,
}

/// One piece of work's account with the meter.
pub struct Pace<'a> {
    pub meter: &'a Meter,
    /// Is told the work done so far, after each batch.
    is_wanted: &'a dyn Fn(u64) -> bool,
    paid: u64,
    owed: u64,
}

impl<'a> Pace<'a> {
    /// Runs a piece of work. It gives nothing if it was dropped before it finished.
    pub fn run<T>(
        meter: &'a Meter,
        is_wanted: &'a dyn Fn(u64) -> bool,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Stop> {
        let mut pace = Self {
            meter,
            is_wanted,
            paid: 0,
            owed: 0,
        };
        match pace.settle().and_then(|()| work(&mut pace)) {
            Ok(result) => meter.spend(pace.owed).map(|()| Some(result)),
            Err(Halt::Dropped) => Ok(None),
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    }

    /// Records work. The unit is one step on a board that fits one word.
    #[inline]
    pub fn tick(&mut self, work: u64) -> Result<(), Halt> {
        self.owed += work;
        if self.owed < BATCH {
            return Ok(());
        }
        self.settle()
    }

    /// The work recorded so far.
    pub fn work(&self) -> u64 {
        self.paid + self.owed
    }

    #[cold]
    fn settle(&mut self) -> Result<(), Halt> {
        let work = std::mem::take(&mut self.owed);
        self.paid = self.paid.saturating_add(work);
        self.meter.spend(work).map_err(Halt::Stopped)?;
        (self.is_wanted)(self.paid)
            .then_some(())
            .ok_or(Halt::Dropped)
    }
}
