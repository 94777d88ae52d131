//! Which ends of a pattern belong to the same path, and what a new edge does to that.
//!
//! Ends are numbered from the lowest bits of the pattern, and a pairing gives each end's mate.

use std::hint::select_unpredictable;

use super::step::{ENDS, Pattern, WIDEST};

/// Up to [`NARROW`] ends, it has four bits for each end's mate. Beyond that, see [`pack`].
pub type Pairing = u64;
/// Each end's mate.
pub type Mates = [u8; 32];

/// The most ends that the vector kernels take.
pub const NARROW: usize = 16;
/// The pairing of no ends. With more ends it is no pairing, and stands for a loop closed too soon.
pub const NONE: Pairing = 0;

/// Only for narrow pairings.
#[inline(always)]
pub fn mate(pairing: Pairing, end: usize) -> usize {
    (pairing >> (4 * end) & 15) as usize
}

/// A wide pairing has one field for each path. The last of a list of the ends is taken off it, and the
/// field says where in the list its mate is, whose place is then filled from the back. With 30 ends
/// that makes 60 bits, and a leading 1 tells it from `NONE`.
#[inline(always)]
pub fn pack(ends: usize, mates: &Mates) -> Pairing {
    if ends <= NARROW {
        return (0..ends).fold(0, |all, end| all | Pairing::from(mates[end]) << (4 * end));
    }
    let (mut list, mut places, mut pairing, mut shift) = (IN_ORDER, IN_ORDER, 1 << 63, 0);
    for last in (1..ends).rev().step_by(2) {
        let place = places[at(mates[at(list[last])])];
        list[at(place)] = list[last - 1];
        places[at(list[at(place)])] = place;
        pairing |= Pairing::from(place) << shift;
        shift += last.ilog2() + 1;
    }
    pairing
}

#[inline(always)]
pub fn unpack(ends: usize, mut pairing: Pairing) -> Mates {
    if ends <= NARROW {
        return std::array::from_fn(|end| mate(pairing, end % NARROW) as u8);
    }
    let (mut list, mut mates) = (IN_ORDER, [0; 32]);
    for last in (1..ends).rev().step_by(2) {
        let bits = last.ilog2() + 1;
        let place = at((pairing & ((1 << bits) - 1)) as u8);
        (mates[at(list[last])], mates[at(list[place])]) = (list[place], list[last]);
        list[place] = list[last - 1];
        pairing >>= bits;
    }
    mates
}

/// The rest of a pairing, if it pairs end 0 with `other`.
#[inline(always)]
pub fn without_path(ends: usize, pairing: Pairing, other: usize) -> Option<Pairing> {
    if ends <= NARROW && mate(pairing, 0) != other {
        return None;
    }
    let mates = unpack(ends, pairing);
    (at(mates[0]) == other).then(|| {
        let rest = std::array::from_fn(|end| {
            let mate = mates[(end + 1 + usize::from(end + 1 >= other)) % 32];
            mate.wrapping_sub(1 + u8::from(at(mate) > other))
        });
        pack(ends - 2, &rest)
    })
}

const IN_ORDER: Mates = {
    let (mut ends, mut end) = ([0; 32], 0);
    while end < ends.len() {
        ends[end] = end as u8;
        end += 1;
    }
    ends
};

/// An end as an index that needs no check.
#[inline(always)]
fn at(end: u8) -> usize {
    usize::from(end) % 32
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
        let number = |unit: Pattern| {
            ends_of(select_unpredictable(before & unit == 0, after, before) & (unit - 1))
        };
        let (is_end, numbers) = (
            [one, other].map(|unit| before & unit != 0),
            (number(one), number(other)),
        );
        let (one, other) =
            select_unpredictable(!is_end[0] & is_end[1], (numbers.1, numbers.0), numbers);
        [
            Self::Begin(one, other),
            Self::Extend(one, other),
            Self::Join(one, other),
        ][usize::from(is_end[0]) + usize::from(is_end[1])]
    }

    /// How many of its two nodes were ends already, and the numbers that it has.
    #[inline(always)]
    pub fn numbers(self) -> [usize; 3] {
        match self {
            Self::Begin(one, other) => [0, one, other],
            Self::Extend(from, to) => [1, from, to],
            Self::Join(one, other) => [2, one, other],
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

    /// How many ends there are beforehand.
    fn before(&self) -> usize {
        self.ends + 2 * usize::from(self.joined.is_some()) - 2 * usize::from(self.begun.is_some())
    }

    /// [`Kernel::apply`] for pairings of any width.
    #[inline(always)]
    pub fn apply<K: Kernel>(&self, kernel: K, pairings: &[Pairing], moved: &mut Vec<Pairing>) {
        match self.ends.max(self.before()) <= NARROW {
            true => kernel.apply(&[kernel.prepare(self)], pairings, moved),
            false => Portable.apply(&[*self], pairings, moved),
        }
    }

    /// Nothing if a loop closes.
    #[inline(always)]
    fn of_mates(&self, mut mates: Mates) -> Option<Mates> {
        if let Some([one, other]) = self.joined {
            let far = [mates[one], mates[other]];
            (at(far[0]) != other).then_some(())?;
            (mates[at(far[0])], mates[at(far[1])]) = (far[1], far[0]);
        }
        let mut moved = [0; 32];
        for (mate, old) in moved.iter_mut().zip(&self.old[..self.ends]) {
            *mate = old.map_or(0, |old| self.new[usize::from(mates[at(old)])]);
        }
        if let Some([one, other]) = self.begun {
            (moved[one], moved[other]) = (other as u8, one as u8);
        }
        Some(moved)
    }
}

/// The innermost work on pairings. `Portable` says what it is; other kernels do the same faster,
/// for narrow pairings only.
pub trait Kernel: Copy + Send + Sync {
    type Relink: Copy;

    fn prepare(self, relink: &Relink) -> Self::Relink;

    /// `ends` is how many there are afterwards.
    fn for_change(self, change: Change, ends: usize) -> Self::Relink {
        self.prepare(&Relink::new(change, ends))
    }

    /// Appends what one or more relinks in turn make of each pairing, or `NONE` if they close a loop.
    fn apply<const N: usize>(
        self,
        relinks: &[Self::Relink; N],
        pairings: &[Pairing],
        moved: &mut Vec<Pairing>,
    );

    /// For each of `tops`, the total weight of the `bottoms` that make one loop with it.
    /// There must be fewer than 2^32 bottoms, and they must be narrow.
    fn partners(
        self,
        ends: usize,
        tops: &[Pairing],
        bottoms: &[Pairing],
        weights: &[u32],
        totals: &mut Vec<u64>,
    );

    /// Runs some work, compiled for the kernel's instructions if it is inlined.
    fn within<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// The same for long, plain loops, which gain from the widest vectors that there are.
    fn widest<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    type Relink = Relink;

    fn prepare(self, relink: &Relink) -> Relink {
        *relink
    }

    fn apply<const N: usize>(
        self,
        relinks: &[Relink; N],
        pairings: &[Pairing],
        moved: &mut Vec<Pairing>,
    ) {
        moved.extend(pairings.iter().map(|&pairing| {
            let mates = unpack(relinks[0].before(), pairing);
            let mates = (relinks.iter()).try_fold(mates, |mates, relink| relink.of_mates(mates));
            mates.map_or(NONE, |mates| pack(relinks[N - 1].ends, &mates))
        }));
    }

    fn partners(
        self,
        ends: usize,
        tops: &[Pairing],
        bottoms: &[Pairing],
        weights: &[u32],
        totals: &mut Vec<u64>,
    ) {
        totals.extend(tops.iter().map(|top| {
            let total = |(bottom, &weight): (&Pairing, &u32)| {
                // The walk from end 0 must pass along every path before it comes home.
                let (mut end, mut is_whole) = (0, true);
                for _ in 1..ends / 2 {
                    end = mate(*top, mate(*bottom, end));
                    is_whole &= end != 0;
                }
                u64::from(weight) * u64::from(is_whole)
            };
            bottoms.iter().zip(weights).map(total).sum::<u64>()
        }));
    }
}
