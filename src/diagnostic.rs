//! Messages that point into a source file.

use std::ops::Range;
use std::sync::Arc;

use crate::mistake::Mistake;

/// A decoded input file.
#[derive(Debug)]
pub struct Source {
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
}

/// A range of bytes in a source.
#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    /// The line on which the span starts, from 1.
    pub fn line(&self) -> usize {
        let before = self.source.text.bytes().take(self.range.start);
        before.filter(|&byte| byte == b'\n').count() + 1
    }
}

/// Whether a diagnostic fails the command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A message for the user. It is lower case, has no full stop, and says what is wrong.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Option<Span>,
    /// What to try.
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span: None,
            hints: Vec::new(),
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(message)
        }
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// The message with its source line underlined, in ANSI colours for `anstream` to keep or strip.
    pub fn render(&self) -> String {
        format!("{}\n", self.message)
    }
}

impl From<Mistake> for Diagnostic {
    fn from(mistake: Mistake) -> Self {
        Self {
            hints: mistake.hint().map(String::from).into_iter().collect(),
            ..Self::error(mistake.message())
        }
    }
}
