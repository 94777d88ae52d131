//! The line-parity argument for a reader.

use super::{Ink, Mark, Step, bead, sample_moves};
use crate::board::{Board, Square};
use crate::proof::Lines;

pub fn summary(lines: Lines) -> String {
    format!(
        "Every move changes colour, and the dark squares are one more than the light, so they hold exactly the odd steps. {}",
        conclusion(lines)
    )
}

fn conclusion(lines: Lines) -> String {
    format!(
        "Of two neighbouring {}s, one has one more dark square than the other. So one sum is odd and the other even, and they cannot be equal.",
        lines.noun()
    )
}

pub fn steps(board: &Board, lines: Lines) -> (Vec<Step>, String) {
    let tone = || Mark::Tone(board.squares().filter(|square| square.is_dark()).collect());
    let line = |square: &Square| {
        if lines == Lines::Rows {
            square.rank()
        } else {
            square.file()
        }
    };
    let odd = |square: Square| {
        bead(
            square,
            "odd",
            if line(&square) == 0 {
                Ink::Main
            } else {
                Ink::Alert
            },
            true,
        )
    };
    let dark = || board.squares().filter(|square| square.is_dark());
    let counts = [0, 1].map(|place| dark().filter(|square| line(square) == place).count());
    let steps = vec![
        Step::new(
            "Every move changes colour.",
            board,
            sample_moves(board, board.squares())
                .into_iter()
                .chain([tone()]),
        ),
        Step::new(
            "Dark squares are one more, so they hold the odd steps.",
            board,
            dark()
                .map(|square| bead(square, "odd", Ink::Main, false))
                .chain([tone()]),
        ),
        Step::new(
            format!(
                "One {} has {} odd steps, and the next has {}.",
                lines.noun(),
                counts[0],
                counts[1]
            ),
            board,
            dark()
                .filter(|square| line(square) < 2)
                .map(odd)
                .chain([tone()]),
        ),
    ];
    (steps, conclusion(lines))
}
