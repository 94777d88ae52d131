//! An answer against a scope or a value that is passed in. Nothing here searches.

pub mod library;
mod outcome;
mod points;
#[cfg(test)]
mod tests;
mod tours;
mod values;
mod written;

use std::collections::HashMap;
use std::fmt;

pub use outcome::{Outcome, outcome};
pub use points::{Marking, Points};
pub use tours::{Rules, first_fault, properties};
pub use values::Expected;
pub use written::WrittenValue;

use crate::mistake::Mistake;
use crate::notation::{self, LineMistake};
use crate::scope::Blame;
use crate::system;
use crate::tour::{Path, Tour};
use crate::words;

/// Shorter paths are alike by chance.
const SHORTEST_COMPARED: usize = 8;
/// How an answer is read that is absent or unreadable.
const NOTHING: &str = "nothing";

/// What an answer must be.
pub enum AnswerKey {
    Tour(Box<Rules>),
    Value(Box<Expected>),
    /// None of them has parts in turn.
    Parts(Vec<AnswerKey>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Correct,
    Unreadable,
    Wrong,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Correct => "correct",
            Self::Unreadable => "unreadable",
            Self::Wrong => "wrong",
        })
    }
}

/// One thing that is wrong with an answer, or that kept it from being read.
#[derive(Clone, Debug)]
pub struct Remark {
    /// As in the JSON: `illegal-move`, `repeated`, `value`...
    pub kind: &'static str,
    pub step: Option<u32>,
    pub mistake: Mistake,
}

/// The result for one answer.
#[derive(Clone, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    /// In squares, or in parts. A value is one part.
    pub score: usize,
    pub out_of: usize,
    /// How the text was understood, as a clause.
    pub read_as: String,
    /// Empty exactly when the answer is correct.
    pub remarks: Vec<Remark>,
    pub path: Option<Path>,
    /// The path, if it is a tour of the right board, whatever other rule it breaks.
    pub tour: Option<Tour>,
    /// Where the path breaks the rules of the puzzle.
    pub blame: Blame,
    pub parts: Vec<Mark>,
}

impl Mark {
    fn new(score: usize, out_of: usize, read_as: String, remarks: Vec<Remark>) -> Self {
        let verdict = if remarks.is_empty() {
            Verdict::Correct
        } else {
            Verdict::Wrong
        };
        Self {
            verdict,
            score,
            out_of,
            read_as,
            remarks,
            path: None,
            tour: None,
            blame: Blame::default(),
            parts: Vec::new(),
        }
    }

    /// Of a part that was left empty.
    pub fn empty() -> Self {
        let remark = Remark {
            kind: "missing",
            step: None,
            mistake: Mistake::new("there is no answer"),
        };
        Self::new(0, 1, NOTHING.into(), vec![remark])
    }

    pub fn is_empty(&self) -> bool {
        self.verdict == Verdict::Wrong && !self.was_read()
    }

    /// A part that cannot be read may yet be right, so unless another is wrong the answer is unreadable.
    pub fn of_parts(parts: Vec<Self>) -> Self {
        let (mut remarks, mut readings) = (Vec::new(), Vec::new());
        for (number, part) in (1..).zip(&parts) {
            let numbered = |remark: &Remark| Remark {
                mistake: remark.mistake.clone().within(format_args!("part {number}")),
                ..*remark
            };
            remarks.extend(part.remarks.iter().map(numbered));
            readings.push(format!("part {number}: {}", part.read_as));
        }
        let verdicts = || parts.iter().map(|part| part.verdict);
        let score = verdicts().filter(|&it| it == Verdict::Correct).count();
        let mark = Self::new(score, parts.len(), readings.join("; "), remarks);
        Self {
            verdict: verdicts().max().unwrap_or(Verdict::Unreadable),
            parts,
            ..mark
        }
    }

    /// Whether any of it was understood.
    pub fn was_read(&self) -> bool {
        self.read_as != NOTHING
    }

    /// `17 of 64 squares`, or `1 of 2 parts`.
    pub fn score_in_words(&self) -> String {
        let unit = if self.path.is_some() {
            "square"
        } else {
            "part"
        };
        format!(
            "{} of {}",
            words::grouped(self.score),
            words::counted(self.out_of, unit)
        )
    }

    /// Why a path has its score, where that is not simply the number of squares that it visits.
    pub fn score_reason(&self) -> Option<&'static str> {
        let (path, first) = (self.path.as_ref()?, self.remarks.first()?);
        match first.kind {
            "incomplete" | "wrong-board" => None,
            "rule" if self.tour.is_some() && self.score + 1 == path.squares().len() => {
                Some("every square is visited, but a tour that breaks a rule loses its last")
            }
            _ => Some("the score counts the squares before the first fault"),
        }
    }

    /// A digest of its first path, unless that is so short that others may share it by chance.
    pub fn fingerprint(&self) -> Option<u128> {
        let marks = std::iter::once(self).chain(&self.parts);
        (marks.flat_map(|mark| &mark.path))
            .find(|path| path.squares().len() >= SHORTEST_COMPARED)?
            .fingerprint()
    }

    /// What is true of a correct tour, as clauses.
    pub fn properties(&self) -> Vec<String> {
        match (self.verdict, &self.tour, &self.path) {
            (Verdict::Correct, Some(tour), _) => tours::properties(tour),
            (Verdict::Correct, None, Some(_)) => {
                vec!["it is no tour, but keeps the rule until no move is left".into()]
            }
            _ => Vec::new(),
        }
    }
}

/// One answer in one file.
pub struct MarkedAnswer {
    pub file: String,
    /// Its place among the file's answers, from 1, and how many those are.
    pub number: usize,
    pub siblings: usize,
    pub mark: Mark,
    /// The index of another entry with the same path: the first, or for the first the second.
    pub same_as: Option<usize>,
}

impl MarkedAnswer {
    /// The file, and which of its answers if it has several.
    pub fn name(&self) -> String {
        self.name_from(&self.file)
    }

    /// Likewise, with another name for the file.
    pub fn name_from(&self, file: &str) -> String {
        match self.siblings {
            1 => file.into(),
            _ => format!("{file} #{}", self.number),
        }
    }
}

impl AnswerKey {
    /// Its parts, or itself if it has none.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Parts(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn marking(&self) -> Marking {
        let points = match self {
            Self::Tour(rules) => return rules.marking,
            Self::Value(expected) => expected.points,
            Self::Parts(parts) => parts.iter().map(|part| part.marking().points).sum(),
        };
        Marking {
            points,
            ..Marking::default()
        }
    }

    /// What an answer to one part earns. Nothing is known of one that is unreadable.
    pub fn points(&self, mark: &Mark) -> Option<Points> {
        match mark.verdict {
            Verdict::Correct => Some(self.marking().points),
            Verdict::Wrong => Some(self.marking().of_wrong(mark.score, mark.out_of)),
            Verdict::Unreadable => None,
        }
    }

    /// Marks every answer in a text. There is at least one.
    pub fn grade(&self, text: &str) -> Vec<Mark> {
        self.grade_from(text, 0)
    }

    /// Likewise, for a text that starts on some line of its file, counted from 0.
    pub fn grade_from(&self, text: &str, first_line: usize) -> Vec<Mark> {
        let marks = match self {
            Self::Tour(rules) => rules.grade(text, first_line),
            Self::Value(expected) => vec![expected.grade(text)],
            Self::Parts(parts) => vec![grade_parts(parts, text)],
        };
        let unreadable =
            |(line, mistake): LineMistake| self.unreadable(mistake.on_line(first_line + line));
        marks
            .into_iter()
            .map(|mark| mark.unwrap_or_else(unreadable))
            .collect()
    }

    /// The mark of an answer that cannot be read.
    pub fn unreadable(&self, mistake: Mistake) -> Mark {
        let out_of = match self {
            Self::Tour(rules) => rules.squares(),
            Self::Value(_) => 1,
            Self::Parts(parts) => parts.len(),
        };
        let remarks = vec![Remark {
            kind: "unreadable",
            step: None,
            mistake,
        }];
        Mark {
            verdict: Verdict::Unreadable,
            ..Mark::new(0, out_of, NOTHING.into(), remarks)
        }
    }
}

fn grade_parts(questions: &[AnswerKey], text: &str) -> Result<Mark, LineMistake> {
    let texts = notation::values::parts(text, questions.len())?;
    let grade = |(question, part): (&AnswerKey, Option<notation::values::Part>)| {
        let marks = part.map(|part| question.grade_from(part.text, part.first_line));
        // Offering several tours is no way to hedge: the worst of them counts.
        let worst = marks.into_iter().flatten().max_by_key(|mark| mark.verdict);
        worst.unwrap_or_else(Mark::empty)
    };
    Ok(Mark::of_parts(
        questions.iter().zip(texts).map(grade).collect(),
    ))
}

/// Lists the answers of some files, and links those that are the same up to rotation, reflection,
/// reversal or starting point.
pub fn entries(files: Vec<(String, Vec<Mark>)>) -> Vec<MarkedAnswer> {
    let mut entries = Vec::new();
    for (file, marks) in files {
        let siblings = marks.len();
        entries.extend((1..).zip(marks).map(|(number, mark)| MarkedAnswer {
            file: file.clone(),
            number,
            siblings,
            mark,
            same_as: None,
        }));
    }
    let fingerprint =
        |entry: &MarkedAnswer| (entries.len() > 1).then(|| entry.mark.fingerprint())?;
    let fingerprints: Vec<Option<u128>> = system::map(&entries, fingerprint);
    let mut firsts = HashMap::new();
    for (index, fingerprint) in fingerprints.into_iter().enumerate() {
        if let Some(first) = fingerprint
            .map(|print| *firsts.entry(print).or_insert(index))
            .filter(|&first| first != index)
        {
            entries[index].same_as = Some(first);
            entries[first].same_as.get_or_insert(index);
        }
    }
    entries
}

/// `12 correct, 3 wrong and 1 unreadable`.
pub fn tally(entries: &[MarkedAnswer]) -> String {
    let count = |verdict: Verdict| {
        let count = entries
            .iter()
            .filter(|entry| entry.mark.verdict == verdict)
            .count();
        (count > 0).then(|| format!("{} {verdict}", words::grouped(count)))
    };
    words::list(
        [Verdict::Correct, Verdict::Wrong, Verdict::Unreadable]
            .into_iter()
            .filter_map(count),
        "and",
    )
}
