//! The index of a report. Its rows are kept beside it, so that a later run can add to them.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{Asked, Sender, page};
use crate::class::MarkedPerson;
use crate::grade::MarkedAnswer;
use crate::site::Files;
use crate::words::{self, sentence};

const INDEX: &str = "index.html";
const ROWS: &str = ".tourbook-marks.json";
/// The outcome of a page whose row is lost.
const UNKNOWN: &str = "not listed";

/// The rows of each page.
pub struct Index(BTreeMap<String, Vec<Row>>);

#[derive(Default, Deserialize, Serialize)]
struct Row {
    name: String,
    question: Option<String>,
    outcome: String,
    score: String,
    first_fault: String,
    /// Of its path, to find the same one in the answers of any run.
    fingerprint: Option<String>,
    #[serde(skip)]
    is_new: bool,
}

#[derive(Serialize)]
pub struct ShownRow<'a> {
    pub page: &'a str,
    row: &'a Row,
    notes: Vec<String>,
}

fn question(asked: &Asked) -> String {
    let all = [&asked.whole].into_iter().chain(&asked.parts);
    Vec::from_iter(all.map(String::as_str))
        .join(" ")
        .trim()
        .into()
}

impl Index {
    /// The index of the pages that are still in a report.
    pub fn of(files: &Files) -> Self {
        let stored = files
            .get(ROWS)
            .and_then(|it| serde_json::from_slice(it).ok());
        let mut stored: BTreeMap<String, Vec<Row>> = stored.unwrap_or_default();
        let pages = files
            .keys()
            .filter(|it| it.ends_with(".html") && *it != INDEX);
        let rows = |page: &String| {
            let bare = || Row {
                name: page.clone(),
                outcome: UNKNOWN.into(),
                ..Row::default()
            };
            (
                page.clone(),
                stored.remove(page).unwrap_or_else(|| vec![bare()]),
            )
        };
        Self(pages.map(rows).collect())
    }

    pub fn put(&mut self, sender: &Sender, entries: &[MarkedAnswer], asked: &Asked) {
        let row = |entry: &MarkedAnswer| {
            let mark = &entry.mark;
            let score = mark
                .was_read()
                .then(|| format!("{}/{}", mark.score, mark.out_of));
            let fault = mark
                .remarks
                .first()
                .map(|it| sentence(it.mistake.message()));
            Row {
                name: entry.name_from(&sender.name),
                question: Some(question(asked)),
                outcome: page::outcome(mark).into(),
                score: score.unwrap_or_default(),
                first_fault: fault.unwrap_or_default(),
                fingerprint: mark.fingerprint().map(|print| format!("{print:x}")),
                is_new: true,
            }
        };
        (self.0).insert(sender.page.clone(), entries.iter().map(row).collect());
    }

    pub fn put_person(&mut self, sender: &Sender, person: &MarkedPerson, asked: &Asked) {
        let row = Row {
            name: person.label.clone(),
            question: Some(question(asked)),
            outcome: page::outcome_of_person(person).into(),
            score: page::points_of_person(person),
            first_fault: page::first_fault(person),
            fingerprint: (person.parts.iter())
                .find_map(|part| Some(format!("{:x}", part.fingerprint?))),
            is_new: true,
        };
        self.0.insert(sender.page.clone(), vec![row]);
    }

    pub fn page_count(&self) -> usize {
        self.0.len()
    }

    /// In order of name.
    pub fn rows(&self, asked: &Asked) -> Vec<ShownRow<'_>> {
        let rows = (self.0.iter()).flat_map(|(page, rows)| rows.iter().map(move |row| (page, row)));
        let mut rows = Vec::from_iter(rows);
        rows.sort_by(|(_, one), (_, other)| alphanumeric_sort::compare_str(&one.name, &other.name));
        let mut alike: HashMap<&String, Vec<&Row>> = HashMap::new();
        for (_, row) in &rows {
            if let Some(print) = &row.fingerprint {
                alike.entry(print).or_default().push(row);
            }
        }
        let question = question(asked);
        let notes = |row: &Row| {
            let alike = row.fingerprint.as_ref().map_or(&[][..], |it| &alike[it]);
            let twin = alike.iter().find(|other| !std::ptr::eq(**other, row));
            let age = (!row.is_new).then(|| match &row.question {
                Some(then) if *then != question && !then.is_empty() => {
                    format!("Marked earlier, for another question. {then}")
                }
                Some(then) if *then != question => "Marked earlier, with no board given.".into(),
                _ => "Marked earlier.".into(),
            });
            let twin = twin.map(|twin| format!("The same path as {}.", twin.name));
            twin.into_iter().chain(age).collect()
        };
        let shown = rows.into_iter().map(|(page, row)| ShownRow {
            page,
            row,
            notes: notes(row),
        });
        shown.collect()
    }

    /// `12 correct and 3 wrong.`
    pub fn tally(&self) -> String {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for row in self.0.values().flatten() {
            *counts.entry(&row.outcome).or_default() += 1;
        }
        let count = |(outcome, count)| format!("{} {outcome}", words::grouped(count));
        sentence(&words::list(counts.into_iter().map(count), "and"))
    }

    pub fn files(&self, listing: String) -> [(String, Vec<u8>); 2] {
        let rows = serde_json::to_vec_pretty(&self.0).expect("a row has only strings");
        [(INDEX.into(), listing.into()), (ROWS.into(), rows)]
    }
}
