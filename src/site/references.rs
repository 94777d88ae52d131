//! The works that a page cites, numbered in the order in which it first does so.

use std::sync::Arc;

use indexmap::IndexMap;

use super::link::web_address;
use super::model::{Citation, Phrase, Reference};
use crate::book::{Cited, Work};
use crate::words;

#[derive(Default)]
pub struct CitedWorks(IndexMap<String, Arc<Work>>);

impl CitedWorks {
    pub fn cite(&mut self, cited: &Cited) -> Citation {
        let key = cited.work.key.clone();
        let (index, _) = self.0.insert_full(key.clone(), cited.work.clone());
        Citation {
            number: index + 1,
            anchor: anchor(&key),
            key,
            prefix: cited.prefix.clone(),
            locator: cited.locator.clone(),
        }
    }

    pub fn references(&self) -> Vec<Reference> {
        let reference = |(work, number): (&Arc<Work>, usize)| Reference {
            key: work.key.clone(),
            number,
            anchor: anchor(&work.key),
            phrases: phrases(work),
        };
        self.0.values().zip(1..).map(reference).collect()
    }
}

/// No heading's id has a full stop.
fn anchor(key: &str) -> String {
    let is_kept = |it: char| it.is_alphanumeric() || "-_:.".contains(it);
    let letters = key.chars().map(|it| match is_kept(it) {
        true => it.to_string(),
        false => format!(".{:x}", u32::from(it)),
    });
    format!("ref.{}", String::from_iter(letters))
}

/// An entry as journals of mathematics set it: `Author, Title, Journal 64 (1991), no. 5, 325–332.`
fn phrases(work: &Work) -> Vec<Phrase> {
    let mut entry = Entry::default();
    let editors = names(&work.editors).map(|names| match work.editors.len() {
        1 => format!("{names} (ed.)"),
        _ => format!("{names} (eds.)"),
    });
    let (makers, editors) = match names(&work.authors) {
        None => (editors, None),
        authors => (authors, editors),
    };
    let labelled = |label: &str, it: &Option<String>| it.as_ref().map(|it| format!("{label}{it}"));
    entry.add(", ", makers, false);
    entry.add(", ", work.title.clone(), work.is_whole);
    if work.journal.is_some() {
        entry.add(", ", work.journal.clone(), true);
        entry.add(" ", work.series.as_ref().map(|it| format!("({it})")), false);
        entry.add(" ", work.volume.clone(), false);
        entry.add(" ", work.year.as_ref().map(|it| format!("({it})")), false);
        entry.add(", ", labelled("no.\u{a0}", &work.number), false);
        entry.add(", ", work.pages.clone(), false);
    } else {
        entry.add(", in ", work.book.clone(), true);
        let numbered = match &work.kind {
            Some(kind) => labelled(&format!("{kind} "), &work.number).or(Some(kind.clone())),
            None => labelled("no.\u{a0}", &work.number),
        };
        let pages = work.pages.as_ref().map(|it| match it.contains(['–', ',']) {
            true => format!("pp.\u{a0}{it}"),
            false => format!("p.\u{a0}{it}"),
        });
        let details = [
            editors,
            work.edition.as_deref().map(edition),
            work.series.clone(),
            labelled("vol.\u{a0}", &work.volume),
            numbered,
        ];
        let place = [labelled("ch.\u{a0}", &work.chapter), pages];
        let imprint = work.imprint.iter().cloned().map(Some);
        let details = details.into_iter().chain(imprint);
        for detail in details.chain([work.year.clone()]).chain(place) {
            entry.add(", ", detail, false);
        }
    }
    entry.add(". ", work.note.clone(), false);
    let doi = (work.doi.as_deref()).map(|it| it.split_once("doi.org/").map_or(it, |it| it.1));
    let links = [
        doi.map(|it| (format!("doi:{it}"), format!("https://doi.org/{it}"))),
        (work.arxiv.as_ref())
            .map(|it| (format!("arXiv:{it}"), format!("https://arxiv.org/abs/{it}"))),
        (work.url.clone())
            .filter(|url| !doi.is_some_and(|it| url.ends_with(it)))
            .map(|it| (it.clone(), it)),
    ];
    for (text, url) in links.into_iter().flatten() {
        entry.push(". ", text, false, web_address(&url));
    }
    if entry.0.is_empty() {
        entry.add("", Some(work.key.clone()), false);
    }
    entry.punctuate(".");
    entry.0
}

#[derive(Default)]
struct Entry(Vec<Phrase>);

impl Entry {
    fn add(&mut self, separator: &str, text: Option<String>, is_italic: bool) {
        if let Some(text) = text {
            let url = web_address(&text);
            self.push(separator, text, is_italic, url);
        }
    }

    fn push(&mut self, separator: &str, text: String, is_italic: bool, url: Option<String>) {
        self.punctuate(separator);
        let after = String::new();
        self.0.push(Phrase {
            text,
            is_italic,
            url,
            after,
        });
    }

    /// A question takes no comma after it, and an abbreviation no second full stop.
    fn punctuate(&mut self, separator: &str) {
        if let Some(last) = self.0.last_mut() {
            let spare: &[char] = match last.text.chars().next_back() {
                Some('?' | '!') => &['.', ','],
                Some('.') => &['.'],
                _ => &[],
            };
            last.after = separator.trim_start_matches(spare).into();
        }
    }
}

fn names(people: &[String]) -> Option<String> {
    match people.split_last()? {
        (last, rest) if last == "others" => Some(format!("{} et al.", rest.join(", "))),
        _ => Some(words::whole_list(people, "and")),
    }
}

fn edition(edition: &str) -> String {
    let ending = match edition.parse::<u32>() {
        Err(_) if edition.to_lowercase().contains(" ed") => return edition.into(),
        Err(_) => "",
        Ok(number) if number / 10 % 10 == 1 => "th",
        Ok(number) => *(["th", "st", "nd", "rd"].get(number as usize % 10)).unwrap_or(&"th"),
    };
    format!("{edition}{ending} ed.")
}
