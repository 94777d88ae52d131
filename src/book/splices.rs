//! A page's references into splices: blocks, values and links, each checked against the book.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::bibliography::Bibliography;
use super::declarations::Declarations;
use super::equations::Numbers;
use super::folder::{Folder, classify, resolve};
use super::ids::{Ids, Sort};
use super::log::Log;
use super::prose::{Reference, Target};
use super::sources::Sources;
use super::{Assertion, Book, Filling, ItemRef, Kind, Splice, citations, hidden_uses};
use crate::diagnostic::{Diagnostic, Span};
use crate::words;

/// Turns references into splices, once the whole book is known.
pub struct Resolver<'a> {
    pub book: &'a Book,
    pub folder: &'a Folder,
    pub sources: &'a Sources<'a>,
    pub declarations: &'a Declarations,
    pub pages: &'a BTreeSet<String>,
    pub bibliography: Option<Bibliography>,
    pub log: &'a Log,
    /// Files that a lone page links to.
    pub neighbours: Vec<(String, PathBuf)>,
}

impl Resolver<'_> {
    pub fn splices(&mut self, page: &str, references: Vec<Reference>) -> Vec<Splice> {
        let (log, mut numbers) = (self.log, Numbers::default());
        let equations = Vec::from_iter(references.iter().map(|it| match &it.target {
            Target::Display(tex) => numbers.read(tex, &it.span, log),
            _ => None,
        }));
        let mut splices = Vec::<Splice>::new();
        for (Reference { span, target }, equation) in references.into_iter().zip(equations) {
            let range = span.range.clone();
            // A block that defines a hidden item is withheld with it.
            let is_definition = matches!(target, Target::Definition(..));
            let filling = match equation {
                Some(it) => Some(Filling::Equation(numbers.finish(it, &span, log))),
                None => self.filling(page, target, &numbers, span.clone()),
            };
            let Some(filling) = filling else { continue };
            if splices.last().is_some_and(|it| it.range.end > range.start) {
                let hint = "move it out of the brackets or braces that it is in";
                log.error(span, "this cannot be filled in here", hint);
                continue;
            }
            if !is_definition {
                self.guard(page, &filling, span);
            }
            splices.push(Splice { range, filling });
        }
        splices
    }

    /// Reports a reference to something hidden, unless the page is hidden too.
    fn guard(&self, page: &str, filling: &Filling, span: Span) {
        let hidden = &self.book.hidden;
        let (name, is_hidden) = match filling {
            Filling::Block(item) | Filling::ItemLink(item) => (&item.id, hidden.has(&item.id)),
            Filling::Value { claim } => (claim, hidden.has(claim)),
            Filling::PageLink { page, .. } => {
                let is_hidden_tour = page
                    .strip_prefix("gallery/")
                    .is_some_and(|id| hidden.has(id));
                (page, is_hidden_tour || hidden.has_page(page))
            }
            Filling::Nothing
            | Filling::Citation(_)
            | Filling::Equation(_)
            | Filling::EquationLink(_) => return,
        };
        if is_hidden && !hidden.has_page(page) {
            hidden_uses::refuse(name, span, self.log);
        }
    }

    fn ids(&self) -> &Ids {
        &self.declarations.ids
    }

    fn filling(
        &mut self,
        page: &str,
        target: Target,
        numbers: &Numbers,
        span: Span,
    ) -> Option<Filling> {
        let block = |kind, id| Filling::Block(ItemRef { kind, id });
        match target {
            Target::Block(kind, id, span) => {
                let is_sound = self.ids().check(&id, Sort::Shown(kind), span, self.log);
                is_sound.then(|| block(kind, id))
            }
            Target::Definition(kind, index) => {
                Some(block(kind, self.declarations.items[index].id.clone()))
            }
            Target::Comment | Target::Display(_) => None,
            Target::Citation => {
                citations::read(&span, self.bibliography.as_ref(), self.log).map(Filling::Citation)
            }
            Target::EquationLink(command) => numbers
                .link(&command, &span, self.log)
                .map(Filling::EquationLink),
            Target::Value(id) => self.value(id, span),
            Target::Link { url, is_image } => match url.strip_prefix('@') {
                Some(id) if is_image => {
                    let hint = "show it with a fenced `figure` or `tour` block";
                    self.log
                        .error(span, format!("`@{id}` is not an image file"), hint);
                    None
                }
                Some(id) => self.ids().shown(id, span, self.log).map(Filling::ItemLink),
                None => self.link(page, &url, span),
            },
        }
    }

    fn value(&self, id: String, span: Span) -> Option<Filling> {
        if id.is_empty()
            || !id
                .chars()
                .all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
        {
            let hint = "to show the braces themselves, put them in backticks or write `\\{{`";
            self.log.error(
                span,
                "only the id of a claim can stand between `{{` and `}}`",
                hint,
            );
            return None;
        }
        if !self
            .ids()
            .check(&id, Sort::Shown(Kind::Claim), span.clone(), self.log)
        {
            return None;
        }
        if matches!(self.book.claims.get(&id)?.assertion, Assertion::Cited) {
            let hint = format!("write the value out, and link to the claim with `[text](@{id})`");
            self.log.error(
                span,
                format!("`{id}` is cited, so it has no computed value"),
                hint,
            );
        }
        Some(Filling::Value { claim: id })
    }

    /// Nothing for a link that stays as it is written.
    fn link(&mut self, page: &str, url: &str, span: Span) -> Option<Filling> {
        let (address, fragment) = match url.split_once('#') {
            Some((address, fragment)) => (address, Some(fragment.to_owned())),
            None => (url, None),
        };
        let address = address.split('?').next()?;
        if url.starts_with('#') && url.len() > 1 {
            let page = page.to_owned();
            return Some(Filling::PageLink { page, fragment });
        }
        if address.is_empty()
            || address.starts_with("//")
            || address.split('/').next()?.contains(':')
        {
            return None;
        }
        let file = resolve(page, &unescape(address));
        let html = (file.as_deref())
            .filter(|file| !self.folder.assets.contains_key(*file))
            .filter(|file| !(self.folder.is_lone && self.folder.neighbour(file).is_some()))
            .and_then(|file| file.strip_suffix(".html"));
        if classify(address).is_none() && html.is_none() {
            self.asset_link(page, address, file, span);
            return None;
        }
        let name = html.or_else(|| file.as_deref().and_then(classify).map(|(name, _)| name));
        let exists = |name: &&str| self.pages.contains(*name) || self.is_generated(name);
        let has_query = |name| url.contains('?') && exists(&name);
        if html.is_some_and(|name| name == "search" || has_query(name)) {
            // Only the HTML has a search page, and filters in its addresses.
            return None;
        }
        if let Some(name) = name.filter(exists) {
            let page = name.to_owned();
            return Some(Filling::PageLink { page, fragment });
        }
        let known = self.pages.iter().map(String::as_str);
        let near = name
            .filter(|_| !self.log.is_flooded())
            .and_then(|name| words::did_you_mean(name, known));
        let hint = near.unwrap_or_else(|| match self.folder.is_lone {
            true => "only this file was read; name its folder to read the whole book".into(),
            false => "a link is relative to its own file, and stays inside the book".into(),
        });
        self.log
            .error(span, format!("`{address}` is not a page of the book"), hint);
        None
    }

    /// Whether `build` makes a page of this name in both formats.
    fn is_generated(&self, name: &str) -> bool {
        match name.strip_prefix("gallery/") {
            Some(id) => id == "index" || self.book.tours.contains_key(id),
            None => ["index", "claims", "puzzles"].contains(&name),
        }
    }

    /// A missing file is only a warning, since it may be put beside the output by other means.
    fn asset_link(&mut self, page: &str, address: &str, file: Option<String>, span: Span) {
        let hidden = &self.book.hidden;
        if file.as_ref().is_some_and(|file| hidden.has_file(file)) && !hidden.has_page(page) {
            return hidden_uses::refuse(address, span, self.log);
        }
        if file.as_ref().is_some_and(|file| self.sources.is_read(file)) {
            let (role, hint) = match address.ends_with(".bib") {
                true => ("the bibliography", "link to a copy under another name"),
                false => (
                    "read by a tour or collection",
                    "link to the tour, as in `[text](@id)`",
                ),
            };
            let message = format!("`{address}` is {role}, so it is not copied");
            return (self.log).push(Diagnostic::warning(message).at(span).with_hint(hint));
        }
        let is_folder = address.ends_with('/');
        let Some(file) = file.filter(|file| !is_folder && !self.folder.assets.contains_key(file))
        else {
            return;
        };
        match self.folder.neighbour(&file).filter(|_| self.folder.is_lone) {
            Some(path) => self.neighbours.push((file, path)),
            None => {
                let warning = Diagnostic::warning(format!("`{address}` is not a file of the book"));
                self.log.push(
                    warning
                        .at(span)
                        .with_hint("a link is relative to its own file"),
                );
            }
        }
    }
}

fn unescape(address: &str) -> String {
    percent_encoding::percent_decode_str(address)
        .decode_utf8_lossy()
        .into_owned()
}
