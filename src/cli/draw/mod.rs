//! `tourbook draw`.

mod figure_flags;
mod subject;
mod unused_flags;

use std::path::{Path as FilePath, PathBuf};

use self::figure_flags::FigureFlags;
use self::subject::Subject;
use self::unused_flags::{refuse, scope_flags};
use super::flags::{BudgetFlags, ScopeFlags};
use super::picture::{Format, Written};
use super::terminal::{self, Watch};
use super::{Outcome, Refusal};
use crate::book::Book;
use crate::budget::Budget;
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Cached, Standing, Undrawn};
use crate::figure::{Animation, Figure, Overlay};
use crate::notation::Coords;
use crate::tour::Path;
use crate::{files, search, words};

const EXAMPLES: &str = "\
Examples:
  tourbook draw --board 4x6 --overlay colour,row-parity -o rows.svg
  tourbook draw --board 5x5 --overlay starts -o starts.png
  tourbook draw --board 8x8 --arrows a1-b3-c5 --label c5=here -o moves.svg
  tourbook draw my-tour.txt --upto 20 --size 800 -o opening.png
  tourbook draw my-tour.txt -o step-by-step.gif
  tourbook draw --tour four-by-three --book content --mono -o print.pdf";

/// Draw a board, a tour or one of a book's figures as SVG, PNG, PDF, TikZ or animated GIF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("subject").args(["file", "board", "tour", "figure"]).multiple(true).required(true))]
pub struct Draw {
    /// A tour as a grid of step numbers or a list of squares. Any faults are drawn in red
    #[arg(value_name = "TOUR-FILE")]
    file: Option<PathBuf>,
    /// A board such as 8x8: empty, or the one that TOUR-FILE is on
    #[arg(long)]
    board: Option<String>,
    /// A tour of the book
    #[arg(long, value_name = "ID", conflicts_with_all = ["file", "board", "figure"])]
    tour: Option<String>,
    /// A figure of the book. Flags replace its own keys
    #[arg(long, value_name = "ID", conflicts_with_all = ["file", "board"])]
    figure: Option<String>,
    /// The book of --tour or --figure: a folder, or one file [default: content]
    #[arg(long, value_name = "PATH", conflicts_with_all = ["file", "board"])]
    book: Option<PathBuf>,
    /// The picture to write: a name that ends in .svg, .png, .pdf, .tex or .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What the two numbers of a pair in TOUR-FILE mean: row-col, col-row or x-y [default: row-col]
    #[arg(long, requires = "file", value_name = "ORDER", value_parser = |text: &str| super::flags::hinted(text.parse::<Coords>()))]
    coords: Option<Coords>,
    #[command(flatten)]
    look: FigureFlags,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

/// Why no picture is written.
enum Failure {
    Refused(Refusal),
    Undrawn(Undrawn),
}

impl<T: Into<Refusal>> From<T> for Failure {
    fn from(cause: T) -> Self {
        Self::Refused(cause.into())
    }
}

impl Draw {
    pub fn run(self) -> Outcome {
        let format = Format::unless_gif(&self.output)?;
        let output = self.output.clone();
        let watch = Watch::start();
        let budget = self.budget.budget(&watch);
        let drawn = self.figure(&budget).and_then(|(figure, title, standing)| {
            Ok((picture(&figure, &title, format, &budget)?, standing))
        });
        watch.finish();
        match drawn {
            Ok((Written { bytes, size }, standing)) => {
                files::write(&output, &bytes)?;
                let name = words::printable(&output.to_string_lossy());
                terminal::print(&format!("wrote {name}, {size}\n"))?;
                Ok(standing)
            }
            Err(Failure::Refused(refusal)) => Err(refusal),
            Err(Failure::Undrawn(Undrawn {
                mistake: Some(mistake),
                ..
            })) => Err((*mistake).into()),
            Err(Failure::Undrawn(Undrawn {
                standing, reason, ..
            })) => {
                terminal::diagnose(&[Diagnostic::error(format!("nothing was drawn: {reason}"))]);
                Ok(standing)
            }
        }
    }

    /// What to draw, its title, and whether it is as the book claims.
    fn figure(self, budget: &Budget) -> Result<(Figure, String, Standing), Failure> {
        let (scope, keys) = (self.scope.keys(self.board), self.look.keys());
        let load = || {
            load(
                self.book.as_deref().unwrap_or(FilePath::new("content")),
                budget,
            )
        };
        let subject = match (&self.file, &self.tour, &self.figure) {
            (Some(file), ..) => Subject::file(file, &scope, self.coords, keys)?,
            (_, Some(id), _) => Subject::tour(&load()?, id, &scope, keys, budget)?,
            (.., Some(id)) => Subject::figure(&load()?, id, &scope, keys, budget)?,
            _ => Subject::board(scope.scope()?, keys),
        };
        let Subject {
            title,
            mut content,
            keys,
            scope: tours,
            must_be_tour,
            is_cut_out,
        } = subject;
        let design = keys.design(
            &content.board,
            content.path.is_some(),
            !content.growth.is_empty(),
        )?;
        let mut design = design.with_clues(&tours.rules.clues)?;
        design.is_cut_out = is_cut_out;
        if !design.overlays.contains(&Overlay::Starts) {
            let shows_clues = design.overlays.contains(&Overlay::Clues);
            let mut unused = scope_flags(&scope, false);
            unused.retain(|&(flag, _)| !(shows_clues && flag == "clues"));
            let hint = "it says which tours `--overlay starts` is about; add that, or leave it out";
            refuse(&unused, "changes nothing in this picture", hint)?;
        } else if content.starts.is_none() {
            let starts = search::start_squares(&tours, &budget.start());
            content.starts = Some(starts.map_err(|stop| Failure::Undrawn(stop.into()))?);
        }
        let figure = Figure { content, design };
        figure.check_loop()?;
        let is_faulty = figure.content.path.as_ref().is_some_and(warn_of_faults);
        let standing = if is_faulty && must_be_tour {
            Standing::Wrong
        } else {
            Standing::AsClaimed
        };
        Ok((figure, title, standing))
    }
}

fn picture(
    figure: &Figure,
    title: &str,
    still: Option<Format>,
    budget: &Budget,
) -> Result<Written, Failure> {
    if let Some(format) = still {
        let scene = figure.scene_with_legend(title);
        return Ok(format.write(&scene, figure.design.size.is_some())?);
    }
    let animation = Animation::new(figure, title)?;
    let bytes = animation.gif(&budget.start());
    Ok(Written::in_pixels(
        bytes.map_err(|stop| Failure::Undrawn(stop.into()))?,
        animation.size(),
    ))
}

fn load(path: &FilePath, budget: &Budget) -> Result<Book, Vec<Diagnostic>> {
    let cached = Cached::new(path, Cache::default()).map_err(|mistake| vec![mistake])?;
    evaluate::load(path, budget, &cached).inspect(|book| terminal::diagnose(&book.warnings))
}

/// Says whether the path has any.
fn warn_of_faults(path: &Path) -> bool {
    let first = path.faults().first().map(|fault| path.describe(fault));
    let warning = first.map(|fault| Diagnostic::warning(format!("this is not a tour: {fault}")));
    terminal::diagnose(warning.as_slice());
    warning.is_some()
}
