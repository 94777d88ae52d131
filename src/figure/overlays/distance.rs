//! `distance`: the least number of moves from one square to each of the others.

use std::collections::BTreeSet;

use crate::board::{Board, Square};
use crate::figure::geometry::{Point, point};
use crate::figure::marks::Bead;
use crate::figure::palette::Colour;
use crate::figure::sheet::Sheet;
use crate::figure::{Design, Overlay};
use crate::words;

pub const UNREACHABLE: &str = "∞";
const BOTTOM_LEFT: Point = point(-31.0, 31.0);

pub struct Distances {
    /// The squares at each distance, from 0.
    levels: Vec<Vec<Square>>,
    pub unreachable: BTreeSet<Square>,
    /// Whether another overlay has the middles of the squares.
    is_in_corners: bool,
}

impl Distances {
    pub fn of(board: &Board, design: &Design) -> Option<Self> {
        let from = design.at.filter(|_| design.has(Overlay::Distance))?;
        let levels = Vec::from_iter(board.squares_by_distance(from));
        let mut unreachable = BTreeSet::from_iter(board.squares());
        for square in levels.iter().flatten() {
            unreachable.remove(square);
        }
        let is_in_corners = design.shows_tour() || design.has(Overlay::Exits);
        Some(Self {
            levels,
            unreachable,
            is_in_corners,
        })
    }

    pub fn start(&self) -> Square {
        self.levels[0][0]
    }

    pub fn greatest(&self) -> usize {
        self.levels.len() - 1
    }

    /// The farthest squares are solid.
    pub fn bead(&self, is_farthest: bool) -> Bead {
        match (is_farthest, self.is_in_corners) {
            (true, false) => Bead::solid(Colour::Alert),
            (false, false) => Bead::outline(Colour::Path),
            (true, true) => Bead::corner(Colour::Alert),
            (false, true) => Bead {
                fill: Colour::Paper,
                ink: Colour::Text,
                rim_width: 2.0,
                ..Bead::corner(Colour::Text)
            },
        }
    }

    pub fn draw(&self, sheet: &mut Sheet) {
        if !self.is_in_corners {
            sheet.token(self.start());
        }
        let mut write = |square: Square, bead: Bead, text: &str| {
            if self.is_in_corners || sheet.taken.contains_key(&square) {
                let corner = sheet.centre(square) + BOTTOM_LEFT;
                let radius = Bead::corner(bead.rim).radius;
                Bead { radius, ..bead }.badge(&mut sheet.canvas, corner, text);
            } else {
                sheet.bead(square, bead, text);
            }
        };
        let levels = self.levels.iter().enumerate();
        for (distance, squares) in levels.skip(usize::from(!self.is_in_corners)) {
            let bead = self.bead(distance > 0 && distance == self.greatest());
            for &square in squares {
                write(square, bead, &distance.to_string());
            }
        }
        for &square in &self.unreachable {
            write(square, unreachable_bead(), UNREACHABLE);
        }
    }

    pub fn in_words(&self) -> String {
        let mut text = format!("each square shows its least moves from {}", self.start());
        if let [_, .., farthest] = &self.levels[..] {
            let squares = words::list(BTreeSet::from_iter(farthest), "and");
            text += &format!("; the most is {}, to {squares}", self.greatest());
        }
        if !self.unreachable.is_empty() {
            text += &format!("; no moves reach {}", words::list(&self.unreachable, "or"));
        }
        text
    }
}

pub fn unreachable_bead() -> Bead {
    Bead {
        rim_width: 1.5,
        ..Bead::outline(Colour::Caption)
    }
}
