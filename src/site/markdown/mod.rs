//! A document as Markdown that renders on GitHub, with its pictures as SVG files.

mod blocks;

use super::link::{self, Link};
use super::model::{Document, NamedLink, Navigation};
use super::picture::Picture;
use super::splice::splice;
use crate::words;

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

/// Plain text as one line of Markdown that means only that text, wherever it stands.
pub fn escape(text: &str) -> String {
    let line = words::printable(&Vec::from_iter(text.split_whitespace()).join(" "));
    let mut escaped = String::with_capacity(line.len());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    for (at, letter) in line.char_indices() {
        let opens_block = match letter {
            '-' | '+' | '=' => at == 0,
            '.' | ')' => at == digits,
            _ => false,
        };
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            _ if opens_block || "\\`*_[]|#$~{}".contains(letter) => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::escape;

    #[test]
    fn escaped_text_reads_back_as_itself() {
        let letters: Vec<char> = "a1 \n!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~".chars().collect();
        let options = crate::book::markdown_options() | Options::ENABLE_STRIKETHROUGH;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let length = random.usize(1..9);
            let text: String = (0..length)
                .filter_map(|_| random.choice(&letters))
                .collect();
            let escaped = escape(&text);
            let read = Parser::new_ext(&escaped, options).map(|event| match event {
                Event::Text(text) => text.to_string(),
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => String::new(),
                other => panic!("{text:?} became {other:?}"),
            });
            let words: Vec<_> = text.split_whitespace().collect();
            assert_eq!(read.collect::<String>(), words.join(" "));
        }
    }
}
