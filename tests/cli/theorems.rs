//! Claims about every M×N board.

use crate::project::Project;
use crate::verdicts::judge;

const ODD: &str = "{m: '1, 3, ...', n: '1, 3, ...'}, {m: [1, 2, 4]}";
const SCHWENK: &str = "The M×N board has a closed knight's tour unless both sides are odd; a side \
    is 1, 2 or 4; or one side is 3 and the other is 6 or 8. Those boards have none.";

fn closed(exceptions: &str, is_transposed: bool) -> String {
    format!(
        "board: MxN, closed: true, exists: true, except: [{ODD}{exceptions}], transposed: {is_transposed}"
    )
}

#[test]
fn the_theorem_is_stated_certified_and_drawn() {
    let project = Project::new();
    let run = project.run("solve MxN --closed --json --certificate it.json -o it.svg");
    assert_eq!(run.exits(0).json()["statement"], SCHWENK);
    project.run("verify it.json").exits(0).says(SCHWENK);
    assert!(
        project
            .read("it.svg")
            .contains("Colour: both sides are odd")
    );

    let claim = format!(
        "claims: {{it: {{{}}}}}",
        closed(", {m: 3, n: [6, 8]}", true)
    );
    project.write("content/a.yaml", claim).run("build").exits(0);
    assert_eq!(
        project.read("output/html/certificates/it.json"),
        project.read("it.json")
    );
    assert!(
        project
            .read("output/markdown/a.md")
            .contains("both sides are odd")
    );
}

#[test]
fn the_chart_agrees_with_the_theorem() {
    let project = Project::new();
    let keys = "board: MxN, wrap: cols, closed: true, m: 1..4, n: '3..', exists: true, except: [{m: 1}, {m: [2, 4], n: '4, 6, ...'}]";
    project.write("content/a.yaml", format!("claims: {{it: {{{keys}}}}}"));
    project.run("build").exits(0);
    let chart = project.read("output/html/a.html");
    for row in [
        "M = 1: none.",
        "M = 2: 3, 5, 7, 9, 11, 13 and 15.",
        "M = 3: 3, 4, 5, 6,",
    ] {
        assert!(chart.contains(row), "{row}");
    }
}

#[test]
fn a_page_tells_each_part_of_the_proof() {
    let project = Project::new();
    let keys = closed(", {m: 3, n: [6, 8]}", true);
    project.write("content/a.yaml", format!("claims: {{it: {{{keys}}}}}"));
    project.run("build").exits(0);
    let page = project.read("output/markdown/a.md");
    let mut rest = page.as_str();
    for part in [
        "Which boards have a closed tour",
        "the squares are 13 dark and 12 light",
        "3×8. Forced moves",
        "add 4 columns",
        "A block of 4 rows",
        "The bases",
    ] {
        rest = rest.split_once(part).expect(part).1;
    }
}

#[test]
fn a_false_statement_gets_its_least_counterexample() {
    for (keys, least) in [
        (closed("", true), "3×6"),
        (closed(", {m: 3, n: [6, 8]}", false), "3×2"),
        (
            closed(", {m: 3, n: [6, 8]}, {m: 1001, n: 1000}", true),
            "1000×1001",
        ),
        ("board: MxN, holes: a1, exists: true".into(), "1×1"),
        ("board: MxN, m: 5..9, n: 3..9, exists: true".into(), "5×3"),
    ] {
        let project = Project::new();
        project.write("content/a.yaml", format!("claims: {{it: {{{keys}}}}}"));
        let run = project.run("check").exits(1);
        run.says(&format!("{least}, the least counterexample"));
    }
}

#[test]
fn only_what_is_settled_is_proved() {
    let odd = "board: MxN, m: '1, 3, ...', n: '1, 3, ...', closed: true, exists: false";
    judge(
        "",
        &[
            (
                "board: m x n, m: 5..900, n: 5..70, exists: true",
                "proved",
                "grow",
            ),
            (&format!("{odd}, proof: colour"), "proved", "colour"),
            (
                &format!("{odd}, proof: row-parity"),
                "flawed",
                "settles no family",
            ),
            (&format!("{odd}, symmetry: half-turn"), "proved", "colour"),
            (
                "board: MxN, m: 5..6, n: 5..6, rule: warnsdorff, exists: true",
                "proved",
                "by itself",
            ),
            (
                "board: MxN, m: 5.., n: 5.., rule: warnsdorff, exists: true",
                "undecided",
                "keep a rule",
            ),
            (
                "board: MxN, piece: wazir, exists: true",
                "undecided",
                "one side is 1 and the other",
            ),
            (
                "board: 100xN, closed: true, exists: true, except: [1, 2, 4]",
                "proved",
                "grow",
            ),
            (
                "board: Nx3, closed: true, holes: a1, exists: false, except: '9, 11, ...'",
                "proved",
                "grow",
            ),
        ],
    );
}

#[test]
fn an_unfinished_theorem_says_which_boards_are_open() {
    let run = Project::new()
        .run("solve MxN --piece wazir --json")
        .exits(3);
    let explanation = run.json()["explanation"].to_string();
    for words in [
        "open if one side is 1 and",
        "Apart from those, the M×N board has a",
    ] {
        assert!(explanation.contains(words), "{explanation}");
    }
}

#[test]
fn a_construction_is_certified_by_its_own_steps() {
    let project = Project::new();
    let claim = "board: Nx4, exists: true, except: [1, 2, 4], proof: {construction: grow}";
    let four_rows = include_str!("../fixtures/four-rows.yaml");
    project.write(
        "content/a.yaml",
        format!("{four_rows}\nclaims: {{it: {{{claim}}}}}"),
    );
    project.run("build").exits(0);
    let file = "output/html/certificates/it.json";
    assert!(project.read(file).contains("\"length\":3"));
    project.run(&format!("verify {file}")).exits(0).says("N×4");
}

#[test]
fn mistakes_are_named() {
    for (keys, words) in [
        (
            "board: MxN, exists: true, except: [1, 2]",
            "an exception needs `m` or `n`",
        ),
        ("board: MxN, exists: true, except: [{rows: 2}]", "`rows`"),
        (
            "board: MxN, exists: true, holes: c2",
            "give `m: 2..` and `n: 3..`",
        ),
        (
            "board: MxN, exists: true, start: r1c1",
            "from the bottom left",
        ),
        (
            "board: MxN, exists: true, m: 1..20000",
            "past the limit of 10,000",
        ),
        ("board: MxN, longest: 3", "in place of M and N"),
        (
            "board: 3xN, exists: true, m: 3",
            "it goes with `board: MxN`",
        ),
    ] {
        let project = Project::new();
        project.write("content/a.yaml", format!("claims: {{it: {{{keys}}}}}"));
        project.run("check").exits(2).says(words);
    }
}
