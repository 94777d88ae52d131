//! The command line: one file a command.

mod build;
mod check;
mod clues;
mod count;
mod count_family;
mod draw;
mod flags;
mod grade;
mod handout;
mod identify;
mod init;
mod picture;
mod record;
#[cfg(feature = "serve")]
mod serve;
mod setup;
mod solve;
mod terminal;
mod tour_file;
mod verify;
mod warnsdorff;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::Diagnostic;
use crate::evaluate::Standing;
use crate::mistake::Mistake;
use crate::scope::KeyMistake;

const AFTER_HELP: &str = "\
Examples:
  tourbook init my-book          Start a book
  tourbook build                 Check content/ and publish it in output/
  tourbook serve                 Read it in a browser as you write
  tourbook grade answers         Mark a folder of answers
  tourbook solve 7x7 --start a2  Find a tour, or show why there is none
  tourbook count 6x6 --closed    Count tours

Exit status: 0 all as claimed; 1 a claim, tour, answer or certificate is wrong; 2 bad usage or input; 3 undecided.";

/// Checked, illustrated write-ups of knight's-tour puzzles
#[derive(Parser)]
#[command(name = "tourbook", version, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Build(build::Build),
    Check(check::Check),
    Record(record::Record),
    #[cfg(feature = "serve")]
    Serve(serve::Serve),
    Grade(Box<grade::Grade>),
    Handout(handout::Handout),
    Identify(Box<identify::Identify>),
    Solve(Box<solve::Solve>),
    Verify(verify::Verify),
    Clues(Box<clues::Clues>),
    Count(count::Count),
    Warnsdorff(warnsdorff::Warnsdorff),
    Draw(Box<draw::Draw>),
    #[command(flatten)]
    Setup(setup::Setup),
}

/// Bad usage or unreadable input: exit status 2.
struct Refusal(Vec<Diagnostic>);

/// How a command ends.
type Outcome = Result<Standing, Refusal>;

impl From<Vec<Diagnostic>> for Refusal {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self(diagnostics)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Self {
        Diagnostic::from(mistake).into()
    }
}

impl From<Vec<KeyMistake>> for Refusal {
    fn from(mistakes: Vec<KeyMistake>) -> Self {
        Self(
            mistakes
                .into_iter()
                .map(|wrong| wrong.mistake.into())
                .collect(),
        )
    }
}

/// Runs the `tourbook` command with the process's arguments.
pub fn run_command_line() -> ExitCode {
    let outcome = match CommandLine::parse().command {
        Command::Init(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Record(command) => command.run(),
        #[cfg(feature = "serve")]
        Command::Serve(command) => command.run(),
        Command::Grade(command) => command.run(),
        Command::Handout(command) => command.run(),
        Command::Identify(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Clues(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Warnsdorff(command) => command.run(),
        Command::Draw(command) => command.run(),
        Command::Setup(command) => command.run(CommandLine::command()),
    };
    ExitCode::from(match outcome {
        Ok(Standing::AsClaimed) => 0,
        Ok(Standing::Wrong) => 1,
        Ok(Standing::Undecided) => 3,
        Err(Refusal(diagnostics)) => {
            terminal::diagnose(&diagnostics);
            2
        }
    })
}
