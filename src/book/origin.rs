//! Where in a file something was written.

use crate::diagnostic::Span;

/// The place of an item or a key. Positions are worked out only when they are asked for.
#[derive(Clone, Debug)]
pub struct Origin;

impl Origin {
    /// The place of a key inside this one. If it is absent, its span is this one's.
    pub fn key(&self, _key: &str) -> Self {
        Self
    }

    /// What to underline.
    pub fn span(&self) -> Span {
        todo!()
    }

    /// One line, from 0, of a value that has several.
    pub fn line_span(&self, _line: usize) -> Span {
        todo!()
    }

    /// The file, relative to the book and with `/` between folders.
    pub fn file(&self) -> &str {
        todo!()
    }
}
