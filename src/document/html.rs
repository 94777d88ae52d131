//! A web page, or the fragment of one that a form's editor makes of what was typed.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::Failure;
use super::layout::Layout;
use crate::words::among;

/// Elements that start a line, and within which a line of the source is only a space.
const PARAGRAPHS: &str = "p div li dt dd h1 h2 h3 h4 h5 h6 td th caption";
/// The other elements that start a line.
const BLOCKS: &str = "html body main section article header footer nav aside blockquote center figure \
    figcaption details summary form ul ol dl pre textarea table thead tbody tfoot tr";
const INLINE: &str =
    "a b i u em strong span font code tt kbd samp var mark small big sub sup ins colgroup";
const EMPTY: &str = "br hr img meta link col input wbr base source area embed";
/// What is not shown, or is struck out.
const LEFT_OUT: &str = "script style title template noscript svg annotation del s strike";
/// Browsers, too, stop nesting at about this depth.
const MOST_DEPTH: usize = 512;

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}

/// Programs and sums have angle brackets too, and must not lose what stands between them. So
/// markup either opens the text, or is all that its brackets hold.
pub fn is_html(text: &str) -> bool {
    if !text.contains('<') || !["</", "<br", "<BR"].iter().any(|sign| text.contains(sign)) {
        return false;
    }
    let (mut is_first, mut has_lines) = (text.trim_start().starts_with('<'), false);
    for token in tokens(text) {
        match token {
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                let kinds = [PARAGRAPHS, BLOCKS, INLINE, EMPTY, LEFT_OUT, "head"];
                let is_known = kinds.iter().any(|names| among(names, &name));
                if is_first || !is_known {
                    return is_known;
                }
                has_lines |= name == "br";
            }
            Token::EndTag(_) => (is_first, has_lines) = (false, true),
            Token::Error(error) if error.value == html5gum::Error::EofInTag => return false,
            _ => {}
        }
    }
    has_lines
}

pub fn read(text: &str) -> Result<String, Failure> {
    let mut page = Page::default();
    for token in tokens(text) {
        match token {
            Token::StartTag(tag) => page.open(&tag)?,
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name))?,
            Token::String(text) => page.text(&String::from_utf8_lossy(&text))?,
            _ => {}
        }
    }
    page.close_to(0)?;
    page.layout.finish()
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Spacing {
    /// Outside any paragraph, as in Markdown or in plain text with a few tags, lines are the writer's.
    #[default]
    Lines,
    Collapsed,
    Exact,
    LeftOut,
}

struct Element {
    name: String,
    spacing: Spacing,
    /// For a list, its next number. For a cell, the columns that it covers.
    count: usize,
}

#[derive(Default)]
struct Page {
    layout: Layout,
    open: Vec<Element>,
    is_after_space: bool,
}

impl Page {
    fn spacing(&self) -> Spacing {
        self.open.last().map(|it| it.spacing).unwrap_or_default()
    }

    fn text(&mut self, text: &str) -> Result<(), Failure> {
        match self.spacing() {
            Spacing::LeftOut => Ok(()),
            Spacing::Exact => self.layout.write(text),
            Spacing::Lines if self.layout.is_at_line_start() => match text.trim_ascii() {
                "" => Ok(()),
                // A tag has ended the line already.
                _ => self.layout.write(text.strip_prefix('\n').unwrap_or(text)),
            },
            Spacing::Lines => self.layout.write(text),
            Spacing::Collapsed => {
                for (index, word) in text.split(|it: char| it.is_ascii_whitespace()).enumerate() {
                    self.is_after_space |= index > 0;
                    if !word.is_empty() {
                        let is_apart = self.is_after_space && !self.layout.is_at_line_start();
                        self.layout.repeat(" ", is_apart.into())?;
                        self.layout.write(word)?;
                        self.is_after_space = false;
                    }
                }
                Ok(())
            }
        }
    }

    fn open(&mut self, tag: &StartTag<()>) -> Result<(), Failure> {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let attribute = |name: &str| {
            Some(String::from_utf8_lossy(
                tag.attributes.get(name.as_bytes())?,
            ))
        };
        // These need no end tag.
        match &*name {
            "td" | "th" => ["td", "th"].iter().try_for_each(|cell| self.close(cell))?,
            "tr" => ["td", "th", "tr"]
                .iter()
                .try_for_each(|part| self.close(part))?,
            "p" | "li" if self.open.last().is_some_and(|it| it.name == name) => {
                self.close(&name)?
            }
            _ => {}
        }
        let style = attribute("style").unwrap_or_default().replace(' ', "");
        let is_hidden = among(LEFT_OUT, &name)
            || attribute("hidden").is_some()
            || ["display:none", "line-through"]
                .iter()
                .any(|it| style.contains(it));
        let spacing = match self.spacing() {
            _ if is_hidden => Spacing::LeftOut,
            kept @ (Spacing::LeftOut | Spacing::Exact) => kept,
            _ if among("pre textarea", &name) || style.contains("white-space:pre") => {
                Spacing::Exact
            }
            _ if among(PARAGRAPHS, &name) => Spacing::Collapsed,
            inherited => inherited,
        };
        if spacing != Spacing::LeftOut {
            self.start(&name)?;
        }
        let number = |name| attribute(name)?.trim().parse::<u16>().ok().map(usize::from);
        let count = number("colspan").or(number("start")).unwrap_or(1);
        if among(EMPTY, &name)
            || (tag.self_closing && !among(BLOCKS, &name) && !among(PARAGRAPHS, &name))
        {
            return Ok(());
        }
        if self.open.len() == MOST_DEPTH {
            return Err(format!("it is nested more than {MOST_DEPTH} deep").into());
        }
        self.open.push(Element {
            name,
            spacing,
            count,
        });
        Ok(())
    }

    fn start(&mut self, name: &str) -> Result<(), Failure> {
        if among(PARAGRAPHS, name) || among(BLOCKS, name) {
            self.layout.end_line();
        }
        match name {
            "br" | "hr" => self.layout.write("\n"),
            // Otherwise 10³ would be 103.
            "sup" => self.layout.write("^"),
            "table" => self.layout.start_table(),
            "li" => match self.open.last_mut().filter(|list| list.name == "ol") {
                Some(list) => {
                    list.count += 1;
                    self.layout.label(list.count - 1)
                }
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// An end tag closes whatever was left open within its element, but reaches out of no table.
    fn close(&mut self, name: &str) -> Result<(), Failure> {
        let found = (self.open.iter()).rposition(|it| it.name == name || it.name == "table");
        match found {
            Some(depth) if self.open[depth].name == name => self.close_to(depth),
            _ => Ok(()),
        }
    }

    fn close_to(&mut self, depth: usize) -> Result<(), Failure> {
        for element in self.open.split_off(depth).into_iter().rev() {
            match &*element.name {
                _ if element.spacing == Spacing::LeftOut => {}
                "td" | "th" => {
                    self.layout.end_cell(1)?;
                    self.layout.skip_cells(element.count.saturating_sub(1));
                }
                "caption" => self.layout.end_caption()?,
                "tr" => self.layout.end_row(1)?,
                "table" => self.layout.end_table()?,
                "pre" => {
                    self.layout.end_line();
                    self.layout.write("\n")?;
                }
                name if among(PARAGRAPHS, name) || among(BLOCKS, name) => self.layout.end_line(),
                _ => {}
            }
        }
        Ok(())
    }
}
