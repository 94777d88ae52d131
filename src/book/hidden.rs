//! What only `--solutions` publishes: finding it, keeping visible things from needing it, and
//! taking it out of a book.

use std::collections::{HashMap, HashSet};

use glob::Pattern;
use indexmap::IndexMap;

use super::declarations::{Declaration, Declarations};
use super::folder::{Folder, Format, classify};
use super::log::Log;
use super::sources::{self, GLOBBING};
use super::{Body, Book, FigureSubject, Filling, Method, Origin, Recipe, Task, fields};
use crate::diagnostic::Span;

/// The parts of a book that are checked, and not published.
#[derive(Debug, Default)]
pub struct Hidden {
    pub(super) ids: HashSet<String>,
    /// By name.
    pub(super) pages: HashSet<String>,
    patterns: Vec<Pattern>,
    /// A link to a hidden file is hidden too.
    linked: HashMap<String, String>,
}

impl Hidden {
    pub(super) fn find(
        book: &Book,
        declarations: &Declarations,
        folder: &Folder,
        log: &Log,
    ) -> Self {
        let mut hidden = Self {
            patterns: patterns(declarations, folder, log),
            linked: folder.linked.clone(),
            ..Self::default()
        };
        // The YAML beside a hidden page is part of that page.
        let prose = folder
            .texts
            .iter()
            .filter(|text| text.format == Format::Markdown);
        let prose = prose.filter(|text| hidden.has_file(&text.document.file));
        hidden.pages = prose.map(|text| text.page.clone()).collect();
        let items = declarations.items.iter();
        let items = items.filter(|item| is_marked(&item.origin, log) || hidden.holds(item));
        hidden.ids = items.map(|item| item.id.clone()).collect();
        for (id, collection) in &book.collections {
            if hidden.has(id) {
                hidden.ids.extend(collection.tours.iter().cloned());
            }
        }
        hidden
    }

    /// Whether the item with this id is hidden.
    pub fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    pub(super) fn has_file(&self, file: &str) -> bool {
        let is_listed = |file: &str| self.patterns.iter().any(|pattern| covers(pattern, file));
        is_listed(file) || self.linked.get(file).is_some_and(|real| is_listed(real))
    }

    /// Whether an item is written in a hidden file, or read from one.
    fn holds(&self, item: &Declaration) -> bool {
        let file = item.origin.file();
        let is_read_from = |key| {
            let value = item.origin.key(key);
            let source = value
                .text()
                .map(|typed| sources::locate(value.file(), typed));
            value.name() == key && source.is_some_and(|it| it.is_ok_and(|it| self.has_file(&it)))
        };
        self.has_file(file)
            || classify(file).is_some_and(|(page, _)| self.pages.contains(page))
            || ["file", "table"].into_iter().any(is_read_from)
    }

    /// A page made for a YAML file goes with the file, or with the last thing on it.
    pub(super) fn note_listing(&mut self, page: &str, file: &str, body: &Body) {
        if let Body::Listing { title, items } = body
            // A page has neither title nor items only if its file could not be read.
            && (title.is_some() || !items.is_empty())
            && (self.has_file(file) || title.is_none() && items.iter().all(|it| self.has(&it.id)))
        {
            self.pages.insert(page.to_owned());
        }
    }
}

fn is_marked(item: &Origin, log: &Log) -> bool {
    let value = item.entries().find(|entry| entry.name() == "hidden");
    let flag = |value: Origin| {
        let flag = fields::truth(fields::text(&value, log)?);
        flag.map_err(|mistake| log.refuse(value.span(), mistake))
            .ok()
    };
    value.and_then(flag).unwrap_or(false)
}

/// A pattern names a file, a page without its ending, or a folder above either.
fn covers(pattern: &Pattern, file: &str) -> bool {
    let folders = file.match_indices('/').map(|(at, _)| &file[..at]);
    let mut names = folders
        .chain([file])
        .chain(classify(file).map(|(page, _)| page));
    names.any(|name| pattern.matches_with(name, GLOBBING))
}

/// One that matches nothing is an error, since a slip in it would publish the answer.
fn patterns(declarations: &Declarations, folder: &Folder, log: &Log) -> Vec<Pattern> {
    let listed = declarations.settings.iter().flat_map(|it| &it.hidden);
    let files = folder.all_files();
    let read = |(typed, place): &(String, Origin)| {
        let pattern = sources::pattern(place.file(), typed);
        let pattern = pattern
            .map_err(|mistake| log.refuse(place.span(), mistake))
            .ok()?;
        if !files.iter().any(|file| covers(&pattern, file)) {
            let hint = "name a page, file or folder by its path from this file, or remove this";
            log.error(
                place.span(),
                format!("no file matches `{typed}`, so it hides nothing"),
                hint,
            );
        }
        Some(pattern)
    };
    listed.filter_map(read).collect()
}

/// Reports a reference from a visible place to something hidden.
pub(super) fn refuse(name: &str, span: Span, log: &Log) {
    let message = format!("`{name}` is hidden, and this would publish it");
    log.error(
        span,
        message,
        "hide this too; only a puzzle may refer to what is hidden",
    );
}

/// Reports each visible item that rests on a hidden one. A puzzle may hide all but its question.
pub(super) fn check_uses(book: &Book, log: &Log) {
    let check = |user: &str, used: &str, place: Origin| {
        if book.hidden.has(used) && !book.hidden.has(user) {
            refuse(used, place.span(), log);
        }
    };
    let check_board = |user: &str, holder: &Origin| {
        let place = holder.key("board");
        check(user, place.text().unwrap_or_default().trim(), place.clone());
    };
    for (id, claim) in &book.claims {
        if let Some(tour) = claim.assertion.tour() {
            check(id, tour, claim.origin.key("tour"));
        }
    }
    for (id, puzzle) in &book.puzzles {
        if let Task::Value { claim } = &puzzle.task
            && let Some(tour) = book.claims.get(claim).and_then(|it| it.assertion.tour())
            && book.hidden.has(tour)
            && !book.hidden.has(id)
        {
            log.error(
                puzzle.origin.key("claim").span(),
                format!("this asks about the tour `{tour}`, which is hidden"),
                "solvers must see the tour; hide only the claim",
            );
        }
    }
    for (id, tour) in &book.tours {
        match &tour.recipe {
            Recipe::ConstructWidth { construction, .. }
            | Recipe::ConstructSteps { construction, .. } => {
                check(id, construction, tour.origin.key("construct"));
            }
            Recipe::Find(_) => check_board(id, &tour.origin.key("find")),
            Recipe::Warnsdorff { .. } => check_board(id, &tour.origin.key("warnsdorff")),
            Recipe::Renumbered { from, .. } => check(id, from, tour.origin.key("from")),
            Recipe::Written { .. } => {}
        }
        check_board(id, &tour.origin);
    }
    for (id, construction) in &book.constructions {
        for base in &construction.bases {
            check(id, base, construction.origin.key("bases"));
        }
    }
    for (id, claim) in &book.claims {
        check_board(id, &claim.origin);
        for method in &claim.proof {
            if let Method::Construction(construction) = method {
                check(id, construction, claim.origin.key("proof"));
            }
        }
    }
    for (id, chart) in &book.charts {
        check_board(id, &chart.origin);
    }
    for (id, practice) in &book.practices {
        check_board(id, &practice.origin);
        for (board, _) in &practice.boards {
            check(id, board, practice.origin.key("boards"));
        }
    }
    for (id, drill) in &book.drills {
        check(id, &drill.tour, drill.origin.key("tour"));
    }
    for (id, figure) in &book.figures {
        match &figure.subject {
            FigureSubject::Tour(tour) => check(id, tour, figure.origin.key("tour")),
            FigureSubject::Board(_) => check_board(id, &figure.origin),
        }
    }
}

impl Book {
    /// Takes out all that is hidden. Of a hidden claim only the assertion is kept, for its puzzles.
    pub fn withhold(&mut self) {
        let hidden = &self.hidden;
        let claims: IndexMap<_, _>;
        (claims, self.claims) = self.claims.drain(..).partition(|(id, _)| hidden.has(id));
        self.withheld = (claims.into_iter().map(|(id, claim)| (id, claim.assertion))).collect();
        self.tours.retain(|id, _| !hidden.has(id));
        self.constructions.retain(|id, _| !hidden.has(id));
        self.charts.retain(|id, _| !hidden.has(id));
        self.figures.retain(|id, _| !hidden.has(id));
        self.puzzles.retain(|id, _| !hidden.has(id));
        self.practices.retain(|id, _| !hidden.has(id));
        self.drills.retain(|id, _| !hidden.has(id));
        self.collections.retain(|id, _| !hidden.has(id));
        for collection in self.collections.values_mut() {
            collection.tours.retain(|id| !hidden.has(id));
        }
        self.assets.retain(|file, _| !hidden.has_file(file));
        self.pages.retain(|page| !hidden.pages.contains(&page.name));
        for page in &mut self.pages {
            match &mut page.body {
                Body::Listing { items, .. } => items.retain(|item| !hidden.has(&item.id)),
                Body::Prose { splices, .. } => splices.iter_mut().for_each(|splice| {
                    if matches!(&splice.filling, Filling::Block(item) if hidden.has(&item.id)) {
                        splice.filling = Filling::Nothing;
                    }
                }),
            }
        }
    }
}
