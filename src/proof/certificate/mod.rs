//! Certificates: a tour, a refutation or a theorem as JSON that stands alone.

mod families;
mod format;
mod reason;
#[cfg(test)]
mod tests;

pub use families::{families_json, theorem_from_json};
pub use format::WrittenScope;

use super::theorem::{Draft, Lemma, Setting, Theorem};
use super::{Argument, EveryN, Failure, Gap, Refutation};
use crate::budget::{Meter, Stop};
use crate::mistake::Mistake;
use crate::scope::{Family, KeyMistake, Rectangles, Scope, ScopeKeys, Subject};
use crate::tour::Tour;
use crate::value::NSet;
use crate::words;
use format::{Document, Evidence};

/// A certificate about a family checks at most this many boards one by one.
const MOST_SINGLE_BOARDS: usize = 100;

const OTHER_TOURS: &str = "the families are about other tours, or a named square moves with N";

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
    /// The theorem settles every N of the range.
    Strips(Box<(Family, NSet, Theorem)>),
    /// The theorem settles every board.
    Rectangles(Box<(Rectangles, Theorem)>),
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
    pub fn of_tour(scope: &Scope, tour: &Tour, meter: &Meter) -> Result<Self, Failure> {
        match scope.test(tour, Some(meter))? {
            true => Ok(Self(Content::Tour(Box::new(scope.clone()), tour.clone()))),
            false => Err(Gap(format!("the tour is not one of the {scope}")).into()),
        }
    }

    pub fn of_named_tour(scope: &Scope, tour: &Tour, meter: &Meter) -> Result<Self, Failure> {
        Self::of_tour(scope, tour, meter)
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
            let scope = family.member(n).map_err(Gap::from)?;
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

    /// Checks that a theorem is about a family, and settles every N of a range.
    pub fn of_strips(family: &Family, range: &NSet, theorem: &Theorem) -> Result<Self, Gap> {
        if Setting::of_family(family).as_ref() != Some(theorem.setting()) {
            return Err(Gap(OTHER_TOURS.into()));
        }
        if range.is_empty() {
            return Err(Gap("`n` leaves no board".into()));
        }
        match range
            .intersection(&family.sides().within(&theorem.open()))
            .least()
        {
            Some(n) => Err(Gap(format!("the families leave out N = {n}"))),
            None => {
                let content = (family.clone(), range.clone(), theorem.clone());
                Ok(Self(Content::Strips(Box::new(content))))
            }
        }
    }

    /// Checks that a theorem is about some boards, and settles them all.
    pub fn of_rectangles(rectangles: &Rectangles, theorem: &Theorem) -> Result<Self, Gap> {
        if Setting::of(rectangles.least()) != *theorem.setting() {
            return Err(Gap(OTHER_TOURS.into()));
        }
        match rectangles.range().intersection(&theorem.open()).least() {
            Some((rows, cols)) => Err(Gap(format!("the families leave out {rows}×{cols}"))),
            None => {
                let content = (rectangles.clone(), theorem.clone());
                Ok(Self(Content::Rectangles(Box::new(content))))
            }
        }
    }

    /// Reads a certificate and checks it from the beginning.
    pub fn verify(json: &str) -> Result<Self, Rejection> {
        Self::verify_within(json, &Meter::unlimited())
    }

    pub fn verify_within(json: &str, meter: &Meter) -> Result<Self, Rejection> {
        let Document {
            keys,
            ranges: [mut rows, mut range],
            evidence,
        } = Document::read(json).map_err(Rejection::Unreadable)?;
        let subject = match keys.is_every_size() {
            true => {
                let [rows, cols] =
                    [rows.take(), range.take()].map(|it| it.unwrap_or_else(NSet::all));
                Rectangles::new(keys, rows, cols).map(|it| Subject::Rectangles(Box::new(it)))
            }
            false => keys.subject(range.as_ref().and_then(NSet::least).unwrap_or(1)),
        };
        if rows.is_some() {
            return Err(Rejection::Unreadable(Mistake::new("only `MxN` has `m`")));
        }
        let subject = subject.map_err(|wrong| Rejection::Unreadable(KeyMistake::first(wrong)))?;
        let checked = match (subject, range, evidence) {
            (Subject::One(scope), None, Evidence::Tour { squares, is_named }) => {
                match Tour::new(scope.board().clone(), squares) {
                    Ok(tour) if is_named => Self::of_named_tour(&scope, &tour, meter),
                    Ok(tour) => Self::of_tour(&scope, &tour, meter),
                    Err(fault) => Err(Gap::from(fault).into()),
                }
            }
            (Subject::One(scope), None, Evidence::Argument(argument)) => argument
                .check(&scope, meter)
                .map(|proof| Self::of_refutation(&proof)),
            (Subject::Family(family), Some(range), Evidence::Argument(argument)) => {
                Self::of_family(&family, &range, &argument, meter)
            }
            (Subject::Family(family), Some(range), Evidence::Families(drafts)) => {
                theorem(family.least(), drafts, meter)
                    .and_then(|theorem| Ok(Self::of_strips(&family, &range, &theorem)?))
            }
            (Subject::Rectangles(boards), _, Evidence::Families(drafts)) => {
                theorem(boards.least(), drafts, meter)
                    .and_then(|theorem| Ok(Self::of_rectangles(&boards, &theorem)?))
            }
            _ => {
                return Err(Rejection::Unreadable(Mistake::new(
                    "a family, and only a family, has `n` and an argument or `families`",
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

    /// The proof, if it is by families of boards.
    pub fn theorem(&self) -> Option<&Theorem> {
        match &self.0 {
            Content::Strips(content) => Some(&content.2),
            Content::Rectangles(content) => Some(&content.1),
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
            Content::Strips(content) => {
                let (family, range, theorem) = &**content;
                let with_tour = family.sides().within(theorem.with_tour());
                family.statement(range, &range.intersection(&with_tour))
            }
            Content::Rectangles(content) => content.0.statement(content.1.with_tour()),
        })
    }

    pub fn json(&self) -> String {
        let families = || {
            let lemmas = self.theorem().into_iter().flat_map(Theorem::lemmas);
            Evidence::Families(lemmas.map(Lemma::draft).collect())
        };
        let (keys, ranges, evidence) = match &self.0 {
            Content::Tour(scope, tour) | Content::NamedTour(scope, tour) => (
                ScopeKeys::of(scope),
                [None, None],
                Evidence::Tour {
                    squares: tour.squares().to_vec(),
                    is_named: matches!(self.0, Content::NamedTour(..)),
                },
            ),
            Content::NoTour(refutation) => (
                ScopeKeys::of(refutation.scope()),
                [None, None],
                Evidence::Argument(refutation.argument().clone()),
            ),
            Content::NoTourForAny {
                family,
                range,
                argument,
            } => (
                family.keys().clone(),
                [None, Some(range.clone())],
                Evidence::Argument(argument.clone()),
            ),
            Content::Strips(content) => (
                content.0.keys().clone(),
                [None, Some(content.1.clone())],
                families(),
            ),
            Content::Rectangles(content) => {
                let (rows, cols) = content.0.sides();
                let ranges = [Some(rows.clone()), Some(cols.clone())];
                (content.0.keys().clone(), ranges, families())
            }
        };
        Document {
            keys,
            ranges,
            evidence,
        }
        .write()
    }
}

fn theorem(scope: &Scope, drafts: Vec<Draft>, meter: &Meter) -> Result<Theorem, Failure> {
    let mut theorem = Theorem::new(Setting::of(scope));
    (drafts.into_iter()).try_for_each(|draft| theorem.add(draft, meter))?;
    Ok(theorem)
}

/// A name would only be the writer's word, so a tour is known by a hash of its squares.
fn checksum(tour: &Tour) -> String {
    let squares = Vec::from_iter(tour.squares().iter().map(ToString::to_string)).join(" ");
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(squares.as_bytes()))
}
