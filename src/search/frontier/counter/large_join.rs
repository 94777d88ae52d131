//! Joining two large groups without trying each pair of halves.
//!
//! A top that pairs end 0 with end j makes one loop with a bottom just when the rest of the top makes
//! one with the bottom as it is after joining those ends. So for every j the bottoms' weights are spread
//! over the pairings with two fewer ends, and so on down. With k paths, that takes about k² additions
//! for each pairing that there could be, most of them in long rows.

use std::array;
use std::sync::OnceLock;

use super::pairing::{Change, Kernel};
use super::rank::{RANKED, pairing_count, pairings, rank_all};

/// A sum for each mate of end 0, in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([u32; 16]);

/// One thread's two tables: a row for each pairing that is left, and in it a line for each way so far to
/// go on with a top. They hold 1.4 MB at most.
#[derive(Default)]
pub struct Spreader {
    rows: Vec<Line>,
    next: Vec<Line>,
}

/// Whether spreading is quicker than trying this many pairs.
pub fn pays(ends: usize, pairs: usize) -> bool {
    (6..=RANKED).contains(&ends) && pairs > 4 * pairing_count(ends) + 100
}

impl Spreader {
    /// The same as [`Kernel::partners`], but for ranks.
    pub fn partners<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        [tops, bottoms]: [&[u64]; 2],
        weights: &[u32],
        totals: &mut Vec<u64>,
    ) {
        // A bottom adds to a sum at most once. Where all together could overflow it, their weights
        // are taken so few bits at a time that they cannot.
        let all: u64 = weights.iter().copied().map(u64::from).sum();
        let bits = match all >> 32 {
            0 => 32,
            _ => (weights.len() as u32).leading_zeros(),
        };
        let (first, mask) = (totals.len(), u32::MAX >> (32 - bits));
        totals.resize(first + tops.len(), 0);
        for shift in (0..32).step_by(bits as usize) {
            let digits = weights.iter().map(|weight| weight >> shift & mask);
            let (bottoms, totals) = (bottoms.iter().zip(digits), &mut totals[first..]);
            let totals = tops.iter().zip(totals);
            kernel.widest(
                #[inline(always)]
                || match ends {
                    6 => self.spread::<K, 5>(kernel, bottoms, totals, shift),
                    8 => self.spread::<K, 7>(kernel, bottoms, totals, shift),
                    10 => self.spread::<K, 9>(kernel, bottoms, totals, shift),
                    12 => self.spread::<K, 11>(kernel, bottoms, totals, shift),
                    _ => self.spread::<K, 13>(kernel, bottoms, totals, shift),
                },
            );
        }
    }

    /// End 0 has `MATES` others.
    #[inline(always)]
    fn spread<'a, K: Kernel, const MATES: usize>(
        &mut self,
        kernel: K,
        bottoms: impl Iterator<Item = (&'a u64, u32)>,
        totals: impl Iterator<Item = (&'a u64, &'a mut u64)>,
        shift: u32,
    ) {
        // The last line takes the joins that close a loop, which is quicker than an unpredictable branch.
        let size = pairing_count(MATES - 1) + 1;
        if self.rows.len() < size {
            self.rows.resize(size, Line::default());
            self.next.resize(size, Line::default());
        }
        let (mut rows, mut next) = (&mut self.rows[..size], &mut self.next[..size]);
        rows.fill(Line::default());
        let table = joins(kernel, MATES + 1).as_chunks::<MATES>().0;
        for (&bottom, weight) in bottoms {
            for (mate, &row) in table[bottom as usize].iter().enumerate() {
                rows[usize::from(row)].0[mate] += weight;
            }
        }
        let mut width = 1;
        for ends in (4..MATES).rev().step_by(2) {
            let sources = splits(kernel, ends).chunks_exact(ends - 2);
            for (sums, sources) in next.chunks_exact_mut(width).zip(sources) {
                for (column, sum) in sums.iter_mut().enumerate() {
                    let mut total = [0; 16];
                    for &row in sources {
                        let more = &rows[usize::from(row) * width + column].0;
                        total = array::from_fn(|lane| total[lane] + more[lane]);
                    }
                    *sum = Line(total);
                }
            }
            (rows, next, width) = (next, rows, width * (ends - 1));
        }
        for (&top, total) in totals {
            *total += u64::from(rows[top as usize / MATES].0[top as usize % MATES]) << shift;
        }
    }
}

type Tables = [OnceLock<Vec<u16>>; RANKED / 2 + 1];

/// For each pairing by rank, and each other end, the rank after joining end 0 to that one.
fn joins<K: Kernel>(kernel: K, ends: usize) -> &'static [u16] {
    static TABLES: Tables = [const { OnceLock::new() }; _];
    TABLES[ends / 2].get_or_init(|| {
        let all = pairings(ends);
        let (mut table, mut joined) = (vec![0; all.len() * (ends - 1)], Vec::new());
        for end in 1..ends {
            joined.clear();
            let relink = kernel.for_change(Change::Join(0, end), ends - 2);
            kernel.apply(&[relink], all, &mut joined);
            rank_all(kernel, ends - 2, &mut joined);
            for (row, &rest) in table.chunks_mut(ends - 1).zip(&joined) {
                row[end - 1] = rest as u16;
            }
        }
        table
    })
}

/// The other way round: for each rank afterwards, and each other end, the `ends - 2` ranks before.
/// The joined ends lay on one of the paths that are left, either way round.
fn splits<K: Kernel>(kernel: K, ends: usize) -> &'static [u16] {
    static TABLES: Tables = [const { OnceLock::new() }; _];
    TABLES[ends / 2].get_or_init(|| {
        let mut lists = vec![Vec::new(); pairing_count(ends)];
        for (before, joined) in (0..).zip(joins(kernel, ends).chunks(ends - 1)) {
            for (mate, &after) in joined.iter().enumerate() {
                if let Some(list) = lists.get_mut(usize::from(after) * (ends - 1) + mate) {
                    list.push(before);
                }
            }
        }
        lists.concat()
    })
}
