//! The names that a tour offers. Each is worked out only if it is used.

use std::sync::Arc;

use minijinja::value::Object;
use minijinja::{Error, Value};

use super::{Functions, error};
use crate::board::{Board, Square};
use crate::tour::Path;

pub const NAMES: &str = "is_tour closed length grid start end squares step row_sums col_sums quadrant_sums quadrant_line_sums diagonals magic symmetry images crossings";

#[derive(Debug)]
pub struct Names {
    pub path: Option<Path>,
    pub functions: Option<Functions>,
}

impl Object for Names {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        let function = self
            .functions
            .as_ref()
            .and_then(|functions| functions.get(name));
        function
            .cloned()
            .or_else(|| of_path(self.path.as_ref()?, name))
    }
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
        "step" => {
            let path = path.clone();
            Value::from_function(move |number: u32| step(&path, number))
        }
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

fn step(path: &Path, number: u32) -> Result<Value, Error> {
    let at = path
        .step(number)
        .ok_or_else(|| error(format!("there is no step {number}")))?;
    Ok(square(path.board(), at))
}

/// A square on the middle line of an odd side has no quadrant.
fn square(board: &Board, square: Square) -> Value {
    let (rows, cols) = (i64::from(board.rows()), i64::from(board.cols()));
    let (row, col) = (
        rows - i64::from(square.rank()),
        i64::from(square.file()) + 1,
    );
    let half =
        |place: i64, side: i64| (2 * place != side + 1).then_some(i64::from(2 * place > side));
    let quadrant = half(row, rows)
        .zip(half(col, cols))
        .map(|(lower, right)| ("quadrant", Value::from(1 + 2 * lower + right)));
    let colour = if square.is_dark() { "dark" } else { "light" };
    let fields = [
        ("name", Value::from(square.to_string())),
        ("row", row.into()),
        ("col", col.into()),
        ("colour", colour.into()),
    ];
    Value::from_pairs(fields.into_iter().chain(quadrant))
}

/// The number of a knight's moves from a square of an empty board.
pub fn exits(board: &str, square: Value) -> Result<usize, Error> {
    let board: Board = board.parse().map_err(error)?;
    let square = board.square(&square_name(&square)).map_err(error)?;
    Ok(board.moves(square).len())
}

/// An argument that is a square, or the name of one.
pub fn square_name(square: &Value) -> String {
    let name = square.get_attr("name").ok();
    let name = name.filter(|name| !name.is_undefined());
    name.as_ref().unwrap_or(square).to_string()
}
