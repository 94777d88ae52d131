//! An author's Markdown as LaTeX.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{Alignment, Event, LinkType, Tag};

use super::parsed::Parsed;
use super::table::Table;
use super::text;
use super::writer::{Place, Writer, optional, separator};
use crate::book::inline;
use crate::diagnostic::Diagnostic;
use crate::site::model::{Fill, PageBlock};
use crate::site::outline::plain;

/// LaTeX nests four lists of a kind and six in all, and a claim needs two of those.
const DEEPEST: usize = 4;
const SECTIONS: [&str; 4] = ["section", "subsection", "subsubsection", "paragraph"];

pub struct ProseWriter<'a, 'w> {
    pub writer: &'a mut Writer<'w>,
    parsed: &'a Parsed<'a>,
    /// How many lists and quotations are open.
    depth: usize,
    /// In a heading or a cell, which has no paragraphs, displays or footnotes of its own.
    is_boxed: bool,
    is_in_note: bool,
    has_section_numbers: bool,
    /// The notes that are marked, and those among them whose text must wait for the end of a box.
    marked: HashSet<usize>,
    waiting: Vec<usize>,
    /// The items that a note shows. They follow its paragraph.
    postponed: Vec<&'a PageBlock>,
}

/// Of the events of an element, those between its start and its end.
fn inside(element: &Range<usize>) -> Range<usize> {
    element.start + 1..element.end - 1
}

/// Whether the author has numbered the headings by hand, as in `2. Proof`.
pub fn has_own_numbers(parsed: &Parsed) -> bool {
    parsed.headings.keys().any(
        |start| matches!(&parsed.events[start + 1], Event::Text(words) if words.starts_with("1. ")),
    )
}

impl<'a, 'w> ProseWriter<'a, 'w> {
    pub fn new(writer: &'a mut Writer<'w>, parsed: &'a Parsed, has_section_numbers: bool) -> Self {
        Self {
            writer,
            parsed,
            depth: 0,
            is_boxed: false,
            is_in_note: false,
            has_section_numbers,
            marked: HashSet::new(),
            waiting: Vec::new(),
            postponed: Vec::new(),
        }
    }

    /// The words of the title or the subtitle. [`Self::write`] sets their notes.
    pub fn apart(&mut self, element: &Range<usize>) -> String {
        self.go_to(element);
        let words = self.boxed(inside(element));
        self.writer.report_missing();
        words
    }

    /// All of a short text, such as an abstract.
    pub fn whole(mut self) -> String {
        let events = 0..self.parsed.events.len();
        self.go_to(&events);
        self.blocks(events)
    }

    /// Adds all the text to the paper.
    pub fn write(mut self) {
        let parsed = self.parsed;
        for (name, span) in &parsed.unsupported {
            let message = format!("paper shows only the words of `<{name}>`, if it has any");
            let warning = Diagnostic::warning(message).at(span.clone());
            let hint = "write a Markdown table, a formula or an image";
            self.writer.warnings.push(warning.with_hint(hint));
        }
        let notes = self.waiting_notes();
        self.writer.add(notes.trim());
        let elements = parsed.elements(0..parsed.events.len());
        let elements = Vec::from_iter(elements.filter(|it| !parsed.is_set_apart(it)));
        let mut rest = &elements[..];
        while let Some(first) = rest.first() {
            self.go_to(first);
            let figures = Vec::from_iter(
                rest.iter()
                    .map_while(|it| match self.item(it)? {
                        PageBlock::Figure(figure) => Some(&**figure),
                        _ => None,
                    })
                    .take(2),
            );
            let (latex, taken) = match figures[..] {
                [] => (self.block(first), 1),
                _ => self.writer.float(&figures, "htbp"),
            };
            rest = &rest[taken..];
            self.finish_block(&latex);
        }
        // A note that nothing refers to may still hold a claim, so it is kept.
        for (index, note) in parsed.notes.values().enumerate() {
            if self.marked.insert(index) {
                self.go_to(note);
                let latex = self.blocks(inside(note));
                self.finish_block(&latex);
            }
        }
    }

    fn go_to(&mut self, element: &Range<usize>) {
        let span = Some(self.parsed.span(element));
        self.writer.place = Place { span, item: None };
    }

    fn finish_block(&mut self, latex: &str) {
        self.writer.add(latex);
        for block in std::mem::take(&mut self.postponed) {
            let latex = self.writer.block(block, "htbp");
            self.writer.add(&latex);
        }
    }

    fn item(&self, element: &Range<usize>) -> Option<&'a PageBlock> {
        match &self.parsed.events[element.start] {
            Event::Html(mark) if let Some(Fill::Block(block)) = self.parsed.fill(mark) => {
                Some(block)
            }
            _ => None,
        }
    }

    fn is_block(&self, element: &Range<usize>) -> bool {
        match &self.parsed.events[element.start] {
            Event::Start(tag) => matches!(
                tag,
                Tag::Paragraph
                    | Tag::Heading { .. }
                    | Tag::BlockQuote(_)
                    | Tag::CodeBlock(_)
                    | Tag::List(_)
                    | Tag::Table(_)
                    | Tag::FootnoteDefinition(_)
            ),
            event => matches!(event, Event::Rule | Event::Html(_)),
        }
    }

    /// The words of a tight list's item are in no paragraph.
    fn blocks(&mut self, events: Range<usize>) -> String {
        let elements = Vec::from_iter(self.parsed.elements(events));
        let runs = elements.chunk_by(|one, next| !self.is_block(one) && !self.is_block(next));
        let mut out = String::new();
        for run in Vec::from_iter(runs) {
            let latex = match self.is_block(&run[0]) {
                true => self.block(&run[0]),
                false => self.paragraph(run[0].start..run[run.len() - 1].end),
            };
            if !latex.is_empty() {
                out += separator(&out, &latex);
                out += &latex;
            }
        }
        out
    }

    fn block(&mut self, element: &Range<usize>) -> String {
        let (parsed, within) = (self.parsed, inside(element));
        if let Some(block) = self.item(element) {
            if self.is_in_note {
                self.postponed.push(block);
                return String::new();
            }
            return self.writer.block(block, "htbp");
        }
        match &parsed.events[element.start] {
            Event::Start(Tag::Paragraph) => self.paragraph(within),
            Event::Start(Tag::Heading { .. }) => self.heading(element),
            Event::Start(Tag::BlockQuote(_)) => self.nested("quote", |it| it.blocks(within)),
            Event::Start(Tag::List(first)) => self.list(within, *first),
            Event::Start(Tag::Table(alignments)) => self.table(within, alignments),
            Event::Start(Tag::CodeBlock(_)) => {
                let texts = parsed.events[within].iter().map(|event| match event {
                    Event::Text(text) => &**text,
                    _ => "",
                });
                let (code, escaper) = (String::from_iter(texts), &mut self.writer.escaper);
                match self.is_in_note {
                    true => Vec::from_iter(code.lines().map(|it| text::code(escaper, it)))
                        .join("\\newline\n"),
                    false => text::code_block(escaper, &code, self.depth),
                }
            }
            Event::Rule => "\\begin{center}\n$*\\quad*\\quad*$\n\\end{center}".into(),
            _ => String::new(),
        }
    }

    fn paragraph(&mut self, events: Range<usize>) -> String {
        let latex = text::wrapped(&self.inline(events));
        let latex = latex.strip_suffix(r"\\").unwrap_or(&latex);
        match latex.starts_with(r"\fit{\includegraphics") {
            true => format!("\\begin{{center}}\n{latex}\n\\end{{center}}"),
            false => latex.into(),
        }
    }

    fn heading(&mut self, element: &Range<usize>) -> String {
        let (parsed, words) = (self.parsed, self.boxed(inside(element)));
        let Some(heading) = parsed.headings.get(&element.start) else {
            return format!(r"\noindent\textbf{{{words}}}{}", self.waiting_notes());
        };
        let title = inline::literal(&plain(&parsed.events[element.clone()]));
        let label = self.writer.label(Some(&heading.ids[0]));
        let command = SECTIONS[heading.depth.min(SECTIONS.len() - 1)];
        let heading = match self.has_section_numbers {
            true => self.writer.heading(command, words, &title),
            false => format!(r"\{command}*{{{words}}}"),
        };
        heading + &label + &self.waiting_notes()
    }

    /// Past the depth that LaTeX allows, the text goes on unindented.
    fn nested(&mut self, name: &str, body: impl FnOnce(&mut Self) -> String) -> String {
        if self.depth == DEEPEST {
            return body(self);
        }
        self.depth += 1;
        let body = body(self);
        self.depth -= 1;
        format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}")
    }

    fn list(&mut self, events: Range<usize>, first: Option<u64>) -> String {
        let is_flat = self.depth == DEEPEST;
        // LaTeX's own labels start from 1, and become letters in an inner list.
        let is_labelled = first.is_some_and(|first| first != 1 || self.depth > 0);
        let name = first.map_or("itemize", |_| "enumerate");
        self.nested(name, |this| {
            let items = this.parsed.elements(events).zip(first.unwrap_or(1)..);
            let items = items.map(|(item, number)| {
                let body = this.blocks(inside(&item));
                match (is_flat, first) {
                    (true, Some(_)) => format!("{number}.~{body}\n"),
                    (true, None) => format!("--~{body}\n"),
                    _ if is_labelled => format!(r"\item[{number}.] {body}"),
                    _ => format!(r"\item {body}"),
                }
            });
            Vec::from_iter(items).join("\n")
        })
    }

    fn table(&mut self, events: Range<usize>, alignments: &[Alignment]) -> String {
        let parsed = self.parsed;
        let mut rows = parsed.elements(events).map(|row| {
            let cells = parsed.elements(inside(&row));
            Vec::from_iter(cells.map(|cell| self.boxed(inside(&cell))))
        });
        let alignments = alignments.iter().map(|alignment| match alignment {
            Alignment::Center => 'c',
            Alignment::Right => 'r',
            Alignment::Left | Alignment::None => 'l',
        });
        let table = Table {
            alignments: alignments.collect(),
            header: rows.next().unwrap_or_default(),
            rows: rows.collect(),
        };
        table.latex() + &self.waiting_notes()
    }

    fn boxed(&mut self, events: Range<usize>) -> String {
        let was_boxed = std::mem::replace(&mut self.is_boxed, true);
        let latex = self.inline(events);
        self.is_boxed = was_boxed;
        latex.trim().into()
    }

    fn inline(&mut self, events: Range<usize>) -> String {
        let (parsed, mut out) = (self.parsed, String::new());
        let mut elements = parsed.elements(events).peekable();
        while let Some(element) = elements.next() {
            let latex = match &parsed.events[element.start] {
                Event::Text(mark) if let Some(fill) = parsed.fill(mark) => {
                    self.fill(fill, &mut out)
                }
                Event::Text(words) => {
                    // The parser cuts text at signs, even in the middle of a word.
                    let mut words = words.to_string();
                    while let Some(Event::Text(more)) =
                        elements.peek().map(|it| &parsed.events[it.start])
                        && parsed.fill(more).is_none()
                    {
                        words += more;
                        elements.next();
                    }
                    self.writer.push(&mut out, &words);
                    continue;
                }
                Event::Code(code) => text::code(&mut self.writer.escaper, code),
                Event::DisplayMath(tex) if !self.is_boxed => self.writer.displayed_formula(tex),
                Event::InlineMath(tex) | Event::DisplayMath(tex) => self.writer.inline_formula(tex),
                Event::SoftBreak | Event::HardBreak if self.is_boxed => " ".into(),
                Event::HardBreak if !out.trim().is_empty() => "\\\\\n".into(),
                Event::SoftBreak => "\n".into(),
                Event::FootnoteReference(label) => self.note_mark(label),
                Event::Start(tag) => self.styled(tag, inside(&element)),
                _ => continue,
            };
            out += &latex;
        }
        out
    }

    fn fill(&mut self, fill: &Fill, before: &mut String) -> String {
        match fill {
            Fill::Citation(works) => {
                if before.ends_with([' ', '\n']) && works[0].prefix.is_none() {
                    before.truncate(before.trim_end().len());
                    before.push('~');
                }
                self.writer.citation(works)
            }
            // Its label must still be somewhere, though no display can be.
            Fill::Equation(equation) if self.is_boxed => {
                let equation = text::wrapped(&self.writer.equation(equation));
                format!(r"\protect\parbox{{0.45\linewidth}}{{{equation}}}")
            }
            Fill::Equation(equation) => self.writer.equation(equation),
            Fill::EquationLink(link) => {
                let command = if link.has_brackets { "eqref" } else { "ref" };
                match self.writer.labels.get(&self.writer.page, &link.label) {
                    Some(target) => format!(r"\{command}{{{}}}", target.label),
                    None => self.writer.text(&link.text),
                }
            }
            Fill::NoValue(verdict) => format!(r"\textbf{{[value unknown: {verdict}]}}"),
            Fill::Block(_) | Fill::Value(_) | Fill::Link(_) => String::new(),
        }
    }

    fn styled(&mut self, tag: &Tag, events: Range<usize>) -> String {
        if let Tag::Image { dest_url, .. } = tag {
            let alt = plain(&self.parsed.events[events]);
            return self.writer.image(dest_url, &alt, self.is_boxed);
        }
        let words = match tag {
            Tag::Superscript | Tag::Subscript => self.boxed(events.clone()),
            _ => self.inline(events.clone()),
        };
        let command = match tag {
            Tag::Link {
                dest_url,
                link_type,
                ..
            } => return self.link(dest_url, *link_type, words, events),
            Tag::Strikethrough => return format!("{{[}}struck out: {words}]"),
            Tag::Strong => "textbf",
            Tag::Superscript => "textsuperscript",
            Tag::Subscript => "textsubscript",
            _ => "emph",
        };
        let notes = if self.is_boxed {
            String::new()
        } else {
            self.waiting_notes()
        };
        format!(r"\{command}{{{words}}}{notes}")
    }

    /// Paper cannot be clicked, so an address is printed too.
    fn link(&mut self, url: &str, kind: LinkType, words: String, events: Range<usize>) -> String {
        if let Some(Fill::Link(link)) = self.parsed.fill(url) {
            return self
                .writer
                .linked(words, link, self.parsed.is_bare_link(url));
        }
        let is_own_words = plain(&self.parsed.events[events]) == url || words.is_empty();
        match text::address(url) {
            _ if kind == LinkType::Email => format!(r"\texttt{{{words}}}"),
            None => words,
            Some(address) if is_own_words => format!(r"\url{{{address}}}"),
            Some(address) if self.is_boxed || self.is_in_note => {
                format!(r"{words} (\url{{{address}}})")
            }
            Some(address) => format!(r"{words}\footnote{{\url{{{address}}}}}"),
        }
    }

    fn note_label(&self, index: usize) -> Option<String> {
        let target = self
            .writer
            .labels
            .get(&self.writer.page, &format!("note {index}"));
        Some(target?.label.clone())
    }

    fn note_mark(&mut self, label: &str) -> String {
        let Some(index) = self.parsed.notes.get_index_of(&label.to_lowercase()) else {
            return String::new();
        };
        if !self.marked.insert(index) {
            let label = self.note_label(index).unwrap_or_default();
            return format!(r"\textsuperscript{{\ref{{{label}}}}}");
        }
        if self.is_boxed || self.is_in_note {
            self.waiting.push(index);
            return r"\protect\footnotemark{}".into();
        }
        format!(r"\footnote{{{}}}{}", self.note(index), self.waiting_notes())
    }

    fn note(&mut self, index: usize) -> String {
        let events = inside(&self.parsed.notes[index]);
        let was_in_note = std::mem::replace(&mut self.is_in_note, true);
        // A note may stand in the argument of a command that allows no blank line.
        let text = self.blocks(events).replace("\n\n", "\n\\endgraf\n");
        self.is_in_note = was_in_note;
        let label = self.note_label(index).map(|it| format!(r"\label{{{it}}}"));
        label.unwrap_or_default() + &text
    }

    /// The texts of the notes whose marks are set, and then of any that those mark.
    fn waiting_notes(&mut self) -> String {
        let mut out = String::new();
        while !self.waiting.is_empty() && !self.is_in_note {
            let waiting = std::mem::take(&mut self.waiting);
            let count = waiting.len();
            for (before, index) in waiting.into_iter().enumerate() {
                // The notes that these mark have moved the counter on meanwhile.
                let back = count - 1 - before + self.waiting.len();
                let number =
                    (back > 0).then(|| format!(r"\numexpr\value{{footnote}}-{back}\relax"));
                out += &format!("\\footnotetext{}{{{}}}", optional(number), self.note(index));
            }
        }
        out
    }
}
