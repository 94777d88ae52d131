//! Marking answers.

use serde_json::{Value, json};

use crate::project::Project;

const TOUR: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const GRID: &str = "3 6 11 8\n12 9 2 5\n1 4 7 10\n";
const QUIZ: &str = "
claims:
  widths: {board: 4xN, n: 1..8, exists: true, except: [1, 2, 4]}
  loop: {board: 4x5, closed: true, exists: false}
  many: {board: 5x5, count: 1728, counting: numbered}
  starts: {board: 3x4, start_squares: [a1, a2, a3, d1, d2, d3]}
  untrue: {board: 4x4, exists: true, expect: refuted}
puzzles:
  which: {claim: widths}
  is-there: {claim: loop}
  how-many: {claim: many}
  where: {claim: starts}
  corner: {board: 3x4, start: a1}
  both: {parts: [which, corner]}
  unfair: {claim: untrue}
";

fn answer(text: impl AsRef<[u8]>, flags: &str) -> Value {
    let project = Project::new();
    project
        .write("content/quiz.yaml", QUIZ)
        .write("it.txt", text);
    let run = project.run(&format!("grade it.txt --json {flags}"));
    let answer = run.json()["answers"][0].clone();
    let code = ["correct", "wrong", "unreadable"]
        .iter()
        .position(|verdict| answer["verdict"] == *verdict);
    run.exits(code.unwrap() as i32);
    answer
}

#[test]
fn a_correct_tour_gets_its_properties() {
    let answer = answer(GRID, "");
    assert_eq!(
        (&answer["board"], &answer["closed"], &answer["score"]),
        (&json!("3x4"), &json!(false), &json!(12))
    );
    assert_eq!(
        (&answer["row_sums"], &answer["tour"][1]),
        (&json!([28, 28, 22]), &json!("c2"))
    );
    assert!(
        answer["read_as"]
            .as_str()
            .unwrap()
            .ends_with("the board, 3×4, was inferred")
    );
}

#[test]
fn what_count_and_solve_print_is_read_back() {
    for (command, puzzle) in [
        ("count 5x5", "how-many"),
        ("solve 4x5 --closed", "is-there"),
        ("solve 4xN", "which"),
    ] {
        let printed = Project::new().run(command).out;
        let answer = answer(&printed, &format!("--puzzle {puzzle}"));
        assert_eq!(answer["verdict"], "correct", "{printed}");
    }
}

#[test]
fn the_first_fault_sets_the_score() {
    for (text, flags, kind, score) in [
        (&*TOUR.replace("c3 a2", "a2 c3"), "", "illegal-move", 10),
        (&GRID.replace('7', "3"), "", "repeated", 2),
        ("a1 c2 a3 b1 d2", "", "incomplete", 5),
        (&TOUR.replace("d3", "e2"), "", "off-board", 7),
        (TOUR, "--holes b3", "off-board", 5),
        (&format!("{TOUR} a1"), "", "illegal-move", 12),
        (TOUR, "--start d1", "rule", 0),
        (TOUR, "--end d1", "rule", 11),
        (TOUR, "--closed", "rule", 11),
        (TOUR, "--piece zebra", "illegal-move", 1),
        ("1 8 3\n4 11 6\n7 2 9\n10 5 12", "", "wrong-board", 0),
    ] {
        let answer = answer(text, &format!("--board 3x4 {flags}"));
        assert_eq!(
            (
                &answer["verdict"],
                &answer["faults"][0]["kind"],
                &answer["score"]
            ),
            (&json!("wrong"), &json!(kind), &json!(score)),
            "{text} {flags}"
        );
    }
}

#[test]
fn the_terminal_shows_the_fault_on_the_board() {
    let project = Project::new();
    let run = project
        .write("it.txt", "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 a2")
        .run("grade it.txt --board 3x4")
        .exits(1);
    let board = "    3 |  3   6   ?   8\n    2 |[11]  9   2   5\n    1 |  1   4   7 [10]\n         a   b   c   d\n";
    assert!(
        !run.says(board)
            .says("step 10 to 11, d1 to a2, is not a knight's move")
            .out
            .contains('\u{1b}')
    );
}

#[test]
fn files_are_read_as_they_were_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{}", GRID.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let stray_byte = [b"R\xf6sselsprung\n", GRID.as_bytes()].concat();
    for bytes in [
        &utf16[..],
        &stray_byte,
        include_bytes!("../fixtures/grid.xlsx"),
    ] {
        assert_eq!(answer(bytes, "--board 3x4")["verdict"], "correct");
    }
    for bytes in [
        &b""[..],
        b"Sorry, I had only 5 minutes.",
        b"PK\x03\x04 broken",
    ] {
        assert_eq!(answer(bytes, "--board 3x4")["verdict"], "unreadable");
    }
}

#[test]
fn coords_says_which_number_comes_first() {
    let pairs = "(1,1) (3,2) (1,3) (2,1) (4,2) (2,3) (3,1) (4,3) (2,2) (4,1) (3,3) (1,2)";
    assert_eq!(answer(pairs, "--board 3x4")["verdict"], "unreadable");
    assert_eq!(
        answer(pairs, "--board 3x4 --coords col-row")["tour"][0],
        "a3"
    );
    assert_eq!(answer(pairs, "--board 3x4 --coords x-y")["tour"][0], "a1");
}

#[test]
fn values_are_compared_by_meaning() {
    for (puzzle, text, verdict, words) in [
        ("which", "N = 3 or N >= 5", "correct", ""),
        ("which", "3, 5, 6, 7, 8", "correct", ""),
        ("which", "N >= 3", "wrong", "N = 4, which is included"),
        ("is-there", "No, because of the colours.", "correct", ""),
        (
            "is-there",
            "There is no open tour.",
            "unreadable",
            "speaks of open tours",
        ),
        ("how-many", "1 728", "correct", ""),
        ("how-many", "864", "wrong", "not 864"),
        ("where", "A1 A2 A3 D1 D2", "wrong", "d3 is left out"),
        (
            "both",
            &format!("Part 1: all N except 1, 2, 4.\nPart 2:\n{GRID}"),
            "correct",
            "",
        ),
        (
            "both",
            &format!("(b) {TOUR}"),
            "wrong",
            "part 1: there is no answer",
        ),
    ] {
        let answer = answer(text, &format!("--puzzle {puzzle}"));
        assert_eq!(answer["verdict"], verdict, "{text}: {answer}");
        assert!(
            answer["faults"].to_string().contains(words),
            "{text}: {answer}"
        );
    }
}

#[test]
fn a_puzzle_whose_claim_does_not_hold_is_not_graded() {
    let project = Project::new();
    project
        .write("content/quiz.yaml", QUIZ)
        .write("it.txt", "yes");
    project
        .run("grade it.txt --puzzle unfair")
        .exits(2)
        .says("`untrue` is refuted");
    project
        .run("grade it.txt --puzzle corner --closed")
        .exits(2)
        .says("its own board and rules");
}

#[test]
fn the_shipped_puzzle_marks_a_reply_in_its_published_form() {
    let project = Project::new();
    project.write("it.txt", "Part 1: None.\nRows 1 and 4 lead only inwards.\n\nPart 2: All positive integers N except N=1, 2, 4.\n");
    let book = concat!(env!("CARGO_MANIFEST_DIR"), "/content");
    let output = project
        .command("grade it.txt --puzzle ponder-this --book")
        .arg(book)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        said.contains("correct, 2 of 2 parts") && said.contains("the reasoning is not judged"),
        "{said}"
    );
}

#[test]
fn a_folder_gets_a_table_a_csv_and_pages_to_send_back() {
    let project = Project::new();
    let reversed: Vec<&str> = TOUR.rsplit(' ').collect();
    project
        .write("=c/first.txt", GRID)
        .write("=c/index.txt", reversed.join(" "))
        .write("=c/<b>.txt", "")
        .write("=c/.DS_Store", "");
    for _ in 0..2 {
        let run = project
            .run("grade =c --board 3x4 --csv =c/marks.csv --report =c/report")
            .exits(2);
        run.says("3 answers: 2 correct and 1 unreadable")
            .says("the same as =c/first.txt");
    }
    assert!(
        project
            .read("=c/marks.csv")
            .ends_with("\n'=c/index.txt,1,correct,12,12,'=c/first.txt,\n")
    );
    assert!(
        project
            .read("=c/report/index.html")
            .contains(">&lt;b&gt;.txt")
    );
    let page = project.read("=c/report/first.html");
    assert!(page.contains("<svg") && !page.contains("index.") && !page.contains("href"));
}

#[test]
fn the_marks_never_replace_an_answer() {
    let project = Project::new();
    project
        .write("class/one.csv", GRID)
        .run("grade class --csv class/one.csv")
        .exits(2)
        .says("would replace it");
    assert_eq!(project.read("class/one.csv"), GRID);
}
