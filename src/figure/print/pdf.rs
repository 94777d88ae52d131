//! A scene as a PDF of one page, with outlines and real text. It holds no date.

use std::collections::BTreeMap;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Settings, Str, TextStr};

use super::fonts::{Subset, Typeface, deflate};
use super::{Mark, Printed, Segment, Stroke};
use crate::figure::geometry::{Point, point};
use crate::figure::scene::{Anchor, Font, Pen, PenKind, Scene};
use crate::words;

/// In points: the largest page that readers show.
const LARGEST_PAGE: (f64, f64) = (14_400.0, 14_400.0);
const COMPACT: Settings = Settings { pretty: false };

type Fonts = BTreeMap<Typeface, Subset>;

impl Scene {
    /// In points: its natural width, if a page can be so large.
    pub fn pdf_width(&self) -> f64 {
        self.width_within(LARGEST_PAGE)
    }

    pub fn pdf(&self) -> Printed<Vec<u8>> {
        let bounds = self.canvas.bounds;
        let unit = self.pdf_width() / bounds.width();
        let (mut content, mut fonts) = (Content::with_settings(COMPACT), Fonts::new());
        let (left, top) = (-bounds.min.x * unit, bounds.max.y * unit);
        content.transform([unit, 0.0, 0.0, -unit, left, top].map(|it| it as f32));
        content.set_line_join(LineJoinStyle::RoundJoin);
        for mark in self.marks() {
            match mark {
                Mark::Outline {
                    pen,
                    scale,
                    strokes,
                } => {
                    self.set_colour(&mut content, pen);
                    outline(&mut content, pen, scale, &strokes);
                }
                Mark::Texts { font, scale, texts } => {
                    self.set_colour(&mut content, Pen::fill(font.colour));
                    set(&mut content, &mut fonts, font, scale, &texts);
                }
            }
        }

        let (mut pdf, mut next) = (Pdf::with_settings(COMPACT), Ref::new(1));
        // pdfTeX warns of a picture in a later version than its own.
        pdf.set_version(1, 4);
        let [catalog, pages, page, stream, info] = [(); 5].map(|()| next.bump());
        let embed = |(face, subset): (&Typeface, &Subset)| {
            let name = Name(face.name().as_bytes());
            (name, subset.embed(&mut pdf, &mut next))
        };
        let embedded = Vec::from_iter(fonts.iter().map(embed));
        let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * unit) as f32);
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        pdf.page(page)
            .parent(pages)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(stream)
            .resources()
            .fonts()
            .pairs(embedded);
        pdf.stream(stream, &deflate(&content.finish()))
            .filter(Filter::FlateDecode);
        pdf.document_info(info)
            .title(TextStr(&words::one_line(&self.title)))
            .subject(TextStr(&words::one_line(&self.description)))
            .creator(TextStr("tourbook"));
        Printed {
            contents: pdf.finish(),
            missing: fonts.into_values().flat_map(|it| it.missing).collect(),
        }
    }

    /// Greys are given as greys, so that a press uses only black ink for them.
    fn set_colour(&self, content: &mut Content, pen: Pen) {
        let [_, red, green, blue] = (self.rgb(pen.colour).to_be_bytes())
            .map(|byte| (f32::from(byte) / 0.255).round() / 1000.0);
        match (pen.kind, self.is_mono) {
            (PenKind::Fill, true) => content.set_fill_gray(red),
            (PenKind::Fill, false) => content.set_fill_rgb(red, green, blue),
            (_, true) => content.set_stroke_gray(red),
            (_, false) => content.set_stroke_rgb(red, green, blue),
        };
    }
}

fn short(units: f64) -> f32 {
    ((units * 100.0).round() / 100.0) as f32
}

fn outline(content: &mut Content, pen: Pen, scale: f64, strokes: &[Stroke]) {
    if let PenKind::Line { dash, is_round, .. } = pen.kind {
        let dashes = dash.into_iter().flat_map(<[u32; 2]>::from);
        content
            .set_line_width(short(pen.width() * scale))
            .set_dash_pattern(dashes.map(|it| short(f64::from(it) / 10.0 * scale)), 0.0)
            .set_line_cap(match is_round {
                true => LineCapStyle::RoundCap,
                false => LineCapStyle::ButtCap,
            });
    }
    let pair = |at: Point| (short(at.x), short(at.y));
    for stroke in strokes {
        let (x, y) = pair(stroke.start);
        content.move_to(x, y);
        // Some readers drop a line of no length.
        let nudge = point(if stroke.is_disc() { 0.1 } else { 0.0 }, 0.0);
        for &segment in &stroke.segments {
            match segment {
                Segment::Line(to) => {
                    let (x, y) = pair(to + nudge);
                    content.line_to(x, y)
                }
                Segment::Curve(points) => {
                    let [(x1, y1), (x2, y2), (x, y)] = points.map(pair);
                    content.cubic_to(x1, y1, x2, y2, x, y)
                }
            };
        }
        if stroke.is_closed {
            content.close_path();
        }
    }
    match pen.kind {
        PenKind::Fill => content.fill_nonzero(),
        PenKind::Line { .. } => content.stroke(),
    };
}

fn set(
    content: &mut Content,
    fonts: &mut Fonts,
    font: Font,
    scale: f64,
    texts: &[(Point, String)],
) {
    let (face, size) = (Typeface::of(font.face), f64::from(font.size) * scale);
    let subset = fonts.entry(face).or_insert_with(|| Subset::new(face));
    let share = match font.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    content.begin_text();
    content.set_font(Name(face.name().as_bytes()), short(size));
    for (at, text) in texts {
        let (codes, ems) = subset.set(text);
        let left = short(at.x - share * ems * size);
        // The page's y runs down, so letters are turned upright again.
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, short(at.y)]);
        content.show(Str(&codes));
    }
    content.end_text();
}
