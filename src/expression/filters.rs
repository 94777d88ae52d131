//! Filters and tests. Those that calculate or compare are exact, and minijinja does the rest.

use std::sync::{Arc, LazyLock};

use minijinja::machinery::ast::BinOpKind as Operator;
use minijinja::value::{Enumerator, Kwargs, Object, ObjectRepr, ValueKind};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value, filters};

use super::number::{Fraction, NUMBER, Number, half_to_even, kind};
use super::operators::{arithmetic, is_true, item, key, replaced, whole, writable};
use super::relations::{equal, order, related};
use super::work::{Outcome, Work, error, too_close, too_large};
use crate::budget::Stop;
use crate::words;

/// Its fuel limits what one call can make.
static BUILT_IN: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(100_000));
    environment
});

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub listed: &'a [Value],
    pub named: &'a [(String, Value)],
}

impl<'a> Arguments<'a> {
    /// The argument for each parameter. One that is `none` is left out, unless it is a default.
    pub fn bind<const N: usize>(self, names: [&str; N]) -> Outcome<[Option<&'a Value>; N]> {
        if self.listed.len() > N {
            return Err(error("there are too many arguments"));
        }
        let mut bound = std::array::from_fn(|place| self.listed.get(place));
        for (name, value) in self.named {
            let place = names
                .iter()
                .position(|known| known == name)
                .filter(|&place| place >= self.listed.len());
            bound
                [place.ok_or_else(|| error(format!("the argument `{name}` is not expected")))?] =
                Some(value);
        }
        for (value, name) in bound.iter_mut().zip(names) {
            value.take_if(|value| value.is_none() && name != "default");
        }
        Ok(bound)
    }

    /// The first, which names a filter, a test or an attribute, and the rest.
    fn split(self) -> Option<(&'a Value, Self)> {
        let (first, listed) = self.listed.split_first()?;
        Some((first, Self { listed, ..self }))
    }
}

pub fn needed(argument: Option<&Value>) -> Outcome<&Value> {
    argument.ok_or_else(|| error("an argument is missing"))
}

pub fn text(value: &Value) -> Outcome<&str> {
    (value.as_str()).ok_or_else(|| error(format!("text is needed, not {}", kind(value))))
}

fn failure(error: Error) -> Stop {
    match error.kind() {
        ErrorKind::OutOfFuel => too_large(),
        _ => self::error(error),
    }
}

pub fn filter(name: &str, value: &Value, given: Arguments, work: &Work) -> Outcome {
    work.read(value)?;
    let flag = |flag: Option<&Value>| flag.map_or(Ok(false), |flag| is_true(flag, work));
    Ok(match name {
        "length" | "count" if !value.is_undefined() => given
            .bind([])
            .and(filters::length(value).map_err(failure))?
            .into(),
        "list" => given.bind([]).and(work.items(value))?.into(),
        "bool" if !value.is_undefined() => given.bind([]).and(is_true(value, work))?.into(),
        "abs" => given.bind([]).and(Number::of(value))?.abs(work)?.value(),
        "attr" => Some(item(value, needed(given.bind(["name"])?[0])?, work)?)
            .filter(|found| !found.is_undefined())
            .ok_or_else(|| error("an attribute is not defined"))?,
        "default" | "d" => {
            let [default, if_false] = given.bind(["default", "boolean"])?;
            match value.is_undefined() || (flag(if_false)? && !is_true(value, work)?) {
                true => default.cloned().unwrap_or("".into()),
                false => value.clone(),
            }
        }
        "int" | "float" => {
            let [default, base] = given.bind(["default", "base"])?;
            let base = base.map_or(Ok(10), whole)?.try_into().unwrap_or(0);
            let number = match value.as_str() {
                Some(text) => Number::parse_whole(text, base, work)?
                    .map_or_else(|| Number::parse(text, work), Ok),
                None if value.is_none() && default.is_none() => Ok(0.into()),
                None => Number::of(value),
            };
            let mut number = match (number, default) {
                (Err(Stop::Faulty(_)), Some(default)) => return Ok(default.clone()),
                (number, _) if name == "int" => number?.rounded(0, Fraction::trunc, work)?,
                (number, _) => number?,
            };
            number.is_float = name == "float";
            number.value()
        }
        "round" => {
            let [places, method] = given.bind(["precision", "method"])?;
            let way = match method.map_or(Ok("common"), text)? {
                "common" => half_to_even,
                "ceil" => Fraction::ceil,
                "floor" => Fraction::floor,
                _ => return Err(error("the method must be `common`, `ceil` or `floor`")),
            };
            Number::of(value)?
                .rounded(places.map_or(Ok(0), whole)?, way, work)?
                .value()
        }
        "sum" => {
            let [path, start] = given.bind(["attribute", "start"])?;
            let terms = attributes(&work.items(value)?, path, None, work)?;
            let mut terms = terms.iter().filter(|term| !term.is_undefined());
            terms.try_fold(start.cloned().unwrap_or(0.into()), |sum, term| {
                work.spend(1)
                    .and(arithmetic(Operator::Add, &sum, term, work))
            })?
        }
        "map" => match (given.split(), work.items(value)?) {
            (Some((name, rest)), items) => {
                let apply = |item| filter(text(name)?, item, rest, work);
                items.iter().map(apply).collect::<Outcome>()?
            }
            (None, items) => {
                let [path, default] = given.bind(["attribute", "default"])?;
                attributes(&items, Some(needed(path)?), default, work)?.into()
            }
        },
        "select" | "reject" | "selectattr" | "rejectattr" => {
            let (path, given) = match given.split() {
                _ if !name.ends_with("attr") => (None, given),
                Some((path, rest)) => (Some(path), rest),
                None => return Err(error("an argument is missing")),
            };
            let asked = given.split().filter(|(name, _)| !name.is_none());
            let may_lack = asked
                .is_some_and(|(name, _)| matches!(name.as_str(), Some("defined" | "undefined")));
            let (items, mut kept) = (work.items(value)?, Vec::new());
            let tested = attributes(&items, path, may_lack.then_some(&Value::UNDEFINED), work)?;
            for (item, tested) in items.into_iter().zip(&tested) {
                let passes = match asked {
                    Some((name, rest)) => test(text(name)?, tested, rest, work)?,
                    None => is_true(tested, work)?,
                };
                kept.extend((passes == name.starts_with("select")).then_some(item));
            }
            kept.into()
        }
        "min" | "max" => {
            let [keeps_case, path] = given.bind(["case_sensitive", "attribute"])?;
            let mut best: Option<Keyed> = None;
            for next in keyed(work.items(value)?, path, None, flag(keeps_case)?, work)? {
                let found = best
                    .as_ref()
                    .map(|best| order(&next.key, &best.key, true, work));
                if let (Some(Err(stop)), Some(best), None) = (&found, &mut best, path)
                    && *stop == too_close()
                    && let (Ok(one), Ok(other)) = (Number::of(&best.item), Number::of(&next.item))
                {
                    best.item = one.extreme(&other, name == "min").value();
                    best.key = best.item.clone();
                    continue;
                }
                if found
                    .transpose()?
                    .is_none_or(|found| found.is_ne() && found.is_lt() == (name == "min"))
                {
                    best = Some(next);
                }
            }
            best.map(|best| best.item).unwrap_or_default()
        }
        "sort" | "dictsort" => {
            let (items, [reverse, keeps_case, path]) = match name {
                "sort" => (
                    work.items(value)?,
                    given
                        .bind(["reverse", "case_sensitive", "attribute"])?
                        .map(|it| it.cloned()),
                ),
                _ => {
                    let [keeps_case, by, reverse] =
                        given.bind(["case_sensitive", "by", "reverse"])?;
                    let path = i64::from(by.and_then(Value::as_str) == Some("value")).into();
                    let pairs = work.items(&filters::items(value).map_err(failure)?)?;
                    (pairs, [reverse.cloned(), keeps_case.cloned(), Some(path)])
                }
            };
            let items = keyed(items, path.as_ref(), None, flag(keeps_case.as_ref())?, work)?;
            sorted(items, flag(reverse.as_ref())?, work)?
                .into_iter()
                .map(|it| it.item)
                .collect()
        }
        "unique" => {
            let [keeps_case, path] = given.bind(["case_sensitive", "attribute"])?;
            let groups = grouped(
                keyed(work.items(value)?, path, None, flag(keeps_case)?, work)?,
                work,
            )?;
            let mut firsts = Vec::from_iter(groups.iter().map(|group| &group[0]));
            firsts.sort_unstable_by_key(|first| first.place);
            firsts.into_iter().map(|first| first.item.clone()).collect()
        }
        "groupby" => {
            let [path, default, keeps_case] =
                given.bind(["attribute", "default", "case_sensitive"])?;
            let (items, path) = (work.items(value)?, Some(needed(path)?));
            let names = attributes(&items, path, default, work)?;
            let group = |group: Vec<Keyed>| {
                let name = names[group[0].place].clone();
                Value::from_object(Group([name, group.into_iter().map(|it| it.item).collect()]))
            };
            grouped(keyed(items, path, default, flag(keeps_case)?, work)?, work)?
                .into_iter()
                .map(group)
                .collect()
        }
        // These only move items about.
        "first" | "last" | "reverse" | "items" | "batch" | "slice" | "chain" | "zip" => {
            let moved = |value: &Value| {
                work.make(2 * value.len().unwrap_or(0))?;
                if kind(value) == NUMBER {
                    key(value, work)
                } else {
                    Ok(value.clone())
                }
            };
            built_in(name, value, given, &moved, work)?
        }
        "join" if let [by, Some(path)] = given.bind(["d", "attribute"])? => {
            let parts = attributes(&work.items(value)?, Some(path), None, work)?;
            let listed = &Vec::from_iter(by.cloned());
            filter(name, &parts.into(), Arguments { listed, named: &[] }, work)?
        }
        // Its time is the product of the two lengths.
        "trim"
            if let [letters] = given.listed
                && letters
                    .len()
                    .zip(value.len())
                    .is_some_and(|(a, b)| a.saturating_mul(b) > 1 << 24) =>
        {
            return Err(too_large());
        }
        // A format such as `%.2f` needs floats, so those on either side must agree.
        "format" => built_in(name, value, given, &|it| writable(it, work), work).or_else(|_| {
            let listed = &with_text_written(value, given, work)?;
            let given = Arguments { listed, ..given };
            let [below, above] = [false, true].map(|is_above| {
                let float =
                    |number: &Number| match number.whole().and_then(|it| i128::try_from(it).ok()) {
                        Some(whole) if !number.is_float => Ok(whole.into()),
                        _ => number.float(is_above, work).map(Value::from),
                    };
                built_in(name, value, given, &|it| replaced(it, &float, work), work)
            });
            if below == above {
                below
            } else {
                Err(too_close())
            }
        })?,
        _ => built_in(name, value, given, &|it| writable(it, work), work)?,
    })
}

/// The arguments of a format, with those for `%s` as text already, so that they are not rounded.
fn with_text_written(format: &Value, given: Arguments, work: &Work) -> Outcome<Vec<Value>> {
    let format = format.as_str().unwrap_or_default().replace("%%", "");
    if format.contains(")s") {
        return Err(too_close());
    }
    let mut kinds =
        (format.split('%').skip(1)).map(|it| it.chars().find(char::is_ascii_alphabetic));
    let written = |value: &Value| match kinds.next().flatten() {
        Some('s') => Ok(writable(value, work)?.to_string().into()),
        _ => Ok(value.clone()),
    };
    given.listed.iter().map(written).collect()
}

fn built_in(
    name: &str,
    value: &Value,
    given: Arguments,
    prepare: &dyn Fn(&Value) -> Outcome,
    work: &Work,
) -> Outcome {
    let mut all = [value]
        .into_iter()
        .chain(given.listed)
        .map(prepare)
        .collect::<Outcome<Vec<_>>>()?;
    if !given.named.is_empty() {
        let named = given
            .named
            .iter()
            .map(|(name, value)| Ok((name.clone(), prepare(value)?)));
        all.push(named.collect::<Outcome<Kwargs>>()?.into());
    }
    let result = match BUILT_IN.empty_state().apply_filter(name, &all) {
        Err(fault) if fault.kind() == ErrorKind::UnknownFilter => {
            Err(error(format!("there is no filter `{name}`")))
        }
        result => result.map_err(failure),
    }?;
    match result.kind() {
        _ if matches!(name, "first" | "last") => Ok(result),
        ValueKind::Seq | ValueKind::Iterable => {
            let items = work.items(&result)?;
            work.make(items.iter().map(|item| 1 + item.len().unwrap_or(0)).sum())?;
            Ok(items.into())
        }
        _ => work.make(8 + result.len().unwrap_or(0)).map(|()| result),
    }
}

pub fn test(name: &str, value: &Value, given: Arguments, work: &Work) -> Outcome<bool> {
    work.read(value)?;
    let is_number = kind(value) == NUMBER && value.kind() != ValueKind::Bool;
    let leaves = |by: &Value, rest: i64| match is_number {
        true => equal(
            &arithmetic(Operator::Rem, value, by, work)?,
            &rest.into(),
            work,
        ),
        false => Err(error(format!("`{name}` is a test of numbers"))),
    };
    let is_float = |value: &Value| {
        value
            .downcast_object_ref::<Number>()
            .is_some_and(|it| it.is_float)
    };
    match (name, given.listed) {
        _ if !given.named.is_empty() => Err(error("a test takes no named arguments")),
        (_, [other]) if let Some(holds) = related(name, value, other, work) => holds,
        ("defined" | "undefined", []) => Ok(value.is_undefined() == (name == "undefined")),
        ("none", []) => equal(value, &().into(), work),
        ("odd" | "even", []) => leaves(&2.into(), (name == "odd").into()),
        ("divisibleby", [by]) => leaves(by, 0),
        ("number", []) => Ok(kind(value) == NUMBER),
        ("integer" | "int", []) => Ok(is_number && Number::of(value)?.is_whole(work)?),
        ("float", []) => Ok(is_float(value)),
        ("sameas", [other]) if is_float(value) || value.kind() == ValueKind::Plain => {
            Ok(other.kind() == ValueKind::Plain
                && is_float(value) == is_float(other)
                && equal(value, other, work)?)
        }
        _ => {
            let prepare = |it: &Value| {
                if name.ends_with("with") {
                    writable(it, work)
                } else {
                    Ok(it.clone())
                }
            };
            let all = [value]
                .into_iter()
                .chain(given.listed)
                .map(prepare)
                .collect::<Outcome<Vec<_>>>()?;
            BUILT_IN
                .empty_state()
                .perform_test(name, &all)
                .map_err(|fault| error(format!("`{name}`: {fault}")))
        }
    }
}

/// What each item has at a path such as `start.row`. With no default some may lack it, as a middle
/// square lacks a quadrant, but not all.
fn attributes(
    items: &[Value],
    path: Option<&Value>,
    default: Option<&Value>,
    work: &Work,
) -> Outcome<Vec<Value>> {
    work.make(items.len())?;
    let Some(path) = path else {
        return Ok(items.to_vec());
    };
    let path = writable(&key(path, work)?, work)?.to_string();
    let keys = Vec::from_iter(
        path.split('.')
            .map(|key| key.parse::<i64>().map_or_else(|_| key.into(), Value::from)),
    );
    let follow = |item: &Value| {
        let found = keys.iter().try_fold(item.clone(), |value, key| {
            work.read(&value)
                .and(work.read(key))
                .map(|()| value.get_item(key).unwrap_or_default())
        })?;
        Ok(default
            .filter(|_| found.is_undefined())
            .cloned()
            .unwrap_or(found))
    };
    let found = items.iter().map(follow).collect::<Outcome<Vec<_>>>()?;
    match items.first() {
        Some(first) if default.is_none() && found.iter().all(Value::is_undefined) => {
            let known = work.items(first).unwrap_or_default();
            let near = words::did_you_mean(&path, known.iter().take(64).filter_map(Value::as_str));
            let near = near.map(|near| format!("; {near}")).unwrap_or_default();
            Err(error(format!("no item has `{path}`{near}")))
        }
        _ => Ok(found),
    }
}

struct Keyed {
    key: Value,
    item: Value,
    place: usize,
}

/// Items with what they are ordered by. Several attributes may be given, between commas.
fn keyed(
    items: Vec<Value>,
    path: Option<&Value>,
    default: Option<&Value>,
    keeps_case: bool,
    work: &Work,
) -> Outcome<Vec<Keyed>> {
    let column = |path: Option<&Value>| -> Outcome<Vec<Value>> {
        let fold = |key: Value| match key.as_str().filter(|_| !keeps_case) {
            Some(text) => work.make(text.len()).map(|()| text.to_lowercase().into()),
            None => Ok(key),
        };
        attributes(&items, path, default, work)?
            .into_iter()
            .map(fold)
            .collect()
    };
    work.make(4 * items.len())?;
    let keys = match path
        .and_then(Value::as_str)
        .filter(|paths| paths.contains(','))
    {
        None => column(path)?,
        Some(paths) => {
            let paths = paths
                .split(',')
                .map(str::trim)
                .filter(|path| !path.is_empty());
            let columns = paths
                .map(|path| column(Some(&path.into())))
                .collect::<Outcome<Vec<_>>>()?;
            (0..items.len())
                .map(|place| columns.iter().map(|keys| keys[place].clone()).collect())
                .collect()
        }
    };
    let pairs = keys.into_iter().zip(items).enumerate();
    Ok(pairs
        .map(|(place, (key, item))| Keyed { key, item, place })
        .collect())
}

/// A stable merge sort. The standard library's cannot stop at a comparison that fails.
fn sorted(mut items: Vec<Keyed>, is_reversed: bool, work: &Work) -> Outcome<Vec<Keyed>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Vec::with_capacity(items.len());
    let mut later = sorted(items.split_off(items.len() / 2), is_reversed, work)?
        .into_iter()
        .peekable();
    items.shrink_to_fit();
    for item in sorted(items, is_reversed, work)? {
        while let Some(next) = later.peek()
            && let found = order(&next.key, &item.key, true, work)?
            && found.is_ne()
            && found.is_gt() == is_reversed
        {
            merged.extend(later.next());
        }
        merged.push(item);
    }
    merged.extend(later);
    Ok(merged)
}

fn grouped(items: Vec<Keyed>, work: &Work) -> Outcome<Vec<Vec<Keyed>>> {
    let mut groups: Vec<Vec<Keyed>> = Vec::new();
    for next in sorted(items, false, work)? {
        match groups.last_mut() {
            Some(group) if order(&group[0].key, &next.key, true, work)?.is_eq() => group.push(next),
            _ => groups.push(vec![next]),
        }
    }
    Ok(groups)
}

/// A pair whose parts also have names.
#[derive(Debug)]
struct Group([Value; 2]);

impl Object for Group {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let named = ["grouper", "list"]
            .iter()
            .position(|&name| key.as_str() == Some(name));
        self.0.get(named.or(key.as_usize())?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(2)
    }
}
