//! Flags that several commands share.

use std::time::Duration;

use super::terminal::Watch;
use crate::budget::{self, Budget};
use crate::cache::Cache;
use crate::mistake::Mistake;
use crate::scope::{RuleKeys, ScopeKeys};

/// Lets clap show a mistake with its hint.
pub fn hinted<T>(result: Result<T, Mistake>) -> Result<T, String> {
    result.map_err(|mistake| match mistake.hint() {
        Some(hint) => format!("{mistake}; {hint}"),
        None => mistake.to_string(),
    })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which tours")]
pub struct ScopeFlags {
    /// Squares to remove, such as a1,h8
    #[arg(long, value_name = "SQUARES")]
    holes: Vec<String>,
    /// knight, camel, zebra, giraffe, wazir, ferz, king, fiveleaper, or leaps such as 0:3+2:2.
    /// Of several, as in knight,camel, any may be used at each step
    #[arg(long)]
    piece: Option<String>,
    /// Join edges: cols (left meets right), rows or both
    #[arg(long, value_name = "EDGES")]
    wrap: Option<String>,
    /// Only tours that end one move from their start
    #[arg(long, conflicts_with = "not_closed")]
    closed: bool,
    /// Only tours that do not
    #[arg(long)]
    not_closed: bool,
    /// The square of the first step
    #[arg(long, value_name = "SQUARE")]
    start: Option<String>,
    /// The square of the last step
    #[arg(long, value_name = "SQUARE")]
    end: Option<String>,
    /// Steps that are given, such as 1:a1,20:e4
    #[arg(long, value_name = "STEPS")]
    clues: Option<String>,
    /// The drawn line must have half-turn, quarter-turn or mirror symmetry
    #[arg(long, value_name = "KIND")]
    symmetry: Option<String>,
    /// Lines that must add up alike: rows, cols, semi, full or quadrants
    #[arg(long, value_name = "KIND")]
    magic: Option<String>,
    /// What each upright domino may add up to, such as 49/81
    #[arg(long, value_name = "SUMS")]
    pairs: Option<String>,
    /// A rule that every move must follow: warnsdorff
    #[arg(long)]
    rule: Option<String>,
    /// An expression that must be true of the tour, such as "step(3).col == 3"
    #[arg(long = "where", value_name = "EXPRESSION")]
    filter: Option<String>,
}

impl ScopeFlags {
    pub fn keys(self, board: Option<String>) -> ScopeKeys {
        let Self {
            holes,
            piece,
            wrap,
            closed,
            not_closed,
            start,
            end,
            clues,
            symmetry,
            magic,
            pairs,
            rule,
            filter,
        } = self;
        ScopeKeys {
            board,
            holes: (!holes.is_empty()).then(|| holes.join(",")),
            piece,
            wrap,
            closed: (closed || not_closed).then(|| closed.to_string()),
            start,
            end,
            rules: RuleKeys {
                clues,
                symmetry,
                magic,
                pairs,
                rule,
                filter,
            },
        }
    }
}

#[derive(clap::Args)]
pub struct CacheFlag {
    /// Neither read nor write the cache of earlier results
    #[arg(long)]
    no_cache: bool,
}

impl CacheFlag {
    pub fn cache(&self) -> Cache {
        match self.no_cache {
            true => Cache::default(),
            false => Cache::of_user(),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Budget of each search")]
pub struct BudgetFlags {
    /// Give up, undecided, after this long [default: 120s]
    #[arg(long, value_name = "TIME", value_parser = |text: &str| hinted(budget::parse_time(text)))]
    time_limit: Option<Duration>,
    /// Give up, undecided, rather than use more memory [default: 4GB]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| hinted(budget::parse_memory(text)))]
    memory_limit: Option<u64>,
    /// How many threads to use; results do not depend on it [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl BudgetFlags {
    /// Runs work whose parallel iterators then keep to `--threads`.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Mistake> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build();
        let pool = pool.map_err(|error| Mistake::new(format!("cannot start threads: {error}")))?;
        Ok(pool.install(work))
    }

    /// The budget, wired to a progress bar and to Ctrl-C.
    pub fn budget(&self, watch: &Watch) -> Budget {
        self.limit(watch.attach(Budget::default()))
    }

    pub fn limit(&self, mut budget: Budget) -> Budget {
        if let Some(time) = self.time_limit {
            budget = budget.with_time(time);
        }
        if let Some(memory) = self.memory_limit {
            budget = budget.with_memory(memory);
        }
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads.into());
        }
        budget
    }
}
