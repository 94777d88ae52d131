//! The boards of a family, one at a time.

use std::collections::BTreeMap;

use super::{Means, Part, Survey};
use crate::evaluate::claims::{Bench, Doubt, Settled, exists, sentences};
use crate::mistake::Mistake;
use crate::value::NSet;
use crate::words;

/// How many of the least N, and of the claim's exceptions, are tried for a counterexample.
const BOARDS_TRIED: usize = 16;
/// The search nodes that each of those gets.
const BRIEF_SEARCH: u64 = 200_000;

impl Survey<'_> {
    /// Tries every open N, of which there must be finitely many, or else a few of them briefly.
    pub(super) fn try_single_boards(&mut self, is_thorough: bool) -> Result<(), Mistake> {
        let open = self.unsettled();
        let boards: Vec<u32> = match is_thorough {
            true => open.iter().collect(),
            false => self.likely_counterexamples(&open),
        };
        self.stuck = None;
        let mut refuted_at = self.least_counterexample();
        let mut found: BTreeMap<(bool, bool, String), (Vec<u32>, Settled)> = BTreeMap::new();
        let mut since_hopeless = 0;
        for n in boards {
            // Past a counterexample the verdict stands, and more boards only complete the value.
            let is_refuted = refuted_at.is_some_and(|least| least < n);
            since_hopeless += usize::from(is_refuted || (is_thorough && self.stuck.is_some()));
            if (is_refuted && !is_thorough) || since_hopeless > BOARDS_TRIED {
                break;
            }
            match self.single_board(n, is_refuted || !is_thorough)? {
                Ok((has_tour, is_leftover, settled)) => {
                    if has_tour != self.with_tour.contains(n) && !is_refuted {
                        refuted_at = Some(n);
                    }
                    let key = (has_tour, is_leftover, settled.method.clone());
                    found.entry(key).or_insert((Vec::new(), settled)).0.push(n);
                }
                Err(reason) => {
                    self.stuck.get_or_insert((n, reason));
                    if self.bench.meter.spend(0).is_err() {
                        break;
                    }
                }
            }
        }
        for ((has_tour, is_leftover, _), (sizes, settled)) in found {
            self.add(Part {
                sizes: sizes.into_iter().collect(),
                has_tour,
                means: if is_leftover {
                    Means::Leftover
                } else {
                    Means::Board
                },
                settled,
            });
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

    /// Whether one board has a tour, whether the tool had to step in, and how it is known.
    /// The inner error says why that is undecided.
    pub(super) fn single_board(
        &self,
        n: u32,
        is_brief: bool,
    ) -> Result<Result<(bool, bool, Settled), String>, Mistake> {
        let scope = match self.family.member(n) {
            Ok(scope) => scope,
            Err(mistake) => return Ok(Err(words::sentence(mistake.message()))),
        };
        let brief = self.bench.meter.glance(BRIEF_SEARCH);
        let bench = Bench {
            meter: if is_brief { &brief } else { self.bench.meter },
            ..self.bench
        };
        let by_author = exists::establish(&scope, bench);
        let is_leftover = matches!(by_author, Err(Doubt::Gaps(_)));
        let established = match is_leftover {
            true => exists::establish(
                &scope,
                Bench {
                    proof: &[],
                    ..bench
                },
            ),
            false => by_author,
        };
        match established {
            Ok((has_tour, settled)) => Ok(Ok((has_tour, is_leftover, settled))),
            Err(Doubt::Open(reason)) => Ok(Err(reason)),
            Err(Doubt::Gaps(gaps)) => Ok(Err(sentences(&gaps))),
            Err(Doubt::Faulty(mistake)) => Err(mistake.within(format_args!("for N = {n}"))),
        }
    }
}
