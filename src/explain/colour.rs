//! The colour argument for a reader.

use super::{Ink, Mark, Step, bead, sample_moves};
use crate::board::{Board, Square};
use crate::proof::{ColourClash, Colouring};
use crate::scope::{Closed, Scope};
use crate::words::grouped;

/// More squares than this are not counted out on the board.
const MOST_COUNTED: usize = 150;

pub fn shade(is_dark: bool) -> &'static str {
    if is_dark { "dark" } else { "light" }
}

pub fn tone(board: &Board, colouring: &Colouring) -> Mark {
    Mark::Tone(
        board
            .squares()
            .filter(|&square| colouring.is_dark(square))
            .collect(),
    )
}

/// The first step of every argument that uses colour, with the piece on one of some squares.
pub fn changes_colour(
    board: &Board,
    colouring: &Colouring,
    squares: impl Iterator<Item = Square>,
) -> Step {
    let caption = match colouring.is_chessboard() {
        true => "Every move changes colour.",
        false => "Shaded like this, every move changes colour.",
    };
    let marks = sample_moves(board, squares)
        .into_iter()
        .chain([tone(board, colouring)]);
    Step::new(caption, board, marks)
}

pub fn summary(scope: &Scope, colouring: &Colouring, clash: ColourClash) -> String {
    let opening = match colouring.is_chessboard() {
        true => "Every move changes colour",
        false => "With a suitable shading every move changes colour",
    };
    let (dark, light) = colouring.tally(scope.board().squares());
    let (dark, light) = (grouped(dark), grouped(light));
    format!(
        "{opening}, and the squares are {dark} dark and {light} light. {}",
        conclusion(scope, colouring, clash)
    )
}

pub fn general_summary(clash: ColourClash) -> String {
    let reason = match clash {
        ColourClash::Uneven => "one colour has too many squares for such a tour to alternate",
        ColourClash::EndOfRarerColour(_) => {
            "one colour has a square more. So it must have both ends of a tour, and a given end is of the other"
        }
        ColourClash::EndsAlike(..) => {
            "the colours are equally many. So the ends of a tour differ in colour, and the given ends do not"
        }
    };
    format!("Every move changes colour, and {reason}.")
}

fn conclusion(scope: &Scope, colouring: &Colouring, clash: ColourClash) -> String {
    match clash {
        ColourClash::Uneven if scope.closed == Closed::Yes => {
            "A closed tour alternates all the way round, so it needs as many of one as of the other.".into()
        }
        ColourClash::Uneven => "A tour alternates, so neither colour can be more than one square ahead.".into(),
        ColourClash::EndOfRarerColour(square) => {
            let is_dark = colouring.is_dark(square);
            format!("A tour alternates, so it must start and end on {} squares. But {square} is {}.", shade(!is_dark), shade(is_dark))
        }
        ColourClash::EndsAlike(start, end) => format!(
            "A tour alternates, so its first square and its last differ in colour. But {start} and {end} are both {}.",
            shade(colouring.is_dark(start))
        ),
    }
}

pub fn steps(scope: &Scope, colouring: &Colouring, clash: ColourClash) -> (Vec<Step>, String) {
    let board = scope.board();
    let mut steps = vec![
        changes_colour(board, colouring, board.squares()),
        count(board, colouring),
    ];
    let last = board.square_count();
    let end_mark = |square: Square| match scope.start == Some(square) {
        true => bead(square, 1, Ink::Alert, true),
        false => bead(square, last, Ink::Alert, false),
    };
    let ends = match clash {
        ColourClash::Uneven => None,
        ColourClash::EndOfRarerColour(square) => {
            let caption = format!(
                "Odd steps are {}, but {square} is not.",
                shade(!colouring.is_dark(square))
            );
            Some((caption, vec![end_mark(square)]))
        }
        ColourClash::EndsAlike(start, end) => Some((
            format!("Steps 1 and {last} cannot share a colour."),
            vec![end_mark(start), end_mark(end)],
        )),
    };
    if let Some((caption, marks)) = ends {
        steps.push(Step::new(
            caption,
            board,
            marks.into_iter().chain([tone(board, colouring)]),
        ));
    }
    (steps, conclusion(scope, colouring, clash))
}

/// Numbers each colour's squares, and picks out those that the other colour cannot match.
fn count(board: &Board, colouring: &Colouring) -> Step {
    let (dark, light) = colouring.tally(board.squares());
    let mut marks = vec![tone(board, colouring)];
    let mut seen = [0, 0];
    for square in board.squares() {
        let is_dark = colouring.is_dark(square);
        seen[usize::from(is_dark)] += 1;
        let number = seen[usize::from(is_dark)];
        if number > dark.min(light) {
            marks.push(bead(square, number, Ink::Alert, true));
        } else if board.square_count() <= MOST_COUNTED {
            marks.push(bead(square, number, Ink::Main, is_dark));
        }
    }
    Step::new(
        format!(
            "The squares are {} dark and {} light.",
            grouped(dark),
            grouped(light)
        ),
        board,
        marks,
    )
}
