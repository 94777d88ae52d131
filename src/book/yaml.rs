//! YAML text into a tree of values with positions.
//!
//! `serde-saphyr` goes first. It enforces the limits and gives the outline: what is a map, a list
//! or a scalar, and where. With that known, `serde_yaml` can be asked for each scalar as a string,
//! which is the only way to get it as typed, and no value can be of an unexpected shape.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{
    Budget, DuplicateKeyPolicy, Location, MergeKeyPolicy, NonFiniteFloatPolicy, Options, Spanned,
};

use super::origin::{Document, Node, Origin, Value};
use super::syntax::{self, DEEPEST, MOST_NODES};
use crate::diagnostic::Diagnostic;

/// Turns an offset in the YAML into one in its document, which may be a page around it.
pub type Placing<'a> = &'a dyn Fn(usize) -> usize;

pub fn parse(document: &Arc<Document>, text: &str, place: Placing) -> Result<Origin, Diagnostic> {
    let located = |(offset, mistake): (usize, _)| {
        let start = place(offset.min(text.trim_end().len()));
        Diagnostic::from(mistake).at(document.source.span(start..start + 1))
    };
    let outline: Spanned<Outline> = serde_saphyr::from_str_with_options(text, options())
        .map_err(|error| located(syntax::explain_outline(&error, text)))?;
    let guide = Guide {
        outline: &outline,
        place,
    };
    let node = (guide.deserialize(serde_yaml::Deserializer::from_str(text)))
        .map_err(|error| located(syntax::explain_values(&error, text)))?;
    Ok(Origin::root(Arc::clone(document), node))
}

fn options() -> Options {
    let mut budget = Budget::default();
    budget.max_depth = DEEPEST;
    budget.max_nodes = MOST_NODES;
    // The limit on nodes bounds these too.
    budget.max_events = usize::MAX;
    budget.max_aliases = usize::MAX;
    budget.max_anchors = usize::MAX;
    budget.enforce_alias_anchor_ratio = false;
    let mut options = Options::default();
    options.budget = Some(budget);
    // Duplicates are reported later, with the file's other mistakes.
    options.duplicate_keys = DuplicateKeyPolicy::PassThrough;
    options.merge_keys = MergeKeyPolicy::Error;
    options.non_finite_float_policy = NonFiniteFloatPolicy::AsString;
    // Otherwise `says: !never closed` would lose its first word.
    options.reject_unsupported_tags = true;
    options.with_snippet = false;
    options
}

/// The bytes of the text at which the first pass found something.
fn bytes(location: Location) -> Range<usize> {
    let span = location.span();
    let start = span.byte_offset().unwrap_or_default() as usize;
    start..start + span.byte_len().unwrap_or_default() as usize
}

enum Outline {
    Scalar,
    List(Vec<Spanned<Outline>>),
    Map(Vec<(Spanned<Outline>, Spanned<Outline>)>),
}

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OutlineVisitor)
    }
}

struct OutlineVisitor;

macro_rules! visit_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<Outline, E> {
            Ok(Outline::Scalar)
        }
    )*};
}

impl<'de> Visitor<'de> for OutlineVisitor {
    type Value = Outline;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    visit_scalars!(
        visit_unit(),
        visit_none(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Outline, A::Error> {
        let elements = std::iter::from_fn(|| list.next_element().transpose());
        elements.collect::<Result<_, _>>().map(Outline::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Outline, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Outline::Map)
    }
}

/// Reads the value whose outline is known.
#[derive(Clone, Copy)]
struct Guide<'a> {
    outline: &'a Spanned<Outline>,
    place: Placing<'a>,
}

impl<'de> DeserializeSeed<'de> for Guide<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        let value = match &self.outline.value {
            Outline::Scalar => Option::<String>::deserialize(deserializer)?
                .filter(|text| !text.trim().is_empty())
                .map_or(Value::Empty, Value::Text),
            Outline::List(_) => deserializer.deserialize_seq(self)?,
            Outline::Map(_) => deserializer.deserialize_map(self)?,
        };
        let Range { start, end } = bytes(self.outline.defined);
        let range = (self.place)(start)..(self.place)(end);
        Ok(Node { range, value })
    }
}

impl<'de> Visitor<'de> for Guide<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let Outline::List(outlines) = &self.outline.value else {
            return Err(ambiguous());
        };
        let mut elements = Vec::new();
        for outline in outlines {
            let element = list.next_element_seed(Self { outline, ..self })?;
            elements.push(Arc::new(element.ok_or_else(ambiguous)?));
        }
        Ok(Value::List(elements))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let Outline::Map(outlines) = &self.outline.value else {
            return Err(ambiguous());
        };
        let guide = |outline| Self { outline, ..self };
        let mut entries = Vec::new();
        for (key, value) in outlines {
            let entry = map.next_entry_seed(guide(key), guide(value))?;
            let (key, value) = entry.ok_or_else(ambiguous)?;
            entries.push((Arc::new(key), Arc::new(value)));
        }
        Ok(Value::Map(entries))
    }
}

/// The two passes disagree.
fn ambiguous<E: de::Error>() -> E {
    E::custom("it can be read in two ways")
}
