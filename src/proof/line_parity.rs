//! Line parity: why a full board with two odd sides has no magic lines.
//!
//! Dark squares are one more than light, so a tour has its odd steps exactly on them. Neighbouring
//! lines of odd length differ by one in their dark squares, so their sums differ in parity.

use super::{Colouring, Failure, Gap, Lines};
use crate::budget::Meter;
use crate::scope::Scope;
use crate::tour::Magic;

/// Which lines cannot share a sum.
pub(super) fn check(scope: &Scope, meter: &Meter) -> Result<Lines, Failure> {
    let Scope {
        board,
        closed: _,
        start: _,
        end: _,
        rules,
    } = scope;
    if !board.holes().is_empty() || board.cell_count().is_multiple_of(2) {
        return Err(Gap("it needs a board with two odd sides and no holes".into()).into());
    }
    if !Colouring::of(board, meter)?.is_chessboard() {
        return Err(Gap("some move keeps its chessboard colour".into()).into());
    }
    match rules.magic {
        Some(Magic::Rows | Magic::Semi | Magic::Full) if board.rows() > 1 => Ok(Lines::Rows),
        Some(Magic::Cols | Magic::Semi | Magic::Full) if board.cols() > 1 => Ok(Lines::Cols),
        _ => Err(Gap("no two neighbouring lines are asked to share a sum".into()).into()),
    }
}
