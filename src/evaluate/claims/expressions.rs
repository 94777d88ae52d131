//! Claims about one tour, about every tour of a scope, and about numbers.

use super::exists::picture;
use super::{Bench, Doubt, EXHAUSTIVE, Settled};
use crate::book::About;
use crate::expression::Expression;
use crate::grade;
use crate::proof::Certificate;
use crate::scope::{Scope, ScopeKeys};
use crate::search;
use crate::tour::{Path, Tour};
use crate::value::{Decimal, Value};
use crate::words::sentence;

const EVALUATION: &str = "Direct evaluation";

impl Bench<'_> {
    fn path(&self, id: &str) -> Result<Path, Doubt> {
        let ground = self.items.tour(id).map_err(|undrawn| {
            Doubt::Open(sentence(&format!(
                "there is no tour {id}: {}",
                undrawn.reason
            )))
        })?;
        Ok(ground.path.expect("a tour item has a path"))
    }

    /// The scope of a `fits` claim.
    pub(super) fn scope_to_fit(&self, tour: &str, keys: &ScopeKeys) -> Result<Scope, Doubt> {
        Ok(keys.scope_to_fit(self.path(tour)?.board())?)
    }
}

fn evaluated(is_true: bool, value: Value, detail: String) -> Settled {
    Settled {
        is_true,
        value: Some(value),
        method: EVALUATION.into(),
        detail,
        ..Settled::default()
    }
}

pub fn fits(id: &str, keys: &ScopeKeys, claimed: bool, bench: Bench) -> Result<Settled, Doubt> {
    let (scope, path) = (bench.scope_to_fit(id, keys)?, bench.path(id)?);
    let path = path.moved_to(scope.board().clone());
    let fault = grade::first_fault(&path, &scope)?;
    let detail = fault
        .as_ref()
        .map_or("It meets every condition.".into(), |fault| {
            sentence(&format!("it does not fit: {fault}"))
        });
    let certificate = Tour::check(path)
        .ok()
        .and_then(|tour| Certificate::of_tour(&scope, &tour).ok());
    Ok(Settled {
        certificate,
        ..evaluated(
            fault.is_none() == claimed,
            Value::Truth(fault.is_none()),
            detail,
        )
    })
}

pub fn holds(expression: &Expression, about: &About, bench: Bench) -> Result<Settled, Doubt> {
    let path = match about {
        About::Every(scope) => return of_every_tour(expression, scope, bench),
        About::Tour(id) => Some(bench.path(id)?),
        About::Nothing => None,
    };
    let truth = bench.evaluate(path.as_ref(), |names| expression.decide(names, bench.meter))?;
    Ok(evaluated(
        truth,
        Value::Truth(truth),
        format!("The expression comes out {truth}."),
    ))
}

fn of_every_tour(expression: &Expression, scope: &Scope, bench: Bench) -> Result<Settled, Doubt> {
    if !matches!(
        bench.searches.decide(scope, bench.meter)?,
        search::Answer::Found(_)
    ) {
        return Err(Doubt::Gaps(vec![
            "there is no such tour, so the claim says nothing".into(),
        ]));
    }
    let breaker = bench.counterexample(expression, scope)?;
    let (detail, evidence) = match &breaker {
        None => ("It is true of each such tour.".into(), Vec::new()),
        Some(tour) => (
            format!(
                "It is false of a tour from {} to {}.",
                tour.start(),
                tour.end()
            ),
            picture("A tour of which it is false.".into(), tour.path()),
        ),
    };
    Ok(Settled {
        method: EXHAUSTIVE.into(),
        evidence,
        ..evaluated(breaker.is_none(), Value::Truth(breaker.is_none()), detail)
    })
}

pub fn equals(
    expression: &Expression,
    tour: Option<&str>,
    claimed: &Decimal,
    bench: Bench,
) -> Result<Settled, Doubt> {
    let path = tour.map(|id| bench.path(id)).transpose()?;
    let found = bench.evaluate(path.as_ref(), |names| {
        expression.number(claimed.places(), names, bench.meter)
    })?;
    let value = found
        .count()
        .map_or_else(|| Value::Decimal(found.clone()), Value::Number);
    let detail = format!("The expression comes to {}.", value.in_words());
    Ok(evaluated(found == *claimed, value, detail))
}
