//! The sweep over patterns alone, which finds those that can be part of a whole.
//!
//! It ignores which ends are joined, so it is cheap, and it keeps every pattern that a loop passes
//! through. The states of all other patterns are then never made.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::memory::{Memory, Reservation};
use super::step::{EdgeChoice, Pattern, Step};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// Patterns are worked on in blocks of this many, which stay in the fastest cache.
pub const BLOCK: usize = 256;
/// A part of a forward step takes about this many patterns for each choice.
const STRIDE: usize = 1024;
/// Along a strip the lists come round again, within this many steps.
const LONGEST_PERIOD: usize = 64;
const SLOTS: usize = 8 * BLOCK;

/// Patterns in rising order.
#[derive(Clone)]
pub struct List<'a>(Arc<(Vec<Pattern>, Reservation<'a>)>);

impl<'a> List<'a> {
    pub fn gather(parts: &[impl AsRef<[Pattern]>], memory: &'a Memory) -> Result<Self, Stop> {
        let parts: Vec<&[Pattern]> = parts.iter().map(AsRef::as_ref).collect();
        let reserved = memory.reserve(parts.iter().map(|&part| size_of_val(part)).sum())?;
        Ok(Self(Arc::new((parts.concat(), reserved))))
    }

    /// What `part` makes of each of `count` parts, in order.
    pub fn build<S: Default>(
        count: usize,
        memory: &'a Memory,
        part: impl Fn(usize, &mut Vec<Pattern>, &mut S) + Sync,
    ) -> Result<Self, Stop> {
        let parts = share_out_with(
            count,
            memory.meter,
            |index, (list, scratch): &mut (Vec<_>, S)| {
                memory.meter.spend(list.len() as u64)?;
                list.clear();
                part(index, list, scratch);
                memory
                    .reserve(size_of_val(&list[..]))
                    .map(|reserved| (list.clone(), reserved))
            },
        );
        let (parts, _reserved): (Vec<_>, Vec<_>) = parts.into_iter().collect::<Result<_, _>>()?;
        Self::gather(&parts, memory)
    }

    pub fn block(&self, index: usize) -> &[Pattern] {
        &self[index * BLOCK..self.len().min((index + 1) * BLOCK)]
    }

    pub fn block_count(&self) -> usize {
        self.len().div_ceil(BLOCK)
    }

    /// Adds it to some lists, sharing the memory of a recent one that is the same.
    fn append_to(self, lists: &mut Vec<Self>) {
        let same = (lists.iter().rev().take(LONGEST_PERIOD)).find(|other| other[..] == self[..]);
        lists.push(same.cloned().unwrap_or(self));
    }
}

impl Deref for List<'_> {
    type Target = [Pattern];

    fn deref(&self) -> &[Pattern] {
        &self.0.0
    }
}

/// The patterns that there can be before each step, and after the last.
pub fn reachable<'a>(steps: &[Step], memory: &'a Memory) -> Result<Vec<List<'a>>, Stop> {
    let mut lists = vec![List::gather(&[[0]], memory)?];
    for step in steps {
        forward(step, &lists[lists.len() - 1], memory)?.append_to(&mut lists);
    }
    Ok(lists)
}

fn forward<'a>(step: &Step, sources: &[Pattern], memory: &'a Memory) -> Result<List<'a>, Stop> {
    let mut samples = Vec::new();
    for choice in &step.choices {
        let own = &sources[step.sources(choice, sources, &(0..Pattern::MAX))];
        samples.extend((own.iter().step_by(STRIDE)).map(|&at| step.widen(at) + choice.change));
    }
    samples.sort_unstable();
    let inner = samples
        .into_iter()
        .step_by(step.choices.len().max(1))
        .skip(1);
    let bounds = Vec::from_iter(
        [Pattern::MIN]
            .into_iter()
            .chain(inner)
            .chain([Pattern::MAX]),
    );
    List::build(bounds.len() - 1, memory, |part, targets, _: &mut ()| {
        for choice in &step.choices {
            let own = &sources[step.sources(choice, sources, &(bounds[part]..bounds[part + 1]))];
            let mut length = targets.len();
            targets.resize(length + own.len(), 0);
            for &source in own {
                let wide = step.widen(source);
                targets[length] = wide + choice.change;
                length += usize::from(choice.suits(wide));
            }
            targets.truncate(length);
        }
        // This sort merges the sorted runs that it finds.
        targets.sort();
        targets.dedup();
    })
}

/// Of the reachable patterns, those that lead to one of `wanted`, which are among the last.
pub fn live<'a>(
    steps: &[Step],
    reachable: &[List<'a>],
    wanted: List<'a>,
    memory: &'a Memory,
) -> Result<Vec<List<'a>>, Stop> {
    let mut lists = vec![wanted];
    for (step, sources) in steps.iter().zip(reachable).rev() {
        let (targets, _reserved) = (&lists[lists.len() - 1], memory.reserve(sources.len())?);
        let marks = Vec::from_iter(sources.iter().map(|_| AtomicBool::new(false)));
        share_out_with(
            targets.block_count(),
            memory.meter,
            |block, finder: &mut Finder| {
                finder.links(step, sources, targets.block(block), |_, _, source| {
                    marks[source].store(true, Relaxed);
                });
            },
        );
        let list = List::build(
            sources.len().div_ceil(STRIDE),
            memory,
            |part, kept, _: &mut ()| {
                let marked = sources.iter().zip(&marks).skip(part * STRIDE).take(STRIDE);
                let mut length = 0;
                kept.resize(marked.len(), 0);
                for (&source, mark) in marked {
                    kept[length] = source;
                    length += usize::from(mark.load(Relaxed));
                }
                kept.truncate(length);
            },
        );
        list?.append_to(&mut lists);
    }
    lists.reverse();
    Ok(lists)
}

/// Finds the sources of a block of patterns.
pub struct Finder {
    /// A hash table of the block's patterns and their places. Unused slots are negative.
    slots: Vec<(Pattern, usize)>,
    suited: Vec<(Pattern, usize)>,
}

impl Default for Finder {
    fn default() -> Self {
        Self {
            slots: vec![(-1, 0); SLOTS],
            suited: Vec::new(),
        }
    }
}

impl Finder {
    /// Shows the place of a target, a choice and the place of a source, wherever the choice takes
    /// the source to the target.
    #[inline(always)]
    pub fn links<'s>(
        &mut self,
        step: &'s Step,
        sources: &[Pattern],
        targets: &[Pattern],
        mut visit: impl FnMut(usize, &'s EdgeChoice, usize),
    ) {
        let mut used = [0; BLOCK];
        for ((place, &target), used) in targets.iter().enumerate().zip(&mut used) {
            *used = self.slot(target);
            self.slots[*used] = (target, place);
        }
        let span: Range<Pattern> = targets[0]..targets[targets.len() - 1] + 1;
        for choice in &step.choices {
            let own = step.sources(choice, sources, &span);
            // A sparse block may span many sources, so they are taken a few at a time.
            for first in own.clone().step_by(BLOCK) {
                let mut length = 0;
                self.suited.resize(BLOCK, (0, 0));
                for (source, &pattern) in (first..).zip(&sources[first..own.end.min(first + BLOCK)])
                {
                    let wide = step.widen(pattern);
                    self.suited[length] = (wide + choice.change, source);
                    length += usize::from(choice.suits(wide));
                }
                for &(target, source) in &self.suited[..length] {
                    let (found, place) = self.slots[self.slot(target)];
                    if found == target {
                        visit(place, choice, source);
                    }
                }
            }
        }
        for &slot in &used[..targets.len()] {
            self.slots[slot].0 = -1;
        }
    }

    /// Where a pattern is, or would go.
    #[inline(always)]
    fn slot(&self, pattern: Pattern) -> usize {
        let mut slot = (scatter(pattern as u64) >> (64 - SLOTS.ilog2())) as usize;
        while (self.slots[slot].0 != pattern) & (self.slots[slot].0 >= 0) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}

/// A hash whose high bits are the good ones.
#[inline(always)]
pub fn scatter(bits: u64) -> u64 {
    bits.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
