//! A puzzle as a block of a page. What it shows is made from the question, never from a verdict.

use super::model::{Puzzle, PuzzlePart, fact};
use super::picture::Picture;
use super::plan::SitePlan;
use super::play;
use crate::book::{Task, Vary};
use crate::figure::{Content, Figure, FigureKeys, Overlay};
use crate::scope::Scope;
use crate::tour::Tour;

pub fn puzzle(plan: &SitePlan, id: &str, anchor: Option<String>) -> Puzzle {
    let (book, item) = (plan.book, &plan.book.puzzles[id]);
    let part = |(id, number): (&String, u32)| {
        let label = Some(format!("Part {number}"));
        match book.puzzles.get(id) {
            Some(part) => PuzzlePart {
                label: label.clone(),
                title: part.title.clone(),
                asks: part.asks.clone(),
                ..question(plan, id, label.as_deref())
            },
            None => PuzzlePart {
                label,
                facts: vec![fact("Question", "This part is not published.")],
                ..PuzzlePart::default()
            },
        }
    };
    let (questions, labelling) = match &item.task {
        Task::Parts(parts) => (
            parts.iter().zip(1..).map(part).collect(),
            Some("To hand in your answers, start each on a new line, after its label: “Part 1:”. Reasoning may follow it, and is not marked.".into()),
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

fn question(plan: &SitePlan, id: &str, label: Option<&str>) -> PuzzlePart {
    let posed = &plan.results.questions[id];
    let mut facts = vec![fact("Question", &posed.question)];
    facts.extend(posed.sameness.iter().map(|it| fact("Counting", it)));
    facts.push(fact("Answer as", &posed.form));
    let item = &plan.book.puzzles[id];
    facts.extend(item.vary.map(|vary| match vary {
        Vary::Clues(_) => fact("On paper", "Each person's sheet gives clues of its own."),
        Vary::Start => fact("On paper", "Each person's sheet gives a start of its own."),
    }));
    let marking = play::puzzle::question(plan, id, label);
    let picture = match &item.task {
        Task::Tour(scope) => {
            let task = (marking.as_ref().ok()).and_then(|it| play::puzzle::task(scope, it));
            Some(board(scope, id.into()).map(|it| it.playing(task)))
        }
        _ => (posed.numbers.clone()).map(|numbers| board(&numbers?, id.into())),
    };
    let picture = picture.transpose().unwrap_or_else(|note| {
        facts.push(fact("Picture", note));
        None
    });
    let solution = match (&item.task, plan.results.solutions.get(id)) {
        (Task::Tour(scope), Some(tour)) => (tour.clone())
            .and_then(|tour| solution(scope, &tour, format!("{id}.solution")))
            .map_err(|note| facts.push(fact("Solution", note)))
            .ok(),
        _ => None,
    };
    PuzzlePart {
        facts,
        picture,
        solution,
        marking: marking.as_ref().ok().map(ToString::to_string),
        unmarked: marking.err(),
        ..PuzzlePart::default()
    }
}

/// The usual picture of a tour, with the puzzle's clues picked out.
fn solution(scope: &Scope, tour: &Tour, name: String) -> Result<Picture, String> {
    let mut figure = Figure::of_path(tour.path().clone());
    let mut clued = figure.design.clone();
    clued.overlays.insert(Overlay::Clues);
    figure.design = (clued.with_clues(&scope.rules.clues)).unwrap_or(figure.design);
    Picture::figure(name, "A solution", &figure)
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
        content: Content::board(scope.board().clone()),
    };
    Picture::figure(name, &format!("The {}", scope.board()), &figure)
}
