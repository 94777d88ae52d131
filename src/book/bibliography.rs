//! The works in a book's `.bib` files. Only those that a page cites become part of the book.

use std::collections::HashMap;
use std::sync::Arc;

use biblatex::{
    Chunk, ChunksExt, ChunksRef, Entry, EntryType, ParseError, ParseErrorKind, Person,
    RawBibliography, RawChunk, Spanned,
};
use indexmap::IndexMap;

use super::log::Log;
use super::sources::Sources;
use super::{Origin, folder};
use crate::diagnostic::{Source, Span};
use crate::words;

/// The commands that the parser leaves in a field, and that only mark up their argument.
const MARKUP: &str = "url emph textit textbf textsc texttt textrm mbox enquote em it bf sc relax";

/// An entry of a `.bib` file. All but its addresses are [text with formulas](super::inline).
#[derive(Debug)]
pub struct Work {
    pub key: String,
    /// With given names first. The last may be `others`.
    pub authors: Vec<String>,
    pub editors: Vec<String>,
    pub title: Option<String>,
    /// Whether it is a book or the like, and not a part of something.
    pub is_whole: bool,
    pub journal: Option<String>,
    /// The book that it is a part of.
    pub book: Option<String>,
    pub series: Option<String>,
    /// `Technical report`, or the like.
    pub kind: Option<String>,
    pub edition: Option<String>,
    pub volume: Option<String>,
    pub number: Option<String>,
    pub chapter: Option<String>,
    pub pages: Option<String>,
    /// How, by whom and where it was published.
    pub imprint: Vec<String>,
    pub year: Option<String>,
    pub note: Option<String>,
    pub doi: Option<String>,
    pub arxiv: Option<String>,
    pub url: Option<String>,
}

#[derive(Default)]
pub struct Bibliography {
    works: IndexMap<String, Arc<Work>>,
    /// A file could not be read, so an unknown key is no further mistake.
    is_incomplete: bool,
}

impl Bibliography {
    pub fn read(files: &[(String, Origin)], sources: &Sources, log: &Log) -> Self {
        let mut all = Self::default();
        for (typed, place) in files {
            let read = sources.claim(place, typed).and_then(|(_, path)| {
                let source = folder::decode(&path, folder::MOST_MEGABYTES, "a bibliography", log);
                let source = source.map_err(|error| log.push(error.at(place.span())));
                entries(&source.ok()?, log)
            });
            all.is_incomplete |= read.is_none();
            for entry in read.into_iter().flatten() {
                let work = || Arc::new(work(&entry));
                all.works.entry(entry.key.clone()).or_insert_with(work);
            }
        }
        all
    }

    /// A key in another letter case finds its work too, as in BibTeX.
    pub fn find(&self, key: &str, span: &Span, log: &Log) -> Option<Arc<Work>> {
        let alike = || (self.works.values()).find(|it| it.key.eq_ignore_ascii_case(key));
        let work = self.works.get(key).or_else(alike);
        if work.is_none() && !self.is_incomplete {
            let keys = self.works.keys().filter(|_| !log.is_flooded());
            let hint = words::did_you_mean(key, keys.map(String::as_str)).unwrap_or_else(|| {
                format!("add it to the .bib file; to link to an item write `[](@{key})`, and for plain brackets `\\[`")
            });
            let message = format!("the bibliography has no entry `{key}`");
            log.error(span.clone(), message, hint);
        }
        work.cloned()
    }
}

fn entries(source: &Arc<Source>, log: &Log) -> Option<biblatex::Bibliography> {
    let refuse = |error: ParseError| {
        let hint = match error.kind {
            ParseErrorKind::DuplicateKey(_) => "give each entry a key of its own",
            ParseErrorKind::UnknownAbbreviation(_) => {
                "put the value in braces, or define it with `@string`"
            }
            _ => {
                "an entry reads `@book{key, title = {Words}, year = 1991}`; look for a missing comma, brace or `$` here or just above"
            }
        };
        let text = &source.text;
        // What runs to the end of the file was opened in the last entry that could be read.
        let at = match error.span.start >= text.trim_end().len() {
            true => text.trim_end().len().saturating_sub(1),
            false => error.span.start,
        };
        let at = text.floor_char_boundary(at);
        let message = format!("this bibliography cannot be read: {}", error.kind);
        log.error(source.span(at..at), message.replace('"', "`"), hint);
    };
    let raw = RawBibliography::parse(&source.text).map_err(refuse).ok()?;
    if let Some(name) = circular(&raw) {
        let message = format!("`{}` is defined by way of itself", name.v);
        let hint = "follow its `@string`, `crossref` or `xdata`, and break the circle";
        log.error(source.span(name.span.clone()), message, hint);
        return None;
    }
    biblatex::Bibliography::from_raw(raw).map_err(refuse).ok()
}

/// An abbreviation or entry that the parser would follow until the stack ran out.
fn circular<'a>(raw: &'a RawBibliography) -> Option<&'a Spanned<&'a str>> {
    const MOST_STEPS: usize = 200;
    let strings = raw.abbreviations.iter().map(|pair| {
        let used = pair.value.v.iter().filter_map(|chunk| match chunk.v {
            RawChunk::Abbreviation(name) => Some(name),
            RawChunk::Normal(_) => None,
        });
        (&pair.key, Vec::from_iter(used))
    });
    let entries = raw.entries.iter().map(|entry| {
        let parents = (entry.v.fields.iter())
            .filter(|it| ["crossref", "xdata"].contains(&&*it.key.v.to_lowercase()))
            .flat_map(|it| &it.value.v)
            .flat_map(|chunk| match chunk.v {
                RawChunk::Abbreviation(keys) | RawChunk::Normal(keys) => keys.split(','),
            });
        (&entry.v.key, Vec::from_iter(parents.map(str::trim)))
    });
    let endless = |definitions: Vec<(&'a Spanned<&'a str>, Vec<&str>)>| {
        let uses: HashMap<_, _> = definitions.iter().map(|(it, uses)| (it.v, uses)).collect();
        definitions.iter().map(|(name, _)| *name).find(|name| {
            let mut waiting = vec![name.v];
            (0..MOST_STEPS).all(|_| {
                let next = waiting.pop();
                waiting.extend(
                    next.and_then(|it| uses.get(it))
                        .into_iter()
                        .copied()
                        .flatten(),
                );
                next.is_some()
            })
        })
    };
    endless(strings.collect()).or_else(|| endless(entries.collect()))
}

fn work(entry: &Entry) -> Work {
    let chunks = |names: &str| names.split(' ').find_map(|name| entry.get(name));
    let field = |names| chunks(names).map(text).filter(|it| !it.is_empty());
    let address = |name| {
        let typed = chunks(name)?.format_verbatim();
        Some(typed.trim().replace('–', "--").replace(r"\_", "_")).filter(|it| !it.is_empty())
    };
    let people = |name| {
        // BibTeX takes the word between names in either letter case.
        let mut list = chunks(name).unwrap_or_default().to_vec();
        for chunk in &mut list {
            if let Chunk::Normal(text) = &mut chunk.v {
                *text = text.replace(" AND ", " and ");
            }
        }
        let people = list.parse::<Vec<Person>>().unwrap_or_default();
        let names = people.iter().map(|it| {
            let name = [&*it.given_name, &it.prefix, &it.name, &it.suffix].join(" ");
            text(&[Spanned::detached(Chunk::Normal(name))])
        });
        Vec::from_iter(names.filter(|it| !it.is_empty()))
    };
    let kind = match entry.entry_type {
        EntryType::TechReport | EntryType::Report => Some("Technical report"),
        EntryType::PhdThesis => Some("PhD thesis"),
        EntryType::MastersThesis => Some("Master’s thesis"),
        _ => None,
    };
    let (journal, book) = (field("journal journaltitle"), field("booktitle"));
    let is_whole = matches!(
        entry.entry_type.to_bibtex(),
        EntryType::Book
            | EntryType::InBook
            | EntryType::Proceedings
            | EntryType::Manual
            | EntryType::PhdThesis
    );
    let title = field("title");
    let book = book.filter(|it| Some(it) != title.as_ref());
    let imprint = [
        "howpublished",
        "publisher institution school organization",
        "address location",
    ];
    let archive = field("archiveprefix eprinttype").unwrap_or_default();
    Work {
        key: entry.key.clone(),
        authors: people("author"),
        editors: people("editor"),
        title: Vec::from_iter(title.into_iter().chain(field("subtitle")))
            .into_iter()
            .reduce(|title, subtitle| format!("{title}: {subtitle}")),
        is_whole: is_whole && book.is_none(),
        journal,
        book,
        series: field("series"),
        kind: field("type").or(kind.map(String::from)),
        edition: field("edition"),
        volume: field("volume"),
        number: field("number issue"),
        chapter: field("chapter"),
        pages: field("pages").map(|it| it.replace('-', "–").replace(" – ", "–")),
        imprint: imprint.into_iter().filter_map(field).collect(),
        year: field("year").or_else(|| Some(field("date")?.split('-').next()?.into())),
        note: field("note addendum"),
        doi: address("doi"),
        arxiv: address("eprint").filter(|_| archive.eq_ignore_ascii_case("arxiv")),
        url: address("url"),
    }
}

/// A field as it would be typeset. The parser has already made its accents and dashes.
fn text(chunks: ChunksRef) -> String {
    let pieces = chunks.iter().map(|chunk| match &chunk.v {
        Chunk::Math(tex) => format!("${}$", tex.trim()),
        Chunk::Normal(text) | Chunk::Verbatim(text) => without_markup(text).replace('$', r"\$"),
    });
    let text = String::from_iter(pieces);
    Vec::from_iter(text.split_ascii_whitespace()).join(" ")
}

fn without_markup(text: &str) -> String {
    let text = text.replace(r"\ldots", "…");
    let mut parts = text.split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_alphabetic).count());
        // The parser drops the space after a command, so the next word may have run into it.
        let mut known = MARKUP.split(' ');
        match (
            known.find(|it| name.starts_with(it)),
            rest.strip_prefix('{'),
        ) {
            (_, Some(link)) if name == "href" => {
                plain += link.split_once('}').unwrap_or_default().1
            }
            (_, Some(argument)) => plain += &argument.replacen('}', "", 1),
            (Some(command), None) => plain += &part[command.len()..],
            (None, None) => plain += part,
        }
    }
    if plain.contains("://") {
        return plain;
    }
    let signs = [("``", "“"), ("''", "”"), ("'", "’"), ("~", "\u{a0}")];
    (signs.iter()).fold(plain, |text, (typed, set)| text.replace(typed, set))
}
