//! Warnings about puzzles: one that has no solution, and one whose answer the book publishes.

use super::items::path_of;
use super::kept::Kept;
use super::{Evidence, Results};
use crate::book::{Book, Task};
use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::explain;
use crate::scope::Scope;
use crate::search::Answer;
use crate::tour::{Path, Tour};
use crate::words;

/// A puzzle may be meant to be hard, so its search is not left to hold up every build.
const WORK: u64 = 5_000_000;

pub fn warnings(book: &Book, results: &Results, budget: &Budget, kept: &Kept) -> Vec<Diagnostic> {
    let wholes = book.puzzles.values().filter(|it| it.is_worked);
    let worked = Vec::from_iter(wholes.flat_map(|it| it.task.parts()));
    let mut warnings = Vec::new();
    for (id, puzzle) in &book.puzzles {
        let mut warn = |message: String, hint: &str| {
            let warning = Diagnostic::warning(message).at(puzzle.origin.span());
            warnings.push(warning.with_hint(hint));
        };
        if let Task::Tour(scope) = &puzzle.task
            && let Some(why) = obstacle(scope, budget, kept)
        {
            let hint = "check its keys; to ask whether there is a tour, use a claim with `exists`";
            warn(format!("the puzzle `{id}` has no solution ({why})"), hint);
        }
        if book.hidden.has(id) || puzzle.is_worked || worked.contains(&id) {
            continue;
        }
        let causes = match &puzzle.task {
            Task::Tour(scope) => solutions_shown(scope, book, results),
            Task::Value { claim } => value_shown(claim, book, results),
            Task::Parts(_) => Vec::new(),
        };
        if !causes.is_empty() {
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
fn obstacle(scope: &Scope, budget: &Budget, kept: &Kept) -> Option<String> {
    let meter = budget.start().glance(WORK);
    match kept.searches().decide(scope, &meter).ok()? {
        Answer::Found(_) => None,
        Answer::Refuted(refutation) => Some(explain::title(&refutation).to_lowercase()),
        Answer::Exhausted => Some("exhaustive search".into()),
    }
}

/// The visible things that show one of a scope's tours.
fn solutions_shown(scope: &Scope, book: &Book, results: &Results) -> Vec<String> {
    let solves = |path: &Path| {
        path.board() == scope.board() && Tour::check(path.clone()).is_ok_and(|it| scope.admits(&it))
    };
    let draws_one = |evidence: &Evidence| match evidence {
        Evidence::Picture { figure, .. } => figure.ground.path.as_ref().is_some_and(solves),
        _ => false,
    };
    let tours = (results.tours.iter())
        .filter(|(_, ground)| ground.as_ref().is_ok_and(|it| solves(path_of(it))))
        .map(|(id, _)| ("the tour", id));
    let claims = (results.claims.iter())
        .filter(|(_, claim)| claim.evidence.iter().any(draws_one))
        .map(|(id, _)| ("the example under the claim", id));
    let practices = (results.practices.iter())
        .filter(|(_, boards)| {
            let same = boards.iter().filter(|it| it.board == *scope.board());
            same.flat_map(|it| it.played()).any(|path| solves(&path))
        })
        .map(|(id, _)| ("Show me on the practice board", id));
    visible(practices.chain(claims).chain(tours), book)
}

/// The visible things that tell a claim's value: itself, its like, or the tour that it is about.
fn value_shown(claim: &str, book: &Book, results: &Results) -> Vec<String> {
    let statement = results.claims.get(claim).map(|it| &it.statement);
    let claims = (results.claims.iter())
        .filter(|(_, other)| Some(&other.statement) == statement)
        .map(|(id, _)| ("the claim", id));
    let tour = (book.claims[claim].assertion.tour()).and_then(|id| book.tours.get_key_value(id));
    visible(claims.chain(tour.map(|(id, _)| ("the tour", id))), book)
}

fn visible<'a>(things: impl Iterator<Item = (&'a str, &'a String)>, book: &Book) -> Vec<String> {
    let things = things.filter(|(_, id)| !book.hidden.has(id));
    things.map(|(what, id)| format!("{what} `{id}`")).collect()
}
