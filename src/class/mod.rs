//! A class: who is in it, what each person sent, and one mark a person.
//!
//! 1. `download` lists the files and `layouts` sorts them by sender, or `form` reads a table.
//! 2. `enrolment` sets the senders against a `roster`, by `matching`.
//! 3. `reading` weighs what each file says of each part, and `marking` makes one mark of that.

mod columns;
mod download;
mod enrolment;
mod file_names;
mod form;
mod layouts;
mod marking;
mod marks;
mod matching;
mod person;
mod reading;
mod roster;
mod submission;
mod table;
mod worksheet;

pub use download::{Content, SentFile, is_litter, of_folder, of_zip};
pub use form::Form;
pub use layouts::sort;
pub use marking::{MarkedPerson, PersonVerdict};
pub use marks::MarkedClass;
pub use person::{Person, labels};
pub use reading::{Only, Reader};
pub use roster::Roster;
pub use submission::{Item, Submissions};
pub use worksheet::Worksheet;
