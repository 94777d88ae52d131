//! One word for each meaning, from the lists in `vocabulary.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::tokens::Token;

pub static COMMON: LazyLock<Phrases> = LazyLock::new(|| Phrases::of_section("## every answer"));
pub static TRUTHS: LazyLock<Phrases> = LazyLock::new(|| Phrases::of_section("## yes or no"));
pub static SIZES: LazyLock<Phrases> = LazyLock::new(|| Phrases::of_section("## sets of N"));

type Phrase = (Vec<&'static str>, &'static str);

/// Spellings and what each stands for, by first word, with the longest first.
pub struct Phrases(HashMap<&'static str, Vec<Phrase>>);

impl Phrases {
    fn of_section(heading: &str) -> Self {
        let lines = include_str!("vocabulary.txt").lines();
        let section = lines
            .skip_while(|&line| line != heading)
            .take_while(|line| !line.is_empty());
        let mut phrases: HashMap<_, Vec<Phrase>> = HashMap::new();
        for (meaning, spellings) in section.filter_map(|line| line.split_once("<- ")) {
            for spelling in spellings.split('|') {
                let words = Vec::from_iter(spelling.split(' '));
                let alike = phrases.entry(words[0]).or_default();
                let at = alike.partition_point(|(other, _)| other.len() >= words.len());
                alike.insert(at, (words, meaning));
            }
        }
        Self(phrases)
    }

    /// Replaces each phrase by what it stands for.
    pub fn reworded(&self, tokens: Vec<Token>) -> Vec<Token> {
        let (mut result, mut rest) = (Vec::new(), tokens.into_iter());
        while let tokens @ [first, ..] = rest.as_slice() {
            let mut known = self.0.get(first.text.as_str()).into_iter().flatten();
            let written = |length| tokens.iter().take(length).map(|token| &token.text);
            let Some((phrase, meaning)) = known.find(|(it, _)| written(it.len()).eq(it)) else {
                result.extend(rest.next());
                continue;
            };
            let end = tokens[phrase.len() - 1].end;
            let words = meaning.split_whitespace();
            result.extend(words.map(|word| Token {
                end,
                ..first.spelt(word)
            }));
            rest.nth(phrase.len() - 1);
        }
        result
    }
}
