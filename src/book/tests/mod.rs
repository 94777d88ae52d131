//! Books that load, and beside each bad input the error that it gets.

mod files;
mod items;
mod mistakes;
mod pages;

use std::fs;

use super::Book;
use crate::diagnostic::Diagnostic;

/// These tests have no collections to search for.
fn load(path: &std::path::Path) -> Result<Book, Vec<Diagnostic>> {
    let files = super::Files::read(path)?;
    let declared = files.declare();
    let found = declared.queries().map(|_| Ok(Vec::new())).collect();
    declared.into_book(found)
}

const SMALL: &str = "{moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}";

fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

/// `file:line «underlined» message | hint`
fn summary(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.span.as_ref().map_or(String::new(), |span| {
        let file = span.source.name.rsplit(['/', '\\']).next().unwrap();
        let marked = span.source.text.get(span.range.clone()).unwrap_or_default();
        format!("{file}:{} «{marked}» ", span.line())
    });
    let hints = diagnostic.hints.join(" | ");
    format!("{place}{} | {hints}", diagnostic.message)
}

#[track_caller]
fn book(files: &[(&str, impl AsRef<[u8]>)]) -> Book {
    load(folder(files).path())
        .unwrap_or_else(|all| panic!("{:#?}", all.iter().map(summary).collect::<Vec<_>>()))
}

/// Asserts that there are exactly these errors. `…` in one stands for any text.
#[track_caller]
fn assert_errors(result: Result<Book, Vec<Diagnostic>>, expected: &[&str]) {
    let found: Vec<String> = result
        .err()
        .unwrap_or_default()
        .iter()
        .map(summary)
        .collect();
    let fits = |(found, expected): (&String, &&str)| {
        let mut parts = expected.split('…');
        let after = |rest, part| Some(str::split_once(rest, part)?.1);
        parts.try_fold(found.as_str(), after).is_some()
    };
    let agree = found.len() == expected.len() && found.iter().zip(expected).all(fits);
    assert!(agree, "expected {expected:#?}, found {found:#?}");
}

#[track_caller]
fn refuses(files: &[(&str, impl AsRef<[u8]>)], expected: &[&str]) {
    assert_errors(load(folder(files).path()), expected);
}
