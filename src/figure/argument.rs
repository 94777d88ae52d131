//! A whole argument as one picture: a heading, rows of captioned boards, and a conclusion.

use super::geometry::{Point, point};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Scene, ems};
use crate::explain::Explanation;

/// All lengths here are pixels.
const WIDEST_ROW: f64 = 1400.0;
const NARROWEST_STEP: f64 = 230.0;
const NARROWEST_TEXT: f64 = 460.0;
const GUTTER: f64 = 30.0;
const NUMBER_WIDTH: f64 = 22.0;
const MOST_ABREAST: usize = 4;

impl Scene {
    pub fn argument(explanation: &Explanation) -> Self {
        let sketches: Vec<Self> = explanation
            .steps
            .iter()
            .map(|step| Self::sketch(&step.sketch, &step.caption))
            .collect();
        let widest = sketches
            .iter()
            .map(|sketch| f64::from(sketch.size().0))
            .fold(NARROWEST_STEP, f64::max);
        let fitting = ((WIDEST_ROW / (widest + GUTTER)) as usize).clamp(1, MOST_ABREAST);
        let abreast = sketches
            .len()
            .div_ceil(sketches.len().div_ceil(fitting).max(1))
            .max(1);
        let width = (abreast as f64 * (widest + GUTTER) - GUTTER).max(NARROWEST_TEXT);
        let step_width = if abreast == 1 { width } else { widest };

        let mut canvas = Canvas::default();
        let mut top = paragraph(
            &mut canvas,
            font(Colour::Text, 22.0, Face::Medium),
            Point::default(),
            width,
            &explanation.title,
        );
        top = paragraph(
            &mut canvas,
            font(Colour::Caption, 15.0, Face::Regular),
            point(0.0, top),
            width,
            &explanation.purpose,
        );
        let mut bottom = top;
        for (index, sketch) in sketches.into_iter().enumerate() {
            if index % abreast == 0 {
                top = bottom + 8.0;
            }
            let (left, below) = (
                (index % abreast) as f64 * (widest + GUTTER),
                top + f64::from(sketch.size().1) + 18.0,
            );
            canvas.place(sketch.canvas, point(left, top), sketch.scale);
            let indent = if explanation.steps.len() > 1 {
                let bold = font(Colour::Caption, 13.0, Face::Bold);
                canvas.text(
                    Layer::Numeral,
                    bold,
                    point(left, below),
                    (index + 1).to_string(),
                );
                NUMBER_WIDTH
            } else {
                0.0
            };
            let (corner, caption) = (
                point(left + indent, below),
                &explanation.steps[index].caption,
            );
            bottom = bottom.max(paragraph(
                &mut canvas,
                font(Colour::Text, 15.0, Face::Regular),
                corner,
                step_width - indent,
                caption,
            ));
        }
        paragraph(
            &mut canvas,
            font(Colour::Caption, 15.0, Face::Regular),
            point(0.0, bottom + 12.0),
            width,
            &explanation.conclusion,
        );
        canvas.include(canvas.bounds.grown(24.0));
        let captions = explanation
            .steps
            .iter()
            .map(|step| step.caption.as_str())
            .chain([explanation.conclusion.as_str()]);
        Self {
            title: explanation.purpose.clone(),
            description: captions.collect::<Vec<_>>().join(" "),
            canvas,
            scale: 1.0,
            is_mono: false,
        }
    }
}

fn font(colour: Colour, size: f64, face: Face) -> Font {
    Font::new(colour, size, face).anchored(Anchor::Start)
}

/// Sets text in lines of at most a width, and gives the height of the line that would follow.
pub fn paragraph(canvas: &mut Canvas, font: Font, corner: Point, width: f64, text: &str) -> f64 {
    let size = f64::from(font.size);
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| (ems(line) + ems(" ") + ems(word)) * size <= width)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    let mut y = corner.y;
    for line in lines {
        canvas.text(Layer::Numeral, font, point(corner.x, y), line);
        y += 1.4 * size;
    }
    y
}
