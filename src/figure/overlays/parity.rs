//! `row-parity` and `col-parity`: outer against inner on four lines, otherwise odd against even.

use crate::board::{Board, Square};
use crate::figure::sheet::{Lines, Sheet};

fn has_four(board: &Board, lines: Lines) -> bool {
    4 == match lines {
        Lines::Rows => board.rows(),
        Lines::Cols => board.cols(),
    }
}

/// What a hatched line is called, and a plain one.
pub fn names(board: &Board, lines: Lines) -> [&'static str; 2] {
    match (lines, has_four(board, lines)) {
        (Lines::Rows, true) => ["outer row", "inner row"],
        (Lines::Rows, false) => ["odd row", "even row"],
        (Lines::Cols, true) => ["outer column", "inner column"],
        (Lines::Cols, false) => ["odd column", "even column"],
    }
}

pub fn is_hatched(board: &Board, lines: Lines, square: Square) -> bool {
    let line = match lines {
        Lines::Rows => square.rank(),
        Lines::Cols => square.file(),
    };
    if has_four(board, lines) {
        line == 0 || line == 3
    } else {
        line % 2 == 0
    }
}

pub fn draw(sheet: &mut Sheet, lines: Lines) {
    let board = sheet.board;
    sheet.hatch(
        board
            .squares()
            .filter(|&square| is_hatched(board, lines, square)),
        lines,
    );
}
