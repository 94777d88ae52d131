//! The boards of a family, one at a time.

use super::survey::Survey;
use crate::evaluate::claims::established::Established;
use crate::evaluate::claims::exists;
use crate::evaluate::claims::prover::BOARDS_TRIED;
use crate::evaluate::claims::unsettled::Unsettled;
use crate::value::NSet;

impl Survey<'_> {
    /// Tries every open N, of which there must be finitely many, or else a few of them briefly.
    pub fn try_single_boards(&mut self, is_thorough: bool) -> Result<(), Unsettled> {
        let open = self.cover.unsettled();
        let boards: Vec<u32> = match is_thorough {
            true => open.iter().collect(),
            false => self.likely_counterexamples(&open),
        };
        self.stuck = None;
        let mut since_hopeless = 0;
        for n in boards {
            // Past a counterexample the verdict stands, and more boards only complete the value.
            let is_refuted = self.least_counterexample().is_some_and(|least| least < n);
            since_hopeless += usize::from(is_refuted || (is_thorough && self.stuck.is_some()));
            if (is_refuted && !is_thorough) || since_hopeless > BOARDS_TRIED {
                break;
            }
            match self.single_board(n, is_refuted || !is_thorough) {
                Ok((board, is_leftover)) => self.cover.add_board(n, board, is_leftover),
                Err(faulty @ Unsettled::Faulty(_)) => return Err(faulty),
                Err(open) => {
                    self.stuck.get_or_insert(open);
                    if self.prover.meter.spend(0).is_err() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// The least open N, and the least at which the claim departs from its pattern.
    fn likely_counterexamples(&self, open: &NSet) -> Vec<u32> {
        let claim = self.with_tour;
        let far = claim.settled().div_ceil(claim.period()) * claim.period();
        let departures = (1..=claim.settled())
            .filter(|&n| open.contains(n) && claim.contains(n) != claim.contains(n + far));
        let boards: NSet = open
            .iter()
            .take(BOARDS_TRIED)
            .chain(departures.take(BOARDS_TRIED))
            .collect();
        boards.iter().collect()
    }

    /// Whether one board has a tour, and whether the tool had to step in to show it.
    pub fn single_board(&self, n: u32, is_brief: bool) -> Result<(Established, bool), Unsettled> {
        let scope = self.cover.family.member(n);
        let scope = scope.map_err(|mistake| Unsettled::too_large(mistake).at(n))?;
        let (board, is_leftover) = self
            .prover
            .briefly(is_brief, |prover| match exists::establish(&scope, prover) {
                Err(Unsettled::Gaps(_)) => (exists::establish(&scope, prover.unaided()), true),
                by_author => (by_author, false),
            });
        Ok((board.map_err(|unsettled| unsettled.at(n))?, is_leftover))
    }
}
