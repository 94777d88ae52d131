//! A frontier packed into one integer.
//!
//! Squares are taken in order, and each chooses its moves to later squares. The chosen moves form
//! stretches of path. All that matters afterwards is what they did to the next few squares, so a
//! state has a slot for each of those, with the square whose turn it is in slot 0. A slot holds:
//!
//! - 0, if no move touches the square;
//! - `FULL`, if it takes no more moves;
//! - `TIP`, if it has one move, and its stretch runs to an end of the tour;
//! - otherwise how many slots on, round the window, the other end of its stretch lies. Distances
//!   do not change as the window slides, so each frontier has exactly one encoding.
//!
//! The top bit is set once the stretches have become a whole tour.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// An integer that holds a state.
pub trait Key:
    Copy
    + Ord
    + Send
    + Sync
    + From<u8>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const SLOT_BITS: usize;
    /// Few enough that every distance is less than `TIP`, and that the top bit is free.
    const SLOTS: usize;
    /// The lowest bit of each slot.
    const ONES: Self;
    const TOP: Self;

    fn low_bits(self) -> u64;
    fn bits_set(self) -> u32;
}

macro_rules! key {
    ($integer:ty, $slot_bits:expr, $slots:expr) => {
        impl Key for $integer {
            const SLOT_BITS: usize = $slot_bits;
            const SLOTS: usize = $slots;
            const ONES: Self = ((1 << ($slot_bits * $slots)) - 1) / ((1 << $slot_bits) - 1);
            const TOP: Self = 1 << (Self::BITS - 1);

            #[inline]
            fn low_bits(self) -> u64 {
                self as u64
            }

            #[inline]
            fn bits_set(self) -> u32 {
                self.count_ones()
            }
        }
    };
}

key!(u64, 4, 14);
key!(u128, 5, 25);

/// Where a stretch of path stops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Slot(usize),
    /// At an end of the tour.
    Tip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frontier<K>(K);

impl<K: Key> Frontier<K> {
    const FULL: u8 = (1 << K::SLOT_BITS) - 1;
    const TIP: u8 = Self::FULL - 1;

    /// Before the first square.
    pub fn blank() -> Self {
        Self(K::from(0))
    }

    /// A whole tour of the squares so far, which touches no later square.
    pub fn toured() -> Self {
        Self(K::TOP)
    }

    /// Well mixed in its high bits.
    #[inline]
    pub fn hash(self) -> u64 {
        let folded = self.0.low_bits() ^ (self.0 >> 32 >> 32).low_bits();
        folded.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Shows `visit` the next state for each way to give slot 0 its moves, among `targets`.
    #[inline]
    pub fn advance(self, targets: &[usize], is_closed: bool, mut visit: impl FnMut(Self)) {
        let mut finish = |state: Self, targets: &[usize]| {
            for &target in targets {
                if let Some(next) = state.with_move(target, is_closed) {
                    visit(next.slid());
                }
            }
            if let Some(next) = state.with_tip(is_closed) {
                visit(next.slid());
            }
        };
        match self.slot(0) {
            code if code == Self::FULL => visit(self.slid()),
            // The tour is whole, and has missed this square.
            _ if self.0 >= K::TOP => {}
            0 => {
                for (index, &target) in targets.iter().enumerate() {
                    if let Some(half) = self.with_move(target, is_closed) {
                        finish(half, &targets[index + 1..]);
                    }
                }
                // The tour of a single square has both of its ends there.
                if self == Self::blank() && !is_closed {
                    visit(Self::toured());
                }
            }
            _ => finish(self, targets),
        }
    }

    /// The same for a path of two squares or more that must have an end in slot 0.
    pub fn advance_as_end(self, targets: &[usize], mut visit: impl FnMut(Self)) {
        let mut end = |state: Option<Self>| {
            if let Some(next) = state.and_then(|state| state.with_tip(false)) {
                visit(next.slid());
            }
        };
        match self.slot(0) {
            code if code == Self::FULL || self.0 >= K::TOP => {}
            0 => (targets.iter()).for_each(|&target| end(self.with_move(target, false))),
            _ => end(Some(self)),
        }
    }

    /// The state with each touched slot moved to its image.
    #[inline]
    pub fn permuted(self, images: &[usize]) -> Self {
        let mut image = Self(self.0 & K::TOP);
        for (slot, &to) in images.iter().enumerate() {
            let code = match self.slot(slot) {
                0 => continue,
                code if code >= Self::TIP => code,
                code => Self::distance(to, images[Self::beyond(slot, code)]),
            };
            image = image.with_slot(to, code);
        }
        image
    }

    #[inline]
    fn with_move(self, target: usize, is_closed: bool) -> Option<Self> {
        if self.slot(target) == Self::FULL {
            return None;
        }
        let (near, far) = (self.other_end(0), self.other_end(target));
        let state = self.with_slot(0, Self::FULL).with_slot(target, Self::FULL);
        match near == End::Slot(target) {
            // A loop. Where the tour need not close none is wanted, since a closed tour less one
            // move is a tour too.
            true => state.whole().filter(|_| is_closed),
            false => state.with_stretch(near, far),
        }
    }

    /// Makes slot 0 an end of the tour, if the tour is short of one.
    #[inline]
    fn with_tip(self, is_closed: bool) -> Option<Self> {
        if is_closed || self.count(Self::TIP) == 2 {
            return None;
        }
        let state = self.with_slot(0, Self::FULL);
        state.with_stretch(self.other_end(0), End::Tip)
    }

    #[inline]
    fn with_stretch(self, one: End, other: End) -> Option<Self> {
        match (one, other) {
            (End::Tip, End::Tip) => self.whole(),
            (End::Tip, End::Slot(slot)) | (End::Slot(slot), End::Tip) => {
                Some(self.with_slot(slot, Self::TIP))
            }
            (End::Slot(one), End::Slot(other)) => Some(
                self.with_slot(one, Self::distance(one, other))
                    .with_slot(other, Self::distance(other, one)),
            ),
        }
    }

    /// A stretch that can grow no more must be the tour, so no other may be left.
    #[inline]
    fn whole(self) -> Option<Self> {
        (self.count(0) + self.count(Self::FULL) == K::SLOTS).then(|| Self(self.0 | K::TOP))
    }

    /// An untouched square is a stretch by itself, and so its own other end.
    #[inline]
    fn other_end(self, slot: usize) -> End {
        match self.slot(slot) {
            code if code == Self::TIP => End::Tip,
            code => End::Slot(Self::beyond(slot, code)),
        }
    }

    #[inline]
    fn beyond(slot: usize, distance: u8) -> usize {
        let sum = slot + usize::from(distance);
        if sum < K::SLOTS { sum } else { sum - K::SLOTS }
    }

    #[inline]
    fn distance(from: usize, to: usize) -> u8 {
        (if to < from { to + K::SLOTS } else { to } - from) as u8
    }

    /// The state at the next square, once slot 0 has its moves or is a hole.
    #[inline]
    pub fn slid(self) -> Self {
        Self((self.0 & !K::TOP) >> K::SLOT_BITS | self.0 & K::TOP)
    }

    #[inline]
    fn slot(self, slot: usize) -> u8 {
        (self.0 >> (slot * K::SLOT_BITS)).low_bits() as u8 & Self::FULL
    }

    #[inline]
    fn with_slot(self, slot: usize, code: u8) -> Self {
        let shift = slot * K::SLOT_BITS;
        Self(self.0 & !(K::from(Self::FULL) << shift) | K::from(code) << shift)
    }

    /// How many slots hold a code.
    #[inline]
    fn count(self, code: u8) -> usize {
        let mut matches = K::ONES;
        for bit in 0..K::SLOT_BITS {
            let bits = self.0 >> bit;
            matches = matches & if code >> bit & 1 == 1 { bits } else { !bits };
        }
        matches.bits_set() as usize
    }
}
