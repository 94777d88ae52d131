//! Each format as its programs write it, and files that are built to be large.

use std::io::{Cursor, Write};

use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use super::decode;

const GRID: &str = "3\t6\t11\t8\n12\t9\t2\t5\n1\t4\t7\t10";

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        // OpenDocument's first part must be legible without unpacking.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        archive.start_file(*name, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn docx(body: &str) -> Vec<u8> {
    let numbering = "<n><abstractNum abstractNumId='0'><lvl ilvl='0'><numFmt val='decimal'/></lvl>\
        </abstractNum><num numId='7'><abstractNumId val='0'/></num></n>";
    zipped(&[
        ("word/document.xml", &format!("<w:body>{body}</w:body>")),
        ("word/numbering.xml", numbering),
    ])
}

fn open_document(kind: &str, body: &str) -> Vec<u8> {
    let kind = format!("application/vnd.oasis.opendocument.{kind}");
    let content = format!("<office:body>{body}</office:body>");
    zipped(&[("mimetype", &kind), ("content.xml", &content)])
}

/// The grid in markup, from patterns with `@` for their contents.
fn table(table: &str, row: &str, cell: &str) -> String {
    let cells = |line: &str| String::from_iter(line.split('\t').map(|it| cell.replace('@', it)));
    let rows = GRID.lines().map(|line| row.replace('@', &cells(line)));
    table.replace('@', &String::from_iter(rows))
}

#[track_caller]
fn reads(bytes: impl AsRef<[u8]>, text: &str) {
    assert_eq!(decode(bytes.as_ref()).unwrap().trim(), text);
}

#[track_caller]
fn refuses(bytes: impl AsRef<[u8]>, words: &str) {
    let mistake = decode(bytes.as_ref()).unwrap_err();
    assert!(mistake.message().contains(words), "{mistake}");
}

#[test]
fn a_table_is_the_same_text_in_every_format() {
    let page = table("<table>@</table>", "<tr>@", "<td>\n <b>@</b>");
    let word = "<w:tc><w:p><w:r><w:t>@</w:t></w:r></w:p></w:tc>";
    let open = |cell| table("<t:table>@</t:table>", "<t:table-row>@</t:table-row>", cell);
    let typed = open("<t:table-cell><text:p>@</text:p></t:table-cell>");
    let numeric = open("<t:table-cell o:value='@'><text:p>@,00</text:p></t:table-cell>");
    let shown = serde_json::json!({"cells": [{"cell_type": "code", "source": "frame",
        "outputs": [{"data": {"text/html": page, "text/plain": "<Styler>"}}]}]});
    reads(&page, GRID);
    reads(shown.to_string(), GRID);
    reads(
        docx(&table("<w:tbl>@</w:tbl>", "<w:tr>@</w:tr>", word)),
        GRID,
    );
    reads(open_document("text", &typed), GRID);
    reads(open_document("spreadsheet", &numeric), GRID);
    reads(include_bytes!("../../tests/fixtures/grid.xls"), GRID);
}

#[test]
fn what_is_deleted_or_not_shown_is_no_part_of_the_answer() {
    reads(
        "<html><title>7</title><style>p{top:1px}</style><script>m=[1,2]</script>\
        <p>a1 <s>b2</s> <!-- d4 -->c2<span hidden>e5</span>&nbsp;a3",
        "a1 c2 a3",
    );
    reads(
        docx(
            "<w:p><w:r><w:t>a</w:t></w:r><w:r><w:t>1 </w:t></w:r><w:del><w:r><w:t>b2</w:t></w:r></w:del>\
            <w:r><w:rPr><w:strike/></w:rPr><w:t>d4</w:t></w:r><w:ins><w:r><w:t>c2</w:t></w:r></w:ins></w:p>",
        ),
        "a1 c2",
    );
    reads(
        open_document(
            "text",
            "<tracked-changes><p>b2</p></tracked-changes><p>a1<s c='2'/>c2<annotation><p>d4</p></annotation></p>",
        ),
        "a1  c2",
    );
}

#[test]
fn the_numbers_of_a_list_are_kept_since_they_name_parts() {
    let item =
        |text| format!("<p><pPr><numPr><numId val='7'/></numPr></pPr><r><t>{text}</t></r></p>");
    let list = "<list-style name='L'><list-level-style-number level='1'/></list-style><list style-name='L'>\
        <list-item><p>none</p></list-item><list-item><p>304</p></list-item></list>";
    reads("<ol><li><p>none</p><li>304</ol>", "1. none\n2. 304");
    reads(docx(&(item("none") + &item("304"))), "1. none\n2. 304");
    reads(open_document("text", list), "1. none\n2. 304");
}

#[test]
fn a_power_does_not_join_its_base() {
    let raised = "<r><rPr><vertAlign val='superscript'/></rPr><t>4</t></r>";
    reads("<p>30<sup>4</sup></p>", "30^4");
    reads(docx(&format!("<p><r><t>30</t></r>{raised}</p>")), "30^4");
}

#[test]
fn a_notebook_gives_what_it_printed_and_not_its_code() {
    let notebook = |outputs: &str| {
        format!(
            r#"{{"cells": [{{"cell_type": "code", "source": ["m = ", "[1, 2]"], "outputs": [{outputs}]}}]}}"#
        )
    };
    let pieces = r#"{"name": "stdout", "text": ["a1 c"]}, {"name": "stdout", "text": "2\n"}"#;
    reads(notebook(pieces), "a1 c2");
    reads(notebook(""), "m = [1, 2]");
}

#[test]
fn plain_text_is_left_as_it_is() {
    for text in [
        "BM, class 7\na1 c2",
        "MZ\na1 c2",
        "a1 -> c2 <- a3",
        "#include <vector>\nif (a<b && c>d) // </end>",
        "<answer>a1 c2</answer>",
    ] {
        reads(text, text);
    }
}

#[test]
fn any_other_format_is_named() {
    refuses("{\\rtf1\\ansi a1 c2 a3}", "Rich Text Format");
    refuses("%PDF-1.4\n1 0 obj", ".pdf");
    refuses(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ".png");
    refuses(b"\xff\xd8\xff\xe0\0\x10JFIF\0", ".jpg");
    refuses(zipped(&[("answer.txt", GRID)]), ".zip");
    refuses(open_document("presentation", "<p>a1</p>"), ".odp");
    refuses("<?xml version='1.0'?><office:document/>", ".xml");
    refuses([0; 100], "binary data");
    refuses(
        docx("<p><r><drawing/></r></p>"),
        "Word document has no text",
    );
}

#[test]
fn a_small_file_cannot_call_for_much_memory() {
    let sheet = |rows: u32, cols: u32, text: &str| {
        let cell = format!("<table-cell number-columns-repeated='{cols}'>{text}</table-cell>");
        let row = format!("<table-row number-rows-repeated='{rows}'>{cell}</table-row>");
        open_document("spreadsheet", &format!("<p>a1</p><table>{row}</table>"))
    };
    reads(sheet(u32::MAX, u32::MAX, ""), "a1");
    refuses(sheet(u32::MAX, 1, "<p>1</p>"), "limit of 64 MB");
    refuses(sheet(1, u32::MAX, "<p>1</p>"), "limit of 64 MB");
    refuses(open_document("text", "<p><s c='4000000000'/></p>"), "limit");
    refuses("<div>".repeat(1000) + "</div>", "nested");
    refuses("<table><tr><td>".repeat(40) + "</table>", "nested");
    refuses(docx(&"<a>".repeat(2000)), "nested");
}

#[test]
fn a_damaged_file_never_panics() {
    let mut random = fastrand::Rng::with_seed(12);
    for whole in [
        &include_bytes!("../../tests/fixtures/grid.xls")[..],
        include_bytes!("../../tests/fixtures/grid.xlsx"),
        &docx("<p><r><t>a1 c2</t></r></p>"),
    ] {
        let mut refused = 0;
        for _ in 0..500 {
            let mut bytes = whole.to_vec();
            for _ in 0..8 {
                bytes[random.usize(8..whole.len())] = random.u8(..);
            }
            refused += usize::from(decode(&bytes).is_err());
        }
        assert!(refused > 0, "no damage was noticed");
    }
}
