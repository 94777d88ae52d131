//! A puzzle as a block of a page. It is made from the book and its tours, never from a verdict.

use super::items::fact;
use super::model::{Puzzle, Question};
use super::picture::Picture;
use super::plan::Plan;
use super::play;
use crate::book::{Assertion, Task};
use crate::evaluate;
use crate::figure::{Figure, FigureKeys, Ground};
use crate::scope::Scope;
use crate::tour::Path;
use crate::words;

const TOUR_FORM: &str =
    "A grid of step numbers, or the squares in order. The bottom left one is a1.";

pub fn puzzle(plan: &Plan, id: &str, anchor: Option<String>) -> Puzzle {
    let (book, item) = (plan.book, &plan.book.puzzles[id]);
    let part = |(id, number): (&String, u32)| {
        let label = Some(format!("Part {number}"));
        match book.puzzles.get(id) {
            Some(part) => Question {
                label: label.clone(),
                title: part.title.clone(),
                asks: part.asks.clone(),
                ..question(plan, id, label.as_deref())
            },
            None => Question {
                label,
                facts: vec![fact("Question", "This part is not published.")],
                ..Question::default()
            },
        }
    };
    let (questions, labelling) = match &item.task {
        Task::Parts(parts) => (
            parts.iter().zip(1..).map(part).collect(),
            Some("Start each answer on a new line, after its label: “Part 1:”. Reasoning may follow it, and is not marked.".into()),
        ),
        _ => (vec![question(plan, id, None)], None),
    };
    Puzzle {
        id: id.into(),
        anchor,
        title: item.title.clone(),
        asks: item.asks.clone(),
        questions,
        labelling,
    }
}

fn question(plan: &Plan, id: &str, label: Option<&str>) -> Question {
    let book = plan.book;
    let ground = |tour: &str| plan.results.tours.get(tour)?.as_ref().ok();
    let asked = evaluate::question(book, id, &|tour| Some(ground(tour)?.board.clone()));
    let mut facts = vec![fact("Question", asked)];
    let mut picture = None;
    match &book.puzzles[id].task {
        Task::Tour(scope) => {
            facts.push(fact("Answer as", TOUR_FORM));
            picture =
                Some(board(scope, id.into()).map(|it| it.playing(play::puzzle(scope, label))));
        }
        Task::Value { claim } => {
            let assertion = book.posed(claim);
            facts.extend(sameness(assertion).map(|it| fact("Counting", it)));
            facts.push(fact("Answer as", form(assertion)));
            let path = assertion
                .tour()
                .and_then(|tour| ground(tour)?.path.as_ref());
            picture = path.map(|path| steps(path, id.into()));
        }
        Task::Parts(_) => {}
    }
    let picture = picture.transpose().unwrap_or_else(|note| {
        facts.push(fact("Picture", note));
        None
    });
    Question {
        facts,
        picture,
        ..Question::default()
    }
}

/// The empty board, with the ends and clues that are given.
fn board(scope: &Scope, name: String) -> Result<Picture, String> {
    let ends = match (scope.start, scope.end) {
        (start, end) if start == end => vec![(start, "both")],
        (start, end) => vec![(start, "start"), (end, "end")],
    };
    let labels: Vec<_> = (ends.into_iter())
        .filter_map(|(square, label)| Some((square?.to_string(), label.to_owned())))
        .collect();
    let squares = Vec::from_iter(labels.iter().map(|(square, _)| square.as_str()));
    let keys = FigureKeys {
        mark: (!squares.is_empty()).then(|| squares.join(", ")),
        labels,
        ..FigureKeys::default()
    };
    let design = keys.design(scope.board(), false, false);
    let design = design.and_then(|design| design.with_clues(&scope.rules.clues));
    let figure = Figure {
        design: design.map_err(|_| format!("The {} cannot be drawn.", scope.board()))?,
        ground: Ground::board(scope.board().clone()),
    };
    Picture::figure(name, &format!("The {}", scope.board()), &figure)
}

/// A path as bare numbers, since its usual picture marks its faults and whether it closes.
fn steps(path: &Path, name: String) -> Result<Picture, String> {
    let mut scope = Scope::new(path.board().clone());
    for (index, &square) in path.squares().iter().enumerate() {
        if !path.board().contains(square) {
            return Err("The path cannot be drawn here.".into());
        }
        scope.rules.clues.push((path.number(index), square));
    }
    board(&scope, name)
}

fn sameness(assertion: &Assertion) -> Option<String> {
    let clause = match assertion {
        Assertion::Count {
            scope, counting, ..
        } => scope.sameness(*counting),
        Assertion::CountForEach {
            family, counting, ..
        } => family.least().sameness(*counting),
        _ => return None,
    };
    Some(format!("Two tours are the same {clause}."))
}

/// The examples are the same for every puzzle, so they hint at nothing.
fn form(assertion: &Assertion) -> String {
    let form = match assertion {
        Assertion::Exists { .. } | Assertion::Fits { .. } | Assertion::Holds { .. } => "Yes or no.",
        Assertion::Equals { equals, .. } if equals.places() > 0 => {
            return format!(
                "A number, to {}.",
                words::counted(equals.places(), "decimal place")
            );
        }
        Assertion::ExistsForEach { .. } => {
            "A set of N, such as “odd N”, “N = 7 or N >= 9”, “all N except 7” or “none”."
        }
        Assertion::CountForEach { .. } => "A line for each N: that N, a colon and the count.",
        Assertion::StartSquares { .. } => {
            "A list of squares, or “none”. The bottom left one is a1."
        }
        _ => "A whole number.",
    };
    form.into()
}
