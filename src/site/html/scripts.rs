//! The browser's scripts, and the data that they load.

use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::site::model::{Document, PageBlock};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/scripts");

/// Each may use those before it.
const ORDER: [&str; 23] = [
    "page",
    "engine",
    "files",
    "board",
    "transport",
    "squares",
    "saved",
    "scores",
    "steps",
    "player",
    "zoom",
    "downloads",
    "practice",
    "drill",
    "answer",
    "numbering",
    "puzzle",
    "query",
    "gallery",
    "search",
    "stage",
    "findings",
    "workbench",
];

/// The name and text of every script.
pub fn files() -> impl Iterator<Item = (String, &'static [u8])> {
    ORDER.into_iter().map(|name| {
        let name = format!("{name}.js");
        let file = SCRIPTS.get_file(&name).expect("each script is built in");
        (name, file.contents())
    })
}

/// The names of those that a page needs, in order.
pub fn needed(document: &Document) -> Vec<&'static str> {
    let wanted: Vec<_> = document.all_blocks().flat_map(needs).collect();
    // Prose has headings in the menu, which `page` closes.
    let needs_page = document.prose.is_some() || !wanted.is_empty();
    let is_wanted = |name: &&str| wanted.contains(&name) || (*name == "page" && needs_page);
    ORDER.into_iter().filter(is_wanted).collect()
}

fn needs(block: &PageBlock) -> &'static [&'static str] {
    const STEPS: &[&str] = &["transport", "steps"];
    match block {
        PageBlock::Claim(it) if !(it.arguments.is_empty() && it.constructions.is_empty()) => STEPS,
        PageBlock::Construction(_) => STEPS,
        PageBlock::Figure(it) if it.argument.is_some() => STEPS,
        PageBlock::Figure(it) if it.tour.is_some() => &["board", "transport", "player"],
        PageBlock::Tour(_) => &["board", "transport", "player", "zoom", "files", "downloads"],
        PageBlock::Practice(_) => &[
            "board",
            "transport",
            "squares",
            "saved",
            "scores",
            "practice",
        ],
        PageBlock::Drill(_) => &["board", "transport", "saved", "scores", "drill"],
        PageBlock::Puzzle(it) if it.questions.iter().any(|it| it.marking.is_some()) => &[
            "engine",
            "board",
            "squares",
            "saved",
            "answer",
            "numbering",
            "puzzle",
        ],
        PageBlock::Gallery(_) => &["query", "gallery"],
        PageBlock::Search(_) => &["query", "search"],
        PageBlock::Workbench(()) => &["engine", "files", "stage", "findings", "workbench"],
        _ => &[],
    }
}

/// Data as a script, since a page that is opened from a disk may not fetch a file.
pub fn data(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("its keys are strings");
    format!("TourPage.receive({});\n", json.replace('<', "\\u003c"))
}
