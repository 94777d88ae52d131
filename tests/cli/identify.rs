//! `identify`.

use serde_json::json;

use crate::project::Project;

const BOOK: &str = "tours:
  small: {board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}
  comb: {board: 2x4, piece: wazir, wrap: cols, moves: a1 a2 b2 b1 c1 d1 d2 c2, hidden: true}
";

#[test]
fn a_tour_is_found_in_the_book_or_is_new() {
    let project = Project::new();
    project
        .write("turned.txt", "b4 c2 a1 b3 c1 a2 c3 b1 a3 c4 b2 a4")
        .write("slid.txt", "b1 b2 c2 c1 d1 a1 a2 d2")
        .write("new.txt", "a1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3");
    let bookless = project
        .run("identify new.txt")
        .exits(0)
        .says("a knight's tour of the 3×4 board");
    assert!(!bookless.out.contains("is new"));
    project.write("content/a.yaml", BOOK);
    project
        .run("identify new.txt")
        .exits(0)
        .says("it is new: compared with 2 tours");
    let found = project
        .run("identify turned.txt slid.txt new.txt --json")
        .exits(0)
        .json();
    assert_eq!(
        [0, 1, 2].map(|index| found["tours"][index]["same_as"].clone()),
        [
            json!([{"id": "small", "how": "turned a quarter clockwise and reversed", "hidden": false}]),
            json!([{"id": "comb", "how": "shifted 1 file to the right", "hidden": true}]),
            json!([]),
        ]
    );
}

#[test]
fn what_is_no_tour_is_neither_new_nor_known() {
    let project = Project::new();
    project
        .write("content/a.yaml", BOOK)
        .write("faulty.txt", "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 a2 c3")
        .write("prose.txt", "See the picture.");
    for (file, code, words) in [
        ("faulty", 1, "not a tour: step 10"),
        ("prose", 2, "unreadable"),
    ] {
        let run = project
            .run(&format!("identify {file}.txt"))
            .exits(code)
            .says(words);
        assert!(!run.out.contains("is new"));
    }
    project.run("identify -").exits(2).says("-: unreadable");
    project.run("identify faulty.txt --book absent").exits(2);
}
