//! One mark a person. Where their files leave a doubt, the part is unreadable and has no points.

use std::fmt;

use super::enrolment::Member;
use super::file_names::Kind;
use super::person::Person;
use super::reading::{Finding, ReadFile, Reader, Weight};
use crate::grade::{AnswerKey, Mark, Points, Verdict};
use crate::mistake::Mistake;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PersonVerdict {
    Marked(Verdict),
    Missing,
}

impl fmt::Display for PersonVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marked(verdict) => verdict.fmt(f),
            Self::Missing => f.pad("missing"),
        }
    }
}

pub struct MarkedPart {
    pub mark: Mark,
    /// There are none if it is unreadable.
    pub points: Option<Points>,
    pub out_of: Points,
    pub fingerprint: Option<u128>,
}

pub struct ListedFile {
    pub path: String,
    /// Its sender's name for it. A cell of a form has none.
    pub name: String,
    /// Why it was not marked, if it was not.
    pub passed_over: Option<String>,
}

impl ListedFile {
    pub fn shown(&self) -> &str {
        if self.name.is_empty() {
            &self.path
        } else {
            &self.name
        }
    }
}

pub struct MarkedPerson {
    pub person: Person,
    /// As the answer names them. This is a team, if the answer is a team's.
    pub sender: Person,
    /// The name, and what tells it from a namesake's.
    pub label: String,
    /// Someone who sent nothing has none.
    pub parts: Vec<MarkedPart>,
    pub out_of: Points,
    pub files: Vec<ListedFile>,
    /// What the teacher should look at, apart from parts that are unreadable.
    pub notes: Vec<String>,
    pub is_late: bool,
    pub is_of_team: bool,
    pub moodle_folder: Option<String>,
    pub roster_place: Option<usize>,
    pub key_place: Option<usize>,
}

impl MarkedPerson {
    pub fn verdict(&self) -> PersonVerdict {
        let worst = self.parts.iter().map(|part| part.mark.verdict).max();
        worst.map_or(PersonVerdict::Missing, PersonVerdict::Marked)
    }

    /// There are none for someone who sent nothing, or has a part that is unreadable.
    pub fn points(&self) -> Option<Points> {
        total(&self.parts)
    }

    /// The mark of all the parts as one answer.
    pub fn whole(&self) -> Option<Mark> {
        match &self.parts[..] {
            [] => None,
            [only] => Some(only.mark.clone()),
            parts => Some(Mark::of_parts(
                parts.iter().map(|it| it.mark.clone()).collect(),
            )),
        }
    }

    pub fn marked_files(&self) -> impl Iterator<Item = &ListedFile> {
        self.files.iter().filter(|file| file.passed_over.is_none())
    }

    /// The causes of unreadable parts, and then the notes.
    pub fn concerns(&self) -> Vec<String> {
        let unread = (1..)
            .zip(&self.parts)
            .filter(|(_, part)| part.points.is_none());
        let mut causes =
            Vec::from_iter(unread.map(|(number, part)| (number, &part.mark.remarks[0].mistake)));
        let is_one_cause =
            causes.len() == self.parts.len() && causes.iter().all(|it| it.1 == causes[0].1);
        causes.truncate(if is_one_cause { 1 } else { causes.len() });
        let cause = |(number, mistake): (usize, &Mistake)| match is_one_cause {
            true => mistake.to_string(),
            false => format!("part {number}: {mistake}"),
        };
        (causes.into_iter().map(cause))
            .chain(self.notes.iter().cloned())
            .collect()
    }
}

fn total(parts: &[MarkedPart]) -> Option<Points> {
    let sum: Option<Points> = parts.iter().map(|part| part.points).sum();
    sum.filter(|_| !parts.is_empty())
}

fn marked_part(key: &AnswerKey, mark: Mark) -> MarkedPart {
    MarkedPart {
        points: key.points(&mark),
        out_of: key.marking().points,
        fingerprint: mark.fingerprint(),
        mark,
    }
}

/// Marks a person's last attempt. `has_puzzle` is false of someone whom a key leaves out.
pub fn mark(member: Member, label: String, reader: &Reader, has_puzzle: bool) -> MarkedPerson {
    let Member {
        person,
        submission,
        is_of_team,
        is_ambiguous,
        roster_place,
        key_place,
    } = member;
    let (mut notes, mut attempts) = (submission.notes, submission.attempts);
    let mut last = attempts
        .pop()
        .map(|items| Attempt::of(reader.read(&items), reader.key))
        .unwrap_or_default();
    let earlier = Vec::from_iter(
        attempts
            .iter()
            .map(|items| Attempt::of(reader.read(items), reader.key)),
    );
    for (place, (part, key)) in last.parts.iter_mut().zip(reader.key.parts()).enumerate() {
        let was_answered = earlier.iter().any(|it| !it.parts[place].mark.is_empty());
        let cause = match () {
            () if !has_puzzle => "it is not known which puzzle this person was given",
            () if part.mark.is_empty() && was_answered => "only an earlier attempt answers this",
            () if is_ambiguous && part.mark.verdict == Verdict::Wrong => {
                "it is not clear which answer is this person's"
            }
            () => continue,
        };
        *part = marked_part(key, key.unreadable(Mistake::new(cause)));
    }
    if !earlier.is_empty() {
        let best = earlier.iter().filter_map(|it| total(&it.parts)).max();
        let better = best.filter(|&best| has_puzzle && Some(best) > total(&last.parts));
        let better = better.map(|best| format!("; an earlier one would earn {best}"));
        notes.push(format!(
            "the last of {} attempts is marked{}",
            earlier.len() + 1,
            better.unwrap_or_default()
        ));
    }
    notes.extend(last.notes.into_iter().filter(|_| has_puzzle));
    let replaced = earlier
        .into_iter()
        .flat_map(|it| it.files)
        .map(|file| ListedFile {
            passed_over: Some("it belongs to an earlier attempt".into()),
            ..file
        });
    MarkedPerson {
        person,
        sender: submission.person,
        label,
        parts: last.parts,
        out_of: reader.key.marking().points,
        files: last.files.into_iter().chain(replaced).collect(),
        notes,
        is_late: submission.is_late,
        is_of_team,
        moodle_folder: submission.moodle_folder,
        roster_place,
        key_place,
    }
}

/// The files that a person sent at one time.
#[derive(Default)]
struct Attempt {
    parts: Vec<MarkedPart>,
    files: Vec<ListedFile>,
    notes: Vec<String>,
}

/// A finding, and the file that it is from.
type Found<'a> = (&'a ReadFile, &'a Finding);

impl Attempt {
    fn of(files: Vec<ReadFile>, key: &AnswerKey) -> Self {
        let (mut attempt, mut marked) = (Self::default(), Vec::new());
        let findings = || {
            files
                .iter()
                .flat_map(|file| file.findings.iter().map(move |it| (file, it)))
        };
        let has_any = findings().any(|(_, it)| it.mark.was_read());
        for (part, key) in key.parts().iter().enumerate() {
            let found = Vec::from_iter(findings().filter(|(_, it)| it.part == part));
            let mark = match choose(&found, key) {
                Choice::Answer(chosen) => {
                    attempt.take_notes(&chosen, &found);
                    marked.extend(chosen.iter().map(|(file, _)| &file.path));
                    chosen[0].1.mark.clone()
                }
                Choice::Doubt((file, finding)) => {
                    marked.push(&file.path);
                    let mistake = finding.mark.remarks[0].mistake.clone();
                    key.unreadable(if files.len() > 1 && !file.name.is_empty() {
                        mistake.within(shown(file))
                    } else {
                        mistake
                    })
                }
                Choice::Unclear(mistake) => key.unreadable(mistake),
                Choice::Nothing if has_any || findings().any(|(file, _)| file.name.is_empty()) => {
                    Mark::empty()
                }
                Choice::Nothing => key.unreadable(
                    Mistake::new("no file holds an answer")
                        .with_hint("send the answer itself, such as what the program prints"),
                ),
            };
            attempt.parts.push(marked_part(key, mark));
        }
        let listed = |file: &ReadFile| {
            let reason = match file.findings.iter().any(|it| it.weight == Weight::Answer) {
                true => "it is not taken as the answer",
                false => "no answer was found in it",
            };
            ListedFile {
                path: file.path.clone(),
                name: if file.name.is_empty() {
                    String::new()
                } else {
                    shown(file).into()
                },
                passed_over: (file.unread.clone())
                    .or_else(|| (!marked.contains(&&file.path)).then(|| reason.into())),
            }
        };
        attempt.files = files.iter().map(listed).collect();
        attempt
    }

    fn take_notes(&mut self, chosen: &[Found], found: &[Found]) {
        let (file, finding) = chosen[0];
        let mut notes = Vec::new();
        if file.kind != Kind::Answer {
            notes.push(format!("the answer is taken from {}", shown(file)));
        }
        let source = |(file, it): &Found| {
            (
                it.mark.fingerprint(),
                file.name.rsplit_once('/').map(|it| it.0.to_owned()),
            )
        };
        if chosen.iter().any(|it| source(it) != source(&chosen[0])) {
            notes.push(format!(
                "{} each hold an answer, and earn the same",
                names(chosen)
            ));
        }
        for (file, other) in found
            .iter()
            .filter(|_| finding.mark.verdict == Verdict::Wrong)
        {
            let name = shown(file);
            notes.push(match () {
                () if file.is_unreadable => {
                    format!("{name} was not read, and may hold another answer")
                }
                () if file.has_picture => format!("{name} has a picture, which was not read"),
                () if other.mark.verdict == Verdict::Correct => {
                    format!("{name} is correct, but may have come with the task")
                }
                () => continue,
            });
        }
        notes.dedup();
        notes.retain(|note| !self.notes.contains(note));
        self.notes.extend(notes);
    }
}

enum Choice<'a> {
    /// These files agree.
    Answer(Vec<Found<'a>>),
    /// This is why the part is unreadable.
    Doubt(Found<'a>),
    Unclear(Mistake),
    Nothing,
}

/// A correct answer gives way only to a wrong one in a file of the same kind. A wrong one gives way
/// to anything that may be the real answer.
fn choose<'a>(found: &[Found<'a>], key: &AnswerKey) -> Choice<'a> {
    let all = |kind, weight| {
        Vec::from_iter(
            (found.iter().copied()).filter(|(file, it)| file.kind == kind && it.weight == weight),
        )
    };
    let is_correct = |(_, it): &Found| it.mark.verdict == Verdict::Correct;
    let (unread, in_notes) = (
        all(Kind::Answer, Weight::Unread),
        all(Kind::Note, Weight::Answer),
    );
    let ranks = [
        all(Kind::Answer, Weight::Answer),
        all(Kind::Answer, Weight::Scrap),
        in_notes.clone(),
    ];
    let Some(mut chosen) = ranks.into_iter().find(|rank| !rank.is_empty()) else {
        let nearest = found
            .iter()
            .min_by_key(|(file, it)| (it.weight, file.kind != Kind::Answer));
        return match nearest {
            Some((file, it)) if it.mark.was_read() => Choice::Unclear(
                Mistake::new(format!(
                    "the only answer is in {}, which may have come with the task",
                    shown(file)
                ))
                .with_hint("`--only` marks a file whatever its name"),
            ),
            Some(&nearest) => Choice::Doubt(nearest),
            None => Choice::Nothing,
        };
    };
    let is_wrong = !chosen.iter().any(is_correct);
    if is_wrong && chosen[0].0.kind == Kind::Answer {
        chosen.extend(in_notes.into_iter().filter(is_correct));
    }
    let outcome = |(_, it): &Found| (it.mark.verdict, key.points(&it.mark));
    // A few moves may only introduce a picture, and a read-me may have come with the task.
    let (file, finding) = chosen[0];
    let outweighs = |(other, it): &&Found| {
        it.weight == Weight::Possible
            && match (file.kind, finding.weight) {
                (_, Weight::Scrap) => other.is_unreadable || other.has_picture,
                (Kind::Note, _) => other.kind == Kind::Answer && !other.is_unreadable,
                _ => false,
            }
    };
    match unread.first().or(found.iter().find(outweighs)) {
        _ if chosen.iter().any(|it| outcome(it) != outcome(&chosen[0])) => {
            let mistake = Mistake::new(format!(
                "{} hold answers that earn different marks",
                names(&chosen)
            ));
            Choice::Unclear(mistake.with_hint("keep one, or name it with `--only`"))
        }
        Some(&doubt) if is_wrong || chosen[0].0.kind != Kind::Answer => Choice::Doubt(doubt),
        _ => Choice::Answer(chosen),
    }
}

/// A file that is named after its sender has only an ending of its own.
fn shown(file: &ReadFile) -> &str {
    match file.name.is_empty() || file.name.starts_with('.') {
        true => file.path.rsplit('/').next().unwrap_or_default(),
        false => &file.name,
    }
}

fn names(found: &[Found]) -> String {
    words::list(found.iter().map(|(file, _)| shown(file)), "and")
}
