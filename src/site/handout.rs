//! `handout`: the sheets to print, and their answers for the teacher.

use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::Templates;
use crate::class;
use crate::diagnostic::Diagnostic;
use crate::figure::{self, Content, Figure, FigureKeys};
use crate::handout::{Answer, Handout, Part, Sheet, Wording, tour_question};
use crate::scope::{Closed, Scope};
use crate::tour::Tour;
use crate::value::Value as Right;
use crate::{system, words};

#[derive(Serialize)]
struct Page<'a> {
    name: &'a str,
    parts: Vec<Question<'a>>,
}

#[derive(Default, Serialize)]
struct Question<'a> {
    title: Option<&'a str>,
    asks: Option<&'a str>,
    points: Option<String>,
    sentences: Vec<String>,
    board: Option<Grid>,
    /// Whether it leaves a line to write a value on.
    has_line: bool,
}

#[derive(Serialize)]
struct Grid {
    svg: String,
    rows: u32,
    cols: u32,
}

/// Of each answer it reads only the scope.
pub fn sheets(handout: &Handout) -> Result<String, Diagnostic> {
    render("handout-sheets.html", handout, |part, wording| {
        let (mut sentences, board) = match (&part.answer, &wording.posed) {
            (Answer::Tour { scope, .. }, _) => (
                ask_for_tour(scope, wording.is_unique, part.marking.allows_stuck),
                Some(grid(scope, None)),
            ),
            (Answer::Value(_), None) => (Vec::new(), None),
            (Answer::Value(_), Some(posed)) => {
                let form = format!("Answer as: {}", words::lower_first(&posed.form));
                let sentences = [
                    Some(posed.question.clone()),
                    posed.sameness.clone(),
                    Some(form),
                ];
                let board = (posed.numbers.clone()).map(|numbers| grid(&numbers?, None));
                (sentences.into_iter().flatten().collect(), board)
            }
        };
        let board = board.and_then(|board| board.map_err(|note| sentences.push(note)).ok());
        let points = part.marking.points.to_string();
        let unit = if points == "1" { "point" } else { "points" };
        Question {
            title: wording.title.as_deref(),
            asks: wording.asks.as_deref(),
            points: Some(format!("{points} {unit}")),
            sentences,
            board,
            has_line: wording.posed.is_some(),
        }
    })
}

pub fn answers(handout: &Handout) -> Result<String, Diagnostic> {
    render("handout-answers.html", handout, |part, wording| {
        let (sentence, board) = match &part.answer {
            Answer::Value(expected) => match &expected.value {
                Right::Truth(truth) => (if *truth { "Yes" } else { "No" }.into(), None),
                value => (value.in_words(), None),
            },
            Answer::Tour { solution: None, .. } => ("No tour was found.".into(), None),
            Answer::Tour { scope, solution } => {
                let kind = if wording.is_unique { "The only" } else { "One" };
                (
                    format!("{kind} solution"),
                    grid(scope, solution.as_ref()).ok(),
                )
            }
        };
        Question {
            sentences: vec![sentence],
            board,
            ..Question::default()
        }
    })
}

fn render<'a>(
    template: &str,
    handout: &'a Handout,
    show: impl Fn(&Part, &'a Wording) -> Question<'a> + Sync,
) -> Result<String, Diagnostic> {
    let templates =
        Templates::new(Default::default()).map_err(|mut errors| errors.swap_remove(0))?;
    let sheets = &handout.key.sheets;
    let labels = class::labels(sheets.iter().map(|sheet| &sheet.person));
    let pages: Vec<Page> =
        system::map(sheets.iter().zip(&labels), |(Sheet { parts, .. }, name)| {
            let parts = parts.iter().zip(&handout.wordings);
            let parts = parts.map(|(part, wording)| show(part, wording)).collect();
            Page { name, parts }
        });
    let context = context! {
        title => handout.title.as_deref(),
        asks => handout.asks.as_deref(),
        is_numbered => handout.is_numbered,
        is_in_parts => handout.key.is_in_parts,
        palette => Value::from_safe_string(figure::stylesheet()),
        pages => Value::from(Serde(&pages)),
    };
    templates.render(template, context)
}

/// The sentences that ask for a tour, for someone who may not know what one is.
fn ask_for_tour(scope: &Scope, is_unique: bool, allows_stuck: bool) -> Vec<String> {
    let (last, piece) = (scope.board().square_count(), scope.board().piece().noun());
    let closing = match scope.closed {
        Closed::Yes => format!(", and {last} is one move from 1"),
        Closed::No => format!(", but {last} is not one move from 1"),
        Closed::Either => String::new(),
    };
    let mut sentences = vec![tour_question(scope)];
    sentences.extend(is_unique.then(|| "There is exactly one solution.".into()));
    sentences.push(format!(
        "Number the squares from 1 to {last}, so that each is a {piece}'s move from the one before{closing}."
    ));
    sentences.extend(allows_stuck.then(|| "If no move is left, stop there.".into()));
    sentences
}

/// The board in greys, with every step that is given as a clue. The error is a note for its place.
fn grid(scope: &Scope, solution: Option<&Tour>) -> Result<Grid, String> {
    let board = scope.board();
    let ends = [(1, scope.start), (board.square_count() as u32, scope.end)];
    let mut clues = scope.rules.clues.clone();
    clues.extend(ends.into_iter().filter_map(|(step, at)| Some((step, at?))));
    let overlays = if clues.is_empty() {
        "numbers"
    } else {
        "numbers, clues"
    };
    let keys = FigureKeys {
        overlays: solution.map(|_| overlays.into()),
        mono: true,
        ..FigureKeys::default()
    };
    let design = keys.design(board, solution.is_some(), false);
    let figure = Figure {
        design: (design.and_then(|design| design.with_clues(&clues)))
            .map_err(|_| format!("The {board} cannot be drawn."))?,
        content: solution.map_or_else(
            || Content::board(board.clone()),
            |it| Content::path(it.path().clone()),
        ),
    };
    Ok(Grid {
        svg: figure.scene(&format!("The {board}")).svg_inline(),
        rows: board.rows(),
        cols: board.cols(),
    })
}

/// Whether a file is a page that was made here.
pub fn is_own(page: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&page[..page.len().min(400)]);
    head.contains(r#"<meta name="generator" content="tourbook handout">"#)
}
