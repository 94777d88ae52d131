//! A resolved picture: outlines and text in layers, with no word on what they mean.

use std::collections::BTreeMap;

use super::geometry::{Outline, Point, Rect, point};
use super::palette::Colour;
use crate::mistake::Mistake;
use crate::words;

const MOST_PIXELS: u64 = 64_000_000;

/// Refuses an image that is past the limit.
pub fn check_pixels(width: u64, height: u64) -> Result<(), Mistake> {
    if width.saturating_mul(height) <= MOST_PIXELS {
        return Ok(());
    }
    let (width, height) = (words::grouped(width), words::grouped(height));
    let message =
        format!("{width} by {height} pixels is past the limit of 64 megapixels on an image");
    Err(Mistake::new(message).with_hint("give a smaller `size`, which is the width in pixels"))
}

/// A resolved picture, ready to be written in any format.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) title: String,
    pub(super) description: String,
    pub(super) canvas: Canvas,
    /// Pixels to a unit.
    pub(super) scale: f64,
    pub(super) is_mono: bool,
}

impl Scene {
    /// Its natural width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        let pixels = |units: f64| (units * self.scale).round().max(1.0) as u32;
        let bounds = self.canvas.bounds;
        (pixels(bounds.width()), pixels(bounds.height()))
    }
}

/// The order of painting, from the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Squares,
    Tint,
    Hatch,
    Frame,
    Coordinates,
    Graph,
    Edging,
    Lines,
    Rim,
    Bead,
    Numeral,
    BadgeRim,
    Badge,
    BadgeText,
    /// The signs of joined edges.
    SeamRim,
    Seam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PenKind {
    Fill,
    /// Lengths are in tenths of a unit. `dash` is a dash and a gap.
    Line {
        width: u32,
        dash: Option<(u32, u32)>,
        is_round: bool,
    },
}

/// How an outline is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pen {
    pub colour: Colour,
    pub kind: PenKind,
}

fn tenths(units: f64) -> u32 {
    (units * 10.0).round() as u32
}

impl Pen {
    pub fn fill(colour: Colour) -> Self {
        let kind = PenKind::Fill;
        Self { colour, kind }
    }

    pub fn line(colour: Colour, width: f64) -> Self {
        let kind = PenKind::Line {
            width: tenths(width),
            dash: None,
            is_round: true,
        };
        Self { colour, kind }
    }

    /// A gap of 0 gives a solid line with flat ends, and a dash of 0 gives dots.
    pub fn dashed(colour: Colour, width: f64, dash: f64, gap: f64) -> Self {
        let kind = PenKind::Line {
            width: tenths(width),
            dash: (gap > 0.0).then_some((tenths(dash), tenths(gap))),
            is_round: dash == 0.0,
        };
        Self { colour, kind }
    }

    pub fn width(self) -> f64 {
        match self.kind {
            PenKind::Fill => 0.0,
            PenKind::Line { width, .. } => f64::from(width) / 10.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Regular,
    Medium,
    Bold,
    /// A serif, for the names of steps such as `k`.
    Italic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Font {
    pub colour: Colour,
    pub size: u32,
    pub face: Face,
    pub anchor: Anchor,
}

impl Font {
    pub fn new(colour: Colour, size: f64, face: Face) -> Self {
        Self {
            colour,
            size: size.round().max(1.0) as u32,
            face,
            anchor: Anchor::Middle,
        }
    }

    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

/// A generous guess at the width of a text in ems, as the reader's font is unknown.
pub fn ems(text: &str) -> f64 {
    let width = |letter| match letter {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | '\'' | '′' => 0.33,
        'f' | 'r' | 't' => 0.43,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2190}'.. => 1.0,
        'A'..='Z' => 0.74,
        _ => 0.63,
    };
    text.chars().map(width).sum()
}

/// All that one layer holds. Marks that share a pen share an outline, which keeps files small.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub outlines: BTreeMap<Pen, Outline>,
    /// Each text with a point on its baseline.
    pub texts: BTreeMap<Font, Vec<(Point, String)>>,
}

/// Another canvas, scaled and then moved.
#[derive(Clone, Debug)]
pub struct Inset {
    pub offset: Point,
    pub scale: f64,
    pub canvas: Canvas,
}

/// Marks, in any order. The bounds grow to hold text, discs and insets.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    pub bounds: Rect,
    pub layers: BTreeMap<Layer, Contents>,
    pub insets: Vec<Inset>,
    /// The areas whose colour means something, which `mono` must tell in another way.
    pub shaded: Vec<(Colour, Rect)>,
}

impl Canvas {
    pub fn include(&mut self, area: Rect) {
        let Rect { min, max } = self.bounds.union(area);
        self.bounds.min = point(min.x.floor(), min.y.floor());
        self.bounds.max = point(max.x.ceil(), max.y.ceil());
    }

    pub fn outline(&mut self, layer: Layer, pen: Pen) -> &mut Outline {
        let contents = self.layers.entry(layer).or_default();
        contents.outlines.entry(pen).or_default()
    }

    /// Fills an area with a colour that nothing else in the picture repeats.
    pub fn shade(&mut self, layer: Layer, area: Rect, colour: Colour) {
        self.outline(layer, Pen::fill(colour)).rect(area);
        self.shaded.push((colour, area));
    }

    /// A round pen that does not move leaves a disc, in a quarter of a circle's bytes.
    pub fn disc(&mut self, layer: Layer, centre: Point, radius: f64, colour: Colour) {
        self.include(Rect::around(centre, radius));
        let outline = self.outline(layer, Pen::line(colour, 2.0 * radius));
        outline.move_to(centre).line_to(centre);
    }

    /// One line of text, whose capitals are centred on the point's height.
    pub fn text(&mut self, layer: Layer, font: Font, at: Point, text: impl Into<String>) {
        let (text, size) = (text.into(), f64::from(font.size));
        let width = ems(&text) * size;
        let lead = match font.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => width / 2.0,
            Anchor::End => width,
        };
        self.include(Rect::new(at - point(lead, 0.6 * size), width, 1.25 * size));
        let texts = &mut self.layers.entry(layer).or_default().texts;
        let baseline = at + point(0.0, 0.36 * size);
        texts.entry(font).or_default().push((baseline, text));
    }

    /// Adds another canvas with its top left corner at a point.
    pub fn place(&mut self, canvas: Self, corner: Point, scale: f64) {
        let bounds = canvas.bounds;
        self.include(Rect::new(
            corner,
            bounds.width() * scale,
            bounds.height() * scale,
        ));
        self.insets.push(Inset {
            offset: corner - bounds.min * scale,
            scale,
            canvas,
        });
    }
}
