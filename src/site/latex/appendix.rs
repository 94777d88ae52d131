//! What the web has on pages of its own: the items that no write-up shows, and the gallery.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::labels::Labels;
use super::text::wrapped;
use super::writer::{Place, Writer};
use crate::book::{FigureSubject, ItemRef, Kind};
use crate::site::items::PageItems;
use crate::site::model::{Card, Document, Fill, PageBlock};
use crate::site::plan::{self, GALLERY, SitePlan};
use crate::site::tours;
use crate::words;

/// A book's gallery has so many tours, and any others that its text links to.
const MOST_TOURS: usize = 200;

pub struct Appendix<'a> {
    plan: &'a SitePlan<'a>,
    is_book: bool,
    /// Every claim that no page shows, so that no failure is hidden, and all else that a link needs.
    items: Vec<PageBlock>,
    tours: Vec<(&'a str, Card)>,
    /// For each tour that a page shows, its own figure, or else the first that is made from it.
    figures: HashMap<&'a str, ItemRef>,
}

impl<'a> Appendix<'a> {
    pub fn new(plan: &'a SitePlan<'a>, documents: &[Document], is_book: bool) -> Self {
        let page = &plan.claims_page;
        let mut linked = HashSet::new();
        for document in documents {
            let fills = document
                .prose
                .iter()
                .chain(&document.summary)
                .flat_map(|it| &it.fills);
            linked.extend(fills.filter_map(|(_, fill)| match fill {
                Fill::Link(link) => link.target(&document.name),
                _ => None,
            }));
        }
        let (mut page_items, mut items) = (PageItems::new(plan, page), Vec::new());
        let unshown = |item: &ItemRef| plan.shown_in(item).is_none();
        for item in plan
            .unshown()
            .into_iter()
            .chain(plan.playable().into_iter().filter(unshown))
        {
            let place = plan.link(page, &item).target(page);
            if item.kind == Kind::Claim || place.is_some_and(|it| linked.contains(&it)) {
                let block = page_items.block(&item);
                if let PageBlock::Claim(claim) = &block {
                    linked.extend(claim.see.iter().filter_map(|it| it.link.target(page)));
                }
                items.push(block);
            }
        }
        let mut figures = HashMap::new();
        for (id, figure) in plan.book.figures.iter().rev() {
            let item = plan::item(Kind::Figure, id);
            if let FigureSubject::Tour(tour) = &figure.subject
                && !unshown(&item)
            {
                figures.insert(tour.as_str(), item);
            }
        }
        let own = (plan.book.tours.keys()).map(|id| (id.as_str(), plan::item(Kind::Tour, id)));
        figures.extend(own.filter(|(_, item)| !unshown(item)));
        let tours = plan
            .gallery
            .tours
            .keys()
            .enumerate()
            .filter(|&(index, id)| {
                let is_linked = linked.contains(&(plan::tour_page(id), String::new()));
                is_book && index < MOST_TOURS || is_linked && !figures.contains_key(id)
            });
        let tours = tours
            .map(|(_, &id)| (id, tours::card(plan, page, id)))
            .collect();
        Self {
            plan,
            is_book,
            items,
            tours,
            figures,
        }
    }

    fn has_claims(&self) -> bool {
        !self.items.is_empty() || self.is_book && !self.plan.book.claims.is_empty()
    }

    /// To be called after the pages have theirs, as a tour's figure is preferred to its card.
    pub fn add_labels(&self, labels: &mut Labels) {
        let (plan, page) = (self.plan, &self.plan.claims_page);
        if self.has_claims() {
            labels.add(page, "", "appendix:claims", Some("Appendix"));
        }
        for block in &self.items {
            labels.add_block(page, block);
            if let Some(anchor) = block.anchor()
                && let Some(target) = labels.get(page, anchor).cloned()
            {
                labels.alias(&plan.puzzles_page, anchor, target);
            }
        }
        if !self.tours.is_empty() {
            labels.add(GALLERY, "", "appendix:gallery", Some("Appendix"));
        }
        for (id, item) in &self.figures {
            let shown = plan.link(page, item).target(page);
            if let Some(target) = shown.and_then(|it| labels.get(&it.0, &it.1)).cloned() {
                labels.alias(&plan::tour_page(id), "", target);
            }
        }
        for (id, _) in &self.tours {
            let target = labels.add(GALLERY, id, &format!("gallery:{id}"), None);
            labels.alias(&plan::tour_page(id), "", target);
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        let command = if self.is_book { "chapter" } else { "section" };
        writer.place = Place::default();
        if self.has_claims() || !self.tours.is_empty() {
            writer.add(r"\appendix");
        }
        if self.has_claims() {
            writer.page = self.plan.claims_page.clone();
            let title = if self.is_book {
                "The claims"
            } else {
                "Further results"
            };
            writer.add(&format!(r"\{command}{{{title}}}{}", writer.label(Some(""))));
            if self.is_book {
                self.write_verdicts(writer);
                if !self.items.is_empty() {
                    writer.add(r"\section*{Results that no chapter shows}");
                }
            }
            for block in &self.items {
                let latex = writer.block(block, "H");
                writer.add(&latex);
            }
        }
        if !self.tours.is_empty() {
            (writer.page, writer.place) = (GALLERY.into(), Place::default());
            writer.add(&format!(r"\{command}{{Gallery}}{}", writer.label(Some(""))));
            let (shown, total) = (self.tours.len(), self.plan.book.tours.len());
            if self.is_book && shown < total {
                writer.add(&format!(
                    "These are {shown} of the book's {} tours.",
                    words::grouped(total)
                ));
            }
            let cards = self
                .tours
                .iter()
                .map(|(id, card)| (card, writer.label(Some(id))));
            let cards = Vec::from_iter(cards);
            let latex = writer.cards(&cards);
            writer.add(&latex);
        }
    }

    /// The number of every claim, under its verdict.
    fn write_verdicts(&self, writer: &mut Writer) {
        let mut numbers = BTreeMap::<String, Vec<String>>::new();
        let mut ids = self.plan.claims();
        ids.sort_by_key(|id| self.plan.shown_in(&plan::item(Kind::Claim, id)).is_none());
        for id in ids {
            let link = self.plan.link(&writer.page, &plan::item(Kind::Claim, id));
            let number = writer
                .target(&link)
                .map(|it| format!(r"\ref{{{}}}", it.label));
            let verdict = self.plan.results.claims[id].verdict.to_string();
            numbers.entry(verdict).or_default().extend(number);
        }
        let mut numbers = Vec::from_iter(numbers);
        numbers.sort_by_key(|(_, numbers)| std::cmp::Reverse(numbers.len()));
        let items = numbers.iter().map(|(verdict, numbers)| {
            wrapped(&format!(
                r"\item[{}] {}.",
                words::sentence(verdict),
                numbers.join(", ")
            ))
        });
        if !numbers.is_empty() {
            let items = Vec::from_iter(items).join("\n");
            writer.add(&format!(
                "\\begin{{description}}\\raggedright\n{items}\n\\end{{description}}"
            ));
        }
    }
}
