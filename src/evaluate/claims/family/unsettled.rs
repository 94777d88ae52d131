//! Why a claim about a family is flawed or undecided.

use super::survey::Survey;
use crate::book::Method;
use crate::evaluate::Obstacle;
use crate::evaluate::claims::account::sweep;
use crate::evaluate::claims::exists;
use crate::evaluate::claims::unsettled::Unsettled;

impl Survey<'_> {
    pub fn require_all_settled(&self) -> Result<(), Unsettled> {
        let open = self.cover.unsettled();
        let did_nothing = self.cover.parts.iter().all(|part| part.is_leftover);
        // A proof that the budget cut short has not been shown to fail.
        let was_stopped = matches!(self.stuck, Some(Unsettled::Open(..))) && !open.is_empty();
        if !self.prover.may_search() && ((did_nothing && !was_stopped) || !open.is_finite()) {
            return Err(Unsettled::Gaps(self.describe_gaps()));
        }
        let Some(first_open) = open.least() else {
            return Ok(());
        };
        let checked = (self.cover.range.iter().take_while(|&n| n < first_open)).last();
        let checked = checked.map_or(String::new(), |last| {
            format!("It holds for every N of its range up to {last}. ")
        });
        if let Some(Unsettled::Open(reason, obstacle)) = self.stuck.clone()
            && open.is_finite()
        {
            return Err(Unsettled::Open(checked + &reason, obstacle));
        }
        let mut reason = checked
            + "No argument that was tried covers all the rest, and checking boards one by one never can.";
        if let Some(stop) = &self.unswept {
            reason += &format!(" {}", sweep::unswept(stop));
        }
        let obstacle = self
            .unswept
            .clone()
            .map_or(Obstacle::NoMethod, Obstacle::Stop);
        Err(Unsettled::Open(reason, obstacle))
    }

    fn describe_gaps(&self) -> Vec<String> {
        let by_author = self.cover.sizes(|part| !part.is_leftover);
        let missed = self.cover.range.without(&by_author);
        let gaps_at = |n| {
            let scope = self.cover.family.member(n).ok()?;
            Some(exists::establish(&scope, self.prover).err()?.at(n))
        };
        let mut gaps = match missed
            .least()
            .filter(|_| missed.is_finite())
            .and_then(gaps_at)
        {
            Some(Unsettled::Gaps(gaps)) => gaps,
            _ => self.gaps.clone(),
        };
        if gaps.is_empty() {
            gaps.push(format!("the proof leaves out {}", missed.in_words()));
            let lacking = missed.intersection(self.with_tour);
            let constructs =
                (self.prover.proof.iter()).any(|it| matches!(it, Method::Construction(_)));
            if let Some(n) = (lacking.iter()).find(|&n| constructs && n > lacking.settled()) {
                gaps.push(format!(
                    "no base and steps add up to N = {n}, so a base or a step is missing"
                ));
            }
        }
        gaps
    }
}
