//! The JSON of a theorem's families.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::reason::{Name, Reason, names, squares};
use crate::board::Square;
use crate::budget::Meter;
use crate::proof::theorem::{Block, Blocks, Draft, Setting, Side, Theorem};

/// Either a base with its blocks, or the least board of a family with an argument.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenFamily {
    size: (u32, u32),
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<Vec<Name>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    up: Vec<WrittenBlock>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    right: Vec<WrittenBlock>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inner: Vec<WrittenBlock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gaps: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_tour: Option<Reason>,
}

/// Its squares are files and ranks. They are short numbers, so that no sum of them overflows.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBlock {
    length: u32,
    chains: Vec<Vec<(i16, i16)>>,
}

fn map_chains<A, B>(chains: Vec<Vec<A>>, change: fn(A) -> B) -> Vec<Vec<B>> {
    let chain = |chain: Vec<A>| chain.into_iter().map(change).collect();
    chains.into_iter().map(chain).collect()
}

impl WrittenFamily {
    /// Nothing if it mixes the fields of the two kinds.
    pub fn read(self) -> Option<Draft> {
        let [up, right, inner] = [self.up, self.right, self.inner].map(|blocks| {
            let block = |WrittenBlock { length, chains }| Block {
                length,
                chains: map_chains(chains, |(file, rank)| Square::new(file.into(), rank.into())),
            };
            blocks.into_iter().map(block).collect()
        });
        let (blocks, side) = (Blocks { up, right, inner }, |first, gap| Side {
            first,
            gap,
        });
        match (self.tour, self.gaps, self.no_tour) {
            (Some(tour), None, None) => Some(Draft::Tours(self.size, squares(tour), blocks)),
            (None, Some(gaps), Some(reason)) if blocks == Blocks::default() => {
                let sides = (side(self.size.0, gaps.0), side(self.size.1, gaps.1));
                Some(Draft::NoTours(sides, reason.into()))
            }
            _ => None,
        }
    }
}

impl From<Draft> for WrittenFamily {
    fn from(draft: Draft) -> Self {
        let written = |blocks: Vec<Block>| {
            let block = |Block { length, chains }| WrittenBlock {
                length,
                chains: map_chains(chains, |square| {
                    (square.file() as i16, square.rank() as i16)
                }),
            };
            blocks.into_iter().map(block).collect()
        };
        match draft {
            Draft::Tours(size, tour, Blocks { up, right, inner }) => Self {
                size,
                tour: Some(names(tour)),
                up: written(up),
                right: written(right),
                inner: written(inner),
                ..Self::default()
            },
            Draft::NoTours((rows, cols), argument) => Self {
                size: (rows.first, cols.first),
                gaps: Some((rows.gap, cols.gap)),
                no_tour: Some(argument.into()),
                ..Self::default()
            },
        }
    }
}

/// A theorem's families alone, to be stored.
pub fn families_json(theorem: &Theorem) -> Json {
    let families = theorem.lemmas().iter().map(|lemma| lemma.draft().into());
    serde_json::json!(families.collect::<Vec<WrittenFamily>>())
}

/// Reads what [`families_json`] wrote, and checks it anew.
pub fn theorem_from_json(json: &Json, setting: &Setting, meter: &Meter) -> Option<Theorem> {
    let mut theorem = Theorem::new(setting.clone());
    for family in Vec::<WrittenFamily>::deserialize(json).ok()? {
        theorem.add(family.read()?, meter).ok()?;
    }
    Some(theorem)
}
