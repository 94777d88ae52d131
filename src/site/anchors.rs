//! Checks the author's links against the finished pages, whose ids are known only then.

use std::collections::{BTreeSet, HashMap};

use percent_encoding::percent_decode_str;

use super::Files;
use crate::book::{Body, Book, Filling};
use crate::diagnostic::Diagnostic;
use crate::words;

const MOST_REPORTED: usize = 100;

/// An error for each link to a page that was not made, or to a part that its page does not have.
pub fn dead_links(book: &Book, html: &Files) -> Vec<Diagnostic> {
    let mut known = HashMap::new();
    let mut errors = Vec::new();
    let texts = book.pages.iter().flat_map(|page| {
        let prose = match &page.body {
            Body::Prose { source, splices } => Some((source, splices)),
            Body::Listing { .. } => None,
        };
        let summary = page.front.summary.iter();
        summary.map(|it| (&it.source, &it.splices)).chain(prose)
    });
    for (source, splices) in texts {
        for splice in splices {
            let Filling::PageLink { page, fragment } = &splice.filling else {
                continue;
            };
            let error = match (html.get(&format!("{page}.html")), fragment) {
                _ if errors.len() == MOST_REPORTED => None,
                (None, _) => Some(
                    Diagnostic::error(format!("the page `{page}` is not published"))
                        .with_hint("the book has nothing to put on it"),
                ),
                (Some(text), Some(fragment)) => {
                    let ids = known.entry(page).or_insert_with(|| ids(text));
                    missing_part(page, fragment, ids)
                }
                (Some(_), None) => None,
            };
            errors.extend(error.map(|error| error.at(source.span(splice.range.clone()))));
        }
    }
    errors
}

fn missing_part(page: &str, fragment: &str, ids: &BTreeSet<String>) -> Option<Diagnostic> {
    let id = percent_decode_str(fragment).decode_utf8_lossy();
    // Browsers give these a meaning on any page.
    if ids.contains(&*id) || matches!(&*id, "" | "top") || id.starts_with(":~:") {
        return None;
    }
    let hint = words::did_you_mean(&id, ids.iter().map(String::as_str)).unwrap_or_else(|| {
        "name a heading in lower case with hyphens, or link to an item as `[text](@id)`".into()
    });
    Some(Diagnostic::error(format!("the page `{page}` has no part `#{id}`")).with_hint(hint))
}

/// An author's own HTML may name a place in any of the ways that browsers accept.
fn ids(page: &[u8]) -> BTreeSet<String> {
    let page = String::from_utf8_lossy(page);
    let starts = ["id=", "name="]
        .into_iter()
        .flat_map(|key| page.match_indices(key));
    let values = starts.filter(|&(at, _)| page[..at].ends_with(char::is_whitespace));
    let value = |(at, key): (usize, &str)| {
        let rest = &page[at + key.len()..];
        match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split(quote).next(),
            _ => rest.split([' ', '\n', '>']).next(),
        }
    };
    values.filter_map(value).map(String::from).collect()
}
