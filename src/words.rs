//! Small pieces of English that messages share.

use std::fmt::Display;

/// Longer lists end in "and 7 more", so that a message stays one line.
const LISTED_AT_MOST: usize = 12;

/// A longer message quotes too much of its input.
const LONGEST_MESSAGE: usize = 1000;

/// `a`, `a and b` or `a, b and c`, with any conjunction. Long lists are cut short.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = (items.by_ref().take(LISTED_AT_MOST))
        .map(|item| item.to_string())
        .collect();
    match (items.next(), items.count()) {
        (None, _) => {}
        (Some(last), 0) => shown.push(last.to_string()),
        (Some(_), others) => shown.push(format!("{} more", others + 1)),
    }
    whole_list(shown, conjunction)
}

/// Like [`list`], but never cut short: for formal statements.
pub fn whole_list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// `1 square` or `3 squares`, for nouns with a regular plural.
pub fn counted(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// What is said of a tour's ends.
pub fn closing(is_closed: bool) -> &'static str {
    match is_closed {
        true => "is closed",
        false => "does not close",
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A clause as a sentence: a capital and a full stop. A leading square keeps its name.
pub fn sentence(clause: &str) -> String {
    let first_word = clause.split(' ').next().unwrap_or_default();
    let mut text = clause.to_owned();
    if !first_word.contains(|letter: char| letter.is_ascii_digit())
        && let Some(initial) = text.get_mut(..1)
    {
        initial.make_ascii_uppercase();
    }
    text + "."
}

/// A message without its middle, if it is too long.
pub fn shortened(message: String) -> String {
    if message.len() <= LONGEST_MESSAGE {
        return message;
    }
    let kept = LONGEST_MESSAGE / 5;
    let head = &message[..message.floor_char_boundary(kept)];
    let tail = &message[message.floor_char_boundary(message.len() - kept)..];
    format!("{head}…{tail}")
}

/// Someone's text with its control characters replaced, so that it cannot steer a terminal,
/// reverse what follows or break XML. Line breaks and tabs stay.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
    let is_unsafe = |letter: char| {
        (letter.is_control() && !matches!(letter, '\n' | '\t'))
            || matches!(letter, '\u{202d}' | '\u{202e}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unsafe, "\u{fffd}")
}

/// Like [`printable`], for text that must not break a line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// The items of a typed list, between commas, semicolons or spaces.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || ",;[]".contains(letter))
        .filter(|item| !item.is_empty())
}

/// Whether a word is in a list that has spaces between its words.
pub fn among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Like [`among`], in any letter case.
pub fn among_in_any_case(list: &str, word: &str) -> bool {
    (list.split_ascii_whitespace()).any(|known| known.eq_ignore_ascii_case(word))
}

/// "did you mean `closed`?", if a known word is close to what was typed.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let length = typed.chars().count();
    let tolerance = (length / 3).max(1);
    known
        .into_iter()
        .filter(|word| word.chars().count().abs_diff(length) <= tolerance)
        .map(|word| (strsim::damerau_levenshtein(&typed, word), word))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| format!("did you mean `{word}`?"))
}

/// The hint for a word that is not one of a few: the near miss, or else all of them.
pub fn choices<'a>(typed: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    did_you_mean(typed, known.clone()).unwrap_or_else(|| {
        let quoted = known.into_iter().map(|word| format!("`{word}`"));
        format!("use {}", whole_list(quoted, "or"))
    })
}

pub fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list([1], "and"), "1");
        assert_eq!(list([1, 2, 4], "or"), "1, 2 or 4");
        assert!(list(1..=20, "and").ends_with("11, 12 and 8 more"));
    }

    #[test]
    fn numbers_are_grouped() {
        assert_eq!(grouped(999), "999");
        assert_eq!(grouped(6_637_920), "6,637,920");
    }

    #[test]
    fn a_square_keeps_its_case_at_the_start_of_a_sentence() {
        assert_eq!(sentence("a1 is dark"), "a1 is dark.");
        assert_eq!(sentence("a move is odd"), "A move is odd.");
    }

    #[test]
    fn near_misses_are_suggested() {
        let known = ["closed", "start"];
        assert_eq!(choices("closd", known), "did you mean `closed`?");
        assert_eq!(choices("zzz", known), "use `closed` or `start`");
    }
}
