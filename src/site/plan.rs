//! What must be known before any page is written: the pages, their titles, and where items are.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use pulldown_cmark::Parser;

use super::link::Link;
use super::model::Fill;
use super::outline::{Opening, plain};
use super::splice::splice;
use crate::book::{self, Body, Book, Filling, ItemRef, Kind, Task};
use crate::evaluate::Results;
use crate::words;

pub const FRONT: &str = "index";
pub const GALLERY: &str = "gallery/index";
const UNTITLED_BOOK: &str = "Knight’s tours";

/// A page to write.
#[derive(Clone, Copy)]
pub enum Stop {
    Front,
    /// By its place in [`Plan::chapters`].
    Chapter(usize),
    Gallery,
    /// By its place among the book's tours.
    Tour(usize),
    Claims,
}

/// One of the author's pages.
pub struct Chapter<'a> {
    pub page: &'a book::Page,
    pub title: String,
    pub subtitle: Option<String>,
    /// Whether the title is a heading in its prose.
    pub has_title: bool,
}

pub struct Plan<'a> {
    pub book: &'a Book,
    pub results: &'a Results,
    pub title: &'a str,
    pub front: Option<Chapter<'a>>,
    /// In reading order.
    pub chapters: Vec<Chapter<'a>>,
    pub claims_page: String,
    pub stylesheet: String,
    pub picture_folder: String,
    certificate_folder: String,
    /// In reading order: the page that first shows an item, and its title.
    places: IndexMap<&'a ItemRef, (&'a str, String)>,
    /// For each puzzle that is a part, a puzzle that it is part of.
    wholes: HashMap<&'a str, &'a str>,
}

impl<'a> Plan<'a> {
    pub fn new(book: &'a Book, results: &'a Results) -> Self {
        let title = book.title.as_deref().unwrap_or(UNTITLED_BOOK);
        let mut chapters: Vec<_> = (book.pages.iter())
            .map(|page| Chapter::new(page, results, title))
            .collect();
        let mut places = IndexMap::new();
        for Chapter { page, title, .. } in &chapters {
            for item in shown(book, page) {
                (places.entry(item)).or_insert_with(|| (page.name.as_str(), title.clone()));
            }
        }
        let front = chapters.iter().position(|it| it.page.name == FRONT);
        let taken = top_names(book);
        Self {
            book,
            results,
            title,
            front: front.map(|index| chapters.remove(index)),
            chapters,
            claims_page: free_name("claims", &taken),
            stylesheet: free_name("tourbook", &taken) + ".css",
            picture_folder: free_name("pictures", &taken),
            certificate_folder: free_name("certificates", &taken),
            places,
            wholes: (book.puzzles.keys())
                .flat_map(|id| parts(book, id).iter().map(move |part| (&**part, &**id)))
                .collect(),
        }
    }

    pub fn certificate_file(&self, claim: &str) -> String {
        format!("{}/{claim}.json", self.certificate_folder)
    }

    pub fn stops(&self) -> Vec<Stop> {
        ([Stop::Front, Stop::Gallery, Stop::Claims].into_iter())
            .chain((0..self.chapters.len()).map(Stop::Chapter))
            .chain((0..self.book.tours.len()).map(Stop::Tour))
            .collect()
    }

    /// The title of the first of the author's pages to show an item.
    pub fn shown_in(&self, item: &ItemRef) -> Option<&str> {
        self.places.get(item).map(|(_, title)| title.as_str())
    }

    /// The way to an item. What no page shows is in the gallery or on the page of claims.
    pub fn link(&self, from: &str, item: &ItemRef) -> Link {
        match self.places.get(item) {
            Some((page, _)) => Link::new(from, page, Some(&anchor(item))),
            None if let Some(whole) = self.wholes.get(&*item.id) => {
                self.link(from, &self::item(Kind::Puzzle, whole))
            }
            None if item.kind == Kind::Collection => Link::new(from, GALLERY, None),
            None if item.kind == Kind::Tour => Link::new(from, &tour_page(&item.id), None),
            None => Link::new(from, &self.claims_page, Some(&anchor(item))),
        }
    }

    /// The id of every claim, in the order in which a reader meets them.
    pub fn claims(&self) -> Vec<&str> {
        let mut ids: Vec<_> = self.book.claims.keys().map(String::as_str).collect();
        let place = |id: &&str| self.places.get_index_of(&item(Kind::Claim, id));
        ids.sort_by_cached_key(|id| place(id).unwrap_or(usize::MAX));
        ids
    }

    /// The claims, constructions, figures and puzzles that no page shows.
    pub fn unshown(&self) -> Vec<ItemRef> {
        let book = self.book;
        (book.claims.keys().map(|id| item(Kind::Claim, id)))
            .chain((book.constructions.keys()).map(|id| item(Kind::Construction, id)))
            .chain(book.figures.keys().map(|id| item(Kind::Figure, id)))
            .chain(book.charts.keys().map(|id| item(Kind::Chart, id)))
            .chain(book.puzzles.keys().map(|id| item(Kind::Puzzle, id)))
            .filter(|item| !self.places.contains_key(item) && !self.wholes.contains_key(&*item.id))
            .collect()
    }
}

impl<'a> Chapter<'a> {
    fn new(page: &'a book::Page, results: &Results, book_title: &str) -> Self {
        let (title, subtitle) = match &page.body {
            Body::Listing { title, .. } => (title.clone(), None),
            Body::Prose { source, splices } => opening(&source.text, splices, results),
        };
        let untitled = || match page.name.as_str() {
            FRONT => book_title.into(),
            name => title_from_name(name.rsplit('/').next().unwrap_or(name)),
        };
        Self {
            page,
            has_title: title.is_some() && matches!(page.body, Body::Prose { .. }),
            title: (title.filter(|title| !title.is_empty())).unwrap_or_else(untitled),
            subtitle,
        }
    }
}

/// The title and subtitle of some prose, with their values filled in.
fn opening(
    markdown: &str,
    splices: &[book::Splice],
    results: &Results,
) -> (Option<String>, Option<String>) {
    let values = splices.iter().filter_map(|it| match &it.filling {
        Filling::Value { claim } => Some((it.range.clone(), value(results, claim))),
        _ => None,
    });
    let text = splice(markdown, &values.collect::<Vec<_>>(), "", |_, _| {
        String::new()
    });
    let events: Vec<_> = Parser::new_ext(&text, book::markdown_options()).collect();
    let words = |range: std::ops::Range<usize>| plain(&events[range]);
    Opening::find(&events).map_or((None, None), |opening| {
        (Some(words(opening.title)), opening.subtitle.map(words))
    })
}

/// What stands for `{{ claim }}`.
pub fn value(results: &Results, claim: &str) -> Fill {
    let result = &results.claims[claim];
    match &result.value {
        Some(value) => Fill::Value(value.in_words()),
        None => Fill::NoValue(result.verdict.to_string()),
    }
}

/// The ids of a puzzle's parts. Other items have none.
fn parts<'a>(book: &'a Book, id: &str) -> &'a [String] {
    match book.puzzles.get(id).map(|puzzle| &puzzle.task) {
        Some(Task::Parts(parts)) => parts,
        _ => &[],
    }
}

/// The items of a listing, less those that are shown there as parts of a puzzle.
pub fn listed<'a>(book: &Book, items: &'a [ItemRef]) -> Vec<&'a ItemRef> {
    let parts: HashSet<_> = items.iter().flat_map(|it| parts(book, &it.id)).collect();
    items.iter().filter(|it| !parts.contains(&it.id)).collect()
}

fn shown<'a>(book: &Book, page: &'a book::Page) -> Vec<&'a ItemRef> {
    match &page.body {
        Body::Listing { items, .. } => listed(book, items),
        Body::Prose { splices, .. } => (splices.iter())
            .filter_map(|splice| match &splice.filling {
                Filling::Block(item) => Some(item),
                _ => None,
            })
            .collect(),
    }
}

/// The author's names at the top of the book, without endings. Some disks ignore letter case.
fn top_names(book: &Book) -> HashSet<String> {
    let pages = book.pages.iter().map(|page| &page.name);
    (pages.chain(book.assets.keys()))
        .filter_map(|name| name.split(['/', '.']).next())
        .map(str::to_lowercase)
        .collect()
}

fn free_name(wanted: &str, taken: &HashSet<String>) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken.contains(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

pub fn item(kind: Kind, id: &str) -> ItemRef {
    let id = id.into();
    ItemRef { kind, id }
}

pub fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Tour => "tour",
        Kind::Construction => "construction",
        Kind::Claim => "claim",
        Kind::Figure => "figure",
        Kind::Chart => "chart",
        Kind::Puzzle => "puzzle",
        Kind::Collection => "collection",
    }
}

pub fn anchor(item: &ItemRef) -> String {
    format!("{}-{}", noun(item.kind), item.id)
}

pub fn tour_page(id: &str) -> String {
    format!("gallery/{id}")
}

/// `Four rows` for `four-rows`.
pub fn title_from_name(name: &str) -> String {
    let mut title = words::sentence(&name.replace(['-', '_'], " "));
    title.pop();
    title
}
