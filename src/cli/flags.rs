//! Flags that several commands share.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::terminal::Watch;
use crate::budget::{self, Budget};
use crate::cache::Cache;
use crate::mistake::Mistake;
use crate::scope::{Form, KEYS, Key, ScopeKeys};
use crate::system;

/// Lets clap show a mistake with its hint.
pub fn hinted<T>(result: Result<T, Mistake>) -> Result<T, String> {
    result.map_err(|mistake| match mistake.hint() {
        Some(hint) => format!("{mistake}; {hint}"),
        None => mistake.to_string(),
    })
}

/// A flag for each scope key, or only for those of the board.
pub struct KeyFlags<const HAS_ALL: bool>(ScopeKeys);
pub type ScopeFlags = KeyFlags<true>;
pub type BoardFlags = KeyFlags<false>;

impl<const HAS_ALL: bool> KeyFlags<HAS_ALL> {
    pub fn keys(&self, board: Option<String>) -> ScopeKeys {
        let keys = self.0.clone();
        ScopeKeys { board, ..keys }
    }

    fn has(key: &Key) -> bool {
        key.form != Form::Board && (HAS_ALL || key.is_of_board())
    }
}

impl<const HAS_ALL: bool> clap::Args for KeyFlags<HAS_ALL> {
    fn augment_args(command: Command) -> Command {
        let command = command.next_help_heading(HAS_ALL.then_some("Which tours"));
        let keys = KEYS.iter().filter(|key| Self::has(key));
        keys.fold(command, |command, key| {
            let (value_name, help) = key.flag;
            let flag = Arg::new(key.name).long(key.name).help(help);
            match key.form {
                Form::Truth(not) => {
                    let denial = Arg::new(not).long(not).help("Only tours that do not");
                    let flags = [flag.conflicts_with(not), denial];
                    command.args(flags.map(|flag| flag.action(ArgAction::SetTrue)))
                }
                Form::List => command.arg(flag.value_name(value_name).action(ArgAction::Append)),
                _ => command.arg(flag.value_name(value_name)),
            }
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const HAS_ALL: bool> clap::FromArgMatches for KeyFlags<HAS_ALL> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(ScopeKeys::from_fn(|key| match key.form {
            _ if !Self::has(key) => None,
            Form::Truth(_) => (["true", "false"].into_iter())
                .find(|text| matches.get_flag(key.flag_name(text)))
                .map(String::from),
            _ => (matches.get_many::<String>(key.name))
                .map(|texts| texts.cloned().collect::<Vec<_>>().join(",")),
        })))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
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
        system::in_pool(self.threads.map_or(0, usize::from), work).map_err(Mistake::new)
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
