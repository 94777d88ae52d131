//! The bytes of an answer as text: a paragraph a line, and tables with tabs between their cells.
//!
//! A format is known by its content and never by its name, which standard input lacks.

mod html;
mod layout;
mod notebook;
mod open_document;
mod package;
#[cfg(test)]
mod tests;
mod word;
mod workbook;

use file_format::FileFormat;

use crate::mistake::Mistake;
use crate::notation::lines::tidied;
use layout::Layout;
use package::Package;

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// How much of a file shows whether it is text.
const SAMPLE_BYTES: usize = 1 << 16;
const OFFICE_XML: [&str; 2] = ["<office:document", "<?mso-application"];
const HINT: &str = "send the answer as plain text, .docx, .odt, .html, .ipynb, .xlsx, .xls or .ods";

/// Why a file of a known format cannot be read.
type Failure = Box<dyn std::error::Error>;

/// The text of a plain file, a web page, a notebook or an office document. The mistake names the
/// format. It needs the `documents` feature.
pub fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    if bytes.starts_with(ZIP_SIGNATURE) {
        return packaged(bytes);
    }
    if let Some(stream) = workbook::xls_records(bytes) {
        return text_of(
            "Excel workbook",
            workbook::xls(bytes, &stream, Layout::default()),
        );
    }
    let (format, text) = (
        FileFormat::from_bytes(bytes),
        encoding_rs::UTF_8.decode(bytes).0,
    );
    if !is_text(format, &text) {
        Err(not_read(format))
    } else if notebook::is_notebook(&text) {
        text_of("Jupyter notebook", notebook::read(&text))
    } else if html::is_html(&text) {
        text_of("web page", html::read(&text))
    } else {
        Ok(tidied(text))
    }
}

/// Each sheet of a workbook as CSV, or a file of CSV as its one sheet. Cells keep their lines.
pub fn sheets(bytes: &[u8]) -> Result<Vec<String>, Mistake> {
    let refusal = |what: &str| Mistake::new(what).with_hint("save it as CSV in UTF-8, or as .xlsx");
    let text = if bytes.starts_with(ZIP_SIGNATURE) {
        let mut package = Package::open(bytes).map_err(|error| failed("workbook", error))?;
        if package.has("xl/workbook.xml") {
            workbook::xlsx(bytes, Layout::csv())
        } else if open_document::is_text_or_spreadsheet(&mut package) {
            open_document::read(&mut package, Layout::csv())
        } else {
            return Err(refusal("this is not a table"));
        }
    } else if let Some(stream) = workbook::xls_records(bytes) {
        workbook::xls(bytes, &stream, Layout::csv())
    } else {
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) if is_text(FileFormat::from_bytes(bytes), &text) => Ok(text.into()),
            _ => return Err(refusal("this is neither a workbook nor text in UTF-8")),
        }
    };
    let text = text.map_err(|error| failed("workbook", error))?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.split(layout::SHEET_END).map(String::from).collect())
}

fn packaged(bytes: &[u8]) -> Result<String, Mistake> {
    let mut package = Package::open(bytes).map_err(|error| failed("zip archive", error))?;
    if let Some(part) = word::main_part(&package) {
        text_of("Word document", word::read(&mut package, part))
    } else if package.has("xl/workbook.xml") {
        text_of(
            "Excel workbook",
            workbook::xlsx(bytes, Layout::within(layout::MOST_MEGABYTES)),
        )
    } else if open_document::is_text_or_spreadsheet(&mut package) {
        text_of(
            "OpenDocument file",
            open_document::read(&mut package, Layout::default()),
        )
    } else if package.has("Index/Document.iwa") {
        Err(named("Apple Pages, Numbers or Keynote"))
    } else {
        Err(not_read(FileFormat::from_bytes(bytes)))
    }
}

/// A signature alone settles little, since an answer may begin with initials such as `BM` or `MZ`.
/// Nor does a stray control character, which programs do print.
fn is_text(format: FileFormat, text: &str) -> bool {
    use FileFormat::*;
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let is_binary = |byte: &&u8| matches!(byte, 0..=6 | 14..=25 | 28..=31);
    let binary = sample.iter().filter(is_binary).count();
    match format {
        // These may be all letters and digits, but those are drawing codes and not the writer's.
        RichTextFormat
        | PortableDocumentFormat
        | Postscript
        | EncapsulatedPostscript
        | ScalableVectorGraphics => false,
        // An office document that is saved as one XML file is mostly measurements.
        ExtensibleMarkupLanguage if OFFICE_XML.iter().any(|sign| text.contains(sign)) => false,
        ArbitraryBinaryData => binary <= 2 + sample.len() / 25,
        _ => binary == 0,
    }
}

fn not_read(format: FileFormat) -> Mistake {
    match format {
        FileFormat::ArbitraryBinaryData => {
            Mistake::new("this is binary data, and not text in UTF-8").with_hint(HINT)
        }
        _ => named(&format!("{} (.{})", format.name(), format.extension())),
    }
}

fn named(format: &str) -> Mistake {
    Mistake::new(format!("this file's format, {format}, is not read")).with_hint(HINT)
}

fn failed(format: &str, error: Failure) -> Mistake {
    Mistake::new(format!("this {format} cannot be read: {error}"))
        .with_hint("save it again with no password, or send the answer as plain text")
}

fn text_of(format: &str, text: Result<String, Failure>) -> Result<String, Mistake> {
    let text = text.map_err(|error| failed(format, error))?;
    if text.trim().is_empty() {
        return Err(Mistake::new(format!("this {format} has no text"))
            .with_hint("type the answer: pictures are not read"));
    }
    Ok(tidied(text.replace('\u{a0}', " ").into()))
}
