//! Which person on a list each sender is. Where there is a doubt, nobody is matched.

use std::collections::{BTreeSet, HashMap};

use super::file_names::without_copy_number;
use super::person::{Person, plain_words};

/// Of a name, when it is taken apart.
const MOST_WORDS: usize = 8;

/// What became of one sender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    Found(usize),
    /// It may be any of these, or another sender has as good a claim to be the one.
    Doubtful(Vec<usize>),
    Stranger,
}

/// What the senders' ids have to do with those of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ids {
    /// Both come from one system.
    Shared,
    /// The senders' are a system's own, and the list may have a school's, which overlap by chance.
    Foreign,
    /// The senders gave their own, if they have any.
    Typed,
}

/// What shows who someone is. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Sign {
    Id,
    Email,
    Username,
    Name,
    /// The name without case, accents or gaps, starting from any of its words.
    PlainName,
    /// A file that is named after a username, an id or the start of an address.
    Alias,
    /// A name that a drive or a browser has numbered, as it was taken.
    Copy,
}

/// A list of people, by each of their signs.
pub struct Names(HashMap<(Sign, String), Vec<usize>>);

impl Names {
    pub fn of(people: &[Person]) -> Self {
        let mut places: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, person) in people.iter().enumerate() {
            let Person {
                name,
                id,
                email,
                username,
            } = person;
            let mailbox = email.split('@').next().unwrap_or_default();
            let mut signs = vec![(Sign::Id, id.clone()), (Sign::Name, name.clone())];
            signs.extend([
                (Sign::Email, email.to_lowercase()),
                (Sign::Username, username.to_lowercase()),
            ]);
            signs.extend(spellings(name).into_iter().map(|it| (Sign::PlainName, it)));
            signs.extend([id, email].map(|it| (Sign::PlainName, plain(name) + &plain(it))));
            signs.extend([username, id, mailbox].map(|it| (Sign::Alias, it.to_lowercase())));
            for sign in signs.into_iter().filter(|(_, text)| !text.is_empty()) {
                let places = places.entry(sign).or_default();
                places.extend((places.last() != Some(&place)).then_some(place));
            }
        }
        Self(places)
    }

    pub fn has(&self, name: &str) -> bool {
        (self.candidates(&Person::new(name, "", name, "")))
            .next()
            .is_some()
    }

    /// Unlike [`Self::has`], it takes no file such as `1.txt` for the person with that id.
    pub fn has_name(&self, name: &str) -> bool {
        name.contains(char::is_alphabetic) && self.0.contains_key(&(Sign::PlainName, plain(name)))
    }

    /// Those whose name is among the words of a longer one, as in `Pupil One v2`.
    fn within(&self, name: &str) -> Vec<usize> {
        let mut words = plain_words(name);
        words.truncate(MOST_WORDS);
        let runs = (1..words.len()).flat_map(|length| words.windows(length));
        let found = runs.filter_map(|run| self.0.get(&(Sign::PlainName, run.concat())));
        Vec::from_iter(BTreeSet::from_iter(found.flatten().copied()))
    }

    fn candidates(&self, sender: &Person) -> impl Iterator<Item = (Sign, &Vec<usize>)> {
        let signs = [
            (Sign::Id, sender.id.clone()),
            (Sign::Email, sender.email.to_lowercase()),
            (Sign::Username, sender.username.to_lowercase()),
            (Sign::Name, sender.name.clone()),
            (Sign::PlainName, plain(&sender.name)),
            (Sign::Alias, sender.username.to_lowercase()),
            (Sign::Alias, sender.name.to_lowercase()),
        ];
        let (original, number) = without_copy_number(&sender.name);
        let copied = (number.len() == "(1)".len())
            .then(|| Some((Sign::Copy, self.0.get(&(Sign::PlainName, plain(original)))?)));
        (signs.into_iter())
            .filter_map(|sign| Some((sign.0, self.0.get(&sign)?)))
            .chain(copied.flatten())
    }
}

fn plain(name: &str) -> String {
    plain_words(name).concat()
}

/// `onepupil` and `pupilone`, for `One, Pupil` or `Pupil One`.
fn spellings(name: &str) -> Vec<String> {
    let words = plain_words(name);
    let from = |start: usize| words[start..].concat() + &words[..start].concat();
    (0..words.len().min(MOST_WORDS)).map(from).collect()
}

fn differ(one: &str, other: &str) -> bool {
    !one.is_empty() && !other.is_empty() && !one.eq_ignore_ascii_case(other)
}

/// Whether two with one id are one person. Even a system numbers its teams and its people alike,
/// so the names have to agree, where both are known.
fn is_same_person(sender: &Person, listed: &Person, ids: Ids) -> bool {
    let is_blind = |it: &Person| {
        ["Participant", "anon"]
            .iter()
            .any(|word| it.name == format!("{word} {}", it.id))
    };
    let is_unnamed = |it: &Person| it.name == it.id || it.name == it.email;
    let has_word = |word: &String| plain(&sender.name).contains(word);
    let names_agree = spellings(&listed.name).contains(&plain(&sender.name))
        // Blind marking, in another language.
        || plain(&listed.name) == plain(&sender.name) + &sender.id;
    names_agree
        || match ids {
            Ids::Shared => {
                [sender, listed]
                    .iter()
                    .any(|it| is_blind(it) || is_unnamed(it))
                    || plain_words(&listed.name).iter().any(has_word)
            }
            Ids::Foreign => is_blind(listed),
            Ids::Typed => {
                (is_unnamed(sender) || is_unnamed(listed)) && !differ(&sender.email, &listed.email)
            }
        }
}

pub fn matches(senders: &[&Person], listed: &[Person], ids: Ids) -> Vec<Match> {
    let names = Names::of(listed);
    let is_id_of = |sender: &Person, listed: &Person| is_same_person(sender, listed, ids);
    let is_used = |sign| {
        senders.iter().any(|sender| {
            let mut found = names
                .candidates(sender)
                .filter(|it| it.0 == sign)
                .flat_map(|it| it.1);
            found.any(|&place| sign != Sign::Id || is_id_of(sender, &listed[place]))
        })
    };
    // Where ids, addresses or usernames are in use, one that differs outweighs a name.
    let uses_ids = ids == Ids::Shared || is_used(Sign::Id);
    let (uses_emails, uses_usernames) = (is_used(Sign::Email), is_used(Sign::Username));
    let claim = |sender: &&Person| {
        names.candidates(sender).find_map(|(sign, places)| {
            let may_be = |place: &usize| match (sign, &listed[*place]) {
                (Sign::Id, listed) => is_id_of(sender, listed),
                (Sign::Email | Sign::Username, _) => true,
                (_, listed) => {
                    !(uses_ids && differ(&sender.id, &listed.id)
                        || uses_emails && differ(&sender.email, &listed.email)
                        || uses_usernames && differ(&sender.username, &listed.username))
                }
            };
            let mut places = Vec::from_iter(places.iter().copied().filter(may_be));
            // Brothers and sisters may share an address.
            let is_named =
                |place: &usize| spellings(&listed[*place].name).contains(&plain(&sender.name));
            if places.iter().any(is_named) {
                places.retain(is_named);
            }
            (!places.is_empty()).then_some((sign, places))
        })
    };
    let claims = Vec::from_iter(senders.iter().map(claim));
    let mut rivals = vec![Vec::new(); listed.len()];
    for (sign, places) in claims.iter().flatten() {
        places.iter().for_each(|&place| rivals[place].push(*sign));
    }
    let settle = |(claim, sender): (Option<(Sign, Vec<usize>)>, &&Person)| match claim {
        None => match names.within(&sender.name) {
            places if places.is_empty() || !sender.detail().is_empty() => Match::Stranger,
            places => Match::Doubtful(places),
        },
        Some((sign, places)) => match places[..] {
            [place] if rivals[place].iter().filter(|&&rival| rival <= sign).count() == 1 => {
                Match::Found(place)
            }
            _ => Match::Doubtful(places),
        },
    };
    claims.into_iter().zip(senders).map(settle).collect()
}

#[cfg(test)]
mod tests {
    use super::Match::{Doubtful, Found, Stranger};
    use super::*;

    /// People as `name/id/email`, with `+` between them.
    fn matched(senders: &str, listed: &str) -> Vec<Match> {
        let person = |text: &str| {
            let mut fields = text.split('/');
            let [name, id, email] = std::array::from_fn(|_| fields.next().unwrap_or_default());
            Person::new(name, id, email, "")
        };
        let [senders, listed] =
            [senders, listed].map(|it| Vec::from_iter(it.split('+').map(person)));
        matches(&Vec::from_iter(&senders), &listed, Ids::Foreign)
    }

    #[test]
    fn a_name_is_known_however_it_is_spelt() {
        for sender in [
            "Pupil Zoë",
            "Pupil Zoe\u{308}",
            "pupil_zoe",
            "zoëpupil/7",
            "z1",
            "//Z1@example.org",
        ] {
            assert_eq!(
                matched(sender, "Pupil One+Zoë, Pupil//z1@example.org"),
                [Found(1)],
                "{sender}"
            );
        }
    }

    #[test]
    fn namesakes_are_never_guessed_at() {
        assert_eq!(matched("A B", "A B/1+A B/2"), [Doubtful(vec![0, 1])]);
        assert_eq!(
            matched("A B/8+A B/9", "A B"),
            [Doubtful(vec![0]), Doubtful(vec![0])]
        );
        assert_eq!(matched("A B/2+A B/3", "A B/1+A B/2"), [Found(1), Stranger]);
        assert_eq!(matched("A B (2)", "A B/1+A B/2"), [Found(1)]);
        assert_eq!(matched("A B+B A", "B A+A B"), [Found(1), Found(0)]);
    }

    #[test]
    fn numbers_of_another_system_are_no_guide() {
        assert_eq!(
            matched("Team 1/1+Participant 2/2", "A B/1+A C/2"),
            [Stranger, Stranger]
        );
        assert_eq!(matched("A B/1+A C/2", "A C/1+A B/2"), [Found(1), Found(0)]);
    }
}
