//! Charts. Each series has a shape, a dash and a label of its own, so colour is never needed.

use super::geometry::{Point, Rect, point};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Pen, Scene};

/// Coordinates are whole units, so there are several to a pixel.
const SCALE: f64 = 0.24;
const WIDTH: f64 = 1500.0;
const HEIGHT: f64 = 1150.0;
/// Between the axes and the first values.
const INSET: f64 = 50.0;
/// Large enough to read when a phone halves the chart.
const TEXT: f64 = 70.0;
const LINE_SPACING: f64 = 84.0;

/// Values to plot. Places along both axes run from 0 to 1.
#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// The values in words, for a reader who cannot see them.
    pub description: String,
    pub across: Axis,
    pub up: Axis,
    pub series: Vec<Series>,
    /// Whether lines join the points.
    pub is_joined: bool,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub ticks: Vec<(f64, String)>,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    /// Across, then up; from left to right.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy)]
enum Shape {
    Disc,
    Cross,
    Triangle,
    Square,
}

#[derive(Clone, Copy)]
struct Style {
    colour: Colour,
    shape: Shape,
    dash: (f64, f64),
}

#[rustfmt::skip]
const STYLES: [Style; 4] = [
    Style { colour: Colour::Path, shape: Shape::Disc, dash: (1.0, 0.0) },
    Style { colour: Colour::Alert, shape: Shape::Cross, dash: (0.0, 18.0) },
    Style { colour: Colour::Proved, shape: Shape::Triangle, dash: (30.0, 16.0) },
    Style { colour: Colour::Text, shape: Shape::Square, dash: (1.0, 0.0) },
];

impl Chart {
    pub fn scene(&self) -> Scene {
        let mut canvas = Canvas::default();
        self.draw_axes(&mut canvas);
        let mut ends = Vec::new();
        for (series, style) in self.series.iter().zip(STYLES.into_iter().cycle()) {
            let points: Vec<Point> = series.points.iter().map(|&(x, y)| place(x, y)).collect();
            if self.is_joined {
                style.join(&mut canvas, &points);
            }
            for &at in &points {
                style.mark(&mut canvas, at, if self.is_joined { 17.0 } else { 11.0 });
            }
            ends.extend(points.last().map(|end| (end.y, style, &series.name)));
        }
        // Each label is level with the end of its series, or as near below as there is room.
        ends.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut y = f64::MIN;
        for (level, style, name) in ends {
            y = level.max(y + LINE_SPACING);
            style.mark(&mut canvas, point(WIDTH + 70.0, y), 17.0);
            let font = Font::new(style.colour, TEXT, Face::Medium).anchored(Anchor::Start);
            canvas.text(Layer::Numeral, font, point(WIDTH + 105.0, y), name);
        }
        canvas.include(canvas.bounds.grown(30.0));
        Scene {
            title: self.title.clone(),
            description: self.description.clone(),
            canvas,
            scale: SCALE,
            is_mono: false,
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas) {
        let (layer, font) = (
            Layer::Coordinates,
            Font::new(Colour::Caption, TEXT, Face::Regular),
        );
        let frame = Pen::line(Colour::Frame, 4.0);
        (canvas.outline(Layer::Frame, frame)).line(point(0.0, HEIGHT), point(WIDTH, HEIGHT));
        for (across, label) in &self.across.ticks {
            let foot = point(place(*across, 0.0).x, HEIGHT);
            (canvas.outline(Layer::Frame, frame)).line(foot, foot + point(0.0, 18.0));
            canvas.text(layer, font, foot + point(0.0, 75.0), label);
        }
        for (up, label) in &self.up.ticks {
            let left = point(0.0, place(0.0, *up).y);
            let rule = canvas.outline(Layer::Hatch, Pen::line(Colour::Faded, 2.0));
            rule.line(left, left + point(WIDTH, 0.0));
            canvas.text(
                layer,
                font.anchored(Anchor::End),
                left - point(24.0, 0.0),
                label,
            );
        }
        canvas.text(
            layer,
            font,
            point(WIDTH / 2.0, HEIGHT + 180.0),
            &self.across.name,
        );
        canvas.text(
            layer,
            font.anchored(Anchor::Start),
            point(0.0, -55.0),
            &self.up.name,
        );
    }
}

fn place(across: f64, up: f64) -> Point {
    point(
        INSET + across * (WIDTH - 2.0 * INSET),
        HEIGHT - INSET - up * (HEIGHT - 2.0 * INSET),
    )
}

impl Style {
    fn join(self, canvas: &mut Canvas, points: &[Point]) {
        let pen = Pen::dashed(self.colour, 7.0, self.dash.0, self.dash.1);
        for pair in points.windows(2) {
            canvas.outline(Layer::Lines, pen).line(pair[0], pair[1]);
        }
    }

    fn mark(self, canvas: &mut Canvas, at: Point, radius: f64) {
        let (fill, line) = (
            Pen::fill(self.colour),
            Pen::line(self.colour, 0.38 * radius),
        );
        match self.shape {
            Shape::Disc => canvas.disc(Layer::Bead, at, 0.9 * radius, self.colour),
            Shape::Cross => canvas.outline(Layer::Bead, line).cross(at, 0.75 * radius),
            Shape::Square => canvas
                .outline(Layer::Bead, line)
                .rect(Rect::around(at, radius)),
            Shape::Triangle => {
                let corner = |x, y| at + point(x, y) * radius;
                let base = [corner(1.1, 0.8), corner(-1.1, 0.8)];
                canvas
                    .outline(Layer::Bead, fill)
                    .polygon(corner(0.0, -1.2), &base);
            }
        }
    }
}
