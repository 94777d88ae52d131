//! Solving, and verifying what was solved.

use std::io::Read;
use std::process::Stdio;

use crate::project::Project;

#[test]
fn the_simplest_reason_is_given_drawn_and_certified() {
    for (scope, method, words) in [
        ("3x3", "degree", "no move to or from b2"),
        ("3x4 --holes b3 --closed", "degree", "The only move from"),
        ("8x8 --piece camel", "disconnected", "2 pieces"),
        ("7x7 --start a2", "colour", "a2 is light"),
        ("4x8 --start a2", "row-parity", "a2 is in an inner row"),
        ("3x6 --closed", "cut", "3 pieces"),
        (
            "8x8 --closed --start a1 --end b1",
            "forced-moves",
            "no move from b1 to a1",
        ),
        (
            "6x6 --closed --holes b2,e2,d4,c4",
            "forced-moves",
            "after only 8 squares",
        ),
        ("3x6", "cut", "can give only"),
        ("3x8 --closed", "cases", "cover every tour"),
        ("3x7 --start d2", "cases", "an end on"),
    ] {
        let project = Project::new();
        let answer = project
            .run(&format!(
                "solve {scope} --json -o why.svg --certificate why.json"
            ))
            .exits(0)
            .json();
        assert_eq!(
            (answer["result"].as_str(), answer["method"].as_str()),
            (Some("impossible"), Some(method)),
            "{scope}: {answer}"
        );
        assert!(
            answer["explanation"].as_str().unwrap().contains(words),
            "{scope}: {answer}"
        );
        assert!(project.read("why.svg").contains("<title>Why "), "{scope}");
        project
            .run("verify why.json")
            .exits(0)
            .says(answer["statement"].as_str().unwrap());
    }
}

#[test]
fn a_printed_tour_is_one_that_grade_accepts() {
    for scope in [
        "8x8 --start c3 --end h1",
        "6x6 --holes a1,f1 --closed",
        "10x10 --piece giraffe",
        "5x5 --wrap both --not-closed",
    ] {
        let project = Project::new();
        project.write(
            "tour.txt",
            project
                .run(&format!("solve {scope} --certificate it.json"))
                .exits(0)
                .out,
        );
        project
            .run(&format!("grade tour.txt --board {scope}"))
            .exits(0);
        project.run("verify it.json").exits(0).says(" has a ");
    }
}

#[test]
fn an_exhausted_search_writes_its_cases() {
    let project = Project::new();
    project
        .run("solve 6x6 --holes c3,c4,d3,d4 --certificate it.json")
        .exits(0)
        .says("Method: exhaustive");
    project
        .run("verify it.json")
        .exits(0)
        .says("has no knight's tour");
    project.write(
        "it.json",
        project
            .read("it.json")
            .replace(",\"clash\"]", "]")
            .replace("d4", "a1"),
    );
    project.run("verify it.json").exits(1);
}

#[test]
fn a_box_has_the_sentence_that_its_certificate_confirms() {
    let project = Project::new();
    let book =
        "tours: {one: {find: {board: 5x5, start: a1}}, other: {find: {board: 5x5, start: c3}}}
claims:
  fits: {tour: one, fits: true}
  shown: {board: 5x5, exists: true, proof: {tour: other}}
  wrong: {board: 4xN, n: 3.., exists: true, expect: refuted}
  none: {board: 4x4, counting: numbered, count: 0}";
    project.write("content/a.yaml", book).run("build").exits(0);
    let page = project.read("output/markdown/a.md");
    for id in ["fits", "shown", "wrong", "none"] {
        let run = project.run(&format!("verify output/html/certificates/{id}.json --json"));
        let report = run.exits(0).json();
        let sentence = report["certificates"][0]["statement"].as_str().unwrap();
        assert!(
            page.contains(&format!("in these words: {sentence}")),
            "{sentence}"
        );
    }
    project
        .write(
            "content/a.yaml",
            book.replace("other: {", "other: {hidden: true, "),
        )
        .run("build")
        .exits(2)
        .says("`other` is hidden");
}

#[test]
fn a_search_that_rests_on_not_closing_has_no_certificate() {
    let project = Project::new();
    project
        .run("solve .../.X./... --not-closed --certificate it.json -o it.png")
        .exits(0)
        .says("Method: exhaustive")
        .says("no certificate was written");
    assert!(!project.path("it.json").exists() && project.path("it.png").exists());
}

#[test]
fn a_family_gets_its_theorem() {
    let answer = Project::new()
        .run("solve 3xN --closed --json")
        .exits(0)
        .json();
    assert_eq!(
        (answer["result"].as_str(), answer["n"].as_str()),
        (Some("family"), Some("10, 12, ..."))
    );
    Project::new()
        .run("solve 4xN --start b2")
        .exits(0)
        .says("For every N ≥ 2");
    Project::new()
        .run("solve 4xN --closed --holes a1,a2")
        .exits(0)
        .says("itself");
    Project::new()
        .run("solve NxN --start r1c1")
        .exits(3)
        .says("Undecided");
}

#[test]
fn verify_tells_wrong_from_unreadable() {
    let project = Project::new();
    project
        .run("solve 5x5 --closed --certificate good.json")
        .exits(0);
    project
        .write(
            "wrong.json",
            project.read("good.json").replace("5x5", "6x6"),
        )
        .write("junk.json", "{");
    project
        .run("verify good.json wrong.json")
        .exits(1)
        .says("wrong.json: rejected. The squares are 18 dark and 18 light");
    assert_eq!(
        project
            .run("verify wrong.json junk.json --json")
            .exits(2)
            .json()["certificates"][1]["verdict"],
        "unreadable"
    );
}

#[test]
fn pages_tell_certified_from_computed() {
    let project = Project::new();
    let claims = "loop: {board: 3x8, closed: true, exists: false}, all: {board: 4xN, closed: true, exists: false}, \
                  wrong: {board: 5x5, exists: false, expect: refuted}, many: {board: 3x4, count: 16, counting: numbered}";
    project
        .write("content/a/b.yaml", format!("claims: {{{claims}}}"))
        .run("build")
        .exits(0);
    let page = project.read("output/html/a/b.html");
    assert_eq!(
        (
            page.matches("href=\"../certificates/").count(),
            page.matches("It has no certificate").count()
        ),
        (3, 1)
    );
    let run = project.run("verify output/html/certificates/loop.json output/markdown/certificates/all.json output/html/certificates/wrong.json");
    run.exits(0)
        .says("For every N ≥ 1")
        .says("The 5×5 board has a knight's tour");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let project = Project::new();
    let mut solve = project
        .command("solve 200x200")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    solve
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = solve.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}
