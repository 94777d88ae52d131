//! Somebody else's book or answers: their text stays text, and they reach no other file.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use crate::output::tree;
use crate::project::Project;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
/// It can be a file's name too.
const TEXT: &str = "=x\"'><evil>]]>\u{1b}[2J\u{9b}\u{202e}";

#[track_caller]
fn assert_inert(name: &str, text: &str) {
    let is_markup = [".html", ".svg", ".xml"]
        .iter()
        .any(|ending| name.ends_with(ending));
    assert!(
        !(is_markup && text.contains("<evil")),
        "{name} has a tag: {text}"
    );
    let is_data = name.ends_with(".json") || name.ends_with(".js");
    assert!(!text.contains("\u{1b}[2J"), "{name} has an escape code");
    assert!(
        is_data || name.ends_with(".html") || !text.contains(['\u{9b}', '\u{202e}']),
        "{name} has a control character"
    );
}

fn assert_all_inert(project: &Project, line: &str, code: i32) {
    // Off a terminal, escape codes would be stripped along with the colours.
    let mut command = project.command(line);
    let run = command
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert_eq!(run.status.code(), Some(code), "{said}");
    assert_inert("the terminal", &said);
    for (name, bytes) in tree(project, "out") {
        assert_inert(name.to_str().unwrap(), &String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn text_in_a_book_stays_text_in_every_output() {
    let project = Project::new();
    let text = serde_json::json!(TEXT)
        .to_string()
        .replace('\u{9b}', "\\x9b");
    let yaml = "book: {title: @}
tours: {t: {moves: MOVES, title: @, author: @, year: @, source: @, notes: @, tags: [@]}}
claims:
  wrong: {board: 3x3, exists: true, says: @, source: @}
  cited: {cited: true, says: @, source: @}
figures: {f: {board: 3x3, caption: @, labels: {a1: <evil>}}}
puzzles: {p: {board: 3x4, title: @, asks: @}}
collections: {c: {files: '*.txt', broken: true}}";
    project
        .write(
            &format!("content/{TEXT}.yaml"),
            yaml.replace('@', &text).replace("MOVES", MOVES),
        )
        .write(&format!("content/{TEXT}.txt"), "a1 b3 c3 a2");
    assert_all_inert(&project, "build -o out", 1);
    assert_all_inert(&project, "check --junit out/junit.xml", 1);
}

#[test]
fn the_names_of_answers_stay_text_in_every_output() {
    let project = Project::new();
    project
        .write(&format!("class/{TEXT}"), MOVES)
        .write(&format!("class/{TEXT}2"), format!("{TEXT}\n{MOVES}"))
        .write(&format!("class/{TEXT}3"), TEXT);
    assert_all_inert(
        &project,
        "grade class --csv out/marks.csv --report out/report",
        2,
    );
}

#[test]
fn no_template_or_record_is_read_through_a_link() {
    for (link, target) in [
        ("templates/style.css", "../private/style.css"),
        ("templates", "private"),
        ("content/recorded.json", "../private/style.css"),
    ] {
        let project = Project::new();
        project
            .write("content/a.md", "# A")
            .write("private/style.css", "the secret");
        std::fs::create_dir_all(project.path(link).parent().unwrap()).unwrap();
        symlink(target, project.path(link)).unwrap();
        let run = project.run("build").exits(2).says(link);
        assert!(!run.err.contains("the secret") && !project.path("output").exists());
    }
}

#[test]
fn no_backup_or_link_gives_a_hidden_page_away() {
    let project = Project::new();
    project
        .write(
            "content/a.yaml",
            "book: {hidden: [solution.md]} # the secret",
        )
        .write("content/a.md", "# A")
        .write("content/kept/recorded.json", "the secret");
    for name in [
        "solution.md",
        "solution.md~",
        "solution.md.BAK",
        "solution.md.old",
        "a.yaml.save.1",
        "#solution.md#",
    ] {
        project.write(&format!("content/{name}"), "the secret");
    }
    for (link, target) in [
        ("b.md", "solution.md"),
        ("b.txt", "solution.md"),
        ("source.txt", "a.yaml"),
        ("c.json", "kept/recorded.json"),
    ] {
        symlink(target, project.path("content").join(link)).unwrap();
    }
    project.run("build").exits(0);
    for (name, bytes) in tree(&project, "output") {
        assert!(
            !String::from_utf8_lossy(&bytes).contains("secret"),
            "{name:?}"
        );
    }
}
