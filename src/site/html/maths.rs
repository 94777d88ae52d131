//! TeX as MathML, which browsers set without scripts or fonts.

use std::sync::Arc;

use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, Parser};

use super::escape;
use crate::book::markdown_options;
use crate::diagnostic::{Diagnostic, Source, Span};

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
    let events = Parser::new_ext(&source.text, markdown_options()).into_offset_iter();
    let faults = events.filter_map(|(event, range)| {
        let fault = match event {
            Event::InlineMath(tex) => mathml(&tex, MathDisplay::Inline).err()?,
            Event::DisplayMath(tex) => mathml(&tex, MathDisplay::Block).err()?,
            _ => return None,
        };
        let source = Arc::clone(source);
        let warning = Diagnostic::warning(format!("this formula cannot be set: {fault}"))
            .at(Span { source, range })
            .with_hint("the page shows it as typed; for a dollar sign, write `\\$`");
        Some(warning)
    });
    faults.collect()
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
