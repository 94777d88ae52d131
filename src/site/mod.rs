//! A checked book as pages: one model, written as HTML and as Markdown. Nothing here touches a disk.

mod compose;
mod files;
mod html;
mod items;
mod link;
mod markdown;
mod marks;
mod model;
mod outline;
mod picture;
mod plan;
mod puzzles;
mod splice;
mod tours;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use files::Files;
pub use html::Templates;
pub use marks::marks;

use crate::book::Book;
use crate::diagnostic::Diagnostic;
use crate::evaluate::Results;
use crate::proof::Certificate;
use plan::{Plan, Stop};

/// The TeX parser recurses, about once a byte in the worst formula.
const STACK_BYTES: usize = 64 << 20;
const MOST_THREADS: usize = 16;

/// Everything to publish, except the book's assets. No name here is an asset's.
pub struct Site {
    pub html: Files,
    pub markdown: Files,
    pub warnings: Vec<Diagnostic>,
}

/// One page in both formats.
struct Written {
    name: String,
    html: html::Page,
    markdown: markdown::Page,
}

/// Writes every page. It fails on a faulty template, or on two files with one name.
pub fn render(
    book: &Book,
    results: &Results,
    templates: &Templates,
    threads: usize,
) -> Result<Site, Vec<Diagnostic>> {
    let plan = Plan::new(book, results);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(MOST_THREADS))
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| vec![Diagnostic::error(format!("cannot start threads: {error}"))])?;
    let pages = pool.install(|| write_all(&plan, templates));
    gather(&plan, templates, pages.map_err(|error| vec![error])?)
}

/// A faulty template fails on many pages alike, so pages after the first failure are skipped.
fn write_all(plan: &Plan, templates: &Templates) -> Result<Vec<Written>, Diagnostic> {
    let first_failure = AtomicUsize::new(usize::MAX);
    let pages: Vec<_> = (plan.stops().into_par_iter().enumerate())
        .filter(|&(index, _)| index < first_failure.load(Ordering::Relaxed))
        .map(|(index, stop)| {
            write(plan, templates, stop).inspect_err(|_| {
                first_failure.fetch_min(index, Ordering::Relaxed);
            })
        })
        .collect();
    pages.into_iter().collect()
}

fn write(plan: &Plan, templates: &Templates, stop: Stop) -> Result<Written, Diagnostic> {
    let document = compose::document(plan, stop);
    Ok(Written {
        html: html::page(&document, templates)?,
        markdown: markdown::page(&document, &plan.picture_folder),
        name: document.name,
    })
}

fn gather(
    plan: &Plan,
    templates: &Templates,
    pages: Vec<Written>,
) -> Result<Site, Vec<Diagnostic>> {
    let assets = || plan.book.assets.keys().map(String::as_str);
    let (mut html, mut markdown) = (
        files::Gatherer::new(assets()),
        files::Gatherer::new(assets()),
    );
    let mut warnings = Vec::new();
    for page in pages {
        html.add(format!("{}.html", page.name), page.html.text);
        markdown.add(format!("{}.md", page.name), page.markdown.text);
        for (name, svg) in page.markdown.pictures {
            markdown.add_shared(name, svg);
        }
        warnings.extend(page.html.warnings);
    }
    for (id, claim) in &plan.results.claims {
        if let Some(json) = claim.certificate.as_ref().map(Certificate::json) {
            html.add(plan.certificate_file(id), json.clone());
            markdown.add(plan.certificate_file(id), json);
        }
    }
    html.add(plan.stylesheet.clone(), templates.stylesheet());
    if !plan.book.assets.contains_key(".nojekyll") {
        // Without it GitHub Pages drops names that start with an underscore.
        html.add(".nojekyll".into(), String::new());
    }
    Ok(Site {
        html: html.finish()?,
        markdown: markdown.finish()?,
        warnings,
    })
}
