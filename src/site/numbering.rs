//! Claims and figures are numbered on each page, in the order in which it shows them.

use std::collections::HashMap;

use crate::book::{ItemRef, Kind};

#[derive(Default)]
pub struct Numbering {
    labels: HashMap<ItemRef, Option<String>>,
    claims: usize,
    figures: usize,
}

impl Numbering {
    pub fn has_met(&self, item: &ItemRef) -> bool {
        self.labels.contains_key(item)
    }

    /// `Figure 3`. An item that is shown again keeps its label, and some kinds have none.
    pub fn label(&mut self, item: &ItemRef) -> Option<String> {
        let next = || {
            let (noun, last) = match item.kind {
                Kind::Claim => ("Claim", &mut self.claims),
                Kind::Figure | Kind::Chart | Kind::Tour => ("Figure", &mut self.figures),
                _ => return None,
            };
            *last += 1;
            Some(format!("{noun} {last}"))
        };
        let label = self.labels.entry(item.clone()).or_insert_with(next);
        label.clone()
    }
}
