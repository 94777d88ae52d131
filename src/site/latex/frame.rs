//! The document round the text: its preamble, title, chapters and bibliography.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use pulldown_cmark::Event;

use super::labels::{Labels, Names};
use super::language::{self, ENGLISH, Language};
use super::measure::width;
use super::parsed::{Heading, Parsed};
use super::prose::{self, ProseWriter};
use super::text::bookmark;
use super::writer::{Place, Writer};
use crate::diagnostic::Diagnostic;
use crate::site::model::{Document, PageBlock, Reference};
use crate::site::plan::{FRONT, SitePlan};

/// The look of the paper, which a journal's class would replace. The text needs only the style file.
const LAYOUT: &str = r"\usepackage[textwidth=410pt, textheight=660pt, centering]{geometry}
\usepackage{lmodern}
\usepackage{microtype}
\usepackage[font=small, labelfont=bf, labelsep=period, skip=6pt]{caption}";
const RUNNING_HEADS: &str = r"\usepackage{fancyhdr}
\pagestyle{fancy}
\fancyhf{}
\fancyhead[L]{\small\itshape\nouppercase{\leftmark}}
\fancyhead[R]{\small\thepage}
\renewcommand{\headrulewidth}{0pt}
\setlength{\headheight}{14pt}";
/// Longer than this, in digits, the authors need more than one line.
const LONGEST_AUTHOR: f64 = 55.0;

/// One of the author's pages.
pub struct Page<'a> {
    document: &'a Document,
    prose: Option<Parsed<'a>>,
    summary: Option<Parsed<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            prose: (document.prose.as_ref()).map(|it| Parsed::new(it, document)),
            summary: (document.summary.as_ref()).map(|it| Parsed::new(it, document)),
        }
    }

    /// What follows its prose, less the list of write-ups and its heading.
    fn blocks(&self) -> &'a [PageBlock] {
        match &self.document.blocks[..] {
            [blocks @ .., _, PageBlock::Contents(_)] => blocks,
            blocks => blocks,
        }
    }

    fn has_text(&self) -> bool {
        let has_prose = |it: &Parsed| {
            it.elements(0..it.events.len())
                .any(|at| !it.is_set_apart(&at))
        };
        !self.blocks().is_empty() || self.prose.as_ref().is_some_and(has_prose)
    }
}

pub struct Frame<'a> {
    plan: &'a SitePlan<'a>,
    /// The front page, if there is one, is the first.
    pages: Vec<Page<'a>>,
    /// By key, in the order in which they are first cited.
    references: IndexMap<&'a str, &'a Reference>,
}

impl<'a> Frame<'a> {
    pub fn new(plan: &'a SitePlan<'a>, pages: Vec<Page<'a>>) -> Self {
        let entries = pages
            .iter()
            .flat_map(Page::blocks)
            .flat_map(|block| match block {
                PageBlock::References(references) => &references.entries[..],
                _ => &[],
            });
        let references = entries.map(|it| (it.key.as_str(), it)).collect();
        Self {
            plan,
            pages,
            references,
        }
    }

    pub fn is_book(&self) -> bool {
        self.pages.len() > 1
    }

    /// The page whose title, author and abstract are those of the whole.
    fn first(&self) -> Option<&Page<'a>> {
        (self.pages.first()).filter(|it| !self.is_book() || it.document.name == FRONT)
    }

    fn is_chapter(&self, page: &Page) -> bool {
        self.is_book() && page.document.name != FRONT
    }

    fn has_section_numbers(&self, page: &Page) -> bool {
        (self.is_chapter(page) || !self.is_book()) && !page.prose.iter().any(prose::has_own_numbers)
    }

    pub fn add_labels(&self, labels: &mut Labels) {
        for page in &self.pages {
            let name = &page.document.name;
            if self.is_chapter(page) {
                labels.add(name, "", &format!("chapter:{name}"), Some("Chapter"));
            } else if self.is_book() && page.has_text() {
                labels.add(name, "", "introduction", None);
            }
            (page.document.all_blocks()).for_each(|block| labels.add_block(name, block));
            for label in page.document.labels() {
                labels.add(name, label, label, None);
            }
            let Some(parsed) = &page.prose else {
                continue;
            };
            for Heading { ids, depth } in parsed.headings.values() {
                let is_numbered = self.has_section_numbers(page) && *depth < 2;
                let noun = is_numbered.then_some("Section");
                let target = labels.add(name, &ids[0], &format!("section:{}", ids[0]), noun);
                for id in &ids[1..] {
                    labels.alias(name, id, target.clone());
                }
            }
            let mut marks = HashSet::new();
            for event in &parsed.events {
                if let Event::FootnoteReference(label) = event
                    && let Some(index) = parsed.notes.get_index_of(&label.to_lowercase())
                    && !marks.insert(index)
                {
                    labels.add(
                        name,
                        &format!("note {index}"),
                        &format!("note:{label}"),
                        None,
                    );
                }
            }
        }
    }

    pub fn write(&self, writer: &mut Writer, appendix: impl FnOnce(&mut Writer)) {
        let mut names = Names::default();
        let keys = self
            .references
            .keys()
            .map(|&key| (key.into(), names.take(key, ":._")));
        writer.keys = keys.collect();
        let main = self.preamble(writer);
        let mut current = main;
        writer.is_english = main == ENGLISH;
        if self.first().is_none() {
            let title = writer.words(self.plan.title);
            self.title_page(writer, None, &title);
            self.contents(writer);
        }
        for page in &self.pages {
            switch_language(
                writer,
                &mut current,
                Language::of(&page.document.lang).unwrap_or(main),
            );
            self.page(writer, page);
        }
        switch_language(writer, &mut current, main);
        appendix(writer);
        writer.place = Place::default();
        self.bibliography(writer);
        writer.add(r"\end{document}");
    }

    /// It gives the language of the whole.
    fn preamble(&self, writer: &mut Writer) -> Language {
        let tag = match self.first() {
            Some(page) if !self.is_book() => &page.document.lang,
            _ => self.plan.book.lang.as_deref().unwrap_or("en"),
        };
        let tags = BTreeSet::from_iter(self.pages.iter().map(|it| &*it.document.lang).chain([tag]));
        for tag in tags.iter().filter(|tag| Language::of(tag).is_none()) {
            let message = format!("the paper has no headings in the language `{tag}`");
            let hint = "they are in English; docs/paper.md lists the languages";
            writer
                .warnings
                .push(Diagnostic::warning(message).with_hint(hint));
        }
        let main = Language::of(tag).unwrap_or(ENGLISH);
        let languages = BTreeSet::from_iter(tags.into_iter().filter_map(Language::of));
        let mut lines = vec![match self.is_book() {
            true => r"\documentclass[11pt, a4paper, oneside]{book}".to_owned(),
            false => r"\documentclass[11pt, a4paper]{article}".to_owned(),
        }];
        lines.push(LAYOUT.into());
        lines.extend(language::preamble(main, languages));
        lines.extend(self.is_book().then(|| RUNNING_HEADS.into()));
        let author = self.first().and_then(|it| it.document.author.as_deref());
        lines.extend([
            r"\usepackage{tourbook}".into(),
            format!(
                "\\hypersetup{{hidelinks, bookmarksnumbered, hypertexnames=false, pdflang={{{tag}}},\n  pdftitle={{{}}}, pdfauthor={{{}}}}}",
                bookmark(self.title()),
                bookmark(author.unwrap_or_default())
            ),
            r"\frenchspacing".into(),
            r"\clubpenalty=9999 \widowpenalty=9999".into(),
        ]);
        writer.add(&lines.join("\n"));
        main
    }

    fn title(&self) -> &str {
        match self.first() {
            Some(page) => &page.document.title,
            None => self.plan.title,
        }
    }

    fn title_page(&self, writer: &mut Writer, document: Option<&Document>, title: &str) {
        let mut text = |it: Option<&String>| it.map_or_else(String::new, |it| writer.text(it));
        let mut author = text(document.and_then(|it| it.author.as_ref()));
        let date = text(document.and_then(|it| it.date.as_ref()));
        if width(&author) > LONGEST_AUTHOR {
            author = format!(r"\parbox{{0.9\linewidth}}{{\centering {author}}}");
        }
        let size = if self.is_book() { r"\Huge " } else { "" };
        writer.add(&format!(
            "\\title{{{size}{title}}}\n\\author{{{author}}}\n\\date{{{date}}}"
        ));
        let front = if self.is_book() {
            "\\frontmatter\n"
        } else {
            ""
        };
        writer.add(&format!("\\begin{{document}}\n{front}\\maketitle"));
    }

    fn contents(&self, writer: &mut Writer) {
        if self.is_book() {
            writer.add("\\tableofcontents\n\\mainmatter");
        }
    }

    fn page(&self, writer: &mut Writer, page: &Page) {
        let document = page.document;
        (writer.page, writer.place, writer.floats) = (document.name.clone(), Place::default(), 0);
        let stated = writer.words(&document.title);
        match &page.prose {
            Some(parsed) => {
                let mut prose = ProseWriter::new(writer, parsed, self.has_section_numbers(page));
                let title = parsed.title.as_ref().map(|it| prose.apart(it));
                let subtitle = parsed.subtitle.as_ref().map(|it| prose.apart(it));
                let title = title.filter(|it| !it.is_empty()).unwrap_or(stated);
                self.opening(prose.writer, page, title, subtitle);
                prose.write();
            }
            None => self.opening(writer, page, stated, None),
        }
        writer.place = Place::default();
        let mut rest = page.blocks();
        while let Some(first) = rest.first() {
            let figures = rest.iter().take(2).map_while(|block| match block {
                PageBlock::Figure(figure) => Some(&**figure),
                _ => None,
            });
            // With no text to float past, a figure stays under its heading.
            let (latex, taken) = match &Vec::from_iter(figures)[..] {
                [] => (writer.block(first, "H"), 1),
                figures => writer.float(figures, "H"),
            };
            writer.add(&latex);
            rest = &rest[taken..];
        }
    }

    /// All that comes before a page's text.
    fn opening(&self, writer: &mut Writer, page: &Page, title: String, subtitle: Option<String>) {
        let document = page.document;
        if !self.is_chapter(page) {
            let subtitle = subtitle.map(|it| format!("\\\\[1.5ex]\n  \\large {it}"));
            self.title_page(
                writer,
                Some(document),
                &(title + &subtitle.unwrap_or_default()),
            );
            self.summary(writer, page);
            self.contents(writer);
            if self.is_book() && page.has_text() {
                let title = if writer.is_english {
                    "Introduction"
                } else {
                    r"\prefacename"
                };
                let label = writer.label(Some(""));
                writer.add(&format!(
                    "\\chapter*{{{title}}}{label}\n\\addcontentsline{{toc}}{{chapter}}{{{title}}}\n\\markboth{{{title}}}{{}}"
                ));
            }
            return;
        }
        let heading = writer.heading("chapter", title, &document.title);
        writer.add(&(heading + &writer.label(Some(""))));
        let credit = [&document.author, &document.date].into_iter().flatten();
        let credit = Vec::from_iter(credit.map(|it| writer.text(it))).join(", ");
        let lines = Vec::from_iter(
            subtitle
                .into_iter()
                .chain((!credit.is_empty()).then_some(credit)),
        );
        if !lines.is_empty() {
            writer.add(&format!(
                "\\begin{{flushleft}}\\large\n{}\n\\end{{flushleft}}",
                lines.join("\\\\[1ex]\n")
            ));
        }
        self.summary(writer, page);
    }

    fn summary(&self, writer: &mut Writer, page: &Page) {
        if let Some(parsed) = &page.summary {
            let (begin, end) = match self.is_book() {
                true => (r"\begin{quote}\small", r"\end{quote}"),
                false => (r"\begin{abstract}\noindent", r"\end{abstract}"),
            };
            let body = ProseWriter::new(writer, parsed, false).whole();
            writer.add(&format!("{begin}\n{body}\n{end}"));
        }
    }

    fn bibliography(&self, writer: &mut Writer) {
        if self.references.is_empty() {
            return;
        }
        let items = Vec::from_iter(self.references.values().map(|it| writer.reference(it)));
        let widest = "9".repeat(items.len().to_string().len());
        let listed = match self.is_book() {
            true => "\\addcontentsline{toc}{chapter}{\\bibname}\n",
            false => "",
        };
        let items = items.join("\n\n");
        writer.add(&format!(
            "\\begin{{thebibliography}}{{{widest}}}\\small\n{listed}\n{items}\n\n\\end{{thebibliography}}"
        ));
    }
}

fn switch_language(writer: &mut Writer, current: &mut Language, language: Language) {
    writer.is_english = language == ENGLISH;
    if std::mem::replace(current, language) != language {
        let name = language.name;
        writer.add(&format!("\\clearpage\n\\selectlanguage{{{name}}}"));
    }
}
