//! Joining two large groups without trying each pair of halves.
//!
//! A top that pairs end 0 with end j makes one loop with a bottom just when the rest of the top makes
//! one with the bottom as it is after joining those ends. So for every j the bottoms' weights are spread
//! over the pairings with two fewer ends, and so on down. With k paths, that takes about k² additions
//! for each pairing that there could be, most of them in long rows.

use std::sync::OnceLock;

use super::pairing::{Change, Kernel};
use super::rank::{RANKED, pairing_count, pairings, rank_all};

/// Beyond this many paths the tables would not fit the cache, so `join` first takes some paths out.
pub const MOST_PATHS: usize = RANKED / 2;
const LANES: usize = 4;

/// One thread's two tables: a row for each pairing that is left, and a column for each way so far to
/// begin a top. They hold 3 MB at most.
#[derive(Default)]
pub struct Spreader {
    rows: Vec<[u64; LANES]>,
    next: Vec<[u64; LANES]>,
}

/// Whether spreading is quicker than trying this many pairs.
pub fn pays(ends: usize, pairs: usize) -> bool {
    let paths = ends / 2;
    (3..=MOST_PATHS).contains(&paths) && pairs > paths * paths * pairing_count(ends) / 2 + 500
}

impl Spreader {
    /// The same as [`Kernel::partners`], but for ranks.
    #[inline(always)]
    pub fn partners<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        tops: &[u64],
        bottoms: &[u64],
        weights: &[u32],
        totals: &mut Vec<u64>,
    ) {
        let (paths, choices) = (ends / 2, ends - 1);
        let first_width = choices.div_ceil(LANES);
        self.rows.clear();
        // The last row takes the joins that close a loop, which is quicker than an unpredictable branch.
        let size = pairing_count(ends - 2) * first_width;
        self.rows.resize(size + first_width, [0; LANES]);
        let (cells, table) = (self.rows.as_flattened_mut(), joins(kernel, paths));
        for (&bottom, &weight) in bottoms.iter().zip(weights) {
            let joined = &table[bottom as usize * choices..][..choices];
            for (choice, &row) in joined.iter().enumerate() {
                cells[usize::from(row) * first_width * LANES + choice] += u64::from(weight);
            }
        }
        let mut width = first_width;
        for paths in (2..paths).rev() {
            let (choices, closed) = (2 * paths - 1, pairing_count(2 * paths - 2) as u16);
            self.next.clear();
            self.next.resize(size, [0; LANES]);
            for (own, joined) in self
                .rows
                .chunks(width)
                .zip(joins(kernel, paths).chunks(choices))
            {
                for (choice, &row) in joined.iter().enumerate().filter(|&(_, &row)| row != closed) {
                    let sums = &mut self.next[(usize::from(row) * choices + choice) * width..];
                    for (sum, more) in sums.iter_mut().zip(own) {
                        *sum = std::array::from_fn(|lane| sum[lane] + more[lane]);
                    }
                }
            }
            std::mem::swap(&mut self.rows, &mut self.next);
            width *= choices;
        }
        let cells = self.rows.as_flattened();
        for &top in tops {
            let (rest, first) = (top as u32 / choices as u32, top as u32 % choices as u32);
            totals.push(cells[rest as usize * first_width * LANES + first as usize]);
        }
    }
}

/// For each pairing by rank, and each other end, the rank after joining end 0 to that one.
fn joins<K: Kernel>(kernel: K, paths: usize) -> &'static [u16] {
    static TABLES: [OnceLock<Vec<u16>>; MOST_PATHS + 1] =
        [const { OnceLock::new() }; MOST_PATHS + 1];
    let ends = 2 * paths;
    TABLES[paths].get_or_init(|| {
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
