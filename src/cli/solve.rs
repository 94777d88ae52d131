//! `tourbook solve`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::flags::{BudgetFlags, ScopeFlags};
use super::picture::Format;
use super::terminal::{self, Watch};
use super::{Outcome, Refusal};
use crate::budget::{Budget, Stop};
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, FamilyAnswer, Standing};
use crate::figure::{self, Figure, FigureKeys, Scene};
use crate::mistake::Mistake;
use crate::proof::Certificate;
use crate::report::Solution;
use crate::scope::{KeyMistake, Rectangles, Scope, ScopeKeys, Sides, Subject};
use crate::search::{self, Answer};
use crate::{explain, files, words};

const LATEST_FIRST_N: u32 = 1000;

const EXAMPLES: &str = "\
Examples:
  tourbook solve 8x8 --start a1 --end h1             A tour between two squares
  tourbook solve 8x8 --closed --seed 7               Another tour for each seed
  tourbook solve 7x7 --start a2 -o why.svg           Why there is none, with a picture
  tourbook solve 3x8 --closed --certificate no.json  A proof that `tourbook verify` checks
  tourbook solve 3xN --closed                        Which lengths have a closed tour
  tourbook solve MxN --closed                        Which boards have one

Exit status: 0 found, or shown to be impossible; 2 bad usage; 3 undecided.";

/// Find a tour, or show why there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Rows by columns, such as 8x8; a picture, such as .../.X./...; or a family, such as 3xN or MxN
    board: String,
    /// Choose among the tours: the same seed gives the same one
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write a certificate
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Also draw the tour or the reason, as .svg, .png, .pdf or .tex
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw with no colour, and with patterns that survive a photocopier
    #[arg(long, requires = "output")]
    mono: bool,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

/// A result, and what can be written beside it.
struct Solved {
    solution: Solution,
    /// Or why there is none.
    certificate: Result<Certificate, String>,
    picture: Option<Scene>,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let subject = subject(&self.scope.keys(Some(self.board)))?;
        if self.seed.is_some() && !matches!(subject, Subject::One(_)) {
            let mistake = Mistake::new("`--seed` chooses among the tours of one board");
            return Err(mistake.with_hint("give a size, such as `3x10`").into());
        }
        let format = self
            .output
            .as_deref()
            .map(|file| picture_format(file, &subject))
            .transpose()?;
        let watch = Watch::start();
        let budget = self.budget.budget(&watch);
        let solved = match &subject {
            Subject::One(scope) => {
                let is_certified = self.certificate.is_some();
                one_board(scope, self.seed, format.is_some(), is_certified, &budget)
            }
            Subject::Family(family) => evaluate::solve_family(family, &budget).map(every_board),
            Subject::Rectangles(boards) => {
                evaluate::solve_rectangles(boards, &budget).map(every_board)
            }
        };
        watch.finish();
        let Solved {
            solution,
            certificate,
            picture,
        } = solved?;
        terminal::stream(|out| match self.json {
            true => solution.write_json(out).and_then(|()| writeln!(out)),
            false => solution.write_text(out),
        })?;
        match (&self.certificate, certificate) {
            (Some(file), Ok(certificate)) => files::write(file, certificate.json().as_bytes())?,
            (Some(_), Err(reason)) => terminal::diagnose(&[Diagnostic::warning(format!(
                "no certificate was written: {reason}"
            ))]),
            (None, _) => {}
        }
        let picture = picture.map(|scene| if self.mono { scene.mono() } else { scene });
        match (self.output.as_ref().zip(format), picture) {
            (Some((file, format)), Some(scene)) => {
                files::write(file, &format.write(&scene, false)?.bytes)?
            }
            (Some(_), None) => terminal::diagnose(&[Diagnostic::warning(
                "no picture was written: the result has nothing to draw",
            )]),
            (None, _) => {}
        }
        Ok(if matches!(solution, Solution::Undecided(_)) {
            Standing::Undecided
        } else {
            Standing::AsClaimed
        })
    }
}

/// A family starts at the least N on which the named squares fit.
pub fn subject(keys: &ScopeKeys) -> Result<Subject, Vec<KeyMistake>> {
    if keys.is_every_size() {
        return Rectangles::widest(keys.clone()).map(|it| Subject::Rectangles(Box::new(it)));
    }
    let is_family = keys.board.as_deref().and_then(Sides::parse).is_some();
    let mut least_ns = 1..=if is_family { LATEST_FIRST_N } else { 0 };
    least_ns
        .find_map(|n| keys.subject(n).ok())
        .map_or_else(|| keys.subject(LATEST_FIRST_N), Ok)
}

/// Refuses, before any search, what could not be drawn.
fn picture_format(file: &Path, subject: &Subject) -> Result<Format, Refusal> {
    if let Subject::One(scope) = subject {
        FigureKeys::default().design(scope.board(), true, false)?;
    }
    Ok(Format::of(file)?)
}

fn undecided(reason: String) -> Solved {
    Solved {
        solution: Solution::Undecided(reason),
        certificate: Err("the result is undecided".into()),
        picture: None,
    }
}

fn one_board(
    scope: &Scope,
    seed: Option<u64>,
    is_drawn: bool,
    is_certified: bool,
    budget: &Budget,
) -> Result<Solved, Mistake> {
    let statement = |exists| words::sentence(&scope.phrase().has(exists));
    let meter = budget.start();
    Ok(match search::decide_by_seed(scope, seed, &meter) {
        Err(Stop::Faulty(mistake)) => return Err(mistake),
        Err(stop) => undecided(words::sentence(&stop.to_string())),
        Ok(Answer::Found(tour)) => Solved {
            certificate: Certificate::of_tour(scope, &tour, &meter).map_err(|failure| {
                failure
                    .gap()
                    .map_or_else(|stop| stop.to_string(), |gap| gap.0)
            }),
            picture: is_drawn.then(|| {
                Figure::of_path(tour.path().clone())
                    .scene_with_legend(&format!("A tour of {}", scope.board().size()))
            }),
            solution: Solution::Found(tour),
        },
        Ok(Answer::Refuted(refutation)) => Solved {
            certificate: Ok(Certificate::of_refutation(&refutation)),
            picture: is_drawn.then(|| {
                Scene::argument(&explain::explain_within(&refutation, figure::MOST_SQUARES))
            }),
            solution: Solution::Impossible {
                statement: statement(false),
                method: refutation.method(),
                explanation: explain::summary(&refutation),
            },
        },
        Ok(Answer::Exhausted) => Solved {
            certificate: match is_certified {
                true => search::certify_exhausted(scope, &meter),
                false => Err("none was asked for".into()),
            },
            picture: is_drawn.then(|| Scene::argument(&explain::exhaustion(scope))),
            solution: Solution::Impossible {
                statement: statement(false),
                method: "exhaustive",
                explanation: explain::EXHAUSTED.into(),
            },
        },
    })
}

fn every_board(answer: Result<FamilyAnswer, String>) -> Solved {
    answer.map_or_else(undecided, |mut answer| Solved {
        certificate: (answer.certificate.take())
            .ok_or("a part of the result rests on a sweep or a long search".into()),
        picture: answer.picture.as_ref().map(Scene::argument),
        solution: Solution::Family(Box::new(answer)),
    })
}
