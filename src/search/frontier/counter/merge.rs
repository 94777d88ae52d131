//! Making the states of one pattern from those of its sources. A sweep spends most of its time here.
//!
//! The work is in short loops with no branch that depends on a pairing, since a processor would
//! guess those wrong.

use std::hint::select_unpredictable;

use super::pairing::{Change, Kernel, NARROW, NONE, Pairing, Portable, ends_of};
use super::patterns::scatter;
use super::state_block::{Group, StateBlock};
use super::step::{EdgeChoice, MOST_JOINS, Pattern};

/// The hash table has at least this many slots for each pairing, and in all.
const SLOTS_EACH: usize = 3;
const FEWEST_SLOTS: usize = 2048;

/// The states of a pattern that a choice leads from.
pub struct Source<'a> {
    pub group: Group<'a>,
    pub wide: Pattern,
    pub choice: &'a EdgeChoice,
    /// The place of another source of the same target.
    pub next: usize,
}

/// Adds up the ways to equal pairings.
#[derive(Default)]
pub struct Merger {
    /// What the sources' pairings become, one source after another.
    pairings: Vec<Pairing>,
    /// For each of those, the place of the first that equals it.
    firsts: Vec<u32>,
    /// A hash table of places, each plus `stamp`. Raising that empties the table.
    table: Vec<u32>,
    stamp: u32,
    /// The places whose slot another pairing had taken.
    unplaced: Vec<u32>,
    sums: Vec<u64>,
}

impl Merger {
    /// About what it holds while it merges this many states.
    pub fn bytes(size: usize, limbs: usize) -> usize {
        size * (24 + 8 * SLOTS_EACH + 8 * limbs)
    }

    /// Appends what the sources' states become. False if a sum does not fit the block's limbs.
    #[inline(always)]
    pub fn merge<'a, K: Kernel>(
        &mut self,
        kernel: K,
        sources: impl Iterator<Item = &'a Source<'a>> + Clone,
        block: &mut StateBlock,
    ) -> bool {
        self.pairings.clear();
        for source in sources.clone() {
            source.relink(kernel, &mut self.pairings);
        }
        self.find_firsts();
        let (size, limbs) = (self.pairings.len(), block.limbs);
        if self.sums.len() < size * limbs {
            self.sums.resize(size * limbs, 0);
        }
        // The sums are left at zero after use.
        let (sums, mut firsts) = (&mut self.sums[..size * limbs], &self.firsts[..size]);
        for &Source { group, .. } in sources {
            if limbs == 1 {
                for (&first, &weight) in firsts.iter().zip(group.weights) {
                    sums[first as usize] += u64::from(weight);
                }
            } else {
                for (&first, weight) in firsts.iter().zip(group.weights.chunks(group.limbs)) {
                    let pairs = sums[first as usize * limbs..].iter_mut().zip(weight);
                    pairs.for_each(|(sum, &limb)| *sum += u64::from(limb));
                }
            }
            firsts = &firsts[group.pairings.len()..];
        }
        let (pairings, firsts, mut lost) = (&mut self.pairings[..], &mut self.firsts[..size], 0);
        if limbs == 1 {
            let (weights, mut length) = (firsts, 0);
            for (place, sum) in sums.iter_mut().enumerate() {
                let (pairing, sum) = (pairings[place], std::mem::take(sum));
                let sum = select_unpredictable(pairing == NONE, 0, sum);
                (pairings[length], weights[length]) = (pairing, sum as u32);
                length += usize::from(sum != 0);
                lost |= sum;
            }
            block.pairings.extend_from_slice(&pairings[..length]);
            block.weights.extend_from_slice(&weights[..length]);
            return lost >> 32 == 0;
        }
        for (place, sums) in sums.chunks_mut(limbs).enumerate() {
            if pairings[place] == NONE {
                sums.fill(0);
            } else if firsts[place] as usize == place {
                let mut carry = 0;
                block.pairings.push(pairings[place]);
                block.weights.extend(sums.iter_mut().map(|sum| {
                    let total = std::mem::take(sum) + carry;
                    carry = total >> 32;
                    total as u32
                }));
                lost |= carry;
            }
        }
        lost == 0
    }

    /// The first pairing to come to a slot takes it. Those that find another there, as all their equals
    /// must too, wait for a further round with another hash.
    #[inline(always)]
    fn find_firsts(&mut self) {
        let size = self.pairings.len();
        let slots = (SLOTS_EACH * size).next_power_of_two().max(FEWEST_SLOTS);
        if self.firsts.len() < size || self.table.len() < slots {
            self.table.resize(slots.max(self.table.len()), 0);
            self.firsts.resize(size.max(self.firsts.len()), 0);
            self.unplaced.resize(self.firsts.len(), 0);
        }
        let (pairings, firsts) = (&self.pairings[..], &mut self.firsts[..size]);
        let (unplaced, shift) = (&mut self.unplaced[..size], 64 - slots.ilog2());
        let (mut waiting, mut factor) = (size, scatter(1));
        while waiting > 0 {
            if self.stamp == 0 || self.stamp.checked_add(size as u32).is_none() {
                self.table.fill(0);
                self.stamp = 1;
            }
            let (table, stamp, mut left) = (&mut self.table[..slots], self.stamp, 0);
            let mut try_place = |place: usize| {
                let slot = &mut table[(pairings[place].wrapping_mul(factor) >> shift) as usize];
                let first =
                    select_unpredictable(*slot < stamp, place as u32, slot.wrapping_sub(stamp));
                (*slot, firsts[place]) = (first + stamp, first);
                usize::from(pairings[first as usize] != pairings[place])
            };
            if waiting == size {
                for place in 0..size {
                    unplaced[left] = place as u32;
                    left += try_place(place);
                }
            } else {
                for turn in 0..waiting {
                    let place = unplaced[turn];
                    unplaced[left] = place;
                    left += try_place(place as usize);
                }
            }
            (waiting, factor) = (left, scatter(factor));
            self.stamp += size as u32;
        }
    }
}

impl Source<'_> {
    /// Appends what the choice makes of each pairing.
    #[inline(always)]
    fn relink<K: Kernel>(&self, kernel: K, moved: &mut Vec<Pairing>) {
        match self.is_wide() {
            true => self.relink_wide(moved),
            false => self.relink_with(kernel, moved),
        }
    }

    /// Whether there are too many ends for a vector kernel, before or after any of the joins.
    #[inline(always)]
    fn is_wide(&self) -> bool {
        let (joins, mut pattern) = (&self.choice.joins, self.wide);
        let widens = |[one, other]: &[Pattern; 2]| {
            pattern += one + other;
            ends_of(pattern) > NARROW
        };
        ends_of(self.wide) + 2 * joins.len() > NARROW
            && (ends_of(self.wide) > NARROW || joins.iter().any(widens))
    }

    #[inline(never)]
    fn relink_wide(&self, moved: &mut Vec<Pairing>) {
        self.relink_with(Portable, moved);
    }

    #[inline(always)]
    fn relink_with<K: Kernel>(&self, kernel: K, moved: &mut Vec<Pairing>) {
        const { assert!(MOST_JOINS == 3) };
        match self.choice.joins.len() {
            0 => moved.extend_from_slice(self.group.pairings),
            1 => self.join::<K, 1>(kernel, moved),
            2 => self.join::<K, 2>(kernel, moved),
            _ => self.join::<K, 3>(kernel, moved),
        }
    }

    #[inline(always)]
    fn join<K: Kernel, const JOINS: usize>(&self, kernel: K, moved: &mut Vec<Pairing>) {
        let mut pattern = self.wide;
        let relinks: [K::Relink; JOINS] = std::array::from_fn(
            #[inline(always)]
            |join| {
                let change = Change::of_edge(&mut pattern, self.choice.joins[join]);
                kernel.for_change(change, ends_of(pattern))
            },
        );
        kernel.apply(&relinks, self.group.pairings, moved);
    }
}
