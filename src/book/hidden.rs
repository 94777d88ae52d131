//! What the author has hidden. Taking it out is left to `publish`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::hidden_list::HiddenList;

/// The parts of a book that are checked, and not published.
#[derive(Debug, Default)]
pub struct Hidden {
    pub(super) ids: HashSet<String>,
    /// By name.
    pub(super) pages: HashSet<String>,
    pub(super) list: HiddenList,
    /// Files that are named as copies of those that hold something hidden.
    pub(super) copies: HashSet<String>,
    /// By page, in order.
    pub(super) comments: HashMap<String, Vec<Range<usize>>>,
}

impl Hidden {
    /// Whether the item with this id is hidden.
    pub fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    pub fn has_page(&self, name: &str) -> bool {
        self.pages.contains(name)
    }

    pub fn has_file(&self, file: &str) -> bool {
        self.list.has(file)
    }

    /// Whether a file is hidden, or seems to be a copy of one that holds something hidden.
    pub fn may_tell(&self, file: &str) -> bool {
        self.has_file(file) || self.copies.contains(file)
    }

    /// A page's HTML comments that hold a fenced block. Nothing reads those, so any may be hidden.
    pub fn comments(&self, page: &str) -> &[Range<usize>] {
        self.comments.get(page).map_or(&[], Vec::as_slice)
    }
}
