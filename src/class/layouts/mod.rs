//! Whose each file is, from the names that a course's system or a teacher gave it.
//!
//! Each layout takes the files that it knows and leaves the rest, so a latecomer's file can be put
//! beside a download.

mod blackboard;
mod canvas;
mod moodle;
mod plain;

use std::collections::HashSet;

use indexmap::IndexMap;

use super::download::{self, Content, SentFile};
use super::file_names::split_ending;
use super::matching::Names;
use super::person::Person;
use super::submission::{Item, Submission, Submissions};

/// How the names of Canvas's and Blackboard's zips open.
const DOWNLOADS: [&str; 2] = ["submissions", "gradebook_"];

/// `name` is that of the folder, if the files are not a zip's. `known` are the people who are expected.
pub fn sort(files: Vec<SentFile>, name: Option<&str>, known: &[Person]) -> Submissions {
    let (known, mut class) = (Names::of(known), Submissions::default());
    let files = take_downloads(files, &mut class);
    let wrapper = plain::wrapper(&files, "", name.is_some(), &known);
    let (files, inner) = inner_classes(files, &wrapper, &known);
    plain::take(files, &wrapper, name, &known, &mut class);
    for (folder, files) in inner {
        let mut part = Submissions::default();
        let files = take_downloads(files, &mut part);
        let wrapper = plain::wrapper(&files, &format!("{folder}/"), false, &known);
        plain::take(files, &wrapper, None, &known, &mut part);
        class.extend(part, &folder);
    }
    class
}

fn take_downloads(files: Vec<SentFile>, class: &mut Submissions) -> Vec<SentFile> {
    let files = moodle::take(files, class);
    let files = blackboard::take(files, class);
    let mut files = canvas::take(files, class);
    // The folders that held those files are nobody's.
    files.retain(|file| class.people.is_empty() || !file.is_folder());
    files
}

/// Sets apart each folder or zip that has people in it and is no person: one of several sets, or a
/// download with a latecomer's file beside it.
fn inner_classes(
    files: Vec<SentFile>,
    wrapper: &str,
    known: &Names,
) -> (Vec<SentFile>, IndexMap<String, Vec<SentFile>>) {
    let steps = |file: &SentFile| {
        let mut steps = file
            .path
            .strip_prefix(wrapper)
            .unwrap_or_default()
            .split('/');
        [(); 2].map(|()| String::from(steps.next().unwrap_or_default()))
    };
    let is_download = |name: &str| DOWNLOADS.iter().any(|start| name.starts_with(start));
    let has_people = |[top, child]: &[String; 2]| {
        let mut names = split_ending(child).0.split(" - ");
        !child.is_empty()
            && (is_download(top) || names.any(|name| known.has_name(name)))
            && !known.has(top)
            && !top.ends_with(plain::UPLOADS)
    };
    let folders = files.iter().map(steps).filter(has_people);
    let folders = HashSet::<String>::from_iter(folders.map(|[top, _]| top));
    let (mut rest, mut inner) = (Vec::new(), IndexMap::<_, Vec<_>>::new());
    for file in files {
        let [top, child] = steps(&file);
        let zipped = match &file.content {
            Content::Disk(path) if child.is_empty() && top.ends_with(".zip") => {
                download::of_zip(path).ok().flatten()
            }
            _ => None,
        };
        let is_class = |files: &Vec<SentFile>| {
            is_download(&top) || files.iter().any(|it| it.path.contains(moodle::MARK))
        };
        let within = |entry: SentFile| SentFile {
            path: format!("{}/{}", file.path, entry.path),
            ..entry
        };
        let place = format!("{wrapper}{top}");
        match zipped.filter(is_class) {
            Some(files) => (inner.entry(place).or_default()).extend(files.into_iter().map(within)),
            None if folders.contains(&top) => inner.entry(place).or_default().push(file),
            None => rest.push(file),
        }
    }
    (rest, inner)
}

fn file_name(file: &SentFile) -> &str {
    file.path.rsplit('/').next().unwrap_or_default()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn item(file: &SentFile, name: &str) -> Item {
    Item {
        file: file.clone(),
        name: name.into(),
        part: None,
    }
}

/// Adds a file to a person's one attempt.
fn put(submission: &mut Submission, file: &SentFile, name: &str) {
    if !file.is_folder() {
        submission.attempts.resize_with(1, Vec::new);
        submission.attempts[0].push(item(file, name));
    }
}
