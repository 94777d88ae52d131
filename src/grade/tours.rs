//! Marking tours.

use super::{Mark, Marking, Remark};
use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::expression;
use crate::mistake::Mistake;
use crate::notation::{self, Coords, Layout, LineMistake, Reading, Setting};
use crate::scope::{Blame, Breach, Closed, KeyMistake, Scope, ScopeKeys};
use crate::tour::{Fault, Path, Tour};
use crate::words;

/// Which tours are right.
pub struct Rules {
    board: Given,
    coords: Option<Coords>,
    pub(super) marking: Marking,
}

enum Given {
    Scope(Scope),
    /// Keys without a board, to be applied to the board that each answer implies.
    Keys(ScopeKeys),
}

impl Rules {
    pub fn of_scope(scope: Scope, coords: Option<Coords>) -> Self {
        Self {
            board: Given::Scope(scope),
            coords,
            marking: Marking::default(),
        }
    }

    pub fn with_marking(self, marking: Marking) -> Self {
        Self { marking, ..self }
    }

    pub fn of_keys(keys: ScopeKeys, coords: Option<Coords>) -> Result<Self, Vec<KeyMistake>> {
        let board = match keys.board {
            Some(_) => Given::Scope(keys.scope()?),
            None => keys.on_any_board().map(|()| Given::Keys(keys))?,
        };
        Ok(Self {
            board,
            coords,
            marking: Marking::default(),
        })
    }

    fn given_board(&self) -> Option<&Board> {
        match &self.board {
            Given::Scope(scope) => Some(scope.board()),
            Given::Keys(_) => None,
        }
    }

    /// The full score, where it is known without an answer.
    pub(super) fn squares(&self) -> usize {
        self.given_board().map_or(0, Board::square_count)
    }

    pub(super) fn grade(&self, text: &str, first_line: usize) -> Vec<Result<Mark, LineMistake>> {
        let furnish = |shape| match &self.board {
            Given::Keys(keys) => keys.furnish(shape),
            Given::Scope(_) => Ok(shape),
        };
        let setting = Setting {
            furnish: &furnish,
            coords: self.coords,
            ..Setting::on(self.given_board())
        };
        let readings = notation::read_all(text, &setting).into_iter();
        readings
            .map(|reading| self.mark(reading?, first_line))
            .collect()
    }

    fn mark(&self, reading: Reading, first_line: usize) -> Result<Mark, LineMistake> {
        let read_as = self.describe(&reading, first_line);
        let scope = match &self.board {
            Given::Scope(scope) if reading.is_misfit => {
                Err(notation::misfit(&reading, scope.board()))
            }
            Given::Scope(scope) => Ok(scope.clone()),
            Given::Keys(keys) => {
                (keys.scope_on(Ok(reading.path.board().clone()))).map_err(KeyMistake::first)
            }
        };
        // A whole tour is judged only by rules, and those number its steps from 1.
        let (line, path) = match reading.counts_from_zero && !reading.is_whole() {
            true => (reading.lines.0, reading.path.counted_from_zero()),
            false => (reading.lines.0, reading.path),
        };
        let mark = match scope {
            Ok(scope) => {
                let mark = self
                    .judge(&path, &scope, read_as)
                    .map_err(|mistake| (line, mistake))?;
                let is_faulty = !mark.remarks.is_empty() && self.given_board().is_some();
                if let Some(doubt) = is_faulty
                    .then(|| self.other_meaning(&path, reading.layout, &scope))
                    .flatten()
                {
                    return Err((line, doubt));
                }
                mark
            }
            Err(mistake) => {
                let out_of = self.given_board().unwrap_or(path.board()).square_count();
                Mark::new(
                    0,
                    out_of,
                    read_as,
                    vec![Remark {
                        kind: "wrong-board",
                        step: None,
                        mistake,
                    }],
                )
            }
        };
        Ok(Mark {
            path: Some(path),
            ..mark
        })
    }

    /// Marks squares that were chosen on the board, and so need no reading.
    pub fn grade_squares(&self, squares: Vec<Square>) -> Result<Mark, Mistake> {
        let Given::Scope(scope) = &self.board else {
            return Err(Mistake::new("chosen squares need a `board`"));
        };
        let path = Path::new(scope.board().clone(), squares);
        let mark = self.judge(&path, scope, "squares chosen on the board".into())?;
        let path = Some(path);
        Ok(Mark { path, ..mark })
    }

    fn judge(&self, path: &Path, scope: &Scope, read_as: String) -> Result<Mark, Mistake> {
        let mut mark = judge(path, scope, read_as, None).map_err(expression::mistake)?;
        let is_gap = |remark: &Remark| remark.kind == "incomplete";
        let (true, Some(&last)) = (self.marking.allows_stuck, path.squares().last()) else {
            return Ok(mark);
        };
        if !mark.remarks.iter().any(is_gap) {
            return Ok(mark);
        }
        // Stopping short is then no fault in itself, and stopping while there is a move is one.
        mark.remarks.retain(|remark| !is_gap(remark));
        let mut exits = path.board().moves(last).into_iter();
        if let Some(exit) = exits.find(|exit| !path.squares().contains(exit)) {
            let mistake = Mistake::new(format!("it stops on {last}, but could go on to {exit}"));
            mark.remarks.push(Remark {
                kind: "incomplete",
                step: None,
                mistake,
            });
        }
        Ok(Mark {
            blame: mark.blame,
            ..Mark::new(mark.score, mark.out_of, mark.read_as, mark.remarks)
        })
    }

    /// Why a faulty list may be a right one, by a custom that the writer did not state.
    fn other_meaning(&self, path: &Path, layout: Layout, scope: &Scope) -> Option<Mistake> {
        let (board, squares) = (path.board(), path.squares());
        let is_right = |squares| {
            let mark = self.judge(&Path::new(board.clone(), squares), scope, String::new());
            mark.is_ok_and(|mark| mark.remarks.is_empty())
        };
        let lacks_one = self.marking.allows_stuck || squares.len() + 1 == board.square_count();
        let start = scope.start.filter(|_| layout != Layout::Grid && lacks_one);
        if let Some(start) = start.filter(|&start| is_right([&[start], squares].concat())) {
            let cause = format!("the moves are right only if the start, {start}, goes before them");
            return Some(Mistake::new(cause).with_hint("list the first square too"));
        }
        let Layout::Pairs(read) = layout else {
            return None;
        };
        let is_order_at_fault =
            |fault: &Fault| matches!(fault, Fault::OffBoard { .. } | Fault::Unvisited { .. });
        (self.coords.is_none() && path.faults().iter().all(is_order_at_fault)).then_some(())?;
        let (name, other) = Coords::NAMED.into_iter().find(|&(_, other)| {
            let reread = |&square| other.square(board, read.pair(board, square));
            is_right(squares.iter().map(reread).collect())
        })?;
        let cause = format!("this is right only as {}", other.describe());
        Some(
            Mistake::new(cause).with_hint(format!("say which is meant, as with `--coords {name}`")),
        )
    }

    fn describe(&self, reading: &Reading, first_line: usize) -> String {
        let lines =
            |(first, last): (usize, usize)| match (first_line + first + 1, first_line + last + 1) {
                (first, last) if first == last => format!("line {first}"),
                (first, last) => format!("lines {first} to {last}"),
            };
        let context =
            (reading.context.iter()).map(|&(what, at)| format!("{what} on {}", lines(at)));
        let remarks = reading.remarks.iter().map(ToString::to_string);
        let passed = match words::list(context.chain(remarks), "and") {
            none if none.is_empty() => none,
            passed => format!(" (passing over {passed})"),
        };
        let board = reading.path.board();
        let inferred = match (self.given_board(), board.holes().len()) {
            (Some(_), _) => String::new(),
            _ if reading.is_board_stated => {
                format!(
                    "; the file gives the {} and the {board}",
                    board.piece().noun()
                )
            }
            (None, 0) => format!("; the board, {}, was inferred", board.size()),
            (None, holes) => format!(
                "; the board, {} with {}, was inferred",
                board.size(),
                words::counted(holes, "hole")
            ),
        };
        format!(
            "{}, on {}{passed}{inferred}",
            reading.form,
            lines(reading.lines)
        )
    }
}

/// Why a path is not one of a scope's tours, if it is not. Only `where` can stop it.
pub fn first_fault(
    path: &Path,
    scope: &Scope,
    meter: Option<&Meter>,
) -> Result<Option<Mistake>, Stop> {
    let remarks = judge(path, scope, String::new(), meter)?.remarks;
    Ok(remarks.into_iter().next().map(|remark| remark.mistake))
}

fn judge(path: &Path, scope: &Scope, read_as: String, meter: Option<&Meter>) -> Result<Mark, Stop> {
    let (board, faults) = (path.board(), path.faults());
    let tour = faults
        .is_empty()
        .then(|| Tour::check(path.clone()).ok())
        .flatten();
    let has_only_gaps = faults
        .iter()
        .all(|fault| matches!(fault, Fault::Unvisited { .. }));
    let remark = |fault: &Fault| match fault {
        Fault::Unvisited { .. } if has_only_gaps => {
            let stop = format!(
                "it stops after {} of {} squares",
                words::grouped(path.squares().len()),
                words::grouped(board.square_count())
            );
            Remark {
                kind: "incomplete",
                step: None,
                mistake: path.describe(fault).within(stop),
            }
        }
        _ => {
            let (kind, step) = classify(fault);
            Remark {
                kind,
                step,
                mistake: path.describe(fault),
            }
        }
    };
    // Each remark is paired with the number of steps that are sound as far as it goes.
    let sound = |fault: &Fault| fault.steps_before().unwrap_or(u32::MAX);
    let mut remarks = Vec::from_iter(faults.iter().map(|fault| (sound(fault), remark(fault))));
    let mut blame = Blame::default();
    for breach in broken_rules(path, scope, tour.as_ref(), meter)? {
        let step = breach.step.unwrap_or(path.squares().len() as u32);
        let remark = Remark {
            kind: "rule",
            step: Some(step),
            mistake: Mistake::new(breach.message),
        };
        remarks.push((step - 1, remark));
        blame.add(breach.blame);
    }
    // Searches test the rules too, and have no use for this.
    if let Some(kind) = (scope.rules.symmetry).filter(|_| blame.is_broken && tour.is_some()) {
        blame.moves = path.unmatched_moves(kind);
    }
    // The fault that sets the score comes first.
    remarks.sort_by_key(|&(sound, _)| sound);
    let score = match remarks.first() {
        Some(&(sound, _)) if sound != u32::MAX => sound as usize,
        _ => path.squares().len(),
    };
    let score = score.min(board.square_count());
    let remarks = remarks.into_iter().map(|(_, remark)| remark).collect();
    Ok(Mark {
        tour,
        blame,
        ..Mark::new(score, board.square_count(), read_as, remarks)
    })
}

fn classify(fault: &Fault) -> (&'static str, Option<u32>) {
    match *fault {
        Fault::IllegalMove { step, .. }
        | Fault::IllegalReturn { step, .. }
        | Fault::Jump { step, .. } => ("illegal-move", Some(step)),
        Fault::OffBoard { step, .. } => ("off-board", Some(step)),
        Fault::Revisited { step, .. } | Fault::RepeatedNumber { step, .. } => {
            ("repeated", Some(step))
        }
        Fault::SkippedNumbers { first, .. } => ("missing", Some(first)),
        Fault::NumberZero { .. } | Fault::Unvisited { .. } => ("missing", None),
    }
}

/// Each rule that is broken. Only a whole tour has an end to judge.
fn broken_rules(
    path: &Path,
    scope: &Scope,
    tour: Option<&Tour>,
    meter: Option<&Meter>,
) -> Result<Vec<Breach>, Stop> {
    let Scope {
        board,
        closed,
        start,
        end,
        rules,
    } = scope;
    let mut broken = Vec::new();
    if let Some((start, first)) = start
        .zip(path.squares().first().copied())
        .filter(|(start, first)| start != first)
    {
        let message = format!("it starts on {first}, and must start on {start}");
        broken.push(Breach::misplaced(1, first, start, message));
    }
    broken.extend(rules.early_breaches(path));
    let Some(tour) = tour else {
        return Ok(broken);
    };
    let (steps, first, last) = (tour.squares().len() as u32, tour.start(), tour.end());
    if let Some(end) = end.filter(|&end| end != last) {
        let message = format!("it ends on {last}, and must end on {end}");
        broken.push(Breach::misplaced(steps, last, end, message));
    }
    let piece = board.piece().noun();
    let closure = match (closed, tour.is_closed()) {
        (Closed::Yes, false) if steps < 3 => {
            Some("it must be closed, which takes at least three squares".into())
        }
        (Closed::Yes, false) => Some(format!(
            "it must be closed, but {last} to {first} is not a {piece}'s move"
        )),
        (Closed::No, true) => Some(format!(
            "it must not close, but {last} to {first} is a {piece}'s move"
        )),
        _ => None,
    };
    let blame = Blame {
        closing: Some((last, first)),
        ..Blame::default()
    };
    broken.extend(closure.map(|message| Breach::of_whole(message, blame)));
    broken.extend(rules.final_breaches(tour, meter)?);
    Ok(broken)
}

pub fn properties(tour: &Tour) -> Vec<String> {
    let closing = if tour.is_closed() {
        "closed"
    } else {
        "does not close"
    };
    let symmetry = match &tour.path().symmetries()[..] {
        [] => "no symmetry".into(),
        kinds => format!("{} symmetry", words::list(kinds, "and")),
    };
    let sums = |lines: &str, sums: Vec<u64>| match sums.iter().all(|&sum| sum == sums[0]) {
        true => format!("every {lines} adds up to {}", sums[0]),
        false => format!("{lines}s add up to {}", words::list(sums, "and")),
    };
    let (rows, cols) = tour.path().sums();
    vec![
        format!("from {} to {}, {closing}", tour.start(), tour.end()),
        symmetry,
        sums("row", rows),
        sums("column", cols),
    ]
}
