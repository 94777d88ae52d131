//! Filling in an author's Markdown at offsets, so that the rest stays as it was written.

use std::ops::Range;

use super::escape::escape;
use super::model::{Fill, PageBlock};

/// The Markdown with its fills. Links get `ending`. `block` gives the lines that stand for a
/// block, and is told the offset at which they will begin.
pub fn splice<'a>(
    markdown: &str,
    fills: &'a [(Range<usize>, Fill)],
    ending: &str,
    mut block: impl FnMut(&'a PageBlock, usize) -> String,
) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut copied = 0;
    for (range, fill) in fills {
        text.push_str(&markdown[copied..range.start]);
        copied = range.end;
        match fill {
            Fill::Link(link) => text.push_str(&link.url(ending)),
            Fill::Value(value) => push_value(&mut text, value, &markdown[copied..]),
            Fill::Markdown(more) => text.push_str(more),
            Fill::NoValue(verdict) => {
                text.push_str(&format!(
                    r#"<b class="unknown">\[value unknown: {verdict}\]</b>"#
                ));
            }
            Fill::Block(shown) => {
                let fenced = markdown[range.clone()].trim_end();
                copied = range.start + fenced.len();
                let lines = block(shown, text.len());
                let lines = without_spare_blanks(&lines, &text, &markdown[copied..]);
                text.push_str(&lines.replace('\n', &format!("\n{}", margin(fenced))));
            }
        }
    }
    text + &markdown[copied..]
}

/// Drops a blank first or last line where the text around it has one already.
fn without_spare_blanks<'a>(mut lines: &'a str, before: &str, after: &str) -> &'a str {
    if before.ends_with("\n\n") || before.ends_with("\n\r\n") {
        lines = lines.trim_start_matches('\n');
    }
    if after.starts_with("\n\n") || after.starts_with("\r\n\r\n") {
        lines = lines.trim_end_matches('\n');
    }
    lines
}

/// What a block's lines start with, inside lists and quotations: what its closing fence does.
fn margin(fenced: &str) -> &str {
    let last = fenced.rsplit(['\n', '\r']).next().unwrap_or_default();
    &last[..last.len() - last.trim_start_matches([' ', '\t', '>']).len()]
}

fn push_value(text: &mut String, value: &str, rest: &str) {
    let mut line = text.chars().rev().take_while(|&letter| letter != '\n');
    let opens_line = !line.any(char::is_alphabetic);
    text.push_str(&escape(value));
    // `15. ` at the start of a line would begin a list.
    if opens_line && rest.starts_with(['.', ')']) {
        text.push('\\');
    }
}
