//! Which files become pages, and in what order.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use super::folder::{Format, Text, classify};
use super::log::Log;
use super::prose::Reference;
use super::{Body, FrontMatter, Origin};
use crate::words;

/// A page whose references have not been checked.
pub struct Draft<'a> {
    pub text: &'a Text,
    pub front: FrontMatter,
    pub body: Body,
    pub references: Vec<Reference>,
}

/// The pages in reading order: those that `book.pages` lists, and then the rest by name.
pub fn arrange<'a>(
    drafts: Vec<Draft<'a>>,
    listed: &[(String, Origin)],
    log: &Log,
) -> Vec<Draft<'a>> {
    let mut pages = one_for_each_name(drafts, log);
    let mut ranks: HashMap<&str, usize> = HashMap::new();
    for (rank, (typed, place)) in listed.iter().enumerate() {
        let name = typed.trim_start_matches("./");
        let name = match classify(name) {
            Some((stem, _)) if !pages.contains_key(name) => stem,
            _ => name,
        };
        if !pages.contains_key(name) {
            let near =
                (!log.is_flooded()).then(|| words::did_you_mean(name, pages.keys().copied()));
            let hint = near.flatten().unwrap_or_else(|| {
                "name a .md file, or a YAML file that has a title or items, by its path in the book".into()
            });
            log.error(place.span(), format!("there is no page `{typed}`"), hint);
        } else if ranks.insert(name, rank).is_some() {
            log.error(
                place.span(),
                format!("the page `{name}` is listed twice"),
                "keep one",
            );
        }
    }
    let rank = |name: &str| ranks.get(name).copied().unwrap_or(usize::MAX);
    pages.sort_by(|a, _, b, _| {
        rank(a)
            .cmp(&rank(b))
            .then_with(|| alphanumeric_sort::compare_str(a, b))
    });
    pages.into_values().collect()
}

/// A Markdown file speaks for the YAML of the same name.
fn one_for_each_name<'a>(drafts: Vec<Draft<'a>>, log: &Log) -> IndexMap<&'a str, Draft<'a>> {
    let is_prose = |text: &Text| text.format == Format::Markdown;
    let texts = drafts.iter().map(|draft| draft.text);
    let with_prose: BTreeSet<&str> = texts
        .filter(|text| is_prose(text))
        .map(|text| text.page.as_str())
        .collect();
    let mut pages: IndexMap<&str, Draft> = IndexMap::new();
    for draft in drafts {
        let Text { page, document, .. } = draft.text;
        if !is_prose(draft.text) && with_prose.contains(page.as_str()) {
            continue;
        }
        let start = document.source.span(0..0);
        if page.to_lowercase().starts_with("gallery/") {
            let message = "a page cannot be in the folder `gallery`";
            log.error(
                start.clone(),
                message,
                "the tours' own pages go there; rename the folder",
            );
        }
        if let Some(other) = pages.insert(page, draft) {
            let message = format!(
                "this file and {} both make the page `{page}`",
                other.text.document.file
            );
            log.error(start, message, "rename one of them");
        }
    }
    pages
}
