//! Finding the answer among everything else in a file.

mod cases;
mod layouts;

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::Value;

use crate::project::Project;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const GRID: &str = " 3  6 11  8\n12  9  2  5\n 1  4  7 10\n";

/// The marks of each text.
fn marked<'a>(texts: impl Iterator<Item = &'a str>, flags: &str) -> Vec<Vec<Value>> {
    let project = Project::new();
    let write = |(index, text)| {
        project.write(&format!("class/{index}.txt"), text);
        format!("{index}.txt")
    };
    let names = Vec::from_iter(texts.enumerate().map(write));
    let mut marks: HashMap<String, Vec<Value>> = HashMap::new();
    let mut report = project.run(&format!("grade class --json {flags}")).json();
    for mark in report["answers"].as_array_mut().unwrap().drain(..) {
        let name = mark["file"].as_str().unwrap().rsplit(['/', '\\']).next();
        marks.entry(name.unwrap().into()).or_default().push(mark);
    }
    names.iter().map(|it| marks.remove(it).unwrap()).collect()
}

fn mark(text: &str, flags: &str) -> Value {
    let marks = marked([text].into_iter(), flags).remove(0);
    assert_eq!(marks.len(), 1, "{marks:#?}");
    marks[0].clone()
}

/// The first letter of each verdict.
fn verdicts(marks: &[Value]) -> String {
    let letter = |mark: &Value| mark["verdict"].as_str().unwrap().chars().next();
    marks.iter().filter_map(letter).collect()
}

#[test]
fn no_right_tour_is_wrong_and_no_spoilt_one_correct_whatever_is_round_it() {
    let random = &mut Rng::with_seed(3);
    let (mut all, mut read) = (0, 0);
    for (size, is_given) in cases::SIZES
        .into_iter()
        .flat_map(|it| [(it, true), (it, false)])
    {
        let tours = Vec::from_iter((0..20).map(|_| cases::random_tour(random, size)));
        let count = if is_given { 2500 } else { 150 };
        let cases = Vec::from_iter((0..count).map(|_| cases::case(random, size, &tours)));
        let board = format!("--board {}x{}", size.0, size.1);
        let texts = cases.iter().map(|case| &*case.text);
        for (case, marks) in cases
            .iter()
            .zip(marked(texts, if is_given { &board } else { "" }))
        {
            let (got, text) = (verdicts(&marks), &case.text);
            let [correct, wrong, unreadable] = ['c', 'w', 'u'].map(|it| got.matches(it).count());
            assert!(case.is_spoilt || wrong == 0, "{got} on {size:?}:\n{text}");
            assert!(correct <= case.tours.len(), "{got} on {size:?}:\n{text}");
            let wanted = (case.tours.len(), usize::from(case.is_spoilt), 0);
            (all, read) = (
                all + 1,
                read + usize::from((correct, wrong, unreadable) == wanted),
            );
        }
    }
    assert!(all > 20_000 && 100 * read >= 99 * all, "{read} of {all}");
}

#[test]
fn outputs_of_many_kinds_get_their_verdicts() {
    let outputs = include_str!("../../fixtures/outputs.txt")
        .split("\n@@ ")
        .skip(1);
    let outputs = Vec::from_iter(outputs.map(|it| it.split_once('\n').unwrap()));
    let marks = marked(outputs.iter().map(|it| it.1), "--board 5x5");
    for ((wanted, text), marks) in outputs.iter().zip(marks) {
        assert_eq!(verdicts(&marks), *wanted, "{text}");
    }
}

#[test]
fn the_mark_gives_the_lines_of_the_answer_and_names_the_rest() {
    let text = format!(
        "Board 3 4\n{}\nSolved, not by c1:\n{GRID}\nIt took 3 s",
        "0 0 0 0\n".repeat(3)
    );
    assert_eq!(
        mark(&text, "--board 3x4")["read_as"],
        "a grid of step numbers from 1, on lines 7 to 9 (passing over a start board on lines 2 to 4 and c1)"
    );
}

#[test]
fn faults_quote_the_numbers_as_they_were_written() {
    let from_zero = "2 5 10 7\n11 8 1 4\n0 3 9 6";
    let fault = &mark(from_zero, "--board 3x4")["faults"][0];
    assert_eq!(
        fault["message"],
        "step 5 to 6, b3 to d1, is not a knight's move"
    );
    assert_eq!(fault["step"], 6);
}

#[test]
fn pairs_that_are_right_in_another_order_are_not_wrong() {
    let across_first = "(0,0) (2,1) (0,2) (1,0) (3,1) (1,2) (2,0) (3,2) (1,1) (3,0) (2,2) (0,1)";
    let unsure = mark(across_first, "--board 3x4");
    assert_eq!(unsure["verdict"], "unreadable");
    assert!(unsure.to_string().contains("--coords col-row"), "{unsure}");
    assert_eq!(
        mark(across_first, "--board 3x4 --coords x-y")["verdict"],
        "correct"
    );
    assert_eq!(
        mark(across_first, "--board 3x4 --coords row-col")["verdict"],
        "wrong"
    );
}

#[test]
fn moves_that_leave_out_the_given_start_are_not_wrong() {
    assert_eq!(
        mark(&MOVES[3..], "--board 3x4 --start a1")["verdict"],
        "unreadable"
    );
    assert_eq!(mark(&MOVES[3..], "--board 3x4")["verdict"], "wrong");
}

#[test]
fn what_tourbook_prints_it_reads_back() {
    let project = Project::new();
    for (command, flags, score) in [
        ("solve 5x5", "--board 5x5", 25),
        ("solve 30x30 --closed", "--board 30x30 --closed", 900),
        (
            "solve 5x5 --holes a1 --closed",
            "--board 5x5 --holes a1",
            24,
        ),
        ("solve 6x6 --json", "--board 6x6", 36),
        ("solve 4x4 --wrap both", "--board 4x4 --wrap both", 16),
        ("warnsdorff 8x8 --start a1", "--board 8x8", 64),
        ("warnsdorff 8x8 --start d1", "--board 8x8", 60),
        ("warnsdorff 8x8 --start d1 --json", "--board 8x8", 60),
    ] {
        assert_eq!(
            mark(&project.run(command).out, flags)["score"],
            score,
            "{command}"
        );
    }
}
