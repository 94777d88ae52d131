//! Word's `.docx`: the body, as it reads with every change accepted.

use std::collections::HashMap;
use std::mem::take;

use super::Failure;
use super::layout::Layout;
use super::package::{Attributes, Next, Node, Package};

/// Word for the web uses the second name.
pub fn main_part(package: &Package) -> Option<&'static str> {
    let names = ["word/document.xml", "word/document2.xml"];
    names.into_iter().find(|name| package.has(name))
}

pub fn read(package: &mut Package, part: &str) -> Result<String, Failure> {
    let mut body = Body {
        lists: Lists::read(package)?,
        ..Body::default()
    };
    package.walk(part, |node| body.visit(node))?;
    body.layout.finish()
}

/// Word turns a typed `1.` into a list, and those numbers say which part an answer is for.
#[derive(Default)]
struct Lists {
    /// The next number at the top level of each numbered list.
    next: HashMap<String, usize>,
    /// The list that a paragraph's style puts it in.
    of_style: HashMap<String, String>,
}

impl Lists {
    fn read(package: &mut Package) -> Result<Self, Failure> {
        let (mut lists, mut id) = (Self::default(), String::new());
        let (mut firsts, mut styles, mut first) = (HashMap::new(), HashMap::new(), 1);
        package.walk("word/numbering.xml", |node| {
            let Node::Open(name, tag) = node else {
                return Ok(Next::Enter);
            };
            let value = tag.get("val").unwrap_or_default();
            match name {
                "abstractNum" => (id, first) = (tag.get("abstractNumId").unwrap_or_default(), 1),
                "num" => id = tag.get("numId").unwrap_or_default(),
                "lvl" | "lvlOverride" if tag.number("ilvl") != Some(0) => return Ok(Next::Skip),
                "start" => first = tag.number("val").unwrap_or(1),
                "numFmt" if !matches!(&*value, "bullet" | "none") => {
                    firsts.insert(id.clone(), first);
                }
                "pStyle" => _ = styles.insert(id.clone(), value),
                "abstractNumId" => {
                    (lists.next).extend(firsts.get(&value).map(|&first| (id.clone(), first)));
                    (lists.of_style).extend(styles.remove(&value).map(|style| (style, id.clone())));
                }
                "startOverride" => {
                    if let Some(next) = lists.next.get_mut(&id) {
                        *next = tag.number("val").unwrap_or(1);
                    }
                }
                _ => {}
            }
            Ok(Next::Enter)
        })?;
        Ok(lists)
    }
}

#[derive(Default)]
struct Body {
    layout: Layout,
    lists: Lists,
    /// The list of the open paragraph.
    list: Option<String>,
    is_sublist: bool,
    is_in_text: bool,
    is_in_row_properties: bool,
    is_in_paragraph_properties: bool,
    is_run_struck: bool,
    is_run_raised: bool,
    is_paragraph_end_deleted: bool,
    is_row_deleted: bool,
    /// How many more columns the open cell covers.
    covered: usize,
}

impl Body {
    fn visit(&mut self, node: Node) -> Result<Next, Failure> {
        match node {
            Node::Open(name, tag) => return self.open(name, tag),
            Node::Close(name) => self.close(name)?,
            Node::Text(text) if self.is_in_text && !self.is_run_struck => {
                // Otherwise 10³ would be 103.
                self.layout
                    .repeat("^", take(&mut self.is_run_raised).into())?;
                self.layout.write(text)?;
            }
            Node::Text(_) => {}
        }
        Ok(Next::Enter)
    }

    fn open(&mut self, name: &str, tag: Attributes) -> Result<Next, Failure> {
        let value = || tag.get("val").unwrap_or_default();
        match name {
            "del" | "moveFrom" => {
                self.is_row_deleted |= self.is_in_row_properties;
                self.is_paragraph_end_deleted |= self.is_in_paragraph_properties;
                return Ok(Next::Skip);
            }
            // A second copy of a text box, tab stops, and formatting that has been changed.
            "Fallback" | "tabs" | "pPrChange" | "rPrChange" | "tcPrChange" | "trPrChange" => {
                return Ok(Next::Skip);
            }
            "p" | "r" => (self.is_run_struck, self.is_run_raised) = (false, false),
            "t" => self.is_in_text = true,
            "strike" | "dstrike" | "vanish" => {
                self.is_run_struck |= !matches!(&*value(), "0" | "false" | "off");
            }
            "vertAlign" => self.is_run_raised = value() == "superscript",
            "tab" => self.layout.write("\t")?,
            "br" | "cr" => self.layout.write("\n")?,
            "txbxContent" => self.layout.end_line(),
            "noBreakHyphen" => self.layout.write("-")?,
            "sym" => self.layout.write(" ")?,
            "sup" => self.layout.write("^")?,
            "den" => self.layout.write("/")?,
            "pPr" => self.is_in_paragraph_properties = true,
            "pStyle" => self.list = self.lists.of_style.get(&value()).cloned(),
            "numId" => self.list = Some(value()),
            "ilvl" => self.is_sublist = value() != "0",
            "tbl" => self.layout.start_table()?,
            "trPr" => self.is_in_row_properties = true,
            "gridBefore" => self.layout.skip_cells(tag.number("val").unwrap_or(0)),
            "gridSpan" => self.covered = tag.number("val").unwrap_or(1).saturating_sub(1),
            _ => {}
        }
        Ok(Next::Enter)
    }

    fn close(&mut self, name: &str) -> Result<(), Failure> {
        match name {
            "t" => self.is_in_text = false,
            "pPr" => {
                self.is_in_paragraph_properties = false;
                let is_numbered = !take(&mut self.is_sublist) && !self.is_paragraph_end_deleted;
                let list = self.list.take().filter(|_| is_numbered);
                if let Some(next) = list.and_then(|list| self.lists.next.get_mut(&list)) {
                    self.layout.label(*next)?;
                    *next += 1;
                }
            }
            "p" if take(&mut self.is_paragraph_end_deleted) => {}
            "p" => self.layout.write("\n")?,
            "trPr" => self.is_in_row_properties = false,
            "tc" => {
                self.layout.end_cell(1)?;
                self.layout.skip_cells(take(&mut self.covered));
            }
            "tr" if take(&mut self.is_row_deleted) => self.layout.discard_row(),
            "tr" => self.layout.end_row(1)?,
            "tbl" => self.layout.end_table()?,
            _ => {}
        }
        Ok(())
    }
}
