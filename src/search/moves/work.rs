//! Counting work, and the reasons to leave off.

use super::network::Node;
use crate::budget::{Meter, Stop};

/// How much work is done between looks at the meter, which reads the clock.
const BATCH: u64 = 4096;

pub enum Halt {
    /// No tour keeps the choices made, and the trouble showed at this node.
    DeadEnd(Node),
    Stop(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// The work done so far. A unit is about one look at the moves of a node.
pub struct Work<'a> {
    meter: &'a Meter,
    done: u64,
    reported: u64,
}

impl<'a> Work<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self {
            meter,
            done: 0,
            reported: 0,
        }
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn add(&mut self, units: usize) -> Result<(), Stop> {
        self.done += units as u64;
        if self.done - self.reported < BATCH {
            return Ok(());
        }
        self.settle_up()
    }

    /// Tells the meter of the work that it has not heard of.
    pub fn settle_up(&mut self) -> Result<(), Stop> {
        let unreported = self.done - self.reported;
        self.reported = self.done;
        self.meter.spend(unreported)
    }
}
