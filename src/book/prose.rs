//! A page's marks into splices: blocks, values and links, each checked against the book.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use super::declarations::Declarations;
use super::fields;
use super::figures::FORMS;
use super::folder::{Folder, classify, resolve};
use super::ids::{Ids, Sort, slug};
use super::log::Log;
use super::markdown::{self, Block, Mark, Written};
use super::origin::Document;
use super::sources::Sources;
use super::{Assertion, Book, Filling, ItemRef, Kind, Splice, hidden, yaml};
use crate::diagnostic::{Diagnostic, Span};
use crate::words;

/// A place in a page that refers to something, which may not have been declared yet.
pub struct Reference {
    span: Span,
    target: Target,
}

enum Target {
    /// A block with an id in it, and the place of that.
    Block(Kind, String, Span),
    /// A block with a definition in it: its index among the declarations.
    Definition(Kind, usize),
    Value(String),
    Link {
        url: String,
        is_image: bool,
    },
}

/// Finds a page's references, and declares the items that its blocks define.
pub fn scan(
    document: &Arc<Document>,
    page: &str,
    declarations: &mut Declarations,
    log: &Log,
) -> Vec<Reference> {
    let mut references = Vec::new();
    let mut blocks = Blocks {
        document,
        stem: slug(page),
        declarations,
        log,
        unnamed: HashMap::new(),
    };
    for Mark { range, written } in markdown::scan(&document.source.text) {
        let span = document.source.span(range);
        let target = match written {
            Written::Block(block) => blocks.read(&block, &span),
            Written::Value(id) => Some(Target::Value(id)),
            Written::Link { url, is_image } => Some(Target::Link { url, is_image }),
        };
        references.extend(target.map(|target| Reference { span, target }));
    }
    references
}

/// The name of the block that shows a kind of item.
fn fence(kind: Kind) -> &'static str {
    match kind {
        Kind::Collection => "gallery",
        _ => Sort::Shown(kind).noun(),
    }
}

/// Reads the fenced blocks of one page.
struct Blocks<'a> {
    document: &'a Arc<Document>,
    /// What generated ids start with.
    stem: String,
    declarations: &'a mut Declarations,
    log: &'a Log,
    /// How many items of each kind have been given an id so far. Charts count as figures.
    unnamed: HashMap<Kind, usize>,
}

impl Blocks<'_> {
    /// Nothing for ordinary code, or after a mistake.
    fn read(&mut self, block: &Block, span: &Span) -> Option<Target> {
        let info = block.info.trim().to_lowercase();
        if FORMS.iter().any(|&(name, _)| name == info) {
            // Such a block is a figure of that form.
            return self.define_briefly(block, "tour", &format!("as: {info}"), Kind::Figure, span);
        }
        let kind = self.kind(&block.info, span)?;
        let name = fence(kind);
        let can_define = matches!(kind, Kind::Claim | Kind::Figure | Kind::Chart);
        let id = block.text.trim();
        let refuse = |message: String, hint: &str| self.log.error(span.clone(), message, hint);
        if block.info.split_whitespace().count() > 1 {
            refuse(
                format!("there are words after `{name}`"),
                "put the id on a line of its own, inside the block",
            );
        } else if matches!(kind, Kind::Practice | Kind::Drill) {
            let key = if kind == Kind::Drill {
                "tour"
            } else {
                "boards"
            };
            return self.define_briefly(block, key, "", kind, span);
        } else if can_define && id.contains(':') {
            return self.define(&block.text, &|offset| block.place(offset), kind, span);
        } else if id.is_empty() || id.contains([':', '\n']) {
            let hint = "give each item a block of its own, and define all but claims, figures and charts in a YAML file";
            refuse(format!("a `{name}` block must hold one id"), hint);
        } else {
            let start = block.place(block.text.len() - block.text.trim_start().len());
            return Some(Target::Block(
                kind,
                id.into(),
                span.source.span(start..start + id.len()),
            ));
        }
        None
    }

    /// Defines an item by a block that holds keys, or just the value of `key`. `more` follows them.
    fn define_briefly(
        &mut self,
        block: &Block,
        key: &str,
        more: &str,
        kind: Kind,
        span: &Span,
    ) -> Option<Target> {
        let written = block.text.trim_end();
        let lead = match written.contains(':') {
            true => String::new(),
            false => format!("{key}: "),
        };
        let place =
            |offset: usize| block.place(offset.saturating_sub(lead.len()).min(written.len()));
        self.define(&format!("{lead}{written}\n{more}"), &place, kind, span)
    }

    /// The kind of item that a fence names, if it names one.
    fn kind(&self, info: &str, span: &Span) -> Option<Kind> {
        let name = info.split_whitespace().next()?.to_lowercase();
        let kinds = [
            Kind::Tour,
            Kind::Construction,
            Kind::Claim,
            Kind::Figure,
            Kind::Chart,
            Kind::Puzzle,
            Kind::Collection,
            Kind::Practice,
            Kind::Drill,
        ];
        let nouns = kinds.map(fence);
        if let Some(index) = nouns.iter().position(|&noun| noun == name) {
            return Some(kinds[index]);
        }
        if let Some(hint) =
            words::did_you_mean(&name, nouns.into_iter().chain(FORMS.map(|(name, _)| name)))
        {
            let message = format!("a `{name}` block is shown as code, and is not checked");
            self.log.push(
                Diagnostic::warning(message)
                    .at(span.clone())
                    .with_hint(hint),
            );
        }
        None
    }

    fn define(
        &mut self,
        text: &str,
        place: &dyn Fn(usize) -> usize,
        kind: Kind,
        span: &Span,
    ) -> Option<Target> {
        let sort = Sort::Shown(kind);
        let parsed = yaml::parse(self.document, text, place);
        let definition = parsed.map_err(|error| {
            self.log.push(error);
            self.declarations.ids.lose_all_in(text);
        });
        let (id, definition) = definition.ok()?.take("id");
        let index = match id
            .as_ref()
            .and_then(|id| Some((fields::text(id, self.log)?, id)))
        {
            Some((id, place)) => {
                self.declarations
                    .declare(id.trim(), sort, place.span(), definition, self.log)
            }
            None => {
                let counted = if kind == Kind::Chart {
                    Kind::Figure
                } else {
                    kind
                };
                let number = self.unnamed.entry(counted).or_default();
                *number += 1;
                let stem = slug(&format!("{} {} {number}", self.stem, sort.noun()));
                self.declarations
                    .declare_unnamed(stem, sort, span.clone(), definition)
            }
        };
        Some(Target::Definition(kind, index))
    }
}

/// Turns references into splices, once the whole book is known.
pub struct Resolver<'a> {
    pub book: &'a Book,
    pub folder: &'a Folder,
    pub sources: &'a Sources<'a>,
    pub declarations: &'a Declarations,
    pub pages: &'a BTreeSet<String>,
    pub log: &'a Log,
    /// Files that a lone page links to.
    pub neighbours: Vec<(String, PathBuf)>,
}

impl Resolver<'_> {
    pub fn splices(&mut self, page: &str, references: Vec<Reference>) -> Vec<Splice> {
        let splice = |Reference { span, target }| {
            let range = span.range.clone();
            // A block that defines a hidden item is withheld with it.
            let is_definition = matches!(target, Target::Definition(..));
            let filling = self.filling(page, target, span.clone())?;
            if !is_definition {
                self.guard(page, &filling, span);
            }
            Some(Splice { range, filling })
        };
        references.into_iter().filter_map(splice).collect()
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
                (page, is_hidden_tour || hidden.pages.contains(page))
            }
            Filling::Nothing => return,
        };
        if is_hidden && !hidden.pages.contains(page) {
            hidden::refuse(name, span, self.log);
        }
    }

    fn ids(&self) -> &Ids {
        &self.declarations.ids
    }

    fn filling(&mut self, page: &str, target: Target, span: Span) -> Option<Filling> {
        let block = |kind, id| Filling::Block(ItemRef { kind, id });
        match target {
            Target::Block(kind, id, span) => {
                let is_sound = self.ids().check(&id, Sort::Shown(kind), span, self.log);
                is_sound.then(|| block(kind, id))
            }
            Target::Definition(kind, index) => {
                Some(block(kind, self.declarations.items[index].id.clone()))
            }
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
        if file.as_ref().is_some_and(|file| hidden.has_file(file)) && !hidden.pages.contains(page) {
            return hidden::refuse(address, span, self.log);
        }
        if file.as_ref().is_some_and(|file| self.sources.is_read(file)) {
            let message =
                format!("`{address}` is read by a tour or collection, so it is not copied");
            let warning = Diagnostic::warning(message).at(span);
            return self
                .log
                .push(warning.with_hint("link to the tour, as in `[text](@id)`"));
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
