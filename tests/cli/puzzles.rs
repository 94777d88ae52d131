//! Puzzles on pages, and answers that stay hidden.

use crate::project::Project;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

/// Every name and every byte of the output.
fn published(project: &Project) -> String {
    let mut all = String::new();
    for entry in walkdir::WalkDir::new(project.path("output")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        all += &path
            .strip_prefix(project.path(""))
            .unwrap()
            .to_string_lossy();
        all += &std::fs::read_to_string(path).unwrap_or_default();
    }
    all
}

#[test]
fn a_puzzle_shows_its_question_and_not_its_value() {
    let project = Project::new();
    let yaml = "claims: {n: {board: 3x8, count: 792, counting: numbered, hidden: true}}
puzzles:
  many: {asks: <b>Count</b>, claim: n}
  corner: {board: 5x5, start: a1}
  both: {title: Homework, parts: [many, corner]}";
    project
        .write("content/quiz.yaml", yaml)
        .run("build")
        .exits(0);
    let page = project.read("output/markdown/quiz.md");
    let question = "How many numbered knight's tours, closed or not, has the 3×8 board?";
    assert_eq!(page.matches(question).count(), 1, "{page}");
    assert!(page.contains("**Part 2**") && page.contains("pictures/corner.svg"));
    assert!(!page.contains("792"));
    assert!(
        project
            .read("output/html/quiz.html")
            .contains("&lt;b&gt;Count")
    );
}

#[test]
fn unsound_puzzles_are_refused() {
    for (puzzle, message) in [
        ("{claim: told}", "`told` is cited"),
        ("{parts: [p]}", "cannot be a part"),
        ("{parts: [q, q]}", "listed twice"),
        ("{parts: []}", "`parts` is empty"),
        ("{parts: [q], closed: true}", "`closed` has no meaning"),
        ("{title: Nothing}", "the task is missing"),
        ("{board: 5x5, hidden: maybe}", "not true or false"),
    ] {
        let yaml = format!(
            "claims: {{told: {{cited: true, says: So., source: X}}}}\npuzzles: {{q: {{board: 5x5}}, p: {puzzle}}}"
        );
        Project::new()
            .write("content/a.yaml", yaml)
            .run("check")
            .exits(2)
            .says(message)
            .says("a.yaml:2");
    }
}

#[test]
fn hidden_things_are_published_only_with_solutions() {
    let project = Project::new();
    let yaml = "book: {hidden: [secret-page.md, secret-folder]}
tours: {secret-tour: {file: secret-moves.txt, hidden: true}}
claims: {secret-claim: {board: 3x4, exists: true, says: secret-words, hidden: true}}
collections: {secret-set: {files: sent/*, hidden: true}}
puzzles:
  is-there: {claim: secret-claim}
  secret-part: {board: 5x5, title: secret-title, hidden: true}
  both: {parts: [is-there, secret-part]}";
    let block = "Before\n\n```claim\nboard: 4x4\nexists: false\nsays: secret-block\nhidden: true\n```\n\nAfter\n";
    project
        .write("content/quiz.yaml", yaml)
        .write("content/open.md", block)
        .write("content/secret-moves.txt", MOVES)
        .write("content/sent/secret-entry.txt", MOVES)
        .write("content/secret-folder/note.txt", "note")
        .write("content/secret-page.md", "```tour\nsecret-tour\n```\n")
        .write(
            "content/secret-page.yaml",
            "figures: {secret-twin: {board: 3x3}}",
        )
        .write(
            "content/secret-list.yaml",
            "figures: {f: {board: 3x3, hidden: true}}",
        );
    project.run("check").exits(0).says("secret-claim");
    project.run("build").exits(0);
    let public = published(&project);
    assert!(!public.contains("secret") && public.contains("0 claims and 0 tours"));
    project.run("build --solutions").exits(0);
    let whole = published(&project);
    for name in "tour words entry title block folder page twin list".split(' ') {
        assert!(whole.contains(&format!("secret-{name}")), "{name}");
    }
    project.run("build").exits(0);
    assert!(published(&project) == public);
}

#[test]
fn a_wrong_hidden_claim_still_fails_the_build() {
    let yaml = "claims: {c: {board: 4x4, exists: true, hidden: true}}";
    Project::new()
        .write("content/a.yaml", yaml)
        .run("build")
        .exits(1)
        .says("`c` is refuted");
}

#[test]
fn nothing_visible_may_rest_on_what_is_hidden() {
    let hidden = format!(
        "boards: {{b: 3x4}}\ntours: {{t: {{moves: {MOVES}}}}}\nclaims: {{c: {{board: b, exists: true}}}}"
    );
    for (file, text) in [
        ("a.md", "{{ c }}"),
        ("a.md", "[it](@t)"),
        ("a.md", "```claim\nc\n```"),
        ("a.md", "[it](key/all.yaml)"),
        ("a.md", "![it](key/it.png)"),
        ("a.yaml", "figures: {f: {tour: t}}"),
        ("a.yaml", "tours: {f: {find: {board: b}}}"),
    ] {
        let project = Project::new();
        project
            .write("content/book.yaml", "book: {hidden: key/}")
            .write("content/key/all.yaml", &hidden)
            .write("content/key/it.png", "")
            .write(&format!("content/{file}"), text);
        project
            .run("build")
            .exits(2)
            .says("is hidden")
            .says(&format!("{file}:1"));
    }
}

#[test]
fn a_misspelt_hidden_page_stops_the_build() {
    let project = Project::new();
    project
        .write("content/book.yaml", "book: {hidden: soluton.md}")
        .write("content/solution.md", "42");
    project.run("build").exits(2).says("hides nothing");
}

#[test]
fn a_puzzle_may_ask_about_a_tour_or_an_expression() {
    let project = Project::new();
    let yaml = format!(
        "tours: {{small: {{board: 3x4, moves: {MOVES}}}}}
claims:
  loops: {{tour: small, closed: true, fits: false, hidden: true}}
  outer: {{board: 3x4, holds: 'start.col in [1, 4]', hidden: true}}
  top: {{tour: small, value: 'row_sums[0]', equals: 28, hidden: true}}
  share: {{value: 9 / 7, equals: 1.286, hidden: true}}
puzzles:
  a: {{claim: loops}}
  b: {{claim: outer}}
  c: {{claim: top}}
  d: {{claim: share}}
  e: {{parts: [d, c]}}"
    );
    project
        .write("content/quiz.yaml", &yaml)
        .run("build")
        .exits(0);
    let page = project.read("output/markdown/quiz.md");
    for words in [
        "Is the path small one of the closed knight's tours of the 3×4 board?",
        "true of all the knight's tours of the 3×4 board, closed or not?",
        "for the path small?",
        "to 3 decimal places",
        "pictures/a.svg",
    ] {
        assert!(page.contains(words), "no {words:?} in:\n{page}");
    }
    assert!(!published(&project).contains("1.286"));
    for (puzzle, answer, code) in [
        ("a", "No.", 0),
        ("a", "Yes", 1),
        ("a", "It is open.", 2),
        ("b", "yes", 0),
        ("b", "no", 1),
        ("c", "28", 0),
        ("c", "22", 1),
        ("d", "1.286", 0),
        ("d", "1.2857", 0),
        ("d", "1.29", 1),
        ("d", "1286", 1),
        ("d", "-1.286", 1),
        ("e", "1. 1.286\n2. 28", 0),
        ("e", "Part 1:\n1.286\nPart 2:\n28", 0),
    ] {
        let run = project
            .write("it.txt", answer)
            .run(&format!("grade it.txt --puzzle {puzzle}"));
        assert_eq!(run.code, code, "{answer}: {}{}", run.out, run.err);
    }
}
