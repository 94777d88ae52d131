//! What `solve` prints. It is streamed, since a tour may have 25 million squares.

use std::io::{self, Write};

use serde::Serialize;

use crate::board::Square;
use crate::evaluate::FamilyAnswer;
use crate::tour::Tour;
use crate::{notation, words};

const LINE_WIDTH: usize = 90;

pub enum Solution {
    Found(Tour),
    Impossible {
        statement: String,
        method: &'static str,
        explanation: String,
    },
    Family(Box<FamilyAnswer>),
    Undecided(String),
}

#[derive(Default, Serialize)]
struct Json<'a> {
    result: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statement: Option<&'a str>,
    method: Option<&'a str>,
    explanation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<bool>,
    #[serde(
        skip_serializing_if = "<[_]>::is_empty",
        serialize_with = "crate::notation::names"
    )]
    tour: &'a [Square],
}

fn heading(tour: &Tour) -> String {
    let (board, closing) = (tour.board(), words::closing(tour.is_closed()));
    format!(
        "This {}'s tour of the {} {} runs from {} to {}{}, and {closing}.",
        board.piece().noun(),
        board.size(),
        board.wrap().noun(),
        tour.start(),
        tour.end(),
        board.piece().choice_of_leaps()
    )
}

impl Solution {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let found;
        let json = match self {
            Self::Found(tour) => {
                found = heading(tour);
                Json {
                    result: "found",
                    method: Some("example"),
                    explanation: &found,
                    closed: Some(tour.is_closed()),
                    tour: tour.squares(),
                    ..Json::default()
                }
            }
            Self::Impossible {
                statement,
                method,
                explanation,
            } => Json {
                result: "impossible",
                statement: Some(statement),
                method: Some(method),
                explanation,
                ..Json::default()
            },
            Self::Family(answer) => Json {
                result: "family",
                n: answer.sizes.as_ref().map(ToString::to_string),
                statement: Some(&answer.theorem),
                method: Some(answer.method),
                explanation: &answer.explanation,
                ..Json::default()
            },
            Self::Undecided(reason) => Json {
                result: "undecided",
                explanation: reason,
                ..Json::default()
            },
        };
        Ok(serde_json::to_writer(out, &json)?)
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (headline, method, explanation) = match self {
            Self::Found(tour) => {
                writeln!(out, "{}\n", heading(tour))?;
                return notation::write_grid(tour.path(), out);
            }
            Self::Undecided(reason) => {
                return writeln!(out, "{}", wrapped(&format!("Undecided. {reason}")));
            }
            Self::Impossible {
                statement,
                method,
                explanation,
            } => (format!("Impossible. {statement}"), method, explanation),
            Self::Family(answer) => (answer.theorem.clone(), &answer.method, &answer.explanation),
        };
        writeln!(
            out,
            "{}\n\n{}\n\nMethod: {method}",
            wrapped(&headline),
            wrapped(explanation)
        )
    }
}

pub(super) fn wrapped(text: &str) -> String {
    let (mut lines, mut width) = (String::new(), 0);
    for word in text.split(' ') {
        let length = word.chars().count();
        if width > 0 {
            let fits = width + length < LINE_WIDTH;
            lines.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        lines += word;
        width += length;
    }
    lines
}
