//! What checking a book found. All text here is plain text.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::board::{Board, Square};
use crate::budget::Stop;
use crate::diagnostic::Diagnostic;
use crate::explain::Explanation;
use crate::figure::{Chart, Content, Figure};
use crate::proof::Certificate;
use crate::scope::Scope;
use crate::tour::{Path, Tour};
use crate::value::Value;

/// One entry for each item of the book, under its id and in its order.
#[derive(Debug, Default)]
pub struct Results {
    /// The error says why there is none.
    pub tours: IndexMap<String, Result<TourResult, String>>,
    pub constructions: IndexMap<String, ConstructionResult>,
    pub claims: IndexMap<String, ClaimResult>,
    /// For each slow collection.
    pub collections: IndexMap<String, CollectionResult>,
    /// The error says why it cannot be drawn.
    pub figures: IndexMap<String, Result<Figure, String>>,
    /// The error says why it cannot be drawn.
    pub charts: IndexMap<String, Result<Chart, String>>,
    /// For each puzzle that is not in parts.
    pub questions: IndexMap<String, Posed>,
    /// For each puzzle that asks for a tour, if solutions are wanted. The error says why there is none.
    pub solutions: IndexMap<String, Result<Tour, String>>,
    /// For each board of each practice.
    pub practices: IndexMap<String, Vec<PracticeBoard>>,
    /// How each tour, construction and figure stood.
    pub checks: Vec<Check>,
    /// What is wrong or undecided, with its place in the source.
    pub diagnostics: Vec<Diagnostic>,
    pub standing: Standing,
}

/// One of the book's tours, faults and all.
#[derive(Clone, Debug)]
pub struct TourResult {
    pub path: Path,
    /// For a tour from a construction: its width at the base and after each step. Otherwise empty.
    pub growth: Vec<u32>,
}

impl From<Path> for TourResult {
    fn from(path: Path) -> Self {
        let growth = Vec::new();
        Self { path, growth }
    }
}

impl From<TourResult> for Content {
    fn from(TourResult { path, growth }: TourResult) -> Self {
        Self {
            growth,
            ..Self::path(path)
        }
    }
}

/// Whether a slow collection lacks none of its scope's tours. Those that it has are checked.
#[derive(Debug)]
pub struct CollectionResult {
    /// Proved, recorded or undecided.
    pub verdict: Verdict,
    pub statement: String,
}

/// The outcome for an item that is not a claim.
#[derive(Debug)]
pub struct Check {
    pub id: String,
    pub standing: Standing,
    pub messages: Vec<String>,
}

/// What is known of a board to practise on, for each goal.
#[derive(Clone, Debug)]
pub struct PracticeBoard {
    pub board: Board,
    pub any: Arc<Answers>,
    pub closed: Arc<Answers>,
}

/// Of a start that is in none of these, nothing is known.
#[derive(Debug, Default)]
pub struct Answers {
    /// A closed tour, which serves for every start.
    pub ring: Option<Vec<Square>>,
    /// Each serves for both of its ends.
    pub paths: Vec<Vec<Square>>,
    /// Why the board has no tour at all.
    pub none: Option<String>,
    /// Starts that have no tour, and why.
    pub barren: Vec<(Square, String)>,
}

/// All that a solver is told of a puzzle, even if its claim or its tour is hidden.
#[derive(Debug)]
pub struct Posed {
    pub question: String,
    /// When two tours count as one.
    pub sameness: Option<String>,
    /// How to write the answer.
    pub form: String,
    /// The path that it asks about, as the clues of a scope. The error is a note for its place.
    pub numbers: Option<Result<Scope, String>>,
}

/// How a check ended. The greatest of several wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    #[default]
    AsClaimed,
    Undecided,
    Wrong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved,
    /// It agrees with the recorded result of an earlier run.
    Recorded,
    Refuted,
    Flawed,
    Undecided,
    Cited,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proved => "proved",
            Self::Recorded => "recorded",
            Self::Refuted => "refuted",
            Self::Flawed => "flawed",
            Self::Undecided => "undecided",
            Self::Cited => "cited",
        })
    }
}

#[derive(Clone, Debug)]
pub struct ClaimResult {
    pub verdict: Verdict,
    /// The verdict, weighed against `expect`.
    pub standing: Standing,
    /// The formal statement, as a sentence. Empty for a cited claim.
    pub statement: String,
    /// The same sentence, for a page to set.
    pub wording: Vec<Term>,
    /// `Colour and row parity.`
    pub method: String,
    /// `by exhaustive search`, if a computation settled it and there is no proof to read.
    pub how: Option<&'static str>,
    /// The true value, where it is known in full.
    pub value: Option<Value>,
    /// The evidence, the flaw or the reason why it is undecided, in a few sentences.
    pub detail: String,
    /// Where a claim about a family fails: `N = 4, the least counterexample.`
    pub fails_at: Option<String>,
    pub evidence: Vec<Evidence>,
    /// What settles it, either way, in a form that can be checked without this run.
    pub certificate: Option<Certificate>,
    /// What left it undecided.
    pub obstacle: Option<Obstacle>,
    pub record_use: RecordUse,
}

/// A stretch of a formal statement.
#[derive(Clone, Debug)]
pub enum Term {
    Text(String),
    Expression(String),
    /// The id of one of the book's tours.
    Tour(String),
    /// The claimed counts, in words. They end the sentence.
    Counts(String),
    /// A formula in a(N), as the pieces between which a line may break.
    Formula(Vec<String>),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expression(code) => write!(f, "“{code}”"),
            Self::Formula(pieces) => f.write_str(&pieces.join(" ")),
            Self::Text(text) | Self::Tour(text) | Self::Counts(text) => f.write_str(text),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Obstacle {
    Stop(Stop),
    /// It needs the tour, construction or claim with this id.
    Item(String),
    NoMethod,
}

/// What a claim had to do with the book's record.
#[derive(Clone, Debug, Default)]
pub struct RecordUse {
    /// It took an answer from the record, or a value from a claim that did.
    pub rests_on: bool,
    /// It asked a question to which the record has no answer.
    pub is_lacking: bool,
    /// It needed the tours of this slow collection, which are not all known.
    pub unlisted: Option<String>,
    /// How an answer that was computed afresh differs from the recorded one, as a clause.
    pub mismatch: Option<String>,
    /// A sample of its shards showed a recorded answer to be wrong, and gave no other.
    pub is_contradicted: bool,
    /// Some shards of its search are saved, and the rest are still to do.
    pub is_unfinished: bool,
}

impl ClaimResult {
    /// `certified`, `computed` or `recorded`, for a claim that is settled.
    pub fn basis(&self) -> Option<&'static str> {
        let basis = if self.record_use.rests_on {
            "recorded"
        } else if self.certificate.is_some() {
            "certified"
        } else {
            "computed"
        };
        matches!(
            self.verdict,
            Verdict::Proved | Verdict::Recorded | Verdict::Refuted
        )
        .then_some(basis)
    }
}

/// Something to show under a claim.
#[derive(Clone, Debug)]
pub enum Evidence {
    Argument(Explanation),
    Illustration(Box<Illustration>),
    /// A tour, a longest path, or the starting squares.
    Picture {
        caption: String,
        figure: Box<Figure>,
    },
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// The construction with this id. A page that shows it elsewhere can just link to it.
    Construction(String),
}

/// The pictures of an argument that the claim's `detail` tells in full.
#[derive(Clone, Debug)]
pub struct Illustration {
    pub explanation: Explanation,
    pub board: Board,
    /// The argument, without the numbers of its board.
    pub gist: String,
    /// The board stands for a whole family.
    pub is_sample: bool,
}

impl Illustration {
    /// Whether a reader who has seen one would learn nothing from the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.explanation == other.explanation
            || ((self.is_sample || other.is_sample)
                && self.gist == other.gist
                && self.board.piece() == other.board.piece()
                && self.board.wrap() == other.board.wrap())
    }
}

#[derive(Debug)]
pub struct ConstructionResult {
    pub verdict: Verdict,
    /// What the induction shows, or else each thing that is wrong with it, as sentences.
    pub findings: Vec<String>,
    /// One for each sound step.
    pub explanations: Vec<Explanation>,
}
