//! Blackboard: `TITLE_USERNAME_attempt_TIME_FILE`, and a receipt `TITLE_USERNAME_attempt_TIME.txt`.

use std::collections::BTreeMap;

use super::{file_name, item};
use crate::class::download::{Content, SentFile};
use crate::class::person::Person;
use crate::class::submission::{Item, Submissions};

const MARK: &str = "_attempt_";
const TIME: &str = "0000-00-00-00-00-00";
/// How a receipt says that nothing was typed.
const BLANKS: [&str; 2] = [
    "There is no student submission",
    "There are no student comments",
];

pub fn take(files: Vec<SentFile>, class: &mut Submissions) -> Vec<SentFile> {
    // Each title and username has the person of a receipt, and its attempts in order of time.
    let mut senders = BTreeMap::<&str, (Option<Person>, BTreeMap<&str, Vec<Item>>)>::new();
    let mut rest = Vec::new();
    for file in &files {
        let Some((head, time, own)) = split(file_name(file)).filter(|_| !file.is_folder()) else {
            rest.push(file.clone());
            continue;
        };
        let (person, attempts) = senders.entry(head).or_default();
        let attempt = attempts.entry(time).or_default();
        match (own, file.clone()) {
            (".txt", receipt) if let Ok(bytes) = receipt.bytes() => {
                let text = (encoding_rs::UTF_8.decode(&bytes).0).replace("\r\n", "\n");
                *person = sender(&text).or(person.take());
                attempt.extend(typed(&text).map(|(name, text)| {
                    let content = Content::Bytes(text.as_bytes().into());
                    item(
                        &SentFile {
                            path: format!("{} ({name})", file.path),
                            content,
                        },
                        name,
                    )
                }));
            }
            _ => attempt.push(item(file, own.trim_start_matches('_'))),
        }
    }
    let title = title(senders.iter().map(|(head, (person, _))| (*head, person)));
    for (head, (person, attempts)) in senders {
        class.saw("Blackboard");
        let username = head.strip_prefix(&title).unwrap_or(head);
        let submission = class.of(person.unwrap_or_else(|| Person::new("", "", "", username)));
        if attempts.values().last().is_some_and(Vec::is_empty) {
            (submission.notes).push("their last receipt has no answer in it or beside it".into());
        }
        (submission.attempts).extend(attempts.into_values().filter(|items| !items.is_empty()));
    }
    rest
}

fn split(name: &str) -> Option<(&str, &str, &str)> {
    name.match_indices(MARK).find_map(|(at, _)| {
        let (time, own) = name[at + MARK.len()..].split_at_checked(TIME.len())?;
        (time.replace(|it: char| it.is_ascii_digit(), "0") == TIME).then_some((
            &name[..at],
            time,
            own,
        ))
    })
}

/// What stands before each username. Both may have underscores, so a receipt is the best guide.
fn title<'a>(senders: impl Iterator<Item = (&'a str, &'a Option<Person>)> + Clone) -> String {
    let stated =
        (senders.clone()).find_map(|(head, person)| head.strip_suffix(&person.as_ref()?.username));
    let shared = || {
        let (first, _) = senders.clone().next()?;
        let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        starts.find(|start| senders.clone().all(|(head, _)| head.starts_with(start)))
    };
    stated.or_else(shared).unwrap_or_default().into()
}

/// From `Name: Pupil One (pone)`, whose label follows the teacher's language.
fn sender(receipt: &str) -> Option<Person> {
    let (_, rest) = receipt.trim_start().lines().next()?.split_once(':')?;
    let (name, username) = rest.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    Some(Person::new(name, "", "", username))
}

/// The answer and the comment that were typed. Their labels are the first and the last but one
/// that open a paragraph, since an answer may have labels of its own.
fn typed(receipt: &str) -> impl Iterator<Item = (&'static str, &str)> {
    let label = |(at, _): (usize, &str)| {
        let line = receipt[at..].strip_prefix("\n\n")?.lines().next()?;
        line.trim_end()
            .ends_with(':')
            .then_some((at, at + 2 + line.len()))
    };
    let fields = match Vec::from_iter(receipt.match_indices('\n').filter_map(label))[..] {
        [answer, .., comments, files] => [
            &receipt[answer.1..comments.0],
            &receipt[comments.1..files.0],
        ],
        [answer, last] => [&receipt[answer.1..last.0], ""],
        [answer] => [&receipt[answer.1..], ""],
        [] => ["", ""],
    };
    let is_typed =
        |text: &str| !text.is_empty() && !BLANKS.iter().any(|blank| text.starts_with(blank));
    let fields = ["typed", "comments"].into_iter().zip(fields);
    fields.filter(move |(_, text)| is_typed(text.trim()))
}
