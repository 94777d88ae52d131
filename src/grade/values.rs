//! Marking values. A wrong one is told where it differs, and never the whole of the right one.

use super::{Mark, Points, Remark};
use crate::mistake::Mistake;
use crate::notation::LineMistake;
use crate::notation::values::{self, Stated, Subject, Wanted};
use crate::value::{NSet, Value};

/// The right value.
#[derive(Clone)]
pub struct Expected {
    pub value: Value,
    pub subject: Subject,
    /// The N within which a set of N is compared.
    pub range: NSet,
    pub points: Points,
}

impl Expected {
    pub(super) fn grade(&self, text: &str) -> Result<Mark, LineMistake> {
        let wanted = match self.value {
            Value::Truth(_) => Wanted::Truth,
            Value::Number(_) => Wanted::Number,
            Value::Decimal(_) => Wanted::Decimal,
            Value::Table(_) => Wanted::Table,
            Value::Squares(_) => {
                let scope = self.subject.scope.as_ref();
                Wanted::Squares(scope.expect("squares are those of a scope").board())
            }
            Value::Sizes(_) => Wanted::Sizes,
        };
        let Stated {
            value,
            has_reasoning,
        } = values::read(text, wanted, &self.subject)?;
        let reasoning = if has_reasoning {
            " (the reasoning is not judged)"
        } else {
            ""
        };
        let remark = |message| Remark {
            kind: "value",
            step: None,
            mistake: Mistake::new(message),
        };
        let remarks = Vec::from_iter(self.difference(&value).map(remark));
        Ok(Mark::new(
            usize::from(remarks.is_empty()),
            1,
            format!("{}{reasoning}", spoken(&value)),
            remarks,
        ))
    }

    fn difference(&self, stated: &Value) -> Option<String> {
        match (stated, &self.value) {
            (Value::Sizes(stated), Value::Sizes(right)) => {
                let differing = stated.without(right).union(&right.without(stated));
                let n = differing.intersection(&self.range).least()?;
                let truth = if right.contains(n) {
                    "has such a tour, but is left out"
                } else {
                    "is included, but has no such tour"
                };
                Some(format!("it first goes wrong at N = {n}, which {truth}"))
            }
            (Value::Squares(stated), Value::Squares(right)) => {
                let square = stated.symmetric_difference(right).next()?;
                let truth = if right.contains(square) {
                    "is left out"
                } else {
                    "does not belong"
                };
                Some(format!("the squares are not right: {square} {truth}"))
            }
            (Value::Table(stated), Value::Table(right)) => {
                let n = stated
                    .keys()
                    .chain(right.keys())
                    .filter(|n| stated.get(n) != right.get(n))
                    .min()?;
                Some(match (stated.contains_key(n), right.contains_key(n)) {
                    (true, true) => format!("the count for N = {n} is not right"),
                    (false, _) => format!("the count for N = {n} is missing"),
                    (_, false) => format!("N = {n} was not asked about"),
                })
            }
            (Value::Decimal(stated), Value::Decimal(right)) if stated.rounds_to(right) => None,
            (stated, right) => {
                (stated != right).then(|| format!("the answer is not {}", spoken(stated)))
            }
        }
    }
}

fn spoken(value: &Value) -> String {
    match value {
        Value::Truth(true) => "“yes”".into(),
        Value::Truth(false) => "“no”".into(),
        value => value.in_words(),
    }
}
