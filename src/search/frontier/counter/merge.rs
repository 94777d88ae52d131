//! Making the states of one pattern from those of its sources. A sweep spends most of its time here.
//!
//! The work is in short loops with no branch that depends on a pairing, since a processor would
//! guess those wrong.

use std::hint::select_unpredictable;

use super::memory::{Memory, Reservation};
use super::pairing::{Change, Kernel, NARROW, NONE, Pairing, Portable, ends_of};
use super::patterns::scatter;
use super::rank::{self, RANKED, TABLED, UNCHANGED, pairing_count, rank};
use super::step::{EdgeChoice, MOST_JOINS, Pattern};
use super::store::{Entry, Group, LONG, SHORT, Writer, key_bytes, number};
use crate::budget::Stop;

/// The hash table has at least this many slots for each pairing, and in all.
const SLOTS_EACH: usize = 3;
const FEWEST_SLOTS: usize = 2048;
/// Pairings are ranked this many at a time, which stay in the fastest cache.
const TILE: usize = 512;

/// The states of a pattern that a choice leads from.
pub struct Source<'a> {
    pub group: Group<'a>,
    pub wide: Pattern,
    pub choice: &'a EdgeChoice,
    /// The place of another source of the same target.
    pub next: usize,
}

/// Adds up the ways to equal pairings.
pub struct Merger<'a> {
    /// The pairings of a source, and what those of the sources become.
    before: Vec<Pairing>,
    pairings: Vec<Pairing>,
    /// For each of those, the place of the first that equals it.
    firsts: Vec<u32>,
    /// A hash table of places, each plus `stamp`. Raising that empties the table.
    table: Vec<u32>,
    stamp: u32,
    /// The places whose slot another pairing had taken.
    unplaced: Vec<u32>,
    /// By rank or by place. They are left at zero after use.
    sums: Vec<u64>,
    /// The ranks that have a sum.
    seen: Vec<u32>,
    room: Reservation<'a>,
}

/// Sums by rank. Where few ranks will have one, `seen` lists them.
struct Tally<'a> {
    sums: &'a mut [u64],
    seen: Option<(&'a mut [u32], usize)>,
}

impl Tally<'_> {
    /// No weight may be zero.
    #[inline(always)]
    fn add(&mut self, states: impl Iterator<Item = (usize, u64)>) {
        let sums = &mut *self.sums;
        if let Some((seen, length)) = &mut self.seen {
            let (seen, mut next) = (&mut **seen, *length);
            for (rank, weight) in states {
                let sum = sums[rank];
                (sums[rank], seen[next]) = (sum + weight, rank as u32);
                next += usize::from(sum == 0);
            }
            *length = next;
        } else {
            for (rank, weight) in states {
                sums[rank] += weight;
            }
        }
    }

    /// Writes a state for each sum, and says how many, unless one needs a second limb.
    #[inline(always)]
    fn write<const BYTES: usize>(
        self,
        key: impl Fn(usize) -> u64,
        room: &mut [u8],
    ) -> Option<usize> {
        let (states, mut length, mut all) = (room.as_chunks_mut::<BYTES>().0, 0, 0);
        let mut write = |rank: usize, sum: u64| {
            let (first, last) = states[length].split_at_mut(BYTES - 4);
            first.copy_from_slice(&key(rank).to_le_bytes()[..BYTES - 4]);
            last.copy_from_slice(&(sum as u32).to_le_bytes());
            length += usize::from(sum != 0);
            all |= sum;
        };
        let (closed, sums) = self
            .sums
            .split_last_mut()
            .expect("a closed loop has a rank");
        *closed = 0;
        if let Some((seen, length)) = self.seen {
            for &rank in &seen[..length] {
                write(rank as usize, std::mem::take(&mut sums[rank as usize]));
            }
        } else {
            for (rank, sum) in sums.iter_mut().enumerate() {
                write(rank, std::mem::take(sum));
            }
        }
        (all >> 32 == 0).then_some(length)
    }
}

impl<'a> Merger<'a> {
    pub fn new(memory: &'a Memory) -> Result<Self, Stop> {
        Ok(Self {
            before: Vec::new(),
            pairings: Vec::new(),
            firsts: Vec::new(),
            table: Vec::new(),
            stamp: 0,
            unplaced: Vec::new(),
            sums: Vec::new(),
            seen: Vec::new(),
            room: memory.reserve(0)?,
        })
    }

    /// Writes what the sources' states become, which have this many ends.
    #[inline(always)]
    pub fn merge<'s, K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        sources: impl Iterator<Item = &'s Source<'s>> + Clone,
        writer: &mut Writer,
    ) -> Result<Entry, Stop> {
        let (mut size, mut limbs) = (0, 1);
        for Source { group, .. } in sources.clone() {
            (size, limbs) = (size + group.length, limbs.max(group.limbs));
        }
        // A few states with many ends are better off in a small hash table.
        if limbs == 1 && (ends <= TABLED || (ends == RANKED && size > FEWEST_SLOTS)) {
            match self.by_rank(kernel, ends, size, sources.clone(), writer)? {
                Some(length) => return Ok(writer.keep(length, ends, 1)),
                None => limbs = 2,
            }
        }
        loop {
            match self.by_hash(kernel, [ends, size, limbs], sources.clone(), writer)? {
                Some(length) => return Ok(writer.keep(length, ends, limbs)),
                None => limbs += 1,
            }
        }
    }

    /// How many states it has written, unless a sum needs a second limb.
    #[inline(always)]
    fn by_rank<'s, K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        size: usize,
        sources: impl Iterator<Item = &'s Source<'s>>,
        writer: &mut Writer,
    ) -> Result<Option<usize>, Stop> {
        let count = pairing_count(ends);
        if self.seen.len() <= count {
            self.room.raise_to(12 * count)?;
            self.seen.resize(count + 1, 0);
            self.sums.resize(self.sums.len().max(count + 1), 0);
        }
        // So a closed loop is never listed as new.
        self.sums[count] = 1;
        let mut tally = Tally {
            sums: &mut self.sums[..=count],
            seen: (2 * size < count).then_some((&mut self.seen, 0)),
        };
        for source in sources {
            let Some(tables) = source.tables(kernel) else {
                for group in source.group.tiles(TILE) {
                    group.list_pairings(&mut self.before);
                    self.pairings.clear();
                    source.relink(kernel, &self.before, &mut self.pairings);
                    rank::rank_all(kernel, ends, &mut self.pairings);
                    let ranks = self.pairings.iter().map(|&rank| rank as usize);
                    tally.add(ranks.zip(group.limb(0)));
                }
                continue;
            };
            let states = source.group.bytes.as_chunks::<SHORT>().0.iter();
            let states = states.map(|state| (number(&state[..2]) as usize, number(&state[2..])));
            let by = |join: usize| {
                let table = tables[join];
                move |(rank, weight): (usize, u64)| (usize::from(table[rank]), weight)
            };
            match source.choice.joins.len() {
                0 | 1 => tally.add(states.map(by(0))),
                2 => tally.add(states.map(by(0)).map(by(1))),
                _ => tally.add(states.map(by(0)).map(by(1)).map(by(2))),
            }
        }
        let room = writer.room((size.min(count) + 1) * (key_bytes(ends) + 4))?;
        Ok(if ends <= TABLED {
            tally.write::<SHORT>(|rank| rank as u64, room)
        } else {
            let pairings = rank::pairings(ends);
            tally.write::<LONG>(|rank| pairings[rank], room)
        })
    }

    /// How many states it has written, unless a sum needs more limbs.
    #[inline(always)]
    fn by_hash<'s, K: Kernel>(
        &mut self,
        kernel: K,
        [ends, size, limbs]: [usize; 3],
        sources: impl Iterator<Item = &'s Source<'s>> + Clone,
        writer: &mut Writer,
    ) -> Result<Option<usize>, Stop> {
        u32::try_from(2 * size)
            .map_err(|_| Stop::Unhandled("the frontier has too many states".into()))?;
        (self.room).raise_to(size.saturating_mul(32 + 8 * SLOTS_EACH + 8 * limbs))?;
        self.pairings.clear();
        for source in sources.clone() {
            source.group.list_pairings(&mut self.before);
            source.relink(kernel, &self.before, &mut self.pairings);
        }
        self.find_firsts();
        if self.sums.len() < size * limbs {
            self.sums.resize(size * limbs, 0);
        }
        let (sums, mut firsts) = (&mut self.sums[..size * limbs], &self.firsts[..size]);
        for &Source { group, .. } in sources {
            for (&first, state) in firsts.iter().zip(group.states()) {
                let weight = state[key_bytes(group.ends)..].as_chunks::<4>().0;
                match weight {
                    [only] => sums[first as usize * limbs] += number(only),
                    _ => (sums[first as usize * limbs..].iter_mut().zip(weight))
                        .for_each(|(sum, limb)| *sum += number(limb)),
                }
            }
            firsts = &firsts[group.length..];
        }
        let (kept, mut length) = (&mut self.unplaced[..size], 0);
        for (place, (&pairing, &first)) in (0..).zip(self.pairings.iter().zip(&self.firsts)) {
            kept[length] = place;
            length += usize::from((first == place) & (pairing != NONE));
        }
        let (bytes, mut lost) = (key_bytes(ends) + 4 * limbs, 0);
        let states = writer.room(length * bytes)?.chunks_exact_mut(bytes);
        for (state, &place) in states.zip(&*kept) {
            let (pairing, mut carry) = (self.pairings[place as usize], 0);
            match ends <= TABLED {
                true => state[..2].copy_from_slice(&(rank(pairing, ends) as u16).to_le_bytes()),
                false => state[..8].copy_from_slice(&pairing.to_le_bytes()),
            }
            let weight = state[key_bytes(ends)..].as_chunks_mut::<4>().0;
            for (limb, sum) in weight.iter_mut().zip(&sums[place as usize * limbs..]) {
                carry += sum;
                (*limb, carry) = ((carry as u32).to_le_bytes(), carry >> 32);
            }
            lost |= carry;
        }
        sums.fill(0);
        Ok((lost == 0).then_some(length))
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
    /// What each of the choice's joins makes of ranks, if there are never too many ends for that.
    #[inline(always)]
    fn tables<K: Kernel>(&self, kernel: K) -> Option<[&'static [u16]; MOST_JOINS]> {
        let (mut tables, mut pattern) = ([&UNCHANGED[..]; MOST_JOINS], self.wide);
        (self.group.ends <= TABLED).then_some(())?;
        for (table, &join) in tables.iter_mut().zip(&self.choice.joins) {
            let change = Change::of_edge(&mut pattern, join);
            (ends_of(pattern) <= TABLED).then_some(())?;
            *table = rank::table(kernel, change, ends_of(pattern));
        }
        Some(tables)
    }

    /// Appends what the choice makes of each pairing.
    #[inline(always)]
    fn relink<K: Kernel>(&self, kernel: K, pairings: &[Pairing], moved: &mut Vec<Pairing>) {
        match self.is_wide() {
            true => self.relink_wide(pairings, moved),
            false => self.relink_with(kernel, pairings, moved),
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
    fn relink_wide(&self, pairings: &[Pairing], moved: &mut Vec<Pairing>) {
        self.relink_with(Portable, pairings, moved);
    }

    #[inline(always)]
    fn relink_with<K: Kernel>(&self, kernel: K, pairings: &[Pairing], moved: &mut Vec<Pairing>) {
        const { assert!(MOST_JOINS == 3) };
        match self.choice.joins.len() {
            0 => moved.extend_from_slice(pairings),
            1 => self.join::<K, 1>(kernel, pairings, moved),
            2 => self.join::<K, 2>(kernel, pairings, moved),
            _ => self.join::<K, 3>(kernel, pairings, moved),
        }
    }

    #[inline(always)]
    fn join<K: Kernel, const JOINS: usize>(
        &self,
        kernel: K,
        pairings: &[Pairing],
        moved: &mut Vec<Pairing>,
    ) {
        let mut pattern = self.wide;
        let relinks: [K::Relink; JOINS] = std::array::from_fn(
            #[inline(always)]
            |join| {
                let change = Change::of_edge(&mut pattern, self.choice.joins[join]);
                kernel.for_change(change, ends_of(pattern))
            },
        );
        kernel.apply(&relinks, pairings, moved);
    }
}
