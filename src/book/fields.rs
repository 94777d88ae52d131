//! The keys of one item: unknown, repeated, empty and misshapen ones are reported here.

use std::collections::{HashMap, HashSet};

use super::log::Log;
use super::origin::{Origin, Value};
use crate::diagnostic::{Diagnostic, Severity};
use crate::mistake::{Mistake, keyword};
use crate::scope::KeyMistake;
use crate::value::Counting;
use crate::words;

/// The keys that a kind of item takes.
pub struct Vocabulary {
    /// As in "a claim".
    pub noun: &'static str,
    /// Groups of keys, each with spaces between them.
    pub keys: &'static [&'static str],
}

impl Vocabulary {
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.keys.iter().flat_map(|group| group.split(' '))
    }
}

/// An item's keys. Each gets at most one error, so that a mistake has no follow-on.
pub struct Fields<'a> {
    pub origin: Origin,
    pub log: &'a Log,
    given: HashMap<&'static str, Origin>,
    /// Keys that have an error already, or that a misspelt key probably meant.
    spoilt: HashSet<&'static str>,
}

impl<'a> Fields<'a> {
    /// Nothing unless the value is a map.
    pub fn open(origin: &Origin, vocabulary: &Vocabulary, log: &'a Log) -> Option<Self> {
        let mut fields = Self {
            origin: origin.clone(),
            log,
            given: HashMap::new(),
            spoilt: HashSet::new(),
        };
        for (entry, is_cut) in entries(origin, vocabulary.noun, log)? {
            let is_named = |key: &&str| *key == entry.name();
            if let Some(key) = vocabulary.keys().find(is_named) {
                fields.spoilt.extend(is_cut.then_some(key));
                fields.given.insert(key, entry);
            } else {
                fields.refuse_unknown(&entry, vocabulary);
            }
        }
        Some(fields)
    }

    fn refuse_unknown(&mut self, entry: &Origin, vocabulary: &Vocabulary) {
        let (typed, known) = (entry.name(), vocabulary.keys());
        let (word, glued) = typed.split_once(':').unwrap_or((typed, ""));
        let near = words::did_you_mean(word, known.clone());
        let is_meant = |key: &&str| {
            near.as_ref()
                .is_some_and(|hint| hint.contains(&format!("`{key}`")))
        };
        let meant = known.clone().find(is_meant);
        self.spoilt.extend(meant.filter(|key| {
            !self
                .origin
                .entries()
                .take(64)
                .any(|other| other.name() == *key)
        }));
        let hint = if typed == "open" && known.clone().any(|key| key == "closed") {
            "write `closed: false` for tours that do not close; without `closed`, both kinds count"
                .into()
        } else if !glued.is_empty() {
            "put a space after the colon".into()
        } else {
            words::choices(word, known)
        };
        let message = format!("`{typed}` is not a key of {}", vocabulary.noun);
        self.log.error(entry.key_span(), message, hint);
    }

    /// Whether the author wrote this key, or seems to have tried to.
    pub fn mentions(&self, key: &str) -> bool {
        self.given.contains_key(key) || self.spoilt.contains(key)
    }

    pub fn is_spoilt(&self, key: &str) -> bool {
        self.spoilt.contains(key)
    }

    /// The value of a key that has no error so far.
    pub fn get(&self, key: &str) -> Option<Origin> {
        self.given
            .get(key)
            .filter(|_| !self.is_spoilt(key))
            .cloned()
    }

    /// Keeps quiet about a key from now on. True if it was in good standing until now.
    pub fn spoil(&mut self, key: &'static str) -> bool {
        self.spoilt.insert(key)
    }

    /// Reports a mistake at a key's value, or at the item if the key is absent.
    pub fn refuse(&mut self, key: &'static str, mistake: Mistake) {
        if self.spoil(key) {
            let place = self.given.get(key).unwrap_or(&self.origin);
            let mistake = match place.text() {
                Some(text) => mind_quotes(text, mistake),
                None => mistake,
            };
            self.log.refuse(place.span(), mistake);
        }
    }

    pub fn warn(&self, key: &str, doubt: Option<Mistake>) {
        if let Some(doubt) = doubt {
            let mut warning =
                Diagnostic::from(doubt).at(self.given.get(key).unwrap_or(&self.origin).span());
            warning.severity = Severity::Warning;
            self.log.push(warning);
        }
    }

    pub fn note<T>(&mut self, key: &'static str, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.refuse(key, mistake)).ok()
    }

    pub fn note_all<T>(&mut self, result: Result<T, Vec<KeyMistake>>) -> Option<T> {
        let refuse_all = |mistakes: Vec<KeyMistake>| {
            // A list can have several mistakes, and they are independent.
            let spoilt = self.spoilt.clone();
            for KeyMistake { key, mistake } in mistakes {
                if !spoilt.contains(key) {
                    self.spoilt.remove(key);
                    self.refuse(key, mistake);
                }
            }
        };
        result.map_err(refuse_all).ok()
    }

    pub fn require(&mut self, key: &'static str, hint: &str) {
        if !self.mentions(key) {
            self.refuse(
                key,
                Mistake::new(format!("`{key}` is missing")).with_hint(hint),
            );
        }
    }

    /// Refuses whichever of some keys, with spaces between them, are given.
    pub fn forbid(&mut self, keys: &'static str, context: &str, hint: &str) {
        for key in keys.split(' ') {
            if let Some(given) = self.get(key) {
                self.spoil(key);
                let message = format!("`{key}` has no meaning {context}");
                self.log.error(given.key_span(), message, hint);
            }
        }
    }

    /// Which of some rival keys is given. Having none or several is reported.
    pub fn one_of(&mut self, rivals: &'static str, what: &str) -> Option<&'static str> {
        let mut given: Vec<_> = rivals
            .split(' ')
            .filter(|key| self.given.contains_key(key))
            .collect();
        given.sort_by_key(|key| self.given[key].key_span().range.start);
        if let [first, others @ ..] = &given[..] {
            for other in others {
                let hint = format!("give exactly one {what}");
                self.forbid(other, &format!("beside `{first}`"), &hint);
            }
            return others.is_empty().then_some(first);
        }
        if !rivals.split(' ').any(|key| self.mentions(key)) {
            let hint = words::whole_list(rivals.split(' ').map(|key| format!("`{key}`")), "or");
            self.log.error(
                self.origin.span(),
                format!("the {what} is missing"),
                format!("add {hint}"),
            );
        }
        None
    }

    /// Reads a key with a function that reports its own mistakes.
    pub fn read<T>(
        &mut self,
        key: &'static str,
        reader: impl FnOnce(&Origin) -> Option<T>,
    ) -> Option<T> {
        let value = reader(&self.get(key)?);
        self.spoilt.extend(value.is_none().then_some(key));
        value
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        let log = self.log;
        self.read(key, |value| {
            text(value, log).map(|text| text.trim().to_owned())
        })
    }

    pub fn parse<T>(
        &mut self,
        key: &'static str,
        parser: impl FnOnce(&str) -> Result<T, Mistake>,
    ) -> Option<T> {
        let text = self.text(key)?;
        self.note(key, parser(&text))
    }

    /// False when it is absent.
    pub fn flag(&mut self, key: &'static str) -> bool {
        self.parse(key, truth).unwrap_or(false)
    }

    /// `a1, h8` or `[a1, h8]`, as one text with commas.
    pub fn joined(&mut self, key: &'static str) -> Option<String> {
        let log = self.log;
        self.read(key, |value| joined(value, ", ", log))
    }

    /// The entries of `a, b` or `[a, b]`, each with its place. They may hold spaces.
    pub fn list(&mut self, key: &'static str) -> Option<Vec<(String, Origin)>> {
        let log = self.log;
        self.read(key, |value| match value.value() {
            Value::List(_) => {
                let entry =
                    |element: Origin| Some((text(&element, log)?.trim().to_owned(), element));
                every(value.elements().map(entry))
            }
            _ => {
                let entries = text(value, log)?.split([',', '\n']).map(str::trim);
                let entries = entries.filter(|entry| !entry.is_empty());
                Some(
                    entries
                        .map(|entry| (entry.to_owned(), value.clone()))
                        .collect(),
                )
            }
        })
    }
}

/// Like collecting into an `Option`, but it reads on after a failure, so that all are reported.
pub fn every<T>(results: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}

/// The key `counting`, which must be given.
pub fn counting(fields: &mut Fields) -> Option<Counting> {
    let hint =
        "say when two tours are the same: `numbered`, `directed`, `undirected` or `distinct`";
    fields.require("counting", hint);
    fields.parse("counting", str::parse)
}

/// The parts in which a slow search is recorded.
pub fn shards(fields: &mut Fields, is_slow: bool) -> Option<u32> {
    if !is_slow && !fields.is_spoilt("slow") {
        fields.forbid(
            "shards",
            "without `slow: true`",
            "only a recorded search has them",
        );
    }
    fields.parse("shards", |text| {
        let count = text.parse().ok().filter(|count| (1..=1024).contains(count));
        count.ok_or_else(|| {
            Mistake::new(format!("`{text}` is not a number of shards"))
                .with_hint("give from 1 to 1024")
        })
    })
}

pub fn truth(text: &str) -> Result<bool, Mistake> {
    let known = [
        ("true", true),
        ("yes", true),
        ("false", false),
        ("no", false),
    ];
    keyword(text, "true or false", &known)
        .map_err(|mistake| mistake.with_hint("write `true` or `false`"))
}

/// A value that is true or false. Anything else is reported.
pub fn flag(value: &Origin, log: &Log) -> Option<bool> {
    let flag = truth(text(value, log)?);
    (flag.map_err(|mistake| log.refuse(value.span(), mistake))).ok()
}

/// To YAML, a word processor's quotes are part of the value.
fn mind_quotes(text: &str, mistake: Mistake) -> Mistake {
    if text.starts_with(['“', '”', '‘', '„', '«']) {
        return mistake.with_hint("YAML knows only straight quotes: write \" or leave them out");
    }
    mistake
}

/// The text of a value. Anything else is reported.
pub fn text<'a>(value: &'a Origin, log: &Log) -> Option<&'a str> {
    if value.text().is_none() {
        let hint = "write one value, in quotes if it starts with `[`, `{` or `-`";
        misshapen(value, "text", hint, log);
    }
    value.text()
}

/// The text of a value, or the texts of a list with a separator between them.
pub fn joined(value: &Origin, separator: &str, log: &Log) -> Option<String> {
    let owned = |element: Origin| text(&element, log).map(String::from);
    match value.value() {
        Value::List(_) => Some(every(value.elements().map(owned))?.join(separator)),
        _ => owned(value.clone()),
    }
}

fn misshapen(value: &Origin, expected: &str, hint: &str, log: &Log) {
    let subject = match value.name() {
        "" => "this".into(),
        name => format!("`{name}`"),
    };
    let found = match value.value() {
        Value::Empty => {
            let hint = if value.after_key().starts_with('#') {
                "`#` starts a comment; put the value in quotes, and draw holes as `X`"
            } else {
                "give it a value, or remove it"
            };
            return log.error(value.span(), format!("{subject} is empty"), hint);
        }
        Value::Text(_) => "text",
        Value::List(_) => "a list",
        Value::Map(_) => "keys with values",
    };
    log.error(
        value.span(),
        format!("{subject} must be {expected}, not {found}"),
        hint,
    );
}

/// The first entry for each key of a map, and whether a comma cut its value short.
/// `noun` says what the map is, as in "a claim".
pub fn entries(map: &Origin, noun: &str, log: &Log) -> Option<Vec<(Origin, bool)>> {
    if !matches!(map.value(), Value::Map(_)) {
        let hint = format!(
            "write {noun} as `key: value` lines, with a space after each colon and no dashes"
        );
        misshapen(map, "keys with values", &hint, log);
        return None;
    }
    let mut entries: Vec<(Origin, bool)> = Vec::new();
    let mut seen: HashMap<String, Origin> = HashMap::new();
    for entry in map.entries() {
        let name = entry.name();
        if let Some((cut, is_cut)) = entries
            .last_mut()
            .filter(|_| entry.is_offcut() && !name.contains(':'))
        {
            if !std::mem::replace(is_cut, true) {
                let message = format!(
                    "the comma before `{name}` ends the value of `{}`",
                    cut.name()
                );
                let hint = "inside `{ }`, put a number or text that has commas in quotes, and a list in brackets: `\"9,862\"`, `[a1, b2]`";
                log.error(entry.key_span(), message, hint);
            }
        } else if let Some(first) = seen.get(name) {
            let hint = format!(
                "it is also on line {}; keep one, or rename the other",
                first.key_span().line()
            );
            log.error(entry.key_span(), format!("`{name}` is given twice"), hint);
        } else {
            seen.insert(name.to_owned(), entry.clone());
            entries.push((entry, false));
        }
    }
    Some(entries)
}
