//! Knight's tours of large plain rectangles, built from small blocks in linear time.
//!
//! Every question becomes one about a path between two squares. The board is cut into blocks, a
//! chain of them leads from one end to the other, and each other block is then taken in as a detour.

mod cuts;
mod join;
mod linked_path;
mod paths;
mod region;
#[cfg(test)]
mod tests;

use crate::board::{Square, Wrap};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};
use join::path_across;
use paths::Paths;
use region::{Region, is_leap};

/// Boards up to this size are left to plain search.
const MOST_SQUARES_SEARCHED: usize = 100;
/// Each square takes a place in the tour and a byte in the linked path, and has a share of a chain.
const BYTES_PER_SQUARE: u64 = size_of::<Square>() as u64 + 4;

/// A tour of the scope. Nothing means that none was built, and never that there is none.
pub fn build(scope: &Scope, meter: &Meter) -> Result<Option<Vec<Square>>, Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules,
    } = scope;
    let (rows, cols) = (board.rows() as i32, board.cols() as i32);
    let is_plain = board.piece().is_knight()
        && board.wrap() == Wrap::Flat
        && board.holes().is_empty()
        && rules.is_empty();
    if !is_plain || rows.min(cols) < 3 || board.square_count() <= MOST_SQUARES_SEARCHED {
        return Ok(None);
    }
    meter.afford(BYTES_PER_SQUARE * board.square_count() as u64)?;

    // The work is done with the board lying on its long side.
    let turn = |square: Square| match rows > cols {
        true => square.transposed(),
        false => square,
    };
    let whole = Region::rectangle(rows.max(cols), rows.min(cols));
    let paths = &mut Paths::new(meter);
    let tour = match (start.map(turn), end.map(turn)) {
        (Some(start), Some(end)) => between(whole, *closed, start, end, paths)?,
        (None, Some(end)) => starting(whole, *closed, end, paths)?.map(reversed),
        (start, None) => starting(whole, *closed, start.unwrap_or(whole.corner), paths)?,
    };
    Ok(tour.map(|mut tour| {
        tour.iter_mut().for_each(|square| *square = turn(*square));
        tour
    }))
}

fn reversed(mut squares: Vec<Square>) -> Vec<Square> {
    squares.reverse();
    squares
}

/// A tour from `start` to wherever is convenient.
fn starting(
    whole: Region,
    closed: Closed,
    start: Square,
    paths: &mut Paths,
) -> Result<Option<Vec<Square>>, Stop> {
    if closed != Closed::No {
        // Every closed tour has the move from a1 to b3, and can be numbered from any square.
        let circuit = between(whole, closed, whole.corner, Square::new(1, 2), paths)?;
        if let Some(mut tour) = circuit {
            let place = tour.iter().position(|&square| square == start);
            tour.rotate_left(place.unwrap_or(0));
            return Ok(Some(tour));
        }
    }
    for end in whole.corners() {
        if let Some(tour) = between(whole, closed, start, end, paths)? {
            return Ok(Some(tour));
        }
    }
    Ok(None)
}

fn between(
    whole: Region,
    closed: Closed,
    start: Square,
    end: Square,
    paths: &mut Paths,
) -> Result<Option<Vec<Square>>, Stop> {
    if !closed.admits(is_leap(start, end)) || !whole.colours_allow(start, end) {
        return Ok(None);
    }
    paths.reset_steps();
    if whole.height == 4 {
        return on_four_rows(whole, start, end, paths);
    }
    let Some(linked) = path_across(whole, start, end, paths)? else {
        return Ok(None);
    };
    let mut tour = Vec::with_capacity(whole.square_count());
    tour.extend(linked.squares());
    Ok(Some(tour))
}

/// On four rows a tour starts on an outer row and covers one half of the squares. It then makes
/// its only move between the inner rows, and covers the other half to end on an outer row.
fn on_four_rows(
    whole: Region,
    start: Square,
    end: Square,
    paths: &mut Paths,
) -> Result<Option<Vec<Square>>, Stop> {
    if region::is_inner(start) || region::is_inner(end) {
        return Ok(None);
    }
    let (first, second) = (whole.half_with(start), whole.half_with(end));
    let files = [start.file(), end.file(), 0, whole.width - 1]
        .into_iter()
        .flat_map(|file| file - 3..=file + 3);
    let inner = files.flat_map(|file| [1, 2].map(|rank| Square::new(file, rank)));
    for exit in inner.filter(|&exit| first.contains(exit)) {
        for entry in second.leaps_from(exit) {
            if let Some(before) = path_across(first, start, exit, paths)?
                && let Some(after) = path_across(second, entry, end, paths)?
            {
                let mut tour = Vec::with_capacity(whole.square_count());
                tour.extend(before.squares().chain(after.squares()));
                return Ok(Some(tour));
            }
        }
    }
    Ok(None)
}
