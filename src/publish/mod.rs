//! What readers get of a checked book. This alone decides it, and writers are given nothing else.

mod files;
mod pages;

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::book::{Book, Hidden, Origin, Task};
use crate::evaluate::Results;

/// The contents of the files to copy, by their path in the book.
pub type Assets = BTreeMap<String, Vec<u8>>;

/// A book, its results and its files, less all that its readers are not to see.
pub struct Published {
    book: Book,
    results: Results,
    assets: Assets,
}

impl Published {
    /// `templates` holds the text of the book's own templates, which may need some of its files.
    pub fn new(
        mut book: Book,
        mut results: Results,
        mut assets: Assets,
        templates: &[String],
        with_solutions: bool,
    ) -> Self {
        let mut hidden = std::mem::take(&mut book.hidden);
        if with_solutions {
            hidden = Hidden::default();
        } else {
            results.solutions.clear();
        }
        let cut = pages::withhold(&mut book.pages, &hidden);
        files::withhold(&mut assets, &book, &hidden, &cut, templates);
        book.assets.retain(|file, _| assets.contains_key(file));
        Self {
            book: visible_items(book, &hidden),
            results: visible_results(results, &hidden),
            assets,
        }
    }

    /// Its items have no origins. Where a puzzle names something hidden, the id is empty.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// They have no diagnostics, and their standing is not set: both are for the author.
    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }
}

/// No `..` here or below: a new field does not compile until it is decided what readers get of it.
fn visible_items(book: Book, hidden: &Hidden) -> Book {
    let mut book = Book {
        title: book.title,
        url: book.url,
        lang: book.lang,
        omits_workbench: book.omits_workbench,
        pages: book.pages,
        tours: visible(book.tours, hidden),
        constructions: visible(book.constructions, hidden),
        claims: visible(book.claims, hidden),
        figures: visible(book.figures, hidden),
        charts: visible(book.charts, hidden),
        puzzles: visible(book.puzzles, hidden),
        practices: visible(book.practices, hidden),
        drills: visible(book.drills, hidden),
        collections: visible(book.collections, hidden),
        hidden: Hidden::default(),
        assets: book.assets,
        warnings: Vec::new(),
    };
    for collection in book.collections.values_mut() {
        collection.tours.retain(|id| !hidden.has(id));
    }
    for puzzle in book.puzzles.values_mut() {
        let named = match &mut puzzle.task {
            Task::Tour(_) => &mut [],
            Task::Value { claim } => std::slice::from_mut(claim),
            Task::Parts(parts) => &mut parts[..],
        };
        (named.iter_mut().filter(|id| hidden.has(id))).for_each(String::clear);
    }
    // An origin leads to the whole of its file.
    let nowhere = Origin::nowhere();
    book.origins_mut().for_each(|it| *it = nowhere.clone());
    book
}

fn visible_results(mut results: Results, hidden: &Hidden) -> Results {
    results.checks.retain(|check| !hidden.has(&check.id));
    Results {
        tours: visible(results.tours, hidden),
        constructions: visible(results.constructions, hidden),
        claims: visible(results.claims, hidden),
        collections: visible(results.collections, hidden),
        figures: visible(results.figures, hidden),
        charts: visible(results.charts, hidden),
        questions: visible(results.questions, hidden),
        solutions: visible(results.solutions, hidden),
        practices: visible(results.practices, hidden),
        checks: results.checks,
        diagnostics: Vec::new(),
        standing: Default::default(),
    }
}

fn visible<T>(mut items: IndexMap<String, T>, hidden: &Hidden) -> IndexMap<String, T> {
    items.retain(|id, _| !hidden.has(id));
    items
}
