//! The searches that the library offers.

use std::fmt;

use super::Answer;
use crate::budget::{Budget, Stop};
use crate::explain;
use crate::mistake::Mistake;
use crate::proof::{Certificate, Gap, Rejection};
use crate::scope::Scope;
use crate::tour::Tour;
use crate::value::{Count, Counting};

/// What a search established about a scope.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// One of its tours.
    Found(Tour),
    /// It has no tour.
    Impossible(Reason),
    /// The search gave up. This says nothing about whether a tour exists.
    Undecided(Stop),
}

/// Why a scope has no tour. It prints as prose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    summary: String,
    certificate: Option<String>,
    /// The scope, if only a complete search rules it out.
    exhausted: Option<Box<Scope>>,
}

impl Reason {
    /// JSON that [`verify`] confirms. For an exhausted search it is a tree of cases, which this
    /// call works out. It gives up past 100,000 cases, which may take some seconds.
    ///
    /// ```
    /// use tourbook::{Budget, Outcome, Scope, solve, verify};
    ///
    /// let Outcome::Impossible(reason) = solve(&Scope::new("4x4".parse()?), &Budget::default()) else {
    ///     panic!("4×4 has no tour");
    /// };
    /// let statement = verify(&reason.certificate().expect("it has a short proof"))?;
    /// assert!(statement.starts_with("The 4×4 board has no"));
    /// # Ok::<(), tourbook::Mistake>(())
    /// ```
    pub fn certificate(&self) -> Option<String> {
        let Some(scope) = &self.exhausted else {
            return self.certificate.clone();
        };
        let certificate = super::certify_exhausted(scope, &Budget::default().start());
        certificate.ok().map(|it| it.json())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

/// Finds one of a scope's tours, or shows that it has none.
///
/// The same scope always gives the same tour.
///
/// ```
/// use tourbook::{Board, Budget, Closed, Outcome, Scope, solve};
///
/// let closed = |side| Board::new(side, side).map(|board| Scope::new(board).with_closed(Closed::Yes));
/// let budget = Budget::default();
/// assert!(matches!(solve(&closed(8)?, &budget), Outcome::Found(tour) if tour.is_closed()));
/// assert!(matches!(solve(&closed(5)?, &budget), Outcome::Impossible(_)));
/// # Ok::<(), tourbook::Mistake>(())
/// ```
pub fn solve(scope: &Scope, budget: &Budget) -> Outcome {
    let impossible = |summary, certificate, exhausted| {
        Outcome::Impossible(Reason {
            summary,
            certificate,
            exhausted,
        })
    };
    match super::decide(scope, &budget.start()) {
        Ok(Answer::Found(tour)) => Outcome::Found(tour),
        Ok(Answer::Refuted(proof)) => impossible(
            explain::summary(&proof),
            Some(Certificate::of_refutation(&proof).json()),
            None,
        ),
        Ok(Answer::Exhausted) => impossible(
            explain::EXHAUSTED.into(),
            None,
            Some(Box::new(scope.clone())),
        ),
        Err(stop) => Outcome::Undecided(stop),
    }
}

/// Checks a certificate, with no search, and gives the statement that it confirms.
///
/// ```
/// let json = r#"{"version": 1, "scope": {"board": "5x5", "closed": true}, "no_tour": "colour"}"#;
/// assert_eq!(tourbook::verify(json)?, "The 5×5 board has no closed knight's tour.");
/// assert!(tourbook::verify(&json.replace("5x5", "6x6")).is_err());
/// # Ok::<(), tourbook::Mistake>(())
/// ```
pub fn verify(certificate: &str) -> Result<String, Mistake> {
    match Certificate::verify(certificate) {
        Ok(certificate) => Ok(certificate.statement()),
        Err(Rejection::Unreadable(mistake)) => Err(mistake),
        Err(Rejection::Wrong(Gap(gap))) => Err(Mistake::new(gap)),
        Err(Rejection::Undecided(stop)) => Err(Mistake::new(stop.to_string())),
    }
}

/// Counts a scope's tours exactly, or says why it stopped. There is never a partial count.
///
/// Only [`Counting::Numbered`] is offered when the start or the end is given, and
/// [`Counting::Distinct`] only on a board that does not wrap. The rest give [`Stop::Unhandled`].
///
/// ```
/// use tourbook::{Board, Budget, Closed, Counting, Scope, count};
///
/// let scope = Scope::new(Board::new(6, 6)?).with_closed(Closed::Yes);
/// assert_eq!(count(&scope, Counting::Undirected, &Budget::default())?, 9_862.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(scope: &Scope, counting: Counting, budget: &Budget) -> Result<Count, Stop> {
    Ok(super::count(scope, &[counting], &budget.start())?.remove(0))
}
