//! Making the states of one pattern from those of its sources. A sweep spends most of its time here.

use std::hint::select_unpredictable;

use super::pairing::{Change, Kernel, Pairing, ends_of};
use super::state_block::{Group, StateBlock};
use super::step::{EdgeChoice, MOST_JOINS, Pattern};

/// The states of a pattern that a choice leads from.
pub struct Source<'a, P> {
    pub group: Group<'a, P>,
    pub wide: Pattern,
    pub choice: &'a EdgeChoice,
    /// The place of another source of the same target.
    pub next: usize,
}

/// Adds up the ways to equal pairings.
pub struct Merger<P> {
    /// A hash table, empty between uses. Beside a pairing is its sum, or with several limbs their place.
    table: Vec<(P, u64)>,
    used: Vec<u32>,
    sums: Vec<u64>,
}

impl<P> Default for Merger<P> {
    fn default() -> Self {
        Self {
            table: Vec::new(),
            used: Vec::new(),
            sums: Vec::new(),
        }
    }
}

impl<P: Pairing> Merger<P> {
    /// Appends what `size` states become. False if a sum does not fit the block's limbs.
    #[inline(always)]
    pub fn merge<'a, K: Kernel<Pairing = P>>(
        &mut self,
        kernel: K,
        sources: impl Iterator<Item = &'a Source<'a, P>>,
        size: usize,
        block: &mut StateBlock<P>,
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
