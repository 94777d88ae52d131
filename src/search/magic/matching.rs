//! The moves that are left between two of the four sets, and the blocks that they fall into.
//!
//! A *block* is some squares that every largest matching matches only with one another. Blocks are
//! those of Dulmage and Mendelsohn, and are found from any one largest matching.

use super::lanes::{Lanes, Words, first_lanes};
use super::problem::{HALF, RUNS, Set, lowest, members};

#[derive(Clone, Copy, Default)]
pub struct Matching {
    /// For each dark square, by its place in its set, the light squares that it may be matched with.
    pub rows: Words,
    /// The light square that each row has in a largest matching, if any.
    pub mates: Words,
    /// The light squares of each row's block.
    pub blocks: Words,
    /// The light squares that are no row's mate.
    pub free: Set,
    light: Set,
}

impl Matching {
    #[inline(always)]
    pub fn new(rows: Words, light: Set) -> Self {
        Self {
            rows,
            light,
            ..Self::default()
        }
    }

    /// Makes the matching a largest one of the rows as they now are, unless that would leave more
    /// than `spare` of them without a mate.
    #[inline(always)]
    pub fn mend<V: Lanes>(&mut self, runs: usize, mut spare: u32) -> bool {
        let kept = V::load(&self.mates) & V::load(&self.rows);
        let (mut owners, mut single) = ([0; HALF + 1], 0);
        self.mates = kept.words();
        self.free = self.mates.iter().fold(self.light, |free, mate| free ^ mate);
        for row in 0..RUNS {
            let is_single = Set::from(self.mates[row] == 0).wrapping_neg();
            let taken = lowest(self.rows[row] & is_single & self.free);
            self.free ^= taken;
            self.mates[row] |= taken;
            owners[self.mates[row].trailing_zeros() as usize] = row as u8;
            single |= u32::from(self.mates[row] == 0) << row;
        }
        // A row with no augmenting path gains none when others are matched.
        for row in members(single & first_lanes(runs)) {
            if !self.augment(row, &mut owners) {
                if spare == 0 {
                    return false;
                }
                spare -= 1;
            }
        }
        true
    }

    /// Gives a row a mate by an alternating path to a free square. `owners` has each mate's row.
    #[inline(always)]
    fn augment(&mut self, mut row: usize, owners: &mut [u8; HALF + 1]) -> bool {
        let (mut reached, mut count, mut seen, mut waiting) = ([(0, 0); RUNS], 0, 0, 0);
        loop {
            let fresh = self.rows[row % RUNS] & !seen;
            reached[count % RUNS] = (row % RUNS, fresh);
            (count, seen, waiting) = (count + 1, seen | fresh, waiting | fresh);
            if fresh & self.free != 0 {
                break;
            } else if waiting == 0 {
                return false;
            }
            row = owners[waiting.trailing_zeros() as usize].into();
            waiting &= waiting - 1;
        }
        let mut square = lowest(seen & self.free);
        self.free ^= square;
        for &(row, fresh) in reached[..count].iter().rev() {
            let change = (square ^ self.mates[row]) * Set::from(fresh & square != 0);
            self.mates[row] ^= change;
            owners[self.mates[row].trailing_zeros() as usize] = row as u8;
            square ^= change;
        }
        true
    }

    /// Finds the blocks, and takes out the moves between them. At most one row may lack a mate.
    ///
    /// Two rows share a block if alternating paths reach the same squares from both. The rows that
    /// could be the one without a mate are a block too, and so are those that reach the free square.
    #[inline(always)]
    pub fn divide<V: Lanes>(&mut self) {
        let (rows, mates) = (V::load(&self.rows), V::load(&self.mates));
        let open = (rows ^ mates).nonzero_bits();
        let mut reach = rows;
        for row in members(open) {
            let leads_here = !(reach & V::splat(self.mates[row % RUNS])).zeros();
            reach = reach | V::splat(reach.words()[row % RUNS]) & leads_here;
        }
        let (mut blocks, mut rows_of_blocks) = (mates, open);
        if self.free != 0 {
            let spare = V::splat(reach.words()[self.single::<V>()]);
            let may_be_single = !(mates & spare).zeros();
            let reaches_free = !(reach & V::splat(self.free)).zeros();
            reach = spare & may_be_single | reach & !may_be_single | reaches_free;
            blocks = blocks | V::splat(self.free) & reaches_free;
            rows_of_blocks |= may_be_single.nonzero_bits();
        }
        let keys = reach.words();
        for row in members(rows_of_blocks) {
            let is_alike = (reach ^ V::splat(keys[row % RUNS])).zeros();
            blocks = blocks | V::splat(self.mates[row % RUNS]) & is_alike;
        }
        (self.rows, self.blocks) = ((rows & blocks).words(), blocks.words());
    }

    /// The row that has no mate, if some square is free.
    #[inline(always)]
    pub fn single<V: Lanes>(&self) -> usize {
        V::load(&self.mates).zero_bits().trailing_zeros() as usize % RUNS
    }

    /// The rows whose mate is not the first square of their block. A block of k rows has k − 1.
    #[inline(always)]
    pub fn followers<V: Lanes>(&self) -> u32 {
        (V::load(&self.mates) & V::load(&self.blocks).rest()).nonzero_bits()
    }

    /// The rows that have a move to one of some light squares.
    #[inline(always)]
    pub fn rows_near<V: Lanes>(&self, squares: Set) -> u32 {
        (V::load(&self.rows) & V::splat(squares)).nonzero_bits()
    }
}
