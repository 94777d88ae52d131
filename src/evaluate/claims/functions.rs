//! `value()` and `warnsdorff()` in expressions.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::prover::{Prover, waits_for};
use super::unsettled::Unsettled;
use crate::board::Board;
use crate::budget::Stop;
use crate::evaluate::cached::stored::{self, Stored};
use crate::expression::{Datum, Expression, Lookup, Number, Vocabulary};
use crate::mistake::Mistake;
use crate::scope::Scope;
use crate::tour::Tour;
use crate::value::{Count, Value};
use crate::{cache, search, warnsdorff};

/// Where a search ends. Its threads cannot reach the book, and records hold both kinds of end.
enum Attempt<T> {
    Done(T),
    Needs(Lookup),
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

impl Prover<'_> {
    /// Runs an evaluation whose lookups the book answers.
    pub(super) fn evaluate<T>(
        &self,
        tour: Option<&str>,
        evaluation: impl FnOnce(Vocabulary) -> Result<T, Stop>,
    ) -> Result<T, Unsettled> {
        let path = tour.map(|id| self.path(id)).transpose()?;
        let unanswered = OnceCell::new();
        let book = |lookup| {
            self.answer(&lookup)
                .map(|(value, _)| value)
                .map_err(|reason| {
                    unanswered.get_or_init(|| reason);
                    Stop::Cancelled
                })
        };
        let outcome = evaluation(Vocabulary {
            path: path.as_ref(),
            book: Some(&book),
        });
        outcome.map_err(|stop| unanswered.into_inner().unwrap_or_else(|| stop.into()))
    }

    /// A tour of which an expression is false. It is cached under the values that were used, too.
    pub(super) fn counterexample(
        &self,
        expression: &Expression,
        scope: &Scope,
    ) -> Result<Option<Tour>, Unsettled> {
        let (mut values, mut given) = (BTreeMap::<Lookup, Datum>::new(), BTreeMap::new());
        loop {
            let (meter, needed) = (self.meter, OnceLock::new());
            let is_false = |tour: &Tour, needed: &OnceLock<Lookup>| {
                let book = |lookup| {
                    values.get(&lookup).cloned().ok_or_else(|| {
                        needed.get_or_init(|| lookup);
                        Stop::Cancelled
                    })
                };
                Ok(!expression.decide_in_search(tour.path(), Some(&book), meter)?)
            };
            let recheck = |json: &Json| {
                stored::tour(json, scope)
                    .filter(|tour| is_false(tour, &OnceLock::new()) == Ok(true))
            };
            let read = |json: &Json| match Lookup::deserialize(&json["needs"]) {
                Ok(need) => (!values.contains_key(&need)).then_some(Attempt::Needs(need)),
                Err(_) => stored::optional(json, recheck).map(Attempt::Done),
            };
            let question = cache::CacheKey::about("counterexample", scope)
                .with("holds", expression.text())
                .with_any(
                    "given",
                    (!given.is_empty()).then(|| json!(Vec::from_iter(&given))),
                );
            let test = |tour: &Tour| is_false(tour, &needed);
            let attempt = |outcome: Result<_, Stop>| match (outcome, needed.get()) {
                (Err(_), Some(lookup)) => Ok(Attempt::Needs(lookup.clone())),
                (outcome, _) => outcome.map(Attempt::Done),
            };
            let search = || attempt(search::find_where(scope, &test, meter));
            let ended = match self.searches.list(scope, meter)? {
                Some(list) => attempt(list.find_where(&test, meter)),
                None => self.searches.ask(question, meter, read, search),
            };
            match ended? {
                Attempt::Done(tour) => return Ok(tour),
                Attempt::Needs(lookup) => {
                    let (value, stored) = self.answer(&lookup)?;
                    values.insert(lookup.clone(), value);
                    given.insert(lookup, stored);
                }
            }
        }
    }

    /// The answer, and its form in the key of a stored search.
    fn answer(&self, lookup: &Lookup) -> Result<(Datum, Datum), Unsettled> {
        match lookup {
            Lookup::Value(id) => self.value_of(id).map(|value| (value.clone(), value)),
            Lookup::Warnsdorff { board, start } => {
                let board: Board = board.parse()?;
                let start = start.as_ref().map(|name| board.square(name)).transpose()?;
                let found = self.searches.tree(&board, start, self.meter)?;
                let success = success(&found, &board)?.value();
                Ok((tree(&found, success), tree(&found, found.success.into())))
            }
        }
    }

    fn value_of(&self, id: &str) -> Result<Datum, Unsettled> {
        let result = self.items.used_claim(id, super::check)?;
        self.searches.record_use.borrow_mut().rests_on |= result.record_use.rests_on;
        let inexact = || {
            Mistake::new(format!("the value of `{id}` cannot be used exactly"))
                .with_hint("`value()` gives whole numbers, truths, squares and tables")
        };
        Ok(match &result.value {
            None => {
                let clause = format!("it uses the value of {id}, which is {}", result.verdict);
                return Err(waits_for(id, &clause));
            }
            Some(Value::Truth(truth)) => (*truth).into(),
            Some(Value::Number(count)) => number(count),
            Some(Value::Squares(squares)) => squares.iter().map(ToString::to_string).collect(),
            Some(Value::Table(counts)) => {
                Datum::from_pairs(counts.iter().map(|(&n, count)| (n, number(count))))
            }
            Some(Value::Sizes(_) | Value::Decimal(_)) => return Err(inexact().into()),
        })
    }
}

fn number(count: &Count) -> Datum {
    Number::from(count.0.clone()).value()
}

/// The chance is a sum of positive floats, each rounded fewer than 16 times a square.
fn success(tree: &warnsdorff::Tree, board: &Board) -> Result<Number, Stop> {
    const LEAST: f64 = 1e-200;
    match (
        tree.tours == Count::default(),
        tree.dead_ends == Count::default(),
    ) {
        (true, _) => Ok(0.into()),
        (_, true) => Ok(1.into()),
        _ if tree.success < LEAST => Number::near(LEAST, 1),
        _ => Number::near(tree.success, (1 << 49) / board.square_count() as u64),
    }
}

fn tree(tree: &warnsdorff::Tree, success: Datum) -> Datum {
    let group = |stuck: &warnsdorff::Stuck| {
        Datum::from_pairs([
            ("length", stuck.length.into()),
            ("dark_left", stuck.dark_left.into()),
            ("light_left", stuck.light_left.into()),
            ("count", number(&stuck.count)),
        ])
    };
    Datum::from_pairs([
        ("tours", number(&tree.tours)),
        ("closed", number(&tree.closed)),
        ("dead_ends", number(&tree.dead_ends)),
        ("success", success),
        ("stuck", tree.stuck.iter().map(group).collect()),
    ])
}
