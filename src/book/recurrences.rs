//! The assertion that a family's counts obey a recurrence.

use num_bigint::BigInt;

use super::fields::{self, Fields, Vocabulary};
use super::scopes::Context;
use super::{Assertion, Origin, RecurrenceClaim, sizes};
use crate::mistake::Mistake;
use crate::scope::{Sides, Subject};
use crate::value::{Count, Recurrence, parse_n};

pub const RECURRENCE: Vocabulary = Vocabulary {
    noun: "a recurrence",
    keys: &["gap coefficients"],
};

pub fn read(fields: &mut Fields, context: &Context) -> Option<(Subject, Assertion)> {
    let hint = "a recurrence is said of each N in `n`";
    fields.forbid("m except transposed", "beside `recurrence`", hint);
    fields.require("n", "give the N for which it holds, as in `n: 46, 48, ...`");
    let counting = fields::counting(fields);
    let recurrence = fields.read("recurrence", |value| recurrence(value, context));
    let (range, keys) = (sizes::set(fields, "n"), context.scope_keys(fields));
    if (keys.board.as_deref()).is_some_and(|board| Sides::parse(board).is_none()) {
        let hint = "it is for a family with one N, such as `board: 3xN`";
        fields.forbid("recurrence", "on this board", hint);
        return None;
    }
    let (range, recurrence) = (range?, recurrence?);
    let least_n = match range.least() {
        None => Err(Mistake::new("`n` leaves no board").with_hint("give at least one N")),
        Some(n) if n > recurrence.reach() => Ok(n - recurrence.reach()),
        Some(n) => Err(Mistake::new(format!(
            "for N = {n} the recurrence needs the count for N − {}, and there is no such board",
            recurrence.reach()
        ))
        .with_hint(format!("start `n` above {}", recurrence.reach()))),
    };
    let least_n = fields.note("n", least_n)?;
    let (subject, first) = (keys.subject(least_n), least_n + recurrence.reach());
    if let Err(mistakes) = &subject
        && keys.subject(first).is_ok()
    {
        let why = &mistakes[0].mistake;
        let message =
            format!("for N = {first} the recurrence looks back to N = {least_n}, but {why}");
        let hint = "start `n` later, so that each term has a board";
        fields.refuse("n", Mistake::new(message).with_hint(hint));
        return None;
    }
    let Subject::Family(family) = fields.note_all(subject)? else {
        return None;
    };
    fields.note("counting", family.least().supports(counting?))?;
    let claim = Box::new(RecurrenceClaim {
        family: (*family).clone(),
        counting: counting?,
        range,
        recurrence,
    });
    Some((Subject::Family(family), Assertion::Recurrence(claim)))
}

fn recurrence(value: &Origin, context: &Context) -> Option<Recurrence> {
    let fields = &mut context.open(value, &RECURRENCE)?;
    let hint = "give that of the nearest term first, as in `coefficients: [6, 64, -200]`";
    fields.require("coefficients", hint);
    let gap = fields.parse("gap", |text| {
        parse_n(text).map_err(|_| {
            Mistake::new(format!("`{text}` is not a gap"))
                .with_hint("say how far apart the terms are, as in `gap: 2`")
        })
    });
    let read = |(text, place): (String, Origin)| {
        let number = coefficient(&text).ok_or_else(|| {
            Mistake::new(format!("`{text}` is not a coefficient"))
                .with_hint("write whole numbers without commas in them, as in `[6, -1000]`")
        });
        (number.map_err(|mistake| context.log.refuse(place.span(), mistake))).ok()
    };
    Some(Recurrence {
        coefficients: fields::every(fields.list("coefficients")?.into_iter().map(read))?,
        gap: if fields.mentions("gap") { gap? } else { 1 },
    })
}

fn coefficient(text: &str) -> Option<BigInt> {
    let digits = text.strip_prefix(['-', '−', '–', '+']).unwrap_or(text);
    // YAML reads `[1,000]` as two numbers.
    let is_digit_group = digits.len() > 1 && digits.starts_with('0');
    let size = BigInt::from(digits.parse::<Count>().ok().filter(|_| !is_digit_group)?.0);
    Some(match text.starts_with(['-', '−', '–']) {
        true => -size,
        false => size,
    })
}
