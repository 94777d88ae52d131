//! The states of a frontier: for each pattern, its pairings and in how many ways each comes about.
//!
//! Each pattern gathers its states from the few patterns that lead to it. So equal states meet in a
//! table small enough for the cache, and threads share nothing that they write.

use std::ops::Range;

use super::memory::{Memory, Reservation};
use super::merge::{Merger, Source};
use super::pairing::{Kernel, Pairing};
use super::patterns::{BLOCK, Finder, List};
use super::state_block::{Group, StateBlock};
use super::step::{Pattern, Step};
use crate::budget::Stop;
use crate::search::parallel::share_out_with;

/// Every so many patterns are sampled, to find others by.
const SAMPLING: usize = 32;

pub struct Layer<'a, P> {
    pub patterns: List<'a>,
    blocks: Vec<(StateBlock<P>, Reservation<'a>)>,
}

impl<'a, P: Pairing> Layer<'a, P> {
    /// Before any edge there is one state, if `patterns` is not empty.
    pub fn first(patterns: List<'a>, memory: &'a Memory) -> Result<Self, Stop> {
        let block = StateBlock {
            starts: vec![0, 1],
            pairings: vec![P::NONE],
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
    pub fn finder<'s>(&'s self) -> impl Fn(Pattern) -> Group<'s, P> + Sync {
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
    fn group(&self, place: usize) -> Group<'_, P> {
        let (block, _) = &self.blocks[place / BLOCK];
        let [start, end] = [0, 1].map(|next| block.starts[place % BLOCK + next] as usize);
        Group {
            pairings: &block.pairings[start..end],
            weights: &block.weights[start * block.limbs..end * block.limbs],
            limbs: block.limbs,
        }
    }

    /// The states of some patterns after a step.
    pub fn advance<K: Kernel<Pairing = P>>(
        &self,
        kernel: K,
        step: &Step,
        patterns: List<'a>,
        memory: &'a Memory,
        progress: &Range<f64>,
    ) -> Result<Self, Stop> {
        let count = patterns.block_count();
        let blocks = share_out_with(count, memory.meter, |index, scratch: &mut Scratch<P>| {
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
struct Scratch<'a, P> {
    finder: Finder,
    sources: Vec<Source<'a, P>>,
    merger: Merger<P>,
    block: StateBlock<P>,
    /// The memory of all this, and how many bytes that is.
    room: (Option<Reservation<'a>>, usize),
}

impl<P> Default for Scratch<'_, P> {
    fn default() -> Self {
        Self {
            finder: Finder::default(),
            sources: Vec::new(),
            merger: Merger::default(),
            block: StateBlock {
                starts: Vec::new(),
                pairings: Vec::new(),
                weights: Vec::new(),
                limbs: 1,
            },
            room: (None, 0),
        }
    }
}

impl<'a, P: Pairing> Scratch<'a, P> {
    #[inline(always)]
    fn block<'l: 'a, K: Kernel<Pairing = P>>(
        &mut self,
        kernel: K,
        (layer, step): (&'a Layer<'l, P>, &'a Step),
        targets: &[Pattern],
        memory: &'l Memory,
    ) -> Result<(StateBlock<P>, Reservation<'l>), Stop> {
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
        let needed = (total + 8 * most) * (size_of::<P>() + 8 * limbs);
        if needed > self.room.1 {
            self.room = (Some(memory.reserve(needed)?), needed);
        }
        // A block is made again with one more limb if any of its sums needs it.
        'limbs: for limbs in limbs.. {
            self.block.reset(limbs);
            for (&first, &size) in firsts.iter().zip(&sizes).take(targets.len()) {
                let sources = std::iter::successors(self.sources.get(first), |source| {
                    self.sources.get(source.next)
                });
                if !self.merger.merge(kernel, sources, size, &mut self.block) {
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
