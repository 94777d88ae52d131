//! Excel's `.xlsx` and `.xls`.

use std::io::{Cursor, Read};
use std::panic::{UnwindSafe, catch_unwind};

use calamine::{Data, Reader, Xls, Xlsx, XlsxError};

use super::Failure;
use super::layout::{Layout, MOST_MEGABYTES, within_limit};

/// The record of `.xls` that names a sheet, and those of cells, which open with a row and a column.
const SHEET_RECORD: u16 = 0x85;
const CELL_RECORDS: [u16; 8] = [0x06, 0xbd, 0xd6, 0xfd, 0x203, 0x204, 0x205, 0x27e];

pub fn xlsx(bytes: &[u8], layout: Layout) -> Result<String, Failure> {
    guarded(|| xlsx_sheets(bytes, layout))
}

/// The library panics on some damaged files, and one of them must not stop a class being marked.
fn guarded(read: impl FnOnce() -> Result<String, Failure> + UnwindSafe) -> Result<String, Failure> {
    catch_unwind(read).unwrap_or_else(|_| Err("it is damaged".into()))
}

/// Cells are streamed, since a sheet with one far cell would fill the memory as a rectangle.
fn xlsx_sheets(bytes: &[u8], mut layout: Layout) -> Result<String, Failure> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let mut sheet = Sheet::start(&mut layout)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, col) = cell.get_position();
            sheet.put(row as usize, col as usize, &cell.get_value().clone().into())?;
        }
        layout.end_table()?;
    }
    layout.finish()
}

/// The records of an `.xls` file, if that is what the bytes are.
pub fn xls_records(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let name = ["Workbook", "Book"]
        .into_iter()
        .find(|name| file.is_stream(name))?;
    let mut records = Vec::new();
    let mut stream = file.open_stream(name).ok()?.take(bytes.len() as u64);
    stream.read_to_end(&mut records).ok().map(|_| records)
}

pub fn xls(bytes: &[u8], records: &[u8], layout: Layout) -> Result<String, Failure> {
    let memory = most_cells(records).saturating_mul(2 * size_of::<Data>() as u64);
    within_limit(memory, MOST_MEGABYTES)?;
    guarded(|| xls_sheets(bytes, layout))
}

fn xls_sheets(bytes: &[u8], mut layout: Layout) -> Result<String, Failure> {
    let mut workbook = Xls::new(Cursor::new(bytes))?;
    for name in workbook.sheet_names() {
        let mut sheet = Sheet::start(&mut layout)?;
        for (row, col, value) in workbook.worksheet_range(&name)?.used_cells() {
            sheet.put(row, col, value)?;
        }
        layout.end_table()?;
    }
    layout.finish()
}

/// A bound on the rectangles that the library lays out, and copies, for an `.xls` file.
fn most_cells(mut records: &[u8]) -> u64 {
    let (mut sheets, mut rows, mut cols) = (0, 0, 0);
    let number = |bytes: &[u8], at| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    while let (Some(kind), Some(length)) = (number(records, 0), number(records, 2)) {
        sheets += u64::from(kind == SHEET_RECORD);
        if CELL_RECORDS.contains(&kind) {
            rows = rows.max(number(records, 4).map_or(0, u64::from) + 1);
            // One record may hold a run of cells, in six bytes each.
            cols = cols.max(number(records, 6).map_or(0, u64::from) + 1 + u64::from(length) / 6);
        }
        records = records.get(4 + usize::from(length)..).unwrap_or_default();
    }
    sheets * rows * cols
}

/// A table whose cells come in reading order, each with its place.
struct Sheet<'a> {
    layout: &'a mut Layout,
    row: usize,
    next_col: usize,
}

impl<'a> Sheet<'a> {
    fn start(layout: &'a mut Layout) -> Result<Self, Failure> {
        layout.start_table()?;
        Ok(Self {
            layout,
            row: 0,
            next_col: 0,
        })
    }

    fn put(&mut self, row: usize, col: usize, value: &Data) -> Result<(), Failure> {
        if row != self.row {
            self.layout.end_row(1)?;
            if let gap @ 1.. = row.abs_diff(self.row) - 1 {
                self.layout.end_row(gap)?;
            }
            (self.row, self.next_col) = (row, 0);
        }
        self.layout.skip_cells(col.saturating_sub(self.next_col));
        self.next_col = col + 1;
        self.layout.write(&value.to_string())?;
        self.layout.end_cell(1)
    }
}
