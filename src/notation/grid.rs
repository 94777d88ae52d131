//! Grids of step numbers.

use super::evidence::Evidence;
use super::lexer::Blank;
use super::margins::{self, Row};
use super::reading::{Attempt, Layout, Reading};
use super::setting::{Form, Setting};
use super::table::{self, Table, cells_of};
use super::tokens::{Gap, Kind, Token};
use crate::board::{Board, Square};
use crate::mistake::Mistake;
use crate::tour::Path;

/// File letters count as a grid's if they are within this many lines of it.
const LABEL_REACH: u32 = 3;

/// Which way the labels say that the board lies.
#[derive(Clone, Copy, Default)]
struct Flip {
    ranks: bool,
    files: bool,
}

/// A table on the board that it stands for.
struct Grid<'a> {
    board: Board,
    cells: Vec<(Square, &'a Token)>,
    is_misfit: bool,
}

/// Every way in which a stretch of numbers could be a grid.
pub fn readings<'a>(
    tokens: &'a [Token],
    file_labels: &[(u32, bool)],
    setting: &'a Setting,
) -> impl Iterator<Item = Attempt> + 'a {
    let (first, last) = (tokens[0].line, tokens[tokens.len() - 1].line);
    let nearby = file_labels.get(file_labels.partition_point(|it| it.0 + LABEL_REACH < first));
    let files_reversed = nearby
        .filter(|it| it.0 <= last + LABEL_REACH)
        .map(|it| it.1);
    let row_ends: [fn(&Gap) -> bool; 3] = [
        |gap| gap.is_new_line,
        |gap| gap.closing_brackets > 0,
        |gap| gap.has_row_separator,
    ];
    let may_be_one_row =
        setting.form == Form::Grid || setting.board.is_none_or(|board| board.rows() == 1);
    let in_rows = (row_ends.into_iter())
        .map(|ends_row| Vec::from_iter(tokens.chunk_by(|_, next| !ends_row(&next.gap))))
        .filter(move |rows| rows.len() > 1 || may_be_one_row)
        .flat_map(move |rows: Vec<Row>| {
            let trimmed = margins::trim(rows.clone());
            let ranks = trimmed.ranks_rise;
            let flip = files_reversed.map_or(Flip::default(), |files| Flip { files, ranks });
            let size = |rows: &[Row]| rows.iter().map(|row| row.len()).sum::<usize>();
            let untrimmed = (size(&rows) > size(&trimmed.rows)).then_some((rows, Flip::default()));
            [(trimmed.rows, flip)].into_iter().chain(untrimmed)
        })
        .flat_map(|(rows, flip)| {
            let tables = table::tables(&rows, setting.board).into_iter();
            let is_flat = rows.len() == 1 && setting.board.is_none();
            tables.map(move |table| {
                (
                    table,
                    flip,
                    if is_flat { Layout::Flat } else { Layout::Grid },
                )
            })
        });
    let count = cells_of(tokens).count();
    let folded = (std::iter::once(()).flat_map(move |()| setting.shapes(count)))
        .filter(move |board| board.cell_count() == count)
        .map(|board| {
            (
                Ok(table::folded(tokens, &board)),
                Flip::default(),
                Layout::Flat,
            )
        });
    in_rows
        .chain(folded)
        .flat_map(move |(table, flip, layout)| {
            let grid = table.and_then(|table| {
                Grid::new(&table, flip, setting).map_err(|mistake| (first as usize, mistake))
            });
            let origins = grid.as_ref().map_or(&[1][..], Grid::origins);
            origins.iter().map(move |&origin| {
                let grid = grid.as_ref().map_err(Clone::clone)?;
                let turned = if flip.ranks || flip.files {
                    ", turned as its labels say"
                } else {
                    ""
                };
                let form = format!("a grid of step numbers from {origin}{turned}");
                let mut reading = Reading::new(grid.path(origin), form, layout, tokens);
                (reading.is_misfit, reading.counts_from_zero) = (grid.is_misfit, origin == 0);
                if !reading.is_whole() {
                    grid.doubt(&mut reading, setting);
                }
                Ok(reading)
            })
        })
}

/// The least file and rank of some squares, and the greatest.
pub fn bounds(squares: impl Iterator<Item = Square>) -> [i32; 4] {
    squares.fold(
        [i32::MAX, i32::MAX, -1, -1],
        |[left, low, right, high], it| {
            [
                left.min(it.file()),
                low.min(it.rank()),
                right.max(it.file()),
                high.max(it.rank()),
            ]
        },
    )
}

impl<'a> Grid<'a> {
    fn new(table: &Table<'a>, flip: Flip, setting: &Setting) -> Result<Self, Mistake> {
        let (rows, cols) = (table.rows as i32, table.cols as i32);
        let placed = table.cells.iter().map(|&(row, col, token)| {
            let file = if flip.files {
                cols - 1 - col as i32
            } else {
                col as i32
            };
            let rank = if flip.ranks {
                row as i32
            } else {
                rows - 1 - row as i32
            };
            (Square::new(file, rank), token)
        });
        let mut cells: Vec<(Square, &Token)> = placed.collect();
        let steps = || {
            cells
                .iter()
                .filter(|(_, token)| token.number() > Some(0))
                .map(|it| it.0)
        };
        if !cells.iter().any(|(_, token)| token.number() >= Some(0))
            || (steps().next().is_none() && cells.len() > 1)
        {
            return Err(
                Mistake::new("the grid has no steps").with_hint("number the squares from 1")
            );
        }
        // Programs print a margin of empty cells, or leave out a row that is all holes.
        let shift = |board: &Board| {
            if (board.rows() as i32, board.cols() as i32) == (rows, cols) {
                return Some((0, 0));
            }
            (table.rows < 2 * board.rows() as usize && steps().count() + 1 >= board.square_count())
                .then_some(())?;
            let ([a, b, c, d], [e, f, g, h]) = (bounds(board.squares()), bounds(steps()));
            ((a - e, b - f) == (c - g, d - h)).then_some((a - e, b - f))
        };
        let Some((board, (right, up))) = setting.board.and_then(|it| Some((it, shift(it)?))) else {
            let (board, is_misfit) = (own_board(table, &cells, setting)?, setting.board.is_some());
            return Ok(Self {
                board,
                cells,
                is_misfit,
            });
        };
        for (square, _) in &mut cells {
            *square = Square::new(square.file() + right, square.rank() + up);
        }
        // What fills every cell off the board is no step, if it cannot be the number of one.
        let outside = Vec::from_iter(
            cells
                .iter()
                .filter(|it| !board.contains(it.0))
                .map(|it| it.1.number()),
        );
        let is_filler = |number: i32| {
            outside.iter().all(|&it| it == Some(number))
                && (outside.len() > 1 || number as usize > board.square_count() + 1)
        };
        let filler = outside
            .first()
            .copied()
            .flatten()
            .filter(|&it| is_filler(it))
            .unwrap_or(0);
        cells.retain(|(square, token)| {
            board.contains(*square) || token.number() > Some(0) && token.number() != Some(filler)
        });
        let (board, is_misfit) = (board.clone(), false);
        Ok(Self {
            board,
            cells,
            is_misfit,
        })
    }

    fn numbers(&self) -> impl Iterator<Item = i32> {
        self.cells.iter().filter_map(|(_, token)| token.number())
    }

    /// A 0 is the first step, or a square that was not visited. If the numbers reach as far as
    /// those of a tour from 0, there is no room for several of those.
    fn origins(&self) -> &'static [i32] {
        match self.numbers().filter(|&number| number == 0).count() {
            0 => &[1],
            1 => &[0, 1],
            2 if self.numbers().max() == Some(self.board.square_count() as i32 - 1) => &[0],
            _ => &[1],
        }
    }

    /// The piece's own mark stands for the first step, or else the last, if it is a move away.
    fn path(&self, origin: i32) -> Path {
        let step = |&(square, token): &(Square, &Token)| {
            let number = token.number().filter(|&number| number >= origin)?;
            Some(((number - origin) as u32 + 1, square))
        };
        let mut steps: Vec<(u32, Square)> = self.cells.iter().filter_map(step).collect();
        for &(piece, _) in (self
            .cells
            .iter()
            .filter(|it| it.1.kind == Kind::Blank(Blank::Piece)))
        .take(2)
        {
            match (steps.iter().min().copied(), steps.iter().max().copied()) {
                (Some((2, second)), _) if self.board.is_move(piece, second) => {
                    steps.push((1, piece))
                }
                (_, Some((last, from))) if self.board.is_move(from, piece) => {
                    steps.push((last + 1, piece))
                }
                (Some((1, next)), _) if self.board.is_move(piece, next) => {
                    steps.iter_mut().for_each(|step| step.0 += 1);
                    steps.push((1, piece));
                }
                _ => {}
            }
        }
        Path::from_numbers(self.board.clone(), steps)
    }

    /// Looks for a cause of faults that lies in the printing.
    fn doubt(&self, reading: &mut Reading, setting: &Setting) {
        let (path, line, squares) = (
            reading.path.clone(),
            reading.lines.0,
            self.board.square_count(),
        );
        let Some(last) = path.squares().len().checked_sub(1) else {
            return;
        };
        let most = self.numbers().max().unwrap_or(0) as usize;
        let absent = squares.saturating_sub(
            self.cells
                .iter()
                .filter(|it| self.board.contains(it.0))
                .count(),
        );
        let Evidence {
            flaws,
            missing,
            repeats,
            ..
        } = reading.evidence;
        let [left, low, right, high] = bounds(path.squares().iter().copied());
        let is_regular = path.number(last) as usize == last + 1;
        let is_own_size = self.is_misfit || setting.board.is_none();
        if is_own_size
            && self
                .numbers()
                .filter(|&number| number as i64 > squares as i64)
                .count()
                > 1
        {
            let cause = format!(
                "this grid has {squares} cells and numbers up to {most}, so it looks cut off"
            );
            reading.cast_doubt(line, cause, "give every row in full");
        } else if absent > 0 && (is_own_size || !is_regular || (absent, missing) == (1, 1)) {
            let hint = "write a number in each square, `.` in an empty one, and `X` in a hole";
            reading.cast_doubt(
                line,
                "some cells of this grid hold nothing that can be read",
                hint,
            );
        } else if is_own_size
            && flaws == 0
            && last > 6
            && i64::from(right - left + 1) * i64::from(high - low + 1) <= last as i64 + 2
            && missing > 1
        {
            reading.cast_doubt(
                line,
                "the steps fill a smaller board, and the rest may be a margin",
                "name the board",
            );
        } else if most == 99
            && squares >= 100
            && (repeats > 1 || (flaws, missing) == (0, 1))
            && self.numbers().any(|it| it == 0)
        {
            reading.cast_doubt(
                line,
                "the numbers of this grid seem to have lost their hundreds",
                "write each in full",
            );
        } else if flaws == 1 && matches!((path.number(0), missing), (2, 1) | (2.., 0)) {
            reading.cast_doubt(
                line,
                format!("the numbers of this grid start at {}", path.number(0)),
                "number the first square 1",
            );
        }
    }
}

/// The board that a grid itself draws.
fn own_board(
    table: &Table,
    cells: &[(Square, &Token)],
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
    let board = free.board_for(table.rows as i64, table.cols as i64, cells.len())?;
    let crosses = cells
        .iter()
        .filter(|it| it.1.kind == Kind::Blank(Blank::Hole));
    let mut holes: Vec<Square> = crosses.map(|it| it.0).collect();
    if setting.blanks_are_holes {
        // A 0 or a -1 is a program's mark for a square that it has not reached, and no hole.
        let mut is_square = vec![false; board.cell_count()];
        for (square, token) in cells {
            is_square[board.cell(*square)] =
                token.is_data() || token.kind == Kind::Blank(Blank::Piece);
        }
        holes.extend(board.squares().filter(|&it| !is_square[board.cell(it)]));
    }
    board.with_holes(holes)
}
