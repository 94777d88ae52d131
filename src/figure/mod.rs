//! Pictures of boards. Nothing here searches.
//!
//! Keys become a [`Design`], overlays draw that on a sheet, and the resulting [`Scene`] is written
//! as SVG, PNG, PDF, TikZ or a frame of a GIF.

#[cfg(feature = "cli")]
mod animation;
mod argument;
mod bases;
mod chart;
mod cut_pieces;
mod describe;
mod dominoes;
mod geometry;
mod keys;
mod legend;
mod library;
mod marks;
mod mono;
mod needs;
mod overlay_names;
mod overlays;
mod palette;
mod preview;
#[cfg(feature = "cli")]
mod print;
#[cfg(feature = "raster")]
mod raster;
mod scene;
mod sheet;
mod sizes;
mod sketch;
mod steps;
mod svg;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::collections::BTreeSet;

#[cfg(feature = "cli")]
pub use animation::Animation;
pub use chart::{Axis, Chart, Series};
pub use keys::{Design, FigureKeys, check_board};
pub use overlay_names::Overlay;
pub use overlays::symmetry::symmetric_parts;
pub use palette::stylesheet;
#[cfg(feature = "cli")]
pub use print::Printed;
pub use scene::Scene;

use crate::board::{Board, Square};
use crate::explain::Explanation;
use crate::mistake::Mistake;
use crate::scope::Blame;
use crate::tour::Path;
use geometry::{SIDE, point};
use sheet::Sheet;

/// The limit on squares to draw.
pub const MOST_SQUARES: usize = 250_000;

/// The side of a square, in pixels, on which numerals and labels are still easy to read.
const LEGIBLE_PIXELS: f64 = 40.0;
/// Squares grow for the sake of numerals only until the board has this many pixels.
const LEGIBLE_AREA: f64 = 40e6;
const THUMBNAIL_PIXELS: f64 = 30.0;
const THUMBNAIL_WIDTH: f64 = 480.0;
/// The pixels of paper around a picture that stands alone, and between it and its legend.
const MARGIN: f64 = 10.0;
/// A wider board has its legend below it.
const WIDEST_BESIDE_LEGEND: u32 = 8;

/// What a figure shows, apart from its design.
#[derive(Clone, Debug)]
pub struct Content {
    pub board: Board,
    /// A path with faults is drawn with them.
    pub path: Option<Path>,
    /// For a tour from a construction: its width at the base and after each step. Otherwise empty.
    pub growth: Vec<u32>,
    /// The squares on which a tour can start, if they were asked for.
    pub starts: Option<BTreeSet<Square>>,
    /// Steps about its path, if those are shown in place of the board.
    pub explanation: Option<Explanation>,
}

impl Content {
    pub fn board(board: Board) -> Self {
        Self {
            board,
            path: None,
            growth: Vec::new(),
            starts: None,
            explanation: None,
        }
    }

    pub fn path(path: Path) -> Self {
        Self {
            path: Some(path.clone()),
            ..Self::board(path.board().clone())
        }
    }
}

/// Something that can be drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    pub content: Content,
    pub design: Design,
}

impl Figure {
    /// The usual picture of a tour: its path, and numbers if they fit.
    pub fn of_path(path: Path) -> Self {
        Self {
            design: Design::usual(path.board(), None),
            content: Content::path(path),
        }
    }

    /// The usual picture of a path, with the places where it breaks the rules of a puzzle.
    pub fn of_answer(path: Path, blame: Blame) -> Self {
        let mut figure = Self::of_path(path);
        if figure.design.has(Overlay::Numbers) {
            let overlays = &mut figure.design.overlays;
            overlays.extend((!blame.lines.is_empty()).then_some(Overlay::Sums));
            overlays.extend((!blame.domino.is_empty()).then_some(Overlay::Pairs));
        }
        figure.with_blame(blame)
    }

    pub fn with_blame(mut self, blame: Blame) -> Self {
        self.design.blame = blame;
        self
    }

    /// Refuses to draw as a loop what is not one.
    pub fn check_loop(&self) -> Result<(), Mistake> {
        let path = self.content.path.as_ref();
        let Some(path) = path.filter(|_| self.design.has(Overlay::Loop)) else {
            return Ok(());
        };
        let cause = match (path.faults().first(), path.squares()) {
            (Some(fault), _) => path.describe(fault).to_string(),
            (None, [first, .., last]) if !path.board().is_move(*last, *first) => {
                format!("this one ends on {last}, with no move back to {first}")
            }
            _ if !path.closes() => "this one is too short to close".into(),
            _ => return Ok(()),
        };
        let message = format!("the overlay `loop` needs a closed tour, but {cause}");
        Err(Mistake::new(message).with_hint("the overlay `path` draws any tour, and any faults"))
    }

    /// The board alone. `title` is its accessible name.
    pub fn scene(&self, title: &str) -> Scene {
        self.sized(self.board_scene(title))
    }

    /// The key to its overlays, where they need one, as a picture of its own.
    pub fn legend(&self) -> Option<Scene> {
        let is_board = self.content.explanation.is_none() && !self.design.is_cut_out;
        is_board.then(|| legend::scene(self))?
    }

    /// The board with its legend and a margin, for a file that stands alone.
    pub fn scene_with_legend(&self, title: &str) -> Scene {
        let mut scene = self.board_scene(title);
        let (bounds, margin) = (scene.canvas.bounds, (MARGIN / scene.scale).min(SIDE));
        if let Some(legend) = self.legend() {
            let scale = (legend.scale / scene.scale).max(1.0);
            let is_beside =
                self.design.size.is_none() && self.content.board.cols() <= WIDEST_BESIDE_LEGEND;
            let corner = match is_beside {
                true => point(bounds.max.x + 2.0 * margin, 0.0),
                false => point(0.0, bounds.max.y + margin),
            };
            // A legend must not squeeze a board whose width is given.
            let room = bounds.max.x / legend.canvas.bounds.width();
            let scale = if self.design.size.is_some() {
                scale.min(room)
            } else {
                scale
            };
            scene.canvas.place(legend.canvas, corner, scale);
        }
        scene.canvas.include(scene.canvas.bounds.grown(margin));
        self.sized(scene)
    }

    fn board_scene(&self, title: &str) -> Scene {
        let scene = match (&self.content.explanation, &self.content.path) {
            (Some(explanation), _) => Scene::argument(explanation),
            (_, Some(path)) if self.design.is_cut_out => dominoes::scene(path, title),
            _ => self.overlaid(title),
        };
        self.design.finish(scene)
    }

    fn overlaid(&self, title: &str) -> Scene {
        let mut sheet = Sheet::new(&self.content.board, self.square_pixels());
        if !self.design.is_bare {
            sheet.coordinates();
        }
        overlays::draw(&mut sheet, &self.content, &self.design);
        sheet.into_scene(title, describe::figure(self))
    }

    fn square_pixels(&self) -> f64 {
        let (board, design) = (&self.content.board, &self.design);
        let natural = sheet::natural_pixels(board);
        let has_text = design.has(Overlay::Numbers)
            || design.has(Overlay::Degrees)
            || design.has(Overlay::Distance)
            || design.has(Overlay::Clues)
            || design.has(Overlay::Exits)
            || design.has(Overlay::Sums)
            || design.has(Overlay::Pairs)
            || !design.labels.is_empty();
        match design.size {
            Some(width) => f64::from(width) / (f64::from(board.cols()) + 0.5),
            None if has_text => {
                natural.max(LEGIBLE_PIXELS.min((LEGIBLE_AREA / board.cell_count() as f64).sqrt()))
            }
            None => natural,
        }
    }

    fn sized(&self, mut scene: Scene) -> Scene {
        if let Some(width) = self.design.size {
            scene.scale = f64::from(width) / scene.canvas.bounds.width();
        }
        scene
    }
}

impl Scene {
    /// A small picture of a path, without numbers or coordinates.
    pub fn thumbnail(path: &Path, title: &str) -> Self {
        let board = path.board();
        let longest = f64::from(board.rows().max(board.cols()));
        let mut sheet = Sheet::new(
            board,
            (THUMBNAIL_WIDTH / longest).clamp(4.0, THUMBNAIL_PIXELS),
        );
        let mut design = Design::default();
        design.overlays.extend([Overlay::Path, Overlay::Symmetry]);
        overlays::draw(&mut sheet, &Content::path(path.clone()), &design);
        sheet.into_scene(title, describe::thumbnail(path))
    }
}
