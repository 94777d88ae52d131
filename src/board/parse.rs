//! Boards and their squares as people type them.

use std::str::FromStr;

use super::{Board, MOST_SQUARES, Square};
use crate::mistake::Mistake;
use crate::words;

/// The two sides of `4x3`, `4 × N` or `4 by 3`, in lower case. Each is digits or `n`.
pub(crate) fn split_size(text: &str) -> Option<(String, String)> {
    let text = text.to_lowercase().replace("by", "x");
    let (rows, cols) = text.split_once(['x', '×', '*'])?;
    let side = |side: &str| {
        let side = side.trim();
        let is_number = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        (is_number || side == "n").then(|| side.to_owned())
    };
    Some((side(rows)?, side(cols)?))
}

/// Whether a size is `MxN`, however it is typed.
pub(crate) fn is_every_size(text: &str) -> bool {
    let rest = text.trim().strip_prefix(['m', 'M']);
    let sides = rest.and_then(|rest| split_size(&format!("n{rest}")));
    sides.is_some_and(|(rows, cols)| rows == "n" && cols == "n")
}

pub(super) fn too_many_squares(size: &str) -> Mistake {
    let limit = words::grouped(MOST_SQUARES);
    Mistake::new(format!(
        "{size} is past the limit of {limit} squares on a board"
    ))
}

/// A size such as `8x8`, or a picture with `.` for a square, `X` for a hole and `/` or a new line
/// between rows.
impl FromStr for Board {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        if is_every_size(text) {
            return Err(Mistake::new(format!(
                "`{text}` is every board, and one board is needed here"
            ))
            .with_hint("put numbers in place of M and N"));
        }
        let Some((rows, cols)) = split_size(text) else {
            return picture(text);
        };
        if rows == "n" || cols == "n" {
            return Err(Mistake::new(format!(
                "`{text}` is a family, and one board is needed here"
            ))
            .with_hint("put a number in place of N"));
        }
        match (rows.parse(), cols.parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(too_many_squares(text.trim())),
        }
    }
}

fn picture(text: &str) -> Result<Board, Mistake> {
    let is_layout = |mark: char| mark.is_whitespace() || mark == '/';
    if !text.contains('.')
        || !text
            .chars()
            .all(|mark| is_layout(mark) || ".Xx".contains(mark))
    {
        let first_line = text.lines().next().unwrap_or_default();
        return Err(Mistake::new(format!("`{first_line}` is not a board")).with_hint(
            "write rows by columns, as in `8x8`, or draw it with `.` for a square and `X` for a hole",
        ));
    }
    let rows: Vec<String> = (text.split(['\n', '/']))
        .map(|row| row.replace(is_layout, ""))
        .filter(|row| !row.is_empty())
        .collect();
    let width = rows[0].len();
    if let Some(uneven) = rows.iter().position(|row| row.len() != width) {
        return Err(Mistake::new(format!(
            "row {} of the picture has {}, and the first has {width}",
            uneven + 1,
            words::counted(rows[uneven].len(), "cell"),
        ))
        .with_hint("fill short rows with `X`"));
    }
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let board = Board::new(side(rows.len()), side(width))?;
    let mut holes = Vec::new();
    for (row, marks) in (0..).zip(&rows) {
        let cols = (0..).zip(marks.bytes()).filter(|&(_, mark)| mark != b'.');
        holes.extend(cols.map(|(col, _)| board.at(row, col)));
    }
    board.with_holes(holes)
}

impl Board {
    /// Reads `c3`, or `r2c3` for a row from the top and a column, whether or not it is on the board.
    pub(crate) fn locate(&self, name: &str) -> Result<Square, Mistake> {
        let name = name.trim();
        let from_top = || {
            let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            let number = |text: &str| text.parse::<i32>().ok().filter(|&number| number >= 0);
            Some(Square::new(
                number(col)? - 1,
                self.rows as i32 - number(row)?,
            ))
        };
        from_top().map_or_else(|| name.parse(), Ok)
    }

    /// Reads the name of a square that must be on the board.
    pub(crate) fn square(&self, name: &str) -> Result<Square, Mistake> {
        self.require(self.locate(name)?)
    }

    /// Reads a list such as `a1, h8`. Each square must be on the board.
    pub(crate) fn square_list(&self, names: &str) -> Result<Vec<Square>, Mistake> {
        words::items(names).map(|name| self.square(name)).collect()
    }

    /// The square, if it is on the board.
    pub(crate) fn require(&self, square: Square) -> Result<Square, Mistake> {
        if self.contains(square) {
            Ok(square)
        } else if self.frames(square) {
            Err(Mistake::new(format!("{square} is a hole"))
                .with_hint("choose a square that remains"))
        } else {
            Err(self.off_board(square))
        }
    }

    pub(super) fn off_board(&self, square: Square) -> Mistake {
        let corner = self.at(0, self.cols - 1);
        Mistake::new(format!("{square} is off the {} board", self.size())).with_hint(format!(
            "its squares run from a1 to {corner}; a size gives the rows first"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(text: &str) -> String {
        text.parse::<Board>().unwrap_err().to_string()
    }

    #[test]
    fn a_size_may_be_typed_in_several_ways() {
        for text in [
            "4x3",
            "4×3",
            "4 X 3",
            " 4 by 3\n",
            "...\n...\n\n...\n. . .\n",
        ] {
            assert_eq!(text.parse(), Board::new(4, 3), "{text}");
        }
    }

    #[test]
    fn a_picture_is_read_from_the_top() {
        let board: Board = "X../...".parse().unwrap();
        assert_eq!(board.to_string(), "2×3 board without a2");
        assert_eq!(board.square("r1c3"), "c2".parse());
    }

    #[test]
    fn bad_boards_are_explained() {
        assert_eq!(message("0x4"), "a 0×4 board has no squares");
        assert_eq!(
            message("../..."),
            "row 2 of the picture has 3 cells, and the first has 2"
        );
        assert_eq!(message("eight"), "`eight` is not a board");
        assert!(message("4294967297x4294967297").contains("limit of 25,000,000 squares"));
    }
}
