//! A table about people, from CSV or a workbook.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Source};
use crate::{document, files};

const MOST_MEGABYTES: u64 = 64;
/// The usual ones come first, and win a tie.
const SEPARATORS: &[u8] = b",;\t|";
/// How far down the header is sought.
const MOST_TITLE_ROWS: usize = 30;

#[derive(Clone)]
pub struct Row {
    /// From 1.
    pub line: usize,
    /// As they were written.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

pub struct Table {
    source: std::sync::Arc<Source>,
    pub separator: u8,
    /// Whatever stood above it was a title.
    pub header: Option<Row>,
    /// None is blank.
    pub rows: Vec<Row>,
}

impl Table {
    /// `fitness` is how like a header a row is, or 0.
    pub fn read(path: &Path, fitness: impl Fn(&Row) -> usize) -> Result<Self, Diagnostic> {
        let bytes = files::read(path, MOST_MEGABYTES, "a table")?;
        Self::parse(&path.display().to_string(), &bytes, fitness)
    }

    /// The header is the fittest of the first rows of any sheet, with any separator. Without one,
    /// the table is the first sheet.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        fitness: impl Fn(&Row) -> usize,
    ) -> Result<Self, Diagnostic> {
        let sheets = document::sheets(bytes).map_err(|mistake| mistake.within(name))?;
        let mut best = (0, sheets.first().map_or("", String::as_str), None);
        for sheet in &sheets {
            for &separator in SEPARATORS {
                for row in rows(sheet, separator).take(MOST_TITLE_ROWS) {
                    if fitness(&row) > best.0 {
                        best = (fitness(&row), sheet, Some((separator, row)));
                    }
                }
            }
        }
        let (_, text, found) = best;
        let is_in_every_row =
            |separator: &u8| rows(text, *separator).all(|row| row.cells.len() > 1);
        let (separator, header) = match found {
            Some((separator, header)) => (separator, Some(header)),
            None => (
                SEPARATORS
                    .iter()
                    .copied()
                    .rev()
                    .find(is_in_every_row)
                    .unwrap_or(b','),
                None,
            ),
        };
        let first_line = header.as_ref().map_or(0, |header| header.line);
        let table = Self {
            source: Source::new(name, text),
            rows: rows(text, separator)
                .filter(|row| row.line > first_line)
                .collect(),
            separator,
            header,
        };
        // An open quote takes the rows after it into its cell, and those people would be lost.
        let mut rest = text;
        for row in table.header.iter().chain(&table.rows) {
            for cell in row.cells.iter().filter(|it| it.trim_end().contains('\n')) {
                let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
                (_, rest) = rest.split_once(&quoted).ok_or_else(|| {
                    table
                        .error(row, "a quote in this row is not closed")
                        .with_hint("close it, and write a quote within a cell twice")
                })?;
            }
        }
        Ok(table)
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn error(&self, row: &Row, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.source.line_span(row.line - 1))
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().map(move |record| {
        let record = record.expect("rows of any length are read from text in memory");
        // A record's place is that of the blank lines before it.
        let start = record
            .position()
            .expect("a record that was read has a place");
        let blank = text.as_bytes()[start.byte() as usize..].iter();
        Row {
            line: start.line() as usize + blank.take_while(|&&byte| byte == b'\n').count(),
            cells: record.iter().map(String::from).collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
}
