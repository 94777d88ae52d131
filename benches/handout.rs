//! The time to make sheets, against their number and their board.
//!
//! Run it with `cargo bench --bench handout`.

pub mod support;

use std::fs;

const BOOK: &str = "puzzles:
  six: {board: 6x6, vary: {clues: 14}}
  sparse: {board: 6x6, vary: {clues: 8}}
  eight: {board: 8x8, closed: true, vary: {clues: 26}}
  start: {board: 8x8, vary: start}
";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.yaml"), BOOK).unwrap();
    for (puzzle, what, people) in [
        ("six", "6×6, 14 clues", 300),
        ("six", "6×6, 14 clues", 3000),
        ("sparse", "6×6, 8 clues", 300),
        ("eight", "8×8, 26 clues", 300),
        ("start", "8×8, a start", 300),
    ] {
        let roster: String = (1..=people)
            .map(|it| format!("Pupil {it},{it}\n"))
            .collect();
        fs::write(
            folder.path().join("roster.csv"),
            format!("name,id\n{roster}"),
        )
        .unwrap();
        let line = format!(
            "handout {puzzle} --book book.yaml --roster roster.csv --no-cache -o {puzzle}-{people}"
        );
        let (seconds, megabytes) = support::measure(folder.path(), &line, 0);
        println!("{people:>5} sheets of {what:<14} {seconds:6.2} s {megabytes:5} MB");
    }
}
