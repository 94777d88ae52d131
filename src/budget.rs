//! Limits on one search: time, memory, threads and cancellation.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::mistake::Mistake;
use crate::system::{self, Clock};
use crate::words;

/// Even with the most leaps, the moves of this many squares are listed in milliseconds.
pub(crate) const SQUARES_A_POLL: usize = 1024;

/// Hears what share of a search is done, from 0 to 1.
pub(crate) type Progress = Arc<dyn Fn(f64) + Send + Sync>;

/// What one search may spend. The default is 120 seconds, 4 GB and every core.
///
/// ```
/// use tourbook::{Budget, Counting, Scope, Stop, count};
///
/// let budget = Budget::default().with_memory(1_000).with_threads(1);
/// let counted = count(&Scope::new("7x7".parse()?), Counting::Numbered, &budget);
/// assert_eq!(counted, Err(Stop::Memory(1_000)));
/// # Ok::<(), tourbook::Mistake>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    time: Duration,
    memory: u64,
    threads: usize,
    work: u64,
    cancelled: Arc<AtomicBool>,
    progress: Option<Progress>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(120),
            memory: 4_000_000_000,
            threads: system::cores(),
            work: u64::MAX,
            cancelled: Arc::default(),
            progress: None,
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Budget").field("time", &self.time))
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl Budget {
    /// Gives up after this long. Without the `system` feature, time is estimated from the work done.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Gives up rather than hold more than this many bytes.
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Uses this many threads, from 1 to 1,024. Answers do not depend on it.
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = threads.clamp(1, 1024);
        Self { threads, ..self }
    }

    /// Gives up soon after `cancelled` is set.
    pub fn with_cancel_flag(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..self }
    }

    pub(crate) fn with_time_of_at_least(self, least: Duration) -> Self {
        let time = self.time.max(least);
        Self { time, ..self }
    }

    pub(crate) fn with_progress(self, progress: Progress) -> Self {
        let progress = Some(progress);
        Self { progress, ..self }
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Meter {
        Meter {
            budget: self.clone(),
            clock: Clock::start(),
            spent: AtomicU64::new(0),
        }
    }
}

/// A budget that is being spent. Threads share it by reference.
pub(crate) struct Meter {
    budget: Budget,
    clock: Clock,
    spent: AtomicU64,
}

impl Meter {
    /// For work that is small, or that repeats what a meter has allowed already.
    pub fn unlimited() -> Self {
        let budget = Budget {
            time: Duration::MAX,
            memory: u64::MAX,
            threads: 1,
            work: u64::MAX,
            cancelled: Arc::default(),
            progress: None,
        };
        budget.start()
    }

    pub fn threads(&self) -> usize {
        self.budget.threads
    }

    /// Records work, in search nodes, and says whether to go on. It reads the clock, so batch calls.
    pub fn spend(&self, work: u64) -> Result<(), Stop> {
        let spent = self.spent.fetch_add(work, Ordering::Relaxed) + work;
        if self.budget.cancelled.load(Ordering::Relaxed) {
            Err(Stop::Cancelled)
        } else if self.clock.after(work) > self.budget.time {
            Err(Stop::Time(self.budget.time))
        } else if spent > self.budget.work {
            Err(Stop::Effort)
        } else {
            Ok(())
        }
    }

    /// Says whether a pass over the squares may go on after `done` of them. It is cheap, and
    /// records no work.
    pub fn poll(&self, done: usize) -> Result<(), Stop> {
        match (done + 1).is_multiple_of(SQUARES_A_POLL) {
            true => self.spend(0),
            false => Ok(()),
        }
    }

    /// The work recorded so far.
    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// Says whether this many bytes may be held at once. Ask before allocating.
    pub fn afford(&self, bytes: u64) -> Result<(), Stop> {
        if bytes > self.budget.memory {
            return Err(Stop::Memory(self.budget.memory));
        }
        Ok(())
    }

    pub fn report(&self, share_done: f64) {
        if let Some(progress) = &self.budget.progress {
            progress(share_done);
        }
    }

    /// Reports that `done` of `count` tasks are done, which together fill a part of the whole.
    pub fn report_within(&self, part: &Range<f64>, done: usize, count: usize) {
        self.report(part.start + (part.end - part.start) * done as f64 / count as f64);
    }

    /// A meter that has spent no work yet, and whose time runs from this one's start.
    fn on_same_clock(&self, budget: Budget) -> Self {
        Self {
            budget,
            clock: self.clock.clone(),
            spent: AtomicU64::new(0),
        }
    }

    /// A meter on the same clock for one of `count` equal tasks, after `done` of them.
    pub fn for_task(&self, done: u32, count: u32) -> Self {
        let within = |whole: Progress| -> Progress {
            Arc::new(move |share| whole((f64::from(done) + share) / f64::from(count)))
        };
        self.on_same_clock(Budget {
            progress: self.budget.progress.clone().map(within),
            ..self.budget.clone()
        })
    }

    /// The same, but it reports to nobody.
    pub fn unwatched(mut self) -> Self {
        self.budget.progress = None;
        self
    }

    /// A meter on the same clock with half a second more, for checking an answer that is already
    /// cached: a small one then needs no time limit, and a vast one still keeps close to it.
    pub fn with_grace(&self) -> Self {
        let time = (self.budget.time).saturating_add(Duration::from_millis(500));
        self.on_same_clock(self.budget.clone().with_time(time).with_threads(1))
    }

    /// The work allowed, if this is a glance, and the memory.
    pub fn limits(&self) -> (Option<u64>, u64) {
        let Budget { work, memory, .. } = self.budget;
        ((work < u64::MAX).then_some(work), memory)
    }

    /// A meter on the same clock that also stops after `work` nodes. It has one thread, so that
    /// what it can decide is the same on every machine.
    pub fn glance(&self, work: u64) -> Self {
        self.on_same_clock(Budget {
            work,
            threads: 1,
            ..self.budget.clone()
        })
    }
}

/// Why a search gave no answer. It says nothing about what the answer is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// This time limit ran out.
    Time(Duration),
    /// More than this many bytes were needed.
    Memory(u64),
    /// The cancel flag was set.
    Cancelled,
    /// A search that was only meant to be brief was not enough.
    #[doc(hidden)]
    Effort,
    /// A list was asked for, and would have more than this many tours.
    #[doc(hidden)]
    TooMany(usize),
    /// No engine handles the question, for this reason.
    Unhandled(String),
    /// An expression failed on a tour, which is a mistake in the input.
    #[doc(hidden)]
    Faulty(Mistake),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(limit) => {
                let limit = humantime::format_duration(*limit);
                write!(f, "the time limit of {limit} ran out")
            }
            Self::Memory(limit) => {
                let limit = bytesize::ByteSize(*limit).display().si();
                write!(f, "the memory limit of {limit} was not enough")
            }
            Self::Cancelled => f.write_str("the search was interrupted"),
            Self::Effort => f.write_str("a brief search was not enough"),
            Self::TooMany(most) => {
                write!(f, "there are more than {} such tours", words::grouped(most))
            }
            Self::Faulty(mistake) => mistake.fmt(f),
            Self::Unhandled(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for Stop {}

/// Reads `90s` or `10m`. Case is free, so `10M` is minutes and not months.
pub(crate) fn parse_time(text: &str) -> Result<Duration, Mistake> {
    humantime::parse_duration(&text.to_lowercase()).map_err(|_| {
        Mistake::new(format!("`{text}` is not a length of time"))
            .with_hint("give a unit, as in `90s`, `10m` or `2h`")
    })
}

/// Reads `500MB` or `4GB`. A bare number is refused, since nobody means bytes.
pub(crate) fn parse_memory(text: &str) -> Result<u64, Mistake> {
    let size = text.trim().parse::<bytesize::ByteSize>().ok();
    let size = size.filter(|_| text.contains(char::is_alphabetic));
    size.map(|size| size.0).ok_or_else(|| {
        Mistake::new(format!("`{text}` is not an amount of memory"))
            .with_hint("give a unit, as in `500MB` or `4GB`")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_need_their_units() {
        assert_eq!(parse_time("10M"), Ok(Duration::from_secs(600)));
        assert_eq!(parse_memory("4 gb"), Ok(4_000_000_000));
        assert!(parse_time("10").is_err() && parse_memory("4").is_err());
    }

    #[test]
    fn a_glance_stops_by_work_and_leaves_its_parent_running() {
        let meter = Budget::default().start();
        let glance = meter.glance(10);
        assert_eq!(glance.spend(10), Ok(()));
        assert_eq!(glance.spend(1), Err(Stop::Effort));
        assert_eq!(meter.spend(100), Ok(()));
    }

    #[test]
    fn the_cancel_flag_stops_a_running_meter() {
        let flag = Arc::new(AtomicBool::new(false));
        let meter = Budget::default().with_cancel_flag(flag.clone()).start();
        flag.store(true, Ordering::Relaxed);
        assert_eq!(meter.spend(0), Err(Stop::Cancelled));
    }
}
