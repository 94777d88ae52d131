//! Which N have a tour, when nothing is claimed.

use super::swept::unswept;
use super::{Means, Part, Survey};
use crate::book::Book;
use crate::budget::Budget;
use crate::evaluate::Kept;
use crate::evaluate::claims::{Bench, Doubt, lower_first, sentences, statement};
use crate::evaluate::items::Items;
use crate::mistake::Mistake;
use crate::proof::Argument;
use crate::scope::Family;
use crate::value::NSet;
use crate::words;

/// The theorem about a family.
#[derive(Debug)]
pub struct FamilyAnswer {
    /// The N that have a tour.
    pub sizes: NSet,
    /// `sweep`, or the argument that settles all but a few N: `colour` or `row-parity`.
    pub method: &'static str,
    /// The formal statement, as a sentence.
    pub theorem: String,
    pub explanation: String,
}

/// Decides every N from the family's least on. The inner error says, in sentences, why it is
/// undecided.
pub fn solve_family(
    family: &Family,
    budget: &Budget,
) -> Result<Result<FamilyAnswer, String>, Mistake> {
    let book = Book::default();
    let kept = Kept::default();
    let bench = Bench {
        proof: &[],
        items: &Items::new(&book, budget, &kept),
        searches: &kept.searches(),
        meter: &budget.start(),
    };
    let (range, nothing) = (NSet::progression(family.least_n(), 1), NSet::none());
    let mut survey = Survey::new(family, &range, &nothing, bench);
    match survey.settle_all() {
        Ok(()) => {}
        Err(Doubt::Open(reason)) => return Ok(Err(reason)),
        Err(Doubt::Gaps(gaps)) => return Ok(Err(sentences(&gaps))),
        Err(Doubt::Faulty(mistake)) => return Err(mistake),
    }
    let sizes = survey.sizes(|part| part.has_tour);
    let uses = |means: Means| survey.parts.iter().any(|part| part.means == means);
    let method = if uses(Means::Sweep) {
        "sweep"
    } else if uses(Means::Argument(Argument::RowParity)) {
        "row-parity"
    } else if uses(Means::Argument(Argument::LineParity)) {
        "line-parity"
    } else {
        "colour"
    };
    Ok(Ok(FamilyAnswer {
        theorem: words::sentence(&statement::for_each(family, &range, &sizes)),
        explanation: survey.proof().detail,
        sizes,
        method,
    }))
}

impl Survey<'_> {
    /// With no claim there is no counterexample to look for, or to stop at.
    fn settle_all(&mut self) -> Result<(), Doubt> {
        self.apply_general_proofs()?;
        if !self.unsettled().is_finite() {
            self.try_sweep(None)?;
        }
        if let Some(stop) = &self.unswept {
            let open = self.unsettled().in_words();
            let reason = unswept(stop);
            if self.family.least().rules.filter.is_some() {
                // No tour has met `where` yet, and a mistake in it is the more useful thing to report.
                self.try_single_boards(false)?;
            }
            return Err(Doubt::Open(format!(
                "No argument that was tried covers {open}. {reason}"
            )));
        }
        for n in self.unsettled().iter() {
            let (has_tour, _, settled) = (self.single_board(n, false)?)
                .map_err(|reason| Doubt::Open(format!("For N = {n}, {}", lower_first(&reason))))?;
            self.add(Part {
                sizes: NSet::from_iter([n]),
                has_tour,
                means: Means::Board,
                settled,
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scope::{ScopeKeys, Subject};

    fn solve(keys: &str, least_n: u32) -> Result<(String, &'static str), String> {
        let Ok(Subject::Family(family)) = ScopeKeys::typed(keys).subject(least_n) else {
            panic!("{keys} is no family");
        };
        let answer = solve_family(&family, &Budget::default()).unwrap()?;
        Ok((answer.sizes.to_string(), answer.method))
    }

    #[test]
    fn a_family_is_solved_by_the_simplest_means() {
        assert_eq!(
            solve("3xN closed=true", 1),
            Ok(("10, 12, ...".into(), "sweep"))
        );
        assert_eq!(solve("3xN", 5), Ok(("7, 8, 9, ...".into(), "sweep")));
        assert_eq!(
            solve("Nx4 closed=true", 1),
            Ok(("none".into(), "row-parity"))
        );
        assert!(solve("NxN", 1).unwrap_err().contains("grow both ways"));
    }
}
