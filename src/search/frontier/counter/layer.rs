//! The states of a frontier: for each pattern, its pairings and in how many ways each comes about.
//!
//! Each pattern gathers its states from the few patterns that lead to it. So equal states meet in a
//! table small enough for the cache, and threads share nothing that they write.

use std::ops::Range;
use std::sync::Mutex;

use super::memory::{Memory, Page, Reservation};
use super::merge::{Merger, Source};
use super::pairing::{Kernel, ends_of};
use super::patterns::{BLOCK, Finder, List};
use super::step::{Pattern, Step};
use super::store::{Entry, Group, SHORT, Writer};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// Every so many patterns are sampled, to find others by.
const SAMPLING: usize = 32;
/// Where groups are large, a task has fewer patterns than a block, and about this many states.
const STATES_A_TASK: u64 = 1 << 15;

pub struct Layer<'a> {
    pub patterns: List<'a>,
    pub state_count: u64,
    entries: Vec<Entry>,
    pages: Vec<Option<Page<'a>>>,
    _room: Reservation<'a>,
}

impl<'a> Layer<'a> {
    fn empty(patterns: List<'a>, memory: &'a Memory) -> Result<Self, Stop> {
        Ok(Self {
            _room: memory.reserve(patterns.len() * size_of::<Entry>())?,
            state_count: 0,
            entries: vec![[0; 4]; patterns.len()],
            pages: Vec::new(),
            patterns,
        })
    }

    /// Before any edge there is one state, of rank 0 and weight 1, if `patterns` is not empty.
    pub fn first(patterns: List<'a>, memory: &'a Memory) -> Result<Self, Stop> {
        let (mut layer, mut writer) = (Self::empty(patterns, memory)?, Writer::new(memory, 0, 1));
        writer.room(SHORT)?.copy_from_slice(&[0, 0, 1, 0, 0, 0]);
        layer.entries.fill(writer.keep(1, 0, 1));
        writer.finish(&mut layer.pages);
        Ok(layer)
    }

    /// Gives the states of any of its patterns.
    pub fn finder<'s>(&'s self) -> impl Fn(Pattern) -> Group<'s> + Sync {
        // These stay in the cache, which a search of the whole list would miss at every turn.
        let samples = Vec::from_iter(self.patterns.iter().copied().step_by(SAMPLING));
        move |pattern| {
            let start = (samples.partition_point(|&sample| sample <= pattern) - 1) * SAMPLING;
            let near = self.patterns[start..].iter().take(SAMPLING);
            let place = start + near.filter(|&&other| other < pattern).count();
            assert_eq!(self.patterns[place], pattern, "the sweep made this pattern");
            self.group(place)
        }
    }

    #[inline(always)]
    fn group(&self, place: usize) -> Group<'_> {
        let ends = ends_of(self.patterns[place]);
        Group::new(&self.pages, self.entries[place], ends)
    }

    /// The states of some patterns after a step.
    pub fn advance<K: Kernel>(
        &self,
        kernel: K,
        step: &Step,
        patterns: List<'a>,
        memory: &'a Memory,
        progress: &Range<f64>,
    ) -> Result<Self, Stop> {
        let size = STATES_A_TASK * patterns.len() as u64 / self.state_count.max(1);
        let size = size.clamp(1, BLOCK as u64) as usize;
        let (count, mut next) = (
            patterns.len().div_ceil(size),
            Self::empty(patterns, memory)?,
        );
        let tasks = next
            .patterns
            .chunks(size)
            .zip(next.entries.chunks_mut(size));
        let (tasks, threads) = (
            Mutex::new(tasks.enumerate()),
            memory.meter.threads().min(count),
        );
        let claim = || tasks.lock().expect("no thread panics with the lock").next();
        let written = share_out_with(threads, memory.meter, |thread, _: &mut ()| {
            let (mut finder, mut sources, mut states) = (Finder::default(), Vec::new(), 0);
            let (mut merger, mut writer) =
                (Merger::new(memory)?, Writer::new(memory, thread, threads));
            while let Some((task, (targets, entries))) = claim() {
                memory.meter.report_within(progress, task, count);
                kernel.within(
                    #[inline(always)]
                    || {
                        let (lasts, work) = self.sources(step, targets, &mut finder, &mut sources);
                        memory.meter.spend(work)?;
                        for ((&target, entry), last) in targets.iter().zip(entries).zip(lasts) {
                            let sources = std::iter::successors(sources.get(last), |source| {
                                sources.get(source.next)
                            });
                            *entry = merger.merge(kernel, ends_of(target), sources, &mut writer)?;
                            states += u64::from(entry[2]);
                        }
                        Ok(())
                    },
                )?;
            }
            Ok((writer, states))
        });
        for result in written {
            let (writer, states) = result?;
            writer.finish(&mut next.pages);
            next.state_count += states;
        }
        Ok(next)
    }

    /// Lists the sources of some patterns. It gives the place of each one's last, and how many states all have.
    #[inline(always)]
    fn sources<'s>(
        &'s self,
        step: &'s Step,
        targets: &[Pattern],
        finder: &mut Finder,
        sources: &mut Vec<Source<'s>>,
    ) -> ([usize; BLOCK], u64) {
        let (mut lasts, mut states) = ([usize::MAX; BLOCK], 0);
        sources.clear();
        finder.links(
            step,
            &self.patterns,
            targets,
            #[inline(always)]
            |target, choice, source| {
                let group = self.group(source);
                states += group.length as u64;
                let next = std::mem::replace(&mut lasts[target], sources.len());
                sources.push(Source {
                    group,
                    wide: targets[target] - choice.change,
                    choice,
                    next,
                });
            },
        );
        (lasts, states)
    }
}
