//! `tourbook handout`.

use std::path::{Path, PathBuf};

use super::flags::{BudgetFlags, CacheFlag};
use super::grade::puzzle;
use super::terminal::{self, Watch};
use super::{Outcome, Refusal};
use crate::build::resolved;
use crate::class::Roster;
use crate::diagnostic::Diagnostic;
use crate::evaluate::{self, Cached, Standing};
use crate::handout::{self, Class, Failure, Key, Request};
use crate::{files, site, words};

const KEY: &str = "key.json";
const SHEETS: &str = "sheets.html";
const ANSWERS: &str = "answers.html";

const EXAMPLES: &str = "\
Examples:
  tourbook handout trail --roster class.csv -o week1   A sheet for each person
  tourbook handout trail --copies 30 --seed 2 -o spare  Numbered sheets, with a line for the name
  tourbook grade answers --class --key week1/key.json  Mark them

A puzzle with `vary: {clues: 14}` or `vary: start` differs from sheet to sheet. Adding a person
changes nobody else's. An earlier key that marks other sheets is kept, as key-1.json.

Exit status: 0 written; 2 bad usage or input; 3 undecided.";

/// Write a puzzle sheet for each person, and the key that marks them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("class").required(true).args(["roster", "copies"]))]
pub struct Handout {
    /// The id of one of the book's puzzles
    puzzle: String,
    /// Who gets a sheet: a list of names, a table, a Moodle worksheet or a Canvas gradebook
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Or this many numbered sheets
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    copies: Option<u32>,
    /// The book that has the puzzle
    #[arg(long, value_name = "PATH", default_value = "content")]
    book: PathBuf,
    /// Another seed gives everyone another puzzle
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Where to write sheets.html, answers.html and key.json
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    cache: CacheFlag,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Handout {
    pub fn run(self) -> Outcome {
        let class = match (&self.roster, self.copies) {
            (Some(file), _) => Class::Named(Roster::read(file)?.people),
            (None, copies) => Class::Numbered(copies.unwrap_or(1) as usize),
        };
        self.check_folder()?;
        let watch = Watch::start();
        let dealt = (self.budget).in_parallel(|| self.deal(class, &watch))?;
        watch.finish();
        let handout = match dealt? {
            Ok(handout) => handout,
            Err(Failure::Refused(error)) => return Err(error.into()),
            Err(Failure::Undecided(stop)) => {
                let message = format!("undecided, so nothing was written: {stop}");
                terminal::diagnose(&[Diagnostic::warning(message)]);
                return Ok(Standing::Undecided);
            }
        };
        terminal::diagnose(&handout.warnings);
        let contents = [
            (KEY, handout.key.json()),
            (SHEETS, site::handout::sheets(&handout)?),
            (ANSWERS, site::handout::answers(&handout)?),
        ];
        terminal::diagnose(keep_earlier_key(&self.output, &handout.key)?.as_slice());
        for (name, text) in contents {
            files::write(&self.output.join(name), text.as_bytes())?;
        }
        let count = handout.key.sheets.len();
        let alike = if handout.is_varied || count == 1 {
            ""
        } else {
            ", all alike, as the puzzle has no `vary`"
        };
        let [sheets, answers, key] = [SHEETS, ANSWERS, KEY]
            .map(|name| words::one_line(&self.output.join(name).to_string_lossy()));
        terminal::print(&format!(
            "Made {}{alike}.\nPrint {sheets}, and keep {answers} to yourself.\n\
             To mark them: tourbook grade ANSWERS --class --key {key}\n",
            words::counted(count, "sheet")
        ))?;
        Ok(Standing::AsClaimed)
    }

    fn deal(
        &self,
        class: Class,
        watch: &Watch,
    ) -> Result<Result<handout::Handout, Failure>, Refusal> {
        let budget = &self.budget.budget(watch);
        let cached = &Cached::new(&self.book, self.cache.cache())?;
        let book = &evaluate::load(&self.book, budget, cached)?;
        puzzle::named(book, &self.puzzle)?;
        let request = Request {
            book,
            puzzle: &self.puzzle,
            seed: self.seed,
            budget,
            cached,
            expected: &|item, claim| {
                puzzle::expected(book, claim, item.marking.points, budget, cached)
            },
        };
        Ok(handout::deal(&request, class))
    }

    fn check_folder(&self) -> Result<(), Diagnostic> {
        let mut pages = [SHEETS, ANSWERS]
            .map(|name| self.output.join(name))
            .into_iter();
        let is_other = |page: &PathBuf| {
            let text = files::read(page, files::MOST_MEGABYTES, "a page");
            page.exists() && !text.is_ok_and(|text| site::handout::is_own(&text))
        };
        if let Some(page) = pages.find(is_other) {
            let message = format!("{} is in the way, and is no handout", page.display());
            return Err(Diagnostic::error(message).with_hint("move it, or choose another folder"));
        }
        if self.book.is_dir() && resolved(&self.output)?.starts_with(resolved(&self.book)?) {
            let message = format!("{} is inside the book", self.output.display());
            let hint =
                "`build` would publish the answers; move them out, or list them in `book.hidden`";
            terminal::diagnose(&[Diagnostic::warning(message).with_hint(hint)]);
        }
        Ok(())
    }
}

/// Its sheets may have been handed out, so a key is copied aside unless the new one does all it did.
fn keep_earlier_key(folder: &Path, key: &Key) -> Result<Option<Diagnostic>, Diagnostic> {
    let file = folder.join(KEY);
    if !file.exists() {
        return Ok(None);
    }
    let cause = match Key::read(&file) {
        Err(_) => "cannot be read".into(),
        Ok(earlier) => {
            let changed = key.changes(&earlier);
            if changed.is_empty() {
                return Ok(None);
            }
            let seed = earlier.seed.filter(|&seed| Some(seed) != key.seed);
            let seed = seed.map(|seed| format!(", made with `--seed {seed}`"));
            let names = words::list(changed.iter().map(|person| &person.name), "and");
            format!("marks other sheets for {names}{}", seed.unwrap_or_default())
        }
    };
    let read = |path: &Path| files::read(path, files::MOST_MEGABYTES, "a key");
    let bytes = read(&file)?;
    let mut names = (1..).map(|number| folder.join(format!("key-{number}.json")));
    let is_free =
        |name: &PathBuf| name.symlink_metadata().is_err() || read(name).is_ok_and(|it| it == bytes);
    let kept = names.find(is_free).expect("numbers do not run out");
    files::write(&kept, &bytes)?;
    let kept = kept.display();
    let warning = Diagnostic::warning(format!("the earlier key {cause}, so it is kept as {kept}"));
    Ok(Some(warning.with_hint(format!(
        "mark sheets that were printed before with `--key {kept}`"
    ))))
}
