//! Tours as people write them.

mod grid;
mod moves;

use crate::board::Board;
use crate::mistake::Mistake;
use crate::tour::Path;

pub use grid::Grid;
pub use moves::Moves;

/// A mistake, and the line of the text, from 0, that has it.
pub type LineMistake = (usize, Mistake);

/// Reads a grid of step numbers or a list of squares. Without a board, it is inferred.
pub fn read_path(text: &str, board: Option<&Board>) -> Result<Path, LineMistake> {
    let names_a_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    if text.as_bytes().windows(2).any(names_a_square) {
        let moves = Moves::read(text)?;
        moves.path(board.cloned().map_or_else(|| moves.shape(), Ok)?)
    } else {
        let grid = Grid::read(text)?;
        grid.path(board.cloned().map_or_else(|| grid.shape(true), Ok)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

    fn error(text: &str, board: Option<&str>) -> (usize, String) {
        let board = board.map(|board| board.parse().unwrap());
        let (line, mistake) = read_path(text, board.as_ref()).unwrap_err();
        (line, mistake.to_string())
    }

    #[test]
    fn one_tour_may_be_written_in_many_ways() {
        let tour = read_path(MOVES, None).unwrap();
        assert!(tour.faults().is_empty());
        for text in [
            &MOVES.replace(' ', " -> "),
            &MOVES.replace(' ', ",\r\n").to_uppercase(),
            &format!("1. {}", MOVES.replace(" c2", " 2. c2")),
            "3 6 11 8\n12 9 2 5\n1 4 7 10",
            "\n02,05,10,07\r\n\r\n11,08,01,04\r\n00,03,06,09\r\n",
            "| 3 | 6 | 11 | 8 |\n| 12 | 9 | 2 | 5 |\n| 1 | 4 | 7 | 10 |",
        ] {
            assert_eq!(read_path(text, None).as_ref(), Ok(&tour), "{text}");
        }
    }

    #[test]
    fn blanks_are_holes_only_when_no_board_is_given() {
        let ring = "1 4 7\n6 . 2\n3 8 5";
        assert!(read_path(ring, None).unwrap().faults().is_empty());
        let full = Board::new(3, 3).unwrap();
        assert_eq!(read_path(ring, Some(&full)).unwrap().faults().len(), 1);
    }

    #[test]
    fn zeros_in_a_grid_from_one_are_unvisited_squares() {
        for (text, steps) in [("1 4 7\n6 0 2\n3 8 5", 8), ("1 0 0\n0 0 2\n3 0 0", 3)] {
            let path = read_path(text, None).unwrap();
            assert_eq!((path.squares().len(), path.faults().len()), (steps, 1));
        }
    }

    #[test]
    fn unreadable_text_names_its_line() {
        let ragged = "this row has 1 cell, and the first has 2";
        assert_eq!(error("1 2\n\n3", None), (2, ragged.into()));
        assert_eq!(error("a1\nb3 c", None), (1, "`c` is not a square".into()));
        let misfit = "the grid is 1×2, and the board is 2×1";
        assert_eq!(error("1 2", Some("2x1")), (0, misfit.into()));
        assert_eq!(error(". .", None), (0, "the grid has no steps".into()));
    }
}
