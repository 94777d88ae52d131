//! Lists: of names, of coordinates, of indices, and successor tables.

use super::reading::{Reading, square_at};
use super::tokens::{Kind, Token};
use super::{Coords, Form, LineMistake, Setting};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;

type Readings<'a> = Box<dyn Iterator<Item = Result<Reading, LineMistake>> + 'a>;

/// The files `na` to `nz`, which may be a knight's `N` and a file in one letter case.
const FILES_FROM_N: std::ops::Range<i32> = 14 * 26..15 * 26;
/// How many shapes are tried for a flat list when the board is not given.
const MOST_SHAPES: usize = 9;

/// A stretch that names squares.
pub fn of_squares<'a>(tokens: &'a [Token], setting: &'a Setting) -> Readings<'a> {
    if setting.form == Form::Grid {
        return complaint(
            tokens,
            Mistake::new("this is a list of squares, not a grid")
                .with_hint("use `moves` for a list"),
        );
    }
    let numbers = tokens.iter().filter_map(|token| match token.kind {
        Kind::Number(number) | Kind::Label(number) => Some(number),
        _ => None,
    });
    let (mut names, mut row_cols, mut xys) = (Vec::new(), Vec::new(), Vec::new());
    for token in tokens {
        match token.kind {
            Kind::Name(square) => names.push(square),
            Kind::RowCol(row, col) => row_cols.push((row, col)),
            Kind::XY(x, y) => xys.push((x, y)),
            _ => {}
        }
    }
    match (names.len(), row_cols.len(), xys.len()) {
        (_, 0, 0) => of_names(names, numbers.collect(), tokens, setting),
        (0, _, 0) => of_pairs(row_cols, numbers.collect(), Coords::RowCol, tokens, setting),
        (0, 0, _) => of_pairs(
            xys,
            numbers.collect(),
            setting.coords.unwrap_or(Coords::XY),
            tokens,
            setting,
        ),
        // Each step is given twice, so the names can speak for both.
        (named, a, b) if named == a + b => of_names(names, numbers.collect(), tokens, setting),
        _ => complaint(
            tokens,
            Mistake::new("the list mixes ways of naming a square").with_hint("keep to one of them"),
        ),
    }
}

fn complaint<'a>(tokens: &[Token], mistake: Mistake) -> Readings<'a> {
    Box::new(std::iter::once(Err((tokens[0].line as usize, mistake))))
}

fn of_names<'a>(
    mut squares: Vec<Square>,
    numbers: Vec<i32>,
    tokens: &'a [Token],
    setting: &Setting,
) -> Readings<'a> {
    let has_piece = |square: &Square| FILES_FROM_N.contains(&square.file());
    let is_narrow = setting
        .board
        .is_none_or(|board| board.cols() as i32 <= FILES_FROM_N.start);
    if is_narrow && 2 * squares.iter().filter(|square| has_piece(square)).count() >= squares.len() {
        for square in squares.iter_mut().filter(|square| has_piece(square)) {
            *square = Square::new(square.file() - FILES_FROM_N.start, square.rank());
        }
    }
    match setting.board_around(&squares) {
        Ok(board) => Box::new(std::iter::once(Ok(listed(
            board, squares, &numbers, "squares", tokens,
        )))),
        Err(mistake) => complaint(tokens, mistake),
    }
}

fn of_pairs<'a>(
    pairs: Vec<(i32, i32)>,
    numbers: Vec<i32>,
    coords: Coords,
    tokens: &'a [Token],
    setting: &'a Setting,
) -> Readings<'a> {
    let has_zero = pairs.iter().any(|&(a, b)| a == 0 || b == 0);
    let read = move |origin: i32| {
        let line_and_col = |&(a, b): &(i32, i32)| {
            if coords == Coords::RowCol {
                (a - origin, b - origin)
            } else {
                (b - origin, a - origin)
            }
        };
        let (lines, cols) = pairs
            .iter()
            .map(line_and_col)
            .fold((0, 0), |most, (line, col)| {
                (line.max(most.0), col.max(most.1))
            });
        let board = setting.board_for(i64::from(lines) + 1, i64::from(cols) + 1, pairs.len());
        let board = board.map_err(|mistake| (tokens[0].line as usize, mistake))?;
        let square = |(line, col)| {
            if coords == Coords::XY {
                Square::new(col, line)
            } else {
                square_at(&board, line, col)
            }
        };
        let squares = pairs.iter().map(line_and_col).map(square).collect();
        Ok(listed(
            board,
            squares,
            &numbers,
            &format!("{}, counted from {origin}", coords.describe()),
            tokens,
        ))
    };
    Box::new(if has_zero { [0, 1] } else { [1, 0] }.into_iter().map(read))
}

/// A list in which each square stands once, or one of from-to moves. Move numbers, if every square
/// has one, are the writer's word on the order.
fn listed(
    board: Board,
    squares: Vec<Square>,
    numbers: &[i32],
    items: &str,
    tokens: &[Token],
) -> Reading {
    let chained = squares
        .chunks_exact(2)
        .zip(squares.chunks_exact(2).skip(1))
        .filter(|(a, b)| a[1] == b[0])
        .count();
    if squares.len().is_multiple_of(2) && chained > 0 && 4 * chained >= squares.len() - 2 {
        let path = Path::from_separate_moves(
            board,
            squares.chunks_exact(2).map(|pair| (pair[0], pair[1])),
        );
        return Reading::new(path, format!("from-to moves between {items}"), tokens);
    }
    let first = numbers.iter().copied().min().unwrap_or(-1);
    let is_in_order = numbers
        .iter()
        .zip(first..)
        .all(|(&number, expected)| number == expected);
    let path = if numbers.len() == squares.len() && is_numbering(numbers) && !is_in_order {
        let steps = numbers.iter().map(|number| (number - first) as u32 + 1);
        Path::from_numbers(board, steps.zip(squares).collect())
    } else {
        Path::from_moves(board, squares)
    };
    Reading::new(path, format!("a list of {items}"), tokens)
}

/// Whether numbers start at 0 or 1, and mostly differ.
fn is_numbering(numbers: &[i32]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    matches!(sorted.first(), Some(0 | 1)) && 4 * sorted.len() > 3 * numbers.len()
}

/// A stretch of bare numbers, in every way that it could be a list.
pub fn of_numbers<'a>(
    tokens: &'a [Token],
    setting: &'a Setting,
) -> impl Iterator<Item = Result<Reading, LineMistake>> + 'a {
    // How many numbers a record has, and which of them is its move number.
    let layouts = [
        (2, None),
        (3, Some(0)),
        (3, Some(2)),
        (5, Some(0)),
        (1, None),
        (2, Some(0)),
        (3, Some(0)),
    ];
    let read = move |(index, (length, numbered)): (usize, (usize, Option<usize>))| -> Option<Readings<'a>> {
        let (values, numbers) = records(tokens, length, numbered)?;
        if index >= 4 {
            return Some(of_indices(values, numbers, tokens, setting));
        }
        let pairs = values.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
        Some(of_pairs(pairs, numbers, setting.coords.unwrap_or_default(), tokens, setting))
    };
    layouts
        .into_iter()
        .enumerate()
        .filter(|_| setting.form != Form::Grid)
        .filter_map(read)
        .flatten()
}

/// The values of records of one length, and their move numbers.
fn records(
    tokens: &[Token],
    length: usize,
    numbered: Option<usize>,
) -> Option<(Vec<i32>, Vec<i32>)> {
    let (mut values, mut numbers, mut count) = (Vec::new(), Vec::new(), 0);
    for token in tokens {
        match token.kind {
            Kind::Number(number) if numbered == Some(count % length) => numbers.push(number),
            Kind::Number(value) => values.push(value),
            Kind::Label(number) if numbered.is_none() => numbers.push(number),
            _ => {}
        }
        count += usize::from(token.number().is_some());
    }
    let fits =
        count > 0 && count.is_multiple_of(length) && (numbered.is_none() || is_numbering(&numbers));
    fits.then_some((values, numbers))
}

fn of_indices<'a>(
    indices: Vec<i32>,
    numbers: Vec<i32>,
    tokens: &'a [Token],
    setting: &'a Setting,
) -> Readings<'a> {
    let origins = if indices.contains(&0) { [0, 1] } else { [1, 0] };
    let mut distinct = indices.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let boards = shapes(distinct.len(), setting);
    let ways = boards.into_iter().flat_map(move |board| {
        [false, true]
            .into_iter()
            .flat_map(move |is_table| origins.map(|origin| (is_table, origin)))
            .map(move |way| (board.clone(), way))
    });
    Box::new(ways.filter_map(move |(board, (is_table, origin))| {
        let cols = board.cols() as i32;
        let square = |index: i32| square_at(&board, index.div_euclid(cols), index.rem_euclid(cols));
        let cells: Vec<i32> = indices.iter().map(|index| index - origin).collect();
        if !is_table {
            let squares = cells.into_iter().map(square).collect();
            return Some(Ok(listed(
                board,
                squares,
                &numbers,
                &format!("square indices from {origin}"),
                tokens,
            )));
        }
        let is_in_order = numbers
            .iter()
            .zip(origin..)
            .all(|(&key, expected)| key == expected)
            || numbers.len() != cells.len();
        let walk = follow(&cells, |cell| board.contains(square(cell)))
            .filter(|_| is_in_order && cells.len() == board.cell_count())?;
        let path = Path::from_moves(board.clone(), walk.into_iter().map(square).collect());
        Some(Ok(Reading::new(
            path,
            format!("a successor table, counted from {origin}"),
            tokens,
        )))
    }))
}

/// The given board, or the rectangles of so many cells, squarest first.
pub fn shapes(cells: usize, setting: &Setting) -> Vec<Board> {
    if let Some(board) = setting.board {
        return vec![board.clone()];
    }
    let sides = (3..=cells.isqrt())
        .rev()
        .filter(|&side| cells.is_multiple_of(side));
    let mut sizes: Vec<(usize, usize)> = sides
        .flat_map(|side| [(side, cells / side), (cells / side, side)])
        .collect();
    sizes.dedup();
    (sizes.into_iter().take(MOST_SHAPES))
        .filter_map(|(rows, cols)| setting.board_for(rows as i64, cols as i64, cells).ok())
        .collect()
}

/// The walk through a successor table, from the cell that nothing leads to or else from the first.
/// A negative entry, or one that names its own cell, ends it. A cell met again is listed again.
fn follow(next: &[i32], is_square: impl Fn(i32) -> bool) -> Option<Vec<i32>> {
    let successor = |cell: i32| {
        next.get(cell as usize)
            .copied()
            .filter(|&to| to >= 0 && to != cell)
    };
    let cells = || 0..next.len() as i32;
    if cells().any(|cell| !is_square(cell) && successor(cell).is_some()) {
        return None;
    }
    let mut is_marked = vec![false; next.len()];
    for to in cells()
        .filter_map(successor)
        .filter(|&to| (to as usize) < next.len())
    {
        is_marked[to as usize] = true;
    }
    let leads_on = |&cell: &i32| successor(cell).is_some();
    let start = cells()
        .filter(leads_on)
        .find(|&cell| !is_marked[cell as usize])
        .or_else(|| cells().find(leads_on))?;
    is_marked.fill(false);
    let mut walk = Vec::new();
    for cell in std::iter::successors(Some(start), |&cell| successor(cell)) {
        walk.push(cell);
        if is_marked
            .get_mut(cell as usize)
            .is_some_and(|seen| std::mem::replace(seen, true))
        {
            break;
        }
    }
    Some(walk)
}
