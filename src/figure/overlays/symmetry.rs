//! `symmetry`: the parts of a line that a turn or a reflection exchanges.

use std::collections::BTreeMap;

use crate::board::Square;
use crate::figure::palette::Colour;
use crate::tour::{Path, Symmetric};

/// The first part, its image, and moves that are their own images.
pub const COLOURS: [Colour; 3] = [Colour::Path, Colour::Gold, Colour::Text];

/// The kind that is shown, where a path has several.
pub fn kind(path: &Path) -> Option<Symmetric> {
    [
        Symmetric::QuarterTurn,
        Symmetric::HalfTurn,
        Symmetric::Mirror,
    ]
    .into_iter()
    .find(|&kind| path.is_symmetric(kind))
}

/// For each move of a symmetric line, the place of its colour in [`COLOURS`].
pub fn symmetric_parts(path: &Path) -> Option<Vec<usize>> {
    kind(path)?;
    let parts = Parts::of(path, false);
    let part = |pair: &[Square]| {
        let colour = parts.colour(pair[0], pair[1]);
        COLOURS.iter().position(|&known| Some(known) == colour)
    };
    path.squares().windows(2).map(part).collect()
}

/// The colour of each move.
#[derive(Default)]
pub struct Parts(BTreeMap<(Square, Square), Colour>);

fn undirected(from: Square, to: Square) -> (Square, Square) {
    (from.min(to), from.max(to))
}

impl Parts {
    /// A move that has no colour yet joins the first part, and its images take colours in turn.
    pub fn of(path: &Path, is_loop: bool) -> Self {
        let motions = kind(path)
            .map(|kind| kind.motions(path.board()))
            .unwrap_or_default();
        let mut colours = BTreeMap::new();
        let Some(motion) = motions.iter().find(|motion| path.is_kept_by(motion)) else {
            return Self(colours);
        };
        let image = |(from, to)| undirected(motion.apply(from), motion.apply(to));
        let squares = path.squares();
        let next = squares
            .iter()
            .skip(1)
            .chain(squares.first().filter(|_| is_loop));
        for (&from, &to) in squares.iter().zip(next) {
            let mut link = undirected(from, to);
            if image(link) == link {
                colours.insert(link, COLOURS[2]);
            }
            for turn in 0..4 {
                colours.entry(link).or_insert(COLOURS[turn % 2]);
                link = image(link);
            }
        }
        Self(colours)
    }

    pub fn colour(&self, from: Square, to: Square) -> Option<Colour> {
        self.0.get(&undirected(from, to)).copied()
    }

    pub fn uses(&self, colour: Colour) -> bool {
        self.0.values().any(|&used| used == colour)
    }
}
