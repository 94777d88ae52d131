//! Values as people state them.
//!
//! Every word of a statement must be understood, as a skipped one might reverse its meaning.

mod parts;
mod sentences;
mod simple;
mod sizes;
mod statement;
mod subject;
#[cfg(test)]
mod tests;
mod tokens;
mod truth;
mod vocabulary;

pub use parts::{Part, parts};
pub use subject::Subject;

use super::LineMistake;
use crate::board::Board;
use crate::mistake::Mistake;
use crate::value::{Value, parse_n};
use tokens::{Token, tokenise};
use vocabulary::{DENIALS, REPORT, WORDS};

/// A set of N takes time in proportion to its largest N, and is compared with each sentence.
const MOST_WORK: u64 = 30_000_000;

/// The kind of value that a puzzle asks for.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    Truth,
    Number,
    /// It may have a sign, and a point always starts its fraction.
    Decimal,
    /// The board gives `r2c3` its meaning. Squares off it are kept.
    Squares(&'a Board),
    Sizes,
    Table,
}

/// The value that an answer gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stated {
    pub value: Value,
    /// Whether more text follows, which was not judged.
    pub has_reasoning: bool,
}

/// Reads the value after `Answer:`, or else the first one stated. Lines count from 0.
pub fn read(source: &str, wanted: Wanted, subject: &Subject) -> Result<Stated, LineMistake> {
    let tokens = subject.without_own_conditions(tokenise(source)?);
    let tokens = WORDS.reworded(sentences::with_whole_numbers(source, tokens, wanted));
    let sentences = sentences::sentences(source, &tokens, wanted);
    let numbers = tokens
        .iter()
        .filter(|it| it.has_digit())
        .flat_map(|it| it.text.split(['x', '×']));
    let mut work = numbers
        .filter_map(|it| parse_n(it).ok())
        .map(|n| u64::from(n) * sentences.len() as u64);
    if matches!(wanted, Wanted::Sizes) && work.any(|work| work > MOST_WORK) {
        let mistake = Mistake::new("the answer has too many large numbers");
        return Err((0, mistake.with_hint("leave out the working")));
    }
    let reading = |(tokens, role)| subject.reading(source, tokens, role, wanted);
    let readings = Vec::from_iter(sentences.into_iter().map(reading));
    let question = Question {
        source,
        wanted,
        subject,
    };
    question
        .stated(&readings)
        .map_err(|(line, mistake)| match mistake.hint() {
            Some(_) => (line, mistake),
            None => (line, mistake.with_hint(wanted.hint())),
        })
}

/// What is asked, and the text that answers it.
struct Question<'a> {
    source: &'a str,
    wanted: Wanted<'a>,
    subject: &'a Subject,
}

impl Question<'_> {
    /// The value of a sentence without its subject, if every word is understood.
    fn parse(&self, words: &[Token], line: usize) -> Result<Value, LineMistake> {
        let has = |these| words.iter().any(|word| word.is(these));
        if has("?") {
            return Err((line, Mistake::new("this is a question, and not an answer")));
        }
        if has(DENIALS) && has(REPORT) && !words.iter().any(Token::is_figure) {
            return Err((line, Mistake::new(truth::NOT_FOUND)));
        }
        let says_none =
            || (words.len() > 1 || has("none")) && truth::read(words, line) == Ok(false);
        Ok(match self.wanted {
            Wanted::Truth => Value::Truth(truth::read(words, line)?),
            Wanted::Number if has(DENIALS) && says_none() => Value::Number(0.into()),
            Wanted::Number => {
                Value::Number(simple::number(words, self.subject.counts_squares, line)?)
            }
            Wanted::Decimal => Value::Decimal(simple::decimal(words, line)?),
            Wanted::Squares(board) => Value::Squares(simple::squares(words, board, line)?),
            Wanted::Sizes => Value::Sizes(sizes::read(words, self.subject.least_n(), line)?),
            Wanted::Table => Value::Table(simple::table(words, line)?),
        })
    }
}

impl Wanted<'_> {
    /// Whether the value is one thing, so that a comma or a bracket is no part of it.
    fn is_single(self) -> bool {
        matches!(self, Self::Truth | Self::Number | Self::Decimal)
    }

    fn hint(self) -> String {
        let examples = match self {
            Self::Truth => "`Yes.` or `No.`",
            Self::Number => "`1,234.`",
            Self::Decimal => "`Answer: 12.345`",
            Self::Squares(_) => "`a1, c1 and a4.` or `None.`",
            Self::Sizes => "`All N except 2 and 6.`, `N = 2 or N >= 7.` or `None.`",
            Self::Table => "`2: 10, 3: 250.`",
        };
        format!("give the answer a sentence of its own, before any reasoning, as in {examples}")
    }
}
