//! `tourbook build`.

use std::path::PathBuf;

use super::Outcome;
use super::flags::{BudgetFlags, CacheFlag};
use super::terminal::{self, Watch};
use crate::build::{Inputs, Output};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  tourbook build                            Publish content/ in output/
  tourbook build my-book/content -o site    Name both folders
  tourbook build idea.yaml                  A page from one file
  tourbook build --solutions -o answers     With all that is hidden
  tourbook build --time-limit 10m           Give each search longer

Pages are written even when a claim is wrong (exit 1) or undecided (exit 3), and they show it.
A build never replaces or removes a file that it did not write.";

/// Check a book, and publish it as HTML and Markdown
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Build {
    /// The book: a folder, or one file
    #[arg(default_value = "content")]
    path: PathBuf,
    /// Where to write html/, markdown/ and report.json
    #[arg(short, long, value_name = "DIR", default_value = "output")]
    output: PathBuf,
    /// Publish hidden items, pages and files too, and a solution under each tour puzzle
    #[arg(long)]
    solutions: bool,
    #[command(flatten)]
    cache: CacheFlag,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Build {
    pub fn run(self) -> Outcome {
        let output = Output::new(&self.output, &self.path)?;
        let watch = Watch::start();
        let budget = self.budget.budget(&watch);
        let inputs = Inputs::read(&self.path, &budget, self.cache.cache())?;
        terminal::diagnose(&inputs.warnings());
        let rendered = inputs.render(&budget, self.solutions);
        if watch.finish() {
            terminal::diagnose(&[Diagnostic::warning("interrupted, so nothing was written")]);
            return Ok(Standing::Undecided);
        }
        let rendered = rendered?;
        terminal::diagnose(&rendered.diagnostics);
        rendered.publish(&output)?;
        let front = self.output.join("html").join("index.html");
        terminal::print(&format!(
            "{}\nPublished: open {}\n",
            rendered.summary.trim_end(),
            words::printable(&front.to_string_lossy())
        ))?;
        Ok(rendered.standing)
    }
}
