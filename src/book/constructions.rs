//! Constructions, and the checks that tie grown tours to them.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::fields::{self, Fields, Vocabulary, every};
use super::ids::{Sort, is_id_letter, slug};
use super::log::Log;
use super::scopes::Context;
use super::{Book, ConstructionItem, Kind, Origin, Recipe};
use crate::construction::Pattern;
use crate::mistake::Mistake;
use crate::words;

pub const CONSTRUCTION: Vocabulary = Vocabulary {
    noun: "a construction",
    keys: &["title bases steps hidden"],
};

pub fn read(origin: &Origin, context: &Context) -> Option<ConstructionItem> {
    let fields = &mut context.open(origin, &CONSTRUCTION)?;
    let (bases, steps) = (bases(fields, context), steps(fields));
    Some(ConstructionItem {
        origin: origin.clone(),
        title: fields.text("title"),
        bases: bases?,
        steps: steps?,
    })
}

fn bases(fields: &mut Fields, context: &Context) -> Option<Vec<String>> {
    let hint = "list the ids of the tours that it starts from";
    fields.require("bases", hint);
    let entries = fields.list("bases")?;
    let base = |(id, place): (&str, &Origin)| {
        let is_tour = (context.ids).check(id, Sort::Shown(Kind::Tour), place.span(), context.log);
        is_tour.then(|| id.to_owned())
    };
    let ids =
        (entries.iter()).flat_map(|(ids, place)| words::items(ids).map(move |id| (id, place)));
    let bases: indexmap::IndexSet<String> = every(ids.map(base))?.into_iter().collect();
    if bases.is_empty() {
        fields.refuse("bases", Mistake::new("`bases` is empty").with_hint(hint));
        return None;
    }
    Some(bases.into_iter().collect())
}

fn steps(fields: &mut Fields) -> Option<IndexMap<String, Pattern>> {
    let (hint, log) = ("give each step a name and a pattern", fields.log);
    fields.require("steps", hint);
    let entries = fields.read("steps", |steps| fields::entries(steps, "the steps", log))?;
    if entries.is_empty() {
        fields.refuse("steps", Mistake::new("`steps` is empty").with_hint(hint));
        return None;
    }
    let steps = every(entries.iter().map(|(entry, _)| step(entry, log)))?;
    Some(steps.into_iter().collect())
}

fn step(entry: &Origin, log: &Log) -> Option<(String, Pattern)> {
    let name = entry.name();
    if name.is_empty() || !name.chars().all(is_id_letter) {
        let hint = format!(
            "use lower-case letters, digits and hyphens, as in `{}`",
            slug(name)
        );
        log.error(
            entry.key_span(),
            format!("`{name}` cannot name a step"),
            hint,
        );
    }
    let pattern = Pattern::parse(&fields::joined(entry, "\n", log)?)
        .map_err(|(line, mistake)| log.refuse(entry.line_span(line), mistake));
    Some((name.to_owned(), pattern.ok()?))
}

/// Checks that each grown tour names a base and steps that its construction has.
pub fn check_uses(book: &Book, log: &Log) {
    for tour in book.tours.values() {
        let Recipe::ConstructSteps {
            construction: id,
            base,
            steps,
        } = &tour.recipe
        else {
            continue;
        };
        let Some(construction) = book.constructions.get(id) else {
            continue;
        };
        if !construction.bases.contains(base) {
            let hint = words::choices(base, construction.bases.iter().map(String::as_str));
            log.error(
                tour.origin.key("from").span(),
                format!("`{base}` is not a base of `{id}`"),
                hint,
            );
        }
        if let Some(step) = steps
            .iter()
            .find(|&step| !construction.steps.contains_key(step))
        {
            let hint = words::choices(step, construction.steps.keys().map(String::as_str));
            log.error(
                tour.origin.key("apply").span(),
                format!("`{step}` is not a step of `{id}`"),
                hint,
            );
        }
    }
}

/// The ids of the constructions, each after those that grow its bases. Cycles are reported.
pub fn in_order<'a>(book: &'a Book, log: &Log) -> Vec<&'a str> {
    let grower = |base: &String| match &book.tours.get(book.original(base)?)?.recipe {
        Recipe::ConstructWidth { construction, .. }
        | Recipe::ConstructSteps { construction, .. } => {
            book.constructions.get_key_value(construction)
        }
        _ => None,
    };
    let mut order = Vec::new();
    let mut is_done: HashMap<&str, bool> = HashMap::new();
    for (id, construction) in &book.constructions {
        // An explicit stack, since a chain of constructions can be as long as the book.
        let mut stack = Vec::new();
        is_done.entry(id).or_insert_with(|| {
            stack.push((id, construction, construction.bases.iter()));
            false
        });
        while let Some((id, construction, bases)) = stack.last_mut() {
            let Some(base) = bases.next() else {
                is_done.insert(id, true);
                order.push(id.as_str());
                stack.pop();
                continue;
            };
            let Some((next_id, next)) = grower(base) else {
                continue;
            };
            match is_done.get(next_id.as_str()) {
                Some(true) => {}
                Some(false) => log.error(
                    construction.origin.key("bases").span(),
                    format!("`{base}` is a base of `{id}`, and is grown from it in turn"),
                    "break the cycle with a base that is written out or found",
                ),
                None => {
                    is_done.insert(next_id, false);
                    stack.push((next_id, next, next.bases.iter()));
                }
            }
        }
    }
    order
}
