//! A checked book as pages: one model, written as HTML, Markdown and LaTeX. Nothing here touches a disk.

mod anchors;
mod arguments;
mod claims;
mod compose;
mod direction;
mod escape;
mod files;
mod gallery;
mod gallery_order;
pub mod handout;
mod headings;
mod html;
mod items;
mod latex;
mod link;
mod markdown;
pub mod marks;
mod model;
mod numbering;
mod outline;
mod picture;
mod plan;
mod play;
mod preview;
mod puzzles;
mod references;
mod search;
mod splice;
mod tours;
mod versions;
mod workbench;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use files::Files;
pub use html::Templates;
pub use latex::Paper;

use crate::book::formulas::STACK_BYTES;
use crate::diagnostic::Diagnostic;
use crate::proof::Certificate;
use crate::publish::Published;
use html::scripts;
use plan::{PageKind, SitePlan};

const MOST_THREADS: usize = 16;

/// Everything to publish, except the book's assets. No name here is an asset's.
pub struct Site {
    pub html: Files,
    pub markdown: Files,
    /// The whole book as LaTeX, if that was asked for. It has warnings of its own.
    pub paper: Option<Paper>,
    pub warnings: Vec<Diagnostic>,
}

/// One page in both formats.
struct Written {
    name: String,
    html: html::Page,
    /// Search and the workbench have no Markdown.
    markdown: Option<markdown::Page>,
    hits: Vec<search::Hit>,
    uses_engine: bool,
}

/// Writes every page. It fails on a faulty template, on a dead link, or on two files with one name.
pub fn render(
    published: &Published,
    templates: &Templates,
    with_latex: bool,
    threads: usize,
) -> Result<Site, Vec<Diagnostic>> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(MOST_THREADS))
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| vec![Diagnostic::error(format!("cannot start threads: {error}"))])?;
    pool.install(|| {
        let plan = SitePlan::new(published.book(), published.results());
        let (data, pages) = rayon::join(|| data_files(&plan), || write_all(&plan, templates));
        let mut site = gather(&plan, templates, pages.map_err(|error| vec![error])?, data)?;
        versions::add(&mut site.html, &plan.script_folder, &plan.stylesheet);
        let errors = anchors::dead_links(plan.book, &site.html);
        if !errors.is_empty() {
            return Err(errors);
        }
        let paper = || latex::paper(&plan, published.assets(), templates.latex_style());
        site.paper = with_latex.then(paper);
        Ok(site)
    })
}

/// The slow files that need no page, and so can be made meanwhile.
fn data_files(plan: &SitePlan) -> Files {
    let picture = (plan.preview_file()).and_then(|name| Some((name, preview::png(&plan.preview)?)));
    let name = format!("{}/tours.js", plan.script_folder);
    let tours = (!plan.book.omits_workbench).then(|| (name, workbench::tours(plan).into()));
    picture.into_iter().chain(tours).collect()
}

/// A faulty template fails on many pages alike, so pages after the first failure are skipped.
fn write_all(plan: &SitePlan, templates: &Templates) -> Result<Vec<Written>, Diagnostic> {
    let first_failure = AtomicUsize::new(usize::MAX);
    let pages: Vec<_> = (plan.pages().into_par_iter().enumerate())
        .filter(|&(index, _)| index < first_failure.load(Ordering::Relaxed))
        .map(|(index, kind)| {
            write(plan, templates, kind).inspect_err(|_| {
                first_failure.fetch_min(index, Ordering::Relaxed);
            })
        })
        .collect();
    pages.into_iter().collect()
}

fn write(plan: &SitePlan, templates: &Templates, kind: PageKind) -> Result<Written, Diagnostic> {
    let document = compose::document(plan, kind);
    let mut html = html::page(&document, templates)?;
    Ok(Written {
        hits: search::hits(&document, std::mem::take(&mut html.passages)),
        html,
        markdown: (!matches!(kind, PageKind::Search | PageKind::Workbench))
            .then(|| markdown::page(&document, &plan.picture_folder)),
        uses_engine: scripts::needed(&document).contains(&"engine"),
        name: document.name,
    })
}

fn gather(
    plan: &SitePlan,
    templates: &Templates,
    pages: Vec<Written>,
    data: Files,
) -> Result<Site, Vec<Diagnostic>> {
    let assets = || plan.book.assets.keys().map(String::as_str);
    let (mut html, mut markdown) = (files::FileSet::new(assets()), files::FileSet::new(assets()));
    let script = |name: &str| format!("{}/{name}", plan.script_folder);
    let (mut warnings, mut hits, mut card_files) = (Vec::new(), Vec::new(), Vec::new());
    if pages.iter().any(|page| page.uses_engine) {
        html.add(script("engine-module.js"), workbench::MODULE.as_str());
    }
    for page in pages {
        html.add(format!("{}.html", page.name), page.html.text);
        if let Some(cards) = page.html.cards {
            let name = format!("cards-{}.js", card_files.len() + 1);
            card_files.push(name.clone() + &versions::query(cards.as_bytes()));
            html.add(script(&name), cards);
        }
        if let Some(markdown::Page { text, pictures }) = page.markdown {
            markdown.add(format!("{}.md", page.name), text);
            for (name, svg) in pictures {
                markdown.add_shared(name, svg);
            }
        }
        hits.extend(page.hits);
        warnings.extend(page.html.warnings);
    }
    for (name, text) in scripts::files() {
        html.add(script(&name), text);
    }
    html.add(script("icon.svg"), templates.icon());
    html.add(script("words.js"), scripts::data(&search::index(hits)));
    html.add(
        script("catalogue.js"),
        scripts::data(&gallery::catalogue(plan, &card_files)),
    );
    for (name, contents) in data {
        html.add(name, contents);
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
    warnings.extend(html.unportable());
    Ok(Site {
        html: html.finish()?,
        markdown: markdown.finish()?,
        paper: None,
        warnings,
    })
}
