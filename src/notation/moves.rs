//! Squares in the order of their visits.

use super::LineMistake;
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;

/// At least one name, each with its line. A name such as `r2c3` means nothing without a board.
pub struct Moves<'a>(Vec<(usize, &'a str)>);

impl<'a> Moves<'a> {
    /// Any punctuation separates squares, and move numbers such as `12.` are skipped.
    pub fn read(text: &'a str) -> Result<Self, LineMistake> {
        let is_separator = |mark: char| !mark.is_alphanumeric();
        let is_move_number = |word: &str| {
            let digits = word.strip_suffix(['.', ')', ':']);
            digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let mut names = Vec::new();
        for (line, row) in text.lines().enumerate() {
            let words = row.split_inclusive(is_separator);
            let found = (words.filter(|word| !is_move_number(word)))
                .map(|word| word.trim_end_matches(is_separator))
                .filter(|name| !name.is_empty());
            names.extend(found.map(|name| (line, name)));
        }
        if names.is_empty() {
            let mistake = Mistake::new("the moves name no square");
            return Err((0, mistake.with_hint("list them in order, as in `a1 b3 c5`")));
        }
        Ok(Self(names))
    }

    /// The least rectangle that holds the squares.
    pub fn shape(&self) -> Result<Board, LineMistake> {
        let squares = self.squares(str::parse)?;
        let side = |of: fn(Square) -> i32| squares.iter().map(|&at| of(at)).fold(0, i32::max);
        Board::new(side(Square::rank) as u32 + 1, side(Square::file) as u32 + 1)
            .map_err(|mistake| (0, mistake))
    }

    /// The path on a board. A square off the board is a fault of the path, not a mistake here.
    pub fn path(&self, board: Board) -> Result<Path, LineMistake> {
        let squares = self.squares(|name| board.locate(name))?;
        Ok(Path::from_moves(board, squares))
    }

    fn squares(
        &self,
        locate: impl Fn(&str) -> Result<Square, Mistake>,
    ) -> Result<Vec<Square>, LineMistake> {
        let square = |&(line, name)| locate(name).map_err(|mistake| (line, mistake));
        self.0.iter().map(square).collect()
    }
}
