//! Too few moves, and ends that contradict the other keys, for a reader.

use super::{Ink, Mark, Step, Stroke, bead, lines};
use crate::board::Square;
use crate::proof::{Degree, Ends};
use crate::scope::{Closed, Scope};
use crate::words;

/// What is seen on the board, and what follows from it.
fn sentences(scope: &Scope, degree: &Degree) -> (String, String) {
    match degree {
        Degree::Stranded(square) => match scope.board().moves(*square)[..] {
            [to] => (
                format!("The only move from {square} is to {to}."),
                "A closed tour must enter it by one move and leave it by another.".into(),
            ),
            _ if scope.board().square_count() == 1 => (
                format!("There is no move from {square}."),
                "A closed tour has at least three squares.".into(),
            ),
            _ => (
                format!("There is no move to or from {square}."),
                "So no tour visits both it and the other squares.".into(),
            ),
        },
        Degree::DeadEnds(squares) => {
            let seen = match squares[..] {
                [square] => format!("There is only one move from {square}."),
                _ => format!(
                    "There is only one move from each of {}.",
                    words::list(squares, "and")
                ),
            };
            let given = words::list(scope.start.iter().chain(&scope.end), "and");
            let but = match squares.len() {
                1 => format!("the ends are {given}"),
                2 => format!("a tour has two, and one is {given}"),
                _ => "a tour has only two".into(),
            };
            (
                seen,
                format!(
                    "Such a square cannot be entered and then left, so it must be an end. But {but}."
                ),
            )
        }
    }
}

pub fn summary(scope: &Scope, degree: &Degree) -> String {
    let (seen, so) = sentences(scope, degree);
    format!("{seen} {so}")
}

pub fn steps(scope: &Scope, degree: &Degree) -> (Vec<Step>, String) {
    let (board, (seen, so)) = (scope.board(), sentences(scope, degree));
    let squares: &[Square] = match degree {
        Degree::Stranded(square) => std::slice::from_ref(square),
        Degree::DeadEnds(squares) => squares,
    };
    let mut marks: Vec<Mark> = lines(board.all_moves(), Ink::Quiet, Stroke::Thin).collect();
    for &square in squares {
        let moves = board.moves(square);
        marks.push(bead(square, moves.len(), Ink::Alert, true));
        marks.extend(lines(
            moves.into_iter().map(|to| (square, to)),
            Ink::Alert,
            Stroke::Arrow,
        ));
    }
    let given = scope
        .start
        .iter()
        .chain(&scope.end)
        .filter(|_| matches!(degree, Degree::DeadEnds(_)));
    marks.extend(given.map(|&square| bead(square, "end", Ink::Main, false)));
    (vec![Step::new(seen, board, marks)], so)
}

fn clash(scope: &Scope, Ends { start, end }: Ends) -> (String, &'static str) {
    match scope.closed {
        _ if start == end => (
            format!("Both the start and the end are {start}."),
            "A tour visits no square twice, so its ends differ.",
        ),
        Closed::No => (
            format!("There is a move from {end} to {start}."),
            "So every tour with those ends closes.",
        ),
        _ if scope.board().is_move(end, start) => (
            "The board has only two squares.".into(),
            "A closed tour has at least three.",
        ),
        _ => (
            format!("There is no move from {end} to {start}."),
            "So no tour with those ends closes.",
        ),
    }
}

pub fn ends_summary(scope: &Scope, ends: Ends) -> String {
    let (seen, so) = clash(scope, ends);
    format!("{seen} {so}")
}

pub fn ends_steps(scope: &Scope, ends: Ends) -> (Vec<Step>, String) {
    let (seen, so) = clash(scope, ends);
    let mut marks = vec![bead(ends.start, 1, Ink::Alert, true)];
    if ends.start != ends.end {
        let stroke = if scope.board().is_move(ends.end, ends.start) {
            Stroke::Arrow
        } else {
            Stroke::Forbidden
        };
        marks.push(bead(
            ends.end,
            scope.board().square_count(),
            Ink::Alert,
            false,
        ));
        marks.extend(lines([(ends.end, ends.start)], Ink::Alert, stroke));
    }
    (vec![Step::new(seen, scope.board(), marks)], so.into())
}
