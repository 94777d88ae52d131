//! Joining two large groups without trying each pair of halves.
//!
//! A top that pairs end 0 with end j makes one loop with a bottom just when the rest of the top makes
//! one with the bottom as it is after joining those ends. So for every j the bottoms' weights are spread
//! over the pairings with two fewer ends, and so on down. With k paths, that takes about k² additions
//! for each pairing that there could be, most of them in long rows.

use std::sync::OnceLock;

use super::pairing::{Change, Kernel, NONE, Pairing, mate, pack};

/// Beyond this many paths the tables would not fit the cache, so `join` first takes some paths out.
pub const MOST_PATHS: usize = 7;
const LANES: usize = 4;
/// In a table of joins, for a join that closes a loop.
const CLOSES: u16 = u16::MAX;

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
    (3..=MOST_PATHS).contains(&paths) && pairs > paths * paths * pairing_count(paths) / 2 + 500
}

impl Spreader {
    /// The same as [`Kernel::partners`].
    #[inline(always)]
    pub fn partners<K: Kernel>(
        &mut self,
        kernel: K,
        ends: usize,
        tops: &[Pairing],
        bottoms: &[Pairing],
        weights: &[u32],
        totals: &mut Vec<u64>,
    ) {
        let (paths, choices) = (ends / 2, ends - 1);
        let first_width = choices.div_ceil(LANES);
        self.rows.clear();
        self.rows
            .resize(pairing_count(paths - 1) * first_width, [0; LANES]);
        let (cells, table) = (self.rows.as_flattened_mut(), joins(kernel, paths));
        for (&bottom, &weight) in bottoms.iter().zip(weights) {
            let joined = &table[rank(bottom, ends, choices) * choices..][..choices];
            for (choice, &row) in joined.iter().enumerate() {
                // Adding nothing to a cell is quicker than an unpredictable branch.
                let (row, weight) = if row == CLOSES { (0, 0) } else { (row, weight) };
                cells[usize::from(row) * first_width * LANES + choice] += u64::from(weight);
            }
        }
        let mut width = first_width;
        for paths in (2..paths).rev() {
            let choices = 2 * paths - 1;
            self.next.clear();
            self.next.resize(self.rows.len(), [0; LANES]);
            for (own, joined) in self
                .rows
                .chunks(width)
                .zip(joins(kernel, paths).chunks(choices))
            {
                for (choice, &row) in joined.iter().enumerate().filter(|&(_, &row)| row != CLOSES) {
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
            totals.push(cells[rank(top, ends, first_width * LANES)]);
        }
    }
}

fn pairing_count(paths: usize) -> usize {
    (1..2 * paths).step_by(2).product()
}

/// A pairing's number. Each digit, the lowest first, says which of the ends that are left is the
/// mate of the least. The lowest digit has the base that is given.
#[inline(always)]
fn rank(pairing: Pairing, ends: usize, first_base: usize) -> usize {
    let (mut left, mut rank, mut scale, mut base) = ((1_u32 << ends) - 1, 0, 1, first_base);
    for paths in (1..ends / 2).rev() {
        let mate = 1 << mate(pairing, left.trailing_zeros() as usize);
        left &= left - 1;
        rank += scale * (left & (mate - 1)).count_ones() as usize;
        left ^= mate;
        (scale, base) = (scale * base, 2 * paths - 1);
    }
    rank
}

fn with_rank(mut rank: usize, ends: usize) -> Pairing {
    let (mut left, mut mates) = (Vec::from_iter(0..ends), [0; 32]);
    while !left.is_empty() {
        let (least, base) = (left.remove(0), left.len());
        let mate = left.remove(rank % base);
        (mates[least], mates[mate], rank) = (mate as u8, least as u8, rank / base);
    }
    pack(ends, &mates)
}

/// For each pairing by rank, and each other end, the rank after joining end 0 to that one.
fn joins<K: Kernel>(kernel: K, paths: usize) -> &'static [u16] {
    static TABLES: [OnceLock<Vec<u16>>; MOST_PATHS + 1] =
        [const { OnceLock::new() }; MOST_PATHS + 1];
    let ends = 2 * paths;
    TABLES[paths].get_or_init(|| {
        let all = Vec::from_iter((0..pairing_count(paths)).map(|rank| with_rank(rank, ends)));
        let (mut table, mut joined) = (vec![CLOSES; all.len() * (ends - 1)], Vec::new());
        kernel.within(
            #[inline(always)]
            || {
                for end in 1..ends {
                    joined.clear();
                    let relink = kernel.for_change(Change::Join(0, end), ends - 2);
                    kernel.apply(&[relink], &all, &mut joined);
                    for (row, &rest) in table.chunks_mut(ends - 1).zip(&joined) {
                        if rest != NONE {
                            row[end - 1] = rank(rest, ends - 2, ends - 3) as u16;
                        }
                    }
                }
            },
        );
        table
    })
}
