//! The data of a text, and how strongly each piece is parted from the one before.
//!
//! Words are gone after this stage. What is left of them is where they broke the data, and which
//! lines had the same ones.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::lexer::{Blank, Key, Lexed, Lexeme, Lexer};
use crate::board::Square;

/// A title names a square or two, and a log line has a number or two.
const FEW: usize = 2;
/// A run of this many numbers is data, whatever else is on its line.
const LONG_RUN: usize = 8;
const OPENINGS: [&str; 9] = [
    "path", "tour", "route", "solution", "answer", "sequence", "result", "output", "next",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(i32),
    /// A move number, or the name of a row.
    Label(i32),
    Blank(Blank),
    Name(Square),
    /// A row and a column that were named as such.
    RowCol(i32, i32),
    /// An x and a y that were named as such.
    XY(i32, i32),
}

/// What stands between two tokens. Stronger breaks compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub has_prose: bool,
    pub closing_brackets: u8,
    pub blank_lines: u8,
    pub is_new_line: bool,
    pub has_row_separator: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    /// From 0.
    pub line: u32,
    /// How many separators are before it on its line.
    pub field: u32,
    pub column: u32,
    pub width: u8,
    /// Whether words are before it on its line, with no data between.
    pub follows_word: bool,
    /// Whether the last of those words says that the tour starts here.
    pub is_start: bool,
    is_dotted: bool,
}

impl Token {
    /// A token that has no place in its line.
    pub fn new(kind: Kind, line: u32) -> Self {
        Self {
            kind,
            gap: Gap::default(),
            line,
            field: 0,
            column: 0,
            width: 0,
            follows_word: false,
            is_start: false,
            is_dotted: false,
        }
    }

    pub fn is_square(&self) -> bool {
        matches!(self.kind, Kind::Name(_) | Kind::RowCol(..) | Kind::XY(..))
    }

    pub fn number(&self) -> Option<i32> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn with_gap(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    pub fn label(&self) -> Option<i32> {
        match self.kind {
            Kind::Label(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it can be a step, or a part of one.
    pub fn is_data(&self) -> bool {
        self.is_square() || self.number().is_some()
    }
}

/// Consecutive lines that have the same words, or none.
#[derive(Debug)]
pub struct Stanza {
    pub tokens: Range<usize>,
    /// A digest of the words of each line.
    pub words: Option<u64>,
    pub has_squares: bool,
    /// Whether its words announce that the tour starts here, as in `path = a1`.
    pub is_opening: bool,
}

#[derive(Default)]
pub struct Tokens {
    pub all: Vec<Token>,
    pub stanzas: Vec<Stanza>,
    /// Lines of file letters, and whether those run from right to left.
    pub file_labels: Vec<(u32, bool)>,
    /// The first word that follows a square, and its line.
    pub stray_word: Option<(u32, String)>,
    /// Squares that stood apart from the list on their line, and so are not among the tokens.
    pub asides: Vec<Square>,
}

/// What carries over from one line to the next.
#[derive(Default)]
struct Scanner {
    tokens: Tokens,
    gap: Gap,
    open_brackets: u32,
    /// The columns of a table, from a header such as `step,row,col`.
    header: Vec<Key>,
    /// One coordinate, waiting for the other.
    half: Option<(Key, i32)>,
    /// Whether the last word before this line's data is one of [`OPENINGS`].
    is_opening: bool,
}

pub fn tokenise(text: &str) -> Tokens {
    let mut scanner = Scanner::default();
    for (number, line) in (0..).zip(lines(text)) {
        scanner.line(number, &plain(line));
    }
    scanner.tokens
}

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

impl Scanner {
    fn line(&mut self, number: u32, text: &str) {
        self.gap.is_new_line = true;
        if let Some(is_reversed) = file_labels(text) {
            return self.tokens.file_labels.push((number, is_reversed));
        }
        if let Some(header) = header(text) {
            (self.header, self.gap.has_prose) = (header, true);
            return;
        }
        let (first, gap) = (self.tokens.all.len(), self.gap);
        self.is_opening = false;
        let words = self.scan(number, text);
        // `From a1 to b3:` is a heading, although its words could also stand between steps.
        let is_heading = text.trim_end().ends_with(':')
            && text
                .trim_start()
                .get(..5)
                .is_some_and(|word| word.eq_ignore_ascii_case("from "))
            && self.tokens.all.len() - first == FEW;
        let words = words.or(is_heading.then_some(0));
        self.is_opening &= text.contains([':', '=']);
        let has_squares = select(&mut self.tokens, first);
        let line = &mut self.tokens.all[first..];
        let is_data = line.iter().any(Token::is_data)
            || (words.is_none() && line.len() > 1 && !text.contains('+'));
        if is_data {
            let kept = line[0].gap;
            line[0].gap = Gap {
                closing_brackets: kept.closing_brackets.max(gap.closing_brackets),
                ..gap
            };
            return self.add_stanza(first, words, has_squares);
        }
        let is_blank =
            !text.contains(|mark: char| !mark.is_whitespace() && !",;#/*>%".contains(mark));
        self.gap = Gap {
            has_prose: gap.has_prose || words.is_some(),
            closing_brackets: self.gap.closing_brackets.max(gap.closing_brackets),
            blank_lines: gap.blank_lines.saturating_add(is_blank.into()),
            ..gap
        };
        self.tokens.all.truncate(first);
    }

    /// Adds a line's tokens, and gives the digest of its words.
    fn scan(&mut self, line: u32, text: &str) -> Option<u64> {
        let mut lexer = Lexer::new(text, self.open_brackets);
        let mut words: Option<DefaultHasher> = None;
        let (mut field, mut follows_word, mut key, mut numbers) = (0, false, None, 0);
        let (header, mut is_start) = (self.columns_of(text), false);
        let has_one_colon = text.matches([':', '=']).nth(1).is_none();
        for Lexed {
            lexeme,
            start,
            width,
        } in &mut lexer
        {
            let kind = match lexeme {
                Lexeme::Word(word) => {
                    word.hash(words.get_or_insert_default());
                    self.note_word(line, word);
                    (follows_word, key) = (true, None);
                    is_start = ["start", "starts", "starting", "begin"]
                        .iter()
                        .any(|start| start.eq_ignore_ascii_case(word));
                    continue;
                }
                Lexeme::Filler => {
                    key = None;
                    continue;
                }
                Lexeme::Key(named) => {
                    key = Some(named);
                    continue;
                }
                Lexeme::Colon => {
                    follows_word |= words.is_some() && has_one_colon;
                    continue;
                }
                Lexeme::Close => {
                    self.gap.closing_brackets = self.gap.closing_brackets.saturating_add(1);
                    continue;
                }
                Lexeme::Separator | Lexeme::RowSeparator => {
                    self.gap.has_row_separator |= lexeme == Lexeme::RowSeparator;
                    field += 1;
                    continue;
                }
                Lexeme::Number(number) | Lexeme::Dotted(number) => {
                    numbers += 1;
                    let named = key.take().or(header.get(numbers - 1).copied());
                    let Some(kind) = self.keyed(named, number) else {
                        continue;
                    };
                    kind
                }
                Lexeme::Label(number) => Kind::Label(number),
                Lexeme::Name(square) => Kind::Name(square),
                Lexeme::RowCol(row, col) => Kind::RowCol(row, col),
                Lexeme::Blank(blank) => Kind::Blank(blank),
            };
            key = None;
            self.tokens.all.push(Token {
                kind,
                gap: std::mem::take(&mut self.gap),
                line,
                field,
                column: start,
                width: width.min(255) as u8,
                follows_word: std::mem::take(&mut follows_word),
                is_start: std::mem::take(&mut is_start),
                is_dotted: matches!(lexeme, Lexeme::Dotted(_)),
            });
        }
        self.open_brackets = lexer.open_brackets();
        if numbers > 0 && header.is_empty() {
            self.header.clear();
        }
        words.map(|words| words.finish())
    }

    /// The header's keys, if a line fits them. One more number at the front is an index.
    fn columns_of(&self, text: &str) -> Vec<Key> {
        if self.header.is_empty() {
            return Vec::new();
        }
        let numbers = Lexer::new(text, 0)
            .filter(|it| matches!(it.lexeme, Lexeme::Number(_) | Lexeme::Dotted(_)));
        match numbers.count().checked_sub(self.header.len()) {
            Some(0) => self.header.clone(),
            Some(1) => [&[Key::Step], &self.header[..]].concat(),
            _ => Vec::new(),
        }
    }

    fn note_word(&mut self, line: u32, word: &str) {
        let last = self.tokens.all.last();
        let is_first =
            last.is_none_or(|last| last.line != line || matches!(last.kind, Kind::Blank(_)));
        self.is_opening = is_first
            && OPENINGS
                .iter()
                .any(|opening| opening.eq_ignore_ascii_case(word));
        if last.is_some_and(Token::is_square) {
            self.tokens
                .stray_word
                .get_or_insert_with(|| (line, word.into()));
        }
    }

    /// What a number is, given the word before it. Nothing for the first of two coordinates.
    fn keyed(&mut self, key: Option<Key>, number: i32) -> Option<Kind> {
        let Some(key) = key else {
            return Some(Kind::Number(number));
        };
        Some(match (self.half.take(), key) {
            (half, Key::Step) => {
                self.half = half;
                Kind::Label(number)
            }
            (Some((Key::Row, row)), Key::Col) => Kind::RowCol(row, number),
            (Some((Key::Col, col)), Key::Row) => Kind::RowCol(number, col),
            (Some((Key::X, x)), Key::Y) => Kind::XY(x, number),
            (Some((Key::Y, y)), Key::X) => Kind::XY(number, y),
            _ => {
                self.half = Some((key, number));
                return None;
            }
        })
    }

    fn add_stanza(&mut self, first: usize, words: Option<u64>, has_squares: bool) {
        let Tokens { all, stanzas, .. } = &mut self.tokens;
        let (end, opening) = (all.len(), &mut all[first]);
        if let Some(last) = stanzas.last_mut() {
            if (last.words, last.has_squares, opening.gap.has_prose) == (words, has_squares, false)
            {
                last.tokens.end = end;
                return;
            }
            // Data may run on from a heading, and a remark may follow it. Other words part it.
            let runs_on = words.is_none() || (last.words.is_none() && !opening.follows_word);
            opening.gap.has_prose |= !runs_on
                || last.has_squares != has_squares
                || (opening.gap.blank_lines > 0 && !last.is_opening);
        }
        stanzas.push(Stanza {
            tokens: first..end,
            words,
            has_squares,
            is_opening: self.is_opening,
        });
    }
}

/// Keeps only the data of the line that starts at `first`, and says whether that is squares.
fn select(tokens: &mut Tokens, first: usize) -> bool {
    let Tokens { all, asides, .. } = tokens;
    let line = &mut all[first..];
    mark_move_numbers(line);
    let squares = line.iter().filter(|token| token.is_square()).count();
    let numbers = line.iter().filter_map(Token::number).count();
    let has_squares = squares > FEW || (squares > 0 && numbers <= FEW * squares);
    let counts = |token: &Token| {
        if has_squares {
            token.is_square()
        } else {
            token.number().is_some()
        }
    };
    if !has_squares {
        // Among numbers, something like `r1` is the name of a row.
        for index in 1..line.len() {
            line[index].follows_word |= line[index - 1].is_square();
        }
    }
    let sizes: Vec<usize> = runs(line)
        .map(|run| run.iter().filter(|token| counts(token)).count())
        .collect();
    let longest = (0..sizes.len()).max_by_key(|&run| sizes[run]).unwrap_or(0);
    let is_aside = |others: &[usize]| others.iter().sum::<usize>() <= FEW;
    let mut named = line.iter().filter(|token| token.is_square());
    let names_start = named
        .next()
        .zip(named.next())
        .is_some_and(|(first, second)| first.is_start && first.kind != second.kind);
    let has_only_asides = !names_start
        && has_squares
        && sizes[longest] > FEW
        && is_aside(&sizes[..longest])
        && is_aside(&sizes[longest + 1..]);
    let is_kept = |run: usize| {
        run == longest
            || if has_squares {
                !has_only_asides
            } else {
                sizes[run] >= LONG_RUN
            }
    };
    let (mut run, mut kept) = (0, first);
    for index in first..all.len() {
        let mut token = all[index];
        run += usize::from(token.follows_word && index > first);
        if is_kept(run) && (has_squares || !token.is_square()) {
            token.gap.has_prose |= token.follows_word && kept > first && sizes[run] >= LONG_RUN;
            all[kept] = token;
            kept += 1;
        } else if let (Kind::Name(square), true) = (token.kind, has_squares) {
            asides.push(square);
        }
    }
    all.truncate(kept);
    has_squares
}

fn runs(line: &[Token]) -> impl Iterator<Item = &[Token]> {
    line.chunk_by(|_, next| !next.follows_word)
}

/// `12.` is a move number where data that has no full stop follows it.
fn mark_move_numbers(line: &mut [Token]) {
    let last_plain = line
        .iter()
        .rposition(|token| token.is_data() && !token.is_dotted);
    for token in &mut line[..last_plain.unwrap_or(0)] {
        if let (Kind::Number(number), true) = (token.kind, token.is_dotted) {
            token.kind = Kind::Label(number);
        }
    }
}

fn short_words(text: &str) -> Option<Vec<String>> {
    let words = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words
        .map(|word| {
            (word.len() <= 6 && word.chars().all(|letter| letter.is_ascii_alphabetic()))
                .then(|| word.to_lowercase())
        })
        .collect()
}

/// Whether a line that holds just the letters of the files has them from right to left.
fn file_labels(text: &str) -> Option<bool> {
    let file = |word: &String| Some(format!("{word}1").parse::<Square>().ok()?.file());
    let files: Vec<i32> = short_words(text)?.iter().map(file).collect::<Option<_>>()?;
    let in_order = || 0..files.len() as i32;
    let is_forward = in_order().eq(files.iter().copied());
    (files.len() > 1 && (is_forward || in_order().rev().eq(files.iter().copied())))
        .then_some(!is_forward)
}

/// The keys of a line such as `step,row,col`.
fn header(text: &str) -> Option<Vec<Key>> {
    let key = |word: &String| match word.as_str() {
        "row" | "r" => Some(Key::Row),
        "col" | "column" | "c" => Some(Key::Col),
        "x" => Some(Key::X),
        "y" => Some(Key::Y),
        "step" | "move" | "n" | "no" | "index" => Some(Key::Step),
        _ => None,
    };
    let keys: Vec<Key> = short_words(text)?.iter().map(key).collect::<Option<_>>()?;
    let has = |pair: [Key; 2]| pair.iter().all(|key| keys.contains(key));
    (has([Key::Row, Key::Col]) || has([Key::X, Key::Y])).then_some(keys)
}
