//! Marks for a terminal, in ANSI colours for `anstream` to keep or strip.

use clap::builder::styling::{AnsiColor, Style};

use super::board;
use crate::grade::{Mark, MarkedAnswer, Verdict};
use crate::words::{self, counted, one_line};

const MOST_REMARKS: usize = 20;

/// One answer in full. Of several, those that are not correct, and then a table of all.
pub fn text(entries: &[MarkedAnswer]) -> String {
    if let [only] = entries {
        return details(only);
    }
    let failed = entries
        .iter()
        .filter(|entry| entry.mark.verdict != Verdict::Correct);
    failed
        .map(|entry| details(entry) + "\n")
        .chain([table(entries)])
        .collect()
}

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Correct => AnsiColor::Green.on_default(),
        Verdict::Unreadable => AnsiColor::Yellow.on_default(),
        Verdict::Wrong => AnsiColor::Red.on_default(),
    }
}

fn details(entry: &MarkedAnswer) -> String {
    format!("{}: {}", one_line(&entry.name()), explanation(&entry.mark))
}

/// The verdict, the faults and the board.
pub fn explanation(mark: &Mark) -> String {
    let style = style(mark.verdict).bold();
    let mut text = format!("{style}{}{style:#}", mark.verdict);
    if mark.was_read() {
        text += &format!(
            ", {}\n  Read as {}.",
            mark.score_in_words(),
            one_line(&mark.read_as)
        );
    }
    text.push('\n');
    for remark in mark.remarks.iter().take(MOST_REMARKS) {
        let hint = remark
            .mistake
            .hint()
            .map(|hint| format!(" ({hint})"))
            .unwrap_or_default();
        text += &format!("  - {}\n", one_line(&format!("{}{hint}", remark.mistake)));
    }
    if let Some(more) = mark
        .remarks
        .len()
        .checked_sub(MOST_REMARKS)
        .filter(|&more| more > 0)
    {
        text += &format!(
            "  - and {} more, which --json lists\n",
            words::grouped(more)
        );
    }
    if let Some(reason) = mark.score_reason() {
        text += &format!("  {}\n", words::sentence(reason));
    }
    text += &findings(mark);
    for (number, part) in (1..).zip(&mark.parts) {
        if part.path.is_some() {
            text += &format!(
                "\n  Part {number}:\n{}",
                findings(part).trim_start_matches('\n')
            );
        }
    }
    text
}

fn findings(mark: &Mark) -> String {
    match &mark.path {
        Some(path) if mark.verdict == Verdict::Wrong => {
            format!("\n{}", board::grid(path, &mark.blame))
        }
        _ => mark
            .properties()
            .iter()
            .map(|property| format!("  {}\n", words::sentence(property)))
            .collect(),
    }
}

fn table(entries: &[MarkedAnswer]) -> String {
    let names: Vec<String> = entries
        .iter()
        .map(|entry| one_line(&entry.name()))
        .collect();
    let width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0)
        .clamp(6, 48);
    let mut text = format!(
        "{:<width$}  {:<10}  {:>7}  Read as\n",
        "Answer", "Verdict", "Score"
    );
    for (MarkedAnswer { mark, same_as, .. }, name) in entries.iter().zip(&names) {
        let (style, score) = (
            style(mark.verdict),
            format!("{}/{}", mark.score, mark.out_of),
        );
        let twin = same_as
            .map(|other| format!("; the same as {}", names[other]))
            .unwrap_or_default();
        text += &format!(
            "{name:<width$}  {style}{:<10}{style:#}  {score:>7}  {}{twin}\n",
            mark.verdict,
            one_line(&mark.read_as)
        );
    }
    format!(
        "{text}\n{}: {}\n",
        counted(entries.len(), "answer"),
        crate::grade::tally(entries)
    )
}
