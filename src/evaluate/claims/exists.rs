//! Whether one board has a tour.

use super::{Bench, Doubt, EXHAUSTIVE, Settled, argued};
use crate::board::{Board, Square};
use crate::book::Method;
use crate::construction::Induction;
use crate::evaluate::{Evidence, Standing};
use crate::figure::{self, Figure};
use crate::proof::Certificate;
use crate::scope::Scope;
use crate::search::Answer;
use crate::tour::{Path, Tour};
use crate::value::Value;
use crate::{explain, words};

pub fn settle(scope: &Scope, exists: bool, bench: Bench) -> Result<Settled, Doubt> {
    let (has_tour, settled) = establish(scope, bench)?;
    Ok(Settled {
        is_true: has_tour == exists,
        value: Some(Value::Truth(has_tour)),
        ..settled
    })
}

/// Whether the scope has a tour, by the author's means, and how that is known.
pub fn establish(scope: &Scope, bench: Bench) -> Result<(bool, Settled), Doubt> {
    if bench.proof.is_empty() {
        return Ok(describe(scope, &bench.searches.decide(scope, bench.meter)?));
    }
    let (refutations, mut gaps) = bench.arguments(scope)?;
    if !refutations.is_empty() {
        return Ok((false, argued(&refutations)));
    }
    for method in bench.proof {
        let Method::Construction(id) = method else {
            continue;
        };
        match bench.with_induction(id, scope, |induction| construct(induction, scope))? {
            Ok(tour) => return Ok((true, found(scope, &tour, &format!("The construction {id}")))),
            Err(gap) => gaps.push(gap),
        }
    }
    if !bench.may_search() {
        return Err(Doubt::Gaps(gaps));
    }
    let answer = bench
        .searches
        .find(scope, bench.meter)?
        .map_or(Answer::Exhausted, Answer::Found);
    Ok(describe(scope, &answer))
}

pub fn describe(scope: &Scope, answer: &Answer) -> (bool, Settled) {
    match answer {
        Answer::Found(tour) => (true, found(scope, tour, "An example, found by search")),
        Answer::Refuted(refutation) => (false, argued(std::slice::from_ref(refutation))),
        Answer::Exhausted => {
            let detail = explain::EXHAUSTED.into();
            (
                false,
                Settled {
                    method: EXHAUSTIVE.into(),
                    detail,
                    ..Settled::default()
                },
            )
        }
    }
}

pub fn found(scope: &Scope, tour: &Tour, method: &str) -> Settled {
    let closed = if tour.is_closed() {
        "closed tour"
    } else {
        "tour"
    };
    let example = format!(
        "{closed} of {} from {} to {}",
        tour.board().size(),
        tour.start(),
        tour.end()
    );
    Settled {
        method: method.into(),
        detail: format!("There is a {example}, checked move by move."),
        evidence: picture(format!("A {example}."), tour.path()),
        certificate: Certificate::of_tour(scope, tour).ok(),
        ..Settled::default()
    }
}

/// The picture of a path, unless its board is too large to draw.
pub fn picture(caption: String, path: &Path) -> Vec<Evidence> {
    let fits = path.board().cell_count() <= figure::MOST_SQUARES;
    Vec::from_iter(fits.then(|| Evidence::Picture {
        caption,
        figure: Box::new(Figure::of_path(path.clone())),
    }))
}

impl Bench<'_> {
    /// Uses a construction that is proved and keeps a scope's keys. The inner error is a gap.
    pub fn with_induction<T>(
        &self,
        id: &str,
        scope: &Scope,
        work: impl FnOnce(&Induction) -> Result<T, String>,
    ) -> Result<Result<T, String>, Doubt> {
        let result = match &*self.items.construction(id) {
            Ok(induction) => induction.serves(scope).and_then(|()| work(induction)),
            Err(unproved) if unproved.standing == Standing::Wrong => {
                Err(unproved.flaws[0].message.clone())
            }
            Err(unproved) => return Err(Doubt::Open(words::sentence(&unproved.flaws[0].message))),
        };
        Ok(result.map_err(|gap| format!("the construction `{id}` fails: {gap}")))
    }
}

/// Grows a tour of the scope's board, turning it on its side if that is the way it fits.
pub fn construct(induction: &Induction, scope: &Scope) -> Result<Tour, String> {
    let board = scope.board();
    let is_turned = board.rows() != induction.rows();
    let (rows, cols) = if is_turned {
        (board.cols(), board.rows())
    } else {
        (board.rows(), board.cols())
    };
    let plan = induction.plan(cols).filter(|_| rows == induction.rows());
    let plan = plan.ok_or_else(|| format!("it does not reach {}", board.size()))?;
    let grown = induction
        .grow(&plan)
        .map_err(|mistake| mistake.to_string())?
        .tour;
    let tour = if is_turned {
        turned(&grown, board)?
    } else {
        grown
    };
    scope
        .admits(&tour)
        .then_some(tour)
        .ok_or_else(|| "its tour is not one of those meant".into())
}

fn turned(tour: &Tour, board: &Board) -> Result<Tour, String> {
    let squares = tour
        .squares()
        .iter()
        .map(|square| Square::new(square.rank(), square.file()));
    Tour::new(board.clone(), squares.collect()).map_err(|mistake| mistake.to_string())
}
