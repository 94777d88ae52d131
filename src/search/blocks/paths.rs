//! Paths that cover one block, found by a brief search and remembered by shape and ends.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::region::{Region, offset, shifted};
use crate::board::Square;
use crate::budget::{Meter, Stop};

/// Many short searches in different orders do better than one long one.
const RUNS: u32 = 40;
const STEPS_PER_RUN: u32 = 400;
/// How many steps all the searches for one pair of ends of the board may take.
const STEPS_IN_ALL: u32 = 2_000_000;
const LOOKUPS_BETWEEN_CHECKS: u64 = 1024;

/// The paths found so far.
pub struct Paths<'a> {
    meter: &'a Meter,
    /// With each block moved to a1.
    known: HashMap<(Region, Square, Square), Option<Vec<Square>>>,
    lookups: u64,
    steps_left: u32,
}

impl<'a> Paths<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self {
            meter,
            known: HashMap::new(),
            lookups: 0,
            steps_left: STEPS_IN_ALL,
        }
    }

    pub fn reset_steps(&mut self) {
        self.steps_left = STEPS_IN_ALL;
    }

    pub fn has_steps_left(&self) -> bool {
        self.steps_left > 0
    }

    /// A path over a block of at most 128 cells, if one is soon found.
    pub fn across(
        &mut self,
        block: Region,
        start: Square,
        end: Square,
    ) -> Result<Option<impl Iterator<Item = Square>>, Stop> {
        if self.lookups.is_multiple_of(LOOKUPS_BETWEEN_CHECKS) {
            self.meter.spend(0)?;
        }
        self.lookups += 1;
        let shape = block.shape();
        let there = offset(block.corner, shape.corner);
        let back = offset(shape.corner, block.corner);
        let (start, end) = (shifted(start, there), shifted(end, there));
        let path = (self.known.entry((shape, start, end)))
            .or_insert_with(|| search(shape, start, end, &mut self.steps_left));
        let path = path.as_deref();
        Ok(path.map(|path| path.iter().map(move |&square| shifted(square, back))))
    }
}

fn search(block: Region, start: Square, end: Square, steps_left: &mut u32) -> Option<Vec<Square>> {
    let mut squares = vec![start; block.cell_count()];
    let mut moves = vec![0; block.cell_count()];
    let mut all = 0;
    for square in block.squares() {
        let cell = block.cell(square);
        squares[cell] = square;
        moves[cell] = block.leaps_from(square).map(|to| bit(block.cell(to))).sum();
        all |= bit(cell);
    }
    for order in 0..RUNS {
        let is_backwards = order % 2 == 1;
        let (from, to) = if is_backwards {
            (end, start)
        } else {
            (start, end)
        };
        let mut run = Run {
            squares: &squares,
            moves: &moves,
            goal: block.cell(to),
            order,
            steps_left: STEPS_PER_RUN,
            path: Vec::new(),
        };
        let is_found = run.finish(block.cell(from), all ^ bit(block.cell(from)));
        *steps_left = steps_left.saturating_sub(STEPS_PER_RUN - run.steps_left);
        if is_found {
            if !is_backwards {
                run.path.reverse();
            }
            return Some(run.path);
        }
        if run.steps_left > 0 {
            // It tried everything, so another order would do no better.
            break;
        }
    }
    None
}

/// A set of a block's cells.
type Cells = u128;

fn bit(cell: usize) -> Cells {
    1 << cell
}

fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// One depth-first search, which goes first to the squares with the fewest ways on.
struct Run<'a> {
    squares: &'a [Square],
    moves: &'a [Cells],
    goal: usize,
    /// Chooses how ties are broken.
    order: u32,
    steps_left: u32,
    /// From the goal back to the start, once it is found.
    path: Vec<Square>,
}

impl Run<'_> {
    /// Whether it found a way from `at` over all of `free` to the goal.
    fn finish(&mut self, at: usize, free: Cells) -> bool {
        let is_found = free == 0 || self.move_on(at, free);
        if is_found {
            self.path.push(self.squares[at]);
        }
        is_found
    }

    fn move_on(&mut self, at: usize, free: Cells) -> bool {
        if free == bit(self.goal) {
            return self.moves[at] & free != 0 && self.finish(self.goal, 0);
        }
        if self.steps_left == 0 || self.moves[self.goal] & free == 0 {
            return false;
        }
        self.steps_left -= 1;
        let mut choices = [(0, Reverse(0), 0); 8];
        let mut count = 0;
        for to in each(self.moves[at] & free & !bit(self.goal)) {
            let ways_on = (self.moves[to] & free).count_ones();
            choices[count] = (ways_on, Reverse(self.appeal(to)), to);
            count += 1;
        }
        let choices = &mut choices[..count];
        choices.sort_unstable();
        // A square with one way on must be entered now, or it could never be both entered and left.
        let choices = match choices {
            [(0, ..), ..] | [_, (1, ..), ..] => return false,
            [(1, ..), ..] => &choices[..1],
            _ => choices,
        };
        (choices.iter()).any(|&(.., to)| self.finish(to, free ^ bit(to)))
    }

    /// Squares far from the goal go first, with more noise in each later order.
    fn appeal(&self, cell: usize) -> u32 {
        let (across, up) = offset(self.squares[cell], self.squares[self.goal]);
        let noise = ((cell as u32 + 1) * (self.order + 1))
            .pow(2)
            .wrapping_mul(0x9e37_79b9)
            >> 16;
        (across * across + up * up) as u32 + noise % (1 + 2 * self.order)
    }
}
