//! Marking values. A wrong one is told where it differs, and never the whole of the right one.

use super::{Mark, Remark};
use crate::mistake::Mistake;
use crate::notation::LineMistake;
use crate::notation::values::{self, Stated, Wanted};
use crate::scope::{Closed, Scope};
use crate::value::{NSet, Value};

/// The right value.
pub struct Expected {
    pub value: Value,
    /// The tours that it is about; for a family, those of one board. A claim about one tour or an
    /// expression has none.
    pub scope: Option<Scope>,
    /// The N within which a set of N is compared.
    pub range: NSet,
}

impl Expected {
    pub(super) fn grade(&self, text: &str) -> Result<Mark, LineMistake> {
        let wanted = match self.value {
            Value::Truth(_) => Wanted::Truth,
            Value::Number(_) => Wanted::Number,
            Value::Decimal(_) => Wanted::Decimal,
            Value::Table(_) => Wanted::Table,
            Value::Squares(_) => {
                let scope = self.scope.as_ref().expect("squares are those of a scope");
                Wanted::Squares(scope.board())
            }
            Value::Sizes(_) => Wanted::Sizes,
        };
        let Stated {
            value,
            line,
            has_reasoning,
        } = values::read(text, wanted)?;
        self.check_subject(text.lines().nth(line).unwrap_or_default(), &value)
            .map_err(|mistake| (line, mistake))?;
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

    /// "There is an open tour" is no answer to a question about closed ones.
    fn check_subject(&self, line: &str, stated: &Value) -> Result<(), Mistake> {
        let line = line.to_lowercase();
        let statement = [". ", "because", "since"]
            .iter()
            .fold(&*line, |text, end| text.split(end).next().unwrap_or(text));
        let words: Vec<&str> = statement
            .split(|letter: char| !letter.is_alphabetic())
            .collect();
        let says = |word: &str| words.contains(&word);
        // With no scope, "it is open" would be read as "it is", whatever was asked.
        let is_unclear = match self.scope {
            Some(_) => denies_only_closure(&words),
            None => says("open") || says("closed"),
        };
        if matches!(stated, Value::Truth(_)) && is_unclear && !says("yes") && !says("no") {
            return Err(Mistake::new("the answer does not say yes or no")
                .with_hint("start with `Yes.` or `No.`"));
        }
        let Some(scope) = &self.scope else {
            return Ok(());
        };
        let (meant, other) = if scope.closed == Closed::Yes {
            ("closed", "open")
        } else {
            ("open", "closed")
        };
        if says(other) && !says(meant) && !statement.contains("or not") {
            let hint = format!("the question is about a {}", scope.phrase().tour());
            return Err(Mistake::new(format!("this speaks of {other} tours")).with_hint(hint));
        }
        Ok(())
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

/// "There is a tour that is not closed" has a denial in it, but does not say that there is no tour.
fn denies_only_closure(words: &[&str]) -> bool {
    let in_order = [
        "tour tours path paths cycle cycles solution solutions one",
        // `t` is what is left of `isn't` and `can't`.
        "not cannot never t",
        "open closed",
    ];
    let mut words = words.iter();
    in_order
        .iter()
        .all(|choices| words.any(|&word| choices.split(' ').any(|choice| choice == word)))
}

fn spoken(value: &Value) -> String {
    match value {
        Value::Truth(true) => "“yes”".into(),
        Value::Truth(false) => "“no”".into(),
        value => value.in_words(),
    }
}
