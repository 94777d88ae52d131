//! TeX as MathML, which browsers set without scripts or fonts.

use std::ops::Range;
use std::sync::Arc;

use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::escape;
use crate::book::markdown_options;
use crate::diagnostic::{Diagnostic, Source};

/// This bounds the depth of the parser's recursion too.
const MOST_BYTES: usize = 4_000;
/// MathML does not wrap, so on a phone a longer formula may have to scroll.
const LONG_BYTES: usize = 20;

/// A formula that cannot be set is shown as it was typed.
pub fn html(tex: &str, display: MathDisplay) -> String {
    match mathml(tex, display) {
        Ok(mathml) if display == MathDisplay::Inline && tex.len() > LONG_BYTES => {
            format!(r#"<span class="formula">{mathml}</span>"#)
        }
        Ok(mathml) => mathml,
        Err(_) => format!(r#"<code class="unknown">${}$</code>"#, escape(tex)),
    }
}

/// One for each formula that cannot be set.
pub fn warnings(source: &Arc<Source>) -> Vec<Diagnostic> {
    if !source.text.contains('$') {
        return Vec::new();
    }
    let warning = |(range, fault): (Range<usize>, String)| {
        Diagnostic::warning(format!("this formula cannot be set: {fault}"))
            .at(source.span(range))
            .with_hint("the page shows it as typed; for a dollar sign, write `\\$`")
    };
    faults(&source.text).into_iter().map(warning).collect()
}

fn faults(markdown: &str) -> Vec<(Range<usize>, String)> {
    let mut faults = Vec::new();
    // Dollars round braces that do not pair up are left as text, so those are matched here.
    let (mut last_dollar, mut is_code) = (None, false);
    for (event, range) in Parser::new_ext(markdown, markdown_options()).into_offset_iter() {
        let mut note = |range, set: Result<_, _>| faults.extend(set.err().map(|why| (range, why)));
        match event {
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

fn mathml(tex: &str, display: MathDisplay) -> Result<String, String> {
    if tex.len() > MOST_BYTES {
        return Err("it is past the limit of 4 KB on a formula".into());
    }
    match LatexToMathML::default().convert_with_local_state(tex, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            let mut message = error.error_message().trim_end_matches('.').to_owned();
            if let Some(initial) = message.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            Err(message)
        }
    }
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
            let faults = super::faults(markdown).into_iter();
            let found = Vec::from_iter(faults.map(|(range, _)| &markdown[range]));
            assert_eq!(found, Vec::from_iter(faulty), "{markdown}");
        }
    }
}
