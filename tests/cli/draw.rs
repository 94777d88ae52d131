//! `tourbook draw`.

use std::collections::BTreeSet;

use crate::project::Project;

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

fn project() -> Project {
    let project = Project::new();
    project
        .write("tour.txt", TOUR)
        .write("content/book.yaml", BOOK);
    project
}

#[track_caller]
fn svg(project: &Project, flags: &str) -> String {
    project.run(&format!("draw {flags} -o it.svg")).exits(0);
    project.read("it.svg")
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
    let project = project();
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
        .map(|flags| svg(&project, &format!("tour.txt {flags}")))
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
    let project = project();
    let four = svg(&project, "--board 4x6 --overlay colour,row-parity");
    for name in ["dark", "light", "outer row", "inner row"] {
        assert!(texts(&four).contains(&name), "{name}");
    }
    assert!(texts(&svg(&project, "--board 5x6 --overlay row-parity")).contains(&"odd row"));
}

#[test]
fn upto_shows_only_the_first_steps() {
    let picture = svg(&project(), "tour.txt --upto 7");
    assert!(texts(&picture).contains(&"7") && !texts(&picture).contains(&"8"));
}

#[test]
fn starts_are_searched_for_within_the_scope() {
    let project = project();
    assert!(
        svg(&project, "--board 3x4 --overlay starts")
            .contains("start on: a1, a2, a3, d1, d2 and d3")
    );
    assert!(
        svg(&project, "--board 3x4 --overlay starts --closed").contains("No square starts a tour")
    );
}

#[test]
fn a_png_has_the_width_asked_for_and_the_same_bytes_each_time() {
    let project = project();
    let [one, other] = ["one.png", "other.PNG"].map(|name| {
        project
            .run(&format!(
                "draw tour.txt --overlay colour,numbers --size 333 -o {name}"
            ))
            .exits(0);
        std::fs::read(project.path(name)).unwrap()
    });
    assert_eq!(one, other);
    assert_eq!(image::load_from_memory(&one).unwrap().width(), 333);
}

#[test]
fn mono_uses_only_greys() {
    let picture = svg(
        &project(),
        "tour.txt --overlay colour,row-parity,path,starts --mono",
    );
    let colours: BTreeSet<&str> = picture.split('#').skip(1).map(|rest| &rest[..6]).collect();
    assert!(colours.len() > 4 && colours.iter().all(|hex| *hex == hex[..2].repeat(3)));
}

#[test]
fn a_label_stays_text() {
    let picture = svg(
        &project(),
        "--board 4x4 --label a1=<b>&\u{7} --label b2=<script>alert(1)</script>",
    );
    assert!(picture.contains("&lt;b&gt;&amp;\u{fffd}"));
    assert!(!picture.contains("<script") && !picture.contains('\u{7}'));
}

#[test]
fn a_faulty_file_is_drawn_with_a_warning() {
    let project = project();
    project.write("wrong.txt", TOUR.replace("c3 a2", "a2 z99"));
    let run = project.run("draw wrong.txt --board 3x4 -o it.svg").exits(0);
    run.says("d1 to a2, is not a knight's move");
    assert!(texts(&project.read("it.svg")).contains(&"?") && project.read("it.svg").contains(RED));
}

#[test]
fn a_file_is_judged_by_the_piece_that_is_given() {
    let project = project();
    project.write("snake.txt", "\u{feff}1 2\r\n4 3\r\n");
    assert!(svg(&project, "snake.txt --piece wazir").contains("A closed wazir's tour"));
}

#[test]
fn a_book_supplies_tours_and_figures() {
    let project = project();
    assert!(svg(&project, "--tour small").contains("<title>A small tour</title>"));
    let figure = svg(&project, "--figure both --book content/book.yaml --upto 4");
    assert!(figure.contains("Marked: a1") && figure.contains("as far as step 4"));
    project.run("draw --tour stuck -o it.svg").exits(0);
    project
        .run("draw --tour short -o it.svg")
        .exits(1)
        .says("not a tour");
    project
        .run("draw --tour none -o none.svg")
        .exits(1)
        .says("nothing was drawn");
    assert!(!project.path("none.svg").exists());
}

#[test]
fn what_cannot_be_drawn_is_refused_and_writes_nothing() {
    let project = project();
    project.write("ragged.txt", " 3  6 11  8\n12 9  5\n 1  4  7 10\n");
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
        project
            .run(&format!("draw {flags} -o it.svg"))
            .exits(2)
            .says(words);
    }
    project
        .run("draw tour.txt -o it.jpg")
        .exits(2)
        .says("`.pdf`, `.tex` or `.gif`");
    assert!(!project.path("it.svg").exists());
}

fn historic() -> Project {
    let project = Project::new();
    project.write(
        "content/tours.yaml",
        include_str!("../../content/history.yaml"),
    );
    project
}

#[test]
fn overlays_about_numbering_show_what_they_compute() {
    let project = historic();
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
        assert!(svg(&project, flags).contains(words), "{flags}");
    }
    let some = svg(&project, "--tour beverley --steps 1..16,33..48");
    assert!(some.contains(">33<") && !some.contains(">32<"));
}

#[test]
fn pages_show_dominoes_and_mendings() {
    let project = historic();
    project.write(
        "content/tours.md",
        "```dominoes\ntour: beverley\n```\n\n```mending\nlegendre-stuck\n```\n",
    );
    project.run("build").exits(0);
    assert!(
        project
            .read("output/html/tours.html")
            .contains("1/48, 2/47")
    );
    for page in ["output/html/tours.html", "output/markdown/tours.md"] {
        assert!(
            project.read(page).contains("walk that tail backwards"),
            "{page}"
        );
    }
}

#[test]
fn a_path_that_cannot_be_mended_is_undecided() {
    let project = Project::new();
    project
        .write(
            "content/a.yaml",
            "tours:\n  stuck: {board: 4x4, moves: a1 b3, broken: true}\n",
        )
        .write("content/a.md", "```mending\nstuck\n```\n");
    project.run("check").exits(3);
}
