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
mod wanted;

pub use parts::{Part, parts};
pub use statement::Stated;
pub use subject::Subject;
pub use wanted::Wanted;

use super::LineMistake;
use crate::mistake::Mistake;
use crate::value::parse_n;
use statement::ValueQuestion;
use tokens::tokenise;
use vocabulary::COMMON;

/// A set of N takes time in proportion to its largest N, and is compared with each sentence.
const MOST_WORK: u64 = 30_000_000;

/// Reads the value after `Answer:`, or else the first one stated. Lines count from 0.
pub fn read(source: &str, wanted: Wanted, subject: &Subject) -> Result<Stated, LineMistake> {
    let tokens = subject.without_own_conditions(tokenise(source)?);
    let tokens = COMMON.reworded(sentences::with_whole_numbers(source, tokens, wanted));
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
    let question = ValueQuestion {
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
