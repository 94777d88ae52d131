//! Text that stays text in Markdown.

use crate::book::inline::{self, Piece};
use crate::words;

/// Signs that Markdown would read even in a formula, where formulas are not known, or in a table.
const IN_FORMULA: [(&str, &str); 7] = [
    (r"\|", r"\Vert "),
    ("|", r"\vert "),
    ("<", r"\lt "),
    (">", r"\gt "),
    ("*", r"\ast "),
    ("`", "‘"),
    ("](", "] ("),
];

/// Like [`escape`], for a text that may hold formulas.
pub fn with_maths(text: &str) -> String {
    let space = |is_wanted| if is_wanted { " " } else { "" };
    let pieces = inline::pieces(text).into_iter().map(|piece| match piece {
        Piece::Text(text) if text.trim().is_empty() => " ".into(),
        Piece::Text(text) => {
            let before = space(text.starts_with(char::is_whitespace));
            let after = space(text.ends_with(char::is_whitespace));
            format!("{before}{}{after}", escape(&text))
        }
        Piece::Formula(tex) => {
            let tex = (IN_FORMULA.iter()).fold(tex.to_owned(), |tex, (a, b)| tex.replace(a, b));
            let line = Vec::from_iter(tex.split_whitespace()).join(" ");
            format!("${}$", words::printable(&line))
        }
    });
    String::from_iter(pieces).trim().into()
}

/// Plain text as one line of Markdown that means only that text, wherever it stands.
pub fn escape(text: &str) -> String {
    let line = words::printable(&Vec::from_iter(text.split_whitespace()).join(" "));
    let mut escaped = String::with_capacity(line.len());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    for (at, letter) in line.char_indices() {
        let opens_block = match letter {
            '-' | '+' | '=' => at == 0,
            '.' | ')' => at == digits,
            _ => false,
        };
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '$' | '~' | '{' | '}' => {
                escaped.extend(['\\', letter])
            }
            _ if opens_block => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::escape;

    #[test]
    fn escaped_text_reads_back_as_itself() {
        let letters: Vec<char> = "a1 \n!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~".chars().collect();
        let options = crate::book::markdown_options() | Options::ENABLE_STRIKETHROUGH;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let length = random.usize(1..9);
            let text: String = (0..length)
                .filter_map(|_| random.choice(&letters))
                .collect();
            let escaped = escape(&text);
            let read = Parser::new_ext(&escaped, options).map(|event| match event {
                Event::Text(text) => text.to_string(),
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => String::new(),
                other => panic!("{text:?} became {other:?}"),
            });
            let words: Vec<_> = text.split_whitespace().collect();
            assert_eq!(read.collect::<String>(), words.join(" "));
        }
    }
}
