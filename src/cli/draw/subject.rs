//! What is drawn: a board, a file's tour, or a tour or figure of a book.

use std::path::Path as FilePath;

use indexmap::IndexMap;

use super::Failure;
use super::unused_flags::{refuse, scope_flags, what_is_shown};
use crate::book::{Book, FigureSubject, inline};
use crate::budget::Budget;
use crate::cli::tour_file;
use crate::evaluate::{self, Cached};
use crate::figure::{Content, Figure, FigureKeys};
use crate::mistake::Mistake;
use crate::notation::Coords;
use crate::scope::{Scope, ScopeKeys};
use crate::words;

/// What is to be drawn, before its keys are checked.
pub struct Subject {
    pub title: String,
    pub content: Content,
    pub keys: FigureKeys,
    /// The tours that the overlay `starts` is about.
    pub scope: Scope,
    /// Whether a book offers it as a tour, so that a fault is a failure.
    pub must_be_tour: bool,
    pub is_cut_out: bool,
}

impl Subject {
    pub fn board(scope: Scope, keys: FigureKeys) -> Self {
        let board = scope.board().clone();
        Self {
            title: format!("{} {}", board.size(), board.wrap().noun()),
            content: Content::board(board),
            keys,
            scope,
            must_be_tour: false,
            is_cut_out: false,
        }
    }

    pub fn file(
        file: &FilePath,
        scope: &ScopeKeys,
        coords: Option<Coords>,
        keys: FigureKeys,
    ) -> Result<Self, Failure> {
        let (scope, path) = tour_file::read(file, scope, coords)?;
        Ok(Self {
            title: file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            content: Content::path(path),
            ..Self::board(scope, keys)
        })
    }

    pub fn tour(
        book: &Book,
        id: &str,
        scope: &ScopeKeys,
        keys: FigureKeys,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let item = look_up(&book.tours, id, "tour")?;
        refuse(
            &scope_flags(scope, true),
            "cannot change a book's tour",
            "set that key in the book",
        )?;
        let content =
            evaluate::draw_tour(book, id, budget, &Cached::default()).map_err(Failure::Undrawn)?;
        Ok(Self {
            title: inline::plain(item.credit.title.as_deref().unwrap_or(id)),
            scope: scope.scope_on(Ok(content.board.clone()))?,
            content,
            keys,
            must_be_tour: !item.broken,
            is_cut_out: false,
        })
    }

    pub fn figure(
        book: &Book,
        id: &str,
        scope: &ScopeKeys,
        keys: FigureKeys,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let item = look_up(&book.figures, id, "figure")?;
        let flags = [scope_flags(scope, true), scope_flags(scope, false)].concat();
        refuse(
            &flags,
            "cannot change a book's figure",
            "set that key in the book",
        )?;
        let Figure { content, design } =
            evaluate::draw_figure(book, id, budget, &Cached::default())
                .map_err(Failure::Undrawn)?;
        if design.is_cut_out || content.explanation.is_some() {
            refuse(
                &what_is_shown(&keys),
                "changes nothing in this picture",
                "it takes only `--size` and `--mono`",
            )?;
        }
        let (scope, must_be_tour) = match &item.subject {
            FigureSubject::Board(scope) => (scope.clone(), false),
            FigureSubject::Tour(id) => (Scope::new(content.board.clone()), !book.tours[id].broken),
        };
        Ok(Self {
            title: inline::plain(item.caption.as_deref().unwrap_or(id)),
            content,
            keys: keys.over(&design),
            scope,
            must_be_tour,
            is_cut_out: design.is_cut_out,
        })
    }
}

fn look_up<'a, T>(items: &'a IndexMap<String, T>, id: &str, kind: &str) -> Result<&'a T, Mistake> {
    items.get(id).ok_or_else(|| {
        let hint = words::did_you_mean(id, items.keys().map(String::as_str));
        Mistake::new(format!("the book has no {kind} `{id}`")).with_hint(hint.unwrap_or_else(
            || match items.len() {
                0 => format!("it has no {kind}s at all"),
                _ => format!("it has {}", words::list(items.keys(), "and")),
            },
        ))
    })
}
