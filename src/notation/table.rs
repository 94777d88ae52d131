//! Tokens into rows and columns.

use std::collections::BTreeSet;

use super::margins::Row;
use super::setting::LineMistake;
use super::tokens::Token;
use crate::board::Board;
use crate::mistake::Mistake;
use crate::words;

/// A cell that nothing was typed in is absent.
pub struct Table<'a> {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<(u32, u32, &'a Token)>,
}

pub fn cells_of(row: Row<'_>) -> impl Iterator<Item = &Token> {
    row.iter().filter(|token| token.label().is_none())
}

/// Rows of one length are a table as they stand. Others have cells left empty, which separators,
/// alignment or the board's holes may show.
pub fn tables<'a>(rows: &[Row<'a>], board: Option<&Board>) -> Vec<Result<Table<'a>, LineMistake>> {
    let lengths: Vec<usize> = rows.iter().map(|row| cells_of(row).count()).collect();
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let Some(&widest) = sorted.last().filter(|&&widest| widest > 0) else {
        return Vec::new();
    };
    let usual = sorted[sorted.len() / 2];
    let placed = [
        by_separators(rows),
        by_alignment(rows),
        by_holes(rows, &lengths, board),
    ];
    let placed = placed.into_iter().flatten();
    let Some(odd) = lengths.iter().position(|&length| length != usual) else {
        let with_gaps = placed.filter(|table| table.cols > widest && table.cols < 2 * widest);
        return (place(rows, |_, index, _| index)
            .into_iter()
            .chain(with_gaps))
        .map(Ok)
        .collect();
    };
    let cells = words::counted(lengths[odd], "cell");
    let ragged = Mistake::new(format!("this row has {cells}, and others have {usual}"))
        .with_hint("give every row the same number of cells, with `.` for an empty one");
    let ragged = Err((rows[odd][0].line as usize, ragged));
    [ragged].into_iter().chain(placed.map(Ok)).collect()
}

/// Nothing if two tokens of a row fall in one column.
fn place<'a>(
    rows: &[Row<'a>],
    column: impl Fn(usize, usize, &Token) -> usize,
) -> Option<Table<'a>> {
    let (mut cells, mut cols) = (Vec::new(), 0);
    for (row, tokens) in rows.iter().enumerate() {
        let mut least = 0;
        for (index, token) in cells_of(tokens).enumerate() {
            let col = Some(column(row, index, token)).filter(|&col| col >= least)?;
            least = col + 1;
            cells.push((row as u32, col as u32, token));
        }
        cols = cols.max(least);
    }
    let rows = rows.len();
    Some(Table { rows, cols, cells })
}

fn by_separators<'a>(rows: &[Row<'a>]) -> Option<Table<'a>> {
    let firsts = rows.iter().flat_map(|row| cells_of(row).next());
    let first = firsts.map(|token| token.field).min()?;
    place(rows, |_, _, token| {
        token.field.saturating_sub(first) as usize
    })
}

/// A column is a run of character positions that tokens of different rows share.
fn by_alignment<'a>(rows: &[Row<'a>]) -> Option<Table<'a>> {
    let span = |token: &Token| {
        (
            token.column,
            token.column.saturating_add(token.width.into()),
        )
    };
    let spans: BTreeSet<(u32, u32)> = rows
        .iter()
        .flat_map(|row| cells_of(row))
        .map(span)
        .collect();
    let (mut starts, mut reached) = (Vec::new(), 0);
    for (start, end) in spans {
        if start >= reached {
            starts.push(start);
        }
        reached = reached.max(end);
    }
    place(rows, |_, _, token| {
        starts.partition_point(|&start| start <= token.column) - 1
    })
}

/// Each row has just as many cells as the board's row has squares.
fn by_holes<'a>(rows: &[Row<'a>], lengths: &[usize], board: Option<&Board>) -> Option<Table<'a>> {
    let fits = |board: &&Board| {
        board.square_count() == lengths.iter().sum::<usize>() && !board.holes().is_empty()
    };
    let board = board
        .filter(fits)
        .filter(|board| board.rows() as usize == rows.len())?;
    let open =
        |row| Vec::from_iter((0..board.cols()).filter(|&col| board.contains(board.at(row, col))));
    let open: Vec<Vec<u32>> = (0..board.rows()).map(open).collect();
    open.iter()
        .map(Vec::len)
        .eq(lengths.iter().copied())
        .then_some(())?;
    place(rows, |row, index, _| open[row][index] as usize)
}

/// The cells in one run, cut into rows to suit a board.
pub fn folded<'a>(tokens: &'a [Token], board: &Board) -> Table<'a> {
    let cols = board.cols();
    let cells = (0..).zip(cells_of(tokens));
    Table {
        rows: board.rows() as usize,
        cols: cols as usize,
        cells: cells
            .map(|(index, token)| (index / cols, index % cols, token))
            .collect(),
    }
}
