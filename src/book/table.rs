//! A table of tours, one to a row, as a spreadsheet saves it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};

use super::log::Log;
use super::members::{MOST_TOURS, Member, too_many};
use super::origin::Document;
use super::tours::DESCRIBING_KEYS;
use super::{Origin, folder};
use crate::diagnostic::Diagnostic;
use crate::scope::BOARD_KEYS;
use crate::words;

const MOST_MEGABYTES: u64 = 512;
const COLUMNS: [&str; 3] = ["id moves grid file", BOARD_KEYS, DESCRIBING_KEYS];
/// The usual ones come first, and win a tie.
const SEPARATORS: &[u8] = b",;\t| ^~#&/";
/// How far down the header is sought with each separator.
const MOST_TITLE_ROWS: usize = 1000;
const HEADER_HINT: &str = "above the tours, put a row of names such as `id,board,moves`";

struct Row {
    cells: StringRecord,
    range: Range<usize>,
    /// Such a quote takes the rows after it into its cell.
    has_open_quote: bool,
}

struct Table<'a> {
    document: Arc<Document>,
    log: &'a Log,
}

/// The tours of the table at `path`, which is `file` in the book.
pub fn read(file: String, path: &Path, log: &Log) -> Option<Vec<Member>> {
    let source = folder::decode(path, MOST_MEGABYTES, "a table", log);
    let source = source.map_err(|error| log.push(error)).ok()?;
    let document = Arc::new(Document {
        file,
        source: source.clone(),
    });
    let table = Table { document, log };
    let check_quotes = |row: &Row| {
        if row.has_open_quote {
            let start = row.range.start;
            let line = source.text[start..].find('\n').unwrap_or_default();
            let hint = "close it, and write a quote within a cell twice";
            log.error(
                source.span(start..start + line),
                "a quote in this row is not closed",
                hint,
            );
        }
    };
    // Whatever stands above the names of the columns is a title.
    let rows = rows(&source.text, separator(&source.text));
    let mut rows = rows.inspect(check_quotes).skip_while(|row| !is_header(row));
    let Some(header) = rows.next() else {
        log.error(
            source.span(0..0),
            "this table has no column `id`",
            HEADER_HINT,
        );
        return None;
    };
    let keys = table.keys(&header)?;
    let rows = Vec::from_iter(rows.take(MOST_TOURS + 1));
    if rows.is_empty() {
        let warning = Diagnostic::warning("this table has a header, but no tours");
        let hint = "give each tour a row under the header";
        log.push(warning.at(source.span(header.range)).with_hint(hint));
    }
    if let Some(extra) = rows.get(MOST_TOURS) {
        log.refuse(source.span(extra.range.clone()), too_many());
        return None;
    }
    Some(
        rows.iter()
            .filter_map(|row| table.member(row, &keys))
            .collect(),
    )
}

fn known_keys() -> impl Iterator<Item = &'static str> + Clone {
    COLUMNS.iter().flat_map(|group| group.split(' '))
}

fn key_of(name: &str) -> Option<&'static str> {
    known_keys().find(|key| key.eq_ignore_ascii_case(name))
}

fn is_header(row: &Row) -> bool {
    row.cells.iter().any(|cell| cell.eq_ignore_ascii_case("id"))
}

/// The separator that gives a header with the most keys. The cells below are no guide, since moves
/// and notes hold more commas than the table has separators.
fn separator(text: &str) -> u8 {
    let keys = |separator: &u8| {
        let header = rows(text, *separator).take(MOST_TITLE_ROWS).find(is_header);
        header.map(|header| header.cells.iter().filter_map(key_of).count())
    };
    let best = SEPARATORS.iter().copied().rev().max_by_key(keys);
    best.expect("there are separators")
}

/// A data frame writes whole numbers as `1999.0` once their column has a blank.
fn whole_year(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((year, "0" | "00")) if year.parse::<i32>().is_ok() => year,
        _ => cell,
    }
}

/// The rows that are not blank.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut records = reader.into_records();
    let rows = std::iter::from_fn(move || {
        let start = records.reader().position().byte() as usize;
        let mut cells = records
            .next()?
            .expect("rows of any length are read from text in memory");
        let end = records.reader().position().byte() as usize;
        let written = text[start..end].trim_start_matches('\n');
        let start = end - written.len();
        let range = start..start + written.trim_end().len();
        let is_quoted =
            |cell: &str| written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let has_open_quote = (cells.iter()).any(|cell| cell.contains('\n') && !is_quoted(cell));
        cells.trim();
        Some(Row {
            cells,
            range,
            has_open_quote,
        })
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

impl Table<'_> {
    /// The place of a cell, or of its row if quoting has changed it.
    fn place(&self, row: &Row, cell: &str, from: usize) -> Range<usize> {
        let rest = self.document.source.text.get(from..row.range.end);
        let start = rest.and_then(|rest| rest.find(cell)).map(|at| from + at);
        start.map_or(row.range.clone(), |start| start..start + cell.len())
    }

    /// The key of each column that has one.
    fn keys(&self, header: &Row) -> Option<Vec<Option<&'static str>>> {
        let mut keys = Vec::new();
        for name in &header.cells {
            let span = || (self.document.source).span(self.place(header, name, header.range.start));
            let key = key_of(name);
            if key.is_some() && keys.contains(&key) {
                self.log.error(
                    span(),
                    format!("the column `{name}` is given twice"),
                    "keep one",
                );
                return None;
            }
            if key.is_none() && !name.is_empty() {
                let message =
                    format!("the column `{name}` is not a key of a tour, so it is not read");
                let warning = Diagnostic::warning(message).at(span());
                self.log
                    .push(warning.with_hint(words::choices(name, known_keys())));
            }
            keys.push(key);
        }
        if !keys
            .iter()
            .flatten()
            .any(|key| ["moves", "grid", "file"].contains(key))
        {
            let span = self.document.source.span(header.range.clone());
            self.log.error(
                span,
                "this table has no column `moves`, `grid` or `file`",
                HEADER_HINT,
            );
            return None;
        }
        Some(keys)
    }

    fn member(&self, row: &Row, keys: &[Option<&'static str>]) -> Option<Member> {
        let refuse = |message: &str, hint: &str| {
            self.log
                .error(self.document.source.span(row.range.clone()), message, hint);
            None
        };
        if row
            .cells
            .iter()
            .skip(keys.len())
            .any(|cell| !cell.is_empty())
        {
            let hint = "put a cell in double quotes if it holds the separator";
            return refuse("this row has more cells than the table has columns", hint);
        }
        let (mut id, mut entries, mut from) = (None, Vec::new(), row.range.start);
        for (key, cell) in keys
            .iter()
            .zip(&row.cells)
            .filter(|(_, cell)| !cell.is_empty())
        {
            let range = self.place(row, cell, from);
            if range != row.range {
                from = range.end;
            }
            match *key {
                Some("id") => id = Some((cell.to_owned(), self.document.source.span(range))),
                Some("year") => entries.push(("year", whole_year(cell).to_owned(), range)),
                Some(key) => entries.push((key, cell.to_owned(), range)),
                None => {}
            }
        }
        let Some((id, span)) = id else {
            return refuse(
                "this row has no `id`",
                "give each tour an id, such as `first-try`",
            );
        };
        let definition = Origin::map(self.document.clone(), row.range.clone(), entries);
        Some(Member {
            id,
            span,
            definition,
            name: None,
        })
    }
}
