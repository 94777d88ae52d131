//! `tourbook draw`.

use std::collections::BTreeSet;

use crate::desk::Desk;

const TOUR: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const RED: &str = "#b5341a";

const BOOK: &str = "\
tours:
  small: {title: A small tour, board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}
  stuck: {board: 3x4, moves: a1 c2 a3, broken: true}
  short: {board: 3x4, moves: a1 c2 a3}
  none: {find: {board: 4x4}}
figures:
  both: {tour: small, overlays: [colour, path], mark: a1, caption: Both at once.}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("tour.txt", TOUR)
        .write("content/book.yaml", BOOK);
    desk
}

#[track_caller]
fn svg(desk: &Desk, flags: &str) -> String {
    desk.run(&format!("draw {flags} -o it.svg")).exits(0);
    desk.read("it.svg")
}

/// The words and numerals that a picture shows.
fn texts(svg: &str) -> Vec<&str> {
    let elements = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    elements
        .map(|element| element.split_once('>').unwrap().1)
        .collect()
}

#[test]
fn every_overlay_and_key_changes_the_picture() {
    let desk = desk();
    let overlays =
        "colour row-parity col-parity path numbers moves degrees starts colour,row-parity";
    let keys = [
        "",
        "--mark a1",
        "--arrows a1-c2",
        "--label a1=x",
        "--upto 5",
        "--size 900",
        "--mono",
    ];
    let flags = overlays
        .split(' ')
        .map(|names| format!("--overlay {names}"))
        .chain(keys.map(String::from));
    let drawings: BTreeSet<String> = flags
        .map(|flags| svg(&desk, &format!("tour.txt {flags}")))
        .map(|svg| {
            svg.lines()
                .filter(|line| !line.starts_with("<desc"))
                .collect()
        })
        .collect();
    assert_eq!(drawings.len(), 16);
}

#[test]
fn the_legend_names_each_kind_of_square() {
    let desk = desk();
    let four = svg(&desk, "--board 4x6 --overlay colour,row-parity");
    for name in ["dark", "light", "outer row", "inner row"] {
        assert!(texts(&four).contains(&name), "{name}");
    }
    assert!(texts(&svg(&desk, "--board 5x6 --overlay row-parity")).contains(&"odd row"));
}

#[test]
fn upto_shows_only_the_first_steps() {
    let picture = svg(&desk(), "tour.txt --upto 7");
    assert!(texts(&picture).contains(&"7") && !texts(&picture).contains(&"8"));
}

#[test]
fn starts_are_searched_for_within_the_scope() {
    let desk = desk();
    assert!(
        svg(&desk, "--board 3x4 --overlay starts").contains("start on: a1, a2, a3, d1, d2 and d3")
    );
    assert!(
        svg(&desk, "--board 3x4 --overlay starts --closed").contains("No square starts a tour")
    );
}

#[test]
fn a_png_has_the_width_asked_for_and_the_same_bytes_each_time() {
    let desk = desk();
    let [one, other] = ["one.png", "other.PNG"].map(|name| {
        desk.run(&format!(
            "draw tour.txt --overlay colour,numbers --size 333 -o {name}"
        ))
        .exits(0);
        std::fs::read(desk.path(name)).unwrap()
    });
    assert_eq!(one, other);
    assert_eq!(image::load_from_memory(&one).unwrap().width(), 333);
}

#[test]
fn mono_uses_only_greys() {
    let picture = svg(
        &desk(),
        "tour.txt --overlay colour,row-parity,path,starts --mono",
    );
    let colours: BTreeSet<&str> = picture.split('#').skip(1).map(|rest| &rest[..6]).collect();
    assert!(colours.len() > 4 && colours.iter().all(|hex| *hex == hex[..2].repeat(3)));
}

#[test]
fn a_label_stays_text() {
    let picture = svg(
        &desk(),
        "--board 4x4 --label a1=<b>&\u{7} --label b2=<script>alert(1)</script>",
    );
    assert!(picture.contains("&lt;b&gt;&amp;\u{fffd}"));
    assert!(!picture.contains("<script") && !picture.contains('\u{7}'));
}

#[test]
fn a_faulty_file_is_drawn_with_a_warning() {
    let desk = desk();
    desk.write("wrong.txt", TOUR.replace("c3 a2", "a2 z99"));
    let run = desk.run("draw wrong.txt --board 3x4 -o it.svg").exits(0);
    run.says("d1 to a2, is not a knight's move");
    assert!(texts(&desk.read("it.svg")).contains(&"?") && desk.read("it.svg").contains(RED));
}

#[test]
fn a_file_is_judged_by_the_piece_that_is_given() {
    let desk = desk();
    desk.write("snake.txt", "\u{feff}1 2\r\n4 3\r\n");
    assert!(svg(&desk, "snake.txt --piece wazir").contains("A closed wazir's tour"));
}

#[test]
fn a_book_supplies_tours_and_figures() {
    let desk = desk();
    assert!(svg(&desk, "--tour small").contains("<title>A small tour</title>"));
    let figure = svg(&desk, "--figure both --book content/book.yaml --upto 4");
    assert!(figure.contains("Marked: a1") && figure.contains("as far as step 4"));
    desk.run("draw --tour stuck -o it.svg").exits(0);
    desk.run("draw --tour short -o it.svg")
        .exits(1)
        .says("not a tour");
    desk.run("draw --tour none -o none.svg")
        .exits(1)
        .says("nothing was drawn");
    assert!(!desk.path("none.svg").exists());
}

#[test]
fn what_cannot_be_drawn_is_refused_and_writes_nothing() {
    let desk = desk();
    desk.write("ragged.txt", " 3  6 11  8\n12 9  5\n 1  4  7 10\n");
    for (flags, words) in [
        ("--board 4x4 --overlay colur", "did you mean `colour`?"),
        ("--board 4x4 --overlay sums", "needs a tour"),
        ("--board 4x4 --overlay exits", "needs a square"),
        ("--board 4x4 --overlay clues", "no clues"),
        ("--board 4x4 --at a1", "needs the overlay `exits`"),
        ("tour.txt --overlay quadrants", "even sides"),
        ("tour.txt --steps 5..2", "not a step"),
        ("--board 4x4 --overlay path", "needs a tour"),
        ("--board 4x4 --upto 3", "needs a tour"),
        ("--board 4x4 --mark e1", "e1"),
        ("--board 4x4 --arrows a1", "not an arrow"),
        ("--board 4x4 --label a1", "a1=start"),
        ("--board 4x4 --closed", "`--closed` changes nothing"),
        ("--board 8x8 --size 999999", "64 megapixels"),
        ("--board 8x8 --size 0", "too small"),
        ("--board 501x500", "250,000 squares"),
        ("tour.txt --overlay growth", "construction"),
        ("tour.txt --upto 13", "from 1 to 12"),
        ("ragged.txt", "ragged.txt:2"),
        ("missing.txt", "cannot read"),
        ("--tour smal", "did you mean `small`?"),
        ("--tour small --piece camel", "`--piece` cannot change"),
        ("--figure both --start a1", "`--start` cannot change"),
        ("", "required"),
    ] {
        desk.run(&format!("draw {flags} -o it.svg"))
            .exits(2)
            .says(words);
    }
    desk.run("draw tour.txt -o it.jpg")
        .exits(2)
        .says("`.svg`, `.png` or `.gif`");
    assert!(!desk.path("it.svg").exists());
}

fn historic() -> Desk {
    let desk = Desk::new();
    desk.write(
        "content/tours.yaml",
        include_str!("../../content/history.yaml"),
    );
    desk
}

#[test]
fn overlays_about_numbering_show_what_they_compute() {
    let desk = historic();
    for (flags, words) in [
        ("--tour beverley --overlay sums", "diagonals: 282 and 210"),
        (
            "--tour beverley --overlay quadrants",
            "520, 520, 520 and 520",
        ),
        ("--tour beverley --overlay pairs", "dominoes: 49 and 81"),
        ("--tour beverley --overlay exits --upto 9", "g3 has 4"),
        (
            "--tour beverley --overlay clues --steps 1,9",
            "1 on a8 and 9 on e4",
        ),
        ("--tour euler-6x6 --overlay symmetry", "half-turn symmetry"),
        ("--board 8x8 --overlay exits --at g6", "h8 has 2"),
        ("--board 5x5 --clues 7:c3", "7 on c3"),
    ] {
        assert!(svg(&desk, flags).contains(words), "{flags}");
    }
    let some = svg(&desk, "--tour beverley --steps 1..16,33..48");
    assert!(some.contains(">33<") && !some.contains(">32<"));
}

#[test]
fn pages_show_dominoes_and_mendings() {
    let desk = historic();
    desk.write(
        "content/tours.md",
        "```dominoes\ntour: beverley\n```\n\n```mending\nlegendre-stuck\n```\n",
    );
    desk.run("build").exits(0);
    assert!(desk.read("output/html/tours.html").contains("1/48, 2/47"));
    for page in ["output/html/tours.html", "output/markdown/tours.md"] {
        assert!(
            desk.read(page).contains("walk that tail backwards"),
            "{page}"
        );
    }
}

#[test]
fn a_path_that_cannot_be_mended_is_undecided() {
    let desk = Desk::new();
    desk.write(
        "content/a.yaml",
        "tours:\n  stuck: {board: 4x4, moves: a1 b3, broken: true}\n",
    )
    .write("content/a.md", "```mending\nstuck\n```\n");
    desk.run("check").exits(3);
}
