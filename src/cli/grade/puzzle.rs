//! A book's puzzle as a question to mark against.

use std::path::Path;

use crate::book::{Book, PuzzleItem, Task, inline};
use crate::budget::Budget;
use crate::cache::Cache;
use crate::cli::Refusal;
use crate::cli::flags::BudgetFlags;
use crate::cli::terminal;
use crate::cli::terminal::Watch;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Cached, Verdict};
use crate::grade::{AnswerKey, Expected, Points, Rules};
use crate::notation::Coords;
use crate::site::marks::Asked;
use crate::words;

/// The answer key, the puzzle in words, and its book.
pub fn question(
    book: &Path,
    id: &str,
    coords: Option<Coords>,
    budget: &BudgetFlags,
) -> Result<(AnswerKey, Asked, Book), Refusal> {
    let watch = Watch::start();
    let budget = budget.budget(&watch);
    let cached = Cached::new(book, Cache::of_user())?;
    let book = evaluate::load(book, &budget, &cached)?;
    let puzzle = named(&book, id)?;
    let question = answer_key(puzzle, &book, coords, &budget, &cached);
    let board_of = |tour: &str| {
        Some(
            evaluate::draw_tour(&book, tour, &budget, &cached)
                .ok()?
                .board,
        )
    };
    let formal = |id: &str| evaluate::question(&book, id, &board_of);
    let own_words = (puzzle.asks.as_deref().or(puzzle.title.as_deref())).map(inline::plain);
    let asked = match &puzzle.task {
        Task::Parts(ids) => {
            let part = |id: &String| {
                (book.puzzles[id].asks.as_deref()).map_or_else(|| formal(id), inline::plain)
            };
            Asked {
                whole: own_words.unwrap_or_default(),
                parts: ids.iter().map(part).collect(),
            }
        }
        _ => Asked {
            whole: own_words.unwrap_or_else(|| formal(id)),
            parts: Vec::new(),
        },
    };
    watch.finish();
    Ok((question?, asked, book))
}

pub fn named<'a>(book: &'a Book, id: &str) -> Result<&'a PuzzleItem, Diagnostic> {
    book.puzzles.get(id).ok_or_else(|| {
        let hint = match book.puzzles.is_empty() {
            true => "the book has no `puzzles`".into(),
            false => words::choices(id, book.puzzles.keys().map(String::as_str)),
        };
        Diagnostic::error(format!("there is no puzzle `{id}`")).with_hint(hint)
    })
}

fn answer_key(
    puzzle: &PuzzleItem,
    book: &Book,
    coords: Option<Coords>,
    budget: &Budget,
    cached: &Cached,
) -> Result<AnswerKey, Diagnostic> {
    // Any tour of the board would pass for the one that a person's own clues ask for.
    if puzzle.vary.is_some() {
        return Err(Diagnostic::error("this puzzle is another on every sheet")
            .at(puzzle.origin.key("vary").span())
            .with_hint("mark it with `--class --key`, and the `key.json` that `handout` wrote"));
    }
    Ok(match &puzzle.task {
        Task::Tour(scope) => AnswerKey::Tour(Box::new(
            Rules::of_scope(scope.clone(), coords).with_marking(puzzle.marking),
        )),
        Task::Value { claim } => AnswerKey::Value(Box::new(expected(
            book,
            claim,
            puzzle.marking.points,
            budget,
            cached,
        )?)),
        Task::Parts(ids) => {
            let parts = ids
                .iter()
                .map(|id| answer_key(&book.puzzles[id], book, coords, budget, cached));
            AnswerKey::Parts(parts.collect::<Result<_, _>>()?)
        }
    })
}

pub fn expected(
    book: &Book,
    id: &str,
    points: Points,
    budget: &Budget,
    cached: &Cached,
) -> Result<Expected, Diagnostic> {
    let (claim, result) = (
        &book.claims[id],
        evaluate::check_claim(book, id, budget, cached)?,
    );
    let refusal = || {
        Diagnostic::error(format!(
            "the puzzle cannot be graded, since its claim `{id}` is {}",
            result.verdict
        ))
        .at(claim.origin.span())
        .with_hint(&result.detail)
    };
    let expected = evaluate::expected(&claim.assertion, &result, points).ok_or_else(refusal)?;
    if result.verdict == Verdict::Recorded {
        let warning =
            Diagnostic::warning(format!("the marks for `{id}` rest on its recorded result"));
        terminal::diagnose(&[warning.with_hint("`tourbook check --recheck` computes it afresh")]);
    }
    Ok(expected)
}
