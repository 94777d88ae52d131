//! Yes and no. The same few words say "it cannot be done" and "I cannot do it", so a statement
//! must take one of a list of forms.

use super::LineMistake;
use super::tokens::{Reader, Token};
use super::vocabulary::TRUTHS;

/// With one denial anywhere in it, each says no.
const FORMS: &str = "true|it true|it is true|possible|it is possible|tour possible|tour is possible|\
    there is tour possible|it is possible done|it is possible done tour|it is possible tour|there is possible tour|\
    there is|there is tour|there can tour|there exist tour|exist|it exist|tour exist|tour can exist|\
    exist true|tour exist true|possible true|tour possible true|it possible|you can tour|\
    is possible|is true|you can done|tour can done it|it is|it is tour|it does|it can|you can|tour can|has tour|it has tour|it can done|tour can done|\
    you can done it|you can done tour|there is tour done it";
const ONLY_AGREED: &str = "yes|y|found tour|tour found|exist yes|tour exist yes|possible yes|tour possible yes|\
    it tour runs and|it tour runs and is";
const ONLY_DENIED: &str = "|tour";
/// A sentence that has one of these within it speaks of whether there is a tour.
const SIGNS: &str =
    "tour exist|exist tour|is possible|there is tour|can done|found tour|tour is easy";

pub const NOT_FOUND: &str = "finding nothing does not say that there is nothing";

/// The words without their denials, and how many those were.
fn form(words: &[Token]) -> (String, usize) {
    let mut words = TRUTHS.reworded(words.to_vec());
    // To count tours is to say that there is one.
    if let [.., count, noun] = &words[..]
        && count.is_figure()
        && noun.is("tour")
        && !words.iter().any(|it| it.is("not"))
    {
        words.remove(words.len() - 2);
    }
    let kept = Vec::from_iter(
        words
            .iter()
            .filter(|it| !it.is("not"))
            .map(|it| it.text.as_str()),
    );
    (kept.join(" "), words.len() - kept.len())
}

pub fn read(words: &[Token], line: usize) -> Result<bool, LineMistake> {
    let (form, denials) = form(words);
    let is_in = |forms: &str| forms.split('|').any(|known| known == form);
    // `There are paths that cannot be closed` does not say that there are none.
    let is_relative = words
        .windows(2)
        .any(|pair| pair[0].is("tour tours one") && pair[1].is("that"));
    // With its adverb passed over, `Not definitely` would be a bare `not`.
    let is_cut = form.is_empty() && words.iter().any(|word| word.is("not"));
    match denials {
        0 if is_in(FORMS) || is_in(ONLY_AGREED) => Ok(true),
        1 if (is_in(FORMS) || is_in(ONLY_DENIED)) && !is_relative && !is_cut => Ok(false),
        _ => Err(Reader::new(words, line).mistake("the answer does not say yes or no")),
    }
}

/// What a sentence seems to say, though not all of it is understood.
pub fn suggested(words: &[Token]) -> Option<bool> {
    let (form, denials) = form(words);
    let has_sign = SIGNS.split('|').any(|sign| form.contains(sign));
    let is_refuted = words.iter().any(|word| word.is("contradiction"));
    let seeming = (has_sign || is_refuted).then_some(denials % 2 == 0 && !is_refuted);
    read(words, 0).ok().or(seeming)
}
