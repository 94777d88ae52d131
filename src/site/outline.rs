//! The title, subtitle and headings of a page of prose.

use std::collections::{HashMap, HashSet};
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
    let words = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::InlineMath(tex) => tex.replace("\\times", "×"),
        Event::SoftBreak | Event::HardBreak => " ".into(),
        _ => String::new(),
    });
    words.collect::<String>().trim().into()
}

/// Gives headings the ids that GitHub gives them, so that one link serves both formats.
pub struct Slugs {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Slugs {
    pub fn avoiding(taken: HashSet<String>) -> Self {
        let repeats = HashMap::new();
        Self { taken, repeats }
    }

    pub fn take(&mut self, heading: &str) -> String {
        let mut stem = heading.to_lowercase().replace(' ', "-");
        stem.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        if stem.is_empty() {
            stem.push_str("section");
        }
        let repeats = self.repeats.entry(stem.clone()).or_default();
        let mut slug = stem.clone();
        while !self.taken.insert(slug.clone()) {
            *repeats += 1;
            slug = format!("{stem}-{repeats}");
        }
        slug
    }
}
