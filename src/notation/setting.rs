//! What is known before a text is read, and the boards that follow from it.

use std::str::FromStr;

use crate::board::{Board, Square};
use crate::mistake::{Mistake, keyword};

/// A board is inferred only if it has at most this many cells more than the answer has steps,
/// or four times as many.
const SPARE_CELLS: usize = 10_000;
/// How many shapes are tried for a flat list when the board is not given.
const MOST_SHAPES: usize = 9;

/// A mistake, and the line of the text, from 0, that has it.
pub type LineMistake = (usize, Mistake);

/// What two numbers mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coords {
    #[default]
    RowCol,
    ColRow,
    XY,
}

impl Coords {
    pub const NAMED: [(&str, Self); 3] = [
        ("row-col", Self::RowCol),
        ("col-row", Self::ColRow),
        ("x-y", Self::XY),
    ];

    /// The square that two numbers from 0 mean, on the board or not.
    pub fn square(self, board: &Board, (a, b): (i32, i32)) -> Square {
        match self {
            Self::RowCol => square_at(board, a, b),
            Self::ColRow => square_at(board, b, a),
            Self::XY => Square::new(a, b),
        }
    }

    /// The two numbers that mean a square.
    pub fn pair(self, board: &Board, square: Square) -> (i32, i32) {
        let row = square_at(board, square.rank(), 0).rank();
        match self {
            Self::RowCol => (row, square.file()),
            Self::ColRow => (square.file(), row),
            Self::XY => (square.file(), square.rank()),
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::RowCol => "(row, column) pairs from the top left",
            Self::ColRow => "(column, row) pairs from the top left",
            Self::XY => "(x, y) pairs from the bottom left",
        }
    }
}

impl FromStr for Coords {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        keyword(text, "an order of coordinates", &Self::NAMED)
    }
}

/// Which notations a text may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Any,
    Grid,
    /// A list and nothing else, so that a word among its squares is a mistake.
    List,
}

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// If it is given, holes come from it alone.
    pub board: Option<&'a Board>,
    /// Gives an inferred rectangle its piece, wrap and named holes.
    pub furnish: &'a (dyn Fn(Board) -> Result<Board, Mistake> + Sync),
    pub coords: Option<Coords>,
    pub form: Form,
    /// Whether the empty cells of a grid are holes in its inferred board. An `X` always is.
    pub blanks_are_holes: bool,
}

impl<'a> Setting<'a> {
    /// Any notation, for a knight unless the board says otherwise.
    pub fn on(board: Option<&'a Board>) -> Self {
        Self {
            board,
            furnish: &Ok,
            coords: None,
            form: Form::Any,
            blanks_are_holes: false,
        }
    }

    /// The given board, or else a rectangle that is just large enough.
    pub(super) fn board_for(&self, rows: i64, cols: i64, steps: usize) -> Result<Board, Mistake> {
        if let Some(board) = self.board {
            return Ok(board.clone());
        }
        let (rows, cols) = (rows.max(1), cols.max(1));
        if rows.saturating_mul(cols) > (4 * steps).max(steps + SPARE_CELLS) as i64 {
            let message = format!("these {steps} squares would need a board of {rows}×{cols}");
            return Err(
                Mistake::new(message).with_hint("look for a mistyped square, or name the board")
            );
        }
        (self.furnish)(Board::new(rows as u32, cols as u32)?)
    }

    /// The given board, or the rectangles of so many cells, squarest first.
    pub(super) fn shapes(&self, cells: usize) -> Vec<Board> {
        if let Some(board) = self.board {
            return vec![board.clone()];
        }
        let sides = (3..=cells.isqrt())
            .rev()
            .filter(|&side| cells.is_multiple_of(side));
        let mut sizes: Vec<(usize, usize)> = sides
            .flat_map(|side| [(side, cells / side), (cells / side, side)])
            .collect();
        sizes.dedup();
        (sizes.into_iter().take(MOST_SHAPES))
            .filter_map(|(rows, cols)| self.board_for(rows as i64, cols as i64, cells).ok())
            .collect()
    }

    pub(super) fn board_around(&self, squares: &[Square]) -> Result<Board, Mistake> {
        let most = |part: fn(Square) -> i32| {
            squares
                .iter()
                .map(|&square| i64::from(part(square)))
                .max()
                .unwrap_or(0)
        };
        self.board_for(
            most(Square::rank) + 1,
            most(Square::file) + 1,
            squares.len(),
        )
    }
}

/// The square at a row and column from 0 at the top left, on the board or not.
pub fn square_at(board: &Board, row: i32, col: i32) -> Square {
    Square::new(col, (board.rows() as i32 - 1).saturating_sub(row))
}
