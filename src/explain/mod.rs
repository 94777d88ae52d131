//! A proof as sentences, and as steps that can be drawn.

mod cases;
mod colour;
mod construction;
mod cut;
mod degree;
mod halves;
mod induction;
mod line_parity;
mod mending;
mod obstruction;
mod row_parity;
mod sketch;
mod theorem;

pub use construction::growth;
pub use halves::halves;
pub use induction::induction;
pub use mending::mending;
pub use obstruction::obstacle;
pub use sketch::{Base, Cell, Ink, Mark, SizeChart, Sketch, Stroke};
pub use theorem::theorem;

use crate::board::{Board, Square};
use crate::proof::{Finding, Refutation};
use crate::scope::{Closed, Scope};
use crate::words;

/// A row of larger boards than this shows nothing.
const MOST_SQUARES_DRAWN: usize = 2500;
pub const EXHAUSTED: &str = "A search that misses no path found no such tour.";

/// An argument for a reader: one picture and one line a step, and what follows from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// `Colour and row parity`.
    pub title: String,
    /// `Why 4×4 has no closed tour.`
    pub purpose: String,
    /// Empty when the board is too large to draw.
    pub steps: Vec<Step>,
    pub conclusion: String,
}

/// One picture of an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub caption: String,
    pub sketch: Sketch,
}

impl Step {
    fn new(
        caption: impl Into<String>,
        board: &Board,
        marks: impl IntoIterator<Item = Mark>,
    ) -> Self {
        let (board, marks) = (board.clone(), marks.into_iter().collect());
        Self {
            caption: caption.into(),
            sketch: Sketch::Board { board, marks },
        }
    }
}

/// The name of a refutation's method.
pub fn title(refutation: &Refutation) -> String {
    match refutation.finding() {
        Finding::LineParity(_) => "Line parity".into(),
        Finding::Degree(_) => "Too few moves".into(),
        Finding::Ends(_) => "The given ends".into(),
        Finding::Cases(cases) => cases::title(cases),
        Finding::Colour(..) => "Colour".into(),
        Finding::RowParity(_, bands, _) => format!("Colour and {} parity", bands.lines.noun()),
        Finding::Cut(cut) if cut.squares.is_empty() => "A board in pieces".into(),
        Finding::Cut(cut) => format!("A cut at {}", words::list(&cut.squares, "and")),
    }
}

/// The whole argument in a few sentences, which stand without pictures.
pub fn summary(refutation: &Refutation) -> String {
    let scope = refutation.scope();
    match refutation.finding() {
        Finding::Colour(colouring, clash) => colour::summary(scope, colouring, *clash),
        Finding::RowParity(_, bands, clash) => row_parity::summary(*bands, *clash),
        Finding::Cut(cut) => cut::summary(scope, cut),
        Finding::LineParity(lines) => line_parity::summary(*lines),
        Finding::Degree(degree) => degree::summary(scope, degree),
        Finding::Ends(ends) => degree::ends_summary(scope, *ends),
        Finding::Cases(cases) => cases::summary(scope, cases),
    }
}

/// Like [`summary`], but it leaves cases to their pictures where it has them.
pub fn outline(refutation: &Refutation) -> String {
    let scope = refutation.scope();
    match refutation.finding() {
        Finding::Cases(cases)
            if cases.count() > 1 && scope.board().cell_count() <= MOST_SQUARES_DRAWN =>
        {
            cases::outline(scope, cases)
        }
        _ => summary(refutation),
    }
}

/// Like [`summary`], with none of one board's numbers.
pub fn general_summary(sample: &Refutation) -> String {
    match sample.finding() {
        Finding::Colour(_, clash) => colour::general_summary(*clash),
        Finding::RowParity(_, bands, clash) => row_parity::general_summary(*bands, *clash),
        _ => summary(sample),
    }
}

/// The argument step by step.
pub fn explain(refutation: &Refutation) -> Explanation {
    explain_within(refutation, MOST_SQUARES_DRAWN)
}

/// Like [`explain`], with pictures for boards of up to so many squares.
pub fn explain_within(refutation: &Refutation, most_squares: usize) -> Explanation {
    let scope = refutation.scope();
    let (steps, conclusion) = match refutation.finding() {
        _ if scope.board().cell_count() > most_squares => (Vec::new(), summary(refutation)),
        Finding::Colour(colouring, clash) => colour::steps(scope, colouring, *clash),
        Finding::RowParity(colouring, bands, clash) => {
            row_parity::steps(scope, colouring, *bands, *clash)
        }
        Finding::Cut(cut) => cut::steps(scope, cut),
        Finding::LineParity(lines) => line_parity::steps(scope.board(), *lines),
        Finding::Degree(degree) => degree::steps(scope, degree),
        Finding::Ends(ends) => degree::ends_steps(scope, *ends),
        Finding::Cases(cases) => cases::steps(scope, cases),
    };
    Explanation {
        title: title(refutation),
        purpose: purpose(scope),
        steps,
        conclusion,
    }
}

/// All that there is to show of a search that found nothing.
pub fn exhaustion(scope: &Scope) -> Explanation {
    let board = scope.board();
    let moves =
        lines(board.all_moves(), Ink::Main, Stroke::Thin).chain(dots(board.squares(), Ink::Main));
    Explanation {
        title: "Exhaustive search".into(),
        purpose: purpose(scope),
        steps: vec![Step::new("The moves that were tried.", board, moves)],
        conclusion: format!("{EXHAUSTED} No shorter reason was found."),
    }
}

fn purpose(scope: &Scope) -> String {
    format!(
        "Why {} has no {}.",
        short_board(scope.board()),
        short_tour(scope)
    )
}

fn short_board(board: &Board) -> String {
    match Board::new(board.rows(), board.cols()) {
        Ok(plain) if plain == *board => board.size(),
        _ => "this board".into(),
    }
}

fn short_tour(scope: &Scope) -> String {
    let Scope {
        board: _,
        closed,
        start,
        end,
        rules,
    } = scope;
    let from = start
        .map(|start| format!(" from {start}"))
        .unwrap_or_default();
    let to = end.map(|end| format!(" to {end}")).unwrap_or_default();
    match closed {
        _ if !rules.is_empty() => "such tour".into(),
        Closed::Yes => format!("closed tour{from}{to}"),
        Closed::No => format!("tour{from}{to} that does not close"),
        Closed::Either => format!("tour{from}{to}"),
    }
}

/// Moves, all drawn alike.
fn lines(
    moves: impl IntoIterator<Item = (Square, Square)>,
    ink: Ink,
    stroke: Stroke,
) -> impl Iterator<Item = Mark> {
    moves.into_iter().map(move |(from, to)| Mark::Move {
        from,
        to,
        ink,
        stroke,
    })
}

fn dots(squares: impl IntoIterator<Item = Square>, ink: Ink) -> impl Iterator<Item = Mark> {
    squares
        .into_iter()
        .map(move |square| Mark::Dot { square, ink })
}

fn bead(square: Square, text: impl ToString, ink: Ink, is_solid: bool) -> Mark {
    Mark::Bead {
        square,
        text: text.to_string(),
        ink,
        is_solid,
    }
}

/// The piece on the first of some squares with the most moves, and an arrow for each move.
fn sample_moves(board: &Board, squares: impl Iterator<Item = Square>) -> Vec<Mark> {
    let Some(from) = squares.min_by_key(|&square| std::cmp::Reverse(board.moves(square).len()))
    else {
        return Vec::new();
    };
    let moves = board.moves(from).into_iter().map(|to| (from, to));
    lines(moves, Ink::Main, Stroke::Arrow)
        .chain([Mark::Piece(from)])
        .collect()
}
