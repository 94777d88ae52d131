//! What a page to send back says of an answer.

use serde::Serialize;

use super::Asked;
use crate::figure::Figure;
use crate::grade::{Mark, MarkedAnswer, Remark, Verdict};
use crate::site::picture::Picture;
use crate::words::sentence;

#[derive(Default, Serialize)]
pub struct Card {
    heading: String,
    question: Option<String>,
    outcome: &'static str,
    score: Option<String>,
    remarks: Vec<(String, Option<String>)>,
    properties: Vec<String>,
    /// How to read the picture and the score, and how the answer was read.
    notes: Vec<String>,
    picture: Option<Picture>,
}

/// The verdict as a person should hear it: two right parts of three are not plain "wrong".
pub fn outcome(mark: &Mark) -> &'static str {
    match mark.verdict {
        Verdict::Correct => "correct",
        Verdict::Unreadable if !mark.parts.is_empty() && mark.score > 0 => "partly read",
        Verdict::Unreadable => "unreadable",
        Verdict::Wrong if !mark.parts.is_empty() && mark.score > 0 => "partly correct",
        Verdict::Wrong if !mark.was_read() => "not answered",
        Verdict::Wrong => "wrong",
    }
}

pub fn cards(entry: &MarkedAnswer, asked: &Asked) -> Vec<Card> {
    let mark = &entry.mark;
    if mark.parts.is_empty() {
        let heading = (entry.siblings > 1).then(|| format!("Tour {}", entry.number));
        return vec![card(heading.unwrap_or_default(), mark)];
    }
    let whole = Card {
        outcome: outcome(mark),
        score: Some(mark.score_in_words() + " correct"),
        ..Card::default()
    };
    let part = |(index, part): (usize, &Mark)| Card {
        question: asked.parts.get(index).cloned(),
        ..card(format!("Part {}", index + 1), part)
    };
    let parts = mark.parts.iter().enumerate().map(part);
    [whole].into_iter().chain(parts).collect()
}

fn card(heading: String, mark: &Mark) -> Card {
    let alt = match mark.verdict {
        Verdict::Correct => "The tour",
        _ => "The answer, with its faults marked",
    };
    let figure = (mark.path.clone()).map(|path| Figure::of_answer(path, mark.blame.clone()));
    let picture = figure.and_then(|figure| Picture::figure(String::new(), alt, &figure).ok());
    let remark = |Remark { mistake, .. }: &Remark| {
        (sentence(mistake.message()), mistake.hint().map(sentence))
    };
    let key = |is_drawn: bool, key: &str| (is_drawn && picture.is_some()).then(|| key.to_owned());
    let notes = [
        key(
            !mark.blame.wanted.is_empty(),
            "a blue tile is where the step in its corner belongs",
        ),
        key(
            !mark.blame.moves.is_empty(),
            "the red moves have no counterpart under the symmetry",
        ),
        mark.score_reason().map(str::to_owned),
        mark.was_read().then(|| format!("read as {}", mark.read_as)),
    ];
    Card {
        heading,
        question: None,
        outcome: outcome(mark),
        score: mark.path.is_some().then(|| mark.score_in_words()),
        remarks: mark.remarks.iter().map(remark).collect(),
        properties: mark.properties().iter().map(|it| sentence(it)).collect(),
        notes: notes.iter().flatten().map(|it| sentence(it)).collect(),
        picture,
    }
}
