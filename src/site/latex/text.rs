//! Words as LaTeX: plain text, the tool's own sentences, code and addresses.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::book::inline;
use crate::tex::{self, Escaper};

pub const BREAK: &str = r"\allowbreak{}";
/// A longer word is given places to break, as no hyphen may be put in a number or in code.
const LONGEST_WORD: usize = 24;
const LONGEST_PIECE: usize = 12;
/// With more digits it might not fit on a line.
const LONGEST_COEFFICIENT: usize = 40;
/// What stands between the terms of a formula that was typed as text.
const SIGNS: [(&str, &str); 8] = [
    ("×", r"\times "),
    (" × ", r"\times "),
    (" ≥ ", r"\ge "),
    (" ≤ ", r"\le "),
    (" = ", "="),
    (" + ", "+"),
    (" − ", "-"),
    (" > ", ">"),
];
/// The characters of a line of code, outside any list.
const CODE_COLUMNS: usize = 76;
const SOURCE_COLUMNS: usize = 100;
/// What `\url` could not pass on.
const IN_ADDRESS: &AsciiSet = &(CONTROLS.add(b' ').add(b'\\').add(b'{').add(b'}'))
    .add(b'^')
    .add(b'"')
    .add(b'$');

/// Adds text, with sizes such as `4×N` as formulas. In the tool's own sentences, so is a lone `N`.
pub fn push(escaper: &mut Escaper, out: &mut String, text: &str, is_formal: bool) {
    let (mut copied, mut last) = (0, ' ');
    for (at, letter) in text.char_indices() {
        if at >= copied
            && !last.is_alphanumeric()
            && let Some((length, formula)) = formula(&text[at..], is_formal)
        {
            push_words(escaper, out, &text[copied..at]);
            out.extend(["$", &formula, "$"]);
            copied = at + length;
        }
        last = letter;
    }
    push_words(escaper, out, &text[copied..]);
}

/// With the quotes and dots of English print for those of a keyboard. `before` is the LaTeX so far.
pub fn curled(before: &str, text: &str) -> String {
    let (mut out, mut last) = (String::new(), before.chars().last().unwrap_or(' '));
    let text = text.replace("...", "…");
    for (at, letter) in text.char_indices() {
        let opens = last.is_whitespace() || "([-–—“‘`".contains(last);
        last = match letter {
            '"' if opens => '“',
            '"' => '”',
            // In `'90s` it is an apostrophe.
            '\'' if opens && !text[at + 1..].starts_with(char::is_numeric) => '‘',
            _ => letter,
        };
        out.push(last);
    }
    out
}

/// The length and the source of a formula that opens a text.
fn formula(text: &str, is_formal: bool) -> Option<(usize, String)> {
    let mut length = term(text)?;
    let mut source = text[..length].to_owned();
    while let Some((sign, latex)) = SIGNS.iter().find(|it| text[length..].starts_with(it.0))
        && length < LONGEST_WORD
        && let Some(more) = term(&text[length + sign.len()..])
    {
        length += sign.len() + more;
        source.extend([latex, &text[length - more..length]]);
    }
    let is_initial = text.starts_with("M.");
    let has_variable = is_formal && source.contains(['M', 'N']) && !is_initial;
    (has_variable || source.contains(r"\times")).then_some((length, source))
}

/// The length of `12`, `N` or `2N`, if that is a whole word.
fn term(text: &str) -> Option<usize> {
    let digits = text.bytes().take(8).take_while(u8::is_ascii_digit).count();
    let length = digits + usize::from(text[digits..].starts_with(['M', 'N']));
    let mut after = text[length..].chars();
    let goes_on = match after.next() {
        Some(',' | '.') => after.next().is_some_and(|it| it.is_ascii_digit()),
        next => next.is_some_and(char::is_alphanumeric),
    };
    (length > 0 && !goes_on).then_some(length)
}

/// With a symbol between dollars, as an author would type it.
fn push_escaped(escaper: &mut Escaper, out: &mut String, text: &str) {
    let mut copied = 0;
    for (at, letter) in text.char_indices().filter(|it| !it.1.is_ascii()) {
        if let Some(symbol) = tex::formula(letter) {
            escaper.push(out, &text[copied..at]);
            out.extend(["$", symbol, "$"]);
            copied = at + letter.len_utf8();
        }
    }
    escaper.push(out, &text[copied..]);
}

fn push_words(escaper: &mut Escaper, out: &mut String, text: &str) {
    let is_long = |word: &str| word.chars().nth(LONGEST_WORD).is_some();
    if !text.split([' ', '\n']).any(is_long) {
        return push_escaped(escaper, out, text);
    }
    for word in text.split_inclusive([' ', '\n']) {
        let (mut start, mut letters) = (0, 0);
        for (at, letter) in word.char_indices().filter(|_| is_long(word)) {
            let is_after_sign = word[..at].ends_with([',', '/', '.', '_', '-', '(', ';']);
            if letter.is_alphanumeric() && is_after_sign || letters >= LONGEST_PIECE {
                push_escaped(escaper, out, &word[start..at]);
                out.push_str(BREAK);
                (start, letters) = (at, 0);
            }
            letters += 1;
        }
        push_escaped(escaper, out, &word[start..]);
    }
}

/// A formula in a(N). An equation is displayed, on as many lines as it needs.
pub fn recurrence(formula: &str) -> String {
    let source = formula.replace('−', "-").replace('\u{a0}', "");
    if !source.contains('=') {
        return format!("${source}$");
    }
    // A line breaks before a sign, and never after one.
    let pieces = source.split(' ').flat_map(|mut term| {
        let mut pieces = Vec::new();
        while term
            .find('a')
            .is_some_and(|digits| digits > LONGEST_COEFFICIENT)
        {
            let piece;
            (piece, term) = term.split_at(LONGEST_COEFFICIENT);
            pieces.push(piece);
        }
        pieces.into_iter().chain([term])
    });
    let pieces = Vec::from_iter(pieces.map(|it| format!(r"\mbox{{${{}}{it}$}}")));
    format!(
        r"\begin{{flushleft}}\leftskip=4em\hspace*{{-2em}}{}\end{{flushleft}}",
        pieces.join("\\hspace{0pt}%\n")
    )
}

pub fn code(escaper: &mut Escaper, text: &str) -> String {
    let mut out = String::new();
    for (index, part) in text.split('\'').enumerate() {
        out.extend((index > 0).then_some(r"\textquotesingle{}"));
        push_words(escaper, &mut out, part);
    }
    format!(r"\texttt{{{}}}", with_rare_letters(out))
}

/// The typewriter face lacks these.
fn with_rare_letters(code: String) -> String {
    let in_roman = |code: String, it| code.replace(it, &format!(r"\textrm{{{it}}}"));
    "Ĳĳ™".chars().fold(code, in_roman)
}

/// Within so many lists. A line that is too long goes on after an arrow. This cannot stand in the
/// argument of a command, where TeX would have read its specials already.
pub fn code_block(escaper: &mut Escaper, text: &str, depth: usize) -> String {
    let (mut out, room) = (String::new(), CODE_COLUMNS - 6 * depth);
    for line in text.trim_end().lines() {
        let mut column = 0;
        for letter in line.trim_end().replace('\t', "    ").chars() {
            if column >= room {
                out.push_str("\n\\(\\hookrightarrow\\) ");
                column = 4;
            }
            column += if letter.is_ascii() { 1 } else { 2 };
            match letter {
                '\\' => out.push_str(r"\textbackslash{}"),
                '{' | '}' => out.extend(['\\', letter]),
                ' '..='~' => out.push(letter),
                _ if letter.is_whitespace() => out.push(' '),
                // `^` and `_` are plain characters here.
                _ if let Some(symbol) = tex::formula(letter) => {
                    out += &match symbol.split_at(1) {
                        ("^", script) => format!(r"\(\sp{{{script}}}\)"),
                        ("_", script) => format!(r"\(\sb{{{script}}}\)"),
                        _ => format!(r"\({symbol}\)"),
                    };
                }
                _ => out += &escaper.escape(&letter.to_string()),
            }
        }
        out.push('\n');
    }
    let out = with_rare_letters(out);
    format!("\\begin{{alltt}}\n{out}\\end{{alltt}}")
}

/// For `\url` or `\href`, if it leads to the web or to a mailbox.
pub fn address(url: &str) -> Option<String> {
    let scheme = url.split_once(':')?.0.to_lowercase();
    let encoded = utf8_percent_encode(url, IN_ADDRESS).to_string();
    matches!(&*scheme, "http" | "https" | "ftp" | "mailto")
        .then(|| encoded.replace('%', r"\%").replace('#', r"\#"))
}

/// A title for the PDF's own records, which take no formula and no command.
pub fn bookmark(title: &str) -> String {
    let is_kept =
        |it: &char| matches!(it, ' '..='~' | 'À'..='ÿ' | '’' | '–') && !r"\{}#$%&^_~".contains(*it);
    inline::plain(title).chars().filter(is_kept).collect()
}

/// A paragraph with its long lines broken, for those who edit the source.
pub fn wrapped(paragraph: &str) -> String {
    let mut out = String::with_capacity(paragraph.len());
    let lines = paragraph.lines().map(str::trim);
    for line in lines.filter(|line| !line.is_empty()) {
        let is_long = line.len() > SOURCE_COLUMNS + SOURCE_COLUMNS / 4;
        let mut column = 0;
        for word in line.split(' ').filter(|word| !word.is_empty()) {
            if is_long && column > 0 && column + word.len() > SOURCE_COLUMNS {
                column = 0;
            }
            out.push(if column == 0 { '\n' } else { ' ' });
            column += word.len() + 1;
            match word.len() > 10 * SOURCE_COLUMNS {
                true => out.push_str(&word.replace(BREAK, &format!("{BREAK}%\n"))),
                false => out.push_str(word),
            }
        }
    }
    out.trim_start().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tex::Preamble;

    fn latex(text: &str, is_formal: bool) -> String {
        let mut out = String::new();
        push(
            &mut Escaper::new(Preamble::T1AndAms),
            &mut out,
            text,
            is_formal,
        );
        out
    }

    #[test]
    fn sizes_and_variables_become_formulas() {
        let sentence = "No 4×N board, for N ≥ 5, has 2N or 9,862. M. Euler";
        let formal = r"No $4\times N$ board, for $N\ge 5$, has $2N$ or 9,862. M. Euler";
        assert_eq!(latex(sentence, true), formal);
        assert_eq!(latex("Plan N on 8×8.", false), r"Plan N on $8\times 8$.");
    }

    #[test]
    fn only_very_long_words_get_breaks() {
        assert_eq!(latex("13,267,364,410,532", false), "13,267,364,410,532");
        let broken = latex("19,591,828,170,979,904,000", false);
        assert_eq!(broken.matches(BREAK).count(), 6);
        assert_eq!(latex(&"7".repeat(36), false).matches(BREAK).count(), 2);
    }

    #[test]
    fn code_cannot_end_its_block_or_leave_the_page() {
        let text = format!("\\end{{alltt}} 5% ^^5c\n{}", "x".repeat(80));
        let block = code_block(&mut Escaper::new(Preamble::T1AndAms), &text, 0);
        let lines = Vec::from_iter(block.lines());
        assert_eq!(lines[1], r"\textbackslash{}end\{alltt\} 5% ^^5c");
        assert_eq!(lines[3], r"\(\hookrightarrow\) xxxx");
    }

    #[test]
    fn addresses_hold_no_specials_and_run_nothing() {
        let url = address(r"https://example.org/a b\x}^^#é");
        assert_eq!(
            url.unwrap(),
            r"https://example.org/a\%20b\%5Cx\%7D\%5E\%5E\#\%C3\%A9"
        );
        assert_eq!(address("run:notes.txt"), None);
    }
}
