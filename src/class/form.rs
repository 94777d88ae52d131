//! A form's table: a row a person, and a column a part.

use std::collections::HashMap;
use std::path::Path;

use super::columns::{self, PersonColumns, heading};
use super::download::{Content, SentFile};
use super::person::Person;
use super::roster::{self, System};
use super::submission::{Item, Submission, Submissions};
use super::table::{Row, Table};
use crate::diagnostic::Diagnostic;
use crate::mistake::Mistake;
use crate::words;

/// Headings as [`heading`] gives them. A response is as old as the first of these that it has.
const TIMES: &str =
    "completiontime timestamp zeitstempel horodateur marcatemporal fertigstellungszeit heuredefin";
const STARTS: &str = "starttime startzeit heurededebut";
const OTHER_OWN: &str =
    "lastmodifiedtime totalpoints quizfeedback gradepostedtime totalscore score language";

pub struct Form<'a> {
    pub name_column: Option<&'a str>,
    /// Which headings are those of parts.
    pub is_wanted: &'a dyn Fn(&str) -> bool,
    pub parts: usize,
}

impl Form<'_> {
    pub fn read(&self, path: &Path) -> Result<Submissions, Diagnostic> {
        let table = Table::read(path, |row| {
            roster::fitness(row) + usize::from(self.named(row).is_some())
        })?;
        let Some(header) = &table.header else {
            let message = format!(
                "{} has no column of names or of e-mail addresses",
                path.display()
            );
            let hint = "give `--class` a folder, a zip or a form's table; `--name-column` names the column";
            return Err(Diagnostic::error(message).with_hint(hint));
        };
        let system = roster::system(header, &table.rows);
        let is_worksheet = matches!(system, Some(System::Moodle(_)));
        let people = self.person_columns(&table, header, system)?;
        let questions = self.questions(&table, header, people, is_worksheet)?;
        let mut class = Submissions::default();
        class.saw(if is_worksheet {
            "a Moodle worksheet"
        } else {
            "a form's table"
        });
        let times = columns::find(header, TIMES)
            .or_else(|| (0..3).rfind(|&column| has_times(&table, column)));
        let (mut spellings, mut addresses) = (HashMap::new(), HashMap::new());
        for row in in_order_of_time(&table.rows, times) {
            let place = format!("line {}", row.line);
            let mut notes = Vec::new();
            let person = match people.person(row) {
                _ if is_worksheet => roster::participant(people, row),
                person if person.name.is_empty() => {
                    notes.push("this row names nobody".into());
                    Person::new(&place, "", "", "")
                }
                person => person,
            };
            let person = in_lower_case(person);
            let spelling = spellings.entry((person.identity(), person.email.clone()));
            let person = spelling.or_insert(person).clone();
            let first: &Person = addresses
                .entry(person.email.clone())
                .or_insert(person.clone());
            if *first != person && !person.email.is_empty() {
                let note =
                    |other: &Person| format!("{} answered from the same address", other.name);
                class.of(first.clone()).notes.push(note(&person));
                notes.push(note(first));
            }
            let is_shifted =
                (header.cells.len()..row.cells.len()).any(|column| !row.cell(column).is_empty());
            let item = |(part, &column): (usize, &usize)| {
                let content = match row.cell(column) {
                    _ if is_shifted => Content::Refused(Mistake::new(
                        "this row has more cells than the table has columns",
                    )),
                    "" => return None,
                    _ => Content::Bytes(row.cells[column].as_bytes().into()),
                };
                let path = format!("{place}, column {}", column + 1);
                Some(Item {
                    file: SentFile { path, content },
                    name: String::new(),
                    part: (questions.len() == self.parts).then_some(part),
                })
            };
            let items = Vec::from_iter(questions.iter().enumerate().filter_map(item));
            let submission = Submission {
                person,
                attempts: Vec::from_iter((!items.is_empty()).then_some(items)),
                notes,
                ..Submission::default()
            };
            class.add(submission, &place);
        }
        Ok(class)
    }

    fn named(&self, header: &Row) -> Option<usize> {
        let wanted = heading(self.name_column?);
        header.cells.iter().position(|cell| heading(cell) == wanted)
    }

    fn person_columns(
        &self,
        table: &Table,
        header: &Row,
        system: Option<System>,
    ) -> Result<PersonColumns, Diagnostic> {
        // An anonymous Microsoft form has an empty `Name`, and numbers its responses in `ID`.
        let mut filled = header.clone();
        let is_microsoft = columns::find(header, STARTS).is_some()
            || (heading(header.cell(0)) == "id" && has_times(table, 1) && has_times(table, 2));
        for (column, cell) in filled.cells.iter_mut().enumerate() {
            let is_blank = |row: &Row| matches!(row.cell(column), "" | "anonymous");
            match table.rows.iter().all(is_blank) || (is_microsoft && heading(cell) == "id") {
                true => cell.clear(),
                false => *cell = without_number(cell).into(),
            }
        }
        let mut people = roster::person_columns(&filled, system);
        if let Some(name) = self.name_column {
            let missing = || {
                let hint = words::choices(name, header.cells.iter().map(String::as_str));
                table
                    .error(header, format!("there is no column `{name}`"))
                    .with_hint(hint)
            };
            (people.first_name, people.name) =
                (None, Some(self.named(header).ok_or_else(missing)?));
        }
        if table.rows.is_empty() {
            return Err(table
                .error(header, "this table has no answers")
                .with_hint("download it again once there are some"));
        }
        if people.all().next().is_none() && system.is_none() {
            let error = table.error(header, "no column says who answered");
            return Err(error.with_hint("name one with `--name-column`"));
        }
        Ok(people)
    }

    /// A column for each part, or one for them all.
    fn questions(
        &self,
        table: &Table,
        header: &Row,
        people: PersonColumns,
        is_worksheet: bool,
    ) -> Result<Vec<usize>, Diagnostic> {
        let is_question = |&column: &usize| {
            let (title, mut cells) = (
                header.cell(column),
                table.rows.iter().map(|row| row.cell(column)),
            );
            let is_own = people.all().any(|it| it == column)
                || columns::is_about_person(without_number(title))
                || [TIMES, STARTS, OTHER_OWN]
                    .iter()
                    .any(|own| words::among(own, &heading(title)))
                || title.ends_with("[Score]")
                || title.ends_with("[Feedback]")
                || title.starts_with("Points - ")
                || title.starts_with("Feedback - ")
                || (title.is_empty() && cells.all(str::is_empty))
                || has_times(table, column);
            !is_own && (self.is_wanted)(title) && (!is_worksheet || heading(title) == "onlinetext")
        };
        let questions = Vec::from_iter((0..header.cells.len()).filter(is_question));
        if questions.len() == self.parts || questions.len() == 1 {
            return Ok(questions);
        }
        let message = format!(
            "the puzzle has {}, and this table has {} of answers",
            words::counted(self.parts, "part"),
            words::counted(questions.len(), "column")
        );
        let titles = words::list(
            questions.iter().map(|&it| format!("`{}`", header.cell(it))),
            "and",
        );
        Err(table.error(header, message).with_hint(match questions.is_empty() {
            true => "give a form's table, and put a list of people after `--roster`".into(),
            false => format!("they are {titles}; `--only` picks a column by its heading, as in `--only 'Find*'`"),
        }))
    }
}

/// Microsoft Forms heads a second `Name` with `Name2`.
fn without_number(title: &str) -> &str {
    title
        .trim()
        .trim_end_matches(|it: char| it.is_ascii_digit())
}

/// An address is the same in any letter case, even where it stands for a name.
fn in_lower_case(mut person: Person) -> Person {
    if person.name == person.email {
        person.name = person.name.to_lowercase();
    }
    person.email = person.email.to_lowercase();
    person
}

/// A workbook has a time as a number of days since 1900, with a long fraction.
fn has_times(table: &Table, column: usize) -> bool {
    let cells = || table.rows.iter().map(|row| row.cell(column));
    let is_days = |cell: &str| {
        cell.parse()
            .is_ok_and(|days| (40_000.0..80_000.0).contains(&days))
    };
    cells().all(|cell| date_and_time(cell).is_some())
        || (column < 3 && cells().all(is_days) && cells().any(|cell| cell.len() > 10))
}

/// A sheet may have been sorted. Where its times cannot be compared, the order of the rows stands.
fn in_order_of_time(rows: &[Row], column: Option<usize>) -> Vec<&Row> {
    let moments = column.and_then(|column| {
        let cells = || rows.iter().map(|row| row.cell(column));
        // A workbook has a number of days.
        let days =
            cells().map(|cell| Some([(cell.parse::<f64>().ok()? * 86_400.0) as u64, 0, 0, 0]));
        days.collect::<Option<Vec<_>>>().or_else(|| {
            let moments = cells().map(date_and_time).collect::<Option<Vec<_>>>()?;
            let is_same = |field: usize| moments.iter().all(|it| it[field] == moments[0][field]);
            let is_month = |field: usize| moments.iter().all(|it| it[field] <= 12);
            let order = match () {
                () if moments.iter().all(|it| it[0] > 31) => [0, 1, 2, 3],
                () if is_same(0) || !is_month(1) => [2, 0, 1, 3],
                () if is_same(1) || !is_month(0) => [2, 1, 0, 3],
                () => return None,
            };
            Some(
                moments
                    .iter()
                    .map(|it| order.map(|field| it[field]))
                    .collect(),
            )
        })
    });
    let mut places = Vec::from_iter(0..rows.len());
    if let Some(moments) = moments {
        places.sort_by_key(|&place| moments[place]);
    }
    places.into_iter().map(|place| &rows[place]).collect()
}

/// The three numbers of a date as they are written, and the second of the day.
fn date_and_time(cell: &str) -> Option<[u64; 4]> {
    let mut words = cell.split([' ', 'T', '\u{202f}']);
    let mut numbers = |marks: &[char]| -> Option<Vec<u64>> {
        let fields = words.next()?.split(marks);
        fields
            .map(|it| it.parse::<u16>().ok().map(u64::from))
            .collect()
    };
    let (date, time) = (numbers(&['/', '-', '.'])?, numbers(&[':'])?);
    let (&[first, second, third], &[hour, minute, ref rest @ ..]) = (&date[..], &time[..]) else {
        return None;
    };
    // Such as `PM`, `p.m.` or `p. m.`
    let hour = match heading(&String::from_iter(words)).get(..2) {
        Some("am") => hour % 12,
        Some("pm") => hour % 12 + 12,
        _ => hour,
    };
    Some([
        first,
        second,
        third,
        3600 * hour + 60 * minute + rest.first().unwrap_or(&0),
    ])
}
