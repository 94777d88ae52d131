//! A path as text that the reader reads back.

use std::io::{self, Write};

use serde::Serializer;

use crate::board::Square;
use crate::tour::Path;

/// Writes squares by their names.
pub fn names<S: Serializer>(squares: &&[Square], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(squares.iter().map(Square::to_string))
}

/// `a1 c2 a3`.
pub fn moves(squares: &[Square]) -> String {
    Vec::from_iter(squares.iter().map(Square::to_string)).join(" ")
}

/// What [`write_grid`] writes.
pub fn grid(path: &Path) -> String {
    let mut grid = Vec::new();
    write_grid(path, &mut grid).expect("memory can be written");
    String::from_utf8(grid).expect("it is ASCII")
}

/// A grid of step numbers, top row first, with `X` for a hole and `.` for a square with no number.
pub fn write_grid(path: &Path, out: &mut impl Write) -> io::Result<()> {
    let board = path.board();
    let width = board.square_count().to_string().len();
    for (row, steps) in (0..).zip(path.steps().chunks(board.cols() as usize)) {
        for (col, step) in (0..).zip(steps) {
            let width = width + usize::from(col > 0);
            match step {
                0 if board.contains(board.at(row, col)) => write!(out, "{:>width$}", ".")?,
                0 => write!(out, "{:>width$}", "X")?,
                _ => write!(out, "{step:>width$}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
