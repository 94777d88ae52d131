//! Which way text runs. A browser would go by its first letter, which may be that of a square's name.

use std::ops::Range;

use crate::words;

const LANGUAGES: &str = "ar arc ckb dv fa he iw ks ps sd syr ug ur yi";
const SCRIPTS: &str = "adlm arab hebr nkoo rohg syrc thaa";
/// Unicode's marks that open a stretch with a direction of its own, and the one that closes it.
const LEFT_TO_RIGHT: char = '\u{2066}';
const RIGHT_TO_LEFT: char = '\u{2067}';
const END: char = '\u{2069}';

/// HTML's `dir` for the tag of a language. A script, as in `ks-Deva`, outranks the language.
pub fn of_language(tag: &str) -> &'static str {
    let mut parts = tag.split('-');
    let language = parts.next().unwrap_or_default();
    let script = parts.next().filter(|part| part.len() == 4);
    let (known, part) = script.map_or((LANGUAGES, language), |script| (SCRIPTS, script));
    name(words::among_in_any_case(known, part))
}

fn name(is_from_right: bool) -> &'static str {
    if is_from_right { "rtl" } else { "ltr" }
}

fn runs_from_right(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' | '\u{1e800}'..='\u{1eeff}')
}

/// Whether any of a text runs from right to left.
pub fn is_needed(text: &str) -> bool {
    !text.is_ascii() && text.contains(runs_from_right)
}

/// How many words run each way.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    from_left: usize,
    from_right: usize,
}

impl Tally {
    /// Squares, sizes and numbers belong to no language, so they do not count. Nor does what is [`isolated`].
    pub fn of(text: &str) -> Self {
        let outside = text
            .split(END)
            .filter_map(|it| it.split([LEFT_TO_RIGHT, RIGHT_TO_LEFT]).next());
        let words = outside.flat_map(str::split_whitespace);
        let mut tally = Self::default();
        for word in words.filter(|word| word.contains(char::is_alphabetic)) {
            match is_needed(word) {
                true => tally.from_right += 1,
                false => tally.from_left += usize::from(!word.contains(char::is_numeric)),
            }
        }
        tally
    }

    pub fn add(&mut self, other: Self) {
        self.from_left += other.from_left;
        self.from_right += other.from_right;
    }

    /// That of most words, unless none runs from the right.
    pub fn direction(self) -> Option<&'static str> {
        (self.from_right > 0).then(|| name(self.from_right >= self.from_left))
    }
}

/// A user's text, fit to be joined to the tool's English in one string.
pub fn isolated(text: &str) -> String {
    match Tally::of(text).direction() {
        Some("rtl") => format!("{RIGHT_TO_LEFT}{text}{END}"),
        Some(_) => format!("{LEFT_TO_RIGHT}{text}{END}"),
        None => text.into(),
    }
}

/// The stretches, such as `3×30` and `a1, b3`, that the text around them would turn round or part.
pub fn notation(text: &str) -> Vec<Range<usize>> {
    let is_latin = |it: char| it < '\u{590}' && (it.is_alphanumeric() || it == '×');
    let is_outside = |it: char| !is_latin(it) && !" ,-–→".contains(it);
    let runs = text
        .split(is_outside)
        .map(|run| run.trim_matches(|it| !is_latin(it)));
    let is_notation = |run: &&str| {
        run.contains(char::is_numeric) && run.contains(|it: char| it.is_alphabetic() || it == '×')
    };
    let start = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    Vec::from_iter(
        runs.filter(is_notation)
            .map(|run| start(run)..start(run) + run.len()),
    )
}
