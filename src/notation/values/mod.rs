//! Values as people state them.
//!
//! Every word of a statement must be understood, as a skipped one might reverse its meaning.

mod parts;
mod simple;
mod sizes;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;

pub use parts::{Part, parts};

use crate::board::Board;
use crate::mistake::Mistake;
use crate::value::Value;
use statement::Statement;
use tokens::{Token, tokenise};

/// A short set of N can be slow to build, so restatements of an answer are limited.
const MOST_REPEATS: usize = 8;

type LineMistake = (usize, Mistake);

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
    /// Where its statement starts, from 0.
    pub line: usize,
    /// Whether more text follows, which was not judged.
    pub has_reasoning: bool,
}

/// Reads the value after `Answer:`, or else the first one stated. Lines count from 0.
pub fn read(text: &str, wanted: Wanted) -> Result<Stated, LineMistake> {
    stated(text, wanted).map_err(|(line, mistake)| match mistake.hint() {
        Some(_) => (line, mistake),
        None => (line, mistake.with_hint(wanted.hint())),
    })
}

fn stated(text: &str, wanted: Wanted) -> Result<Stated, LineMistake> {
    let tokens = tokenise(text)?;
    let mut labelled = statement::after_labels(&tokens).into_iter();
    let first = labelled
        .next()
        .unwrap_or_else(|| statement::after_heading(text, &tokens));
    let last_line = tokens
        .iter()
        .rfind(|token| !token.is("\n"))
        .map_or(0, |token| token.line);
    let mut stated = read_first(text, first, wanted, last_line)?;
    for (repeats, again) in labelled.enumerate() {
        if repeats == MOST_REPEATS {
            return Err((
                last_line,
                Mistake::new("the answer is given too many times"),
            ));
        }
        let again = read_first(text, again, wanted, last_line)?;
        if again.value != stated.value {
            return Err(second_answer(again.line));
        }
        stated.has_reasoning |= again.has_reasoning;
    }
    Ok(stated)
}

fn read_first(
    text: &str,
    tokens: &[Token],
    wanted: Wanted,
    last_line: usize,
) -> Result<Stated, LineMistake> {
    let statement = Statement::opening(text, tokens, wanted);
    let line = statement
        .words
        .first()
        .map_or(last_line, |token| token.line);
    let (value, has_remark) = wanted.parse(text, &statement.words, line)?;
    if let Some(number) = statement.serial(text) {
        let message = format!("`No. {}` may be a number, and not a denial", number.text);
        return Err((number.line, Mistake::new(message)));
    }
    if let Some(digit) = statement.label(text) {
        let message = format!("`{}.` may be the number of a question", digit.text);
        let hint = "put `Answer:` before the value";
        return Err((digit.line, Mistake::new(message).with_hint(hint)));
    }
    if let Some(token) = statement.afterthought() {
        let message = format!("the answer seems to go on at {}", token.quoted());
        return Err((token.line, Mistake::new(message)));
    }
    if let Some(rival @ [first, ..]) = statement.rival()
        && wanted
            .parse(text, rival, first.line)
            .is_ok_and(|(other, _)| other != value)
    {
        return Err(second_answer(first.line));
    }
    let has_reasoning = has_remark || statement.has_reasoning();
    Ok(Stated {
        value,
        line,
        has_reasoning,
    })
}

fn second_answer(line: usize) -> LineMistake {
    let mistake = Mistake::new("this is a second answer, and it differs from the first");
    (line, mistake.with_hint("give one answer, in one sentence"))
}

impl Wanted<'_> {
    /// The value of a whole statement, and whether the statement also gives a reason.
    fn parse(self, text: &str, words: &[Token], line: usize) -> Result<(Value, bool), LineMistake> {
        let value = match self {
            Self::Truth => {
                let (truth, has_remark) = simple::truth(words, line)?;
                return Ok((Value::Truth(truth), has_remark));
            }
            Self::Number => Value::Number(simple::number(text, words, line)?),
            Self::Decimal => Value::Decimal(simple::decimal(text, words, line)?),
            Self::Squares(board) => Value::Squares(simple::squares(words, board, line)?),
            Self::Sizes => Value::Sizes(sizes::read(words, line)?),
            Self::Table => Value::Table(simple::table(text, words, line)?),
        };
        Ok((value, false))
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
