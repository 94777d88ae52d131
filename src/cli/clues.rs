//! `tourbook clues`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use serde_json::json;

use super::Outcome;
use super::flags::{BudgetFlags, ScopeFlags};
use super::terminal::{self, Watch};
use crate::budget::Stop;
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::rng::Rng;
use crate::search::clues;
use crate::tour::{Path, Tour};
use crate::{expression, grade, notation};

const EXAMPLES: &str = "\
Examples:
  tourbook clues tour.txt                     Print a grid with most steps left out
  tourbook clues tour.txt --count 14          An easier one, with 14 steps given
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
    /// How many steps to give, step 1 among them [default: as few as it can]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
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
        let mut keys = self.scope.keys(self.board);
        // A bare number is no list of clues, and in `vary` it is their count.
        let bare = keys
            .clues
            .take_if(|text| text.parse::<NonZeroU32>().is_ok());
        let count = self.count.or(bare.and_then(|text| text.parse().ok()));
        let (scope, path) = super::tour_file::read(&self.file, &keys, None)?;
        if let Some(fault) = grade::first_fault(&path, &scope, None).map_err(expression::mistake)? {
            terminal::diagnose(&[fault.within(self.file.display()).into()]);
            return Ok(Standing::Wrong);
        }
        let watch = Watch::start();
        let (tour, meter) = (Tour::check(path)?, self.budget.budget(&watch).start());
        let clues = match count {
            None => clues::fewest(&scope, &tour, self.seed, &meter),
            Some(count) => {
                let (count, rng) = (scope.room_for_clues(count)?, &mut Rng::of(self.seed));
                clues::counted(&scope, count, &|_| Ok(tour.clone()), rng, &meter)
                    .map(|puzzle| puzzle.scope.rules.clues)
            }
        };
        watch.finish();
        let clues = match clues {
            Ok(clues) => clues,
            Err(Stop::Faulty(mistake)) => return Err(mistake.into()),
            Err(stop) => {
                terminal::diagnose(&[Diagnostic::warning(format!("undecided: {stop}"))]);
                return Ok(Standing::Undecided);
            }
        };
        if let Some(count) = count.filter(|&count| clues.len() > count as usize) {
            let found = clues.len();
            let message =
                format!("none of the puzzles tried had one solution with only {count} given");
            let hint = format!("this one has {found} clues; another `--seed` may need fewer");
            terminal::diagnose(&[Diagnostic::warning(message).with_hint(hint)]);
        }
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
