//! The cache, and results that are recorded with a book.

use std::fs;
use std::path::PathBuf;

use crate::project::Project;

const COUNT: &str = "board: 5x6, closed: true, counting: undirected";

/// One question of every kind that a claim can ask.
const QUESTIONS: [&str; 10] = [
    "board: 5x6, closed: true, counting: undirected, count: 8",
    "board: 3xN, counting: numbered, count: {4: 16, 7: 104}",
    "board: 5x5, exists: true",
    "board: 3x6, closed: true, exists: false",
    "board: 3x4, exists: true, proof: search",
    "board: 3x4, start_count: 6",
    "board: 4x4, longest: 15",
    "board: 3xN, exists: true, except: '1, 2, 3, 5, 6'",
    "value: '1 if warnsdorff(\"5x5\").success > 0 else 0', equals: 1",
    "board: 3x4, holds: 'length < warnsdorff(\"5x5\").tours'",
];

fn write_claims(project: &Project, claims: &[&str], more: &str) {
    let line = |(index, claim)| format!("  c{index}: {{{claim}{more}}}\n");
    let lines: String = claims.iter().enumerate().map(line).collect();
    project.write("content/page.yaml", format!("claims:\n{lines}"));
}

fn verdicts(project: &Project, flags: &str, code: i32) -> Vec<String> {
    let report = project
        .run(&format!("check --json {flags}"))
        .exits(code)
        .json();
    let claims = report["claims"].as_array().unwrap().iter();
    Vec::from_iter(claims.map(|claim| claim["verdict"].as_str().unwrap().into()))
}

fn entries(project: &Project) -> Vec<(PathBuf, String)> {
    let files = fs::read_dir(project.cache()).into_iter().flatten();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.sort();
    let read = |path| (PathBuf::clone(&path), fs::read_to_string(path).unwrap());
    paths.into_iter().map(read).collect()
}

/// Changes answers in the cache, and gives them checksums to match.
fn forge(project: &Project, from: &str, to: &str) {
    let mut forged = 0;
    for (path, entry) in entries(project) {
        let body = entry.split_once('\n').unwrap().1;
        forged += body.matches(from).count();
        let body = body.replace(from, to);
        let sum = xxhash_rust::xxh3::xxh3_128(body.as_bytes());
        fs::write(path, format!("{sum:032x}\n{body}")).unwrap();
    }
    assert!(forged > 0, "no {from} in the cache");
}

#[test]
fn a_second_run_needs_no_time_and_gives_the_same_report() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS, "");
    project.write(
        "content/more.yaml",
        "tours: {one: {find: {board: 6x6}}}\n\
         collections: {every: {all: {board: 3x4}, counting: distinct}}\n\
         figures: {starts: {board: 5x5, overlays: [starts]}}",
    );
    let uncached = project.run("check --json --no-cache").exits(0).out;
    assert_eq!(entries(&project), []);
    assert_eq!(project.run("check --json").exits(0).out, uncached);
    // With no time at all, any search would give up.
    let cached = project.run("check --json --time-limit 0s").exits(0);
    assert_eq!(cached.out, uncached);
    project.run("check --time-limit 0s --no-cache").exits(3);
}

#[test]
fn claims_about_one_count_share_it() {
    let project = Project::new();
    let wrong = format!("{COUNT}, count: 9, expect: refuted, time_limit: 0s");
    write_claims(&project, &[QUESTIONS[0], &wrong], "");
    assert_eq!(verdicts(&project, "--no-cache", 0), ["proved", "refuted"]);
}

#[test]
fn a_damaged_entry_is_computed_again() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS[..1], "");
    project.run("check").exits(0);
    let sound = entries(&project);
    for damage in [
        |entry: &str| entry.replace("\"8\"", "\"9\""),
        |_: &str| "\0".into(),
    ] {
        for (path, entry) in &sound {
            fs::write(path, damage(entry)).unwrap();
        }
        assert_ne!(entries(&project), sound);
        project.run("check").exits(0);
        assert_eq!(entries(&project), sound);
    }
}

#[test]
fn a_cached_tour_or_argument_is_checked_again() {
    let project = Project::new();
    let odd = "board: 5x5, closed: true, exists: false";
    write_claims(&project, &[QUESTIONS[2], QUESTIONS[6], odd], "");
    let report = project.run("check --json").exits(0).out;
    let sound = entries(&project);
    forge(&project, "b3", "b2");
    forge(&project, "\"colour\"", "\"degree\"");
    assert_eq!(project.run("check --json").exits(0).out, report);
    assert_eq!(entries(&project), sound);
}

#[test]
fn what_is_undecided_is_not_kept() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS[..1], "");
    project.run("check --time-limit 0s").exits(3);
    assert_eq!(entries(&project), []);
    project.run("check").exits(0);
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let project = Project::new();
    fs::write(project.cache(), "a file, where the folder should be").unwrap();
    write_claims(&project, &QUESTIONS[..1], "");
    assert_eq!(project.run("check").exits(0).err, "");
}

#[test]
fn a_search_is_kept_under_the_values_that_it_used() {
    let project = Project::new();
    let holds = "board: 3x4, holds: 'length == value(\"c0\")'";
    write_claims(&project, &["value: '12', equals: 12", holds], "");
    assert_eq!(verdicts(&project, "", 0), ["proved", "proved"]);
    write_claims(&project, &["value: '13', equals: 13", holds], "");
    assert_eq!(verdicts(&project, "", 1), ["proved", "refuted"]);
}

#[test]
fn every_kind_of_slow_claim_is_recorded_and_rechecked() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS, "");
    project.run("check").exits(0);
    write_claims(&project, &QUESTIONS, ", slow: true");
    assert_eq!(verdicts(&project, "", 3), ["undecided"; 10]);
    project.run("check").says("tourbook record --claim c0");
    project.run("record").exits(0);
    assert_eq!(verdicts(&project, "", 0), ["recorded"; 10]);
    assert_eq!(verdicts(&project, "--recheck", 0), ["proved"; 10]);
    let record = project.read("content/recorded.json");
    project.run("record --threads 1").exits(0);
    assert_eq!(project.read("content/recorded.json"), record);
}

#[test]
fn whatever_rests_on_the_record_says_so() {
    let project = Project::new();
    let claims = [
        &format!("{COUNT}, count: 8, slow: true"),
        &format!("{COUNT}, count: 9, slow: true, expect: refuted"),
        "value: '2 * value(\"c0\")', equals: 16",
        "holds: 'value(\"c1\") + value(\"c2\") == 24'",
        QUESTIONS[0],
    ];
    write_claims(&project, &claims, "");
    project.run("record").exits(0).says("Recorded 1 result");
    assert_eq!(
        verdicts(&project, "", 0),
        ["recorded", "refuted", "recorded", "recorded", "proved"]
    );
    project.write("content/part/recorded.json", "{}");
    project.run("build").exits(0).says("3 recorded");
    for page in ["html/page.html", "markdown/page.md"] {
        let page = project.read(&format!("output/{page}"));
        assert_eq!(page.matches("tourbook check --recheck").count(), 4);
        assert_eq!(page.matches("Computed when the page").count(), 1);
    }
    for file in ["html/recorded.json", "html/part/recorded.json"] {
        assert!(!project.path("output").join(file).exists());
    }
}

#[test]
fn a_recheck_finds_a_wrong_record_whatever_the_claim_says() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS[..1], ", slow: true");
    project.run("record").exits(0);
    let record = project.read("content/recorded.json");
    project.write("content/recorded.json", record.replace("\"8\"", "\"9\""));
    project.run("check").exits(1).says("rests on the recorded");
    let mismatch = "the record has 9, and this run gives 8";
    project.run("check --recheck").exits(1).says(mismatch);
    project.run("record").exits(0).says(mismatch);
    assert_eq!(project.read("content/recorded.json"), record);
}

#[test]
fn a_recorded_tour_is_checked_again() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS[2..3], ", slow: true");
    project.run("record").exits(0);
    let record = project.read("content/recorded.json");
    project.write("content/recorded.json", record.replace("b3", "b2"));
    project.run("check").exits(3).says("fails its check");
    project.run("check --recheck").exits(1);
}

#[test]
fn only_a_complete_run_drops_results() {
    let project = Project::new();
    write_claims(&project, &[QUESTIONS[0], QUESTIONS[6]], ", slow: true");
    project.run("record --claim c1").exits(0);
    assert_eq!(verdicts(&project, "", 3), ["undecided", "recorded"]);
    project.run("record --claim c0").exits(0);
    let both = project.read("content/recorded.json");
    write_claims(&project, &QUESTIONS[..1], ", slow: true");
    project.run("record --time-limit 0s").exits(3);
    project.run("record content/page.yaml").exits(0);
    assert_eq!(project.read("content/recorded.json"), both);
    project.run("record").exits(0);
    assert!(!project.read("content/recorded.json").contains("longest"));
}

#[test]
fn a_search_that_stops_short_keeps_its_old_result() {
    let project = Project::new();
    let table = |counts| format!("board: 3xN, counting: numbered, count: {counts}");
    write_claims(&project, &QUESTIONS[1..2], ", slow: true");
    project.run("record").exits(0);
    let record = project.read("content/recorded.json");
    let hurried = table("{4: 1, 7: 104}, time_limit: 0s");
    write_claims(&project, &[&table("{4: 16}"), &hurried], ", slow: true");
    project.run("record").exits(1);
    assert_eq!(project.read("content/recorded.json"), record);
}

#[test]
fn mistakes_about_the_record_are_refused() {
    let project = Project::new();
    write_claims(&project, &QUESTIONS[..1], "");
    project.run("record --claim c0").exits(2).says("slow: true");
    project
        .run("record --claim c9")
        .exits(2)
        .says("no claim `c9`");
    let entry = |answer| format!(r#"{{"question": {{"ask": "count"}}, "answer": "{answer}"}}"#);
    let twice = format!(
        r#"{{"version": 1, "results": [{}, {}]}}"#,
        entry(1),
        entry(2)
    );
    for (record, error) in [
        ("{\n<<<<<<<", "recorded.json:2"),
        ("", "not a record"),
        (r#"{"version": 2}"#, "newer tourbook"),
        (&twice, "two answers"),
    ] {
        project.write("content/recorded.json", record);
        project.run("check").exits(2).says(error);
        project.run("record").exits(2).says(error);
        assert_eq!(project.read("content/recorded.json"), record);
    }
}

#[test]
fn marks_that_rest_on_a_record_say_so() {
    let project = Project::new();
    let book = "claims:\n  it: {board: 5x5, count: 1728, counting: numbered, slow: true}\npuzzles:\n  ask: {claim: it}\n";
    project
        .write("content/a.yaml", book)
        .write("mine.txt", "1728");
    project.run("record").exits(0);
    project
        .run("grade mine.txt --puzzle ask")
        .exits(0)
        .says("rest on its recorded result");
}
