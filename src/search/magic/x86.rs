//! Lanes in AVX2 and AVX-512.
//!
//! `unsafe` is needed for instructions that a processor may lack. The types of lanes are private,
//! and reach a job only through a `Level`, which exists only once they have been detected. Vectors
//! and arrays of words have the same size and no invalid values, so each may be taken as the other.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::lanes::{Job, Lanes, WIDTH, Words, operators};

#[derive(Clone, Copy, Debug)]
pub struct Level {
    is_wide: bool,
}

impl Level {
    pub fn detect() -> impl Iterator<Item = Self> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let has_avx512 = has_avx2 && is_x86_feature_detected!("avx512f");
        let levels = [has_avx2.then_some(false), has_avx512.then_some(true)];
        levels.into_iter().flatten().map(|is_wide| Self { is_wide })
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        // SAFETY: `detect` found the features that each function enables.
        match self.is_wide {
            true => unsafe { avx512(job) },
            false => unsafe { avx2(job) },
        }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f")]
fn avx512<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2([__m256i; 2]);

macro_rules! by_half {
    ($each:expr, $one:expr, $other:expr) => {
        unsafe { Avx2([$each($one.0[0], $other.0[0]), $each($one.0[1], $other.0[1])]) }
    };
}

operators! { Avx2, by_half, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi32 }

/// For each choice of eight lanes, their places, a byte each.
static PLACES: [u64; 256] = {
    let (mut table, mut chosen) = ([0; 256], 1_usize);
    while chosen < 256 {
        table[chosen] = table[chosen & (chosen - 1)] << 8 | chosen.trailing_zeros() as u64;
        chosen += 1;
    }
    table
};

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([unsafe { _mm256_set1_epi32(word.cast_signed()) }; 2])
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        unsafe { transmute::<Words, Self>(*words) }
    }

    #[inline(always)]
    fn words(self) -> Words {
        unsafe { transmute::<Self, Words>(self) }
    }

    #[inline(always)]
    fn zeros(self) -> Self {
        let zero = Self::splat(0);
        by_half!(_mm256_cmpeq_epi32, self, zero)
    }

    #[inline(always)]
    fn zero_bits(self) -> u32 {
        let [low, high] = self.zeros().0;
        let low = unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(low)) };
        let high = unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(high)) };
        (high << 8 | low).cast_unsigned()
    }

    #[inline(always)]
    fn pack(self, chosen: u32, place: &mut [u32]) {
        let [low, high, ..] = chosen.to_le_bytes();
        for (half, chosen, first) in [(0, low, 0), (1, high, low.count_ones() as usize)] {
            let places = PLACES[usize::from(chosen)].cast_signed();
            let words = unsafe {
                let places = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(places));
                transmute::<__m256i, [u32; 8]>(_mm256_permutevar8x32_epi32(self.0[half], places))
            };
            place[..WIDTH][first..first + 8].copy_from_slice(&words);
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

macro_rules! whole {
    ($each:expr, $one:expr, $other:expr) => {
        Avx512(unsafe { $each($one.0, $other.0) })
    };
}

operators! { Avx512, whole, _mm512_and_epi32, _mm512_or_epi32, _mm512_xor_epi32, _mm512_add_epi32 }

impl Lanes for Avx512 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(unsafe { _mm512_set1_epi32(word.cast_signed()) })
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        unsafe { transmute::<Words, Self>(*words) }
    }

    #[inline(always)]
    fn words(self) -> Words {
        unsafe { transmute::<Self, Words>(self) }
    }

    #[inline(always)]
    fn zeros(self) -> Self {
        Self(unsafe { _mm512_maskz_set1_epi32(self.zero_bits() as u16, -1) })
    }

    #[inline(always)]
    fn zero_bits(self) -> u32 {
        unsafe { _mm512_cmpeq_epi32_mask(self.0, _mm512_setzero_si512()) }.into()
    }

    #[inline(always)]
    fn pack(self, chosen: u32, place: &mut [u32]) {
        let packed = Self(unsafe { _mm512_maskz_compress_epi32(chosen as u16, self.0) });
        place[..WIDTH].copy_from_slice(&packed.words());
    }
}
