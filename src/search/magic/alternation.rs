//! Whether odd runs and even ones can take turns, for sixteen choices of the odd ones at a time.
//!
//! Every run but the last leads to one of the other parity, and every run but the first is led to
//! by one. A lane has the *marks* of the odd runs: their places in A, and above those their places in D.

use super::lanes::{Lanes, WIDTH, Words};
use super::problem::RUNS;

const HALF_WORD: u32 = RUNS as u32;
const LOW: u32 = (1 << HALF_WORD) - 1;

pub struct Alternation {
    /// For each four bits of the marks, the places that their odd runs have moves with. Half a word
    /// round from those are the places that their even runs have moves with.
    tables: [Words; 8],
    places: u32,
}

impl Alternation {
    /// `onward` has the places in A that each place in D has moves to.
    #[inline(always)]
    pub fn new<V: Lanes>(onward: &Words, runs: usize) -> Self {
        let mut tables = [[0; WIDTH]; 8];
        for (index, words) in tables.iter_mut().enumerate() {
            let mut table = V::splat(0);
            for bit in 0..4 {
                let place = (4 * index + bit) % RUNS;
                let near = match index < 4 {
                    true => !(V::load(onward) & V::splat(1 << place)).zero_bits() << HALF_WORD,
                    false => onward[place],
                };
                let is_even = (V::numbers() & V::splat(1 << bit)).zeros();
                let near = V::splat(near);
                table = table | near & !is_even | near.rotate(HALF_WORD) & is_even;
            }
            *words = table.words();
        }
        Self {
            tables,
            places: (1 << runs) - 1,
        }
    }

    /// The lanes in which at most one run cannot lead on, and at most one cannot be led to.
    #[inline(always)]
    pub fn allows<V: Lanes>(&self, marks: V) -> u32 {
        let mut near = [V::splat(0); 2];
        for index in 0..8 {
            let entry = marks.rotate(4 * index as u32).look_up(&self.tables[index]);
            near[index / 4] = near[index / 4] | entry;
        }
        let ([of_a, of_d], low) = (near, V::splat(LOW));
        let near_odd = of_d & low | of_a & !low;
        let near_even = (of_a & low | of_d & !low).rotate(HALF_WORD);
        let missed = !(near_odd & !marks | near_even & marks);
        let [a, d] = [V::splat(self.places), V::splat(self.places << HALF_WORD)];
        ((missed & a).rest() | (missed & d).rest()).zero_bits()
    }
}
