//! OpenDocument's `.odt` and `.ods`, which share their paragraphs and tables.
//!
//! A spreadsheet is streamed like a text, because a library that lays out its repeated rows and
//! columns first needs gigabytes for a file of one kilobyte.

use std::collections::{HashMap, HashSet};

use super::Failure;
use super::layout::Layout;
use super::package::{Attributes, Next, Node, Package};

pub fn is_text_or_spreadsheet(package: &mut Package) -> bool {
    ["text", "spreadsheet"].iter().any(|kind| {
        package.starts_with(
            "mimetype",
            &format!("application/vnd.oasis.opendocument.{kind}"),
        )
    })
}

pub fn read(package: &mut Package, layout: Layout) -> Result<String, Failure> {
    let mut content = Content {
        layout,
        ..Content::default()
    };
    package.walk("styles.xml", |node| content.visit(node))?;
    package.walk("content.xml", |node| content.visit(node))?;
    content.layout.finish()
}

#[derive(Default)]
struct Content {
    layout: Layout,
    /// The style that is being defined.
    style: String,
    struck_styles: HashSet<String>,
    raised_styles: HashSet<String>,
    /// For each style of numbered list, its first number and its next.
    numbers: HashMap<String, (usize, usize)>,
    /// The style of each open list.
    lists: Vec<String>,
    open_paragraphs: usize,
    /// How often each open row and cell is repeated.
    repeats: Vec<usize>,
}

impl Content {
    fn visit(&mut self, node: Node) -> Result<Next, Failure> {
        match node {
            Node::Open(name, tag) => return self.open(name, tag),
            Node::Close(name) => self.close(name)?,
            Node::Text(text) if self.open_paragraphs > 0 => {
                self.layout.write(&text.replace('\n', " "))?;
            }
            Node::Text(_) => {}
        }
        Ok(Next::Enter)
    }

    fn open(&mut self, name: &str, tag: Attributes) -> Result<Next, Failure> {
        let style = || tag.get("style-name").unwrap_or_default();
        match name {
            "tracked-changes"
            | "annotation"
            | "note"
            | "master-styles"
            | "number"
            | "title"
            | "desc"
            | "binary-data"
            | "shapes"
            | "content-validations" => return Ok(Next::Skip),
            "p" | "h" | "span" if self.struck_styles.contains(&style()) => return Ok(Next::Skip),
            // Otherwise 10³ would be 103.
            "span" if self.raised_styles.contains(&style()) => self.layout.write("^")?,
            "p" | "h" => self.open_paragraphs += 1,
            "s" => self.layout.repeat(" ", tag.number("c").unwrap_or(1))?,
            "tab" => self.layout.write("\t")?,
            "line-break" => self.layout.write("\n")?,
            "text-box" => self.layout.end_line(),
            "list" => {
                let continues = tag.get("continue-list").is_some()
                    || tag.get("continue-numbering").is_some_and(|it| it == "true");
                if let Some((first, next)) = self.numbers.get_mut(&style())
                    && self.lists.is_empty()
                    && !continues
                {
                    *next = *first;
                }
                self.lists.push(style());
            }
            "list-item" => {
                if let [list] = &self.lists[..]
                    && let Some((_, next)) = self.numbers.get_mut(list)
                {
                    let number = tag.number("start-value").unwrap_or(*next);
                    self.layout.label(number)?;
                    *next = number + 1;
                }
            }
            "table" => self.layout.start_table()?,
            "table-row" => (self.repeats).push(tag.number("number-rows-repeated").unwrap_or(1)),
            "table-cell" | "covered-table-cell" => {
                let times = tag.number("number-columns-repeated").unwrap_or(1);
                // The text of a number depends on its format and on the writer's language.
                if let Some(value) = tag.get("value").and_then(|it| it.parse::<f64>().ok()) {
                    self.layout.write(&value.to_string())?;
                    self.layout.end_cell(times)?;
                    return Ok(Next::Skip);
                }
                self.repeats.push(times);
            }
            _ => self.define(name, tag),
        }
        Ok(Next::Enter)
    }

    fn define(&mut self, name: &str, tag: Attributes) {
        let is = |name, test: fn(&str) -> bool| tag.get(name).is_some_and(|value| test(&value));
        match name {
            "style" | "list-style" => self.style = tag.get("name").unwrap_or_default(),
            "text-properties" if !self.style.is_empty() => {
                if is("text-line-through-style", |line| line != "none") {
                    self.struck_styles.insert(self.style.clone());
                }
                if is("text-position", |rise| {
                    !rise.starts_with(['0', '-']) && !rise.starts_with("sub")
                }) {
                    self.raised_styles.insert(self.style.clone());
                }
            }
            "list-level-style-number" if tag.number("level") == Some(1) => {
                let first = tag.number("start-value").unwrap_or(1);
                self.numbers.insert(self.style.clone(), (first, first));
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) -> Result<(), Failure> {
        match name {
            "style" | "list-style" => self.style.clear(),
            "p" | "h" => {
                self.open_paragraphs -= 1;
                self.layout.write("\n")?;
            }
            "list" => _ = self.lists.pop(),
            "table-cell" | "covered-table-cell" => {
                self.layout.end_cell(self.repeats.pop().unwrap_or(1))?;
            }
            "table-row" => self.layout.end_row(self.repeats.pop().unwrap_or(1))?,
            "table" => self.layout.end_table()?,
            _ => {}
        }
        Ok(())
    }
}
