//! Building time against the size of a book, beside mdBook.
//!
//! Run it with `cargo bench --bench site`. mdBook and pdflatex are measured if they are on the `PATH`.

pub mod support;

use std::fmt::Write as _;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tourbook::{Board, Square};

const PAGES: usize = 1000;
const RUNS: usize = 3;
const PROSE: &str = "A knight that wanders *freely* soon shuts itself in. The squares that it misses \
are mostly the **awkward** ones, so it pays to visit those first, and to leave the middle for later.\n\n";

/// A tour of the chessboard by Warnsdorff's rule, with its ties broken by chance.
fn tour(board: &Board, random: &mut fastrand::Rng) -> String {
    loop {
        let mut path = vec![Square::new(random.i32(0..8), random.i32(0..8))];
        while let Some(next) = {
            let exits = |from| (board.moves(from).into_iter()).filter(|to| !path.contains(to));
            exits(path[path.len() - 1]).min_by_key(|&to| (exits(to).count(), random.u32(..)))
        } {
            path.push(next);
        }
        if path.len() == board.square_count() {
            return Vec::from_iter(path.iter().map(Square::to_string)).join(" ");
        }
    }
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn write_tours(book: &Path, count: usize) {
    let (board, mut random) = (Board::new(8, 8).unwrap(), fastrand::Rng::with_seed(1));
    let mut table = "id,moves,year\n".to_owned();
    for id in 0..count {
        let (moves, year) = (tour(&board, &mut random), random.u32(1700..2000));
        writeln!(table, "t{id},{moves},{year}").unwrap();
    }
    write(&book.join("content/tours.csv"), &table);
    let yaml = "collections:\n  all: {table: tours.csv, board: 8x8}\n";
    write(&book.join("content/tours.yaml"), yaml);
}

fn page(number: usize, board: &str) -> String {
    let prose = PROSE.repeat(3);
    format!("# Page {number}\n\n{prose}{board}\n\n## More\n\n{prose}")
}

/// The middle time of several runs, and the most memory. Each run is given a new folder, and none
/// is removed until the end, since a disk is slow to make files just after it has deleted many.
fn median(run: impl Fn(String) -> (f64, u64)) -> (f64, u64) {
    let mut runs: Vec<_> = (0..RUNS).map(|it| run(it.to_string())).collect();
    runs.sort_by(|one, other| one.0.total_cmp(&other.0));
    (runs[RUNS / 2].0, runs.iter().map(|it| it.1).max().unwrap())
}

fn build(book: &Path) -> (f64, u64) {
    median(|run| support::measure(book, &format!("build --no-cache -o ours/{run}"), 0))
}

fn report(what: &str, (seconds, megabytes): (f64, u64)) {
    println!("{what:<44} {seconds:6.2} s {megabytes:5} MB");
}

/// mdBook gets the same prose, with each board already drawn and inline, as ours are.
/// `block` gives a page's block, whose picture must have the id `t` and the page's number.
fn beside_mdbook(book: &Path, what: &str, block: impl Fn(usize) -> String) {
    for number in 0..PAGES {
        let text = page(number, &block(number));
        write(&book.join(format!("content/p{number}.md")), &text);
    }
    let ours = build(book);
    report(what, ours);
    if Command::new("mdbook").arg("--version").output().is_err() {
        return println!("mdbook is not on the PATH");
    }
    let mut summary = String::new();
    for number in 0..PAGES {
        let svg = book.join(format!("ours/0/markdown/pictures/t{number}.svg"));
        let svg = fs::read_to_string(svg).unwrap().replace('\n', "");
        let text = page(number, &format!("<figure>{svg}</figure>"));
        write(&book.join(format!("src/p{number}.md")), &text);
        writeln!(summary, "- [Page {number}](p{number}.md)").unwrap();
    }
    write(&book.join("src/SUMMARY.md"), &summary);
    let settings = "[output.html.search]\nenable = false\n[output.html.print]\nenable = false\n";
    write(&book.join("book.toml"), settings);
    let theirs = median(|run| {
        let mut mdbook = Command::new("mdbook");
        mdbook.args(["build", "-d", &format!("theirs/{run}")]);
        support::watch(mdbook.current_dir(book).stderr(Stdio::null()), 0)
    });
    report("the same pages in mdBook", theirs);
    println!("mdBook takes {:.1} times as long", theirs.0 / ours.0);
}

fn galleries(folder: &Path) {
    let [few, many] = [1000, 10_000].map(|count| {
        let book = folder.join(count.to_string());
        write_tours(&book, count);
        let measured = build(&book);
        report(&format!("a gallery of {count} tours"), measured);
        measured.0
    });
    println!("ten times the tours take {:.1} times as long", many / few);
}

/// `--latex` should add under a second to the shipped book, and pdflatex take under two minutes.
fn on_paper(folder: &Path) {
    let build = |flags: &[&str], output: &str| {
        let mut tourbook = Command::new(env!("CARGO_BIN_EXE_tourbook"));
        let content = Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
        tourbook.arg("build").arg(content).args(["-o", output]);
        tourbook.envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, folder.join("cache"))));
        support::watch(
            tourbook
                .args(flags)
                .current_dir(folder)
                .stdout(Stdio::null()),
            0,
        )
    };
    build(&[], "to-fill-the-cache");
    let plain = median(|run| build(&[], &format!("plain/{run}")));
    let latex = median(|run| build(&["--latex"], &format!("paper/{run}")));
    report("the shipped book, with a full cache", plain);
    report("the same with --latex", latex);
    println!("--latex adds {:.2} s", latex.0 - plain.0);
    if Command::new("pdflatex").arg("--version").output().is_err() {
        return println!("pdflatex is not on the PATH");
    }
    let [first, second] = [(); 2].map(|()| {
        let mut pdflatex = Command::new("pdflatex");
        pdflatex
            .args(["-interaction=batchmode", "book"])
            .stdout(Stdio::null());
        support::watch(pdflatex.current_dir(folder.join("paper/0/latex")), 0)
    });
    report("pdflatex on that, twice", (first.0 + second.0, second.1));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (boards, tours) = (folder.path().join("boards"), folder.path().join("tours"));
    beside_mdbook(&boards, "1,000 pages with a board each", |number| {
        let keys = format!("id: t{number}\nboard: 8x8\nmark: a{}", number % 8 + 1);
        format!("```figure\n{keys}\noverlays: [colour, degrees]\n```")
    });
    write_tours(&tours, PAGES);
    beside_mdbook(
        &tours,
        "with a tour each, and its gallery page too",
        |number| format!("```tour\nt{number}\n```"),
    );
    galleries(folder.path());
    on_paper(folder.path());
}
