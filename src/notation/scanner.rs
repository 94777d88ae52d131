//! A text into tokens, a line at a time.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::headers::{file_labels, header};
use super::lexer::{Key, Lexed, Lexeme, Lexer};
use super::lines::{lines, plain};
use super::select::{FEW, select};
use super::tokens::{Gap, Kind, Stanza, Token, Tokens};

const OPENINGS: [&str; 9] = [
    "path", "tour", "route", "solution", "answer", "sequence", "result", "output", "next",
];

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
