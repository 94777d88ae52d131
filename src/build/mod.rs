//! The pipeline from a content folder to an output folder.

mod folder;
mod manifest;
mod output;
mod overrides;

use std::collections::BTreeMap;
use std::path::Path;

pub use output::Output;
pub use overrides::folder as templates_folder;

use crate::book::Book;
use crate::budget::Budget;
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Kept, Results};
use crate::site::{self, Site, Templates};
use crate::{files, report};

const MOST_ASSET_MEGABYTES: u64 = 512;

/// Everything that a build reads. It is read first, so that a mistake costs no search.
pub struct Inputs {
    book: Book,
    kept: Kept,
    templates: Templates,
    assets: BTreeMap<String, Vec<u8>>,
}

/// A checked book and its pages, not yet on disk.
pub struct Edition {
    /// Of the items that are published.
    pub results: Results,
    /// How the whole book stood, hidden items too.
    pub summary: String,
    pub site: Site,
    assets: BTreeMap<String, Vec<u8>>,
}

impl Inputs {
    /// Reads a book, and the templates beside it. Every independent mistake is reported.
    pub fn read(content: &Path, budget: &Budget, cache: Cache) -> Result<Self, Vec<Diagnostic>> {
        let kept = Kept::new(content, cache).map_err(|error| vec![error])?;
        let templates = overrides::read(content).and_then(Templates::new);
        let (book, templates) = match (evaluate::load(content, budget, &kept), templates) {
            (Ok(book), Ok(templates)) => (book, templates),
            (book, templates) => {
                return Err(book
                    .err()
                    .into_iter()
                    .chain(templates.err())
                    .flatten()
                    .collect());
            }
        };
        let assets = book.assets.iter().map(|(name, path)| {
            Ok((
                name.clone(),
                files::read(path, MOST_ASSET_MEGABYTES, "a file to copy")?,
            ))
        });
        let assets = assets.collect::<Result<_, Diagnostic>>();
        Ok(Self {
            assets: assets.map_err(|error| vec![error])?,
            book,
            kept,
            templates,
        })
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        [&self.book.warnings[..], &self.templates.warnings].concat()
    }

    /// Checks the book and makes its pages. Hidden things are checked either way.
    pub fn edition(
        mut self,
        budget: &Budget,
        with_solutions: bool,
    ) -> Result<Edition, Vec<Diagnostic>> {
        let mut results = evaluate::evaluate(&self.book, budget, &self.kept)?;
        let summary = report::summary(&results);
        if !with_solutions {
            results.withhold(&self.book.hidden);
            self.book.withhold();
            self.assets
                .retain(|name, _| self.book.assets.contains_key(name));
        }
        let threads = budget.start().threads();
        Ok(Edition {
            site: site::render(&self.book, &results, &self.templates, threads)?,
            results,
            summary,
            assets: self.assets,
        })
    }
}

impl Edition {
    /// Brings the output up to date, or refuses before changing any of it.
    pub fn publish(&self, output: &Output) -> Result<(), Vec<Diagnostic>> {
        let report = report::json(&self.results);
        output.write(&[
            ("html", self.html()),
            ("markdown", self.with_assets(&self.site.markdown)),
            ("", [("report.json", report.as_bytes())].into()),
        ])
    }

    /// The files of the site, by their path from its root.
    pub fn html(&self) -> folder::Wanted<'_> {
        self.with_assets(&self.site.html)
    }

    fn with_assets<'a>(&'a self, pages: &'a site::Files) -> folder::Wanted<'a> {
        let pages = pages.iter().map(|(name, text)| (name, &text[..]));
        let assets = self.assets.iter().map(|(name, bytes)| (name, &bytes[..]));
        (pages.chain(assets))
            .map(|(name, bytes)| (name.as_str(), bytes))
            .collect()
    }
}
