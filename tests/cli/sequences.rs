//! A strip's counts for every N, and their recurrences.

use num_bigint::BigInt;
use serde_json::{Value, json};
use tourbook::Budget;

use crate::naive::Case;
use crate::project::Project;

const THREE_ROWS: &str = "6, 64, -200, -1000, 3016, 3488, -24256, 23776, 104168, -203408, -184704, \
    443392, 14336, -151296, 145920, -263424, 317440, 36864, -966656, 573440, 131072";
const LOOPS: &str = "board: 3xN, closed: true, counting: undirected";

/// A narrow family, with its named squares in its first three lines.
struct Strip {
    /// Its board of three lines, lying down.
    short: Case,
    is_upright: bool,
    counting: &'static str,
}

impl Strip {
    fn seeded(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let pieces: [(&[(i32, i32)], i32); 6] = [
            (&[(1, 2)], 3),
            (&[(0, 1)], 4),
            (&[(0, 1), (1, 1)], 2),
            (&[(0, 1), (0, 2)], 2),
            (&[(0, 1), (1, 2)], 2),
            (&[(0, 2), (0, 3)], 1),
        ];
        let (leaps, tallest) = pieces[rng.usize(..pieces.len())];
        let mut short = Case::new(rng.i32(1..=tallest).max(rng.i32(1..=tallest)), 3);
        short.leaps = leaps.into();
        short.closed = [None, Some(true), Some(false)][rng.usize(..3)];
        let mut cells = short.cells();
        rng.shuffle(&mut cells);
        short.holes = cells.split_off(cells.len() - rng.usize(..5).saturating_sub(2));
        let mut sometimes = || cells.get(rng.usize(..3 * cells.len())).copied();
        (short.start, short.end) = (sometimes(), sometimes());
        short.wrap = (leaps != [(1, 2)] && rng.u8(..4) == 0).then_some("rows");
        let conventions = short.conventions();
        Self {
            counting: conventions[rng.usize(..conventions.len().min(3))],
            is_upright: rng.bool(),
            short,
        }
    }

    fn board(&self, n: i32) -> Case {
        let mut case = self.short.clone();
        case.cols = n;
        if self.is_upright {
            let turned = |(row, col)| (n - 1 - col, row);
            (case.rows, case.cols, case.wrap) = (n, case.rows, case.wrap.and(Some("cols")));
            (case.start, case.end) = (case.start.map(turned), case.end.map(turned));
            case.holes = case.holes.into_iter().map(turned).collect();
        }
        case
    }

    fn count(&self, n: i32) -> BigInt {
        let counting = self.counting.parse().unwrap();
        let count = tourbook::count(&self.board(n).scope(), counting, &Budget::default());
        count.unwrap().to_string().parse().unwrap()
    }

    fn flags(&self) -> String {
        let flags = self.board(77).flags().replacen("77", "N", 1);
        format!("{flags} --counting {}", self.counting)
    }

    fn yaml(&self) -> String {
        let keys = self.board(77).yaml().replacen("77", "N", 1);
        format!("{keys}, counting: {}", self.counting)
    }
}

fn claim(keys: &str, n: &str, gap: u32, coefficients: &str) -> String {
    format!("{{{keys}, n: \"{n}\", recurrence: {{gap: {gap}, coefficients: [{coefficients}]}}}}")
}

fn book(claims: &[String]) -> String {
    let lines = (0..).zip(claims).map(|(id, it)| format!("  c{id}: {it}\n"));
    format!("claims:\n{}", String::from_iter(lines))
}

/// Asserts each claim's verdict, and some words of its detail.
#[track_caller]
fn verdicts(expected: &[(String, &str, &str)]) {
    let project = Project::new();
    let claims = Vec::from_iter(expected.iter().map(|it| it.0.clone()));
    project.write("book.yaml", book(&claims));
    let run = project.run("check book.yaml --json");
    assert_ne!(run.code, 2, "{}", run.err);
    let report = run.json();
    for (index, (claim, verdict, words)) in expected.iter().enumerate() {
        let found = &report["claims"][index];
        assert_eq!(found["verdict"], *verdict, "{claim}: {found}");
        let detail = found["detail"].as_str().unwrap();
        assert!(detail.contains(words), "{claim}: {detail}");
    }
    assert_eq!(project.run("check book.yaml --json").out, run.out);
}

#[test]
fn a_strip_is_printed_as_a_b_file() {
    let run = Project::new().run("count 3xN --closed --n 9..12 --counting undirected");
    assert_eq!(
        run.exits(0).out,
        "# Closed knight's tours of the 3×N board.
# Counting: undirected (the same if they differ only in their starting square or direction).
9 0\n10 16\n11 0\n12 176\n"
    );
    let squares = Project::new().run("count NxN --n 1,4,5 --json").exits(0);
    assert_eq!(
        squares.json()["terms"],
        json!({"1": "1", "4": "0", "5": "1728"})
    );
}

#[test]
fn terms_agree_with_the_published_ones() {
    let mut compared = 0;
    for (side, closed, flag) in [
        (3, "true", "--closed"),
        (3, "either", ""),
        (4, "either", ""),
    ] {
        let line = format!("count {side}xN {flag} --counting undirected --n 1..46 --json");
        let answer = Project::new().run(&line).exits(0).json();
        for row in include_str!("../data/counts.tsv").lines() {
            let cells = Vec::from_iter(row.split('\t'));
            if let Some(n) = cells[0].strip_prefix(&format!("{side}x"))
                && cells[1..3] == [closed, "undirected"]
                && let Some(term) = answer["terms"].get(n)
            {
                assert_eq!(term, cells[3], "{row}");
                compared += 1;
            }
        }
    }
    assert!(compared > 40, "{compared}");
}

#[test]
fn terms_agree_with_the_counter_and_the_naive_enumerator() {
    let mut with_tours = 0;
    for strip in (0..80).map(Strip::seeded) {
        let line = format!("count {} --n 3..11 --json", strip.flags());
        let answer = Project::new().run(&line).exits(0).json();
        for n in 3..=11 {
            let (term, case) = (&answer["terms"][n.to_string()], strip.board(n));
            assert_eq!(*term, strip.count(n).to_string(), "{line}: {n}");
            if case.cells().len() <= 10 {
                let naive = case.count(&case.tours(), strip.counting);
                assert_eq!(*term, naive.to_string(), "{line}: {n}");
            }
            with_tours += usize::from(term != "0");
        }
    }
    assert!(with_tours > 250, "{with_tours}");
}

#[test]
fn the_recurrence_of_three_rows_is_found() {
    let project = Project::new();
    let line = "count 3xN --closed --counting undirected --recurrence";
    let answer = project.run(&format!("{line} --json")).exits(0).json();
    let coefficients = Vec::from_iter(THREE_ROWS.split(", "));
    assert_eq!(
        answer["recurrence"],
        json!({"gap": 2, "from": 46, "coefficients": coefficients})
    );
    assert_eq!(answer["growth"], 3.11949);
    // Every root is double, since each loop has 6N numberings.
    (project.run("count Nx3 --closed --recurrence").exits(0))
        .says("order 42 and gap 2")
        .says("3.11949 a row");
    (project.run("count 4xN --closed --recurrence").exits(0)).says("a(N) = 0");
}

#[test]
fn a_found_recurrence_holds_far_out_and_no_change_to_it_is_proved() {
    let mut expected = Vec::new();
    for strip in (200..260)
        .map(Strip::seeded)
        .filter(|it| it.short.leaps != [(1, 2)] && it.short.rows * it.short.leaps.len() as i32 <= 3)
    {
        let line = format!("count {} --recurrence --json", strip.flags());
        let found = &Project::new().run(&line).exits(0).json()["recurrence"];
        let [gap, from] = ["gap", "from"].map(|key| found[key].as_u64().unwrap() as u32);
        let number = |it: &Value| it.as_str().unwrap().parse::<BigInt>().unwrap();
        let mut numbers =
            Vec::from_iter(found["coefficients"].as_array().unwrap().iter().map(number));
        let far = (from + 50) as i32;
        let terms = (1..).zip(&numbers).take(30);
        if terms.clone().count() == numbers.len() {
            let gives: BigInt = terms
                .map(|(i, it)| it * strip.count(far - i * gap as i32))
                .sum();
            assert_eq!(gives, strip.count(far), "{line}");
        }
        let claim = |numbers: &[BigInt]| {
            let listed = Vec::from_iter(numbers.iter().map(BigInt::to_string)).join(", ");
            claim(&strip.yaml(), &format!("{from}.."), gap, &listed)
        };
        expected.push((claim(&numbers), "proved", ""));
        if let Some(last) = numbers.last_mut() {
            *last += 1;
            expected.push((claim(&numbers), "refuted", "the least counterexample"));
        }
    }
    assert!(expected.len() > 40, "{}", expected.len());
    verdicts(&expected);
}

#[test]
fn a_recurrence_is_proved_for_just_the_n_that_keep_it() {
    let three = |n| claim(LOOPS, n, 2, THREE_ROWS);
    let zero = |keys, n| claim(keys, n, 1, "");
    let numbered = "board: 3xN, closed: true, counting: numbered";
    let distinct = "board: 3xN, closed: true, counting: distinct";
    let line = "board: 1xN, piece: wazir, counting: numbered";
    let late = "board: 2xN, piece: wazir, start: a1, end: z1, counting: numbered";
    let both_ends = "board: Nx2, piece: wazir, start: a1, end: r1c1, counting: numbered";
    let ring = "board: 1xN, piece: wazir, wrap: cols, closed: true, counting: undirected";
    verdicts(&[
        (three("46, 48, ..."), "proved", "for ever"),
        (three("45.."), "proved", "for ever"),
        (three("46..1000000"), "proved", "for ever"),
        (three("43, 46..50"), "proved", "each of these N"),
        (three("44, 46, ..."), "refuted", "N = 44, the least"),
        (
            claim(LOOPS, "12, 14, ...", 2, "11"),
            "refuted",
            "is 1,536, and the recurrence gives 1,936",
        ),
        (claim(LOOPS, "12", 2, "-11"), "refuted", "gives −176"),
        (
            claim(numbered, "46, 48, ...", 2, THREE_ROWS),
            "refuted",
            "N = 46,",
        ),
        (zero(LOOPS, "1, 3, ..."), "proved", "step 2"),
        (zero(LOOPS, "1.."), "refuted", "N = 10,"),
        (zero(LOOPS, "1, 3, ...; 2000"), "refuted", "N = 2000,"),
        (zero(LOOPS, "3, 202, ..."), "refuted", "N = 202,"),
        (zero(distinct, "1..9"), "proved", ""),
        (zero(distinct, "1.."), "refuted", "N = 10,"),
        (
            zero(distinct, "1, 3, ..."),
            "undecided",
            "rotation and reflection",
        ),
        // One square has one tour, and any longer line has two.
        (claim(line, "2..", 1, "1"), "refuted", "N = 2,"),
        (claim(line, "3..", 1, "1"), "proved", ""),
        (claim(late, "28..", 1, "1"), "proved", ""),
        (claim(both_ends, "5..", 2, "1"), "undecided", "both ends"),
        (claim(ring, "4..", 1, "1"), "undecided", "a wrap along"),
        (claim(ring, "4..9", 1, "1"), "proved", ""),
    ]);
}

#[test]
fn what_is_out_of_reach_is_undecided() {
    let project = Project::new();
    for (arguments, words) in [
        (
            "4xN --piece king --closed --recurrence --time-limit 1ms",
            "out of reach",
        ),
        ("NxN --recurrence", "grow both ways"),
        (
            "3xN --counting distinct --recurrence",
            "rotation and reflection",
        ),
        (
            "3xN --closed --n 1..100000 --memory-limit 1MB",
            "Undecided from N = ",
        ),
    ] {
        project
            .run(&format!("count {arguments}"))
            .exits(3)
            .says(words);
    }
}

#[test]
fn sequences_with_no_meaning_are_refused() {
    let project = Project::new();
    for (arguments, words) in [
        ("3x4 --n 1..4", "for a family"),
        ("3xN --n 4..", "must end"),
        ("3xN --n 1..4 --start c1", "c1"),
        ("3xN --n 1..4 --shard 1/2", "--shard"),
        (
            "3xN --n 1..4 --start a1 --counting directed",
            "count `numbered`",
        ),
    ] {
        project
            .run(&format!("count {arguments}"))
            .exits(2)
            .says(words);
    }
    for (claim, words) in [
        (claim(LOOPS, "42..", 2, THREE_ROWS), "start `n` above 42"),
        (claim(LOOPS, "9..", 0, "1"), "not a gap"),
        (
            claim(LOOPS, "9..", 1, "1,000"),
            "`000` is not a coefficient",
        ),
        (claim(LOOPS, "9..", 1, "1.5"), "not a coefficient"),
        (
            claim("board: 3x9, counting: numbered", "9", 1, "1"),
            "family with one N",
        ),
        (
            claim("board: MxN, counting: numbered", "9", 1, "1"),
            "family with one N",
        ),
        (claim("counting: numbered", "9", 1, "1"), "board"),
        (claim("board: 3xN", "9", 1, "1"), "`counting` is missing"),
        (claim(&format!("{LOOPS}, holes: c1"), "4..", 2, "1"), "c1"),
        (
            format!("{{{LOOPS}, recurrence: {{coefficients: 1}}}}"),
            "`n` is missing",
        ),
        (format!("{{{LOOPS}, count: computed}}"), "on a family"),
        (
            "{board: 3x4, counting: numbered, count: computed, expect: refuted}".into(),
            "no number",
        ),
    ] {
        project.write("book.yaml", book(&[claim]));
        project.run("check book.yaml").exits(2).says(words);
    }
}

#[test]
fn a_recurrence_and_a_computed_count_are_set_on_every_kind_of_page() {
    let project = Project::new();
    let computed = "{board: 5x5, count: computed, counting: numbered}".into();
    let claims = [claim(LOOPS, "46, 48, ...", 2, THREE_ROWS), computed];
    project.write("content/page.yaml", book(&claims));
    project.write(
        "content/page.md",
        "# Page\n\nIt has {{ c1 }}.\n\n```claim\nc0\n```\n",
    );
    project
        .run("check")
        .exits(0)
        .says("has exactly 1,728 numbered");
    project.run("build --latex").exits(0);
    let read = |file| project.read(file).replace('\u{a0}', " ");
    let markdown = read("output/markdown/page.md");
    assert!(markdown.contains("It has 1,728.") && markdown.contains("Theorem 1"));
    assert!(markdown.contains("− 200 *a*(*N* − 6)"), "{markdown}");
    assert!(read("output/html/page.html").contains("− 200 <var>a</var>(<var>N</var> − 6)"));
    assert!(read("output/latex/book.tex").contains("-200a(N-6)$"));
}

#[test]
fn a_slow_collection_is_read_from_the_record_and_its_tours_are_checked() {
    let project = Project::new();
    let yaml = "collections:
  loops: {all: {board: 3x10, closed: true}, counting: distinct, slow: true}\n";
    project.write("content/page.yaml", yaml);
    project.write("content/page.md", "# Page\n\n```gallery\nloops\n```\n");
    project.run("check").exits(3).says("record --claim loops");
    project
        .run("record --claim loops")
        .exits(0)
        .says("Recorded 1 result");
    let report = project.run("check --json").exits(0).json();
    assert_eq!(report["collections"][0]["verdict"], "recorded");
    assert_eq!(report["tours"].as_array().unwrap().len(), 6);
    project.run("build").exits(0);
    for page in ["html/page.html", "markdown/page.md"] {
        assert!(
            project
                .read(&format!("output/{page}"))
                .contains("no others is recorded")
        );
    }
    project.run("check --recheck").exits(0).says("proved");

    let record: Value = serde_json::from_str(&project.read("content/recorded.json")).unwrap();
    let tours = record["results"][0]["answer"].as_array().unwrap().clone();
    let with = |tours: &[Value]| {
        let mut record = record.clone();
        record["results"][0]["answer"] = tours.into();
        project.write("content/recorded.json", record.to_string())
    };
    let mut squares = Vec::from_iter(tours[0].as_str().unwrap().split(' ').rev());
    squares.rotate_left(7);
    for extra in [squares.join(" "), squares[1..].join(" ")] {
        let tours = [&tours[..], &[extra.into()]].concat();
        with(&tours).run("check").exits(3).says("fails its check");
    }
    with(&tours[1..]).run("check").exits(0).says("recorded");
    project
        .run("check --recheck")
        .exits(1)
        .says("the record has 5 tours");
    project.run("record").exits(0).says("changes");
    project.run("check --recheck").exits(0);
}

#[test]
fn a_term_that_lacks_a_named_square_is_blamed_on_the_range() {
    let project = Project::new();
    let keys = "board: 2xN, piece: wazir, start: c1, counting: numbered";
    project.write("book.yaml", book(&[claim(keys, "4..", 1, "2, -1")]));
    (project.run("check book.yaml").exits(2))
        .says("for N = 4 the recurrence looks back to N = 2, but c1 is off the 2×2 board");
}

#[test]
fn long_coefficients_and_tables_of_counts_read_well_on_paper() {
    let project = Project::new();
    let table = format!("{{{LOOPS}, count: {{10: 16, 12: 176}}, says: They grow.}}");
    let long = claim(LOOPS, "3, 5, ...", 2, &"9".repeat(100));
    project.write("book.yaml", book(&[long, table]));
    project.run("build book.yaml --latex").exits(0);
    let source = project.read("output/latex/book.tex");
    let joined = source.replace("$}\\hspace{0pt}%\n\\mbox{${}", "");
    assert!(joined.contains(&format!("={}a(N-2)", "9".repeat(100))));
    assert!(!source.contains(&"9".repeat(41)));
    assert!(source.replace('\n', " ").contains("tours. Proved by"));
}
