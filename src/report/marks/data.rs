//! `grade --json` and `grade --csv`.

use serde::Serialize;

use crate::board::Square;
use crate::grade::{Mark, MarkedAnswer, Verdict};
use crate::report::json::names;
use crate::words::one_line;

pub const CSV_HEADER: &str = "file,answer,verdict,score,out_of,same_as,first_fault";

#[derive(Serialize)]
struct Answer<'a> {
    file: &'a str,
    answer: usize,
    same_as: Option<String>,
    #[serde(flatten)]
    result: Outcome<'a>,
}

#[derive(Serialize)]
pub struct Outcome<'a> {
    verdict: String,
    is_tour: bool,
    closed: bool,
    board: Option<String>,
    score: usize,
    out_of: usize,
    read_as: &'a str,
    #[serde(serialize_with = "names")]
    tour: &'a [Square],
    faults: Vec<Fault<'a>>,
    #[serde(flatten)]
    properties: Option<Properties>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Outcome<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    kind: &'a str,
    step: Option<u32>,
    message: &'a str,
    hint: Option<&'a str>,
}

#[derive(Serialize)]
struct Properties {
    symmetry: Vec<String>,
    row_sums: Vec<u64>,
    col_sums: Vec<u64>,
}

pub fn outcome(mark: &Mark) -> Outcome<'_> {
    let path = mark.path.as_ref();
    let faults = mark.remarks.iter().map(|remark| Fault {
        kind: remark.kind,
        step: remark.step,
        message: remark.mistake.message(),
        hint: remark.mistake.hint(),
    });
    let properties = mark
        .tour
        .as_ref()
        .filter(|_| mark.verdict == Verdict::Correct)
        .map(|tour| {
            let (row_sums, col_sums) = tour.path().sums();
            Properties {
                symmetry: tour
                    .path()
                    .symmetries()
                    .iter()
                    .map(ToString::to_string)
                    .collect(),
                row_sums,
                col_sums,
            }
        });
    Outcome {
        verdict: mark.verdict.to_string(),
        is_tour: mark.tour.is_some(),
        closed: mark.tour.as_ref().is_some_and(|tour| tour.is_closed()),
        board: path.map(|path| format!("{}x{}", path.board().rows(), path.board().cols())),
        score: mark.score,
        out_of: mark.out_of,
        read_as: &mark.read_as,
        tour: path.map_or(&[], |path| path.squares()),
        faults: faults.collect(),
        properties,
        parts: mark.parts.iter().map(outcome).collect(),
    }
}

pub fn json(entries: &[MarkedAnswer]) -> String {
    format!("{{\"answers\": {}}}\n", json_list(entries))
}

/// One answer to a line, since a tour may have millions of squares.
pub fn json_list(entries: &[MarkedAnswer]) -> String {
    let line = |entry: &MarkedAnswer| {
        let same_as = entry.same_as.map(|other| entries[other].name());
        let answer = Answer {
            file: &entry.file,
            answer: entry.number,
            same_as,
            result: outcome(&entry.mark),
        };
        serde_json::to_string(&answer).expect("an answer has only strings, numbers and lists")
    };
    format!(
        "[\n{}\n]",
        entries.iter().map(line).collect::<Vec<_>>().join(",\n")
    )
}

pub fn csv(entries: &[MarkedAnswer]) -> Vec<u8> {
    let mut table = csv::Writer::from_writer(format!("{CSV_HEADER}\n").into_bytes());
    for MarkedAnswer {
        file,
        number,
        mark,
        same_as,
        ..
    } in entries
    {
        let same_as = same_as
            .map(|other| entries[other].name())
            .unwrap_or_default();
        let first_fault = mark
            .remarks
            .first()
            .map_or("", |remark| remark.mistake.message());
        let row = (
            inert(file),
            number,
            mark.verdict.to_string(),
            mark.score,
            mark.out_of,
            inert(&same_as),
            inert(first_fault),
        );
        table
            .serialize(row)
            .expect("rows of one length can be written to memory");
    }
    table.into_inner().expect("memory can be flushed")
}

/// Text that a spreadsheet will not run, even one that splits cells at semicolons or tabs.
pub fn inert(text: &str) -> String {
    let mut safe = String::new();
    let mut may_start_a_cell = true;
    for letter in one_line(text).chars() {
        if may_start_a_cell && "=+-@".contains(letter) {
            safe.push('\'');
        }
        may_start_a_cell = letter == ';' || (may_start_a_cell && matches!(letter, ' ' | '"'));
        safe.push(letter);
    }
    safe
}
