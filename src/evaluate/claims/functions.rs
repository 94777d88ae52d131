//! `value()` and `warnsdorff()` in expressions.
//!
//! An expression cannot call back into the book while it runs. So a function that lacks an answer
//! notes its question and fails; the question is answered, and the expression is run again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use minijinja::value::Kwargs;
use minijinja::{Error, Value as Datum};

use super::{Bench, Doubt};
use crate::board::Board;
use crate::budget::Stop;
use crate::expression::{self, Functions};
use crate::mistake::Mistake;
use crate::value::{Count, Value};
use crate::warnsdorff;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Value(String),
    Warnsdorff {
        board: String,
        start: Option<String>,
    },
}

#[derive(Default)]
struct Ledger {
    answers: BTreeMap<Question, Datum>,
    waiting: Option<Question>,
}

/// The answers of one run.
#[derive(Default)]
pub struct Answers(Arc<Mutex<Ledger>>);

fn ledger(shared: &Mutex<Ledger>) -> std::sync::MutexGuard<'_, Ledger> {
    shared
        .lock()
        .expect("nothing panics while the ledger is held")
}

fn ask(shared: &Mutex<Ledger>, question: Question) -> Result<Datum, Error> {
    let mut ledger = ledger(shared);
    ledger.answers.get(&question).cloned().ok_or_else(|| {
        ledger.waiting.get_or_insert(question);
        expression::error("an answer is still to come")
    })
}

impl Bench<'_> {
    /// Runs work that evaluates expressions, until it has all that they ask for.
    pub(super) fn with_functions<T>(
        &self,
        work: impl Fn(&Functions) -> Result<T, Stop>,
    ) -> Result<T, Doubt> {
        let shared = &self.items.answers.0;
        let (for_value, for_rule) = (Arc::clone(shared), Arc::clone(shared));
        let value = move |id: String| ask(&for_value, Question::Value(id));
        let rule = move |board: String, options: Kwargs| {
            let start = options.get("start")?;
            options.assert_all_used()?;
            ask(&for_rule, Question::Warnsdorff { board, start })
        };
        let functions = Arc::new(
            [
                ("value", Datum::from_function(value)),
                ("warnsdorff", Datum::from_function(rule)),
            ]
            .into(),
        );
        // Whether a value may be used depends on who asks, so each claim asks afresh.
        let forget_values = || {
            ledger(shared)
                .answers
                .retain(|question, _| !matches!(question, Question::Value(_)))
        };
        let mut own = Vec::new();
        loop {
            forget_values();
            ledger(shared).answers.extend(own.iter().cloned());
            let result = work(&functions);
            let waiting = ledger(shared).waiting.take();
            match waiting.filter(|_| result.is_err()) {
                Some(question) => own.push((question.clone(), self.answer(&question)?)),
                None => return Ok(result?),
            }
        }
    }

    fn answer(&self, question: &Question) -> Result<Datum, Doubt> {
        match question {
            Question::Value(id) => self.value_of(id),
            Question::Warnsdorff { board, start } => {
                let board: Board = board.parse()?;
                let start = start.as_ref().map(|name| board.square(name)).transpose()?;
                Ok(tree(&warnsdorff::tree(&board, start, self.meter)?)?)
            }
        }
    }

    fn value_of(&self, id: &str) -> Result<Datum, Doubt> {
        let result = self.items.used_claim(id)?;
        let inexact = || {
            Mistake::new(format!("the value of `{id}` cannot be used exactly"))
                .with_hint("`value()` gives whole numbers, truths, squares and tables")
        };
        Ok(match &result.value {
            None => {
                return Err(Doubt::Open(format!(
                    "It uses the value of {id}, which is {}.",
                    result.verdict
                )));
            }
            Some(Value::Truth(truth)) => (*truth).into(),
            Some(Value::Number(count)) => number(count)?,
            Some(Value::Squares(squares)) => squares.iter().map(ToString::to_string).collect(),
            Some(Value::Table(counts)) => Datum::from_pairs(
                counts
                    .iter()
                    .map(|(&n, count)| Ok((n, number(count)?)))
                    .collect::<Result<Vec<_>, Mistake>>()?,
            ),
            Some(Value::Sizes(_) | Value::Decimal(_)) => return Err(inexact().into()),
        })
    }
}

fn number(count: &Count) -> Result<Datum, Mistake> {
    let too_large =
        |_| Mistake::new("a count is past the limit of 127 bits on a number in an expression");
    i128::try_from(&count.0).map(Datum::from).map_err(too_large)
}

fn tree(tree: &warnsdorff::Tree) -> Result<Datum, Mistake> {
    let group = |stuck: &warnsdorff::Stuck| {
        let sizes = [
            ("length", stuck.length),
            ("dark_left", stuck.dark_left),
            ("light_left", stuck.light_left),
        ];
        let sizes = sizes.map(|(name, size)| (name, Datum::from(size)));
        Ok(Datum::from_pairs(
            sizes.into_iter().chain([("count", number(&stuck.count)?)]),
        ))
    };
    Ok(Datum::from_pairs([
        ("tours", number(&tree.tours)?),
        ("closed", number(&tree.closed)?),
        ("dead_ends", number(&tree.dead_ends)?),
        ("success", tree.success.into()),
        (
            "stuck",
            tree.stuck
                .iter()
                .map(group)
                .collect::<Result<_, Mistake>>()?,
        ),
    ]))
}
