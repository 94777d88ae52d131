//! The search index. It is made from the published pages, so nothing hidden can reach it.

use std::collections::HashSet;

use serde::Serialize;

use super::link::Link;
use super::model::{Document, Fact, PageBlock};
use super::plan::FRONT;
use crate::book::inline;

/// A stretch of prose, from one heading to the next.
#[derive(Default)]
pub struct Passage {
    pub heading: Option<(String, String)>,
    pub text: String,
}

/// `Hit` in `templates/scripts/search.js`.
#[derive(Serialize)]
pub struct Hit {
    title: String,
    /// What it is, and where.
    place: String,
    link: Link,
    text: String,
    /// A reference, or a claim with none of the author's words. These come after the rest.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_minor: bool,
    /// An item's anchor. It is found only on the first page that shows it.
    #[serde(skip)]
    item: Option<String>,
}

pub fn hits(document: &Document, passages: Vec<Passage>) -> Vec<Hit> {
    let link = |anchor: Option<&str>| Link::new(FRONT, &document.name, anchor).whole();
    let passages = passages.into_iter().map(|Passage { heading, text }| {
        let (title, anchor) = heading.unzip();
        Hit {
            place: match title {
                Some(_) => document.title.clone(),
                None => (document.kicker.clone()).unwrap_or_else(|| "Front page".into()),
            },
            title: title.unwrap_or_else(|| document.title.clone()),
            link: link(anchor.as_deref()),
            text: Vec::from_iter(text.split_whitespace()).join(" "),
            is_minor: false,
            item: None,
        }
    });
    let blocks = document.all_blocks().filter_map(|block| {
        let (kind, title, text) = describe(document, block)?;
        let is_own_page = matches!(block, PageBlock::Tour(_));
        (is_own_page || block.anchor().is_some()).then(|| Hit {
            place: match is_own_page {
                true => kind,
                false => format!("{kind} · {}", document.title),
            },
            title,
            link: link(block.anchor()),
            text: Vec::from_iter(text.iter().map(|it| inline::plain(it))).join(" "),
            is_minor: matches!(block, PageBlock::Claim(claim) if claim.says.is_none()),
            item: block.anchor().map(String::from),
        })
    });
    let plain = |hit: Hit| Hit {
        title: inline::plain(&hit.title),
        place: inline::plain(&hit.place),
        ..hit
    };
    let references = document.blocks.iter().flat_map(|block| match block {
        PageBlock::References(list) => &list.entries[..],
        _ => &[],
    });
    let references = references.map(|entry| {
        let phrases = entry.phrases.iter().filter(|it| it.url.is_none());
        Hit {
            title: phrases.flat_map(|it| [&*it.text, &it.after]).collect(),
            place: format!("Reference · {}", document.title),
            link: link(Some(&entry.anchor)),
            text: String::new(),
            is_minor: true,
            item: Some(entry.anchor.clone()),
        }
    });
    passages
        .chain(blocks)
        .chain(references)
        .map(plain)
        .collect()
}

/// The hits of all pages, with each item once.
pub fn index(mut hits: Vec<Hit>) -> Vec<Hit> {
    let mut items = HashSet::new();
    hits.retain_mut(|hit| hit.item.take().is_none_or(|item| items.insert(item)));
    hits
}

/// Its kind, its title and its other words.
fn describe(document: &Document, block: &PageBlock) -> Option<(String, String, Vec<String>)> {
    let texts = |facts: &[Fact], labels: &[&str]| {
        let wanted = facts.iter().filter(|fact| labels.contains(&fact.label));
        Vec::from_iter(wanted.map(|fact| fact.text.clone()))
    };
    let named = |kind: &str, title: &Option<String>, text| {
        let title = title.clone().unwrap_or_else(|| kind.into());
        (kind.to_owned(), title, text)
    };
    Some(match block {
        // A claim's words never stand without its verdict.
        PageBlock::Claim(claim) => {
            // Where a claim has no words of its own, its statement is its title.
            let facts = claim.facts.iter().map(|fact| fact.text.clone());
            let mut words = claim.says.iter().cloned().chain(facts);
            let title = words.next()?;
            let cells = claim.tables.iter().flat_map(|it| it.rows.concat());
            let captions = claim.exhibits.iter().map(|it| it.caption.clone());
            (
                format!("{} · {}", claim.label, claim.verdict),
                title,
                words.chain(cells).chain(captions).collect(),
            )
        }
        PageBlock::Construction(it) => (
            format!("Construction · {}", it.verdict),
            it.title.clone(),
            it.findings.clone(),
        ),
        PageBlock::Figure(figure) if figure.tour.is_none() => {
            (figure.label.clone(), figure.caption.clone()?, Vec::new())
        }
        PageBlock::Puzzle(puzzle) => {
            let parts = puzzle.questions.iter().flat_map(|it| {
                (it.title.iter().chain(&it.asks).cloned()).chain(texts(&it.facts, &["Question"]))
            });
            let text = puzzle.asks.iter().cloned().chain(parts);
            named("Puzzle", &puzzle.title, text.collect())
        }
        PageBlock::Practice(it) => {
            let boards = it.fields.iter().map(|field| field.name.clone());
            named("Practice", &it.title, boards.collect())
        }
        PageBlock::Drill(it) => named("Blindfold drill", &it.title, vec![it.tour.title.clone()]),
        PageBlock::Tour(tour) => (
            "Gallery".into(),
            document.title.clone(),
            vec![tour.words.clone()],
        ),
        _ => return None,
    })
}
