//! The key to a figure's overlays.

use super::geometry::{Point, Rect, SIDE, point};
use super::marks::Bead;
use super::overlays::distance::{self, Distances};
use super::overlays::{self, exits, growth, parity, starts, symmetry};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Pen, Scene, ems};
use super::sheet::{Lines, USUAL_PIXELS, chevrons, hatch_pitch};
use super::{Figure, Overlay};
use crate::board::{Board, Wrap};
use crate::tour::{Path, Symmetric};

const SWATCH: f64 = 54.0;
const GAP: f64 = 10.0;
const TEXT_SIZE: f64 = 23.0;
const LINE_HEIGHT: f64 = 44.0;

/// A kind of square, apart from its colour: its name and its hatching.
type Kind = (String, Vec<Lines>);

#[derive(Default)]
struct Legend {
    canvas: Canvas,
    /// The top of the next entry.
    y: f64,
    names: Vec<String>,
}

pub fn scene(figure: &Figure) -> Option<Scene> {
    let (design, mut legend) = (&figure.design, Legend::default());
    legend.squares(figure);
    if design.has(Overlay::Growth) {
        legend.growth(figure.content.growth.len());
    }
    if let Some(squares) = figure
        .content
        .starts
        .as_ref()
        .filter(|_| design.has(Overlay::Starts))
    {
        let name = if squares.is_empty() {
            "a tour can start here (none can)"
        } else {
            "a tour can start here"
        };
        let centre = legend.entry(name, LINE_HEIGHT);
        starts::tick(&mut legend.canvas, centre, 18.0);
    }
    if design.has(Overlay::Degrees) && design.fills_squares() {
        let centre = legend.entry("moves from the square", LINE_HEIGHT);

        Bead::corner(Colour::Caption).badge(&mut legend.canvas, centre, "2");
    }
    if let Some(distances) = Distances::of(&figure.content.board, design) {
        legend.distances(&distances);
    }
    if design.has(Overlay::Exits) {
        for (name, is_fewest) in [("moves onward", false), ("fewest: the rule's choice", true)] {
            let centre = legend.entry(name, LINE_HEIGHT);
            Bead {
                radius: 18.0,
                ..exits::bead(is_fewest)
            }
            .badge(&mut legend.canvas, centre, "");
        }
    }
    if let Some(path) = figure
        .content
        .path
        .as_ref()
        .filter(|_| design.has(Overlay::Symmetry))
    {
        legend.symmetry(path, design.has(Overlay::Loop));
    }
    legend.joins(figure.content.board.wrap());
    legend.canvas.include(legend.canvas.bounds.grown(4.0));
    let scene = (!legend.names.is_empty()).then(|| Scene {
        title: "Legend".into(),
        description: format!("The key to the figure: {}.", legend.names.join("; ")),
        canvas: legend.canvas,
        scale: USUAL_PIXELS / SIDE,
        is_mono: false,
    });
    Some(design.finish(scene?))
}

/// Every combination of the parities that are shown.
fn kinds(figure: &Figure) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = vec![Kind::default()];
    for (overlay, lines) in [
        (Overlay::RowParity, Lines::Rows),
        (Overlay::ColParity, Lines::Cols),
    ] {
        if figure.design.has(overlay) {
            let [hatched, plain] = parity::names(&figure.content.board, lines);
            let split = |(name, hatches): Kind| {
                let name = if name.is_empty() { name } else { name + ", " };
                [
                    (name.clone() + hatched, [&hatches[..], &[lines]].concat()),
                    (name + plain, hatches),
                ]
            };
            kinds = kinds.into_iter().flat_map(split).collect();
        }
    }
    kinds
}

fn font() -> Font {
    Font::new(Colour::Caption, TEXT_SIZE, Face::Regular)
}

impl Legend {
    /// Writes a name, and gives the middle of the room for its sample.
    fn entry(&mut self, name: &str, height: f64) -> Point {
        let y = self.y + height / 2.0;
        let at = point(SWATCH + 1.5 * GAP, y);
        self.canvas
            .text(Layer::Numeral, font().anchored(Anchor::Start), at, name);
        self.names.push(name.to_owned());
        self.y += height;
        point(SWATCH / 2.0, y)
    }

    fn swatch(&mut self, centre: Point, colour: Colour, hatches: &[Lines]) {
        let area = Rect::around(centre, SWATCH / 2.0);
        self.canvas.include(area);
        self.canvas.shade(Layer::Squares, area, colour);
        self.canvas
            .outline(Layer::Frame, Pen::line(Colour::Frame, 1.8))
            .rect(area);
        for &lines in hatches {
            let pen = Pen::dashed(Colour::Hatch, 2.0, SIDE, 0.0);
            self.canvas.outline(Layer::Hatch, pen).hatch(
                area,
                hatch_pitch(SIDE / USUAL_PIXELS),
                lines == Lines::Rows,
            );
        }
    }

    fn squares(&mut self, figure: &Figure) {
        let (kinds, [light, dark]) = (kinds(figure), overlays::tones(&figure.design));
        let samples: Vec<(Kind, Colour)> = match (figure.design.has(Overlay::Colour), kinds.len()) {
            (false, 1) => Vec::new(),
            (false, _) => kinds.into_iter().map(|kind| (kind, light)).collect(),
            (true, 1) => vec![
                (("dark".into(), vec![]), dark),
                (("light".into(), vec![]), light),
            ],
            (true, _) => {
                return self.table(
                    &figure.content.board,
                    &kinds,
                    [("dark", dark), ("light", light)],
                );
            }
        };
        for ((name, hatches), colour) in samples {
            let centre = self.entry(&name, SWATCH + GAP);
            self.swatch(centre, colour, &hatches);
        }
    }

    /// Colour across and parity down. A kind of square that the board lacks is left blank.
    fn table(&mut self, board: &Board, kinds: &[Kind], tones: [(&str, Colour); 2]) {
        // The first kind has every hatch that is shown.
        let hatches_of = |square| {
            kinds[0]
                .1
                .iter()
                .copied()
                .filter(move |&lines| parity::is_hatched(board, lines, square))
        };
        let occurs = |hatches: &[Lines], is_dark| {
            board.squares().any(|square| {
                square.is_dark() == is_dark && hatches_of(square).eq(hatches.iter().copied())
            })
        };
        let widest = kinds.iter().map(|(name, _)| ems(name)).fold(0.0, f64::max);
        let left = widest * TEXT_SIZE + GAP;
        let x = |column: usize| left + SWATCH / 2.0 + column as f64 * (SWATCH + GAP);
        for (column, (name, _)) in tones.into_iter().enumerate() {
            self.canvas.text(
                Layer::Numeral,
                font(),
                point(x(column), TEXT_SIZE * 0.6),
                name,
            );
        }
        self.y += TEXT_SIZE * 1.2;
        for (name, hatches) in kinds {
            let y = self.y + (SWATCH + GAP) / 2.0;
            self.canvas.text(
                Layer::Numeral,
                font().anchored(Anchor::End),
                point(left - GAP, y),
                name,
            );
            for (column, (_, colour)) in tones.into_iter().enumerate() {
                if occurs(hatches, column == 0) {
                    self.swatch(point(x(column), y), colour, hatches);
                }
            }
            self.names.push(format!("{name}, by colour"));
            self.y += SWATCH + GAP;
        }
        self.y += GAP;
    }

    fn distances(&mut self, distances: &Distances) {
        let mut sample = |name: &str, bead: Bead, text: &str| {
            let centre = self.entry(name, LINE_HEIGHT);
            let radius = bead.radius.min(18.0);
            Bead { radius, ..bead }.badge(&mut self.canvas, centre, text);
        };
        let name = format!("least moves from {}", distances.start());
        sample(&name, distances.bead(false), "");
        if distances.greatest() > 0 {
            sample("the farthest", distances.bead(true), "");
        }
        if !distances.unreachable.is_empty() {
            let bead = distance::unreachable_bead();
            sample("out of reach", bead, distance::UNREACHABLE);
        }
    }

    fn joins(&mut self, wrap: Wrap) {
        if wrap.joins_cols() {
            let centre = self.entry("left and right edges are joined", LINE_HEIGHT);
            chevrons(&mut self.canvas, centre, Lines::Cols, 9.0);
        }
        if wrap.joins_rows() {
            let centre = self.entry("top and bottom edges are joined", LINE_HEIGHT);
            chevrons(&mut self.canvas, centre, Lines::Rows, 9.0);
        }
    }

    fn growth(&mut self, stages: usize) {
        for stage in 0..stages.min(3) {
            let name = match (stage, stages.saturating_sub(stage + 1) / 2) {
                (0, _) => "moves kept from the base".into(),
                (_, 0) => format!("added by step {stage}"),
                (_, 1) => format!("added by steps {stage} and {}", stage + 2),
                _ => format!("added by steps {stage}, {}, …", stage + 2),
            };
            self.line(&name, growth::colour(stage));
        }
    }

    fn symmetry(&mut self, path: &Path, is_loop: bool) {
        let names = match symmetry::kind(path) {
            None => return self.line("this line has no symmetry", Colour::Path),
            Some(Symmetric::HalfTurn) => ["one half", "its image under a half-turn"],
            Some(Symmetric::QuarterTurn) => ["two quarters", "their images under a quarter-turn"],
            Some(Symmetric::Mirror) => ["one half", "its mirror image"],
        };
        let parts = symmetry::Parts::of(path, is_loop);
        for (name, colour) in names
            .into_iter()
            .chain(["its own image"])
            .zip(symmetry::COLOURS)
        {
            if parts.uses(colour) {
                self.line(name, colour);
            }
        }
    }

    fn line(&mut self, name: &str, colour: Colour) {
        let (centre, reach) = (
            self.entry(name, LINE_HEIGHT),
            point(SWATCH / 2.0 - 3.0, 0.0),
        );
        self.canvas
            .outline(Layer::Lines, Pen::line(colour, 5.5))
            .line(centre - reach, centre + reach);
    }
}
