//! What a scope asks, apart from the size of its board.

use crate::board::{Board, Piece, Square, Wrap};
use crate::proof::Gap;
use crate::scope::{Closed, Family, Scope};

/// The same scope on a board of any size. Its squares keep their places from a1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub piece: Piece,
    pub wrap: Wrap,
    pub holes: Vec<Square>,
    pub closed: Closed,
    pub start: Option<Square>,
    pub end: Option<Square>,
    /// The scope has rules too. They only narrow it, so a board with no tour here has none there.
    pub has_rules: bool,
}

impl Setting {
    pub fn of(scope: &Scope) -> Self {
        let Scope {
            board,
            closed,
            start,
            end,
            rules,
        } = scope;
        Self {
            piece: board.piece().clone(),
            wrap: board.wrap(),
            holes: board.holes().to_vec(),
            closed: *closed,
            start: *start,
            end: *end,
            has_rules: !rules.is_empty(),
        }
    }

    /// Nothing if a named square counts from an edge that moves with N.
    pub fn of_family(family: &Family) -> Option<Self> {
        let keys = family.keys();
        let mut names = [&keys.holes, &keys.start, &keys.end].into_iter().flatten();
        (!names.any(|names| family.moves_with_n(names))).then(|| Self::of(family.least()))
    }

    /// The scope on one board, without its rules. The board must hold every named square.
    pub fn scope(&self, rows: u32, cols: u32) -> Result<Scope, Gap> {
        let scope = Board::new(rows, cols).and_then(|board| {
            let board = board.with_piece(self.piece.clone()).with_wrap(self.wrap);
            let scope = Scope::new(board.with_holes(self.holes.iter().copied())?);
            let scope = self.start.into_iter().try_fold(scope, Scope::with_start)?;
            let scope = self.end.into_iter().try_fold(scope, Scope::with_end)?;
            Ok(scope.with_closed(self.closed))
        });
        scope.map_err(|mistake| Gap(mistake.to_string()))
    }

    fn named(&self) -> impl Iterator<Item = Square> + '_ {
        self.holes.iter().copied().chain(self.start).chain(self.end)
    }

    /// How many rows and columns the named squares reach over.
    pub fn extent(&self) -> (u32, u32) {
        self.named().fold((0, 0), |(rows, cols), square| {
            let (rank, file) = (square.rank() as u32, square.file() as u32);
            (rows.max(rank + 1), cols.max(file + 1))
        })
    }

    /// The size of the board that is all holes, if there is one.
    pub fn empty_board(&self) -> Option<(u32, u32)> {
        let (rows, cols) = self.extent();
        let cells = rows as usize * cols as usize;
        (cells > 0 && cells == self.holes.len()).then_some((rows, cols))
    }

    /// Whether the top edge is joined to the bottom, and the left to the right.
    pub fn joins(&self) -> (bool, bool) {
        match self.wrap {
            Wrap::Flat => (false, false),
            Wrap::Cols => (false, true),
            Wrap::Rows => (true, false),
            Wrap::Both => (true, true),
        }
    }

    /// Whether reflection in the diagonal through a1 turns its tours of M×N into its tours of N×M.
    pub fn is_symmetric(&self) -> bool {
        let (joins_rows, joins_cols) = self.joins();
        let mut ends = self.start.into_iter().chain(self.end);
        joins_rows == joins_cols
            && ends.all(|end| end.transposed() == end)
            && (self.holes.iter()).all(|&hole| self.holes.binary_search(&hole.transposed()).is_ok())
    }
}
