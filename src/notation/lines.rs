//! Lines of text, as terminals and keyboards leave them.

use std::borrow::Cow;

/// A line without colour codes, and with full-width letters and digits as the usual ones.
pub fn plain(line: &str) -> Cow<'_, str> {
    const FULL_WIDTH: std::ops::RangeInclusive<char> = '！'..='～';
    if !line.contains(|letter| letter == '\u{1b}' || FULL_WIDTH.contains(&letter)) {
        return line.into();
    }
    let narrow = |letter: char| match FULL_WIDTH.contains(&letter) {
        true => char::from(b'!' + (letter as u32 - *FULL_WIDTH.start() as u32) as u8),
        false => letter,
    };
    anstream::adapter::strip_str(line)
        .flat_map(str::chars)
        .map(narrow)
        .collect()
}

/// Lines, however they end.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Text with one kind of line ending, no colour codes, and the usual letters and digits.
pub fn tidied(text: Cow<str>) -> String {
    if text.is_ascii() && !text.contains('\r') && !text.contains('\u{1b}') {
        return text.into_owned();
    }
    lines(&text)
        .flat_map(|line| [plain(line), "\n".into()])
        .collect()
}
