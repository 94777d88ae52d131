//! The sizes that a claim about many boards names: `m`, `n`, `except` and `transposed`.

use super::fields::{Fields, Vocabulary, every};
use super::origin::{Origin, Value};
use super::scopes::Context;
use crate::diagnostic::Diagnostic;
use crate::mistake::Mistake;
use crate::value::{Boards, LARGEST_STEP, NSet, gcd};
use crate::words;

pub const EXCEPTION: Vocabulary = Vocabulary {
    noun: "an exception",
    keys: &["m n"],
};

const MOST_EXCEPTIONS: usize = 40;
const EXCEPT_HINT: &str = "on M×N, list boards as in `[{m: [1, 2, 4]}, {m: 3, n: [6, 8]}]`";

pub fn set(fields: &mut Fields, key: &'static str) -> Option<NSet> {
    match fields.joined(key)?.as_str() {
        "" => Some(NSet::none()),
        text => fields.note(key, text.parse()),
    }
}

/// `m` and `n`. A side that is left out is any.
pub fn sides(fields: &mut Fields) -> Option<(NSet, NSet)> {
    let [rows, cols] = ["m", "n"].map(|key| {
        if !fields.mentions(key) {
            return Some(NSet::all());
        }
        let side = set(fields, key)?;
        let mistake = if side.is_empty() {
            Mistake::new(format!("`{key}` leaves no board")).with_hint("give at least one number")
        } else if side.settled() > Boards::LONGEST_SIDE {
            let limit = words::grouped(Boards::LONGEST_SIDE);
            Mistake::new(format!(
                "`{key}` is past the limit of {limit} on a side of M×N"
            ))
            .with_hint("for a list with no end, write `5..` or `10, 12, ...`")
        } else {
            return Some(side);
        };
        fields.refuse(key, mistake);
        None
    });
    rows.zip(cols)
}

/// The boards that `except` names, and their transposes if those are meant too.
pub fn exceptions(fields: &mut Fields, range: (&NSet, &NSet), context: &Context) -> Option<Boards> {
    let is_transposed = fields.flag("transposed");
    if !fields.mentions("except") {
        return Some(Boards::default());
    }
    let entry = |entry: Origin| match entry.value() {
        Value::Map(_) => Some((sides(&mut context.open(&entry, &EXCEPTION)?)?, entry)),
        _ => {
            (context.log).error(entry.span(), "an exception needs `m` or `n`", EXCEPT_HINT);
            None
        }
    };
    let entries = fields.read("except", |value| match value.value() {
        Value::List(_) => every(value.elements().map(entry)),
        _ => Some(vec![entry(value.clone())?]),
    })?;
    let sides = entries.iter().flat_map(|((rows, cols), _)| [rows, cols]);
    let period = sides.chain([range.0, range.1]).try_fold(1, |period, side| {
        Some(period / gcd(period, side.period()) * side.period()).filter(|&it| it <= LARGEST_STEP)
    });
    if period.is_none() || entries.len() > MOST_EXCEPTIONS {
        let message = format!(
            "`except` is past the limit of {MOST_EXCEPTIONS} entries, or of {LARGEST_STEP} on the step that its lists have in common"
        );
        fields.refuse("except", Mistake::new(message));
        return None;
    }
    let range = Boards::product(range.0, range.1);
    let boards = entries.iter().map(|((rows, cols), entry)| {
        let boards = match Boards::product(rows, cols) {
            own if is_transposed => own.union(&own.transposed()),
            own => own,
        };
        if boards.intersection(&range).is_empty() {
            let warning =
                Diagnostic::warning("`m` and `n` leave out every board of this exception");
            let hint = "widen them to have those boards checked";
            context.log.push(warning.at(entry.span()).with_hint(hint));
        }
        boards
    });
    Some(boards.collect())
}
