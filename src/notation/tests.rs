mod layouts;

use std::collections::HashSet;

use fastrand::Rng;
use layouts::{Cell, Printer};

use super::*;

const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const GRID: &str = " 3  6 11  8\n12  9  2  5\n 1  4  7 10\n";

fn is_leap(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2
}

/// The independent judge. The first cell may come again at the end, if that is a move.
fn is_tour(cells: &[Cell], rows: usize, cols: usize) -> bool {
    let body = if cells.first() == cells.last() {
        &cells[1..]
    } else {
        cells
    };
    body.len() == rows * cols
        && body.iter().collect::<HashSet<_>>().len() == body.len()
        && cells.windows(2).all(|pair| is_leap(pair[0], pair[1]))
}

/// Warnsdorff's rule with random ties, until it succeeds.
fn random_tour(random: &mut Rng) -> (Vec<Cell>, usize, usize) {
    let (rows, cols) = [
        (5, 5),
        (6, 6),
        (8, 8),
        (3, 4),
        (5, 6),
        (7, 5),
        (4, 7),
        (10, 10),
    ][random.usize(..8)];
    loop {
        let mut left: Vec<Cell> = (0..rows * cols)
            .map(|cell| (cell / cols, cell % cols))
            .collect();
        random.shuffle(&mut left);
        let mut cells = vec![left.remove(0)];
        while let Some(next) = (0..left.len())
            .filter(|&index| is_leap(cells[cells.len() - 1], left[index]))
            .min_by_key(|&index| left.iter().filter(|&&to| is_leap(left[index], to)).count())
        {
            cells.push(left.remove(next));
        }
        if left.is_empty() {
            return (cells, rows, cols);
        }
    }
}

/// Each answer's moves if it is a tour, and otherwise its first fault or why it is unreadable.
fn outcomes(text: &str, board: Option<&str>) -> Vec<String> {
    let board = board.map(|board| board.parse().unwrap());
    let outcome = |reading: Result<Reading, LineMistake>| match reading {
        Err((line, mistake)) => format!("line {}: {mistake}", line + 1),
        Ok(reading) if reading.is_misfit => format!("on {}", reading.path.board().size()),
        Ok(Reading { path, .. }) => match path.faults().first() {
            Some(fault) => fault.describe(path.board()).to_string(),
            None => format!("{:?}", path.squares()).replace(['[', ']', ','], ""),
        },
    };
    read_all(text, &Setting::on(board.as_ref()))
        .into_iter()
        .map(outcome)
        .collect()
}

#[test]
fn a_random_tour_in_a_random_layout_reads_back_the_same() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..3000 {
        let (cells, rows, cols) = random_tour(random);
        let text = Printer { random, rows, cols }.print(&cells, true);
        let board = Board::new(rows as u32, cols as u32).unwrap();
        let names: Vec<String> = cells
            .iter()
            .map(|&(row, col)| board.at(row as u32, col as u32).to_string())
            .collect();
        let given = random.bool().then(|| format!("{rows}x{cols}"));
        assert_eq!(
            outcomes(&text, given.as_deref()),
            [names.join(" ")],
            "on {given:?}: {text:?}"
        );
    }
}

#[test]
fn a_changed_tour_is_accepted_exactly_when_it_is_still_a_tour() {
    let random = &mut Rng::with_seed(4);
    let mut still_tours = 0;
    for _ in 0..6000 {
        let (mut cells, rows, cols) = random_tour(random);
        let mut place = |length: usize| [0, length - 1, random.usize(..length)][random.usize(..3)];
        let (one, other) = (place(cells.len()), place(cells.len()));
        let change = random.u8(..3);
        match change {
            0 => cells.swap(one, other),
            1 => drop(cells.remove(one)),
            _ => cells.insert(other + random.usize(..2), cells[one]),
        }
        let text = Printer { random, rows, cols }.print(&cells, change < 2);
        let board = Board::new(rows as u32, cols as u32).unwrap();
        let is_sound = |reading: &Result<Reading, LineMistake>| {
            reading.as_ref().is_ok_and(|reading| reading.faults == 0)
        };
        let is_accepted = read_all(&text, &Setting::on(Some(&board)))
            .iter()
            .any(is_sound);
        assert_eq!(
            is_accepted,
            is_tour(&cells, rows, cols),
            "on {rows}x{cols}: {text:?}"
        );
        still_tours += usize::from(is_accepted);
    }
    assert!((100..1500).contains(&still_tours), "{still_tours}");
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
            &*format!("{MOVES}\n\nc1"),
            "step 13 returns to c1, which was step 7",
        ),
        (&format!("{GRID}13"), "on 4×4"),
        (
            "a1-c2 c2-a3 b1-d2 d2-b3 b3-c1 c1-d3 d3-b2 b2-d1 d1-c3 c3-a2",
            "step 3 is on a3, but the next move starts from b1",
        ),
        (&GRID.replace("12", " ."), "a2 is never visited"),
        (&GRID.replace("12", " X"), "a2 is never visited"),
        ("3 6 11 8 12 9\n2 5 1 4 7 10", "on 2×6"),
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
    for blank in [".", "0", "-1", " "] {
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
