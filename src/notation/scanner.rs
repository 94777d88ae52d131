//! A text into tokens, a line at a time.

use super::headers::{file_labels, header};
use super::lexer::{Blank, Key, Lexeme, Lexer};
use super::lines::{lines, plain};
use super::tokens::{
    Break, Gap, Kind, Lead, Text, Token, Unclear, numbers_in, runs_in, squares_in,
};
use crate::words::among_in_any_case;

const OPENINGS: &str = "path tour route solution answer sequence result output next moves steps";
const STARTS: &str = "start starts starting started begin begins beginning initial first origin";
const ENDS: &str = "end ends ending ended finish finishes finishing finished final last lastly";
/// Words that keep the sense of the word before them: `starts on`, `end point`.
const NEUTRAL: &str = "on in is was of all with point cell field square position pos location";
const BACKTRACKING: &str = "backtrack backtracking backtracked undo undoing unwinding trying";
/// A title names a square or two, and a log line has a number or two.
const FEW: usize = 2;
/// A run of this many numbers is data, whatever else is on its line.
const LONG_RUN: usize = 8;

/// What carries over from one line to the next.
#[derive(Default)]
struct Scanner {
    text: Text,
    gap: Gap,
    words: u64,
    open_brackets: u32,
    /// The columns of a table, from a header such as `step,row,col`.
    header: Vec<Key>,
    /// What the next number has been named as.
    key: Option<Key>,
    last_label: i32,
    last_shape: Option<u64>,
}

pub fn scan(text: &str) -> Text {
    let mut scanner = Scanner::default();
    for (number, line) in (0..).zip(lines(text)) {
        scanner.line(number, &plain(line));
    }
    scanner.text.has_closing_words = scanner.words != 0;
    scanner.text
}

/// FNV-1a, but never 0, which stands for no words.
fn digest(so_far: u64, word: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    // `1 exit` and `2 exits` are the same line.
    let letters = word
        .trim_end_matches('s')
        .bytes()
        .filter(|byte| !byte.is_ascii_digit());
    letters.chain([b' ']).fold(so_far, mix).max(1)
}

impl Scanner {
    fn line(&mut self, number: u32, text: &str) {
        self.gap.is_new_line = true;
        let (files, header) = (file_labels(text), header(text));
        if files.is_some() || header.is_some() {
            (self.text.file_labels).extend(files.map(|is_reversed| (number, is_reversed)));
            (self.header, self.gap.breaks) = (header.unwrap_or_default(), Break::Heading);
            return;
        }
        let (first, gap, is_outside) = (self.text.tokens.len(), self.gap, self.open_brackets == 0);
        let words = self.lex(number, text);
        let line = &mut self.text.tokens[first..];
        // A lone dot or dash is a cell only between brackets.
        let is_cell = !is_outside
            && (text.contains('-') || line.iter().any(|it| it.kind == Kind::Blank(Blank::Empty)));
        if line.iter().any(Token::is_data)
            || (words == 0 && line.len() > usize::from(!is_cell) && !text.contains('+'))
        {
            line[0].gap.has_row_separator = gap.has_row_separator;
            return self.add_line(first, words, is_outside);
        }
        self.text.tokens.truncate(first);
        self.words = self.words.max(words);
        self.gap.closing_brackets = self.gap.closing_brackets.max(gap.closing_brackets);
        self.gap.is_new_line = true;
        (self.gap.breaks, self.gap.lines_between) = match words {
            0 => (gap.breaks, (gap.lines_between + 1).min(3)),
            _ => (Break::Heading, gap.lines_between),
        };
    }

    /// Adds a line's tokens, and gives the digest of its words.
    fn lex(&mut self, line: u32, text: &str) -> u64 {
        let mut lexer = Lexer::new(text, self.open_brackets);
        let (first, header) = (self.text.tokens.len(), self.columns_of(text));
        let (mut words, mut last_word, mut remark, mut lead) = (0, "", 0u8, Lead::None);
        let (mut field, mut numbers) = (0, 0);
        let has_one_colon = text.matches([':', '=']).nth(1).is_none();
        for lexed in &mut lexer {
            let (kind, mut axis) = (self.kind(lexed.lexeme, line, &mut field), None);
            // A line that ends in a colon is a heading, whatever it names.
            let is_heading = lexed.lexeme == Lexeme::Colon && has_one_colon && self.key.is_none();
            let word = match lexed.lexeme {
                Lexeme::Word(word) => Some(word),
                Lexeme::Garbled => Some(""),
                _ => (is_heading && text.trim_end().ends_with(':')).then_some(":"),
            };
            if let Some(word) = word {
                (words, self.words) = (digest(words, word), digest(self.words, word));
                (last_word, remark) = (word, remark.saturating_add(1 + u8::from(word == ":")));
                lead = self.note_word(word, line, lead);
            } else if lexed.lexeme == Lexeme::Colon && among_in_any_case(OPENINGS, last_word) {
                lead = Lead::Opening;
            } else if is_heading
                && lead == Lead::None
                && (words != 0 || self.text.tokens.len() == first + 1)
            {
                lead = Lead::Words;
            }
            let Some(mut kind) = kind else { continue };
            if let Kind::Number(number) = kind {
                numbers += 1;
                match self.key.take().or(header.get(numbers - 1).copied()) {
                    Some(Key::Step) => kind = Kind::Label(number),
                    Some(key) if self.complete_square(key, number) => continue,
                    key => axis = key,
                }
            }
            (self.key, last_word, remark) = (None, "", 0);
            let since = std::mem::take(&mut self.words);
            self.text.tokens.push(Token {
                kind,
                gap: std::mem::take(&mut self.gap),
                line,
                field,
                column: lexed.start,
                width: lexed.width.min(255) as u8,
                lead: std::mem::replace(&mut lead, Lead::None),
                words: ((since >> 24) as u16).max(u16::from(since != 0)),
                remark: 0,
                axis,
                is_dotted: matches!(lexed.lexeme, Lexeme::Dotted(_)),
            });
        }
        if let Some(last) = self.text.tokens[first..].last_mut() {
            last.remark = remark;
        }
        self.open_brackets = lexer.open_brackets();
        self.key.take_if(|key| *key == Key::Step);
        if numbers > 0 && header.is_empty() {
            self.header.clear();
        }
        words
    }

    /// The token that a lexeme is, or else nothing, once its effect on the next token is noted.
    fn kind(&mut self, lexeme: Lexeme, line: u32, field: &mut u32) -> Option<Kind> {
        match lexeme {
            Lexeme::Number(number) | Lexeme::Dotted(number) => return Some(Kind::Number(number)),
            Lexeme::Label(number) => return Some(Kind::Label(number)),
            Lexeme::Name(square) => return Some(Kind::Name(square)),
            Lexeme::RowCol(row, col) => return Some(Kind::RowCol(row, col)),
            Lexeme::Blank(blank) => return Some(Kind::Blank(blank)),
            Lexeme::Key(key) => self.key = Some(key),
            Lexeme::Filler => drop(self.key.take_if(|key| *key == Key::Step)),
            Lexeme::Ellipsis => self.text.unclear.push((line, Unclear::Ellipsis)),
            Lexeme::Garbled => self.text.unclear.push((line, Unclear::Garbled)),
            Lexeme::Open => self.gap.opens_bracket = true,
            Lexeme::Close => self.gap.closing_brackets = (self.gap.closing_brackets + 1).min(4),
            Lexeme::Separator | Lexeme::RowSeparator => {
                self.gap.has_row_separator |= lexeme == Lexeme::RowSeparator;
                *field += 1;
            }
            Lexeme::Word(_) | Lexeme::Colon => {}
        }
        None
    }

    /// Gives the lead of the token after a word.
    fn note_word(&mut self, word: &str, line: u32, so_far: Lead) -> Lead {
        let is = |known| among_in_any_case(known, word);
        let plurals = [
            ("rows", Key::Row),
            ("cols columns", Key::Col),
            ("xs", Key::X),
            ("ys", Key::Y),
        ];
        self.key = plurals.into_iter().find(|it| is(it.0)).map(|it| it.1);
        if is(BACKTRACKING) {
            self.text.unclear.push((line, Unclear::Backtracking));
        }
        if word != ":" && self.text.tokens.last().is_some_and(Token::is_square) {
            (self.text.stray_word).get_or_insert_with(|| (line, word.into()));
        }
        match so_far {
            _ if is(STARTS) => Lead::Start,
            _ if is(ENDS) => Lead::End,
            Lead::Start | Lead::End if is(NEUTRAL) => so_far,
            _ => Lead::Words,
        }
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

    /// Makes a square of a coordinate and the one just before it, if they belong together.
    fn complete_square(&mut self, key: Key, number: i32) -> bool {
        let mut recent = self.text.tokens.iter_mut().rev().take(2);
        let half = recent.find(|token| token.label().is_none());
        let square = half.and_then(|half| Some((half.paired_with(key, number)?, half)));
        square
            .map(|(kind, half)| (half.kind, half.axis) = (kind, None))
            .is_some()
    }

    /// Settles what the tokens of a line are, and where passages break in it.
    fn add_line(&mut self, first: usize, words: u64, is_outside_brackets: bool) {
        let tokens = &mut self.text.tokens;
        mark_move_numbers(&mut tokens[first..]);
        // A comment mark before words is no cell.
        if let [mark, next, ..] = &mut tokens[first..]
            && mark.kind == Kind::Blank(Blank::Mark)
            && (next.lead != Lead::None || next.is_square())
        {
            (next.gap, next.words) = (mark.gap, next.words.max(mark.words));
            tokens.remove(first);
        }
        drop_row_names(tokens, first);
        let above = self.text.lines.last().map(|line| tokens[line.0.start].gap);
        let is_apart = is_outside_brackets
            && above.is_some_and(|it| {
                it.breaks == Break::None && it.lines_between < tokens[first].gap.lines_between
            });
        let (end, line) = (tokens.len(), &mut tokens[first..]);
        let is_labelled = line.iter().any(|it| it.label().is_some());
        let shape =
            words ^ u64::from(line.iter().any(Token::is_square)) ^ (u64::from(is_labelled) << 1);
        // `Q1:` may title a list, but `c3:` before a few squares heads a table of moves.
        let few = if words == 0 { LONG_RUN } else { FEW };
        let is_long = |run| squares_in(run) > few || numbers_in(run).nth(LONG_RUN - 1).is_some();
        let (mut breaks, mut start, mut was_long) = (Vec::new(), 0, false);
        for run in runs_in(line) {
            breaks.extend((start > 0 && (was_long || is_long(run))).then_some(start));
            (start, was_long) = (start + run.len(), is_long(run));
        }
        breaks.extend(
            (is_apart || Some(shape) != self.last_shape || !breaks.is_empty()).then_some(0),
        );
        self.last_shape = (breaks.len() <= 1).then_some(shape);
        for index in breaks {
            line[index].gap.breaks = line[index].gap.breaks.max(Break::Words);
        }
        if let Some(label @ (0 | 1)) = line[0].label()
            && self.last_label > label + 1
        {
            line[0].gap.breaks = Break::Restart;
        }
        self.last_label = line
            .iter()
            .rev()
            .find_map(Token::label)
            .unwrap_or(self.last_label);
        // Without words, only their lengths tell one kind of line from another.
        let length = if words == 0 { line.len() as u64 } else { 0 };
        self.text.lines.push((first..end, shape ^ (length << 2)));
    }
}

/// `12.` is a move number where data that has no full stop follows it, and so is the first number
/// of `Moves 1 to 20:`.
fn mark_move_numbers(line: &mut [Token]) {
    let last_plain = (line.iter()).rposition(|token| token.is_data() && !token.is_dotted);
    for index in 0..last_plain.unwrap_or(0) {
        let (token, next) = (line[index], line[index + 1]);
        let opens_range = token.lead == Lead::Words && next.label().is_some();
        if let (Kind::Number(number), true) = (token.kind, token.is_dotted || opens_range) {
            line[index].kind = Kind::Label(number);
        }
    }
}

/// Among numbers, something like `r1`, `V2` or `pc12` is a word and not a square.
fn drop_row_names(tokens: &mut Vec<Token>, first: usize) {
    let line = &tokens[first..];
    if !(1..=FEW).contains(&squares_in(line)) {
        return;
    }
    let has_numbers = numbers_in(line).count() > FEW;
    let mut kept: Vec<Token> = Vec::new();
    for run in runs_in(line) {
        let (start, is_numbers) = (kept.len(), numbers_in(run).count() > FEW * squares_in(run));
        let is_word = |it: &Token| {
            (is_numbers && it.is_square())
                || (has_numbers && it.name().is_some_and(|it| it.file() >= 26))
        };
        kept.extend(run.iter().filter(|token| !is_word(token)));
        if let Some(opening) = kept.get_mut(start) {
            (opening.gap, opening.lead) = (run[0].gap, run[0].lead);
        }
    }
    kept[0].gap = line[0].gap;
    tokens.splice(first.., kept);
}
