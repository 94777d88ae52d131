//! Paths as they were written, their faults, and the paths that have none: tours.

mod fault;
mod likeness;
mod magic;
mod mend;
mod path;
mod properties;
mod symmetric;

pub use fault::Fault;
pub use magic::Magic;
pub use mend::{Repair, mend};
pub use path::Path;
pub use symmetric::Symmetric;

use crate::board::{Board, Square};
use crate::mistake::Mistake;

/// A sequence that visits every square of a board once, by legal moves.
///
/// The only way to get one is through the checker, so no search has to be trusted.
///
/// ```
/// use tourbook::{Board, Tour};
///
/// let moves = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2".split(' ').map(str::parse);
/// let tour = Tour::new(Board::new(3, 4)?, moves.collect::<Result<_, _>>()?)?;
/// assert!(!tour.is_closed());
/// # Ok::<(), tourbook::Mistake>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour(Path);

impl Tour {
    /// Checks a sequence of squares. The error is its first fault.
    pub fn new(board: Board, squares: Vec<Square>) -> Result<Self, Mistake> {
        Self::check(Path::new(board, squares))
    }

    pub(crate) fn check(path: Path) -> Result<Self, Mistake> {
        match path.faults().first() {
            None => Ok(Self(path)),
            Some(fault) => Err(path.describe(fault)),
        }
    }

    /// The board that it covers.
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    /// Its squares in order, each once.
    pub fn squares(&self) -> &[Square] {
        self.0.squares()
    }

    /// Its first square.
    pub fn start(&self) -> Square {
        self.squares()[0]
    }

    /// Its last square.
    pub fn end(&self) -> Square {
        self.squares()[self.squares().len() - 1]
    }

    /// Whether it has at least three squares, and its last is one move from its first.
    pub fn is_closed(&self) -> bool {
        self.0.closes()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}
