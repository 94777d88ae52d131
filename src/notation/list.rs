//! Lists: of names, of coordinates, of indices, and successor tables.

use super::lexer::Blank;
use super::reading::{Attempt, Layout, Reading};
use super::setting::{Coords, Setting, square_at};
use super::tokens::{Kind, Lead, Token, numbers_in};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;

type Readings<'a> = Box<dyn Iterator<Item = Attempt> + 'a>;

/// A stretch that names squares.
pub fn of_squares<'a>(tokens: &'a [Token], setting: &'a Setting) -> Readings<'a> {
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
        (0, _, 0) => of_pairs(
            row_cols,
            numbers.collect(),
            Coords::RowCol,
            Layout::Squares,
            tokens,
            setting,
        ),
        (0, 0, _) => {
            let coords = setting.coords.unwrap_or(Coords::XY);
            of_pairs(
                xys,
                numbers.collect(),
                coords,
                Layout::Pairs(coords),
                tokens,
                setting,
            )
        }
        // Each step is given twice, so the names can speak for both.
        (named, a, b)
            if named == a + b
                && tokens
                    .iter()
                    .filter(|it| it.is_square())
                    .take(2)
                    .filter_map(Token::name)
                    .count()
                    == 1 =>
        {
            of_names(names, numbers.collect(), tokens, setting)
        }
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
    // Letters that nearly every square has before its file name the piece, as in `NA1` or `Kta1`.
    let prefix = squares[squares.len() / 2].file() / 26;
    let has_prefix = |square: &Square| square.file() / 26 == prefix;
    let is_narrow = setting
        .board
        .is_none_or(|board| board.cols() as i32 <= 26 * prefix);
    if is_narrow && 4 * squares.iter().filter(|it| has_prefix(it)).count() >= 3 * squares.len() {
        for square in squares.iter_mut().filter(|square| has_prefix(square)) {
            *square = Square::new(square.file() % 26, square.rank());
        }
    }
    match setting.board_around(&squares) {
        Ok(board) => Box::new(std::iter::once(Ok(listed(
            board,
            squares,
            &numbers,
            "squares",
            Layout::Squares,
            tokens,
        )))),
        Err(mistake) => complaint(tokens, mistake),
    }
}

fn of_pairs<'a>(
    pairs: Vec<(i32, i32)>,
    numbers: Vec<i32>,
    coords: Coords,
    layout: Layout,
    tokens: &'a [Token],
    setting: &'a Setting,
) -> Readings<'a> {
    let has_zero = pairs.iter().any(|&(a, b)| a == 0 || b == 0);
    let read = move |origin: i32| {
        let most = |part: fn(&(i32, i32)) -> i32| {
            i64::from(pairs.iter().map(part).max().unwrap_or(0) - origin) + 1
        };
        let board = match (coords, most(|it| it.0), most(|it| it.1)) {
            (Coords::RowCol, rows, cols) | (_, cols, rows) => {
                setting.board_for(rows, cols, pairs.len())
            }
        };
        let board = board.map_err(|mistake| (tokens[0].line as usize, mistake))?;
        let square = |&(a, b): &(i32, i32)| coords.square(&board, (a - origin, b - origin));
        let squares = pairs.iter().map(square).collect();
        Ok(listed(
            board,
            squares,
            &numbers,
            &format!("{}, counted from {origin}", coords.describe()),
            layout,
            tokens,
        ))
    };
    Box::new(if has_zero { [0, 1] } else { [1, 0] }.into_iter().map(read))
}

/// A list in which each square stands once, or one of from-to moves. Move numbers, if every square
/// has one, are the writer's word on the order.
fn listed(
    board: Board,
    mut squares: Vec<Square>,
    numbers: &[i32],
    items: &str,
    layout: Layout,
    tokens: &[Token],
) -> Reading {
    let chained = squares.windows(2).filter(|pair| pair[0] == pair[1]).count();
    if chained > 1 && 4 * chained + 2 >= squares.len() {
        // The start may be named before the first move, and the end after the last.
        let is_announced = squares[0] == squares[1] && squares[1] != squares[2];
        squares.drain(..usize::from(is_announced));
        if !squares.len().is_multiple_of(2) && squares.ends_with(&[squares[squares.len() - 1]; 2]) {
            squares.pop();
        }
        let moves = squares
            .chunks(2)
            .map(|pair| (pair[0], pair[pair.len() - 1]));
        let path = Path::from_separate_moves(board, moves);
        return Reading::new(
            path,
            format!("from-to moves between {items}"),
            layout,
            tokens,
        );
    }
    let first = numbers.iter().copied().min().unwrap_or(-1);
    let is_numbered = numbers.len() == squares.len() && is_numbering(numbers);
    let path = if is_numbered
        && !numbers
            .iter()
            .copied()
            .eq(first..first + numbers.len() as i32)
    {
        let steps = numbers.iter().map(|number| (number - first) as u32 + 1);
        Path::from_numbers(board, steps.zip(squares).collect())
    } else {
        Path::from_moves(board, squares)
    };
    Reading {
        counts_from_zero: is_numbered && first == 0,
        ..Reading::new(path, format!("a list of {items}"), layout, tokens)
    }
}

/// Whether numbers start at 0 or 1, and mostly differ.
fn is_numbering(numbers: &[i32]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    matches!(sorted.first(), Some(0 | 1)) && 4 * sorted.len() > 3 * numbers.len()
}

/// Whether its first numbers come in twos, each set off by a bracket, a line or a move number.
pub fn is_paired(tokens: &[Token]) -> bool {
    let records = tokens.chunk_by(|_, next| {
        next.gap.closing_brackets == 0 && !next.gap.is_new_line && next.label().is_none()
    });
    records
        .take(4)
        .all(|record| numbers_in(record).take(3).count() == 2)
}

/// A stretch of bare numbers, in every way that it could be a list.
pub fn of_numbers<'a>(
    tokens: &'a [Token],
    is_paired: bool,
    setting: &'a Setting,
) -> impl Iterator<Item = Attempt> + 'a {
    let coords = setting.coords.unwrap_or_default();
    // In `Tour 2 (0,0) (1,2)`, the first number belongs to the words.
    let is_titled = tokens[0].lead == Lead::Words && numbers_in(tokens).count() % 2 == 1;
    // How many numbers a record has, and which of them is its move number. A fourth is a note.
    let of_two = [
        (2, None),
        (3, Some(0)),
        (3, Some(2)),
        (5, Some(0)),
        (4, Some(0)),
    ]
    .into_iter();
    let pairs = of_two.filter_map(move |(length, numbered)| {
        let tokens = &tokens[usize::from(is_titled && length == 2)..];
        let (values, numbers) = records(tokens, length, numbered)?;
        let pairs = values
            .chunks_exact(if length == 4 { 3 } else { 2 })
            .map(|it| (it[0], it[1]))
            .collect();
        let is_plain = is_paired || numbered.is_some();
        let layout = if is_plain {
            Layout::Pairs(coords)
        } else {
            Layout::Flat
        };
        Some(of_pairs(pairs, numbers, coords, layout, tokens, setting))
    });
    let of_one = [(1, None), (2, Some(0)), (3, Some(0))].into_iter();
    let indices = of_one.filter_map(move |(length, numbered)| {
        let (values, numbers) = records(tokens, length, numbered)?;
        Some(of_indices(values, numbers, tokens, setting))
    });
    pairs.chain(indices).flatten()
}

/// The values of records of one length, and their move numbers.
fn records(
    tokens: &[Token],
    length: usize,
    numbered: Option<usize>,
) -> Option<(Vec<i32>, Vec<i32>)> {
    let (mut values, mut numbers, mut count, mut empties) = (Vec::new(), Vec::new(), 0, 0);
    for token in tokens {
        match token.kind {
            Kind::Number(number) if numbered == Some(count % length) => numbers.push(number),
            Kind::Number(value) => values.push(value),
            Kind::Label(number) if numbered.is_none() => numbers.push(number),
            _ => {}
        }
        empties += usize::from(token.kind == Kind::Blank(Blank::Empty));
        count += usize::from(token.number().is_some());
    }
    // Empty cells belong to a grid, unless they are the dots of Lisp's pairs.
    let fits = count > 0
        && (empties <= 2 || 2 * empties == count)
        && count.is_multiple_of(length)
        && (numbered.is_none() || is_numbering(&numbers));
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
    let boards = setting.shapes(distinct.len());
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
                Layout::Flat,
                tokens,
            )));
        }
        let is_in_order = numbers
            .iter()
            .zip(origin..)
            .all(|(&key, expected)| key == expected)
            || numbers.len() != cells.len();
        // Any table has a short walk through it, and so that is no evidence.
        let walk = follow(&cells, |cell| board.contains(square(cell))).filter(|walk| {
            is_in_order
                && cells.len() == board.cell_count()
                && 2 * walk.len() >= board.square_count()
        })?;
        let path = Path::from_moves(board.clone(), walk.into_iter().map(square).collect());
        Some(Ok(Reading::new(
            path,
            format!("a successor table, counted from {origin}"),
            Layout::Flat,
            tokens,
        )))
    }))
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
