//! Pictures of boards. Nothing here searches.

use std::collections::BTreeSet;
use std::str::FromStr;

use crate::board::{Board, Square};
use crate::explain::Sketch;
use crate::mistake::Mistake;
use crate::scope::KeyMistake;
use crate::tour::Path;

/// The limit on squares to draw.
pub const MOST_SQUARES: usize = 250_000;

/// A layer of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Colour,
    RowParity,
    ColParity,
    Path,
    Numbers,
    Moves,
    Degrees,
    Growth,
    Starts,
}

impl FromStr for Overlay {
    type Err = Mistake;

    fn from_str(_text: &str) -> Result<Self, Mistake> {
        todo!()
    }
}

/// The figure keys as they were typed, in a book or as flags. Lists are joined by commas.
#[derive(Clone, Debug, Default)]
pub struct FigureKeys {
    pub overlays: Option<String>,
    pub mark: Option<String>,
    /// `a1-b3, b3-c5`, or a chain `a1-b3-c5`.
    pub arrows: Option<String>,
    /// Square and text.
    pub labels: Vec<(String, String)>,
    pub upto: Option<String>,
    pub size: Option<String>,
    pub mono: bool,
}

/// What a figure is drawn on.
#[derive(Clone, Debug)]
pub struct Ground {
    pub board: Board,
    /// A path with faults is drawn with them.
    pub path: Option<Path>,
    /// For a tour from a construction: its width at the base and after each step. Otherwise empty.
    pub growth: Vec<u32>,
    /// The squares on which a tour can start, if they were asked for.
    pub starts: Option<BTreeSet<Square>>,
}

impl Ground {
    pub fn board(board: Board) -> Self {
        Self {
            board,
            path: None,
            growth: Vec::new(),
            starts: None,
        }
    }

    pub fn path(path: Path) -> Self {
        Self {
            path: Some(path.clone()),
            ..Self::board(path.board().clone())
        }
    }
}

/// Checked figure keys.
#[derive(Clone, Debug, Default)]
pub struct Design {
    pub overlays: BTreeSet<Overlay>,
}

impl FigureKeys {
    /// Checks the keys against a board, and against whether it will have a path and a growth.
    /// With no overlays a tour gets its path, and numbers if they fit.
    pub fn design(
        &self,
        _board: &Board,
        _has_path: bool,
        _has_growth: bool,
    ) -> Result<Design, Vec<KeyMistake>> {
        Ok(Design::default())
    }
}

/// Something that can be drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    pub ground: Ground,
    pub design: Design,
}

/// A resolved picture, ready to be written in any format.
#[derive(Clone, Debug)]
pub struct Scene;

impl Figure {
    /// The usual picture of a tour: its path, and numbers if they fit.
    pub fn of_path(path: Path) -> Self {
        Self {
            ground: Ground::path(path),
            design: Design::default(),
        }
    }

    /// The board alone. `title` is its accessible name.
    pub fn scene(&self, _title: &str) -> Scene {
        Scene
    }

    /// The key to its overlays, where they need one, as a picture of its own.
    pub fn legend(&self) -> Option<Scene> {
        None
    }

    /// The board with its legend, for a file that stands alone.
    pub fn scene_with_legend(&self, _title: &str) -> Scene {
        Scene
    }
}

impl Scene {
    /// A small picture of a path, without numbers or coordinates.
    pub fn thumbnail(_path: &Path, _title: &str) -> Self {
        Self
    }

    /// One step of a proof.
    pub fn sketch(_sketch: &Sketch, _title: &str) -> Self {
        Self
    }

    /// Its natural width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (240, 240)
    }

    /// A file that stands alone, with its own background.
    pub fn svg_file(&self) -> String {
        "<svg xmlns=\"http://www.w3.org/2000/svg\"/>".into()
    }

    /// One line to put in an HTML page, which must load [`stylesheet`]. It follows dark mode.
    pub fn svg_inline(&self) -> String {
        "<svg/>".into()
    }
}

/// The light and dark palettes of inline pictures, as CSS.
pub fn stylesheet() -> String {
    String::new()
}
