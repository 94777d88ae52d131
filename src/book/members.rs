//! The tours of a collection, before they are read.

use super::Origin;
use crate::diagnostic::Span;
use crate::mistake::Mistake;
use crate::words;

pub const MOST_TOURS: usize = 100_000;

pub struct Member {
    pub id: String,
    /// Where the id comes from.
    pub span: Span,
    pub definition: Origin,
}

pub fn too_many() -> Mistake {
    let limit = words::grouped(MOST_TOURS);
    Mistake::new(format!(
        "this is past the limit of {limit} tours in a collection"
    ))
    .with_hint("split it into several collections")
}
