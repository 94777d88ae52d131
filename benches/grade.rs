//! Grading time against the size of an answer, and against the number of files or people.
//!
//! Run it with `cargo bench --bench grade`.

pub mod support;

use std::fs;
use std::io::Write;
use std::path::Path;

use tourbook::{Board, Budget, Outcome, Scope, Square, solve};

fn tour(side: u32) -> Vec<Square> {
    match solve(
        &Scope::new(Board::new(side, side).unwrap()),
        &Budget::default(),
    ) {
        Outcome::Found(tour) => tour.squares().to_vec(),
        other => panic!("{other:?}"),
    }
}

fn grid(squares: &[Square], side: usize) -> String {
    let mut steps = vec![String::new(); side * side];
    for (step, square) in (1..).zip(squares) {
        steps[square.rank() as usize * side + square.file() as usize] = format!("{step}");
    }
    steps
        .chunks(side)
        .rev()
        .map(|row| row.join(" ") + "\n")
        .collect()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let run = |what: &str, line: &str, code| {
        let (seconds, megabytes) = support::measure(folder.path(), line, code);
        println!("{what:<34} {seconds:6.2} s {megabytes:5} MB");
    };
    for side in [316, 1000] {
        let mut squares = tour(side as u32);
        let names: String = squares.iter().map(|square| format!("{square} ")).collect();
        let pairs: String = squares
            .iter()
            .map(|square| format!("({}, {}), ", square.rank(), square.file()))
            .collect();
        let right = grid(&squares, side);
        squares.swap(5000, 5001);
        for (layout, text, code) in [
            ("grid", right, 0),
            ("squares", names, 0),
            ("pairs", pairs, 0),
            ("wrong grid", grid(&squares, side), 1),
        ] {
            fs::write(folder.path().join("answer.txt"), text).unwrap();
            run(
                &format!("{side}×{side}, {layout}"),
                "grade answer.txt",
                code,
            );
        }
    }
    let text = grid(&tour(8), 8);
    for files in [1000, 10_000] {
        let class = folder.path().join(files.to_string());
        fs::create_dir(&class).unwrap();
        (0..files).for_each(|file| fs::write(class.join(format!("{file}.txt")), &text).unwrap());
        run(
            &format!("{files} files of 8×8"),
            &format!("grade {files} --board 8x8"),
            0,
        );
    }
    for people in [1000, 10_000] {
        write_class(&folder.path().join("class.zip"), people, &text);
        let line = "grade class.zip --class --board 8x8 --gradebook marks.csv";
        run(&format!("a zip of {people} people"), line, 0);
        run(
            "  with a page each",
            &format!("{line} --report pages{people}"),
            0,
        );
    }
}

/// As Moodle gives it, with three files a person.
fn write_class(path: &Path, people: usize, tour: &str) {
    let program = "def tour(n):\n    moves = [(1, 2), (2, 1), (-1, 2), (-2, 1)]\n".repeat(30);
    let readme = "# Homework 3\n\nRun `python tour.py 8`. It starts on a1 and takes 2 seconds.\n";
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for person in 0..people {
        for (name, text) in [
            ("out.txt", tour),
            ("tour.py", &program),
            ("README.md", readme),
        ] {
            let name = format!("Pupil {person}_{person}_assignsubmission_file/{name}");
            zip.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
}
