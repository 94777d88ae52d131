//! Figures and rows of pictures, each picture a PDF: pdflatex includes one at once, however large.

use super::labels::Target;
use super::measure::width;
use super::text::wrapped;
use super::writer::Writer;
use crate::figure::Scene;
use crate::site::model::{CaptionedPicture, Card, Figure};
use crate::site::picture::Picture;

/// In points: the width of the text, and the tallest picture that leaves room for its caption.
const LINE: f64 = 410.0;
const TALLEST: f64 = 500.0;
/// A picture by itself is scaled towards this height, within these limits.
const USUAL_HEIGHT: f64 = 190.0;
const SCALES: (f64, f64) = (0.76, 0.92);
const STEP_SCALE: f64 = 0.66;
/// A taller row of steps would often leave a gap at the foot of the page before it.
const TALLEST_STEP: f64 = 135.0;
/// This brings a legend's words near the size of small print.
const LEGEND_SCALE: f64 = 1.15;
/// A picture may be shrunk by this much more, to share its row.
const SHRINK: f64 = 0.72;
/// The share of the line between two panels, and that of each of two figures side by side.
const GAP: f64 = 0.02;
const HALF: f64 = 0.48;
const MOST_ABREAST: usize = 4;
const CARDS_ABREAST: usize = 5;
/// A digit of a caption in points, and the most lines that a narrow panel's caption may take.
const DIGIT: f64 = 4.6;
const MOST_CAPTION_LINES: f64 = 6.0;
/// LaTeX keeps only so many figures waiting for a place.
const MOST_FLOATS: usize = 40;

/// A picture, and the LaTeX under it.
pub struct Panel<'a> {
    pub picture: &'a Picture,
    pub caption: String,
}

fn scaled(picture: &Picture, scale: f64) -> f64 {
    picture.scene().width_within((f64::MAX, TALLEST / scale)) * scale
}

fn lone_scale(picture: &Picture) -> f64 {
    (USUAL_HEIGHT / picture.scene().points().1).clamp(SCALES.0, SCALES.1)
}

/// A share of the line, as short as an author would write it.
fn share(part: f64) -> String {
    match (part * 100.0 + 0.01).floor() / 100.0 {
        1.0.. => r"\linewidth".into(),
        part => format!(r"{part}\linewidth"),
    }
}

pub fn panel(room: f64, picture: &str, caption: &str) -> String {
    let (width, caption) = (share(room), wrapped(caption).replace('\n', "\n     "));
    format!("  \\panel{{{width}}}{{{picture}}}\n    {{{caption}}}")
}

pub fn rows(panels: &[String], abreast: usize) -> String {
    let rows = Vec::from_iter(panels.chunks(abreast).map(|row| row.join("\n")));
    match rows.join("\n\n") {
        rows if rows.is_empty() => rows,
        rows => format!("\\begin{{panels}}\n{rows}\n\\end{{panels}}"),
    }
}

impl Writer<'_> {
    /// So many points wide, within some room. Its file is written later.
    fn graphic(&mut self, name: &str, scene: &Scene, width: f64, room: f64) -> String {
        // A tour's thumbnail and its figure may have one name.
        let key = format!("{name} {:?}", scene.size());
        let (file, ..) = self.pictures.entry(key).or_insert_with(|| {
            let file = format!("figures/{}", self.file_names.take(name, "_"));
            (file, scene.clone(), self.place.clone())
        });
        let width = match width {
            _ if width > room - 1.0 => r"\linewidth".into(),
            // Whole points are too coarse for a very tall strip.
            ..40.0 => format!("{width:.2}pt"),
            _ => format!(r"\atmost{{{}pt}}", width.floor()),
        };
        format!(r"\includegraphics[width={width}]{{{file}}}")
    }

    /// With any legend beside it, or under it if there is no room.
    fn with_legend(&mut self, picture: &Picture, width: f64, room: f64) -> String {
        let graphic = self.graphic(&picture.name, picture.scene(), width, room);
        let Some(legend) = picture.legend() else {
            return graphic;
        };
        let beside = legend.width_within((room / LEGEND_SCALE, 100.0)) * LEGEND_SCALE;
        let legend = self.graphic(&format!("{}-legend", picture.name), legend, beside, room);
        match width + beside < room * 0.94 {
            true => format!("{graphic}\\quad\n  \\raisebox{{2ex}}{{{legend}}}"),
            false => format!("{graphic}\\\\[1ex]\n  {legend}"),
        }
    }

    /// Pictures at one scale, shared evenly among the fewest rows.
    pub fn panels(&mut self, panels: &[Panel], scale: f64) -> String {
        let widest = (panels.iter().map(|it| scaled(it.picture, scale))).fold(1.0, f64::max);
        let longest = (panels.iter().map(|it| width(&it.caption) * DIGIT)).fold(0.0, f64::max);
        let least = (widest * SHRINK).max(longest / MOST_CAPTION_LINES);
        let room = |abreast: usize| LINE * (1.0 / abreast as f64 - GAP);
        let fitting = (2..=MOST_ABREAST).rfind(|&it| least <= room(it));
        let count = panels.len().max(1);
        let fitting = fitting.unwrap_or(if widest * SHRINK <= room(2) { 2 } else { 1 });
        let abreast = count.div_ceil(count.div_ceil(fitting));
        let room = room(abreast);
        let panels = panels.iter().map(|Panel { picture, caption }| {
            let width = scaled(picture, scale) * (room / widest).min(1.0);
            panel(
                room / LINE,
                &self.with_legend(picture, width, room),
                caption,
            )
        });
        rows(&Vec::from_iter(panels), abreast)
    }

    /// A picture with no caption.
    pub fn board(&mut self, picture: &Picture) -> String {
        let width = scaled(picture, lone_scale(picture)).min(LINE);
        rows(
            &[format!("  {}", self.with_legend(picture, width, LINE))],
            1,
        )
    }

    /// Pictures that belong to a claim, such as the steps of its proof.
    pub fn exhibits(&mut self, exhibits: &[CaptionedPicture], is_numbered: bool) -> String {
        let panels = exhibits.iter().zip(1..).map(|(it, number)| Panel {
            picture: &it.picture,
            caption: match is_numbered && exhibits.len() > 1 {
                true => format!("({number})~{}", self.formal(&it.caption)),
                false => self.formal(&it.caption),
            },
        });
        let panels = Vec::from_iter(panels);
        let tallest = exhibits.iter().map(|it| it.picture.scene().points().1);
        let scale = match panels.len() {
            1 => SCALES.0,
            _ => {
                (TALLEST_STEP / tallest.fold(1.0, f64::max)).clamp(STEP_SCALE * SHRINK, STEP_SCALE)
            }
        };
        self.panels(&panels, scale)
    }

    /// A lone step that would leave a gap where it does not fit, as a figure and a reference to it.
    pub fn large_step(&mut self, steps: &[CaptionedPicture]) -> Option<(String, String)> {
        let [CaptionedPicture { picture, caption }] = steps else {
            return None;
        };
        if picture.scene().points().1 * SCALES.0 < USUAL_HEIGHT {
            return None;
        }
        let graphic = self.with_legend(picture, scaled(picture, SCALES.1).min(LINE), LINE);
        self.floats += 1;
        self.large_steps += 1;
        // No other label has an underscore.
        let (label, noun) = (format!("figure:step_{}", self.large_steps), Some("Figure"));
        let figure = format!(
            "\\begin{{figure}}[tbp]\n  \\centering\n  {graphic}\n  \\caption{{{}}}\\label{{{label}}}\n\\end{{figure}}",
            self.formal(caption)
        );
        Some((figure, Target { label, noun }.reference(self.is_english)))
    }

    /// Each card comes with its label, if it has one.
    pub fn cards(&mut self, cards: &[(&Card, String)]) -> String {
        let room = LINE * (1.0 / CARDS_ABREAST as f64 - GAP);
        let panels = cards.iter().map(|(card, label)| {
            let graphic = card.picture.as_ref().map(|it| {
                let width = it.scene().width_within((room, room));
                self.graphic(&format!("{}-card", it.name), it.scene(), width, room)
            });
            let year = card.year.as_ref().map(|it| format!(", {}", self.text(it)));
            let title = self.words(&card.title) + &year.unwrap_or_default();
            let summary = self.text(&card.summary.replace(" · ", ", "));
            let caption = format!(r"\scriptsize {title}{label}\par\emph{{{summary}}}");
            panel(room / LINE, &graphic.unwrap_or_default(), &caption)
        });
        rows(&Vec::from_iter(panels), CARDS_ABREAST)
    }

    /// The first figure, with the second beside it if both are narrow. It says how many it took.
    pub fn float(&mut self, figures: &[&Figure], placement: &str) -> (String, usize) {
        if let Some(argument) = &figures[0].argument {
            // Its rows may fill several pages, which a float cannot, so only the last has the caption.
            let (steps, caption) = (
                self.exhibits(&argument.steps, true),
                self.caption(figures[0]),
            );
            let (first, last) = match steps.rsplit_once("\n\n") {
                Some((first, last)) => (
                    format!("{first}\n\\end{{panels}}\n"),
                    format!("\\begin{{panels}}\n{last}"),
                ),
                None => (String::new(), steps),
            };
            return (
                format!("{first}\\begin{{figure}}[H]\n{last}\n  {caption}\n\\end{{figure}}"),
                1,
            );
        }
        let natural = |picture: &Picture| scaled(picture, lone_scale(picture));
        let is_narrow = |figure: &Figure| {
            (figure.picture.as_ref()).is_some_and(|it| natural(it) * SHRINK <= LINE * HALF)
        };
        let (taken, room) = match figures {
            [one, other, ..] if is_narrow(one) && is_narrow(other) => (2, LINE * HALF),
            _ => (1, LINE),
        };
        let parts = figures[..taken].iter().map(|figure| {
            self.place.item = figure.anchor.clone();
            let graphic = (figure.picture.as_ref())
                .map(|it| format!("  {}\n", self.with_legend(it, natural(it).min(room), room)));
            let (graphic, caption) = (graphic.unwrap_or_default(), self.caption(figure));
            let body = format!("  \\centering\n{graphic}  {caption}");
            match taken {
                1 => body,
                _ => format!(
                    "  \\begin{{minipage}}[t]{{{}}}\n{body}\n  \\end{{minipage}}",
                    share(HALF)
                ),
            }
        });
        let body = Vec::from_iter(parts).join("\\hfill\n");
        self.floats += usize::from(placement != "H");
        let mut opening = "";
        if self.floats > MOST_FLOATS {
            (opening, self.floats) = ("\\clearpage\n", 0);
        }
        let float = format!("{opening}\\begin{{figure}}[{placement}]\n{body}\n\\end{{figure}}");
        (float, taken)
    }

    fn caption(&mut self, figure: &Figure) -> String {
        let title = (figure.tour.iter()).map(|it| self.words(it.title.trim_end_matches('.')) + ".");
        let mut parts = Vec::from_iter(title);
        parts.extend(figure.caption.as_ref().map(|it| self.words(it)));
        parts.extend((figure.argument.iter()).map(|it| self.formal(&it.conclusion)));
        parts.extend((figure.source.iter()).map(|it| format!("Source: {}", self.sentence(it))));
        parts.extend((figure.problems.iter()).map(|it| format!(r"\textbf{{{}}}", self.text(it))));
        self.report_missing();
        let caption = wrapped(&parts.join(" ")).replace('\n', "\n    ");
        // What is kept for a list of figures must hold no fragile command.
        let is_fragile = caption.contains(r"\begin") || caption.contains(r"\fit");
        let short = if is_fragile { "[]" } else { "" };
        format!(
            r"\caption{short}{{{caption}}}{}",
            self.label(figure.anchor.as_deref())
        )
    }
}
