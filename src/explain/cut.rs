//! A cut, or a board that is in pieces already, for a reader.

use super::{Ink, Mark, Sketch, Step, Stroke, bead, dots, lines};
use crate::board::Square;
use crate::proof::Cut;
use crate::scope::{Closed, Scope};
use crate::words::{self, counted};

/// With more cuts than this the picture of the pieces is too crowded to read.
const MOST_CUTS_THREADED: usize = 8;

pub fn summary(scope: &Scope, cut: &Cut) -> String {
    let pieces = counted(cut.pieces.len(), "piece");
    if cut.squares.is_empty() {
        return format!(
            "The board is in {pieces} that no move joins. {}",
            conclusion(scope, cut)
        );
    }
    let squares = words::list(&cut.squares, "and");
    format!(
        "Without {squares} the board falls into {pieces} that no move joins. {}",
        conclusion(scope, cut)
    )
}

fn conclusion(scope: &Scope, cut: &Cut) -> String {
    if cut.squares.is_empty() {
        return format!(
            "No tour gets from {} to {}.",
            cut.pieces[0][0], cut.pieces[1][0]
        );
    }
    let tour = if scope.closed == Closed::Yes {
        "closed tour"
    } else {
        "tour"
    };
    let among = match is_plain(scope, cut) {
        true => "",
        false if cut.allowed == cut.squares.len() => ", one of them an end,",
        false => ", both ends among them,",
    };
    format!(
        "A {tour} with {} taken out{among} falls into at most {}, too few to cover {}.",
        counted(cut.squares.len(), "square"),
        counted(cut.allowed, "piece"),
        cut.pieces.len()
    )
}

/// Whether the bound owes nothing to a given end.
fn is_plain(scope: &Scope, cut: &Cut) -> bool {
    cut.allowed == cut.squares.len() + usize::from(scope.closed != Closed::Yes)
}

pub fn steps(scope: &Scope, cut: &Cut) -> (Vec<Step>, String) {
    let board = scope.board();
    let is_kept =
        |&(from, to): &(Square, Square)| !cut.squares.contains(&from) && !cut.squares.contains(&to);
    let (kept, lost): (Vec<_>, Vec<_>) = board.all_moves().partition(is_kept);
    let crosses = || cut.squares.iter().map(|&square| Mark::Cross(square));
    let all_moves =
        lines(board.all_moves(), Ink::Main, Stroke::Thin).chain(dots(board.squares(), Ink::Main));
    let caption = format!(
        "The board has {}.",
        counted(kept.len() + lost.len(), "move")
    );
    let mut steps = vec![Step::new(caption, board, all_moves)];
    if !cut.squares.is_empty() {
        let remaining = (lines(kept.clone(), Ink::Main, Stroke::Solid))
            .chain(lines(lost, Ink::Quiet, Stroke::Thin))
            .chain(dots(cut.pieces.concat(), Ink::Main));
        steps.push(Step::new(
            format!("Take out {}.", counted(cut.squares.len(), "square")),
            board,
            remaining.chain(crosses()),
        ));
    }
    let mut marks: Vec<Mark> = lines(kept, Ink::Plain, Stroke::Thin)
        .chain(crosses())
        .collect();
    for (piece, squares) in cut.pieces.iter().enumerate() {
        marks.extend(
            squares
                .iter()
                .map(|&square| bead(square, piece + 1, Ink::Plain, false)),
        );
        marks.push(Mark::Tint {
            squares: squares.clone(),
            piece,
        });
    }
    steps.push(Step::new(
        format!(
            "That makes {}.",
            counted(cut.pieces.len(), "separate piece")
        ),
        board,
        marks,
    ));
    if (1..=MOST_CUTS_THREADED).contains(&cut.squares.len()) && is_plain(scope, cut) {
        let is_loop = scope.closed == Closed::Yes;
        steps.push(Step {
            caption: format!(
                "But a {} would leave at most {}.",
                if is_loop { "loop" } else { "path" },
                cut.allowed
            ),
            sketch: Sketch::CutPieces {
                cuts: cut.squares.len(),
                is_loop,
            },
        });
    }
    (steps, conclusion(scope, cut))
}
