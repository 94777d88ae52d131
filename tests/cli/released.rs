//! What the first release read and wrote still opens. Add to these fixtures, but never change them.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::project::Project;

const PROVED: &str = "example no-ring-path by-search by-colour by-row-parity by-line-parity by-cut \
    by-construction by-list by-sweep numbered directed undirected distinct table torus starts \
    start-squares no-starts longest clued ruled fits misfits holds-of-one holds-of-all \
    holds-outright whole decimal held-back named blocks-claim-1";
const RECORDED: &str = "slow-count slow-tour slow-certificate slow-search slow-starts slow-longest \
    slow-find slow-counterexample slow-sweep slow-warnsdorff";
const TOURS: &str = "narrow from-zero listed aliased returning wrapped square filed loop particular \
    balanced greedy chancy cylinder shifted wide wider secret my-try second row-of-moves \
    row-of-grid row-of-file each-1 each-2 each-3";
const CERTIFICATES: &str = "tour tour-with-every-key degree ends colour row-parity line-parity cut \
    disconnected forced-moves shortage apart cases family-colour family-row-parity \
    family-line-parity family-induction every-board every-cylinder named-tour tour-with-links";

fn project() -> Project {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let project = Project::new();
    let entries = walkdir::WalkDir::new(&fixtures).into_iter();
    for entry in entries.map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&fixtures).unwrap();
            project.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    project
}

/// Asserts that exactly these items have a value in a field.
#[track_caller]
fn exactly(items: &Value, field: &str, value: impl Into<Value>, ids: &str) {
    let (items, value) = (items.as_array().unwrap().iter(), value.into());
    let matching = items.filter(|item| item[field] == value);
    let mut found = Vec::from_iter(matching.map(|item| item["id"].as_str().unwrap()));
    let mut expected = Vec::from_iter(ids.split(' '));
    found.sort_unstable();
    expected.sort_unstable();
    assert_eq!(found, expected, "{field}: {value}");
}

#[test]
fn a_book_of_format_1_keeps_its_verdicts() {
    let report = project().run("check book --json").exits(0).json();
    let (claims, tours) = (&report["claims"], &report["tours"]);
    exactly(claims, "verdict", "proved", PROVED);
    exactly(claims, "verdict", "recorded", RECORDED);
    exactly(claims, "verdict", "refuted", "mistaken");
    exactly(claims, "verdict", "cited", "quoted quoted-formally");
    exactly(tours, "is_tour", true, TOURS);
    exactly(tours, "is_tour", false, "stuck short");
    let constructions = &report["constructions"];
    exactly(constructions, "verdict", "proved", "widen widen-in-secret");
}

#[test]
fn a_book_of_format_1_builds_and_is_warned_only_of_its_puzzles() {
    let project = project();
    for (flags, is_shown) in [("", false), ("--solutions", true)] {
        let run = project.run(&format!("build book {flags}")).exits(0);
        assert_eq!(run.err.matches("warning").count(), 2, "{}", run.err);
        run.says("the puzzle `corner` is given away")
            .says("the puzzle `paired` is given away by the tour `square`");
        for hidden in ["solution.html", "answers/ring.txt", "gallery/secret.html"] {
            let path = project.path("output/html").join(hidden);
            assert_eq!(path.exists(), is_shown, "{hidden}");
        }
    }
    let page = project.read("output/markdown/blocks.md");
    assert!(page.contains("has 9,862 closed tours"), "{page}");
    let html = project.read("output/html/blocks.html");
    assert!(!html.contains("<code class=\"language-"), "a block is code");
}

#[test]
fn recorded_recurrences_and_collections_of_format_1_are_read() {
    let report = project().run("check sequences --json").exits(0).json();
    exactly(
        &report["claims"],
        "verdict",
        "recorded",
        "always each computed",
    );
    exactly(&report["claims"], "verdict", "refuted", "fails");
    exactly(&report["collections"], "verdict", "recorded", "every");
    exactly(&report["tours"], "is_tour", true, "every-1 every-2 every-3");
}

#[test]
fn recorded_shards_of_format_1_are_read() {
    let report = project().run("check shards --json").exits(3).json();
    exactly(&report["claims"], "verdict", "recorded", "summed listed");
    exactly(&report["claims"], "verdict", "undecided", "begun");
    exactly(&report["collections"], "verdict", "recorded", "every");
}

#[test]
fn a_puzzle_of_format_1_is_marked() {
    let project = project();
    for (answer, code) in [("304", 0), ("305", 1)] {
        project.write("answer.txt", answer);
        project
            .run("grade answer.txt --book book --puzzle how-many")
            .exits(code);
    }
}

#[test]
fn a_certificate_of_each_kind_still_verifies() {
    let project = project();
    for name in CERTIFICATES.split(' ') {
        let run = project.run(&format!("verify certificates/{name}.json --json"));
        let report = run.exits(0).json();
        assert_eq!(report["certificates"][0]["verdict"], "confirmed", "{name}");
    }
}

#[test]
fn a_key_of_format_1_marks_its_sheets_without_a_book() {
    let project = project();
    let run = project.run("grade handout/answers --class --key handout/key.json --json");
    let marks = run.exits(1).json();
    let people = marks["people"].as_array().unwrap().iter();
    let mark = |it: &Value| format!("{} {} of {}", it["verdict"], it["points"], it["out_of"]);
    assert_eq!(
        Vec::from_iter(people.map(mark)),
        [
            r#""correct" 12.5 of 12.5"#,
            r#""wrong" 3.5 of 12.5"#,
            r#""missing" null of 12.5"#
        ]
    );
}
