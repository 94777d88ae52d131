//! A board as the scripts see it: cells that are numbered from 0 in reading order, holes included.

use serde::Serialize;

use crate::board::{Board, Square, file_name};
use crate::tour::Path;

/// `Shape` in `templates/scripts/board.js`.
#[derive(Serialize)]
pub struct Shape {
    /// The first half of a cell's name, from the left.
    files: Vec<String>,
    holes: Vec<usize>,
    /// Where each cell leads. Empty if only one path is to be shown.
    moves: Vec<Vec<usize>>,
    /// The second half, from the top.
    ranks: Vec<u32>,
    /// Each move over a joined edge: its two cells, and how far it goes right and down.
    seams: Vec<(usize, usize, i32, i32)>,
}

pub fn cells(board: &Board, squares: &[Square]) -> Vec<usize> {
    squares.iter().map(|&square| board.cell(square)).collect()
}

impl Shape {
    pub fn with_moves(board: &Board) -> Self {
        let mut moves = vec![Vec::new(); board.cell_count()];
        let mut links = Vec::new();
        for from in board.squares() {
            let onward = board.moves(from);
            moves[board.cell(from)] = cells(board, &onward);
            links.extend(onward.into_iter().map(|to| (from, to)));
        }
        Self {
            moves,
            ..Self::new(board, links)
        }
    }

    /// Enough to draw one path, which must stay inside the rectangle, in either direction.
    pub fn along(path: &Path) -> Self {
        let squares = path.squares();
        let links = squares.iter().zip(squares.iter().cycle().skip(1));
        let both_ways = links.flat_map(|(&from, &to)| [(from, to), (to, from)]);
        Self::new(path.board(), both_ways)
    }

    fn new(board: &Board, links: impl IntoIterator<Item = (Square, Square)>) -> Self {
        let seam = |(from, to)| {
            let (across, up) = board.leap_over_seam(from, to)?;
            Some((board.cell(from), board.cell(to), across, -up))
        };
        Self {
            files: (0..board.cols()).map(file_name).collect(),
            ranks: (1..=board.rows()).rev().collect(),
            holes: cells(board, board.holes()),
            moves: Vec::new(),
            seams: links.into_iter().filter_map(seam).collect(),
        }
    }
}
