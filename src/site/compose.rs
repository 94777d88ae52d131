//! Each kind of page as a document.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::items::PageItems;
use super::link::{self, Link};
use super::model::{
    Document, Fill, Heading, NamedLink, Navigation, PageBlock, Prose, References, VerdictRow,
};
use super::plan::{self, Chapter, FRONT, GALLERY, PageKind, SitePlan};
use super::references::CitedWorks;
use super::{claims, direction, gallery, outline, tours};
use crate::book::{Body, FigureSubject, Filling, ItemRef, Kind, Splice, inline};
use crate::diagnostic::Source;
use crate::words;

/// A list of every page on every page would make a book's size grow as the square of its length.
const MOST_IN_SIDEBAR: usize = 15;
/// A longer list of pages is easier to scan without pictures.
const MOST_WITH_PICTURES: usize = 30;

pub fn document(plan: &SitePlan, kind: PageKind) -> Document {
    match kind {
        PageKind::Front => front(plan),
        PageKind::Chapter(index) => write_up(plan, index),
        PageKind::Gallery(index) => gallery(plan, index),
        PageKind::Tour(index) => tour(plan, index),
        PageKind::Claims => claims(plan),
        PageKind::Puzzles => puzzles(plan),
        PageKind::Search => Document {
            blocks: vec![PageBlock::Search(())],
            ..blank(plan, &plan.search_page, "Search", &plan.search_page)
        },
        PageKind::Workbench => Document {
            subtitle: Some("Check a tour or ask for one. Nothing leaves your browser.".into()),
            blocks: vec![PageBlock::Workbench(())],
            ..blank(
                plan,
                &plan.workbench_page,
                "Workbench",
                &plan.workbench_page,
            )
        },
    }
}

/// A page with nothing on it yet, under the section whose first page is `section`.
fn blank(plan: &SitePlan, name: &str, title: &str, section: &str) -> Document {
    let sections = [
        ("Write-ups", FRONT),
        ("Gallery", GALLERY),
        ("Claims", &plan.claims_page),
    ];
    let puzzles = plan
        .has_puzzles()
        .then_some(("Puzzles", &*plan.puzzles_page));
    let workbench = (!plan.book.omits_workbench).then_some(("Workbench", &*plan.workbench_page));
    let sections = sections
        .into_iter()
        .chain(puzzles)
        .chain(workbench)
        .map(|(title, page)| NamedLink {
            is_current: page == section,
            needs_scripts: page == plan.workbench_page,
            ..NamedLink::new(title, Link::new(name, page, None))
        });
    let is_wide = section == GALLERY || section == plan.workbench_page;
    let lang = plan.book.lang.as_deref().unwrap_or("en");
    Document {
        name: name.into(),
        title: title.into(),
        kicker: None,
        subtitle: None,
        author: None,
        date: None,
        summary: None,
        description: None,
        lang: lang.into(),
        dir: direction::of_language(lang),
        is_wide,
        navigation: Navigation {
            book: plan.title.into(),
            home: Link::new(name, FRONT, None),
            stylesheet: link::relative(name, &plan.stylesheet),
            scripts: link::relative(name, &plan.script_folder),
            preview: plan.preview_file().map(|file| match &plan.book.url {
                Some(url) => format!("{url}{file}"),
                None => link::relative(name, &file),
            }),
            search: Link::new(name, &plan.search_page, None),
            sections: sections.collect(),
            contents: if is_wide {
                vec![]
            } else {
                contents(plan, name, 0)
            },
            page_count: plan.chapters.len(),
            previous: None,
            next: None,
        },
        prose: None,
        blocks: Vec::new(),
    }
}

/// The write-ups near one of them.
fn contents(plan: &SitePlan, from: &str, near: usize) -> Vec<NamedLink> {
    let latest = plan.chapters.len().saturating_sub(MOST_IN_SIDEBAR);
    let first = near.saturating_sub(MOST_IN_SIDEBAR / 2).min(latest);
    (first..first + MOST_IN_SIDEBAR)
        .filter_map(|index| chapter_entry(plan, from, index))
        .collect()
}

fn chapter_entry(plan: &SitePlan, from: &str, index: usize) -> Option<NamedLink> {
    let chapter = plan.chapters.get(index)?;
    Some(NamedLink {
        number: Some(index + 1),
        subtitle: chapter.subtitle.clone(),
        is_current: chapter.page.name == from,
        ..NamedLink::new(&chapter.title, Link::new(from, &chapter.page.name, None))
    })
}

fn front(plan: &SitePlan) -> Document {
    let mut document = match &plan.front {
        Some(chapter) => authored(plan, chapter),
        None => Document {
            subtitle: Some(format!(
                "{} and {}.",
                words::counted(plan.book.claims.len(), "claim"),
                words::counted(plan.book.tours.len(), "tour")
            )),
            ..blank(plan, FRONT, plan.title, FRONT)
        },
    };
    if !plan.chapters.is_empty() {
        let entries = plan.chapters.iter().enumerate().filter_map(|(index, it)| {
            Some(NamedLink {
                picture: emblem(plan, it).and_then(|id| tours::thumbnail(plan, id)),
                ..chapter_entry(plan, FRONT, index)?
            })
        });
        (document.blocks).extend([heading("Write-ups"), PageBlock::Contents(entries.collect())]);
    }
    document
}

/// The first tour that a write-up shows.
fn emblem<'a>(plan: &SitePlan<'a>, chapter: &Chapter<'a>) -> Option<&'a str> {
    if plan.chapters.len() > MOST_WITH_PICTURES {
        return None;
    }
    let mut shown = plan::shown(plan.book, chapter.page).into_iter();
    shown.find_map(|item| match item.kind {
        Kind::Tour => Some(item.id.as_str()),
        Kind::Figure => match &plan.book.figures[&item.id].subject {
            FigureSubject::Tour(tour) => Some(tour.as_str()),
            FigureSubject::Board(_) => None,
        },
        _ => None,
    })
}

fn write_up(plan: &SitePlan, index: usize) -> Document {
    let mut document = authored(plan, &plan.chapters[index]);
    let entry = |index| chapter_entry(plan, &document.name, index);
    document.navigation.previous = index.checked_sub(1).and_then(entry);
    document.navigation.next = entry(index + 1);
    document.navigation.contents = contents(plan, &document.name, index);
    document.kicker = Some(format!("Write-up {}", index + 1));
    document
}

fn authored(plan: &SitePlan, chapter: &Chapter) -> Document {
    let name = &chapter.page.name;
    let mut document = blank(plan, name, &chapter.title, FRONT);
    document.description = chapter.subtitle.clone();
    let front = &chapter.page.front;
    document.lang = front.lang.clone().unwrap_or(document.lang);
    document.dir = direction::of_language(&document.lang);
    (document.author, document.date) = (front.author.clone(), front.date.clone());
    let (mut page_items, mut cited) = (PageItems::new(plan, name), CitedWorks::default());
    let mut fill = |filling: &Filling| match filling {
        Filling::Block(item) => Fill::Block(Box::new(page_items.block(item))),
        Filling::Nothing => Fill::Value(String::new()),
        Filling::Value { claim } => plan::value(plan.results, claim),
        Filling::Citation(works) => Fill::Citation(works.iter().map(|it| cited.cite(it)).collect()),
        Filling::Equation(equation) => Fill::Equation(equation.clone()),
        Filling::EquationLink(link) => Fill::EquationLink(link.clone()),
        Filling::ItemLink(item) => Fill::Link(plan.link(name, item)),
        Filling::PageLink { page, fragment } => {
            Fill::Link(Link::new(name, page, fragment.as_deref()))
        }
    };
    let mut prose = |source: &Arc<Source>, splices: &[Splice], has_title| {
        let fills = splices.iter().flat_map(|splice| {
            let words = link_words(plan, name, &source.text, splice);
            (words.into_iter()).chain([(splice.range.clone(), fill(&splice.filling))])
        });
        Prose {
            source: source.clone(),
            has_title,
            fills: fills.collect(),
        }
    };
    document.summary = (front.summary.as_ref()).map(|it| prose(&it.source, &it.splices, false));
    match &chapter.page.body {
        Body::Listing { items, .. } => {
            document.blocks = listing(page_items, &plan::listed(plan.book, items))
        }
        Body::Prose { source, splices } => {
            document.prose = Some(prose(source, splices, chapter.has_title));
            let entries = cited.references();
            if !entries.is_empty() {
                let title = "References".into();
                let heading =
                    (!outline::ends_with_heading(&source.text)).then_some(Heading { title });
                (document.blocks).push(PageBlock::References(References { heading, entries }));
            }
        }
    }
    document
}

/// What goes between the brackets of `[](@id)`.
fn link_words(
    plan: &SitePlan,
    page: &str,
    text: &str,
    splice: &Splice,
) -> Option<(Range<usize>, Fill)> {
    let Filling::ItemLink(item) = &splice.filling else {
        return None;
    };
    let inside = text[..splice.range.start].strip_suffix("[](")?.len() + 1;
    Some((
        inside..inside,
        Fill::Value(inline::plain(&plan.reference(page, item))),
    ))
}

/// Items in order, with a heading for each run of one kind.
fn listing(mut page_items: PageItems, items: &[&ItemRef]) -> Vec<PageBlock> {
    let mut blocks = Vec::new();
    for run in items.chunk_by(|one, next| one.kind == next.kind) {
        let plural = format!("{}s", plan::noun(run[0].kind));
        blocks.push(heading(&plan::title_from_name(&plural)));
        blocks.extend(run.iter().map(|item| page_items.block(item)));
    }
    blocks
}

fn heading(title: &str) -> PageBlock {
    let title = title.into();
    PageBlock::Heading(Heading { title })
}

fn gallery(plan: &SitePlan, index: usize) -> Document {
    let subtitle = if plan.book.tours.is_empty() {
        "This book has no tours."
    } else {
        "Every tour in the book. What is said under each name is computed from its moves."
    };
    Document {
        subtitle: Some(subtitle.into()),
        blocks: vec![PageBlock::Gallery(gallery::page(plan, index))],
        ..blank(plan, &gallery::page_name(index), "Gallery", GALLERY)
    }
}

/// Everything that can be played, in one place.
fn puzzles(plan: &SitePlan) -> Document {
    let name = &plan.puzzles_page;
    let mut page_items = PageItems::new(plan, name);
    let mut document = blank(plan, name, "Puzzles", name);
    document.subtitle = Some("All that the book gives you to play or to solve.".into());
    let items = plan.playable();
    let headings = [
        (Kind::Practice, "Practice"),
        (Kind::Puzzle, "To solve"),
        (Kind::Drill, "To learn by heart"),
    ];
    for (kind, title) in headings {
        let mut items = items.iter().filter(|item| item.kind == kind).peekable();
        document.blocks.extend(items.peek().map(|_| heading(title)));
        (document.blocks).extend(items.map(|item| page_items.block(item)));
    }
    document
}

fn tour(plan: &SitePlan, index: usize) -> Document {
    let id_at = |index| plan.gallery.tours.get_index(index).map(|(&id, _)| id);
    let id = id_at(index).expect("each tour page is of a tour of the book");
    let name = plan::tour_page(id);
    let entry = |index| id_at(index).map(|id| plan.tour_link(&name, id));
    let mut document = blank(plan, &name, &plan.tour_title(id), GALLERY);
    document.navigation.previous = index.checked_sub(1).and_then(entry);
    document.navigation.next = entry(index + 1);
    document.kicker = Some("Gallery".into());
    document.subtitle = tours::byline(plan, id);
    document.description = Some(tours::summary(&plan.gallery.tours[id]));
    document.blocks = vec![PageBlock::Tour(Box::new(tours::page(plan, id)))];
    document
}

/// Every claim's verdict, and then whatever no other page shows, so that no failure is hidden.
fn claims(plan: &SitePlan) -> Document {
    let name = &plan.claims_page;
    let quoted = plan.quoted();
    let rows: Vec<_> = (plan.claims().into_iter())
        .map(|id| verdict_row(plan, id, quoted.get(id).copied()))
        .collect();
    let mut document = blank(plan, name, "Claims", name);
    document.subtitle = Some(tally(&rows));
    document.blocks.push(PageBlock::Verdicts(rows));
    let (in_prose, nowhere): (Vec<_>, _) =
        (plan.unshown().into_iter()).partition(|item| quoted.contains_key(&*item.id));
    let mut page_items = PageItems::new(plan, name);
    for (title, items) in [
        ("Quoted in the write-ups", in_prose),
        ("Shown in no write-up", nowhere),
    ] {
        document
            .blocks
            .extend(items.first().map(|_| heading(title)));
        (document.blocks).extend(items.iter().map(|item| page_items.block(item)));
    }
    document
}

fn verdict_row(plan: &SitePlan, id: &str, quoted_in: Option<&str>) -> VerdictRow {
    let (claim, result) = (&plan.book.claims[id], &plan.results.claims[id]);
    let item = plan::item(Kind::Claim, id);
    let place = match (plan.shown_in(&item), quoted_in) {
        (Some(title), _) => title.into(),
        (None, Some(title)) => format!("Below; quoted in “{title}”"),
        (None, None) => "Below".to_owned(),
    };
    VerdictRow {
        verdict: result.verdict.to_string(),
        remark: claims::remark(claim, result),
        says: claim.says.clone(),
        statement: result.statement.clone(),
        wording: claims::statement(plan, &plan.claims_page, result, false),
        place: NamedLink::new(place, plan.link(&plan.claims_page, &item)),
    }
}

/// `6 proved and 1 refuted.`
fn tally(rows: &[VerdictRow]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for row in rows {
        *counts.entry(&row.verdict).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let parts = (counts.iter()).map(|(verdict, count)| format!("{count} {verdict}"));
    match rows {
        [] => "This book makes no claims.".into(),
        _ => words::whole_list(parts, "and") + ".",
    }
}
