//! Cuts: taking squares out of a tour breaks it into only so many pieces.

use std::collections::BTreeSet;

use super::Gap;
use crate::board::{Board, Square};
use crate::scope::{Closed, Scope};
use crate::words;

/// Squares whose removal leaves more pieces of the board than it could leave of a tour.
#[derive(Clone, Debug)]
pub struct Cut {
    /// Empty when the board is in pieces already.
    pub squares: BTreeSet<Square>,
    /// No move joins one piece to another.
    pub pieces: Vec<Vec<Square>>,
    /// The most pieces into which a tour of the scope could fall.
    pub allowed: usize,
}

impl Cut {
    pub(super) fn check(scope: &Scope, squares: &[Square]) -> Result<Self, Gap> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules: _,
        } = scope;
        let squares: BTreeSet<Square> = squares.iter().copied().collect();
        if let Some(outside) = squares.iter().find(|&&square| !board.contains(square)) {
            return Err(Gap(format!("{outside} is not a square of the board")));
        }
        // A path has a piece before each removed square and one after the last. An end that is
        // removed has no piece beyond it, and in a loop the first piece and the last are one.
        let removed_ends = start
            .iter()
            .chain(end)
            .filter(|end| squares.contains(end))
            .count();
        let joined = usize::from(*closed == Closed::Yes && !squares.is_empty());
        let allowed = squares.len() + 1 - removed_ends.max(joined);
        let pieces = pieces(board, &squares);
        if pieces.len() <= allowed {
            return Err(Gap(format!(
                "without {} the board is in {}, and such a tour could be in as many as {allowed}",
                words::list(&squares, "and"),
                words::counted(pieces.len(), "piece"),
            )));
        }
        Ok(Self {
            squares,
            pieces,
            allowed,
        })
    }
}

/// The connected parts of what remains, largest first.
fn pieces(board: &Board, removed: &BTreeSet<Square>) -> Vec<Vec<Square>> {
    let mut seen = vec![false; board.cell_count()];
    let mut is_new = |square: Square| {
        !std::mem::replace(&mut seen[board.cell(square)], true) && !removed.contains(&square)
    };
    let (mut pieces, mut moves) = (Vec::new(), Vec::new());
    for seed in board.squares() {
        if !is_new(seed) {
            continue;
        }
        let (mut piece, mut done) = (vec![seed], 0);
        while let Some(&square) = piece.get(done) {
            board.collect_moves(square, &mut moves);
            piece.extend(moves.iter().filter(|&&to| is_new(to)));
            done += 1;
        }
        pieces.push(piece);
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
    pieces
}
