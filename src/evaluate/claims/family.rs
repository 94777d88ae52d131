//! For which N a family has a tour.
//!
//! Proofs for infinitely many N come first. If they leave finitely many, each gets a proof of its
//! own. If they leave infinitely many, the claim cannot be proved, and a few boards are tried only
//! in the hope of refuting it.

use std::collections::BTreeMap;

use super::numbers::counterexample;
use super::{Bench, Doubt, Settled, argued, exists, lower_first, statement};
use crate::book::Method;
use crate::budget::Stop;
use crate::construction::Induction;
use crate::evaluate::Evidence;
use crate::proof::{Argument, EveryN, Gap};
use crate::scope::{Family, Scope, Sides};
use crate::value::{NSet, Value};
use crate::{explain, search, words};

/// How many of the least N, and of the claim's exceptions, are tried for a counterexample.
const BOARDS_TRIED: usize = 16;
/// The search nodes that each of those gets.
const BRIEF_SEARCH: u64 = 200_000;
/// An argument for every N is drawn on the first board from this N, where it has room.
const DRAWN_FROM: u32 = 5;
const DRAWN_UP_TO: u32 = 20;

pub fn settle(
    family: &Family,
    range: &NSet,
    with_tour: &NSet,
    bench: Bench,
) -> Result<Settled, Doubt> {
    let mut survey = Survey::new(family, range, with_tour, bench);
    survey.apply_general_proofs()?;
    survey.try_single_boards();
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
    /// Whether it is the tool's own work, on what the author's proof left over.
    is_leftover: bool,
    /// How it is settled, with the evidence for one N.
    settled: Settled,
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
        }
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
        let key = |part: &Part| (part.has_tour, part.is_leftover, part.settled.method.clone());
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

    fn apply_general_proofs(&mut self) -> Result<(), Doubt> {
        let own = [Argument::Colour, Argument::RowParity].map(Method::Argument);
        for method in if self.bench.proof.is_empty() {
            &own
        } else {
            self.bench.proof
        } {
            match method {
                Method::Search => {}
                Method::Argument(argument) => match EveryN::check(argument, self.family) {
                    Ok(proofs) => proofs
                        .iter()
                        .for_each(|proof| self.add(self.argued_part(argument, proof))),
                    Err(Gap(gap)) => self
                        .gaps
                        .push(format!("{argument} does not hold for every N: {gap}")),
                },
                Method::Construction(id) => {
                    let part = |induction: &Induction| self.constructed_part(id, induction);
                    match self.bench.with_induction(id, self.family.least(), part)? {
                        Ok(part) => self.add(part),
                        Err(gap) => self.gaps.push(gap),
                    }
                }
            }
        }
        Ok(())
    }

    fn argued_part(&self, argument: &Argument, proof: &EveryN) -> Part {
        let small = self
            .range
            .iter()
            .skip_while(|&n| n < DRAWN_FROM)
            .take(2)
            .filter(|&n| n <= DRAWN_UP_TO);
        let drawn = small
            .flat_map(|n| self.family.member(n))
            .find_map(|scope| argument.check(&scope).ok());
        let drawn = drawn.filter(|drawn| explain::title(drawn) == explain::title(proof.sample()));
        let detail = format!(
            "{} This is checked on the leaps themselves, so it holds however long the board.",
            explain::general_summary(proof)
        );
        let settled = Settled {
            detail,
            ..argued(&[drawn.unwrap_or_else(|| proof.sample().clone())])
        };
        Part {
            sizes: proof.sizes().clone(),
            has_tour: false,
            is_leftover: false,
            settled,
        }
    }

    fn constructed_part(&self, id: &str, induction: &Induction) -> Result<Part, String> {
        let (rows, sides) = (induction.rows(), self.family.sides());
        if sides != Sides::Rows(rows) && sides != Sides::Cols(rows) {
            return Err(format!(
                "it grows boards of {}, not {sides}",
                words::counted(rows as usize, "row")
            ));
        }
        let sizes = induction.widths();
        let settled = Settled {
            method: format!("Induction, by the construction {id}"),
            detail: format!("The construction gives a tour for {}.", sizes.in_words()),
            evidence: vec![Evidence::Construction(id.into())],
            ..Settled::default()
        };
        Ok(Part {
            sizes,
            has_tour: true,
            is_leftover: false,
            settled,
        })
    }

    fn try_single_boards(&mut self) {
        let open = self.unsettled();
        let boards: Vec<u32> = match open.is_finite() {
            true => open.iter().collect(),
            false => self.likely_counterexamples(&open),
        };
        let mut refuted_at = self.least_counterexample();
        let mut found: BTreeMap<(bool, bool, String), (Vec<u32>, Settled)> = BTreeMap::new();
        let mut since_hopeless = 0;
        for n in boards {
            // Past a counterexample the verdict stands, and more boards only complete the value.
            let is_refuted = refuted_at.is_some_and(|least| least < n);
            since_hopeless += usize::from(is_refuted || (open.is_finite() && self.stuck.is_some()));
            if (is_refuted && !open.is_finite()) || since_hopeless > BOARDS_TRIED {
                break;
            }
            match self.single_board(n, is_refuted || !open.is_finite()) {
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
                is_leftover,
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
    fn single_board(&self, n: u32, is_brief: bool) -> Result<(bool, bool, Settled), String> {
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
            Err(Doubt::Gaps(_)) => {
                let (has_tour, settled) =
                    exists::describe(&search::decide(&scope, bench.meter).map_err(stopped)?);
                Ok((has_tour, true, settled))
            }
        }
    }

    fn require_all_settled(&self) -> Result<(), Doubt> {
        let open = self.unsettled();
        let did_nothing = self.parts.iter().all(|part| part.is_leftover);
        if !self.bench.may_search() && (did_nothing || !open.is_finite()) {
            return Err(Doubt::Gaps(self.describe_gaps()));
        }
        let Some(first_open) = open.least() else {
            return Ok(());
        };
        let checked = self.range.iter().take_while(|&n| n < first_open).last();
        let checked =
            checked.map(|last| format!("It holds for every N of its range up to {last}. "));
        let reason = match &self.stuck {
            Some((n, reason)) if open.is_finite() => format!("For N = {n}, {}", lower_first(reason)),
            _ => "No argument that was tried covers all the rest, and checking boards one by one never can.".into(),
        };
        Err(Doubt::Open(checked.unwrap_or_default() + &reason))
    }

    fn describe_gaps(&self) -> Vec<String> {
        let missed = self.range.without(&self.sizes(|part| !part.is_leftover));
        let mut gaps = if missed.is_finite() {
            self.gaps_at(missed.least())
        } else {
            self.gaps.clone()
        };
        if gaps.is_empty() {
            gaps.push(format!("the proof leaves out {}", missed.in_words()));
            let lacking = missed.intersection(self.with_tour);
            let constructs = self
                .bench
                .proof
                .iter()
                .any(|method| matches!(method, Method::Construction(_)));
            if let Some(n) = lacking
                .iter()
                .find(|&n| constructs && n > lacking.settled())
            {
                gaps.push(format!(
                    "no base and steps add up to N = {n}, so a base or a step is missing"
                ));
            }
        }
        gaps
    }

    fn gaps_at(&self, n: Option<u32>) -> Vec<String> {
        let scope: Option<(u32, Scope)> = n.and_then(|n| Some((n, self.family.member(n).ok()?)));
        match scope.map(|(n, scope)| (n, exists::establish(&scope, self.bench))) {
            Some((n, Err(Doubt::Gaps(gaps)))) => gaps
                .iter()
                .map(|gap| format!("for N = {n}, {gap}"))
                .collect(),
            _ => self.gaps.clone(),
        }
    }

    fn value(&self) -> Option<Value> {
        self.unsettled()
            .is_empty()
            .then(|| Value::Sizes(self.sizes(|part| part.has_tour)))
    }

    fn refutation(mut self, n: u32) -> Settled {
        let (value, has_tour) = (self.value(), !self.with_tour.contains(n));
        let fails_at = Some(counterexample(
            n,
            self.unsettled().least().is_none_or(|open| open > n),
        ));
        // The part that holds `n` has the evidence of another board, so this one's is made anew.
        let settled = self
            .single_board(n, true)
            .map(|(_, _, settled)| settled)
            .unwrap_or_else(|_| {
                let part = self.parts.iter_mut().find(|part| part.sizes.contains(n));
                let method = part
                    .map(|part| std::mem::take(&mut part.settled.method))
                    .unwrap_or_default();
                Settled {
                    method,
                    ..Settled::default()
                }
            });
        let fact = self.family.member(n).map_or_else(
            |_| {
                format!(
                    "for N = {n}, {}",
                    statement::has(&self.family.phrase(), has_tour)
                )
            },
            |scope| statement::has(&scope.phrase(), has_tour),
        );
        let detail = format!("{} {}", words::sentence(&fact), settled.detail)
            .trim_end()
            .to_owned();
        Settled {
            is_true: false,
            value,
            fails_at,
            detail,
            ..settled
        }
    }

    fn proof(mut self) -> Settled {
        let (value, leftover) = (self.value(), self.sizes(|part| part.is_leftover));
        self.parts
            .sort_by_key(|part| (part.is_leftover, part.sizes.is_finite(), part.sizes.least()));
        let table = (self.parts.len() > 1).then(|| self.table());
        let (mut methods, mut details, mut evidence) =
            (Vec::new(), Vec::new(), Vec::from_iter(table));
        let has_general = self.parts.iter().any(|part| !part.sizes.is_finite());
        for (index, Part { sizes, settled, .. }) in self.parts.into_iter().enumerate() {
            let is_general =
                !sizes.is_finite() || matches!(settled.evidence[..], [Evidence::Construction(_)]);
            if is_general {
                methods.push(if index == 0 {
                    settled.method
                } else {
                    lower_first(&settled.method)
                });
                details.push(settled.detail);
            } else if index == 0 {
                let has_others = !evidence.is_empty();
                methods.push(if has_others {
                    "Board by board".into()
                } else {
                    settled.method
                });
                details.push("Each board is settled by itself.".into());
            }
            if is_general || (index == 0 && !has_general) {
                evidence.extend(settled.evidence);
            }
        }
        if !leftover.is_empty() {
            details.push(format!(
                "That proof leaves out {}, which the tool settled by itself.",
                leftover.in_words()
            ));
        }
        Settled {
            is_true: true,
            value,
            method: methods.join("; "),
            detail: details.join(" "),
            fails_at: None,
            evidence,
        }
    }

    fn table(&self) -> Evidence {
        let mut parts: Vec<&Part> = self.parts.iter().collect();
        parts.sort_by_key(|part| part.sizes.least());
        let row = |part: &&Part| {
            vec![
                part.sizes.to_string(),
                if part.has_tour { "yes" } else { "no" }.into(),
                part.settled.method.clone(),
            ]
        };
        Evidence::Table {
            header: ["N", "Such a tour?", "Method"].map(String::from).into(),
            rows: parts.iter().map(row).collect(),
        }
    }
}
