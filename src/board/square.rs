//! Squares and their names.

use std::fmt;
use std::str::FromStr;

use crate::mistake::Mistake;

/// A square, named as in chess: `a1` is bottom left, and files run `a`..`z`, `aa`, `ab`...
///
/// ```
/// let square: tourbook::Square = "C2".parse()?;
/// assert_eq!((square.file(), square.rank()), (2, 1));
/// assert_eq!(square.to_string(), "c2");
/// # Ok::<(), tourbook::Mistake>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    file: i32,
    rank: i32,
}

impl Square {
    /// The square at a file and rank, both from 0. It need not be on any board.
    pub const fn new(file: i32, rank: i32) -> Self {
        Self { file, rank }
    }

    /// Its column, from 0 at the left.
    pub const fn file(self) -> i32 {
        self.file
    }

    /// Its row, from 0 at the bottom.
    pub const fn rank(self) -> i32 {
        self.rank
    }

    /// Its image in the diagonal through a1.
    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.rank, self.file)
    }

    /// Its chessboard colour. `a1` is dark.
    pub const fn is_dark(self) -> bool {
        (self.file ^ self.rank) & 1 == 0
    }
}

/// The letters of a file, from 0.
pub(crate) fn file_name(file: u32) -> String {
    let last = char::from(b'a' + (file % 26) as u8);
    match file / 26 {
        0 => last.into(),
        rest => format!("{}{last}", file_name(rest - 1)),
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = i64::from(self.rank) + 1;
        match u32::try_from(self.file) {
            Ok(file) => write!(f, "{}{rank}", file_name(file)),
            Err(_) => write!(f, "(column {}, rank {rank})", self.file + 1),
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        algebraic(text.trim()).ok_or_else(|| {
            Mistake::new(format!("`{text}` is not a square"))
                .with_hint("write a file and a rank, as in `a1` for the bottom left")
        })
    }
}

fn algebraic(text: &str) -> Option<Square> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (file, rank) = text.split_at(letters);
    if file.is_empty() || !rank.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let file = file.bytes().try_fold(0i32, |file, letter| {
        let digit = i32::from(letter.to_ascii_lowercase() - b'a') + 1;
        file.checked_mul(26)?.checked_add(digit)
    })?;
    Some(Square::new(file - 1, rank.parse::<i32>().ok()? - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_the_round_trip() {
        for file in 0..800 {
            let square = Square::new(file, file % 11);
            assert_eq!(square.to_string().parse(), Ok(square));
        }
        assert_eq!(Square::new(26, 9).to_string(), "aa10");
    }

    #[test]
    fn other_words_are_not_squares() {
        for text in [
            "",
            "a",
            "7",
            "a-1",
            "a+1",
            "é1",
            "zzzzzzzzz1",
            "a99999999999",
        ] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
