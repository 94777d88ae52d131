//! An author's way of growing tours, and the induction that proves it.

mod grow;
mod pattern;
mod step;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

pub use grow::Derivation;
pub use pattern::Pattern;
pub use step::{Detour, Link, Step, shifted};

use crate::board::Wrap;
use crate::scope::{Closed, Scope};
use crate::tour::Tour;
use crate::value::{NSet, gcd};

/// Something that keeps a construction from being a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub place: Place,
    pub message: String,
}

/// The part of a construction that a flaw is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Bases,
    /// A step, and perhaps a line of its pattern, from 0.
    Step {
        name: String,
        line: Option<usize>,
    },
}

/// A checked construction: any steps, in any order, turn any base into a tour.
#[derive(Clone, Debug)]
pub struct Induction {
    bases: IndexMap<String, Tour>,
    steps: Vec<Step>,
    links: BTreeSet<Link>,
}

impl Induction {
    /// Checks the steps once, and that the bases have what the steps need. Neither may be empty.
    pub fn prove(
        bases: IndexMap<String, Tour>,
        patterns: &IndexMap<String, Pattern>,
    ) -> Result<Self, Vec<Flaw>> {
        let mut flaws = mismatched_bases(&bases);
        let board = bases[0].board();
        let mut steps = Vec::new();
        for (name, pattern) in patterns {
            match Step::check(name, pattern, board.rows(), board.piece()) {
                Ok(step) => steps.push(step),
                Err(found) => flaws.extend(found),
            }
        }
        let needs = needed_links(&steps, &mut flaws);
        for (id, base) in &bases {
            let present = links_of(base);
            let missing = needs.iter().filter(|(link, _)| !present.contains(link));
            flaws.extend(missing.map(|(link, step)| Flaw {
                place: Place::Bases,
                message: format!("the base `{id}` lacks the link {link}, which `{step}` needs"),
            }));
        }
        let links = needs.into_keys().collect();
        if flaws.is_empty() {
            Ok(Self {
                bases,
                steps,
                links,
            })
        } else {
            Err(flaws)
        }
    }

    pub fn bases(&self) -> &IndexMap<String, Tour> {
        &self.bases
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The links that every base has and every step hands on.
    pub fn links(&self) -> &BTreeSet<Link> {
        &self.links
    }

    pub fn rows(&self) -> u32 {
        self.bases[0].board().rows()
    }

    /// The widths that it reaches: a base's, plus any sum of the steps'.
    pub fn widths(&self) -> NSet {
        let widths = || self.steps.iter().map(|step| step.width);
        let period = widths().fold(0, gcd);
        let widest_base = self
            .bases
            .values()
            .map(|base| base.board().cols())
            .max()
            .unwrap_or(0);
        // By Schur's bound, every multiple of the period beyond the widest step squared is a sum.
        let settled = widest_base + widths().max().unwrap_or(0).pow(2);
        let fewest = self.fewest_steps(settled + period);
        NSet::from_fn(settled, period, |n| self.best_base(n, &fewest).is_some())
    }

    /// Whether the tours that it grows meet a scope's keys, apart from the size of the board.
    pub fn serves(&self, scope: &Scope) -> Result<(), String> {
        let Scope {
            board,
            closed,
            start,
            end,
            rules,
        } = scope;
        let unkept = [
            ("holes", !board.holes().is_empty()),
            ("wrap", board.wrap() != Wrap::Flat),
            ("closed: false", *closed == Closed::No),
            ("start", start.is_some()),
            ("end", end.is_some()),
            ("a rule about the numbering", !rules.is_empty()),
        ];
        if let Some((key, _)) = unkept.iter().find(|(_, is_given)| *is_given) {
            return Err(format!("a step is not known to keep `{key}`"));
        }
        let piece = self.bases[0].board().piece();
        if piece != board.piece() {
            return Err(format!(
                "its tours are a {}'s, not a {}'s",
                piece.noun(),
                board.piece().noun()
            ));
        }
        match self
            .bases
            .iter()
            .find(|(_, base)| !closed.admits(base.is_closed()))
        {
            Some((id, _)) => Err(format!("the base `{id}` is not closed")),
            None => Ok(()),
        }
    }
}

fn mismatched_bases(bases: &IndexMap<String, Tour>) -> Vec<Flaw> {
    let first = bases[0].board();
    let flaw = |(id, base): (&String, &Tour)| {
        let board = base.board();
        let fault = if !board.holes().is_empty() || board.wrap() != Wrap::Flat {
            "is not on a flat board without holes"
        } else if board.rows() != first.rows() {
            "has another number of rows than the first"
        } else if board.piece() != first.piece() {
            "is of another piece than the first"
        } else {
            return None;
        };
        let message = format!("the base `{id}` {fault}");
        Some(Flaw {
            place: Place::Bases,
            message,
        })
    };
    bases.iter().filter_map(flaw).collect()
}

/// The induction hypothesis: the least set of links that lets every step follow every other.
/// Each comes with a step that needs it.
///
/// After a step, a needed link is there if the step laid it, or if it was there before, further
/// left, and was not replaced. Then that earlier link is needed too. Links only move left in this
/// way, so the set is finite.
fn needed_links(steps: &[Step], flaws: &mut Vec<Flaw>) -> BTreeMap<Link, String> {
    let mut waiting: Vec<(Link, &str)> = (steps.iter().rev())
        .flat_map(|step| step.replaced().map(|link| (link, step.name.as_str())))
        .collect();
    let mut needs = BTreeMap::new();
    while let Some((link, user)) = waiting.pop() {
        if needs.contains_key(&link) {
            continue;
        }
        needs.insert(link, user.to_owned());
        for step in steps.iter().filter(|step| !step.lays(link)) {
            match link
                .before(step.width)
                .filter(|&old| step.replaced().all(|replaced| replaced != old))
            {
                Some(old) => waiting.push((old, user)),
                None => flaws.push(Flaw {
                    place: Place::Step {
                        name: step.name.clone(),
                        line: None,
                    },
                    message: format!(
                        "`{}` does not lay the link {link}, which `{user}` needs next",
                        step.name
                    ),
                }),
            }
        }
    }
    needs
}

/// A closed tour's last move counts: a detour there keeps it closed.
fn links_of(tour: &Tour) -> BTreeSet<Link> {
    let closing = tour
        .is_closed()
        .then(|| Link::new(tour.end(), tour.start()));
    let pairs = tour.squares().windows(2);
    pairs
        .map(|pair| Link::new(pair[0], pair[1]))
        .chain(closing)
        .collect()
}
