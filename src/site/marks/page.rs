//! What a page to send back says of an answer.

use serde::Serialize;

use super::Asked;
use crate::class::MarkedPerson;
use crate::figure::Figure;
use crate::grade::{Mark, MarkedAnswer, Points, Remark, Verdict};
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
        Verdict::Wrong if mark.is_empty() => "not answered",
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

pub fn outcome_of_person(person: &MarkedPerson) -> &'static str {
    let has = |verdict| person.parts.iter().any(|part| part.mark.verdict == verdict);
    match (
        has(Verdict::Correct),
        has(Verdict::Wrong),
        has(Verdict::Unreadable),
    ) {
        (false, false, false) => "missing",
        (false, false, true) => "unreadable",
        (_, _, true) => "partly read",
        (true, false, _) => "correct",
        (false, true, _) if person.points() == Some(Points::ZERO) => "wrong",
        (_, true, _) => "partly correct",
    }
}

/// `6/7`, or nothing.
pub fn points_of_person(person: &MarkedPerson) -> String {
    (person.points().map(|it| format!("{it}/{}", person.out_of))).unwrap_or_default()
}

pub fn first_fault(person: &MarkedPerson) -> String {
    let mut wrong = (1..)
        .zip(&person.parts)
        .filter(|(_, it)| it.mark.verdict == Verdict::Wrong);
    let fault = wrong.next().map(|(number, part)| match person.parts.len() {
        1 => sentence(part.mark.remarks[0].mistake.message()),
        _ => format!("Part {number}: {}.", part.mark.remarks[0].mistake),
    });
    fault.unwrap_or_default()
}

pub fn cards_of_person(person: &MarkedPerson, asked: &Asked) -> Vec<Card> {
    let in_words = |points: Option<Points>, out_of| match points {
        Some(points) if out_of == Points::ONE => format!("{points} of 1 point"),
        Some(points) => format!("{points} of {out_of} points"),
        None => "Not marked yet".into(),
    };
    let is_in_parts = person.parts.len() > 1;
    let whole = is_in_parts.then(|| Card {
        outcome: outcome_of_person(person),
        score: Some(in_words(person.points(), person.out_of)),
        ..Card::default()
    });
    let parts = person.parts.iter().enumerate().map(|(index, part)| {
        let heading = is_in_parts.then(|| format!("Part {}", index + 1));
        let card = card(heading.unwrap_or_default(), &part.mark);
        let squares = card
            .score
            .iter()
            .filter(|_| part.mark.verdict == Verdict::Wrong)
            .cloned();
        let score = Vec::from_iter(squares.chain([in_words(part.points, part.out_of)]));
        Card {
            question: asked.parts.get(index).cloned(),
            score: Some(score.join(" · ")),
            ..card
        }
    });
    whole.into_iter().chain(parts).collect()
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
