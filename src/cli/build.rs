//! `tourbook build`.

use std::path::PathBuf;

use super::Outcome;
use super::flags::{BudgetFlags, CacheFlag};
use super::terminal::{self, Watch};
use crate::build::{Extras, Inputs, Output};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  tourbook build                            Publish content/ in output/
  tourbook build my-book/content -o site    Name both folders
  tourbook build idea.yaml                  A page from one file
  tourbook build --solutions -o answers     With all that is hidden
  tourbook build paper.md --pdf             An article, as LaTeX and as a PDF
  tourbook build --time-limit 10m           Give each search longer

Pages are written even when a claim is wrong (exit 1) or undecided (exit 3), and they show it.
A build never replaces or removes a file that it did not write.";

/// Check a book, and publish it as HTML and Markdown, and on paper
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
    /// Also write latex/book.tex, and all that it needs
    #[arg(long)]
    latex: bool,
    /// Also typeset that as book.pdf, with the pdflatex that is installed
    #[arg(long)]
    pdf: bool,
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
        let extras = Extras {
            solutions: self.solutions,
            latex: self.latex || self.pdf,
        };
        let mut rendered = inputs.render(&budget, extras);
        let on_paper = match &mut rendered {
            Ok(book) if self.pdf => book.add_pdf(&budget),
            _ => Ok(()),
        };
        if watch.finish() {
            terminal::diagnose(&[Diagnostic::warning("interrupted, so nothing was written")]);
            return Ok(Standing::Undecided);
        }
        let rendered = rendered?;
        terminal::diagnose(&rendered.diagnostics);
        rendered.publish(&output)?;
        let path = |parts: &[&str]| {
            let path = self.output.join(PathBuf::from_iter(parts));
            words::printable(&path.to_string_lossy())
        };
        let (summary, front) = (rendered.summary.trim_end(), path(&["html", "index.html"]));
        let mut said = format!("{summary}\nPublished: open {front}\n");
        if extras.latex {
            said += &format!("LaTeX: {}\n", path(&["latex", "book.tex"]));
        }
        if self.pdf && on_paper.is_ok() {
            said += &format!("PDF: {}\n", path(&["book.pdf"]));
        }
        terminal::print(&said)?;
        // All else is published first, so that the LaTeX can be read or typeset elsewhere.
        on_paper?;
        Ok(rendered.standing)
    }
}
