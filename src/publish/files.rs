//! Which of a book's other files are copied: all but those that are hidden, and those that serve
//! only what is hidden.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};

use super::Assets;
use crate::book::{self, Body, Book, Hidden};

/// Files of these kinds may name others.
const LINKING: [&str; 5] = ["html", "htm", "css", "svg", "js"];

/// `cut` is the Markdown that has been taken out of the book, by page.
pub fn withhold(
    assets: &mut Assets,
    book: &Book,
    hidden: &Hidden,
    cut: &[(String, String)],
    templates: &[String],
) {
    let mut secret = Reached::among(assets);
    (cut.iter()).for_each(|(page, text)| secret.read_markdown(page, text));
    secret.read_items(book, |id| hidden.has(id));
    let listed = assets.keys().filter(|file| hidden.may_tell(file));
    listed.for_each(|file| secret.add(file));
    if secret.files.is_empty() {
        return;
    }
    let mut public = Reached::among(assets);
    let listed = assets.keys().filter(|file| hidden.has_file(file));
    // Marked as met, so that what they name is not followed.
    public.files.extend(listed.map(String::as_str));
    for page in &book.pages {
        if let Body::Prose { source, .. } = &page.body {
            public.read_markdown(&page.name, &source.text);
        }
        if let Some(summary) = &page.front.summary {
            public.read_markdown(&page.name, &summary.source.text);
        }
    }
    public.read_items(book, |id| !hidden.has(id));
    for file in assets.keys() {
        // A template computes its addresses, so only the end of one can be recognised.
        let is_in_template = || templates.iter().any(|text| text.contains(file));
        if !secret.files.contains(&**file) || is_in_template() {
            public.add(file);
        }
    }
    let copied = BTreeSet::from_iter(public.files.into_iter().map(String::from));
    assets.retain(|file, _| copied.contains(file) && !hidden.has_file(file));
}

/// The files that some texts name, and those that these name in turn.
struct Reached<'a> {
    assets: &'a Assets,
    files: BTreeSet<&'a str>,
    /// An address in another letter case finds its file on macOS and Windows.
    by_lower_case: BTreeMap<String, &'a str>,
}

impl<'a> Reached<'a> {
    fn among(assets: &'a Assets) -> Self {
        let files = BTreeSet::new();
        let by_lower_case = assets.keys().map(|it| (it.to_lowercase(), &**it)).collect();
        Self {
            assets,
            files,
            by_lower_case,
        }
    }

    fn add(&mut self, file: &'a str) {
        let mut waiting = vec![file];
        while let Some(file) = waiting.pop() {
            let (_, ending) = file.rsplit_once('.').unwrap_or_default();
            if self.files.insert(file) && LINKING.contains(&&*ending.to_lowercase()) {
                let text = String::from_utf8_lossy(&self.assets[file]);
                waiting.extend(addresses(&text).filter_map(|it| self.find(file, it)));
            }
        }
    }

    fn find(&self, from: &str, address: &str) -> Option<&'a str> {
        let path = percent_decode_str(address.split(['#', '?']).next()?).decode_utf8_lossy();
        let path = book::resolve(from, &path.replace('\\', "/"))?;
        let exact = self.assets.get_key_value(&path).map(|(file, _)| &**file);
        exact.or_else(|| self.by_lower_case.get(&path.to_lowercase()).copied())
    }

    fn follow(&mut self, from: &str, address: &str) {
        if let Some(file) = self.find(from, address) {
            self.add(file);
        }
    }

    fn read_markdown(&mut self, page: &str, text: &str) {
        for event in Parser::new_ext(text, book::markdown_options()) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    self.follow(page, &dest_url);
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    addresses(&html).for_each(|it| self.follow(page, it));
                }
                _ => {}
            }
        }
    }

    fn read_items(&mut self, book: &Book, is_wanted: impl Fn(&str) -> bool) {
        if self.assets.is_empty() {
            return;
        }
        for (_, origin) in book.origins().filter(|(id, _)| is_wanted(id)) {
            for text in origin.words() {
                addresses(&text).for_each(|it| self.follow(origin.file(), it));
            }
        }
    }
}

/// Whatever may be a file's address in HTML, CSS or plain text: a word, or what is in quotes.
fn addresses(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| it.is_whitespace() || "\"'`<>()=,;".contains(it));
    (words.chain(text.split(['"', '\'', '<', '>']))).filter(|it| it.contains('.'))
}
