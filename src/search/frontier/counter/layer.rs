//! The states of a frontier: for each pattern, its pairings and in how many ways each comes about.
//!
//! Each pattern gathers its states from the few patterns that lead to it. So equal states meet in a
//! table small enough for the cache, and threads share nothing that they write.

use std::ops::Range;

use super::block::{Block, Group};
use super::ledger::{Lease, Ledger};
use super::merge::{Merger, Source};
use super::pairing::{Kernel, Pairing};
use super::patterns::{BLOCK, Finder, List};
use super::step::{Pattern, Step};
use crate::budget::Stop;
use crate::search::sharing::share_out_with;

/// Every so many patterns are sampled, to find others by.
const SAMPLING: usize = 32;

pub struct Layer<'a, P> {
    pub patterns: List<'a>,
    blocks: Vec<(Block<P>, Lease<'a>)>,
}

impl<'a, P: Pairing> Layer<'a, P> {
    /// Before any edge there is one state, if `patterns` is not empty.
    pub fn first(patterns: List<'a>, ledger: &'a Ledger) -> Result<Self, Stop> {
        let block = Block {
            starts: vec![0, 1],
            pairings: vec![P::NONE],
            weights: vec![1],
            limbs: 1,
        };
        let blocks = vec![(block, ledger.lease(0)?)];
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
        ledger: &'a Ledger,
        progress: &Range<f64>,
    ) -> Result<Self, Stop> {
        let count = patterns.block_count();
        let blocks = share_out_with(count, ledger.meter, |index, bench: &mut Bench<P>| {
            ledger.meter.report_within(progress, index, count);
            kernel.within(
                #[inline(always)]
                || bench.block(kernel, (self, step), patterns.block(index), ledger),
            )
        });
        let blocks = blocks.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { patterns, blocks })
    }
}

/// One thread's space for making blocks.
struct Bench<'a, P> {
    finder: Finder,
    sources: Vec<Source<'a, P>>,
    merger: Merger<P>,
    block: Block<P>,
    /// The memory of all this, and how many bytes that is.
    room: (Option<Lease<'a>>, usize),
}

impl<P> Default for Bench<'_, P> {
    fn default() -> Self {
        Self {
            finder: Finder::default(),
            sources: Vec::new(),
            merger: Merger::default(),
            block: Block {
                starts: Vec::new(),
                pairings: Vec::new(),
                weights: Vec::new(),
                limbs: 1,
            },
            room: (None, 0),
        }
    }
}

impl<'a, P: Pairing> Bench<'a, P> {
    #[inline(always)]
    fn block<'l: 'a, K: Kernel<Pairing = P>>(
        &mut self,
        kernel: K,
        (layer, step): (&'a Layer<'l, P>, &'a Step),
        targets: &[Pattern],
        ledger: &'l Ledger,
    ) -> Result<(Block<P>, Lease<'l>), Stop> {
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
        ledger.meter.spend(total as u64)?;
        u32::try_from(total)
            .map_err(|_| Stop::Unhandled("the frontier has too many states".into()))?;
        let needed = (total + 8 * most) * (size_of::<P>() + 8 * limbs);
        if needed > self.room.1 {
            self.room = (Some(ledger.lease(needed)?), needed);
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
        ledger
            .lease(self.block.bytes())
            .map(|lease| (self.block.clone(), lease))
    }
}
