//! Walking the moves that are left, once every step is known modulo 8.

use super::node::{Node, Places};
use super::problem::{HALF, Problem, RUNS, members};
use crate::search::metering::{Halt, Pace};

const SQUARES: usize = 2 * HALF;
/// Following a path to its end takes about this many steps of a search.
const WORK_A_PATH: u64 = 1;

/// Is shown the squares of a magic tour.
pub type Found<'a> = &'a mut dyn FnMut(&[u8], &mut Pace) -> Result<(), Halt>;

/// Shows every magic tour that starts on one of `firsts` and uses only a node's moves.
#[inline(always)]
pub fn order(
    problem: &Problem,
    (node, places): (&Node, &Places),
    firsts: u64,
    pace: &mut Pace,
    found: Found,
) -> Result<(), Halt> {
    let (mut next, size) = ([0_u64; SQUARES], 4 * places.runs);
    for index in [0, 2] {
        let (out, back) = (&node.0[index], &node.0[index + 1]);
        for row in 0..places.runs.min(RUNS) {
            next[usize::from(places.squares[index][row])] = u64::from(out.rows[row]) << HALF;
            for square in members(back.rows[row]) {
                next[HALF + square] |= 1 << places.squares[index + 1][row];
            }
        }
    }
    let (mut tour, mut others) = ([0_u8; SQUARES], [0; SQUARES]);
    let (mut untried, mut depth, mut left) = (firsts, 0, u64::MAX);
    loop {
        while untried == 0 {
            if depth == 0 {
                return Ok(());
            }
            depth -= 1;
            left ^= 1 << tour[depth];
            untried = others[depth];
        }
        let square = untried.trailing_zeros() as usize % SQUARES;
        (tour[depth], others[depth]) = (square as u8, untried & (untried - 1));
        (depth, left) = (depth + 1, left ^ 1 << square);
        untried = next[square] & left;
        if untried == 0 {
            pace.tick(WORK_A_PATH)?;
            if depth == size && problem.is_magic(&tour[..size]) {
                found(&tour[..problem.size], pace)?;
            }
        }
    }
}
