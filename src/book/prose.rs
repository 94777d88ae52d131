//! What a page refers to, and the items that its blocks define.

use std::collections::HashMap;
use std::sync::Arc;

use super::declarations::Declarations;
use super::figures::FORMS;
use super::ids::{Sort, slug};
use super::log::Log;
use super::markdown::{self, FencedBlock, Mark, Written};
use super::origin::Document;
use super::{Kind, fields, formulas, yaml};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::words;

/// A place in a page that refers to something, which may not have been declared yet.
pub struct Reference {
    pub span: Span,
    pub target: Target,
}

pub enum Target {
    /// A block with an id in it, and the place of that.
    Block(Kind, String, Span),
    /// A block with a definition in it: its index among the declarations.
    Definition(Kind, usize),
    Value(String),
    Citation,
    /// A formula between `$$`, which may have a number.
    Display(String),
    EquationLink(String),
    /// An HTML comment that holds a fenced block.
    Comment,
    Link {
        url: String,
        is_image: bool,
    },
}

/// Finds a page's references, and declares the items that its blocks define.
/// `prose` is the document's text with its front matter blank.
pub fn scan(
    document: &Arc<Document>,
    prose: &str,
    page: &str,
    declarations: &mut Declarations,
    log: &Log,
) -> Vec<Reference> {
    let mut references = Vec::new();
    let mut blocks = Blocks {
        document,
        stem: slug(page),
        declarations,
        log,
        unnamed: HashMap::new(),
    };
    let marks = markdown::scan(prose).unwrap_or_else(|(at, mistake)| {
        log.refuse(document.source.span(at..at), mistake);
        blocks.declarations.ids.lose_any();
        Vec::new()
    });
    for Mark { range, written } in marks {
        let span = document.source.span(range);
        let target = match written {
            Written::Block(block) => blocks.read(&block, &span),
            Written::SwallowedFence(info) => {
                blocks.refuse_swallowed(&info, &span);
                None
            }
            Written::Comment => Some(Target::Comment),
            other => inline_target(other, &span, log),
        };
        references.extend(target.map(|target| Reference { span, target }));
    }
    references
}

/// An abstract has no blocks and no numbered equations.
pub fn scan_abstract(source: &Arc<Source>, log: &Log) -> Vec<Reference> {
    let marks = markdown::scan(&source.text)
        .map_err(|(at, mistake)| log.refuse(source.span(at..at), mistake));
    let reference = |Mark { range, written }| {
        let span = source.span(range);
        let target = inline_target(written, &span, log)?;
        (!matches!(target, Target::Display(_))).then_some(Reference { span, target })
    };
    marks.into_iter().flatten().filter_map(reference).collect()
}

fn inline_target(written: Written, span: &Span, log: &Log) -> Option<Target> {
    match written {
        Written::Value(id) => Some(Target::Value(id)),
        Written::Link { url, is_image } => Some(Target::Link { url, is_image }),
        Written::Citation => Some(Target::Citation),
        Written::Display(tex) => Some(Target::Display(tex)),
        Written::EquationLink(command) => Some(Target::EquationLink(command)),
        Written::ForeignFormula => {
            log.push(formulas::foreign().at(span.clone()));
            None
        }
        Written::Block(_) | Written::SwallowedFence(_) | Written::Comment => None,
    }
}

/// The name of the block that shows a kind of item.
fn fence(kind: Kind) -> &'static str {
    match kind {
        Kind::Collection => "gallery",
        _ => Sort::Shown(kind).noun(),
    }
}

/// Reads the fenced blocks of one page.
struct Blocks<'a> {
    document: &'a Arc<Document>,
    /// What generated ids start with.
    stem: String,
    declarations: &'a mut Declarations,
    log: &'a Log,
    /// How many items of each kind have been given an id so far. Charts count as figures.
    unnamed: HashMap<Kind, usize>,
}

impl Blocks<'_> {
    /// Nothing for ordinary code, or after a mistake.
    fn read(&mut self, block: &FencedBlock, span: &Span) -> Option<Target> {
        let info = block.info.trim().to_lowercase();
        if FORMS.iter().any(|&(name, _)| name == info) {
            // Such a block is a figure of that form.
            return self.define_briefly(block, "tour", &format!("as: {info}"), Kind::Figure, span);
        }
        let kind = self.kind(&block.info, span)?;
        let name = fence(kind);
        let can_define = matches!(kind, Kind::Claim | Kind::Figure | Kind::Chart);
        let id = block.text.trim();
        let refuse = |message: String, hint: &str| self.log.error(span.clone(), message, hint);
        if block.info.split_whitespace().count() > 1 {
            refuse(
                format!("there are words after `{name}`"),
                "put the id on a line of its own, inside the block",
            );
        } else if matches!(kind, Kind::Practice | Kind::Drill) {
            let key = if kind == Kind::Drill {
                "tour"
            } else {
                "boards"
            };
            return self.define_briefly(block, key, "", kind, span);
        } else if can_define && id.contains(':') {
            return self.define(&block.text, &|offset| block.place(offset), kind, span);
        } else if id.is_empty() || id.contains([':', '\n']) {
            let hint = "give each item a block of its own, and define all but claims, figures and charts in a YAML file";
            refuse(format!("a `{name}` block must hold one id"), hint);
        } else {
            let start = block.place(block.text.len() - block.text.trim_start().len());
            return Some(Target::Block(
                kind,
                id.into(),
                span.source.span(start..start + id.len()),
            ));
        }
        None
    }

    /// Such a block would be published as it is written, unchecked and even if it is hidden.
    fn refuse_swallowed(&self, info: &str, span: &Span) {
        if FORMS.iter().any(|&(name, _)| name == info) || self.kind(info, span).is_some() {
            let message = format!("this `{info}` block is taken for a part of the HTML above it");
            (self.log).error(span.clone(), message, "leave a blank line before the block");
        }
    }

    /// Defines an item by a block that holds keys, or just the value of `key`. `more` follows them.
    fn define_briefly(
        &mut self,
        block: &FencedBlock,
        key: &str,
        more: &str,
        kind: Kind,
        span: &Span,
    ) -> Option<Target> {
        let written = block.text.trim_end();
        let lead = match written.contains(':') {
            true => String::new(),
            false => format!("{key}: "),
        };
        let place =
            |offset: usize| block.place(offset.saturating_sub(lead.len()).min(written.len()));
        self.define(&format!("{lead}{written}\n{more}"), &place, kind, span)
    }

    /// The kind of item that a fence names, if it names one.
    fn kind(&self, info: &str, span: &Span) -> Option<Kind> {
        let name = info.split_whitespace().next()?.to_lowercase();
        let kinds = [
            Kind::Tour,
            Kind::Construction,
            Kind::Claim,
            Kind::Figure,
            Kind::Chart,
            Kind::Puzzle,
            Kind::Collection,
            Kind::Practice,
            Kind::Drill,
        ];
        let nouns = kinds.map(fence);
        if let Some(index) = nouns.iter().position(|&noun| noun == name) {
            return Some(kinds[index]);
        }
        if let Some(hint) =
            words::did_you_mean(&name, nouns.into_iter().chain(FORMS.map(|(name, _)| name)))
        {
            let message = format!("a `{name}` block is shown as code, and is not checked");
            self.log.push(
                Diagnostic::warning(message)
                    .at(span.clone())
                    .with_hint(hint),
            );
        }
        None
    }

    fn define(
        &mut self,
        text: &str,
        place: &dyn Fn(usize) -> usize,
        kind: Kind,
        span: &Span,
    ) -> Option<Target> {
        let sort = Sort::Shown(kind);
        let parsed = yaml::parse(self.document, text, place);
        let definition = parsed.map_err(|error| {
            self.log.push(error);
            self.declarations.ids.lose_all_in(text);
        });
        let (id, definition) = definition.ok()?.take("id");
        let index = match id
            .as_ref()
            .and_then(|id| Some((fields::text(id, self.log)?, id)))
        {
            Some((id, place)) => {
                self.declarations
                    .declare(id.trim(), sort, place.span(), definition, self.log)
            }
            None => {
                let counted = if kind == Kind::Chart {
                    Kind::Figure
                } else {
                    kind
                };
                let number = self.unnamed.entry(counted).or_default();
                *number += 1;
                let stem = slug(&format!("{} {} {number}", self.stem, sort.noun()));
                self.declarations
                    .declare_unnamed(stem, sort, span.clone(), definition)
            }
        };
        Some(Target::Definition(kind, index))
    }
}
