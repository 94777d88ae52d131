//! Rows of step numbers, top row first.

use super::LineMistake;
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;
use crate::words;

/// A rectangle of numbers and blanks, with at least one number.
pub struct Grid {
    /// A knight's board of the grid's size.
    frame: Board,
    /// In reading order.
    cells: Vec<Option<u32>>,
}

impl Grid {
    pub fn read(text: &str) -> Result<Self, LineMistake> {
        let (mut cells, mut width) = (Vec::new(), 0);
        for (line, row) in text.lines().enumerate() {
            let before = cells.len();
            for mark in row.split('|').flat_map(words::items) {
                cells.push(cell(mark).map_err(|mistake| (line, mistake))?);
            }
            match cells.len() - before {
                length if before == 0 => width = length,
                length if length != 0 && length != width => {
                    return Err((line, ragged(length, width)));
                }
                _ => {}
            }
        }
        if cells.iter().all(Option::is_none) {
            let mistake = Mistake::new("the grid has no steps");
            return Err((0, mistake.with_hint("number its squares from 1")));
        }
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let frame = Board::new(side(cells.len() / width), side(width));
        let frame = frame.map_err(|mistake| (0, mistake))?;
        Ok(Self { frame, cells })
    }

    /// The board that the grid suggests.
    pub fn shape(&self, blanks_are_holes: bool) -> Result<Board, LineMistake> {
        let cells = self.frame.squares().zip(&self.cells);
        let holes = cells.filter(|(_, cell)| blanks_are_holes && cell.is_none());
        let shape = (self.frame.clone()).with_holes(holes.map(|(square, _)| square));
        shape.map_err(|mistake| (0, mistake))
    }

    /// The path on a board of the grid's size. Blanks are squares that it does not visit.
    pub fn path(&self, board: Board) -> Result<Path, LineMistake> {
        let (size, board_size) = (self.frame.size(), board.size());
        if size != board_size {
            let message = format!("the grid is {size}, and the board is {board_size}");
            let hint = "a size gives the rows first; without `board` it is read from the grid";
            return Err((0, Mistake::new(message).with_hint(hint)));
        }
        let from_one = Path::from_numbers(board.clone(), self.steps(0));
        if self.cells.iter().filter(|&&cell| cell == Some(0)).count() != 1 {
            return Ok(from_one);
        }
        // A lone 0 is the first step or an unvisited square, whichever leaves fewer faults.
        // An unvisited square wins a tie only if 0 to 1 is not a move.
        let from_zero = Path::from_numbers(board, self.steps(1));
        let begins_well =
            matches!(*from_zero.squares(), [a, b, ..] if from_zero.board().is_move(a, b));
        let is_from_zero = from_one.squares().is_empty()
            || from_zero.faults().len() < from_one.faults().len() + usize::from(begins_well);
        Ok(if is_from_zero { from_zero } else { from_one })
    }

    /// The squares whose numbers, once raised, are steps.
    fn steps(&self, raise: u32) -> Vec<(u32, Square)> {
        let cells = self.cells.iter().zip(self.frame.squares());
        cells
            .filter_map(|(&cell, square)| Some((cell?.saturating_add(raise), square)))
            .filter(|&(step, _)| step > 0)
            .collect()
    }
}

fn cell(mark: &str) -> Result<Option<u32>, Mistake> {
    if mark.chars().all(|letter| ".Xx-–—_·".contains(letter)) {
        return Ok(None);
    }
    mark.parse().map(Some).map_err(|_| {
        Mistake::new(format!("`{mark}` is not a step number"))
            .with_hint("write whole numbers from 1, and `.` for a hole or an unvisited square")
    })
}

fn ragged(length: usize, width: usize) -> Mistake {
    let cells = words::counted(length, "cell");
    Mistake::new(format!("this row has {cells}, and the first has {width}"))
        .with_hint("write `.` for a hole or an unvisited square")
}
