//! A Moodle worksheet or a Canvas gradebook, filled in for its system to take back.

use super::columns::{self, heading};
use super::marking::MarkedPerson;
use super::roster::{Roster, System, is_points_possible};
use super::table::Row;
use crate::diagnostic::Diagnostic;
use crate::grade::Points;
use crate::words;

/// Canvas's grade for someone who is excused.
const EXCUSED: &str = "EX";

/// A roster that has a place for grades.
pub struct Worksheet<'a> {
    roster: &'a Roster,
    header: &'a Row,
    column: usize,
    /// The cell that gives the highest grade.
    maximum: &'a str,
}

impl<'a> Worksheet<'a> {
    /// Of several assignments it is the one `asked` for, or else the one with one of the `titles`.
    pub fn of(
        roster: &'a Roster,
        asked: Option<&str>,
        titles: &[&str],
    ) -> Result<Option<Self>, Diagnostic> {
        let (Some(system), Some(header)) = (roster.system, &roster.table.header) else {
            return Ok(None);
        };
        let (table, rows) = (&roster.table, &roster.table.rows);
        let (column, maximum) = match system {
            System::Moodle(column) => (
                column,
                Some(rows[0].cell(columns::find(header, "maximumgrade").unwrap_or(column + 1))),
            ),
            System::Canvas => {
                let column = assignment(header, asked, titles)
                    .map_err(|(message, hint)| table.error(header, message).with_hint(hint))?;
                (
                    column,
                    rows.iter()
                        .find(|row| is_points_possible(row))
                        .map(|row| row.cell(column)),
                )
            }
        };
        let Some(maximum) = maximum.filter(|it| it.parse::<Points>().is_ok()) else {
            let hint = "give the assignment points and not a scale, and download the file again";
            return Err(table
                .error(header, "this file does not say what the highest grade is")
                .with_hint(hint));
        };
        Ok(Some(Self {
            roster,
            header,
            column,
            maximum,
        }))
    }

    /// Its rows, and warnings. A person with no points keeps whatever their cell has.
    pub fn filled(&self, people: &[MarkedPerson]) -> (Vec<Vec<String>>, Vec<Diagnostic>) {
        let table = &self.roster.table;
        let maximum: Points = self.maximum.parse().expect("it was checked");
        let mut rows = Vec::from_iter(table.rows.iter().map(|row| row.cells.clone()));
        rows.iter_mut()
            .for_each(|row| row.resize(row.len().max(self.header.cells.len()), String::new()));
        let (mut changed, mut kept, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for person in people {
            let Some(place) = person.roster_place else {
                left_out.push(&person.label);
                continue;
            };
            let cell = &mut rows[self.roster.rows[place]][self.column];
            let (old, is_excused) = (
                cell.parse::<Points>().ok(),
                cell.trim().eq_ignore_ascii_case(EXCUSED),
            );
            let Some(points) = person
                .points()
                .filter(|_| !is_excused && person.out_of > Points::ZERO)
            else {
                kept.extend((!cell.trim().is_empty()).then_some(&person.label));
                continue;
            };
            // An assignment for extra credit has no maximum.
            let grade = if maximum == Points::ZERO {
                points
            } else {
                points.scaled(person.out_of, maximum)
            };
            changed.extend(old.is_some_and(|old| old != grade).then_some(&person.label));
            *cell = format!("{:.2}", grade.as_f64())
                .replace('.', if self.maximum.contains(',') { "," } else { "." });
        }
        let warnings = [
            (changed, "the gradebook replaces the grade of"),
            (kept, "the gradebook keeps the grade that it had for"),
            (left_out, "the gradebook has no row for"),
        ];
        let warnings =
            (warnings.into_iter().filter(|(names, _)| !names.is_empty())).map(|(names, what)| {
                Diagnostic::warning(format!("{what} {}", words::list(names, "and")))
            });
        rows.insert(0, self.header.cells.clone());
        (rows, warnings.collect())
    }

    pub fn separator(&self) -> u8 {
        self.roster.table.separator
    }
}

/// The column of one of Canvas's assignments, which are headed `TITLE (ID)`.
fn assignment(
    header: &Row,
    asked: Option<&str>,
    titles: &[&str],
) -> Result<usize, (&'static str, String)> {
    let titled = |column: usize| {
        let (title, id) = header.cell(column).strip_suffix(')')?.rsplit_once(" (")?;
        id.parse::<u64>().is_ok().then_some((column, title, id))
    };
    let all = Vec::from_iter((0..header.cells.len()).filter_map(titled));
    let is_meant = |&&(column, title, id): &&(usize, &str, &str)| match asked {
        Some(asked) => [header.cell(column), title, id]
            .iter()
            .any(|it| heading(it) == heading(asked)),
        None => all.len() == 1 || titles.iter().any(|it| heading(it) == heading(title)),
    };
    let headings = words::list(
        all.iter().map(|it| format!("`{}`", header.cell(it.0))),
        "or",
    );
    match Vec::from_iter(all.iter().filter(is_meant))[..] {
        [only] => Ok(only.0),
        _ if all.is_empty() => Err((
            "this gradebook has no assignment",
            "add one in Canvas, and export the gradebook again".into(),
        )),
        _ => Err((
            "it is not clear which assignment the marks are for",
            format!("with `--assignment`, name {headings}"),
        )),
    }
}
