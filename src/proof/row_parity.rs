//! The argument for four rows, and the same for four columns.
//!
//! No move joins two outer squares, and half of the squares are outer. A tour that alternated
//! outer with inner throughout would, since it also alternates colours, meet outer squares of one
//! colour only. A loop has no choice but to alternate. A path has one other way: it starts and
//! ends on outer squares, and makes a single move from inner to inner, the *crossing*. Before the
//! crossing it visits exactly the outer squares of its first colour, each followed by an inner one.

use super::{Colouring, Failure, Finding, Gap};
use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};

/// The direction in which a board is four squares wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Cols,
}

impl Lines {
    pub fn is_outer(self, square: Square) -> bool {
        let line = match self {
            Self::Rows => square.rank(),
            Self::Cols => square.file(),
        };
        line == 0 || line == 3
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Cols => "column",
        }
    }

    /// The moves from inner to inner.
    pub fn crossings(self, board: &Board) -> impl Iterator<Item = (Square, Square)> + '_ {
        (board.all_moves()).filter(move |&(from, to)| self.is_crossing(from, to))
    }

    fn is_crossing(self, from: Square, to: Square) -> bool {
        !self.is_outer(from) && !self.is_outer(to)
    }
}

/// Outer and inner lines of which the premises hold.
#[derive(Clone, Copy, Debug)]
pub struct Bands {
    pub lines: Lines,
    /// Both are at least 1, and together they are half of the board.
    pub dark_outer: usize,
    pub light_outer: usize,
}

impl Bands {
    fn check(
        board: &Board,
        colouring: &Colouring,
        lines: Lines,
        meter: &Meter,
    ) -> Result<Self, Failure> {
        let noun = lines.noun();
        let joins_outer = |from, to| from < to && lines.is_outer(from) && lines.is_outer(to);
        if let Some((from, to)) = board.find_move(meter, joins_outer)? {
            return Err(Gap(format!(
                "the move from {from} to {to} joins two squares of the outer {noun}s"
            ))
            .into());
        }
        let (dark_outer, light_outer) =
            colouring.tally(board.squares().filter(|&square| lines.is_outer(square)));
        let outer = dark_outer + light_outer;
        let inner = board.square_count() - outer;
        if outer != inner {
            return Err(Gap(format!(
                "the outer {noun}s and the inner must have equally many squares, but they have {outer} and {inner}"
            )).into());
        }
        if dark_outer == 0 || light_outer == 0 {
            return Err(Gap(format!(
                "the squares of the outer {noun}s all have one colour"
            ))
            .into());
        }
        Ok(Self {
            lines,
            dark_outer,
            light_outer,
        })
    }
}

/// Why no tour keeps both rhythms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParityClash {
    /// A loop has no move to spare for a crossing.
    Loop,
    /// This end is not on an outer line.
    InnerEnd(Square),
    /// The board has no move from inner to inner.
    NoCrossing,
    /// Rows and columns must be crossed by the same move, and the centre has none.
    Centre,
}

pub(super) fn check(scope: &Scope, meter: &Meter) -> Result<Finding, Failure> {
    let board = scope.board();
    let sides = [(Lines::Rows, board.rows()), (Lines::Cols, board.cols())];
    let fitting: Vec<Lines> = (sides.into_iter().filter(|&(_, side)| side == 4))
        .map(|(lines, _)| lines)
        .collect();
    if fitting.is_empty() {
        return Err(Gap(format!(
            "it needs four rows or four columns, and the board is {}",
            board.size()
        ))
        .into());
    }
    let colouring = Colouring::of(board, meter)?;
    let mut checked = Vec::new();
    for lines in fitting {
        checked.push(match Bands::check(board, &colouring, lines, meter) {
            Ok(bands) => Ok(bands),
            Err(failure) => Err(failure.gap()?),
        });
    }
    for &bands in checked.iter().flatten() {
        if let Some(clash) = clash_in(scope, bands.lines, meter)? {
            return Ok(Finding::RowParity(colouring, bands, clash));
        }
    }
    match checked[..] {
        [Ok(rows), Ok(cols)] => {
            crosses_in_the_centre(board, rows, cols)?;
            Ok(Finding::RowParity(colouring, rows, ParityClash::Centre))
        }
        _ => Err(checked.into_iter().find_map(Result::err).unwrap_or_else(|| {
            Gap("it rules out loops and inner ends, but a tour that need not close may cross from inner to inner once".into())
        }).into()),
    }
}

fn clash_in(scope: &Scope, lines: Lines, meter: &Meter) -> Result<Option<ParityClash>, Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules: _,
    } = scope;
    if *closed == Closed::Yes {
        return Ok(Some(ParityClash::Loop));
    }
    let inner_end = start
        .iter()
        .chain(end)
        .find(|&&square| !lines.is_outer(square));
    if let Some(&square) = inner_end {
        return Ok(Some(ParityClash::InnerEnd(square)));
    }
    let crossing = board.find_move(meter, |from, to| lines.is_crossing(from, to))?;
    Ok(crossing.is_none().then_some(ParityClash::NoCrossing))
}

/// From a dark start a crossing leaves step `2 * dark_outer`. The outer squares are equally many
/// either way, so if the two steps agree from a dark start they agree from a light one.
fn crosses_in_the_centre(board: &Board, rows: Bands, cols: Bands) -> Result<(), Gap> {
    if rows.dark_outer != cols.dark_outer {
        return Err(Gap(format!(
            "from a dark square a tour would cross the rows after step {} and the columns after step {}, so one move need not do both",
            2 * rows.dark_outer,
            2 * cols.dark_outer
        )));
    }
    let is_central =
        |&(from, to): &(Square, Square)| !Lines::Cols.is_outer(from) && !Lines::Cols.is_outer(to);
    match Lines::Rows.crossings(board).find(is_central) {
        Some((from, to)) => Err(Gap(format!(
            "the move from {from} to {to} crosses both the rows and the columns"
        ))),
        None => Ok(()),
    }
}
