use super::load;
use super::{SMALL, folder, refuses};

/// Each input, put in place of `@`, has exactly the error beside it.
#[track_caller]
fn each(template: &str, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        refuses(&[("a.yaml", template.replace('@', input))], &[expected]);
    }
}

#[test]
#[rustfmt::skip]
fn a_bad_key_of_a_claim_is_one_error() {
    each("claims:\n  it: {@}", &[
        ("board: 4x4, closd: true, exists: false", "a.yaml:2 «closd» …did you mean `closed`?"),
        ("bord: 4x4, exists: false", "«bord» …did you mean `board`?"),
        ("board: 4x4, exist: false", "«exist» …did you mean `exists`?"),
        ("board: 4x4, open: true, exists: false", "«open» …`closed: false`"),
        ("board: 4x4, exists:false", "space after the colon"),
        ("board: 4x4, board: 5x5, exists: false", "`board` is given twice"),
        ("board: , exists: false", "`board` is empty"),
        ("board: {a: b}, exists: false", "`board` must be text"),
        ("board: 0x4, exists: false", "«0x4» a 0×4 board"),
        ("board: “4x4”, exists: false", "straight quotes"),
        ("board: ring, exists: false", "there is no board `ring`"),
        ("board: it, exists: false", "`it` is a claim, not a board"),
        ("exists: false", "«it» `board` is missing"),
        ("board: 4x4", "the assertion is missing"),
        ("board: 4x4, exists: false, longest: 15", "`longest` has no meaning beside `exists`"),
        ("board: 4x4, holes: a1, b2, c3, exists: false", "«b2» …`holes` …brackets"),
        ("board: 4x4, exists: false, counting: numbered", "`counting` has no meaning"),
        ("board: 4x4, exists: false, except: 3", "`except` has no meaning on one board"),
        ("board: 4x4, exists: false, expect: proved", "«proved»"),
        ("board: 4x4, exists: false, time_limit: soon", "«soon»"),
        ("board: 4x4, exists: false, proof: colur", "did you mean `colour`?"),
        ("board: 4x4, exists: false, proof: []", "`proof` is empty"),
        ("board: 4x4, exists: false, proof: {construction: c}", "no construction `c`"),
        ("board: 4xN, exists: false, proof: {cut: b2}", "b2 is off the 4×1 board"),
        ("board: 4xN, exists: false, start: c1, n: x", "«x»"),
        ("board: 4xN, exists: false, n: none", "`n` leaves no board"),
        ("board: 4xN, start_count: 3", "`start_count` has no meaning on a family"),
        ("board: 5x5, count: 1728", "`counting` is missing"),
        ("board: 8x8, count: 13,267,364, counting: numbered", "«267» …`count` …quotes"),
        ("board: 5x5, start: a1, count: 4, counting: distinct", "«distinct» …not offered"),
        ("board: 5x5, count: {3: 16}, counting: numbered", "as a table on one board"),
        ("board: 4xN, count: 16, counting: numbered", "as one number on a family"),
        ("board: 4xN, count: {}, counting: numbered", "`count` is empty"),
        ("board: 4xN, count: {0: 0}, counting: numbered", "«0» …not a value of N"),
        ("board: NxN, count: {3: 0, 9999: 0}, counting: numbered", "past the limit"),
        ("cited: true, says: So.", "`source` is missing"),
        ("cited: true, says: So., source: X, proof: search", "no meaning on a cited claim"),
        ("cited: true, says: So., source: X, board: 8x8", "the assertion is missing"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_bad_key_of_a_tour_is_one_error() {
    let others = format!("\n  b: {SMALL}\nconstructions:\n  c: {{bases: b, steps: {{s: k+1}}}}");
    each(&format!("tours:\n  it: {{@}}{others}\nfigures:\n  f: {{tour: it}}"), &[
        ("title: T", "the source of the tour is missing"),
        ("moves: a1, grid: 1", "`grid` has no meaning beside `moves`"),
        ("moves: [a1, b]", "«b» `b` is not a square"),
        ("grid: 1 2, board: 2x1", "the grid is 1×2, and the board is 2×1"),
        ("moves: a1, board: 4xN", "is a family"),
        ("moves: a1, n: 3", "`n` has no meaning beside `moves`"),
        ("find: {closed: true}", "`board` is missing"),
        ("find: {board: 5x5}, piece: dragon", "«dragon»"),
        ("find: {board: 5x5}, board: 6x6", "keep one"),
        ("find: {board: 5x5}, broken: true", "`broken` has no meaning"),
        ("construct: b, n: 5", "`b` is a tour, not a construction"),
        ("construct: c", "`n` is missing"),
        ("construct: c, n: 5, wrap: cols", "`wrap` has no meaning"),
        ("construct: c, from: b", "`apply` is missing"),
        ("construct: c, from: b, apply: [s, t]", "`t` is not a step of `c`"),
        ("construct: c, from: it, apply: s", "`it` is not a base of `c`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_bad_file_is_one_error() {
    each("@", &[
        ("format: 2", "«2» …not a format"),
        ("just words", "must be keys with values, not text"),
        ("claims:", "`claims` is empty"),
        ("tours:\n  - a: {moves: a1}\nfigures: {f: {tour: a}}", "`tours` must be keys with values"),
        ("tour: {a: {moves: a1}}\nfigures: {f: {tour: a}}", "did you mean `tours`?"),
        ("tours: {My_Tour: {moves: a1}}\nfigures: {f: {tour: my-tour}}", "as in `my-tour`"),
        ("tours: {index: {moves: a1}}", "`index` cannot be an id"),
        ("tours: {a: {moves: a1}}\nfigures: {a: {board: 4x4}}", "a.yaml:2 «a» the id `a` is taken"),
        ("boards: {8x8: ...}", "reads as a size"),
        ("boards: {b: ../.}\nfigures: {f: {board: b}}", "«../.» row 2"),
        ("figures:\n  f:\n    board: #..", "a.yaml:3 «board» …starts a comment"),
        ("figures: {f: {tour: nowhere}}", "«nowhere» there is no tour"),
        ("figures: {f: {board: 4x4, closed: true}}", "without the `starts` overlay"),
        ("tours: {a: {moves: a1}}\nfigures: {f: {tour: a, board: 4x4}}", "beside `tour`"),
        ("tours: {a: {moves: a1}}\nconstructions:\n  c:\n    bases: a\n    steps:\n      s: |\n        k+1 k\n        k+2 !", "a.yaml:8 «k+2 !»"),
        ("tours: {a: {construct: c, n: 5}}\nconstructions: {c: {bases: a, steps: {s: k+1}}}", "grown from it in turn"),
        ("title: T\nbook: {pages: [a, b]}", "«b» there is no page `b`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_syntax_error_has_a_fitting_hint() {
    each("@", &[
        ("tours:\n  a:\n    grid: |\n       1 8\n       4 11\n      10 5", "a.yaml:6 …`|2`"),
        ("tours:\n  a:\n    grid: |\n       1 8\n      10 5\n    title: T", "a.yaml:5 …`|2`"),
        ("tours:\n\ta: {}", "a.yaml:2 …not tabs"),
        ("title: “Tours: a study”", "a.yaml:1 …straight quotes"),
        ("format: 1\ntitle:\u{a0}T\nbook: {}", "a.yaml:2 …no-break"),
        ("```yaml\ntitle: T\n```", "a.yaml:1 …Markdown fence"),
        ("title:\u{a0}T\nformat: 1", "a.yaml:2 …line above has a no-break"),
        ("title: Tours: a study", "a.yaml:1 …in a pair of quotes"),
        ("title: !never mind", "a.yaml:1 …in a pair of quotes"),
        ("title: \"C:\\path\"", "a.yaml:1 …single quotes"),
        ("claims: [", "a.yaml:1 …close each"),
        ("title: A\n---\ntitle: B", "a second YAML document"),
        ("tours:\n  a: &a {moves: a1}\n  b: {<<: *a}", "a.yaml:3 …merge keys"),
    ]);
}

#[test]
fn a_limit_is_named() {
    let level = |n: usize| format!("l{n}: &l{n} [{}]\n", format!("*l{}, ", n - 1).repeat(10));
    let laughs = "l0: &l0 a\n".to_owned() + &(1..9).map(level).collect::<String>();
    each(
        "@",
        &[
            (
                &("[".repeat(65) + &"]".repeat(65)),
                "limit of 64 on nesting",
            ),
            (&"[".repeat(100_000), "limit of 64 on nesting"),
            (&laughs, "limit of 1,000,000 nodes"),
            (&"#".repeat(16_000_001), "limit of 16 MB"),
        ],
    );
}

#[test]
fn independent_mistakes_come_in_file_and_line_order() {
    let yaml = "figures:\n  f: [1]\n  g: {tour: lost}\nclaims:\n  c: {board: 4x, piece: dragon, exists: 7}\nbook: {title: A}";
    refuses(
        &[
            ("a.yaml", yaml),
            ("b.yaml", "tours:\n  lost: {"),
            ("c.yaml", "book: {title: B}"),
        ],
        &[
            "a.yaml:2 «f»",
            "a.yaml:5 «4x»",
            "a.yaml:5 «dragon»",
            "a.yaml:5 «7»",
            "b.yaml:2 …not valid YAML",
            "c.yaml:1 «book» …twice",
        ],
    );
}

#[test]
fn damaged_files_never_panic() {
    let yaml = format!(
        "title: É\ntours:\n  a: &x {SMALL}\n  b:\n    grid: |2\n       1 .\n      10 2\n  c: *x\n\
         claims:\n  d: {{board: 4xN, count: {{3: 16}}, counting: numbered, proof: [search]}}\n"
    );
    let page = "é {{ d }} [a](@a) [b][r] ![c](<c d.png>)\n\n> ```figure\n> board: 4×4\n> ```\n\n[r]: a.md#é\n";
    let letters: Vec<char> = "\n\t :,-#&*!|>?[]{}()<\\\"'`é\u{85}\u{2028}\u{feff}0"
        .chars()
        .collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut damaged = |text: &str| {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text.splice(at..at + random.usize(..2), random.choice(&letters).copied());
        }
        String::from_iter(text)
    };
    for _ in 0..400 {
        let files = folder(&[("a.yaml", damaged(&yaml)), ("a.md", damaged(page))]);
        for error in load(files.path()).err().unwrap_or_default() {
            assert!(
                error.render().contains("a.") && !error.hints.is_empty(),
                "{error:?}"
            );
        }
    }
}
