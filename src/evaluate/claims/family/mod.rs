//! For which N a family has a tour.
//!
//! Arguments for infinitely many N come first. If they leave only a few, each gets a proof of its
//! own. If they leave more, a few boards are tried in the hope of a quick counterexample, and then
//! the strip is swept.

mod answer;
mod boards;
mod doubt;
mod general;
mod swept;
mod verdict;

pub use answer::{FamilyAnswer, solve_family};
pub use swept::Sweeps;

use super::{Bench, Doubt, Settled};
use crate::budget::Stop;
use crate::proof::Argument;
use crate::scope::Family;
use crate::search::frontier::Sweep;
use crate::value::NSet;

/// Up to this many N are settled one by one, which needs less trust than a sweep.
const FEW_BOARDS: usize = 100;

pub fn settle(
    family: &Family,
    range: &NSet,
    with_tour: &NSet,
    bench: Bench,
) -> Result<Settled, Doubt> {
    let mut survey = Survey::new(family, range, with_tour, bench);
    survey.explore()?;
    if let Some(n) = survey.least_counterexample() {
        return Ok(survey.refutation(n));
    }
    survey.require_all_settled()?;
    Ok(survey.proof())
}

/// The N that one method settles one way.
struct Part {
    sizes: NSet,
    has_tour: bool,
    means: Means,
    /// How it is settled, with the evidence for one N.
    settled: Settled,
}

#[derive(PartialEq)]
enum Means {
    Argument(Argument),
    Construction,
    Sweep,
    /// Board by board.
    Board,
    /// Board by board, as the tool's own work on what the author's proof left over.
    Leftover,
}

impl Part {
    fn is_leftover(&self) -> bool {
        self.means == Means::Leftover
    }
}

struct Survey<'a> {
    family: &'a Family,
    range: &'a NSet,
    with_tour: &'a NSet,
    bench: Bench<'a>,
    /// They do not overlap, and lie within the range.
    parts: Vec<Part>,
    /// Where the author's proofs for every N fail.
    gaps: Vec<String>,
    /// The first single board that was tried in vain.
    stuck: Option<(u32, String)>,
    /// The sweep that settled what was left.
    sweep: Option<Sweep>,
    /// Why a sweep that was wanted gave nothing.
    unswept: Option<Stop>,
}

impl<'a> Survey<'a> {
    fn new(family: &'a Family, range: &'a NSet, with_tour: &'a NSet, bench: Bench<'a>) -> Self {
        Self {
            family,
            range,
            with_tour,
            bench,
            parts: Vec::new(),
            gaps: Vec::new(),
            stuck: None,
            sweep: None,
            unswept: None,
        }
    }

    fn explore(&mut self) -> Result<(), Doubt> {
        self.apply_general_proofs()?;
        let open = self.unsettled();
        let are_many = open.iter().nth(FEW_BOARDS).is_some();
        let may_search = self.bench.may_search();
        self.try_single_boards(open.is_finite() && !(are_many && may_search))?;
        // A false claim is refuted whatever its proof.
        if are_many && (may_search || self.least_counterexample().is_some()) {
            self.try_sweep(self.sweep_allowance())?;
            if open.is_finite() && may_search {
                self.try_single_boards(true)?;
            }
        }
        Ok(())
    }

    fn sizes(&self, wanted: impl Fn(&Part) -> bool) -> NSet {
        (self.parts.iter().filter(|part| wanted(part)))
            .fold(NSet::none(), |all, part| all.union(&part.sizes))
    }

    fn unsettled(&self) -> NSet {
        self.range.without(&self.sizes(|_| true))
    }

    fn least_counterexample(&self) -> Option<u32> {
        let unexpected = self.sizes(|part| part.has_tour).without(self.with_tour);
        let lacking = self
            .sizes(|part| !part.has_tour)
            .intersection(self.with_tour);
        unexpected.union(&lacking).least()
    }

    /// Adds what is new in a part, joining it to an earlier one that is settled in the same way.
    fn add(&mut self, mut part: Part) {
        part.sizes = part.sizes.intersection(&self.unsettled());
        let key = |part: &Part| {
            (
                part.has_tour,
                part.is_leftover(),
                part.settled.method.clone(),
            )
        };
        match self
            .parts
            .iter_mut()
            .find(|earlier| key(earlier) == key(&part))
        {
            Some(earlier) => earlier.sizes = earlier.sizes.union(&part.sizes),
            None if part.sizes.is_empty() => {}
            None => self.parts.push(part),
        }
    }
}
