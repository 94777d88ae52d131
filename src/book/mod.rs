//! YAML and Markdown into a typed book. This only parses.
//!
//! Every file first declares its ids, so that items can refer to one another in any order. An item
//! with a mistake keeps its id, and whatever depends on it is passed over without a second error.

mod assertions;
mod bibliography;
mod charts;
mod citations;
mod claims;
mod collections;
mod constructions;
mod contents;
mod copies;
mod declarations;
mod equations;
mod exercises;
mod fields;
mod figures;
mod find_hidden;
mod folder;
pub mod formulas;
mod front_matter;
mod hidden;
mod hidden_list;
mod hidden_uses;
mod ids;
pub mod inline;
mod log;
mod markdown;
mod members;
mod model;
mod origin;
mod page;
mod proofs;
mod prose;
mod puzzles;
mod recurrences;
mod renumbering;
mod schema;
mod scopes;
mod sizes;
mod sources;
mod splices;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod tours;
mod yaml;
pub mod year;

use std::path::Path;

use indexmap::IndexMap;

pub use bibliography::Work;
pub use charts::{ChartItem, Experiment};
pub use citations::Cited;
pub use equations::{Equation, EquationLink};
pub use folder::resolve;
pub use hidden::Hidden;
pub use model::*;
pub use origin::Origin;
pub use page::*;
pub use schema::schema;

use crate::diagnostic::Diagnostic;
use bibliography::Bibliography;
use collections::Collection;
pub use collections::{Found, Query};
use contents::Draft;
use declarations::Declarations;
use folder::{Folder, Format, Text};
use ids::Sort;
use log::Log;
use scopes::Context;
use sources::Sources;

/// The files of a book.
pub struct Files<'a> {
    path: &'a Path,
    folder: Folder,
    log: Log,
}

/// A book whose ids are known, but for the tours of each `all`, which the caller has to find.
pub struct Declared<'a> {
    files: &'a Files<'a>,
    declarations: Declarations,
    drafts: Vec<Draft<'a>>,
    sources: Sources<'a>,
    collections: Vec<(String, Collection<'a>)>,
}

impl<'a> Files<'a> {
    /// Reads a folder or one file.
    pub fn read(path: &'a Path) -> Result<Self, Vec<Diagnostic>> {
        let log = Log::default();
        let folder = Folder::read(path, &log)?;
        Ok(Self { path, folder, log })
    }

    pub fn declare(&self) -> Declared<'_> {
        let Self { folder, log, .. } = self;
        let mut declarations = Declarations::default();
        let drafts = (folder.texts.iter())
            .filter_map(|text| declare(text, &mut declarations, log))
            .collect();
        let sources = Sources::new(folder, log);
        let collections = collections::read(&declarations, &sources, log);
        Declared {
            files: self,
            declarations,
            drafts,
            sources,
            collections,
        }
    }
}

impl Declared<'_> {
    pub fn queries(&self) -> impl Iterator<Item = (&String, &Query)> {
        self.collections.iter().filter_map(|(id, it)| match it {
            Collection::Listed(_) => None,
            Collection::All(all) => Some((id, &all.query)),
        })
    }

    /// `found` answers the queries, in order. Every independent mistake is reported.
    pub fn into_book(self, found: Vec<Found>) -> Result<Book, Vec<Diagnostic>> {
        let Files { path, folder, log } = self.files;
        let (mut declarations, mut drafts, sources) =
            (self.declarations, self.drafts, self.sources);
        let (collections, names) =
            collections::declare(self.collections, found, &mut declarations, log);
        declarations.name_the_rest();
        let mut book = read_items(&declarations, &sources, log);
        book.collections = collections;
        for (id, name) in names {
            if let Some(TourItem { credit, .. }) = book.tours.get_mut(&id) {
                credit.title = name.title(credit.title.as_deref());
            }
        }
        drafts.retain(|draft| !sources.is_read(&draft.text.document.file));
        book.hidden = Hidden::find(&book, &declarations, &drafts, folder, log);
        hidden_uses::check(&book, log);
        add_pages(&mut book, drafts, folder, &sources, &declarations, log);
        book.assets.extend(folder.assets.clone());
        book.assets.retain(|file, _| !sources.is_read(file));
        book.warnings = log.finish()?;
        if book.pages.is_empty() {
            let warning = Diagnostic::warning(format!("{} has no pages or items", path.display()));
            book.warnings.push(warning.with_hint(folder::INIT_HINT));
        }
        Ok(book)
    }
}

/// Declares what a file defines, and drafts its page if it makes one.
fn declare<'a>(text: &'a Text, declarations: &mut Declarations, log: &Log) -> Option<Draft<'a>> {
    if !text.was_read {
        declarations.ids.lose_any();
    }
    let mut front = FrontMatter::default();
    let (body, references) = match text.format {
        // The page is kept, so that links to it are no further mistakes.
        Format::Yaml if !text.was_read => {
            let (title, items) = (None, Vec::new());
            (Body::Listing { title, items }, Vec::new())
        }
        Format::Yaml => (declarations.read_file(&text.document, log)?, Vec::new()),
        Format::Markdown => {
            let length;
            (front, length) = front_matter::read(&text.document, log);
            let range = (length > 0).then_some(0..length);
            let source = blanked(&text.document.source, range.clone());
            let filling = Filling::Nothing;
            let splices = Vec::from_iter(range.map(|range| Splice { range, filling }));
            let references =
                prose::scan(&text.document, &source.text, &text.page, declarations, log);
            (Body::Prose { source, splices }, references)
        }
    };
    Some(Draft {
        text,
        front,
        body,
        references,
    })
}

fn context<'a>(declarations: &'a Declarations, sources: &'a Sources, log: &'a Log) -> Context<'a> {
    let mut context = Context::new(log, &declarations.ids, sources);
    for board in declarations.of(Sort::Board) {
        context.define_board(&board.id, &board.origin);
    }
    context
}

fn read_items(declarations: &Declarations, sources: &Sources, log: &Log) -> Book {
    let context = &context(declarations, sources, log);
    let mut book = Book {
        tours: read_each(declarations, Kind::Tour, |tour| tours::read(tour, context)),
        constructions: read_each(declarations, Kind::Construction, |item| {
            constructions::read(item, context)
        }),
        claims: read_each(declarations, Kind::Claim, |claim| {
            claims::read(claim, context)
        }),
        charts: read_each(declarations, Kind::Chart, |chart| {
            charts::read(chart, context)
        }),
        puzzles: read_each(declarations, Kind::Puzzle, |puzzle| {
            puzzles::read(puzzle, context)
        }),
        practices: read_each(declarations, Kind::Practice, |practice| {
            exercises::read_practice(practice, context)
        }),
        ..Book::default()
    };
    constructions::check_uses(&book, log);
    puzzles::check_uses(&book, log);
    let boards = figures::TourBoards::new(&book, &constructions::in_order(&book, log));
    renumbering::check_uses(&book, &boards, log);
    let drills = read_each(declarations, Kind::Drill, |drill| {
        exercises::read_drill(drill, &book, &boards, context)
    });
    book.figures = read_each(declarations, Kind::Figure, |figure| {
        figures::read(figure, &boards, context)
    });
    book.drills = drills;
    book
}

fn read_each<T>(
    declarations: &Declarations,
    kind: Kind,
    read: impl Fn(&Origin) -> Option<T>,
) -> IndexMap<String, T> {
    let declared = declarations.of(Sort::Shown(kind));
    declared
        .filter_map(|item| {
            Some((
                item.id.clone(),
                read(&item.origin).filter(|_| item.is_kept)?,
            ))
        })
        .collect()
}

fn add_pages(
    book: &mut Book,
    drafts: Vec<Draft>,
    folder: &Folder,
    sources: &Sources,
    declarations: &Declarations,
    log: &Log,
) {
    let settings = declarations.settings.as_ref();
    book.title = settings.and_then(|settings| settings.title.clone());
    book.url = settings.and_then(|settings| settings.url.clone());
    book.lang = settings.and_then(|settings| settings.lang.clone());
    book.omits_workbench = settings.is_some_and(|settings| settings.omits_workbench);
    let bibliography = (settings.and_then(|settings| settings.bibliography.as_ref()))
        .map(|files| Bibliography::read(files, sources, log));
    for (_, item) in book.origins() {
        formulas::check_item(item, bibliography.is_some(), log);
    }
    let drafts = contents::arrange(
        drafts,
        settings.map_or(&[], |settings| &settings.pages),
        log,
    );
    for Draft { text, body, .. } in &drafts {
        book.hidden
            .note_listing(&text.page, &text.document.file, body);
    }
    let pages = &drafts.iter().map(|draft| draft.text.page.clone()).collect();
    let neighbours = Vec::new();
    let mut resolver = splices::Resolver {
        book,
        folder,
        sources,
        declarations,
        pages,
        bibliography,
        log,
        neighbours,
    };
    let finish = |Draft {
                      text,
                      mut front,
                      mut body,
                      references,
                  }| {
        if let Body::Prose { splices, .. } = &mut body {
            splices.extend(resolver.splices(&text.page, references));
        }
        if let Some(Abstract { source, splices }) = &mut front.summary {
            *splices = resolver.splices(&text.page, prose::scan_abstract(source, log));
        }
        let name = text.page.clone();
        Page { name, front, body }
    };
    let pages = drafts.into_iter().map(finish).collect();
    (book.assets, book.pages) = (resolver.neighbours.into_iter().collect(), pages);
}
