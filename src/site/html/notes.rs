//! Footnotes as notes in the margin, beside the paragraph that first refers to them.

use std::collections::HashMap;

use indexmap::IndexMap;
use pulldown_cmark::{Event, Tag};

use crate::site::outline::element;

/// The notes of a page. Labels match in any letter case.
#[derive(Default)]
struct Notes<'a> {
    waiting: IndexMap<String, Vec<Event<'a>>>,
    numbers: HashMap<String, usize>,
    /// Referred to, and not yet written.
    due: Vec<(usize, Vec<Event<'a>>)>,
}

pub fn beside_their_marks<'a>(events: &[Event<'a>]) -> Vec<Event<'a>> {
    let mut notes = Notes::default();
    let text = notes.take_definitions(events);
    let mut page = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let range = element(&text, start);
        start = range.end;
        let block = notes.mark(&text[range]);
        notes.write(block, &mut page);
    }
    // A note that nothing refers to may still hold a claim, so it is kept.
    let unused: Vec<_> = notes.waiting.keys().cloned().collect();
    for label in &unused {
        notes.number(label);
    }
    notes.write(Vec::new(), &mut page);
    page
}

fn html<'a>(text: impl Into<String>) -> Event<'a> {
    Event::Html(text.into().into())
}

impl<'a> Notes<'a> {
    /// Keeps the definitions, and gives back the rest.
    fn take_definitions(&mut self, events: &[Event<'a>]) -> Vec<Event<'a>> {
        let mut text = Vec::new();
        let mut open: Vec<String> = Vec::new();
        for event in events {
            match (event, open.last()) {
                (Event::Start(Tag::FootnoteDefinition(label)), _) => {
                    open.push(label.to_lowercase())
                }
                (Event::End(pulldown_cmark::TagEnd::FootnoteDefinition), _) => drop(open.pop()),
                (_, Some(label)) => {
                    (self.waiting.entry(label.clone()).or_default()).push(event.clone())
                }
                (_, None) => text.push(event.clone()),
            }
        }
        text
    }

    fn number(&mut self, label: &str) -> usize {
        let next = self.numbers.len() + 1;
        let label = label.to_lowercase();
        let note = self.waiting.get_mut(&label).map(std::mem::take);
        *self.numbers.entry(label).or_insert_with(|| {
            self.due.push((next, note.unwrap_or_default()));
            next
        })
    }

    /// Turns references into numbered links.
    fn mark(&mut self, events: &[Event<'a>]) -> Vec<Event<'a>> {
        let marked = events.iter().map(|event| match event {
            Event::FootnoteReference(label) => {
                let n = self.number(label);
                html(format!(
                    r##"<sup class="mark"><a href="#note.{n}">{n}</a></sup>"##
                ))
            }
            other => other.clone(),
        });
        marked.collect()
    }

    /// Writes a block, with the notes that are due beside it.
    fn write(&mut self, block: Vec<Event<'a>>, page: &mut Vec<Event<'a>>) {
        if self.due.is_empty() {
            return page.extend(block);
        }
        page.push(html(r#"<div class="noted"><div>"#));
        page.extend(block);
        page.push(html(r#"</div><div class="notes">"#));
        while !self.due.is_empty() {
            for (n, note) in std::mem::take(&mut self.due) {
                page.push(html(format!(
                    r#"<aside id="note.{n}" role="note"><sup>{n}</sup>"#
                )));
                page.extend(self.mark(&note));
                page.push(html("</aside>"));
            }
        }
        page.push(html("</div></div>\n"));
    }
}
