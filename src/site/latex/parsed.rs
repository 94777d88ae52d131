//! An author's Markdown as events, in which marks stand for what the tool fills in.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::raw_html;
use crate::book::markdown_options;
use crate::diagnostic::Span;
use crate::site::headings::Headings;
use crate::site::model::{Document, Fill, PageBlock, Prose};
use crate::site::outline::{Opening, element};

/// Stands on each side of the number of a fill.
const MARK: char = '\u{fffc}';

pub struct Heading {
    /// Its id, and any that it had formerly.
    pub ids: Vec<String>,
    /// From 0, which is the highest level that its page uses.
    pub depth: usize,
}

pub struct Parsed<'a> {
    prose: &'a Prose,
    /// A block is an `Html` event. Another fill is a `Text` of its own, or a link's destination.
    pub events: Vec<Event<'static>>,
    /// Where each event starts in the source.
    offsets: Vec<usize>,
    /// The events that are set apart from the text: its title, its subtitle, and a last heading
    /// that the bibliography's own replaces.
    pub title: Option<Range<usize>>,
    pub subtitle: Option<Range<usize>>,
    pub last_heading: Option<Range<usize>>,
    /// Each other heading that is in no list or note, by its first event.
    pub headings: IndexMap<usize, Heading>,
    /// The events of each footnote, by its label in lower case.
    pub notes: IndexMap<String, Range<usize>>,
    /// The HTML elements that paper cannot show as the web does.
    pub unsupported: Vec<(String, Span)>,
}

impl<'a> Parsed<'a> {
    pub fn new(prose: &'a Prose, document: &Document) -> Self {
        let (text, places) = marked(prose);
        let place = |offset: usize| {
            let (in_text, in_source) = places[places.partition_point(|it| it.0 <= offset) - 1];
            in_source + offset - in_text
        };
        let mut events = Vec::new();
        let mut parser = Parser::new_ext(&text, markdown_options()).into_offset_iter();
        while let Some((event, range)) = parser.next() {
            let at = place(range.start);
            match event {
                Event::Start(Tag::HtmlBlock) if let Some(mark) = block_mark(&text[range]) => {
                    parser.find(|(event, _)| *event == Event::End(TagEnd::HtmlBlock));
                    events.push((Event::Html(mark.to_owned().into()), at));
                }
                Event::Text(words) if words.contains(MARK) => {
                    events.extend(split(&words, prose).map(|it| (Event::Text(it.into()), at)));
                }
                event => events.push((event.into_static(), at)),
            }
        }
        let converted = raw_html::convert(events.into_iter());
        let (events, offsets): (Vec<_>, _) = converted.events.into_iter().unzip();
        let opening = Opening::find(&events).filter(|_| prose.has_title);
        let unsupported = converted.unsupported.into_iter();
        let mut parsed = Self {
            prose,
            offsets,
            title: opening.as_ref().map(|it| it.title.clone()),
            subtitle: opening.and_then(|it| it.subtitle),
            last_heading: None,
            headings: IndexMap::new(),
            notes: IndexMap::new(),
            unsupported: (unsupported.map(|(name, at)| (name, prose.source.span(at..at + 1))))
                .collect(),
            events,
        };
        parsed.find_parts(document);
        parsed
    }

    fn find_parts(&mut self, document: &Document) {
        let (mut names, mut ids) = (Headings::of(document), HashMap::new());
        for (start, event) in self.events.iter().enumerate() {
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let anchors = names.name(&self.events[element(&self.events, start)]);
                    let heading = Heading {
                        ids: [anchors.id].into_iter().chain(anchors.former).collect(),
                        depth: *level as usize,
                    };
                    ids.insert(start, heading);
                }
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    let range = element(&self.events, start);
                    let mut label = label.to_lowercase();
                    // A second note with one label is kept, though no mark can name it.
                    if self.notes.contains_key(&label) {
                        label = format!("]{start}");
                    }
                    self.notes.insert(label, range);
                }
                _ => {}
            }
        }
        let is_note = |it: &Range<usize>| {
            matches!(
                self.events[it.start],
                Event::Start(Tag::FootnoteDefinition(_))
            )
        };
        let outer = Vec::from_iter(
            self.elements(0..self.events.len())
                .filter(|it| !is_note(it)),
        );
        let has_own_heading =
            |it: &PageBlock| matches!(it, PageBlock::References(it) if it.heading.is_none());
        let last = outer
            .last()
            .filter(|it| ids.contains_key(&it.start) && Some(*it) != self.title.as_ref());
        self.last_heading = last
            .filter(|_| document.blocks.iter().any(has_own_heading))
            .cloned();
        for range in outer {
            if !self.is_set_apart(&range) {
                self.headings.extend(ids.remove_entry(&range.start));
            }
        }
        let top = self.headings.values().map(|it| it.depth).min().unwrap_or(0);
        self.headings.values_mut().for_each(|it| it.depth -= top);
    }

    pub fn is_set_apart(&self, range: &Range<usize>) -> bool {
        let apart = [&self.title, &self.subtitle, &self.last_heading];
        apart.iter().any(|it| it.as_ref() == Some(range))
    }

    /// The outermost elements among some events.
    pub fn elements(&self, events: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let next = move |at: usize| (at < events.end).then(|| element(&self.events, at));
        std::iter::successors(next(events.start), move |last| next(last.end))
    }

    /// The fill that a text stands for.
    pub fn fill(&self, mark: &str) -> Option<&'a Fill> {
        Some(&self.prose.fills.get(index(mark)?)?.1)
    }

    /// Whether a link was written `[](@id)`, so that its words are the tool's.
    pub fn is_bare_link(&self, mark: &str) -> bool {
        let before = index(mark).and_then(|it| self.prose.fills.get(it.checked_sub(1)?));
        before.is_some_and(|(range, _)| range.is_empty())
    }

    /// From the start of some events to the start of what follows them.
    pub fn span(&self, events: &Range<usize>) -> Span {
        let source = &self.prose.source;
        let offset = |at: usize| self.offsets.get(at).map_or(source.text.len(), |&it| it);
        let start = source.text.floor_char_boundary(offset(events.start));
        let end = source
            .text
            .floor_char_boundary(offset(events.end).max(start));
        source.span(start..start + source.text[start..end].trim_end().len())
    }
}

fn index(mark: &str) -> Option<usize> {
    mark.strip_prefix(MARK)?.strip_suffix(MARK)?.parse().ok()
}

fn block_mark(html: &str) -> Option<&str> {
    let mark = html.trim().strip_prefix("<!--")?.strip_suffix("-->")?;
    index(mark).map(|_| mark)
}

/// The Markdown with its marks, and where each run of it starts there and in the source.
fn marked(prose: &Prose) -> (String, Vec<(usize, usize)>) {
    // The author's own could be taken for marks. This has as many bytes.
    let source = prose.source.text.replace(MARK, "\u{fffd}");
    let (mut text, mut places, mut copied) = (String::new(), vec![(0, 0)], 0);
    for (index, (range, fill)) in prose.fills.iter().enumerate() {
        text += &source[copied..range.start];
        copied = range.end;
        match fill {
            Fill::Value(value) if value.is_empty() => {}
            Fill::Block(_) => text += &format!("<!--{MARK}{index}{MARK}-->"),
            _ => text += &format!("{MARK}{index}{MARK}"),
        }
        places.push((text.len(), copied));
    }
    (text + &source[copied..], places)
}

/// Text, and each mark in it by itself. A value is text like any other.
fn split<'a>(words: &'a str, prose: &'a Prose) -> impl Iterator<Item = String> {
    let parts = words.split(MARK).enumerate().map(|(at, part)| {
        let fill = (part.parse().ok()).and_then(|index: usize| prose.fills.get(index));
        match fill.filter(|_| at % 2 == 1) {
            Some((_, Fill::Value(value))) => value.clone(),
            Some(_) => format!("{MARK}{part}{MARK}"),
            None => part.into(),
        }
    });
    parts.filter(|part| !part.is_empty())
}
