//! A document as HTML.

mod direction;
mod maths;
mod notes;
mod prose;
pub mod scripts;
mod templates;

use std::borrow::Cow;

use minijinja::value::Serde;
use minijinja::{Value, context};
use pulldown_cmark::Event;
use serde::Serialize;

pub use templates::Templates;

use super::headings::{Anchors, Headings};
use super::model::{Card, Document, Heading, PageBlock};
use super::search::Passage;
use crate::diagnostic::Diagnostic;
use crate::words;

pub struct Page {
    pub text: String,
    /// Its prose, for the search index.
    pub passages: Vec<Passage>,
    /// The cards of a page of the gallery, as a file of data for the filters.
    pub cards: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// A heading in the contents list.
#[derive(Serialize)]
struct Section {
    title: String,
    anchor: String,
}

/// Writes the body of one page.
struct Writer<'a> {
    templates: &'a Templates,
    headings: Headings,
    sections: Vec<Section>,
    passages: Vec<Passage>,
    cards: Option<String>,
}

pub fn page(document: &Document, templates: &Templates) -> Result<Page, Diagnostic> {
    let mut writer = Writer {
        templates,
        headings: Headings::of(document),
        sections: Vec::new(),
        passages: Vec::new(),
        cards: None,
    };
    let prose = document.prose.as_ref();
    let mut body = prose.map_or(Ok(String::new()), |prose| writer.prose(prose, document))?;
    for block in &document.blocks {
        body += &writer.block(block)?;
    }
    let context = context! {
        page => Value::from(Serde(document)),
        headings => Value::from(Serde(&writer.sections)),
        main_id => writer.headings.main_id(),
        has_title => prose.is_some_and(|prose| prose.has_title),
        scripts => scripts::needed(document),
        body => Value::from_safe_string(body),
    };
    Ok(Page {
        text: templates.render("page.html", context)?,
        passages: writer.passages,
        cards: writer.cards,
        warnings: (document.summary.iter().chain(prose))
            .flat_map(maths::warnings)
            .collect(),
    })
}

impl Writer<'_> {
    fn block(&mut self, block: &PageBlock) -> Result<String, Diagnostic> {
        let template = match block {
            PageBlock::Heading(heading) => return Ok(self.heading(heading)),
            PageBlock::References(list) => {
                let heading = list.heading.as_ref().map(|it| self.heading(it));
                let list = (self.templates).render("references.html", Serde(block).into())?;
                return Ok(heading.unwrap_or_default() + &list);
            }
            PageBlock::Claim(_) => "claim.html",
            PageBlock::Construction(_) => "construction.html",
            PageBlock::Figure(_) => "figure.html",
            PageBlock::Tour(_) => "tour.html",
            PageBlock::Puzzle(_) => "puzzle.html",
            PageBlock::Contents(_) => "contents.html",
            PageBlock::Practice(_) => "practice.html",
            PageBlock::Drill(_) => "drill.html",
            PageBlock::Search(()) => "search.html",
            PageBlock::Workbench(()) => "workbench.html",
            PageBlock::Gallery(gallery) => {
                let cards = self.cards(&gallery.cards)?;
                let ids = Vec::from_iter(gallery.cards.iter().map(|card| &card.id));
                self.cards = Some(scripts::data(&(ids, &cards)));
                return self.around_cards("gallery.html", block, cards, gallery.cards.len());
            }
            PageBlock::Collection(it) => {
                let cards = self.cards(&it.cards)?;
                return self.around_cards("collection.html", block, cards, it.cards.len());
            }
            PageBlock::Verdicts(_) => "verdicts.html",
        };
        self.templates.render(template, Serde(block).into())
    }

    fn heading(&mut self, Heading { title }: &Heading) -> String {
        let anchors = self.headings.name(&[Event::Text(title.as_str().into())]);
        self.list_section(title.clone(), &anchors);
        let (id, former) = (&anchors.id, former_anchor(&anchors));
        format!("<h2 id=\"{id}\">{}{former}</h2>\n", escape(title))
    }

    fn cards(&self, cards: &[Card]) -> Result<String, Diagnostic> {
        let cards = Value::from(Serde(cards));
        self.templates.render("cards.html", context! { cards })
    }

    fn around_cards(
        &self,
        template: &str,
        block: &PageBlock,
        cards: String,
        shown: usize,
    ) -> Result<String, Diagnostic> {
        let cards = Value::from_safe_string(cards);
        let context = context! { cards, shown, ..Value::from(Serde(block)) };
        self.templates.render(template, context)
    }

    /// Adds a heading to the contents list.
    fn list_section(&mut self, title: String, anchors: &Anchors) {
        let anchor = anchors.id.clone();
        self.sections.push(Section { title, anchor });
    }
}

fn former_anchor(anchors: &Anchors) -> String {
    let former = anchors.former.as_ref();
    former.map_or_else(String::new, |id| format!(r#"<span id="{id}"></span>"#))
}

/// Text for an element or a quoted attribute. Unlike minijinja's, this leaves `/` readable.
fn escape(text: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| {
        matches!(byte, b' '..=b'~') && !matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'')
    };
    if text.bytes().all(is_plain) {
        return text.into();
    }
    let (text, mut copied) = (words::printable(text), 0);
    let mut escaped = String::with_capacity(text.len() + 256);
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            b'\'' => "&#39;",
            _ => continue,
        };
        escaped.extend([&text[copied..at], entity]);
        copied = at + 1;
    }
    (escaped + &text[copied..]).into()
}
