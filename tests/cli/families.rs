//! Claims about every N, with no help from the author.

use crate::project::Project;
use crate::verdicts::judge;

#[test]
fn a_sweep_proves_a_claim_about_a_strip() {
    judge(
        "",
        &[
            (
                "board: 3xN, closed: true, exists: false, except: '10, 12, ...', proof: search",
                "proved",
                "repeat every 2 columns",
            ),
            (
                "board: Nx3, exists: true, except: [1, 2, 3, 5, 6], proof: search",
                "proved",
                "one row at a time",
            ),
            (
                "board: 4xN, n: 5.., exists: true, proof: search",
                "proved",
                "has no certificate",
            ),
            (
                "board: 3xN, n: 7..900000, exists: true, proof: search",
                "proved",
                "swept",
            ),
            ("board: 2xN, exists: false, proof: search", "proved", "no N"),
            (
                "board: 3xN, piece: wazir, wrap: rows, closed: true, exists: true, proof: search",
                "proved",
                "every N ≥ 1",
            ),
        ],
    );
}

#[test]
fn a_false_claim_gets_its_least_counterexample() {
    judge(
        "",
        &[
            (
                "board: 3xN, exists: true, except: [1, 2, 3, 5, 6, 9001]",
                "refuted",
                "N = 9001, the least",
            ),
            (
                "board: 3xN, closed: true, exists: false, except: '10, 14, ...'",
                "refuted",
                "N = 12, the least",
            ),
            (
                "board: 3xN, exists: true, except: [1, 2, 3, 5, 6, 70, 80], proof: colour",
                "refuted",
                "N = 70, the least",
            ),
            (
                "board: 8xN, n: 3.., exists: false, memory_limit: 20MB",
                "refuted",
                "N = 3, the least",
            ),
        ],
    );
}

#[test]
fn a_sweep_does_no_work_that_it_cannot_or_may_not_do() {
    judge(
        "",
        &[
            (
                "board: 3xN, n: 7.., exists: true, proof: colour",
                "flawed",
                "induction, block by block",
            ),
            (
                "board: 3xN, n: 7.., closed: false, exists: true, proof: search",
                "undecided",
                "must not close",
            ),
            (
                "board: 3xN, n: 7.., wrap: cols, exists: true, proof: search",
                "undecided",
                "a wrap along",
            ),
            (
                "board: 8xN, n: 5.., exists: true, memory_limit: 20MB, proof: search",
                "undecided",
                "memory limit",
            ),
        ],
    );
}

#[test]
fn a_refuted_claim_about_five_rows_still_gets_its_true_value() {
    let claim = "claims: {it: {board: 5xN, exists: false}}";
    let run = Project::new()
        .write("content/a.yaml", claim)
        .run("check --json");
    assert_eq!(run.exits(1).json()["claims"][0]["value"], "4, 5, 6, ...");
}

#[test]
fn the_page_shows_where_the_pattern_repeats() {
    let project = Project::new();
    let claim = "claims: {it: {board: 3xN, closed: true, exists: false, except: '10, 12, ...', proof: search}}";
    project.write("content/a.yaml", claim).run("build").exits(0);
    let page = project.read("output/markdown/a.md");
    for words in ["1–8", "10, 12, 14, …", "closed tour of 3×10"] {
        assert!(page.contains(words), "no {words:?} in:\n{page}");
    }
}
