//! Closed tours that are numbered from another square.

use super::figures::TourBoards;
use super::log::Log;
use super::{Book, Recipe};

const LONGEST_CHAIN: usize = 64;

impl Book {
    /// The tour that `from` leads to in the end. Nothing if the chain is a cycle, or too long.
    pub(super) fn original<'a>(&'a self, mut tour: &'a str) -> Option<&'a str> {
        for _ in 0..=LONGEST_CHAIN {
            match self.tours.get(tour).map(|item| &item.recipe) {
                Some(Recipe::Renumbered { from, .. }) => tour = from,
                _ => return Some(tour),
            }
        }
        None
    }
}

/// Checks that each leads to a tour of another kind, and starts on that tour's board.
pub fn check_uses(book: &Book, boards: &TourBoards, log: &Log) {
    for (id, tour) in &book.tours {
        let Recipe::Renumbered { start, .. } = &tour.recipe else {
            continue;
        };
        if book.original(id).is_none() {
            log.error(
                tour.origin.key("from").span(),
                format!("`from` leads round a cycle, or past the limit of {LONGEST_CHAIN} tours"),
                "name a tour that is written out or found",
            );
        } else if let Some(Err(mistake)) = boards.of(id).map(|board| board?.square(start)) {
            log.refuse(tour.origin.key("start").span(), mistake);
        }
    }
}
