//! `grade --gradebook`.

use crate::class::MarkedClass;
use crate::grade::Points;
use crate::report::marks::inert;

/// Without it, Excel takes UTF-8 for a local encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
const FIRST: [&str; 4] = ["name", "points", "out_of", "verdict"];
const LAST: [&str; 3] = ["id", "email", "notes"];

pub fn gradebook(class: &MarkedClass) -> Vec<u8> {
    let heading = |part: &String| match FIRST.iter().chain(&LAST).any(|it| it == part) {
        true => format!("part {part}"),
        false => inert(part),
    };
    let header = (FIRST.map(String::from).into_iter())
        .chain(class.parts.iter().map(heading))
        .chain(LAST.map(String::from));
    let cell = |points: Option<Points>| points.map(|it| it.to_string()).unwrap_or_default();
    let rows = class.people.iter().map(|it| {
        let mut row = vec![
            inert(&it.label),
            cell(it.points()),
            it.out_of.to_string(),
            it.verdict().to_string(),
        ];
        row.extend(
            (0..class.parts.len())
                .map(|part| cell(it.parts.get(part).and_then(|part| part.points))),
        );
        let id = if it.person.id.is_empty() {
            &it.person.username
        } else {
            &it.person.id
        };
        row.extend([id, &it.person.email, &it.concerns().join(". ")].map(|text| inert(text)));
        row
    });
    spreadsheet([header.collect()].into_iter().chain(rows), b',')
}

pub fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>, separator: u8) -> Vec<u8> {
    let mut table = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        table
            .write_record(row)
            .expect("rows can be written to memory");
    }
    table.into_inner().expect("memory can be flushed")
}
