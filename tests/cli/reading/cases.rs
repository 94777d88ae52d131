//! Right and spoilt tours, among the things that programs and people put round them.

use std::collections::HashSet;

use fastrand::Rng;

use super::layouts::{Cell, Printer};

pub const SIZES: [(usize, usize); 8] = [
    (5, 5),
    (6, 6),
    (8, 8),
    (3, 4),
    (5, 6),
    (7, 5),
    (4, 7),
    (10, 10),
];

pub struct Case {
    pub text: String,
    /// The right tours in it.
    pub tours: Vec<Vec<Cell>>,
    pub is_spoilt: bool,
}

fn is_leap(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2
}

/// The independent judge. The first cell may come again at the end, if that is a move.
fn is_tour(cells: &[Cell], squares: usize) -> bool {
    let body = &cells[usize::from(cells.first() == cells.last())..];
    body.len() == squares
        && body.iter().collect::<HashSet<_>>().len() == body.len()
        && cells.windows(2).all(|pair| is_leap(pair[0], pair[1]))
}

/// Warnsdorff's rule with random ties, until it succeeds.
pub fn random_tour(random: &mut Rng, (rows, cols): (usize, usize)) -> Vec<Cell> {
    loop {
        let mut left = Vec::from_iter((0..rows * cols).map(|cell| (cell / cols, cell % cols)));
        random.shuffle(&mut left);
        let mut cells = vec![left.remove(0)];
        while let Some(next) = (0..left.len())
            .filter(|&index| is_leap(cells[cells.len() - 1], left[index]))
            .min_by_key(|&index| left.iter().filter(|&&to| is_leap(left[index], to)).count())
        {
            cells.push(left.remove(next));
        }
        if left.is_empty() {
            return cells;
        }
    }
}

/// Swaps, drops, cuts off or repeats steps, most often at an end. Says whether they still differ.
fn spoil(random: &mut Rng, tour: &[Cell]) -> (Vec<Cell>, bool) {
    loop {
        let mut cells = tour.to_vec();
        let mut place = |length: usize| [0, length - 1, random.usize(..length)][random.usize(..3)];
        let (one, other, change) = (place(cells.len()), place(cells.len()), random.u8(..4));
        match change {
            0 => cells.swap(one, other),
            1 => drop(cells.remove(one)),
            2 => cells.truncate(random.usize(2 * tour.len() / 3..tour.len())),
            _ => cells.insert(other + random.usize(..2), cells[one]),
        }
        if !is_tour(&cells, tour.len()) {
            return (cells, change < 3);
        }
    }
}

pub fn case(random: &mut Rng, (rows, cols): (usize, usize), tours: &[Vec<Cell>]) -> Case {
    let (tour, is_spoilt) = (&tours[random.usize(..tours.len())], random.bool());
    let (cells, may_be_grid) = if is_spoilt {
        spoil(random, tour)
    } else {
        (tour.clone(), true)
    };
    let others = Vec::from_iter(tours.iter().filter(|other| !is_alike(other, tour)));
    let second =
        (random.u8(..6) == 0 && !others.is_empty()).then(|| others[random.usize(..others.len())]);
    let mut printer = Printer { random, rows, cols };
    let mut pieces = vec![printer.print(&cells, may_be_grid)];
    if let Some(second) = second {
        pieces.push(
            printer
                .pick(&["Another one:", "Solution 2", "Again? y", "\n"])
                .into(),
        );
        pieces.push(printer.print(second, true));
        if printer.random.bool() {
            pieces.reverse();
        }
    }
    let start = if second.is_some() {
        ""
    } else {
        &*printer.name(cells[0])
    };
    for _ in 0..printer.random.u8(..4) {
        pieces.insert(
            0,
            before(&mut printer, &cells, start, is_spoilt || second.is_some()),
        );
    }
    for _ in 0..printer.random.u8(..3) {
        pieces.push(after(&mut printer, &cells));
    }
    let mark = printer.pick(&["", "", "", "", "", "# ", "// ", "> ", "    ", " * "]);
    let ending = printer.pick(&["\n", "\n", "\n", "\n", "\r\n", "\n\n"]);
    let lines = pieces.iter().flat_map(|piece| piece.split('\n'));
    let text: String = lines.map(|line| format!("{mark}{line}{ending}")).collect();
    let text = text.replace(' ', printer.pick(&[" ", " ", " ", " ", "\u{a0}"]));
    let tours = (!is_spoilt)
        .then_some(tour)
        .into_iter()
        .chain(second)
        .cloned()
        .collect();
    Case {
        text,
        tours,
        is_spoilt,
    }
}

/// Whether two tours start alike, so that one cut short would be a stage of the other.
fn is_alike(one: &[Cell], other: &[Cell]) -> bool {
    let spread = |cells: &[Cell], at: usize| {
        cells[0].0.abs_diff(cells[at].0).pow(2) + cells[0].1.abs_diff(cells[at].1).pow(2)
    };
    (2..7).all(|at| spread(one, at) == spread(other, at))
}

fn table(printer: &Printer, cell: impl Fn(Cell) -> String) -> String {
    let row = |row| {
        (0..printer.cols)
            .map(|col| format!("{:>4}", cell((row, col))))
            .collect()
    };
    (0..printer.rows)
        .map(row)
        .collect::<Vec<String>>()
        .join("\n")
}

/// The board with the steps that pass a test.
fn board(
    printer: &Printer,
    cells: &[Cell],
    empty: &str,
    is_shown: impl Fn(usize) -> bool,
) -> String {
    let step = |cell| {
        cells
            .iter()
            .position(|&it| it == cell)
            .filter(|&it| is_shown(it))
    };
    table(printer, |cell| {
        step(cell).map_or(empty.into(), |it| (it + 1).to_string())
    })
}

fn before(printer: &mut Printer, cells: &[Cell], start: &str, is_plain: bool) -> String {
    let (rows, cols, (row, col)) = (printer.rows, printer.cols, cells[0]);
    let (empty, gap) = (
        printer.pick(&["0", ".", "-1", "__"]),
        printer.pick(&["", "Solving...", "Result:"]),
    );
    let all = || (0..rows * cols).map(|cell| (cell / cols, cell % cols));
    let exits = |cell| all().filter(move |&to| is_leap(cell, to));
    match printer.random.u8(..if is_plain { 12 } else { 15 }) {
        0 => "Knight's tour, 8x8, room k12:".into(),
        1 => format!("$ ./tour {rows} {cols}\nSolution 1 found after 18234 tries in 0.41 s"),
        2 => "Name: R\u{fffd}ssel\nDate: 2026-03-04 10:11:12\n".into(),
        3 => format!("Enter the size (3-20): {rows}\nFirst square (1-{rows},1-{cols}): {} {}", row + 1, col + 1),
        4 => format!("boardsize: {rows}\nStart position: {start}\n"),
        5 => format!("Board ({rows}x{cols}), from [{row}, {col}]"),
        6 => format!("{}\n{gap}", board(printer, cells, empty, |_| false)),
        7 => format!("The empty board:\n{}\n{gap}", board(printer, cells, empty, |step| step == 0)),
        8 => format!("Moves from each square\n{}\n{gap}", table(printer, |cell| exits(cell).count().to_string())),
        9 => format!("Squares are numbered so:\n{}\n{gap}", table(printer, |(row, col)| (row * cols + col + 1).to_string())),
        10 => {
            let line = |cell| format!("{}: {}\n", printer.name(cell), Vec::from_iter(exits(cell).map(|it| printer.name(it))).join(", "));
            format!("Move table\n{}The answer follows.", all().map(line).collect::<String>())
        }
        11 => "I used Warnsdorff's rule, so from a1 or c3 the knight looks 1 move ahead.\nIt failed 2 times in 10.".into(),
        12 => format!("Puzzle:\n{}\n{gap}", board(printer, cells, empty, |step| step % 3 == 0 || step == 1)),
        13 => (1..7).map(|shown| format!("After {shown} steps\n{}\n\n", board(printer, cells, empty, |step| step < shown))).collect(),
        _ => format!("{}...\nFinished.", printer.trace(&cells[..9])),
    }
}

fn after(printer: &mut Printer, cells: &[Cell]) -> String {
    let (steps, last) = (cells.len(), printer.name(cells[cells.len() - 1]));
    let opening = Vec::from_iter(cells[..3].iter().map(|&it| printer.name(it))).join(", ");
    match printer.random.u8(..9) {
        0 => "\nThanks,\nClass 7b".into(),
        1 => format!("Done: {} moves.", steps - 1),
        2 => "\n-- \nSent from desk 12".into(),
        3 => "\nreal\t0m0.412s\nuser\t0m0.398s\nsys\t0m0.004s".into(),
        4 => format!(
            "Visited {steps} squares with 0 backtracks in 12 ms\nPress any key to continue . . ."
        ),
        5 => format!("It ends on {last}, which is 3 moves from the centre."),
        6 => format!("I remember it in threes, so the first group is {opening}."),
        7 => "size  nodes  ms\n 5  8840  3\n 6  248169  71\n 7  7151179  1930".into(),
        _ => "Process finished with exit code 0".into(),
    }
}
