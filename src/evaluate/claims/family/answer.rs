//! Which N have a tour, when nothing is claimed.

use super::swept::unswept;
use super::{Means, Part, Survey};
use crate::book::Book;
use crate::budget::Budget;
use crate::evaluate::claims::{Bench, Doubt, lower_first, sentences, statement};
use crate::evaluate::items::Items;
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

/// Decides every N from the family's least on. The error says, in sentences, why it is undecided.
pub fn solve_family(family: &Family, budget: &Budget) -> Result<FamilyAnswer, String> {
    let book = Book::default();
    let bench = Bench {
        proof: &[],
        items: &Items::new(&book, budget),
        meter: &budget.start(),
    };
    let (range, nothing) = (NSet::progression(family.least_n(), 1), NSet::none());
    let mut survey = Survey::new(family, &range, &nothing, bench);
    survey.settle_all().map_err(|doubt| match doubt {
        Doubt::Open(reason) => reason,
        Doubt::Gaps(gaps) => sentences(&gaps),
    })?;
    let sizes = survey.sizes(|part| part.has_tour);
    let uses = |means: Means| survey.parts.iter().any(|part| part.means == means);
    let method = if uses(Means::Sweep) {
        "sweep"
    } else if uses(Means::Argument(Argument::RowParity)) {
        "row-parity"
    } else {
        "colour"
    };
    Ok(FamilyAnswer {
        theorem: words::sentence(&statement::for_each(family, &range, &sizes)),
        explanation: survey.proof().detail,
        sizes,
        method,
    })
}

impl Survey<'_> {
    /// With no claim there is no counterexample to look for, or to stop at.
    fn settle_all(&mut self) -> Result<(), Doubt> {
        self.apply_general_proofs()?;
        if !self.unsettled().is_finite() {
            self.try_sweep(false)?;
        }
        if let Some(stop) = &self.unswept {
            let open = self.unsettled().in_words();
            let reason = unswept(stop);
            return Err(Doubt::Open(format!(
                "No argument that was tried covers {open}. {reason}"
            )));
        }
        for n in self.unsettled().iter() {
            let (has_tour, _, settled) = (self.single_board(n, false))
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
