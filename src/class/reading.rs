//! What each of a person's files has to say about each part.

use glob::{MatchOptions, Pattern};

use super::download::{self, SentFile};
use super::file_names::{self, Kind};
use super::submission::Item;
use crate::document;
use crate::grade::{AnswerKey, Mark, Points, Verdict};
use crate::mistake::Mistake;
use crate::notation::{self, values};

/// Marking takes many times the size of a text. A grid of a million squares is within this.
const MOST_TEXT_MEGABYTES: usize = 8;
/// The limits on all that is read of one attempt, with any zip that is in it.
const MOST_FILES: usize = 500;
const MOST_MEGABYTES: usize = 128;
/// A program's table of moves has eight pairs, or sixteen.
const FEWEST_STEPS: usize = 17;
/// How far from either end of one part's text the answer to another is sought.
const OUTER_LINES: usize = 30;
/// Lines that open so are a program's, whatever its file is called.
const CODE: [&str; 9] = [
    "int main",
    "def ",
    "import ",
    "#include",
    "public class ",
    "function ",
    "fn ",
    "package ",
    "#!/",
];
/// How a compiled program opens, on Linux and on macOS. It has no ending to be known by.
const EXECUTABLES: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];
const PROGRAM: &str = "it is part of a program";
/// What a document has in it if it has a picture.
const PICTURE_SIGNS: [&[u8]; 4] = [b"/media/", b"Pictures/", b"<img", b"\"image/"];

/// How much a file says about a part. The most comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It is plainly an answer, right or wrong.
    Answer,
    /// It cannot be read, and may be the answer.
    Unread,
    /// A few moves or a number that would be wrong, but may be no answer at all.
    Scrap,
    /// No answer is seen in it, but one may be there, so the part was not simply left empty.
    Possible,
}

pub struct Finding {
    pub part: usize,
    pub weight: Weight,
    pub mark: Mark,
}

pub struct ReadFile {
    pub path: String,
    pub name: String,
    pub kind: Kind,
    /// Why its text was not read, if it was not.
    pub unread: Option<String>,
    /// Whether that is because it cannot be.
    pub is_unreadable: bool,
    /// Whether it has a picture besides its text.
    pub has_picture: bool,
    pub findings: Vec<Finding>,
}

/// The files that the teacher wants marked. With no patterns, their names decide.
#[derive(Default)]
pub struct Only(pub Vec<Pattern>);

impl Only {
    pub fn allows(&self, text: &str) -> bool {
        let options = MatchOptions {
            case_sensitive: false,
            ..MatchOptions::new()
        };
        self.0.is_empty()
            || self
                .0
                .iter()
                .any(|it| it.matches_with(text, options) || it.as_str() == text)
    }

    fn allows_file(&self, item: &Item) -> bool {
        let ends = |path: &str| {
            let starts = path.match_indices('/').map(|(at, _)| at + 1);
            starts.chain([0]).any(|start| self.allows(&path[start..]))
        };
        item.name.is_empty() || ends(&item.name) || ends(&item.file.path)
    }
}

pub struct Reader<'a> {
    pub key: &'a AnswerKey,
    /// One for each part. A file may be named after it.
    pub ids: &'a [String],
    pub only: &'a Only,
}

impl Reader<'_> {
    pub fn read(&self, items: &[Item]) -> Vec<ReadFile> {
        let (mut files, mut bytes_read) = (Vec::new(), 0);
        let mut waiting = Vec::from_iter(items.iter().rev().map(|item| (item.clone(), true)));
        let mut count = 0;
        while let Some((item, may_unpack)) = waiting.pop() {
            let is_zip = may_unpack
                && file_names::split_ending(&item.name)
                    .1
                    .eq_ignore_ascii_case("zip");
            let mut file = ReadFile {
                path: item.file.path.clone(),
                name: item.name.clone(),
                kind: if self.only.0.is_empty() {
                    file_names::kind(&item.name)
                } else {
                    Kind::Answer
                },
                unread: None,
                is_unreadable: false,
                has_picture: false,
                findings: Vec::new(),
            };
            if !is_zip && !self.only.allows_file(&item) {
                file.unread = Some("it was not asked for".into());
            } else if file.kind == Kind::Program {
                file.unread = Some(PROGRAM.into());
                let cause = Mistake::new("this is a program, and programs are not run")
                    .with_hint("send what it prints");
                let part = self
                    .named_part(&item)
                    .filter(|_| self.key.parts().len() > 1);
                (file.findings).extend(part.map(|part| self.doubt(part, Weight::Possible, cause)));
            } else {
                count += 1;
                let is_past_limit = count > MOST_FILES || bytes_read > MOST_MEGABYTES * 1_000_000;
                let bytes = match is_past_limit {
                    true => Err(Mistake::new(format!("this is past the limit of {MOST_FILES} files and {MOST_MEGABYTES} MB on one person"))
                        .with_hint("name the answer's file with `--only`")),
                    false => item.file.bytes(),
                };
                bytes_read += bytes.as_ref().map_or(0, Vec::len);
                match bytes
                    .as_deref()
                    .ok()
                    .filter(|_| is_zip)
                    .map(download::of_bytes)
                {
                    Some(Ok(Some(inner))) if inner.iter().any(|it| !it.is_folder()) => {
                        waiting.extend(unpacked(&item, inner).rev().map(|item| (item, false)));
                        continue;
                    }
                    _ if bytes
                        .as_ref()
                        .is_ok_and(|it| EXECUTABLES.iter().any(|start| it.starts_with(start))) =>
                    {
                        file.unread = Some(PROGRAM.into())
                    }
                    _ => self.examine(&item, bytes, &mut file),
                }
                if is_past_limit {
                    // It stands for all that follow it, any of which may be the answer.
                    file.kind = Kind::Answer;
                    let doubt = |part| {
                        self.doubt(
                            part,
                            Weight::Unread,
                            Mistake::new(file.unread.clone().unwrap_or_default()),
                        )
                    };
                    file.findings = (0..self.key.parts().len()).map(doubt).collect();
                    waiting.clear();
                }
            }
            files.push(file);
        }
        files
    }

    fn named_part(&self, item: &Item) -> Option<usize> {
        item.part.or_else(|| match self.key {
            AnswerKey::Parts(_) => file_names::part(&item.name, self.ids)
                .or_else(|| file_names::part(item.name.rsplit_once('/')?.1, self.ids)),
            _ => Some(0),
        })
    }

    fn examine(&self, item: &Item, bytes: Result<Vec<u8>, Mistake>, file: &mut ReadFile) {
        let (parts, named) = (self.key.parts(), self.named_part(item));
        let text = bytes.and_then(|bytes| Ok((text_of(&bytes)?, has_picture(&bytes))));
        let (text, has_picture) = match text {
            Ok(read) => read,
            Err(mistake) => {
                let weight = if file_names::is_illustration(&item.name) {
                    Weight::Possible
                } else {
                    Weight::Unread
                };
                let concerned = (0..parts.len()).filter(|&part| named.is_none_or(|it| it == part));
                file.findings
                    .extend(concerned.map(|part| self.doubt(part, weight, mistake.clone())));
                (file.unread, file.is_unreadable) = (Some(mistake.to_string()), true);
                return;
            }
        };
        let is_code = text.lines().any(|line| {
            CODE.iter()
                .any(|start| line.trim_start().starts_with(start))
        });
        let may_be_stray = is_code || file.kind != Kind::Answer;
        let labelled = (item.part.is_none() && matches!(self.key, AnswerKey::Parts(_)))
            .then(|| values::parts(&text, parts.len()));
        // One label that differs from the file's name may be the name's mistake or its own.
        let defers_to_name = |texts: &[Option<values::Part>]| {
            named.is_some_and(|part| texts[part].is_none() && texts.iter().flatten().count() == 1)
        };
        file.findings = match (labelled, named) {
            (Some(Ok(texts)), _) if !defers_to_name(&texts) => {
                self.labelled(&text, &texts, may_be_stray)
            }
            (Some(Ok(_)), _) => self.unlabelled(
                &text,
                Mistake::new("the file's name and its label give different parts"),
                false,
            ),
            (_, Some(part)) => {
                // `problem1.txt` may be all of the first problem of a term.
                let is_sure = item.part.is_some() || item.name.to_lowercase().contains("part");
                let others = (0..parts.len()).filter(|&other| other != part && !is_sure);
                let cause =
                    Mistake::new("it is not clear whether this file answers other parts too")
                        .with_hint("give every part a label, as in `Part 1:`");
                let doubts = others.map(|other| self.doubt(other, Weight::Possible, cause.clone()));
                doubts
                    .chain(self.finding(part, &text, 0, may_be_stray))
                    .collect()
            }
            (labelled, None) => {
                let (line, mistake) = labelled
                    .and_then(Result::err)
                    .expect("only a puzzle in parts has no one part");
                self.unlabelled(&text, mistake.on_line(line), may_be_stray)
            }
        };
        let is_about = |part: usize| file.findings.iter().any(|it| it.part == part);
        let tours = (0..parts.len())
            .filter(|&it| is_about(it) && self.is_tour(it))
            .count();
        let misplaced = Vec::from_iter(
            (0..parts.len()).filter(|&part| !is_about(part) && self.may_hold(&text, part, tours)),
        );
        let cause = Mistake::new("the answer may be among the text of another part")
            .with_hint("give every part a label, as in `Part 1:`, or a place of its own");
        let doubt = |part| self.doubt(part, Weight::Possible, cause.clone());
        file.findings.extend(misplaced.into_iter().map(doubt));
        file.has_picture = has_picture;
        if has_picture {
            let mistake = Mistake::new("no answer is typed, and pictures are not read");
            (file.findings).extend(
                (0..parts.len()).map(|part| self.doubt(part, Weight::Possible, mistake.clone())),
            );
        }
    }

    fn is_tour(&self, part: usize) -> bool {
        matches!(self.key.parts()[part], AnswerKey::Tour(_))
    }

    /// Whether a text that answers other parts, so many of them `tours`, has more in it that would
    /// earn points for this one. A tour's reader passes over the lines round it.
    fn may_hold(&self, text: &str, part: usize, tours: usize) -> bool {
        let key = &self.key.parts()[part];
        let earns = |mark: &Mark| key.points(mark).is_some_and(|it| it > Points::ZERO);
        if self.is_tour(part) {
            let marks = key.grade(text);
            return marks.len() > tours && marks.iter().any(earns);
        }
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let mut outer = lines()
            .take(OUTER_LINES)
            .chain(lines().rev().take(OUTER_LINES));
        outer.any(|line| {
            let words = || {
                line.split([' ', '\t', ':', '='])
                    .filter(|it| !it.is_empty())
            };
            let figures = words().filter(|word| word.contains(char::is_numeric));
            // The rows of a grid have every small number, and so only prose is taken word by word.
            let is_prose = 2 * figures.count() <= words().count() && line.len() < 500;
            let words = words().filter(|_| is_prose);
            let mut pieces = words.chain(line.rsplit([':', '=']).next());
            pieces.any(|piece| key.grade(piece).iter().any(earns))
        })
    }

    fn doubt(&self, part: usize, weight: Weight, mistake: Mistake) -> Finding {
        let mark = self.key.parts()[part].unreadable(mistake);
        Finding { part, weight, mark }
    }

    /// What a text that is meant for a part says, unless it is blank.
    fn finding(
        &self,
        part: usize,
        text: &str,
        first_line: usize,
        may_be_stray: bool,
    ) -> Option<Finding> {
        if text.trim().is_empty() {
            return None;
        }
        let weigh = |mark: &Mark| match (mark.verdict, &mark.path) {
            (Verdict::Correct, _) => Weight::Answer,
            (Verdict::Unreadable, _)
                if mark.remarks[0]
                    .mistake
                    .message()
                    .ends_with(notation::NO_TOUR) =>
            {
                Weight::Possible
            }
            (Verdict::Wrong, Some(path))
                if mark.remarks[0].kind != "wrong-board"
                    && path.squares().len() >= FEWEST_STEPS.min(mark.out_of) =>
            {
                Weight::Answer
            }
            _ if may_be_stray => Weight::Possible,
            // Such as "My answer is attached."
            (Verdict::Unreadable, _)
                if !text.contains(char::is_numeric) && text.contains("attach") =>
            {
                Weight::Possible
            }
            (Verdict::Unreadable, _) => Weight::Unread,
            (Verdict::Wrong, Some(_)) => Weight::Scrap,
            (Verdict::Wrong, None) => Weight::Answer,
        };
        let marks = self.key.parts()[part].grade_from(text, first_line);
        let has_correct = marks.iter().any(|mark| mark.verdict == Verdict::Correct);
        let has_unread = marks.iter().any(|mark| mark.verdict == Verdict::Unreadable);
        // The worst counts, if it is plainly an answer. Beside a correct one it may be a first try.
        let rank = |mark: &Mark| {
            let is_sure = mark.verdict == Verdict::Wrong && weigh(mark) == Weight::Answer;
            (
                is_sure,
                mark.verdict != Verdict::Correct,
                mark.verdict == Verdict::Unreadable,
                std::cmp::Reverse(mark.score),
            )
        };
        let mark = marks.into_iter().max_by_key(rank)?;
        let weight = weigh(&mark);
        Some(match mark.verdict {
            Verdict::Wrong if weight == Weight::Answer && has_correct => {
                let mistake = Mistake::new("this has both a correct answer and a wrong one");
                self.doubt(
                    part,
                    Weight::Unread,
                    mistake.with_hint("send one answer alone"),
                )
            }
            Verdict::Wrong
                if weight != Weight::Answer && (has_correct || has_unread || may_be_stray) =>
            {
                let mistake = Mistake::new(format!(
                    "it is not clear that this is the answer: {}",
                    mark.read_as
                ));
                let weight = if has_correct { Weight::Unread } else { weight };
                self.doubt(part, weight, mistake.with_hint("send the answer alone"))
            }
            Verdict::Unreadable if has_correct => Finding {
                part,
                weight: Weight::Unread,
                mark,
            },
            _ => Finding { part, weight, mark },
        })
    }

    fn labelled(
        &self,
        text: &str,
        texts: &[Option<values::Part>],
        may_be_stray: bool,
    ) -> Vec<Finding> {
        let first_label = texts.iter().flatten().map(|it| it.first_line).min();
        let opening = String::from_iter(text.split_inclusive('\n').take(first_label.unwrap_or(0)));
        let finding = |(part, labelled): (usize, &Option<values::Part>)| match labelled {
            Some(labelled) => self.finding(part, labelled.text, labelled.first_line, may_be_stray),
            None => {
                self.finding(part, &opening, 0, false).filter(|it| {
                    it.weight != Weight::Possible && (it.mark.was_read() || part == 0)
                })?;
                let mistake = Mistake::new("the text before the first label may be the answer");
                Some(self.doubt(
                    part,
                    Weight::Possible,
                    mistake.with_hint("give every part a label, as in `Part 1:`"),
                ))
            }
        };
        texts.iter().enumerate().filter_map(finding).collect()
    }

    /// A text that does not say which part it answers is taken for the only one that it can.
    fn unlabelled(&self, text: &str, cause: Mistake, may_be_stray: bool) -> Vec<Finding> {
        let parts = self.key.parts();
        let is_tour = |part: usize| self.is_tour(part);
        let mut answers = Vec::from_iter(
            (0..parts.len()).filter_map(|part| self.finding(part, text, 0, may_be_stray)),
        );
        if answers.is_empty() {
            return answers;
        }
        answers.retain(|it| it.weight == Weight::Answer);
        let has_tour = answers.iter().any(|it| is_tour(it.part));
        let has_figure = text
            .split_whitespace()
            .any(|word| word.starts_with(char::is_numeric));
        let is_idle = may_be_stray && answers.is_empty() && !has_figure;
        let is_alone =
            |part| (0..parts.len()).all(|other| other == part || is_tour(other) != is_tour(part));
        let is_correct = |it: &Finding| it.mark.verdict == Verdict::Correct;
        answers.retain(|it| match is_tour(it.part) {
            true => is_correct(it) || is_alone(it.part),
            false => is_correct(it) && is_alone(it.part) && !has_tour,
        });
        if answers.len() > 1 {
            answers.clear();
        }
        // A tour that fits no part may be a later try at one that another file answers.
        let is_loose_tour = has_tour && answers.is_empty();
        let weight = |part| {
            if is_loose_tour && is_tour(part) {
                Weight::Unread
            } else {
                Weight::Possible
            }
        };
        let others =
            (0..parts.len()).filter(|&part| !is_idle && answers.iter().all(|it| it.part != part));
        let doubts =
            Vec::from_iter(others.map(|part| self.doubt(part, weight(part), cause.clone())));
        answers.into_iter().chain(doubts).collect()
    }
}

fn unpacked(zip: &Item, inner: Vec<SentFile>) -> impl DoubleEndedIterator<Item = Item> {
    inner
        .into_iter()
        .filter(|it| !it.is_folder())
        .map(|file| Item {
            name: format!("{}/{}", zip.name, file.path),
            file: SentFile {
                path: format!("{}/{}", zip.file.path, file.path),
                ..file
            },
            part: None,
        })
}

fn text_of(bytes: &[u8]) -> Result<String, Mistake> {
    let text = document::decode(bytes)?;
    match text.len() > MOST_TEXT_MEGABYTES * 1_000_000 {
        true => Err(Mistake::new(format!(
            "this is past the limit of {MOST_TEXT_MEGABYTES} MB on the text of a file of a class"
        ))
        .with_hint("mark it alone, without `--class`")),
        false => Ok(text),
    }
}

fn has_picture(bytes: &[u8]) -> bool {
    PICTURE_SIGNS
        .iter()
        .any(|sign| bytes.windows(sign.len()).any(|it| it == *sign))
}
