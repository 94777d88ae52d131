//! Euler's method, one change to a picture.

use super::{Explanation, Ink, Mark, Step, Stroke, dots, lines};
use crate::board::{Board, Square};
use crate::tour::{Path, Repair, mend};
use crate::words;

/// How a stuck path becomes a tour. The error says why no way was found.
pub fn mending(stuck: &Path) -> Result<Explanation, String> {
    let (board, squares) = (stuck.board(), stuck.squares());
    let (repairs, tour) = mend(stuck)?;
    let missing = words::list(unvisited(board, squares), "and");
    let caption = format!(
        "The path stops on {}, and misses {missing}.",
        squares[squares.len() - 1]
    );
    let mut steps = vec![whole(caption, board, squares)];
    steps.extend(repairs.iter().map(|repair| match repair {
        Repair::Reverse { path, pivot } => reversal(board, path, *pivot),
        Repair::Extend { path, kept } => extension(board, path, *kept),
    }));
    let caption = format!("A tour, from {} to {}.", tour.start(), tour.end());
    steps.push(whole(caption, board, tour.squares()));
    let closing = if tour.is_closed() {
        "It is closed"
    } else {
        "It does not close"
    };
    Ok(Explanation {
        title: "Euler's method".into(),
        purpose: format!(
            "How a path of {} becomes a tour.",
            words::counted(squares.len(), "square")
        ),
        steps,
        conclusion: format!("The path now visits every square once, by legal moves. {closing}."),
    })
}

fn unvisited(board: &Board, path: &[Square]) -> Vec<Square> {
    board
        .squares()
        .filter(|square| !path.contains(square))
        .collect()
}

fn along(path: &[Square], ink: Ink, stroke: Stroke) -> impl Iterator<Item = Mark> {
    lines(path.windows(2).map(|pair| (pair[0], pair[1])), ink, stroke)
}

/// Some marks, with a path's first square, the piece on its end, and the squares that it misses.
fn step(
    caption: String,
    board: &Board,
    path: &[Square],
    end: Square,
    marks: impl Iterator<Item = Mark>,
) -> Step {
    let missing = unvisited(board, path).into_iter().map(Mark::Unreached);
    let marks = marks.chain(missing).chain(dots([path[0]], Ink::Plain));
    Step::new(caption, board, marks.chain([Mark::Piece(end)]))
}

fn whole(caption: String, board: &Board, path: &[Square]) -> Step {
    step(
        caption,
        board,
        path,
        path[path.len() - 1],
        along(path, Ink::Main, Stroke::Solid),
    )
}

fn reversal(board: &Board, path: &[Square], pivot: usize) -> Step {
    let (old, joint, new) = (path[path.len() - 1], path[pivot], path[pivot + 1]);
    let marks = along(&path[..=pivot], Ink::Quiet, Stroke::Solid)
        .chain(along(&path[pivot + 1..], Ink::Main, Stroke::Thin))
        .chain(lines([(joint, new)], Ink::Alert, Stroke::Dotted))
        .chain(lines([(joint, old)], Ink::Alert, Stroke::Arrow));
    let caption = format!(
        "From {joint}, go to the end {old} instead of {new}, and walk that tail backwards. Now {new} is an end."
    );
    step(caption, board, path, new, marks)
}

fn extension(board: &Board, path: &[Square], kept: usize) -> Step {
    let marks = along(&path[..kept], Ink::Quiet, Stroke::Solid).chain(along(
        &path[kept - 1..],
        Ink::Alert,
        Stroke::Arrow,
    ));
    let taken = words::list(&path[kept..], "and");
    let caption = format!("From the end {}, take in {taken}.", path[kept - 1]);
    step(caption, board, path, path[path.len() - 1], marks)
}
