//! A scene as a `tikzpicture` that needs no library, and takes the fonts of its document.

use std::collections::BTreeSet;

use super::{Mark, Printed, Segment, Stroke};
use crate::figure::geometry::{Point, SIDE};
use crate::figure::palette::Colour;
use crate::figure::scene::{Anchor, Face, Font, Pen, PenKind, Scene};
use crate::mistake::Mistake;
use crate::tex::{Escaper, Preamble};
use crate::words;

/// Of TeX's usual five million words of memory, LaTeX and TikZ leave about three.
const MOST_WORDS: usize = 2_000_000;
/// In points. TeX has no length of twice this.
const LONGEST: f64 = 8000.0;
/// TikZ takes time that grows with the square of a path's length, so long ones are cut.
const MOST_IN_PATH: usize = 100;
/// Text is scaled from this size in points, which every font has.
const FONT_SIZE: f64 = 8.0;
const LINE_WIDTH: usize = 100;

impl Scene {
    /// So many points wide. It is refused if TeX could not hold it.
    pub fn tikz(&self, width: f64) -> Result<Printed<String>, Mistake> {
        let (marks, bounds) = (self.marks(), self.canvas.bounds);
        // It is rounded first, so that the dashes of a chequered row keep in step with its squares.
        let side = (width / bounds.width() * SIDE * 100.0).floor().max(1.0) / 100.0;
        let squares = bounds.width().max(bounds.height()) / SIDE;
        if marks.iter().map(memory).sum::<usize>() > MOST_WORDS || squares * side.max(1.0) > LONGEST
        {
            return Err(Mistake::new("this picture is too large for TeX to draw")
                .with_hint("write a `.pdf` file, and put it in with `\\includegraphics`"));
        }
        let mut writer = Writer {
            out: format!("\\begin{{tikzpicture}}[x={side}pt, y=-{side}pt, {STYLE}]\n"),
            unit: side / SIDE,
            escaper: Escaper::new(Preamble::Unknown),
        };
        let colours = BTreeSet::from_iter(marks.iter().map(|mark| match mark {
            Mark::Outline { pen, .. } => pen.colour,
            Mark::Texts { font, .. } => font.colour,
        }));
        for colour in colours {
            let (name, rgb) = (name(colour), self.rgb(colour));
            writer.out += &format!("  \\definecolor{{{name}}}{{HTML}}{{{rgb:06X}}}\n");
        }
        let frame = format!("{} rectangle {}", place(bounds.min), place(bounds.max));
        writer.command(r"\useasboundingbox", &[frame]);
        for mark in &marks {
            match *mark {
                Mark::Outline {
                    pen,
                    scale,
                    ref strokes,
                } => writer.outline(pen, scale, strokes),
                Mark::Texts {
                    font,
                    scale,
                    ref texts,
                } => writer.texts(font, scale, texts),
            }
        }
        Ok(Printed {
            contents: writer.out + "\\end{tikzpicture}%\n",
            missing: writer.escaper.missing,
        })
    }

    /// A file to `\input`.
    pub fn tikz_file(&self, width: f64) -> Result<Printed<String>, Mistake> {
        let mut printed = self.tikz(width)?;
        let title = words::one_line(&self.title);
        let note = format!("% {title}\n% Drawn by tourbook. It needs \\usepackage{{tikz}}.\n");
        printed.contents.insert_str(0, &note);
        Ok(printed)
    }
}

const STYLE: &str = "line cap=round, line join=round, inner sep=0pt,\n    \
    font=\\normalfont\\fontsize{8}{8}\\selectfont";

/// The words of TeX's memory that a mark holds until its page is finished, at most.
fn memory(mark: &Mark) -> usize {
    let of_stroke = |stroke: &Stroke| match stroke.is_disc() {
        true => 350,
        false => {
            let is_line = |segment: &&Segment| matches!(segment, Segment::Line(_));
            let lines = stroke.segments.iter().filter(is_line).count();
            60 + 30 * lines + 100 * (stroke.segments.len() - lines)
        }
    };
    match mark {
        Mark::Outline { strokes, .. } => strokes.iter().map(of_stroke).sum(),
        Mark::Texts { texts, .. } => texts.iter().map(|(_, text)| 400 + text.len()).sum(),
    }
}

fn name(colour: Colour) -> String {
    format!("tb-{}", colour.name())
}

fn rounded(number: f64, places: i32) -> f64 {
    // Adding 0 takes the sign off -0.
    (number * 10f64.powi(places)).round() / 10f64.powi(places) + 0.0
}

/// A length in squares.
fn squares(units: f64) -> f64 {
    rounded(units / SIDE, 3)
}

fn place(at: Point) -> String {
    format!("({},{})", squares(at.x), squares(at.y))
}

struct Writer {
    out: String,
    /// Points to a unit.
    unit: f64,
    escaper: Escaper,
}

impl Writer {
    fn command(&mut self, head: &str, parts: &[String]) {
        let mut line = format!("  {head}");
        for part in parts {
            if line.len() + part.len() + 2 > LINE_WIDTH {
                self.out += &(std::mem::replace(&mut line, "   ".into()) + "\n");
            }
            line.extend([" ", part]);
        }
        self.out += &(line + ";\n");
    }

    fn outline(&mut self, pen: Pen, scale: f64, strokes: &[Stroke]) {
        let (colour, unit) = (name(pen.colour), self.unit);
        let length = |tenths: u32| rounded(f64::from(tenths) / 10.0 * scale * unit, 3);
        let fill = format!(r"\fill[{colour}]");
        let head = match pen.kind {
            PenKind::Fill => fill.clone(),
            PenKind::Line {
                width,
                dash,
                is_round,
            } => {
                let mut options = vec![colour, format!("line width={}pt", length(width))];
                options.extend((!is_round).then(|| "line cap=butt".into()));
                options.extend(dash.map(|(on, off)| {
                    format!("dash pattern=on {}pt off {}pt", length(on), length(off))
                }));
                format!(r"\draw[{}]", options.join(", "))
            }
        };
        let (discs, others): (Vec<&Stroke>, _) = strokes.iter().partition(|it| it.is_disc());
        let can_cut = matches!(pen.kind, PenKind::Line { dash: None, .. });
        let mut parts = Vec::new();
        for piece in others.iter().flat_map(|stroke| pieces(stroke, can_cut)) {
            if !parts.is_empty() && parts.len() + piece.len() > MOST_IN_PATH {
                self.command(&head, &std::mem::take(&mut parts));
            }
            parts.extend(piece);
        }
        if !parts.is_empty() {
            self.command(&head, &parts);
        }
        let radius = squares(pen.width() * scale / 2.0);
        let disc = |disc: &&Stroke| format!("{} circle ({radius})", place(disc.start));
        for discs in discs.chunks(MOST_IN_PATH / 4) {
            self.command(&fill, &Vec::from_iter(discs.iter().map(disc)));
        }
    }

    fn texts(&mut self, font: Font, scale: f64, texts: &[(Point, String)]) {
        let anchor = match font.anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        let size = rounded(f64::from(font.size) * scale * self.unit / FONT_SIZE, 3).max(0.01);
        let colour = name(font.colour);
        let head = format!(r"\path[{colour}, nodes={{anchor={anchor}, scale={size}}}]");
        for texts in texts.chunks(MOST_IN_PATH) {
            let nodes = texts.iter().map(|(at, text)| {
                let text = self.escaper.escape(text);
                let text = match font.face {
                    Face::Regular | Face::Medium => text,
                    Face::Bold => format!(r"\bfseries {text}"),
                    Face::Italic => format!(r"\bfseries\itshape {text}"),
                };
                format!("{} node {{{text}}}", place(*at))
            });
            let nodes = Vec::from_iter(nodes);
            self.command(&head, &nodes);
        }
    }
}

/// The words of a stroke, in pieces that can each start a path.
fn pieces(stroke: &Stroke, can_cut: bool) -> Vec<Vec<String>> {
    let mut from = place(stroke.start);
    if let Some(corner) = stroke.far_corner() {
        return vec![vec![format!("{from} rectangle {}", place(corner))]];
    }
    let longest = match can_cut && !stroke.is_closed {
        true => MOST_IN_PATH,
        false => usize::MAX,
    };
    let piece = |segments: &[Segment]| {
        let mut words = vec![from.clone()];
        for segment in segments {
            let (Segment::Line(end) | Segment::Curve([.., end])) = *segment;
            from = place(end);
            words.push(match *segment {
                Segment::Line(_) => format!("-- {from}"),
                Segment::Curve([one, other, _]) => {
                    format!(".. controls {} and {} .. {from}", place(one), place(other))
                }
            });
        }
        let start = words.remove(0);
        words[0].insert_str(0, &(start + " "));
        words.extend(stroke.is_closed.then(|| "-- cycle".into()));
        words
    };
    stroke.segments.chunks(longest).map(piece).collect()
}
