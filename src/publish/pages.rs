//! Taking hidden pages out of a book, and hidden blocks out of the rest.

use crate::book::{self, Body, Filling, Hidden, Page, Splice};

/// Returns the Markdown that was taken out, each piece with the name of its page.
pub fn withhold(pages: &mut Vec<Page>, hidden: &Hidden) -> Vec<(String, String)> {
    let mut cut = Vec::new();
    for Page { name, body, front } in pages.iter_mut() {
        let mut note = |text: &str| cut.push((name.clone(), text.to_owned()));
        match body {
            Body::Listing { items, .. } => items.retain(|item| !hidden.has(&item.id)),
            Body::Prose { source, .. } if hidden.has_page(name) => {
                note(&source.text);
                note(front.summary.as_ref().map_or("", |it| &it.source.text));
            }
            Body::Prose { source, splices } => {
                for splice in splices.iter_mut() {
                    if matches!(&splice.filling, Filling::Block(item) if hidden.has(&item.id)) {
                        splice.filling = Filling::Nothing;
                    }
                }
                for comment in hidden.comments(name) {
                    note(&source.text[comment.clone()]);
                    // A comment that outlasts its block of HTML may hold splices, or end in one.
                    let first = splices.partition_point(|it| it.range.end <= comment.start);
                    let after = splices.partition_point(|it| it.range.start < comment.end);
                    let range = (splices[first..after].iter()).fold(comment.clone(), |all, it| {
                        all.start.min(it.range.start)..all.end.max(it.range.end)
                    });
                    let filling = Filling::Nothing;
                    splices.splice(first..after, [Splice { range, filling }]);
                }
                let gone = (splices.iter()).filter(|it| matches!(it.filling, Filling::Nothing));
                *source = book::blanked(source, gone.map(|it| it.range.clone()));
            }
        }
    }
    pages.retain(|page| !hidden.has_page(&page.name));
    cut
}
