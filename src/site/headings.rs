//! The ids of headings. They are GitHub's, so that one link serves both formats.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::Event;

use super::model::{Document, PageBlock};
use super::outline::words;

/// The id of the text of a page, unless a heading has it.
const MAIN: &str = "main";

/// The names that a link may use for one heading.
pub struct Anchors {
    /// GitHub's, unless that is empty or belongs to an item on the page.
    pub id: String,
    /// The id that version 0.1 gave it, if that is another. Published links may use it.
    pub former: Option<String>,
    github: String,
}

impl Anchors {
    /// Those that GitHub does not make by itself.
    pub fn unknown_to_github(&self) -> impl Iterator<Item = &String> {
        let names = std::iter::once(&self.id).chain(&self.former);
        names.filter(|&name| *name != self.github)
    }
}

/// Names the headings of one page, in order.
pub struct Headings {
    ids: Slugs,
    former: Slugs,
    github: Slugs,
}

impl Headings {
    pub fn of(document: &Document) -> Self {
        let blocks = || document.all_blocks().filter_map(PageBlock::anchor);
        let items = || blocks().chain(document.labels());
        Self {
            ids: Slugs::avoiding(items()),
            former: Slugs::avoiding(items().chain([MAIN])),
            github: Slugs::default(),
        }
    }

    pub fn name(&mut self, heading: &[Event]) -> Anchors {
        let stem = slug(&words(heading, str::to_owned), |letter| {
            // Letters, their marks and decimal digits are just what identifiers are made of.
            unicode_ident::is_xid_continue(letter) && letter != '·'
        });
        let id = self.ids.take(or_section(&stem));
        let former = words(heading, |tex| tex.replace("\\times", "×"));
        let former = slug(&former, char::is_alphanumeric);
        let former = self.former.take(or_section(&former));
        Anchors {
            id,
            former: self.ids.taken.insert(former.clone()).then_some(former),
            github: self.github.take(&stem),
        }
    }

    /// The id for the text of the page. No heading's has a capital.
    pub fn main_id(&self) -> &'static str {
        match self.ids.taken.contains(MAIN) {
            true => "Main",
            false => MAIN,
        }
    }
}

fn slug(heading: &str, is_kept: fn(char) -> bool) -> String {
    let mut slug = heading.to_lowercase().replace(' ', "-");
    slug.retain(|letter| is_kept(letter) || "-_".contains(letter));
    slug
}

fn or_section(stem: &str) -> &str {
    if stem.is_empty() { "section" } else { stem }
}

/// Numbers the names that are asked for more than once.
#[derive(Default)]
struct Slugs {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Slugs {
    fn avoiding<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self {
            taken: taken.map(String::from).collect(),
            repeats: HashMap::new(),
        }
    }

    fn take(&mut self, stem: &str) -> String {
        let repeats = self.repeats.entry(stem.into()).or_default();
        let mut slug = stem.to_owned();
        while !self.taken.insert(slug.clone()) {
            *repeats += 1;
            slug = format!("{stem}-{repeats}");
        }
        slug
    }
}
