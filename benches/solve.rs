//! Finding and refuting tours, beside OR-Tools CP-SAT, as ratios taken in one run.
//!
//! Run it with `PYTHON=python3 cargo bench --bench solve` on an idle machine, naming an interpreter
//! that has `ortools`. `SEED=2` gives other boards with holes.

pub mod support;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use fastrand::Rng;
use tourbook::{Board, Budget, Closed, Outcome, Scope, Square};

const RUNS: usize = 5;
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cp_sat.py");

/// Boards that are each asked for a closed tour.
struct Job {
    title: String,
    boards: Vec<Board>,
    /// How many times as fast as CP-SAT we mean to be.
    target: u32,
    /// CP-SAT's limits at each setting, in seconds.
    cap_a_board: f64,
    cap_in_all: f64,
}

/// Whether each board has a tour, where that was decided, and the seconds taken in all.
struct Run {
    answers: Vec<Option<bool>>,
    seconds: f64,
}

impl Run {
    fn count(&self, answer: Option<bool>) -> usize {
        self.answers.iter().filter(|&&one| one == answer).count()
    }
}

/// Up to a tenth of the squares are removed, leaving equal colours and two moves at every square.
fn holed_board(rng: &mut Rng) -> Board {
    loop {
        let whole = Board::new(rng.u32(10..=30), rng.u32(10..=30)).unwrap();
        let mut squares: Vec<Square> = whole.squares().collect();
        rng.shuffle(&mut squares);
        let kept = (squares.len() - rng.usize(2..squares.len() / 10)) / 2;
        let (dark, light): (Vec<Square>, _) = squares.iter().partition(|square| square.is_dark());
        let holes = dark[kept..].iter().chain(&light[kept..]).copied();
        let board = whole.with_holes(holes).unwrap();
        if board.squares().all(|square| board.moves(square).len() >= 2) {
            return board;
        }
    }
}

/// The quickest of a few runs.
fn ours(boards: &[Board]) -> Run {
    let budget = Budget::default().with_threads(1);
    let answer = |board: &Board| {
        let scope = Scope::new(board.clone()).with_closed(Closed::Yes);
        match tourbook::solve(&scope, &budget) {
            Outcome::Found(_) => Some(true),
            Outcome::Impossible(_) => Some(false),
            other => panic!("the {board} is not decided: {other:?}"),
        }
    };
    let run = |_| {
        let began = Instant::now();
        let answers = boards.iter().map(answer).collect();
        let seconds = began.elapsed().as_secs_f64();
        Run { answers, seconds }
    };
    let runs = (0..RUNS).map(run);
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// `X../...`, and a line break.
fn drawn(board: &Board) -> String {
    let mark = |file, rank| match board.contains(Square::new(file as i32, rank as i32)) {
        true => '.',
        false => 'X',
    };
    let row = |rank| (0..board.cols()).map(|file| mark(file, rank)).collect();
    let rows: Vec<String> = (0..board.rows()).rev().map(row).collect();
    rows.join("/") + "\n"
}

fn cp_sat(python: &str, job: &Job, level: u32, cap_in_all: f64) -> Run {
    let limits = [level.into(), job.cap_a_board, cap_in_all].map(|limit| limit.to_string());
    let mut command = Command::new(python);
    command.arg(SCRIPT).args(limits);
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let boards: String = job.boards.iter().map(drawn).collect();
    (child.stdin.take().unwrap().write_all(boards.as_bytes())).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{SCRIPT} failed");

    let (mut answers, mut seconds) = (vec![None; job.boards.len()], 0.0);
    let replies = String::from_utf8(output.stdout).unwrap();
    for (answer, reply) in answers.iter_mut().zip(replies.lines()) {
        let (word, time) = reply.split_once(' ').unwrap();
        *answer = (word != "undecided").then_some(word == "yes");
        seconds += time.parse::<f64>().unwrap();
    }
    Run { answers, seconds }
}

fn compare(job: &Job, python: Option<&str>) {
    let ours = ours(&job.boards);
    let (yes, no) = (ours.count(Some(true)), ours.count(Some(false)));
    assert!(job.boards.len() == 1 || yes >= no, "too few have a tour");
    println!("{}: {yes} with a tour, {no} without", job.title);
    println!("  tourbook          {:10.5} s", ours.seconds);
    let Some(python) = python else { return };

    // A setting is stopped once it is slower than one that finished.
    let (mut cap, mut best) = (job.cap_in_all, f64::INFINITY);
    for level in 0..=2 {
        let theirs = cp_sat(python, job, level, cap);
        for ((board, &ours), theirs) in job.boards.iter().zip(&ours.answers).zip(&theirs.answers) {
            assert!(theirs.is_none() || *theirs == ours, "the {board}");
        }
        best = best.min(theirs.seconds);
        print!("  CP-SAT, level {level}   {:10.5} s", theirs.seconds);
        match theirs.count(None) {
            0 => {
                cap = cap.min(theirs.seconds);
                println!();
            }
            left => println!(
                "  {left} undecided within {} s a board and {cap:.1} s in all",
                job.cap_a_board
            ),
        }
    }
    let ratio = best / ours.seconds;
    println!(
        "  {ratio:.0} times as fast as its least time (target {})",
        job.target
    );
}

/// The interpreter, if it can run the peer.
fn python() -> Option<String> {
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
    let probe = Command::new(&python)
        .args(["-c", "import ortools"])
        .output();
    if probe.is_ok_and(|probe| probe.status.success()) {
        println!(
            "CP-SAT has one worker, and is timed at each `linearization_level`, solving only."
        );
        println!("Its time is capped, and a capped time counts as if it had finished.");
        return Some(python);
    }
    println!("CP-SAT is skipped, since `{python}` cannot import `ortools`.");
    println!("hint: `pip install ortools`, and name that interpreter in PYTHON");
    None
}

fn main() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"));
    let mut rng = Rng::with_seed(seed);
    let plain = |rows, cols, target, cap| Job {
        title: format!("{rows}×{cols} closed"),
        boards: vec![Board::new(rows, cols).unwrap()],
        target,
        cap_a_board: cap,
        cap_in_all: cap,
    };
    let holed = Job {
        title: format!("100 boards with holes, closed, from seed {seed}"),
        boards: (0..100).map(|_| holed_board(&mut rng)).collect(),
        target: 1,
        cap_a_board: 2.0,
        cap_in_all: 30.0,
    };
    let python = python();
    for job in [plain(50, 50, 100, 5.0), plain(4, 100, 10, 3.0), holed] {
        compare(&job, python.as_deref());
    }

    println!("The whole command");
    for (line, target) in [
        ("solve 1000x1000 --closed --json", "1 s, 200 MB"),
        ("solve 5000x5000 --closed --json", "25 times that, 2,000 MB"),
        ("solve 5xN", "2 s"),
        ("solve 5xN --closed", "2 s"),
    ] {
        let (seconds, megabytes) = support::measure(Path::new("."), line, 0);
        println!("  {line:32} {seconds:6.2} s {megabytes:5} MB  (target {target})");
    }
}
