//! An author's HTML as the Markdown that comes nearest to it: its words, styles, links and images.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use crate::words::among;

/// Elements that start a line.
const LINES: &str = "p div li dt dd h1 h2 h3 h4 h5 h6 tr caption figcaption summary pre blockquote";
/// Elements whose contents are not words to read.
const UNREAD: &str = "script style template title svg iframe video audio canvas object";
/// Elements that lose their form or their all, which is worth a warning.
const UNSUPPORTED: &str = "table math svg iframe video audio canvas object embed";
const DEEPEST: usize = 16;

/// An event, and the offset in the Markdown where it starts.
pub type Placed<'a> = (Event<'a>, usize);

#[derive(Default)]
pub struct Converted<'a> {
    /// With no HTML, and with every start matched by an end.
    pub events: Vec<Placed<'a>>,
    /// The name and offset of each element that paper cannot show as the web does.
    pub unsupported: Vec<(String, usize)>,
    /// The elements that are open: each one's name, and how deep in Markdown's own it began.
    open: Vec<(String, TagEnd, usize)>,
    depth: usize,
    unread: Option<String>,
    /// Whether the line has words yet, in a block of HTML.
    has_words: bool,
}

pub fn convert<'a>(events: impl Iterator<Item = Placed<'a>>) -> Converted<'a> {
    let (mut page, mut block) = (Converted::default(), None::<(String, usize)>);
    for (event, at) in events {
        match (event, &mut block) {
            (Event::Start(Tag::HtmlBlock), _) => block = Some((String::new(), at)),
            (Event::Html(html) | Event::Text(html), Some((all, _))) => all.push_str(&html),
            (Event::End(TagEnd::HtmlBlock), _) => {
                let (html, at) = block.take().unwrap_or_default();
                page.markdown(Event::Start(Tag::Paragraph), at);
                page.has_words = false;
                page.html(&html, at);
                page.markdown(Event::End(TagEnd::Paragraph), at);
            }
            (Event::InlineHtml(html), _) => {
                page.has_words = true;
                page.html(&html, at);
            }
            (event, _) => page.markdown(event, at),
        }
    }
    page
}

impl<'a> Converted<'a> {
    fn markdown(&mut self, event: Event<'a>, at: usize) {
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => {
                self.close(self.open.partition_point(|it| it.2 < self.depth), at);
                (self.depth, self.unread) = (self.depth - 1, None);
            }
            _ if self.unread.is_some() => return,
            _ => {}
        }
        self.events.push((event, at));
    }

    fn close(&mut self, kept: usize, at: usize) {
        let closed = self.open.drain(kept..).rev();
        (self.events).extend(closed.map(|(_, end, _)| (Event::End(end), at)));
    }

    fn html(&mut self, html: &str, at: usize) {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match token {
                Token::EndTag(tag) => {
                    let name = String::from_utf8_lossy(&tag.name);
                    self.unread.take_if(|unread| *unread == name);
                    let mut open = self.open.iter();
                    if let Some(index) = open.rposition(|it| it.0 == name && it.2 == self.depth) {
                        self.close(index, at);
                    }
                }
                _ if self.unread.is_some() => {}
                Token::StartTag(tag) => self.start(&tag, at),
                Token::String(text) => {
                    let text = String::from_utf8_lossy(&text).into_owned();
                    self.has_words |= !text.trim().is_empty();
                    self.events.push((Event::Text(text.into()), at));
                }
                _ => {}
            }
        }
    }

    fn start(&mut self, tag: &StartTag<()>, at: usize) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map_or_else(String::new, |it| String::from_utf8_lossy(it).into_owned())
        };
        if among(UNSUPPORTED, &name) {
            self.unsupported.push((name.clone(), at));
        }
        if (name == "br" || among(LINES, &name)) && std::mem::take(&mut self.has_words) {
            self.events.push((Event::HardBreak, at));
        }
        let style = match name.as_str() {
            _ if among(UNREAD, &name) => {
                return self.unread = (!tag.self_closing).then_some(name);
            }
            "td" | "th" if self.has_words => {
                return self.events.push((Event::Text(" | ".into()), at));
            }
            "img" => {
                let image = Tag::Image {
                    link_type: LinkType::Inline,
                    dest_url: attribute("src").into(),
                    title: "".into(),
                    id: "".into(),
                };
                let alt = Event::Text(attribute("alt").into());
                self.has_words = true;
                let events = [Event::Start(image), alt, Event::End(TagEnd::Image)];
                return self.events.extend(events.map(|event| (event, at)));
            }
            "a" => Tag::Link {
                link_type: LinkType::Inline,
                dest_url: attribute("href").into(),
                title: "".into(),
                id: "".into(),
            },
            "b" | "strong" | "summary" | "h1" | "h2" | "h3" | "h4" => Tag::Strong,
            "i" | "em" | "cite" | "var" | "u" => Tag::Emphasis,
            "s" | "del" | "strike" => Tag::Strikethrough,
            "sub" => Tag::Subscript,
            "sup" => Tag::Superscript,
            _ => return,
        };
        if self.open.len() < DEEPEST {
            self.open.push((name, style.to_end(), self.depth));
            self.events.push((Event::Start(style), at));
        }
    }
}
