//! Messages that point into a source file.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::mistake::Mistake;
use crate::words;

/// How many bytes of a source line are shown on each side of a mistake's start.
const SHOWN_AROUND: usize = 200;

/// A decoded input file.
#[derive(Debug)]
pub struct Source {
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A whole line, counted from 0.
    pub fn line_span(self: &Arc<Self>, line: usize) -> Span {
        let start = self
            .text
            .split_inclusive('\n')
            .take(line)
            .map(str::len)
            .sum();
        self.span(self.line_at(start).1)
    }

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        })
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let source = Arc::clone(self);
        Span { source, range }
    }

    /// The number, from 1, and the bytes of the line that holds an offset.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        let end = starts.get(number).map_or(self.text.len(), |next| next - 1);
        (number, starts[number - 1]..end)
    }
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
        self.source.line_at(self.range.start).0
    }

    /// Adds the span's first line to a report, underlined. Only a window of a long line is read.
    fn quote<'a>(&self, report: Group<'a>) -> Group<'a> {
        let text = &self.source.text;
        let start = text.floor_char_boundary(self.range.start);
        let (number, line) = self.source.line_at(start);
        let from = text.floor_char_boundary(line.start.max(start.saturating_sub(SHOWN_AROUND)));
        let to = text.floor_char_boundary(line.end.min(start + SHOWN_AROUND));
        let end = text.floor_char_boundary(self.range.end.clamp(start, to));
        let clean = |range: Range<usize>| words::printable(text[range].trim_end_matches('\r'));
        let (before, marked, after) = (clean(from..start), clean(start..end), clean(end..to));
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(before + &marked + &after)
            .line_start(number)
            .annotation(underline);
        let name = words::printable(&self.source.name).replace('\n', " ");
        if from == line.start {
            return report.element(snippet.path(name));
        }
        // The snippet would count its column from the window, so none is given.
        report
            .element(Origin::path(name).line(number))
            .element(snippet)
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
        Self::error(message).into_warning()
    }

    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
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
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut report = Group::with_title(level.primary_title(shortened(&self.message)));
        if let Some(span) = &self.span {
            report = span.quote(report);
        }
        let help = |hint: &String| Level::HELP.message(shortened(hint));
        let report = report.elements(self.hints.iter().map(help));
        Renderer::styled().render(&[report]) + "\n"
    }
}

fn shortened(message: &str) -> String {
    words::printable(&words::shortened(message.into()))
}

impl From<Mistake> for Diagnostic {
    fn from(mistake: Mistake) -> Self {
        Self {
            hints: mistake.hint().map(String::from).into_iter().collect(),
            ..Self::error(mistake.message())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(text: &str, marked: &str) -> String {
        let start = text.find(marked).unwrap();
        let span = Source::new("a.yaml", text).span(start..start + marked.len());
        let error = Diagnostic::error(format!("`{marked}` is odd")).at(span);
        error.with_hint("try another").render()
    }

    fn plain(styled: &str) -> String {
        anstream::adapter::strip_str(styled).to_string()
    }

    #[test]
    fn the_source_line_is_underlined() {
        let expected = "\
error: `two` is odd
 --> a.yaml:2:4
  |
2 | é: two
  |    ^^^
  |
  = help: try another
";
        assert_eq!(plain(&rendered("a: one\né: two\n", "two")), expected);
    }

    #[test]
    fn control_characters_cannot_steer_the_terminal() {
        let shown = rendered("\u{7}a: \u{1b}[2J\u{9b}\n", "\u{1b}[2J");
        assert!(!shown.contains("\u{1b}[2J") && !shown.contains(['\u{7}', '\u{9b}']));
    }

    #[test]
    fn a_huge_line_is_cropped() {
        let (padding, marked) = ("é".repeat(500_000), "ü".repeat(500_000));
        let shown = plain(&rendered(&format!("\n{padding}{marked}"), &marked));
        assert!(shown.len() < 2000 && shown.contains("a.yaml:2"), "{shown}");
    }
}
