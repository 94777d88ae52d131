//! Text with formulas in it, as `says`, `asks`, `caption` and `title` are. It has no other markup.

use pulldown_cmark::{Event, Options, Parser};

use crate::{tex, words};

/// Commands that change only the size or the face of what follows.
const SILENT: &str = "left right big Big bigl bigr Bigl Bigr displaystyle text textrm textit textbf \
    mathrm mathit mathbf mathsf mathtt mathcal mathbb operatorname";

#[derive(Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(String),
    /// TeX, without its dollars.
    Formula(&'a str),
}

/// Splits a text by the rule of a page: a lone `$` is text, and so is `\$`.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    if !text.contains('$') {
        return vec![Piece::Text(text.into())];
    }
    // The page's parser is shown only the signs that bear on formulas, each at its own offset.
    const LEAD: &str = "x ";
    let masked = text.bytes().map(|byte| match byte {
        b'$' | b'{' | b'}' | b'\\' => char::from(byte),
        _ if byte.is_ascii_whitespace() => ' ',
        _ => 'x',
    });
    let masked = String::from_iter(LEAD.chars().chain(masked));
    let words = |text: &str| (!text.is_empty()).then(|| Piece::Text(text.replace(r"\$", "$")));
    let (mut pieces, mut copied) = (Vec::new(), 0);
    for (event, range) in Parser::new_ext(&masked, Options::ENABLE_MATH).into_offset_iter() {
        let dollars = match event {
            Event::InlineMath(_) => 1,
            Event::DisplayMath(_) => 2,
            _ => continue,
        };
        let (start, end) = (range.start - LEAD.len(), range.end - LEAD.len());
        let tex = text[start + dollars..end - dollars].trim();
        if !tex.is_empty() {
            pieces.extend(words(&text[copied..start]));
            pieces.push(Piece::Formula(tex));
            copied = end;
        }
    }
    pieces.extend(words(&text[copied..]));
    pieces
}

/// A text in which no dollar opens a formula.
pub fn literal(text: &str) -> String {
    match &pieces(text)[..] {
        [Piece::Text(same)] if same == text => text.into(),
        _ => text.replace('$', r"\$"),
    }
}

/// For where no formula can be set, such as a window's title, the search index and the terminal.
pub fn plain(text: &str) -> String {
    let pieces = pieces(text).into_iter().map(|piece| match piece {
        Piece::Text(text) => text,
        Piece::Formula(tex) => plain_formula(tex),
    });
    pieces.collect()
}

/// `4×n` for `4\times n`, and `n²/2` for `\frac{n^2}{2}`. A command that is not known keeps its name.
pub fn plain_formula(mut tex: &str) -> String {
    let mut text = String::new();
    while !tex.is_empty() {
        text += &term(&mut tex, 0);
    }
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Takes one letter, group or command with its arguments.
fn term(tex: &mut &str, depth: usize) -> String {
    const DEEPEST: usize = 32;
    let mut letters = tex.chars();
    let first = letters.next();
    *tex = letters.as_str();
    match first {
        None => String::new(),
        Some(letter) if depth > DEEPEST => letter.into(),
        Some('{') => {
            let mut text = String::new();
            while !tex.is_empty() && !tex.starts_with('}') {
                text += &term(tex, depth + 1);
            }
            *tex = tex.strip_prefix('}').unwrap_or(tex);
            text
        }
        Some(sign @ ('^' | '_')) => {
            let script = argument(tex, depth);
            let small = script.chars().map(|it| tex::symbol(&format!("{sign}{it}")));
            Option::from_iter(small).unwrap_or_else(|| format!("{sign}{}", bracketed(script)))
        }
        Some('\\') => command(tex, depth),
        Some('~' | '&') => " ".into(),
        Some(letter) => letter.into(),
    }
}

fn command(tex: &mut &str, depth: usize) -> String {
    let length = match tex.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => tex.chars().next().map_or(0, char::len_utf8),
        letters => letters,
    };
    let name;
    (name, *tex) = tex.split_at(length);
    let mut operand = || bracketed(argument(tex, depth));
    match name {
        "frac" | "tfrac" | "dfrac" => format!("{}/{}", operand(), operand()),
        "binom" => format!("({} choose {})", operand(), operand()),
        "sqrt" => format!("√{}", operand()),
        "pmod" => format!(" (mod {})", argument(tex, depth)),
        "bmod" => " mod ".into(),
        "dots" | "ldots" => "…".into(),
        "leq" | "geq" | "neq" => command(&mut &name[..2], depth),
        "times" => {
            *tex = tex.trim_start();
            "×".into()
        }
        "," | ";" | ":" | " " | "\\" | "quad" | "qquad" => " ".into(),
        _ if name == "!" || words::among(SILENT, name) => String::new(),
        _ => match tex::symbol(&format!(r"\{name}")) {
            Some(symbol) => symbol.into(),
            None if tex.starts_with('{') && length > 1 => {
                format!("{name}({})", argument(tex, depth))
            }
            None => name.into(),
        },
    }
}

fn argument(tex: &mut &str, depth: usize) -> String {
    *tex = tex.trim_start();
    term(tex, depth + 1)
}

fn bracketed(term: String) -> String {
    let is_number = term.bytes().all(|it| it.is_ascii_digit());
    let letters = term.chars().filter(|it| it.is_ascii() || !it.is_numeric());
    match is_number || letters.count() == 1 {
        true => term,
        false => format!("({term})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dollars_pair_up_as_on_a_page() {
        let text = |it: &str| Piece::Text(it.into());
        assert_eq!(
            pieces(r"    *É* $a_1*b$, \$2 `$$c$$`"),
            [
                text("    *É* "),
                Piece::Formula("a_1*b"),
                text(", $2 `"),
                Piece::Formula("c"),
                text("`")
            ]
        );
        for lone in ["$5", "From $5 to $6.", "$ a $", r"$\frac{1$", "$$$$"] {
            assert_eq!(pieces(lone), [text(lone)]);
        }
        assert_eq!(plain(&literal("$a$ and $b")), "$a$ and $b");
    }

    #[test]
    fn formulas_read_well_as_plain_text() {
        for (tex, text) in [
            (r"4\times n", "4×n"),
            (r"n \geq 5", "n ≥ 5"),
            (r"\frac{n^2}{2} + \frac{a+b}{2c}", "n²/2 + (a+b)/(2c)"),
            (r"a_{n+1} = 2^{10} a_0", "a_(n+1) = 2¹⁰ a₀"),
            (r"\left\{ \sqrt{5}, \mathrm{e} \right\}", "{ √5, e }"),
            (r"n \equiv 1 \pmod{4}", "n ≡ 1 (mod 4)"),
            (r"\log n, \bar{x}, \é", "log n, bar(x), é"),
        ] {
            assert_eq!(plain_formula(tex), text);
        }
        assert!(plain_formula(&"{^".repeat(100_000)).len() > 100_000);
    }
}
