//! Which choices of D leave room for the moves of a tour, sixteen at a time.
//!
//! A tour's moves match A with B, B with C and C with D, and all but one of D with A. A matching is
//! sought among *rows*: for each dark square, the light squares that it may be matched with.

use super::lanes::{Job, Lanes, WIDTH, first_lanes};
use super::problem::{Problem, RUNS, Set, members};

/// Rounds of forcing for a first look at each matching, and for the pairs that pass all of those.
const ROUNDS: [usize; 2] = [2, 4];

/// A choice of D, and the rows that are left of A to B, C to B, C to D, and A to D.
#[derive(Clone, Copy)]
pub struct Pair {
    pub d: Set,
    pub rows: [[Set; RUNS]; 4],
}

pub struct Sieve<'a> {
    pub problem: &'a Problem,
    pub a: Set,
    pub lasts: &'a [Set],
    pub scratch: &'a mut [Vec<Set>; 2],
    /// It is given the pairs that pass.
    pub pairs: &'a mut Vec<Pair>,
}

impl Job for Sieve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let (runs, all) = (self.problem.runs, self.problem.all());
        let [from_a, from_c] = [self.a, all ^ self.a].map(|set| {
            let mut near = [0; RUNS];
            for (row, square) in near.iter_mut().zip(members(set)) {
                *row = self.problem.near[0][square];
            }
            near
        });
        // Each matching's dark squares, and what turns D into its light ones.
        let matchings = [(&from_a, all), (&from_c, all), (&from_c, 0), (&from_a, 0)];
        let [mut lasts, mut kept] = self.scratch.each_mut();
        let mut count = self.lasts.len();
        lasts.clear();
        lasts.extend(self.lasts.iter().chain(&[0; WIDTH]));
        kept.resize(lasts.len(), 0);
        let mut rows = [V::splat(0); RUNS];
        let rows = &mut rows[..runs];
        for (stage, (near, flip)) in matchings.into_iter().enumerate() {
            let mut passed = 0;
            for first in (0..count).step_by(WIDTH) {
                let (d, filled) = load::<V>(lasts, first, count);
                let light = d ^ V::splat(flip);
                restrict(rows, near, light);
                let live = match stage {
                    3 => filled & nearly_matches(rows),
                    _ => filled & force(rows, light, ROUNDS[0]),
                };
                d.pack(live, &mut kept[passed..]);
                passed += live.count_ones() as usize;
            }
            (lasts, kept, count) = (kept, lasts, passed);
        }
        self.pairs.clear();
        let mut forced = [[[0; WIDTH]; RUNS]; 3];
        for first in (0..count).step_by(WIDTH) {
            let (d, mut live) = load::<V>(lasts, first, count);
            for (forced, (near, flip)) in forced.iter_mut().zip(matchings) {
                let light = d ^ V::splat(flip);
                restrict(rows, near, light);
                live &= force(rows, light, ROUNDS[1]);
                for (words, row) in forced.iter_mut().zip(&*rows) {
                    *words = row.words();
                }
            }
            for lane in members(live) {
                let mut rows = [[0; RUNS]; 4];
                for (row, words) in rows
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(forced.as_flattened())
                {
                    *row = words[lane % WIDTH];
                }
                let d = lasts[first + lane];
                rows[3] = from_a.map(|near| near & d);
                self.pairs.push(Pair { d, rows });
            }
        }
    }
}

/// Some sets of a padded list, and a bit for each lane that is before its end.
#[inline(always)]
fn load<V: Lanes>(sets: &[Set], first: usize, end: usize) -> (V, u32) {
    let words = sets[first..].first_chunk().expect("the list is padded");
    (V::load(words), first_lanes(end - first))
}

#[inline(always)]
fn restrict<V: Lanes>(rows: &mut [V], near: &[Set; RUNS], light: V) {
    for (row, &near) in rows.iter_mut().zip(near) {
        *row = V::splat(near) & light;
    }
}

/// Takes out moves that are in no perfect matching, and gives the lanes that may still have one.
///
/// A square with one move must use it, so the square at its other end can use no other.
#[inline(always)]
fn force<V: Lanes>(rows: &mut [V], light: V, rounds: usize) -> u32 {
    let zero = V::splat(0);
    let mut faults = zero;
    for _ in 0..rounds {
        let (mut taken, mut once, mut twice) = (zero, zero, zero);
        for &row in &*rows {
            twice = twice | once & row;
            once = once | row;
        }
        faults = faults | once ^ light;
        for row in &mut *rows {
            let own = *row & !twice;
            faults = faults | own.rest();
            *row = own | *row & own.zeros();
            let lone = *row & row.rest().zeros();
            faults = faults | taken & lone;
            taken = taken | lone;
        }
        for row in &mut *rows {
            *row = *row & !(taken & !row.rest().zeros());
            faults = faults | row.zeros();
        }
    }
    faults.zero_bits()
}

/// The lanes that may have a matching of all the rows but one.
///
/// Some largest matching uses the move of a square that has only one. When all such are made, it
/// can gain no more moves than either colour has squares that can still move.
#[inline(always)]
fn nearly_matches<V: Lanes>(rows: &mut [V]) -> u32 {
    let zero = V::splat(0);
    let (mut taken, mut once, mut twice, mut movable) = (zero, zero, !zero, zero);
    for _ in 0..ROUNDS[1] {
        let single = !twice;
        (once, twice, movable) = (zero, zero, zero);
        for row in &mut *rows {
            let open = *row & !taken;
            let own = open & single;
            let made = own ^ own.rest() | open & open.rest().zeros();
            taken = taken | made;
            *row = open & made.zeros();
            twice = twice | once & *row;
            once = once | *row;
            movable = movable + (V::splat(1) & !row.zeros());
        }
    }
    let (taken, reached, movable) = (taken.words(), (once & !taken).words(), movable.words());
    let mut live = 0;
    for lane in 0..WIDTH {
        let most = taken[lane].count_ones() + reached[lane].count_ones().min(movable[lane]);
        live |= u32::from(most as usize + 1 >= rows.len()) << lane;
    }
    live
}
