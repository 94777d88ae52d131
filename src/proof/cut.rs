//! Cuts: taking squares out of a tour breaks it into only so many pieces.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Failure, Gap};
use crate::board::{Board, Square};
use crate::budget::{Meter, Stop};
use crate::scope::{Closed, Scope};
use crate::words;

/// What a piece takes beside its squares: its list, twice over, and the least allocation.
const BYTES_A_PIECE: usize = 80;

/// Squares whose removal leaves more pieces of the board than it could leave of a tour.
#[derive(Clone, Debug)]
pub struct Cut {
    /// Empty when the board is in pieces already.
    pub squares: BTreeSet<Square>,
    /// No move joins one piece to another. They are shared, since they list the whole board.
    pub pieces: Arc<[Vec<Square>]>,
    /// The most pieces into which a tour of the scope could fall.
    pub allowed: usize,
}

impl Cut {
    pub(super) fn check(scope: &Scope, squares: &[Square], meter: &Meter) -> Result<Self, Failure> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules: _,
        } = scope;
        let squares: BTreeSet<Square> = squares.iter().copied().collect();
        if let Some(outside) = squares.iter().find(|&&square| !board.contains(square)) {
            return Err(Gap(format!("{outside} is not a square of the board")).into());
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
        let pieces = pieces(board, &squares, meter)?;
        if pieces.len() <= allowed {
            return Err(Gap(format!(
                "without {} the board is in {}, and such a tour could be in as many as {allowed}",
                words::list(&squares, "and"),
                words::counted(pieces.len(), "piece"),
            ))
            .into());
        }
        Ok(Self {
            squares,
            pieces: pieces.into(),
            allowed,
        })
    }
}

/// The connected parts of what remains, largest first.
fn pieces(
    board: &Board,
    removed: &BTreeSet<Square>,
    meter: &Meter,
) -> Result<Vec<Vec<Square>>, Stop> {
    let bytes = board.cell_count() * (1 + size_of::<Square>());
    meter.afford(bytes as u64)?;
    let mut seen = vec![false; board.cell_count()];
    let mut is_new = |square: Square| {
        !std::mem::replace(&mut seen[board.cell(square)], true) && !removed.contains(&square)
    };
    let (mut pieces, mut moves, mut reached) = (Vec::new(), Vec::new(), 0);
    for seed in board.squares() {
        if !is_new(seed) {
            continue;
        }
        meter.afford((bytes + pieces.len() * BYTES_A_PIECE) as u64)?;
        let (mut piece, mut done) = (vec![seed], 0);
        while let Some(&square) = piece.get(done) {
            meter.poll(reached + done)?;
            board.collect_moves(square, &mut moves);
            piece.extend(moves.iter().filter(|&&to| is_new(to)));
            done += 1;
        }
        reached += done;
        pieces.push(piece);
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
    Ok(pieces)
}
