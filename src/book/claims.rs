//! Claims: a scope, one assertion, and how it is to be checked.

use std::collections::BTreeMap;

use super::fields::{self, Fields, Vocabulary};
use super::origin::Value;
use super::scopes::{Context, is_none};
use super::{Assertion, ClaimItem, Method, Origin, assertions, proofs, recurrences, sizes};
use crate::budget::{parse_memory, parse_time};
use crate::diagnostic::Diagnostic;
use crate::mistake::{Mistake, keyword};
use crate::scope::{BOARD_KEYS, Family, Rectangles, Scope, ScopeKeys, Subject, TOUR_KEYS};
use crate::value::{Count, Counting, NSet, parse_n};

const ASSERTIONS: &str =
    "exists count recurrence start_count start_squares longest fits holds value";
const QUALIFIERS: &str = "m n except transposed counting tour equals";
const CHECKING: &str = "proof expect slow shards time_limit memory_limit";
const WORDS: &str = "says source cited hidden";

pub const CLAIM: Vocabulary = Vocabulary {
    noun: "a claim",
    keys: &[
        WORDS, BOARD_KEYS, TOUR_KEYS, ASSERTIONS, QUALIFIERS, CHECKING,
    ],
};

/// Stands for the least N when that is unreadable, so that named squares are still on the board.
const ROOMY_N: u32 = 1000;

pub fn read(origin: &Origin, context: &Context) -> Option<ClaimItem> {
    let fields = &mut context.open(origin, &CLAIM)?;
    let is_cited = fields.flag("cited");
    if is_cited {
        fields.require("says", "a cited claim needs the words that are cited");
        fields.require("source", "a cited claim needs to say where it comes from");
        fields.forbid(
            CHECKING,
            "on a cited claim",
            "it is not checked; remove this or `cited`",
        );
    }
    let is_formal = !(is_cited || fields.is_spoilt("cited"))
        || [BOARD_KEYS, TOUR_KEYS, ASSERTIONS, QUALIFIERS]
            .iter()
            .any(|keys| keys.split(' ').any(|key| fields.mentions(key)));
    let (subject, formal) = if is_formal {
        statement(fields, context)
    } else {
        (None, None)
    };
    let proof = fields.read("proof", |value| {
        proofs::read(value, subject.as_ref(), context)
    });
    if subject.is_none()
        && formal.is_some()
        && proof
            .as_ref()
            .is_some_and(|proof| *proof != [Method::Search])
    {
        fields.forbid("proof", "here", "this claim is settled by evaluating it");
    }
    if let Some(Assertion::Count { count: None, .. }) = formal {
        let hint = "that asserts no number; give the number that is claimed";
        fields.forbid("expect", "beside `count: computed`", hint);
        if is_cited {
            fields.forbid("cited", "beside `count: computed`", hint);
        }
    }
    match &formal {
        None
        | Some(Assertion::Count {
            counting: Counting::Numbered,
            ..
        }) => {}
        Some(_) => {
            let hint = "only a `count` of one board's `numbered` tours is the sum of its shards";
            fields.forbid("shards", "here", hint);
        }
    }
    let is_slow = fields.flag("slow");
    let shards = super::fields::shards(fields, is_slow);
    let expect = |text: &str| keyword(text, "a value of `expect`", &[("refuted", true)]);
    let (assertion, quoted) = match is_cited {
        true => (Some(Assertion::Cited), formal),
        false => (formal, None),
    };
    Some(ClaimItem {
        origin: origin.clone(),
        says: fields.text("says"),
        source: fields.text("source"),
        proof: proof.unwrap_or_default(),
        expect_refuted: fields.parse("expect", expect).unwrap_or(false),
        is_slow,
        shards,
        time_limit: fields.parse("time_limit", parse_time),
        memory_limit: fields.parse("memory_limit", parse_memory),
        assertion: assertion?,
        quoted,
    })
}

/// What is asserted, as far as it can be read without a board.
enum Said {
    Exists(bool),
    Count(Counting, Option<Count>),
    Table(Counting, BTreeMap<u32, Count>),
    StartCount(u64),
    StartSquares(String),
    Longest(u64),
}

fn statement(fields: &mut Fields, context: &Context) -> (Option<Subject>, Option<Assertion>) {
    let key = fields.one_of(ASSERTIONS, "assertion");
    if key.is_some_and(|key| key != "value") {
        fields.forbid(
            "equals",
            "without `value`",
            "it gives the number that `value` should be",
        );
    }
    if let Some(key @ ("fits" | "holds" | "value")) = key {
        return (None, assertions::read(fields, key, context));
    }
    if key.is_some() {
        fields.forbid("tour", "here", "it goes with `fits`, `holds` or `value`");
    }
    if key == Some("recurrence") {
        return recurrences::read(fields, context).unzip();
    }
    let said = key.and_then(|key| said(fields, key));
    let keys = context.scope_keys(fields);
    if keys.is_every_size() {
        return of_rectangles(fields, keys, key.zip(said), context).unzip();
    }
    if keys.board.is_some() {
        fields.forbid("m transposed", "here", "it goes with `board: MxN`");
    }
    let range = sizes::set(fields, "n").unwrap_or_else(NSet::all);
    let except = sizes::set(fields, "except").unwrap_or_else(NSet::none);
    if range.is_empty() {
        fields.refuse(
            "n",
            Mistake::new("`n` leaves no board").with_hint("give at least one N"),
        );
    }
    let least_n = match &said {
        Some(Said::Table(_, counts)) => counts.keys().next().copied(),
        _ if key != Some("exists") || fields.is_spoilt("n") => None,
        _ => range.least(),
    };
    let subject = fields.note_all(keys.subject(least_n.unwrap_or(ROOMY_N)));
    if let Some(Subject::One(_)) = subject {
        fields.forbid(
            "n except",
            "on one board",
            "it is for a family, such as `board: 4xN`",
        );
    }
    let assertion = match (subject.clone(), said) {
        (Some(Subject::One(scope)), Some(said)) => of_one_board(fields, scope, said),
        (Some(Subject::Family(family)), Some(Said::Exists(exists))) => {
            warn_of_stray_exceptions(fields, &range, &except);
            Some(Assertion::ExistsForEach {
                with_tour: if exists {
                    range.without(&except)
                } else {
                    range.intersection(&except)
                },
                family,
                range,
            })
        }
        (Some(Subject::Family(family)), Some(said)) => {
            key.and_then(|key| of_family(fields, key, family, said))
        }
        _ => None,
    };
    (subject, assertion)
}

/// An endless list is naturally cut short by `n`, but an N that is named should be meant.
fn warn_of_stray_exceptions(fields: &Fields, range: &NSet, except: &NSet) {
    let strays = except.without(range);
    if !strays.is_empty() && (except.is_finite() || strays == *except) {
        let message = format!(
            "`n` leaves out {}, so `except` says nothing there",
            strays.in_words()
        );
        let warning = Diagnostic::warning(message).at(fields.origin.key("except").span());
        fields
            .log
            .push(warning.with_hint("widen `n` to have those boards checked"));
    }
}

fn of_rectangles(
    fields: &mut Fields,
    keys: ScopeKeys,
    said: Option<(&'static str, Said)>,
    context: &Context,
) -> Option<(Subject, Assertion)> {
    let (key, said) = said?;
    let Said::Exists(exists) = said else {
        fields.forbid(key, "on every board", "put numbers in place of M and N");
        return None;
    };
    let (rows, cols) = sizes::sides(fields)?;
    let except = sizes::exceptions(fields, (&rows, &cols), context);
    let rectangles = Box::new(fields.note_all(Rectangles::new(keys, rows, cols))?);
    let assertion = Assertion::ExistsForEachSize {
        with_tour: match exists {
            true => rectangles.range().without(&except?),
            false => rectangles.range().intersection(&except?),
        },
        rectangles: rectangles.clone(),
    };
    Some((Subject::Rectangles(rectangles), assertion))
}

fn said(fields: &mut Fields, key: &'static str) -> Option<Said> {
    let beside = format!("beside `{key}`");
    if key != "count" {
        fields.forbid("counting", &beside, "it goes with `count` or `recurrence`");
    }
    if key != "exists" {
        fields.forbid(
            "m n except transposed",
            &beside,
            "it goes with `exists` on a family",
        );
    }
    match key {
        "exists" => fields.parse(key, fields::truth).map(Said::Exists),
        "count" => counts(fields),
        "start_count" => fields.parse(key, squares_counted).map(Said::StartCount),
        "start_squares" => fields.joined(key).map(Said::StartSquares),
        _ => fields.parse(key, squares_counted).map(Said::Longest),
    }
}

fn squares_counted(text: &str) -> Result<u64, Mistake> {
    u64::try_from(text.parse::<Count>()?.0).map_err(|_| {
        Mistake::new(format!("no board has {text} squares")).with_hint("give a number of squares")
    })
}

fn count(text: &str) -> Result<Option<Count>, Mistake> {
    match text.parse() {
        _ if text.eq_ignore_ascii_case("computed") => Ok(None),
        Err(mistake) if text.starts_with(char::is_alphabetic) => Err(Mistake::with_hint(
            mistake,
            "write its digits, or `computed` to assert no number",
        )),
        count => count.map(Some),
    }
}

fn counts(fields: &mut Fields) -> Option<Said> {
    let counting = fields::counting(fields);
    match fields.get("count")?.value() {
        Value::Map(_) => {}
        Value::List(_) => {
            let mistake = Mistake::new("`count` must be a number or a table, not a list");
            let hint = format!("write `count: 16` for one board; on a family, {TABLE_HINT}");
            fields.refuse("count", mistake.with_hint(hint));
            return None;
        }
        Value::Text(_) | Value::Empty => {
            let count = fields.parse("count", count)?;
            return Some(Said::Count(counting?, count));
        }
    }
    let log = fields.log;
    let row = |(entry, _): (Origin, bool)| {
        let n = parse_n(entry.name()).map_err(|mistake| log.refuse(entry.key_span(), mistake));
        let count = fields::text(&entry, log)?.parse();
        let count = count.map_err(|mistake| log.refuse(entry.span(), mistake));
        n.ok().zip(count.ok())
    };
    let rows = fields.read("count", |table| {
        fields::every(fields::entries(table, "a table", log)?.into_iter().map(row))
    })?;
    if rows.is_empty() {
        fields.refuse(
            "count",
            Mistake::new("`count` is empty").with_hint(TABLE_HINT),
        );
        return None;
    }
    Some(Said::Table(counting?, rows.into_iter().collect()))
}

const TABLE_HINT: &str = "give a count for each N, as in `count: {3: 16, 5: 164}`";

fn of_one_board(fields: &mut Fields, scope: Scope, said: Said) -> Option<Assertion> {
    Some(match said {
        Said::Exists(exists) => Assertion::Exists { scope, exists },
        Said::Count(counting, count) => {
            fields.note("counting", scope.supports(counting))?;
            Assertion::Count {
                scope,
                counting,
                count,
            }
        }
        Said::Table(..) => {
            let hint = "give one number, or a family such as `board: 4xN`";
            fields.forbid("count", "as a table on one board", hint);
            return None;
        }
        Said::StartCount(count) => Assertion::StartCount { scope, count },
        Said::StartSquares(names) => {
            let names = if is_none(&names) { "" } else { &names };
            let squares = fields.note("start_squares", scope.board().square_list(names))?;
            let squares = squares.into_iter().collect();
            Assertion::StartSquares { scope, squares }
        }
        Said::Longest(length) => Assertion::Longest { scope, length },
    })
}

/// Apart from `exists` and `recurrence`, only a table of counts can be said of a family.
fn of_family(
    fields: &mut Fields,
    key: &'static str,
    family: Box<Family>,
    said: Said,
) -> Option<Assertion> {
    let Said::Table(counting, counts) = said else {
        match key {
            "count" => fields.forbid(key, "as one number on a family", TABLE_HINT),
            _ => fields.forbid(key, "on a family", "put a number in place of N"),
        }
        return None;
    };
    fields.note("counting", family.least().supports(counting))?;
    for &n in counts.keys() {
        fields.note("count", family.member(n))?;
    }
    Some(Assertion::CountForEach {
        family,
        counting,
        counts,
    })
}
