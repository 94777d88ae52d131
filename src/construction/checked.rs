//! A construction that the induction checker has accepted, and the tours that it grows.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::flaw::{Flaw, Place};
use super::pattern::Pattern;
use super::step::{Step, mirrored};
use crate::board::Wrap;
use crate::budget::Meter;
use crate::proof::Failure;
use crate::proof::theorem::{self, Blocks, Draft, Induction, Link, Role, Setting};
use crate::scope::{Closed, Scope};
use crate::tour::Tour;
use crate::value::NSet;

/// Any steps, in any order, turn any base into a tour.
#[derive(Clone, Debug)]
pub struct Construction {
    bases: IndexMap<String, Tour>,
    steps: Vec<Step>,
    /// One for each base, mirrored.
    inductions: Vec<Induction>,
}

/// A base and the steps to apply to it, by their places in the construction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derivation {
    pub base: usize,
    pub steps: Vec<usize>,
}

/// A tour, and its width at the base and after each step.
#[derive(Clone, Debug)]
pub struct Grown {
    pub tour: Tour,
    pub widths: Vec<u32>,
}

impl Construction {
    /// Puts each base, with the steps, to the checker. Neither may be empty.
    pub fn prove(
        bases: IndexMap<String, Tour>,
        patterns: &IndexMap<String, Pattern>,
    ) -> Result<Self, Vec<Flaw>> {
        let mut flaws = mismatched_bases(&bases);
        let are_alike = flaws.is_empty();
        let mut steps = Vec::new();
        for (name, pattern) in patterns {
            match Step::read(name, pattern, bases[0].board().rows()) {
                Ok(step) => steps.push(step),
                Err(found) => flaws.extend(found),
            }
        }
        let blocks = Blocks {
            right: steps.iter().map(Step::block).collect(),
            ..Blocks::default()
        };
        let mut inductions = Vec::new();
        for (id, base) in bases.iter().filter(|_| are_alike) {
            let setting = Setting::of(&Scope::new(base.board().clone()));
            match Induction::check(&setting, mirror(base), blocks.clone()) {
                Ok(induction) => inductions.push(induction),
                Err(found) => {
                    let known = flaws.clone();
                    let told = (found.into_iter()).map(|it| tell(it, id, base, &steps, patterns));
                    flaws.extend(told.filter(|flaw| !known.contains(flaw)));
                }
            }
        }
        match flaws.is_empty() {
            true => Ok(Self {
                bases,
                steps,
                inductions,
            }),
            false => Err(flaws),
        }
    }

    pub fn bases(&self) -> &IndexMap<String, Tour> {
        &self.bases
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The links that every base has and every step hands on.
    pub fn links(&self) -> BTreeSet<Link> {
        let cols = self.bases[0].board().cols();
        let links = self.inductions[0].right_links().iter();
        (links.map(|link| link.map(|end| mirrored(end, cols)))).collect()
    }

    pub fn rows(&self) -> u32 {
        self.bases[0].board().rows()
    }

    /// The widths that it reaches: a base's, plus any sum of the steps'.
    pub fn widths(&self) -> NSet {
        (self.inductions.iter()).fold(NSet::none(), |all, it| all.union(&it.sides(Role::Right)))
    }

    /// Its families, for a theorem.
    pub fn drafts(&self) -> impl Iterator<Item = Draft> + '_ {
        self.inductions.iter().map(Draft::from)
    }

    /// The fewest steps that reach a width. Ties go to the base, then the steps, written first.
    pub fn derivation(&self, n: u32) -> Option<Derivation> {
        let derivations = self.inductions.iter().enumerate().filter_map(|(base, it)| {
            let steps = it.steps_to(Role::Right, n)?;
            Some(Derivation { base, steps })
        });
        derivations.min_by_key(|derivation| derivation.steps.len())
    }

    pub fn grow(&self, derivation: &Derivation, meter: &Meter) -> Result<Grown, Failure> {
        let tour = self.inductions[derivation.base].grow(&[], &derivation.steps, meter)?;
        meter.spend(0)?;
        let tour = mirror(&tour);
        let mut widths = vec![self.bases[derivation.base].board().cols()];
        for &step in &derivation.steps {
            widths.push(widths[widths.len() - 1] + self.steps[step].width);
        }
        Ok(Grown { tour, widths })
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

fn mirror(tour: &Tour) -> Tour {
    let (board, squares) = (tour.board(), tour.squares().iter());
    let squares = squares.map(|&square| mirrored(square, board.cols()));
    Tour::new(board.clone(), squares.collect()).expect("a full board is its own mirror image")
}

/// What the checker found, in the author's names.
fn tell(
    flaw: theorem::Flaw,
    id: &str,
    base: &Tour,
    steps: &[Step],
    patterns: &IndexMap<String, Pattern>,
) -> Flaw {
    let named = |link: Link| link.map(|end| mirrored(end, 0));
    let (place, message) = match flaw {
        theorem::Flaw::Illegal((_, step), from, to) => {
            let (step, piece) = (&steps[step], base.board().piece().noun());
            return step.illegal(&patterns[&step.name], from, to, &piece);
        }
        theorem::Flaw::NotLaid((_, step), (_, user), link) => {
            let (name, user, link) = (steps[step].name.clone(), &steps[user].name, named(link));
            let message =
                format!("`{name}` does not lay the link {link}, which `{user}` needs next");
            (Place::Step { name, line: None }, message)
        }
        theorem::Flaw::Lacks((_, user), link) => {
            let (user, link) = (&steps[user].name, named(link));
            let message = format!("the base `{id}` lacks the link {link}, which `{user}` needs");
            (Place::Bases, message)
        }
        theorem::Flaw::Cover((_, step)) => {
            let name = steps[step].name.clone();
            let message = format!(
                "in `{name}`, each detour must run from an old square, through new ones, to an old square"
            );
            (Place::Step { name, line: None }, message)
        }
        other => (Place::Bases, other.to_string()),
    };
    Flaw { place, message }
}
