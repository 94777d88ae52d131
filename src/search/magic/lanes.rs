//! Sixteen words at a time, and the portable form of that.
//!
//! A `Job` is written once over `Lanes`, and each kernel compiles it for its own instructions. All
//! have as many lanes, so they do the same work and find tours in the same order.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not};

pub const WIDTH: usize = 16;
pub type Words = [u32; WIDTH];

/// Words to which the operators apply one by one. Sums wrap.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
{
    fn splat(word: u32) -> Self;
    fn load(words: &Words) -> Self;
    fn words(self) -> Words;
    /// All ones in the lanes that are zero, and zero in the others.
    fn zeros(self) -> Self;
    /// A bit for each lane that is zero.
    fn zero_bits(self) -> u32;
    /// Writes the chosen lanes, in order. It needs room for all, and may overwrite that much.
    fn pack(self, chosen: u32, place: &mut [u32]);

    /// All ones in the lanes whose bits are set, and zero in the others.
    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        !(Self::splat(bits) & Self::load(&std::array::from_fn(|lane| 1 << lane))).zeros()
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn nonzero_bits(self) -> u32 {
        self.zero_bits() ^ first_lanes(WIDTH)
    }

    /// Each lane without its lowest bit.
    #[inline(always)]
    fn rest(self) -> Self {
        self & (self + Self::splat(!0))
    }
}

/// Work on lanes. `run`, and whatever it calls with lanes, must be `#[inline(always)]` and use them
/// in no closure, or it is not compiled for the kernel's instructions and is slow.
pub trait Job {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// A bit for each of the first `count` lanes, or for all.
#[inline(always)]
pub fn first_lanes(count: usize) -> u32 {
    (1 << count.min(WIDTH)) - 1
}

/// Implements the operators, given a macro that applies a function to each pair of parts.
macro_rules! operators {
    ($lanes:ident, $zip:ident, $and:expr, $or:expr, $xor:expr, $add:expr) => {
        operators!($lanes, $zip: BitAnd bitand $and);
        operators!($lanes, $zip: BitOr bitor $or);
        operators!($lanes, $zip: BitXor bitxor $xor);
        operators!($lanes, $zip: Add add $add);

        impl std::ops::Not for $lanes {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
    ($lanes:ident, $zip:ident: $operator:ident $method:ident $each:expr) => {
        impl std::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                $zip!($each, self, other)
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

#[derive(Clone, Copy)]
pub struct Portable(Words);

impl Portable {
    /// WebAssembly would spell out sixteen operations at every use, and grow for little gain.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn zip(mut self, other: &Self, each: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = each(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! by_word {
    ($each:expr, $one:expr, $other:expr) => {
        $one.zip(&$other, $each)
    };
}

operators! { Portable, by_word, u32::bitand, u32::bitor, u32::bitxor, u32::wrapping_add }

impl Lanes for Portable {
    #[inline]
    fn splat(word: u32) -> Self {
        Self([word; WIDTH])
    }

    #[inline]
    fn load(words: &Words) -> Self {
        Self(*words)
    }

    #[inline]
    fn words(self) -> Words {
        self.0
    }

    #[inline]
    fn zeros(self) -> Self {
        self.zip(&self, |word, _| if word == 0 { !0 } else { 0 })
    }

    fn zero_bits(self) -> u32 {
        (self.0.iter().rev()).fold(0, |bits, &word| bits << 1 | u32::from(word == 0))
    }

    fn pack(self, chosen: u32, place: &mut [u32]) {
        let mut count = 0;
        for (lane, word) in self.0.into_iter().enumerate() {
            place[count] = word;
            count += (chosen >> lane & 1) as usize;
        }
    }
}
