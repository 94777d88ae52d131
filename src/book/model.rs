//! The typed book. Every id in it refers to an item of the right kind.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexMap;

use super::{ChartItem, Hidden, Origin, Page};
use crate::board::{Board, Square};
use crate::budget::Stop;
use crate::construction::Pattern;
use crate::diagnostic::{Diagnostic, Span};
use crate::explain::Explanation;
use crate::expression::Expression;
use crate::figure::Design;
use crate::proof::Argument;
use crate::scope::{Family, Rectangles, Scope, ScopeKeys};
use crate::tour::Path;
use crate::value::{Boards, Count, Counting, Decimal, NSet, Recurrence};
use crate::warnsdorff::Ties;

/// Everything in a content folder. Items are in the order of their files, then as written.
#[derive(Debug, Default)]
pub struct Book {
    pub title: Option<String>,
    /// Where it is published. It ends with `/`.
    pub url: Option<String>,
    /// The tag of its language.
    pub lang: Option<String>,
    pub omits_workbench: bool,
    /// In reading order.
    pub pages: Vec<Page>,
    pub tours: IndexMap<String, TourItem>,
    pub constructions: IndexMap<String, ConstructionItem>,
    pub claims: IndexMap<String, ClaimItem>,
    pub figures: IndexMap<String, FigureItem>,
    pub charts: IndexMap<String, ChartItem>,
    pub puzzles: IndexMap<String, PuzzleItem>,
    pub practices: IndexMap<String, PracticeItem>,
    pub drills: IndexMap<String, DrillItem>,
    pub collections: IndexMap<String, CollectionItem>,
    pub hidden: Hidden,
    /// Files to copy: their path in the book, with `/` between folders, and their path on disk.
    pub assets: BTreeMap<String, PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

impl Book {
    /// The id and the place of each item.
    pub fn origins(&self) -> impl Iterator<Item = (&String, &Origin)> {
        std::iter::empty()
            .chain(self.tours.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.constructions.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.claims.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.figures.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.charts.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.puzzles.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.practices.iter().map(|(id, it)| (id, &it.origin)))
            .chain(self.drills.iter().map(|(id, it)| (id, &it.origin)))
    }

    pub fn origins_mut(&mut self) -> impl Iterator<Item = &mut Origin> {
        let of_collections = self.collections.values_mut().flat_map(|it| {
            let unfinished = it.unfinished.iter_mut().map(|(origin, _)| origin);
            unfinished.chain(it.slow.iter_mut().map(|slow| &mut slow.origin))
        });
        of_collections
            .chain(self.tours.values_mut().map(|it| &mut it.origin))
            .chain(self.constructions.values_mut().map(|it| &mut it.origin))
            .chain(self.claims.values_mut().map(|it| &mut it.origin))
            .chain(self.figures.values_mut().map(|it| &mut it.origin))
            .chain(self.charts.values_mut().map(|it| &mut it.origin))
            .chain(self.puzzles.values_mut().map(|it| &mut it.origin))
            .chain(self.practices.values_mut().map(|it| &mut it.origin))
            .chain(self.drills.values_mut().map(|it| &mut it.origin))
    }
}

/// What an author says about a tour. None of it is checked.
#[derive(Clone, Debug, Default)]
pub struct Credit {
    pub title: Option<String>,
    pub author: Option<String>,
    pub year: Option<String>,
    pub source: Option<String>,
    pub notes: Option<String>,
    pub tags: Vec<String>,
}

#[derive(Debug)]
pub struct TourItem {
    pub origin: Origin,
    pub credit: Credit,
    pub recipe: Recipe,
    /// The author knows that it is no tour.
    pub broken: bool,
}

/// Where a tour comes from.
#[derive(Debug)]
pub enum Recipe {
    /// From `key`, which is `grid`, `moves` or `file`.
    Written {
        path: Path,
        key: &'static str,
        /// Its first line, if it has a file of its own.
        in_file: Option<Span>,
    },
    Find(Scope),
    /// One run of Warnsdorff's rule, which may get stuck.
    Warnsdorff {
        board: Board,
        start: Square,
        ties: Ties,
        seed: u64,
    },
    /// Another tour, which must be closed, numbered from the square of its board that `start` names.
    Renumbered {
        from: String,
        start: String,
    },
    /// The fewest steps that reach a width.
    ConstructWidth {
        construction: String,
        n: u32,
    },
    /// One of the construction's bases, and some of its steps.
    ConstructSteps {
        construction: String,
        base: String,
        steps: Vec<String>,
    },
}

#[derive(Debug)]
pub struct CollectionItem {
    /// The ids of its tours.
    pub tours: Vec<String>,
    /// Where `all` is, and why its search gave up, if it did.
    pub unfinished: Option<(Origin, Stop)>,
    /// Set if its tours are read from the book's record.
    pub slow: Option<SlowCollection>,
}

#[derive(Debug)]
pub struct SlowCollection {
    /// Where `slow` is.
    pub origin: Origin,
    pub scope: Scope,
    pub counting: Counting,
}

#[derive(Debug)]
pub struct ConstructionItem {
    pub origin: Origin,
    pub title: Option<String>,
    /// Ids of tours: at least one, and none that is grown from this construction in turn.
    pub bases: Vec<String>,
    /// At least one.
    pub steps: IndexMap<String, Pattern>,
}

#[derive(Debug)]
pub struct ClaimItem {
    pub origin: Origin,
    pub says: Option<String>,
    pub source: Option<String>,
    pub assertion: Assertion,
    /// What a cited claim asserts, if it gives a scope too. It is to be stated, never checked.
    pub quoted: Option<Assertion>,
    /// Empty when the tool is to choose.
    pub proof: Vec<Method>,
    pub expect_refuted: bool,
    /// Its searches are read from the book's record.
    pub is_slow: bool,
    /// The parts in which its count is recorded.
    pub shards: Option<u32>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

/// What a claim asserts, and of which tours.
#[derive(Debug)]
pub enum Assertion {
    Cited,
    Exists {
        scope: Scope,
        exists: bool,
    },
    /// Of the N in `range`, which is not empty, exactly those in `with_tour` have a tour.
    ExistsForEach {
        family: Box<Family>,
        range: NSet,
        with_tour: NSet,
    },
    /// Of the M×N boards in question, exactly those in `with_tour` have a tour.
    ExistsForEachSize {
        rectangles: Box<Rectangles>,
        with_tour: Boards,
    },
    /// The scope supports the convention.
    Count {
        scope: Scope,
        counting: Counting,
        /// Nothing if the author leaves it to be computed.
        count: Option<Count>,
    },
    /// `counts` is not empty, and each of its N gives a member of the family.
    CountForEach {
        family: Box<Family>,
        counting: Counting,
        counts: BTreeMap<u32, Count>,
    },
    Recurrence(Box<RecurrenceClaim>),
    StartCount {
        scope: Scope,
        count: u64,
    },
    StartSquares {
        scope: Scope,
        squares: BTreeSet<Square>,
    },
    Longest {
        scope: Scope,
        length: u64,
    },
    /// Keys without `board` describe tours of the tour's own board.
    Fits {
        tour: String,
        keys: Box<ScopeKeys>,
        fits: bool,
    },
    Holds {
        expression: Expression,
        about: About,
    },
    Equals {
        expression: Expression,
        tour: Option<String>,
        equals: Decimal,
    },
}

/// That a family's counts obey a recurrence for each N in a range.
#[derive(Clone, Debug, PartialEq)]
pub struct RecurrenceClaim {
    /// It starts at the first term.
    pub family: Family,
    pub counting: Counting,
    /// It is not empty.
    pub range: NSet,
    pub recurrence: Recurrence,
}

/// What an expression is said to be true of.
#[derive(Debug)]
pub enum About {
    Nothing,
    Tour(String),
    Every(Box<Scope>),
}

impl Assertion {
    /// The one tour that it is about, if there is one.
    pub fn tour(&self) -> Option<&str> {
        match self {
            Self::Fits { tour, .. }
            | Self::Holds {
                about: About::Tour(tour),
                ..
            } => Some(tour),
            Self::Equals { tour, .. } => tour.as_deref(),
            _ => None,
        }
    }
}

/// One entry of `proof`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    Search,
    Argument(Argument),
    Construction(String),
    Tour(String),
}

#[derive(Debug)]
pub struct FigureItem {
    pub origin: Origin,
    pub caption: Option<String>,
    pub subject: FigureSubject,
    pub design: Design,
    /// What turns its tour into steps, if those are shown in place of one board.
    pub explainer: Option<Explainer>,
}

/// The error says why a path cannot be shown so.
pub type Explainer = fn(&Path) -> Result<Explanation, String>;

/// What a figure shows.
#[derive(Debug)]
pub enum FigureSubject {
    /// A board. The rest of the scope is for the `starts` overlay.
    Board(Scope),
    Tour(String),
}

#[derive(Debug)]
pub struct PuzzleItem {
    pub origin: Origin,
    pub title: Option<String>,
    /// The author's words, which are not checked.
    pub asks: Option<String>,
    pub task: Task,
    /// The book shows its answer on purpose.
    pub is_worked: bool,
    /// A puzzle in parts has the default, and is worth what its parts are.
    pub marking: crate::grade::Marking,
    /// Only a tour's puzzle has it.
    pub vary: Option<Vary>,
}

/// How a puzzle differs from one person's sheet to the next.
#[derive(Clone, Copy, Debug)]
pub enum Vary {
    /// A tour of their own, with this many of its steps given.
    Clues(usize),
    /// A start of their own. The puzzle gives none.
    Start,
}

/// What answers a puzzle.
#[derive(Debug)]
pub enum Task {
    /// Any tour of the scope.
    Tour(Scope),
    /// The value of a claim that is not cited.
    Value { claim: String },
    /// An answer to each of these puzzles: at least one, and none with parts of its own.
    Parts(Vec<String>),
}

impl Task {
    pub fn parts(&self) -> &[String] {
        match self {
            Self::Parts(parts) => parts,
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub struct PracticeItem {
    pub origin: Origin,
    pub title: Option<String>,
    /// At least one, each with the id or size that was typed for it.
    pub boards: Vec<(String, Board)>,
    /// Where the knight stands at first, on the first board.
    pub start: Option<Square>,
    /// The goal and the switch as they are at first. The reader may change them.
    pub is_closed: bool,
    pub shows_exits: bool,
}

#[derive(Debug)]
pub struct DrillItem {
    pub origin: Origin,
    pub title: Option<String>,
    pub tour: String,
    /// No two are alike, whatever their letter case, and none names a square of the board.
    pub words: BTreeMap<Square, String>,
}
