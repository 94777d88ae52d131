//! `grade --report`: an index for the marker, and for each file a page to send back.

use std::collections::HashSet;

use minijinja::value::Serde;
use minijinja::{Value, context};
use rayon::prelude::*;
use serde::Serialize;

use super::picture::Picture;
use super::{Files, Templates};
use crate::diagnostic::Diagnostic;
use crate::figure::Figure;
use crate::grade::{self, Entry, Mark, Verdict};
use crate::words::sentence;

const LONGEST_NAME: usize = 80;

#[derive(Serialize)]
struct Card {
    heading: String,
    verdict: String,
    score: Option<String>,
    read_as: Option<String>,
    remarks: Vec<(String, Option<String>)>,
    properties: Vec<String>,
    picture: Option<Picture>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    page: String,
    verdict: String,
    score: String,
    first_fault: String,
    same_as: Option<String>,
}

/// Each page has its style inside it and names no other answer. `question` may be empty.
pub fn marks(entries: &[Entry], question: &str) -> Result<Files, Diagnostic> {
    let templates =
        Templates::new(Default::default()).map_err(|mut errors| errors.swap_remove(0))?;
    let style = Value::from_safe_string(templates.stylesheet());
    let files: Vec<&[Entry]> = entries.chunk_by(|_, next| next.number > 1).collect();
    let names = page_names(&files);
    let page = |(answers, name): (&&[Entry], &String)| {
        let cards: Vec<Card> = answers.iter().flat_map(cards).collect();
        let title = base_name(&answers[0].file);
        let context = context! { title, question, style => style.clone(), cards => Value::from(Serde(&cards)) };
        Ok((
            name.clone(),
            templates.render("marks-page.html", context)?.into(),
        ))
    };
    let mut pages: Files = files
        .par_iter()
        .zip(&names)
        .map(page)
        .collect::<Result<_, Diagnostic>>()?;
    let rows = files
        .iter()
        .zip(&names)
        .flat_map(|(answers, page)| answers.iter().map(move |entry| row(entry, page, entries)));
    let rows = Value::from(Serde(&rows.collect::<Vec<_>>()));
    let context = context! { title => "Marks", question, style, rows, tally => sentence(&grade::tally(entries)) };
    pages.insert(
        "index.html".into(),
        templates.render("marks-index.html", context)?.into(),
    );
    Ok(pages)
}

fn base_name(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

/// Plain names that differ even on a disk that ignores letter case.
fn page_names(files: &[&[Entry]]) -> Vec<String> {
    let mut taken = HashSet::from(["index".to_owned()]);
    let name = |(place, answers): (usize, &&[Entry])| {
        let file = base_name(&answers[0].file).to_lowercase();
        let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        let words: Vec<&str> = stem
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut name: String = if words.is_empty() {
            "answer".into()
        } else {
            words.join("-").chars().take(LONGEST_NAME).collect()
        };
        while !taken.insert(name.clone()) {
            name += &format!("-{}", place + 1);
        }
        name + ".html"
    };
    files.iter().enumerate().map(name).collect()
}

fn row(entry: &Entry, page: &str, entries: &[Entry]) -> Row {
    let mark = &entry.mark;
    Row {
        name: entry.name(),
        page: page.into(),
        verdict: mark.verdict.to_string(),
        score: format!("{}/{}", mark.score, mark.out_of),
        first_fault: mark
            .remarks
            .first()
            .map(|remark| sentence(remark.mistake.message()))
            .unwrap_or_default(),
        same_as: entry.same_as.map(|other| entries[other].name()),
    }
}

fn cards(entry: &Entry) -> Vec<Card> {
    let heading = if entry.siblings > 1 {
        format!("Tour {}", entry.number)
    } else {
        String::new()
    };
    let mut whole = card(heading, &entry.mark);
    if !entry.mark.parts.is_empty() {
        (whole.remarks, whole.read_as) = (Vec::new(), None);
    }
    let parts = (1..)
        .zip(&entry.mark.parts)
        .map(|(number, part)| card(format!("Part {number}"), part));
    [whole].into_iter().chain(parts).collect()
}

fn card(heading: String, mark: &Mark) -> Card {
    let alt = if mark.verdict == Verdict::Correct {
        "The tour"
    } else {
        "The answer, with its faults marked"
    };
    let picture = mark
        .path
        .clone()
        .and_then(|path| Picture::figure(String::new(), alt, &Figure::of_path(path)).ok());
    let remark = |remark: &grade::Remark| {
        (
            sentence(remark.mistake.message()),
            remark.mistake.hint().map(sentence),
        )
    };
    Card {
        heading,
        verdict: mark.verdict.to_string(),
        score: mark.was_read().then(|| mark.score_in_words()),
        read_as: mark
            .was_read()
            .then(|| format!("Read as {}.", mark.read_as)),
        remarks: mark.remarks.iter().map(remark).collect(),
        properties: mark
            .properties()
            .iter()
            .map(|property| sentence(property))
            .collect(),
        picture,
    }
}
