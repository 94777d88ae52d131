//! `tourbook serve`.

use std::path::PathBuf;

use super::flags::BudgetFlags;
use super::{Outcome, terminal};
use crate::budget::Budget;
use crate::serve::{Notice, Server};

const EXAMPLES: &str = "\
Examples:
  tourbook serve                       Show content/ at http://127.0.0.1:8000/
  tourbook serve idea.yaml --port 0    One file, on any free port
  tourbook serve --time-limit 5s       Do not wait long for a hard claim

Only this machine can connect. Nothing is written to output/; `tourbook build` does that.";

/// Show a book in the browser, and rebuild it whenever it changes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    /// The book: a folder, or one file
    #[arg(default_value = "content")]
    path: PathBuf,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 8000)]
    port: u16,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let server = Server::start(&self.path, self.port)?;
        // Ctrl-C is the usual way to end, and without a handler it still works.
        let _ = ctrlc::set_handler(|| std::process::exit(0));
        terminal::print(&format!(
            "Serving http://{}/\nPress Ctrl-C to stop.\n",
            server.address
        ))?;
        let budget = self.budget.limit(Budget::default());
        Err(server.run(budget, tell).into())
    }
}

fn tell(notice: Notice) {
    let line = match notice {
        Notice::Checking => "Checking...\n".into(),
        Notice::Ended(build) => {
            terminal::diagnose(&build.diagnostics);
            match build.summary {
                Some(summary) => format!("Built in {} ms: {summary}\n", build.time.as_millis()),
                None => "Not built; waiting for a change.\n".into(),
            }
        }
    };
    // The browser is served even if the terminal has gone.
    let _ = terminal::print(&line);
}
