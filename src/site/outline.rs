//! The title, subtitle and words of a page of prose.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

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
    words(events, |tex| tex.replace("\\times", "×"))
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
