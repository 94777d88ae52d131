//! Comparisons that fail where the author cannot have meant them. minijinja orders values by
//! their kind first, has several kinds of list, and calls unlike things unequal.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value, tests};

use super::error;
use crate::board::Square;
use crate::tour::{Magic, Symmetric};
use crate::words;

/// How many items one comparison may go through, since repeated lists can stand for billions.
const MOST_ITEMS: usize = 4_000_000;
/// Fractions that differ by less than this share may differ only by their rounding.
const ROUNDING: f64 = 1e-12;
/// From here on, a fraction does not even hold every whole number.
const INEXACT: f64 = 9e15;

type Order = fn(Ordering) -> bool;

const ORDERS: [(&str, Order); 4] = [
    ("< lt lessthan", Ordering::is_lt),
    ("<= le", Ordering::is_le),
    ("> gt greaterthan", Ordering::is_gt),
    (">= ge", Ordering::is_ge),
];

pub fn install(environment: &mut Environment) {
    environment.add_filter("_related", related);
    environment.add_filter("_plain", plain);
    environment.add_filter("_words", in_vocabulary);
    for (names, order) in ORDERS {
        for name in names.split(' ') {
            let test = move |left, right| compare(&plain(left)?, &plain(right)?).map(order);
            environment.add_test(name, test);
        }
    }
    for (names, wanted) in [("== eq equalto", true), ("!= ne", false)] {
        for name in names.split(' ') {
            let test =
                move |left, right| equal(&plain(left)?, &plain(right)?).map(|is| is == wanted);
            environment.add_test(name, test);
        }
    }
    environment.add_test("in", is_in);
}

pub fn kind(value: &Value) -> &'static str {
    match value.kind() {
        ValueKind::Number | ValueKind::Bool => "a number",
        ValueKind::String => "text",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        ValueKind::Map => "a record",
        _ => "a missing value",
    }
}

fn unlike(left: &Value, right: &Value) -> Error {
    let (left, right) = (kind(left), kind(right));
    error(format!("{left} cannot be compared with {right}"))
}

/// The same value with every slice, range and tuple in it made an ordinary list.
fn plain(value: Value) -> Result<Value, Error> {
    fn within(value: Value, room: &mut usize) -> Result<Value, Error> {
        let too_many = || {
            error(format!(
                "more than {} items are compared",
                words::grouped(MOST_ITEMS)
            ))
        };
        *room = room.checked_sub(1).ok_or_else(too_many)?;
        match value.kind() {
            ValueKind::Seq | ValueKind::Iterable => {
                let items = value.try_iter()?.map(|item| within(item, room));
                Ok(items.collect::<Result<Vec<_>, _>>()?.into())
            }
            _ => Ok(value),
        }
    }
    within(value, &mut { MOST_ITEMS })
}

/// Lists are ordered by their first difference.
fn compare(left: &Value, right: &Value) -> Result<Ordering, Error> {
    match left.kind() {
        _ if kind(left) != kind(right) => Err(unlike(left, right)),
        ValueKind::Seq => {
            let pairs = left.try_iter()?.zip(right.try_iter()?);
            let mut orders = pairs.map(|(left, right)| compare(&left, &right));
            let first = orders.find(|order| !matches!(order, Ok(Ordering::Equal)));
            first.unwrap_or(Ok(left.len().cmp(&right.len())))
        }
        _ if are_too_close(left, right) => Err(error(format!(
            "{left} and {right} are too close to tell apart as fractions; use whole numbers"
        ))),
        _ => Ok(left.cmp(right)),
    }
}

fn are_too_close(left: &Value, right: &Value) -> bool {
    let float = |value: &Value| value.to_string().parse::<f64>().ok();
    if (tests::is_float(left) || tests::is_float(right))
        && let (Some(left), Some(right)) = (float(left), float(right))
    {
        let size = left.abs().max(right.abs()).max(1.0);
        return (left - right).abs() <= ROUNDING * size && (left != right || size > INEXACT);
    }
    false
}

pub fn equal(left: &Value, right: &Value) -> Result<bool, Error> {
    let is_missing = |value: &Value| value.is_none() || value.is_undefined();
    match (left.kind(), right.kind()) {
        (ValueKind::Seq, ValueKind::None) | (ValueKind::None, ValueKind::Seq) => {
            Err(error("a list is never `none`; an empty one is `[]`"))
        }
        // A middle square has no quadrant, and so is in none.
        _ if is_missing(left) || is_missing(right) => Ok(left == right),
        (ValueKind::Seq, ValueKind::Seq) => {
            for (left, right) in left.try_iter()?.zip(right.try_iter()?) {
                if !equal(&left, &right)? {
                    return Ok(false);
                }
            }
            Ok(left.len() == right.len())
        }
        (ValueKind::String, ValueKind::String) => same_text(&left.to_string(), &right.to_string()),
        (ValueKind::String, ValueKind::Map) => equal(right, left),
        // A square equals its name.
        (ValueKind::Map, ValueKind::String) => match left.get_attr("name")? {
            name if name.is_undefined() => Err(unlike(left, right)),
            name => equal(&name, right),
        },
        _ => Ok(compare(left, right)?.is_eq()),
    }
}

/// What a word of the vocabulary names, and its usual spelling.
fn meaning(text: &str) -> Option<(&'static str, String)> {
    let lower = text.to_lowercase();
    if let Ok(square) = text.parse::<Square>() {
        Some(("a square", square.to_string()))
    } else if ["dark", "light"].contains(&&*lower) {
        Some(("a colour, which is `dark` or `light`", lower))
    } else if let Ok(magic) = text.parse::<Magic>() {
        Some(("a kind of magic", magic.to_string()))
    } else {
        Some(("a symmetry", text.parse::<Symmetric>().ok()?.to_string()))
    }
}

/// A word of the vocabulary is compared only with others of its sort, so that a slip is no "false".
fn same_text(left: &str, right: &str) -> Result<bool, Error> {
    match (meaning(left), meaning(right)) {
        (None, None) => Ok(left == right),
        (Some((sort, left)), Some((other, right))) if sort == other => Ok(left == right),
        (Some((sort, _)), _) => Err(error(format!("`{right}` is not {sort}"))),
        (_, Some((sort, _))) => Err(error(format!("`{left}` is not {sort}"))),
    }
}

/// Checks what is compared with `magic` or `symmetry`, which may have no word to compare it with.
fn in_vocabulary(value: Value, name: &str) -> Result<Value, Error> {
    let items = match value.kind() {
        ValueKind::Seq => Vec::from_iter(value.try_iter()?),
        _ => vec![value.clone()],
    };
    for text in items.iter().filter_map(Value::as_str) {
        match name {
            "magic" => text.parse::<Magic>().map(drop),
            _ => text.parse::<Symmetric>().map(drop),
        }
        .map_err(error)?;
    }
    Ok(value)
}

fn is_in(state: &State, value: Value, whole: Value) -> Result<bool, Error> {
    let (value, whole) = (plain(value)?, plain(whole)?);
    match (value.kind(), whole.kind()) {
        (_, ValueKind::Seq) => {
            let mut matches = whole.try_iter()?.map(|item| equal(&item, &value));
            (matches.find(|is_equal| !matches!(is_equal, Ok(false)))).unwrap_or(Ok(false))
        }
        (ValueKind::String, ValueKind::String) | (_, ValueKind::Map) => {
            tests::is_in(state, &value, &whole)
        }
        _ => Err(error(format!(
            "{} cannot be in {}",
            kind(&value),
            kind(&whole)
        ))),
    }
}

/// Whether each value stands in its relation to the next.
fn related(state: &mut State, values: Value, relations: Vec<String>) -> Result<bool, Error> {
    let (values, mut all) = (Vec::from_iter(plain(values)?.try_iter()?), true);
    for (pair, relation) in values.windows(2).zip(relations) {
        let test = relation.trim_start_matches("not ");
        all &= state.perform_test(test, pair)? == (test == relation);
    }
    Ok(all)
}
