//! Who is in a class: a list of names, a table, a Moodle worksheet or a Canvas gradebook.

use std::collections::HashMap;
use std::path::Path;

use super::columns::{self, PersonColumns};
use super::person::Person;
use super::table::{Row, Table};
use crate::diagnostic::Diagnostic;

const MOST_PEOPLE: usize = 100_000;

pub struct Roster {
    /// In the file's order. There is at least one, and no two have the same [`Person::identity`].
    pub people: Vec<Person>,
    pub table: Table,
    /// For each person, their row's place in the table.
    pub rows: Vec<usize>,
    /// The system that takes the table back with grades in it, if there is one.
    pub system: Option<System>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// With the column of grades. The next has their maximum.
    Moodle(usize),
    Canvas,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::of_table(Table::read(path, fitness)?)
    }

    /// The team of each person, which is empty if they have none.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        let column = (self.table.header.as_ref())
            .and_then(|it| columns::find(it, "group team gruppe groupe grupo"));
        (self.rows.iter()).map(move |&row| column.map_or("", |it| self.table.rows[row].cell(it)))
    }

    fn of_table(mut table: Table) -> Result<Self, Diagnostic> {
        // A worksheet may be in a language of which no heading is known.
        if table.header.is_none()
            && table.rows.len() > 1
            && moodle_grades(&table.rows[0], &table.rows[1..]).is_some()
        {
            table.header = Some(table.rows.remove(0));
        }
        let system = table
            .header
            .as_ref()
            .and_then(|header| system(header, &table.rows));
        let columns = table
            .header
            .as_ref()
            .map(|header| person_columns(header, system));
        let (mut people, mut rows, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for (place, row) in table.rows.iter().enumerate() {
            let person = match (columns, system) {
                (Some(columns), Some(System::Moodle(_))) => participant(columns, row),
                // The rows of points and of posting policies have no id.
                (_, Some(System::Canvas)) if row.cell(1).is_empty() => continue,
                (Some(columns), None)
                    if columns.all().eq([0])
                        && table.header.as_ref().is_some_and(|it| it.cells.len() == 1) =>
                {
                    listed(row)
                }
                (Some(columns), _) => columns.person(row),
                (None, _) if row.cell(0).starts_with('#') => continue,
                (None, _) => listed(row),
            };
            if person.name.is_empty() {
                let error = table.error(row, "this row names nobody");
                return Err(error.with_hint("give it a name, or delete it"));
            }
            if let Some(line) = seen.insert(person.identity(), row.line) {
                let message = format!("{} is on line {line} too", person.name);
                let hint = "delete one row, or tell namesakes apart with a column `id` or `email`";
                return Err(table.error(row, message).with_hint(hint));
            }
            if people.len() == MOST_PEOPLE {
                return Err(table.error(row, "a roster may have at most 100,000 people"));
            }
            people.push(person);
            rows.push(place);
        }
        if people.is_empty() {
            let error = Diagnostic::error(format!("{} names nobody", table.name()));
            return Err(error.with_hint("write a name on each line"));
        }
        Ok(Self {
            people,
            table,
            rows,
            system,
        })
    }
}

pub fn fitness(row: &Row) -> usize {
    let is_worksheet = columns::find(row, "identifier").is_some();
    PersonColumns::of(row).all().count() + usize::from(is_worksheet)
}

pub fn system(header: &Row, rows: &[Row]) -> Option<System> {
    let is_canvas = columns::find(header, "student") == Some(0)
        && columns::find(header, "id") == Some(1)
        && (columns::find(header, "section").is_some() || rows.iter().any(is_points_possible));
    (is_canvas.then_some(System::Canvas))
        .or_else(|| moodle_grades(header, rows).map(System::Moodle))
}

pub fn is_points_possible(row: &Row) -> bool {
    columns::heading(row.cell(0)) == "pointspossible"
}

/// In any language a worksheet's rows open with a word and a number, and have one maximum.
fn moodle_grades(header: &Row, rows: &[Row]) -> Option<usize> {
    if columns::find(header, "identifier").is_some() {
        return columns::find(header, "grade");
    }
    let word = |row: &Row| {
        row.cell(0)
            .trim_end_matches(|it: char| it.is_ascii_digit())
            .to_owned()
    };
    let first = rows.first()?;
    let is_numbered = |row: &Row| word(row) == word(first) && word(row) != row.cell(0);
    let is_maximum = |&column: &usize| {
        let is_digits = |text: &str| text.parse::<u32>().is_ok();
        let parts = first.cell(column).split_once(['.', ',']);
        parts.is_some_and(|(whole, rest)| is_digits(whole) && rest.len() == 2 && is_digits(rest))
            && rows
                .iter()
                .all(|row| row.cell(column) == first.cell(column))
    };
    (word(first).chars().count() > 2 && rows.iter().all(is_numbered)).then_some(())?;
    Some((3..header.cells.len()).rfind(is_maximum)? - 1)
}

pub fn person_columns(header: &Row, system: Option<System>) -> PersonColumns {
    let columns = PersonColumns::of(header);
    match system {
        // Under blind marking no name stands between the identifier and the status.
        Some(System::Moodle(grades)) if columns::find(header, "identifier").is_none() => {
            PersonColumns {
                name: columns.name.or((grades > 2).then_some(1)),
                ..columns
            }
        }
        Some(System::Canvas) => PersonColumns {
            id: Some(1),
            ..columns
        },
        // GitHub Classroom's `name` is whatever the account's owner chose.
        None if columns::find(header, "githubusername").is_some() => PersonColumns {
            name: columns::find(header, "identifier").or(columns.name),
            ..columns
        },
        _ => columns,
    }
}

/// The person of a row of a Moodle worksheet.
pub fn participant(columns: PersonColumns, row: &Row) -> Person {
    let word = row.cell(0).trim_end_matches(|it: char| it.is_ascii_digit());
    let person = PersonColumns {
        id: None,
        ..columns
    }
    .person(row);
    let name = Some(person.name.as_str()).filter(|name| !name.is_empty());
    let id = &row.cell(0)[word.len()..];
    Person::new(
        name.unwrap_or(row.cell(0)),
        id,
        &person.email,
        &person.username,
    )
}

/// A line with no headings: a name, perhaps with an address or a number beside it.
fn listed(row: &Row) -> Person {
    let cells = row
        .cells
        .iter()
        .flat_map(|cell| cell.split(['<', '>', '\t', ';']));
    let (mut name, mut id, mut email) = (Vec::new(), "", "");
    for cell in cells.map(str::trim).filter(|cell| !cell.is_empty()) {
        let is_word = !cell.contains(' ');
        match cell {
            _ if is_word
                && email.is_empty()
                && cell.get(1..).is_some_and(|it| it.contains('@')) =>
            {
                email = cell
            }
            _ if is_word && id.is_empty() && cell.ends_with(|it: char| it.is_ascii_digit()) => {
                id = cell
            }
            _ => name.push(cell),
        }
    }
    Person::new(&name.join(", "), id, email, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Roster, Diagnostic> {
        Roster::of_table(Table::parse("roster.csv", text.as_bytes(), fitness)?)
    }

    fn people(text: &str) -> String {
        let shown = |it: &Person| format!("{}/{}/{}", it.name, it.id, it.email);
        Vec::from_iter(read(text).unwrap().people.iter().map(shown)).join(" + ")
    }

    #[test]
    fn a_roster_is_read_as_people_save_it() {
        for text in [
            "Pupil One\nPupil Two",
            "# Year 9\r\n\r\n Pupil  One \r\nPupil Two\r\n",
            "\u{feff}NAME\nPupil One\n\nPupil Two\n",
            "Year 9;;\n;;\nRoom;Full name;Set\n1;Pupil One;a, b\n;;\n2;Pupil Two;c\n",
            "Last name\tFirst name\nOne\tPupil\nTwo\tPupil\n",
        ] {
            assert_eq!(people(text), "Pupil One// + Pupil Two//", "{text}");
        }
        assert_eq!(people("name\nOne, Pupil\n李明"), "One, Pupil// + 李明//");
        assert_eq!(
            people("Pupil One <a@example.org>\nPupil One,102\nb@example.org"),
            "Pupil One//a@example.org + Pupil One/102/ + b@example.org//b@example.org"
        );
    }

    #[test]
    fn worksheets_and_gradebooks_give_their_own_ids() {
        for (text, wanted, system) in [
            (
                "Identifier,Full name,Email address,Status,Grade,Maximum Grade\nParticipant 101,Pupil One,a@example.org,,,10.00",
                "Pupil One/101/a@example.org",
                System::Moodle(4),
            ),
            (
                "Identifier,Status,Grade,Maximum Grade\nParticipant 101,,,10.00",
                "Participant 101/101/",
                System::Moodle(2),
            ),
            (
                "Tunniste,Koko nimi,Tila,Arvosana,Maksimi\nOsallistuja101,Pupil One,,,\"10,00\"",
                "Pupil One/101/",
                System::Moodle(3),
            ),
            (
                "Student,ID,Section,Tour (555)\n,,,Manual Posting\n  Points Possible,,,10\n\"One, Pupil\",101,A,",
                "One, Pupil/101/",
                System::Canvas,
            ),
        ] {
            assert_eq!(
                (&*people(text), read(text).unwrap().system),
                (wanted, Some(system))
            );
        }
    }

    #[test]
    fn a_doubtful_roster_is_refused_at_its_line() {
        for (text, message, line) in [
            (
                "name\nPupil One\n\npupil one",
                "pupil one is on line 2 too",
                4,
            ),
            ("name,set\nPupil One,a\n,b", "this row names nobody", 3),
            (
                "name\n\"Pupil One\nPupil Two\n",
                "a quote in this row is not closed",
                2,
            ),
        ] {
            let error = read(text).err().unwrap();
            assert_eq!(
                (&*error.message, error.span.unwrap().line()),
                (message, line)
            );
        }
    }
}
