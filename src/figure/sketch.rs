//! The steps of proofs.

use std::collections::BTreeSet;

use super::marks::Bead;
use super::palette::Colour;
use super::scene::{Face, Layer, Pen, Scene};
use super::sheet::{Lines, Sheet, natural_pixels};
use super::{bases, cut_pieces, describe, sizes};
use crate::board::{Board, Square};
use crate::explain::{Ink, Mark, Sketch, Stroke};

/// The pixels for the longest side in a series of boards, so that two stand abreast.
const STAGE_PIXELS: f64 = 420.0;

impl Scene {
    /// One step of a proof.
    pub fn sketch(sketch: &Sketch, title: &str) -> Self {
        match sketch {
            Sketch::Board { board, marks } => {
                marked_board(board, marks, natural_pixels(board), title)
            }
            Sketch::Stage {
                board,
                marks,
                longest,
            } => {
                let pixels = (STAGE_PIXELS / f64::from(*longest)).floor();
                marked_board(board, marks, pixels.clamp(16.0, 44.0), title)
            }
            Sketch::Sizes(chart) => sizes::scene(chart, title),
            Sketch::Bases(plate) => bases::scene(plate, title),
            &Sketch::CutPieces { cuts, is_loop } => cut_pieces::scene(cuts, is_loop, title),
        }
    }
}

fn marked_board(board: &Board, marks: &[Mark], pixels: f64, title: &str) -> Scene {
    let mut sheet = Sheet::new(board, pixels);
    sheet.coordinates();
    paint_squares(&mut sheet, marks);
    // Moves come last, as they are edged over hatch and their arrows stop at beads.
    let is_move = |mark: &&Mark| matches!(mark, Mark::Move { .. });
    let (moves, others): (Vec<&Mark>, Vec<&Mark>) = marks.iter().partition(is_move);
    for mark in others.into_iter().chain(moves) {
        draw(&mut sheet, mark);
    }
    sheet.into_scene(title, describe::sketch(board, marks))
}

/// Squares that are taken out or tinted are not chequered.
fn paint_squares(sheet: &mut Sheet, marks: &[Mark]) {
    let mut bare: BTreeSet<Square> = BTreeSet::new();
    let mut is_toned = false;
    for mark in marks {
        match mark {
            Mark::Tone(_) => is_toned = true,
            Mark::Tint { squares, .. } => bare.extend(squares),
            Mark::Cross(square) => bare.extend([square]),
            _ => {}
        }
    }
    let squares = sheet
        .board
        .squares()
        .filter(|square| !bare.contains(square));
    if is_toned {
        sheet.fill(Layer::Squares, squares, Colour::ToneLight);
    } else {
        sheet.chequer(squares, Colour::Light, Colour::Dark);
    }
}

fn colour(ink: Ink) -> Colour {
    match ink {
        Ink::Main => Colour::Path,
        Ink::Alert => Colour::Alert,
        Ink::Plain => Colour::Text,
        Ink::Quiet => Colour::Frame,
    }
}

fn draw(sheet: &mut Sheet, mark: &Mark) {
    match *mark {
        Mark::Tone(ref dark) => sheet.fill(Layer::Tint, dark.iter().copied(), Colour::ToneDark),
        Mark::RowHatch(ref squares) => sheet.hatch(squares.iter().copied(), Lines::Rows),
        Mark::ColHatch(ref squares) => sheet.hatch(squares.iter().copied(), Lines::Cols),
        Mark::Tint { ref squares, piece } => {
            for &square in squares {
                sheet.tile(square, Colour::tint(piece));
            }
        }
        Mark::Seam { file } => sheet.seam(file),
        Mark::Block { first, last } => {
            let area = sheet.cell(first).union(sheet.cell(last));
            let edge = Pen::line(Colour::Gold, sheet.at_least(4.0, 1.5));
            sheet.canvas.outline(Layer::Frame, edge).rect(area);
            let squares = (first.rank()..=last.rank()).flat_map(|rank| {
                (first.file()..=last.file()).map(move |file| Square::new(file, rank))
            });
            sheet.fill(
                Layer::Tint,
                squares.filter(|it| it.is_dark()),
                Colour::Yellow,
            );
        }
        Mark::Ring { square, ink } => {
            let ring = Bead {
                radius: sheet.at_least(17.0, 5.0),
                rim_width: sheet.at_least(7.0, 2.0),
                ..Bead::outline(colour(ink))
            };
            sheet.bead(square, ring, "");
        }
        Mark::Move {
            from,
            to,
            ink,
            stroke,
        } => draw_move(sheet, from, to, ink, stroke),
        Mark::Dot { square, ink } => {
            sheet.dot(
                square,
                if ink == Ink::Quiet { 6.0 } else { 9.5 },
                colour(ink),
            );
        }
        Mark::Bead {
            square,
            ref text,
            ink,
            is_solid,
        } => sheet.bead(square, bead(text, ink, is_solid), text),
        Mark::Cross(square) => sheet.cross(square),
        Mark::Unreached(square) => sheet.unreached(square),
        Mark::Piece(square) => sheet.token(square),
    }
}

fn bead(text: &str, ink: Ink, is_solid: bool) -> Bead {
    let mut bead = match (is_solid, ink) {
        (true, Ink::Quiet) => Bead::solid(Colour::Caption),
        (true, _) => Bead::solid(colour(ink)),
        (false, Ink::Quiet) => Bead {
            rim_width: 2.0,
            ink: Colour::Text,
            face: Face::Medium,
            ..Bead::outline(colour(ink))
        },
        (false, _) => Bead::outline(colour(ink)),
    };
    bead.radius = 30.0;
    if text.starts_with(char::is_alphabetic) {
        bead.face = Face::Italic;
    }
    bead
}

fn draw_move(sheet: &mut Sheet, from: Square, to: Square, ink: Ink, stroke: Stroke) {
    let colour = colour(ink);
    let layer = if ink == Ink::Quiet {
        Layer::Graph
    } else {
        Layer::Lines
    };
    let line = |colour, width: f64| Pen::line(colour, sheet.at_least(width, width / 5.0));
    let pen = match (stroke, ink) {
        (Stroke::Arrow, _) => return sheet.arrow(colour, from, to),
        (Stroke::Forbidden, _) => return sheet.forbidden(line(colour, 5.5), from, to),
        (Stroke::Dotted, _) => Pen::dashed(colour, 5.5, 0.0, 12.0),
        (Stroke::Heavy, _) => Pen::line(colour, sheet.at_least(10.0, 3.2)),
        (Stroke::Thin, Ink::Quiet) => line(Colour::Faded, 2.2),
        (Stroke::Thin, _) | (Stroke::Solid, Ink::Quiet) => line(colour, 3.0),
        (Stroke::Solid, _) => line(colour, 5.5),
    };
    sheet.link(layer, pen, from, to);
}
