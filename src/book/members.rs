//! The tours of a collection, before they are read.

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::{Origin, inline};
use crate::diagnostic::Span;
use crate::mistake::Mistake;
use crate::words;

pub const MOST_TOURS: usize = 100_000;

pub struct Member {
    pub id: String,
    /// Where the id comes from.
    pub span: Span,
    pub definition: Origin,
    /// A row of a table has none, since it can give its own title.
    pub name: Option<Name>,
}

/// What tells a tour from the others of its collection.
pub enum Name {
    /// Without its folder and ending.
    File(String),
    Number(usize),
}

impl Name {
    /// `shared` is the title that the collection gives.
    pub fn title(&self, shared: Option<&str>) -> Option<String> {
        let stem = match self {
            Self::Number(number) => return Some(format!("{} {number}", shared?)),
            Self::File(stem) => stem,
        };
        // In `my-try` a hyphen stands for a space, but not in `Jean-Luc`.
        let has_own_hyphens = stem.contains(|it: char| it == ' ' || it.is_uppercase());
        let spaces: &[char] = if has_own_hyphens { &['_'] } else { &['_', '-'] };
        let mut own = words::sentence(&String::from_iter(stem.replace(spaces, " ").nfc()));
        own.pop();
        let own = inline::literal(&own);
        Some(shared.map_or(own.clone(), |shared| format!("{shared}: {own}")))
    }
}

impl Member {
    /// An id for a file whose name has letters that its usual id has lost.
    pub fn id_with_digest(&self) -> Option<String> {
        let Some(Name::File(stem)) = &self.name else {
            return None;
        };
        let digest = || xxh3_64(String::from_iter(stem.nfc()).as_bytes()) >> 32;
        (!stem.is_ascii() || self.id.is_empty()).then(|| match self.id.trim_matches('-') {
            "" => format!("tour-{:08x}", digest()),
            kept => format!("{kept}-{:08x}", digest()),
        })
    }
}

pub fn too_many() -> Mistake {
    let limit = words::grouped(MOST_TOURS);
    Mistake::new(format!(
        "this is past the limit of {limit} tours in a collection"
    ))
    .with_hint("split it into several collections")
}
