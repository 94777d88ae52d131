//! Finding and reading the files to mark.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::{DirEntry, WalkDir};

use crate::build::resolved;
use crate::class::is_litter;
use crate::diagnostic::Diagnostic;
use crate::mistake::Mistake;
use crate::report::marks::CSV_HEADER;
use crate::site::marks::Sender;
use crate::{document, files};

pub enum Answer {
    /// It can be read only once, so it is kept.
    Input(OnceLock<Result<Vec<u8>, Diagnostic>>),
    File(PathBuf),
    /// Something in a folder that cannot be opened, or should not be.
    Refused(PathBuf, String),
}

impl Answer {
    pub fn name(&self) -> String {
        match self {
            Self::Input(_) => "-".into(),
            Self::File(path) | Self::Refused(path, _) => path.display().to_string(),
        }
    }

    /// `report` is a real path. A link is its own sender, and not the file that it leads to.
    pub fn sender(&self, report: &Path) -> Result<Sender, Diagnostic> {
        let (Self::File(path) | Self::Refused(path, _)) = self else {
            return Ok(Sender::of_input());
        };
        let folder = resolved(&Path::new(".").join(path.parent().unwrap_or(path)))?;
        let file = folder.join(path.file_name().unwrap_or_default());
        Ok(Sender::of_file(&file, report))
    }

    pub fn text(&self) -> Result<String, Mistake> {
        document::decode(&self.bytes()?)
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Mistake> {
        let bytes = match self {
            Self::Input(kept) => kept
                .get_or_init(|| {
                    files::read_stream(
                        std::io::stdin().lock(),
                        "standard input".as_ref(),
                        files::MOST_MEGABYTES,
                        "an answer",
                    )
                })
                .clone(),
            Self::File(path) => files::read(path, files::MOST_MEGABYTES, "an answer"),
            Self::Refused(_, reason) => return Err(Mistake::new(reason)),
        };
        bytes.map_err(|failure| Mistake::new(failure.message))
    }
}

/// The files that some paths name, in order. What an earlier run wrote among them is passed over.
pub fn list(
    paths: &[PathBuf],
    csv: Option<&Path>,
    report: Option<&Path>,
    other_outputs: &[&Path],
) -> Result<Vec<Answer>, Diagnostic> {
    let (csv, report) = (
        csv.and_then(|path| path.canonicalize().ok()),
        report.and_then(|path| path.canonicalize().ok()),
    );
    let is = |path: &Path, output: &Option<PathBuf>| {
        output.is_some() && path.canonicalize().ok() == *output
    };
    let mut answers = Vec::new();
    for path in paths {
        if path == Path::new("-") {
            answers.push(Answer::Input(OnceLock::new()));
        } else if !path.is_dir() {
            answers.push(Answer::File(path.clone()));
        } else if is(path, &report) {
            let message = format!(
                "the report would be written among the answers in {}",
                path.display()
            );
            return Err(Diagnostic::error(message).with_hint("give `--report` a folder of its own"));
        } else {
            let is_wanted = |entry: &DirEntry| {
                entry.depth() == 0
                    || !(is_litter(&entry.file_name().to_string_lossy())
                        || (entry.file_type().is_dir() && is(entry.path(), &report)))
            };
            let walk = WalkDir::new(path)
                .sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()));
            answers.extend(
                walk.into_iter()
                    .filter_entry(is_wanted)
                    .filter_map(|entry| found(entry, path)),
            );
        }
    }
    if let Some(place) = answers
        .iter()
        .position(|answer| matches!(answer, Answer::File(path) if is(path, &csv)))
    {
        let old = answers.remove(place);
        if !old.text().is_ok_and(|text| text.starts_with(CSV_HEADER)) {
            let message = format!(
                "{} is one of the answers, and the marks would replace it",
                old.name()
            );
            return Err(Diagnostic::error(message).with_hint("give `--csv` another name"));
        }
    }
    for output in other_outputs.iter().map(|path| path.canonicalize().ok()) {
        answers.retain(|answer| !matches!(answer, Answer::File(path) if is(path, &output)));
    }
    if answers.is_empty() {
        return Err(Diagnostic::error("there are no files to mark")
            .with_hint("name a file, or a folder that has some"));
    }
    Ok(answers)
}

/// Someone else's link could point at any file of the marker's, and a pipe might never end.
fn found(entry: Result<DirEntry, walkdir::Error>, folder: &Path) -> Option<Answer> {
    match entry {
        Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => None,
        Ok(entry) if entry.file_type().is_file() => Some(Answer::File(entry.into_path())),
        Ok(entry) => Some(Answer::Refused(
            entry.into_path(),
            "this is a link or a device, and not an ordinary file".into(),
        )),
        Err(error) => Some(Answer::Refused(
            error.path().unwrap_or(folder).into(),
            error.to_string(),
        )),
    }
}
