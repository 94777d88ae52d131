//! Making slips fail. Even when strict, minijinja lets filters and tests swallow a missing value,
//! which could prove what the author did not mean.

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, Value, tests};

use super::compare::{equal, kind};
use super::error;
use crate::words;

/// Adds the filters that rewritten expressions use, and stricter forms of some of minijinja's own.
pub fn install(environment: &mut Environment) {
    environment.add_filter("_known", known);
    environment.add_filter("_having", having);
    environment.add_filter("_truth", truth);
    environment.add_filter("_over", quotient);
    environment.add_filter("attr", |value: &Value, key: &Value| {
        known(value.get_item(key)?, &format!("`{key}`"))
    });
    environment.add_test("none", |value: Value| equal(&value, &Value::from(())));
    environment.add_test("odd", |value| number(value).map(tests::is_odd));
    environment.add_test("even", |value| number(value).map(tests::is_even));
    environment.add_test("divisibleby", |value, by| {
        Ok::<_, Error>(tests::is_divisibleby(&number(value)?, &number(by)?))
    });
}

fn number(value: Value) -> Result<Value, Error> {
    match value.kind() {
        ValueKind::Number => Ok(value),
        _ => Err(error(format!("a number is needed, not {}", kind(&value)))),
    }
}

/// In `start == 'a1' or 'e5'`, the second side would count as true.
fn truth(value: Value) -> Result<Value, Error> {
    match value.kind() {
        ValueKind::Bool => Ok(value),
        _ => Err(error(format!(
            "each side of `and` and `or` must be true or false, not {}",
            kind(&value)
        ))),
    }
}

/// Divides, unless rounding would make a whole number of what is not one.
fn quotient(top: Value, bottom: Value) -> Result<f64, Error> {
    let float = |value: &Value| number(value.clone())?.to_string().parse().map_err(error);
    let (over, under): (f64, f64) = (float(&top)?, float(&bottom)?);
    let remainder = match (i128::try_from(top), i128::try_from(bottom)) {
        (Ok(top), Ok(bottom)) => top.checked_rem(bottom),
        _ => None,
    };
    match over / under {
        _ if under == 0.0 => Err(error("a number is divided by 0")),
        whole if whole.fract() == 0.0 && remainder.is_some_and(|left| left != 0) => Err(error(
            "`/` loses the remainder of such large numbers; use `//` and `%`",
        )),
        quotient => Ok(quotient),
    }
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
