//! The induction step: a pattern that turns any tour with the right links into a wider one.
//!
//! Each detour leaves one end of a link, and comes back at the other. A move is legal in both
//! directions, so the detour fits whichever way the old tour runs along the link. The detours
//! share out the new squares, and nothing else changes, so the result is a tour again.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::pattern::{Cell, Pattern};
use super::{Flaw, Place};
use crate::board::{Board, Piece, Square};
use crate::words;

/// Two squares that follow one another in a tour, in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(pub Square, pub Square);

impl Link {
    pub fn new(one: Square, other: Square) -> Self {
        Self(one.min(other), one.max(other))
    }

    /// Where the link was before `width` columns were added, if it was on the old board.
    pub(super) fn before(self, width: u32) -> Option<Self> {
        (self.0.file() >= width as i32).then(|| {
            Self(
                shifted(self.0, -(width as i32)),
                shifted(self.1, -(width as i32)),
            )
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}–{}", self.0, self.1)
    }
}

pub fn shifted(square: Square, files: i32) -> Square {
    Square::new(square.file() + files, square.rank())
}

/// A walk through new squares between two old ones.
#[derive(Clone, Debug)]
pub struct Detour {
    pub letter: char,
    /// From `k` to `k'`, named as on the wider board.
    pub squares: Vec<Square>,
}

impl Detour {
    pub fn ends(&self) -> (Square, Square) {
        (self.squares[0], self.squares[self.squares.len() - 1])
    }
}

/// A pattern that has been checked.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    /// How many columns it adds, on the left.
    pub width: u32,
    pub detours: Vec<Detour>,
}

impl Step {
    /// Checks a pattern for a piece on so many rows.
    pub(super) fn check(
        name: &str,
        pattern: &Pattern,
        rows: u32,
        piece: &Piece,
    ) -> Result<Self, Vec<Flaw>> {
        let board = Board::new(pattern.rows.len() as u32, pattern.rows[0].len() as u32);
        let board = board
            .expect("a pattern is small and not empty")
            .with_piece(piece.clone());
        let mut sheet = Sheet {
            name,
            pattern,
            board,
            flaws: Vec::new(),
        };
        if sheet.board.rows() != rows {
            let has = words::counted(pattern.rows.len(), "row");
            sheet.flaw(
                None,
                format!("the pattern has {has}, and the bases have {rows}"),
            );
            return Err(sheet.flaws);
        }
        let width = sheet.new_columns();
        let places = sheet.places();
        let letters: BTreeSet<char> = places.keys().filter_map(|cell| cell.letter()).collect();
        let detours = letters
            .into_iter()
            .map(|letter| sheet.detour(letter, &places))
            .collect();
        if !sheet.flaws.is_empty() {
            return Err(sheet.flaws);
        }
        Ok(Self {
            name: name.into(),
            width,
            detours,
        })
    }

    /// The links that it takes out, named as on the old board. No two are the same, since a cell
    /// holds one letter.
    pub fn replaced(&self) -> impl Iterator<Item = Link> + '_ {
        self.detours.iter().map(|detour| {
            let (leave, rejoin) = detour.ends();
            Link::new(
                shifted(leave, -(self.width as i32)),
                shifted(rejoin, -(self.width as i32)),
            )
        })
    }

    pub(super) fn lays(&self, link: Link) -> bool {
        let mut pairs = self
            .detours
            .iter()
            .flat_map(|detour| detour.squares.windows(2));
        pairs.any(|pair| Link::new(pair[0], pair[1]) == link)
    }
}

/// A pattern laid on a board, and what has been found wrong with it.
struct Sheet<'a> {
    name: &'a str,
    pattern: &'a Pattern,
    board: Board,
    flaws: Vec<Flaw>,
}

impl Sheet<'_> {
    fn cells(&self) -> Vec<(Square, Cell)> {
        self.board
            .squares()
            .zip(self.pattern.rows.concat())
            .collect()
    }

    fn flaw(&mut self, square: Option<Square>, message: String) {
        let line = square.map(|square| self.pattern.lines[self.board.row_col(square).0 as usize]);
        self.flaws.push(Flaw {
            place: Place::Step {
                name: self.name.into(),
                line,
            },
            message: format!("in `{}`, {message}", self.name),
        });
    }

    /// The width that the numbered cells would fill. They must be exactly the columns on the left.
    fn new_columns(&mut self) -> u32 {
        let cells = self.cells();
        let is_new = |cell: Cell| matches!(cell, Cell::Detour(..));
        let numbered = cells.iter().filter(|&&(_, cell)| is_new(cell)).count() as u32;
        let width = ((numbered + self.board.rows() / 2) / self.board.rows()).max(1);
        for (square, cell) in cells {
            match (square.file() < width as i32, is_new(cell)) {
                (true, false) => self.flaw(
                    Some(square),
                    format!(
                        "{square} is in a new column, but holds `{cell}`, so no detour fills it"
                    ),
                ),
                (false, true) => self.flaw(
                    Some(square),
                    format!("`{cell}` is on {square}, which the old tour has visited already"),
                ),
                _ => {}
            }
        }
        width
    }

    fn places(&mut self) -> BTreeMap<Cell, Square> {
        let mut places = BTreeMap::new();
        for (square, cell) in self
            .cells()
            .into_iter()
            .filter(|&(_, cell)| cell != Cell::Other)
        {
            if let Some(other) = places.insert(cell, square) {
                self.flaw(
                    Some(square),
                    format!("`{cell}` appears twice, on {other} and {square}"),
                );
            }
        }
        places
    }

    fn detour(&mut self, letter: char, places: &BTreeMap<Cell, Square>) -> Detour {
        // If 1 to `length` are all present, they are all that there are.
        let length = places
            .range(Cell::Detour(letter, 0)..=Cell::Detour(letter, u32::MAX))
            .count() as u32;
        let inner = (1..=length).map(|count| Cell::Detour(letter, count));
        let chain = [Cell::Leave(letter)]
            .into_iter()
            .chain(inner)
            .chain([Cell::Rejoin(letter)]);
        let (mut squares, mut previous) = (Vec::new(), None);
        for cell in chain {
            let Some(&to) = places.get(&cell) else {
                self.flaw(None, format!("`{cell}` is missing"));
                previous = None;
                continue;
            };
            if let Some((before, from)) = previous.replace((cell, to))
                && !(self.board.is_move(from, to) && self.board.is_move(to, from))
            {
                let piece = self.board.piece().noun();
                self.flaw(
                    Some(to),
                    format!("`{before}` to `{cell}`, {from} to {to}, is not a {piece}'s move"),
                );
            }
            squares.push(to);
        }
        Detour { letter, squares }
    }
}
