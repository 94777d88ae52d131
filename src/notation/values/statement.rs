//! Which sentence states the value, and whether the others let it stand.

use super::sentences::{Role, Sentence};
use super::subject::{Aspect, Split, Subject};
use super::tokens::Token;
use super::vocabulary::DENIALS;
use super::{LineMistake, Stated, Wanted, simple, truth};
use crate::mistake::Mistake;
use crate::value::Value;

/// With one of these, a sentence speaks of a case or a step of the working.
const PARTIAL: &str = "each every if when suppose only first other others some half odd even squares \
    moves time seconds twice divide divided dividing example tried";

/// An answer, and the question that it is read for.
pub struct Answer<'a> {
    pub source: &'a str,
    pub sentences: &'a [Sentence<'a>],
    pub wanted: Wanted<'a>,
    pub subject: &'a Subject,
}

/// A sentence as it was understood.
struct Reading {
    split: Split,
    role: Role,
    line: usize,
}

impl Reading {
    fn has(&self, words: &str) -> bool {
        self.split.words.iter().any(|word| word.is(words))
    }

    fn opens(&self, words: &str) -> bool {
        let first = self.split.words.iter().find(|word| !word.is("("));
        first.is_some_and(|word| word.is(words))
    }

    fn refusal(&self, message: &str) -> LineMistake {
        (self.line, Mistake::new(message))
    }
}

impl Answer<'_> {
    pub fn stated(&self) -> Result<Stated, LineMistake> {
        let (at, statement, value) = self.statement()?;
        let is_example = |aspect| aspect == Aspect::FreeEnds && value == Value::Truth(true);
        if let Some((_, mistake)) = statement.split.other.clone().filter(|it| !is_example(it.0)) {
            return Err(mistake);
        }
        self.refuse_numbering(at)?;
        for (index, sentence) in self.sentences.iter().enumerate() {
            if index == at || sentence.role == Role::Numbering {
                continue;
            }
            let (reading, is_later) = (self.reading(sentence), index > at);
            // The working before `Answer:` may go astray, so long as it is about the same thing.
            let is_working = !is_later && statement.role == Role::Labelled;
            match reading
                .split
                .other
                .clone()
                .filter(|_| self.subject.scope.is_some())
            {
                Some((aspect, mistake)) if !is_example(aspect) => {
                    let is_preface = !is_later && !is_working && aspect != Aspect::FreeEnds;
                    if !statement.split.agreed.contains(&aspect)
                        && (is_preface || self.restates(&reading, &value))
                    {
                        return Err(mistake);
                    }
                }
                _ if is_working && sentence.tokens.len() > 1 => {}
                _ => self.refuse_rival(&reading, &value, is_later)?,
            }
            if !is_working {
                self.refuse_doubt(&reading)?;
            }
        }
        let has_reasoning = at + 1 < self.sentences.len();
        Ok(Stated {
            value,
            has_reasoning,
        })
    }

    fn reading(&self, sentence: &Sentence) -> Reading {
        let split = self
            .subject
            .split(self.source, sentence.tokens, self.wanted);
        Reading {
            split,
            role: sentence.role,
            line: sentence.tokens[0].line,
        }
    }

    fn parse(&self, words: &[Token], line: usize) -> Result<Value, LineMistake> {
        self.wanted.parse(words, self.subject, line)
    }

    /// The sentence after `Answer:`, or else the first that is a value. After sentences that may
    /// have been meant as the answer, only a conclusion will do.
    fn statement(&self) -> Result<(usize, Reading, Value), LineMistake> {
        let labelled = self
            .sentences
            .iter()
            .position(|it| it.role == Role::Labelled);
        let (mut unread, mut last) = (None, None);
        for (at, sentence) in self
            .sentences
            .iter()
            .enumerate()
            .skip(labelled.unwrap_or(0))
        {
            let reading = self.reading(sentence);
            self.refuse_doubt(&reading)?;
            let concludes = reading.role == Role::Conclusion
                || reading.has("total")
                || at + 1 == self.sentences.len();
            match self.parse(&reading.split.words, reading.line) {
                _ if matches!(reading.role, Role::Reason | Role::Numbering) => {}
                Ok(value) if unread.is_none() || (concludes && self.wanted.is_single()) => {
                    return Ok((at, reading, value));
                }
                Ok(_) => break,
                Err(mistake) if labelled.is_some() => return Err(mistake),
                Err(mistake) if self.may_be_answer(&reading) => unread = unread.or(Some(mistake)),
                Err(mistake) => last = Some(mistake),
            }
        }
        Err(unread
            .or(last)
            .unwrap_or((0, Mistake::new("no answer was found"))))
    }

    /// Titles, questions and a program's `key: value` lines are not attempts at the answer.
    fn may_be_answer(&self, reading: &Reading) -> bool {
        let is_field = reading
            .split
            .words
            .iter()
            .take(5)
            .any(|word| word.is(": ="))
            && !reading.has("tours answer n");
        let is_question = reading.opens("how which what is are does can for") && reading.has("?");
        let is_loaded = reading.has(DENIALS)
            || reading.has("suppose if")
            || self.names_value(&reading.split.words);
        is_loaded
            && !is_question
            && !reading.opens("hello name date class")
            && !(is_field && self.wanted.is_single())
    }

    fn names_value(&self, words: &[Token]) -> bool {
        words.iter().any(|word| match self.wanted {
            Wanted::Truth => word.is("yes no not true false possible impossible"),
            Wanted::Squares(_) => word.is_square() || word.is("all none corners centre"),
            Wanted::Sizes => {
                word.is_figure() || word.is("all every none even odd multiples primes")
            }
            _ => word.is_figure() || word.is("none zero half twice double"),
        })
    }

    fn refuse_doubt(&self, reading: &Reading) -> Result<(), LineMistake> {
        let Some(word) = reading
            .split
            .words
            .iter()
            .find(|word| word.is("maybe unanswered retracted"))
        else {
            return Ok(());
        };
        let written = word.spelt(&self.source[word.start..word.end]).quoted();
        Err(reading.refusal(&match word.text.as_str() {
            "maybe" => format!("{written} leaves the answer in doubt"),
            "retracted" => format!("{written} takes the answer back"),
            _ => format!("{written} says that there is no answer"),
        }))
    }

    /// Whether a sentence gives the value again, or has nothing in it but a subject.
    fn restates(&self, reading: &Reading, value: &Value) -> bool {
        let words = &reading.split.words;
        words
            .iter()
            .all(|word| word.is_filler() || word.is(": = , ( ) but only all just counting"))
            || self
                .parse(words, reading.line)
                .is_ok_and(|again| again == *value)
    }

    /// Refuses a sentence that gives another value, denies this one or amends it.
    fn refuse_rival(
        &self,
        reading: &Reading,
        value: &Value,
        is_later: bool,
    ) -> Result<(), LineMistake> {
        let words = &reading.split.words[..];
        let without = |these| Vec::from_iter(words.iter().filter(|word| !word.is(these)).cloned());
        let is_bare = !words
            .iter()
            .any(|word| word.is_filler() || word.is("work works"));
        let differs = match self.parse(&without("because but actually also"), reading.line) {
            Ok(other) if other == *value && !reading.has("actually") => return Ok(()),
            // One case of a set may be given as an example.
            Ok(other)
                if !reading.has("only just") && !is_bare && reading.role != Role::Labelled =>
            {
                !is_part(&other, value)
            }
            Ok(other) => other != *value,
            Err(mistake) if reading.role == Role::Labelled => return Err(mistake),
            Err(_) if !matches!(self.wanted, Wanted::Truth) && reading.has(DENIALS) => {
                let denied = self.parse(
                    &without("because but no not none never impossible does do"),
                    reading.line,
                );
                denied.is_ok_and(|denied| overlaps(&denied, value))
            }
            Err(_) => false,
        };
        let mut clauses = words.split(|word| word.is(", but and"));
        let is_supposed = reading.has("if suppose ?");
        if differs
            || (is_later
                && !is_supposed
                && clauses.any(|clause| self.suggests_other(clause, value)))
        {
            let mistake = Mistake::new("this is a second answer, and it differs from the first");
            return Err((
                reading.line,
                mistake.with_hint("give one answer, in one sentence"),
            ));
        }
        let is_short = words.len() <= 5;
        let has_value = self.names_value(&words[..words.len().min(6)]);
        let is_rider = reading.opens("or plus minus except excluding apart besides times")
            || (reading.has("actually") && (self.names_value(words) || words.len() == 1))
            || (has_value
                && !matches!(self.wanted, Wanted::Truth)
                && (reading.opens("and but also +")
                    || is_short && (reading.has("also") || reading.opens("no with without"))));
        let limits = reading.role == Role::Remark
            && (reading.opens("if when only suppose for with without") && !reading.has("suppose")
                || reading.opens("suppose")
                || reading.opens("but") && reading.has("only if")
                || reading.has("i my") && reading.has(DENIALS));
        let asks = reading.has("?")
            && (self.names_value(words) || reading.has("right correct ok") || words.len() == 1);
        if is_later && (is_rider || limits || asks) {
            let first = words[0].spelt(&self.source[words[0].start..words[0].end]);
            return Err(
                reading.refusal(&format!("the answer seems to go on at {}", first.quoted()))
            );
        }
        Ok(())
    }

    fn suggests_other(&self, clause: &[Token], value: &Value) -> bool {
        let other = match self.wanted {
            _ if clause.iter().any(|word| word.is(PARTIAL)) => None,
            Wanted::Truth => truth::read(clause, 0)
                .ok()
                .or(truth::suggested(clause))
                .map(Value::Truth),
            Wanted::Number | Wanted::Decimal => simple::suggested(clause)
                .and_then(|it| self.parse(std::slice::from_ref(it), 0).ok()),
            _ => None,
        };
        other.is_some_and(|other| other != *value)
    }

    /// `No. 17` may be short for a number, and the 2 of `2. Each has 4.` may be a question's.
    fn refuse_numbering(&self, at: usize) -> Result<(), LineMistake> {
        let [
            Sentence {
                tokens: [word],
                role,
            },
            Sentence { tokens: next, .. },
            ..,
        ] = self.sentences[at..]
        else {
            return Ok(());
        };
        let is_capital = |token: &Token| self.source[token.start..].starts_with(char::is_uppercase);
        let stands_apart = next
            .get(1)
            .is_none_or(|it| it.is(": - , yes") || is_capital(it));
        let message =
            if word.is("no") && next[0].is_number() && next[0].line == word.line && stands_apart {
                format!("`No. {}` may be a number, and not a denial", next[0].text)
            } else if word.is("1 2 3 4 5 6 7 8 9")
                && role == Role::Plain
                && self.wanted.is_single()
                && self.source[word.end..].starts_with(['.', ')'])
                && next
                    .iter()
                    .any(|it| it.is("?") || (it.is_figure() && it.text != word.text))
            {
                format!("`{}.` may be the number of a question", word.text)
            } else {
                return Ok(());
            };
        Err((
            word.line,
            Mistake::new(message).with_hint("put `Answer:` before the value"),
        ))
    }
}

fn is_part(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Sizes(part), Value::Sizes(whole)) => {
            !part.is_empty() && part.without(whole).is_empty()
        }
        (Value::Squares(part), Value::Squares(whole)) => !part.is_empty() && part.is_subset(whole),
        (Value::Table(part), Value::Table(whole)) => {
            part.iter().all(|(n, it)| whole.get(n) == Some(it))
        }
        _ => part == whole,
    }
}

fn overlaps(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Sizes(one), Value::Sizes(other)) => !one.intersection(other).is_empty(),
        (Value::Squares(one), Value::Squares(other)) => !one.is_disjoint(other),
        _ => one == other,
    }
}
