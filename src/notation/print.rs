//! A path as text that the reader reads back.

use std::io::{self, Write};

use serde::Serializer;

use crate::board::Square;
use crate::tour::Path;

/// Writes squares by their names.
pub fn names<S: Serializer>(squares: &&[Square], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(squares.iter().map(Square::to_string))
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
