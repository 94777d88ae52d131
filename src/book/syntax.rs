//! The YAML parsers' errors in an author's words.

use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::granit_parser::ErrorKind;
use serde_saphyr::localizer::ExternalMessageSource;
use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};

use crate::mistake::Mistake;
use crate::words;

/// The limit on nesting in a YAML file.
pub const DEEPEST: usize = 64;

/// The limit on nodes in a YAML file, after aliases.
pub const MOST_NODES: usize = 1_000_000;

/// Word processors put these at a line break within a paragraph.
const SEPARATORS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// The offset and the meaning of an error from the first pass.
pub fn explain_outline(error: &Error, text: &str) -> (usize, Mistake) {
    let offset = error.location().map_or(0, |location| {
        let skipped = text
            .split_inclusive('\n')
            .take((location.line() as usize).saturating_sub(1));
        let start: usize = skipped.map(str::len).sum();
        let column = (location.column() as usize).saturating_sub(1);
        start
            + text[start..]
                .chars()
                .take(column)
                .map(char::len_utf8)
                .sum::<usize>()
    });
    let error = error.original_error();
    let message = UserMessageFormatter.format_message(error);
    let kind = match error {
        Error::ExternalMessage { source, .. }
            if let ExternalMessageSource::Parser(it) = &**source =>
        {
            Some(it.kind())
        }
        _ => None,
    };
    let mistake = match (error, error.budget_breach()) {
        (_, Some(BudgetBreach::Depth { .. })) => too_deep(),
        _ if matches!(kind, Some(ErrorKind::RecursionLimitExceeded)) => too_deep(),
        (_, Some(BudgetBreach::ScalarBytes { .. })) => too_large("64 MB of text"),
        (Error::AliasReplayLimitExceeded { .. }, _) | (_, Some(_)) => {
            too_large(&words::counted(MOST_NODES, "node"))
        }
        (Error::MergeKeyNotAllowed { .. }, _) => {
            Mistake::new("merge keys (`<<`) are not allowed").with_hint("write the keys out")
        }
        (Error::MultipleDocuments { .. }, _) => Mistake::new("a second YAML document starts here")
            .with_hint("remove the `---`, or move the rest to a file of its own"),
        _ => not_yaml(&message, kind, text, offset),
    };
    (offset, mistake)
}

/// The offset and the meaning of an error from the second pass.
pub fn explain_values(error: &serde_yaml::Error, text: &str) -> (usize, Mistake) {
    let offset = text.floor_char_boundary(error.location().map_or(0, |place| place.index()));
    // Only this parser ends a line at these, and the other has accepted the text.
    let end = text[offset..]
        .find('\n')
        .map_or(text.len(), |at| offset + at);
    if let Some((at, separator)) = text[..end].rmatch_indices(SEPARATORS).next() {
        return (at, stray_separator(separator));
    }
    let message = error.to_string();
    // Its own line numbers would be wrong for a block in a page, and it offers only text.
    let message = message.split(" at line ").next().unwrap_or_default();
    (offset, not_yaml(message, None, text, offset))
}

fn stray_separator(separator: &str) -> Mistake {
    let code = separator.chars().next().map_or(0, u32::from);
    Mistake::new(format!("this is an invisible line separator, U+{code:04X}"))
        .with_hint("it comes with pasted text; replace it with a space or an ordinary line break")
}

fn too_deep() -> Mistake {
    Mistake::new(format!(
        "the YAML is past the limit of {DEEPEST} on nesting"
    ))
    .with_hint("look for brackets that are never closed")
}

fn too_large(limit: &str) -> Mistake {
    Mistake::new(format!(
        "the YAML is past the limit of {limit}, after aliases"
    ))
    .with_hint("split the file, or use fewer aliases")
}

fn not_yaml(message: &str, kind: Option<&ErrorKind>, text: &str, offset: usize) -> Mistake {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    if let Some(separator) = line.matches(SEPARATORS).next() {
        return stray_separator(separator);
    }
    let hint = block_hint(&text[..start], line).or_else(|| no_break_hint(&text[..start]));
    let hint = hint.unwrap_or_else(|| line_hint(kind, line).into());
    Mistake::new(format!("this is not valid YAML: {message}")).with_hint(hint)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// A block under a bare `|` takes its indentation from its first row, so a row that starts
/// further left, as `10` does under ` 1`, falls out of it.
fn block_hint(above: &str, line: &str) -> Option<String> {
    let rows = || above.lines().rev().filter(|row| !row.trim().is_empty());
    let is_header = |row: &&str| {
        row.trim_end().trim_end_matches(['-', '+']).ends_with('|') && row.contains(':')
    };
    let header = rows().find(|row| row.contains(':')).filter(is_header)?;
    let block = rows().take_while(|row| !row.contains(':'));
    let first = block.clone().last()?;
    let least = (block.chain([line]).map(indent))
        .filter(|&depth| depth > indent(header))
        .min()?;
    (least < indent(first)).then(|| {
        let depth = (least - indent(header)).min(2);
        format!(
            "the first row is indented deeper than a later one, so write `|{depth}` in place of `|`"
        )
    })
}

/// A key with a no-break space after its colon is no key, which shows only on the next line.
fn no_break_hint(above: &str) -> Option<String> {
    let previous = above.trim_end_matches('\n').lines().next_back()?;
    let hint = "the line above has a no-break space after its colon; type a plain one";
    previous.contains(":\u{a0}").then(|| hint.into())
}

fn line_hint(kind: Option<&ErrorKind>, line: &str) -> &'static str {
    use ErrorKind::*;
    let margin = &line[..line.len() - line.trim_start().len()];
    let value = line.split_once(": ").map_or("", |(_, value)| value.trim());
    if margin.contains('\t')
        || matches!(
            kind,
            Some(
                TabNotAllowed
                    | TabInBlockIndentation
                    | TabAtBlockScalarStart
                    | TabInIndentation
                    | TabInPlainScalar
            )
        )
    {
        "indent with spaces, not tabs"
    } else if line.contains(|mark: char| mark.is_whitespace() && !mark.is_ascii()) {
        "retype the spaces on this line: some are no-break or other special ones"
    } else if line.starts_with("```") {
        "remove the Markdown fence around the YAML"
    } else if line.contains(['“', '”', '‘']) {
        "YAML knows only straight quotes: write \" in place of “ and ”"
    } else if let Some(
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape | InvalidUnicodeEscape,
    ) = kind
    {
        "put text that has backslashes in single quotes"
    } else if let Some(
        UnexpectedEofFlowSequence
        | UnexpectedEofFlowMapping
        | UnexpectedEofImplicitFlowMapping
        | ExpectedFlowMappingSeparator
        | ExpectedFlowSequenceSeparator
        | MisplacedFlowCollectionEnd
        | MismatchedFlowCollectionEnd { .. }
        | UnclosedFlowCollection { .. }
        | InvalidFlowScalarIndent
        | BlockEntryInFlowCollection,
    ) = kind
    {
        "close each `{` and `[`, and put commas between their entries"
    } else if value.contains(": ") || value.starts_with(|mark: char| mark.is_ascii_punctuation()) {
        "put text in a pair of quotes if it holds `: ` or starts with punctuation"
    } else {
        "write `key: value`, and indent the keys of one item equally"
    }
}
