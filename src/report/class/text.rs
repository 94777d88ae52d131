//! A class's marks for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::class::{MarkedClass, MarkedPerson, PersonVerdict};
use crate::report::marks::style;
use crate::words::{self, one_line};

pub fn text(class: &MarkedClass) -> String {
    let names = Vec::from_iter(class.people.iter().map(|it| one_line(&it.label)));
    let width = names
        .iter()
        .map(|it| it.width())
        .max()
        .unwrap_or(0)
        .clamp(4, 40);
    let mut text = format!(
        "Layout: {}\n\n{:width$}  {:10}  {:>9}  Marked\n",
        words::list(&class.layouts, "and"),
        "Name",
        "Verdict",
        "Points"
    );
    for (person, name) in class.people.iter().zip(&names) {
        let (verdict, gap) = (
            person.verdict(),
            " ".repeat(width.saturating_sub(name.width())),
        );
        let style = match verdict {
            PersonVerdict::Marked(verdict) => style(verdict),
            PersonVerdict::Missing => Default::default(),
        };
        let points = person.points().map_or("-".into(), |it| it.to_string());
        let points = format!("{points}/{}", person.out_of);
        let row = format!(
            "{name}{gap}  {style}{verdict:10}{style:#}  {points:>9}  {}",
            one_line(&files(person))
        );
        text += &format!("{}\n", row.trim_end());
    }
    let concerns = class.people.iter().zip(&names).flat_map(|(person, name)| {
        (person.concerns().into_iter())
            .map(move |concern| format!("  {name}: {}\n", one_line(&concern)))
    });
    let twins = class.same_tours().into_iter().map(|(part, people)| {
        let names = words::list(people.iter().map(|it| one_line(&it.label)), "and");
        let part = (class.parts.len() > 1).then(|| format!("part {}: ", part + 1));
        format!("  {}{names}\n", part.unwrap_or_default())
    });
    for (heading, lines) in [
        ("To look at", String::from_iter(concerns)),
        ("The same path", twins.collect()),
    ] {
        if !lines.is_empty() {
            text += &format!("\n{heading}:\n{lines}");
        }
    }
    format!("{text}\n{}\n", class.tally())
}

fn files(person: &MarkedPerson) -> String {
    let (marked, others): (Vec<_>, Vec<_>) =
        person.files.iter().partition(|it| it.passed_over.is_none());
    let [marked, others] =
        [marked, others].map(|files| words::list(files.iter().map(|it| it.shown()), "and"));
    let others = (!others.is_empty()).then(|| format!("(not {others})"));
    let late = person.is_late.then(|| "(late)".into());
    let all = (!marked.is_empty())
        .then_some(marked)
        .into_iter()
        .chain(others)
        .chain(late);
    Vec::from_iter(all).join(" ")
}
