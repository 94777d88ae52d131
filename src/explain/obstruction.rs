//! The kinds of board on which a theorem finds no tour, each with one picture.

use super::{Sketch, Step, explain, general_summary, summary};
use crate::budget::Meter;
use crate::proof::theorem::{Obstacle, Obstruction, Setting, Side, Theorem};
use crate::proof::{Finding, ParityClash, Refutation};
use crate::value::{Boards, Clauses};
use crate::words;

/// A shorter side hides the pattern, so a picture avoids one where it can.
pub(super) const ROOMY_SIDE: u32 = 5;

/// Why no board of a family has a tour, with none of one board's numbers.
pub fn obstacle(obstruction: &Obstruction) -> String {
    let keeps = |line: &str, modulus: u32| match modulus {
        0 => format!("No move leaves its {line}, so the board is in pieces."),
        _ => format!(
            "Each move that fits crosses a multiple of {modulus} {line}s, so the board is in pieces."
        ),
    };
    match obstruction.obstacle() {
        Obstacle::Single => summary(obstruction.sample()),
        Obstacle::Colour | Obstacle::RowParity => general_summary(obstruction.sample()),
        Obstacle::Degree => {
            "Squares near the edges have too few moves, however large the board.".into()
        }
        Obstacle::KeepsFile(modulus) => keeps("column", modulus),
        Obstacle::KeepsRank(modulus) => keeps("row", modulus),
        Obstacle::KeepsColour => "No move changes colour, so the board is in pieces.".into(),
    }
}

/// Boards that have no tour for one reason.
pub(super) struct Kind {
    pub boards: Boards,
    /// In sentences.
    pub reason: String,
    pub sample: Refutation,
    is_single: bool,
}

/// The kinds that meet a range: families first, and then single boards.
pub(super) fn kinds(theorem: &Theorem, range: &Boards) -> Vec<Kind> {
    let (setting, mut kinds) = (theorem.setting(), Vec::<Kind>::new());
    for obstruction in theorem.obstructions() {
        let mut boards = obstruction.boards();
        if setting.is_symmetric() {
            boards = boards.union(&boards.transposed());
        }
        if !boards.meets(range) {
            continue;
        }
        let kind = Kind::of(setting, obstruction, boards);
        let is_alike = |it: &&mut Kind| !it.is_single && it.reason == kind.reason;
        match kinds.iter_mut().find(is_alike) {
            Some(alike) => alike.boards = alike.boards.union(&kind.boards),
            None => kinds.push(kind),
        }
    }
    kinds.sort_by_key(|kind| kind.is_single);
    kinds
}

fn roomy(Side { first, gap }: Side) -> u32 {
    match gap {
        0 => first,
        _ => first + ROOMY_SIDE.saturating_sub(first).next_multiple_of(gap),
    }
}

impl Kind {
    fn of(setting: &Setting, obstruction: &Obstruction, boards: Boards) -> Self {
        let (sample, meter) = (obstruction.sample(), Meter::unlimited());
        if obstruction.obstacle() == Obstacle::Single {
            let reason = match sample.finding() {
                Finding::Cases(cases) if cases.count() > 1 => format!(
                    "Forced moves lead to a contradiction in each of {} cases, which cover every tour.",
                    words::grouped(cases.count())
                ),
                _ => summary(sample),
            };
            return Self {
                boards,
                reason,
                sample: sample.clone(),
                is_single: true,
            };
        }
        // A strip is drawn lying down where that is the same thing.
        let (rows, cols) = obstruction.sides();
        let turned = (setting.is_symmetric() && roomy(rows) > roomy(cols))
            .then(|| Obstruction::check(setting, (cols, rows), sample.argument(), &meter).ok());
        let turned = turned.flatten();
        let obstruction = turned.as_ref().unwrap_or(obstruction);
        let (rows, cols) = obstruction.sides();
        let scope = setting.scope(roomy(rows), roomy(cols)).ok();
        let larger = scope.and_then(|scope| sample.argument().check(&scope, &meter).ok());
        Self {
            boards,
            reason: obstacle(obstruction),
            sample: larger.unwrap_or_else(|| obstruction.sample().clone()),
            is_single: false,
        }
    }

    /// Its boards, as one size or as a clause that needs no range to be true.
    pub fn name(&self) -> String {
        match self.is_single {
            true => self.sample.scope().board().size(),
            false => Clauses::of(&self.boards, &Boards::all()).to_string(),
        }
    }

    /// The most telling picture of its argument, if the board is small enough to have any.
    pub fn step(&self, boards: &str) -> Option<Step> {
        let finding = self.sample.finding();
        let mut pictures = explain(&self.sample).steps.into_iter().filter_map(|step| {
            let Sketch::Board { board, marks } = step.sketch else {
                return None;
            };
            Some((step.caption, board, marks))
        });
        let (caption, board, marks) = match finding {
            Finding::Cases(cases) if cases.count() > 1 => pictures.next(),
            _ => pictures.next_back(),
        }?;
        let size = board.size();
        let shown = match finding {
            Finding::Cases(cases) if cases.count() > 1 => format!(" {caption}"),
            _ if self.is_single => String::new(),
            Finding::Cut(cut) => format!(" Here {size} is in {} pieces.", cut.pieces.len()),
            Finding::RowParity(_, bands, ParityClash::Loop) => format!(
                " Here is {size}, with the outer {}s hatched and a ? on each square that would be missed.",
                bands.lines.noun()
            ),
            _ => format!(" Here is {size}: {}", words::lower_first(&caption)),
        };
        Some(Step {
            caption: format!("{} {}{shown}", words::sentence(boards), self.reason),
            sketch: Sketch::Stage {
                longest: board.rows().max(board.cols()),
                board,
                marks,
            },
        })
    }
}
