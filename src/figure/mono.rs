//! A scene for a photocopier, which turns every grey into black or white. What a hue or a tone
//! told is told again by a pattern, a dash or a weight.

use super::geometry::{Outline, Rect, SIDE, point};
use super::palette::Colour;
use super::scene::{Canvas, Layer, Pen, PenKind, Scene};
use super::sheet::hatch_pitch;

/// In pixels: the finest line and the smallest ruled square that copy well.
const HAIRLINE: f64 = 0.7;
const SMALLEST_RULED: f64 = 12.0;

impl Scene {
    pub fn mono(mut self) -> Self {
        if !self.is_mono {
            self.is_mono = true;
            redraw(&mut self.canvas, 1.0 / self.scale);
        }
        self
    }
}

/// `pixel` is the length of one, in the canvas's units.
fn redraw(canvas: &mut Canvas, pixel: f64) {
    let mut outlines = Vec::new();
    for (&layer, contents) in &mut canvas.layers {
        let taken = std::mem::take(&mut contents.outlines).into_iter();
        outlines.extend(taken.map(|(pen, outline)| (layer, pen, outline)));
    }
    let mut is_patterned = false;
    for (colour, area) in std::mem::take(&mut canvas.shaded) {
        let is_plain = matches!(colour, Colour::Light | Colour::ToneLight);
        if is_plain || colour.is_tint() {
            rule(canvas, area, pixel);
        }
        if !is_plain {
            is_patterned = true;
            pattern(canvas, colour, area, pixel);
        }
    }
    for (layer, pen, outline) in outlines {
        let is_line = pen.kind != PenKind::Fill && !outline.is_discs();
        let pen = if is_line {
            weighted(pen, layer, pixel)
        } else {
            pen
        };
        if is_line && is_patterned && layer == Layer::Lines {
            let edging = Pen::line(Colour::Paper, pen.width() + 5.0);
            canvas.outline(Layer::Edging, edging).append(&outline);
        }
        // A tinted band would vanish, so it gets a rim.
        if let Some(behind) = behind(layer).filter(|_| pen.width() > 0.0 && pen.colour.is_tint()) {
            let rim = Pen::line(Colour::Hatch, pen.width() + 2.0 * pixel);
            canvas.outline(behind, rim).append(&outline);
        }
        canvas.outline(layer, pen).append(&outline);
    }
    for inset in &mut canvas.insets {
        redraw(&mut inset.canvas, pixel / inset.scale);
    }
}

fn behind(layer: Layer) -> Option<Layer> {
    match layer {
        Layer::Tint => Some(Layer::Squares),
        Layer::Hatch => Some(Layer::Tint),
        Layer::Badge => Some(Layer::BadgeRim),
        _ => None,
    }
}

/// Quiet lines become fine, loud ones heavy and gold ones dotted.
fn weighted(pen: Pen, layer: Layer, pixel: f64) -> Pen {
    let (colour, width) = (pen.colour, pen.width());
    let is_move = matches!(layer, Layer::Graph | Layer::Lines);
    match (pen.kind, colour) {
        // The dashes of a joined edge lie over a ruled line.
        (PenKind::Line { dash: Some(_), .. }, Colour::Caption) if layer == Layer::Frame => {
            Pen::dashed(colour, 2.5 * pixel, 5.0 * pixel, 5.0 * pixel)
        }
        (PenKind::Line { dash: Some(_), .. }, Colour::Frame) if is_move => {
            Pen::dashed(colour, 0.6 * width, 0.0, 1.6 * width)
        }
        (PenKind::Line { dash: Some(_), .. }, _) => pen,
        (_, Colour::Gold) => Pen::dashed(colour, 1.2 * width, 0.0, 2.0 * width),
        (_, Colour::Faded | Colour::Frame) if is_move => {
            Pen::line(colour, (0.45 * width).max(HAIRLINE * pixel))
        }
        (_, Colour::Alert | Colour::Text) if is_move => Pen::line(colour, width + width.min(3.5)),
        // The frame must stand out from the lines between squares.
        (_, Colour::Frame) => Pen::line(colour, width.max(1.6 * pixel)),
        _ => pen,
    }
}

/// Lines round the squares of a row or a column, whose chequering will not copy.
fn rule(canvas: &mut Canvas, area: Rect, pixel: f64) {
    if SIDE < SMALLEST_RULED * pixel {
        return;
    }
    let outline = canvas.outline(Layer::Hatch, Pen::line(Colour::Frame, HAIRLINE * pixel));
    outline.rect(area);
    across(outline, area, SIDE, SIDE);
    down(outline, area, SIDE, SIDE);
}

fn pattern(canvas: &mut Canvas, colour: Colour, area: Rect, pixel: f64) {
    let pitch = hatch_pitch(pixel);
    let fine = Pen::dashed(Colour::Hatch, pixel.min(pitch / 10.0), SIDE, 0.0);
    let outline = canvas.outline(Layer::Hatch, fine);
    match colour {
        Colour::Blue => across(outline, area, pitch / 2.0, pitch),
        Colour::Coral => down(outline, area, pitch / 2.0, pitch),
        Colour::Green => {
            outline.hatch(area, pitch, true);
            outline.hatch(area, pitch, false);
        }
        Colour::Violet => outline.hatch(area, pitch, true),
        Colour::Teal => outline.hatch(area, pitch, false),
        Colour::ToneDark => dots(canvas, area, pitch, (0.3 * pitch).min(3.5 * pixel)),
        _ => dots(canvas, area, pitch, (0.2 * pitch).min(2.2 * pixel)),
    }
}

/// They lie midway between the lines of hatch, whichever way that runs, so that both are seen.
fn dots(canvas: &mut Canvas, area: Rect, pitch: f64, width: f64) {
    let outline = canvas.outline(Layer::Hatch, Pen::dashed(Colour::Hatch, width, 0.0, pitch));
    let (step, Rect { min, max }) = (pitch / 2.0, area.grown(-width / 2.0));
    for row in (min.y / step).ceil() as i64..=(max.y / step).floor() as i64 {
        let y = row as f64 * step;
        let x = min.x + (y - min.x).rem_euclid(pitch);
        outline.move_to(point(x, y)).line_to(point(max.x, y));
    }
}

/// Places along a side, from `first` and short of its end.
fn places(side: f64, first: f64, pitch: f64) -> impl Iterator<Item = f64> {
    let places = (0..).map(move |index| first + f64::from(index) * pitch);
    places.take_while(move |&place| place < side)
}

fn across(outline: &mut Outline, area: Rect, first: f64, pitch: f64) {
    for y in places(area.height(), first, pitch) {
        let left = area.min + point(0.0, y);
        outline.move_to(left).line_to(point(area.max.x, left.y));
    }
}

fn down(outline: &mut Outline, area: Rect, first: f64, pitch: f64) {
    for x in places(area.width(), first, pitch) {
        let top = area.min + point(x, 0.0);
        outline.move_to(top).line_to(point(top.x, area.max.y));
    }
}
