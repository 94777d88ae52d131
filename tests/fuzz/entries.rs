//! What each fuzz target does with a text. It is part of the library only for fuzzing and tests.
//!
//! No text may panic or hang, and what is read must print as something that reads back the same.

use std::time::Duration;

use indexmap::IndexMap;

use crate::board::Board;
use crate::budget::Budget;
use crate::build::{Extras, Inputs};
use crate::cache::Cache;
use crate::construction::{Construction, Pattern};
use crate::grade::{AnswerKey, Rules, Verdict};
use crate::notation::values::{self, Wanted};
use crate::notation::{self, Setting};
use crate::proof::Certificate;
use crate::scope::{ScopeKeys, Subject};
use crate::tour::Tour;
use crate::value::{Count, Decimal, NSet};
use crate::{book, grade, report};

/// Parts one input into several texts.
const BREAK: &str = "\n~~\n";

/// An answer, as a tour with and without a board, and as each kind of value.
pub fn notations(text: &str) {
    for board in [None, Some("3x4".into())] {
        let keys = ScopeKeys {
            board,
            ..ScopeKeys::default()
        };
        let marks = AnswerKey::Tour(Box::new(Rules::of_keys(keys, None).unwrap())).grade(text);
        assert!(!marks.is_empty());
        for mark in marks.iter().filter(|mark| mark.verdict == Verdict::Correct) {
            let path = mark.path.as_ref().unwrap();
            Tour::new(path.board().clone(), path.squares().to_vec()).unwrap();
        }
        report::marks::text(&grade::entries(vec![("answer".into(), marks)]));
    }
    let board = Board::new(3, 4).unwrap();
    let subject = values::Subject {
        scope: Some(crate::Scope::new(board.clone())),
        ..Default::default()
    };
    for wanted in [
        Wanted::Truth,
        Wanted::Number,
        Wanted::Decimal,
        Wanted::Squares(&board),
        Wanted::Table,
    ] {
        let _ = values::read(text, wanted, &subject);
    }
    let _ = values::parts(text, 3);
}

/// The keys of a scope, one on each line.
pub fn scopes(text: &str) {
    let mut lines = text.lines();
    let keys =
        ScopeKeys::from_fn(|_| (lines.next().filter(|line| !line.is_empty())).map(String::from));
    match keys.subject(3) {
        Ok(Subject::One(scope)) => {
            scope.phrase().has(true);
            assert_eq!(ScopeKeys::of(&scope).scope(), Ok(scope));
        }
        Ok(Subject::Rectangles(_)) => unreachable!("`subject` reads one side at most"),
        Ok(Subject::Family(family)) => {
            family.phrase().has(true);
            let _ = family.member(family.roomy_n());
        }
        Err(mistakes) => assert!(!mistakes.is_empty()),
    }
}

/// A set of N as a book holds it and as an answer states it, and the other numbers of a book.
pub fn sizes(text: &str) {
    if let Ok(set) = text.parse::<NSet>() {
        set.in_words();
        // A set near the limit on N is printed with terms beyond it.
        if set.settled() < 999_000 {
            assert_eq!(set.to_string().parse(), Ok(set));
        }
    }
    if let Ok(stated) = values::read(text, Wanted::Sizes, &Default::default()) {
        stated.value.in_words();
    }
    if let Ok(count) = text.parse::<Count>() {
        assert_eq!(count.to_string().parse(), Ok(count));
    }
    if let Ok(decimal) = text.parse::<Decimal>() {
        assert!(decimal.rounds_to(&decimal));
    }
}

/// A base and its steps. Whatever the induction accepts must really grow into tours.
pub fn patterns(text: &str) {
    let mut texts = text.split(BREAK);
    let base = notation::read_one(texts.next().unwrap(), &Setting::on(None));
    let mut steps = IndexMap::new();
    for (name, pattern) in ["one", "two"].into_iter().zip(texts) {
        let Ok(pattern) = Pattern::parse(pattern) else {
            return;
        };
        let printed = pattern.to_string();
        assert_eq!(Pattern::parse(&printed).unwrap().to_string(), printed);
        steps.insert(name.to_owned(), pattern);
    }
    if let Ok(base) = base
        && let Ok(base) = Tour::new(base.path.board().clone(), base.path.squares().to_vec())
        && !steps.is_empty()
        && let Ok(induction) = Construction::prove([("base".into(), base)].into(), &steps)
    {
        for n in induction.widths().iter().take(8) {
            induction
                .grow(
                    &induction.derivation(n).unwrap(),
                    &crate::budget::Meter::unlimited(),
                )
                .unwrap();
        }
    }
}

/// A certificate. One that is confirmed is confirmed again when it is written anew.
pub fn certificates(text: &str) {
    if let Ok(certificate) = Certificate::verify(text) {
        let again = Certificate::verify(&certificate.json()).unwrap();
        assert_eq!(again.statement(), certificate.statement());
    }
}

/// A page, and the YAML beside it.
pub fn pages(text: &str) {
    let (page, yaml) = text.split_once(BREAK).unwrap_or((text, ""));
    let folder = tempfile::tempdir().unwrap();
    let content = folder.path().join("content");
    std::fs::create_dir(&content).unwrap();
    std::fs::write(content.join("page.md"), page).unwrap();
    std::fs::write(content.join("page.yaml"), yaml).unwrap();
    let loaded = book::Files::read(&content).and_then(|files| {
        let declared = files.declare();
        let found = declared.queries().map(|_| Ok(Vec::new())).collect();
        declared.into_book(found)
    });
    match loaded {
        Err(mistakes) => assert!(!mistakes[0].render().is_empty()),
        // Publishing is far slower than reading, so only some books get that far.
        Ok(_) if text.len().is_multiple_of(16) => {
            let budget = (Budget::default().with_threads(1))
                .with_time(Duration::from_millis(20))
                .with_memory(100_000_000);
            let inputs = Inputs::read(&content, &budget, Cache::default());
            let _ = inputs.and_then(|inputs| inputs.render(&budget, Extras::default()));
        }
        Ok(_) => {}
    }
}

#[test]
fn every_seed_passes_its_target() {
    let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/seeds");
    for (name, target) in [
        ("notations", notations as fn(&str)),
        ("pages", pages),
        ("patterns", patterns),
        ("scopes", scopes),
        ("sizes", sizes),
        ("certificates", certificates),
    ] {
        let files = Vec::from_iter(std::fs::read_dir(seeds.join(name)).unwrap());
        assert!(!files.is_empty());
        for file in files {
            target(&std::fs::read_to_string(file.unwrap().path()).unwrap());
        }
    }
}
