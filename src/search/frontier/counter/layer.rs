//! The states of a frontier: for each pattern, its pairings and in how many ways each comes about.
//!
//! Each pattern gathers its states from the few patterns that lead to it. So equal states meet in a
//! table small enough for the cache, and threads share nothing that they write.

use std::ops::Range;

use super::memory::{Memory, Reservation};
use super::merge::{Merger, Source};
use super::pairing::{Kernel, NONE, Pairing};
use super::patterns::{BLOCK, Finder, List};
use super::state_block::{Group, StateBlock};
use super::step::{Pattern, Step};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// Every so many patterns are sampled, to find others by.
const SAMPLING: usize = 32;

pub struct Layer<'a> {
    pub patterns: List<'a>,
    blocks: Vec<(StateBlock, Reservation<'a>)>,
}

impl<'a> Layer<'a> {
    /// Before any edge there is one state, if `patterns` is not empty.
    pub fn first(patterns: List<'a>, memory: &'a Memory) -> Result<Self, Stop> {
        let block = StateBlock {
            starts: vec![0, 1],
            pairings: vec![NONE],
            weights: vec![1],
            limbs: 1,
        };
        let blocks = vec![(block, memory.reserve(0)?)];
        Ok(Self { patterns, blocks })
    }

    pub fn state_count(&self) -> u64 {
        self.blocks
            .iter()
            .map(|(block, _)| block.pairings.len() as u64)
            .sum()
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
        let (block, _) = &self.blocks[place / BLOCK];
        let [start, end] = [0, 1].map(|next| block.starts[place % BLOCK + next] as usize);
        Group {
            pairings: &block.pairings[start..end],
            weights: &block.weights[start * block.limbs..end * block.limbs],
            limbs: block.limbs,
        }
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
        let count = patterns.block_count();
        let blocks = share_out_with(count, memory.meter, |index, scratch: &mut Scratch| {
            memory.meter.report_within(progress, index, count);
            kernel.within(
                #[inline(always)]
                || scratch.block(kernel, (self, step), patterns.block(index), memory),
            )
        });
        let blocks = blocks.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { patterns, blocks })
    }
}

/// One thread's space for making blocks.
#[derive(Default)]
struct Scratch<'a> {
    finder: Finder,
    sources: Vec<Source<'a>>,
    merger: Merger,
    block: StateBlock,
    /// The memory of all this, and how many bytes that is.
    room: (Option<Reservation<'a>>, usize),
}

impl<'a> Scratch<'a> {
    #[inline(always)]
    fn block<'l: 'a, K: Kernel>(
        &mut self,
        kernel: K,
        (layer, step): (&'a Layer<'l>, &'a Step),
        targets: &[Pattern],
        memory: &'l Memory,
    ) -> Result<(StateBlock, Reservation<'l>), Stop> {
        let (mut firsts, mut sizes, mut limbs) = ([usize::MAX; BLOCK], [0; BLOCK], 1);
        self.sources.clear();
        self.finder
            .links(step, &layer.patterns, targets, |target, choice, source| {
                let (group, target) = (layer.group(source), target % BLOCK);
                sizes[target] += group.pairings.len();
                limbs = limbs.max(group.limbs);
                self.sources.push(Source {
                    group,
                    wide: targets[target] - choice.change,
                    choice,
                    next: firsts[target],
                });
                firsts[target] = self.sources.len() - 1;
            });
        let (total, most): (usize, usize) =
            (sizes.iter().sum(), sizes.into_iter().fold(0, usize::max));
        memory.meter.spend(total as u64)?;
        u32::try_from(total)
            .map_err(|_| Stop::Unhandled("the frontier has too many states".into()))?;
        let needed = total * (size_of::<Pairing>() + 8 * limbs) + Merger::bytes(most, limbs);
        if needed > self.room.1 {
            self.room = (None, 0);
            self.room = (Some(memory.reserve(needed)?), needed);
        }
        // A block is made again with one more limb if any of its sums needs it.
        'limbs: for limbs in limbs.. {
            self.block.reset(limbs);
            for &first in &firsts[..targets.len()] {
                let sources = std::iter::successors(self.sources.get(first), |source| {
                    self.sources.get(source.next)
                });
                if !self.merger.merge(kernel, sources, &mut self.block) {
                    continue 'limbs;
                }
                self.block.starts.push(self.block.pairings.len() as u32);
            }
            break;
        }
        memory
            .reserve(self.block.bytes())
            .map(|reserved| (self.block.clone(), reserved))
    }
}
