//! Putting the runs in order, once it is known which come at odd places.

use super::problem::{HALF, Problem, RUNS, Set, members};
use crate::search::metering::{Halt, Pace};

/// Is shown the squares of a magic tour.
pub type Found<'a> = &'a mut dyn FnMut(&[u8], &mut Pace) -> Result<(), Halt>;

/// The squares of A, C and D in rising order. Sets of them have a bit for each place in it.
pub struct Places {
    pub a: [u8; RUNS],
    pub c: [u8; RUNS],
    /// For each square of D, the bit of its place, above those of A.
    pub bit_of_d: [u32; HALF],
    /// For each light square, the places in A that it has moves to.
    onward: [u16; HALF],
    /// The same, for each place in D.
    pub onward_of_d: [u32; RUNS],
}

impl Places {
    pub fn new(problem: &Problem, a: Set) -> Self {
        let mut places = Self {
            a: [0; RUNS],
            c: [0; RUNS],
            bit_of_d: [0; HALF],
            onward: [0; HALF],
            onward_of_d: [0; RUNS],
        };
        for (place, (a, c)) in members(a).zip(members(problem.all() ^ a)).enumerate() {
            (places.a[place], places.c[place]) = (a as u8, c as u8);
            members(problem.near[0][a]).for_each(|from| places.onward[from] |= 1 << place);
        }
        places
    }

    #[inline(always)]
    pub fn choose(&mut self, d: Set) {
        for (place, square) in (0..RUNS).zip(members(d)) {
            self.bit_of_d[square] = 1 << (RUNS + place);
            self.onward_of_d[place] = self.onward[square].into();
        }
    }

    /// Shows every magic tour that has the runs of three matchings, and goes by turns to odd runs and
    /// even ones. `odd` holds the places in A of the odd ones.
    #[inline(always)]
    pub fn order(
        &self,
        problem: &Problem,
        [a_to_b, c_to_b, c_to_d]: [&[u8; RUNS]; 3],
        odd: u16,
        (pace, found): (&mut Pace, Found),
    ) -> Result<(), Halt> {
        let (runs, all) = (problem.runs, u16::MAX >> (RUNS - problem.runs));
        let mut c_of_b = [0; HALF];
        for (c, &b) in c_to_b.iter().enumerate().take(runs) {
            c_of_b[usize::from(b) % HALF] = c;
        }
        let c_of_a = |a: usize| c_of_b[usize::from(a_to_b[a % RUNS]) % HALF] % RUNS;
        let (mut next, mut unreached, mut lone, mut choosing) = ([0; RUNS], all, 0_u16, 0);
        for (a, next) in next.iter_mut().enumerate().take(runs) {
            let opposite = if odd >> a & 1 == 1 { !odd } else { odd };
            *next = self.onward[usize::from(c_to_d[c_of_a(a)]) % HALF] & opposite;
            unreached &= !*next;
            lone |= *next * u16::from(*next & next.wrapping_sub(1) == 0);
            choosing += u32::from(*next & next.wrapping_sub(1) != 0);
        }
        // Runs with no choice that want the same successor cannot both have it, and only one is last.
        if (lone.count_ones() + choosing) as usize + 1 < runs {
            return Ok(());
        }
        // A run that no other leads to must be the first.
        let mut untried = if unreached == 0 { all } else { unreached };
        let (mut stack, mut depth, mut left) = ([(0, 0); RUNS], 0, all);
        loop {
            while untried == 0 {
                if depth == 0 {
                    return pace.tick(1);
                }
                depth -= 1;
                left ^= 1 << stack[depth].0;
                untried = stack[depth].1;
            }
            let a = untried.trailing_zeros() as usize % RUNS;
            stack[depth] = (a, untried & (untried - 1));
            (depth, left) = (depth + 1, left ^ 1 << a);
            untried = next[a] & left;
            if left == 0 {
                let mut tour = [[0; 4]; RUNS];
                for (run, &(a, _)) in tour.iter_mut().zip(&stack[..runs]) {
                    let (c, light) = (c_of_a(a), HALF as u8);
                    *run = [self.a[a], light + a_to_b[a], self.c[c], light + c_to_d[c]];
                }
                pace.tick(1)?;
                if problem.is_magic(tour[..runs].as_flattened()) {
                    found(tour[..runs].as_flattened(), pace)?;
                }
            }
        }
    }
}
