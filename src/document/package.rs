//! The zip archive of XML parts that an office program saves.

use std::io::{BufReader, Cursor, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Failure;
use super::layout::{MOST_MEGABYTES, within_limit};

const MOST_DEPTH: usize = 1000;

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// What is met in a part. Names have no prefix, and an empty element opens and closes.
pub enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// Whether the contents of an element, and its end, are wanted.
#[derive(PartialEq)]
pub enum Next {
    Enter,
    Skip,
}

#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let mut all = self.0.attributes();
        let mut all = all.with_checks(false).map_while(Result::ok);
        let found = all.find(|it| it.key.local_name().into_inner() == name)?;
        Some(found.value.into_owned())
    }

    pub fn number(self, name: &str) -> Option<usize> {
        self.get(name)?.parse::<u32>().ok()?.try_into().ok()
    }
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Failure> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let mut unpacked = 0u64;
        for part in 0..archive.len() {
            unpacked = unpacked.saturating_add(archive.by_index_raw(part)?.size());
        }
        within_limit(unpacked, MOST_MEGABYTES)?;
        Ok(Self(archive))
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.index_for_name(part).is_some()
    }

    pub fn starts_with(&mut self, part: &str, start: &str) -> bool {
        let mut found = vec![0; start.len()];
        (self.0.by_name(part)).is_ok_and(|mut part| part.read_exact(&mut found).is_ok())
            && found == start.as_bytes()
    }

    /// Streams a part, so that neither its size nor its depth costs memory. One that is absent is empty.
    pub fn walk(
        &mut self,
        part: &str,
        mut visit: impl FnMut(Node) -> Result<Next, Failure>,
    ) -> Result<(), Failure> {
        if !self.has(part) {
            return Ok(());
        }
        let mut reader = Reader::from_reader(BufReader::new(self.0.by_name(part)?));
        reader.config_mut().expand_empty_elements = true;
        let (mut buffer, mut depth, mut skipped_at) = (Vec::new(), 0, None);
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Start(_) if depth == MOST_DEPTH => {
                    return Err(format!("it is nested more than {MOST_DEPTH} deep").into());
                }
                Event::Start(tag) => {
                    depth += 1;
                    let node = Node::Open(tag.local_name().into_inner(), Attributes(&tag));
                    if skipped_at.is_none() && visit(node)? == Next::Skip {
                        skipped_at = Some(depth);
                    }
                }
                Event::End(tag) => {
                    if skipped_at.is_none() {
                        visit(Node::Close(tag.local_name().into_inner()))?;
                    }
                    skipped_at.take_if(|at| *at == depth);
                    depth -= 1;
                }
                Event::Eof if depth == 0 => return Ok(()),
                Event::Eof => return Err("it is cut off".into()),
                _ if skipped_at.is_some() => {}
                Event::Text(text) => _ = visit(Node::Text(&text))?,
                Event::CData(text) => _ = visit(Node::Text(&text))?,
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", &*name);
                    visit(Node::Text(&quick_xml::escape::unescape(&reference)?))?;
                }
                _ => {}
            }
        }
    }
}
