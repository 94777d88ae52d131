//! The pages of the gallery.

mod catalogue;

pub use catalogue::catalogue;

use super::gallery_order::PAGE;
use super::link::Link;
use super::model::{Gallery, NamedLink};
use super::plan::{GALLERY, SitePlan};
use super::tours;

/// How many pages on each side of the current one are linked.
const NEAR_PAGES: usize = 2;

/// The name of a page of the gallery, from 0. No id has a dot in it.
pub fn page_name(index: usize) -> String {
    match index {
        0 => GALLERY.into(),
        _ => format!("{GALLERY}.{}", index + 1),
    }
}

pub fn page(plan: &SitePlan, index: usize) -> Gallery {
    let (name, gallery) = (page_name(index), &plan.gallery);
    let last = gallery.page_count() - 1;
    let first = index * PAGE;
    let shown = &gallery.tours[first..gallery.tours.len().min(first + PAGE)];
    let near = index.saturating_sub(NEAR_PAGES)..=last.min(index + NEAR_PAGES);
    let mut linked: Vec<_> = [0].into_iter().chain(near).chain([last]).collect();
    linked.dedup();
    let entry = |other: usize| NamedLink {
        number: Some(other + 1),
        is_current: other == index,
        ..NamedLink::new(
            format!("Page {}", other + 1),
            Link::new(&name, &page_name(other), None),
        )
    };
    Gallery {
        number: index + 1,
        first: first + 1,
        total: gallery.tours.len(),
        has_symmetry: shown.values().any(|it| !it.symmetries.is_empty()),
        pages: (linked.into_iter().filter(|_| last > 0).map(entry)).collect(),
        cards: (shown.keys().map(|id| tours::card(plan, &name, id))).collect(),
    }
}
