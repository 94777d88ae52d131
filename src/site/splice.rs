//! Filling in an author's Markdown at offsets, so that the rest stays as it was written.

use std::ops::Range;

use super::escape::escape;
use super::link::Link;
use super::model::{Citation, Fill, PageBlock};
use crate::book::Equation;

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
            Fill::Citation(works) => push_citation(&mut text, works),
            Fill::Equation(equation) => push_equation(&mut text, equation, ending),
            Fill::EquationLink(link) => text.push_str(&local_link(&link.text, &link.label)),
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

fn local_link(words: &str, anchor: &str) -> String {
    let address = Link::new("", "", Some(anchor)).url("");
    format!("[{}]({address})", escape(words))
}

/// `[1, 2]`, or `[1, p. 3; 2]`.
fn push_citation(text: &mut String, works: &[Citation]) {
    let parts = works.iter().map(|it| {
        let prefix = it.prefix.iter().map(|words| escape(words) + " ");
        let number = local_link(&it.number.to_string(), &it.anchor);
        let locator =
            (it.locator.iter()).map(|it| format!(", {}", escape(it).replace(". ", ".\u{a0}")));
        String::from_iter(prefix.chain([number]).chain(locator))
    });
    let has_locator = works.iter().any(|it| it.locator.is_some());
    let list = Vec::from_iter(parts).join(if has_locator { "; " } else { ", " });
    text.push_str(&format!(r"\[{list}\]"));
}

fn push_equation(text: &mut String, equation: &Equation, ending: &str) {
    let line = text.rsplit('\n').next().unwrap_or_default().to_owned();
    let labels = equation.rows.iter().flat_map(|row| &row.label);
    let anchors = String::from_iter(labels.map(|label| format!(r#"<a id="{label}"></a>"#)));
    text.push_str(&anchors);
    // GitHub displays a formula only if it opens its paragraph.
    if ending == "md" && !anchors.is_empty() && margin(&line) == line {
        text.push_str(&format!("\n{}\n{line}", line.trim_end()));
    }
    text.push_str(&format!("$${}$$", equation.tagged));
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
