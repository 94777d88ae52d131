//! The marks of a whole class.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::enrolment::{self, Member};
use super::marking::{self, MarkedPerson};
use super::person::{Person, labels};
use super::reading::Reader;
use super::roster::Roster;
use super::submission::Submissions;
use crate::grade::{self, MarkedAnswer};
use crate::words;

pub struct MarkedClass {
    pub layouts: Vec<&'static str>,
    /// The name of each part.
    pub parts: Vec<String>,
    pub people: Vec<MarkedPerson>,
}

impl MarkedClass {
    /// `own` is empty, or has each person who was given a puzzle of their own.
    pub fn mark(
        sent: Submissions,
        roster: Option<&Roster>,
        shared: &Reader,
        own: &[(&Person, Reader)],
    ) -> Self {
        let (layouts, listed) = (
            sent.layouts.clone(),
            Vec::from_iter(own.iter().map(|it| it.0.clone())),
        );
        let members = enrolment::members(sent, roster, (!own.is_empty()).then_some(&listed));
        let labels = labels(members.iter().map(|it| &it.person));
        let mark = |(member, label): (Member, String)| match member.key_place {
            Some(place) => marking::mark(member, label, &own[place].1, true),
            None => marking::mark(member, label, shared, own.is_empty()),
        };
        Self {
            layouts,
            parts: shared.ids.into(),
            people: members.into_par_iter().zip(labels).map(mark).collect(),
        }
    }

    /// One for each person who sent something, under the name of their first marked file.
    pub fn answers(&self) -> Vec<MarkedAnswer> {
        let answer = |person: &MarkedPerson| {
            let file = person.marked_files().chain(&person.files).next()?;
            Some((file.path.clone(), vec![person.whole()?]))
        };
        grade::entries(self.people.iter().filter_map(answer).collect())
    }

    /// Each path that several people sent, as its part and those people. A team is one sender.
    pub fn same_tours(&self) -> Vec<(usize, Vec<&MarkedPerson>)> {
        let mut alike = IndexMap::<_, Vec<&MarkedPerson>>::new();
        for person in &self.people {
            for (part, marked) in person.parts.iter().enumerate() {
                if let Some(print) = marked.fingerprint {
                    alike.entry((part, print)).or_default().push(person);
                }
            }
        }
        alike.retain(|_, people| people.iter().any(|it| it.sender != people[0].sender));
        alike
            .into_iter()
            .map(|((part, _), people)| (part, people))
            .collect()
    }

    /// `3 people: 2 correct and 1 missing`.
    pub fn tally(&self) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        for person in &self.people {
            *counts.entry(person.verdict()).or_default() += 1;
        }
        let counts = counts
            .into_iter()
            .map(|(verdict, count)| format!("{} {verdict}", words::grouped(count)));
        let people = if self.people.len() == 1 {
            "person"
        } else {
            "people"
        };
        format!(
            "{} {people}: {}",
            words::grouped(self.people.len()),
            words::list(counts, "and")
        )
    }
}
