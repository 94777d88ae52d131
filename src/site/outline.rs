//! The title, subtitle and words of a page of prose.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use crate::book::{inline, markdown_options};

/// The events of the first top-level heading, and of an italic paragraph just under it.
pub struct Opening {
    pub title: Range<usize>,
    pub subtitle: Option<Range<usize>>,
}

impl Opening {
    pub fn find(events: &[Event]) -> Option<Self> {
        let is_title = |event: &Event| matches!(event, Event::Start(Tag::Heading { level, .. }) if *level == HeadingLevel::H1);
        let title = element(events, events.iter().position(is_title)?);
        let is_italic = |paragraph: &Range<usize>| {
            events[paragraph.start + 1] == Event::Start(Tag::Emphasis)
                && events[element(events, paragraph.start + 1).end] == Event::End(TagEnd::Paragraph)
        };
        let subtitle = (events.get(title.end) == Some(&Event::Start(Tag::Paragraph)))
            .then(|| element(events, title.end))
            .filter(is_italic);
        Some(Self { title, subtitle })
    }
}

/// Where the title and any subtitle of some Markdown end.
pub fn end_of_opening(markdown: &str) -> Option<usize> {
    let events = Parser::new_ext(markdown, markdown_options()).into_offset_iter();
    let (events, ranges): (Vec<_>, Vec<_>) = events.unzip();
    let Opening { title, subtitle } = Opening::find(&events)?;
    let end = ranges[subtitle.unwrap_or(title).start].end;
    Some(markdown[..end].trim_end().len())
}

/// Whether nothing but footnotes follows the last heading.
pub fn ends_with_heading(markdown: &str) -> bool {
    let events = Vec::from_iter(Parser::new_ext(markdown, markdown_options()));
    let (mut at, mut is_heading) = (0, false);
    while let Some(event) = events.get(at) {
        if !matches!(event, Event::Start(Tag::FootnoteDefinition(_))) {
            is_heading = matches!(event, Event::Start(Tag::Heading { .. }));
        }
        at = element(&events, at).end;
    }
    is_heading
}

/// The events from `start` to the end of the element that opens there.
pub fn element(events: &[Event], start: usize) -> Range<usize> {
    let mut depth = 0;
    let last = events[start..].iter().position(|event| {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    start..last.map_or(events.len(), |last| start + last + 1)
}

/// The words of some events, without their markup.
pub fn plain(events: &[Event]) -> String {
    words(events, inline::plain_formula)
}

/// The same, with what a function makes of each formula.
pub fn words(events: &[Event], formula: fn(&str) -> String) -> String {
    let words = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::InlineMath(tex) => formula(tex),
        Event::SoftBreak | Event::HardBreak => " ".into(),
        _ => String::new(),
    });
    words.collect::<String>().trim().into()
}
