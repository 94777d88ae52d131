//! `tourbook clues`.

use std::path::PathBuf;

use serde_json::json;

use super::Outcome;
use super::flags::{BudgetFlags, ScopeFlags};
use super::terminal::{self, Watch};
use crate::budget::Stop;
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::tour::{Path, Tour};
use crate::{grade, notation, search};

const EXAMPLES: &str = "\
Examples:
  tourbook clues tour.txt                     Print a grid with most steps left out
  tourbook clues tour.txt --seed 7 --closed   Another, for solvers who are told that it closes

Exit status: 0 made; 1 the file has no such tour; 2 bad usage; 3 undecided.";

/// Make a puzzle whose only solution is a given tour
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Clues {
    /// A tour, in any notation that `grade` reads
    #[arg(value_name = "TOUR-FILE")]
    file: PathBuf,
    /// The board [default: inferred]
    #[arg(long)]
    board: Option<String>,
    /// Which of the many possible puzzles to make
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the clues as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Clues {
    pub fn run(self) -> Outcome {
        let (scope, path) = super::tour_file::read(&self.file, &self.scope.keys(self.board), None)?;
        if let Some(fault) = grade::first_fault(&path, &scope)? {
            terminal::diagnose(&[fault.within(self.file.display()).into()]);
            return Ok(Standing::Wrong);
        }
        let watch = Watch::start();
        let clues = search::clues::fewest(
            &scope,
            &Tour::check(path)?,
            self.seed,
            &self.budget.budget(&watch).start(),
        );
        watch.finish();
        let clues = match clues {
            Ok(clues) => clues,
            Err(Stop::Faulty(mistake)) => return Err(mistake.into()),
            Err(stop) => {
                terminal::diagnose(&[Diagnostic::warning(format!("undecided: {stop}"))]);
                return Ok(Standing::Undecided);
            }
        };
        if self.json {
            let clues: Vec<_> = clues
                .iter()
                .map(|(step, square)| json!({"step": step, "square": square.to_string()}))
                .collect();
            terminal::print(&format!("{}\n", json!({"clues": clues})))?;
        } else {
            terminal::stream(|out| {
                notation::write_grid(&Path::from_numbers(scope.board().clone(), clues), out)
            })?;
        }
        Ok(Standing::AsClaimed)
    }
}
