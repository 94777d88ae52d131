//! The move graph of a family with one fixed side.

use super::state::Key;
use crate::board::Wrap;
use crate::budget::Stop;
use crate::scope::{Closed, Family, Scope, Sides};

/// All that a sweep knows of a family. The fixed side is upright, so `5xN` and `Nx5` are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    /// For each square of a column, how many squares later each of its forward moves lands.
    pub(super) targets: Vec<Vec<usize>>,
    pub(super) is_closed: bool,
}

impl Strip {
    /// Declines a family whose tours depend on something that a state does not record.
    pub fn of(family: &Family) -> Result<Self, Stop> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules,
        } = family.least();
        let decline = |what: &str| Err(Stop::Unhandled(format!("the sweep cannot handle {what}")));
        if !rules.is_empty() {
            return decline("rules about the numbering");
        }
        let (joins_rows, joins_cols) = match board.wrap() {
            Wrap::Flat => (false, false),
            Wrap::Cols => (false, true),
            Wrap::Rows => (true, false),
            Wrap::Both => (true, true),
        };
        let (height, wraps_across, wraps_along) = match family.sides() {
            Sides::Rows(rows) => (rows as usize, joins_rows, joins_cols),
            Sides::Cols(cols) => (cols as usize, joins_cols, joins_rows),
            Sides::Square => return decline("boards that grow both ways"),
        };
        let is_closed = match closed {
            Closed::Yes => true,
            Closed::Either => false,
            Closed::No => return decline("tours that must not close"),
        };
        if !board.holes().is_empty() {
            return decline("holes");
        }
        if start.is_some() || end.is_some() {
            return decline("a given start or end");
        }
        if wraps_along {
            return decline("a wrap along the side that grows");
        }
        let too_wide = "a strip so wide, or a leap so long";
        if height > u128::SLOTS {
            return decline(too_wide);
        }
        // A piece leaps alike in every direction, so turning the board changes nothing.
        let leaps = board.piece().offsets();
        let targets =
            (0..height).map(|row| targets(row as i32, height as i32, leaps, wraps_across));
        let targets = targets.collect();
        let strip = Self { targets, is_closed };
        match strip.window() <= u128::SLOTS {
            true => Ok(strip),
            false => decline(too_wide),
        }
    }

    /// How many slots a state needs.
    pub(super) fn window(&self) -> usize {
        1 + self.targets.iter().flatten().max().unwrap_or(&0)
    }

    /// Where each slot goes, between columns, when the strip is turned upside down. The moves are
    /// symmetric, so the image of a slot that a move can touch is in the window too.
    pub(super) fn mirror(&self) -> Vec<usize> {
        let height = self.targets.len();
        let image = |slot| slot - slot % height + (height - 1 - slot % height);
        (0..self.window()).map(image).collect()
    }
}

/// Two leaps to one square are one move, and a leap that wraps back to its own square is none.
fn targets(row: i32, height: i32, leaps: &[(i32, i32)], wraps: bool) -> Vec<usize> {
    let landing = |&(along, across): &(i32, i32)| {
        let to = match wraps {
            true => (row + across).rem_euclid(height),
            false => row + across,
        };
        let later = along * height + to - row;
        ((0..height).contains(&to) && later > 0).then_some(later as usize)
    };
    let mut targets: Vec<usize> = leaps.iter().filter_map(landing).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
