//! Input past a limit, and long input that a careless reader would never finish.

use std::fs::File;

use crate::project::Project;

const PUZZLES: &str = "\
claims: {c: {board: 4xN, n: 1..4, exists: false, except: 3}}
puzzles: {p: {claim: c}}";

#[test]
fn a_file_that_is_too_large_is_refused_by_its_size() {
    for (name, megabytes, line) in [
        ("content/b.md", 16, "check"),
        ("content/b.yaml", 16, "check"),
        ("content/recorded.json", 512, "check"),
        ("templates/page.html", 16, "build"),
        ("answer", 512, "grade answer"),
        ("answer", 512, "draw answer -o a.svg"),
        ("certificate", 512, "verify certificate"),
    ] {
        let project = Project::new();
        project.write("content/a.md", "# A").write(name, "");
        let file = File::create(project.path(name)).unwrap();
        file.set_len(megabytes * 1_000_000 + 1).unwrap();
        project.run(line).exits(2).says(
            &format!("{name} is past the limit of {megabytes} MB")
                .replace("certificate is", "certificate: it is"),
        );
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let project = Project::new();
    let keys = (0..1100).map(|number| format!("key{number}: 1\n"));
    let run = project
        .write("content/a.yaml", String::from_iter(keys))
        .run("check");
    assert_eq!(run.err.matches("error: ").count(), 100);
    run.exits(2).says("... and 1,000 more errors");
}

#[test]
fn a_long_run_of_joined_numbers_is_read_once() {
    for joint in ["1-", "1:", "1/"] {
        let project = Project::new();
        project.write("a", joint.repeat(200_000));
        assert_ne!(project.run("grade a --board 8x8").code, 0);
    }
}

#[test]
fn each_of_many_grids_is_read_by_itself() {
    let project = Project::new();
    project.write("a", "1 2\n3 4\n\n".repeat(20_000));
    project.run("grade a").exits(2);
}

#[test]
fn a_set_of_many_large_terms_is_built_once() {
    let project = Project::new();
    let terms = "999999; 999990..;".repeat(20_000);
    let claim =
        format!("{{board: 4xN, exists: true, except: '{terms}', cited: true, says: a, source: b}}");
    project.write("content/a.yaml", format!("claims: {{c: {claim}}}"));
    project.run("check").exits(0).says("from 1 to 999989");
}

#[test]
fn a_huge_value_gets_a_short_message() {
    let project = Project::new();
    project.write("content/a.yaml", PUZZLES);
    for (answer, limit) in [
        ("9".repeat(100_000), "limit of 1,000,000 on N"),
        (";".repeat(3_000_002), "limit of 3,000,000 words and signs"),
    ] {
        let run = project.write("a", answer).run("grade a --puzzle p");
        assert!(run.exits(2).says(limit).out.len() < 1000);
    }
}

#[cfg(unix)]
#[test]
fn links_that_multiply_folders_are_refused() {
    let project = Project::new();
    project.write("content/a.md", "# A");
    for level in 0..30 {
        project.write(&format!("content/{level}/file"), "");
    }
    for (level, name) in (1..30).flat_map(|level| [(level, "left"), (level, "right")]) {
        let link = project.path(&format!("content/{level}/{name}"));
        std::os::unix::fs::symlink(format!("../{}", level - 1), link).unwrap();
    }
    project
        .run("check")
        .exits(2)
        .says("limit of 100 on links to folders");
}

#[test]
fn a_page_is_limited_in_nesting_and_in_signs() {
    let project = Project::new();
    for (page, limit) in [
        (">".repeat(65) + " x", "limit of 64 on nesting"),
        ("- ".repeat(10_000) + "x", "limit of 64 on nesting"),
        ("[".repeat(1_000_001), "limit of 1,000,000 lines and signs"),
    ] {
        let run = project.write("content/a.md", page).run("build");
        assert!(run.exits(2).says("a.md:1").says(limit).err.len() < 2000);
    }
    let deepest = ">".repeat(63) + " x\n\n" + &"```\ncode\n```\n".repeat(100);
    project.write("content/a.md", deepest).run("build").exits(0);
}

#[test]
fn a_template_is_limited_in_its_tags_and_in_what_it_writes() {
    let project = Project::new();
    project.write("content/a.md", "# A");
    let text = "x".repeat(10_000);
    for (template, limit) in [
        (format!("{{{{ 1{} }}}}", "+1".repeat(200_000)), "4 KB"),
        (
            format!("{{% for a in range(99999) %}}{text}{{% endfor %}}"),
            "128 MB",
        ),
    ] {
        let run = project.write("templates/head.html", template).run("build");
        run.exits(2).says(&format!("limit of {limit}"));
    }
}

#[test]
fn a_workbook_is_refused_by_its_unpacked_size() {
    let mut workbook = include_bytes!("../fixtures/grid.xlsx").to_vec();
    let entry = workbook.windows(4).rposition(|it| it == b"PK\x01\x02");
    let size = entry.unwrap() + 24;
    workbook[size..size + 4].copy_from_slice(&600_000_000u32.to_le_bytes());
    let project = Project::new();
    let run = project.write("a.xlsx", workbook).run("grade a.xlsx");
    run.exits(2).says("limit of 512 MB");
}

#[test]
fn the_largest_board_is_not_laid_out_past_a_limit() {
    let project = Project::new();
    project.write(
        "content/a.yaml",
        "claims: {c: {board: 5000x5000, start_count: 5}}",
    );
    project
        .run("check --memory-limit 300MB")
        .exits(3)
        .says("memory limit");
    let cases = r#"{"version":1,"scope":{"board":"5000x5000"},"no_tour":{"cases":["clash"]}}"#;
    project
        .write("a.json", cases)
        .run("verify a.json")
        .exits(1)
        .says("limit of 50 million");
}
