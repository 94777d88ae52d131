//! An author's Markdown as HTML.

use std::collections::BTreeMap;

use math_core::MathDisplay;
use minijinja::value::Serde;
use minijinja::{Value, context};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

use super::{Writer, direction, former_anchor, maths, notes};
use crate::book::markdown_options;
use crate::diagnostic::Diagnostic;
use crate::site::model::{Document, Prose};
use crate::site::outline::{Opening, element, plain};
use crate::site::search::Passage;
use crate::site::splice::splice;

/// Holds a block's place while the Markdown is parsed. It is known by its offset, not its text.
const PLACEHOLDER: &str = "<!-- -->";

impl Writer<'_> {
    pub(super) fn prose(
        &mut self,
        prose: &Prose,
        document: &Document,
    ) -> Result<String, Diagnostic> {
        let mut blocks = BTreeMap::new();
        let text = splice(&prose.source.text, &prose.fills, "html", |block, offset| {
            blocks.insert(offset, block);
            PLACEHOLDER.into()
        });
        let mut events = Vec::new();
        for (event, range) in Parser::new_ext(&text, markdown_options()).into_offset_iter() {
            let held = matches!(event, Event::Html(_)).then(|| blocks.range(range).next());
            events.push(match held.flatten() {
                Some((_, block)) => Event::Html(self.block(block)?.into()),
                None => event,
            });
        }
        self.name_headings(&mut events);
        self.passages = passages(&events);
        let opening = Opening::find(&events).filter(|_| prose.has_title);
        let below = opening.map_or(0, |it| it.subtitle.unwrap_or(it.title).end);
        let front = self.front_matter(document)?;
        events.splice(below..below, front.map(|it| Event::Html(it.into())));
        mark_subtitle(&mut events);
        Ok(html(notes::beside_their_marks(&events)))
    }

    /// Its words join those that stand for the whole page in a search.
    fn front_matter(&mut self, page: &Document) -> Result<Option<String>, Diagnostic> {
        let credit = Vec::from_iter([&page.author, &page.date].into_iter().flatten().cloned());
        if credit.is_empty() && page.summary.is_none() {
            return Ok(None);
        }
        let text = (page.summary.iter())
            .map(|it| splice(&it.source.text, &it.fills, "html", |_, _| String::new()));
        let text = String::from_iter(text);
        let events = Vec::from_iter(Parser::new_ext(&text, markdown_options()));
        let words = passages(&events).into_iter().map(|it| it.text);
        let words = Vec::from_iter(credit.into_iter().chain(words)).join(" · ");
        self.passages[0].text.insert_str(0, &(words + " "));
        let context = context! {
            page => Value::from(Serde(page)),
            abstract => Value::from_safe_string(html(events)),
        };
        (self.templates.render("front-matter.html", context)).map(Some)
    }

    fn name_headings(&mut self, events: &mut Vec<Event>) {
        let mut formers = Vec::new();
        for start in 0..events.len() {
            let Event::Start(Tag::Heading { level, .. }) = events[start] else {
                continue;
            };
            let heading = element(events, start);
            let anchors = self.headings.name(&events[heading.clone()]);
            if level == HeadingLevel::H2 {
                self.list_section(plain(&events[heading]), &anchors);
            }
            if anchors.former.is_some() {
                formers.push((start + 1, former_anchor(&anchors)));
            }
            if let Event::Start(Tag::Heading { id, .. }) = &mut events[start] {
                *id = Some(anchors.id.into());
            }
        }
        let (mut formers, all) = (formers.into_iter().peekable(), std::mem::take(events));
        for (at, event) in all.into_iter().enumerate() {
            let former = formers.next_if(|(place, _)| *place == at);
            events.extend(former.map(|(_, html)| Event::InlineHtml(html.into())));
            events.push(event);
        }
    }
}

fn html(events: Vec<Event>) -> String {
    let (mut html, events) = (String::new(), direction::direct(events));
    pulldown_cmark::html::push_html(&mut html, events.into_iter().flat_map(dress));
    html
}

/// The words under each heading. Those under the title stand for the whole page.
fn passages(events: &[Event]) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut passage = Passage::default();
    let mut at = 0;
    while let Some(event) = events.get(at) {
        match event {
            Event::Start(Tag::Heading { level, id, .. }) => {
                let range = element(events, at);
                at = range.end - 1;
                if *level != HeadingLevel::H1 || !passages.is_empty() {
                    passages.push(std::mem::take(&mut passage));
                    passage.heading = id
                        .as_ref()
                        .map(|id| (plain(&events[range]), id.to_string()));
                }
            }
            Event::Text(text) | Event::Code(text) => passage.text += text,
            Event::InlineMath(_) => passage.text += &plain(&events[at..=at]),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::End(_) | Event::SoftBreak | Event::HardBreak => passage.text.push(' '),
            _ => {}
        }
        at += 1;
    }
    passages.push(passage);
    passages
}

fn mark_subtitle(events: &mut Vec<Event>) {
    if let Some(subtitle) = Opening::find(events).and_then(|opening| opening.subtitle) {
        // Still one element, to whatever counts starts and ends.
        events[subtitle.end - 1] = Event::End(TagEnd::HtmlBlock);
        events.insert(subtitle.end - 1, Event::Html("</p>\n".into()));
        events[subtitle.start] = Event::Start(Tag::HtmlBlock);
        let opening = Event::Html(r#"<p class="subtitle">"#.into());
        events.insert(subtitle.start + 1, opening);
    }
}

/// Sets formulae, and lets wide tables scroll.
fn dress(event: Event) -> Vec<Event> {
    let formula = |tex, display| Event::InlineHtml(maths::html(tex, display).into());
    match &event {
        Event::InlineMath(tex) => vec![formula(tex, MathDisplay::Inline)],
        Event::DisplayMath(tex) => vec![formula(tex, MathDisplay::Block)],
        Event::Start(Tag::Table(_)) => vec![
            Event::Html(r#"<div class="scroll" tabindex="0">"#.into()),
            event,
        ],
        Event::End(TagEnd::Table) => vec![event, Event::Html("</div>\n".into())],
        _ => vec![event],
    }
}
