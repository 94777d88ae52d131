//! A pattern as detours, and as a block for the induction checker.

use std::collections::{BTreeMap, BTreeSet};

use super::flaw::{Flaw, Place};
use super::pattern::{Cell, Pattern};
use crate::board::{Board, Square};
use crate::proof::theorem::Block;
use crate::words;

/// A square reflected within so many columns. Patterns grow to the left, and blocks to the right.
pub(super) fn mirrored(square: Square, cols: u32) -> Square {
    Square::new(cols as i32 - 1 - square.file(), square.rank())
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

/// A pattern whose cells spell out whole detours.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    /// How many columns it adds, on the left.
    pub width: u32,
    pub detours: Vec<Detour>,
}

impl Step {
    /// Reads a pattern for bases of so many rows.
    pub(super) fn read(name: &str, pattern: &Pattern, rows: u32) -> Result<Self, Vec<Flaw>> {
        let board = Board::new(pattern.rows.len() as u32, pattern.rows[0].len() as u32);
        let board = board.expect("a pattern is small and not empty");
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

    pub(super) fn block(&self) -> Block {
        let chain = |detour: &Detour| {
            let squares = detour.squares.iter();
            (squares.map(|&square| mirrored(square, self.width))).collect()
        };
        Block {
            length: self.width,
            chains: self.detours.iter().map(chain).collect(),
        }
    }

    /// The flaw of a move in its block that is not the piece's.
    pub(super) fn illegal(&self, pattern: &Pattern, from: Square, to: Square, piece: &str) -> Flaw {
        let [from, to] = [from, to].map(|square| mirrored(square, self.width));
        let row = |square: Square| pattern.rows.len() - 1 - square.rank() as usize;
        let [before, cell] = [from, to].map(|at| pattern.rows[row(at)][at.file() as usize]);
        let name = self.name.clone();
        Flaw {
            message: format!(
                "in `{name}`, `{before}` to `{cell}`, {from} to {to}, is not a {piece}'s move"
            ),
            place: Place::Step {
                name,
                line: Some(pattern.lines[row(to)]),
            },
        }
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
        let mut squares = Vec::new();
        for cell in chain {
            match places.get(&cell) {
                Some(&square) => squares.push(square),
                None => self.flaw(None, format!("`{cell}` is missing")),
            }
        }
        Detour { letter, squares }
    }
}
