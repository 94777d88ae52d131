//! `tourbook identify`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::json;

use super::flags::{BoardFlags, BudgetFlags, CacheFlag};
use super::grade::answers;
use super::terminal::{self, Watch};
use super::{Outcome, Refusal};
use crate::board::{Piece, Wrap};
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Cached, Standing};
use crate::grade::{self, AnswerKey, Mark, Rules};
use crate::scope::ScopeKeys;
use crate::tour::Tour;
use crate::words;

const USUAL_BOOK: &str = "content";

const EXAMPLES: &str = "\
Examples:
  tourbook identify tour.txt                     What it is, and whether content/ has it
  tourbook identify sent/*.txt --book gallery    Several, against another book

Exit status: 0 all are tours, new or not; 1 some are not; 2 some are unreadable; 3 some of the
book's tours could not be compared.";

/// Say what a tour is, and which of a book's it repeats
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Identify {
    /// Files, folders, or - for standard input, in any notation that `grade` reads
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The book to look in [default: content, if there is one]
    #[arg(long, value_name = "PATH")]
    book: Option<PathBuf>,
    /// The board [default: inferred]
    #[arg(long)]
    board: Option<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    keys: BoardFlags,
    #[command(flatten)]
    cache: CacheFlag,
    #[command(flatten)]
    budget: BudgetFlags,
}

/// A book's tours, without its paths that have faults.
#[derive(Default)]
struct Gallery {
    /// Each with its id and whether it is hidden.
    tours: Vec<(String, bool, Tour)>,
    kinds: IndexSet<(Piece, Wrap)>,
    is_whole: bool,
}

#[derive(Default, Serialize)]
struct Finding {
    file: String,
    /// Its place among the file's tours, from 1.
    number: usize,
    /// `tour`, `not-a-tour` or `unreadable`.
    result: &'static str,
    description: String,
    board: Option<String>,
    closed: Option<bool>,
    properties: Vec<String>,
    same_as: Vec<Match>,
}

#[derive(Serialize)]
struct Match {
    id: String,
    how: String,
    hidden: bool,
}

impl Identify {
    pub fn run(self) -> Outcome {
        let keys = self.keys.keys(self.board.clone());
        let reader = AnswerKey::Tour(Box::new(Rules::of_keys(keys.clone(), None)?));
        let usual = Some(Path::new(USUAL_BOOK)).filter(|it| it.exists());
        let book = self.book.as_deref().or(usual);
        let gallery = book.map(|book| self.gallery(book)).transpose()?;
        let (mut findings, mut text) = (Vec::new(), String::new());
        for file in answers::list(&self.files, None, None, &[])? {
            let marks = file.text().map_or_else(
                |mistake| vec![reader.unreadable(mistake)],
                |it| reader.grade(&it),
            );
            for (number, mark) in (1..).zip(&marks) {
                let finding = Finding {
                    file: file.name(),
                    number,
                    ..identify(mark, &keys, gallery.as_ref())
                };
                finding.write(&mut text, marks.len() > 1, gallery.as_ref());
                findings.push(finding);
            }
        }
        terminal::print(&match self.json {
            true => format!("{}\n", json!({"tours": findings})),
            false => words::printable(&text),
        })?;
        let has = |result| findings.iter().any(|it| it.result == result);
        match gallery {
            _ if has("unreadable") => Err(Refusal(Vec::new())),
            _ if has("not-a-tour") => Ok(Standing::Wrong),
            Some(gallery) if !gallery.is_whole => Ok(Standing::Undecided),
            _ => Ok(Standing::AsClaimed),
        }
    }

    fn gallery(&self, path: &Path) -> Result<Gallery, Refusal> {
        let watch = Watch::start();
        let (budget, cached) = (
            self.budget.budget(&watch),
            Cached::new(path, self.cache.cache())?,
        );
        let book = evaluate::load(path, &budget, &cached)?;
        let paths = evaluate::paths(&book, &budget, &cached);
        watch.finish();
        let unlisted = book
            .collections
            .iter()
            .filter(|it| it.1.unfinished.is_some());
        let (mut gallery, mut missed) =
            (Gallery::default(), Vec::from_iter(unlisted.map(|it| it.0)));
        for (id, path) in book.tours.keys().zip(paths) {
            match path.map(Tour::check) {
                Some(Ok(tour)) => {
                    gallery
                        .kinds
                        .insert((tour.board().piece().clone(), tour.board().wrap()));
                    gallery.tours.push((id.clone(), book.hidden.has(id), tour));
                }
                Some(Err(_)) => {}
                None => missed.push(id),
            }
        }
        gallery.is_whole = missed.is_empty();
        if !gallery.is_whole {
            let ids = words::list(missed.iter().map(|id| format!("`{id}`")), "and");
            let warning = Diagnostic::warning(format!("nothing was compared with {ids}"));
            terminal::diagnose(&[warning.with_hint("`tourbook check` tells why")]);
        }
        Ok(gallery)
    }
}

fn identify(mark: &Mark, keys: &ScopeKeys, gallery: Option<&Gallery>) -> Finding {
    let mut readings = Vec::from_iter(mark.tour.clone());
    // A file does not say which piece moves or which edges meet, so those of the book are tried too.
    if let (Some(path), None, None) = (&mark.path, &keys.piece, &keys.wrap) {
        let kinds = gallery.iter().flat_map(|it| &it.kinds);
        let boards = kinds.map(|(piece, wrap)| {
            path.board()
                .clone()
                .with_piece(piece.clone())
                .with_wrap(*wrap)
        });
        let others = boards.filter(|board| board != path.board());
        readings.extend(others.filter_map(|board| Tour::check(path.clone().moved_to(board)).ok()));
    }
    let Some(tour) = readings.first() else {
        let cause = mark.remarks.first().map(|it| it.mistake.message());
        let (result, words) = match mark.verdict {
            grade::Verdict::Unreadable => ("unreadable", "unreadable"),
            _ => ("not-a-tour", "not a tour"),
        };
        return Finding {
            result,
            description: format!("{words}: {}", cause.unwrap_or_default()),
            ..Finding::default()
        };
    };
    let repeated = |(id, hidden, original): &(String, bool, Tour)| {
        let likeness = readings.iter().find_map(|tour| tour.likeness(original))?;
        let (id, how, hidden) = (id.clone(), likeness.to_string(), *hidden);
        Some(Match { id, how, hidden })
    };
    let board = tour.board();
    Finding {
        result: "tour",
        description: format!("a {}'s tour of the {board}", board.piece().noun()),
        board: Some(board.typed_size()),
        closed: Some(tour.is_closed()),
        properties: grade::properties(tour),
        same_as: gallery
            .iter()
            .flat_map(|it| &it.tours)
            .filter_map(repeated)
            .collect(),
        ..Finding::default()
    }
}

impl Finding {
    fn write(&self, text: &mut String, has_siblings: bool, gallery: Option<&Gallery>) {
        let number = has_siblings.then(|| format!(" #{}", self.number));
        let (file, number) = (words::one_line(&self.file), number.unwrap_or_default());
        _ = writeln!(text, "{file}{number}: {}", self.description);
        for property in &self.properties {
            _ = writeln!(text, "  {property}");
        }
        for Match { id, how, hidden } in &self.same_as {
            let hidden = if *hidden { " (hidden)" } else { "" };
            _ = writeln!(text, "  it is `{id}`{hidden}, {how}");
        }
        if let Some(gallery) = gallery.filter(|_| self.result == "tour" && self.same_as.is_empty())
        {
            let compared = words::counted(gallery.tours.len(), "tour");
            _ = writeln!(text, "  it is new: compared with {compared} of the book");
        }
    }
}
