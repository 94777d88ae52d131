//! How mistakes in a book reach the terminal.

use crate::project::Project;

#[test]
fn every_mistake_is_underlined_with_a_hint() {
    let project = Project::new();
    project.write("content/a.md", "# A\n\nThere are {{ fife }}.\n");
    project.write(
        "content/a.yaml",
        "claims:\n  five:\n    board: 5x5\n    closd: true\n    exists: false\n",
    );
    let run = project.run("check").exits(2);
    let first = "\
error: there is no claim `fife`
 --> content/a.md:3:11
  |
3 | There are {{ fife }}.
  |           ^^^^^^^^^^
  |
  = help: did you mean `five`?
";
    assert!(run.err.starts_with(first), "{}", run.err);
    assert_eq!(run.out, "");
    run.says("content/a.yaml:4:5")
        .says("did you mean `closed`?");
}

#[test]
fn a_wrong_move_fails_the_check_but_is_readable() {
    let project = Project::new();
    project.write("content/a.yaml", "tours:\n  it: {moves: a1 b1}\n");
    project
        .run("check")
        .exits(1)
        .says("a1 to b1")
        .says("a.yaml:2");
}

#[test]
fn one_file_can_be_checked_from_its_own_folder() {
    let project = Project::new();
    project.write("a.yaml", "claims:\n  it: {board: 3x3, exists: false}\n");
    project.write("b.yaml", "[");
    project.run("check a.yaml").exits(0);
}

#[test]
fn a_missing_book_points_to_init() {
    Project::new().run("check").exits(2).says("tourbook init");
}

#[test]
fn the_examples_in_the_format_reference_have_none() {
    let reference = include_str!("../../docs/format.md");
    let examples = |opening, closing| {
        let rests = reference.split(opening).skip(1);
        rests.map(move |rest: &str| rest.split(closing).next().unwrap())
    };
    let project = Project::new();
    project.write(
        "content/a.yaml",
        String::from_iter(examples("```yaml", "```")),
    );
    project.write(
        "content/a.md",
        String::from_iter(examples("````markdown", "````")),
    );
    let moves = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
    project
        .write("content/entries/entry.txt", moves)
        .write("content/archive.csv", format!("id,moves\nold,{moves}\n"))
        .write("content/solution.md", "# Solution")
        .write("content/answers/a.png", "");
    project.run("check").exits(0).says("no-loop").says("9,862");
}

#[test]
fn a_block_that_html_swallows_is_an_error() {
    let (project, block) = (Project::new(), "```claim\nboard: 3x3\nexists: false\n```");
    let check = |page: String| project.write("content/a.md", page).run("check");
    check(format!("<details>\n{block}\n</details>"))
        .exits(2)
        .says("a.md:2")
        .says("blank line");
    check(format!("<details>\n\n{block}\n\n</details>"))
        .exits(0)
        .says("1 proved");
    check(format!("<details>\n<!-- to do -->\n{block}"))
        .exits(2)
        .says("a.md:3");
    check(format!("<!--\n{block}\n-->"))
        .exits(0)
        .says("0 claims");
}

#[test]
fn a_workbook_is_not_taken_for_a_table() {
    Project::new()
        .write("content/a.yaml", "collections: {c: {table: t.xlsx}}")
        .write("content/t.xlsx", include_bytes!("../fixtures/grid.xlsx"))
        .run("check")
        .exits(2)
        .says("save a table as CSV");
}

#[test]
fn a_message_names_the_cause_and_shows_what_is_wanted() {
    for (yaml, code, words) in [
        (
            "claims:\n  a: {board: 3xN, counting: directed, count: [16, 0]}",
            2,
            "`count: {3: 16, 5: 164}`",
        ),
        (
            "title: One\u{2028}two\n\nclaims: {}",
            2,
            "separator, U+2028",
        ),
        ("title: One\u{2029}format: 1", 2, "separator, U+2029"),
        (
            "collections: {a: {table: a.csv}}",
            0,
            "has a header, but no tours",
        ),
    ] {
        let project = Project::new();
        project
            .write("content/a.yaml", yaml)
            .write("content/a.csv", "id,moves\n,\n");
        project.run("check").exits(code).says(words);
    }
}
