//! The book's ids, which are global.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::log::Log;
use super::{ItemRef, Kind};
use crate::board::split_size;
use crate::diagnostic::{Diagnostic, Span};
use crate::mistake::Mistake;
use crate::{files, words};

/// Boards have ids too, but no page shows them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Board,
    Shown(Kind),
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Shown(Kind::Tour) => "tour",
            Self::Shown(Kind::Construction) => "construction",
            Self::Shown(Kind::Claim) => "claim",
            Self::Shown(Kind::Figure) => "figure",
            Self::Shown(Kind::Chart) => "chart",
            Self::Shown(Kind::Puzzle) => "puzzle",
            Self::Shown(Kind::Collection) => "collection",
            Self::Shown(Kind::Practice) => "practice",
            Self::Shown(Kind::Drill) => "drill",
        }
    }
}

/// Every id that is declared, whether or not its item can be read.
#[derive(Default)]
pub struct Ids {
    declared: IndexMap<String, (Sort, Span)>,
    /// Words that may be ids in text that could not be read. Referring to one is no new mistake.
    lost: HashSet<String>,
    /// Whether a whole file is unread, so that any word may be one.
    is_any_lost: bool,
    /// The collections whose search gave no tours, and what to say of a reference to one of those.
    unlisted: HashMap<String, Mistake>,
}

pub fn is_id_letter(letter: char) -> bool {
    letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-'
}

/// The nearest thing to some text that is an id.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let parts = text.split(|letter| !is_id_letter(letter));
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

impl Ids {
    /// False if the id is taken.
    pub fn declare(&mut self, id: &str, sort: Sort, span: Span, log: &Log) -> bool {
        if let Some((other, first)) = self.declared.get(id) {
            let (noun, file, line) = (other.noun(), &first.source.name, first.line());
            let hint =
                format!("a {noun} has it at {file}:{line}, and ids are shared by the whole book");
            log.error(span, format!("the id `{id}` is taken"), hint);
            self.lose(id);
            return false;
        }
        if let Some(hint) = objection(id, sort) {
            log.error(span.clone(), format!("`{id}` cannot be an id"), hint);
            self.lose(&slug(id));
        } else if sort != Sort::Board && files::is_reserved(id) {
            let warning = Diagnostic::warning(format!("Windows reserves the name `{id}`"));
            let hint = format!(
                "ids name files, which could not be saved there; choose another, such as `{id}-1`"
            );
            log.push(warning.at(span.clone()).with_hint(hint));
        }
        self.declared.insert(id.to_owned(), (sort, span));
        true
    }

    /// Declares an id that starts with `stem` and is not taken.
    pub fn generate(&mut self, stem: &str, sort: Sort, span: Span) -> String {
        let mut id = stem.to_owned();
        for attempt in 2.. {
            if !self.declared.contains_key(&id) {
                break;
            }
            id = format!("{stem}-{attempt}");
        }
        self.declared.insert(id.clone(), (sort, span));
        id
    }

    pub fn lose(&mut self, id: &str) {
        self.lost.insert(id.to_owned());
    }

    pub fn lose_any(&mut self) {
        self.is_any_lost = true;
    }

    pub fn note_unlisted(&mut self, collection: &str, why: Mistake) {
        self.unlisted.insert(collection.to_owned(), why);
    }

    /// Notes whatever may be an id in YAML that could not be parsed.
    pub fn lose_all_in(&mut self, yaml: &str) {
        for (before, after) in yaml.split(':').zip(yaml.split(':').skip(1)) {
            let key = before.trim_end_matches([' ', '"', '\'']);
            match key
                .rsplit(|letter| !is_id_letter(letter))
                .next()
                .unwrap_or_default()
            {
                "id" => self.lose(&slug(after.lines().next().unwrap_or_default())),
                key => self.lose(key),
            }
        }
    }

    /// Whether an id is declared, or may have been.
    pub fn knows(&self, id: &str) -> bool {
        let is_word = id.starts_with(char::is_alphabetic) && id.chars().all(is_id_letter);
        self.declared.contains_key(id) || self.lost.contains(id) || (self.is_any_lost && is_word)
    }

    /// Whether a reference is to an item of one sort. If not, it is reported.
    pub fn check(&self, id: &str, sort: Sort, span: Span, log: &Log) -> bool {
        self.find(id, |found| found == sort, sort.noun(), span, log)
            .is_some()
    }

    /// The item that a link names.
    pub fn shown(&self, id: &str, span: Span, log: &Log) -> Option<ItemRef> {
        let noun = "tour, construction, claim, figure, puzzle or collection";
        match self.find(id, |found| found != Sort::Board, noun, span, log)? {
            Sort::Shown(kind) => Some(ItemRef {
                kind,
                id: id.into(),
            }),
            Sort::Board => None,
        }
    }

    /// "did you mean", among the ids of some sorts.
    pub fn suggest(&self, id: &str, fits: impl Fn(Sort) -> bool, log: &Log) -> Option<String> {
        let known = self.declared.iter().filter(|(_, (sort, _))| fits(*sort));
        (!log.is_flooded()).then(|| words::did_you_mean(id, known.map(|(id, _)| id.as_str())))?
    }

    fn find(
        &self,
        id: &str,
        fits: impl Fn(Sort) -> bool,
        noun: &str,
        span: Span,
        log: &Log,
    ) -> Option<Sort> {
        let mistake = match self.declared.get(id) {
            Some(&(sort, _)) if fits(sort) => return Some(sort),
            _ if self.lost.contains(id) => return None,
            Some((sort, _)) => Mistake::new(format!("`{id}` is a {}, not a {noun}", sort.noun())),
            None if self.is_any_lost => return None,
            None if let Some((collection, number)) = id.rsplit_once('-')
                && let Some(why) = self.unlisted.get(collection)
                && number.parse::<usize>().is_ok() =>
            {
                log.refuse(span, why.clone());
                return None;
            }
            None => Mistake::new(format!("there is no {noun} `{id}`")),
        };
        let hint = self.suggest(id, fits, log);
        let hint = hint.unwrap_or_else(|| format!("give the id of a {noun} in this book"));
        log.refuse(span, mistake.with_hint(hint));
        None
    }
}

/// Ids name files, and file systems limit the length of a name.
const LONGEST_ID: usize = 200;

fn objection(id: &str, sort: Sort) -> Option<String> {
    if id.is_empty() || !id.chars().all(is_id_letter) {
        let example = Some(slug(id)).filter(|slug| !slug.is_empty());
        let example = example.unwrap_or_else(|| "four-by-5".into());
        Some(format!(
            "use lower-case letters, digits and hyphens, as in `{example}`"
        ))
    } else if id == "index" {
        Some("it names the gallery's own page; choose another".into())
    } else if id.len() > LONGEST_ID {
        Some(format!(
            "it is past the limit of {LONGEST_ID} characters in an id"
        ))
    } else if sort == Sort::Board && split_size(id).is_some() {
        Some("it reads as a size; choose a name".into())
    } else {
        None
    }
}
