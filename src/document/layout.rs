//! Paragraphs and tables set out as plain text, for every format alike.

use std::mem::take;

use super::Failure;

/// The limit on a document once it is unpacked.
pub const MOST_MEGABYTES: u64 = 512;
/// The limit on text that a few bytes of markup can call for, by repeating a cell or a space.
const MOST_TEXT_MEGABYTES: u64 = 64;
const MOST_NESTED_TABLES: usize = 32;
/// No spreadsheet is wider.
const MOST_COLUMNS: usize = 1 << 14;
/// A longer gap says nothing more.
const MOST_BLANK_ROWS: usize = 3;
/// What it takes to hold a row, apart from its text.
const ROW_BYTES: usize = size_of::<(String, usize)>();
/// No cell can hold it.
pub const SHEET_END: char = '\u{ffff}';

pub fn within_limit(bytes: u64, megabytes: u64) -> Result<(), Failure> {
    match bytes > megabytes * 1_000_000 {
        true => Err(format!("unpacked, it is past the limit of {megabytes} MB").into()),
        false => Ok(()),
    }
}

/// Text that is being set out.
pub struct Layout {
    /// Of the open cell, or of the document if no table is open.
    text: String,
    tables: Vec<Table>,
    is_after_label: bool,
    written: u64,
    megabytes: u64,
    /// Tables are set out as CSV, with [`SHEET_END`] between them.
    is_csv: bool,
}

#[derive(Default)]
struct Table {
    /// What stands before `rows`.
    before: String,
    /// The rows since the last gap, and the number of cells in each.
    rows: Vec<(String, usize)>,
    cells: Vec<String>,
    /// Cells that count only if another follows them in their row.
    skipped: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self::within(MOST_TEXT_MEGABYTES)
    }
}

impl Layout {
    pub fn within(megabytes: u64) -> Self {
        Self {
            text: String::new(),
            tables: Vec::new(),
            is_after_label: false,
            written: 0,
            megabytes,
            is_csv: false,
        }
    }

    pub fn csv() -> Self {
        Self {
            is_csv: true,
            ..Self::default()
        }
    }

    /// Counts bytes before they are made.
    fn spend(&mut self, bytes: usize, times: usize) -> Result<(), Failure> {
        self.written = (self.written).saturating_add((bytes as u64).saturating_mul(times as u64));
        within_limit(self.written, self.megabytes)
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        self.repeat(text, 1)
    }

    pub fn repeat(&mut self, text: &str, times: usize) -> Result<(), Failure> {
        self.spend(text.len(), times)?;
        self.is_after_label &= text.is_empty() || times == 0;
        self.text.extend(std::iter::repeat_n(text, times));
        Ok(())
    }

    pub fn is_at_line_start(&self) -> bool {
        self.is_after_label || self.text.is_empty() || self.text.ends_with('\n')
    }

    /// Writes the number of an item in a list, which stays on the line of its first paragraph.
    pub fn label(&mut self, number: usize) -> Result<(), Failure> {
        self.write(&format!("{number}. "))?;
        self.is_after_label = true;
        Ok(())
    }

    /// Ends the line, if one is begun.
    pub fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.text.push('\n');
        }
    }

    pub fn start_table(&mut self) -> Result<(), Failure> {
        if self.tables.len() == MOST_NESTED_TABLES {
            return Err(
                format!("its tables are nested more than {MOST_NESTED_TABLES} deep").into(),
            );
        }
        self.is_after_label = false;
        self.end_line();
        let mut before = take(&mut self.text);
        if !before.is_empty() {
            before.push(if self.is_csv { SHEET_END } else { '\n' });
        }
        self.tables.push(Table {
            before,
            ..Table::default()
        });
        Ok(())
    }

    pub fn skip_cells(&mut self, count: usize) {
        if let Some(table) = self.tables.last_mut() {
            table.skipped = table.skipped.saturating_add(count).min(MOST_COLUMNS);
        }
    }

    /// Makes a cell of what was written since the last. A spreadsheet fills its width with one
    /// empty cell that is repeated, which is no part of the answer.
    pub fn end_cell(&mut self, times: usize) -> Result<(), Failure> {
        let Some(skipped) = self.tables.last().map(|table| table.skipped) else {
            return Ok(());
        };
        let text = take(&mut self.text);
        let cell = match text.trim() {
            // The indent of a first line is part of a grid.
            cell if cell.contains('\n') => text.trim_end().trim_start_matches('\n').into(),
            cell => cell.replace('\t', " "),
        };
        if cell.is_empty() && times != 1 {
            self.skip_cells(times);
            return Ok(());
        }
        self.spend(cell.len() + 1, times)?;
        self.spend(1, skipped)?;
        let table = self.tables.last_mut().expect("a table is open");
        if table.cells.len() + skipped + times > 2 * MOST_COLUMNS {
            return Err("a table in it has too many columns".into());
        }
        (table.cells).resize(table.cells.len() + take(&mut table.skipped), String::new());
        table.cells.extend(std::iter::repeat_n(cell, times));
        Ok(())
    }

    /// Sets what was written since the last cell apart from the rows.
    pub fn end_caption(&mut self) -> Result<(), Failure> {
        let caption = take(&mut self.text) + "\n\n";
        self.gap(&caption)
    }

    pub fn discard_row(&mut self) {
        if let Some(table) = self.tables.last_mut() {
            (table.cells, table.skipped) = (Vec::new(), 0);
        }
    }

    pub fn end_row(&mut self, times: usize) -> Result<(), Failure> {
        let Some(table) = self.tables.last_mut() else {
            return Ok(());
        };
        let cells = take(&mut table.cells);
        table.skipped = 0;
        let most_breaks = cells.iter().map(|cell| cell.matches('\n').count()).max();
        match most_breaks {
            None => self.gap(&"\n".repeat(times.min(MOST_BLANK_ROWS))),
            Some(_) if self.is_csv => {
                let quoted = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
                let row = Vec::from_iter(cells.iter().map(quoted)).join(",") + "\n";
                self.spend(row.len(), times)?;
                self.gap(&row.repeat(times))
            }
            // Such a table only frames its cells, as the box for an answer on a worksheet does.
            Some(breaks) if breaks > 1 || (breaks == 1 && cells.len() <= 2) => {
                let text = cells.join("\n\n") + "\n\n";
                self.spend(text.len(), times)?;
                self.gap(&text.repeat(times))
            }
            Some(_) => {
                let row = cells.join("\t").replace('\n', " ");
                self.spend(row.len() + ROW_BYTES, times)?;
                let table = self.tables.last_mut().expect("a table is open");
                (table.rows).extend(std::iter::repeat_n((row, cells.len()), times));
                Ok(())
            }
        }
    }

    /// Writes out the rows so far, all as wide as the widest, and then something that is no row.
    fn gap(&mut self, text: &str) -> Result<(), Failure> {
        let Some(mut table) = self.tables.pop() else {
            return Ok(());
        };
        let width = table.rows.iter().map(|&(_, cells)| cells).max();
        for (row, cells) in take(&mut table.rows) {
            let missing = width.unwrap_or(cells) - cells;
            self.spend(1, missing)?;
            table.before.extend([&row, &"\t".repeat(missing), "\n"]);
        }
        table.before += text;
        self.tables.push(table);
        Ok(())
    }

    pub fn end_table(&mut self) -> Result<(), Failure> {
        if (self.tables.last()).is_some_and(|table| !table.cells.is_empty()) {
            self.end_row(1)?;
        }
        self.gap("\n")?;
        if let Some(table) = self.tables.pop() {
            self.text = table.before + &self.text;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<String, Failure> {
        while !self.tables.is_empty() {
            self.end_table()?;
        }
        Ok(self.text)
    }
}
