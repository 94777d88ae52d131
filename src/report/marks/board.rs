//! A path as a grid of numbers for a terminal, with its faults marked.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use clap::builder::styling::AnsiColor;

use crate::board::{Square, file_name};
use crate::scope::Blame;
use crate::tour::{Fault, Path};

/// A larger board is shown only around its first fault.
const MOST_LINES: u32 = 12;

/// Squares at fault are in brackets, and `?` is one that was missed, so colour is never needed.
pub fn grid(path: &Path, blame: &Blame) -> String {
    let (board, faults) = (path.board(), path.faults());
    let moves = blame.closing.iter().chain(&blame.moves);
    let ends = moves.flat_map(|&(from, to)| [from, to]);
    let against_rules = (blame
        .squares
        .iter()
        .chain(&blame.lines)
        .chain(&blame.domino))
    .copied()
    .chain(ends);
    let culprits = faults.iter().flat_map(Fault::culprits);
    let marked: HashSet<Square> = culprits.chain(against_rules.clone()).collect();
    let focus = faults
        .iter()
        .filter_map(Fault::square)
        .chain(against_rules)
        .find(|&square| board.frames(square));
    marked_grid(path, &marked, focus)
}

/// A path around its last square, which is in brackets. It has no colours.
pub fn stuck_grid(path: &Path) -> String {
    let last = path.squares().last().copied();
    let grid = marked_grid(path, &last.into_iter().collect(), last);
    anstream::adapter::strip_str(&grid).to_string()
}

fn marked_grid(path: &Path, marked: &HashSet<Square>, focus: Option<Square>) -> String {
    let board = path.board();
    let (row, col) = focus.map_or((0, 0), |square| board.row_col(square));
    let (rows, cols) = (window(row, board.rows()), window(col, board.cols()));
    let mut numbers = HashMap::new();
    for (index, &square) in path
        .squares()
        .iter()
        .enumerate()
        .filter(|(_, square)| board.frames(**square))
    {
        let (row, col) = board.row_col(square);
        if rows.contains(&row) && cols.contains(&col) {
            numbers
                .entry(square)
                .or_insert_with(|| path.written(path.number(index)).to_string());
        }
    }
    let width = numbers
        .values()
        .map(String::len)
        .chain([file_name(cols.end - 1).len()])
        .max()
        .unwrap_or(1);
    let (red, margin) = (
        AnsiColor::Red.on_default().bold(),
        board.rows().to_string().len(),
    );
    let cell = |square: Square| match numbers.get(&square) {
        Some(number) if marked.contains(&square) => format!("{red}[{number:>width$}]{red:#}"),
        Some(number) => format!(" {number:>width$} "),
        None if board.contains(square) => format!("{red} {:>width$} {red:#}", "?"),
        None => format!(" {:>width$} ", "X"),
    };
    let mut text = String::new();
    for row in rows.clone() {
        let cells: String = cols.clone().map(|col| cell(board.at(row, col))).collect();
        text += &format!(
            "    {:>margin$} |{}\n",
            board.rows() - row,
            cells.trim_end()
        );
    }
    let files: String = cols
        .clone()
        .map(|col| format!(" {:>width$} ", file_name(col)))
        .collect();
    let part = if rows.len() * cols.len() < board.cell_count() {
        "  (part of the board)"
    } else {
        ""
    };
    text + &format!("    {:margin$}  {}{part}\n", "", files.trim_end())
}

fn window(centre: u32, length: u32) -> Range<u32> {
    let start = centre
        .saturating_sub(MOST_LINES / 2)
        .min(length.saturating_sub(MOST_LINES));
    start..length.min(start + MOST_LINES)
}
