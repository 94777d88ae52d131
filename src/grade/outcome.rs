//! A mark as JSON, for `grade --json` and for pages alike.

use serde::Serialize;

use super::{Mark, Verdict};
use crate::board::Square;
use crate::notation::names;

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
        board: path.map(|path| path.board().typed_size()),
        score: mark.score,
        out_of: mark.out_of,
        read_as: &mark.read_as,
        tour: path.map_or(&[], |path| path.squares()),
        faults: faults.collect(),
        properties,
        parts: mark.parts.iter().map(outcome).collect(),
    }
}
