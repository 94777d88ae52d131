//! A scene as SVG. No element has an id, so any number of pictures can share a page.

use std::fmt::Write;

use svg::Node;
use svg::node::element::Element;
use svg::node::{Blob, Text};

use super::geometry::Outline;
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Contents, Face, Font, Layer, Nib, Pen, Scene};
use crate::words;

const SANS: &str = "Inter,system-ui,sans-serif";
const SERIF: &str = "Charter,Cambria,Georgia,serif";
/// Pixels of paper around a picture that stands alone.
const BORDER: f64 = 8.0;

/// How colours are named.
#[derive(Clone, Copy)]
enum Paint {
    Literal { is_mono: bool },
    Classes,
}

impl Scene {
    /// A file that stands alone, with its own background.
    pub fn svg_file(&self) -> String {
        let is_mono = self.is_mono;
        let paint = Paint::Literal { is_mono };
        let mut root = self.root();
        root.assign("xmlns", "http://www.w3.org/2000/svg");
        // It overlaps the edges, so that rounding leaves no sliver bare.
        let mut paper = Outline::default();
        paper.rect(self.canvas.bounds.grown(BORDER / self.scale));
        root.append(paint.path(Pen::fill(Colour::Paper), &paper));
        paint.fill_in(&mut root, &self.canvas);
        format!("{root}\n")
    }

    /// One line to put in an HTML page, which must load [`super::stylesheet`]. It follows dark mode.
    pub fn svg_inline(&self) -> String {
        let mut root = self.root();
        root.assign("class", if self.is_mono { "tb tb-mono" } else { "tb" });
        Paint::Classes.fill_in(&mut root, &self.canvas);
        root.to_string().replace('\n', "")
    }

    fn root(&self) -> Element {
        let ((width, height), bounds) = (self.size(), self.canvas.bounds);
        let (x, y) = bounds.min.rounded();
        let mut root = Element::new("svg");
        root.assign("role", "img");
        root.assign("width", width);
        root.assign("height", height);
        root.assign(
            "viewBox",
            format!("{x} {y} {} {}", bounds.width(), bounds.height()),
        );
        root.assign("fill", "none");
        root.assign("stroke-linecap", "round");
        root.assign("stroke-linejoin", "round");
        root.assign("font-family", SANS);
        root.assign("text-anchor", "middle");
        root.append(with_text("title", &self.title));
        root.append(with_text("desc", &self.description));
        root
    }
}

fn with_text(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(tidy(text));
    element
}

/// One line of printable text, which is escaped when it is written.
fn tidy(text: &str) -> Text {
    let words: Vec<&str> = text.split_whitespace().collect();
    Text::new(words::printable(&words.join(" ")))
}

impl Paint {
    fn fill_in(self, parent: &mut Element, canvas: &Canvas) {
        // A page's scripts hide this group, to draw on the bare board.
        let mut marks = Element::new("g");
        marks.assign("class", "drawn");
        let is_grouped = |layer| matches!(self, Self::Classes) && layer > Layer::Coordinates;
        for (&layer, contents) in &canvas.layers {
            self.layer(
                if is_grouped(layer) {
                    &mut marks
                } else {
                    parent
                },
                contents,
            );
        }
        if canvas.layers.keys().any(|&layer| is_grouped(layer)) {
            parent.append(marks);
        }
        for inset in &canvas.insets {
            let (mut group, (x, y)) = (Element::new("g"), inset.offset.rounded());
            group.assign(
                "transform",
                format!("translate({x} {y}) scale({:.2})", inset.scale),
            );
            self.fill_in(&mut group, &inset.canvas);
            parent.append(group);
        }
    }

    fn layer(self, parent: &mut Element, contents: &Contents) {
        for (&pen, outline) in &contents.outlines {
            if !outline.data().is_empty() {
                parent.append(self.path(pen, outline));
            }
        }
        for (&font, texts) in &contents.texts {
            let mut group = self.text_group(font);
            // An element for each numeral would be most of the time that a picture takes.
            let mut lines = String::new();
            for (at, text) in texts {
                let (x, y) = at.rounded();
                let _ = match text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                    true => writeln!(lines, r#"<text x="{x}" y="{y}">{text}</text>"#),
                    false => writeln!(lines, r#"<text x="{x}" y="{y}">{}</text>"#, tidy(text)),
                };
            }
            lines.pop();
            group.append(Blob::new(lines));
            parent.append(group);
        }
    }

    /// An element with a `fill` or a `stroke`.
    fn coloured(self, name: &str, property: &str, colour: Colour) -> Element {
        let mut element = Element::new(name);
        match self {
            Self::Literal { is_mono } => element.assign(property, colour.literal(is_mono)),
            Self::Classes => {
                element.assign("class", format!("{}-{}", &property[..1], colour.name()))
            }
        }
        element
    }

    fn path(self, pen: Pen, outline: &Outline) -> Element {
        let property = if pen.nib == Nib::Fill {
            "fill"
        } else {
            "stroke"
        };
        let mut path = self.coloured("path", property, pen.colour);
        path.assign("d", outline.data());
        if let Nib::Line { dash, is_round, .. } = pen.nib {
            path.assign("stroke-width", pen.width());
            if !is_round {
                path.assign("stroke-linecap", "butt");
            }
            if let Some((dash, gap)) = dash {
                let [dash, gap] = [dash, gap].map(|tenths| f64::from(tenths) / 10.0);
                path.assign("stroke-dasharray", format!("{dash} {gap}"));
            }
        }
        path
    }

    fn text_group(self, font: Font) -> Element {
        let mut group = self.coloured("g", "fill", font.colour);
        group.assign("font-size", font.size);
        match font.face {
            Face::Regular => {}
            Face::Medium => group.assign("font-weight", 500),
            Face::Bold => group.assign("font-weight", 700),
            Face::Italic => {
                group.assign("font-weight", 700);
                group.assign("font-style", "italic");
                group.assign("font-family", SERIF);
            }
        }
        match font.anchor {
            Anchor::Start => group.assign("text-anchor", "start"),
            Anchor::Middle => {}
            Anchor::End => group.assign("text-anchor", "end"),
        }
        group
    }
}
