//! The YAML between two lines of dashes that may open a page.

use std::sync::Arc;

use super::log::Log;
use super::origin::{Document, Value};
use super::{Abstract, FrontMatter, Origin, fields, formulas, yaml};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::mistake::Mistake;
use crate::words;

const KEYS: [&str; 6] = ["title", "author", "date", "abstract", "hidden", "lang"];
/// How far down a page misplaced front matter is looked for.
const OPENING_LINES: usize = 20;

/// A page's front matter, and how many bytes it takes with the blank lines after it.
/// A mistake is only a warning, unless it could publish a page that was meant to be hidden.
pub fn read(document: &Arc<Document>, log: &Log) -> (FrontMatter, usize) {
    let page = &document.source.text;
    let mut front = FrontMatter::default();
    let opened = page.len() - page.trim_start().len();
    let mut lines = page[opened..].split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| is_rule(line)) else {
        refuse_misplaced(document, log);
        return (front, 0);
    };
    let start = opened + opening.len();
    let inside = lines.take_while(|line| !is_rule(line) && line.trim_end() != "...");
    let end = start + inside.map(str::len).sum::<usize>();
    let text = &page[start..end];
    if !holds_keys(text) {
        return (front, 0);
    }
    let Some(closing) = page[end..].split_inclusive('\n').next() else {
        let paragraph = text.trim_start().split("\n\n").next().unwrap_or_default();
        let fault = Diagnostic::error("this front matter is not closed")
            .at(document.source.span(opened..start - 1))
            .with_hint("end it with a line of `---`");
        report(fault, may_hide(paragraph), log);
        return (front, 0);
    };
    match yaml::parse(document, text, &|offset| start + offset) {
        Ok(root) if matches!(root.value(), Value::Map(_)) => {
            (root.entries()).for_each(|entry| read_key(&entry, &mut front, log));
        }
        other => {
            let fault = other.err().unwrap_or_else(|| {
                Diagnostic::error("this front matter is not keys with values")
                    .at(document.source.span(start..start + 1))
                    .with_hint("write `key: value` lines, with a space after each colon")
            });
            report(fault, may_hide(text), log);
        }
    }
    let rest = page[end + closing.len()..].trim_start_matches('\n');
    (front, page.len() - rest.len())
}

/// Front matter under a comment or a heading is prose, so it would publish what it means to hide.
fn refuse_misplaced(document: &Arc<Document>, log: &Log) {
    let opening = document.source.text.lines().take(OPENING_LINES).enumerate();
    let prose = opening.take_while(|(_, line)| !line.starts_with(['`', '~']));
    let mut below = prose.skip_while(|(_, line)| !is_rule(line));
    if let Some((line, _)) = below.find(|(_, line)| line.trim_end() == "hidden: true") {
        let fault = Diagnostic::error("front matter must be the first thing in its page");
        report(fault.at(document.source.line_span(line)), true, log);
    }
}

/// Plus signs open TOML, which is not read but may say `hidden`.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line == "+++" || (line.len() >= 3 && line.bytes().all(|byte| byte == b'-'))
}

/// A page may also open with a rule across it, and go on with prose.
fn holds_keys(text: &str) -> bool {
    let is_known = |line: &str| {
        let (key, _) = line.split_once([':', '=']).unwrap_or_default();
        KEYS.contains(&&*key.trim_matches([' ', '"', '\'', '{']).to_lowercase())
    };
    let is_key = |line: &str| {
        let (key, rest) = line.split_once(':').unwrap_or_default();
        let is_word = key
            .chars()
            .all(|it| it.is_alphanumeric() || "-_".contains(it));
        !key.is_empty() && is_word && !rest.starts_with("//")
    };
    let paragraph = text.trim_start().split("\n\n").next().unwrap_or_default();
    let mut lines = paragraph.lines().skip_while(|line| line.starts_with('#'));
    let is_attached = !text.starts_with('\n') && !paragraph.contains("```");
    let first = lines.next().unwrap_or_default();
    is_known(first)
        || is_attached
            && (is_key(first) || first.starts_with("hidden") || text.lines().any(is_known))
}

fn may_hide(text: &str) -> bool {
    text.to_lowercase().contains("hidden")
}

fn report(fault: Diagnostic, may_hide: bool, log: &Log) {
    log.push(match may_hide {
        true => fault.with_hint("the page may be meant to be hidden, so nothing is published"),
        false => fault.into_warning(),
    });
}

fn read_key(entry: &Origin, front: &mut FrontMatter, log: &Log) {
    let name = entry.name();
    let faults = Log::default();
    let text = |separator| Some(fields::joined(entry, separator, &faults)?.trim().to_owned());
    let is_hiding = name.to_lowercase().starts_with("hidden")
        || entry.entries().any(|inner| may_hide(inner.name()))
        || name.starts_with(['h', 'H']) && words::did_you_mean(name, ["hidden"]).is_some();
    match name {
        "title" => {
            formulas::check(entry, false, &faults);
            front.title = text(" ");
        }
        "author" => front.author = text(", "),
        "date" => front.date = text(" "),
        "abstract" => {
            let text = text("\n\n").filter(|it| !it.is_empty());
            front.summary = text.map(|it| summary(entry, &it));
        }
        "lang" => {
            let refuse = |mistake| faults.refuse(entry.span(), mistake);
            front.lang = text(" ").and_then(|tag| language(&tag).map_err(refuse).ok());
        }
        "hidden" => front.is_hidden |= fields::flag(entry, &faults).unwrap_or(false),
        _ => faults.error(
            entry.key_span(),
            format!("`{name}` is not a key of front matter"),
            words::choices(name, KEYS),
        ),
    }
    for fault in faults.finish().unwrap_or_else(|errors| errors) {
        report(fault, is_hiding, log);
    }
}

/// Blank lines go before it, so that a message about it names the line of the page.
fn summary(entry: &Origin, text: &str) -> Abstract {
    let Span { source, range } = entry.span();
    let opening = text.split_whitespace().next().unwrap_or_default();
    let start = range.start + source.text[range.start..].find(opening).unwrap_or(0);
    let above = "\n".repeat(source.line_at(start).0 - 1);
    Abstract {
        source: Source::new(&source.name, above + text),
        splices: Vec::new(),
    }
}

pub fn language(tag: &str) -> Result<String, Mistake> {
    let tag = tag.trim().replace('_', "-");
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    let is_code = |code: &str| code.len() <= 3 && code.bytes().all(|it| it.is_ascii_alphabetic());
    match tag.split('-').all(is_part) && tag.split('-').next().is_some_and(is_code) {
        true => Ok(tag),
        false => Err(
            Mistake::new(format!("`{tag}` is not the tag of a language"))
                .with_hint("write it as in `de` or `pt-BR`"),
        ),
    }
}
