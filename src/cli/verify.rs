//! `tourbook verify`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::flags::BudgetFlags;
use super::{Outcome, Refusal, terminal};
use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::mistake::Mistake;
use crate::proof::{Certificate, Gap, Rejection};
use crate::{files, words};

const EXAMPLES: &str = "\
Examples:
  tourbook verify no.json                        Check one certificate
  tourbook verify output/html/certificates/*     Check those of a published book

Exit status: 0 all confirmed; 1 some rejected; 2 some unreadable; 3 some undecided.";

/// Check certificates, with no search
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// Files that `solve --certificate` or `build` wrote
    #[arg(required = true, value_name = "CERTIFICATE")]
    files: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let (mut standing, mut unreadable) = (Standing::AsClaimed, Vec::new());
        let (mut lines, mut rows) = (String::new(), Vec::new());
        let budget = self.budget.limit(Budget::default());
        for file in &self.files {
            let name = file.display().to_string();
            let (verdict, field, text) = match verify(file, &budget) {
                Ok(certificate) => ("confirmed", "statement", certificate.statement()),
                Err(Rejection::Wrong(Gap(gap))) => {
                    standing = Standing::Wrong;
                    ("rejected", "detail", words::sentence(&gap))
                }
                Err(Rejection::Undecided(stop)) => {
                    standing = standing.max(Standing::Undecided);
                    ("undecided", "detail", words::sentence(&stop.to_string()))
                }
                Err(Rejection::Unreadable(mistake)) => {
                    unreadable.push(Diagnostic::from(mistake.clone().within(&name)));
                    ("unreadable", "detail", words::sentence(mistake.message()))
                }
            };
            lines += &(words::one_line(&format!("{name}: {verdict}. {text}")) + "\n");
            rows.push(json!({"file": name, "verdict": verdict, field: text}));
        }
        terminal::print(&if self.json {
            format!("{:#}\n", json!({"certificates": rows}))
        } else {
            lines
        })?;
        if unreadable.is_empty() {
            Ok(standing)
        } else {
            Err(Refusal(unreadable))
        }
    }
}

fn verify(file: &Path, budget: &Budget) -> Result<Certificate, Rejection> {
    let bytes = files::read(file, files::MOST_MEGABYTES, "a certificate");
    let bytes = bytes.map_err(|failure| {
        // The line has the name already, and would give it a capital at the start of a sentence.
        let name = file.display().to_string();
        let rest = failure.message.strip_prefix(&format!("{name} is"));
        let message = rest.map(|rest| format!("it is{rest}"));
        Rejection::Unreadable(Mistake::new(message.unwrap_or(failure.message)))
    })?;
    Certificate::verify_within(&encoding_rs::UTF_8.decode(&bytes).0, &budget.start())
}
