//! Ways to cut a region into blocks.
//!
//! Only the bands through the start may be of odd width, so every block but the start's has as
//! many light squares as dark. That block's corner has the colour of the region's.

use std::ops::Range;

use super::region::Region;
use crate::board::Square;

/// The places, across and up, of a block among the others.
pub type Place = (usize, usize);

/// A region in blocks.
pub struct Cuts {
    region: Region,
    /// Where the blocks begin, and where the last ends, as do `ranks`.
    files: Vec<i32>,
    ranks: Vec<i32>,
}

impl Cuts {
    /// The ways to cut a region for a path from `start`, with the smallest blocks first.
    pub fn all(region: Region, start: Square) -> impl Iterator<Item = Self> {
        // Narrower blocks have too few paths, and wider ones do not fit the search's 128 bits.
        let (least, most) = match region.height {
            3 => (8, 22),
            4 | 5 => (6, 18),
            _ => (6, 11),
        };
        let across = home_bands(region.width, start.file(), least, most);
        let up = home_bands(region.height, start.rank(), least, most);
        // The last band of a side can be nearly twice as wide as the others.
        let widths = (least..=most / 2 + 1).step_by(2);
        let ways = across.len().max(up.len());
        let ways = (0..ways).flat_map(move |way| widths.clone().map(move |width| (way, width)));
        ways.map(move |(way, width)| Self {
            region,
            files: cut_around(&across[way % across.len()], region.width, width),
            ranks: cut_around(&up[way % up.len()], region.height, least),
        })
    }

    pub fn block(&self, (across, up): Place) -> Region {
        Region {
            corner: Square::new(self.files[across], self.ranks[up]),
            width: self.files[across + 1] - self.files[across],
            height: self.ranks[up + 1] - self.ranks[up],
            ..self.region
        }
    }

    pub fn place_of(&self, square: Square) -> Place {
        let band = |cuts: &[i32], at| cuts.partition_point(|&cut| cut <= at) - 1;
        (
            band(&self.files, square.file()),
            band(&self.ranks, square.rank()),
        )
    }

    /// Every place, in an order where each after `home` is beside an earlier one.
    pub fn outwards(&self, home: Place) -> impl Iterator<Item = Place> {
        let spread = |from, cuts: &[i32]| (from..cuts.len() - 1).chain((0..from).rev());
        spread(home.0, &self.files)
            .flat_map(move |across| spread(home.1, &self.ranks).map(move |up| (across, up)))
    }
}

/// The bands of a side that hold `at` and leave, at each end, nothing or enough to cut evenly.
fn home_bands(length: i32, at: i32, least: i32, most: i32) -> Vec<Range<i32>> {
    let can_be_left = |rest: i32| rest == 0 || (rest >= least && rest % 2 == 0);
    (least.min(length)..=most)
        .flat_map(|width| (at + 1 - width..=at).map(move |low| low..low + width))
        .filter(|band| can_be_left(band.start) && can_be_left(length - band.end))
        .collect()
}

/// Cuts the rest of a side into bands of `width`. The last on each side takes what is over.
fn cut_around(home: &Range<i32>, length: i32, width: i32) -> Vec<i32> {
    let starts = |rest: Range<i32>| {
        let last = rest.start.max(rest.end - width);
        rest.step_by(width as usize)
            .take_while(move |&cut| cut <= last)
    };
    starts(0..home.start)
        .chain([home.start])
        .chain(starts(home.end..length))
        .chain([length])
        .collect()
}
