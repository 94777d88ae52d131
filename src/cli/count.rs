//! `tourbook count`.

use indexmap::IndexMap;
use serde::Serialize;

use super::Outcome;
use super::count_family::Request;
use super::flags::{BudgetFlags, ScopeFlags, hinted};
use super::terminal::{self, Watch, advice};
use crate::budget::Stop;
use crate::cache::ENGINES;
use crate::evaluate::Standing;
use crate::mistake::Mistake;
use crate::scope::{Scope, Sides};
use crate::search::{Shard, ShardCount};
use crate::value::{self, Counting, NSet};
use crate::{search, words};

const EXAMPLES: &str = "\
Examples:
  tourbook count 5x5                                 Every tour, closed or not
  tourbook count 6x6 --closed --counting distinct    Closed tours, up to symmetry
  tourbook count 6x6 --start a1 --json               Tours from a corner, for a script
  tourbook count .../.X./...                         A board with a hole
  tourbook count 6x6 --magic rows --shard 2/5        The second of five parts of a search
  tourbook count 3xN --closed --n 1..40              A line for each N, as in an OEIS b-file
  tourbook count 3xN --closed --recurrence           The least recurrence of those counts

Exit status: 0 counted; 2 bad usage; 3 undecided, with no partial count.";

const USUAL: [Counting; 3] = [Counting::Numbered, Counting::Directed, Counting::Undirected];

/// Count the tours of a board exactly
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Rows by columns, such as 6x6 or 3xN, or a picture such as .../.X./...
    board: String,
    /// When two tours are the same: numbered, directed, undirected or distinct
    /// [default: those of the first three that apply; on a family, numbered]
    #[arg(long, value_name = "CONVENTION", value_parser = |text: &str| hinted(text.parse::<Counting>()))]
    counting: Option<Counting>,
    /// Count only part I of N, as in 2/5. The parts' numbered counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = |text: &str| hinted(text.parse::<Shard>()))]
    shard: Option<Shard>,
    /// On a family, count for each of these N, as in 1..40
    #[arg(long, value_name = "RANGE", conflicts_with = "shard", value_parser = |text: &str| hinted(text.parse::<NSet>()))]
    n: Option<NSet>,
    /// On a strip, find and prove the least linear recurrence of the counts
    #[arg(long, conflicts_with = "shard")]
    recurrence: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

type Counts = Result<Vec<(Counting, value::Count)>, Stop>;

#[derive(Serialize)]
struct Json {
    result: &'static str,
    scope: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    /// Only shards that agree in this add up, since another build may divide a count in another way.
    #[serde(skip_serializing_if = "Option::is_none")]
    division: Option<&'static str>,
    /// How many steps a shard tried, from which the size of the whole can be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<String>,
    counts: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
}

impl Count {
    pub fn run(self) -> Outcome {
        let is_family = Sides::parse(&self.board).is_some();
        if is_family != (self.n.is_some() || self.recurrence) {
            return Err(family_mistake(&self.board, is_family).into());
        }
        if is_family {
            let request = Request {
                keys: self.scope.keys(Some(self.board)),
                counting: self.counting.unwrap_or(Counting::Numbered),
                range: self.n,
                wants_recurrence: self.recurrence,
            };
            return request.run(&self.budget, self.json);
        }
        let scope = self.scope.keys(Some(self.board)).scope()?;
        let conventions = conventions(&scope, self.counting, self.shard)?;
        let watch = Watch::start();
        let meter = self.budget.budget(&watch).start();
        let mut tried = None;
        let counts = match self.shard {
            None => search::count(&scope, &conventions, &meter),
            Some(shard) => {
                search::count_shard(&scope, shard, &meter).map(|ShardCount { tours, nodes }| {
                    tried = Some(nodes);
                    vec![tours]
                })
            }
        };
        let counts: Counts = counts.map(|counts| conventions.into_iter().zip(counts).collect());
        watch.finish();
        if let Err(Stop::Faulty(mistake)) = counts {
            return Err(mistake.into());
        }
        terminal::print(&match self.json {
            true => json(&scope, self.shard, tried, &counts),
            false => text(&scope, self.shard, &counts),
        })?;
        Ok(counts.map_or(Standing::Undecided, |_| Standing::AsClaimed))
    }
}

fn family_mistake(board: &str, is_family: bool) -> Mistake {
    match is_family {
        true => Mistake::new(format!(
            "`{board}` is a family of boards, and no N is given"
        ))
        .with_hint("put a number in place of N, or add `--n 1..40` or `--recurrence`"),
        false => Mistake::new("`--n` and `--recurrence` are for a family with one N")
            .with_hint("give a board such as `3xN`"),
    }
}

fn conventions(
    scope: &Scope,
    asked: Option<Counting>,
    shard: Option<Shard>,
) -> Result<Vec<Counting>, Mistake> {
    let applies = |counting: &Counting| scope.supports(*counting).is_ok();
    match asked {
        None | Some(Counting::Numbered) if shard.is_some() => Ok(vec![Counting::Numbered]),
        Some(counting) if shard.is_some() => Err(Mistake::new(format!(
            "`{counting}` counts of shards would not add up to the whole"
        ))
        .with_hint("count `numbered` tours, or leave out --shard")),
        Some(counting) => scope.supports(counting).map(|()| vec![counting]),
        None => Ok(USUAL.into_iter().filter(applies).collect()),
    }
}

fn json(scope: &Scope, shard: Option<Shard>, nodes: Option<u64>, counts: &Counts) -> String {
    let entries = counts.iter().flatten();
    let json = Json {
        result: counts.as_ref().map_or("undecided", |_| "counted"),
        scope: scope.to_string(),
        shard: shard.map(|shard| shard.to_string()),
        division: shard.map(|_| ENGINES),
        nodes: nodes.map(|nodes| nodes.to_string()),
        counts: (entries.map(|(counting, count)| (counting.to_string(), count.to_string())))
            .collect(),
        explanation: counts.as_ref().err().map(Stop::to_string),
    };
    serde_json::to_string_pretty(&json).expect("strings are always valid JSON") + "\n"
}

fn text(scope: &Scope, shard: Option<Shard>, counts: &Counts) -> String {
    let heading = words::sentence(&match shard {
        Some(shard) => format!("shard {shard} of the {scope}"),
        None => scope.to_string(),
    });
    let counts = match counts {
        Ok(counts) => counts,
        Err(stop) => return format!("{heading}\nUndecided: {stop}.\n{}", advice(stop)),
    };
    let widths = counts.iter().map(|(_, count)| words::grouped(count).len());
    let width = widths.max().unwrap_or_default();
    let lines = counts.iter().map(|(counting, count)| {
        let (count, sameness) = (words::grouped(count), scope.sameness(*counting));
        format!("  {count:>width$} {counting:<10}  (the same {sameness})\n")
    });
    let division = shard.map(|_| format!("Add it only to shards of division {ENGINES}.\n"));
    format!("{heading}\n{}", lines.chain(division).collect::<String>())
}
