//! `value()` and `warnsdorff()` in expressions.
//!
//! An expression cannot call back into the book while it runs. So a function that lacks an answer
//! notes its question and fails; the question is answered, and the expression is run again.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use minijinja::value::Kwargs;
use minijinja::{Error, Value as Datum};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{Bench, Doubt};
use crate::board::Board;
use crate::budget::Stop;
use crate::evaluate::kept::stored::{self, Stored};
use crate::expression::{self, Expression, Functions};
use crate::mistake::Mistake;
use crate::scope::Scope;
use crate::tour::Tour;
use crate::value::{Count, Value};
use crate::{cache, search, warnsdorff};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Value(String),
    Warnsdorff {
        board: String,
        start: Option<String>,
    },
}

type Answers = BTreeMap<Question, Datum>;

enum Attempt<T> {
    Done(T),
    Needs(Question),
}

impl<T: Stored> Stored for Attempt<T> {
    fn stored(&self) -> Json {
        match self {
            Self::Done(answer) => answer.stored(),
            Self::Needs(question) => json!({ "needs": question }),
        }
    }

    fn gist(&self) -> String {
        match self {
            Self::Done(answer) => answer.gist(),
            Self::Needs(_) => "a need for another value".into(),
        }
    }
}

/// Runs work with functions that know only these answers.
fn attempt<T>(
    answers: &Answers,
    work: impl FnOnce(&Functions) -> Result<T, Stop>,
) -> Result<Attempt<T>, Stop> {
    let waiting = Arc::new(OnceLock::new());
    let (known, noted) = (Arc::new(answers.clone()), Arc::clone(&waiting));
    let ask = move |question: Question| {
        known.get(&question).cloned().ok_or_else(|| {
            noted.get_or_init(|| question);
            expression::error("an answer is still to come")
        })
    };
    let ask_too = ask.clone();
    let value = move |id: String| ask(Question::Value(id));
    let rule = move |board: String, options: Kwargs| -> Result<Datum, Error> {
        let start: Option<Datum> = options.get("start")?;
        let start = start.as_ref().map(expression::square_name);
        options.assert_all_used()?;
        ask_too(Question::Warnsdorff { board, start })
    };
    let functions = [
        ("value", Datum::from_function(value)),
        ("warnsdorff", Datum::from_function(rule)),
    ];
    match (work(&Arc::new(functions.into())), waiting.get()) {
        (Err(_), Some(question)) => Ok(Attempt::Needs(question.clone())),
        (outcome, _) => outcome.map(Attempt::Done),
    }
}

impl Bench<'_> {
    /// Runs work that evaluates expressions, until it has all that they ask for.
    pub(super) fn with_functions<T>(
        &self,
        work: impl Fn(&Functions) -> Result<T, Stop>,
    ) -> Result<T, Doubt> {
        self.until_done(|answers| attempt(answers, &work))
    }

    /// A tour of which an expression is false. It is kept under the values that were used, too.
    pub(super) fn counterexample(
        &self,
        expression: &Expression,
        scope: &Scope,
    ) -> Result<Option<Tour>, Doubt> {
        let is_false = |tour: &Tour, functions: &Functions| {
            Ok(!expression.decide(Some(tour.path()), Some(functions))?)
        };
        self.until_done(|answers| {
            let recheck = |json: &Json| {
                let tour = stored::tour(json, scope)?;
                let outcome = attempt(answers, |known| {
                    is_false(&tour, known).map_err(Stop::Faulty)
                });
                matches!(outcome, Ok(Attempt::Done(true))).then_some(tour)
            };
            let read = |json: &Json| match Question::deserialize(&json["needs"]) {
                Ok(need) => (!answers.contains_key(&need)).then_some(Attempt::Needs(need)),
                Err(_) => stored::optional(json, recheck).map(Attempt::Done),
            };
            let given = (!answers.is_empty()).then(|| json!(Vec::from_iter(answers)));
            let question = cache::Question::about("counterexample", scope)
                .with("holds", expression)
                .with_any("given", given);
            self.searches.ask(question, self.meter, read, || {
                attempt(answers, |known| {
                    search::find_where(scope, &|tour| is_false(tour, known), self.meter)
                })
            })
        })
    }

    fn until_done<T>(
        &self,
        attempt: impl Fn(&Answers) -> Result<Attempt<T>, Stop>,
    ) -> Result<T, Doubt> {
        let mut answers = Answers::new();
        loop {
            match attempt(&answers)? {
                Attempt::Done(outcome) => return Ok(outcome),
                Attempt::Needs(question) => {
                    let answer = self.answer(&question)?;
                    answers.insert(question, answer);
                }
            }
        }
    }

    fn answer(&self, question: &Question) -> Result<Datum, Doubt> {
        match question {
            Question::Value(id) => self.value_of(id),
            Question::Warnsdorff { board, start } => {
                let board: Board = board.parse()?;
                let start = start.as_ref().map(|name| board.square(name)).transpose()?;
                Ok(tree(&self.searches.tree(&board, start, self.meter)?)?)
            }
        }
    }

    fn value_of(&self, id: &str) -> Result<Datum, Doubt> {
        let result = self.items.used_claim(id)?;
        self.searches.record_use.borrow_mut().rests_on |= result.record_use.rests_on;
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
