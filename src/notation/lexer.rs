//! One line of text into numbers, square names, blanks, words and punctuation.

use crate::board::Square;
use crate::words::among_in_any_case;

/// Words that may stand between the steps of a tour without interrupting it.
const FILLERS: &str =
    "to then and finally back go from at knight square position pos np int list vector array td tr";
const EMPTY_WORDS: &str = "null none nil nan na undefined";
/// Enough for the widest board that has three rows.
const LONGEST_FILE: usize = 3;
/// The length of a date.
const LONGEST_STAMP: usize = 10;

/// What a word says about the number after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Row,
    Col,
    X,
    Y,
    Step,
}

/// A cell with no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    /// `.`, `_` or `null`.
    Empty,
    /// `X` or a block: plainly a hole.
    Hole,
    /// `-`, `#` or `*`, which may also be a rule or a comment mark.
    Mark,
    /// `♞` or `K`: where the piece stands.
    Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme<'a> {
    Number(i32),
    /// `12.`: a move number, or else a whole number as NumPy prints it.
    Dotted(i32),
    /// `12:`, `12)` or R's `[12,]`.
    Label(i32),
    Name(Square),
    /// `r2c3`.
    RowCol(i32, i32),
    Blank(Blank),
    Key(Key),
    Filler,
    /// Without its digits, so that lines that differ only in them look alike.
    Word(&'a str),
    /// Digits and a letter, as in `2l`.
    Garbled,
    Ellipsis,
    /// `:` or `=`.
    Colon,
    /// An opening bracket.
    Open,
    Close,
    /// `,`, `|` or a tab.
    Separator,
    /// `;` or `/`, which may end a row.
    RowSeparator,
}

/// A lexeme and the columns that it covers, in characters.
pub struct Lexed<'a> {
    pub lexeme: Lexeme<'a>,
    pub start: u32,
    pub width: u32,
}

pub struct Lexer<'a> {
    rest: &'a str,
    column: u32,
    previous: char,
    open_brackets: u32,
    /// Whether the cursor is inside a run of names, as in `a1b3c5`.
    in_names: bool,
    is_first: bool,
    follows_number: bool,
}

impl<'a> Lexer<'a> {
    /// `open_brackets` is how many are still open from earlier lines.
    pub fn new(line: &'a str, open_brackets: u32) -> Self {
        Self {
            rest: line,
            column: 0,
            previous: ' ',
            open_brackets,
            in_names: false,
            is_first: true,
            follows_number: false,
        }
    }

    pub fn open_brackets(&self) -> u32 {
        self.open_brackets
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.column = self.column.saturating_add(taken.chars().count() as u32);
        self.previous = taken.chars().next_back().unwrap_or(self.previous);
        taken
    }

    fn span(&self, from: usize, is_part: impl Fn(char) -> bool) -> usize {
        self.rest[from..]
            .find(|letter| !is_part(letter))
            .map_or(self.rest.len(), |length| from + length)
    }

    /// Nothing for characters that are only layout.
    fn lexeme(&mut self, first: char) -> Option<Lexeme<'a>> {
        let second = self.rest[first.len_utf8()..].chars().next().unwrap_or(' ');
        let is_sign = matches!(first, '-' | '−')
            && second.is_ascii_digit()
            && !self.previous.is_alphanumeric()
            && !")]}".contains(self.previous)
            && !self.is_between_dashes();
        match first {
            ' ' => {
                self.take(1);
                None
            }
            '0'..='9' => Some(self.number(0)),
            _ if is_sign => Some(self.number(first.len_utf8())),
            _ if first.is_alphabetic() => Some(self.letters()),
            '\\' => self.escape(),
            '[' if self.skip_colour() => None,
            '[' if self.column == 0 || self.previous.is_whitespace() => {
                self.r_index().or_else(|| Some(self.bracket(first)))
            }
            '(' | '[' | '{' | ')' | ']' | '}' => Some(self.bracket(first)),
            '.' if self.rest.starts_with("...") && !self.previous.is_alphabetic() => {
                self.take(self.span(0, |letter| letter == '.'));
                Some(Lexeme::Ellipsis)
            }
            '.' | '·' | '•' | '_' | '?' | '□' | '-' | '–' | '—' | '#' | '*' | '■' | '█' | '×'
            | '♞' | '♘' | '@' => self.blank(first),
            _ => {
                self.take(first.len_utf8());
                match first {
                    ':' | '=' if second != '>' => Some(Lexeme::Colon),
                    ',' | '|' | '\t' | '&' | '│' | '┃' | '║' | '¦' => {
                        Some(Lexeme::Separator)
                    }
                    ';' | '/' => Some(Lexeme::RowSeparator),
                    '…' | '⋯' | '⋮' => Some(Lexeme::Ellipsis),
                    _ => None,
                }
            }
        }
    }

    /// `-1-` is a step that is marked out, and not a negative number.
    fn is_between_dashes(&self) -> bool {
        let mut after = self.rest.chars().skip(1).skip_while(char::is_ascii_digit);
        after.next() == Some('-') && after.next().is_none_or(|next| " |".contains(next))
    }

    /// What follows a backslash is a line break, a tab, or a command that is only layout.
    fn escape(&mut self) -> Option<Lexeme<'a>> {
        let letters = self.span(1, |letter| letter.is_ascii_alphabetic());
        let is_name_next = letters == 3 && self.rest[3..].starts_with(|it: char| it.is_numeric());
        let (length, lexeme) = match self.rest.as_bytes().get(1) {
            Some(b'n') if letters == 2 || is_name_next => (2, Some(Lexeme::RowSeparator)),
            Some(b't') if letters == 2 || is_name_next => (2, Some(Lexeme::Separator)),
            Some(b'1'..=b'9') => (1, None),
            _ => (self.span(1, |letter| letter.is_ascii_alphanumeric()), None),
        };
        self.take(length);
        lexeme
    }

    /// Passes a colour code that has lost its escape character, such as `[1;32m`.
    fn skip_colour(&mut self) -> bool {
        let end = self.span(1, |letter| letter.is_ascii_digit() || letter == ';');
        let is_colour = end > 1 && self.rest[end..].starts_with('m');
        if is_colour {
            (self.rest, self.previous) = (&self.rest[end + 1..], ' ');
        }
        is_colour
    }

    fn bracket(&mut self, bracket: char) -> Lexeme<'a> {
        self.take(1);
        let opens = "([{".contains(bracket);
        self.open_brackets = self
            .open_brackets
            .saturating_add_signed(if opens { 1 } else { -1 });
        if opens { Lexeme::Open } else { Lexeme::Close }
    }

    /// R prints `[,1]` over a column and `[1,]` before a row.
    fn r_index(&mut self) -> Option<Lexeme<'a>> {
        let end = self.span(1, |letter| letter.is_ascii_digit() || letter == ',');
        self.rest[end..].strip_prefix(']')?;
        let lexeme = match self.rest[1..end].split_once(',')? {
            ("", _) => Lexeme::Word("column"),
            (row, "") => Lexeme::Label(row.parse::<u16>().ok()?.into()),
            _ => return None,
        };
        self.take(end + 1);
        Some(lexeme)
    }

    /// A short run of one mark that stands alone is a cell. Otherwise it is an arrow or a rule.
    fn blank(&mut self, mark: char) -> Option<Lexeme<'a>> {
        let is_edge = |letter: char| letter.is_whitespace() || ",;|│┃║\"'[](){}".contains(letter);
        let starts_alone =
            is_edge(self.previous) && !(mark == '.' && ")]}".contains(self.previous));
        let length = self
            .take(self.span(0, |letter| letter == mark))
            .chars()
            .count();
        let (blank, longest) = match mark {
            '■' | '█' | '×' => (Blank::Hole, 4),
            '-' | '–' | '—' | '#' | '*' => (Blank::Mark, 3),
            '♞' | '♘' | '@' => (Blank::Piece, 1),
            _ => (Blank::Empty, 3),
        };
        (starts_alone && length <= longest && self.rest.chars().next().is_none_or(is_edge))
            .then_some(Lexeme::Blank(blank))
    }

    fn number(&mut self, sign: usize) -> Lexeme<'a> {
        let digits = self.span(sign, |letter| letter.is_ascii_digit());
        let mut after = self.rest[digits..].chars();
        let (next, then) = (after.next().unwrap_or(' '), after.next().unwrap_or(' '));
        if (next.is_alphabetic()
            || next == '×'
            || (matches!(next, '.' | ':' | '-' | '/') && then.is_ascii_digit()))
            && let Some(lexeme) = self.compound(digits, next)
        {
            return lexeme;
        }
        // A number too large for any board stays too large.
        let size = self.take(digits)[sign..]
            .parse()
            .unwrap_or(i32::MAX / 2)
            .min(i32::MAX / 2);
        let number = if sign > 0 { -size } else { size };
        let lexeme = match next {
            '.' if then != '.' => Lexeme::Dotted(number),
            ':' => Lexeme::Label(number),
            ')' if self.open_brackets == 0 => Lexeme::Label(number),
            _ => return Lexeme::Number(number),
        };
        self.take(1);
        lexeme
    }

    /// Digits that go on: a decimal, a date, a time or a word such as `8x8`.
    fn compound(&mut self, digits: usize, joint: char) -> Option<Lexeme<'a>> {
        if matches!(joint, ':' | '-' | '/') {
            // Looking further would read all of `1-2-3-...` again at each of its numbers.
            let tail = self.rest[digits..].chars().take(LONGEST_STAMP);
            let tail = tail.take_while(|&letter| letter.is_ascii_digit() || letter == joint);
            let end = digits + tail.count();
            let parts: Vec<usize> = self.rest[..end].splitn(4, joint).map(str::len).collect();
            let is_stamp = matches!(
                (joint, &parts[..]),
                (':', [1 | 2, 2, 2]) | (_, [4, 2, 2] | [1 | 2, 1 | 2, 4])
            );
            return is_stamp.then(|| Lexeme::Word(&self.take(end)[..0]));
        }
        let mut end = self.span(digits, |letter| {
            letter.is_alphanumeric() || matches!(letter, '.' | '×')
        });
        if self.rest[..end].ends_with(['e', 'E']) && self.rest[end..].starts_with(['+', '-']) {
            end = self.span(end + 1, |letter| letter.is_ascii_digit());
        }
        let (is_tag, text) = (self.previous == '#', self.take(end));
        let whole = text.trim_end_matches('L').parse::<f64>().ok();
        let whole = whole.filter(|number| {
            number.fract() == 0.0 && number.abs() < 1e9 && text.contains(['.', 'L', 'E', '+'])
        });
        Some(match whole {
            Some(number) => Lexeme::Number(number as i32),
            None if text.len() == 2 && !is_tag => Lexeme::Garbled,
            None => Lexeme::Word(""),
        })
    }

    fn letters(&mut self) -> Lexeme<'a> {
        if !self.in_names {
            let end = self.span(0, |letter| letter.is_alphanumeric());
            let chunk = &self.rest[..end];
            if let Some((row, col)) = row_col(chunk) {
                self.take(end);
                return Lexeme::RowCol(row, col);
            }
            if let Some((square, length)) = spelled_apart(self.rest, self.follows_number) {
                self.take(length);
                return Lexeme::Name(square);
            }
            if !is_names(chunk) {
                self.take(end);
                return self.word(chunk);
            }
        }
        let (square, length) = first_name(self.rest).expect("the run was checked");
        self.take(length);
        self.in_names = self.rest.starts_with(char::is_alphanumeric);
        Lexeme::Name(square)
    }

    fn word(&self, word: &'a str) -> Lexeme<'a> {
        let is = |known: &str| among_in_any_case(known, word);
        let next = self.rest.trim_start_matches(['"', '\'', ' ']);
        let is_given_a_value = next.starts_with([':', '=']) || next.starts_with("<-");
        let cell = next.trim_start_matches(['|', '│', ' ', '\t']);
        let names_a_row = self.is_first && word.len() == 1 && cell.starts_with(char::is_numeric);
        let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        match () {
            () if is("row") || (is("r") && is_given_a_value) => Lexeme::Key(Key::Row),
            () if is("col column") || (is("c") && is_given_a_value) => Lexeme::Key(Key::Col),
            () if is("x") && is_given_a_value => Lexeme::Key(Key::X),
            () if is("y") => Lexeme::Key(Key::Y),
            () if is("step move") && !self.rest.starts_with(':') => Lexeme::Key(Key::Step),
            () if is("x xx xxx") => Lexeme::Blank(Blank::Hole),
            () if is(EMPTY_WORDS) => Lexeme::Blank(Blank::Empty),
            () if is_given_a_value => Lexeme::Word(stem),
            () if names_a_row || (is("c") && next.starts_with('(')) => Lexeme::Filler,
            () if matches!(word, "K" | "N" | "S" | "E" | "Kn") => Lexeme::Blank(Blank::Piece),
            () if among_in_any_case(FILLERS, stem) => Lexeme::Filler,
            () => Lexeme::Word(stem),
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexed<'a>;

    fn next(&mut self) -> Option<Lexed<'a>> {
        loop {
            let (first, start) = (self.rest.chars().next()?, self.column);
            if let Some(lexeme) = self.lexeme(first) {
                self.follows_number |= matches!(lexeme, Lexeme::Number(_));
                self.is_first &= lexeme == Lexeme::Separator;
                return Some(Lexed {
                    lexeme,
                    start,
                    width: self.column - start,
                });
            }
        }
    }
}

fn row_col(chunk: &str) -> Option<(i32, i32)> {
    let (row, col) = chunk.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let number = |text: &str| text.parse().ok().filter(|&number| number < i32::MAX / 2);
    Some((number(row)?, number(col)?))
}

/// A file and a rank as the whole of a record, `a,5`, `A 5` or `('a', 5)`, and its length.
/// After other numbers, a letter and a space are more likely a cell of a grid.
fn spelled_apart(text: &str, follows_number: bool) -> Option<(Square, usize)> {
    let (file, rest) = text.split_at_checked(1)?;
    let rest = rest.trim_start_matches(['\'', '"']);
    let rest = rest
        .strip_prefix(if follows_number || among_in_any_case("n x y", file) {
            [','; 2]
        } else {
            [',', ' ']
        })?
        .trim_start();
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let square = format!("{file}{}", &rest[..rest.len() - after.len()])
        .parse()
        .ok()?;
    (after.trim_start().is_empty() || after.starts_with([')', ']']))
        .then_some((square, text.len() - after.len()))
}

fn is_names(mut chunk: &str) -> bool {
    let starts_with = |word: &str| {
        chunk
            .get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    if ["row", "col", "int"].into_iter().any(starts_with) {
        return false;
    }
    while let Some((_, length)) = first_name(chunk) {
        chunk = &chunk[length..];
    }
    chunk.is_empty()
}

/// The name at the start of a text, and its length. A capital before a small letter is a piece.
fn first_name(text: &str) -> Option<(Square, usize)> {
    let bytes = text.as_bytes();
    let piece = usize::from(matches!(bytes, [b'N' | b'S' | b'K', b'a'..=b'z', ..]));
    let letters = bytes[piece..]
        .iter()
        .take_while(|byte| byte.is_ascii_alphabetic())
        .count();
    let digits = bytes[piece + letters..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let end = piece + letters + digits;
    let is_name = (1..=LONGEST_FILE).contains(&letters) && (1..=8).contains(&digits);
    Some((is_name.then(|| text[piece..end].parse().ok())??, end))
}
