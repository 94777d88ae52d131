//! `tourbook count` on a family: a count for each N, and their least recurrence.

use indexmap::IndexMap;
use serde::Serialize;

use super::flags::BudgetFlags;
use super::terminal::{self, Watch};
use super::{Outcome, Refusal, solve};
use crate::budget::{Meter, Stop};
use crate::evaluate::Standing;
use crate::mistake::Mistake;
use crate::scope::{Family, ScopeKeys, Subject};
use crate::search::sequence::{self, Least};
use crate::value::{Counting, NSet};
use crate::words;

/// What is asked of a family.
pub struct Request {
    pub keys: ScopeKeys,
    pub counting: Counting,
    pub range: Option<NSet>,
    pub wants_recurrence: bool,
}

/// What was finished. Each count is whole, even if the budget ran out before the next.
#[derive(Default)]
struct Found {
    terms: IndexMap<u32, String>,
    least: Option<Least>,
}

#[derive(Serialize)]
struct Json<'a> {
    result: &'static str,
    scope: String,
    counting: String,
    terms: &'a IndexMap<u32, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrence: Option<RecurrenceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

#[derive(Serialize)]
struct RecurrenceJson {
    gap: u32,
    from: u32,
    coefficients: Vec<String>,
}

impl Request {
    pub fn run(self, budget: &BudgetFlags, is_json: bool) -> Outcome {
        let family = self.family()?;
        let watch = Watch::start();
        let mut found = Found::default();
        let stop = self.find(&family, &mut found, &budget.budget(&watch).start());
        watch.finish();
        let stop = match stop {
            Err(Stop::Faulty(mistake)) => return Err(mistake.into()),
            stop => stop.err(),
        };
        terminal::print(&match is_json {
            true => self.json(&family, &found, stop.as_ref()),
            false => self.b_file(&family, &found, stop.as_ref()),
        })?;
        Ok(stop.map_or(Standing::AsClaimed, |_| Standing::Undecided))
    }

    /// A recurrence is of all the boards that have the named squares, whichever are printed.
    fn family(&self) -> Result<Box<Family>, Refusal> {
        let subject = match &self.range {
            Some(range) if range.is_empty() || !range.is_finite() => {
                let mistake = Mistake::new("`--n` must name some N, and must end");
                return Err(mistake.with_hint("write `--n 1..40`").into());
            }
            Some(range) => {
                let first = self.keys.subject(range.least().unwrap_or(1))?;
                let widest = solve::subject(&self.keys).ok();
                widest.filter(|_| self.wants_recurrence).unwrap_or(first)
            }
            None => solve::subject(&self.keys)?,
        };
        let Subject::Family(family) = subject else {
            unreachable!("the board has an N in it");
        };
        family.least().supports(self.counting)?;
        Ok(family)
    }

    fn find(&self, family: &Family, found: &mut Found, meter: &Meter) -> Result<(), Stop> {
        if let Some(range) = &self.range {
            let mut digits = 0;
            sequence::each_term(family, self.counting, range, meter, |n, count| {
                let count = count.to_string();
                digits += count.len() as u64;
                found.terms.insert(n, count);
                // They are held once more, as they are printed.
                meter.afford(2 * digits)
            })?;
        }
        if self.wants_recurrence {
            found.least = Some(sequence::least(family, self.counting, meter)?);
        }
        Ok(())
    }

    fn json(&self, family: &Family, found: &Found, stop: Option<&Stop>) -> String {
        let json = Json {
            result: stop.map_or("counted", |_| "undecided"),
            scope: family.phrase().tours(),
            counting: self.counting.to_string(),
            terms: &found.terms,
            recurrence: found.least.as_ref().map(|least| RecurrenceJson {
                gap: least.recurrence.gap,
                from: least.from,
                coefficients: Vec::from_iter(
                    least
                        .recurrence
                        .coefficients
                        .iter()
                        .map(|it| it.to_string()),
                ),
            }),
            growth: (found.least.as_ref()).map(|least| (least.growth * 1e5).round() / 1e5),
            explanation: stop.map(Stop::to_string),
        };
        serde_json::to_string_pretty(&json).expect("it has only strings and numbers") + "\n"
    }

    /// A line `N count` for each N. All else is a comment.
    fn b_file(&self, family: &Family, found: &Found, stop: Option<&Stop>) -> String {
        let (counting, sameness) = (self.counting, family.least().sameness(self.counting));
        let mut lines = vec![
            format!("# {}", words::sentence(&family.phrase().tours())),
            format!("# Counting: {counting} (the same {sameness})."),
        ];
        lines.extend(found.terms.iter().map(|(n, count)| format!("{n} {count}")));
        if let Some(least) = &found.least {
            let (from, order) = (least.from, least.recurrence.coefficients.len());
            lines.push(format!(
                "# The least recurrence has order {order} and gap {}. For every N >= {from},",
                least.recurrence.gap
            ));
            let equation = least.recurrence.equation().into_iter().enumerate();
            for (index, piece) in equation.skip(1) {
                let opening = if index == 1 { "a(N)" } else { "" };
                lines.push(format!("#   {opening:4} {}", piece.replace('−', "-")));
            }
            if order > 0 {
                let (growth, line) = (least.growth, family.sides().line());
                lines.push(format!(
                    "# The counts grow by a factor of {growth:.5} a {line}."
                ));
            }
        }
        if let Some(stop) = stop {
            let mut sizes = self.range.iter().flat_map(NSet::iter);
            lines.push(match sizes.nth(found.terms.len()) {
                Some(n) => format!("# Undecided from N = {n}: {stop}."),
                None if matches!(stop, Stop::Time(_) | Stop::Memory(_)) => {
                    format!("# Undecided: the least recurrence is out of reach, as {stop}.")
                }
                None => format!("# Undecided: {stop}."),
            });
            lines.extend(terminal::advice(stop).lines().map(|it| format!("# {it}")));
        }
        lines.join("\n") + "\n"
    }
}
