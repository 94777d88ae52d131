//! The boards of a family, one at a time.

use std::collections::BTreeMap;

use super::{Means, Part, Survey};
use crate::budget::Stop;
use crate::evaluate::claims::{Bench, Doubt, Settled, exists};
use crate::value::NSet;
use crate::{search, words};

/// How many of the least N, and of the claim's exceptions, are tried for a counterexample.
const BOARDS_TRIED: usize = 16;
/// The search nodes that each of those gets.
const BRIEF_SEARCH: u64 = 200_000;

impl Survey<'_> {
    /// Tries every open N, of which there must be finitely many, or else a few of them briefly.
    pub(super) fn try_single_boards(&mut self, is_thorough: bool) {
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
            match self.single_board(n, is_refuted || !is_thorough) {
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
    pub(super) fn single_board(
        &self,
        n: u32,
        is_brief: bool,
    ) -> Result<(bool, bool, Settled), String> {
        let scope = self
            .family
            .member(n)
            .map_err(|mistake| words::sentence(mistake.message()))?;
        let brief = self.bench.meter.glance(BRIEF_SEARCH);
        let bench = Bench {
            meter: if is_brief { &brief } else { self.bench.meter },
            ..self.bench
        };
        let stopped = |stop: Stop| words::sentence(&stop.to_string());
        match exists::establish(&scope, bench) {
            Ok((has_tour, settled)) => Ok((has_tour, false, settled)),
            Err(Doubt::Open(reason)) => Err(reason),
            Err(Doubt::Faulty(mistake)) => Err(words::sentence(mistake.message())),
            Err(Doubt::Gaps(_)) => {
                let (has_tour, settled) = exists::describe(
                    &scope,
                    &search::decide(&scope, bench.meter).map_err(stopped)?,
                );
                Ok((has_tour, true, settled))
            }
        }
    }
}
