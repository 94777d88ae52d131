//! `path`, `loop` and `numbers`: the steps of a tour, or of an attempt at one.

use std::collections::BTreeSet;

use super::faults::Faults;
use super::symmetry::Parts;
use super::{Overlay, growth};
use crate::board::Square;
use crate::figure::Design;
use crate::figure::marks::{BADGE_RADIUS, BEAD_RADIUS, BOTTOM_RIGHT, Bead};
use crate::figure::palette::Colour;
use crate::figure::scene::{Face, Layer, Pen};
use crate::figure::sheet::Sheet;
use crate::tour::Path;

/// On tiny squares a wider line would fill the board.
const WIDEST_LINE: f64 = 12.0;

/// The part of a path that is drawn.
struct Route<'a> {
    path: &'a Path,
    squares: &'a [Square],
    design: &'a Design,
    /// For the overlay `symmetry`.
    parts: Parts,
    faults: Faults<'a>,
    is_numbered: bool,
    /// The widths by which its moves are coloured, for the overlay `growth`.
    growth: Option<&'a [u32]>,
}

pub fn draw(sheet: &mut Sheet, path: &Path, design: &Design, widths: &[u32]) {
    let route = Route {
        path,
        squares: &path.squares()[..design.length_shown(path)],
        design,
        parts: match design.has(Overlay::Symmetry) {
            true => Parts::of(path, design.has(Overlay::Loop)),
            false => Parts::default(),
        },
        faults: Faults::of(path, design.upto, &design.blame),
        is_numbered: design.has(Overlay::Numbers),
        growth: design.has(Overlay::Growth).then_some(widths),
    };
    if design.has(Overlay::Path) || design.has(Overlay::Loop) || design.has(Overlay::Growth) {
        route.lines(sheet);
    }
    route.beads(sheet);
    route.faults.draw(sheet);
}

impl Route<'_> {
    /// Around a fault, the rest fades.
    fn colour(&self, from: Square, to: Square) -> Colour {
        if let Some(colour) = self.parts.colour(from, to) {
            return colour;
        }
        match (self.faults.is_empty(), self.growth) {
            (false, _) if self.is_numbered => Colour::Faded,
            (false, _) => Colour::Frame,
            (true, Some(widths)) => growth::colour(growth::stage(widths, from, to)),
            (true, None) if self.is_background() => Colour::Frame,
            (true, None) => Colour::Path,
        }
    }

    /// Whether another overlay is the subject.
    fn is_background(&self) -> bool {
        let has = |overlay| self.design.has(overlay);
        !has(Overlay::Symmetry)
            && (has(Overlay::Exits) || has(Overlay::Sums) || has(Overlay::Pairs))
    }

    fn shows(&self, index: usize) -> bool {
        self.design.shows_step(self.path.number(index))
    }

    fn lines(&self, sheet: &mut Sheet) {
        let is_faded = !self.faults.is_empty();
        let width = match (is_faded, self.is_numbered) {
            (true, _) => sheet.at_least(3.0, 1.0),
            _ if self.is_background() => sheet.at_least(2.5, 1.0),
            (false, true) => sheet.at_least(4.0, 1.1),
            (false, false) => sheet.at_least(5.5, 1.1),
        };
        let width = width.min(WIDEST_LINE);
        for (index, pair) in self.squares.windows(2).enumerate() {
            let colour = self.colour(pair[0], pair[1]);
            // Across a gap in the numbers, no move was written.
            let is_written = self.path.number(index + 1) - self.path.number(index) == 1;
            if is_written && self.shows(index) && self.shows(index + 1) {
                sheet.link(Layer::Lines, Pen::line(colour, width), pair[0], pair[1]);
            }
        }
        let is_whole = !is_faded && self.squares.len() == sheet.board.square_count();
        if let [first, .., last] = *self.squares
            && is_whole
            && self.shows(0)
            && self.shows(self.squares.len() - 1)
            && self.path.closes()
        {
            let dash = sheet.at_least(15.0, 3.0);
            let pen = match self.design.has(Overlay::Loop) {
                true => Pen::line(self.colour(last, first), width),
                false => Pen::dashed(Colour::Alert, width, dash, dash * 0.7),
            };
            sheet.link(Layer::Lines, pen, last, first);
        }
    }

    /// A square that is visited again has its second number in a corner.
    fn beads(&self, sheet: &mut Sheet) {
        let (mut seen, mut seen_twice) = (BTreeSet::new(), BTreeSet::new());
        for (index, &square) in self
            .squares
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.shows(index))
        {
            let number = if self.is_numbered {
                self.path.written(self.path.number(index)).to_string()
            } else {
                String::new()
            };
            let place = sheet.centre(square);
            if seen.insert(place.rounded()) {
                if let Some(bead) = self.bead(sheet, index) {
                    sheet.bead(square, bead, &number);
                }
            } else if self.is_numbered && seen_twice.insert(place.rounded()) {
                let badge = Bead {
                    radius: BADGE_RADIUS + 4.0,
                    ..Bead::corner(Colour::Alert)
                };
                badge.badge(&mut sheet.canvas, place + BOTTOM_RIGHT, &number);
            }
        }
    }

    /// The start is a disc and the end a ring. Red goes to the faults instead, if there are any.
    fn bead(&self, sheet: &Sheet, index: usize) -> Option<Bead> {
        let square = self.squares[index];

        let is_blamed = self.faults.blames(square);
        let accent = if is_blamed || self.faults.is_empty() {
            Colour::Alert
        } else {
            Colour::Caption
        };
        let is_long = self.squares.len() > 99;
        let (radius, rim_width) = match self.is_numbered {
            true => (33.0, 5.5),
            // Among many lines, the ends must be larger to be found.
            false if sheet.pixels < 16.0 && self.squares.len() > 900 => {
                (sheet.units(7.0), sheet.units(2.5))
            }
            false => (sheet.at_least(16.0, 4.5), sheet.at_least(5.5, 1.6)),
        };
        let has_ends = self.design.has(Overlay::Path) || !self.design.has(Overlay::Loop);
        let (is_first, is_last) = (index == 0, index + 1 == self.squares.len());
        let bead = if has_ends && is_first && self.design.has(Overlay::Exits) {
            // A solid red bead is the rule's choice there.
            Bead::solid(Colour::Caption)
        } else if has_ends && is_first {
            Bead::solid(accent)
        } else if has_ends && is_last {
            Bead::outline(accent)
        } else if is_blamed {
            Bead {
                fill: Colour::Blush,
                ink: Colour::Text,
                ..Bead::outline(accent)
            }
        } else {
            let is_alone =
                (is_first || !self.shows(index - 1)) && (is_last || !self.shows(index + 1));
            return (self.is_numbered || is_alone).then_some(Bead {
                radius: if is_long { 32.0 } else { BEAD_RADIUS },
                rim_width: 2.0,
                ink: Colour::Text,
                face: Face::Medium,
                ..Bead::outline(self.colour(square, square))
            });
        };
        Some(Bead {
            radius,
            rim_width,
            ..bead
        })
    }
}
