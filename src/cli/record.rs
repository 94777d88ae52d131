//! `tourbook record`.

use std::path::PathBuf;

use super::Outcome;
use super::flags::BudgetFlags;
use super::terminal::{self, Watch};
use crate::book::Book;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Afresh, Cached, Purpose, Verdict};
use crate::{report, words};

const EXAMPLES: &str = "\
Examples:
  tourbook record                                      Compute everything marked `slow: true`
  tourbook record --claim closed-8x8 --time-limit 1h   Compute one, and keep the other results

The results go in recorded.json in the book. Commit it: builds then show these claims as
`recorded`, and `tourbook check --recheck` computes them again. A search with `shards`
is saved after each, and goes on from there if it was interrupted.";

/// Compute a book's slow claims and collections, and keep the results with the book
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Record {
    /// A content folder, or one file
    #[arg(default_value = "content")]
    path: PathBuf,
    /// Compute only this claim or collection
    #[arg(long, value_name = "ID")]
    claim: Option<String>,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Record {
    pub fn run(self) -> Outcome {
        let watch = Watch::start();
        let budget = self.budget.budget(&watch);
        let afresh = self.claim.clone().map_or(Afresh::All, Afresh::One);
        let cached = Cached::afresh(&self.path, afresh, Purpose::Record)?;
        // Loading a book lists its collections, which is worth keeping even if the book is faulty.
        let book = evaluate::load(&self.path, &budget, &cached);
        cached.save(false)?;
        let book = book?;
        terminal::diagnose(&book.warnings);
        let mut ids = self.slow_claims(&book)?;
        // Other claims about the same count can then share its shards.
        ids.sort_by_key(|&id| book.claims[id].shards.is_none());
        let (mut results, mut unfinished) = (evaluate::Results::default(), Vec::new());
        for (id, item) in &book.collections {
            if let Some(slow) = &item.slow
                && self.claim.as_ref().is_none_or(|only| only == id)
            {
                let record_use = results.note_collection(id, item, &cached);
                results.note_change(id, slow.origin.span(), &record_use);
                unfinished.extend(record_use.is_unfinished.then_some(id));
            }
        }
        for id in ids {
            let result = evaluate::check_claim(&book, id, &budget, &cached);
            // Hours of work should not wait on the next claim.
            cached.save(false)?;
            results.note_recorded(id, &book.claims[id], result?);
        }
        watch.finish();
        let claims = results.claims.iter();
        unfinished.extend(claims.filter_map(|(id, it)| it.record_use.is_unfinished.then_some(id)));
        // A claim may be refuted though one of its searches stopped short.
        let is_complete = self.claim.is_none()
            && self.path.is_dir()
            && (results.collections.values()).all(|it| it.verdict != Verdict::Undecided)
            && (results.claims.values()).all(|claim| claim.value.is_some());
        let record = cached.save(is_complete)?;
        terminal::diagnose(&results.diagnostics);
        let mut outcome = match cached.fresh().len() {
            0 if !unfinished.is_empty() => "No search came to its end.".into(),
            0 => "Nothing was recorded.".into(),
            count => format!(
                "Recorded {} in {}",
                words::counted(count, "result"),
                words::printable(&record.path.to_string_lossy())
            ),
        };
        if !unfinished.is_empty() {
            outcome += "\nThe shards that ended are saved. Run this again to go on from them";
            // Without it, each run would start afresh the searches that have come to their end.
            if self.claim.is_none() {
                let flags = unfinished.iter().map(|id| format!("with `--claim {id}`"));
                outcome += &format!(", {}", words::whole_list(flags, "and then"));
            }
            outcome += ".";
        }
        terminal::print(&format!("{}{outcome}\n", report::listing(&results)))?;
        Ok(results.standing)
    }

    fn slow_claims<'a>(&self, book: &'a Book) -> Result<Vec<&'a str>, Diagnostic> {
        let slow = book.claims.iter().filter(|(_, claim)| claim.is_slow);
        let slow: Vec<&str> = slow.map(|(id, _)| id.as_str()).collect();
        let collections = book.collections.iter().filter(|(_, it)| it.slow.is_some());
        let collections = Vec::from_iter(collections.map(|(id, _)| id.as_str()));
        let known = [&slow[..], &collections].concat();
        let Some(id) = &self.claim else {
            if known.is_empty() {
                terminal::diagnose(&[Diagnostic::warning("no claim is marked `slow: true`")]);
            }
            return Ok(slow);
        };
        match book.claims.get_key_value(id) {
            Some((id, claim)) if claim.is_slow => Ok(vec![id]),
            Some((_, claim)) => Err(Diagnostic::error(format!("`{id}` is not a slow claim"))
                .at(claim.origin.span())
                .with_hint("add `slow: true`")),
            None if collections.contains(&id.as_str()) => Ok(Vec::new()),
            None => Err(
                Diagnostic::error(format!("there is no claim `{id}`")).with_hint(
                    match known.is_empty() {
                        true => "no claim is marked `slow: true`".into(),
                        false => words::choices(id, known),
                    },
                ),
            ),
        }
    }
}
