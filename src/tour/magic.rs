//! Lines of a board that may be asked to share a sum.

use std::fmt;
use std::str::FromStr;

use super::Path;
use crate::board::{Board, Square};
use crate::mistake::{Mistake, keyword};

/// Which lines must add up alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Magic {
    Rows,
    Cols,
    /// The rows have one sum, and so have the columns.
    Semi,
    /// Rows, columns and both diagonals have one sum.
    Full,
    /// Every row and column of every quadrant has one sum.
    Quadrants,
}

const NAMES: [(&str, Magic); 5] = [
    ("rows", Magic::Rows),
    ("cols", Magic::Cols),
    ("semi", Magic::Semi),
    ("full", Magic::Full),
    ("quadrants", Magic::Quadrants),
];

pub type Line = Vec<Square>;

impl Board {
    /// The rows from the top, and the columns from the left, of a block of cells. Holes are left out.
    fn lines_of(&self, top: u32, left: u32, height: u32, width: u32) -> [Vec<Line>; 2] {
        let line = |cells: &mut dyn Iterator<Item = Square>| {
            cells.filter(|&square| self.contains(square)).collect()
        };
        [
            (top..top + height)
                .map(|row| line(&mut (left..left + width).map(|col| self.at(row, col))))
                .collect(),
            (left..left + width)
                .map(|col| line(&mut (top..top + height).map(|row| self.at(row, col))))
                .collect(),
        ]
    }

    /// From the top left, and from the top right. An oblong has none.
    pub(crate) fn diagonals(&self) -> Vec<Line> {
        let side = self.rows();
        let diagonal = |is_main: bool| {
            let cells =
                (0..side).map(|row| self.at(row, if is_main { row } else { side - 1 - row }));
            cells.filter(|&square| self.contains(square)).collect()
        };
        if side == self.cols() {
            vec![diagonal(true), diagonal(false)]
        } else {
            Vec::new()
        }
    }

    /// The rows and the columns of each quadrant, in reading order. Both sides must be even.
    pub(crate) fn quadrants(&self) -> Vec<[Vec<Line>; 2]> {
        let (height, width) = (self.rows() / 2, self.cols() / 2);
        let corners = [(0, 0), (0, width), (height, 0), (height, width)].into_iter();
        let is_even = self.rows().is_multiple_of(2) && self.cols().is_multiple_of(2);
        corners
            .filter(|_| is_even)
            .map(|(top, left)| self.lines_of(top, left, height, width))
            .collect()
    }
}

impl Magic {
    /// Refuses a board on which it has no meaning.
    pub fn suits(self, board: &Board) -> Result<(), Mistake> {
        let is_square = board.rows() == board.cols();
        let needs = match self {
            Self::Full if !is_square => "a square board",
            Self::Quadrants if !is_square || board.rows() % 2 == 1 => {
                "a square board with an even side"
            }
            _ => return Ok(()),
        };
        Err(Mistake::new(format!(
            "`magic: {self}` needs {needs}, not {}",
            board.size()
        ))
        .with_hint("`rows`, `cols` and `semi` suit any board"))
    }

    /// Groups of lines. All the lines of a group must have one sum. A line of holes is no line.
    pub fn lines(self, board: &Board) -> Vec<Vec<Line>> {
        let [rows, cols] = board.lines_of(0, 0, board.rows(), board.cols());
        let mut groups = match self {
            Self::Rows => vec![rows],
            Self::Cols => vec![cols],
            Self::Semi => vec![rows, cols],
            Self::Full => vec![[rows, cols, board.diagonals()].concat()],
            Self::Quadrants => vec![board.quadrants().concat().concat()],
        };
        groups
            .iter_mut()
            .for_each(|group| group.retain(|line| !line.is_empty()));
        groups
    }

    /// Two lines that should have one sum and do not, with their sums.
    pub fn mismatch(self, path: &Path) -> Option<[(Line, u64); 2]> {
        let steps = path.steps();
        self.lines(path.board()).into_iter().find_map(|group| {
            let mut sums = group.into_iter().map(|line| {
                let sum = path.sum(&steps, &line);
                (line, sum)
            });
            let first = sums.next()?;
            let other = sums.find(|(_, sum)| *sum != first.1)?;
            Some([first, other])
        })
    }
}

impl Path {
    /// Each kind of magic that its numbering has.
    pub fn magic(&self) -> Vec<Magic> {
        let kinds = NAMES.into_iter().map(|(_, magic)| magic);
        kinds
            .filter(|magic| magic.suits(self.board()).is_ok() && magic.mismatch(self).is_none())
            .collect()
    }
}

impl fmt::Display for Magic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

impl FromStr for Magic {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        keyword(text, "a kind of magic", &NAMES)
    }
}

#[cfg(test)]
mod tests {
    use super::Magic::*;
    use super::*;

    /// Magic is about the numbers alone, so these need not be tours. A 0 is a hole.
    fn magic(rows: &[&[u32]]) -> Vec<Magic> {
        let board = Board::new(rows.len() as u32, rows[0].len() as u32).unwrap();
        let cells = rows.concat().into_iter().zip(board.squares());
        let (holes, cells): (Vec<_>, _) = cells.partition(|&(number, _)| number == 0);
        let holes = holes.into_iter().map(|(_, square)| square);
        Path::from_numbers(board.with_holes(holes).unwrap(), cells).magic()
    }

    #[test]
    fn each_row_and_column_counts() {
        assert_eq!(magic(&[&[1, 4], &[2, 3]]), [Rows]);
        assert_eq!(magic(&[&[1, 2], &[4, 3]]), [Cols]);
        assert_eq!(magic(&[&[1, 2, 3], &[3, 2, 1]]), [Rows, Cols, Semi]);
        assert_eq!(magic(&[&[1, 2, 3], &[3, 2, 2]]), []);
        assert_eq!(magic(&[&[1, 3], &[2, 2], &[3, 2]]), []);
        assert_eq!(magic(&[&[1, 4], &[0, 0], &[2, 3]]), [Rows]);
    }

    #[test]
    fn full_magic_needs_both_diagonals() {
        let semi = [Rows, Cols, Semi];
        assert_eq!(magic(&[&[1, 2, 3], &[2, 3, 1], &[3, 1, 2]]), semi);
        assert_eq!(magic(&[&[3, 2, 1], &[1, 3, 2], &[2, 1, 3]]), semi);
        assert_eq!(
            magic(&[&[8, 1, 6], &[3, 5, 7], &[4, 9, 2]]),
            [Rows, Cols, Semi, Full]
        );
    }

    #[test]
    fn each_cell_of_each_quadrant_counts() {
        let even = [1; 36];
        let has_quadrants =
            |cells: [u32; 36]| magic(&Vec::from_iter(cells.chunks(6))).contains(&Quadrants);
        assert!(has_quadrants(even));
        for cell in 0..36 {
            let mut cells = even;
            cells[cell] = 2;
            assert!(!has_quadrants(cells), "{cell}");
        }
    }

    #[test]
    fn a_board_without_the_lines_does_not_suit() {
        for (magic, size) in [(Full, "4x6"), (Quadrants, "4x6"), (Quadrants, "5x5")] {
            assert!(magic.suits(&size.parse().unwrap()).is_err(), "{size}");
        }
        for size in ["4x5", "5x4"] {
            assert!(size.parse::<Board>().unwrap().quadrants().is_empty());
        }
    }
}
