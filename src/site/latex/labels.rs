//! What each link of the web leads to on paper. All is known before any reference is written.

use std::collections::{HashMap, HashSet};

use crate::site::model::PageBlock;

/// Something with a `\label`.
#[derive(Clone)]
pub struct Target {
    pub label: String,
    /// `Theorem`. What has no number has no noun, and is known by its page.
    pub noun: Option<&'static str>,
}

impl Target {
    /// Babel names what it has a word for, in another language.
    pub fn reference(&self, is_english: bool) -> String {
        let noun = match self.noun.unwrap_or("page") {
            noun if is_english => noun,
            "Figure" => r"\figurename",
            "Chapter" => r"\chaptername",
            "Appendix" => r"\appendixname",
            "Section" => r"\S",
            "page" => r"\pagename",
            noun => noun,
        };
        let command = if self.noun.is_some() {
            "ref"
        } else {
            "pageref"
        };
        format!(r"{noun}~\{command}{{{}}}", self.label)
    }
}

/// Gives out names that TeX, arXiv and every disk accept, and no name twice.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    repeats: usize,
}

impl Names {
    pub fn take(&mut self, wanted: &str, signs: &str) -> String {
        let letters = wanted.chars().take(80).map(|it| match it {
            _ if it.is_ascii_alphanumeric() || signs.contains(it) => it,
            _ => '-',
        });
        let stem = String::from_iter(letters);
        let mut name = stem.clone();
        while !self.taken.insert(name.to_lowercase()) {
            self.repeats += 1;
            name = format!("{stem}-{}", self.repeats + 1);
        }
        name
    }
}

/// By page and anchor. A page's own anchor is empty.
#[derive(Default)]
pub struct Labels {
    targets: HashMap<(String, String), Target>,
    names: Names,
}

impl Labels {
    pub fn add(
        &mut self,
        page: &str,
        anchor: &str,
        label: &str,
        noun: Option<&'static str>,
    ) -> Target {
        let label = self.names.take(label, ":.");
        self.alias(page, anchor, Target { label, noun }).clone()
    }

    /// A place keeps the first target that it is given.
    pub fn alias(&mut self, page: &str, anchor: &str, target: Target) -> &Target {
        let place = (page.into(), anchor.into());
        self.targets.entry(place).or_insert(target)
    }

    pub fn add_block(&mut self, page: &str, block: &PageBlock) {
        let Some(anchor) = block.anchor() else {
            return;
        };
        let noun = match block {
            PageBlock::Claim(claim) => Some(claim.kind.noun()),
            PageBlock::Construction(_) => Some("Construction"),
            PageBlock::Figure(_) => Some("Figure"),
            PageBlock::Puzzle(_) => Some("Puzzle"),
            PageBlock::Practice(_) | PageBlock::Drill(_) => Some("Exercise"),
            _ => None,
        };
        self.add(page, anchor, &anchor.replacen('-', ":", 1), noun);
    }

    pub fn get(&self, page: &str, anchor: &str) -> Option<&Target> {
        self.targets.get(&(page.into(), anchor.into()))
    }
}
