//! What must be known before any page is written: the pages, their titles, and where items are.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use indexmap::IndexMap;
use pulldown_cmark::Parser;
use rayon::prelude::*;

use super::gallery_order::GalleryOrder;
use super::link::Link;
use super::model::{Fill, NamedLink};
use super::numbering::Numbering;
use super::outline::{Opening, plain};
use super::picture::Picture;
use super::preview;
use super::splice::splice;
use crate::book::{self, Body, Book, Filling, ItemRef, Kind, inline};
use crate::evaluate::Results;
use crate::tour::Path;
use crate::words;

pub const FRONT: &str = "index";
pub const GALLERY: &str = "gallery/index";
const UNTITLED_BOOK: &str = "Knight’s tours";

/// A page to write.
#[derive(Clone, Copy)]
pub enum PageKind {
    Front,
    /// By its place in [`SitePlan::chapters`].
    Chapter(usize),
    /// By its place among the gallery's pages.
    Gallery(usize),
    /// By its place in the gallery.
    Tour(usize),
    Claims,
    Puzzles,
    Search,
    Workbench,
}

/// One of the author's pages.
pub struct Chapter<'a> {
    pub page: &'a book::Page,
    pub title: String,
    pub subtitle: Option<String>,
    /// Whether the title is a heading in its prose.
    pub has_title: bool,
}

/// Where an item is first shown.
struct Place<'a> {
    page: &'a str,
    title: String,
    /// `Figure 3`.
    label: Option<String>,
}

pub struct SitePlan<'a> {
    pub book: &'a Book,
    pub results: &'a Results,
    pub title: &'a str,
    pub front: Option<Chapter<'a>>,
    /// In reading order.
    pub chapters: Vec<Chapter<'a>>,
    pub gallery: GalleryOrder<'a>,
    /// The tours in the book's picture.
    pub preview: Vec<&'a Path>,
    /// The picture of each tour that both a write-up and its own page show.
    pub drawn: HashMap<&'a str, OnceLock<Result<Picture, String>>>,
    pub claims_page: String,
    pub puzzles_page: String,
    pub search_page: String,
    pub workbench_page: String,
    pub stylesheet: String,
    pub script_folder: String,
    pub picture_folder: String,
    certificate_folder: String,
    /// In reading order.
    places: IndexMap<&'a ItemRef, Place<'a>>,
    /// For each puzzle that is a part, a puzzle that it is part of.
    wholes: HashMap<&'a str, &'a str>,
}

impl<'a> SitePlan<'a> {
    pub fn new(book: &'a Book, results: &'a Results) -> Self {
        let title = book.title.as_deref().unwrap_or(UNTITLED_BOOK);
        let mut chapters: Vec<_> = (book.pages.par_iter())
            .map(|page| Chapter::new(page, results, title))
            .collect();
        let mut places = IndexMap::<&ItemRef, _>::new();
        for Chapter { page, title, .. } in &chapters {
            let mut numbering = Numbering::new(book, results);
            for item in shown(book, page) {
                let label = numbering.label(item);
                places.entry(item).or_insert_with(|| Place {
                    page: &page.name,
                    title: title.clone(),
                    label,
                });
            }
        }
        let front = chapters.iter().position(|it| it.page.name == FRONT);
        let taken = top_names(book);
        let gallery = GalleryOrder::new(book, results);
        Self {
            book,
            results,
            title,
            front: front.map(|index| chapters.remove(index)),
            chapters,
            preview: preview::tours(&gallery),
            gallery,
            drawn: (places.keys().filter(|item| item.kind == Kind::Tour))
                .map(|item| (item.id.as_str(), OnceLock::new()))
                .collect(),
            claims_page: free_name("claims", &taken),
            puzzles_page: free_name("puzzles", &taken),
            search_page: free_name("search", &taken),
            workbench_page: free_name("workbench", &taken),
            script_folder: free_name("tourbook", &taken),
            stylesheet: free_name("tourbook", &taken) + ".css",
            picture_folder: free_name("pictures", &taken),
            certificate_folder: free_name("certificates", &taken),
            places,
            wholes: (book.puzzles.keys())
                .flat_map(|id| parts(book, id).iter().map(move |part| (&**part, &**id)))
                .collect(),
        }
    }

    pub fn has_puzzles(&self) -> bool {
        let book = self.book;
        book.puzzles.len() + book.practices.len() + book.drills.len() > 0
    }

    pub fn preview_file(&self) -> Option<String> {
        (!self.preview.is_empty()).then(|| format!("{}/preview.png", self.script_folder))
    }

    pub fn certificate_file(&self, claim: &str) -> String {
        format!("{}/{claim}.json", self.certificate_folder)
    }

    pub fn pages(&self) -> Vec<PageKind> {
        ([PageKind::Front].into_iter())
            .chain((0..self.chapters.len()).map(PageKind::Chapter))
            .chain([PageKind::Claims, PageKind::Search])
            .chain((!self.book.omits_workbench).then_some(PageKind::Workbench))
            .chain(self.has_puzzles().then_some(PageKind::Puzzles))
            .chain((0..self.gallery.page_count()).map(PageKind::Gallery))
            .chain((0..self.book.tours.len()).map(PageKind::Tour))
            .collect()
    }

    /// The title of the first of the author's pages to show an item.
    pub fn shown_in(&self, item: &ItemRef) -> Option<&str> {
        self.places.get(item).map(|place| place.title.as_str())
    }

    /// The words for a link that has none: `Figure 3`, with its page's title if that is another.
    pub fn reference(&self, from: &str, item: &ItemRef) -> String {
        let place = self.places.get(item);
        match place.and_then(|place| Some((place, place.label.clone()?))) {
            Some((place, label)) if place.page == from => label,
            Some((place, label)) => format!("{label} of “{}”", place.title),
            None => (self.own_title(item)).unwrap_or_else(|| title_from_name(&item.id)),
        }
    }

    pub fn tour_title(&self, id: &str) -> String {
        let title = self.book.tours[id].credit.title.clone();
        title.unwrap_or_else(|| title_from_name(id))
    }

    /// A tour's title, linked to its own page.
    pub fn tour_link(&self, from: &str, id: &str) -> NamedLink {
        NamedLink::new(self.tour_title(id), Link::new(from, &tour_page(id), None))
    }

    fn own_title(&self, ItemRef { kind, id }: &ItemRef) -> Option<String> {
        match kind {
            Kind::Tour => self.book.tours[id].credit.title.clone(),
            Kind::Construction => self.book.constructions[id].title.clone(),
            Kind::Puzzle => self.book.puzzles[id].title.clone(),
            Kind::Practice => self.book.practices[id].title.clone(),
            Kind::Drill => self.book.drills[id].title.clone(),
            Kind::Claim | Kind::Figure | Kind::Chart | Kind::Collection => None,
        }
    }

    /// The way to an item. What no page shows is on one of the generated pages.
    pub fn link(&self, from: &str, item: &ItemRef) -> Link {
        match self.places.get(item) {
            Some(place) => Link::new(from, place.page, Some(&anchor(item))),
            None if let Some(whole) = self.wholes.get(&*item.id) => {
                self.link(from, &self::item(Kind::Puzzle, whole))
            }
            None if item.kind == Kind::Collection => {
                Link::new(from, GALLERY, None).filtered("collection", &item.id)
            }
            None if item.kind == Kind::Puzzle => {
                Link::new(from, &self.puzzles_page, Some(&anchor(item)))
            }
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

    /// All that a reader can play, less the puzzles that are parts of others.
    pub fn playable(&self) -> Vec<ItemRef> {
        let book = self.book;
        let puzzles = (book.puzzles.keys()).filter(|id| !self.wholes.contains_key(id.as_str()));
        let mut items: Vec<_> = (book.practices.keys().map(|id| item(Kind::Practice, id)))
            .chain(puzzles.map(|id| item(Kind::Puzzle, id)))
            .chain(book.drills.keys().map(|id| item(Kind::Drill, id)))
            .collect();
        items.sort_by_key(|item| self.places.get_index_of(item).unwrap_or(usize::MAX));
        items
    }

    /// The claims whose values a write-up gives, each with the title of the first that does.
    pub fn quoted(&self) -> HashMap<&str, &str> {
        let mut titles = HashMap::new();
        for chapter in self.front.iter().chain(&self.chapters) {
            let Body::Prose { splices, .. } = &chapter.page.body else {
                continue;
            };
            for splice in splices {
                if let Filling::Value { claim } = &splice.filling {
                    titles.entry(&**claim).or_insert(&*chapter.title);
                }
            }
        }
        titles
    }

    /// The claims, constructions and figures that no page shows.
    pub fn unshown(&self) -> Vec<ItemRef> {
        let book = self.book;
        (book.claims.keys().map(|id| item(Kind::Claim, id)))
            .chain((book.constructions.keys()).map(|id| item(Kind::Construction, id)))
            .chain(book.figures.keys().map(|id| item(Kind::Figure, id)))
            .chain(book.charts.keys().map(|id| item(Kind::Chart, id)))
            .filter(|item| !self.places.contains_key(item))
            .collect()
    }
}

impl<'a> Chapter<'a> {
    fn new(page: &'a book::Page, results: &Results, book_title: &str) -> Self {
        let (title, subtitle) = match &page.body {
            Body::Listing { title, .. } => (title.clone(), None),
            Body::Prose { source, splices } => opening(&source.text, splices, results),
        };
        let stated = page.front.title.clone();
        let has_title = matches!(page.body, Body::Prose { .. })
            && title.is_some()
            && (stated.is_none()
                || stated.as_deref().map(inline::plain) == title.as_deref().map(inline::plain));
        let title = stated.or(title);
        let untitled = || match page.name.as_str() {
            FRONT => book_title.into(),
            name => title_from_name(name.rsplit('/').next().unwrap_or(name)),
        };
        Self {
            page,
            has_title,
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
    let words = |range: std::ops::Range<usize>| inline::literal(&plain(&events[range]));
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
    book.puzzles.get(id).map_or(&[], |it| it.task.parts())
}

/// The items of a listing, less those that are shown there as parts of a puzzle.
pub fn listed<'a>(book: &Book, items: &'a [ItemRef]) -> Vec<&'a ItemRef> {
    let parts: HashSet<_> = items.iter().flat_map(|it| parts(book, &it.id)).collect();
    items.iter().filter(|it| !parts.contains(&it.id)).collect()
}

pub fn shown<'a>(book: &Book, page: &'a book::Page) -> Vec<&'a ItemRef> {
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
        Kind::Practice => "practice",
        Kind::Drill => "drill",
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
