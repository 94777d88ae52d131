//! `tourbook draw`.

use std::path::{Path as FilePath, PathBuf};

use indexmap::IndexMap;

use super::flags::{BudgetFlags, ScopeFlags};
use super::picture::Format;
use super::terminal::{self, Watch};
use super::{Outcome, Refusal};
use crate::book::{Book, FigureSubject};
use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Kept, Standing, Undrawn};
use crate::figure::{Animation, Figure, FigureKeys, Ground, Overlay};
use crate::mistake::Mistake;
use crate::notation::Coords;
use crate::scope::{Scope, ScopeKeys};
use crate::tour::Path;
use crate::{files, search, words};

const EXAMPLES: &str = "\
Examples:
  tourbook draw --board 4x6 --overlay colour,row-parity -o rows.svg
  tourbook draw --board 5x5 --overlay starts -o starts.png
  tourbook draw --board 8x8 --arrows a1-b3-c5 --label c5=here -o moves.svg
  tourbook draw my-tour.txt --upto 20 --size 800 -o opening.png
  tourbook draw my-tour.txt -o step-by-step.gif
  tourbook draw --tour four-by-three --book content --mono -o print.svg";

/// Draw a board, a tour or one of a book's figures as SVG, PNG or animated GIF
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
    /// The picture to write: a name that ends in .svg, .png or .gif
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

#[derive(clap::Args)]
#[command(next_help_heading = "What to show")]
struct FigureFlags {
    /// Any of colour, row-parity, col-parity, path, numbers, moves, degrees, growth, starts, exits,
    /// clues, sums, quadrants, pairs and symmetry
    /// [default for a tour: path, and numbers if they fit]
    #[arg(long, alias = "overlays", value_name = "NAMES")]
    overlay: Vec<String>,
    /// Squares to pick out, such as a1,d4
    #[arg(long, value_name = "SQUARES")]
    mark: Vec<String>,
    /// Arrows, such as a1-b3,c1-d3, or a chain such as a1-b3-c5
    #[arg(long, alias = "arrow")]
    arrows: Vec<String>,
    /// Text for a square; give the flag once for each
    #[arg(long, alias = "labels", value_name = "SQUARE=TEXT", value_parser = split_label)]
    label: Vec<(String, String)>,
    /// Stop the tour at this step
    #[arg(long, value_name = "STEP")]
    upto: Option<String>,
    /// The square whose exits are shown, on the empty board
    #[arg(long, value_name = "SQUARE")]
    at: Option<String>,
    /// Show only these steps, such as 1..16,33..48
    #[arg(long)]
    steps: Vec<String>,
    /// The width of the picture
    #[arg(long, value_name = "PIXELS")]
    size: Option<String>,
    /// Use only greys
    #[arg(long)]
    mono: bool,
}

fn split_label(text: &str) -> Result<(String, String), &'static str> {
    let (square, text) = text
        .split_once(['=', ':'])
        .ok_or("write a square and its text, as in a1=start")?;
    Ok((square.trim().into(), text.into()))
}

impl FigureFlags {
    fn keys(self) -> FigureKeys {
        let joined = |lists: Vec<String>| (!lists.is_empty()).then(|| lists.join(","));
        FigureKeys {
            overlays: joined(self.overlay),
            mark: joined(self.mark),
            arrows: joined(self.arrows),
            labels: self.label,
            upto: self.upto,
            at: self.at,
            steps: joined(self.steps),
            size: self.size,
            mono: self.mono,
        }
    }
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

/// What is to be drawn, before its keys are checked.
struct Subject {
    title: String,
    ground: Ground,
    keys: FigureKeys,
    /// The tours that the overlay `starts` is about.
    scope: Scope,
    /// Whether a book offers it as a tour, so that a fault is a failure.
    must_be_tour: bool,
    is_cut_out: bool,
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
            Ok(((bytes, (width, height)), standing)) => {
                files::write(&output, &bytes)?;
                let name = words::printable(&output.to_string_lossy());
                terminal::print(&format!("wrote {name}, {width} by {height} pixels\n"))?;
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
            mut ground,
            keys,
            scope: tours,
            must_be_tour,
            is_cut_out,
        } = subject;
        let design = keys.design(
            &ground.board,
            ground.path.is_some(),
            !ground.growth.is_empty(),
        )?;
        let mut design = design.with_clues(&tours.rules.clues)?;
        design.is_cut_out = is_cut_out;
        if !design.overlays.contains(&Overlay::Starts) {
            let shows_clues = design.overlays.contains(&Overlay::Clues);
            let idle = which_tours(&scope)
                .map(|(flag, is_given)| (flag, is_given && !(shows_clues && flag == "--clues")));
            let hint = "it says which tours `--overlay starts` is about; add that, or leave it out";
            refuse(&idle, "changes nothing in this picture", hint)?;
        } else if ground.starts.is_none() {
            let starts = search::start_squares(&tours, &budget.start());
            ground.starts = Some(starts.map_err(|stop| Failure::Undrawn(stop.into()))?);
        }
        let is_faulty = ground.path.as_ref().is_some_and(warn_of_faults);
        let standing = if is_faulty && must_be_tour {
            Standing::Wrong
        } else {
            Standing::AsClaimed
        };
        Ok((Figure { ground, design }, title, standing))
    }
}

impl Subject {
    fn board(scope: Scope, keys: FigureKeys) -> Self {
        let board = scope.board().clone();
        Self {
            title: format!("{} {}", board.size(), board.wrap().noun()),
            ground: Ground::board(board),
            keys,
            scope,
            must_be_tour: false,
            is_cut_out: false,
        }
    }

    fn file(
        file: &FilePath,
        scope: &ScopeKeys,
        coords: Option<Coords>,
        keys: FigureKeys,
    ) -> Result<Self, Failure> {
        let (scope, path) = super::tour_file::read(file, scope, coords)?;
        Ok(Self {
            title: file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            ground: Ground::path(path),
            ..Self::board(scope, keys)
        })
    }

    fn tour(
        book: &Book,
        id: &str,
        scope: &ScopeKeys,
        keys: FigureKeys,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let item = look_up(&book.tours, id, "tour")?;
        refuse(
            &which_board(scope),
            "cannot change a book's tour",
            "set that key in the book",
        )?;
        let ground =
            evaluate::draw_tour(book, id, budget, &Kept::default()).map_err(Failure::Undrawn)?;
        // Reading scope keys sets the piece and the wrap, so they must be the tour's own.
        let scope = ScopeKeys {
            piece: Some(ground.board.piece().to_string()),
            wrap: Some(ground.board.wrap().to_string()),
            ..scope.clone()
        };
        Ok(Self {
            title: item.credit.title.as_deref().unwrap_or(id).into(),
            scope: scope.scope_on(Ok(ground.board.clone()))?,
            ground,
            keys,
            must_be_tour: !item.broken,
            is_cut_out: false,
        })
    }

    fn figure(
        book: &Book,
        id: &str,
        scope: &ScopeKeys,
        keys: FigureKeys,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let item = look_up(&book.figures, id, "figure")?;
        let flags = [&which_board(scope)[..], &which_tours(scope)].concat();
        refuse(
            &flags,
            "cannot change a book's figure",
            "set that key in the book",
        )?;
        let Figure { ground, design } =
            evaluate::draw_figure(book, id, budget, &Kept::default()).map_err(Failure::Undrawn)?;
        if design.is_cut_out || ground.explanation.is_some() {
            let flags = [
                ("--overlay", keys.overlays.is_some()),
                ("--mark", keys.mark.is_some()),
                ("--arrows", keys.arrows.is_some()),
                ("--label", !keys.labels.is_empty()),
                ("--upto", keys.upto.is_some()),
                ("--at", keys.at.is_some()),
                ("--steps", keys.steps.is_some()),
            ];
            refuse(
                &flags,
                "changes nothing in this picture",
                "it takes only `--size` and `--mono`",
            )?;
        }
        let (scope, must_be_tour) = match &item.subject {
            FigureSubject::Board(scope) => (scope.clone(), false),
            FigureSubject::Tour(id) => (Scope::new(ground.board.clone()), !book.tours[id].broken),
        };
        Ok(Self {
            title: item.caption.as_deref().unwrap_or(id).into(),
            ground,
            keys: keys.over(&design),
            scope,
            must_be_tour,
            is_cut_out: design.is_cut_out,
        })
    }
}

/// A file's bytes, and its width and height.
fn picture(
    figure: &Figure,
    title: &str,
    still: Option<Format>,
    budget: &Budget,
) -> Result<(Vec<u8>, (u32, u32)), Failure> {
    if let Some(format) = still {
        let scene = figure.scene_with_legend(title);
        return Ok((format.bytes(&scene)?, scene.size()));
    }
    let animation = Animation::new(figure, title)?;
    let bytes = animation.gif(&budget.start());
    Ok((
        bytes.map_err(|stop| Failure::Undrawn(stop.into()))?,
        animation.size(),
    ))
}

fn load(path: &FilePath, budget: &Budget) -> Result<Book, Vec<Diagnostic>> {
    evaluate::load(path, budget, &Kept::default())
        .inspect(|book| terminal::diagnose(&book.warnings))
}

fn look_up<'a, T>(items: &'a IndexMap<String, T>, id: &str, kind: &str) -> Result<&'a T, Mistake> {
    items.get(id).ok_or_else(|| {
        let hint = words::did_you_mean(id, items.keys().map(String::as_str));
        Mistake::new(format!("the book has no {kind} `{id}`")).with_hint(hint.unwrap_or_else(
            || match items.len() {
                0 => format!("it has no {kind}s at all"),
                _ => format!("it has {}", words::list(items.keys(), "and")),
            },
        ))
    })
}

/// A flag's name, and whether it was given.
type Flag = (&'static str, bool);

fn which_board(keys: &ScopeKeys) -> [Flag; 3] {
    [
        ("--holes", keys.holes.is_some()),
        ("--piece", keys.piece.is_some()),
        ("--wrap", keys.wrap.is_some()),
    ]
}

fn which_tours(keys: &ScopeKeys) -> [Flag; 9] {
    let closed = if keys.closed.as_deref() == Some("false") {
        "--not-closed"
    } else {
        "--closed"
    };
    [
        (closed, keys.closed.is_some()),
        ("--start", keys.start.is_some()),
        ("--end", keys.end.is_some()),
        ("--clues", keys.rules.clues.is_some()),
        ("--symmetry", keys.rules.symmetry.is_some()),
        ("--magic", keys.rules.magic.is_some()),
        ("--pairs", keys.rules.pairs.is_some()),
        ("--rule", keys.rules.rule.is_some()),
        ("--where", keys.rules.filter.is_some()),
    ]
}

/// Flags that would have no effect are refused, never ignored.
fn refuse(flags: &[Flag], why: &str, hint: &str) -> Result<(), Vec<Diagnostic>> {
    let given = flags.iter().filter(|(_, is_given)| *is_given);
    let errors: Vec<_> = given
        .map(|(flag, _)| Diagnostic::error(format!("`{flag}` {why}")).with_hint(hint))
        .collect();
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// Says whether the path has any.
fn warn_of_faults(path: &Path) -> bool {
    let first = path
        .faults()
        .first()
        .map(|fault| fault.describe(path.board()));
    let warning = first.map(|fault| Diagnostic::warning(format!("this is not a tour: {fault}")));
    terminal::diagnose(warning.as_slice());
    warning.is_some()
}
