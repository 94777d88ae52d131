//! Senders against the roster and the key: who is missing, and who is a stranger.

use std::collections::HashMap;

use super::matching::{Ids, Match, matches};
use super::person::{Person, plain_words};
use super::roster::{Roster, System};
use super::submission::{Submission, Submissions};
use crate::words;

/// One person of the class, who may have sent nothing.
#[derive(Clone, Default)]
pub struct Member {
    /// As the roster or the key has them, if either does.
    pub person: Person,
    pub submission: Submission,
    pub is_of_team: bool,
    /// Whether an answer that was not matched may be theirs too.
    pub is_ambiguous: bool,
    pub roster_place: Option<usize>,
    pub key_place: Option<usize>,
}

/// Those who are listed come first, in the order of the list.
pub fn members(class: Submissions, roster: Option<&Roster>, key: Option<&[Person]>) -> Vec<Member> {
    let member = |submission: Submission| Member {
        person: submission.person.clone(),
        submission,
        ..Member::default()
    };
    let mut members = Vec::from_iter(class.people.into_values().map(member));
    let is_from = |system: &str| class.layouts.iter().any(|layout| layout.contains(system));
    let ids = |system: Option<System>| match system {
        Some(System::Moodle(_)) if is_from("Moodle") => Ids::Shared,
        Some(System::Canvas) if is_from("Canvas") => Ids::Shared,
        None if !is_from("Moodle") && !is_from("Canvas") => Ids::Typed,
        _ => Ids::Foreign,
    };
    if let Some(roster) = roster {
        members = in_teams(members, roster);
        members = enrolled(
            members,
            &roster.people,
            ids(roster.system),
            "on the roster",
            |it| &mut it.roster_place,
        );
    }
    if let Some(key) = key {
        members = enrolled(members, key, ids(None), "in the key", |it| {
            &mut it.key_place
        });
    }
    members
}

/// What a team sent is the answer of each of its members.
fn in_teams(members: Vec<Member>, roster: &Roster) -> Vec<Member> {
    let mut teams: HashMap<Vec<String>, Vec<&Person>> = HashMap::new();
    for (person, team) in roster.people.iter().zip(roster.teams()) {
        teams.entry(plain_words(team)).or_default().push(person);
    }
    teams.remove(&Vec::new());
    for person in &roster.people {
        teams.remove(&plain_words(&person.name));
    }
    let shared = |member: Member| match teams.get(&plain_words(&member.person.name)) {
        Some(team) => Vec::from_iter(team.iter().map(|&person| Member {
            person: person.clone(),
            is_of_team: true,
            ..member.clone()
        })),
        None => vec![member],
    };
    members.into_iter().flat_map(shared).collect()
}

fn enrolled(
    members: Vec<Member>,
    listed: &[Person],
    ids: Ids,
    list: &str,
    place_of: impl Fn(&mut Member) -> &mut Option<usize>,
) -> Vec<Member> {
    let found = matches(
        &Vec::from_iter(members.iter().map(|it| &it.person)),
        listed,
        ids,
    );
    let (mut all, mut doubts) = (vec![Member::default(); listed.len()], Vec::new());
    for (mut member, found) in members.into_iter().zip(found) {
        let note = match found {
            Match::Found(place) => {
                all[place] = member;
                continue;
            }
            Match::Stranger => format!("this person is not {list}"),
            Match::Doubtful(places) => {
                let names = words::list(places.iter().map(|&place| listed[place].in_full()), "or");
                let note = format!(
                    "an answer from {} may be this person's",
                    member.person.in_full()
                );
                doubts.extend(places.into_iter().map(|place| (place, note.clone())));
                format!("it is not clear who this is {list}: it may be {names}")
            }
        };
        member.submission.notes.push(note);
        all.push(member);
    }
    for (place, (member, person)) in all.iter_mut().zip(listed).enumerate() {
        *place_of(member) = Some(place);
        if member.roster_place.is_none() || member.key_place.is_none() {
            member.person = person.clone();
        }
    }
    for (place, note) in doubts {
        let member = &mut all[place];
        member.is_ambiguous = true;
        if !member.submission.notes.contains(&note) {
            member.submission.notes.push(note);
        }
    }
    all
}
