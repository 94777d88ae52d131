//! A book into results.

mod cached;
mod charts;
mod claims;
mod expected;
mod findings;
mod items;
mod practice;
mod puzzles;
mod question;
mod results;
mod undrawn;

pub use cached::{Afresh, Cached, Purpose, Sample};
pub use claims::{FamilyAnswer, solve_family, solve_rectangles};
pub use expected::expected;
pub use puzzles::solutions;
pub use question::question;
pub use results::*;
pub use undrawn::Undrawn;

use crate::book::{self, Book, ClaimItem, CollectionItem, FigureSubject, Recipe};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Diagnostic, Span};
use crate::figure::{Content, Figure};
use items::Items;

/// Checks every tour, construction and claim, and works out what each figure shows.
/// The errors are mistakes that show only when an expression is evaluated.
pub fn evaluate(book: &Book, budget: &Budget, cached: &Cached) -> Result<Results, Vec<Diagnostic>> {
    let items = Items::new(book, budget, cached);
    let mut results = Results::default();
    let mut mistakes = Vec::new();
    for (id, item) in &book.tours {
        let tour = items.tour(id);
        // What is made from such a tour has the same mistake, which is reported once.
        if matches!(item.recipe, Recipe::Find(_)) {
            mistakes.extend(mistake_in(&tour));
        }
        results.note_item(id, findings::tour_problems(id, item, &tour));
        results
            .tours
            .insert(id.clone(), tour.map_err(|undrawn| undrawn.reason));
    }
    for (id, item) in &book.constructions {
        let (result, problems) = findings::describe_construction(id, item, &items.construction(id));
        results.note_item(id, problems);
        results.constructions.insert(id.clone(), result);
    }
    for (id, item) in &book.claims {
        match checked_claim(book, id, &items) {
            Ok(result) => {
                results.note(claims::problem(id, item, &result));
                let (span, verdict) = (item.origin.key("slow").span(), result.verdict);
                results.note_recheck(id, span, &result.record_use, verdict != Verdict::Undecided);
                results.claims.insert(id.clone(), result);
            }
            Err(mistake) => mistakes.push(mistake),
        }
    }
    for (id, collection) in &book.collections {
        let record_use = results.note_collection(id, collection, cached);
        if let Some(slow) = &collection.slow {
            let is_settled = collection.unfinished.is_none();
            results.note_recheck(id, slow.origin.span(), &record_use, is_settled);
        }
    }
    for (id, item) in &book.figures {
        let figure = items.figure(item);
        if matches!(item.subject, FigureSubject::Board(_)) {
            mistakes.extend(mistake_in(&figure));
        }
        results.note_item(id, Vec::from_iter(findings::figure_problem(item, &figure)));
        results
            .figures
            .insert(id.clone(), figure.map_err(|undrawn| undrawn.reason));
    }
    for (id, item) in &book.charts {
        let chart = charts::chart(&item.experiment, &cached.searches(), &budget.start());
        let chart = chart.map_err(|stop| stop.to_string());
        let problem = chart.as_ref().err().map(|reason| {
            let message = format!("the chart cannot be drawn: {reason}");
            Problem::new(Standing::Undecided, message, item.origin.span())
        });
        results.note_item(id, Vec::from_iter(problem));
        results.charts.insert(id.clone(), chart);
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    results.questions = question::pose_all(book, &results.tours);
    results.practices = practice::boards(book, cached);
    for drill in book.drills.values() {
        let warning = findings::drill_warning(drill, &results.tours[&drill.tour]);
        results.diagnostics.extend(warning);
    }
    let warnings = puzzles::warnings(book, &results, budget, cached);
    results.diagnostics.extend(warnings);
    Ok(results)
}

fn mistake_in<T>(drawn: &Result<T, Undrawn>) -> Option<Diagnostic> {
    drawn.as_ref().err()?.mistake.as_deref().cloned()
}

/// Reads a book, and gives it the tours that each `all` asks for.
pub fn load(
    path: &std::path::Path,
    budget: &Budget,
    cached: &Cached,
) -> Result<Book, Vec<Diagnostic>> {
    let files = book::Files::read(path)?;
    let declared = files.declare();
    let found = (declared.queries()).map(|(id, query)| cached.list(id, query, &budget.start()));
    let found = found.collect();
    declared.into_book(found)
}

fn checked_claim(book: &Book, id: &str, items: &Items) -> Result<ClaimResult, Diagnostic> {
    let origin = &book.claims[id].origin;
    let keys = ["holds", "value", "where"]
        .into_iter()
        .map(|key| origin.key(key).span());
    let place = || {
        keys.into_iter()
            .find(|span| span.range != origin.span().range)
            .unwrap_or_else(|| origin.span())
    };
    items
        .claim(id, claims::check)
        .map(|result| (*result).clone())
        .map_err(|mistake| Diagnostic::from(mistake).at(place()))
}

/// One claim of a book, with no other work done. The id must be the book's.
pub fn check_claim(
    book: &Book,
    id: &str,
    budget: &Budget,
    cached: &Cached,
) -> Result<ClaimResult, Diagnostic> {
    checked_claim(book, id, &Items::new(book, budget, cached))
}

/// One tour of a book, with no other work done. The id must be the book's.
pub fn draw_tour(
    book: &Book,
    id: &str,
    budget: &Budget,
    cached: &Cached,
) -> Result<Content, Undrawn> {
    Items::new(book, budget, cached).tour(id).map(Content::from)
}

/// Each tour of a book in its order, if it can be made, with no other work done.
pub fn paths(book: &Book, budget: &Budget, cached: &Cached) -> Vec<Option<crate::tour::Path>> {
    let items = Items::new(book, budget, cached);
    let path = |id: &String| Some(items.tour(id).ok()?.path);
    book.tours.keys().map(path).collect()
}

/// One puzzle of a book, with no other work done, unless it has parts. The id must be the book's.
pub fn pose(book: &Book, id: &str, budget: &Budget, cached: &Cached) -> Option<Posed> {
    let items = Items::new(book, budget, cached);
    question::pose(book, id, &|tour| Some(items.tour(tour).ok()?.path))
}

/// One figure of a book, with no other work done. The id must be the book's.
pub fn draw_figure(
    book: &Book,
    id: &str,
    budget: &Budget,
    cached: &Cached,
) -> Result<Figure, Undrawn> {
    Items::new(book, budget, cached).figure(&book.figures[id])
}

/// Something that is not as claimed, and the message that says so.
struct Problem {
    standing: Standing,
    diagnostic: Diagnostic,
}

impl Problem {
    /// What is wrong is an error, and what is only undecided a warning.
    fn new(standing: Standing, message: String, span: Span) -> Self {
        let diagnostic = match standing {
            Standing::Wrong => Diagnostic::error(message),
            _ => Diagnostic::warning(message),
        };
        Self {
            standing,
            diagnostic: diagnostic.at(span),
        }
    }

    fn with_hints(mut self, hints: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.diagnostic
            .hints
            .extend(hints.into_iter().map(Into::into));
        self
    }
}

impl Results {
    /// Adds a claim that has been computed for the record.
    pub fn note_recorded(&mut self, id: &str, item: &ClaimItem, result: ClaimResult) {
        self.note(claims::problem(id, item, &result));
        self.note_change(id, item.origin.span(), &result.record_use);
        self.claims.insert(id.to_owned(), result);
    }

    /// Warns that the record is to have another answer than it had.
    pub fn note_change(&mut self, id: &str, span: Span, record_use: &RecordUse) {
        if let Some(mismatch) = &record_use.mismatch {
            let warning = Diagnostic::warning(format!("the result for `{id}` changes: {mismatch}"));
            self.diagnostics.push(warning.at(span));
        }
    }

    /// Adds a collection of a book that was loaded with `cached`.
    pub fn note_collection(
        &mut self,
        id: &str,
        item: &CollectionItem,
        cached: &Cached,
    ) -> RecordUse {
        let record_use = cached.collections.borrow().get(id).cloned();
        let record_use = record_use.unwrap_or_default();
        if let Some((place, stop)) = &item.unfinished {
            let message = format!("the tours of `{id}` were not listed: {stop}");
            let problem = Problem::new(Standing::Undecided, message, place.span());
            let advice = match stop {
                Stop::Time(_) => Some("allow longer with --time-limit".into()),
                Stop::Memory(_) => Some("allow more with --memory-limit".into()),
                _ => record_use.is_lacking.then(|| claims::record_advice(id)),
            };
            self.note_item(id, vec![problem.with_hints(advice)]);
        }
        if let Some(slow) = &item.slow {
            let verdict = match (&item.unfinished, record_use.rests_on) {
                (Some(_), _) => Verdict::Undecided,
                _ if record_use.is_contradicted => Verdict::Undecided,
                (None, true) => Verdict::Recorded,
                (None, false) => Verdict::Proved,
            };
            let statement = format!("These are all the {} {}.", slow.counting, slow.scope);
            (self.collections).insert(id.to_owned(), CollectionResult { verdict, statement });
        }
        record_use
    }

    /// A record that a fresh run contradicts is wrong, whatever the claim says.
    fn note_recheck(&mut self, id: &str, span: Span, record_use: &RecordUse, is_settled: bool) {
        let advice = claims::record_advice(id);
        if let Some(mismatch) = &record_use.mismatch {
            let message = format!("the record of `{id}` is not confirmed: {mismatch}");
            let problem = Problem::new(Standing::Wrong, message, span).with_hints([advice]);
            self.note_item(id, vec![problem]);
        } else if record_use.is_lacking && is_settled {
            let warning = Diagnostic::warning(format!("the record lacks a result for `{id}`"));
            self.diagnostics.push(warning.at(span).with_hint(advice));
        }
    }

    fn note_item(&mut self, id: &str, problems: Vec<Problem>) {
        self.checks.push(Check {
            id: id.to_owned(),
            standing: problems
                .iter()
                .map(|problem| problem.standing)
                .max()
                .unwrap_or_default(),
            messages: problems
                .iter()
                .map(|problem| problem.diagnostic.message.clone())
                .collect(),
        });
        self.note(problems);
    }

    fn note(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for Problem {
            standing,
            diagnostic,
        } in problems
        {
            self.standing = self.standing.max(standing);
            self.diagnostics.push(diagnostic);
        }
    }
}
