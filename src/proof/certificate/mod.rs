//! Certificates: a tour or a refutation as JSON that stands alone.

mod format;
#[cfg(test)]
mod tests;

use super::{Argument, EveryN, Failure, Gap, Refutation};
use crate::budget::{Meter, Stop};
use crate::mistake::Mistake;
use crate::scope::{Family, Scope, ScopeKeys, Subject};
use crate::tour::Tour;
use crate::value::NSet;
use crate::words;
use format::{Document, Evidence};

/// A certificate about a family checks at most this many boards one by one.
const MOST_SINGLE_BOARDS: usize = 100;

/// A statement, and the evidence for it. Both have been checked.
#[derive(Clone, Debug)]
pub struct Certificate(Content);

#[derive(Clone, Debug)]
enum Content {
    /// It says that the scope has a tour.
    Tour(Box<Scope>, Tour),
    /// It says that this very tour is one of the scope's.
    NamedTour(Box<Scope>, Tour),
    NoTour(Box<Refutation>),
    NoTourForAny {
        family: Box<Family>,
        range: NSet,
        argument: Argument,
    },
}

/// Why a certificate is not accepted.
#[derive(Debug)]
pub enum Rejection {
    /// It is not a certificate that this version can read.
    Unreadable(Mistake),
    /// Its evidence does not show its statement.
    Wrong(Gap),
    /// The budget ran out before its evidence was checked.
    Undecided(Stop),
}

impl Certificate {
    pub fn of_tour(scope: &Scope, tour: &Tour) -> Result<Self, Gap> {
        match scope.admits(tour) {
            true => Ok(Self(Content::Tour(Box::new(scope.clone()), tour.clone()))),
            false => Err(Gap(format!("the tour is not one of the {scope}"))),
        }
    }

    pub fn of_named_tour(scope: &Scope, tour: &Tour) -> Result<Self, Gap> {
        Self::of_tour(scope, tour)
            .map(|_| Self(Content::NamedTour(Box::new(scope.clone()), tour.clone())))
    }

    pub fn of_refutation(refutation: &Refutation) -> Self {
        Self(Content::NoTour(Box::new(refutation.clone())))
    }

    /// Checks that one argument rules out every N of a range.
    pub fn of_family(
        family: &Family,
        range: &NSet,
        argument: &Argument,
        meter: &Meter,
    ) -> Result<Self, Failure> {
        if range.is_empty() {
            return Err(Gap("`n` leaves no board".into()).into());
        }
        let rest = EveryN::check(argument, family, meter)?
            .iter()
            .fold(range.clone(), |rest, proof| rest.without(proof.sizes()));
        if rest.iter().nth(MOST_SINGLE_BOARDS).is_some() {
            return Err(Gap(format!("{argument} leaves out {}", rest.in_words())).into());
        }
        for n in rest.iter() {
            let scope = family
                .member(n)
                .map_err(|mistake| Gap(mistake.to_string()))?;
            argument
                .check(&scope, meter)
                .map_err(|failure| failure.for_n(n))?;
        }
        Ok(Self(Content::NoTourForAny {
            family: Box::new(family.clone()),
            range: range.clone(),
            argument: argument.clone(),
        }))
    }

    /// Reads a certificate and checks it from the beginning.
    pub fn verify(json: &str) -> Result<Self, Rejection> {
        Self::verify_within(json, &Meter::unlimited())
    }

    pub fn verify_within(json: &str, meter: &Meter) -> Result<Self, Rejection> {
        let Document {
            keys,
            range,
            evidence,
        } = Document::read(json).map_err(Rejection::Unreadable)?;
        let subject = keys.subject(range.as_ref().and_then(NSet::least).unwrap_or(1));
        let subject =
            subject.map_err(|mut wrong| Rejection::Unreadable(wrong.swap_remove(0).mistake))?;
        let checked = match (subject, range, evidence) {
            (Subject::One(scope), None, Evidence::Tour { squares, is_named }) => {
                let tour = Tour::new(scope.board().clone(), squares)
                    .map_err(|fault| Gap(fault.to_string()));
                tour.and_then(|tour| match is_named {
                    true => Self::of_named_tour(&scope, &tour),
                    false => Self::of_tour(&scope, &tour),
                })
                .map_err(Failure::Gap)
            }
            (Subject::One(scope), None, Evidence::Argument(argument)) => argument
                .check(&scope, meter)
                .map(|proof| Self::of_refutation(&proof)),
            (Subject::Family(family), Some(range), Evidence::Argument(argument)) => {
                Self::of_family(&family, &range, &argument, meter)
            }
            _ => {
                return Err(Rejection::Unreadable(Mistake::new(
                    "a family, and only a family, has `n` and an argument",
                )));
            }
        };
        checked.map_err(|failure| {
            failure
                .gap()
                .map_or_else(Rejection::Undecided, Rejection::Wrong)
        })
    }

    /// The proof, if it is that one board has no tour.
    pub fn refutation(self) -> Option<Refutation> {
        match self.0 {
            Content::NoTour(refutation) => Some(*refutation),
            _ => None,
        }
    }

    /// What it shows, as a sentence.
    pub fn statement(&self) -> String {
        words::sentence(&match &self.0 {
            Content::Tour(scope, _) => scope.phrase().has(true),
            Content::NamedTour(scope, tour) => {
                let (start, end, checksum) = (tour.start(), tour.end(), checksum(tour));
                format!(
                    "the tour from {start} to {end} with checksum {checksum} is one of the {scope}"
                )
            }
            Content::NoTour(refutation) => refutation.scope().phrase().has(false),
            Content::NoTourForAny { family, range, .. } => {
                format!("for {}, {}", range.in_words(), family.phrase().has(false))
            }
        })
    }

    pub fn json(&self) -> String {
        let (keys, range, evidence) = match &self.0 {
            Content::Tour(scope, tour) | Content::NamedTour(scope, tour) => (
                ScopeKeys::of(scope),
                None,
                Evidence::Tour {
                    squares: tour.squares().to_vec(),
                    is_named: matches!(self.0, Content::NamedTour(..)),
                },
            ),
            Content::NoTour(refutation) => (
                ScopeKeys::of(refutation.scope()),
                None,
                Evidence::Argument(refutation.argument().clone()),
            ),
            Content::NoTourForAny {
                family,
                range,
                argument,
            } => (
                family.keys().clone(),
                Some(range.clone()),
                Evidence::Argument(argument.clone()),
            ),
        };
        Document {
            keys,
            range,
            evidence,
        }
        .write()
    }
}

/// A name would only be the writer's word, so a tour is known by a hash of its squares.
fn checksum(tour: &Tour) -> String {
    let squares = Vec::from_iter(tour.squares().iter().map(ToString::to_string)).join(" ");
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(squares.as_bytes()))
}
