//! Finds the places in a page that the tool fills in. What they refer to is checked later.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, RefDefs, Tag, TagEnd};

use super::{citations, equations, markdown_options};
use crate::mistake::Mistake;
use crate::words;

const DEEPEST: usize = 64;
/// The parser makes a node for about each of these, and all before it yields the first.
const MOST_SIGNS: usize = 1_000_000;
/// Between these, text is meant to stay as it is written.
const VERBATIM: [(&str, &str); 5] = [
    ("<!--", "-->"),
    ("<pre", "</pre"),
    ("<script", "</script"),
    ("<style", "</style"),
    ("<textarea", "</textarea"),
];

/// A range of a page and what is written there.
pub struct Mark {
    pub range: Range<usize>,
    pub written: Written,
}

pub enum Written {
    Block(FencedBlock),
    /// The words after a fence that Markdown takes for a part of some HTML.
    SwallowedFence(String),
    /// An HTML comment that holds a fenced block.
    Comment,
    /// What stands between `{{` and `}}`.
    Value(String),
    /// Square brackets that hold a key, or an opening one that is not closed.
    Citation,
    /// What stands between `$$` and `$$`.
    Display(String),
    /// `\eqref{label}` or `\ref{label}`.
    EquationLink(String),
    /// What would open a formula in LaTeX, and opens none here.
    ForeignFormula,
    /// The destination of a link or an image.
    Link {
        url: String,
        is_image: bool,
    },
}

/// A fenced block.
pub struct FencedBlock {
    /// The words after its opening fence.
    pub info: String,
    /// Without the indentation or `>` of the lists and quotations around it.
    pub text: String,
    /// Where each run of the text starts, in the text and in the page.
    runs: Vec<(usize, usize)>,
}

impl FencedBlock {
    /// The offset in the page of an offset in the text.
    pub fn place(&self, offset: usize) -> usize {
        let (in_text, in_page) =
            self.runs[self.runs.partition_point(|&(start, _)| start <= offset) - 1];
        in_page + offset - in_text
    }
}

/// The marks of a page, in order, or the offset at which it passes a limit.
pub fn scan(page: &str) -> Result<Vec<Mark>, (usize, Mistake)> {
    let is_sign = |letter: char| letter == '\n' || letter.is_ascii_punctuation();
    if let Some((at, _)) = page.match_indices(is_sign).nth(MOST_SIGNS) {
        let limit = words::grouped(MOST_SIGNS);
        let message = format!("this page is past the limit of {limit} lines and signs");
        return Err((at, Mistake::new(message).with_hint("split it into several")));
    }
    let mut events = Parser::new_ext(page, markdown_options()).into_offset_iter();
    let mut scanner = Scanner {
        page,
        ..Scanner::default()
    };
    let mut depth = 0;
    while let Some((event, range)) = events.next() {
        match event {
            // A code block is read to its end at once.
            Event::Start(Tag::CodeBlock(_)) => {}
            Event::Start(_) if depth == DEEPEST => {
                let message = format!("this page is past the limit of {DEEPEST} on nesting");
                let hint = "use fewer lists and quotations within one another";
                return Err((range.start, Mistake::new(message).with_hint(hint)));
            }
            Event::Start(Tag::HtmlBlock) => {
                scanner.html_block(range.clone());
                scanner.comments(range.clone());
                depth += 1;
            }
            Event::InlineHtml(_) => scanner.comments(range.clone()),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        match event {
            Event::Start(Tag::CodeBlock(kind)) => scanner.code_block(kind, range, &mut events),
            event => scanner.inline(event, range, events.reference_definitions()),
        }
    }
    scanner.end_prose();
    scanner.marks.sort_by_key(|mark| mark.range.start);
    Ok(scanner.marks)
}

#[derive(Default)]
struct Scanner<'a> {
    page: &'a str,
    marks: Vec<Mark>,
    /// The run of plain text that is being read. The parser splits it at punctuation.
    prose: Range<usize>,
    /// For each link that is open: its destination, if that follows its text.
    links: Vec<Option<Written>>,
    /// Where the last event ended, and so where a link's text may end.
    reached: usize,
    /// Where the link definitions that have been marked start.
    definitions: HashSet<usize>,
    /// Where the last HTML comment ended.
    commented: usize,
}

impl Scanner<'_> {
    fn code_block<'e>(
        &mut self,
        kind: CodeBlockKind,
        range: Range<usize>,
        events: impl Iterator<Item = (Event<'e>, Range<usize>)>,
    ) {
        let (mut text, mut runs) = (String::new(), vec![(0, range.start)]);
        for (event, run) in events {
            let Event::Text(more) = event else { break };
            runs.push((text.len(), run.start));
            text.push_str(&more);
        }
        if let CodeBlockKind::Fenced(info) = kind {
            let info = info.to_string();
            let end = range.start + self.page[range.clone()].trim_end().len();
            self.mark(
                range.start..end,
                Written::Block(FencedBlock { info, text, runs }),
            );
        }
    }

    fn html_block(&mut self, range: Range<usize>) {
        let html = self.page[range.clone()].to_ascii_lowercase();
        let (mut start, mut awaited) = (range.start, None);
        for line in html.split_inclusive('\n') {
            let fence = line.trim_start_matches([' ', '\t', '>']);
            if awaited.is_none() && (fence.starts_with("```") || fence.starts_with("~~~")) {
                let info = fence.trim_start_matches(['`', '~']).trim().to_owned();
                let end = start + line.trim_end().len();
                self.mark(start..end, Written::SwallowedFence(info));
            }
            let opened = VERBATIM.iter().find(|(opening, _)| line.contains(opening));
            awaited = awaited
                .or(opened)
                .filter(|(_, closing)| !line.contains(closing));
            start += line.len();
        }
    }

    /// Marks the comments that open in some HTML. To a browser, one may go on after that has ended.
    fn comments(&mut self, html: Range<usize>) {
        let page = self.page;
        for (at, _) in page[html.clone()].match_indices("<!--") {
            let start = html.start + at;
            if start < self.commented {
                continue;
            }
            let length = page[start..].find("-->").map(|at| at + "-->".len());
            self.commented = length.map_or(page.len(), |length| start + length);
            let range = start..length.map_or(html.end, |_| self.commented);
            if ["```", "~~~"]
                .iter()
                .any(|it| page[range.clone()].contains(it))
            {
                self.mark(range, Written::Comment);
            }
        }
    }

    fn inline(&mut self, event: Event, range: Range<usize>, definitions: &RefDefs) {
        if !matches!(event, Event::Text(_) | Event::SoftBreak) || range.start > self.prose.end + 1 {
            self.end_prose();
        }
        let is_start = matches!(event, Event::Start(_));
        let is_image = matches!(event, Event::Start(Tag::Image { .. }));
        match event {
            Event::DisplayMath(tex) => self.mark(range.clone(), Written::Display(tex.to_string())),
            Event::InlineMath(tex)
                if equations::find_link(&tex).is_some_and(|(it, _)| it.len() == tex.len()) =>
            {
                self.mark(range.clone(), Written::EquationLink(tex.to_string()));
            }
            Event::Text(_) | Event::SoftBreak if self.prose.is_empty() => {
                self.prose = range.clone()
            }
            Event::Text(_) | Event::SoftBreak => self.prose.end = range.end,
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    id,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    id,
                    ..
                },
            ) => {
                let url = dest_url.to_string();
                let link = Written::Link { url, is_image };
                if link_type == LinkType::Inline {
                    self.links.push(Some(link));
                } else {
                    self.links.push(None);
                    if let Some(definition) = definitions.get(&id)
                        && self.definitions.insert(definition.span.start)
                    {
                        self.mark_destination(definition.span.clone(), "]:", link);
                    }
                }
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some(Some(link)) = self.links.pop() {
                    self.mark_destination(self.reached..range.end, "](", link);
                }
            }
            _ => {}
        }
        self.reached = if is_start { range.start } else { range.end };
    }

    /// Marks the destination that follows `opening` in a range, with its angle brackets if any.
    fn mark_destination(&mut self, within: Range<usize>, opening: &str, link: Written) {
        let text = self.page.get(within.clone()).unwrap_or_default();
        if let Some((_, rest)) = text.split_once(opening) {
            // On a new line of a quotation, `>` comes first.
            let rest = rest.trim_start_matches([' ', '\t', '\n', '>']);
            let start = within.end - rest.len();
            self.mark(start..start + destination_length(rest), link);
        }
    }

    fn end_prose(&mut self) {
        let Range {
            start: mut from,
            end,
        } = std::mem::take(&mut self.prose);
        self.foreign_formulas(from..end);
        // These become links, and one link cannot hold another.
        if self.links.is_empty() {
            self.citations(from..end);
            self.equation_links(from..end);
        }
        while let Some(close) = self.page[from..end].find("}}").map(|at| from + at) {
            if let Some(open) = self.page[from..close].rfind("{{").map(|at| from + at)
                && !self.page[..open].ends_with('\\')
            {
                let inside = self.page[open + 2..close].trim().to_owned();
                self.mark(open..close + 2, Written::Value(inside));
            }
            from = close + 2;
        }
    }

    fn citations(&mut self, prose: Range<usize>) {
        let page = self.page;
        for (at, _) in page[prose.clone()].match_indices('[') {
            let start = prose.start + at;
            let rest = &page[start + 1..prose.end];
            let inside = rest.split(['[', ']']).next().unwrap_or_default();
            let is_closed = rest[inside.len()..].starts_with(']');
            if citations::is_citation(inside)
                && (is_closed || inside.starts_with('@'))
                && !page[..start].ends_with('\\')
            {
                let end = start + 1 + inside.len() + usize::from(is_closed);
                self.mark(start..end, Written::Citation);
            }
        }
    }

    fn equation_links(&mut self, Range { mut start, end }: Range<usize>) {
        while let Some((found, _)) = equations::find_link(&self.page[start..end]) {
            let range = start + found.start..start + found.end;
            start = range.end;
            if !self.page[..range.start].ends_with('\\') {
                let written = Written::EquationLink(self.page[range.clone()].into());
                self.mark(range, written);
            }
        }
    }

    /// Brackets are also escaped for their own sake, so those must hold something like TeX.
    fn foreign_formulas(&mut self, prose: Range<usize>) {
        const LONGEST: usize = 1000;
        let page = self.page;
        // The backslash of an escape is no part of the text that it opens.
        let start = prose.start - usize::from(page[..prose.start].ends_with('\\'));
        for (at, _) in page[start..prose.end].match_indices('\\') {
            let at = start + at;
            let rest = &page[at + 1..page.floor_char_boundary(at + LONGEST)];
            let inside = |opening, closing| {
                let (inside, _) = rest.strip_prefix(opening)?.split_once(closing)?;
                Some(inside).filter(|it: &&str| !it.contains("\n\n"))
            };
            let is_formula = inside("(", r"\)").is_some()
                || inside("[", r"\]").is_some_and(|it| it.contains(['\\', '^', '_', '=']))
                || inside("begin{", r"\end{").is_some();
            if is_formula && !page[..at].ends_with('\\') {
                return self.mark(at..at + 2, Written::ForeignFormula);
            }
        }
    }

    fn mark(&mut self, range: Range<usize>, written: Written) {
        self.marks.push(Mark { range, written });
    }
}

/// The bytes of the destination that starts a text, which the parser has found to be sound.
fn destination_length(text: &str) -> usize {
    let is_bracketed = text.starts_with('<');
    let mut depth = 0;
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '>' if is_bracketed => return at + 1,
            _ if is_bracketed => {}
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' | ' ' | '\t' | '\n' => return at,
            _ => {}
        }
    }
    text.len()
}
