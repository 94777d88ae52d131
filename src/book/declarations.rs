//! What the files declare, before any item is read: ids, titles and the book's own keys.

use std::sync::Arc;

use super::fields::{self, Fields, Vocabulary};
use super::ids::{Ids, Sort};
use super::log::Log;
use super::origin::{Document, Value};
use super::{Body, ItemRef, Kind, Origin, formulas, front_matter, yaml};
use crate::diagnostic::Span;
use crate::mistake::Mistake;

pub const FILE: Vocabulary = Vocabulary {
    noun: "a YAML file",
    keys: &[
        "format book title boards tours constructions claims figures charts puzzles collections",
    ],
};

pub const BOOK: Vocabulary = Vocabulary {
    noun: "`book`",
    keys: &["title url lang bibliography pages hidden workbench"],
};

const SECTIONS: [(&str, Sort); 8] = [
    ("boards", Sort::Board),
    ("tours", Sort::Shown(Kind::Tour)),
    ("constructions", Sort::Shown(Kind::Construction)),
    ("claims", Sort::Shown(Kind::Claim)),
    ("figures", Sort::Shown(Kind::Figure)),
    ("charts", Sort::Shown(Kind::Chart)),
    ("puzzles", Sort::Shown(Kind::Puzzle)),
    ("collections", Sort::Shown(Kind::Collection)),
];

/// An item that has not been read yet.
pub struct Declaration {
    pub id: String,
    pub sort: Sort,
    pub origin: Origin,
    /// False if its id was taken. It is still read, for its mistakes.
    pub is_kept: bool,
}

/// The `book` key.
pub struct Settings {
    span: Span,
    pub title: Option<String>,
    pub url: Option<String>,
    pub lang: Option<String>,
    pub omits_workbench: bool,
    /// The `.bib` files. Without the key, nothing is a citation.
    pub bibliography: Option<Vec<(String, Origin)>>,
    pub pages: Vec<(String, Origin)>,
    pub hidden: Vec<(String, Origin)>,
}

#[derive(Default)]
pub struct Declarations {
    pub ids: Ids,
    pub items: Vec<Declaration>,
    pub settings: Option<Settings>,
    /// The items whose ids are still to be generated, and their places.
    unnamed: Vec<(usize, Span)>,
}

impl Declarations {
    /// Returns the item's index.
    pub fn declare(
        &mut self,
        id: &str,
        sort: Sort,
        span: Span,
        origin: Origin,
        log: &Log,
    ) -> usize {
        let is_kept = self.ids.declare(id, sort, span, log);
        let id = id.to_owned();
        self.items.push(Declaration {
            id,
            sort,
            origin,
            is_kept,
        });
        self.items.len() - 1
    }

    /// Like [`Self::declare`], for an item whose id will be `stem` if that stays free.
    pub fn declare_unnamed(
        &mut self,
        stem: String,
        sort: Sort,
        span: Span,
        origin: Origin,
    ) -> usize {
        self.unnamed.push((self.items.len(), span));
        self.items.push(Declaration {
            id: stem,
            sort,
            origin,
            is_kept: true,
        });
        self.items.len() - 1
    }

    /// Generates ids last of all, so that none takes one that an author chose.
    pub fn name_the_rest(&mut self) {
        for (index, span) in self.unnamed.drain(..) {
            let item = &mut self.items[index];
            item.id = self.ids.generate(&item.id, item.sort, span);
        }
    }

    pub fn of(&self, sort: Sort) -> impl Iterator<Item = &Declaration> {
        self.items.iter().filter(move |item| item.sort == sort)
    }

    /// Declares a YAML file's items, and returns the page that it makes by itself, if any.
    pub fn read_file(&mut self, document: &Arc<Document>, log: &Log) -> Option<Body> {
        let (text, first) = (&document.source.text, self.items.len());
        let root = yaml::parse(document, text, &|offset| offset).map_err(|error| log.push(error));
        if root
            .as_ref()
            .is_ok_and(|root| matches!(root.value(), Value::Empty))
        {
            return None;
        }
        let Some(mut fields) = root.ok().and_then(|root| Fields::open(&root, &FILE, log)) else {
            self.ids.lose_all_in(text);
            // The page is kept, so that links to it are no further mistakes.
            return Some(Body::Listing {
                title: None,
                items: Vec::new(),
            });
        };
        fields.parse("format", check_format);
        self.read_settings(&mut fields);
        let has_strays = self.read_sections(&fields);
        let shown = |item: &Declaration| match item.sort {
            Sort::Shown(kind) => Some(ItemRef {
                kind,
                id: item.id.clone(),
            }),
            Sort::Board => None,
        };
        let items: Vec<ItemRef> = self.items[first..].iter().filter_map(shown).collect();
        formulas::check(&fields.origin.key("title"), false, log);
        let title = fields.text("title");
        (fields.mentions("title") || has_strays || !items.is_empty())
            .then_some(Body::Listing { title, items })
    }

    /// Returns whether a key that is refused may hold items.
    fn read_sections(&mut self, fields: &Fields) -> bool {
        let mut has_strays = false;
        for section in fields.origin.entries() {
            let name = section.name();
            let is_first = (fields.get(name))
                .is_some_and(|first| first.key_span().range == section.key_span().range);
            let sort = SECTIONS
                .iter()
                .find(|(key, _)| *key == name)
                .map(|&(_, sort)| sort);
            let entries = sort.filter(|_| is_first).and_then(|sort| {
                Some((
                    sort,
                    fields::entries(&section, &format!("each {}", sort.noun()), fields.log)?,
                ))
            });
            if let Some((sort, entries)) = entries {
                for (entry, _) in entries {
                    self.declare(
                        entry.name(),
                        sort,
                        entry.key_span(),
                        entry.clone(),
                        fields.log,
                    );
                }
            } else if sort.is_some() || !is_first {
                has_strays = true;
                self.ids.lose(name);
                for holder in section.elements().chain([section.clone()]) {
                    holder
                        .entries()
                        .for_each(|entry| self.ids.lose(entry.name()));
                }
            }
        }
        has_strays
    }

    fn read_settings(&mut self, file: &mut Fields) {
        let log = file.log;
        let Some(mut fields) = file.read("book", |book| Fields::open(book, &BOOK, log)) else {
            return;
        };
        let settings = Settings {
            span: fields.origin.key_span(),
            title: fields.text("title"),
            url: fields.parse("url", parse_url),
            lang: fields.parse("lang", front_matter::language),
            omits_workbench: fields.parse("workbench", super::fields::truth) == Some(false),
            bibliography: fields.list("bibliography"),
            pages: fields.list("pages").unwrap_or_default(),
            hidden: fields.list("hidden").unwrap_or_default(),
        };
        match &self.settings {
            None => self.settings = Some(settings),
            Some(Settings { span: first, .. }) => {
                let hint = format!(
                    "the other is at {}:{}; keep one",
                    first.source.name,
                    first.line()
                );
                log.error(settings.span, "`book` is given twice in this book", hint);
            }
        }
    }
}

fn parse_url(text: &str) -> Result<String, Mistake> {
    let url = text.trim();
    let rest = (url.strip_prefix("https://")).or_else(|| url.strip_prefix("http://"));
    let is_foreign = |letter: char| letter.is_whitespace() || "?#".contains(letter);
    match rest {
        Some(rest) if !rest.is_empty() && !rest.contains(is_foreign) => {
            Ok(format!("{}/", url.trim_end_matches('/')))
        }
        _ => Err(
            Mistake::new(format!("`{url}` is not the address of a site")).with_hint(
                "give the whole address of its folder, as in `https://example.org/tours/`",
            ),
        ),
    }
}

fn check_format(text: &str) -> Result<(), Mistake> {
    if text == "1" {
        return Ok(());
    }
    Err(
        Mistake::new(format!("`{text}` is not a format that this version reads"))
            .with_hint("write `format: 1`, or use a newer tourbook"),
    )
}
