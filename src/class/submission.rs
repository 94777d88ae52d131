//! What one person sent, before any of it is read.

use indexmap::IndexMap;

use super::download::SentFile;
use super::person::Person;

/// A file, or a cell of a form.
#[derive(Clone)]
pub struct Item {
    pub file: SentFile,
    /// What its sender called it: the path, less all that says whose it is.
    pub name: String,
    /// A cell answers this part alone.
    pub part: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Submission {
    pub person: Person,
    /// The last one counts. None is empty.
    pub attempts: Vec<Vec<Item>>,
    /// The folder in which Moodle takes feedback for this person.
    pub moodle_folder: Option<String>,
    pub is_late: bool,
    /// What the teacher should look at.
    pub notes: Vec<String>,
}

/// A class as it arrived.
#[derive(Default)]
pub struct Submissions {
    /// Such as `Moodle` or `a folder a person`.
    pub layouts: Vec<&'static str>,
    pub people: IndexMap<Person, Submission>,
    /// The paths of files that are nobody's.
    pub passed_over: Vec<String>,
}

impl Submissions {
    pub fn saw(&mut self, layout: &'static str) {
        if !self.layouts.contains(&layout) {
            self.layouts.push(layout);
        }
    }

    pub fn of(&mut self, person: Person) -> &mut Submission {
        (self.people.entry(person.clone())).or_insert_with(|| Submission {
            person,
            ..Submission::default()
        })
    }

    /// Adds a later attempt, if more than a name shows that it is the same person's. Otherwise it
    /// may be a namesake's, and is kept apart by its `place`.
    pub fn add(&mut self, mut later: Submission, place: &str) {
        if later.person.detail().is_empty() && self.people.contains_key(&later.person) {
            let note = "another answer has the same name: it is a namesake's, or a second attempt";
            self.of(later.person.clone()).notes.push(note.into());
            later.notes.push(note.into());
            later.person.id = place.into();
        }
        let whole = self.of(later.person);
        whole.attempts.extend(later.attempts);
        whole.moodle_folder = later.moodle_folder.or(whole.moodle_folder.take());
        whole.is_late |= later.is_late;
        whole.notes.extend(later.notes);
    }

    /// Adds what arrived later, in another `place`.
    pub fn extend(&mut self, later: Self, place: &str) {
        later.layouts.iter().for_each(|layout| self.saw(layout));
        self.passed_over.extend(later.passed_over);
        (later.people.into_values()).for_each(|submission| self.add(submission, place));
    }
}
