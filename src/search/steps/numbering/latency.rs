//! The least that a line's empty squares can add to its sum, for each way of reaching them.
//!
//! A walk that sets out at step k and visits a line's e empty squares adds e·k to the line, and also
//! the moves that it has made on reaching each. The least such total of moves is the *latency*.
//! It counts real distances, within the line and on the way there.

/// The squares of a line are the bits of a byte.
pub const LONGEST_LINE: usize = 8;
/// Latencies are told apart for this many levels. Greater ones are understated.
const LEVELS: usize = 64;
const ENTRIES: usize = LEVELS << LONGEST_LINE;
/// Without this, one entry of every line would compete for one place in the cache.
const PADDING: usize = 72;
/// Spare moves for each empty square, beyond which a latency seldom matters.
const PLENTY: i16 = 6;

/// For each set of a line's empty squares and each allowance, the squares from which the latency is
/// within that allowance.
pub struct Latencies([u64; ENTRIES + PADDING]);

impl Latencies {
    /// Allows every square. It fills the places of lines that a scope does not have.
    pub const ANY: Self = Self([u64::MAX; ENTRIES + PADDING]);

    pub fn new(line: &[u32], squares: u32, distance: impl Fn(u32, u32) -> u32) -> Self {
        let mut within = [0; ENTRIES + PADDING];
        let mut latencies = vec![[0; 64]; 1 << line.len()];
        for empty in 0..latencies.len() {
            let count = empty.count_ones();
            for from in 0..squares {
                let firsts = (0..).zip(line).filter(|(bit, _)| empty >> bit & 1 == 1);
                // The way to the first square delays them all.
                let by_first = firsts.map(|(bit, &first): (usize, _)| {
                    count * distance(from, first) + latencies[empty ^ 1 << bit][first as usize]
                });
                let latency = by_first.min().unwrap_or(0);
                latencies[empty][from as usize] = latency;
                let spare = Self::spare(count as i16, latency.min(i16::MAX as u32 - 1) as i16);
                within[empty * LEVELS + (spare as usize).min(LEVELS - 1)] |= 1 << from;
            }
        }
        for levels in within.chunks_exact_mut(LEVELS) {
            for level in 1..LEVELS {
                levels[level] |= levels[level - 1];
            }
        }
        Self(within)
    }

    /// Where the entries begin for the empty squares that are the bits of `empty`.
    pub fn row(empty: u8) -> i16 {
        i16::from(empty) * LEVELS as i16
    }

    /// An allowance for `count` squares, measured from just below the least that any could need.
    pub fn spare(count: i16, allowance: i16) -> i16 {
        allowance - count * (count - 1) / 2 + 1
    }

    /// Most lines have plenty to spare. They share an entry that allows all, so it stays in the cache.
    #[inline(always)]
    pub fn entry(row: i16, count: i16, spare: i16) -> u16 {
        let is_tight = -i16::from(spare <= PLENTY * count);
        ((row & is_tight) | spare.clamp(0, LEVELS as i16 - 1)) as u16 % ENTRIES as u16
    }

    #[inline(always)]
    pub fn within(&self, entry: u16) -> u64 {
        self.0[usize::from(entry) % ENTRIES]
    }
}
