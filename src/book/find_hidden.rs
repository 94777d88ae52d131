//! Finding what the author has hidden.

use std::collections::HashSet;

use super::contents::Draft;
use super::copies::Originals;
use super::declarations::Declarations;
use super::folder::{Folder, Format, classify};
use super::hidden_list::HiddenList;
use super::log::Log;
use super::prose::Target;
use super::{Body, Book, Hidden, Origin, fields, sources};
use crate::diagnostic::Diagnostic;

impl Hidden {
    pub(super) fn find(
        book: &Book,
        declarations: &Declarations,
        drafts: &[Draft],
        folder: &Folder,
        log: &Log,
    ) -> Self {
        let mut hidden = Self {
            list: HiddenList::read(declarations, folder, log),
            ..Self::default()
        };
        for draft in drafts {
            hidden.note_prose(draft);
        }
        let mut stated = HashSet::new();
        for item in &declarations.items {
            let mark = item.origin.entries().find(|it| it.name() == "hidden");
            let mark = mark.and_then(|value| fields::flag(&value, log));
            stated.extend(mark.map(|_| &*item.id));
            if mark == Some(true) || files_of(&item.origin).any(|file| hidden.holds(&file)) {
                hidden.ids.insert(item.id.clone());
            }
        }
        for (id, collection) in &book.collections {
            if hidden.has(id) {
                hidden.ids.extend(collection.tours.iter().cloned());
            }
        }
        hidden.note_parts(book, drafts, stated);
        hidden.note_copies(declarations, drafts, folder, log);
        hidden
    }

    /// The YAML beside a hidden page is part of that page.
    fn holds(&self, file: &str) -> bool {
        self.has_file(file) || classify(file).is_some_and(|(page, _)| self.has_page(page))
    }

    fn note_prose(&mut self, draft: &Draft) {
        let text = draft.text;
        let is_hidden = draft.front.is_hidden || self.has_file(&text.document.file);
        if text.format != Format::Markdown {
            return;
        }
        self.pages.extend(is_hidden.then(|| text.page.clone()));
        let comments = (draft.references.iter()).filter(|it| matches!(it.target, Target::Comment));
        let comments = comments.map(|it| it.span.range.clone()).collect();
        self.comments.insert(text.page.clone(), comments);
    }

    /// Hides the parts of hidden puzzles, less those that are wanted for their own sake.
    fn note_parts<'a>(&mut self, book: &'a Book, drafts: &'a [Draft], mut shown: HashSet<&'a str>) {
        let parts = |id: &str| {
            let parts = book.puzzles.get(id).map_or(&[][..], |it| it.task.parts());
            parts.iter().map(String::as_str)
        };
        let (secret, public): (Vec<_>, Vec<_>) = book.puzzles.keys().partition(|id| self.has(id));
        shown.extend(public.into_iter().flat_map(|id| parts(id)));
        let is_visible = |draft: &&Draft| !self.holds(&draft.text.document.file);
        let prose = drafts
            .iter()
            .filter(|it| it.text.format == Format::Markdown);
        let prose: HashSet<_> = prose.map(|it| &it.text.page).collect();
        for draft in drafts.iter().filter(is_visible) {
            shown.extend(draft.references.iter().filter_map(|it| match &it.target {
                Target::Block(_, id, _) => Some(id.as_str()),
                Target::Link { url, .. } => url.strip_prefix('@'),
                _ => None,
            }));
            // A YAML file with no title may be no more than a store of parts.
            if let Body::Listing { title, items } = &draft.body
                && title.is_some()
                && !prose.contains(&draft.text.page)
            {
                let ids = || items.iter().map(|item| item.id.as_str());
                let within: HashSet<_> = ids().flat_map(parts).collect();
                shown.extend(ids().filter(|id| !within.contains(id)));
            }
        }
        let secret = secret.into_iter().flat_map(|id| parts(id));
        let unshown = secret.filter(|id| !shown.contains(id));
        self.ids.extend(unshown.map(String::from));
    }

    fn note_copies(
        &mut self,
        declarations: &Declarations,
        drafts: &[Draft],
        folder: &Folder,
        log: &Log,
    ) {
        let (mut files, mut pages) = (Originals::default(), Originals::default());
        let items = declarations.items.iter().filter(|item| self.has(&item.id));
        (items.flat_map(|item| files_of(&item.origin))).for_each(|file| files.add(&file));
        (folder.assets.keys().filter(|file| self.has_file(file))).for_each(|file| files.add(file));
        let texts = drafts.iter().map(|draft| &draft.text.document);
        let (secret, public): (Vec<_>, Vec<_>) = texts.partition(|it| self.holds(&it.file));
        for document in secret {
            files.add(&document.file);
            pages.add(&document.file);
        }
        let copies = folder.assets.keys().filter(|file| files.have_copy(file));
        self.copies = copies.cloned().collect();
        // Other pages may link to a page, so it is not withheld on a guess.
        for document in public.into_iter().filter(|it| pages.have_copy(&it.file)) {
            let message = "this page is named like a copy of a hidden one, and is published";
            let warning = Diagnostic::warning(message).at(document.source.span(0..0));
            log.push(warning.with_hint("hide it too, or remove or rename it"));
        }
    }

    /// A page made for a YAML file goes with the file, or with the last thing on it.
    pub(super) fn note_listing(&mut self, page: &str, file: &str, body: &Body) {
        if let Body::Listing { title, items } = body
            // A page has neither title nor items only if its file could not be read.
            && (title.is_some() || !items.is_empty())
            && (self.has_file(file) || title.is_none() && items.iter().all(|it| self.has(&it.id)))
        {
            self.pages.insert(page.to_owned());
        }
    }
}

/// The file in which an item is written, and any that it is read from.
fn files_of(item: &Origin) -> impl Iterator<Item = String> {
    let values = (item.entries()).filter(|value| matches!(value.name(), "file" | "table"));
    let read = values.filter_map(|value| sources::locate(value.file(), value.text()?).ok());
    read.chain([item.file().to_owned()])
}
