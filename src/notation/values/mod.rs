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
use sentences::Sentence;
use statement::Answer;
use tokens::{Token, tokenise};
use vocabulary::{DENIALS, REPORT, WORDS};

/// A set of N takes time in proportion to its largest N, so the sum of those is limited.
const MOST_N_IN_ALL: u64 = 10_000_000;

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
pub fn read(text: &str, wanted: Wanted, subject: &Subject) -> Result<Stated, LineMistake> {
    let tokens = sentences::with_whole_numbers(text, tokenise(text)?, wanted);
    let tokens = WORDS.reworded(tokens);
    let sentences = &sentences::sentences(text, &tokens, wanted);
    let largest_n = |sentence: &Sentence| {
        let numbers = sentence.tokens.iter().filter(|token| token.is_number());
        numbers
            .filter_map(|it| parse_n(&it.text).ok())
            .max()
            .map(u64::from)
    };
    if matches!(wanted, Wanted::Sizes)
        && sentences.iter().filter_map(largest_n).sum::<u64>() > MOST_N_IN_ALL
    {
        let mistake = Mistake::new("the answer has too many large numbers");
        return Err((0, mistake.with_hint("leave out the working")));
    }
    let answer = Answer {
        source: text,
        sentences,
        wanted,
        subject,
    };
    answer
        .stated()
        .map_err(|(line, mistake)| match mistake.hint() {
            Some(_) => (line, mistake),
            None => (line, mistake.with_hint(wanted.hint())),
        })
}

impl Wanted<'_> {
    /// Whether the value is one thing, so that a comma or a bracket is no part of it.
    fn is_single(self) -> bool {
        matches!(self, Self::Truth | Self::Number | Self::Decimal)
    }

    /// The value of a sentence without its subject, if every word is understood.
    fn parse(self, words: &[Token], subject: &Subject, line: usize) -> Result<Value, LineMistake> {
        let has = |these| words.iter().any(|word| word.is(these));
        if has("?") {
            return Err((line, Mistake::new("this is a question, and not an answer")));
        }
        if has(DENIALS) && has(REPORT) && !words.iter().any(Token::is_figure) {
            return Err((
                line,
                Mistake::new("finding nothing does not say that there is nothing"),
            ));
        }
        let says_none =
            || (words.len() > 1 || has("none")) && truth::read(words, line) == Ok(false);
        Ok(match self {
            Self::Truth => Value::Truth(truth::read(words, line)?),
            Self::Number if has(DENIALS) && says_none() => Value::Number(0.into()),
            Self::Number => Value::Number(simple::number(words, subject.counts_squares, line)?),
            Self::Decimal => Value::Decimal(simple::decimal(words, line)?),
            Self::Squares(board) => Value::Squares(simple::squares(words, board, line)?),
            Self::Sizes => Value::Sizes(sizes::read(words, line)?),
            Self::Table => Value::Table(simple::table(words, line)?),
        })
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
