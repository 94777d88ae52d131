//! `tourbook grade`.

pub mod answers;
mod class;
pub mod puzzle;
mod question;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::flags::{BudgetFlags, ScopeFlags, hinted};
use super::{Outcome, Refusal, terminal};
use crate::build::{Output, resolved};
use crate::class::{MarkedPerson, Roster};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::grade::{self, Verdict};
use crate::mistake::Mistake;
use crate::notation::Coords;
use crate::scope::ScopeKeys;
use crate::site::{Files, marks};
use crate::{files, report, words};
use question::Question;

const EXAMPLES: &str = "\
Examples:
  tourbook grade answer.txt                          Mark one answer, on the board that it implies
  tourbook grade class --board 8x8 --closed          Mark a folder
  tourbook grade class --puzzle ponder-this --csv marks.csv --report feedback
  tourbook grade class.zip --class --puzzle homework --gradebook marks.csv
  python tour.py | tourbook grade - --board 5x5      Mark a program's output

Exit status: 0 all correct; 1 some wrong or missing; 2 some unreadable.";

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
    /// Accept a path that keeps --rule until no move is left
    #[arg(long, conflicts_with = "puzzle")]
    allow_stuck: bool,
    /// Print the marks as JSON
    #[arg(long)]
    json: bool,
    /// Also write one row for each answer
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write an index, and a page for each file or person to send back
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Also write JUnit XML, with a test for each part
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write Gradescope's results.json; without --class, the files are all one person's
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    class: class::ClassFlags,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Grade {
    pub fn run(self) -> Outcome {
        let question = self.question()?;
        let marks = match self.class.class {
            true => self.mark_class(&question)?,
            false => self.mark_files(&question)?,
        };
        let has = |verdict| marks.contains(&Some(verdict));
        match (
            has(Verdict::Unreadable),
            has(Verdict::Wrong) || marks.contains(&None),
        ) {
            (true, _) => Err(Refusal(Vec::new())),
            (_, true) => Ok(Standing::Wrong),
            _ => Ok(Standing::AsClaimed),
        }
    }

    fn question(&self) -> Result<Question, Refusal> {
        let keys = self.scope.keys(self.board.clone());
        match (&self.puzzle, &self.class.key) {
            (Some(_), _) | (_, Some(_)) if keys != ScopeKeys::default() => {
                let mistake = Mistake::new("a puzzle has its own board and rules");
                Err(mistake
                    .with_hint("give either `--puzzle`, `--key` or the flags that describe tours")
                    .into())
            }
            (_, Some(key)) => Question::of_key(key, self.coords),
            (Some(id), _) => Question::of_puzzle(self.book(), id, self.coords, &self.budget),
            _ => Question::of_flags(keys, self.coords, self.allow_stuck),
        }
    }

    fn book(&self) -> &Path {
        self.book.as_deref().unwrap_or(Path::new("content"))
    }

    /// The files and folders that are written, once it is known that they replace no input.
    fn outputs(&self, others: &[&Path]) -> Result<Vec<&Path>, Diagnostic> {
        let inputs = Vec::from_iter(
            self.answers
                .iter()
                .map(PathBuf::as_path)
                .chain(others.iter().copied()),
        );
        let outputs = [
            &self.csv,
            &self.report,
            &self.junit,
            &self.gradescope,
            &self.class.gradebook,
        ];
        // Without a class, the list of answers looks after the first two.
        let outputs = outputs[if self.class.class { 0 } else { 2 }..]
            .iter()
            .filter_map(|it| it.as_deref());
        outputs
            .map(|output| class::check_output(output, &inputs).map(|()| output))
            .collect()
    }

    /// The verdict of each answer.
    fn mark_files(&self, question: &Question) -> Result<Vec<Option<Verdict>>, Refusal> {
        let outputs = self.outputs(&[])?;
        let answers = answers::list(
            &self.answers,
            self.csv.as_deref(),
            self.report.as_deref(),
            &outputs,
        )?;
        let mark = |answer: &answers::Answer| {
            let marks = answer.text().map_or_else(
                |mistake| vec![question.key.unreadable(mistake)],
                |text| question.key.grade(&text),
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
        if let Some(file) = &self.junit {
            files::write(
                file,
                report::class::junit_of_answers(&entries, &question.ids).as_bytes(),
            )?;
        }
        if let Some(file) = &self.gradescope {
            let class = self
                .budget
                .in_parallel(|| class::of_one_person(&answers, &self.answers, question))?;
            files::write(file, report::class::gradescope(&class).as_bytes())?;
        }
        if let Some(folder) = &self.report {
            let real = resolved(folder)?;
            let senders = answers.iter().map(|answer| answer.sender(&real));
            let senders = senders.collect::<Result<Vec<_>, _>>()?;
            self.publish(folder, |pages| {
                marks::add(pages, &entries, &senders, &question.asked)
            })?;
        }
        Ok(entries
            .iter()
            .map(|entry| Some(entry.mark.verdict))
            .collect())
    }

    /// The verdict of each part of each person, or none for someone who is missing.
    fn mark_class(&self, question: &Question) -> Result<Vec<Option<Verdict>>, Refusal> {
        let flags = &self.class;
        let mut apart = Vec::from_iter(flags.roster.iter().chain(&flags.key).map(PathBuf::as_path));
        apart.extend(self.outputs(&apart)?);
        apart.extend(self.puzzle.is_some().then(|| self.book()));
        let roster = flags.roster.as_deref().map(Roster::read).transpose()?;
        let worksheet = flags.worksheet(roster.as_ref(), question)?;
        let class = (self.budget)
            .in_parallel(|| flags.mark(&self.answers, question, roster.as_ref(), &apart))??;
        let answers = (self.budget)
            .in_parallel(|| (self.json || self.csv.is_some()).then(|| class.answers()))?;
        let answers = answers.unwrap_or_default();
        terminal::print(&match self.json {
            true => report::class::json(&class, &answers),
            false => report::class::text(&class),
        })?;
        flags.write_gradebook(&class, worksheet)?;
        if let Some(file) = &self.csv {
            files::write(file, &report::marks::csv(&answers))?;
        }
        if let Some(file) = &self.junit {
            files::write(file, report::class::junit(&class).as_bytes())?;
        }
        if let Some(file) = &self.gradescope {
            files::write(file, report::class::gradescope(&class).as_bytes())?;
        }
        if let Some(folder) = &self.report {
            self.publish(folder, |pages| {
                marks::add_class(pages, &class, |person| question.asked_of(person))
            })?;
        }
        let verdicts = |person: &MarkedPerson| match &person.parts[..] {
            [] => vec![None],
            parts => parts.iter().map(|part| Some(part.mark.verdict)).collect(),
        };
        Ok(class.people.iter().flat_map(verdicts).collect())
    }

    /// `add` gives the number of pages that it left as they were.
    fn publish(
        &self,
        folder: &Path,
        add: impl FnOnce(&mut Files) -> Result<usize, Diagnostic> + Send,
    ) -> Result<(), Refusal> {
        let kept = (self.budget).in_parallel(|| Output::publish_alone(folder, add))??;
        if kept > 0 {
            let kept = words::counted(kept, "page");
            let message = format!("{} also keeps {kept} marked earlier", folder.display());
            let hint = "the index lists every page; delete one, and the next run drops its row";
            terminal::diagnose(&[Diagnostic::warning(message).with_hint(hint)]);
        }
        Ok(())
    }
}
