//! The account of which N have a tour.

use super::board::{self, Account};
use super::{sweep, theorem};
use crate::budget::Meter;
use crate::evaluate::Evidence;
use crate::evaluate::claims::fact::{Coverage, Means, Part};
use crate::explain;
use crate::words::{self, lower_first};

/// An argument for every N is drawn on the first board from this N, where it has room.
const DRAWN_FROM: u32 = 5;
const DRAWN_UP_TO: u32 = 20;

pub fn fails_at(n: u32, is_least: bool) -> String {
    match is_least {
        true => format!("N = {n}, the least counterexample."),
        false => format!("N = {n}. Not every smaller N was decided."),
    }
}

pub fn refutation(known: &Coverage, n: u32, has_tour: bool, meter: &Meter) -> Account {
    // The part that holds `n` has the evidence of another board, so only its method serves.
    let part = known.parts.iter().find(|part| part.sizes.contains(n));
    let mut account = match (&known.example, part) {
        (Some(example), _) => board::of(example),
        (None, Some(part)) => Account::new(of_part(known, part, meter).method, ""),
        (None, None) => Account::default(),
    };
    let fact = known.family.member(n).map_or_else(
        |_| format!("for N = {n}, {}", known.family.phrase().has(has_tour)),
        |scope| scope.phrase().has(has_tour),
    );
    let mut details = vec![words::sentence(&fact), account.detail];
    if let Some(swept) = known.sweep() {
        details.push(match known.example {
            Some(_) => sweep::aside(swept),
            None => sweep::account(&known.family, swept),
        });
        account.evidence.push(sweep::table(swept));
    } else if known.theorem.is_some() && known.unsettled().is_empty() {
        let with_tour = known.sizes(|part| part.has_tour).in_words();
        details.push(format!("In fact there is such a tour for {with_tour}."));
    }
    details.retain(|detail| !detail.is_empty());
    let is_least = known.unsettled().least().is_none_or(|open| open > n);
    Account {
        detail: details.join(" "),
        fails_at: Some(fails_at(n, is_least)),
        ..account
    }
}

pub fn proof(known: &Coverage, meter: &Meter) -> Account {
    let swept = known.sweep();
    let mut parts = Vec::from_iter(&known.parts);
    parts.retain(|part| !matches!(part.means, Means::Sweep(_)));
    parts.sort_by_key(|part| (part.is_leftover, part.sizes.is_finite(), part.sizes.least()));
    let mut parts = Vec::from_iter(
        parts
            .into_iter()
            .map(|part| (part, of_part(known, part, meter))),
    );
    let mut evidence = Vec::from_iter(match swept {
        Some(swept) => Some(sweep::table(swept)),
        None => (parts.len() > 1).then(|| table(&parts)),
    });
    let (mut methods, mut details) = (Vec::new(), Vec::new());
    let has_general = parts.iter().any(|(part, _)| !part.sizes.is_finite());
    for (index, (part, account)) in parts.drain(..).enumerate() {
        let is_general = !part.sizes.is_finite()
            || matches!(
                part.means,
                Means::Induction(..) | Means::Blocks | Means::Obstruction(_)
            );
        if is_general {
            methods.push(account.method);
            details.push(match swept {
                Some(_) => format!(
                    "For {}, {}",
                    part.sizes.in_words(),
                    lower_first(&account.detail)
                ),
                None => account.detail,
            });
        } else if index == 0 {
            methods.push(match evidence.is_empty() {
                true => account.method,
                false => "Board by board".into(),
            });
            details.push("Each board is settled by itself.".into());
        }
        if is_general {
            evidence.extend(account.evidence);
        } else if index == 0 && !has_general {
            // The words do not tell this board's argument, so its pictures must.
            evidence.extend(account.evidence.into_iter().map(|it| match it {
                Evidence::Illustration(it) => Evidence::Argument(it.explanation),
                other => other,
            }));
        }
    }
    if let Some(swept) = swept {
        methods.push(sweep::METHOD.into());
        details.push(sweep::account(&known.family, swept));
        evidence.extend(known.example.iter().flat_map(|it| board::of(it).evidence));
    }
    let singly = known.sizes(Part::is_by_board);
    if has_general && !singly.is_empty() {
        let singly = singly.in_words();
        details.push(format!("For {singly} the board is settled by itself."));
    }
    let leftover = known.sizes(|part| part.is_leftover);
    if !leftover.is_empty() {
        details.push(format!(
            "That proof leaves out {}, which the tool settled by itself.",
            leftover.in_words()
        ));
    }
    let method = (methods.into_iter()).reduce(|all, next| format!("{all}; {}", lower_first(&next)));
    Account {
        evidence,
        ..Account::new(method.unwrap_or_default(), details.join(" "))
    }
}

fn of_part(known: &Coverage, part: &Part, meter: &Meter) -> Account {
    match &part.means {
        Means::Board(fact) => board::of(fact),
        Means::Sweep(_) => Account::new(sweep::METHOD, ""),
        Means::Blocks => (known.theorem.as_ref().and_then(theorem::blocks)).unwrap_or_default(),
        Means::Obstruction(obstruction) => theorem::obstacle(obstruction),
        Means::Induction(id, sizes) => Account {
            evidence: vec![Evidence::Construction(id.clone())],
            ..Account::new(
                format!("Induction, by the construction {id}"),
                format!("The construction gives a tour for {}.", sizes.in_words()),
            )
        },
        Means::Argument(proof) => {
            let small = known.range.iter().skip_while(|&n| n < DRAWN_FROM).take(2);
            let drawn = (small.filter(|&n| n <= DRAWN_UP_TO))
                .flat_map(|n| known.family.member(n))
                .find_map(|scope| proof.sample().argument().check(&scope, meter).ok())
                .filter(|drawn| drawn.is_like(proof.sample()));
            let mut account = board::argued(&[drawn.unwrap_or_else(|| proof.sample().clone())]);
            for evidence in &mut account.evidence {
                if let Evidence::Illustration(it) = evidence {
                    it.is_sample = true;
                }
            }
            Account {
                detail: format!(
                    "{} This is checked on the leaps themselves, so it holds however long the board.",
                    explain::general_summary(proof.sample())
                ),
                ..account
            }
        }
    }
}

fn table(parts: &[(&Part, Account)]) -> Evidence {
    let mut parts = Vec::from_iter(parts);
    parts.sort_by_key(|(part, _)| part.sizes.least());
    let row = |(part, account): &(&Part, Account)| {
        let answer = if part.has_tour { "yes" } else { "no" };
        vec![
            part.sizes.to_string(),
            answer.into(),
            account.method.clone(),
        ]
    };
    Evidence::Table {
        header: ["N", "Such a tour?", "Method"].map(String::from).into(),
        rows: parts.into_iter().map(row).collect(),
    }
}
