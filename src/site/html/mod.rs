//! A document as HTML.

mod maths;
mod notes;
mod prose;
mod templates;

use std::collections::HashSet;

use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

pub use templates::Templates;

use super::model::{Block, Document, Fill};
use super::outline::Slugs;
use crate::diagnostic::Diagnostic;
use crate::words;

/// The ids that the built-in templates use.
const FIXED_IDS: [&str; 1] = ["main"];

pub struct Page {
    pub text: String,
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
    slugs: Slugs,
    sections: Vec<Section>,
}

pub fn page(document: &Document, templates: &Templates) -> Result<Page, Diagnostic> {
    let mut writer = Writer {
        templates,
        slugs: Slugs::avoiding(anchors(document)),
        sections: Vec::new(),
    };
    let prose = document.prose.as_ref();
    let mut body = prose.map_or(Ok(String::new()), |prose| writer.prose(prose))?;
    for block in &document.blocks {
        body += &writer.block(block)?;
    }
    let context = context! {
        page => Value::from(Serde(document)),
        headings => Value::from(Serde(&writer.sections)),
        has_title => prose.is_some_and(|prose| prose.has_title),
        body => Value::from_safe_string(body),
    };
    Ok(Page {
        text: templates.render("page.html", context)?,
        warnings: prose.map_or_else(Vec::new, |prose| maths::warnings(&prose.source)),
    })
}

/// The ids that headings may not take.
fn anchors(document: &Document) -> HashSet<String> {
    let fills = document.prose.iter().flat_map(|prose| &prose.fills);
    let in_prose = fills.filter_map(|(_, fill)| match fill {
        Fill::Block(block) => Some(block),
        _ => None,
    });
    (in_prose.chain(&document.blocks).filter_map(Block::anchor))
        .chain(FIXED_IDS)
        .map(String::from)
        .collect()
}

impl Writer<'_> {
    fn block(&mut self, block: &Block) -> Result<String, Diagnostic> {
        let template = match block {
            Block::Heading(heading) => {
                let anchor = self.section(&heading.title);
                return Ok(format!(
                    "<h2 id=\"{anchor}\">{}</h2>\n",
                    escape(&heading.title)
                ));
            }
            Block::Claim(_) => "claim.html",
            Block::Construction(_) => "construction.html",
            Block::Figure(_) => "figure.html",
            Block::Tour(_) => "tour.html",
            Block::Puzzle(_) => "puzzle.html",
            Block::Contents(_) => "contents.html",
            Block::Gallery(_) => "gallery.html",
            Block::Collection(_) => "collection.html",
            Block::Verdicts(_) => "verdicts.html",
        };
        self.templates.render(template, Serde(block).into())
    }

    /// Adds a heading to the contents list, and gives its id.
    fn section(&mut self, title: &str) -> String {
        let anchor = self.slugs.take(title);
        self.sections.push(Section {
            title: title.into(),
            anchor: anchor.clone(),
        });
        anchor
    }
}

/// Text for an element or a quoted attribute. Unlike minijinja's, this leaves `/` readable.
fn escape(text: &str) -> String {
    words::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
