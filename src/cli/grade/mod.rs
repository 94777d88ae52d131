//! `tourbook grade`.

mod answers;
pub mod puzzle;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::flags::{BudgetFlags, ScopeFlags, hinted};
use super::{Outcome, Refusal, terminal};
use crate::build::{Output, resolved};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::grade::{self, AnswerKey, Rules, Verdict};
use crate::mistake::Mistake;
use crate::notation::Coords;
use crate::scope::ScopeKeys;
use crate::site::marks::{self, Asked};
use crate::{files, report, words};

const EXAMPLES: &str = "\
Examples:
  tourbook grade answer.txt                          Mark one answer, on the board that it implies
  tourbook grade class --board 8x8 --closed          Mark a folder
  tourbook grade class --puzzle ponder-this --csv marks.csv --report feedback
  python tour.py | tourbook grade - --board 5x5      Mark a program's output

Exit status: 0 all correct; 1 some wrong; 2 some unreadable.";

/// Mark answers, in whatever form they were sent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// The board, such as 8x8 or .../.X./... [default: inferred from each answer]
    #[arg(long)]
    board: Option<String>,
    /// Mark against a puzzle of a book
    #[arg(long, value_name = "ID")]
    puzzle: Option<String>,
    /// The book that has the puzzle [default: content]
    #[arg(long, value_name = "PATH", requires = "puzzle")]
    book: Option<PathBuf>,
    /// What the two numbers of a pair mean: row-col, col-row or x-y [default: row-col]
    #[arg(long, value_name = "ORDER", value_parser = |text: &str| hinted(text.parse::<Coords>()))]
    coords: Option<Coords>,
    /// Print the marks as JSON
    #[arg(long)]
    json: bool,
    /// Also write one row for each answer
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write an index, and a page for each file to send back
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Grade {
    pub fn run(self) -> Outcome {
        let keys = self.scope.keys(self.board);
        let (question, asked) = match &self.puzzle {
            Some(_) if keys != ScopeKeys::default() => {
                let mistake = Mistake::new("a puzzle has its own board and rules");
                return Err(mistake
                    .with_hint("give either `--puzzle` or the flags that describe tours")
                    .into());
            }
            Some(id) => puzzle::question(
                self.book.as_deref().unwrap_or(Path::new("content")),
                id,
                self.coords,
                &self.budget,
            )?,
            None => {
                let asked = keys
                    .scope()
                    .map(|scope| words::sentence(&format!("the task: one of the {scope}")));
                (
                    AnswerKey::Tour(Box::new(Rules::of_keys(keys, self.coords)?)),
                    Asked {
                        whole: asked.unwrap_or_default(),
                        parts: Vec::new(),
                    },
                )
            }
        };
        let answers = answers::list(&self.answers, self.csv.as_deref(), self.report.as_deref())?;
        let mark = |answer: &answers::Answer| {
            let marks = answer.text().map_or_else(
                |mistake| vec![question.unreadable(mistake)],
                |text| question.grade(&text),
            );
            (answer.name(), marks)
        };
        let entries = self
            .budget
            .in_parallel(|| grade::entries(answers.par_iter().map(mark).collect()))?;
        terminal::print(&if self.json {
            report::marks::json(&entries)
        } else {
            report::marks::text(&entries)
        })?;
        if let Some(file) = &self.csv {
            files::write(file, &report::marks::csv(&entries))?;
        }
        if let Some(folder) = &self.report {
            let real = resolved(folder)?;
            let senders = answers.iter().map(|answer| answer.sender(&real));
            let senders = senders.collect::<Result<Vec<_>, _>>()?;
            let add = |pages: &mut _| marks::add(pages, &entries, &senders, &asked);
            let kept = (self.budget).in_parallel(|| Output::publish_alone(folder, add))??;
            if kept > 0 {
                let kept = words::counted(kept, "page");
                let message = format!("{} also keeps {kept} marked earlier", folder.display());
                let hint = "the index lists every page; delete one, and the next run drops its row";
                terminal::diagnose(&[Diagnostic::warning(message).with_hint(hint)]);
            }
        }
        let has = |verdict| entries.iter().any(|entry| entry.mark.verdict == verdict);
        match (has(Verdict::Unreadable), has(Verdict::Wrong)) {
            (true, _) => Err(Refusal(Vec::new())),
            (_, true) => Ok(Standing::Wrong),
            _ => Ok(Standing::AsClaimed),
        }
    }
}
