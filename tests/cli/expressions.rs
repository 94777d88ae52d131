//! Claims about numbering and expressions, and puzzles made of clues.

use crate::project::Project;
use crate::verdicts::judge;

const TOURS: &str = "tours:
  small: {board: 3x4, moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}
  short: {board: 3x4, moves: a1 c2 a3, broken: true}";

#[test]
fn statements_about_tours_are_evaluated() {
    judge(
        TOURS,
        &[
            (
                "tour: small, holds: 'row_sums == [28, 28, 22]'",
                "proved",
                "",
            ),
            ("tour: short, holds: is_tour", "refuted", ""),
            (
                "tour: small, start: a1, clues: {5: d2}, fits: true",
                "proved",
                "",
            ),
            (
                "tour: small, magic: rows, fits: true",
                "refuted",
                "a1 to d1 gives 22",
            ),
            ("tour: small, piece: zebra, fits: false", "proved", "zebra"),
            (
                "tour: small, board: 4x4, fits: true",
                "refuted",
                "stops after 12",
            ),
            (
                "tour: small, value: 'row_sums | sum / 7', equals: 11.14",
                "proved",
                "",
            ),
            (
                "tour: small, value: 'row_sums | sum / 7', equals: 11",
                "refuted",
                "11.14",
            ),
            (
                "value: '2 ** 70 + 1', equals: 1180591620717411303424",
                "refuted",
                "425",
            ),
            ("board: 4x5, holds: 'step(1).row in [1, 4]'", "proved", ""),
            (
                "board: 5x5, holds: 'start.row != 3'",
                "refuted",
                "false of a tour from",
            ),
            (
                "board: 4x4, holds: 'length == 16'",
                "flawed",
                "no such tour",
            ),
            ("holds: 'warnsdorff(\"5x5\").tours == 320'", "proved", ""),
        ],
    );
}

#[test]
fn a_value_is_only_as_sure_as_its_claim() {
    judge(
        "",
        &[
            ("holds: 'value(\"c1\") * 2 == 32'", "proved", ""),
            ("board: 3x4, count: 99, counting: numbered", "refuted", ""),
            ("says: Many., source: Elsewhere, cited: true", "cited", ""),
            ("holds: 'value(\"c2\") > 0'", "undecided", "which is cited"),
        ],
    );
}

#[test]
fn rounding_never_decides_a_verdict() {
    judge(
        "",
        &[
            (
                "holds: '(960786342292812728320 / 2) % 10 != 0'",
                "refuted",
                "",
            ),
            ("holds: '(2 ** 0.5) ** 2 == 2'", "undecided", "rounding"),
            ("value: '2 ** 200', equals: 0", "refuted", "1,606,938"),
            ("holds: 'value(\"c2\") / 2 ** 199 == 2'", "proved", ""),
            (
                "board: 3x4, where: 'length ** 0.5 * 12 ** 0.5 == 12', exists: false",
                "undecided",
                "rounding",
            ),
            (
                "board: 3x4, holds: 'warnsdorff(\"3x4\", start=start).success <= 1'",
                "proved",
                "",
            ),
            (
                "value: 'warnsdorff(\"5x5\").success', equals: 0.11111111111111111111",
                "undecided",
                "rounding",
            ),
        ],
    );
}

#[test]
fn a_power_that_could_be_misread_gets_a_warning() {
    let book = "claims:\n  a: {holds: '-2 ** 2 == 4'}\n  b: {board: 3x4, where: '2 ** 3 ** 2 == 64', exists: true}\n";
    Project::new()
        .write("content/a.yaml", book)
        .run("check")
        .exits(0)
        .says("this is read as `(-2) ** 2 == 4`")
        .says("this is read as `(2 ** 3) ** 2 == 64`");
}

#[test]
fn an_expression_that_fails_is_a_located_error() {
    for (claim, words) in [
        ("holds: 'value(\"it\")'", "depends on itself"),
        ("holds: 'value(\"secret\")'", "is hidden"),
        (
            "tour: small, holds: 'row_summs == 1'",
            "did you mean `row_sums`?",
        ),
        ("holds: '1 + 1'", "not true or false"),
        ("holds: closed", "needs a tour"),
        (
            "board: 3x4, where: 'step(13).row == 1', exists: false",
            "no step 13",
        ),
        (
            "board: 3x4, where: 'value(\"secret\")', exists: true",
            "`value` is not defined",
        ),
        (
            "board: 3x4, magic: full, exists: false",
            "needs a square board",
        ),
    ] {
        let book = format!(
            "{TOURS}\nclaims:\n  secret: {{holds: 'true', hidden: true}}\n  it: {{{claim}}}\n"
        );
        let project = Project::new();
        project
            .write("content/a.yaml", book)
            .run("build")
            .exits(2)
            .says("a.yaml:6")
            .says(words);
        assert!(!project.path("output").exists());
    }
}

#[test]
fn line_parity_needs_its_premises() {
    judge(
        "",
        &[
            (
                "board: NxN, n: '3, 5, ...', magic: semi, exists: false, proof: line-parity",
                "proved",
                "odd steps",
            ),
            (
                "board: 3x7, magic: cols, exists: false, proof: line-parity",
                "proved",
                "neighbouring columns",
            ),
            (
                "board: 1x1, magic: semi, exists: false, proof: line-parity",
                "refuted",
                "",
            ),
            (
                "board: 1x3, piece: wazir, magic: rows, exists: false, proof: line-parity",
                "refuted",
                "",
            ),
            (
                "board: 3x3, piece: king, magic: rows, exists: false, proof: line-parity",
                "flawed",
                "keeps its colour",
            ),
            (
                "board: 4x4, magic: semi, exists: false, proof: line-parity",
                "flawed",
                "two odd sides",
            ),
        ],
    );
}

#[test]
fn a_collection_by_search_has_ids_like_any_other() {
    let project = Project::new();
    let book = "collections: {few: {all: {board: 3x4}, counting: distinct}}\nclaims: {it: {tour: few-3, holds: is_tour}}";
    project
        .write("content/a.yaml", book)
        .run("build")
        .exits(0)
        .says("3 tours");
    project.write(
        "content/a.yaml",
        "collections: {many: {all: {board: 8x8, magic: semi}, counting: distinct}}",
    );
    project
        .run("check --time-limit 100ms")
        .exits(3)
        .says("were not listed");
}

#[test]
fn a_made_puzzle_has_one_solution_and_grade_enforces_its_clues() {
    let project = Project::new();
    project
        .write("tour.txt", project.run("solve 5x5").out)
        .write("other.txt", project.run("solve 5x5 --start c3").out);
    let grid = project.run("clues tour.txt --seed 3").exits(0).out;
    assert!(grid.matches('.').count() > 15, "{grid}");
    let clues = grid
        .trim()
        .replace('\n', "/")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(",");
    assert_eq!(
        project
            .run(&format!("count 5x5 --clues {clues} --json"))
            .json()["counts"]["numbered"],
        "1"
    );
    project
        .run(&format!("grade tour.txt --clues {clues}"))
        .exits(0);
    project
        .run(&format!("grade other.txt --clues {clues}"))
        .exits(1)
        .says("must be on");
}

#[test]
fn a_where_that_fails_on_a_tour_is_an_input_error() {
    let project = Project::new();
    for command in [
        "solve 3x4",
        "solve 3xN",
        "count 3x4",
        "draw --board 3x4 --overlay starts -o a.svg",
    ] {
        let run = project.run(&format!("{command} --where step(99).row==1"));
        assert_eq!(run.exits(2).says("the expression fails").out, "");
    }
    for (opening, closing, other_command) in [
        (
            "tours: {again: {from: it, start: a1}, it: {find: {board: 3x4",
            "}}}",
            "draw --tour again -o a.svg",
        ),
        (
            "figures: {it: {board: 3x4, overlays: starts",
            "}}",
            "draw --figure it -o a.svg",
        ),
        ("claims: {it: {board: 3xN, exists: false", "}}", "build"),
        (
            "claims: {it: {board: 3xN, n: 4..5, exists: true",
            "}}",
            "build",
        ),
        (
            "claims: {it: {board: 3x4, exists: false, proof: colour",
            "}}",
            "build",
        ),
    ] {
        project.write(
            "content/a.yaml",
            format!("{opening},\n  where: step(99).row == 1{closing}"),
        );
        for command in ["check", other_command] {
            let run = project.run(command).exits(2).says("a.yaml:2:10");
            assert_eq!(
                run.err.matches("the expression fails").count(),
                1,
                "{}",
                run.err
            );
        }
    }
}
