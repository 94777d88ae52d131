//! The pipeline from a content folder to an output folder.

mod folder;
mod manifest;
mod output;
mod overrides;
mod pdflatex;

use std::path::Path;

pub use output::{Output, resolved};
pub use overrides::folder as templates_folder;

use crate::book::{Body, Book};
use crate::budget::Budget;
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Cached, Standing};
use crate::publish::{Assets, Published};
use crate::site::{self, Site, Templates};
use crate::{files, report};

const MOST_ASSET_MEGABYTES: u64 = 512;

/// Everything that a build reads. It is read first, so that a mistake costs no search.
pub struct Inputs {
    book: Book,
    cached: Cached,
    templates: Templates,
    /// The text of the book's own templates.
    overrides: Vec<String>,
    assets: Assets,
}

/// What a build makes only when it is asked to.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub solutions: bool,
    pub latex: bool,
}

/// A checked book and its pages, not yet on disk.
pub struct RenderedBook {
    /// How the whole book stood, hidden items too. These three are for the author alone.
    pub standing: Standing,
    pub summary: String,
    pub diagnostics: Vec<Diagnostic>,
    published: Published,
    site: Site,
    pdf: Option<Vec<u8>>,
}

impl Inputs {
    /// Reads a book, and the templates beside it. Every independent mistake is reported.
    pub fn read(content: &Path, budget: &Budget, cache: Cache) -> Result<Self, Vec<Diagnostic>> {
        let cached = Cached::new(content, cache).map_err(|error| vec![error])?;
        let sources = overrides::read(content);
        let texts = sources.iter().flat_map(|it| it.values());
        let overrides = texts.map(|source| source.text.clone()).collect();
        let templates = sources.and_then(Templates::new);
        let (book, templates) = match (evaluate::load(content, budget, &cached), templates) {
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
            cached,
            templates,
            overrides,
        })
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        [&self.book.warnings[..], &self.templates.warnings].concat()
    }

    /// Checks the book and makes its pages. Hidden things are checked either way.
    pub fn render(self, budget: &Budget, extras: Extras) -> Result<RenderedBook, Vec<Diagnostic>> {
        let mut results = evaluate::evaluate(&self.book, budget, &self.cached)?;
        if extras.solutions {
            results.solutions = evaluate::solutions(&self.book, budget, &self.cached);
        }
        let (standing, summary) = (results.standing, report::summary(&results));
        let findings = std::mem::take(&mut results.diagnostics);
        let had_prose = (self.book.pages.iter()).any(|it| matches!(it.body, Body::Prose { .. }));
        let published = Published::new(
            self.book,
            results,
            self.assets,
            &self.overrides,
            extras.solutions,
        );
        let threads = budget.start().threads();
        let mut site = site::render(&published, &self.templates, extras.latex, threads)?;
        let mut diagnostics = [std::mem::take(&mut site.warnings), findings].concat();
        if had_prose && published.book().pages.is_empty() {
            let warning = Diagnostic::warning("every page of this book is hidden");
            diagnostics.push(warning.with_hint("`tourbook build --solutions` publishes them"));
        }
        diagnostics.extend(site.paper.iter_mut().flat_map(|it| it.warnings.drain(..)));
        Ok(RenderedBook {
            standing,
            summary,
            diagnostics,
            published,
            site,
            pdf: None,
        })
    }
}

impl RenderedBook {
    /// Typesets its LaTeX, if it has any.
    pub fn add_pdf(&mut self, budget: &Budget) -> Result<(), Diagnostic> {
        let typeset = |paper| pdflatex::typeset(paper, budget);
        self.pdf = self.site.paper.as_ref().map(typeset).transpose()?;
        Ok(())
    }

    /// Brings the output up to date, or refuses before changing any of it.
    pub fn publish(&self, output: &Output) -> Result<(), Vec<Diagnostic>> {
        let report = report::published_json(&self.published);
        // These are in the root's manifest, so that `latex/` holds only what a journal is sent,
        // and so that a build without them leaves none behind that shows what is now hidden.
        let latex = self.site.paper.iter().flat_map(|paper| &paper.files);
        let latex = Vec::from_iter(latex.map(|(name, bytes)| (format!("latex/{name}"), bytes)));
        let root = (latex
            .iter()
            .map(|(name, bytes)| (name.as_str(), &bytes[..])))
        .chain(self.pdf.as_deref().map(|pdf| ("book.pdf", pdf)))
        .chain([("report.json", report.as_bytes())]);
        output.write(&[
            ("html", self.html()),
            ("markdown", self.with_assets(&self.site.markdown)),
            ("", root.collect()),
        ])
    }

    /// The files of the site, by their path from its root.
    pub fn html(&self) -> folder::Wanted<'_> {
        self.with_assets(&self.site.html)
    }

    fn with_assets<'a>(&'a self, pages: &'a site::Files) -> folder::Wanted<'a> {
        let pages = pages.iter().map(|(name, text)| (name, &text[..]));
        let assets = (self.published.assets().iter()).map(|(name, bytes)| (name, &bytes[..]));
        (pages.chain(assets))
            .map(|(name, bytes)| (name.as_str(), bytes))
            .collect()
    }
}
