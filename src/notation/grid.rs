//! Grids of step numbers.

use super::lexer::Blank;
use super::margins::{self, Row};
use super::reading::Reading;
use super::tokens::{Gap, Kind, Token};
use super::{Form, LineMistake, Setting, list};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;
use crate::words;

/// File letters count as a grid's if they are within this many lines of it.
const LABEL_REACH: u32 = 3;

/// Tokens in rows and columns. A cell that nothing was typed in is absent.
struct Table<'a> {
    rows: usize,
    cols: usize,
    cells: Vec<(u32, u32, &'a Token)>,
}

/// Which way the labels say that the board lies.
#[derive(Clone, Copy, Default)]
struct Flip {
    ranks: bool,
    files: bool,
}

/// Every way in which a stretch of numbers could be a grid.
pub fn readings<'a>(
    tokens: &'a [Token],
    file_labels: &[(u32, bool)],
    setting: &'a Setting,
) -> impl Iterator<Item = Result<Reading, LineMistake>> + 'a {
    let (first, last) = (tokens[0].line, tokens[tokens.len() - 1].line);
    let nearby =
        file_labels.get(file_labels.partition_point(|&(line, _)| line + LABEL_REACH < first));
    let files_reversed = nearby
        .filter(|&&(line, _)| line <= last + LABEL_REACH)
        .map(|&(_, is_reversed)| is_reversed);
    let row_ends: [fn(&Gap) -> bool; 3] = [
        |gap| gap.is_new_line,
        |gap| gap.closing_brackets > 0,
        |gap| gap.has_row_separator,
    ];
    let in_rows = (row_ends.into_iter().enumerate())
        .filter(|(index, ends_row)| {
            *index == 0 || tokens[1..].iter().any(|token| ends_row(&token.gap))
        })
        .flat_map(move |(_, ends_row)| {
            let rows: Vec<Row> = tokens.chunk_by(|_, next| !ends_row(&next.gap)).collect();
            let trimmed = margins::trim(rows.clone());
            let flip = files_reversed
                .map(|files| Flip {
                    files,
                    ranks: trimmed.ranks_rise,
                })
                .unwrap_or_default();
            let size = |rows: &[Row]| rows.iter().map(|row| row.len()).sum::<usize>();
            let untrimmed = (size(&rows) > size(&trimmed.rows)).then_some((rows, Flip::default()));
            [(trimmed.rows, flip)].into_iter().chain(untrimmed)
        })
        .flat_map(|(rows, flip)| tables(&rows).into_iter().map(move |table| (table, flip)));
    let flat = std::iter::once(())
        .flat_map(move |()| refolded(tokens, setting))
        .map(|table| (Ok(table), Flip::default()));
    let tables = in_rows.chain(flat).filter(|_| setting.form != Form::List);
    tables.flat_map(move |(table, flip)| match table {
        Ok(table) => origins(&table)
            .into_iter()
            .map(|origin| read(&table, origin, flip, tokens, setting))
            .collect(),
        Err(mistake) => vec![Err(mistake)],
    })
}

fn cells_of(row: Row<'_>) -> impl Iterator<Item = &Token> {
    row.iter()
        .filter(|token| !matches!(token.kind, Kind::Label(_)))
}

/// Rows of one length are a table as they stand. Others have cells left empty, which separators
/// or alignment may show.
fn tables<'a>(rows: &[Row<'a>]) -> Vec<Result<Table<'a>, LineMistake>> {
    let lengths: Vec<usize> = rows.iter().map(|row| cells_of(row).count()).collect();
    let Some(&widest) = lengths.iter().max().filter(|&&widest| widest > 0) else {
        return Vec::new();
    };
    let in_turn = || place(rows, |index, _| index);
    let Some(short) = lengths.iter().position(|&length| length < widest) else {
        let has_gaps = |table: &Table| table.cols > widest && table.cols < 2 * widest;
        let with_gaps = [by_separators(rows), by_alignment(rows)]
            .into_iter()
            .flatten()
            .filter(has_gaps);
        return in_turn().into_iter().chain(with_gaps).map(Ok).collect();
    };
    let usual = {
        let mut sorted = lengths.clone();
        sorted.sort_unstable();
        sorted[sorted.len() / 2]
    };
    let odd = lengths
        .iter()
        .position(|&length| length != usual)
        .unwrap_or(short);
    let ragged = Mistake::new(format!(
        "this row has {}, and others have {usual}",
        words::counted(lengths[odd], "cell")
    ))
    .with_hint("give every row the same number of cells, with `.` for an empty one");
    let placed = [by_separators(rows), by_alignment(rows)]
        .into_iter()
        .flatten()
        .map(Ok);
    [Err((rows[odd][0].line as usize, ragged))]
        .into_iter()
        .chain(placed)
        .collect()
}

/// Nothing if two tokens of a row fall in one column.
fn place<'a>(rows: &[Row<'a>], column: impl Fn(usize, &Token) -> usize) -> Option<Table<'a>> {
    let mut table = Table {
        rows: rows.len(),
        cols: 0,
        cells: Vec::new(),
    };
    for (row, tokens) in (0..).zip(rows) {
        let mut least = 0;
        for (index, token) in cells_of(tokens).enumerate() {
            let col = Some(column(index, token)).filter(|&col| col >= least)?;
            least = col + 1;
            table.cells.push((row, col as u32, token));
        }
        table.cols = table.cols.max(least);
    }
    Some(table)
}

fn by_separators<'a>(rows: &[Row<'a>]) -> Option<Table<'a>> {
    let first = rows
        .iter()
        .flat_map(|row| cells_of(row).next())
        .map(|token| token.field)
        .min()?;
    place(rows, |_, token| token.field.saturating_sub(first) as usize)
}

/// A column is a run of character positions that tokens of different rows share.
fn by_alignment<'a>(rows: &[Row<'a>]) -> Option<Table<'a>> {
    let spans = rows.iter().flat_map(|row| cells_of(row)).map(|token| {
        (
            token.column,
            token.column.saturating_add(token.width.into()),
        )
    });
    let spans: std::collections::BTreeSet<(u32, u32)> = spans.collect();
    let (mut starts, mut reached) = (Vec::new(), 0);
    for (start, end) in spans {
        if start >= reached {
            starts.push(start);
        }
        reached = reached.max(end);
    }
    place(rows, |_, token| {
        starts.partition_point(|&start| start <= token.column) - 1
    })
}

/// The cells in one run, cut into rows to suit the board.
fn refolded<'a>(tokens: &'a [Token], setting: &Setting) -> Vec<Table<'a>> {
    let count = cells_of(tokens).count();
    let fold = |board: Board| {
        let cols = board.cols();
        let cells = (0..)
            .zip(cells_of(tokens))
            .map(|(index, token)| (index / cols, index % cols, token));
        Table {
            rows: board.rows() as usize,
            cols: cols as usize,
            cells: cells.collect(),
        }
    };
    // Rows that were typed as rows are not cut afresh: that would turn 4×6 into 6×4.
    let lines = tokens.chunk_by(|_, next| {
        !next.gap.is_new_line && next.gap.closing_brackets == 0 && !next.gap.has_row_separator
    });
    let (rows, is_bracketed) = (
        lines.count(),
        tokens[1..]
            .iter()
            .any(|token| token.gap.closing_brackets > 0),
    );
    let is_flat = rows == 1 || rows == count || (!is_bracketed && !count.is_multiple_of(rows));
    let boards = list::shapes(count, setting).into_iter();
    boards
        .filter(|board| is_flat && board.cell_count() == count)
        .map(fold)
        .collect()
}

/// A 0 is a square that was not visited, or else, if it is the only one, the first step.
fn origins(table: &Table) -> Vec<i32> {
    let zeros = table
        .cells
        .iter()
        .filter(|(_, _, token)| token.number() == Some(0));
    if zeros.count() == 1 {
        vec![1, 0]
    } else {
        vec![1]
    }
}

fn read(
    table: &Table,
    origin: i32,
    flip: Flip,
    tokens: &[Token],
    setting: &Setting,
) -> Result<Reading, LineMistake> {
    let at_start = |mistake| (tokens[0].line as usize, mistake);
    let (rows, cols) = (table.rows as i32, table.cols as i32);
    let square = |row: u32, col: u32| {
        let (row, col) = (row as i32, col as i32);
        Square::new(
            if flip.files { cols - 1 - col } else { col },
            if flip.ranks { row } else { rows - 1 - row },
        )
    };
    let step = |token: &Token| {
        token
            .number()
            .filter(|&number| number >= origin)
            .map(|number| (number - origin) as u32 + 1)
    };
    let steps: Vec<(u32, Square)> = (table.cells.iter())
        .filter_map(|&(row, col, token)| Some((step(token)?, square(row, col))))
        .collect();
    if steps.is_empty() {
        return Err(at_start(
            Mistake::new("the grid has no steps").with_hint("number the squares from 1"),
        ));
    }
    let fitting = setting
        .board
        .filter(|board| (board.rows() as i32, board.cols() as i32) == (rows, cols));
    let board = match fitting {
        Some(board) => board.clone(),
        None => {
            let holes =
                (table.cells.iter()).filter(|(_, _, token)| token.kind == Kind::Blank(Blank::Hole));
            let holes = holes.map(|&(row, col, _)| square(row, col)).collect();
            own_board(table, holes, &steps, setting).map_err(at_start)?
        }
    };
    let labels = if flip.ranks || flip.files {
        ", turned as its labels say"
    } else {
        ""
    };
    let mut reading = Reading::new(
        Path::from_numbers(board, steps),
        format!("a grid of step numbers from {origin}{labels}"),
        tokens,
    );
    reading.is_misfit = setting.board.is_some() && fitting.is_none();
    reading.faults += usize::from(reading.is_misfit);
    Ok(reading)
}

/// The board that a grid itself draws.
fn own_board(
    table: &Table,
    mut holes: Vec<Square>,
    steps: &[(u32, Square)],
    setting: &Setting,
) -> Result<Board, Mistake> {
    let like_given = |shape: Board| match setting.board {
        Some(given) => Ok(shape
            .with_piece(given.piece().clone())
            .with_wrap(given.wrap())),
        None => (setting.furnish)(shape),
    };
    let free = Setting {
        board: None,
        furnish: &like_given,
        ..*setting
    };
    let board = free.board_for(table.rows as i64, table.cols as i64, table.cells.len())?;
    if setting.blanks_are_holes {
        let mut is_visited = vec![false; board.cell_count()];
        steps
            .iter()
            .for_each(|&(_, square)| is_visited[board.cell(square)] = true);
        // A 0 or a -1 is a program's mark for a square that it has not reached.
        let unreached = table
            .cells
            .iter()
            .filter(|(_, _, token)| token.number().is_some());
        unreached.for_each(|&(row, col, _)| is_visited[board.cell(board.at(row, col))] = true);
        holes.extend(
            board
                .squares()
                .filter(|&square| !is_visited[board.cell(square)]),
        );
    }
    board.with_holes(holes)
}
