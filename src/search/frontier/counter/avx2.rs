//! The kernel for processors with AVX2. A pairing is a table of 16 bytes, so one shuffle looks up
//! every end's mate at once.
//!
//! `unsafe` is needed to call code that is compiled for instructions which a processor may lack.
//! An `Avx2` exists only once they have been detected.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::array;
use std::sync::LazyLock;

use super::pairing::{Change, Kernel, Pairing, Relink};

/// A shuffle gives 0 for this index.
const NOTHING: u8 = 0x80;
/// Bottoms are unpacked this many at a time, which stay in the fastest cache.
const TILE: usize = 256;

#[derive(Clone, Copy)]
pub struct Avx2 {
    /// Each kind of change, by its two ends. They are made for 16 ends, and a mask suits them to fewer.
    changes: &'static [[[Shuffles; 16]; 16]; 3],
    has_avx512: bool,
}

#[derive(Clone, Copy)]
pub struct Shuffles {
    /// Takes each of two joined ends to the other, and every other end to nothing.
    across: __m128i,
    new: __m128i,
    old: __m128i,
    begun: __m128i,
    kept: u64,
}

static CHANGES: LazyLock<Box<[[[Shuffles; 16]; 16]; 3]>> = LazyLock::new(|| {
    let table = |change: fn(usize, usize) -> Change, ends| {
        let shuffles = |one, other| Shuffles::new(&Relink::new(change(one, other), ends));
        array::from_fn(|one| array::from_fn(|other| shuffles(one, other)))
    };
    Box::new([
        table(Change::Begin, 16),
        table(Change::Extend, 16),
        table(Change::Join, 14),
    ])
});

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        is_present.then(|| Self {
            changes: &CHANGES,
            has_avx512: is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vpopcntdq"),
        })
    }
}

impl Shuffles {
    fn new(relink: &Relink) -> Self {
        let other_of = |pair: Option<[usize; 2]>, end| {
            pair.filter(|pair| pair.contains(&end))
                .map(|[one, other]| one + other - end)
        };
        Self {
            across: table(|end| other_of(relink.joined, end).map_or(NOTHING, |other| other as u8)),
            new: table(|end| relink.new[end]),
            old: table(|end| relink.old[end].unwrap_or(NOTHING)),
            begun: table(|end| other_of(relink.begun, end).unwrap_or(0) as u8),
            kept: mask(relink.ends),
        }
    }
}

fn table(entry: impl Fn(usize) -> u8) -> __m128i {
    let bytes = u128::from_le_bytes(array::from_fn(entry));
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_set_epi64x((bytes >> 64) as i64, bytes as i64) }
}

#[inline(always)]
fn mask(ends: usize) -> u64 {
    !u64::MAX.unbounded_shl(4 * ends as u32)
}

impl Kernel for Avx2 {
    type Relink = Shuffles;

    fn prepare(self, relink: &Relink) -> Shuffles {
        Shuffles::new(relink)
    }

    #[inline(always)]
    fn for_change(self, change: Change, ends: usize) -> Shuffles {
        let [kind, one, other] = change.numbers();
        Shuffles {
            kept: mask(ends),
            ..self.changes[kind][one][other]
        }
    }

    #[inline(always)]
    fn apply<const N: usize>(
        self,
        relinks: &[Shuffles; N],
        pairings: &[Pairing],
        moved: &mut Vec<Pairing>,
    ) {
        // SAFETY: `self` shows that the instructions were detected.
        unsafe { relink(relinks, pairings, moved) }
    }

    fn partners(
        self,
        ends: usize,
        tops: &[u64],
        bottoms: &[u64],
        weights: &[u32],
        totals: &mut Vec<u64>,
    ) {
        let first = totals.len();
        totals.resize(first + tops.len(), 0);
        for (bottoms, weights) in bottoms.chunks(TILE).zip(weights.chunks(TILE)) {
            let partners = match ends / 2 {
                ..=3 => partners::<1>,
                4 | 5 => partners::<2>,
                6 | 7 => partners::<3>,
                _ => partners::<4>,
            };
            // SAFETY: `self` shows that the instructions were detected.
            unsafe { partners(ends, tops, bottoms, weights, &mut totals[first..]) };
        }
    }

    #[inline(always)]
    fn within<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` shows that the instructions were detected.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn widest<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(
            enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq,popcnt,bmi1,bmi2"
        )]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        match self.has_avx512 {
            // SAFETY: the instructions were detected.
            true => unsafe { run(work) },
            false => self.within(work),
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn unpack(pairing: u64) -> __m128i {
    let packed = _mm_cvtsi64_si128(pairing as i64);
    _mm_and_si128(
        _mm_unpacklo_epi8(packed, _mm_srli_epi64::<4>(packed)),
        _mm_set1_epi8(15),
    )
}

/// Four pairings go at once, as two tables in each of two vectors.
#[inline]
#[target_feature(enable = "avx2")]
fn relink<const N: usize>(relinks: &[Shuffles; N], pairings: &[Pairing], moved: &mut Vec<Pairing>) {
    let (zero, twice) = (_mm256_setzero_si256(), |table| {
        _mm256_broadcastsi128_si256(table)
    });
    let (ends, kept) = (
        twice(_mm_set_epi64x(0x0f0e_0d0c_0b0a_0908, 0x0706_0504_0302_0100)),
        _mm256_set1_epi64x(relinks[N - 1].kept as i64),
    );
    let relinked = |mates| {
        let (mut mates, mut closed) = (_mm256_and_si256(mates, _mm256_set1_epi8(15)), zero);
        for relink in relinks {
            // A path that ended at a joined end now runs on to the mate of the other.
            let across = _mm256_shuffle_epi8(twice(relink.across), mates);
            closed = _mm256_or_si256(closed, _mm256_cmpeq_epi8(across, ends));
            mates = _mm256_blendv_epi8(_mm256_shuffle_epi8(mates, across), mates, across);
            mates = _mm256_shuffle_epi8(twice(relink.new), mates);
            mates = _mm256_shuffle_epi8(mates, twice(relink.old));
            mates = _mm256_or_si256(mates, twice(relink.begun));
        }
        (
            _mm256_maddubs_epi16(mates, _mm256_set1_epi16(0x1001)),
            closed,
        )
    };
    let (length, count) = (moved.len(), pairings.len());
    moved.reserve(count + 3);
    for first in (0..count.div_ceil(4)).map(|four| 4 * four) {
        let left = _mm256_set1_epi64x((count - first) as i64);
        let present = _mm256_cmpgt_epi64(left, _mm256_set_epi64x(3, 2, 1, 0));
        // SAFETY: the mask reads only what lies within the slice.
        let packed = unsafe { _mm256_maskload_epi64(pairings.as_ptr().add(first).cast(), present) };
        let odd = _mm256_srli_epi64::<4>(packed);
        let low = relinked(_mm256_unpacklo_epi8(packed, odd));
        let high = relinked(_mm256_unpackhi_epi8(packed, odd));
        let is_open = _mm256_cmpeq_epi64(_mm256_packs_epi16(low.1, high.1), zero);
        let four = _mm256_and_si256(
            _mm256_packus_epi16(low.0, high.0),
            _mm256_and_si256(is_open, kept),
        );
        // SAFETY: there is room for three more than `count`.
        unsafe { _mm256_storeu_si256(moved.as_mut_ptr().add(length + first).cast(), four) };
    }
    // SAFETY: that many have just been written.
    unsafe { moved.set_len(length + count) };
}

/// A turn goes along a path of the bottom and then one of the top. With several loops, the shortest
/// has at most half the paths, so some end comes home within `HALF` turns. Two bottoms go at once.
#[target_feature(enable = "avx2")]
fn partners<const HALF: usize>(
    ends: usize,
    tops: &[u64],
    bottoms: &[u64],
    weights: &[u32],
    totals: &mut [u64],
) {
    let zero = _mm256_setzero_si256();
    let mut tile = [std::mem::MaybeUninit::<[__m256i; 2]>::uninit(); TILE / 2];
    let mut length = 0;
    for (two, weights) in bottoms.chunks(2).zip(weights.chunks(2)) {
        let second = weights.get(1).copied().unwrap_or(0);
        tile[length].write([
            _mm256_set_m128i(unpack(two[two.len() - 1]), unpack(two[0])),
            _mm256_set_epi64x(0, second.into(), 0, weights[0].into()),
        ]);
        length += 1;
    }
    // SAFETY: that many entries have just been written.
    let tile = unsafe { tile[..length].assume_init_ref() };
    // A single path always makes a loop.
    let homes = table(|end| {
        if end < ends && ends > 2 {
            end as u8
        } else {
            NOTHING
        }
    });
    let homes = _mm256_broadcastsi128_si256(homes);
    for (&top, total) in tops.iter().zip(totals) {
        let (top, mut sums) = (_mm256_broadcastsi128_si256(unpack(top)), zero);
        for &[bottom, weights] in tile {
            let turn = _mm256_shuffle_epi8(top, bottom);
            let (mut reached, mut early) = (turn, zero);
            for turns in 1..=HALF {
                // An end that is home after some turns is also home after twice as many.
                if 2 * turns > HALF {
                    early = _mm256_or_si256(early, _mm256_cmpeq_epi8(reached, homes));
                }
                reached = _mm256_shuffle_epi8(turn, reached);
            }
            let early = _mm256_or_si256(early, _mm256_bsrli_epi128::<8>(early));
            let is_whole = _mm256_cmpeq_epi64(early, zero);
            sums = _mm256_add_epi64(sums, _mm256_and_si256(is_whole, weights));
        }
        *total += (_mm256_extract_epi64::<0>(sums) + _mm256_extract_epi64::<2>(sums)) as u64;
    }
}
