//! `grade --json` and `grade --csv`.

use serde::Serialize;

use crate::grade::{MarkedAnswer, Outcome, outcome};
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
