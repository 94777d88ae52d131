//! Numbering the pairings of a few ends, so that a change to one is a look-up in a table.

use std::sync::OnceLock;

use super::pairing::{Change, Kernel, NONE, Pairing, mate, pack};

/// Up to this many ends, states hold ranks instead of pairings. Their tables take 5 MB at most.
pub const TABLED: usize = 12;
/// Up to this many ends, a sum for every rank fits the cache.
pub const RANKED: usize = 14;

/// How many pairings there are, up to [`RANKED`] ends. As a rank, it stands for a loop closed too soon.
#[inline(always)]
pub fn pairing_count(ends: usize) -> usize {
    [1, 1, 3, 15, 105, 945, 10_395, 135_135][ends / 2]
}

/// Each digit, the lowest first, says which of the ends that are left is the mate of the least.
#[inline(always)]
pub fn rank(pairing: Pairing, ends: usize) -> usize {
    let (mut left, mut rank, mut scale) = ((1_u32 << ends) - 1, 0, 1);
    for paths in (1..ends as u32 / 2).rev() {
        let mate = 1 << mate(pairing, left.trailing_zeros() as usize);
        left &= left - 1;
        rank += scale * (left & (mate - 1)).count_ones();
        left ^= mate;
        scale *= 2 * paths + 1;
    }
    match pairing {
        NONE => pairing_count(ends),
        _ => rank as usize,
    }
}

/// Replaces pairings by their ranks. With a constant number of ends, a compiler can use vectors.
pub fn rank_all<K: Kernel>(kernel: K, ends: usize, pairings: &mut [Pairing]) {
    #[inline(always)]
    fn each(ends: usize, pairings: &mut [Pairing]) {
        for pairing in pairings {
            *pairing = rank(*pairing, ends) as u64;
        }
    }
    kernel.widest(
        #[inline(always)]
        || match ends {
            TABLED => each(TABLED, pairings),
            RANKED => each(RANKED, pairings),
            _ => each(ends, pairings),
        },
    );
}

/// The pairing of each rank.
pub fn pairings(ends: usize) -> &'static [Pairing] {
    static LISTS: [OnceLock<Vec<Pairing>>; RANKED / 2 + 1] = [const { OnceLock::new() }; _];
    let with_rank = |mut rank: usize| {
        let (mut left, mut mates): ([u8; RANKED], _) =
            (std::array::from_fn(|at| at as u8), [0; 32]);
        for least in (0..ends).step_by(2) {
            let base = ends - least - 1;
            left[least + 1..=least + 1 + rank % base].rotate_right(1);
            let [one, other] = [left[least], left[least + 1]];
            (mates[usize::from(one)], mates[usize::from(other)]) = (other, one);
            rank /= base;
        }
        pack(ends, &mates)
    };
    LISTS[ends / 2].get_or_init(|| (0..pairing_count(ends)).map(with_rank).collect())
}

/// What a change makes of each rank, that of a closed loop too. `ends` is how many there are
/// afterwards, and there are at most [`TABLED`] both then and before.
#[inline(always)]
pub fn table<K: Kernel>(kernel: K, change: Change, ends: usize) -> &'static [u16] {
    static TABLES: [OnceLock<Box<[u16]>>; (TABLED / 2 + 1) * 3 * TABLED * TABLED] =
        [const { OnceLock::new() }; _];
    let [kind, one, other] = change.numbers();
    TABLES[((ends / 2 * 3 + kind) * TABLED + one) * TABLED + other].get_or_init(|| {
        let (before, mut moved) = (pairings(ends + 2 * kind - 2), Vec::new());
        kernel.apply(&[kernel.for_change(change, ends)], before, &mut moved);
        moved.push(NONE);
        rank_all(kernel, ends, &mut moved);
        moved.iter().map(|&rank| rank as u16).collect()
    })
}

/// The table that changes nothing.
pub static UNCHANGED: [u16; 10_395] = {
    let (mut ranks, mut rank) = ([0; _], 0);
    while rank < ranks.len() {
        ranks[rank] = rank as u16;
        rank += 1;
    }
    ranks
};
