//! For which N a family has a tour.

mod answer;
mod boards;
mod survey;
mod unsettled;

pub use answer::{FamilyAnswer, solve_family, solve_rectangles};

use super::established::Established;
use super::prover::Prover;
use super::unsettled::Unsettled;
use crate::scope::Family;
use crate::value::NSet;
use survey::Survey;

/// Up to this many N are settled one by one, which needs less trust than a sweep.
const FEW_BOARDS: usize = 100;

/// Arguments for infinitely many N come first. If they leave only a few, each gets a proof of its
/// own. If they leave more, blocks are sought. Failing that, a few boards are tried in the hope of a
/// quick counterexample, and then the strip is swept.
pub fn establish(
    family: &Family,
    range: &NSet,
    with_tour: &NSet,
    prover: Prover,
) -> Result<Established, Unsettled> {
    let mut survey = Survey::new(family, range, with_tour, prover);
    survey.apply_general_proofs()?;
    let are_many = |open: &NSet| open.iter().nth(FEW_BOARDS).is_some();
    if are_many(&survey.cover.unsettled()) && prover.may_search() && prover.may_find_blocks() {
        survey.cover.add_blocks(prover);
    }
    let open = survey.cover.unsettled();
    let (are_many, may_search) = (are_many(&open), prover.may_search());
    survey.try_single_boards(open.is_finite() && !(are_many && may_search))?;
    // A false claim is refuted whatever its proof.
    if are_many && (may_search || survey.least_counterexample().is_some()) {
        survey.try_sweep(survey.sweep_allowance())?;
        if open.is_finite() && may_search {
            survey.try_single_boards(true)?;
        }
    }
    let shown = match survey.least_counterexample() {
        Some(n) => Some(n),
        None => {
            survey.require_all_settled()?;
            (survey.cover.sweep()).and_then(|sweep| sweep.sizes.intersection(range).least())
        }
    };
    let example = shown.and_then(|n| survey.single_board(n, true).ok());
    Ok(survey.cover.finish(example.map(|(board, _)| board)))
}
