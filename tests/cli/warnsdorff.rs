use crate::project::Project;

#[test]
fn every_tie_gives_exact_totals() {
    let totals = |flags: &str| {
        let line = format!("warnsdorff {flags} --ties all --json");
        Project::new().run(&line).exits(0).json()
    };
    let all = totals("8x8");
    let counts = ["tours", "closed", "dead_ends"].map(|key| all[key].as_str().unwrap());
    assert_eq!(counts, ["7894584", "1188384", "761520"]);
    assert!((all["success"].as_f64().unwrap() - 0.979_074).abs() < 5e-7);
    assert_eq!(all["stuck"][0]["length"], 40);
    assert_eq!(totals("8x8 --start a1")["tours"], "137300");
    assert_eq!(totals("6x6 --threads 1"), totals("6x6 --threads 3"));
}

#[test]
fn a_spent_budget_gives_no_totals() {
    let run = Project::new().run("warnsdorff 12x12 --ties all --memory-limit 1MB --json");
    let json = run.exits(3).json();
    assert!(json["result"] == "undecided" && json["tours"].is_null());
}

#[test]
fn a_finished_run_is_graded_as_a_tour() {
    let project = Project::new();
    let run = project.run("warnsdorff 40x40 --ties roth").exits(0);
    project.write("tour.txt", run.out.split_once("\n\n").unwrap().1);
    project
        .run("grade tour.txt --board 40x40 --start a1")
        .exits(0);
}

#[test]
fn a_stuck_run_shows_what_it_stranded() {
    let project = Project::new();
    let run = project
        .run("warnsdorff 3x3")
        .exits(0)
        .says("stuck on c2")
        .says("[8]");
    assert!(!run.out.contains('\x1b'));
    let json = project.run("warnsdorff 3x3 --json").exits(0).json();
    assert_eq!(json["stranded"], serde_json::json!(["b2"]));
    assert!(json["stuck_at"] == "c2" && json["tour"].is_null());
    project
        .run("warnsdorff 3x3 --holes b2")
        .exits(0)
        .says("is closed");
}

#[test]
fn a_seed_repeats_its_run() {
    let run = |seed| {
        Project::new()
            .run(&format!("warnsdorff 8x8 --ties random --seed {seed}"))
            .out
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn bad_usage_is_refused() {
    for (flags, words) in [
        ("8xN", "family"),
        ("8x8 --ties phol", "pohl"),
        ("4x4 --start h8", "h8"),
    ] {
        Project::new()
            .run(&format!("warnsdorff {flags}"))
            .exits(2)
            .says(words);
    }
}

#[test]
#[rustfmt::skip]
fn books_take_tours_from_the_rule_and_from_one_another() {
    for (tours, code, words) in [
        ("a: {warnsdorff: {board: 8x8, start: g6}}", 0, ""),
        ("a: {warnsdorff: {board: 8x8, start: d1}}", 1, "broken: true"),
        ("a: {warnsdorff: {board: 8x8, start: d1}, broken: true}", 0, ""),
        ("a: {warnsdorff: {board: 8x8, ties: all}}", 2, "not a tie-break"),
        ("a: {warnsdorff: {board: 8x8, seed: 1}}", 2, "ties: random"),
        ("a: {find: {board: 5x5}}, b: {from: a, start: c3}", 1, "`a` is not closed"),
        ("a: {find: {board: 5x5}}, b: {from: a, start: h8}", 2, "h8"),
        ("a: {find: {board: 5x5}}, b: {from: a}", 2, "`start` is missing"),
        ("a: {from: b, start: a1}, b: {from: a, start: a1}", 2, "cycle"),
        ("a: {find: {board: 6x6, closed: true}, hidden: true}, b: {from: a, start: c3}", 2, "is hidden"),
    ] {
        let project = Project::new();
        project.write("a.yaml", format!("tours: {{{tours}}}"));
        project.run("check a.yaml").exits(code).says(words);
    }
}

#[test]
fn a_renumbered_tour_keeps_its_direction() {
    let project = Project::new();
    let ring = "{board: 3x3, holes: b2, moves: a1 b3 c1 a2 c3 b1 a3 c2}";
    let claim = r#"{tour: b, holds: 'closed and start.name == "c3" and end.name == "a2"'}"#;
    let book = format!("tours: {{a: {ring}, b: {{from: a, start: C3}}}}\nclaims: {{c: {claim}}}");
    project.write("a.yaml", book).run("check a.yaml").exits(0);
}

#[test]
fn charts_are_published_with_their_values() {
    let project = Project::new();
    project.write(
        "content/a.md",
        "```chart\nid: s\nshows: success\nsizes: 8, 4\n```\n\n```chart\nb\n```\n",
    );
    project.write(
        "content/a.yaml",
        "charts: {b: {shows: backtracking, board: 3x3, cap: 10}}",
    );
    project.run("build").exits(0);
    let page = project.read("output/html/a.html");
    for words in [
        "First: 0 of 16 on 4×4 and 61 of 64 on 8×8",
        "a1 over 10",
        "b2 1 (no tour)",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(
        project.read("output/markdown/a.md").matches(".svg").count(),
        2
    );
}

#[test]
fn a_bad_chart_is_refused() {
    for (keys, words) in [
        ("shows: sucess", "success"),
        ("shows: success", "`sizes` is missing"),
        ("shows: success, sizes: 5000", "limit"),
        ("shows: success, sizes: 8, board: 8x8", "`board`"),
        ("shows: backtracking, board: 8x8, cap: 0", "cannot cap"),
    ] {
        let project = Project::new();
        project.write("a.yaml", format!("charts: {{a: {{{keys}}}}}"));
        project.run("check a.yaml").exits(2).says(words);
    }
}
