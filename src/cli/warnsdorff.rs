//! `tourbook warnsdorff`.

use std::io::Write;

use super::flags::{BoardFlags, BudgetFlags, hinted};
use super::terminal::{self, Watch};
use super::{Outcome, Refusal};
use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::mistake::{Mistake, keyword};
use crate::report::WarnsdorffReport;
use crate::scope::{Scope, ScopeKeys, Sides};
use crate::warnsdorff::{self, Ties};

const EXAMPLES: &str = "\
Examples:
  tourbook warnsdorff 8x8 --start g6                One run
  tourbook warnsdorff 50x50 --ties random --seed 7  Another, which the seed repeats
  tourbook warnsdorff 8x8 --ties all                Exact totals over every start and tie

Exit status: 0 answered, even if the rule gets stuck; 2 bad usage; 3 undecided.";

/// Follow Warnsdorff's rule: always move to a square with the fewest onward moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Warnsdorff {
    /// Rows by columns, such as 8x8, or a picture such as .../.X./...
    board: String,
    /// The square of the first step [default: a1, or every square with --ties all]
    #[arg(long, value_name = "SQUARE")]
    start: Option<String>,
    /// How to break ties: first (by file, then rank), random, pohl (look one move further),
    /// roth (farthest from the centre), or all (follow every one, and give totals)
    #[arg(long, default_value = "first", value_parser = |text: &str| hinted(text.parse::<TiesFlag>()))]
    ties: TiesFlag,
    /// The seed of --ties random [default: 0]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    shape: BoardFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Clone, Copy, PartialEq)]
enum TiesFlag {
    One(Ties),
    All,
}

impl std::str::FromStr for TiesFlag {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let mut known = Vec::from(Ties::NAMED.map(|(name, ties)| (name, Self::One(ties))));
        known.push(("all", Self::All));
        keyword(text, "a tie-break", &known)
    }
}

impl Warnsdorff {
    pub fn run(self) -> Outcome {
        let Scope { board, start, .. } = self.scope()?;
        if self.seed.is_some() && self.ties != TiesFlag::One(Ties::Random) {
            terminal::diagnose(&[Diagnostic::warning(
                "--seed changes nothing without --ties random",
            )]);
        }
        let watch = Watch::start();
        let meter = self.budget.budget(&watch).start();
        let answer = match self.ties {
            TiesFlag::All => warnsdorff::tree(&board, start, &meter)
                .map(|tree| WarnsdorffReport::Tree { board, start, tree }),
            TiesFlag::One(ties) => {
                let start = start.unwrap_or_else(|| warnsdorff::usual_start(&board));
                warnsdorff::run(&board, start, ties, self.seed.unwrap_or(0), &meter)
                    .map(|run| WarnsdorffReport::of_run(board, ties, run))
            }
        };
        watch.finish();
        let standing = (answer.as_ref()).map_or(Standing::Undecided, |_| Standing::AsClaimed);
        let answer = answer.unwrap_or_else(WarnsdorffReport::Undecided);
        terminal::stream(|out| match self.json {
            true => answer.write_json(out).and_then(|()| writeln!(out)),
            false => answer.write_text(out),
        })?;
        Ok(standing)
    }

    fn scope(&self) -> Result<Scope, Refusal> {
        if Sides::parse(&self.board).is_some() {
            let message = format!(
                "`{}` is a family, and `warnsdorff` takes one board",
                self.board
            );
            return Err(Mistake::new(message)
                .with_hint("put a number in place of N")
                .into());
        }
        let keys = ScopeKeys {
            start: self.start.clone(),
            ..self.shape.keys(Some(self.board.clone()))
        };
        Ok(keys.scope()?)
    }
}
