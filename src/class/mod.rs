//! A class: who is in it, what each person sent, and one mark a person.

// Until the commands that use it have landed.
#![allow(dead_code, unused_imports)]

mod columns;
mod person;
mod roster;
mod table;

pub use person::{Person, labels};
pub use roster::Roster;
