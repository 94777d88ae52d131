//! What is wrong with a piece of input, apart from where it stands.

use std::fmt;

use crate::words;

/// Input that cannot be used: what is wrong with it, and what to try instead.
///
/// ```
/// let mistake = "knigt".parse::<tourbook::Piece>().unwrap_err();
/// assert!(mistake.message().contains("knigt"));
/// assert!(mistake.hint().is_some_and(|hint| hint.contains("knight")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    message: String,
    hint: Option<String>,
}

impl Mistake {
    /// The message is lower case, has no full stop, and says what is wrong.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        let message = words::shortened(message.into());
        Self {
            message,
            hint: None,
        }
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Puts a place or a circumstance before the message.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.message = format!("{context}: {}", self.message);
        self
    }

    /// Names a line, which is counted from 0.
    pub(crate) fn on_line(self, line: usize) -> Self {
        self.within(format_args!("line {}", line + 1))
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to try instead.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Mistake {}

/// Looks up one of a few words in any letter case. `what` names the kind, as in "a wrap".
pub(crate) fn keyword<T: Copy>(text: &str, what: &str, known: &[(&str, T)]) -> Result<T, Mistake> {
    let typed = text.trim().to_lowercase().replace(['_', ' '], "-");
    let found = known.iter().find(|(word, _)| *word == typed);
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        Mistake::new(format!("`{text}` is not {what}"))
            .with_hint(words::choices(&typed, known.iter().map(|(word, _)| *word)))
    })
}
