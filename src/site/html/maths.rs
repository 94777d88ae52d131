//! TeX as MathML, which browsers set without scripts or fonts.

use std::ops::Range;

use math_core::MathDisplay;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::escape;
use crate::book::formulas::{self, mathml};
use crate::book::inline::{self, Piece};
use crate::book::{Equation, markdown_options};
use crate::diagnostic::Diagnostic;
use crate::site::model::{Fill, Prose};

/// MathML does not wrap, so on a phone a longer formula may have to scroll.
const LONG_BYTES: usize = 20;

/// A formula that cannot be set is shown as it was typed.
pub fn html(tex: &str, display: MathDisplay) -> String {
    if let Some((tex, number)) = tagged(tex).filter(|_| display == MathDisplay::Block) {
        let (formula, number) = (html_untagged(tex, display), escape(number));
        return format!(
            r#"<span class="equation">{formula} <span class="tag">({number})</span></span>"#
        );
    }
    html_untagged(tex, display)
}

/// A text that may hold formulas. `words` sets the rest of it.
pub fn within(text: &str, words: impl Fn(&str) -> String) -> String {
    let pieces = inline::pieces(text).into_iter().map(|piece| match piece {
        Piece::Text(text) => words(&text),
        Piece::Formula(tex) => html(tex, MathDisplay::Inline),
    });
    pieces.collect()
}

/// A formula and the number that ends it, which stays in view when the formula scrolls.
fn tagged(tex: &str) -> Option<(&str, &str)> {
    let (formula, number) = tex.strip_suffix('}')?.rsplit_once(r" \tag{")?;
    (!number.contains('}')).then_some((formula, number))
}

fn html_untagged(tex: &str, display: MathDisplay) -> String {
    match mathml(tex, display) {
        Ok(mathml) if display == MathDisplay::Inline && tex.len() > LONG_BYTES => {
            format!(r#"<span class="formula">{mathml}</span>"#)
        }
        // A keyboard can scroll only what takes the focus.
        Ok(mathml) if tex.len() > LONG_BYTES => mathml.replacen('>', r#" tabindex="0">"#, 1),
        Ok(mathml) => mathml,
        Err(_) => format!(r#"<code class="unknown">${}$</code>"#, escape(tex)),
    }
}

/// One for each formula that cannot be set.
pub fn warnings(Prose { source, fills, .. }: &Prose) -> Vec<Diagnostic> {
    if !source.text.contains('$') {
        return Vec::new();
    }
    let warning = |(range, fault): (_, String)| formulas::unset(&fault).at(source.span(range));
    faults(&source.text, fills)
        .into_iter()
        .map(warning)
        .collect()
}

fn faults(markdown: &str, fills: &[(Range<usize>, Fill)]) -> Vec<(Range<usize>, String)> {
    let mut faults = Vec::new();
    // Dollars round braces that do not pair up are left as text, so those are matched here.
    let (mut last_dollar, mut is_code) = (None, false);
    for (event, range) in Parser::new_ext(markdown, markdown_options()).into_offset_iter() {
        let mut note = |range, set: Result<_, _>| faults.extend(set.err().map(|why| (range, why)));
        match event {
            Event::InlineMath(_) | Event::DisplayMath(_)
                if let Ok(at) = fills.binary_search_by_key(&range.start, |(it, _)| it.start) =>
            {
                if let Fill::Equation(Equation { tagged: tex, .. }) = &fills[at].1 {
                    let tex = tagged(tex).map_or(&**tex, |(formula, _)| formula);
                    note(range, mathml(tex, MathDisplay::Block));
                }
            }
            Event::InlineMath(tex) => note(range, mathml(&tex, MathDisplay::Inline)),
            Event::DisplayMath(tex) => note(range, mathml(&tex, MathDisplay::Block)),
            Event::Text(_) if !is_code => {
                let dollars = markdown[range.clone()].match_indices('$');
                let dollars = dollars.map(|(at, _)| range.start + at);
                for close in dollars.filter(|&at| !markdown[..at].ends_with('\\')) {
                    if let Some(open) = last_dollar.replace(close)
                        && is_unbalanced_formula(markdown, open..close)
                    {
                        note(open..close + 1, Err("its braces do not pair up".into()));
                        last_dollar = None;
                    }
                }
            }
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)) => is_code = true,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            Event::End(_) => (last_dollar, is_code) = (None, false),
            _ => {}
        }
    }
    faults
}

/// Between single dollars, a formula has no space at either end.
fn is_unbalanced_formula(markdown: &str, dollars: Range<usize>) -> bool {
    let tex = &markdown[dollars.start + 1..dollars.end];
    let count =
        |brace: &str| tex.matches(brace).count() - tex.matches(&format!("\\{brace}")).count();
    (tex.trim() == tex || markdown[..dollars.start].ends_with('$')) && count("{") != count("}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn unpaired_braces_are_a_fault_only_in_a_formula() {
        for (markdown, faulty) in [
            (r"So $\frac{1$ is.", Some(r"$\frac{1$")),
            (r"For $5, $a*b}*c$.", Some("$a*b}*c$")),
            ("$$\n\\frac{1\n$$", Some("$\n\\frac{1\n$")),
            (r"$\frac{1}{2}$ and $\{1$", None),
            (r"From $5 {or so, to $6.", None),
            (r"`$a{$` and \$a{\$", None),
            ("```\n$a{$\n```\n\n$a{\n\nb$", None),
        ] {
            let faults = super::faults(markdown, &[]).into_iter();
            let found = Vec::from_iter(faults.map(|(range, _)| &markdown[range]));
            assert_eq!(found, Vec::from_iter(faulty), "{markdown}");
        }
    }
}
