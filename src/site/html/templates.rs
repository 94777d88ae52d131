//! The built-in templates, and those of a book that take their place.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::io;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior, Value};

use super::{direction, escape, maths};
use crate::book::inline;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::site::direction::Tally;
use crate::{figure, words};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// These two are copied, not rendered.
const STYLESHEET: &str = "style.css";
const LATEX_STYLE: &str = "tourbook.sty";
/// Enough for the largest gallery, and spent by an endless loop in a second or two.
const FUEL: u64 = 30_000_000;
/// Several times the largest board that can be drawn.
const MOST_MEGABYTES: usize = 128;
/// The parser recurses once for each operator in a tag.
const LONGEST_TAG: u32 = 4096;

pub struct Templates {
    environment: Environment<'static>,
    sources: BTreeMap<String, Arc<Source>>,
    /// About files of the book's that have no effect.
    pub warnings: Vec<Diagnostic>,
}

impl Templates {
    /// The book's own templates are keyed by their path in its `templates` folder.
    pub fn new(own: BTreeMap<String, Arc<Source>>) -> Result<Self, Vec<Diagnostic>> {
        let mut sources: BTreeMap<_, _> = built_in().collect();
        let warnings = unused(&own, &sources);
        sources.extend(own);
        let mut templates = Self {
            environment: environment(),
            sources,
            warnings,
        };
        let mut errors = Vec::new();
        let is_rendered = |name: &str| !matches!(name, STYLESHEET | LATEX_STYLE);
        for (name, source) in (templates.sources.iter()).filter(|(name, _)| is_rendered(name)) {
            if let Some(error) = overlong_tag(source) {
                errors.push(error);
                continue;
            }
            let added =
                (templates.environment).add_template_owned(name.clone(), source.text.clone());
            errors.extend(added.err().map(|error| templates.locate(&error)));
        }
        if errors.is_empty() {
            Ok(templates)
        } else {
            Err(errors)
        }
    }

    /// The pictures' palette comes first, so that a book's own sheet can change it.
    pub fn stylesheet(&self) -> String {
        format!(
            "{}\n{}",
            figure::stylesheet(),
            self.sources[STYLESHEET].text
        )
    }

    pub fn latex_style(&self) -> &Arc<Source> {
        &self.sources[LATEX_STYLE]
    }

    pub fn icon(&self) -> &str {
        &self.sources["icon.svg"].text
    }

    pub(in crate::site) fn render(&self, name: &str, context: Value) -> Result<String, Diagnostic> {
        let mut page = Limited(Vec::new());
        (self.environment.get_template(name))
            .and_then(|template| template.render_captured_to(context, &mut page))
            .map_err(|error| match error.kind() {
                ErrorKind::WriteFailure => Diagnostic::error(format!(
                    "{name} is past the limit of {MOST_MEGABYTES} MB on what a template writes"
                ))
                .with_hint("look for a loop that runs too long, or split the page"),
                _ => self.locate(&error),
            })?;
        Ok(String::from_utf8(page.0).expect("a template writes text"))
    }

    fn locate(&self, mut error: &Error) -> Diagnostic {
        // The innermost error is in the file that is at fault, not in one that includes it.
        while let Some(inner) = error.source().and_then(|inner| inner.downcast_ref()) {
            error = inner;
        }
        let detail = error.detail().map(|detail| format!(": {detail}"));
        let message = format!("{}{}", error.kind(), detail.unwrap_or_default());
        let hint = match error.kind() {
            ErrorKind::OutOfFuel => "look for a loop that runs too long",
            ErrorKind::UndefinedError => "docs/publishing.md lists what each template is given",
            _ => "correct the template, or remove it to use the built-in one",
        };
        let diagnostic = Diagnostic::error(format!("a template failed: {message}")).with_hint(hint);
        match error.name().and_then(|name| self.sources.get(name)) {
            None => diagnostic,
            Some(source) => diagnostic.at(Span {
                range: error.range().unwrap_or_else(|| line(source, error.line())),
                source: Arc::clone(source),
            }),
        }
    }
}

struct Limited(Vec<u8>);

impl io::Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.len() + bytes.len() > MOST_MEGABYTES * 1_000_000 {
            true => Err(io::ErrorKind::FileTooLarge.into()),
            false => self.0.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn overlong_tag(source: &Arc<Source>) -> Option<Diagnostic> {
    let mut start = 0;
    for (token, span) in
        tokenize(&source.text, false, SyntaxConfig::default()).map_while(Result::ok)
    {
        match token {
            Token::VariableStart | Token::BlockStart => start = span.start_offset,
            Token::TemplateData(_) => {}
            _ if span.start_offset - start > LONGEST_TAG => {
                let error =
                    Diagnostic::error("this tag is past the limit of 4 KB on an expression");
                let opening = source.span(start as usize..start as usize + 2);
                return Some(error.at(opening).with_hint("split it, with `set`"));
            }
            _ => {}
        }
    }
    None
}

/// The bytes of a line, which is counted from 1.
fn line(source: &Source, number: Option<usize>) -> std::ops::Range<usize> {
    let mut lines = source.text.split_inclusive('\n');
    let before = number.unwrap_or(1).saturating_sub(1);
    let start = lines.by_ref().take(before).map(str::len).sum();
    start..start + lines.next().map_or(0, |line| line.trim_end().len())
}

fn built_in() -> impl Iterator<Item = (String, Arc<Source>)> {
    BUILT_IN.files().filter_map(|file| {
        let name = file.path().to_str()?;
        let source = Source::new(format!("built-in {name}"), file.contents_utf8()?);
        Some((name.into(), source))
    })
}

/// A misspelt name would otherwise change nothing, and say nothing.
fn unused(
    own: &BTreeMap<String, Arc<Source>>,
    built_in: &BTreeMap<String, Arc<Source>>,
) -> Vec<Diagnostic> {
    let is_used = |name: &String| {
        built_in.contains_key(name) || own.values().any(|other| other.text.contains(name))
    };
    let warning = |(name, source): (&String, &Arc<Source>)| {
        Diagnostic::warning(format!(
            "{} replaces no template, and none includes it",
            source.name
        ))
        .with_hint(words::choices(name, built_in.keys().map(String::as_str)))
    };
    own.iter()
        .filter(|(name, _)| !is_used(name))
        .map(warning)
        .collect()
}

fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    let syntax = (SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true))
    .keep_trailing_newline(true)
    .build();
    environment.set_syntax(syntax.expect("the delimiters are the usual ones"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL));
    environment.set_debug(true);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => Ok(out.write_str(&escape(text))?),
        _ if value.is_none() => Ok(()),
        _ => minijinja::escape_formatter(out, state, value),
    });
    let with = |words: fn(&str) -> String| {
        move |text: Option<&str>| {
            let text = text.unwrap_or("");
            Value::from_safe_string(direction::isolate(text, words, |words| {
                maths::within(text, words)
            }))
        }
    };
    environment.add_filter("isolated", |text: Option<&str>| {
        let text = text.unwrap_or("");
        Value::from_safe_string(direction::isolate(
            text,
            |it| escape(it).into(),
            |words| words(text),
        ))
    });
    environment.add_filter("dir", |text: &str| {
        Value::from_safe_string(direction::attribute(Tally::of(text)))
    });
    environment.add_filter("maths", with(|text| escape(text).into()));
    environment.add_filter("variables", with(variables));
    environment.add_filter("plain", inline::plain);
    environment
}

/// HTML with each lone `M` or `N` in italics, as a variable is set.
fn variables(text: &str) -> String {
    let text = escape(text);
    let mut html = String::new();
    let mut letters = text.chars().peekable();
    let mut is_in_word = false;
    while let Some(letter) = letters.next() {
        let ends_word = !letters.peek().is_some_and(|next| next.is_alphanumeric());
        match letter {
            'N' if !is_in_word && ends_word => html.push_str("<var>N</var>"),
            'a' if !is_in_word && letters.peek() == Some(&'(') => html.push_str("<var>a</var>"),
            // An initial has a full stop after it.
            'M' if !is_in_word && ends_word && letters.peek() != Some(&'.') => {
                html.push_str("<var>M</var>")
            }
            _ => html.push(letter),
        }
        is_in_word = letter.is_alphabetic();
    }
    html
}
