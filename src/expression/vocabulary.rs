//! The names and functions that an expression may use. Each is worked out only if it is used.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ValueKind};
use serde::{Deserialize, Serialize};

use super::filters::{Arguments, needed, text};
use super::operators::{item, range, whole, writable};
use super::work::{Outcome, Work, error};
use crate::board::{Board, Square};
use crate::tour::Path;

pub const OF_TOUR: &str = "is_tour closed length grid start end squares step row_sums col_sums quadrant_sums quadrant_line_sums diagonals magic symmetry images crossings";
pub const GENERAL: [&str; 5] = ["exits", "distance", "range", "dict", "namespace"];

/// A call that only a book can answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lookup {
    Value(String),
    Warnsdorff {
        board: String,
        start: Option<String>,
    },
}

pub type Book<'a> = &'a dyn Fn(Lookup) -> Outcome;

#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub path: Option<&'a Path>,
    pub book: Option<Book<'a>>,
}

impl Vocabulary<'_> {
    pub fn name(&self, name: &str, work: &Work) -> Outcome {
        let Some(path) = self.path else {
            return Ok(Value::UNDEFINED);
        };
        let length = path.squares().len();
        match name {
            "closed" | "length" | "start" | "end" => {}
            "crossings" => work.spend(length.min(10_000).pow(2) / 64)?,
            "squares" => work.make(2 * length)?,
            _ => work.make(length)?,
        }
        Ok(of_path(path, name).unwrap_or_default())
    }

    pub fn call(&self, name: &str, given: Arguments, work: &Work) -> Outcome {
        let square_name = |square: &Value| {
            let name = square
                .get_attr("name")
                .ok()
                .filter(|name| !name.is_undefined());
            writable(name.as_ref().unwrap_or(square), work).map(|name| name.to_string())
        };
        match (name, self.path, self.book) {
            ("step", Some(path), _) => {
                let number = whole(needed(given.bind(["k"])?[0])?)?;
                let at = number.try_into().ok().and_then(|number| path.step(number));
                Ok(square(
                    path.board(),
                    at.ok_or_else(|| error(format!("there is no step {number}")))?,
                ))
            }
            ("exits", ..) => {
                let [board, square] = given.bind(["board", "square"])?;
                let board: Board = text(needed(board)?)?.parse().map_err(error)?;
                work.spend(board.square_count() / 64)?;
                let square = board
                    .square(&square_name(needed(square)?)?)
                    .map_err(error)?;
                Ok(board.moves(square).len().into())
            }
            ("distance", ..) => {
                let [board, start, end] = given.bind(["board", "start", "end"])?;
                let board = text(needed(board)?)?;
                work.spend(board.len())?;
                let board: Board = board.parse().map_err(error)?;
                let on_board = |square| board.square(&square_name(needed(square)?)?).map_err(error);
                distance(&board, on_board(start)?, on_board(end)?, work)
            }
            ("range", ..) => {
                let [start, stop, step] = given.bind(["start", "stop", "step"])?;
                let (start, stop) = match (whole(needed(start)?)?, stop) {
                    (start, Some(stop)) => (start, whole(stop)?),
                    (stop, None) => (0, stop),
                };
                Ok(range(start, stop, step.map_or(Ok(1), whole)?, work)?.collect())
            }
            ("dict" | "namespace", ..) => {
                let mut pairs = Vec::new();
                for record in given.listed {
                    if record.kind() != ValueKind::Map {
                        return Err(error("`dict` takes a record, or named arguments"));
                    }
                    for key in work.items(record)? {
                        pairs.push((key.clone(), item(record, &key, work)?));
                    }
                }
                pairs.extend(
                    given
                        .named
                        .iter()
                        .map(|(name, value)| (name.into(), value.clone())),
                );
                Ok(Value::from_pairs(pairs))
            }
            ("value", _, Some(book)) => book(Lookup::Value(
                writable(needed(given.bind(["id"])?[0])?, work)?.to_string(),
            )),
            ("warnsdorff", _, Some(book)) => {
                let [board, start] = given.bind(["board", "start"])?;
                let (board, start) = (
                    text(needed(board)?)?.into(),
                    start.map(square_name).transpose()?,
                );
                book(Lookup::Warnsdorff { board, start })
            }
            _ => Err(error(format!("`{name}` is not a function"))),
        }
    }
}

/// Where no moves join the squares it is not defined, so no comparison with it is true or false.
fn distance(board: &Board, start: Square, end: Square, work: &Work) -> Outcome {
    work.make(board.cell_count() / 32)?;
    for (moves, squares) in board.squares_by_distance(start).enumerate() {
        if squares.contains(&end) {
            return Ok(moves.into());
        }
        work.spend(squares.len())?;
    }
    Ok(Value::UNDEFINED)
}

fn of_path(path: &Path, name: &str) -> Option<Value> {
    let (board, squares) = (path.board(), path.squares());
    let sums = |lines: Vec<Vec<Square>>| {
        let steps = path.steps();
        lines
            .iter()
            .map(|line| path.sum(&steps, line))
            .collect::<Value>()
    };
    Some(match name {
        "is_tour" => path.faults().is_empty().into(),
        "closed" => path.closes().into(),
        "length" => squares.len().into(),
        "grid" => path
            .steps()
            .chunks(board.cols() as usize)
            .map(|row| row.iter().copied().collect::<Value>())
            .collect(),
        "start" => square(board, *squares.first()?),
        "end" => square(board, *squares.last()?),
        "squares" => squares.iter().map(|&at| square(board, at)).collect(),
        "row_sums" => path.sums().0.into_iter().collect(),
        "col_sums" => path.sums().1.into_iter().collect(),
        "diagonals" => sums(board.diagonals()),
        "quadrant_sums" => sums(
            board
                .quadrants()
                .into_iter()
                .map(|[rows, _]| rows.concat())
                .collect(),
        ),
        "quadrant_line_sums" => sums(board.quadrants().concat().concat()),
        "magic" => path.magic().iter().map(ToString::to_string).collect(),
        "symmetry" => path.symmetries().iter().map(ToString::to_string).collect(),
        "images" => path.images()?.into(),
        "crossings" => path.crossings()?.into(),
        _ => return None,
    })
}

fn square(board: &Board, square: Square) -> Value {
    let (rows, cols) = (board.rows().into(), board.cols().into());
    Value::from_object(Place { square, rows, cols })
}

/// A square as a record.
#[derive(Debug)]
struct Place {
    square: Square,
    rows: i64,
    cols: i64,
}

impl Object for Place {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let Self { square, rows, cols } = **self;
        let (row, col) = (
            rows - i64::from(square.rank()),
            i64::from(square.file()) + 1,
        );
        // A square on the middle line of an odd side has no quadrant.
        let half =
            |place: i64, side: i64| (2 * place != side + 1).then_some(i64::from(2 * place > side));
        Some(match key.as_str()? {
            "name" => square.to_string().into(),
            "row" => row.into(),
            "col" => col.into(),
            "colour" => if square.is_dark() { "dark" } else { "light" }.into(),
            "quadrant" => (1 + 2 * half(row, rows)? + half(col, cols)?).into(),
            _ => return None,
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(match self.get_value(&"quadrant".into()) {
            Some(_) => &["col", "colour", "name", "quadrant", "row"],
            None => &["col", "colour", "name", "row"],
        })
    }
}
