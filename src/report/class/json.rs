//! `grade --class --json`.

use serde::Serialize;

use crate::class::{MarkedClass, MarkedPerson, Person};
use crate::grade::{MarkedAnswer, Points};
use crate::grade::{Outcome, outcome};
use crate::report::marks;

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    person: Person,
    verdict: String,
    points: Option<Points>,
    out_of: Points,
    late: bool,
    parts: Vec<Part<'a>>,
    files: Vec<&'a str>,
    marked: Vec<&'a str>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Part<'a> {
    name: &'a str,
    verdict: String,
    points: Option<Points>,
    out_of: Points,
    answer: Outcome<'a>,
}

/// One person to a line.
pub fn json(class: &MarkedClass, answers: &[MarkedAnswer]) -> String {
    let line = |marked: &MarkedPerson| {
        let parts = marked
            .parts
            .iter()
            .zip(&class.parts)
            .map(|(part, name)| Part {
                name,
                verdict: part.mark.verdict.to_string(),
                points: part.points,
                out_of: part.out_of,
                answer: outcome(&part.mark),
            });
        written(&Entry {
            person: Person {
                name: marked.label.clone(),
                ..marked.person.clone()
            },
            verdict: marked.verdict().to_string(),
            points: marked.points(),
            out_of: marked.out_of,
            late: marked.is_late,
            parts: parts.collect(),
            files: marked.files.iter().map(|file| &*file.path).collect(),
            marked: marked.marked_files().map(|file| &*file.path).collect(),
            notes: marked.concerns(),
        })
    };
    format!(
        "{{\"layouts\": {},\n\"people\": [\n{}\n],\n\"answers\": {}}}\n",
        written(&class.layouts),
        Vec::from_iter(class.people.iter().map(line)).join(",\n"),
        marks::json_list(answers)
    )
}

fn written(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("marks have only strings, numbers and lists")
}
