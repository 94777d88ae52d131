//! `[@key]`, `[see @key, p. 3]` and `[@one; @other]`, as Pandoc writes them.

use std::sync::Arc;

use super::bibliography::{Bibliography, Work};
use super::log::Log;
use crate::diagnostic::{Diagnostic, Span};

/// One work in a citation.
#[derive(Clone, Debug)]
pub struct Cited {
    /// Plain words before it: `see`.
    pub prefix: Option<String>,
    pub work: Arc<Work>,
    /// Plain words after it: `p. 3`.
    pub locator: Option<String>,
}

/// Whether what stands between square brackets is meant as a citation. An e-mail address is not.
pub fn is_citation(inside: &str) -> bool {
    split(inside).is_some()
}

/// The words before the first key, the key, and the words after it.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let mut signs = text.match_indices('@').map(|(at, _)| text.split_at(at));
    let (before, rest) = signs.find(|(it, _)| it.is_empty() || it.ends_with([' ', '\n', ';']))?;
    let rest = &rest[1..];
    let key = rest.split([',', ';', ' ', '\n']).next()?;
    let key = key.trim_end_matches(['.', ':']);
    let is_key = key.starts_with(|it: char| it.is_alphanumeric() || it == '_');
    is_key.then(|| (before, key, &rest[key.len()..]))
}

/// `span` is the citation with its brackets. Nothing after a mistake.
pub fn read(span: &Span, bibliography: Option<&Bibliography>, log: &Log) -> Option<Vec<Cited>> {
    let written = &span.source.text[span.range.clone()];
    let Some(bibliography) = bibliography else {
        if written.starts_with("[@") && written.ends_with(']') {
            let warning = Diagnostic::warning("with no bibliography, this is shown as typed")
                .with_hint("to cite, put `book: {bibliography: refs.bib}` in the book's YAML; a page that is built alone reads only the YAML file of its own name")
                .with_hint("if it is no citation, write `\\[@`");
            log.push(warning.at(span.clone()));
        }
        return None;
    };
    let Some(inside) = written[1..].strip_suffix(']') else {
        let hint = "end it with `]`, and put only plain words in it, as in `[@key, p. 3]`";
        log.error(span.clone(), "this citation is not closed", hint);
        return None;
    };
    let words = |text: &str| {
        // On a new line of a quotation, `>` comes first.
        let words = text.split_whitespace().filter(|&word| word != ">");
        Some(Vec::from_iter(words).join(" ")).filter(|it| !it.is_empty())
    };
    let cited = inside.split(';').map(|part| {
        let parts = split(part).filter(|(_, _, after)| split(after).is_none());
        let Some((before, key, after)) = parts else {
            let message = "each part of a citation must have one key";
            let hint = "put `;` between works, as in `[@one, p. 3; @other]`";
            log.error(span.clone(), message, hint);
            return None;
        };
        Some(Cited {
            prefix: words(before),
            work: bibliography.find(key, span, log)?,
            locator: words(after.trim_start_matches([',', ':', '.'])),
        })
    });
    super::fields::every(cited)
}
