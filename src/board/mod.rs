//! Squares, pieces, boards and the moves between squares.

pub(crate) mod bits;
mod distance;
mod graph;
mod parse;
mod piece;
mod square;
mod symmetry;
mod wrap;

use std::fmt;
use std::sync::Arc;

pub use graph::Graph;
pub(crate) use parse::{is_every_size, split_size};
pub use piece::Piece;
pub use square::Square;
pub(crate) use square::file_name;
pub use symmetry::{Motion, Symmetry};
pub use wrap::Wrap;

use crate::mistake::Mistake;
use crate::words;

/// The limit on squares on a board, holes included.
pub(crate) const MOST_SQUARES: u64 = 25_000_000;

/// A rectangle, its holes, how its edges meet, and the piece that moves on it. Clones are cheap.
///
/// ```
/// let board: tourbook::Board = "4x3".parse()?;
/// assert_eq!((board.rows(), board.cols()), (4, 3));
/// assert!(board.is_move("a1".parse()?, "c2".parse()?));
/// # Ok::<(), tourbook::Mistake>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u32,
    cols: u32,
    /// Sorted, and each inside the rectangle.
    holes: Arc<[Square]>,
    piece: Piece,
    wrap: Wrap,
}

impl Board {
    /// A flat rectangle for a knight, of 1 to 25 million squares.
    pub fn new(rows: u32, cols: u32) -> Result<Self, Mistake> {
        if rows == 0 || cols == 0 {
            return Err(
                Mistake::new(format!("a {rows}×{cols} board has no squares"))
                    .with_hint("give it at least one row and one column"),
            );
        }
        if u64::from(rows) * u64::from(cols) > MOST_SQUARES {
            return Err(parse::too_many_squares(&format!("{rows}×{cols}")));
        }
        Ok(Self {
            rows,
            cols,
            holes: Arc::new([]),
            piece: Piece::default(),
            wrap: Wrap::Flat,
        })
    }

    /// Removes squares. Each must be inside the rectangle, and one square must remain.
    pub fn with_holes(self, more: impl IntoIterator<Item = Square>) -> Result<Self, Mistake> {
        let mut holes: Vec<Square> = self.holes.iter().copied().chain(more).collect();
        if let Some(&outside) = holes.iter().find(|&&hole| !self.frames(hole)) {
            return Err(self.off_board(outside));
        }
        holes.sort_unstable();
        holes.dedup();
        if holes.len() == self.cell_count() {
            return Err(Mistake::new("the holes leave no square").with_hint("keep at least one"));
        }
        let holes = holes.into();
        Ok(Self { holes, ..self })
    }

    /// Changes the piece.
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// Joins edges.
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// The height of its rectangle.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width of its rectangle.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The squares that were removed, in order.
    pub fn holes(&self) -> &[Square] {
        &self.holes
    }

    /// The piece that moves on it.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Which edges meet.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// How many squares it has, without the holes.
    pub fn square_count(&self) -> usize {
        self.cell_count() - self.holes.len()
    }

    /// Whether a square is inside the rectangle and is no hole.
    pub fn contains(&self, square: Square) -> bool {
        self.frames(square) && self.holes.binary_search(&square).is_err()
    }

    /// Its squares in reading order: along the top row first.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let rows = 0..self.rows;
        rows.flat_map(move |row| (0..self.cols).map(move |col| self.at(row, col)))
            .filter(|square| self.holes.binary_search(square).is_err())
    }

    /// Whether the piece can move from one square of the board to the other.
    pub fn is_move(&self, from: Square, to: Square) -> bool {
        self.contains(from)
            && self.contains(to)
            && from != to
            && self.leaps(from).any(|at| at == to)
    }

    /// The squares one move away, in order. Two leaps to one square are one move.
    pub fn moves(&self, from: Square) -> Vec<Square> {
        let mut moves = Vec::new();
        self.collect_moves(from, &mut moves);
        moves
    }

    /// [`Self::moves`] into a buffer that the caller reuses.
    pub(crate) fn collect_moves(&self, from: Square, moves: &mut Vec<Square>) {
        moves.clear();
        if self.contains(from) {
            moves.extend(
                self.leaps(from)
                    .filter(|&to| to != from && self.contains(to)),
            );
        }
        if self.wrap != Wrap::Flat {
            moves.sort_unstable();
            moves.dedup();
        }
    }

    /// Where each leap lands, after wrapping but on the board or not.
    fn leaps(&self, from: Square) -> impl Iterator<Item = Square> + '_ {
        self.piece.offsets().iter().map(move |&(across, up)| {
            let (file, rank) = (from.file() + across, from.rank() + up);
            let (cols, rows) = (self.cols as i32, self.rows as i32);
            match self.wrap {
                Wrap::Flat => Square::new(file, rank),
                Wrap::Cols => Square::new(file.rem_euclid(cols), rank),
                Wrap::Rows => Square::new(file, rank.rem_euclid(rows)),
                Wrap::Both => Square::new(file.rem_euclid(cols), rank.rem_euclid(rows)),
            }
        })
    }

    /// The leap, across and up, that makes a move, if only a joined edge allows it.
    pub(crate) fn leap_over_seam(&self, from: Square, to: Square) -> Option<(i32, i32)> {
        let offsets = self.piece.offsets();
        let straight = (to.file() - from.file(), to.rank() - from.rank());
        if self.wrap == Wrap::Flat || !self.is_move(from, to) || offsets.contains(&straight) {
            return None;
        }
        Some(offsets[self.leaps(from).position(|landing| landing == to)?])
    }

    /// Squares and holes together.
    pub(crate) fn cell_count(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether a square is inside the rectangle, hole or not.
    pub(crate) fn frames(&self, square: Square) -> bool {
        (square.file() as u32) < self.cols && (square.rank() as u32) < self.rows
    }

    /// The square at a row and column, both from 0 at the top left.
    pub(crate) fn at(&self, row: u32, col: u32) -> Square {
        Square::new(col as i32, self.rows as i32 - 1 - row as i32)
    }

    /// The row and column of a square inside the rectangle, both from 0 at the top left.
    pub(crate) fn row_col(&self, square: Square) -> (u32, u32) {
        (self.rows - 1 - square.rank() as u32, square.file() as u32)
    }

    /// The place in reading order, holes counted, of a square inside the rectangle.
    pub(crate) fn cell(&self, square: Square) -> usize {
        let (row, col) = self.row_col(square);
        row as usize * self.cols as usize + col as usize
    }

    /// `4×3`.
    pub(crate) fn size(&self) -> String {
        format!("{}×{}", self.rows, self.cols)
    }

    /// `4x3`, for keys, addresses and JSON.
    pub(crate) fn typed_size(&self) -> String {
        format!("{}x{}", self.rows, self.cols)
    }
}

/// `4×4 board without a1 and d4`. The piece is left to the sentence around it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size(), self.wrap.noun())?;
        if !self.holes.is_empty() {
            write!(f, " without {}", words::whole_list(self.holes(), "and"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(board: &Board, from: &str) -> String {
        format!("{:?}", board.moves(from.parse().unwrap()))
    }

    #[test]
    fn moves_avoid_holes_and_edges() {
        let board = Board::new(4, 4).unwrap();
        assert_eq!(moves(&board, "a1"), "[b3, c2]");
        let holed = board.with_holes(["b3".parse().unwrap()]).unwrap();
        assert_eq!(moves(&holed, "a1"), "[c2]");
        assert_eq!(moves(&holed, "b3"), "[]");
    }

    #[test]
    fn the_move_graph_of_a_small_torus_is_simple() {
        let torus = |rows, cols| Board::new(rows, cols).unwrap().with_wrap(Wrap::Both);
        assert_eq!(moves(&torus(2, 2), "a1"), "[a2, b1]");
        assert_eq!(moves(&torus(1, 1), "a1"), "[]");
    }

    #[test]
    fn a_cylinder_joins_only_its_own_edges() {
        let board = Board::new(3, 5).unwrap().with_wrap(Wrap::Cols);
        assert_eq!(moves(&board, "a1"), "[b3, c2, d2, e3]");
    }
}
