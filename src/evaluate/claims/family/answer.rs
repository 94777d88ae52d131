//! Which N have a tour, when nothing is claimed.

use super::survey::Survey;
use crate::book::Book;
use crate::budget::Budget;
use crate::evaluate::claims::account::{self, Account, sweep};
use crate::evaluate::claims::fact::Means;
use crate::evaluate::claims::prover::Prover;
use crate::evaluate::claims::statement;
use crate::evaluate::claims::unsettled::Unsettled;
use crate::evaluate::items::Items;
use crate::evaluate::{Cached, Obstacle};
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
    let cached = Cached::default();
    let prover = Prover {
        proof: &[],
        items: &Items::new(&book, budget, &cached),
        searches: &cached.searches(),
        meter: &budget.start(),
    };
    let (range, nothing) = (NSet::progression(family.least_n(), 1), NSet::none());
    let mut survey = Survey::new(family, &range, &nothing, prover);
    match survey.settle_all() {
        Ok(()) => {}
        Err(Unsettled::Open(reason, _)) => return Ok(Err(reason)),
        Err(Unsettled::Gaps(gaps)) => return Ok(Err(Account::of_gaps("", &gaps).detail)),
        Err(Unsettled::Faulty(mistake)) => return Err(mistake),
    }
    let cover = survey.cover;
    let sizes = cover.sizes(|part| part.has_tour);
    let uses = |argument: Argument| {
        (cover.parts.iter()).any(
            |part| matches!(&part.means, Means::Argument(it) if *it.sample().argument() == argument),
        )
    };
    Ok(Ok(FamilyAnswer {
        theorem: words::sentence(&statement::for_each(family, &range, &sizes)),
        explanation: account::family::proof(&cover, prover.meter).detail,
        sizes,
        method: match cover.sweep() {
            Some(_) => "sweep",
            None if uses(Argument::RowParity) => "row-parity",
            None if uses(Argument::LineParity) => "line-parity",
            None => "colour",
        },
    }))
}

impl Survey<'_> {
    /// With no claim there is no counterexample to look for, or to stop at.
    fn settle_all(&mut self) -> Result<(), Unsettled> {
        self.apply_general_proofs()?;
        if !self.cover.unsettled().is_finite() {
            self.try_sweep(None)?;
        }
        if let Some(stop) = self.unswept.clone() {
            let (open, reason) = (self.cover.unsettled().in_words(), sweep::unswept(&stop));
            if self.cover.family.least().rules.filter.is_some() {
                // No tour has met `where` yet, and a mistake in it is the more useful thing to report.
                self.try_single_boards(false)?;
            }
            let reason = format!("No argument that was tried covers {open}. {reason}");
            return Err(Unsettled::Open(reason, Obstacle::Stop(stop)));
        }
        for n in self.cover.unsettled().iter() {
            let (board, _) = self.single_board(n, false)?;
            self.cover.add_board(n, board, false);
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
