//! How a claim is set on a page.

use crate::pages::{assert_has, assert_sound, both};
use crate::project::Project;

const LOOP: &str = "closed: true, exists: false, proof: row-parity";

/// A page that shows these claims, as `c1`, `c2` and so on.
fn showing(claims: &[&str]) -> Project {
    let project = Project::new();
    let blocks = (claims.iter().zip(1..))
        .map(|(keys, n)| format!("```claim\n{{id: c{n}, {keys}}}\n```\n\n"));
    project.write("content/page.md", blocks.collect::<String>());
    project
}

#[test]
fn only_what_is_proved_is_headed_as_a_theorem() {
    let project = showing(&[
        &format!("board: 4xN, {LOOP}"),
        &format!("board: 4xN, n: 3..5, {LOOP}"),
        "board: 3x4, exists: false",
        "board: 3x4, exists: true, expect: refuted",
        "board: 4x4, exists: false, proof: colour",
        "board: 40x40, count: 8, counting: numbered, time_limit: 50ms",
        "says: Very many., source: Hearsay, cited: true",
    ]);
    project.write("content/other.md", "See [](@c1) and [](@c3).");
    project.run("build").exits(1);
    for page in both(&project, "page") {
        for heading in [
            "Theorem 1",
            "Proposition 2",
            "Claim 3 (refuted)",
            "Claim 4 (proved, expected to be wrong)",
            "Claim 5 (flawed)",
            "Claim 6 (undecided)",
            "Claim 7 (cited, not checked)",
            "Refutation.",
            "The flaw.",
            "Why it is undecided.",
            "the certificate of the refutation",
        ] {
            assert_has(&page, heading);
        }
        assert_eq!(page.matches("Proof.").count(), 2);
    }
    let html = project.read("output/html/page.html");
    assert_eq!(html.matches("class=\"result proved\"").count(), 2);
    assert_has(&html, "class=\"result proved box unexpected\"");
    for page in both(&project, "other") {
        assert_has(&page, "Theorem 1 of");
        assert_has(&page, "Claim 3 of");
    }
    assert_sound(&project);
}

#[test]
fn a_family_refers_to_the_pictures_of_one_of_its_boards() {
    let project = showing(&[
        &format!("board: 4x4, {LOOP}"),
        &format!("board: 4xN, {LOOP}"),
        "board: 4xN, n: 3.., exists: true, expect: refuted",
        &format!("board: 4x6, {LOOP}"),
    ]);
    project.run("build").exits(0);
    let page = project.read("output/markdown/page.md");
    assert_has(&page, "drawn under [Proposition 1](#claim-c1).");
    assert_has(&page, "start as they do under [Proposition 1](#claim-c1).");
    assert_has(&page, "the certificate of the counterexample");
    let drawn = ["c1.1.1", "c2.1.1", "c3.1.2", "c3.1.3", "c4.1.1"];
    let drawn = drawn.map(|step| page.contains(&format!("pictures/{step}.svg")));
    assert_eq!(drawn, [true, false, false, true, true]);
}

#[test]
fn a_table_of_counts_is_given_once_unless_it_is_wrong() {
    let project = showing(&[
        "board: 3xN, closed: true, counting: undirected, count: {10: 16, 14: 1536}",
        "board: 4xN, counting: numbered, count: {5: 1640, 6: 1488}, expect: refuted",
    ]);
    project.run("build").exits(0);
    for page in both(&project, "page") {
        assert_eq!(page.matches("1,536").count(), 1);
        assert_has(&page, "by computer count");
        assert!(!page.contains("Exhaustive"));
    }
    let page = project.read("output/markdown/page.md");
    assert_has(&page, "| 14 | 1,536 |\n");
    assert_has(&page, "1,640 for N = 5; 1,488 for N = 6.");
}

#[test]
fn an_expression_is_set_as_code_and_a_tour_by_its_title() {
    let project = showing(&[r#"tour: small, holds: '"`<i>" | length == 4'"#]);
    let moves = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
    let tour = format!("tours: {{small: {{board: 3x4, moves: {moves}, title: Twelve}}}}");
    project
        .write("content/page.yaml", tour)
        .run("build")
        .exits(0);
    let [html, markdown] = both(&project, "page");
    assert_has(
        &html,
        "“Twelve”</a>, <code>&quot;`&lt;i&gt;&quot; | length == 4</code> is true.",
    );
    assert_has(
        &markdown,
        r#"[“Twelve”](gallery/small.md), `` "`<i>" | length == 4 `` is true."#,
    );
    assert_has(
        &project.read("output/markdown/claims.md"),
        r#"" \| length == 4 ``"#,
    );
}

#[test]
fn the_list_of_claims_tells_the_quoted_from_the_unused() {
    let project = Project::new();
    let claims = "claims:\n  sum: {value: 2 + 2, equals: 4}\n  idle: {value: 1, equals: 1}";
    project.write("content/page.yaml", claims);
    project.write("content/page.md", "# Sums\n\nIt is {{ sum }}.");
    project.run("build").exits(0);
    let page = project.read("output/markdown/claims.md");
    let (quoted, unused) = page.split_once("## Shown in no write-up").unwrap();
    assert_has(quoted, "quoted in “Sums”");
    assert_has(quoted, "## Quoted in the write-ups\n\n<a id=\"claim-sum\">");
    assert_has(unused, "id=\"claim-idle\"");
}

#[test]
fn a_practice_shows_its_exits_without_scripts() {
    let project = Project::new();
    project.write(
        "content/page.md",
        "```practice\n{id: it, boards: 5x5, start: a1, exits: true}\n```",
    );
    project.run("build").exits(0);
    // Both b3 and c2 have six moves.
    let picture = project.read("output/markdown/pictures/it.1.svg");
    assert_eq!(picture.matches(">6<").count(), 2);
}

#[test]
fn released_templates_still_work_together_and_alone() {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/format-1/templates"
    );
    let all = ["claim", "argument", "construction", "verdicts", "parts"];
    for names in all.chunks(1).chain([&all[..]]) {
        let project = showing(&[
            &format!("board: 4x4, {LOOP}"),
            &format!("board: 4xN, {LOOP}"),
        ]);
        for name in names {
            let template = std::fs::read(format!("{folder}/{name}.html")).unwrap();
            project.write(&format!("templates/{name}.html"), template);
        }
        project.run("build").exits(0);
        let page = project.read("output/html/page.html");
        for words in [
            "Proved",
            "Theorem 2",
            "would share one",
            "href=\"#claim-c1\"",
        ] {
            assert_has(&page, words);
        }
    }
}
