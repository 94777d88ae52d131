//! Whose each file is, from the names that a course's system or a teacher gave it.
//!
//! Each layout takes the files that it knows and leaves the rest, so a latecomer's file can be put
//! beside a download.

mod blackboard;
mod canvas;
mod moodle;
mod plain;

use super::download::SentFile;
use super::person::Person;
use super::submission::{Item, Submission, Submissions};

/// `name` is that of the folder, if the files are not a zip's. `known` are the people who are expected.
pub fn sort(files: Vec<SentFile>, name: Option<&str>, known: &[Person]) -> Submissions {
    let mut class = Submissions::default();
    let files = moodle::take(files, &mut class);
    let files = blackboard::take(files, &mut class);
    let mut files = canvas::take(files, &mut class);
    // The folders that held those files are nobody's.
    files.retain(|file| class.people.is_empty() || !file.is_folder());
    plain::take(files, name, known, &mut class);
    class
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
