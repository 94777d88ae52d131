//! Files as editors, terminals and programs leave them.

use crate::project::Project;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const ROWS: &str = "2,1,0,2,1,0,2,0,1,2,0,1";
const RANKS: &str = "1 2 3 1 2 3 1 3 2 1 3 2";
const COLS: &str = "0,2,0,1,3,1,2,3,1,3,2,0";
const FILES: &str = "1 3 1 2 4 2 3 4 2 4 3 1";

#[test]
fn values_are_read_however_they_were_saved() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "claims: {n: {board: 5x5, count: 1728, counting: numbered}, e: {board: 3x3, exists: false}}
puzzles: {one: {claim: n}, two: {claim: e}, both: {parts: [one, two]}}",
    );
    for answer in [
        "Hello,\r1. 1728\r2. No\r",
        "\u{feff}1. 1728\r\n2. No\r\n",
        "\u{1b}[32m1. 1728\u{1b}[0m\n\u{1b}[1m2. No\u{1b}[0m",
        "１． １７２８\n２． Ｎｏ",
        "1. \u{200b}1728\0\n2. No\0",
    ] {
        project
            .write("a", answer)
            .run("grade a --puzzle both")
            .exits(0);
    }
}

#[test]
fn rows_and_columns_may_be_two_lists() {
    let project = Project::new();
    for answer in [
        format!("rows = [{ROWS}]\ncols = [{COLS}]"),
        format!("Columns: {COLS}\n\nRows: {ROWS}\nFound in 3 ms"),
        format!("{{\"row\": [{ROWS}], \"col\": [{COLS}]}}").replace(',', ",\n"),
        format!("xs = np.array([{FILES}])\nys = np.array([{RANKS}])"),
        format!("x = [{FILES}];\ny = [{RANKS}];"),
        format!("x {FILES}\ny {RANKS}").replace(' ', ","),
    ] {
        for line in ["grade a --json", "grade a --json --board 3x4"] {
            let marks = project.write("a", &answer).run(line).exits(0).json();
            let tour = serde_json::json!(Vec::from_iter(MOVES.split(' ')));
            assert_eq!(marks["answers"][0]["tour"], tour, "{answer}");
        }
    }
    project.write("a", format!("rows = [{ROWS},2]\ncols = [{COLS}]"));
    project
        .run("grade a")
        .exits(2)
        .says("line 2: this list has 12 numbers");
    project.write("a", format!("rows = [{ROWS},2]\ncols = [{COLS},2]"));
    project
        .run("grade a")
        .exits(1)
        .says("step 13 returns to c1");
}

#[test]
fn the_sums_under_a_wrong_grid_are_not_two_lists() {
    let project = Project::new();
    let grid = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16";
    project.write(
        "a",
        format!("{grid}\nRows: 10 26 42 58\nColumns: 28 32 36 40"),
    );
    project
        .run("grade a --board 4x4")
        .exits(2)
        .says("read as a grid of step numbers");
}

#[test]
fn squares_that_are_passed_over_are_mentioned() {
    let project = Project::new();
    project.write(
        "a",
        format!("I got stuck on b3 and c1.\n\nThis one works:\n{MOVES}"),
    );
    project
        .run("grade a --board 3x4")
        .exits(0)
        .says("(passing over b3 and c1)");
    project
        .write("a", format!("{MOVES}, oops c1"))
        .run("grade a")
        .exits(0)
        .says("(passing over c1)");
    let run = project
        .write("a", format!("From a1 to a2:\n{MOVES}"))
        .run("grade a");
    assert!(!run.exits(0).out.contains("passing over"));
}

#[test]
fn a_file_that_is_not_text_hides_no_other_mistake_and_causes_none() {
    for name in ["b.yaml", "b.md"] {
        let project = Project::new();
        project
            .write(&format!("content/{name}"), "c\0l\0a\0i\0m\0s\0")
            .write(
                "content/a.md",
                format!("{{{{ lost }}}} [b]({name}) [c](@gone)"),
            )
            .write("content/c.yaml", "claims: {c: {board: 3x, exists: true}}");
        let run = project
            .run("check")
            .exits(2)
            .says("save it as UTF-8")
            .says("c.yaml:1");
        assert_eq!(run.err.matches("error: ").count(), 2, "{}", run.err);
    }
}

#[test]
fn a_record_is_read_as_it_was_saved_or_refused_with_a_hint() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "claims: {c: {board: 3x4, count: 16, counting: numbered, slow: true}}",
    );
    project.run("record").exits(0);
    let record = project.read("content/recorded.json");
    let marked = format!("\u{feff}{}", record.replace('\n', "\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.clone().into_bytes(), wide] {
        project
            .write("content/recorded.json", bytes)
            .run("check")
            .exits(0)
            .says("1 recorded");
    }
    for spoilt in [
        "",
        "[]",
        &record[..record.len() / 2],
        &format!("<<<<<<< HEAD\n{record}"),
    ] {
        project.write("content/recorded.json", spoilt);
        project.run("record").exits(2).says("restore it");
        assert_eq!(project.read("content/recorded.json"), spoilt);
    }
}
