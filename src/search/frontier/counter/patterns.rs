//! The sweep over patterns alone, which finds those that can be part of a whole.
//!
//! It ignores which ends are joined, so it is cheap, and it keeps every pattern that a loop passes
//! through. The states of all other patterns are then never made.

use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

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
/// A task copies this many parts of a list.
const PARTS_A_COPY: usize = 64;
const SLOTS: usize = 16 * BLOCK;
/// Marks above the place in a slot: that it has one, and that a later pattern had to pass it by.
const USED: u16 = 1 << 14;
const PASSED: u16 = 1 << 15;

/// Patterns in rising order.
#[derive(Clone)]
pub struct List<'a>(Arc<(Vec<Pattern>, Reservation<'a>)>);

impl<'a> List<'a> {
    /// The threads share the copying, since the first touch of new memory is slow.
    pub fn gather<P: AsRef<[Pattern]> + Sync>(
        parts: &[P],
        memory: &'a Memory,
    ) -> Result<Self, Stop> {
        let length = |parts: &[P]| parts.iter().map(|part| part.as_ref().len()).sum::<usize>();
        let reserved = memory.reserve(length(parts) * size_of::<Pattern>())?;
        let mut all = vec![0; length(parts)];
        let left = Mutex::new((parts.chunks(PARTS_A_COPY), &mut all[..]));
        share_out_with(
            parts.len().div_ceil(PARTS_A_COPY),
            memory.meter,
            |_, _: &mut ()| {
                let mut left = left.lock().expect("no thread panics with the lock");
                let parts = left.0.next().expect("each task has its parts");
                let mut room = left
                    .1
                    .split_off_mut(..length(parts))
                    .expect("all parts fit");
                drop(left);
                for part in parts.iter().map(P::as_ref) {
                    room[..part.len()].copy_from_slice(part);
                    room = &mut room[part.len()..];
                }
            },
        );
        Ok(Self(Arc::new((all, reserved))))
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
        let own = &sources[step.sources(choice, sources, 0, &(0..Pattern::MAX))];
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
    List::build(bounds.len() - 1, memory, |part, targets, scratch| {
        let (cursors, wide): &mut (Vec<usize>, Vec<Pattern>) = scratch;
        cursors.resize(step.choices.len(), 0);
        for (choice, cursor) in step.choices.iter().zip(cursors) {
            let own = step.sources(choice, sources, *cursor, &(bounds[part]..bounds[part + 1]));
            *cursor = own.end;
            step.widen_all(&sources[own], wide);
            let mut length = targets.len();
            targets.resize(length + wide.len(), 0);
            for &wide in &*wide {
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
    mut reachable: Vec<List<'a>>,
    wanted: List<'a>,
    memory: &'a Memory,
) -> Result<Vec<List<'a>>, Stop> {
    let mut lists = vec![wanted];
    reachable.pop();
    for (step, sources) in steps.iter().zip(reachable).rev() {
        let (targets, _reserved) = (&lists[lists.len() - 1], memory.reserve(sources.len())?);
        let marks = Vec::from_iter(sources.iter().map(|_| AtomicBool::new(false)));
        share_out_with(
            targets.block_count(),
            memory.meter,
            |block, finder: &mut Finder| {
                finder.links(step, &sources, targets.block(block), |_, _, source| {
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
    /// A hash table of places in the block. An unused slot is 0, and any place would do there.
    slots: Box<[u16; SLOTS]>,
    /// Where each choice's sources ended for the last block. Those of a later one are seldom far on.
    cursors: Vec<usize>,
    wide: Vec<Pattern>,
}

impl Default for Finder {
    fn default() -> Self {
        Self {
            slots: Box::new([0; SLOTS]),
            cursors: Vec::new(),
            wide: Vec::new(),
        }
    }
}

impl Finder {
    /// Shows the place of a target, a choice and the place of a source, wherever the choice takes
    /// the source to the target. All its blocks must be of one step, and come in rising order.
    #[inline(always)]
    pub fn links<'s>(
        &mut self,
        step: &'s Step,
        sources: &[Pattern],
        targets: &[Pattern],
        mut visit: impl FnMut(usize, &'s EdgeChoice, usize),
    ) {
        let home = |pattern: Pattern| (scatter(pattern as u64) >> (64 - SLOTS.ilog2())) as usize;
        let (slots, mut links) = (&mut *self.slots, [(0, 0); BLOCK]);
        slots.fill(0);
        for (place, &target) in (0..).zip(targets) {
            let mut slot = home(target);
            while slots[slot] != 0 {
                slots[slot] |= PASSED;
                slot = (slot + 1) % SLOTS;
            }
            slots[slot] = place | USED;
        }
        let span: Range<Pattern> = targets[0]..targets[targets.len() - 1] + 1;
        self.cursors.resize(step.choices.len(), 0);
        for (choice, cursor) in step.choices.iter().zip(&mut self.cursors) {
            let own = step.sources(choice, sources, *cursor, &span);
            *cursor = own.end;
            // A sparse block may span many sources, so they are taken a few at a time.
            for first in own.clone().step_by(BLOCK) {
                step.widen_all(&sources[first..own.end.min(first + BLOCK)], &mut self.wide);
                let mut length = 0;
                for (source, &wide) in (0_u16..).zip(&self.wide) {
                    let target = wide + choice.change;
                    let is_at = |slot: usize| targets[usize::from(slots[slot]) % BLOCK] == target;
                    let mut slot = home(target);
                    while slots[slot] & PASSED != 0 && !is_at(slot) {
                        slot = (slot + 1) % SLOTS;
                    }
                    links[length % BLOCK] = (slots[slot], source);
                    length += usize::from(is_at(slot) & choice.suits(wide));
                }
                for &(place, source) in &links[..length] {
                    visit(
                        usize::from(place) % BLOCK,
                        choice,
                        first + usize::from(source),
                    );
                }
            }
        }
    }
}

/// A hash whose high bits are the good ones.
#[inline(always)]
pub fn scatter(bits: u64) -> u64 {
    bits.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
