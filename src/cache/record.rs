//! `recorded.json`: the answers that a book's slow claims rest on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::CacheKey;
use crate::diagnostic::{Diagnostic, Source};
use crate::files;

const VERSION: u32 = 1;
const MOST_MEGABYTES: u64 = 512;
const HINT: &str = "restore it, or remove it and run `tourbook record`";

/// Nothing in it has been checked.
#[derive(Default)]
pub struct Record {
    pub path: PathBuf,
    pub answers: BTreeMap<CacheKey, Json>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    results: Vec<RecordedAnswer>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordedAnswer {
    question: CacheKey,
    answer: Json,
}

impl Record {
    /// The record in a book's folder, or beside its one file. It is empty if there is none.
    pub fn of_book(book: &Path) -> Result<Self, Diagnostic> {
        let folder = book.parent().filter(|_| book.is_file()).unwrap_or(book);
        Self::at(folder.join("recorded.json"))
    }

    pub fn at(path: PathBuf) -> Result<Self, Diagnostic> {
        let answers = match path.symlink_metadata() {
            Ok(found) if found.is_file() => read(&path)?,
            // A link could have any file of the user's quoted in an error, or overwritten.
            Ok(_) => {
                let message = format!("{} is not an ordinary file", path.display());
                return Err(Diagnostic::error(message).with_hint(HINT));
            }
            Err(_) => BTreeMap::new(),
        };
        Ok(Self { path, answers })
    }

    pub fn write(&self) -> Result<(), Diagnostic> {
        let results = (self.answers.clone().into_iter())
            .map(|(question, answer)| RecordedAnswer { question, answer })
            .collect();
        let file = File {
            version: VERSION,
            results,
        };
        let text = serde_json::to_string_pretty(&file).expect("its keys are strings") + "\n";
        files::write(&self.path, text.as_bytes())
    }
}

fn read(path: &Path) -> Result<BTreeMap<CacheKey, Json>, Diagnostic> {
    let bytes = files::read(path, MOST_MEGABYTES, "a record")?;
    let (name, text) = (path.display(), encoding_rs::UTF_8.decode(&bytes).0);
    let malformed = |error: serde_json::Error| {
        let line = Source::new(name.to_string(), &*text).line_span(error.line().saturating_sub(1));
        Diagnostic::error(format!("this is not a record of results: {error}"))
            .at(line)
            .with_hint(HINT)
    };
    let Versioned { version } = serde_json::from_str(&text).map_err(malformed)?;
    if version != VERSION {
        let message = format!("{name} has version {version}, which this tourbook does not read");
        return Err(Diagnostic::error(message).with_hint("use a newer tourbook"));
    }
    let File { results, .. } = serde_json::from_str(&text).map_err(malformed)?;
    let mut answers = BTreeMap::new();
    for RecordedAnswer { question, answer } in results {
        if *answers.entry(question.clone()).or_insert(answer.clone()) != answer {
            let message = format!("{name} has two answers to {question}");
            return Err(Diagnostic::error(message).with_hint(HINT));
        }
    }
    Ok(answers)
}
