use fastrand::Rng;

use super::*;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const GRID: &str = " 3  6 11  8\n12  9  2  5\n 1  4  7 10\n";

/// Each answer's moves if it is a tour, and otherwise its first fault or why it is unreadable.
fn outcomes(text: &str, board: Option<&str>) -> Vec<String> {
    let board = board.map(|board| board.parse().unwrap());
    let outcome = |reading: Result<Reading, LineMistake>| match reading {
        Err((line, mistake)) => format!("line {}: {mistake}", line + 1),
        Ok(reading) if reading.is_misfit => format!("on {}", reading.path.board().size()),
        Ok(Reading { path, .. }) => match path.faults().first() {
            Some(fault) => path.describe(fault).to_string(),
            None => format!("{:?}", path.squares()).replace(['[', ']', ','], ""),
        },
    };
    read_all(text, &Setting::on(board.as_ref()))
        .into_iter()
        .map(outcome)
        .collect()
}

#[test]
fn particular_layouts_are_read() {
    for text in [
        "     [,1] [,2] [,3] [,4]\n[1,]    3    6   11    8\n[2,]   12    9    2    5\n[3,]    1    4    7   10",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",3,6,11,8\n\"2\",12,9,2,5\n\"3\",1,4,7,10",
        "    0  1  2  3\n0   3  6 11  8\n1  12  9  2  5\n2   1  4  7 10",
        "[[ 3.  6. 11.  8.]\n [12.  9.  2.  5.]\n [ 1.  4.  7. 10.]]",
        "3.0e+00 6.0e+00 1.1e+01 8.0e+00\n12.0 9.0 2.0 5.0\n1.0 4.0 7.0 10.0",
        "| | a | b | c | d |\n|:-:|--:|---|---|---|\n| **3** | 3 | 6 | 11 | 8 |\n| **2** | 12 | 9 | 2 | 5 |\n| **1** | 1 | 4 | 7 | 10 |",
        "  a  b  c  d\n1 1  4  7 10\n2 12 9  2  5\n3 3  6 11  8",
        "3 4\n3 6 11 8\n12 9 2 5\n1 4 7 10\n12",
        "3,6,11,8,28\n12,9,2,5,28\n1,4,7,10,22\n16,19,20,23,",
        "Row 1: 3 6 11 8\nRow 2: 12 9 2 5\nRow 3: 1 4 7 10",
        "10:00:01 INFO 3 6 11 8\n10:00:01 INFO 12 9 2 5\n10:00:02 INFO 1 4 7 10",
        "Moves from each square:\n2 3 3 2\n2 2 2 2\n2 3 3 2\nTour:\n\u{1b}[31m3\u{1b}[0m 6 11 8\n12 9 2 5\n1 4 7 10",
        "3 6 11 8 12 9 2 5 1 4 7 10",
        "Start: a1\nEnd: a2\nTour: a1 c2 a3 b1 d2 b3\nc1 d3 b2 d1 c3 a2 (stuck on a2)",
        "Start: a1\nc2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2",
        "A1 NC2 NA3 NB1 ND2 NB3 NC1 ND3 NB2 ND1 NC3 NA2",
        "{a1: 1, a2: 12, a3: 3, b1: 4, b2: 9, b3: 6, c1: 7, c2: 2, c3: 11, d1: 10, d2: 5, d3: 8}",
        "step,x,y\n1,0,0\n2,2,1\n3,0,2\n4,1,0\n5,3,1\n6,1,2\n7,2,0\n8,3,2\n9,1,1\n10,3,0\n11,2,2\n12,0,1",
        "I start at a1, then go to c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 and finally a2.",
        "{\"start\": \"a1\", \"moves\": [c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2]}",
        "[pid 44] 3 6 11 8\n[pid 44] 12 9 2 5\n[pid 44] 1 4 7 10",
        "Columns 1 through 2\n\n3 6\n12 9\n1 4\n\nColumns 3 through 4\n\n11 8\n2 5\n7 10",
        "12\n2 0\n1 2\n0 0\n2 1\n1 3\n0 1\n2 2\n0 3\n1 1\n2 3\n0 2\n1 0",
        "  row col\n0 2 0\n1 1 2\n2 0 0\n3 2 1\n4 1 3\n5 0 1\n6 2 2\n7 0 3\n8 1 1\n9 2 3\n10 0 2\n11 1 0",
        "[('a',1),('c',2),('a',3),('b',1),('d',2),('b',3),('c',1),('d',3),('b',2),('d',1),('c',3),('a',2)]",
        "３ ６ １１ ８\n12 9 2 5\n1E+00 4e+00 7.0E0 10",
        "next = [9, 10, 4, 5, -1, 11, 0, 1, 6, 7, 3, 2]",
    ] {
        assert_eq!(outcomes(text, Some("3x4")), [MOVES], "{text}");
    }
}

#[test]
fn every_tour_in_a_text_is_found() {
    let wrong = MOVES.replace("c3 a2", "a2 c3");
    let fault = "step 10 to 11, d1 to a2, is not a knight's move";
    for board in [None, Some("3x4")] {
        assert_eq!(outcomes(&format!("{GRID}\n{GRID}"), board), [MOVES; 2]);
        assert_eq!(
            outcomes(&format!("{MOVES}\n{wrong}\n{MOVES}"), board),
            [MOVES, fault, MOVES]
        );
        assert_eq!(
            outcomes(&format!("Tour 1\n{GRID}Tour 2 (in 5 ms)\n{wrong}"), board),
            [MOVES, fault]
        );
        assert_eq!(
            outcomes(&format!("[[{MOVES}], [{wrong}]]"), board),
            [MOVES, fault]
        );
    }
}

#[test]
fn nothing_is_dropped_or_mended() {
    for (text, fault) in [
        (
            &*format!("{MOVES}\nc1"),
            "step 13 returns to c1, which was step 7",
        ),
        (
            "a1-c2 c2-a3 b1-d2 d2-b3 b3-c1 c1-d3 d3-b2 b2-d1 d1-c3 c3-a2",
            "step 3 is on a3, but the next move starts from b1",
        ),
        (&GRID.replace("12", " ."), "a2 is never visited"),
        (&GRID.replace("12", " X"), "a2 is never visited"),
        ("1 4 7\n6 X 2\n3 8 5", "on 3×3"),
        (
            &GRID.replace(" 9  2", "9"),
            "line 2: this row has 3 cells, and others have 4",
        ),
    ] {
        assert_eq!(outcomes(text, Some("3x4")), [fault], "{text}");
    }
}

#[test]
fn without_a_board_only_a_cross_is_a_hole() {
    assert_eq!(
        outcomes("1 4 7\n6 X 2\n3 8 5", None),
        ["a3 c2 a1 b3 c1 a2 c3 b1"]
    );
    for blank in [".", "0", "-1"] {
        assert_eq!(
            outcomes(&format!("1 4 7\n6 {blank} 2\n3 8 5"), None),
            ["b2 is never visited"]
        );
    }
}

#[test]
fn any_text_is_read_without_a_panic() {
    let random = &mut Rng::with_seed(5);
    let pieces = [
        "1",
        "2",
        "0",
        "-1",
        "12.",
        "3:",
        "99999999999",
        "-99999999999",
        "a1",
        "b3",
        "Nc2",
        "zzz99999999",
        "r1c2",
        "r0c999999999",
        " ",
        " ",
        "\n",
        "\n\n",
        ",",
        ";",
        "[",
        "]",
        ".",
        "-",
        "#",
        "X",
        "row",
        "col",
        "x=",
        "y=",
        "word",
        "é",
        "×",
        "[1,]",
        "[,",
        "1e",
        "a b\n",
        "\t",
        "−",
    ];
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..40))
            .map(|_| pieces[random.usize(..pieces.len())].to_owned() + ["", " "][random.usize(..2)])
            .collect();
        assert!(
            !outcomes(&text, random.bool().then_some("3x4")).is_empty(),
            "{text}"
        );
    }
}

#[test]
fn a_step_at_the_edge_of_a_list_is_no_remark() {
    let numbered: String = (1..)
        .zip(MOVES.split(' '))
        .map(|(step, name)| format!("{step}. {name}\n"))
        .collect();
    for text in [
        format!("{numbered}13. c1 (done)"),
        format!("{numbered}WARN step=13 sq=c1"),
        format!("0. b3 (start)\n{numbered}"),
        format!("Start: b3\n{MOVES}"),
        format!("{MOVES}\nc1 # end"),
        format!("{MOVES}\nand finally back to a1"),
    ] {
        assert!(
            !outcomes(&text, Some("3x4")).contains(&MOVES.to_owned()),
            "{text}"
        );
    }
}
