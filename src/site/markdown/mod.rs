//! A document as Markdown that renders on GitHub, with its pictures as SVG files.

mod blocks;

use pulldown_cmark::{Event, Parser, Tag};

use super::escape::{escape, with_maths};
use super::headings::Headings;
use super::link::{self, Link};
use super::model::{Document, NamedLink, Navigation};
use super::outline::{element, end_of_opening};
use super::picture::Picture;
use super::splice::splice;
use crate::book::markdown_options;

pub struct Page {
    pub text: String,
    /// Each file's path from the root, and its SVG.
    pub pictures: Vec<(String, String)>,
}

/// Writes the blocks of one page, and collects their pictures.
struct Writer<'a> {
    page: &'a str,
    picture_folder: &'a str,
    pictures: Vec<(String, String)>,
}

pub fn page(document: &Document, picture_folder: &str) -> Page {
    let mut writer = Writer {
        page: &document.name,
        picture_folder,
        pictures: Vec::new(),
    };
    let mut parts = Vec::new();
    if !(document.prose.as_ref()).is_some_and(|prose| prose.has_title) {
        parts.push(format!("# {}", with_maths(&document.title)));
    }
    parts.extend(document.subtitle.as_deref().map(italic));
    if let Some(prose) = &document.prose {
        // The fence may have touched a paragraph, so blank lines keep the block apart.
        let mut text = splice(&prose.source.text, &prose.fills, "md", |block, _| {
            format!("\n{}\n", writer.block(block))
        });
        let front = front_matter(document);
        match end_of_opening(&text).filter(|_| prose.has_title && !front.is_empty()) {
            Some(at) => text.insert_str(at, &format!("\n\n{front}\n")),
            None => parts.push(front),
        }
        parts.push(with_anchors(
            text.replace("\r\n", "\n").trim_end(),
            document,
        ));
    }
    parts.extend(document.blocks.iter().map(|block| writer.block(block)));
    parts.extend(["---".into(), footer(&document.navigation)]);
    Page {
        text: paragraphs(parts) + "\n",
        pictures: writer.pictures,
    }
}

fn front_matter(document: &Document) -> String {
    let credit = [&document.author, &document.date].into_iter().flatten();
    let summary = document.summary.iter().map(|it| {
        let text = splice(&it.source.text, &it.fills, "md", |_, _| String::new());
        text.trim().to_owned()
    });
    paragraphs(vec![
        Vec::from_iter(credit.map(|it| escape(it))).join(" · "),
        blocks::quoted(summary.collect()),
    ])
}

/// Gives headings those of their names in the HTML that GitHub would not, so that no link is dead.
fn with_anchors(markdown: &str, document: &Document) -> String {
    let parser = Parser::new_ext(markdown, markdown_options());
    let (events, ranges): (Vec<_>, Vec<_>) = parser.into_offset_iter().unzip();
    let (mut headings, mut text, mut copied) = (Headings::of(document), String::new(), 0);
    for (start, event) in events.iter().enumerate() {
        if let Event::Start(Tag::Heading { .. }) = event {
            let heading = element(&events, start);
            let (end_of_words, is_empty) = (ranges[heading.end - 2].end, heading.len() == 2);
            let anchors = headings.name(&events[heading]);
            for name in anchors.unknown_to_github().filter(|_| !is_empty) {
                text += &markdown[std::mem::replace(&mut copied, end_of_words)..end_of_words];
                text += &format!(r#"<a id="{name}"></a>"#);
            }
        }
    }
    text + &markdown[copied..]
}

impl Writer<'_> {
    fn image(&mut self, picture: &Picture) -> String {
        let file = format!("{}/{}.svg", self.picture_folder, picture.name);
        let address = link::relative(self.page, &file);
        self.pictures.push((file, picture.svg_file()));
        format!("![{}]({address})", escape(&picture.alt))
    }
}

fn footer(navigation: &Navigation) -> String {
    let previous = (navigation.previous.iter()).map(|it| format!("← {}", entry(it)));
    let next = (navigation.next.iter()).map(|it| format!("{} →", entry(it)));
    let sections = navigation.sections.iter().filter(|it| !it.needs_scripts);
    let links = previous.chain(sections.map(entry));
    Vec::from_iter(links.chain(next)).join(" · ")
}

fn paragraphs(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn linked(markdown: &str, link: &Link) -> String {
    format!("[{markdown}]({})", link.url("md"))
}

fn entry(entry: &NamedLink) -> String {
    linked(&with_maths(&entry.title), &entry.link)
}

fn italic(text: &str) -> String {
    emphasised(text, "*")
}

fn bold(text: &str) -> String {
    emphasised(text, "**")
}

fn emphasised(text: &str, stars: &str) -> String {
    match with_maths(text) {
        text if text.is_empty() => text,
        text => format!("{stars}{text}{stars}"),
    }
}
