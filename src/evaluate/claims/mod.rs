//! Claims into verdicts.

mod advice;
mod exists;
mod expressions;
mod family;
mod functions;
mod numbers;
mod statement;

pub(super) use advice::{problem, record_advice};
pub use family::{FamilyAnswer, Sweeps, solve_family};

use super::items::Items;
use super::kept::Searches;
use super::{ClaimResult, Evidence, Standing, Verdict};
use crate::book::{Assertion, ClaimItem, Method};
use crate::budget::{Budget, Meter, Stop};
use crate::mistake::Mistake;
use crate::proof::{Certificate, Failure, Gap, Refutation};
use crate::scope::Scope;
use crate::value::Value;
use crate::{explain, search, words};

const EXHAUSTIVE: &str = "Exhaustive search";
const RESTS_ON_RECORD: &str = " This rests on the recorded result of an earlier run, which the \
                               command “tourbook check --recheck” repeats.";

/// The author's `proof`, and the means to check it.
#[derive(Clone, Copy)]
struct Bench<'a> {
    /// Empty when the tool is to choose.
    proof: &'a [Method],
    items: &'a Items<'a>,
    searches: &'a Searches<'a>,
    meter: &'a Meter,
}

/// What settles a claim, one way or the other.
#[derive(Debug, Default)]
struct Settled {
    is_true: bool,
    value: Option<Value>,
    /// Without its full stop.
    method: String,
    detail: String,
    fails_at: Option<String>,
    evidence: Vec<Evidence>,
    certificate: Option<Certificate>,
}

/// Why a claim is not settled.
#[derive(Debug)]
enum Doubt {
    /// The steps at which the author's proof fails, as clauses.
    Gaps(Vec<String>),
    /// The budget ran out or no method applies, in sentences.
    Open(String),
    /// The claim cannot be evaluated as it is written.
    Faulty(Mistake),
}

impl From<Mistake> for Doubt {
    fn from(mistake: Mistake) -> Self {
        Self::Faulty(mistake)
    }
}

impl From<Stop> for Doubt {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Faulty(mistake) => Self::Faulty(mistake),
            stop => Self::Open(words::sentence(&stop.to_string())),
        }
    }
}

pub(super) fn check(
    id: &str,
    item: &ClaimItem,
    items: &Items,
    budget: &Budget,
) -> Result<ClaimResult, Mistake> {
    let mut budget = budget.clone();
    if let Some(time) = item.time_limit {
        budget = budget.with_time(time);
    }
    if let Some(memory) = item.memory_limit {
        budget = budget.with_memory(memory);
    }
    let searches = match item.is_slow {
        true => items.kept.slow_searches(id),
        false => items.kept.searches(),
    };
    let bench = Bench {
        proof: &item.proof,
        items,
        searches: &searches,
        meter: &budget.start(),
    };
    let (mut verdict, mut settled) = judge(&item.assertion, bench)?;
    let record_use = searches.record_use.take();
    if record_use.rests_on && verdict != Verdict::Undecided {
        if verdict == Verdict::Proved {
            verdict = Verdict::Recorded;
        }
        settled.detail += RESTS_ON_RECORD;
        settled.certificate = None;
    }
    if let Some(mismatch) = &record_use.mismatch {
        settled.detail += &format!(" {}", words::sentence(mismatch));
    }
    let standing = match (verdict, item.expect_refuted) {
        (Verdict::Undecided, _) => Standing::Undecided,
        (Verdict::Proved | Verdict::Recorded, false)
        | (Verdict::Refuted, true)
        | (Verdict::Cited, _) => Standing::AsClaimed,
        _ => Standing::Wrong,
    };
    let Settled {
        value,
        method,
        detail,
        fails_at,
        evidence,
        certificate,
        ..
    } = settled;
    let certificate = certificate.or_else(|| family_certificate(item, verdict, bench.meter));
    let stated = item.quoted.as_ref().unwrap_or(&item.assertion);
    let (statement, method) = (statement::of(stated, bench), method + ".");
    Ok(ClaimResult {
        verdict,
        standing,
        statement,
        method,
        value,
        detail,
        fails_at,
        evidence,
        certificate,
        record_use,
    })
}

/// A family that has no tour at all may have one argument for the whole of its range.
fn family_certificate(item: &ClaimItem, verdict: Verdict, meter: &Meter) -> Option<Certificate> {
    match &item.assertion {
        Assertion::ExistsForEach {
            family,
            range,
            with_tour,
        } if verdict == Verdict::Proved
            && with_tour.is_empty()
            && item.proof != [Method::Search] =>
        {
            search::refute_family(family, range, meter)
        }
        _ => None,
    }
}

fn judge(assertion: &Assertion, bench: Bench) -> Result<(Verdict, Settled), Mistake> {
    let unsettled = |method: &str, detail: String| Settled {
        method: method.into(),
        detail,
        ..Settled::default()
    };
    Ok(match settle(assertion, bench) {
        None => (
            Verdict::Cited,
            unsettled("Taken from its source", "It has not been checked.".into()),
        ),
        Some(Ok(settled)) if settled.is_true => (Verdict::Proved, settled),
        Some(Ok(settled)) => (Verdict::Refuted, settled),
        Some(Err(Doubt::Faulty(mistake))) => return Err(mistake),
        Some(Err(Doubt::Open(reason))) => {
            (Verdict::Undecided, unsettled("None was enough", reason))
        }
        Some(Err(Doubt::Gaps(gaps))) if bench.proof.is_empty() => {
            (Verdict::Flawed, unsettled("None applies", sentences(&gaps)))
        }
        Some(Err(Doubt::Gaps(gaps))) => judge_unaided(
            assertion,
            bench,
            unsettled(
                "The author's proof, which does not establish it",
                sentences(&gaps),
            ),
        )?,
    })
}

/// A false claim is refuted whatever its proof, so the tool tries by its own means.
fn judge_unaided(
    assertion: &Assertion,
    bench: Bench,
    flawed: Settled,
) -> Result<(Verdict, Settled), Mistake> {
    Ok(
        match settle(
            assertion,
            Bench {
                proof: &[],
                ..bench
            },
        ) {
            Some(Ok(settled)) if !settled.is_true => (Verdict::Refuted, settled),
            Some(Ok(Settled { value, method, .. })) => {
                let detail = format!(
                    "{} The claim itself holds, by another method: {}.",
                    flawed.detail,
                    lower_first(&method)
                );
                (
                    Verdict::Flawed,
                    Settled {
                        value,
                        detail,
                        ..flawed
                    },
                )
            }
            Some(Err(Doubt::Faulty(mistake))) => return Err(mistake),
            _ => (Verdict::Flawed, flawed),
        },
    )
}

/// Nothing for a claim that is only cited.
fn settle(assertion: &Assertion, bench: Bench) -> Option<Result<Settled, Doubt>> {
    Some(match assertion {
        Assertion::Cited => return None,
        Assertion::Fits { tour, keys, fits } => expressions::fits(tour, keys, *fits, bench),
        Assertion::Holds { expression, about } => expressions::holds(expression, about, bench),
        Assertion::Equals {
            expression,
            tour,
            equals,
        } => expressions::equals(expression, tour.as_deref(), equals, bench),
        Assertion::Exists { scope, exists } => exists::settle(scope, *exists, bench),
        Assertion::ExistsForEach {
            family,
            range,
            with_tour,
        } => family::settle(family, range, with_tour, bench),
        Assertion::Count {
            scope,
            counting,
            count,
        } => numbers::count(scope, *counting, count, bench),
        Assertion::CountForEach {
            family,
            counting,
            counts,
        } => numbers::table(family, *counting, counts, bench),
        Assertion::StartCount { scope, count } => numbers::start_count(scope, *count, bench),
        Assertion::StartSquares { scope, squares } => numbers::start_squares(scope, squares, bench),
        Assertion::Longest { scope, length } => numbers::longest(scope, *length, bench),
    })
}

fn sentences(clauses: &[String]) -> String {
    let sentences: Vec<String> = clauses
        .iter()
        .map(|clause| words::sentence(&clause.replace('`', "")))
        .collect();
    sentences.join(" ")
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters)
        .collect()
}

impl Bench<'_> {
    fn may_search(&self) -> bool {
        self.proof.is_empty() || self.proof.contains(&Method::Search)
    }

    /// The author's arguments that rule out every tour of a scope, and where the others fail.
    /// With no `proof`, the tool's own simplest argument, if it has one.
    fn arguments(&self, scope: &Scope) -> Result<(Vec<Refutation>, Vec<String>), Stop> {
        if self.proof.is_empty() {
            return Ok((
                self.searches
                    .refute(scope, self.meter)?
                    .into_iter()
                    .collect(),
                Vec::new(),
            ));
        }
        let (mut refutations, mut gaps) = (Vec::new(), Vec::new());
        for method in self.proof {
            if let Method::Argument(argument) = method {
                match argument.check(scope, self.meter) {
                    Ok(refutation) => refutations.push(refutation),
                    Err(Failure::Gap(Gap(gap))) => gaps.push(format!("{argument} fails: {gap}")),
                    Err(Failure::Stop(stop)) => return Err(stop),
                }
            }
        }
        Ok((refutations, gaps))
    }
}

/// The method, detail and evidence of some arguments that there is no tour.
fn argued(refutations: &[Refutation]) -> Settled {
    let titles: Vec<String> = refutations.iter().map(explain::title).collect();
    let others = titles
        .iter()
        .skip(1)
        .map(|title| format!("; also {}", lower_first(title)));
    Settled {
        method: titles.iter().take(1).cloned().chain(others).collect(),
        detail: refutations
            .iter()
            .map(explain::outline)
            .collect::<Vec<_>>()
            .join(" "),
        evidence: (refutations.iter().map(explain::explain))
            .filter(|explanation| !explanation.steps.is_empty())
            .map(Evidence::Argument)
            .collect(),
        certificate: refutations.first().map(Certificate::of_refutation),
        ..Settled::default()
    }
}
