//! The words and signs of an answer.

use super::LineMistake;

use crate::mistake::Mistake;
use crate::words;

/// Words that hold a sentence together, and do not change its value.
const GRAMMAR: &str = "a the there it is are be has have with of on in for to at by so that \
    board tour tours total number";
/// Words for how a value was come by. With a denial they tell of a failure, as in `no result`.
pub const REPORT: &str = "i my found program answer result";
/// Words that cannot end a statement.
pub const LINKS: &str = ", and or but except excluding plus minus than to = ≠ ≥ ≤ < > ∪ ∩ ∖";
pub const DENIALS: &str = "no not none never impossible false";
/// Marks of Markdown and TeX that only change how text looks.
const DECORATION: &str = "*_`$\"“”\u{feff}\u{200b}\0";
const LONGEST_QUOTE: usize = 30;
/// A token takes far more memory than its text, and one huge log must not end a marking run.
const MOST_TOKENS: usize = 3_000_000;

/// A word, a number, a sign or a line break.
#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case, with one spelling for each sign.
    pub text: String,
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Token {
    /// Whether it is one of some words, which are separated by spaces.
    pub fn is(&self, words: &str) -> bool {
        let mut words = words.as_bytes().split(|&byte| byte == b' ');
        words.any(|word| word == self.text.as_bytes())
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    /// Whether it looks like `c2`, `aa10` or `r2c3`.
    pub fn is_square(&self) -> bool {
        let letters = self
            .text
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        (1..=2).contains(&letters) && self.text.ends_with(|last: char| last.is_ascii_digit())
    }

    pub fn has_digit(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Whether it is digits, perhaps with a point or in groups.
    pub fn is_figure(&self) -> bool {
        let last_group = self.text.rsplit(['.', ',']).next().unwrap_or_default();
        self.has_digit() && last_group.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn is_filler(&self) -> bool {
        self.is_word() && (self.is(GRAMMAR) || self.is(REPORT))
    }

    /// Another word in its place.
    pub fn spelt(&self, text: &str) -> Self {
        let text = text.into();
        Self { text, ..*self }
    }

    /// As it was written, for a message.
    pub fn cited(&self, source: &str) -> String {
        self.spelt(&source[self.start..self.end]).quoted()
    }

    pub fn quoted(&self) -> String {
        let short: String = self.text.chars().take(LONGEST_QUOTE).collect();
        format!("`{}`", words::printable(&short))
    }
}

pub fn tokenise(source: &str) -> Result<Vec<Token>, LineMistake> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut start, mut line) = (0, 0);
    // A backslash is TeX's in `\{1\}`, and the difference of sets in `N\{1}`.
    let has_tex = ["\\}", "\\)", "\\]"].iter().any(|it| source.contains(it));
    let is_command = |name: &str| {
        name.starts_with(|it: char| it.is_alphabetic() || (has_tex && "{}()[],".contains(it)))
    };
    while let Some(first) = source[start..].chars().next() {
        if tokens.len() > MOST_TOKENS {
            let limit = words::grouped(MOST_TOKENS);
            let message = format!("the answer is past the limit of {limit} words and signs");
            return Err((
                line,
                Mistake::new(message).with_hint("leave out the working"),
            ));
        }
        let rest = &source[start..];
        let end = start + length(rest, first);
        let opens_line = tokens.last().is_none_or(|last| last.is("\n"));
        let is_spaced = source[end..].starts_with(char::is_whitespace);
        let is_bullet = opens_line && is_spaced && "-•".contains(first);
        let is_blank = first != '\n' && first.is_whitespace();
        let is_product = first == '*'
            && source[..start].ends_with(char::is_numeric)
            && source[end..].starts_with(char::is_numeric);
        let is_layout = is_blank || is_bullet || (opens_line && first == '#');
        if is_product || !(is_layout || DECORATION.contains(first)) {
            let text = match &source[start..end] {
                "–" | "—" | "−" => "-".into(),
                "…" => "...".into(),
                ">=" | "⩾" => "≥".into(),
                "<=" | "⩽" => "≤".into(),
                "!=" | "<>" | "/=" => "≠".into(),
                "==" => "=".into(),
                "&" => "and".into(),
                "=>" => "->".into(),
                "\\" if !is_command(&source[end..]) => "∖".into(),
                "{,}" => ",".into(),
                other => other.to_lowercase().replace('’', "'"),
            };
            tokens.push(Token {
                text,
                line,
                start,
                end,
            });
        }
        line += usize::from(first == '\n');
        start = end;
    }
    Ok(tokens)
}

/// The bytes in the token that opens `rest`.
fn length(rest: &str, first: char) -> usize {
    if !first.is_alphanumeric() {
        let signs = [
            "...", "..", ">=", "<=", "!=", "<>", "/=", "==", "->", "=>", "{,}",
        ];
        let sign = signs.into_iter().find(|sign| rest.starts_with(sign));
        return sign.map_or(first.len_utf8(), str::len);
    }
    let ends_word = |&(at, mark): &(usize, char)| {
        let is_inner =
            "'’".contains(mark) && rest[at + mark.len_utf8()..].starts_with(char::is_alphabetic);
        // A program's `tourCount` is two words, and `4xN` is one.
        let is_hump = at > 2
            && mark.is_uppercase()
            && rest.as_bytes()[at - 2..at]
                .iter()
                .all(u8::is_ascii_lowercase);
        is_hump || !(mark.is_alphanumeric() || mark == '×' || is_inner)
    };
    rest.char_indices()
        .find(ends_word)
        .map_or(rest.len(), |(at, _)| at)
}

/// Drops a phrase wherever it stands, even across lines.
pub fn without_phrase(tokens: Vec<Token>, phrase: &str) -> Vec<Token> {
    let phrase = tokenise(phrase).unwrap_or_default();
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let may_end = phrase.last().is_some_and(|last| last.text == token.text);
        kept.push(token);
        let mut words = kept.iter().enumerate().rev().filter(|(_, it)| !it.is("\n"));
        let mut start = |word: &Token| Some(words.next().filter(|it| it.1.text == word.text)?.0);
        if may_end && let Some(at) = phrase.iter().rev().try_fold(0, |_, word| start(word)) {
            kept.truncate(at);
        }
    }
    kept
}

/// The part of a statement that is still to be read.
pub struct Reader<'a> {
    pub rest: &'a [Token],
    line: usize,
}

impl<'a> Reader<'a> {
    pub fn new(rest: &'a [Token], line: usize) -> Self {
        Self { rest, line }
    }

    pub fn sees(&self, ahead: usize, words: &str) -> bool {
        self.rest.get(ahead).is_some_and(|token| token.is(words))
    }

    pub fn sees_number(&self, ahead: usize) -> bool {
        self.rest.get(ahead).is_some_and(Token::is_number)
    }

    pub fn take_if(&mut self, test: impl Fn(&Token) -> bool) -> Option<&'a Token> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| test(first))?;
        (self.rest, self.line) = (rest, first.line);
        Some(first)
    }

    pub fn take(&mut self, words: &str) -> bool {
        self.take_if(|token| token.is(words)).is_some()
    }

    pub fn skip(&mut self, words: &str) {
        while self.take(words) {}
    }

    pub fn skip_filler(&mut self, more: &str) {
        while self
            .take_if(|token| token.is_filler() || token.is(more))
            .is_some()
        {}
    }

    pub fn require(&mut self, words: &str, what: &str) -> Result<&'a Token, LineMistake> {
        self.take_if(|token| token.is(words))
            .ok_or_else(|| self.expected(what))
    }

    pub fn finish(&self) -> Result<(), LineMistake> {
        match self.rest {
            [] => Ok(()),
            _ => Err(self.expected("the end of the answer")),
        }
    }

    pub fn expected(&self, what: &str) -> LineMistake {
        let (line, found) = match self.rest.first() {
            Some(token) => (token.line, token.quoted()),
            None => (self.line, "nothing more".into()),
        };
        (
            line,
            Mistake::new(format!("expected {what}, and found {found}")),
        )
    }

    /// A mistake in what has just been read.
    pub fn mistake(&self, message: impl Into<String>) -> LineMistake {
        (self.line, Mistake::new(message))
    }
}
