//! The data of a text, and how strongly each piece is parted from the one before.
//!
//! Words are gone after this stage. What is left of them is where they broke the data, and which
//! lines had the same ones.

use std::ops::Range;

use super::lexer::Blank;
use crate::board::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(i32),
    /// A move number, or the name of a row.
    Label(i32),
    Blank(Blank),
    Name(Square),
    /// A row and a column that were named as such.
    RowCol(i32, i32),
    /// An x and a y that were named as such.
    XY(i32, i32),
}

/// What stands between two tokens. Stronger breaks compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub has_prose: bool,
    pub closing_brackets: u8,
    pub blank_lines: u8,
    pub is_new_line: bool,
    pub has_row_separator: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    /// From 0.
    pub line: u32,
    /// How many separators are before it on its line.
    pub field: u32,
    pub column: u32,
    pub width: u8,
    /// Whether words are before it on its line, with no data between.
    pub follows_word: bool,
    /// Whether the last of those words says that the tour starts here.
    pub is_start: bool,
    pub is_dotted: bool,
}

impl Token {
    /// A token that has no place in its line.
    pub fn new(kind: Kind, line: u32) -> Self {
        Self {
            kind,
            gap: Gap::default(),
            line,
            field: 0,
            column: 0,
            width: 0,
            follows_word: false,
            is_start: false,
            is_dotted: false,
        }
    }

    pub fn is_square(&self) -> bool {
        matches!(self.kind, Kind::Name(_) | Kind::RowCol(..) | Kind::XY(..))
    }

    pub fn number(&self) -> Option<i32> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn with_gap(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    pub fn label(&self) -> Option<i32> {
        match self.kind {
            Kind::Label(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it can be a step, or a part of one.
    pub fn is_data(&self) -> bool {
        self.is_square() || self.number().is_some()
    }
}

/// Consecutive lines that have the same words, or none.
#[derive(Debug)]
pub struct Stanza {
    pub tokens: Range<usize>,
    /// A digest of the words of each line.
    pub words: Option<u64>,
    pub has_squares: bool,
    /// Whether its words announce that the tour starts here, as in `path = a1`.
    pub is_opening: bool,
}

#[derive(Default)]
pub struct Tokens {
    pub all: Vec<Token>,
    pub stanzas: Vec<Stanza>,
    /// Lines of file letters, and whether those run from right to left.
    pub file_labels: Vec<(u32, bool)>,
    /// The first word that follows a square, and its line.
    pub stray_word: Option<(u32, String)>,
    /// Squares that stood apart from the list on their line, and so are not among the tokens.
    pub asides: Vec<Square>,
}
