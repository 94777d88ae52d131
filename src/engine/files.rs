//! The files that a reader can take away.

use serde::Deserialize;
use serde_json::json;

use crate::notation;
use crate::scope::{Scope, ScopeKeys};
use crate::tour::{Path, Tour};

const MOVES_A_LINE: usize = 16;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum File {
    Svg,
    Text,
    Certificate,
    Yaml,
}

/// A grid, unless faults would be lost in one.
pub fn text(path: &Path) -> String {
    let heading = notation::board_line(path.board()).map_or(String::new(), |line| line + "\n");
    match path.faults().is_empty() {
        true => heading + &notation::grid(path),
        false => heading + &notation::moves(path.squares()) + "\n",
    }
}

pub fn tour_yaml(tour: &Tour) -> String {
    let mut item = keys(&Scope::new(tour.board().clone())) + "    moves: |\n";
    for line in tour.squares().chunks(MOVES_A_LINE) {
        item += &format!("      {}\n", notation::moves(line));
    }
    named("tours", "tour", &item)
}

/// The claim that a scope has no tour.
pub fn claim_yaml(scope: &Scope) -> String {
    named("claims", "no-tour", &(keys(scope) + "    exists: false\n"))
}

/// The id comes from the item, so that several can go in one book.
fn named(section: &str, noun: &str, item: &str) -> String {
    let digest = xxhash_rust::xxh3::xxh3_64(item.as_bytes()) >> 40;
    format!("{section}:\n  {noun}-{digest:06x}:\n{item}")
}

fn keys(scope: &Scope) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ", ".contains(letter);
    let line = |name: &str, text: &str| match text.chars().all(is_plain) {
        true => format!("    {name}: {text}\n"),
        false => format!("    {name}: {}\n", json!(text)),
    };
    let keys = ScopeKeys::of(scope);
    keys.given()
        .map(|(key, text)| line(key.name, text))
        .collect()
}
