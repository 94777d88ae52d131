//! `tourbook grade --class`.

use std::path::{Path, PathBuf};

use super::answers::Answer;
use super::question::Question;
use crate::build::resolved;
use crate::class::{
    self, Content, Form, Item, MarkedClass, Only, Reader, Roster, SentFile, Submissions, Worksheet,
};
use crate::diagnostic::Diagnostic;
use crate::report::class::{BYTE_ORDER_MARK, gradebook, spreadsheet};
use crate::report::marks::CSV_HEADER;
use crate::{cli::terminal, files, words};

#[derive(clap::Args)]
#[command(next_help_heading = "A class")]
pub struct ClassFlags {
    /// Give each person one mark; ANSWER is a folder, a zip or a form's table
    #[arg(long)]
    pub class: bool,
    /// Mark each person against their own sheet, by the key.json that handout wrote
    #[arg(long, value_name = "FILE", requires = "class", conflicts_with_all = ["puzzle", "allow_stuck"])]
    pub key: Option<PathBuf>,
    /// Who is in the class: names, a table, a Moodle worksheet or a Canvas gradebook
    #[arg(long, value_name = "FILE", requires = "class")]
    pub roster: Option<PathBuf>,
    /// Mark only the files, or a form's columns, with such a name, as in 'out*.txt'
    #[arg(long, value_name = "GLOB", requires = "class")]
    only: Vec<glob::Pattern>,
    /// The column of a form that names each person
    #[arg(long, value_name = "NAME", requires = "class")]
    name_column: Option<String>,
    /// Also write each person's points as CSV, or the worksheet of --roster filled in
    #[arg(long, value_name = "FILE", requires = "class")]
    pub gradebook: Option<PathBuf>,
    /// Which assignment of a Canvas gradebook to fill in
    #[arg(long, value_name = "TITLE", requires_all = ["roster", "gradebook"])]
    assignment: Option<String>,
}

impl ClassFlags {
    /// `apart` are the files that the command names besides the answers.
    pub fn mark(
        &self,
        paths: &[PathBuf],
        question: &Question,
        roster: Option<&Roster>,
        apart: &[&Path],
    ) -> Result<MarkedClass, Diagnostic> {
        let only = Only(self.only.clone());
        let apart = Vec::from_iter(apart.iter().filter_map(|path| path.canonicalize().ok()));
        let listed = roster.into_iter().flat_map(|it| &it.people);
        let known = Vec::from_iter(
            listed
                .chain(question.own.iter().map(|it| &it.person))
                .cloned(),
        );
        let form = Form {
            name_column: self.name_column.as_deref(),
            is_wanted: &|heading| only.allows(heading),
            parts: question.ids.len(),
        };
        let mut sent = Submissions::default();
        for path in paths {
            let arrived = if path.is_dir() {
                let name = resolved(path)?
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                class::sort(class::of_folder(path, &apart)?, Some(&name), &known)
            } else if let Some(files) = class::of_zip(path)? {
                class::sort(files, None, &known)
            } else {
                form.read(path)?
            };
            sent.extend(arrived, &path.display().to_string());
        }
        if !sent.passed_over.is_empty() {
            let message = format!(
                "nobody is taken to have sent {}",
                words::list(&sent.passed_over, "or")
            );
            terminal::diagnose(&[Diagnostic::warning(message)]);
        }
        if sent.people.is_empty() {
            return Err(Diagnostic::error("there are no files to mark")
                .with_hint("name a folder or a zip that has some"));
        }
        let reader = |key| Reader {
            key,
            ids: &question.ids,
            only: &only,
        };
        let own = Vec::from_iter(question.own.iter().map(|it| (&it.person, reader(&it.key))));
        let mut class = MarkedClass::mark(sent, roster, &reader(&question.key), &own);
        question.note_other_sheets(&mut class);
        Ok(class)
    }

    /// The place for grades in the roster, if a gradebook is wanted and the roster has one.
    pub fn worksheet<'a>(
        &self,
        roster: Option<&'a Roster>,
        question: &Question,
    ) -> Result<Option<Worksheet<'a>>, Diagnostic> {
        let titles = Vec::from_iter(question.titles.iter().map(String::as_str));
        match roster.filter(|_| self.gradebook.is_some()) {
            Some(roster) => Worksheet::of(roster, self.assignment.as_deref(), &titles),
            None => Ok(None),
        }
    }

    pub fn write_gradebook(
        &self,
        class: &MarkedClass,
        worksheet: Option<Worksheet>,
    ) -> Result<(), Diagnostic> {
        match (&self.gradebook, worksheet) {
            (Some(file), Some(worksheet)) => {
                let (rows, warnings) = worksheet.filled(&class.people);
                terminal::diagnose(&warnings);
                files::write(file, &spreadsheet(rows, worksheet.separator()))
            }
            (Some(file), None) => files::write(file, &gradebook(class)),
            (None, _) => Ok(()),
        }
    }
}

/// Some answers as the files of one person, which is what an autograder is given.
pub fn of_one_person(answers: &[Answer], paths: &[PathBuf], question: &Question) -> MarkedClass {
    let item = |answer: &Answer| {
        let path = PathBuf::from(answer.name());
        let within = paths
            .iter()
            .filter(|it| **it != path)
            .find_map(|folder| path.strip_prefix(folder).ok());
        let name = within.or(path.file_name().map(Path::new)).unwrap_or(&path);
        let name = name.to_string_lossy().replace('\\', "/");
        let content = match answer {
            Answer::File(path) => Content::Disk(path.clone()),
            _ => {
                (answer.bytes()).map_or_else(Content::Refused, |bytes| Content::Bytes(bytes.into()))
            }
        };
        Item {
            file: SentFile {
                path: name.clone(),
                content,
            },
            name,
            part: None,
        }
    };
    let mut sent = Submissions::default();
    sent.of(Default::default())
        .attempts
        .push(answers.iter().map(item).collect());
    // A file that is named alone is the answer, whatever it is called.
    let is_alone = matches!(paths, [path] if !path.is_dir());
    let only = Only(Vec::from_iter(
        glob::Pattern::new("*").ok().filter(|_| is_alone),
    ));
    MarkedClass::mark(
        sent,
        None,
        &Reader {
            key: &question.key,
            ids: &question.ids,
            only: &only,
        },
        &[],
    )
}

/// Refuses to write over an input, or over a file among the answers that no earlier run wrote.
pub fn check_output(output: &Path, inputs: &[&Path]) -> Result<(), Diagnostic> {
    let Ok(real) = output.canonicalize() else {
        return Ok(());
    };
    let is_from_a_run = || {
        let old = files::read(&real, files::MOST_MEGABYTES, "an answer").unwrap_or_default();
        let header =
            String::from_utf8_lossy(old.split(|&byte| byte == b'\n').next().unwrap_or_default());
        let headings = header
            .split([',', ';'])
            .filter(|it| it.len() > 3 && !it.contains(char::is_numeric));
        let is_gradebook = header.starts_with(BYTE_ORDER_MARK) && headings.count() > 1;
        real.is_dir()
            || is_gradebook
            || header == "{"
            || [CSV_HEADER, "<?xml"]
                .iter()
                .any(|it| header.starts_with(it))
    };
    let is_lost = |input: PathBuf| real == input || (real.starts_with(input) && !is_from_a_run());
    match inputs
        .iter()
        .filter_map(|it| it.canonicalize().ok())
        .any(is_lost)
    {
        true => Err(Diagnostic::error(format!(
            "{} is read for the marks, which would replace it",
            output.display()
        ))
        .with_hint("write them under another name")),
        false => Ok(()),
    }
}
