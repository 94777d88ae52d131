//! Listing perfect matchings.

use super::problem::{RUNS, Set, members};
use crate::budget::{Meter, Stop};

/// Beyond this, a matching's place and a lane would not fit one word.
const MOST_MATCHINGS: usize = 1 << 28;

/// A light square for each of some rows.
#[derive(Clone, Copy, Default)]
pub struct Matching {
    squares: [u8; RUNS],
    used: Set,
}

impl Matching {
    #[inline(always)]
    pub fn squares(&self) -> &[u8; RUNS] {
        &self.squares
    }
}

/// Room for a list, which is kept from one to the next.
#[derive(Default)]
pub struct Matchings([Vec<Matching>; 2]);

impl Matchings {
    /// Every way to give each row a square of its own from `light`, which has as many squares.
    ///
    /// It extends all the partial matchings by one row at a time, with no branch on which survive.
    #[inline(always)]
    pub fn list(&mut self, rows: &[Set], light: Set, meter: &Meter) -> Result<&[Matching], Stop> {
        let (mut squares, mut used, mut open) = ([0; RUNS], 0, 0);
        // The squares that no later row can take, and that must be used by each.
        let (mut due, mut later) = ([0; RUNS], 0);
        for (index, &row) in rows.iter().enumerate().take(RUNS).rev() {
            let lone = Set::from(row & row.wrapping_sub(1) == 0).wrapping_neg();
            squares[index] = (row.trailing_zeros() & lone) as u8;
            due[index] = light & !later;
            used |= row & lone;
            later |= row & !lone;
            open |= 1 << index & !lone;
        }
        if (used.count_ones() + open.count_ones()) as usize != rows.len() {
            return Ok(&[]);
        }
        let [mut list, mut next] = self.0.each_mut();
        let mut count = 1;
        make_room(list, 1, meter)?;
        list[0] = Matching { squares, used };
        for index in members(open) {
            let options = rows[index] & !used;
            make_room(next, count * options.count_ones() as usize, meter)?;
            let mut made = 0;
            for square in members(options) {
                let (byte, bit) = ((square as u128) << (8 * index), 1 << square);
                let (tested, wanted) = (due[index] | bit, due[index] & !bit);
                for partial in &list[..count] {
                    next[made] = Matching {
                        squares: (u128::from_le_bytes(partial.squares) | byte).to_le_bytes(),
                        used: partial.used | bit,
                    };
                    made += usize::from(partial.used & tested == wanted);
                }
            }
            (list, next, count) = (next, list, made);
        }
        Ok(&list[..count])
    }
}

#[inline(always)]
fn make_room(list: &mut Vec<Matching>, count: usize, meter: &Meter) -> Result<(), Stop> {
    if count > MOST_MATCHINGS {
        return Err(Stop::Unhandled(
            "the board has too many matchings for the magic search".into(),
        ));
    } else if list.len() < count {
        // Each thread has six lists, which may have room for twice as many.
        meter.afford(count as u64 * (12 * meter.threads() * size_of::<Matching>()) as u64)?;
        list.resize(count, Matching::default());
    }
    Ok(())
}
