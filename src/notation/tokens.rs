//! The data of a text, and how strongly each piece is parted from the one before.
//!
//! Words are gone after this stage. What is left of them is where they stood, which were the same,
//! and the few that say where a tour starts or ends.

use std::ops::Range;

use super::lexer::{Blank, Key};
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

/// What ends a passage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    /// The line has other words than the last, or words stand beside a long run of data.
    Words,
    /// A line of words alone.
    Heading,
    /// The move numbers start again.
    Restart,
}

/// What stands between two tokens. Stronger gaps compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub breaks: Break,
    /// Blank lines and rules.
    pub lines_between: u8,
    pub closing_brackets: u8,
    pub is_new_line: bool,
    pub has_row_separator: bool,
    pub opens_bracket: bool,
}

impl Gap {
    /// Whether a reader would see a new paragraph.
    pub fn is_wide(self) -> bool {
        self.breaks >= Break::Heading || self.lines_between > 0
    }
}

/// What the words just before a token, on its line, say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    None,
    Words,
    /// `path =`
    Opening,
    /// `starting at`
    Start,
    /// `ends on`
    End,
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
    pub lead: Lead,
    /// A digest of all the words since the last token, or 0 for none.
    pub words: u16,
    /// How many words follow it, if it is the last of its line.
    pub remark: u8,
    /// The coordinate that a number was named as, until the other one comes.
    pub axis: Option<Key>,
    pub is_dotted: bool,
}

/// A line and a column.
pub type Place = (u32, u32);

impl Token {
    pub fn place(&self) -> Place {
        (self.line, self.column)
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

    pub fn name(&self) -> Option<Square> {
        match self.kind {
            Kind::Name(square) => Some(square),
            _ => None,
        }
    }

    pub fn label(&self) -> Option<i32> {
        match self.kind {
            Kind::Label(number) => Some(number),
            _ => None,
        }
    }

    /// The square that a named coordinate makes with the other one.
    pub fn paired_with(&self, key: Key, other: i32) -> Option<Kind> {
        match (self.axis?, key) {
            (Key::Row, Key::Col) => Some(Kind::RowCol(self.number()?, other)),
            (Key::Col, Key::Row) => Some(Kind::RowCol(other, self.number()?)),
            (Key::X, Key::Y) => Some(Kind::XY(self.number()?, other)),
            (Key::Y, Key::X) => Some(Kind::XY(other, self.number()?)),
            _ => None,
        }
    }

    /// Whether it can be a step, or a part of one.
    pub fn is_data(&self) -> bool {
        self.is_square() || self.number().is_some()
    }
}

pub fn squares_in(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_square()).count()
}

pub fn numbers_in(tokens: &[Token]) -> impl DoubleEndedIterator<Item = i32> + Clone {
    tokens.iter().filter_map(Token::number)
}

pub fn lines_in(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &[Token]> + Clone {
    tokens.chunk_by(|_, next| !next.gap.is_new_line)
}

/// The tokens from one place to another.
pub fn within(tokens: &[Token], (first, last): (Place, Place)) -> &[Token] {
    let tokens = &tokens[tokens.partition_point(|it| it.place() < first)..];
    &tokens[..tokens.partition_point(|it| it.place() <= last)]
}

/// The stretches that no word interrupts.
pub fn runs_in(line: &[Token]) -> impl Iterator<Item = &[Token]> {
    line.chunk_by(|_, next| next.lead == Lead::None)
}

/// A range of tokens, cut before each token whose gap passes a test.
pub fn cut(
    tokens: &[Token],
    range: Range<usize>,
    is_cut: impl Fn(Gap) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let parts = tokens[range.clone()].chunk_by(move |_, next| !is_cut(next.gap));
    parts.scan(range.start, |start, part| {
        *start += part.len();
        Some(*start - part.len()..*start)
    })
}

/// A sign that a line may not list the steps as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unclear {
    Ellipsis,
    Garbled,
    Backtracking,
}

#[derive(Default)]
pub struct Text {
    pub tokens: Vec<Token>,
    /// Each line that has data: its tokens, and a digest of its words and its kind of data.
    pub lines: Vec<(Range<usize>, u64)>,
    /// Lines of file letters, and whether those run from right to left.
    pub file_labels: Vec<(u32, bool)>,
    pub unclear: Vec<(u32, Unclear)>,
    /// Whether words follow the last token.
    pub has_closing_words: bool,
    /// The first word that follows a square, and its line.
    pub stray_word: Option<(u32, String)>,
}
