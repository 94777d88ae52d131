//! Guesses at how wide LaTeX sets some source, in digits.

use super::text::BREAK;

pub fn width(latex: &str) -> f64 {
    let (mut width, mut letters) = (0.0, latex.chars().peekable());
    while let Some(letter) = letters.next() {
        width += match letter {
            '\\' => {
                let name = std::iter::from_fn(|| letters.next_if(char::is_ascii_alphabetic));
                match String::from_iter(name).as_str() {
                    "ref" | "pageref" | "eqref" | "cite" => {
                        letters.find(|&it| it == '}');
                        3.0
                    }
                    "" | "allowbreak" | "emph" | "textbf" | "texttt" | "ensuremath" | "text"
                    | "left" | "right" | "begin" | "end" => 0.0,
                    _ => 2.0,
                }
            }
            '{' | '}' | '$' | '^' => 0.0,
            ' ' | ',' | '.' | '\'' | 'i' | 'l' => 0.65,
            'm' | 'w' | 'A'..='Z' => 1.55,
            '+' | '=' | '<' | '>' => 2.0,
            _ => 1.0,
        };
    }
    width
}

/// Of the widest part that no line can end in. A formula counts as one word.
pub fn widest_word(latex: &str) -> f64 {
    let (latex, mut is_formula, mut last) = (latex.replace(BREAK, " "), false, ' ');
    let words = latex.split(|letter: char| {
        is_formula ^= letter == '$' && last != '\\';
        last = letter;
        letter.is_whitespace() && !is_formula
    });
    words.map(width).fold(0.0, f64::max)
}
