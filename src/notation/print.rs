//! A tour as text that the reader reads back.

use std::io::{self, Write};

use crate::tour::Tour;

/// A grid of step numbers, top row first, with `X` for a hole.
pub fn write_grid(tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    let width = tour.squares().len().to_string().len();
    for row in tour.path().steps().chunks(tour.board().cols() as usize) {
        for (col, step) in row.iter().enumerate() {
            let width = width + usize::from(col > 0);
            match step {
                0 => write!(out, "{:>width$}", "X")?,
                _ => write!(out, "{step:>width$}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
