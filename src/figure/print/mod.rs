//! A scene for paper, as PDF or TikZ. Both are written from one flat list of marks.

mod fonts;
mod pdf;
mod tikz;

use std::collections::BTreeSet;

use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use super::geometry::{Outline, Point, point};
use super::palette::Colour;
use super::scene::{Canvas, Font, Pen, Scene};

/// A square is then a centimetre wide, and the usual board fits a journal's column.
const POINTS_PER_PIXEL: f64 = 0.5;

/// A picture's file.
pub struct Printed<T> {
    pub contents: T,
    /// The characters that its fonts lack, each of which has a stand-in.
    pub missing: BTreeSet<char>,
}

impl Scene {
    /// Its natural width and height on paper, in points.
    pub fn points(&self) -> (f64, f64) {
        let (bounds, unit) = (self.canvas.bounds, self.scale * POINTS_PER_PIXEL);
        (bounds.width() * unit, bounds.height() * unit)
    }

    /// Its natural width in points, or as much less as makes it fit some room.
    pub fn width_within(&self, (widest, tallest): (f64, f64)) -> f64 {
        let (width, height) = self.points();
        width.min(widest).min(width * tallest / height)
    }

    /// From the back, in the scene's units.
    fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        flatten(&self.canvas, Point::default(), 1.0, &mut marks);
        marks
    }

    /// Paper is left white, as it is the printer's own.
    fn rgb(&self, colour: Colour) -> u32 {
        match colour {
            Colour::Paper => 0xffffff,
            _ => colour.rgb(self.is_mono),
        }
    }
}

/// Points are where they belong in the scene. `scale` applies to the pen or the font.
enum Mark {
    Outline {
        pen: Pen,
        scale: f64,
        strokes: Vec<Stroke>,
    },
    Texts {
        font: Font,
        scale: f64,
        texts: Vec<(Point, String)>,
    },
}

/// What is drawn without lifting the pen.
struct Stroke {
    start: Point,
    segments: Vec<Segment>,
    is_closed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Segment {
    Line(Point),
    /// Two control points, and the end.
    Curve([Point; 3]),
}

impl Stroke {
    fn is_disc(&self) -> bool {
        self.segments == [Segment::Line(self.start)]
    }

    /// The far corner, if it is an upright rectangle.
    fn far_corner(&self) -> Option<Point> {
        let Some(&Segment::Line(far)) = self.segments.get(1) else {
            return None;
        };
        let corners = [point(far.x, self.start.y), far, point(self.start.x, far.y)];
        (self.is_closed && self.segments == corners.map(Segment::Line)).then_some(far)
    }
}

fn flatten(canvas: &Canvas, offset: Point, scale: f64, marks: &mut Vec<Mark>) {
    let place = |at: Point| offset + at * scale;
    for contents in canvas.layers.values() {
        for (&pen, outline) in &contents.outlines {
            let strokes = strokes(outline, &place);
            marks.extend((!strokes.is_empty()).then_some(Mark::Outline {
                pen,
                scale,
                strokes,
            }));
        }
        for (&font, texts) in &contents.texts {
            let texts = texts.iter().filter(|(_, text)| !text.trim().is_empty());
            let texts = Vec::from_iter(texts.map(|(at, text)| (place(*at), text.trim().into())));
            marks.extend((!texts.is_empty()).then_some(Mark::Texts { font, scale, texts }));
        }
    }
    for inset in &canvas.insets {
        let scale = scale * inset.scale;
        flatten(&inset.canvas, place(inset.offset), scale, marks);
    }
}

fn strokes(outline: &Outline, place: &dyn Fn(Point) -> Point) -> Vec<Stroke> {
    let (mut strokes, mut pen) = (Vec::new(), Point::default());
    let at = |x, y| place(point(x, y));
    for segment in SimplifyingPathParser::from(outline.data()).flatten() {
        let segment = match segment {
            SimplePathSegment::MoveTo { x, y } => {
                pen = at(x, y);
                strokes.push(Stroke {
                    start: pen,
                    segments: Vec::new(),
                    is_closed: false,
                });
                continue;
            }
            SimplePathSegment::LineTo { x, y } => Some(Segment::Line(at(x, y))),
            #[rustfmt::skip]
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                Some(Segment::Curve([at(x1, y1), at(x2, y2), at(x, y)]))
            },
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                let pulled = |end: Point| end + (at(x1, y1) - end) * (2.0 / 3.0);
                Some(Segment::Curve([pulled(pen), pulled(at(x, y)), at(x, y)]))
            }
            SimplePathSegment::ClosePath => None,
        };
        let stroke = strokes.last_mut().expect("an outline starts with a move");
        stroke.is_closed = segment.is_none();
        stroke.segments.extend(segment);
        if let Some(Segment::Line(end) | Segment::Curve([.., end])) = segment {
            pen = end;
        }
    }
    strokes.retain(|stroke| !stroke.segments.is_empty());
    strokes
}
