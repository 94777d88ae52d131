//! The pages of `grade --report`.

use crate::project::Project;

const TOUR: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const MARK: &str = "--board 3x4 --report feedback";

#[test]
fn a_page_stays_with_its_person() {
    let project = Project::new();
    project.write("class/bo/answer.txt", TOUR);
    project.run(&format!("grade class {MARK}")).exits(0);
    let page = project.read("feedback/class-bo-answer.html");
    assert!(page.contains(">class/bo/answer.txt</h1>"));
    project.write("class/al/answer.txt", "a1 c2 a3 b1 d2");
    project.run(&format!("grade ./class/ {MARK}")).exits(1);
    assert_eq!(project.read("feedback/class-bo-answer.html"), page);
}

#[test]
fn a_late_file_joins_the_pages_that_are_there() {
    let project = Project::new();
    project
        .write("class/al.txt", TOUR)
        .write("class/bo.txt", "");
    project.run(&format!("grade class {MARK}")).exits(2);
    project.write("class/cy.txt", TOUR);
    let late = || project.run(&format!("grade class/cy.txt {MARK}")).exits(0);
    late().says("keeps 2 pages marked earlier");
    let index = project.read("feedback/index.html");
    assert!(index.contains("2 correct and 1 unreadable"));
    assert!(index.contains("The same path as class/al.txt"));
    std::fs::remove_file(project.path("feedback/class-bo.html")).unwrap();
    late().says("keeps 1 page marked earlier");
    assert!(!project.read("feedback/index.html").contains("class/bo.txt"));
}

#[test]
fn a_broken_rule_is_pointed_at() {
    let project = Project::new();
    project.write("it.txt", TOUR);
    for (rule, bracketed, drawn) in [
        ("--start d1", "[ 1]", "Where steps belong: 1 on d1"),
        ("--end d1", "[12]", "Where steps belong: 12 on d1"),
        ("--clues 2=b3", "[ 2]", "Where steps belong: 2 on b3"),
        ("--closed", "[12]", "breaks a rule"),
        ("--magic semi", "[11]", "breaks a rule"),
        ("--symmetry half-turn", "[ 5]", "red moves"),
    ] {
        let run = project.run(&format!("grade it.txt {MARK} {rule}"));
        run.exits(1).says(bracketed);
        assert!(project.read("feedback/it.html").contains(drawn), "{rule}");
    }
}

#[test]
fn the_fault_that_sets_the_score_comes_first() {
    let project = Project::new();
    project.write("it.txt", "a1 c2 a3 b1 d2 b3 c1 d3");
    let run = project.run(&format!("grade it.txt {MARK} --clues 4=d1 --json"));
    let answer = &run.json()["answers"][0];
    assert_eq!(answer["score"], 3);
    assert_eq!(answer["faults"][0]["kind"], "rule");
    assert!(
        project
            .read("feedback/it.html")
            .contains("squares before the first fault")
    );
}

#[test]
fn a_page_of_parts_repeats_each_question() {
    let project = Project::new();
    let book = "puzzles:
  one: {asks: Start in a corner., board: 3x4, start: a1}
  two: {asks: Start beside it., board: 3x4, start: a2}
  both: {parts: [one, two]}";
    project
        .write("content/a.yaml", book)
        .write("it.txt", format!("Part 1: {TOUR}\nPart 2: {TOUR}"));
    project
        .run("grade it.txt --puzzle both --report feedback")
        .exits(1);
    let page = project.read("feedback/it.html");
    let words = [
        "Partly correct",
        "Start in a corner.",
        ">Wrong<",
        "Start beside it.",
    ];
    assert!(
        words
            .map(|words| page.find(words).expect(words))
            .is_sorted()
    );
}
