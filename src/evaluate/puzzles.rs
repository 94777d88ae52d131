//! The solutions of puzzles, and warnings: of one that has none, and one whose answer is published.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::cached::Cached;
use super::practice::is_solution;
use super::{Evidence, PracticeBoard, Results};
use crate::book::{Assertion, Book, Task};
use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::explain;
use crate::scope::Scope;
use crate::search::Answer;
use crate::tour::{Path, Tour};
use crate::words;

/// A puzzle may be meant to be hard, so its search is not left to hold up every build.
const WORK: u64 = 5_000_000;

/// A tour for each puzzle that asks for one, or a sentence on why none is shown.
pub fn solutions(
    book: &Book,
    budget: &Budget,
    cached: &Cached,
) -> IndexMap<String, Result<Tour, String>> {
    let solve = |scope| match cached.searches().decide(scope, &budget.start()) {
        Ok(Answer::Found(tour)) => Ok(tour),
        Ok(Answer::Refuted(proof)) => Err(format!("There is none. {}", explain::summary(&proof))),
        Ok(Answer::Exhausted) => Err(format!("There is none. {}", explain::EXHAUSTED)),
        Err(stop) => Err(words::sentence(&format!("undecided: {stop}"))),
    };
    let solved = book
        .puzzles
        .iter()
        .filter_map(|(id, puzzle)| match &puzzle.task {
            Task::Tour(scope) => Some((id.clone(), solve(scope))),
            _ => None,
        });
    solved.collect()
}

pub fn warnings(
    book: &Book,
    results: &Results,
    budget: &Budget,
    cached: &Cached,
) -> Vec<Diagnostic> {
    let wholes = book.puzzles.values().filter(|it| it.is_worked);
    let worked: HashSet<_> = wholes.flat_map(|it| it.task.parts()).collect();
    let mut warnings = Vec::new();
    for (id, puzzle) in &book.puzzles {
        let mut warn = |message: String, hint: &str| {
            let warning = Diagnostic::warning(message).at(puzzle.origin.span());
            warnings.push(warning.with_hint(hint));
        };
        if let Task::Tour(scope) = &puzzle.task
            && let Some(why) = obstacle(scope, budget, cached)
        {
            let hint = "check its keys; to ask whether there is a tour, use a claim with `exists`";
            warn(format!("the puzzle `{id}` has no solution ({why})"), hint);
        }
        // Nothing in a book answers the puzzle on someone's own sheet.
        let is_safe = book.hidden.has(id) || puzzle.vary.is_some();
        if is_safe || puzzle.is_worked || worked.contains(id) {
            continue;
        }
        let mut causes = causes(&puzzle.task, book, results);
        causes.retain(|(_, id)| !book.hidden.has(id));
        if !causes.is_empty() {
            let causes = causes.iter().map(|(kind, id)| format!("{kind} `{id}`"));
            let causes = words::list(causes, "and");
            warn(
                format!("the answer to the puzzle `{id}` is given away by {causes}"),
                "add `hidden: true` there, or `worked: true` here if the answer is meant to be seen",
            );
        }
    }
    warnings
}

/// Why a scope has no tour, if that is established.
fn obstacle(scope: &Scope, budget: &Budget, cached: &Cached) -> Option<String> {
    let meter = budget.start().glance(WORK);
    match cached.searches().decide(scope, &meter).ok()? {
        Answer::Found(_) => None,
        Answer::Refuted(refutation) => Some(explain::title(&refutation).to_lowercase()),
        Answer::Exhausted => Some("exhaustive search".into()),
    }
}

/// What tells an answer: the words for its kind, and its id.
type Cause<'a> = (&'static str, &'a String);

/// Whatever tells a puzzle's answer, be it hidden or not.
fn causes<'a>(task: &'a Task, book: &'a Book, results: &'a Results) -> Vec<Cause<'a>> {
    let claim = match task {
        Task::Parts(_) => return Vec::new(),
        Task::Tour(scope) => {
            let practices = practices(results, |it| it.plays(scope));
            return practices.chain(drawings(scope, book, results)).collect();
        }
        Task::Value { claim } => claim,
    };
    let statement = results.claims.get(claim).map(|it| &it.statement);
    let alike = (results.claims.iter()).filter(|(_, it)| Some(&it.statement) == statement);
    let mut causes = Vec::from_iter(alike.map(|(id, _)| ("the claim", id)));
    let assertion = &book.claims[claim].assertion;
    if let Some(asked) = asked_path(task, book, results) {
        causes.extend(tours(results, |path| {
            path.board() == asked.board() && path.squares() == asked.squares()
        }));
    }
    if let Assertion::Exists { scope, .. }
    | Assertion::StartCount { scope, .. }
    | Assertion::StartSquares { scope, .. } = assertion
    {
        causes.extend(practices(results, |it| it.plays(scope) || it.denies(scope)));
    }
    if let Assertion::Exists { scope, .. } = assertion {
        causes.extend(drawings(scope, book, results));
    }
    let mut met = HashSet::new();
    causes.retain(|(_, id)| met.insert(*id));
    causes
}

/// The things that draw one of a scope's tours.
fn drawings<'a>(scope: &Scope, book: &'a Book, results: &'a Results) -> Vec<Cause<'a>> {
    let solves = |path: &Path| is_solution(path, scope);
    let draws_one = |evidence: &Evidence| match evidence {
        Evidence::Picture { figure, .. } => figure.content.path.as_ref().is_some_and(solves),
        _ => false,
    };
    let claims = (results.claims.iter())
        .filter(|(_, claim)| claim.evidence.iter().any(draws_one))
        .map(|(id, _)| ("the example under the claim", id));
    let puzzles = (book.puzzles.iter())
        .filter(|(_, it)| asked_path(&it.task, book, results).is_some_and(solves))
        .map(|(id, _)| ("the path in the puzzle", id));
    (claims.chain(tours(results, solves)).chain(puzzles)).collect()
}

/// The path that a puzzle draws as bare numbers.
fn asked_path<'a>(task: &Task, book: &Book, results: &'a Results) -> Option<&'a Path> {
    let Task::Value { claim } = task else {
        return None;
    };
    let tour = results.tours.get(book.claims[claim].assertion.tour()?)?;
    Some(&tour.as_ref().ok()?.path)
}

fn tours(results: &Results, tells: impl Fn(&Path) -> bool) -> impl Iterator<Item = Cause<'_>> {
    (results.tours.iter())
        .filter(move |(_, tour)| tour.as_ref().is_ok_and(|it| tells(&it.path)))
        .map(|(id, _)| ("the tour", id))
}

fn practices(
    results: &Results,
    tells: impl Fn(&PracticeBoard) -> bool,
) -> impl Iterator<Item = Cause<'_>> {
    (results.practices.iter())
        .filter(move |(_, boards)| boards.iter().any(&tells))
        .map(|(id, _)| ("Show me on the practice board", id))
}
