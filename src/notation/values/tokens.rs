//! The words and signs of an answer.

use std::collections::HashMap;

use super::LineMistake;
use crate::mistake::Mistake;
use crate::words;

/// Words that name the subject of an answer, and do not change its value.
const FILLER: &str = "a an the there there's it it's its this that i we my is are be has have \
    with of on in for to such so think believe found find count counted get got make exactly \
    precisely total altogether number tour tours knight knight's knights closed open directed \
    undirected numbered distinct different board boards way ways solution solutions result \
    path paths cycle cycles";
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

    /// Whether it looks like `6x6` or `4xN`.
    pub fn is_board(&self) -> bool {
        let is_side = |side: &str| side == "n" || side.parse::<u32>().is_ok();
        let sides = self.text.split_once(['x', '×']);
        sides.is_some_and(|(rows, cols)| is_side(rows) && is_side(cols))
    }

    pub fn is_filler(&self) -> bool {
        self.is(FILLER) || self.is_board()
    }

    pub fn is_capitalised(&self, source: &str) -> bool {
        !source[self.start..].starts_with(char::is_lowercase)
    }

    pub fn quoted(&self) -> String {
        let short: String = self.text.chars().take(LONGEST_QUOTE).collect();
        format!("`{}`", words::printable(&short))
    }
}

pub fn tokenise(source: &str) -> Result<Vec<Token>, LineMistake> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut start, mut line) = (0, 0);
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
        let signs = ["...", "..", ">=", "<=", "!=", "<>", "/=", "==", "->"];
        let sign = signs.into_iter().find(|sign| rest.starts_with(sign));
        return sign.map_or(first.len_utf8(), str::len);
    }
    let ends_word = |&(at, mark): &(usize, char)| {
        let is_inner =
            "'’".contains(mark) && rest[at + mark.len_utf8()..].starts_with(char::is_alphabetic);
        !(mark.is_alphanumeric() || mark == '×' || is_inner)
    };
    rest.char_indices()
        .find(ends_word)
        .map_or(rest.len(), |(at, _)| at)
}

/// Replaces each phrase by its one word. Where several match, the first listed wins.
pub fn reworded(mut tokens: &[Token], phrases: &[(&str, &str)]) -> Vec<Token> {
    let mut by_first_word: HashMap<&str, Vec<(&str, Vec<&str>)>> = HashMap::new();
    for &(word, spellings) in phrases {
        for spelling in spellings.split('|') {
            let phrase: Vec<&str> = spelling.split(' ').collect();
            by_first_word
                .entry(phrase[0])
                .or_default()
                .push((word, phrase));
        }
    }
    let mut result = Vec::new();
    while let Some(first) = tokens.first() {
        let mut known = by_first_word.get(first.text.as_str()).into_iter().flatten();
        let found = known.find_map(|(word, phrase)| {
            let written = tokens
                .iter()
                .take(phrase.len())
                .map(|token| token.text.as_str());
            written
                .eq(phrase.iter().copied())
                .then_some((*word, phrase.len()))
        });
        let (word, length) = found.unwrap_or((&first.text, 1));
        if !word.is_empty() {
            result.push(Token {
                text: word.into(),
                ..first.clone()
            });
        }
        tokens = &tokens[length..];
    }
    result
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
