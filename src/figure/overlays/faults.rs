//! The faults of a path, and its breaches of a puzzle's rules, in red.

use std::collections::BTreeSet;

use super::clues;
use crate::board::Square;
use crate::figure::marks::{BADGE_RADIUS, Bead, TOP_LEFT};
use crate::figure::palette::Colour;
use crate::figure::scene::{Layer, Pen};
use crate::figure::sheet::Sheet;
use crate::scope::Blame;
use crate::tour::{Fault, Path};

/// Past this many, missing squares are only tinted: rings would hide the path.
const MOST_RINGS: usize = 200;

/// Where a path goes wrong.
pub struct Faults<'a> {
    blame: &'a Blame,
    moves: Vec<(Square, Square)>,
    squares: BTreeSet<Square>,
    unvisited: Vec<Square>,
}

impl<'a> Faults<'a> {
    /// With `upto`, only the faults of the steps so far: the rest of the board is yet to come.
    pub fn of(path: &Path, upto: Option<u32>, blame: &'a Blame) -> Self {
        let is_shown = |step: u32| upto.is_none_or(|last| step <= last);
        let mut faults = Self {
            blame,
            moves: Vec::from_iter(blame.closing),
            squares: blame.squares.iter().copied().collect(),
            unvisited: Vec::new(),
        };
        (faults.squares).extend(blame.closing.into_iter().flat_map(<[Square; 2]>::from));
        for fault in path.faults() {
            match fault {
                Fault::IllegalMove { step, from, to }
                | Fault::Jump { step, from, to }
                | Fault::IllegalReturn { step, from, to }
                    if is_shown(step.saturating_add(1)) =>
                {
                    faults.moves.push((from, to));
                    faults.squares.extend([from, to]);
                }
                Fault::OffBoard { step, square } | Fault::Revisited { step, square, .. }
                    if is_shown(step) =>
                {
                    faults.squares.insert(square);
                }
                Fault::RepeatedNumber { step, squares } if is_shown(step) => {
                    faults.squares.extend(squares)
                }
                Fault::SkippedNumbers { first, last } if is_shown(first) => {
                    faults.squares.extend(beside_gap(path, first, last));
                }
                Fault::NumberZero { square } => faults.squares.extend([square]),
                Fault::Unvisited { squares } if upto.is_none() => faults.unvisited = squares,
                _ => {}
            }
        }
        faults
    }

    pub fn is_empty(&self) -> bool {
        self.squares.is_empty() && self.unvisited.is_empty() && !self.blame.is_broken
    }

    pub fn blames(&self, square: Square) -> bool {
        self.squares.contains(&square)
    }

    pub fn draw(&self, sheet: &mut Sheet) {
        let pen = Pen::line(Colour::Alert, sheet.at_least(8.0, 2.5));
        for &(from, to) in self.moves.iter().filter(|(from, to)| from != to) {
            sheet.forbidden(pen, from, to);
        }
        sheet.fill(Layer::Tint, self.unvisited.iter().copied(), Colour::Blush);
        if self.unvisited.len() <= MOST_RINGS {
            for &square in &self.unvisited {
                sheet.unreached(square);
            }
        }
        self.draw_breaches(sheet);
    }

    fn draw_breaches(&self, sheet: &mut Sheet) {
        let blame = self.blame;
        let pen = Pen::line(Colour::Alert, sheet.at_least(5.0, 1.5));
        for &(from, to) in &blame.moves {
            sheet.link(Layer::Lines, pen, from, to);
        }
        let summed = blame.lines.iter().chain(&blame.domino).copied();
        sheet.fill(Layer::Tint, summed, Colour::Coral);
        clues::draw(sheet, blame.wanted.clone(), true);
        let badge = Bead {
            radius: BADGE_RADIUS + 5.0,
            ..Bead::corner(Colour::Path)
        };
        for &(step, square) in &blame.wanted {
            let corner = sheet.centre(square) + TOP_LEFT;
            badge.badge(&mut sheet.canvas, corner, &step.to_string());
        }
    }
}

/// The squares numbered just before and just after some missing numbers.
fn beside_gap(path: &Path, first: u32, last: u32) -> impl Iterator<Item = Square> {
    let squares = path.squares().iter().enumerate();
    let beside =
        squares.filter(move |&(index, _)| [first - 1, last + 1].contains(&path.number(index)));
    beside.map(|(_, &square)| square)
}
