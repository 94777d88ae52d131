//! `handout`, and the other ways to vary a puzzle or show its solution.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::project::Project;

const BOOK: &str = "claims:
  corner: {board: 5x5, start: a1, count: 304, counting: numbered, hidden: true}
puzzles:
  trail: {title: <b>Trail</b>, board: 6x6, vary: {clues: 14}, points: 6}
  anywhere: {board: 5x5, vary: start}
  plain: {board: 3x4}
  number: {claim: corner, points: 2.5}
  all: {parts: [trail, anywhere, plain, number]}
";

fn class(roster: &str) -> Project {
    let project = Project::new();
    project
        .write("content/a.yaml", BOOK)
        .write("roster.csv", roster);
    project
}

fn people(project: &Project, key: &str) -> Vec<Value> {
    let key: Value = serde_json::from_str(&project.read(key)).unwrap();
    key["people"].as_array().unwrap().clone()
}

fn scope_key(person: &Value, part: usize, key: &str) -> String {
    person["parts"][part]["scope"][key]
        .as_str()
        .unwrap()
        .replace(' ', "")
}

fn solution(part: &Value) -> String {
    let squares = part["solution"].as_array().unwrap().iter();
    Vec::from_iter(squares.map(|it| it.as_str().unwrap())).join(" ")
}

#[test]
fn namesakes_get_puzzles_of_their_own_with_one_solution() {
    let project = class("name,id\nPupil One,101\nPupil One,102\n<i>李明</i>,\n");
    let run = project.run("handout trail --roster roster.csv -o out");
    assert_eq!(run.exits(0).says("Made 3 sheets.").err, "");
    let mut solutions = BTreeSet::new();
    for person in people(&project, "out/key.json") {
        let clues = scope_key(&person, 0, "clues");
        assert!(
            clues.starts_with("1:") && clues.split(',').count() == 14,
            "{clues}"
        );
        let run = project.run(&format!("count 6x6 --clues {clues} --json"));
        assert_eq!(run.exits(0).json()["counts"]["numbered"], "1");
        project.write("answer.txt", solution(&person["parts"][0]));
        project
            .run(&format!("grade answer.txt --clues {clues}"))
            .exits(0);
        solutions.insert(solution(&person["parts"][0]));
    }
    assert_eq!(solutions.len(), 3);
    for page in ["out/sheets.html", "out/answers.html"].map(|name| project.read(name)) {
        assert!(page.contains("Pupil One (102)") && page.contains("&lt;i&gt;李明"));
        assert!(!page.contains("<b>Trail"));
    }
}

#[test]
fn a_sheet_shows_its_clues_and_no_answer() {
    let project = class("Pupil One\n");
    project
        .run("handout all --roster roster.csv -o out")
        .exits(0);
    let (sheets, answers) = (
        project.read("out/sheets.html"),
        project.read("out/answers.html"),
    );
    // Besides clues and the one start, the numerals are the ranks of the three boards.
    let numerals = |page: &str| {
        let texts = page.split("</text>").filter_map(|it| it.rsplit('>').next());
        texts.filter(|text| text.parse::<u32>().is_ok()).count()
    };
    assert_eq!(numerals(&sheets), 14 + 1 + (6 + 5 + 3));
    assert_eq!(numerals(&answers), 36 + 25 + 12 + (6 + 5 + 3));
    assert!(answers.contains(" 304</p>") && !sheets.contains(" 304<"));
    assert!(sheets.contains("2.5 points") && sheets.matches("exactly one").count() == 1);
}

#[test]
fn a_latecomer_changes_nobody_elses_sheet() {
    let project = class("Pupil One\nPupil Two\n");
    project
        .run("handout all --roster roster.csv -o out")
        .exits(0);
    let before = people(&project, "out/key.json");
    project.write("roster.csv", "Pupil Two\nA Latecomer\nPupil One\n");
    project
        .run("handout all --roster roster.csv -o out --threads 1")
        .exits(0);
    let after = people(&project, "out/key.json");
    assert_eq!([&after[2], &after[0]], [&before[0], &before[1]]);
    assert!(!project.path("out/key-1.json").exists());
}

#[test]
fn a_key_that_marks_other_sheets_is_kept() {
    let project = class("");
    let again = |flags: &str, kept: &str| {
        let before = project.read("out/key.json");
        let run = project.run(&format!("handout trail -o out {flags}"));
        assert_eq!(project.read(kept), before);
        run.exits(0).says("so it is kept as")
    };
    project
        .run("handout trail --copies 2 --seed 7 -o out")
        .exits(0);
    again("--copies 2", "out/key-1.json").says("made with `--seed 7`");
    again("--copies 1", "out/key-2.json").says("other sheets for Sheet 2,");
    project.write("content/a.yaml", BOOK.replace("points: 6", "points: 5"));
    again("--copies 1", "out/key-3.json");
    project.write("out/key.json", "mine");
    again("--copies 1", "out/key-4.json").says("cannot be read");

    project.write("other/answers.html", "mine");
    project
        .run("handout trail --copies 1 -o other")
        .exits(2)
        .says("is in the way");
    assert_eq!(project.read("other/answers.html"), "mine");
}

#[test]
fn copies_take_the_starts_in_turn_until_there_are_too_few() {
    let project = class("");
    assert_eq!(
        project
            .run("handout anywhere --copies 13 -o out")
            .exits(0)
            .err,
        ""
    );
    let people = people(&project, "out/key.json");
    let starts = BTreeSet::from_iter(people.iter().map(|it| scope_key(it, 0, "start")));
    assert_eq!(
        Vec::from_iter(starts).join(" "),
        "a1 a3 a5 b2 b4 c1 c3 c5 d2 d4 e1 e3 e5"
    );
    let run = project.run("handout anywhere --copies 14 -o out").exits(0);
    run.says("only 13 starts, which is too few")
        .says("Sheet 1 and Sheet 14");
}

#[test]
fn what_cannot_be_handed_out_as_asked_is_said() {
    for (keys, code, words) in [
        (
            "board: 3x4, vary: {clues: 1}",
            0,
            "has up to 2 clues on 20 sheets",
        ),
        ("board: 3x4, vary: {clues: 6}", 0, "has only 16 tours"),
        (
            "board: 5x5, clues: {1: a1}",
            0,
            "have more than one solution",
        ),
        ("board: 3x4", 0, "all alike"),
        ("board: 4x4, vary: start", 2, "has no solution"),
        ("board: 5x5, vary: {clues: 26}", 2, "give from 1 to 25"),
        ("board: 5x5, vary: {clues: 0}", 2, "give from 1 to 25"),
        ("board: 5x5, vary: {clues: few}", 2, "not a number of clues"),
        ("board: 5x5, vary: {clue: 9}", 2, "did you mean `clues`"),
        ("board: 5x5, vary: clues", 2, "not a way to vary"),
        (
            "board: 5x5, start: a1, vary: start",
            2,
            "the start cannot vary",
        ),
        ("parts: [plain], vary: start", 2, "`vary` has no meaning"),
    ] {
        let project = class("");
        project.write("content/b.yaml", format!("puzzles:\n  it: {{{keys}}}\n"));
        project
            .run("handout it --copies 20 -o out")
            .exits(code)
            .says(words);
        assert_eq!(project.path("out").exists(), code == 0, "{keys}");
    }
    let project = class("");
    project
        .run("handout trial --copies 1 -o out")
        .exits(2)
        .says("did you mean `trail`");
    project
        .run("handout trail -o out")
        .exits(2)
        .says("--copies");
    project
        .run("handout plain --copies 1 -o content/out")
        .exits(0)
        .says("inside the book");
    project
        .run("handout trail --copies 1 -o out --time-limit 0s --no-cache")
        .exits(3);
    project
        .run("grade roster.csv --puzzle all")
        .exits(2)
        .says("--key");
}

#[test]
fn solutions_are_drawn_only_when_they_are_asked_for() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "puzzles:\n  ring: {board: 3x4, clues: {1: a1}}\n  none: {board: 4x4}\n",
    );
    for (flags, is_shown) in [("--solutions", true), ("", false)] {
        project.run(&format!("build {flags}")).exits(0);
        for page in ["output/html/a.html", "output/markdown/a.md"].map(|it| project.read(it)) {
            assert_eq!(page.contains("A solution"), is_shown, "{page}");
            assert_eq!(page.contains("There is none."), is_shown, "{page}");
        }
        let page = project.read("output/html/a.html");
        assert_eq!(page.contains("tour from a1 to"), is_shown);
    }
}

#[test]
fn a_seed_chooses_the_tour() {
    let project = Project::new();
    let tour = |flags: &str| {
        let run = project.run(&format!("solve 8x8 --closed --start a1 --json {flags}"));
        let found = run.exits(0).json();
        assert!(found["closed"] == true && found["tour"][0] == "a1");
        found["tour"].to_string()
    };
    let tours = ["", "--seed 0", "--seed 1", "--seed 2"].map(tour);
    assert_eq!(BTreeSet::from_iter(&tours).len(), 4);
    assert_eq!(tour("--seed 1 --threads 1"), tours[2]);
    let run = project.run("solve 4x4 --seed 1 --json").exits(0);
    assert_eq!(run.json()["result"], "impossible");
    project.run("solve 3xN --seed 1").exits(2).says("one board");
}

#[test]
fn clues_takes_their_number() {
    let project = Project::new();
    project.write("tour.txt", project.run("solve 6x6").out);
    let clues = |flags: &str| {
        project
            .run(&format!("clues tour.txt --json {flags}"))
            .exits(0)
            .json()
    };
    let counted = clues("--count 14");
    assert_eq!(counted["clues"].as_array().unwrap().len(), 14);
    assert_eq!(counted["clues"][0]["step"], 1);
    assert_eq!(clues("--clues 14"), counted);
    project
        .run("clues tour.txt --count 37")
        .exits(2)
        .says("from 1 to 36");
}
