//! The bytes of an answer as text.

use std::borrow::Cow;
use std::io::{self, Cursor};

use calamine::{Data, Reader, Xlsx};
use zip::ZipArchive;

use crate::files::MOST_MEGABYTES;
use crate::mistake::Mistake;
use crate::notation::lines::{lines, plain};

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// Text, or a workbook as tab-separated rows. Bytes that are not text become mere surroundings.
pub fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    if !bytes.starts_with(ZIP_SIGNATURE) {
        return Ok(tidied(encoding_rs::UTF_8.decode(bytes).0));
    }
    workbook(bytes).map_err(|error| {
        Mistake::new(format!("this is not a workbook that can be read: {error}"))
            .with_hint("save it as .xlsx, CSV or plain text")
    })
}

/// Text with one kind of line ending, no colour codes, and the usual letters and digits.
fn tidied(text: Cow<str>) -> String {
    if text.is_ascii() && !text.contains('\r') && !text.contains('\u{1b}') {
        return text.into_owned();
    }
    lines(&text)
        .flat_map(|line| [plain(line), "\n".into()])
        .collect()
}

/// Cells are streamed, since a sheet with one far cell would fill the memory as a rectangle.
fn workbook(bytes: &[u8]) -> Result<String, calamine::XlsxError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = 0u64;
    for part in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(part)?.size());
    }
    within_limit(unpacked)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut text = String::new();
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells?,
        };
        let (mut row, mut col) = (0, 0);
        while let Some(cell) = cells.next_cell()? {
            let (at_row, at_col) = cell.get_position();
            if at_row != row {
                text += &"\n".repeat(at_row.abs_diff(row).min(3) as usize);
                (row, col) = (at_row, 0);
            }
            text += &"\t".repeat(at_col.saturating_sub(col).min(1 << 14) as usize);
            col = at_col;
            text += &Data::from(cell.get_value().clone()).to_string();
            within_limit(text.len() as u64)?;
        }
        text += "\n\n\n\n";
    }
    Ok(text)
}

fn within_limit(bytes: u64) -> io::Result<()> {
    match bytes > MOST_MEGABYTES * 1_000_000 {
        true => Err(io::Error::other(format!(
            "it is past the limit of {MOST_MEGABYTES} MB on an answer"
        ))),
        false => Ok(()),
    }
}
