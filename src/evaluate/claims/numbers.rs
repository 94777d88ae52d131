//! Claims that are settled by computing a value: counts, starting squares and longest paths.

use std::collections::{BTreeMap, BTreeSet};

use super::exists::picture;
use super::{Bench, Doubt, EXHAUSTIVE, Settled, argued};
use crate::board::Square;
use crate::book::Method;
use crate::evaluate::Evidence;
use crate::figure::{self, Design, Figure, Ground, Overlay};
use crate::scope::{Family, Scope};
use crate::value::{Count, Counting, Value};
use crate::words;

impl Bench<'_> {
    /// An argument that there is no tour at all, or else nothing, if the author allows a search.
    fn argument_for_none(&self, scope: &Scope) -> Result<Option<Settled>, Doubt> {
        let (refutations, gaps) = self.arguments(scope)?;
        if !refutations.is_empty() {
            return Ok(Some(argued(&refutations)));
        }
        self.require_search(gaps).map(|()| None)
    }

    fn require_search(&self, mut gaps: Vec<String>) -> Result<(), Doubt> {
        if self.may_search() {
            return Ok(());
        }
        if self
            .proof
            .iter()
            .any(|method| matches!(method, Method::Construction(_)))
        {
            gaps.push("a construction shows only that a tour exists".into());
        }
        gaps.push("this value needs `search` as its proof".into());
        Err(Doubt::Gaps(gaps))
    }

    fn count(&self, scope: &Scope, counting: Counting) -> Result<(Count, Settled), Doubt> {
        if let Some(settled) = self.argument_for_none(scope)? {
            return Ok((Count::default(), settled));
        }
        let count = self.searches.count(scope, counting, self.meter)?;
        let found = format!("The search counted exactly {}.", words::grouped(&count));
        Ok((
            count,
            searched(format!("{found} {}", convention(scope, counting))),
        ))
    }
}

fn searched(detail: String) -> Settled {
    Settled {
        method: EXHAUSTIVE.into(),
        detail,
        ..Settled::default()
    }
}

fn convention(scope: &Scope, counting: Counting) -> String {
    format!("Two tours count as one {}.", scope.sameness(counting))
}

pub fn count(
    scope: &Scope,
    counting: Counting,
    claimed: &Count,
    bench: Bench,
) -> Result<Settled, Doubt> {
    let (count, settled) = bench.count(scope, counting)?;
    Ok(Settled {
        is_true: count == *claimed,
        value: Some(Value::Number(count)),
        ..settled
    })
}

pub fn table(
    family: &Family,
    counting: Counting,
    claimed: &BTreeMap<u32, Count>,
    bench: Bench,
) -> Result<Settled, Doubt> {
    let (mut counts, mut rows) = (BTreeMap::new(), Vec::new());
    let (mut doubt, mut failure, mut methods) = (None, None, BTreeSet::new());
    for (&n, claimed) in claimed {
        let scope = family
            .member(n)
            .map_err(|mistake| Doubt::Open(words::sentence(mistake.message())));
        match scope.and_then(|scope| bench.count(&scope, counting)) {
            Ok((count, settled)) => {
                let mut shown = words::grouped(&count);
                if count != *claimed {
                    shown += &format!(", not {}", words::grouped(claimed));
                    failure = failure.or(Some((n, doubt.is_none(), settled.detail)));
                }
                rows.push(vec![n.to_string(), shown, settled.method.clone()]);
                methods.insert(settled.method == EXHAUSTIVE);
                counts.insert(n, count);
            }
            Err(Doubt::Open(reason)) => {
                doubt = doubt.or(Some(Doubt::Open(format!("For N = {n}: {reason}"))))
            }
            Err(gaps) => return Err(gaps),
        }
    }
    let (fails_at, detail) = match (failure, doubt) {
        (Some((n, is_least, detail)), _) => (Some(counterexample(n, is_least)), detail),
        (None, Some(doubt)) => return Err(doubt),
        (None, None) => (None, convention(family.least(), counting)),
    };
    let header = vec!["N".into(), format!("Tours, {counting}"), "Method".into()];
    let method = match (methods.contains(&true), methods.contains(&false)) {
        (true, false) => EXHAUSTIVE,
        (true, true) => "Exhaustive search, or an argument that there is no tour",
        _ => "An argument that there is no tour",
    };
    Ok(Settled {
        is_true: fails_at.is_none(),
        value: (counts.len() == claimed.len()).then_some(Value::Table(counts)),
        method: method.into(),
        detail,
        fails_at,
        evidence: vec![Evidence::Table { header, rows }],
        certificate: None,
    })
}

pub fn counterexample(n: u32, is_least: bool) -> String {
    match is_least {
        true => format!("N = {n}, the least counterexample."),
        false => format!("N = {n}. Not every smaller N was decided."),
    }
}

fn starts(scope: &Scope, bench: Bench) -> Result<(BTreeSet<Square>, Settled), Doubt> {
    if let Some(settled) = bench.argument_for_none(scope)? {
        return Ok((BTreeSet::new(), settled));
    }
    let starts = bench.searches.start_squares(scope, bench.meter)?;
    let mut settled = searched(match starts.len() {
        0 => "No such tour starts on any square.".into(),
        count => format!(
            "Such a tour starts on {}, and on no other: {}.",
            words::counted(count, "square"),
            words::list(&starts, "and")
        ),
    });
    if scope.board().cell_count() <= figure::MOST_SQUARES {
        let ground = Ground {
            starts: Some(starts.clone()),
            ..Ground::board(scope.board().clone())
        };
        let mut design = Design::default();
        design.overlays.insert(Overlay::Starts);
        let figure = Box::new(Figure { ground, design });
        settled.evidence.push(Evidence::Picture {
            caption: "The squares on which such a tour can start.".into(),
            figure,
        });
    }
    Ok((starts, settled))
}

pub fn start_count(scope: &Scope, claimed: u64, bench: Bench) -> Result<Settled, Doubt> {
    let (starts, settled) = starts(scope, bench)?;
    let count = starts.len() as u64;
    Ok(Settled {
        is_true: count == claimed,
        value: Some(Value::Number(count.into())),
        ..settled
    })
}

pub fn start_squares(
    scope: &Scope,
    claimed: &BTreeSet<Square>,
    bench: Bench,
) -> Result<Settled, Doubt> {
    let (starts, settled) = starts(scope, bench)?;
    let fails_at =
        starts
            .symmetric_difference(claimed)
            .next()
            .map(|square| match starts.contains(square) {
                true => format!("{square}, where such a tour does start."),
                false => format!("{square}, where no such tour starts."),
            });
    Ok(Settled {
        is_true: fails_at.is_none(),
        value: Some(Value::Squares(starts)),
        fails_at,
        ..settled
    })
}

pub fn longest(scope: &Scope, claimed: u64, bench: Bench) -> Result<Settled, Doubt> {
    bench.require_search(Vec::new())?;
    let path = bench.searches.longest(scope, bench.meter)?;
    let length = path.squares().len();
    let squares = words::counted(length, "square");
    let settled = match length {
        0 => searched("There is no such path.".into()),
        _ => Settled {
            evidence: picture(format!("A path of {squares}."), &path),
            ..searched(format!(
                "There is such a path of {squares}, and none that is longer."
            ))
        },
    };
    let length = length as u64;
    Ok(Settled {
        is_true: length == claimed,
        value: Some(Value::Number(length.into())),
        ..settled
    })
}
