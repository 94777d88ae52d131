//! The states of a frontier: for each pattern, its pairings and in how many ways each comes about.
//!
//! Each pattern gathers its states from the few patterns that lead to it. So equal states meet in a
//! table small enough for the cache, and threads share nothing that they write.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::ledger::{Lease, Ledger};
use super::pairing::{Change, Kernel, Pairing, ends_of};
use super::patterns::{BLOCK, Finder, List};
use super::step::{Choice, MOST_JOINS, Pattern, Step};
use crate::budget::Stop;
use crate::search::sharing::share_out_with;

pub struct Layer<'a, P> {
    pub patterns: List<'a>,
    blocks: Vec<(Block<P>, Lease<'a>)>,
}

/// The states of consecutive patterns.
#[derive(Clone)]
struct Block<P> {
    /// Where each pattern's states begin, and where the last one's end.
    starts: Vec<u32>,
    pairings: Vec<P>,
    /// The ways to each state, as `limbs` digits in base 2^32, the lowest first.
    weights: Vec<u32>,
    limbs: usize,
}

/// The states of one pattern.
#[derive(Clone, Copy)]
pub struct Group<'a, P> {
    pub pairings: &'a [P],
    pub weights: &'a [u32],
    pub limbs: usize,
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

    /// The states of one of its patterns.
    pub fn find(&self, pattern: Pattern) -> Group<'_, P> {
        self.group(
            self.patterns
                .binary_search(&pattern)
                .expect("the sweep made this pattern"),
        )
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

impl<P> Block<P> {
    fn bytes(&self) -> usize {
        size_of_val(&self.starts[..])
            + size_of_val(&self.pairings[..])
            + size_of_val(&self.weights[..])
    }
}

/// The states of a pattern that a choice leads from.
struct Source<'a, P> {
    group: Group<'a, P>,
    wide: Pattern,
    choice: &'a Choice,
    /// The place of another source of the same target.
    next: usize,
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
            merger: Merger {
                table: Vec::new(),
                used: Vec::new(),
                sums: Vec::new(),
            },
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

impl<P> Block<P> {
    fn reset(&mut self, limbs: usize) {
        self.starts.clear();
        self.starts.push(0);
        self.pairings.clear();
        self.weights.clear();
        self.limbs = limbs;
    }
}

/// Adds up the ways to equal pairings.
struct Merger<P> {
    /// A hash table, empty between uses. Beside a pairing is its sum, or with several limbs their place.
    table: Vec<(P, u64)>,
    used: Vec<u32>,
    sums: Vec<u64>,
}

impl<P: Pairing> Merger<P> {
    /// Appends what `size` states become. False if a sum does not fit the block's limbs.
    #[inline(always)]
    fn merge<'a, K: Kernel<Pairing = P>>(
        &mut self,
        kernel: K,
        sources: impl Iterator<Item = &'a Source<'a, P>>,
        size: usize,
        block: &mut Block<P>,
    ) -> bool {
        let slots = (2 * size).next_power_of_two().max(512);
        if self.table.len() < slots {
            self.table.resize(slots, (P::NONE, 0));
            self.used.resize(slots, 0);
        }
        let (table, used) = (&mut self.table[..slots], &mut self.used[..slots]);
        let (limbs, mut length, sums) = (block.limbs, 0, &mut self.sums);
        if limbs == 1 {
            for source in sources {
                source.each(
                    kernel,
                    #[inline(always)]
                    |pairing, state| {
                        let slot = slot(table, pairing);
                        let (entry, is_alive) = (&mut table[slot], pairing != P::NONE);
                        used[length] = slot as u32;
                        length += usize::from(entry.0 != pairing);
                        *entry = (
                            pairing,
                            entry.1 + u64::from(source.group.weights[state]) * u64::from(is_alive),
                        );
                    },
                );
            }
            let mut all = 0;
            block
                .pairings
                .extend(used[..length].iter().map(|&slot| table[slot as usize].0));
            block.weights.extend(used[..length].iter().map(|&slot| {
                let (_, sum) = std::mem::replace(&mut table[slot as usize], (P::NONE, 0));
                all |= sum;
                sum as u32
            }));
            return all >> 32 == 0;
        }
        if sums.len() < (size + 1) * limbs {
            sums.resize((size + 1) * limbs, 0);
        }
        for source in sources {
            let Group {
                weights,
                limbs: own,
                ..
            } = source.group;
            source.each(
                kernel,
                #[inline(always)]
                |pairing, state| {
                    if pairing != P::NONE {
                        let slot = slot(table, pairing);
                        let is_new = table[slot].0 != pairing;
                        let place = select_unpredictable(is_new, length, table[slot].1 as usize);
                        (table[slot], used[length]) = ((pairing, place as u64), slot as u32);
                        length += usize::from(is_new);
                        let pairs = sums[place * limbs..]
                            .iter_mut()
                            .zip(&weights[state * own..][..own]);
                        pairs.for_each(|(sum, &limb)| *sum += u64::from(limb));
                    }
                },
            );
        }
        let mut lost = 0;
        for (&slot, sums) in used[..length].iter().zip(sums.chunks_mut(limbs)) {
            block
                .pairings
                .push(std::mem::replace(&mut table[slot as usize], (P::NONE, 0)).0);
            let mut carry = 0;
            block.weights.extend(sums.iter_mut().map(|sum| {
                let total = std::mem::take(sum) + carry;
                carry = total >> 32;
                total as u32
            }));
            lost |= carry;
        }
        lost == 0
    }
}

/// Where a pairing is in a table, or would go.
#[inline(always)]
fn slot<P: Pairing>(table: &[(P, u64)], pairing: P) -> usize {
    let mut slot = (pairing.hash() >> (64 - table.len().trailing_zeros())) as usize;
    while (table[slot].0 != pairing) & (table[slot].0 != P::NONE) {
        slot = (slot + 1) & (table.len() - 1);
    }
    slot
}

impl<P: Pairing> Source<'_, P> {
    /// Shows what the choice makes of each pairing, with its place. A closed loop makes `NONE`.
    #[inline(always)]
    fn each<K: Kernel<Pairing = P>>(&self, kernel: K, visit: impl FnMut(P, usize)) {
        const { assert!(MOST_JOINS == 3) };
        match self.choice.joins.len() {
            0 => self.each_after::<K, 0>(kernel, visit),
            1 => self.each_after::<K, 1>(kernel, visit),
            2 => self.each_after::<K, 2>(kernel, visit),
            _ => self.each_after::<K, 3>(kernel, visit),
        }
    }

    #[inline(always)]
    fn each_after<K: Kernel<Pairing = P>, const JOINS: usize>(
        &self,
        kernel: K,
        mut visit: impl FnMut(P, usize),
    ) {
        let mut pattern = self.wide;
        let relinks: [K::Relink; JOINS] = std::array::from_fn(
            #[inline(always)]
            |join| {
                let change = Change::of_edge(&mut pattern, self.choice.joins[join]);
                kernel.for_change(change, ends_of(pattern))
            },
        );
        for (state, &pairing) in self.group.pairings.iter().enumerate() {
            let (mut pairing, mut has_closed) = (pairing, false);
            for relink in &relinks {
                let (next, closes) = kernel.apply(relink, pairing);
                (pairing, has_closed) = (next, has_closed | closes);
            }
            visit(select_unpredictable(has_closed, P::NONE, pairing), state);
        }
    }
}
