//! The figure key `steps`: a choice of step numbers.

use std::ops::RangeInclusive;

use crate::mistake::Mistake;
use crate::words;

#[derive(Clone, Debug)]
pub struct Steps(Vec<RangeInclusive<u32>>);

impl Steps {
    /// Reads `1..16, 33-48, 60`, where steps run from 1 to `last`.
    pub fn parse(list: &str, last: u32) -> Result<Self, Mistake> {
        let dotted = list
            .to_lowercase()
            .replace(" to ", "..")
            .replace(['-', '–'], "..");
        let joined = Vec::from_iter(dotted.split("..").map(str::trim)).join("..");
        let refuse = |message: String| {
            let hint = format!("give steps from 1 to {last}, or rising ranges such as `1..{last}`");
            Mistake::new(message).with_hint(hint)
        };
        let range = |item: &str| {
            let (from, to) = item.split_once("..").unwrap_or((item, item));
            match (from.parse::<u32>(), to.parse::<u32>()) {
                (Ok(from), Ok(to)) if 1 <= from && from <= to && to <= last => Ok(from..=to),
                _ => Err(refuse(format!(
                    "`{item}` is not a step or a range of steps on this board"
                ))),
            }
        };
        let ranges: Vec<_> = words::items(&joined).map(range).collect::<Result<_, _>>()?;
        match ranges.is_empty() {
            true => Err(refuse("`steps` is empty".into())),
            false => Ok(Self(ranges)),
        }
    }

    pub fn contains(&self, step: u32) -> bool {
        self.0.iter().any(|range| range.contains(&step))
    }

    /// `1 to 16 and 60`.
    pub fn in_words(&self) -> String {
        let name = |range: &RangeInclusive<u32>| match (range.start(), range.end()) {
            (from, to) if from == to => from.to_string(),
            (from, to) => format!("{from} to {to}"),
        };
        words::list(self.0.iter().map(name), "and")
    }
}
