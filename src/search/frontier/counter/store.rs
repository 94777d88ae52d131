//! How states lie in memory.
//!
//! A state is a *key* and then its weight, as digits in base 2^32 with the lowest first, which are its
//! *limbs*. The key is a rank of two bytes where there are tables for ranks, and else a pairing.

use super::memory::{Memory, Page};
use super::pairing::Pairing;
use super::rank::{TABLED, pairings};
use crate::budget::Stop;

/// The bytes of a state of one limb, with each kind of key.
pub const SHORT: usize = 6;
pub const LONG: usize = 12;

/// Where the states of one pattern are: the page, the first byte, how many, and their limbs.
pub type Entry = [u32; 4];

/// The states of one pattern.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub bytes: &'a [u8],
    pub length: usize,
    pub ends: usize,
    pub limbs: usize,
}

#[inline(always)]
pub fn key_bytes(ends: usize) -> usize {
    if ends <= TABLED { SHORT - 4 } else { LONG - 4 }
}

/// The number that some bytes spell, the lowest first.
#[inline(always)]
pub fn number(bytes: &[u8]) -> u64 {
    let mut all = [0; 8];
    all[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(all)
}

impl<'a> Group<'a> {
    #[inline(always)]
    pub fn new(pages: &'a [Option<Page>], entry: Entry, ends: usize) -> Self {
        let [page, start, length, limbs] = entry.map(|number| number as usize);
        let page = pages[page].as_ref().expect("an entry's page is kept");
        Self {
            bytes: &page.bytes[start..start + length * (key_bytes(ends) + 4 * limbs)],
            length,
            ends,
            limbs,
        }
    }

    #[inline(always)]
    pub fn states(self) -> std::slice::ChunksExact<'a, u8> {
        (self.bytes).chunks_exact(key_bytes(self.ends) + 4 * self.limbs)
    }

    /// Its states, as groups of at most this many.
    #[inline(always)]
    pub fn tiles(self, length: usize) -> impl Iterator<Item = Self> {
        let each = key_bytes(self.ends) + 4 * self.limbs;
        (self.bytes.chunks(length * each)).map(move |bytes| Self {
            bytes,
            length: bytes.len() / each,
            ..self
        })
    }

    /// One limb of every weight.
    #[inline(always)]
    pub fn limb(self, limb: usize) -> impl Iterator<Item = u64> {
        let start = key_bytes(self.ends) + 4 * limb;
        (self.states()).map(move |state| number(&state[start..][..4]))
    }

    #[inline(always)]
    pub fn list_keys(self, keys: &mut Vec<u64>) {
        keys.clear();
        match self.ends <= TABLED {
            true => keys.extend(self.states().map(|state| number(&state[..2]))),
            false => keys.extend(self.states().map(|state| number(&state[..8]))),
        }
    }

    #[inline(always)]
    pub fn list_pairings(self, list: &mut Vec<Pairing>) {
        self.list_keys(list);
        keys_to_pairings(self.ends, list);
    }
}

#[inline(always)]
pub fn keys_to_pairings(ends: usize, keys: &mut [u64]) {
    if ends <= TABLED {
        let pairings = pairings(ends);
        (keys.iter_mut()).for_each(|key| *key = pairings[*key as usize]);
    }
}

/// The pages that one of some threads fills. Those of all threads are numbered by turns.
pub struct Writer<'a> {
    memory: &'a Memory<'a>,
    pages: Vec<Page<'a>>,
    /// How many bytes of the last page hold states.
    used: usize,
    thread: usize,
    threads: usize,
}

impl<'a> Writer<'a> {
    pub fn new(memory: &'a Memory, thread: usize, threads: usize) -> Self {
        Self {
            memory,
            pages: Vec::new(),
            used: 0,
            thread,
            threads,
        }
    }

    /// Somewhere to write the next group.
    #[inline(always)]
    pub fn room(&mut self, bytes: usize) -> Result<&mut [u8], Stop> {
        if (self.pages.last()).is_none_or(|page| self.used + bytes > page.bytes.len()) {
            self.extend(bytes)?;
        }
        let last = self.pages.len() - 1;
        Ok(&mut self.pages[last].bytes[self.used..][..bytes])
    }

    #[cold]
    fn extend(&mut self, bytes: usize) -> Result<(), Stop> {
        u32::try_from(bytes)
            .map_err(|_| Stop::Unhandled("the frontier has too many states".into()))?;
        if (self.pages.last()).is_none_or(|page| self.used + bytes > page.bytes.capacity()) {
            self.pages.push(self.memory.page(bytes)?);
            self.used = 0;
        }
        // A small count touches only the start of its pages.
        let last = self.pages.len() - 1;
        let page = &mut self.pages[last].bytes;
        let length = (2 * (self.used + bytes)).clamp(page.len(), page.capacity());
        page.resize(length, 0);
        Ok(())
    }

    /// Keeps the states that have been written at the start of the room.
    #[inline(always)]
    pub fn keep(&mut self, length: usize, ends: usize, limbs: usize) -> Entry {
        let page = (self.pages.len() - 1) * self.threads + self.thread;
        let entry = [page, self.used, length, limbs].map(|number| number as u32);
        self.used += length * (key_bytes(ends) + 4 * limbs);
        entry
    }

    /// Puts its pages among those of the other threads.
    pub fn finish(self, all: &mut Vec<Option<Page<'a>>>) {
        all.resize_with(all.len().max(self.pages.len() * self.threads), || None);
        for (turn, page) in self.pages.into_iter().enumerate() {
            all[turn * self.threads + self.thread] = Some(page);
        }
    }
}
