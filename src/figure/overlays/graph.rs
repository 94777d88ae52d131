//! `moves` and `degrees`: the move graph of the empty board.

use crate::figure::marks::{Bead, TOP_LEFT};
use crate::figure::palette::Colour;
use crate::figure::scene::{Layer, Pen};
use crate::figure::sheet::Sheet;

/// Behind a tour or arrows, the graph is only background.
pub fn moves(sheet: &mut Sheet, is_background: bool) {
    let (board, width) = (sheet.board, sheet.at_least(2.5, 0.5));
    let pen = Pen::line(
        if is_background {
            Colour::Faded
        } else {
            Colour::Path
        },
        width,
    );
    for from in board.squares() {
        for to in board.moves(from).into_iter().filter(|&to| from < to) {
            sheet.link(Layer::Graph, pen, from, to);
        }
        if !is_background && !sheet.taken.contains_key(&from) {
            sheet.dot(from, 8.0, Colour::Path);
        }
    }
}

/// Beside an overlay that has the middles of the squares, they go in the corners.
pub fn degrees(sheet: &mut Sheet, is_in_corners: bool) {
    let board = sheet.board;
    for square in board.squares() {
        let degree = board.moves(square).len().to_string();
        if is_in_corners {
            let corner = sheet.centre(square) + TOP_LEFT;
            Bead::corner(Colour::Caption).badge(&mut sheet.canvas, corner, &degree);
        } else {
            sheet.bead(square, Bead::outline(Colour::Path), &degree);
        }
    }
}
