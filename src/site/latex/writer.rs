//! The state of a paper while it is written, and the words and links that any part may have.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::labels::{Labels, Names, Target};
use super::text;
use crate::book::inline::{self, Piece};
use crate::diagnostic::{Diagnostic, Span};
use crate::figure::Scene;
use crate::publish::Assets;
use crate::site::Files;
use crate::site::link::Link;
use crate::site::model::{Citation, Fact, NamedLink};
use crate::tex::{Escaper, Preamble};
use crate::words;

/// What is being written, for a message about it.
#[derive(Clone, Default)]
pub struct Place {
    pub span: Option<Span>,
    /// The anchor of an item, whose words may be in another file.
    pub item: Option<String>,
}

impl Place {
    /// It points at `typed` if that is in its span.
    pub fn warning(&self, message: String, typed: &str) -> Diagnostic {
        let found = self.span.as_ref().and_then(|span| {
            let at = span.range.start + span.source.text[span.range.clone()].find(typed)?;
            Some(span.source.span(at..at + typed.len()))
        });
        let item = self.item.as_ref().and_then(|it| it.split_once('-'));
        let item = item.map(|(noun, id)| format!(", in the {noun} `{id}`"));
        Diagnostic {
            span: found.or(self.span.clone()),
            ..Diagnostic::warning(message + &item.unwrap_or_default())
        }
    }

    pub fn missing(&self, letters: impl IntoIterator<Item = char>) -> Option<Diagnostic> {
        let letters = Vec::from_iter(letters);
        let first = letters.first()?.to_string();
        let names = letters
            .iter()
            .map(|&it| format!("`{it}` (U+{:04X})", u32::from(it)));
        let message = format!("the paper's fonts have no {}", words::list(names, "or"));
        let hint = "a box stands in for each; write it in Latin letters, or as a formula";
        Some(self.warning(message, &first).with_hint(hint))
    }
}

pub struct Writer<'a> {
    pub labels: &'a Labels,
    pub assets: &'a Assets,
    /// The name in the paper of each work that is cited.
    pub keys: HashMap<String, String>,
    pub page: String,
    pub is_english: bool,
    pub place: Place,
    pub escaper: Escaper,
    pub out: String,
    /// Each offset in `out` at which the source of the text changes.
    pub origins: Vec<(usize, Option<Span>)>,
    pub warnings: Vec<Diagnostic>,
    pub file_names: Names,
    /// Each picture's file, by the picture's own name, and where it is first shown.
    pub pictures: IndexMap<String, (String, Scene, Place)>,
    pub images: HashMap<String, String>,
    pub files: Files,
    /// The figures since the last new page.
    pub floats: usize,
    /// The steps of proofs that have become figures.
    pub large_steps: usize,
}

impl<'a> Writer<'a> {
    pub fn new(labels: &'a Labels, assets: &'a Assets) -> Self {
        Self {
            labels,
            assets,
            keys: HashMap::new(),
            page: String::new(),
            is_english: true,
            place: Place::default(),
            escaper: Escaper::new(Preamble::T1AndAms),
            out: String::new(),
            origins: Vec::new(),
            warnings: Vec::new(),
            file_names: Names::default(),
            pictures: IndexMap::new(),
            images: HashMap::new(),
            files: Files::new(),
            floats: 0,
            large_steps: 0,
        }
    }

    /// Adds a paragraph, or the like, that was written from the present place.
    pub fn add(&mut self, latex: &str) {
        self.report_missing();
        if !latex.is_empty() {
            let separator = separator(&self.out, latex);
            self.out += separator;
            self.origins.push((self.out.len(), self.place.span.clone()));
            self.out += latex;
        }
    }

    pub fn report_missing(&mut self) {
        let missing = std::mem::take(&mut self.escaper.missing);
        self.warnings.extend(self.place.missing(missing));
    }

    /// Adds plain text of the author's. Other languages have other quotes, so theirs stay as typed.
    pub fn push(&mut self, out: &mut String, text: &str) {
        let curled = self.is_english.then(|| text::curled(out, text));
        let text = curled.as_deref().unwrap_or(text);
        text::push(&mut self.escaper, out, text, false);
    }

    pub fn text(&mut self, text: &str) -> String {
        let mut out = String::new();
        self.push(&mut out, text.trim());
        out
    }

    /// Plain text of the tool's, in which `M` and `N` are variables.
    pub fn formal(&mut self, text: &str) -> String {
        let mut out = String::new();
        text::push(
            &mut self.escaper,
            &mut out,
            &text.trim().replace("...", "…"),
            true,
        );
        out
    }

    /// Text that may hold formulas.
    pub fn words(&mut self, text: &str) -> String {
        let mut out = String::new();
        for piece in inline::pieces(text.trim()) {
            match piece {
                Piece::Text(text) => self.push(&mut out, &text),
                Piece::Formula(tex) => out += &self.inline_formula(tex),
            }
        }
        out
    }

    /// The `\label` of an anchor on this page.
    pub fn label(&self, anchor: Option<&str>) -> String {
        let target = anchor.and_then(|anchor| self.labels.get(&self.page, anchor));
        target.map_or_else(String::new, |it| format!(r"\label{{{}}}", it.label))
    }

    /// A part of a page that paper does not label stands for its page.
    pub fn target(&self, link: &Link) -> Option<&'a Target> {
        let (page, anchor) = link.target(&self.page)?;
        let whole = || self.labels.get(&page, "").filter(|_| page != self.page);
        self.labels.get(&page, &anchor).or_else(whole)
    }

    /// Some words, and where on paper their link leads. Words that only name that place give way.
    pub fn linked(&self, words: String, link: &Link, is_name: bool) -> String {
        match self.target(link) {
            Some(target) if is_name && target.noun.is_some() => target.reference(self.is_english),
            Some(target) => format!("{words} ({})", target.reference(self.is_english)),
            None => words,
        }
    }

    pub fn named_link(&mut self, link: &NamedLink) -> String {
        let words = self.words(&link.title);
        let noun = self.target(&link.link).and_then(|target| target.noun);
        let number = noun
            .and_then(|noun| link.title.get(noun.len()..))
            .map(str::trim);
        let is_name = number.is_some_and(|it| it.parse::<usize>().is_ok());
        self.linked(words, &link.link, is_name)
    }

    pub fn fact(&mut self, fact: &Fact) -> String {
        match fact.url.as_deref().and_then(text::address) {
            Some(address) => format!(r"\url{{{address}}}"),
            None => self.formal(&fact.text),
        }
    }

    pub fn citation(&mut self, works: &[Citation]) -> String {
        if works
            .iter()
            .all(|it| it.prefix.is_none() && it.locator.is_none())
        {
            let keys = Vec::from_iter(works.iter().map(|it| self.keys[&it.key].as_str()));
            return format!(r"\cite{{{}}}", keys.join(","));
        }
        let each = works.iter().map(|work| {
            let prefix = work.prefix.as_ref().map(|it| self.text(it) + "~");
            let locator = work
                .locator
                .as_ref()
                .map(|it| self.text(it).replace(". ", ".~"));
            let (prefix, key) = (prefix.unwrap_or_default(), &self.keys[&work.key]);
            format!(r"{prefix}\cite{}{{{key}}}", optional(locator))
        });
        Vec::from_iter(each).join(", ")
    }
}

/// An optional argument, which a `]` in it must not end.
pub fn optional(latex: Option<String>) -> String {
    match latex {
        Some(latex) if latex.contains(']') => format!("[{{{latex}}}]"),
        Some(latex) => format!("[{latex}]"),
        None => String::new(),
    }
}

/// A display is a part of the sentence round it, so no blank line may part them.
pub fn separator(before: &str, next: &str) -> &'static str {
    const DISPLAYS: [&str; 4] = ["{equation}", "{align}", "{gather}", "{multline}"];
    let opens = |name| (next.strip_prefix(r"\begin")).is_some_and(|it| it.starts_with(name));
    let has_closed = before.ends_with(r"\]") || DISPLAYS.iter().any(|it| before.ends_with(it));
    match next.starts_with(r"\[") || DISPLAYS.into_iter().any(opens) {
        _ if before.is_empty() => "",
        true => "\n",
        false if before.ends_with("{flushleft}") => "\n",
        false if has_closed && next.starts_with(char::is_lowercase) => "\n",
        false => "\n\n",
    }
}
