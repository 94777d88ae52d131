//! Making slips fail. Even when strict, minijinja lets filters and tests swallow a missing value. It
//! also orders values by their kind first, and has several kinds of list. Any of that could prove what
//! the author did not mean.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value, tests};

use super::error;
use crate::words;

/// How many items one comparison may go through, since repeated lists can stand for billions.
const MOST_ITEMS: usize = 4_000_000;

type Order = fn(Ordering) -> bool;

const ORDERS: [(&str, Order); 4] = [
    ("< lt lessthan", Ordering::is_lt),
    ("<= le", Ordering::is_le),
    ("> gt greaterthan", Ordering::is_gt),
    (">= ge", Ordering::is_ge),
];

/// Adds the filters that rewritten expressions use, and stricter forms of some of minijinja's own.
pub fn install(environment: &mut Environment) {
    environment.add_filter("_known", known);
    environment.add_filter("_having", having);
    environment.add_filter("_related", related);
    environment.add_filter("_plain", plain);
    environment.add_filter("attr", |value: &Value, key: &Value| {
        known(value.get_item(key)?, &format!("`{key}`"))
    });
    for (names, order) in ORDERS {
        for name in names.split(' ') {
            let test = move |left, right| compare(&plain(left)?, &plain(right)?).map(order);
            environment.add_test(name, test);
        }
    }
    for (names, wanted) in [("== eq equalto", true), ("!= ne", false)] {
        for name in names.split(' ') {
            let test = move |left, right| Ok::<_, Error>((plain(left)? == plain(right)?) == wanted);
            environment.add_test(name, test);
        }
    }
    environment.add_test("odd", |value| number(value).map(tests::is_odd));
    environment.add_test("even", |value| number(value).map(tests::is_even));
    environment.add_test("divisibleby", |value, by| {
        Ok::<_, Error>(tests::is_divisibleby(&number(value)?, &number(by)?))
    });
}

fn kind(value: &Value) -> &'static str {
    match value.kind() {
        ValueKind::Number | ValueKind::Bool => "a number",
        ValueKind::String => "text",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        ValueKind::Map => "a record",
        _ => "a missing value",
    }
}

fn number(value: Value) -> Result<Value, Error> {
    match value.kind() {
        ValueKind::Number => Ok(value),
        _ => Err(error(format!("a number is needed, not {}", kind(&value)))),
    }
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
    if kind(left) != kind(right) {
        return Err(error(format!(
            "{} cannot be compared with {}",
            kind(left),
            kind(right)
        )));
    }
    if left.kind() != ValueKind::Seq {
        return Ok(left.cmp(right));
    }
    let mut orders =
        (left.try_iter()?.zip(right.try_iter()?)).map(|(left, right)| compare(&left, &right));
    let first = orders.find(|order| !matches!(order, Ok(Ordering::Equal)));
    first.unwrap_or(Ok(left.len().cmp(&right.len())))
}

fn known(value: Value, what: &str) -> Result<Value, Error> {
    match value.is_undefined() {
        true => Err(error(format!("{what} is not defined"))),
        false => Ok(value),
    }
}

/// Some items may lack an attribute, as a middle square lacks a quadrant, but not all.
fn having(items: Value, path: &Value) -> Result<Value, Error> {
    let (items, path) = (Vec::from_iter(items.try_iter()?), path.to_string());
    let has_it = |item: &Value| {
        let member = |value: Value, key: &str| match key.parse() {
            Ok(index) => value.get_item_by_index(index),
            Err(_) => value.get_attr(key),
        };
        (path.split('.').try_fold(item.clone(), member)).is_ok_and(|value| !value.is_undefined())
    };
    match items.first().filter(|_| !items.iter().any(has_it)) {
        None => Ok(items.into()),
        Some(first) => {
            let keys = first.try_iter().into_iter().flatten();
            let keys = Vec::from_iter(keys.map(|key| key.to_string()));
            let near = words::did_you_mean(&path, keys.iter().map(String::as_str));
            let near = near.map(|near| format!("; {near}")).unwrap_or_default();
            Err(error(format!("no item has `{path}`{near}")))
        }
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
