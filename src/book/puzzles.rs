//! Puzzles: a tour to find, a claim's value to give, or several of those in parts.

use super::fields::{self, Fields, Vocabulary};
use super::ids::Sort;
use super::log::Log;
use super::origin::Value;
use super::scopes::Context;
use super::{Assertion, Book, Kind, Origin, PuzzleItem, Task, Vary};
use crate::grade::{Marking, Points};
use crate::mistake::Mistake;
use crate::scope::{BOARD_KEYS, TOUR_KEYS};

pub const PUZZLE: Vocabulary = Vocabulary {
    noun: "a puzzle",
    keys: &[
        "title asks claim parts vary worked hidden",
        "points partial allow_stuck",
        BOARD_KEYS,
        TOUR_KEYS,
    ],
};

pub const VARY: Vocabulary = Vocabulary {
    noun: "`vary`",
    keys: &["clues"],
};

pub fn read(origin: &Origin, context: &Context) -> Option<PuzzleItem> {
    let fields = &mut context.open(origin, &PUZZLE)?;
    let task = task(fields, context);
    Some(PuzzleItem {
        origin: origin.clone(),
        title: fields.text("title"),
        asks: fields.text("asks"),
        is_worked: fields.flag("worked"),
        marking: marking(fields, task.as_ref()),
        vary: task.as_ref().and_then(|task| vary(fields, task)),
        task: task?,
    })
}

fn marking(fields: &mut Fields, task: Option<&Task>) -> Marking {
    if let Some(Task::Parts(_)) = task {
        let hint = "give it to a part; the whole is worth what its parts add up to";
        fields.forbid("points partial allow_stuck", "beside `parts`", hint);
    }
    let marking = Marking {
        points: fields.parse("points", str::parse).unwrap_or(Points::ONE),
        is_partial: fields.flag("partial"),
        allows_stuck: fields.flag("allow_stuck"),
    };
    if marking.is_partial && matches!(task, Some(Task::Value { .. })) {
        let doubt = Mistake::new("a value is right or wrong, so `partial` changes nothing");
        fields.warn(
            "partial",
            Some(doubt.with_hint("ask for several values in `parts`")),
        );
    }
    if marking.allows_stuck && !fields.mentions("rule") {
        let mistake = Mistake::new("`allow_stuck` needs a rule for the path to keep");
        fields.refuse("allow_stuck", mistake.with_hint("add `rule: warnsdorff`"));
    }
    marking
}

fn vary(fields: &mut Fields, task: &Task) -> Option<Vary> {
    let Task::Tour(scope) = task else {
        let hint = "give it to a puzzle that has a `board`, which may be a part of another";
        fields.forbid("vary", "where the answer is no tour", hint);
        return None;
    };
    let given = fields.get("vary")?;
    if let Value::Map(_) = given.value() {
        let mut inner = Fields::open(&given, &VARY, fields.log)?;
        inner.require(
            "clues",
            "say how many steps to give, as in `vary: {clues: 14}`",
        );
        return inner.parse("clues", |text| {
            let mistake = Mistake::new(format!("`{text}` is not a number of clues"));
            let count = text
                .parse()
                .map_err(|_| mistake.with_hint("write a whole number"))?;
            scope.room_for_clues(count).map(Vary::Clues)
        });
    }
    fields.parse("vary", |text| {
        if !text.eq_ignore_ascii_case("start") {
            let mistake = Mistake::new(format!("`{text}` is not a way to vary a puzzle"));
            return Err(mistake.with_hint("write `vary: start` or `vary: {clues: 14}`"));
        }
        if scope.start.is_some() || scope.rules.clues.iter().any(|clue| clue.0 == 1) {
            let mistake = Mistake::new("the start cannot vary, since the puzzle gives it");
            return Err(mistake.with_hint("remove `start`, or the clue for step 1"));
        }
        Ok(Vary::Start)
    })
}

fn task(fields: &mut Fields, context: &Context) -> Option<Task> {
    let key = fields.one_of("board claim parts", "task")?;
    if key == "board" {
        let scope = context.scope_keys(fields).scope();
        return fields.note_all(scope).map(Task::Tour);
    }
    for keys in [BOARD_KEYS, TOUR_KEYS] {
        let hint = "it goes in a puzzle whose answer is a tour, or in a claim";
        fields.forbid(keys, &format!("beside `{key}`"), hint);
    }
    match key {
        "claim" => (context.reference(fields, key, Kind::Claim)).map(|claim| Task::Value { claim }),
        _ => parts(fields, context).map(Task::Parts),
    }
}

fn parts(fields: &mut Fields, context: &Context) -> Option<Vec<String>> {
    let listed = fields.list("parts")?;
    if listed.is_empty() {
        let mistake = Mistake::new("`parts` is empty");
        fields.refuse("parts", mistake.with_hint("list the ids of other puzzles"));
        return None;
    }
    let mut seen = std::collections::HashSet::new();
    fields::every(listed.into_iter().map(|(id, place)| {
        if !seen.insert(id.clone()) {
            let message = format!("the part `{id}` is listed twice");
            context.log.error(place.span(), message, "keep one");
        }
        let sort = Sort::Shown(Kind::Puzzle);
        (context.ids.check(&id, sort, place.span(), context.log)).then_some(id)
    }))
}

/// Reports each puzzle that names a claim with no value, or a part that has parts.
pub fn check_uses(book: &Book, log: &Log) {
    let is_cited = |id: &str| {
        (book.claims.get(id)).is_some_and(|claim| matches!(claim.assertion, Assertion::Cited))
    };
    let has_parts = |id: &&String| {
        (book.puzzles.get(*id)).is_some_and(|part| matches!(part.task, Task::Parts(_)))
    };
    for PuzzleItem { origin, task, .. } in book.puzzles.values() {
        match task {
            Task::Value { claim } if is_cited(claim) => log.error(
                origin.key("claim").span(),
                format!("`{claim}` is cited, so it has no computed value to mark answers against"),
                "name a claim that is checked",
            ),
            Task::Parts(parts) => parts.iter().filter(has_parts).for_each(|part| {
                log.error(
                    origin.key("parts").span(),
                    format!("`{part}` has parts, so it cannot be a part"),
                    "list only puzzles that have a `board` or a `claim`",
                );
            }),
            _ => {}
        }
    }
}
