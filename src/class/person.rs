//! A person, and the ways in which a name is compared.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Whatever is not known is empty, but a person always has a name, if only their address.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// Moodle's participant number, Canvas's user id, or a school's own number.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub email: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub username: String,
}

impl Person {
    pub fn new(name: &str, id: &str, email: &str, username: &str) -> Self {
        let tidy = |text: &str| {
            Vec::from_iter(text.split_whitespace())
                .join(" ")
                .nfc()
                .collect()
        };
        let known = [name, email, username, id].into_iter();
        let mut known = known.filter(|text| !text.trim().is_empty());
        Self {
            name: tidy(known.next().unwrap_or_default()),
            id: tidy(id),
            email: tidy(email),
            username: tidy(username),
        }
    }

    /// What tells this person from a namesake, or nothing.
    pub fn detail(&self) -> &str {
        let mut details = [&self.id, &self.email, &self.username].into_iter();
        (details.find(|it| !it.is_empty())).map_or("", String::as_str)
    }

    /// `Pupil One (101)`.
    pub fn in_full(&self) -> String {
        match self.detail() {
            detail if detail.is_empty() || self.name.rsplit(' ').next() == Some(detail) => {
                self.name.clone()
            }
            detail => format!("{} ({detail})", self.name),
        }
    }

    /// Text that differs for any two people of a roster, and does not depend on who else is on it.
    pub fn identity(&self) -> String {
        format!("{}\n{}", self.name, self.detail()).to_lowercase()
    }
}

/// Each person's name, with what tells them apart if they have a namesake: `Pupil One (101)`.
pub fn labels<'a>(people: impl Iterator<Item = &'a Person> + Clone) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for person in people.clone() {
        *uses.entry(person.name.to_lowercase()).or_default() += 1;
    }
    let label = |person: &Person| match uses[&person.name.to_lowercase()] {
        1 => person.name.clone(),
        _ => person.in_full(),
    };
    people.map(label).collect()
}

/// The words of a name or a heading, in lower case and without the accents of Latin letters.
pub fn plain_words(text: &str) -> Vec<String> {
    let is_dropped = |letter: &char| matches!(letter, '\u{300}'..='\u{36f}' | '\'' | '’');
    let plain = text.nfkd().filter(|letter| !is_dropped(letter));
    let plain = String::from_iter(plain.flat_map(char::to_lowercase));
    let words = plain.split(|letter| letter == '_' || !unicode_ident::is_xid_continue(letter));
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
