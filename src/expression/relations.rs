//! Order and equality. A comparison that the author cannot have meant fails, and is never false.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::number::{NUMBER, Number, kind};
use super::operators::{key, small};
use super::work::{Outcome, Work, error};
use crate::board::Square;
use crate::budget::Stop;
use crate::tour::{Magic, Symmetric};

/// Whether two values stand in a relation, if there is one of that name.
pub fn related(name: &str, left: &Value, right: &Value, work: &Work) -> Option<Outcome<bool>> {
    let holds = match name {
        "==" | "eq" | "equalto" => return Some(equal(left, right, work)),
        "!=" | "ne" => return Some(equal(left, right, work).map(|is| !is)),
        "in" => return Some(is_in(left, right, work)),
        "not in" => return Some(is_in(left, right, work).map(|is| !is)),
        "<" | "lt" | "lessthan" => Ordering::is_lt,
        "<=" | "le" => Ordering::is_le,
        ">" | "gt" | "greaterthan" => Ordering::is_gt,
        ">=" | "ge" => Ordering::is_ge,
        _ => return None,
    };
    Some(order(left, right, false, work).map(holds))
}

fn unlike(left: &Value, right: &Value) -> Stop {
    error(format!(
        "{} cannot be compared with {}",
        kind(left),
        kind(right)
    ))
}

/// Lists and records go by their first difference. Where kinds may mix, they go by kind.
pub fn order(left: &Value, right: &Value, may_mix: bool, work: &Work) -> Outcome<Ordering> {
    work.read(left)?;
    if let (Some(left), Some(right)) = (small(left), small(right)) {
        return Ok(left.cmp(&right));
    }
    let rank = |value: &Value| {
        if kind(value) == NUMBER {
            ValueKind::Number
        } else {
            value.kind()
        }
    };
    match rank(left) {
        _ if !may_mix && kind(left) != kind(right) => Err(unlike(left, right)),
        own if own != rank(right) => Ok(own.cmp(&rank(right))),
        ValueKind::Number => Number::of(left)?.compare(&Number::of(right)?, work),
        own @ (ValueKind::Seq | ValueKind::Map) => {
            for (a, b) in left
                .try_iter()
                .map_err(error)?
                .zip(right.try_iter().map_err(error)?)
            {
                let mut found = order(&a, &b, may_mix || own == ValueKind::Map, work)?;
                if found.is_eq() && own == ValueKind::Map {
                    let (a, b) = (
                        left.get_item(&a).map_err(error)?,
                        right.get_item(&b).map_err(error)?,
                    );
                    found = order(&a, &b, true, work)?;
                }
                if found.is_ne() {
                    return Ok(found);
                }
            }
            Ok(left.len().cmp(&right.len()))
        }
        _ => Ok(left.cmp(right)),
    }
}

pub fn equal(left: &Value, right: &Value, work: &Work) -> Outcome<bool> {
    work.read(left).and(work.read(right))?;
    let is_missing = |value: &Value| value.is_none() || value.is_undefined();
    match (left.kind(), right.kind()) {
        (ValueKind::Seq, ValueKind::None) | (ValueKind::None, ValueKind::Seq) => {
            Err(error("a list is never `none`; an empty one is `[]`"))
        }
        // A middle square has no quadrant, and so is in none.
        (own, other) if is_missing(left) || is_missing(right) => Ok(own == other),
        (ValueKind::Seq, ValueKind::Seq) => {
            for (left, right) in left
                .try_iter()
                .map_err(error)?
                .zip(right.try_iter().map_err(error)?)
            {
                if !equal(&left, &right, work)? {
                    return Ok(false);
                }
            }
            Ok(left.len() == right.len())
        }
        (ValueKind::String, ValueKind::String) => same_text(&left.to_string(), &right.to_string()),
        (ValueKind::String, ValueKind::Map) => equal(right, left, work),
        // A square equals its name.
        (ValueKind::Map, ValueKind::String) => match left.get_attr("name").map_err(error)? {
            name if name.is_undefined() => Err(unlike(left, right)),
            name => equal(&name, right, work),
        },
        _ => Ok(order(left, right, false, work)?.is_eq()),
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
fn same_text(left: &str, right: &str) -> Outcome<bool> {
    match (meaning(left), meaning(right)) {
        (None, None) => Ok(left == right),
        (Some((sort, left)), Some((other, right))) if sort == other => Ok(left == right),
        (Some((sort, _)), _) => Err(error(format!("`{right}` is not {sort}"))),
        (_, Some((sort, _))) => Err(error(format!("`{left}` is not {sort}"))),
    }
}

/// Checks what is compared with `magic` or `symmetry`, which may have no word to compare it with.
pub fn check_words(value: &Value, name: &str, work: &Work) -> Outcome<()> {
    let items = match value.kind() {
        ValueKind::Seq => work.items(value)?,
        _ => vec![value.clone()],
    };
    for text in items.iter().filter_map(Value::as_str) {
        work.spend(text.len())?;
        match name {
            "magic" => text.parse::<Magic>().map(drop),
            _ => text.parse::<Symmetric>().map(drop),
        }
        .map_err(error)?;
    }
    Ok(())
}

fn is_in(value: &Value, whole: &Value, work: &Work) -> Outcome<bool> {
    work.read(whole)?;
    match (value.as_str(), whole.as_str(), whole.kind()) {
        (Some(part), Some(text), _) => Ok(text.contains(part)),
        (.., ValueKind::Seq) => {
            let mut matches = whole
                .try_iter()
                .map_err(error)?
                .map(|item| equal(&item, value, work));
            (matches.find(|is_equal| !matches!(is_equal, Ok(false)))).unwrap_or(Ok(false))
        }
        (.., ValueKind::Map) => {
            let key = key(value, work)?;
            Ok(whole
                .as_object()
                .is_some_and(|record| record.get_value(&key).is_some()))
        }
        _ => Err(error(format!(
            "{} cannot be in {}",
            kind(value),
            kind(whole)
        ))),
    }
}
