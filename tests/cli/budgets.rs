//! A budget that runs out, on the largest boards, leaves a question undecided.

use crate::project::Project;

#[test]
fn an_argument_that_is_not_checked_in_full_is_neither_flawed_nor_proved() {
    for claim in [
        "board: 5000x5000, proof: {cut: [a1]}, memory_limit: 100MB",
        "board: 5000x5000, proof: {cut: [a1]}, time_limit: 20ms",
        "board: 4999x4999, closed: true, proof: colour, time_limit: 20ms",
        "board: 4999x4999, piece: king, proof: colour, memory_limit: 100MB",
        "board: 4999x4999, magic: semi, proof: line-parity, time_limit: 20ms",
        "board: 4x6000000, closed: true, proof: row-parity, time_limit: 20ms",
        "board: 4000001xN, n: 5, closed: true, proof: colour, time_limit: 20ms",
    ] {
        let project = Project::new();
        project.write(
            "content/a.yaml",
            format!("claims:\n  a: {{exists: false, {claim}}}"),
        );
        project.run("check").exits(3).says(" limit of ");
    }
}

#[test]
fn a_certificate_that_is_not_checked_in_full_is_not_rejected() {
    let project = Project::new();
    for (board, argument) in [
        ("5000x5000", r#"{"cut": []}"#),
        ("1000x1000", r#"{"cases": ["clash"]}"#),
    ] {
        let json =
            format!(r#"{{"version": 1, "scope": {{"board": "{board}"}}, "no_tour": {argument}}}"#);
        project.write("a.json", json);
        for limit in ["--time-limit 1ms", "--memory-limit 50MB"] {
            let run = project
                .run(&format!("verify a.json --json {limit}"))
                .exits(3);
            assert_eq!(run.json()["certificates"][0]["verdict"], "undecided");
        }
    }
}

#[test]
fn a_costly_condition_has_the_claims_budget_wherever_it_is_checked() {
    let costly = "(range(1500000) | sum) + (range(1500000) | sum) > length";
    let too_close = "2 ** 0.5 * 2 ** 0.5 == 2";
    for (condition, status) in [(costly, 0), (too_close, 3)] {
        for assertion in ["exists: true", "exists: true, proof: {tour: t}"] {
            let project = Project::new();
            project.write(
                "content/a.yaml",
                format!(
                    "tours:\n  t: {{moves: a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2}}\nclaims:\n  \
                     a: {{board: 3x4, start: a1, end: a2, where: '{condition}', {assertion}}}"
                ),
            );
            project.run("check").exits(status);
        }
    }
}

#[test]
fn a_construction_grows_no_tour_past_the_budget() {
    let project = Project::new();
    project.write(
        "content/four-rows.yaml",
        include_str!("../fixtures/four-rows.yaml"),
    );
    project.write(
        "content/wide.yaml",
        "claims:\n  long: {board: 4x1000000, exists: true, proof: {construction: grow}, memory_limit: 50MB}",
    );
    project.run("check").exits(3).says("memory limit of 50");
}
