//! Results for a terminal, in ANSI colours for `anstream` to keep or strip.

use clap::builder::styling::{AnsiColor, Style};

use crate::evaluate::{Results, Standing, Verdict};
use crate::words::{counted, grouped, printable};

/// One line for each claim, and for each slow collection.
pub fn listing(results: &Results) -> String {
    let ids = results.claims.keys().chain(results.collections.keys());
    let width = ids.map(String::len).max().unwrap_or(0).min(32);
    let row = |style: Style, verdict: Verdict, id: &str, text: &str| {
        let text = printable(text);
        format!("{style}{verdict:<9}{style:#}  {id:<width$}  {text}\n")
    };
    let line = |(id, claim): (&String, &crate::evaluate::ClaimResult)| {
        let style = match (claim.verdict, claim.standing) {
            (Verdict::Cited, _) => Style::new(),
            (_, Standing::AsClaimed) => AnsiColor::Green.on_default(),
            (_, Standing::Undecided) => AnsiColor::Yellow.on_default(),
            (_, Standing::Wrong) => AnsiColor::Red.on_default(),
        };
        let is_known_wrong =
            claim.verdict == Verdict::Refuted && claim.standing == Standing::AsClaimed;
        let note = if is_known_wrong {
            " (known to be wrong)"
        } else {
            ""
        };
        let text = if claim.statement.is_empty() {
            &claim.detail
        } else {
            &claim.statement
        };
        row(style, claim.verdict, id, &format!("{text}{note}"))
    };
    let collections = results.collections.iter().map(|(id, it)| {
        let style = match it.verdict {
            Verdict::Undecided => AnsiColor::Yellow.on_default(),
            _ => AnsiColor::Green.on_default(),
        };
        row(style, it.verdict, id, &it.statement)
    });
    results.claims.iter().map(line).chain(collections).collect()
}

/// `8 claims: 7 proved, 1 refuted as expected; 4 tours`, without a line break.
pub fn summary(results: &Results) -> String {
    let kinds = [
        (Verdict::Proved, true, "proved"),
        (Verdict::Recorded, true, "recorded"),
        (Verdict::Refuted, true, "refuted as expected"),
        (Verdict::Cited, true, "cited"),
        (Verdict::Proved, false, "proved against `expect`"),
        (Verdict::Recorded, false, "recorded against `expect`"),
        (Verdict::Refuted, false, "refuted"),
        (Verdict::Flawed, false, "flawed"),
        (Verdict::Undecided, false, "undecided"),
    ];
    let tally = |(verdict, is_expected, name): (Verdict, bool, &str)| {
        let claims = results.claims.values();
        let count = claims
            .filter(|claim| {
                claim.verdict == verdict && (claim.standing == Standing::AsClaimed) == is_expected
            })
            .count();
        (count > 0).then(|| format!("{} {name}", grouped(count)))
    };
    let tallies: Vec<String> = kinds.into_iter().filter_map(tally).collect();
    let mut text = counted(results.claims.len(), "claim");
    if !tallies.is_empty() {
        text += &format!(": {}", tallies.join(", "));
    }
    text += &format!("; {}", counted(results.tours.len(), "tour"));
    match results
        .checks
        .iter()
        .filter(|check| check.standing != Standing::AsClaimed)
        .count()
    {
        0 => text,
        failed => format!("{text}; {} did not pass", counted(failed, "other item")),
    }
}
