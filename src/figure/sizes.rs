//! A chart of M against N. Letters, numerals and shapes tell its cells apart, so it needs no colour.

use super::argument::paragraph;
use super::geometry::{Point, Rect, point};
use super::palette::Colour;
use super::scene::{Anchor, Canvas, Face, Font, Layer, Pen, Scene, ems};
use crate::explain::{Cell, SizeChart};
use crate::words;

/// Coordinates are whole units, so there are several to a pixel.
const SCALE: f64 = 0.32;
const CELL: f64 = 100.0;
/// Large enough to read when a phone shrinks the chart by a third.
const TEXT: f64 = 52.0;
const NARROWEST_KEY: f64 = 1300.0;

pub fn scene(chart: &SizeChart, title: &str) -> Scene {
    let mut canvas = Canvas::default();
    let (width, height) = (
        chart.cols.len() as f64 * CELL,
        chart.rows.len() as f64 * CELL,
    );
    // As on a board, rows count upwards: each cell is where its own board's far corner would be.
    let centre = |row: usize, col: usize| {
        point(
            (col as f64 + 0.5) * CELL,
            height - (row as f64 + 0.5) * CELL,
        )
    };
    let font = Font::new(Colour::Caption, TEXT, Face::Regular);
    for (row, (cells, m)) in chart.cells.iter().zip(&chart.rows).enumerate() {
        let (at, font) = (point(-22.0, centre(row, 0).y), font.anchored(Anchor::End));
        canvas.text(Layer::Coordinates, font, at, m.to_string());
        for (col, cell) in cells.iter().enumerate() {
            draw(&mut canvas, cell, centre(row, col));
        }
    }
    for (col, n) in chart.cols.iter().enumerate() {
        let (at, label) = (point(centre(0, col).x, height + 50.0), n.to_string());
        let font = Font::new(Colour::Caption, fitted(&label), Face::Regular);
        canvas.text(Layer::Coordinates, font, at, label);
    }
    let start = font.anchored(Anchor::Start);
    canvas.text(Layer::Coordinates, start, point(-85.0, -50.0), "M rows");
    let foot = point(width / 2.0, height + 125.0);
    canvas.text(Layer::Coordinates, font, foot, "N columns");

    let font = Font::new(Colour::Text, TEXT, Face::Regular).anchored(Anchor::Start);
    let mut y = height + 245.0;
    for (cell, text) in &chart.key {
        draw(&mut canvas, cell, point(-35.0, y));
        let room = width.max(NARROWEST_KEY) + 2.0 * CELL;
        y = paragraph(&mut canvas, font, point(40.0, y), room, text) + 30.0;
    }
    canvas.include(canvas.bounds.grown(8.0));
    Scene {
        title: title.into(),
        description: describe(chart),
        canvas,
        scale: SCALE,
        is_mono: false,
    }
}

fn fitted(text: &str) -> f64 {
    TEXT.min(0.8 * CELL / ems(text))
}

fn draw(canvas: &mut Canvas, cell: &Cell, centre: Point) {
    let (tour, none) = (
        (Some(Colour::Blue), Colour::Text, Face::Regular),
        (None, Colour::Alert, Face::Bold),
    );
    let (text, (ground, ink, face)) = match cell {
        Cell::Base(letter) => (
            letter.clone(),
            (Some(Colour::Path), Colour::Paper, Face::Bold),
        ),
        Cell::Grown(letter) => (letter.clone(), tour),
        Cell::Other(true) => ("+".into(), tour),
        Cell::Refuted(number) => (number.to_string(), none),
        Cell::Other(false) => ("×".into(), none),
        Cell::Open => ("?".into(), (None, Colour::Caption, Face::Regular)),
    };
    let tile = Rect::around(centre, CELL / 2.0 - 3.0);
    canvas.include(tile);
    match ground {
        Some(colour) => canvas.outline(Layer::Squares, Pen::fill(colour)).rect(tile),
        None => (canvas.outline(Layer::Frame, Pen::line(Colour::Faded, 1.5))).rect(tile),
    }
    let font = Font::new(ink, fitted(&text), face);
    canvas.text(Layer::Numeral, font, centre, text);
}

fn describe(chart: &SizeChart) -> String {
    let rows = chart.cells.iter().zip(&chart.rows).map(|(cells, m)| {
        let with_tour = (cells.iter().zip(&chart.cols))
            .filter(|(cell, _)| matches!(cell, Cell::Base(_) | Cell::Grown(_) | Cell::Other(true)));
        match words::whole_list(with_tour.map(|(_, n)| n), "and") {
            none if none.is_empty() => format!("M = {m}: none."),
            sides => format!("M = {m}: {sides}."),
        }
    });
    let rows = Vec::from_iter(rows).join(" ");
    format!("The N on the chart that are shown to have a tour. {rows}")
}
