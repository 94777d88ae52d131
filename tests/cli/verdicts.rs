//! Claims get the verdicts that they deserve.

use crate::project::Project;

const FOUR_ROWS: &str = include_str!("../fixtures/four-rows.yaml");
const EVERY_N: &str = "board: 4xN, exists: true, except: [1, 2, 4], proof: {construction: grow}";

/// Checks a book of claims, each given by its keys, its verdict and words that its detail must have.
#[track_caller]
pub fn judge(preamble: &str, cases: &[(&str, &str, &str)]) {
    let claims: String = (0..)
        .zip(cases)
        .map(|(index, case)| format!("  c{index}: {{{}}}\n", case.0))
        .collect();
    let project = Project::new();
    let run = project
        .write("content/a.yaml", format!("{preamble}\nclaims:\n{claims}"))
        .run("check --json");
    assert_ne!(run.code, 2, "{}", run.err);
    let report = run.json();
    for (index, (keys, verdict, words)) in cases.iter().enumerate() {
        let claim = &report["claims"][index];
        assert_eq!(claim["verdict"], *verdict, "{keys}\n{claim:#}");
        assert!(
            claim["detail"].as_str().unwrap().contains(words),
            "{keys}\n{claim:#}"
        );
    }
}

#[test]
fn an_argument_must_do_the_work() {
    judge(
        "",
        &[
            (
                "board: 4x4, closed: true, exists: false, proof: row-parity",
                "proved",
                "4 dark and 4 light",
            ),
            (
                "board: 4x4, exists: false, proof: row-parity",
                "proved",
                "step 8 to 9",
            ),
            (
                "board: 7x4, start: b1, exists: false, proof: row-parity",
                "proved",
                "b1 is in an inner column",
            ),
            (
                "board: 4x4, exists: false, proof: {cut: [b2, b3, c2, c3]}",
                "proved",
                "6 pieces",
            ),
            (
                "board: 5x5, start: a2, exists: false, proof: colour",
                "proved",
                "a2 is light",
            ),
            (
                "board: 4x4, closed: true, exists: false, proof: [colour, row-parity]",
                "proved",
                "outer",
            ),
            (
                "board: 4x4, closed: true, exists: false, proof: colour",
                "flawed",
                "8 dark and 8 light",
            ),
            (
                "board: 4x4, exists: false, proof: {cut: [a1]}",
                "flawed",
                "1 piece",
            ),
            (
                "board: 3x3, exists: false, proof: row-parity",
                "flawed",
                "four rows",
            ),
            (
                "board: 5x5, exists: true, proof: colour",
                "flawed",
                "holds, by another method",
            ),
            (
                "board: 4x5, count: 164, counting: numbered, proof: row-parity",
                "flawed",
                "needs search",
            ),
            (
                "board: 4x5, closed: true, count: 0, counting: numbered, proof: row-parity",
                "proved",
                "outer",
            ),
        ],
    );
}

#[test]
fn a_false_claim_is_refuted_whatever_its_proof() {
    judge(
        "",
        &[
            (
                "board: 4x3, wrap: cols, closed: true, exists: false, proof: row-parity",
                "refuted",
                "closed tour",
            ),
            (
                "board: 4x4, holes: [a4, d4], closed: true, exists: false, proof: row-parity",
                "refuted",
                "closed tour",
            ),
            (
                "board: 4x4, holes: [a3, b1, c4, d2], exists: false, proof: row-parity",
                "refuted",
                "tour of 4×4",
            ),
            (
                "board: 3x3, piece: king, closed: true, exists: false, proof: colour",
                "refuted",
                "closed tour",
            ),
            (
                "board: 5x5, closed: true, exists: true, proof: colour",
                "refuted",
                "13 dark and 12 light",
            ),
            (
                "board: 3x8, count: 376, counting: undirected, proof: colour",
                "refuted",
                "exactly 396",
            ),
            ("board: 4x4, longest: 16", "refuted", "15 squares"),
            (
                "board: 4x3, start_squares: [a1, c1, a4, c4]",
                "refuted",
                "b1, where such a tour does start",
            ),
            (
                "board: 4xN, count: {3: 16, 5: 82, 6: 0}, counting: numbered",
                "refuted",
                "N = 5, the least",
            ),
        ],
    );
}

#[test]
fn only_an_argument_for_every_n_proves_a_family() {
    judge(
        "",
        &[
            (
                "board: 4xN, closed: true, exists: false, proof: row-parity",
                "proved",
                "leaps",
            ),
            (
                "board: Nx4, closed: true, exists: false",
                "proved",
                "outer columns",
            ),
            (
                "board: NxN, n: '1, 3, ...', closed: true, exists: false, proof: colour",
                "proved",
                "Every move",
            ),
            (
                "board: 4xN, n: 1..8, exists: true, except: [1, 2, 4]",
                "proved",
                "",
            ),
            (
                "board: 4xN, n: 1..6, closed: true, exists: false, proof: colour",
                "flawed",
                "For N = 1",
            ),
            (
                "board: NxN, n: 5.., exists: true, proof: search",
                "undecided",
                "up to",
            ),
            (
                "board: 3xN, closed: true, exists: false",
                "refuted",
                "N = 10, the least",
            ),
            (
                "board: 4xN, piece: '1:2+0:99', closed: true, exists: false, proof: row-parity",
                "flawed",
                "0:99",
            ),
            (
                "board: 4xN, closed: true, exists: false, except: 5000, proof: row-parity",
                "refuted",
                "N = 5000",
            ),
        ],
    );
}

#[test]
fn a_construction_proves_what_it_reaches() {
    judge(
        FOUR_ROWS,
        &[
            (EVERY_N, "proved", "leaves out N = 1, 2 and 4"),
            (&EVERY_N.replace("4xN", "Nx4"), "proved", ""),
            (
                &EVERY_N.replace("1, 2, 4", "1, 2"),
                "refuted",
                "N = 4, the least",
            ),
            (
                &EVERY_N.replace("1, 2, 4", "1, 2, 4, 900"),
                "refuted",
                "N = 900, the least",
            ),
            (
                "board: 50x4, exists: true, proof: {construction: grow}",
                "proved",
                "tour of 50×4",
            ),
            (
                "board: 5x5, exists: true, proof: {construction: grow}",
                "flawed",
                "does not reach 5×5",
            ),
            (
                "board: 4x6, start: a1, exists: true, proof: {construction: grow}",
                "flawed",
                "keep start",
            ),
            (
                "board: 4x6, piece: king, exists: true, proof: {construction: grow}",
                "flawed",
                "not a king's",
            ),
            (
                "board: 4x6, closed: true, exists: true, proof: {construction: grow}",
                "refuted",
                "outer",
            ),
        ],
    );
}

#[test]
fn a_missing_step_or_a_wrong_cell_is_named() {
    let (without_four, _) = FOUR_ROWS.split_once("      add-four").unwrap();
    judge(
        without_four,
        &[(EVERY_N, "flawed", "N = 7, so a base or a step is missing")],
    );
    judge(
        &FOUR_ROWS.replace("k+3 m+5 k+7", "k+7 m+5 k+3"),
        &[(EVERY_N, "flawed", "is not a knight's move")],
    );
}

#[test]
fn a_wrong_pattern_fails_the_check_even_if_no_claim_uses_it() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        FOUR_ROWS.replace("k+2 m+4 k+6  m", "k+2 m+4  ?   m"),
    );
    project
        .run("check")
        .exits(1)
        .says("c1 is in a new column")
        .says("k+2 m+4  ?   m");
}

#[test]
fn the_exit_status_follows_the_worst_verdict() {
    let slow = "board: 12x12, count: 1, counting: numbered, time_limit: 50ms";
    for (claims, code) in [
        (
            "a: {board: 4x4, exists: false}, b: {says: Many., source: Elsewhere, cited: true}"
                .into(),
            0,
        ),
        ("a: {board: 4x4, exists: true, expect: refuted}".into(), 0),
        ("a: {board: 4x4, exists: false, expect: refuted}".into(), 1),
        (format!("a: {{{slow}}}"), 3),
        (format!("a: {{{slow}, expect: refuted}}"), 3),
        (format!("a: {{{slow}}}, b: {{board: 4x4, exists: true}}"), 1),
    ] {
        let claims: String = claims;
        Project::new()
            .write("content/a.yaml", format!("claims: {{{claims}}}"))
            .run("check")
            .exits(code);
    }
}

#[test]
fn a_wrong_tour_fails_unless_it_is_marked_broken() {
    let tour =
        "tours:\n  it:\n    grid: |\n      1  8  3\n      4  11 5\n      7  2  9\n      10 6  12\n";
    let project = Project::new();
    project
        .write("content/a.yaml", tour)
        .run("check")
        .exits(1)
        .says("step 4 to 5, a3 to c3")
        .says("a.yaml:5");
    project
        .write("content/a.yaml", format!("{tour}    broken: true\n"))
        .run("check")
        .exits(0);
    project
        .write("content/a.yaml", "tours:\n  it: {find: {board: 4x4}}")
        .run("check")
        .exits(1)
        .says("has no knight's tour");
}

#[test]
fn junit_has_a_case_for_each_item() {
    let project = Project::new();
    let book = "tours: {t: {board: 3x4, moves: a1 c2}}\nclaims: {a: {board: 4x4, exists: true}, b: {board: 4x4, exists: false}}";
    project
        .write("content/a.yaml", book)
        .run("check --junit out/junit.xml")
        .exits(1);
    let xml = project.read("out/junit.xml");
    assert_eq!(
        (
            xml.matches("<testcase").count(),
            xml.matches("<failure").count()
        ),
        (3, 2),
        "{xml}"
    );
}

#[test]
fn names_that_mean_different_things_for_different_n_are_refused() {
    let check = |keys: &str| {
        Project::new()
            .write("content/a.yaml", format!("claims: {{it: {{{keys}}}}}"))
            .run("check")
    };
    check("board: Nx4, n: 3.., holes: r3c1, start: a3, exists: false")
        .exits(2)
        .says("for N = 5, a3 is a hole");
    check("board: Nx1, n: 3..6, exists: false, proof: {cut: [r2c1]}")
        .exits(2)
        .says("move with N");
}

#[test]
fn an_exception_outside_the_range_gets_a_warning() {
    let book = "claims: {it: {board: 4xN, n: 5..8, closed: true, exists: false, except: 10}}";
    Project::new()
        .write("content/a.yaml", book)
        .run("check")
        .exits(0)
        .says("`n` leaves out N = 10");
}

#[test]
fn a_proof_that_the_budget_cuts_short_is_not_flawed() {
    let project = Project::new();
    let yaml = "tours: {slow: {find: {board: 8x8, magic: full}}}\nclaims:\n  \
        cut: {board: NxN, n: 600, holes: c2, closed: true, exists: false, proof: {cut: [b3]}}\n  \
        named: {board: 8xN, n: 8, exists: true, proof: {tour: slow}}\n";
    project.write("content/a.yaml", yaml);
    let report = project.run("check --json --time-limit 0s").exits(3).json();
    for claim in [0, 1] {
        assert_eq!(report["claims"][claim]["verdict"], "undecided");
    }
}

#[test]
fn a_certificate_whose_condition_cannot_be_settled_is_not_rejected() {
    let project = Project::new();
    let tour = Vec::from_iter("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2".split(' '));
    let scope = serde_json::json!({"board": "3x4", "where": "(2 ** 0.5) ** 2 == 2"});
    let certificate = serde_json::json!({"version": 1, "scope": scope, "tour": tour});
    project.write("it.json", certificate.to_string());
    project.run("verify it.json").exits(3);
}
