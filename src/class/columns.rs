//! The columns of a table that say who a row is about.

use super::person::{Person, plain_words};
use super::table::Row;
use crate::words::among;

/// Headings without case, accents or gaps. Of each kind, the earlier is preferred.
const NAME: &str = "fullname name studentname pupilname yourname yourfullname whatisyourname whatsyourname whatisyourfullname \
    enteryourname pleaseenteryourname firstandlastname nameandsurname \
    student pupil learner person names students pupils displayname vollstandigername nomcomplet nom \
    nombrecompleto nombre nomecompleto nome naam namn navn 姓名 氏名 名前 이름 имя фио";
const FIRST_NAME: &str = "firstname givenname forename first vorname prenom voornaam";
const LAST_NAME: &str =
    "lastname surname familyname last nachname nomdefamille apellidos apellido achternaam cognome";
const EMAIL: &str = "emailaddress email youremail youremailaddress studentemail mail emailadresse adresseemail \
    adressedecourriel courriel correo correoelectronico direcciondecorreoelectronico";
const ID: &str =
    "studentid studentnumber studentno idnumber userid candidatenumber matrikelnummer id";
const USERNAME: &str =
    "githubusername username login sisloginid github netid benutzername nutzername";

/// A heading as the lists of known ones spell it.
pub fn heading(cell: &str) -> String {
    plain_words(cell).concat()
}

/// The first column whose heading is in a list, in the order of the list.
pub fn find(header: &Row, known: &str) -> Option<usize> {
    let headings = Vec::from_iter(header.cells.iter().map(|cell| heading(cell)));
    (known.split(' ')).find_map(|name| headings.iter().position(|it| it == name))
}

pub fn is_about_person(title: &str) -> bool {
    let lists = [NAME, FIRST_NAME, LAST_NAME, EMAIL, ID, USERNAME];
    lists.iter().any(|list| among(list, &heading(title)))
}

#[derive(Clone, Copy, Default)]
pub struct PersonColumns {
    pub first_name: Option<usize>,
    /// The whole name, or the rest of it if there is a first name.
    pub name: Option<usize>,
    pub id: Option<usize>,
    pub email: Option<usize>,
    pub username: Option<usize>,
}

impl PersonColumns {
    pub fn of(header: &Row) -> Self {
        let [name, first, last] = [NAME, FIRST_NAME, LAST_NAME].map(|known| find(header, known));
        let (first_name, name) = match (first, last) {
            (None, Some(_)) if name.is_some() => (name, last),
            _ => (first, last.or(name)),
        };
        Self {
            first_name,
            name,
            id: find(header, ID),
            email: find(header, EMAIL),
            username: find(header, USERNAME),
        }
    }

    pub fn all(self) -> impl Iterator<Item = usize> {
        let all = [
            self.first_name,
            self.name,
            self.id,
            self.email,
            self.username,
        ];
        all.into_iter().flatten()
    }

    /// One with no name if the row's cells are empty.
    pub fn person(self, row: &Row) -> Person {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let name = format!("{} {}", cell(self.first_name), cell(self.name));
        // Google Forms heads its addresses `Username`, and Microsoft Forms writes `anonymous` for none.
        let (email, username) = match (cell(self.email), cell(self.username)) {
            (email, username) if email.contains('@') => (email, username),
            (_, username) if username.contains('@') => (username, ""),
            (_, username) => ("", username),
        };
        Person::new(&name, cell(self.id), email, username)
    }
}
