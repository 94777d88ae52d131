//! A scene as SVG. No element has an id, so any number of pictures can share a page.

use std::fmt::{self, Write};

use svg::Node;
use svg::node::element::Element;
use svg::node::{Blob, Text};

use super::geometry::{Outline, Point};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Pen, PenKind, Scene};
use crate::words;

const SANS: &str = "Inter,system-ui,sans-serif";
const SERIF: &str = "Charter,Cambria,Georgia,serif";
/// Pixels of paper around a picture that stands alone.
const BORDER: f64 = 8.0;
const USUAL_BYTES: usize = 8192;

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
        let mut marks = String::with_capacity(USUAL_BYTES);
        let _ = paint.path(&mut marks, Pen::fill(Colour::Paper), &paper);
        let _ = paint.canvas(&mut marks, &self.canvas);
        marks.pop();
        root.append(Blob::new(marks));
        format!("{root}\n")
    }

    /// One line to put in an HTML page, which must load [`super::stylesheet`]. It follows dark mode.
    pub fn svg_inline(&self) -> String {
        let mut root = self.root();
        root.assign("class", if self.is_mono { "tb tb-mono" } else { "tb" });
        let mut marks = String::with_capacity(USUAL_BYTES);
        let _ = Paint::Classes.canvas(&mut marks, &self.canvas);
        root.append(Blob::new(marks));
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
    /// An element a line. They are written directly, since a tree of them took a third of a build.
    /// Only text needs escaping: every attribute is a number or a constant.
    fn canvas(self, out: &mut String, canvas: &Canvas) -> fmt::Result {
        let mut is_grouped = false;
        for (&layer, contents) in &canvas.layers {
            // A page's scripts hide this group, to draw on the bare board.
            let is_drawn = matches!(self, Self::Classes)
                && layer > Layer::Coordinates
                && layer < Layer::SeamRim;
            if std::mem::replace(&mut is_grouped, is_drawn) != is_drawn {
                out.push_str(if is_drawn {
                    r#"<g class="drawn">"#
                } else {
                    "</g>"
                });
            }
            for (&pen, outline) in &contents.outlines {
                self.path(out, pen, outline)?;
            }
            for (&font, texts) in &contents.texts {
                self.texts(out, font, texts)?;
            }
        }
        out.extend(is_grouped.then_some("</g>"));
        for inset in &canvas.insets {
            let ((x, y), scale) = (inset.offset.rounded(), inset.scale);
            writeln!(
                out,
                r#"<g transform="translate({x} {y}) scale({scale:.2})">"#
            )?;
            self.canvas(out, &inset.canvas)?;
            out.push_str("</g>\n");
        }
        Ok(())
    }

    fn colour(self, out: &mut String, property: &str, colour: Colour) -> fmt::Result {
        match self {
            Self::Literal { is_mono } => {
                write!(out, r##" {property}="#{:06x}""##, colour.rgb(is_mono))
            }
            Self::Classes => write!(out, r#" class="{}-{}""#, &property[..1], colour.name()),
        }
    }

    fn path(self, out: &mut String, pen: Pen, outline: &Outline) -> fmt::Result {
        if outline.data().is_empty() {
            return Ok(());
        }
        write!(out, r#"<path d="{}""#, outline.data())?;
        let PenKind::Line { dash, is_round, .. } = pen.kind else {
            self.colour(out, "fill", pen.colour)?;
            return writeln!(out, "/>");
        };
        self.colour(out, "stroke", pen.colour)?;
        if let Some((dash, gap)) = dash {
            let [dash, gap] = [dash, gap].map(|tenths| f64::from(tenths) / 10.0);
            write!(out, r#" stroke-dasharray="{dash} {gap}""#)?;
        }
        out.extend((!is_round).then_some(r#" stroke-linecap="butt""#));
        writeln!(out, r#" stroke-width="{}"/>"#, pen.width())
    }

    fn texts(self, out: &mut String, font: Font, texts: &[(Point, String)]) -> fmt::Result {
        out.push_str("<g");
        self.colour(out, "fill", font.colour)?;
        if font.face == Face::Italic {
            write!(out, r#" font-family="{SERIF}""#)?;
        }
        let face = match font.face {
            Face::Regular => "",
            Face::Medium => r#" font-weight="500""#,
            Face::Bold => r#" font-weight="700""#,
            Face::Italic => r#" font-style="italic" font-weight="700""#,
        };
        let anchor = match font.anchor {
            Anchor::Start => r#" text-anchor="start""#,
            Anchor::Middle => "",
            Anchor::End => r#" text-anchor="end""#,
        };
        writeln!(out, r#" font-size="{}"{face}{anchor}>"#, font.size)?;
        for (at, text) in texts {
            let (x, y) = at.rounded();
            match text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                true => writeln!(out, r#"<text x="{x}" y="{y}">{text}</text>"#)?,
                false => writeln!(out, r#"<text x="{x}" y="{y}">{}</text>"#, tidy(text))?,
            }
        }
        writeln!(out, "</g>")
    }
}
