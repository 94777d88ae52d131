//! Sets of states, in sorted shards that are small enough to sort quickly and apart.

use std::sync::atomic::{AtomicU64, Ordering};

use super::state::{Frontier, Key};
use crate::budget::{Meter, Stop};
use crate::system;

const SHARD_BITS: u32 = 8;
const SHARDS: usize = 1 << SHARD_BITS;
/// How many states are expanded between looks at the budget.
const BATCH: usize = 4096;

/// A set has one layout, so equal sets compare equal, state by state.
#[derive(PartialEq, Eq)]
pub struct StateSet<K> {
    shards: Vec<Vec<Frontier<K>>>,
}

/// Collects states for a new set.
pub struct SetBuilder<K> {
    shards: Vec<Vec<Frontier<K>>>,
    added: u64,
}

fn shard_of<K: Key>(state: Frontier<K>) -> usize {
    (state.hash() >> (u64::BITS - SHARD_BITS)) as usize
}

impl<K: Key> SetBuilder<K> {
    fn new() -> Self {
        let shards = vec![Vec::new(); SHARDS];
        Self { shards, added: 0 }
    }

    #[inline]
    pub fn add(&mut self, state: Frontier<K>) {
        self.shards[shard_of(state)].push(state);
        self.added += 1;
    }
}

impl<K: Key> StateSet<K> {
    pub fn of(state: Frontier<K>) -> Self {
        let mut builder = SetBuilder::new();
        builder.add(state);
        let shards = builder.shards;
        Self { shards }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> u64 {
        (self.len() * size_of::<K>()) as u64
    }

    pub fn contains(&self, state: Frontier<K>) -> bool {
        self.shards[shard_of(state)].binary_search(&state).is_ok()
    }

    /// All that `expand` makes of the states. `held` is the bytes that the caller keeps meanwhile.
    pub fn image(
        &self,
        expand: impl Fn(Frontier<K>, &mut SetBuilder<K>) + Sync,
        held: u64,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let made = AtomicU64::new(0);
        let fill = |shards: &[Vec<Frontier<K>>]| {
            let mut builder = SetBuilder::new();
            for batch in shards.iter().flat_map(|shard| shard.chunks(BATCH)) {
                batch.iter().for_each(|&state| expand(state, &mut builder));
                let added = std::mem::take(&mut builder.added);
                let made = made.fetch_add(added, Ordering::Relaxed) + added;
                // A growing vector can hold twice what it needs.
                meter.afford(held + self.bytes() + 2 * made * size_of::<K>() as u64)?;
                meter.spend(added)?;
            }
            Ok(builder)
        };
        let shares = self.shards.chunks(SHARDS.div_ceil(meter.threads()));
        let builders: Result<Vec<SetBuilder<K>>, Stop> = system::map(shares, fill);
        let mut pieces = vec![Vec::new(); SHARDS];
        for builder in builders? {
            for (pieces, piece) in pieces.iter_mut().zip(builder.shards) {
                pieces.push(piece);
            }
        }
        let shards: Result<_, Stop> = system::map(pieces, |pieces| {
            meter.spend(0)?;
            let mut shard = pieces.concat();
            shard.sort_unstable();
            Ok(without_repeats(shard))
        });
        Ok(Self { shards: shards? })
    }

    /// What it has beyond `part`, or nothing unless it has all of `part`.
    pub fn beyond(&self, part: &Self) -> Option<Self> {
        let pairs = self.shards.iter().zip(&part.shards);
        let shards: Option<_> = system::map(pairs, |(shard, part)| {
            let mut part = part.iter().peekable();
            let rest = shard
                .iter()
                .filter(|state| part.next_if_eq(state).is_none());
            let rest = rest.copied().collect();
            part.next().is_none().then_some(rest)
        });
        Some(Self { shards: shards? })
    }

    pub fn union(self, other: &Self) -> Self {
        let pairs = self.shards.into_iter().zip(&other.shards);
        let shards = system::map(pairs, |(mut shard, other)| {
            shard.extend(other);
            // The stable sort merges two sorted runs in one pass.
            shard.sort();
            without_repeats(shard)
        });
        Self { shards }
    }
}

fn without_repeats<K: Key>(mut sorted: Vec<Frontier<K>>) -> Vec<Frontier<K>> {
    sorted.dedup();
    sorted.shrink_to_fit();
    sorted
}
