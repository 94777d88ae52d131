//! Figures: a board or a tour, and what is drawn on it.

use std::collections::HashMap;

use super::fields::{self, Fields, Vocabulary};
use super::scopes::Context;
use super::{Book, FigureItem, FigureSubject, Kind, Origin, Recipe};
use crate::board::Board;
use crate::explain;
use crate::figure::{FigureKeys, Overlay};
use crate::mistake::{Mistake, keyword};
use crate::scope::{BOARD_KEYS, TOUR_KEYS};

pub const FIGURE: Vocabulary = Vocabulary {
    noun: "a figure",
    keys: &[
        "tour as",
        BOARD_KEYS,
        TOUR_KEYS,
        "caption overlays mark arrows labels upto at steps size mono bare hidden",
    ],
};

/// What a figure may show of a tour in place of its board. Each has a block of its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Dominoes,
    Mending,
    Halves,
}

pub const FORMS: [(&str, Form); 3] = [
    ("dominoes", Form::Dominoes),
    ("mending", Form::Mending),
    ("halves", Form::Halves),
];

/// The board that each tour will have, known before any is found or grown.
pub struct TourBoards<'a> {
    book: &'a Book,
    /// A board of each construction's first base.
    first_bases: HashMap<&'a str, Board>,
}

impl<'a> TourBoards<'a> {
    /// Each of `constructions` comes after those that grow its bases.
    pub fn new(book: &'a Book, constructions: &[&'a str]) -> Self {
        let first_bases = HashMap::new();
        let mut boards = Self { book, first_bases };
        for &id in constructions {
            if let Some(Ok(board)) = boards.of(&book.constructions[id].bases[0]) {
                boards.first_bases.insert(id, board);
            }
        }
        boards
    }

    /// Nothing if the tour, or what it is grown from, has a mistake of its own.
    pub fn of(&self, tour: &str) -> Option<Result<Board, Mistake>> {
        let (construction, cols) = match &self.book.tours.get(tour)?.recipe {
            Recipe::Written { path, .. } => return Some(Ok(path.board().clone())),
            Recipe::Find(scope) => return Some(Ok(scope.board().clone())),
            Recipe::Warnsdorff { board, .. } => return Some(Ok(board.clone())),
            Recipe::Renumbered { .. } => return self.of(self.book.original(tour)?),
            Recipe::ConstructWidth { construction, n } => (construction, *n),
            Recipe::ConstructSteps { construction, .. } => (construction, self.grown_width(tour)?),
        };
        let base = self.first_bases.get(construction.as_str())?;
        Some(Board::new(base.rows(), cols).map(|board| board.with_piece(base.piece().clone())))
    }

    /// The width of a tour's base and of its steps. The base may have been grown by steps too.
    fn grown_width(&self, mut tour: &'a str) -> Option<u32> {
        let mut added = 0u32;
        // A longer chain has a cycle, which is reported elsewhere.
        for _ in 0..=self.book.constructions.len() {
            tour = self.book.original(tour)?;
            let Recipe::ConstructSteps {
                construction,
                base,
                steps,
            } = &self.book.tours.get(tour)?.recipe
            else {
                return Some(added.saturating_add(self.of(tour)?.ok()?.cols()));
            };
            let patterns = &self.book.constructions.get(construction)?.steps;
            for step in steps {
                added = added.saturating_add(patterns.get(step)?.width());
            }
            tour = base;
        }
        None
    }

    fn is_grown(&self, tour: &str) -> bool {
        matches!(
            self.book.tours[tour].recipe,
            Recipe::ConstructWidth { .. } | Recipe::ConstructSteps { .. }
        )
    }
}

pub fn read(origin: &Origin, boards: &TourBoards, context: &Context) -> Option<FigureItem> {
    let fields = &mut context.open(origin, &FIGURE)?;
    let (caption, keys) = (fields.text("caption"), figure_keys(fields));
    let form = fields.parse("as", |text| keyword(text, "a form of figure", &FORMS));
    if form.is_some() {
        fields.require("tour", "name the tour, as in `tour: ID`");
        let keys = "overlays mark arrows labels upto at steps bare";
        fields.forbid(
            keys,
            "on dominoes, a mending or halves",
            "draw the tour in a figure of its own",
        );
    }
    let (subject, design) = if fields.mentions("tour") || form.is_some() {
        for keys in [BOARD_KEYS, TOUR_KEYS] {
            fields.forbid(
                keys,
                "beside `tour`",
                "the figure shows the tour on its own board",
            );
        }
        let tour = context.reference(fields, "tour", Kind::Tour)?;
        let board = fields.note("tour", boards.of(&tour)?)?;
        let design = fields.note_all(keys.design(&board, true, boards.is_grown(&tour)))?;
        let mut design = fields.note_all(design.with_clues(&[]))?;
        design.is_cut_out = form == Some(Form::Dominoes);
        if design.is_cut_out && board.rows() % 2 == 1 {
            let mistake = Mistake::new(format!(
                "upright dominoes cannot cover the {} board",
                board.size()
            ));
            fields.refuse(
                "tour",
                mistake.with_hint("they need an even number of rows"),
            );
        }
        (FigureSubject::Tour(tour), design)
    } else {
        fields.require(
            "board",
            "give a `board`, such as `8x8`, or a `tour` to draw",
        );
        let scope = context.scope_keys(fields).scope();
        let scope = fields.note_all(scope)?;
        let design = fields.note_all(keys.design(scope.board(), false, false))?;
        let design = fields.note_all(design.with_clues(&scope.rules.clues))?;
        if !design.overlays.contains(&Overlay::Starts) && !fields.is_spoilt("overlays") {
            let hint =
                "it says which tours that overlay is about; to point at a square, use `mark`";
            let shows_clues = design.overlays.contains(&Overlay::Clues);
            for key in TOUR_KEYS
                .split(' ')
                .filter(|&key| !(shows_clues && key == "clues"))
            {
                fields.forbid(key, "without the `starts` overlay", hint);
            }
        }
        (FigureSubject::Board(scope), design)
    };
    let origin = origin.clone();
    Some(FigureItem {
        origin,
        caption,
        subject,
        design,
        explainer: form.and_then(|form| match form {
            Form::Dominoes => None,
            Form::Mending => Some(explain::mending as _),
            Form::Halves => Some(explain::halves as _),
        }),
    })
}

fn figure_keys(fields: &mut Fields) -> FigureKeys {
    let log = fields.log;
    let label = |(entry, _): (Origin, bool)| {
        let text = fields::text(&entry, log)?;
        Some((entry.name().to_owned(), text.trim().to_owned()))
    };
    let labels = fields.read("labels", |labels| {
        fields::every(
            fields::entries(labels, "the labels", log)?
                .into_iter()
                .map(label),
        )
    });
    FigureKeys {
        overlays: fields.joined("overlays"),
        mark: fields.joined("mark"),
        arrows: fields.joined("arrows"),
        labels: labels.unwrap_or_default(),
        upto: fields.text("upto"),
        at: fields.text("at"),
        steps: fields.joined("steps"),
        size: fields.text("size"),
        mono: fields.flag("mono"),
        bare: fields.flag("bare"),
    }
}
