//! A page's author, date and abstract, as paragraphs under its title.

use std::ops::Range;

use pulldown_cmark::Parser;

use super::escape::escape;
use super::model::Fill;
use super::outline::Opening;
use crate::book::{FrontMatter, markdown_options};

/// Adds them to the fills of some prose: after its opening if that is the title, or else first.
pub fn insert(
    front: &FrontMatter,
    prose: &str,
    has_title: bool,
    fills: &mut Vec<(Range<usize>, Fill)>,
) {
    let credit = [&front.author, &front.date].into_iter().flatten();
    let credit = Vec::from_iter(credit.map(|it| escape(it))).join(" · ");
    let summary = front.summary.iter().flat_map(|it| it.lines());
    let summary = Vec::from_iter(summary.map(|line| format!("> {line}"))).join("\n");
    let mut paragraphs = vec![credit, summary];
    paragraphs.retain(|it| !it.is_empty());
    if paragraphs.is_empty() {
        return;
    }
    let text = paragraphs.join("\n\n");
    let (at, text) = match end_of_opening(prose).filter(|_| has_title) {
        Some(at) => (at, format!("\n\n{text}\n")),
        None => (0, format!("{text}\n\n")),
    };
    let index = fills.partition_point(|(range, _)| range.start < at);
    fills.insert(index, (at..at, Fill::Markdown(text)));
}

fn end_of_opening(prose: &str) -> Option<usize> {
    let events = Parser::new_ext(prose, markdown_options()).into_offset_iter();
    let (events, ranges): (Vec<_>, Vec<_>) = events.unzip();
    let Opening { title, subtitle } = Opening::find(&events)?;
    let end = ranges[subtitle.unwrap_or(title).start].end;
    Some(prose[..end].trim_end().len())
}
