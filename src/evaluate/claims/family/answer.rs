//! Which N have a tour, when nothing is claimed.

use super::survey::Survey;
use crate::book::Book;
use crate::budget::Budget;
use crate::evaluate::claims::account::{self, Account, sweep};
use crate::evaluate::claims::established::Established;
use crate::evaluate::claims::fact::{Coverage, Fact, Means};
use crate::evaluate::claims::prover::Prover;
use crate::evaluate::claims::rectangles;
use crate::evaluate::claims::unsettled::Unsettled;
use crate::evaluate::items::Items;
use crate::evaluate::{Cached, Evidence, Obstacle};
use crate::explain::Explanation;
use crate::mistake::Mistake;
use crate::proof::Certificate;
use crate::scope::{Family, Rectangles};
use crate::value::NSet;
use crate::words;

/// The theorem about a family.
#[derive(Debug)]
pub struct FamilyAnswer {
    /// The N that have a tour, if only N varies.
    pub sizes: Option<NSet>,
    /// `sweep`, `induction`, or the argument that settles all but a few boards.
    pub method: &'static str,
    /// The formal statement, as a sentence.
    pub theorem: String,
    pub explanation: String,
    pub certificate: Option<Certificate>,
    /// The first part of the proof that can be drawn.
    pub picture: Option<Explanation>,
}

/// Decides every N from the family's least on. The inner error says, in sentences, why it is
/// undecided.
pub fn solve_family(
    family: &Family,
    budget: &Budget,
) -> Result<Result<FamilyAnswer, String>, Mistake> {
    solve(budget, |prover| {
        let (range, nothing) = (NSet::progression(family.least_n(), 1), NSet::none());
        let mut survey = Survey::new(family, &range, &nothing, prover);
        survey.settle_all()?;
        Ok(survey.cover.finish(None))
    })
}

/// The same for every M and N.
pub fn solve_rectangles(
    rectangles: &Rectangles,
    budget: &Budget,
) -> Result<Result<FamilyAnswer, String>, Mistake> {
    solve(budget, |prover| {
        rectangles::establish(rectangles, None, prover)
    })
}

fn solve(
    budget: &Budget,
    establish: impl FnOnce(Prover) -> Result<Established, Unsettled>,
) -> Result<Result<FamilyAnswer, String>, Mistake> {
    let book = Book::default();
    let cached = Cached::default();
    let prover = Prover {
        proof: &[],
        items: &Items::new(&book, budget, &cached),
        searches: &cached.searches(),
        meter: &budget.start(),
    };
    let established = match establish(prover) {
        Ok(established) => established,
        Err(Unsettled::Open(reason, _)) => return Ok(Err(reason)),
        Err(Unsettled::Gaps(gaps)) => return Ok(Err(Account::of_gaps("", &gaps).detail)),
        Err(Unsettled::Faulty(mistake)) => return Err(mistake),
    };
    let (sizes, method, statement, account) = match &*established {
        Fact::Sizes(known) => {
            let sizes = known.sizes(|part| part.has_tour);
            let statement = known.family.statement(&known.range, &sizes);
            let account = account::family::proof(known, prover.meter);
            (Some(sizes), method(known), statement, account)
        }
        Fact::Boards(known) => {
            let theorem = &known.theorem;
            let argument = theorem.obstructions().map(|it| it.sample().method());
            let method = (theorem.growing().map(|_| "induction").chain(argument)).next();
            let statement = known.rectangles.statement(&known.boards(true));
            let account = account::theorem::proof(known);
            (None, method.unwrap_or("example"), statement, account)
        }
        _ => unreachable!("only families are solved here"),
    };
    Ok(Ok(FamilyAnswer {
        sizes,
        method,
        theorem: words::sentence(&statement),
        explanation: account.detail,
        certificate: account::certificate(&established, false, prover),
        picture: (account.evidence.into_iter()).find_map(|evidence| match evidence {
            Evidence::Argument(explanation) => Some(explanation),
            Evidence::Illustration(it) => Some(it.explanation),
            _ => None,
        }),
    }))
}

fn method(known: &Coverage) -> &'static str {
    let methods = known.parts.iter().filter_map(|part| match &part.means {
        Means::Sweep(_) => Some("sweep"),
        Means::Blocks | Means::Induction(..) => Some("induction"),
        Means::Argument(proof) => Some(proof.sample().method()),
        Means::Obstruction(obstruction) => Some(obstruction.sample().method()),
        Means::Board(_) => None,
    });
    let weight = |method: &&str| {
        (
            *method == "sweep",
            *method == "induction",
            *method != "colour",
        )
    };
    methods.max_by_key(weight).unwrap_or("colour")
}

impl Survey<'_> {
    /// With no claim there is no counterexample to look for, or to stop at.
    fn settle_all(&mut self) -> Result<(), Unsettled> {
        self.apply_general_proofs()?;
        if !self.cover.unsettled().is_finite() {
            self.cover.add_blocks(self.prover);
        }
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
        Ok((answer.sizes.unwrap().to_string(), answer.method))
    }

    #[test]
    fn a_family_is_solved_by_the_simplest_means() {
        assert_eq!(
            solve("3xN closed=true", 1),
            Ok(("10, 12, ...".into(), "induction"))
        );
        assert_eq!(solve("3xN", 5), Ok(("7, 8, 9, ...".into(), "induction")));
        assert_eq!(
            solve("Nx4 closed=true", 1),
            Ok(("none".into(), "row-parity"))
        );
        assert_eq!(solve("2xN", 1), Ok(("none".into(), "disconnected")));
        assert_eq!(solve("NxN", 2), Ok(("5, 6, 7, ...".into(), "induction")));
        assert_eq!(
            solve("1xN piece=wazir", 1),
            Ok(("1, 2, 3, ...".into(), "sweep"))
        );
        let reason = solve("NxN start=r1c1", 1).unwrap_err();
        assert!(reason.contains("grow both ways"), "{reason}");
    }
}
