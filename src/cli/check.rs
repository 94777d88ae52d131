//! `tourbook check`.

use std::path::PathBuf;

use super::Outcome;
use super::flags::{BudgetFlags, CacheFlag};
use super::terminal::{self, Watch};
use crate::evaluate::{Afresh, Cached, Purpose, Sample, evaluate, load};
use crate::{files, report};

const EXAMPLES: &str = "\
Examples:
  tourbook check                            Check the book in content/
  tourbook check content/four-rows.yaml     Check one file
  tourbook check --recheck                  Repeat the recorded results too
  tourbook check --recheck --sample 2       The same, but only two shards of each long one
  tourbook check --json --junit junit.xml   Report to programs";

/// Check every tour and claim of a book, and write no pages
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A content folder, or one file
    #[arg(default_value = "content")]
    path: PathBuf,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Compute everything afresh, slow claims too, and compare with recorded.json
    #[arg(long)]
    recheck: bool,
    /// Of each result that was recorded in shards, repeat only this many
    #[arg(long, value_name = "K", requires = "recheck", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// The number that chooses those shards
    #[arg(long, value_name = "S", requires = "sample", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    cache: CacheFlag,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Check {
    pub fn run(self) -> Outcome {
        let watch = Watch::start();
        let budget = self.budget.budget(&watch);
        let seed = self.seed;
        let sample = self.sample.map(|shards| Sample { shards, seed });
        let purpose = sample.map_or(Purpose::Recheck, Purpose::Sample);
        let cached = match self.recheck {
            true => Cached::afresh(&self.path, Afresh::All, purpose)?,
            false => Cached::new(&self.path, self.cache.cache())?,
        };
        let book = load(&self.path, &budget, &cached)?;
        terminal::diagnose(&book.warnings);
        let results = evaluate(&book, &budget, &cached)?;
        watch.finish();
        terminal::diagnose(&results.diagnostics);
        if let Some(path) = &self.junit {
            files::write(path, report::junit(&results).as_bytes())?;
        }
        terminal::print(&match self.json {
            true => report::json(&results),
            false => format!(
                "{}{}\n",
                report::listing(&results),
                report::summary(&results)
            ),
        })?;
        Ok(results.standing)
    }
}
