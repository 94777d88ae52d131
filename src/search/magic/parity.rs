//! Linear systems over GF(2), one to a lane, whose unknowns are the runs.
//!
//! A word stands for a sum of runs. Its low bits say which, and its high bits say in which equations
//! the sum is odd. So the lesser of `word` and `word ^ column` lacks the column's highest bit, and
//! that is a step of Gaussian elimination.

use super::equations::FIRST_EQUATION;
use super::lanes::Lanes;

/// The last run is taken as even. Flipping every run gives another solution, with the same tours.
pub const UNKNOWNS: usize = FIRST_EQUATION;
const EQUATIONS: u32 = !0 << FIRST_EQUATION;

/// Goes through every lane's solutions by a Gray code, which adds one free sum at each step.
pub struct Solutions<V> {
    /// The lanes that have a solution in `marks`.
    pub live: u32,
    /// The marks of its odd runs.
    pub marks: V,
    /// How many solutions those lanes have had, with this one.
    count: u32,
    /// The greatest free sum that has been used.
    latest: V,
}

/// Each run's word and its mark. A run that is no unknown has a word of zero.
pub struct System<V> {
    pub columns: [V; UNKNOWNS],
    pub marks: [V; UNKNOWNS],
}

impl<V: Lanes> System<V> {
    /// Leaves each column with an equation of its own, or else as a free sum, which is even in all.
    #[inline(always)]
    pub fn solve(&mut self, sides: V, lanes: u32) -> Solutions<V> {
        // Spelt out, so that each loop has a fixed length and is unrolled.
        macro_rules! reduce {
            ($($run:literal)*) => {$(
                self.columns[$run] = self.reduced::<$run>(self.columns[$run]);
            )*};
        }
        reduce!(1 2 3 4 5 6 7 8 9 10 11 12 13 14);
        let rest = self.reduced::<UNKNOWNS>(sides);
        Solutions {
            live: lanes & (rest & V::splat(EQUATIONS)).zero_bits(),
            marks: self.marks_of(rest),
            count: 1,
            latest: V::splat(0),
        }
    }

    #[inline(always)]
    fn reduced<const N: usize>(&self, mut word: V) -> V {
        for run in 0..N {
            word = word.min(word ^ self.columns[run]);
        }
        word
    }

    #[inline(always)]
    fn marks_of(&self, sum: V) -> V {
        let mut marks = V::splat(0);
        for run in 0..UNKNOWNS {
            marks = marks ^ self.marks[run] & !(sum & V::splat(1 << run)).zeros();
        }
        marks
    }

    /// Moves on to the next solutions. `free` keeps the marks of the free sums that have been used.
    #[inline(always)]
    pub fn advance(&self, solutions: &mut Solutions<V>, free: &mut [V; UNKNOWNS + 1]) {
        let index = solutions.count.trailing_zeros() as usize % free.len();
        if solutions.count.is_power_of_two() {
            // Free sums are the least columns but for zeros, and no two are equal.
            let mut gap = V::splat(!0);
            for run in 0..UNKNOWNS {
                gap = gap.min(self.columns[run] + !solutions.latest);
            }
            solutions.latest = solutions.latest + gap + V::splat(1);
            solutions.live &= ((gap | solutions.latest) & V::splat(EQUATIONS)).zero_bits();
            if solutions.live == 0 {
                return;
            }
            free[index] = self.marks_of(solutions.latest);
        }
        solutions.marks = solutions.marks ^ free[index];
        solutions.count += 1;
    }
}
