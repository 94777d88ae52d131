//! `grade --report`: an index for the marker, and for each file a page to send back.

mod class;
mod index;
mod page;
mod sender;

use minijinja::value::Serde;
use minijinja::{Value, context};
use rayon::prelude::*;

pub use class::add as add_class;
pub use sender::Sender;

use super::{Files, Templates};
use crate::diagnostic::Diagnostic;
use crate::grade::MarkedAnswer;
use index::Index;

/// What was asked, in words. Any of them may be absent.
#[derive(Default)]
pub struct Asked {
    pub whole: String,
    pub parts: Vec<String>,
}

/// With the style that each page has inside it.
fn built_in_templates() -> Result<(Templates, Value), Diagnostic> {
    let templates =
        Templates::new(Default::default()).map_err(|mut errors| errors.swap_remove(0))?;
    let style = Value::from_safe_string(templates.stylesheet());
    Ok((templates, style))
}

/// Adds to the `files` of a report a page for each sender, in the order of the entries' files, and
/// gives the number of pages that were left as they were. Each page has its style inside it and
/// names no other answer.
pub fn add(
    files: &mut Files,
    entries: &[MarkedAnswer],
    senders: &[Sender],
    asked: &Asked,
) -> Result<usize, Diagnostic> {
    let ((templates, style), question) = (built_in_templates()?, &asked.whole);
    let answers = Vec::from_iter(entries.chunk_by(|_, next| next.number > 1).zip(senders));
    let page = |&(entries, sender): &(&[MarkedAnswer], &Sender)| {
        let cards = Vec::from_iter(entries.iter().flat_map(|entry| page::cards(entry, asked)));
        let context = context! { title => &sender.name, question, style => style.clone(), cards => Value::from(Serde(&cards)) };
        let page = templates.render("marks-page.html", context)?;
        Ok((sender.page.clone(), page.into()))
    };
    let pages: Files = answers
        .par_iter()
        .map(page)
        .collect::<Result<_, Diagnostic>>()?;
    let mut index = Index::of(files);
    for (entries, sender) in answers {
        index.put(sender, entries, asked);
    }
    let (rows, tally) = (Value::from(Serde(&index.rows(asked))), index.tally());
    let context = context! { title => "Marks", question, style, rows, tally };
    let listing = templates.render("marks-index.html", context)?;
    let kept = index.page_count() - pages.len();
    files.extend(pages);
    files.extend(index.files(listing));
    Ok(kept)
}
