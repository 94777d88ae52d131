//! Which ends of a pattern belong to the same path, and what a new edge does to that.
//!
//! Ends are numbered from the lowest bits of the pattern, and a pairing gives each end's mate.

use std::marker::PhantomData;

use super::patterns::scatter;
use super::step::{ENDS, Pattern, WIDEST};

pub trait Pairing: Copy + Ord + Send + Sync + 'static {
    const MOST_ENDS: usize;
    /// The pairing of no ends. With more ends it is no pairing, and stands for a loop closed too soon.
    const NONE: Self;

    fn mate(self, end: usize) -> usize;
    fn from_mates(ends: usize, mate: impl Fn(usize) -> usize) -> Self;
    fn hash(self) -> u64;
}

/// Four bits an end.
impl Pairing for u64 {
    const MOST_ENDS: usize = 16;
    const NONE: Self = 0;

    #[inline(always)]
    fn mate(self, end: usize) -> usize {
        (self >> (4 * end) & 15) as usize
    }

    #[inline(always)]
    fn from_mates(ends: usize, mate: impl Fn(usize) -> usize) -> Self {
        (0..ends).fold(0, |all, end| all | (mate(end) as Self) << (4 * end))
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        scatter(self)
    }
}

/// A byte an end, for the rare boards that need more than 16.
pub type Wide = [u8; 32];

impl Pairing for Wide {
    const MOST_ENDS: usize = WIDEST;
    const NONE: Self = [0; 32];

    fn mate(self, end: usize) -> usize {
        self[end].into()
    }

    #[inline(always)]
    fn from_mates(ends: usize, mate: impl Fn(usize) -> usize) -> Self {
        let mut mates = Self::NONE;
        for (end, entry) in mates.iter_mut().enumerate().take(ends) {
            *entry = mate(end) as u8;
        }
        mates
    }

    fn hash(self) -> u64 {
        let words = self
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word));
        words.fold(0, |hash, word| scatter(hash.rotate_left(29) ^ word))
    }
}

#[inline(always)]
pub fn ends_of(pattern: Pattern) -> usize {
    (pattern & ENDS).count_ones() as usize
}

/// What one edge does to the ends.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// A new path, whose ends get these numbers.
    Begin(usize, usize),
    /// An end moves on, and gets a new number.
    Extend(usize, usize),
    /// Two ends meet.
    Join(usize, usize),
}

impl Change {
    /// For an edge between the nodes with these units. It also adds the edge to the pattern.
    #[inline(always)]
    pub fn of_edge(pattern: &mut Pattern, [one, other]: [Pattern; 2]) -> Self {
        let (before, after) = (*pattern, *pattern + one + other);
        *pattern = after;
        let number =
            |unit: Pattern| ends_of(if before & unit == 0 { after } else { before } & (unit - 1));
        match (before & one != 0, before & other != 0) {
            (false, false) => Self::Begin(number(one), number(other)),
            (true, false) => Self::Extend(number(one), number(other)),
            (false, true) => Self::Extend(number(other), number(one)),
            (true, true) => Self::Join(number(one), number(other)),
        }
    }
}

/// A change to all the pairings of a pattern, spelt out.
#[derive(Clone, Copy)]
pub struct Relink {
    /// How many ends there are afterwards, and the old number of each that is not new.
    pub ends: usize,
    pub old: [Option<u8>; WIDEST],
    /// The new number of each end that stays.
    pub new: [u8; WIDEST],
    pub begun: Option<[usize; 2]>,
    pub joined: Option<[usize; 2]>,
}

impl Relink {
    /// Only gives the ends new numbers.
    pub fn renumbering(new: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut relink = Self {
            ends: 0,
            old: [None; WIDEST],
            new: [0; WIDEST],
            begun: None,
            joined: None,
        };
        for (old, new) in new {
            (relink.old[new], relink.new[old]) = (Some(old as u8), new as u8);
            relink.ends += 1;
        }
        relink
    }

    /// `ends` is how many there are afterwards.
    pub fn new(change: Change, ends: usize) -> Self {
        let without = |one, other| (0..).filter(move |&end| end != one && end != other);
        let within = |&(_, new): &(usize, usize)| new < ends;
        match change {
            Change::Begin(one, other) => Self {
                ends,
                begun: Some([one, other]),
                ..Self::renumbering((0..).zip(without(one, other)).take_while(within))
            },
            Change::Extend(from, to) => {
                let rest = without(from, from).zip(without(to, to));
                Self::renumbering(rest.take_while(within).chain([(from, to)]))
            }
            Change::Join(one, other) => Self {
                joined: Some([one, other]),
                ..Self::renumbering(without(one, other).zip(0..ends))
            },
        }
    }
}

/// The innermost work on pairings. `Portable` says what it is; other kernels do the same faster.
pub trait Kernel: Copy + Send + Sync {
    type Pairing: Pairing;
    type Relink: Copy;

    fn prepare(self, relink: &Relink) -> Self::Relink;

    /// `ends` is how many there are afterwards.
    fn for_change(self, change: Change, ends: usize) -> Self::Relink {
        self.prepare(&Relink::new(change, ends))
    }

    /// The new pairing, and whether a loop has closed, in which case that means nothing.
    fn apply(self, relink: &Self::Relink, pairing: Self::Pairing) -> (Self::Pairing, bool);

    /// For each of `tops`, the total weight of the `bottoms` that make one loop with it.
    /// There must be fewer than 2^32 bottoms.
    fn partners(
        self,
        ends: usize,
        tops: &[Self::Pairing],
        bottoms: &[Self::Pairing],
        weights: &[u32],
        totals: &mut Vec<u64>,
    );

    /// Runs some work, compiled for the kernel's instructions if it is inlined.
    fn within<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Portable<P>(PhantomData<P>);

impl<P: Pairing> Kernel for Portable<P> {
    type Pairing = P;
    type Relink = Relink;

    fn prepare(self, relink: &Relink) -> Relink {
        *relink
    }

    fn apply(self, relink: &Relink, pairing: P) -> (P, bool) {
        let beyond = |end: usize| match relink.joined {
            Some([one, other]) if end == one => pairing.mate(other),
            Some([one, other]) if end == other => pairing.mate(one),
            _ => end,
        };
        let mate = |end: usize| match (relink.old[end], relink.begun) {
            (Some(old), _) => relink.new[beyond(pairing.mate(old.into()))].into(),
            (None, begun) => begun.map_or(0, |[one, other]| one + other - end),
        };
        let closes = (relink.joined).is_some_and(|[one, other]| pairing.mate(one) == other);
        (P::from_mates(relink.ends, mate), closes)
    }

    fn partners(
        self,
        ends: usize,
        tops: &[P],
        bottoms: &[P],
        weights: &[u32],
        totals: &mut Vec<u64>,
    ) {
        totals.extend(tops.iter().map(|top| {
            let total = |(bottom, &weight): (&P, &u32)| {
                // The walk from end 0 must pass along every path before it comes home.
                let (mut end, mut is_whole) = (0, true);
                for _ in 1..ends / 2 {
                    end = top.mate(bottom.mate(end));
                    is_whole &= end != 0;
                }
                u64::from(weight) * u64::from(is_whole)
            };
            bottoms.iter().zip(weights).map(total).sum::<u64>()
        }));
    }
}
