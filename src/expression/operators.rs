//! Arithmetic, lookups and slices on values of every kind.

use minijinja::Value;
use minijinja::machinery::ast::BinOpKind as Operator;
use minijinja::value::{Tuple, ValueKind};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::number::{NUMBER, Number, kind};
use super::work::{Outcome, Work, error, too_close, too_large};

/// The only floats are `Number`s, so this never rounds.
pub fn small(value: &Value) -> Option<i64> {
    value.as_i64()
}

pub fn arithmetic(operator: Operator, left: &Value, right: &Value, work: &Work) -> Outcome {
    if let (Some(left), Some(right)) = (small(left), small(right))
        && let Some(result) = match operator {
            Operator::Add => left.checked_add(right),
            Operator::Sub => left.checked_sub(right),
            Operator::Mul => left.checked_mul(right),
            Operator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
            Operator::Rem if right > 0 => Some(left.mod_floor(&right)),
            Operator::Pow => right.try_into().ok().and_then(|it| left.checked_pow(it)),
            _ => None,
        }
    {
        return Ok(result.into());
    }
    let size = |value: &Value| value.as_str().map(str::len).or(value.len()).unwrap_or(0);
    match (operator, kind(left), kind(right)) {
        (Operator::Add, "text", "text") | (Operator::Concat, ..) => {
            let (left, right) = (writable(left, work)?, writable(right, work)?);
            work.make_at_once(size(&left) + size(&right))?;
            Ok(format!("{left}{right}").into())
        }
        (Operator::Add, "a list", "a list") => {
            Ok(like(left, [work.items(left)?, work.items(right)?].concat()))
        }
        (Operator::Mul, NUMBER, "text" | "a list") => arithmetic(operator, right, left, work),
        (Operator::Mul, "text" | "a list", _) => {
            let times = usize::try_from(whole(right)?).unwrap_or(0);
            let length = size(left).saturating_mul(times);
            work.make_at_once(length)?;
            Ok(match left.as_str() {
                Some(text) => text.repeat(times).into(),
                None => like(
                    left,
                    work.items(left)?.into_iter().cycle().take(length).collect(),
                ),
            })
        }
        _ => Ok(Number::of(left)?
            .apply(operator, &Number::of(right)?, work)?
            .value()),
    }
}

/// A count or a position.
pub fn whole(value: &Value) -> Outcome<i64> {
    match (small(value), value) {
        (Some(whole), _) => Ok(whole),
        (None, value) => match Number::of(value)? {
            number if number.exactly().is_none() => Err(too_close()),
            number => (number
                .whole()
                .ok_or_else(|| error("a whole number is needed")))?
            .to_i64()
            .ok_or_else(too_large),
        },
    }
}

pub fn is_true(value: &Value, work: &Work) -> Outcome<bool> {
    match value.downcast_object_ref::<Number>() {
        Some(number) => Ok(number.compare(&0.into(), work)?.is_ne()),
        None => Ok(value.is_true()),
    }
}

/// A list, or a tuple if the model is one.
fn like(model: &Value, items: Vec<Value>) -> Value {
    match model.downcast_object_ref::<Tuple>() {
        Some(_) => Tuple::from(items).into(),
        None => items.into(),
    }
}

/// A copy in which each `Number` is replaced. Since lists share their items, a small one can stand
/// for billions; this pays for them all, so that what is done to the copy need not.
pub fn replaced(value: &Value, by: &dyn Fn(&Number) -> Outcome, work: &Work) -> Outcome {
    fn copy(
        value: &Value,
        depth: usize,
        size: &mut usize,
        by: &dyn Fn(&Number) -> Outcome,
        work: &Work,
    ) -> Outcome {
        let number = value.downcast_object_ref::<Number>();
        let own =
            depth + value.as_str().map_or(0, str::len) + number.map_or(0, |it| it.bits() as usize);
        *size += own;
        work.make(own)?;
        if *size > LARGEST_COPY {
            return Err(too_large());
        }
        let mut within = |item: &Value| copy(item, depth + 1, size, by, work);
        match (number, value.kind()) {
            (Some(number), _) => by(number),
            (_, ValueKind::Seq) => Ok(like(
                value,
                work.items(value)?
                    .iter()
                    .map(within)
                    .collect::<Outcome<_>>()?,
            )),
            (_, ValueKind::Map) => {
                let keys = work.items(value)?.into_iter();
                let pairs = keys.map(|key| {
                    Ok((
                        within(&key)?,
                        within(&value.get_item(&key).map_err(error)?)?,
                    ))
                });
                Ok(Value::from_pairs(pairs.collect::<Outcome<Vec<_>>>()?))
            }
            _ => Ok(value.clone()),
        }
    }
    const LARGEST_COPY: usize = 1_000_000;
    copy(value, 1, &mut 0, by, work)
}

/// A value that can be made into text with nothing rounded.
pub fn writable(value: &Value, work: &Work) -> Outcome {
    let check = |number: &Number| {
        number
            .written()
            .map(|_| number.clone().value())
            .ok_or_else(too_close)
    };
    replaced(value, &check, work)
}

/// The one form that equal keys of a record share.
pub fn key(value: &Value, work: &Work) -> Outcome {
    let plain = |number: &Number| {
        let mut number = number
            .exactly()
            .map(|_| number.clone())
            .ok_or_else(too_close)?;
        number.is_float = number.whole().is_none();
        Ok(number.value())
    };
    replaced(value, &plain, work)
}

pub fn item(value: &Value, index: &Value, work: &Work) -> Outcome {
    work.read(value)?;
    value.get_item(&key(index, work)?).map_err(error)
}

pub fn range(start: i64, stop: i64, step: i64, work: &Work) -> Outcome<impl Iterator<Item = i64>> {
    if step == 0 {
        return Err(error("a step cannot be 0"));
    }
    let (start, step) = (i128::from(start), i128::from(step));
    let length = Integer::div_ceil(&(i128::from(stop) - start), &step).max(0);
    work.make_at_once(length.try_into().unwrap_or(usize::MAX))?;
    Ok((0..length).map(move |index| (start + index * step) as i64))
}

/// As in Python.
pub fn slice(value: &Value, [start, stop, step]: [Option<i64>; 3], work: &Work) -> Outcome {
    let list = match value.kind() {
        ValueKind::Seq => value.clone(),
        ValueKind::String | ValueKind::None => work.items(value)?.into(),
        _ => return Err(error(format!("{} cannot be sliced", kind(value)))),
    };
    let (length, step) = (list.len().unwrap_or(0) as i64, step.unwrap_or(1));
    let (least, most) = if step < 0 {
        (-1, length - 1)
    } else {
        (0, length)
    };
    let place = |at: i64| (if at < 0 { at + length } else { at }).clamp(least, most);
    let (first, last) = if step < 0 {
        (most, least)
    } else {
        (least, most)
    };
    let places = range(
        start.map_or(first, place),
        stop.map_or(last, place),
        step,
        work,
    )?;
    let items = places.filter_map(|at| list.get_item_by_index(at as usize).ok());
    Ok(match value.kind() {
        ValueKind::String => String::from_iter(items.map(|letter| letter.to_string())).into(),
        _ => like(value, items.collect()),
    })
}
