//! The sets of squares that could be those of the odd runs, as far as linear equations can tell.
//!
//! Matched squares share a run, so each block has an even number of such squares. A link joins an
//! odd run to an even one, so a block of links has as many such squares as links. The first run is
//! even, so the block with the first square is no exception. The sums modulo 8 give the rest.

use super::equations::{Equations, ODD_RUNS};
use super::lanes::Lanes;
use super::node::{LINKS, Node, Places};
use super::problem::{HALF, RUNS, Set, lowest, members};

/// Columns are eliminated this many at a time, which the compiler makes into vectors.
const CHUNK: usize = 8;

/// Some squares in the low half, and in the high half the equations that have an odd number of them.
type Column = u128;

/// An affine space over GF(2), whose points are sets of squares.
pub struct Space {
    pub origin: u64,
    pub basis: [u64; 2 * HALF],
    pub dimension: usize,
}

struct Columns {
    squares: [u64; 2 * HALF],
    equations: [u64; 2 * HALF],
    count: usize,
}

impl Columns {
    #[inline(always)]
    fn push(&mut self, column: Column) {
        self.squares[self.count] = column as u64;
        self.equations[self.count] = (column >> 64) as u64;
        self.count += 1;
    }

    /// The sums of the other columns that are odd in the same equations as the last.
    #[inline(always)]
    fn solve(mut self) -> Option<Space> {
        let (last, chunks) = (self.count - 1, self.count.div_ceil(CHUNK));
        let (mut basis, mut dimension) = ([0; 2 * HALF], 0);
        // Each column is reduced once more by itself, so as not to wait for the vectors' stores.
        let mut next = (self.squares[0], self.equations[0]);
        for index in 0..last {
            let (own_squares, own) = next;
            let pivot = own & own.wrapping_neg();
            next = (self.squares[index + 1], self.equations[index + 1]);
            let has_pivot = u64::from(next.1 & pivot != 0).wrapping_neg();
            next = (next.0 ^ own_squares & has_pivot, next.1 ^ own & has_pivot);
            basis[dimension] = own_squares;
            dimension += usize::from(own == 0);
            let squares = &mut self.squares.as_chunks_mut::<CHUNK>().0[..chunks];
            for (squares, equations) in squares
                .iter_mut()
                .zip(self.equations.as_chunks_mut::<CHUNK>().0)
            {
                for (squares, equations) in squares.iter_mut().zip(equations) {
                    let has_pivot = u64::from(*equations & pivot != 0).wrapping_neg();
                    *squares ^= own_squares & has_pivot;
                    *equations ^= own & has_pivot;
                }
            }
        }
        (self.equations[last] == 0).then_some(Space {
            origin: self.squares[last],
            basis,
            dimension,
        })
    }
}

#[inline(always)]
fn at(square: Set) -> usize {
    square.trailing_zeros() as usize % HALF
}

impl Space {
    /// Nothing if the equations contradict one another.
    #[inline(always)]
    pub fn new<V: Lanes>(
        node: &Node,
        places: &Places,
        equations: &Equations,
        sides: u32,
    ) -> Option<Self> {
        let [a_to_b, c_to_b, c_to_d, links] = &node.0;
        let (runs, [of_dark, of_light]) = (places.runs, &equations.of_square);
        let dark = |index: usize, row: usize| {
            let square = usize::from(places.squares[index][row]) % HALF;
            1 << square | Column::from(of_dark[square]) << 64
        };
        let light = |square: usize| 1 << (HALF + square) | Column::from(of_light[square]) << 64;
        // A block of links has the equation of its first light square. One with the free square
        // needs none, since the others imply it, and so lends its own to a row with no moves.
        let (mut of_a, mut of_d, mut sides) = ([0; RUNS], [0; HALF + 1], Column::from(sides) << 64);
        for (row, of_a) in of_a.iter_mut().enumerate().take(runs) {
            let (block, mate) = (links.blocks[row], links.mates[row]);
            let first = match block {
                0 => links.free,
                _ if block & links.free != 0 => 0,
                _ => lowest(block),
            };
            let equation = Column::from(first) << 96;
            *of_a = dark(LINKS, row) | Column::from(ODD_RUNS) << 64 | equation;
            of_d[mate.trailing_zeros() as usize] = equation;
            sides ^= if mate == 0 { 0 } else { equation };
        }
        let d = |square: Set| light(at(square)) | of_d[at(square)];

        // Each run of the present matchings is even in every block. So are the parts of two runs
        // that come after one block.
        let mut columns = Columns {
            squares: [0; _],
            equations: [0; _],
            count: 0,
        };
        let mut after_b = [0; HALF];
        for row in 0..runs.min(RUNS) {
            after_b[at(c_to_b.mates[row])] = dark(1, row) ^ d(c_to_d.mates[row]);
        }
        let from_b = |square: Set| light(at(square)) ^ after_b[at(square)];
        for (of_a, b) in of_a.into_iter().zip(a_to_b.mates).take(runs) {
            columns.push(of_a ^ from_b(b));
        }
        for row in members(a_to_b.followers::<V>()) {
            columns.push(from_b(a_to_b.mates[row % RUNS]) ^ from_b(a_to_b.blocks[row % RUNS]));
        }
        for row in members(c_to_b.followers::<V>()) {
            columns.push(
                after_b[at(c_to_b.mates[row % RUNS])] ^ after_b[at(c_to_b.blocks[row % RUNS])],
            );
        }
        for row in members(c_to_d.followers::<V>()) {
            columns.push(d(c_to_d.mates[row % RUNS]) ^ d(c_to_d.blocks[row % RUNS]));
        }
        columns.push(sides);
        columns.solve()
    }
}
