//! A document as Markdown that renders on GitHub, with its pictures as SVG files.

mod blocks;

use super::escape::escape;
use super::link::{self, Link};
use super::model::{Document, NamedLink, Navigation};
use super::picture::Picture;
use super::splice::splice;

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
        parts.push(format!("# {}", escape(&document.title)));
    }
    parts.extend(document.subtitle.as_deref().map(italic));
    if let Some(prose) = &document.prose {
        // The fence may have touched a paragraph, so blank lines keep the block apart.
        let text = splice(&prose.source.text, &prose.fills, "md", |block, _| {
            format!("\n{}\n", writer.block(block))
        });
        parts.push(text.replace("\r\n", "\n").trim_end().into());
    }
    parts.extend(document.blocks.iter().map(|block| writer.block(block)));
    parts.extend(["---".into(), footer(&document.navigation)]);
    Page {
        text: paragraphs(parts) + "\n",
        pictures: writer.pictures,
    }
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
    let links = previous.chain(navigation.sections.iter().map(entry));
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
    linked(&escape(&entry.title), &entry.link)
}

fn italic(text: &str) -> String {
    emphasised(text, "*")
}

fn bold(text: &str) -> String {
    emphasised(text, "**")
}

fn emphasised(text: &str, stars: &str) -> String {
    match escape(text) {
        text if text.is_empty() => text,
        text => format!("{stars}{text}{stars}"),
    }
}
