//! Long searches in a record: one list for many claims, shards, and samples of them.

use serde_json::{Value, json};

use crate::project::Project;

const COUNTINGS: [&str; 4] = ["numbered", "directed", "undirected", "distinct"];
const RECORD: &str = "content/recorded.json";
const COUNT: &str = "claims:
  all: {board: 5x5, counting: numbered, count: 1728, slow: true, shards: 4}
  again: {board: 5x5, counting: numbered, count: computed, slow: true}
";
const LIST: &str = "collections:
  paths: {all: {board: 3x7}, counting: distinct, slow: true, shards: 4}
claims:
  all: {board: 3x7, counting: numbered, count: 104, slow: true}
  open: {board: 3x7, holds: not closed, slow: true}
";

fn recorded(yaml: &str) -> (Project, Value) {
    let project = Project::new();
    project.write("content/page.yaml", yaml);
    project.run("record").exits(0).says("Recorded 1 result");
    let record = serde_json::from_str(&project.read(RECORD)).unwrap();
    (project, record)
}

fn edit(project: &Project, record: &Value, change: impl FnOnce(&mut Value)) {
    let mut record = record.clone();
    change(&mut record["results"][0]);
    project.write(RECORD, record.to_string());
}

fn of_claims(project: &Project, flags: &str, code: i32, field: &str) -> Vec<Value> {
    let report = (project.run(&format!("check --json {flags}")).exits(code)).json();
    let claims = report["claims"].as_array().unwrap();
    claims.iter().map(|claim| claim[field].clone()).collect()
}

fn assert_verdicts(project: &Project, flags: &str, code: i32, verdict: &str) {
    assert_eq!(of_claims(project, flags, code, "verdict"), [verdict; 2]);
}

#[test]
fn one_list_gives_the_counts_that_the_engines_give() {
    for scope in [
        "board: 3x8",
        "board: 3x10, closed: true",
        "board: 2x3, piece: king",
        "board: 2x4, piece: king, magic: cols",
        "board: 2x4, piece: king, closed: true, magic: cols",
        "board: 4x6, magic: rows",
        "board: 5x5, rule: warnsdorff",
        "board: 3x10, closed: true, where: \"start in ['b2', 'j1']\"",
        "board: 6x6, closed: true, symmetry: quarter-turn",
    ] {
        let claims = |more: &str| {
            let claim =
                |way| format!("  {way}: {{{scope}, counting: {way}, count: computed{more}}}\n");
            format!("claims:\n{}", COUNTINGS.map(claim).concat())
        };
        let direct = Project::new();
        direct.write("content/page.yaml", claims(""));
        let counts = of_claims(&direct, "", 0, "value");
        assert!(!counts.contains(&Value::Null));
        for way in ["directed", "distinct"] {
            let list = format!("{{all: {{{scope}}}, counting: {way}, slow: true, shards: 3}}");
            let yaml = format!("collections:\n  list: {list}\n{}", claims(", slow: true"));
            let (project, _) = recorded(&yaml);
            assert_eq!(of_claims(&project, "", 0, "value"), counts, "{scope} {way}");
        }
    }
}

#[test]
fn claims_rest_on_the_list_and_see_every_numbering() {
    let (project, record) = recorded(LIST);
    assert_verdicts(&project, "", 0, "recorded");
    assert_verdicts(&project, "--recheck", 0, "proved");
    assert_verdicts(&project, "--recheck --sample 9", 0, "recorded");
    let (loops, _) = recorded(
        "collections:
  loops: {all: {board: 3x10, closed: true}, counting: distinct, slow: true}
claims:
  from: {board: 3x10, closed: true, holds: start != 'e2', slow: true, expect: refuted}
  none: {board: 3x10, closed: true, exists: false, slow: true, expect: refuted}",
    );
    assert_verdicts(&loops, "", 0, "refuted");

    edit(&project, &record, |it| it["answer"]["of"] = 5.into());
    assert_verdicts(&project, "", 3, "undecided");
    (project.run("record --claim all").exits(3)).says("settle `paths` first");
}

#[test]
fn shards_that_are_missing_or_do_not_add_up_decide_nothing() {
    let (project, record) = recorded(COUNT);
    assert_verdicts(&project, "", 0, "recorded");
    assert_verdicts(&project, "--recheck", 0, "proved");
    edit(&project, &record, |it| {
        it["answer"]["total"] = "1729".into()
    });
    assert_verdicts(&project, "", 3, "undecided");
    project.run("check --recheck").exits(1);
    project.run("check --recheck --sample 1").exits(1);
    edit(&project, &record, |it| {
        it["answer"]["shards"] = json!(["1728"]);
    });
    assert_verdicts(&project, "", 3, "undecided");
}

#[test]
fn only_the_same_build_resumes_the_same_shards() {
    let (project, record) = recorded(COUNT);
    let first = record["results"][0]["answer"]["shards"][0]
        .as_str()
        .unwrap();
    // One tour too many shows whether the shard was taken over.
    let marked = (first.parse::<u32>().unwrap() + 1).to_string();
    let interrupt = |key: &str, value: Value| {
        edit(&project, &record, |it| {
            it["question"]["unfinished"] = "true".into();
            it["answer"].as_object_mut().unwrap().remove("total");
            it["answer"]["shards"] = json!([marked]);
            it["answer"][key] = value;
        });
    };
    interrupt("of", 4.into());
    assert_verdicts(&project, "", 3, "undecided");
    let sampled = of_claims(&project, "--recheck --sample 1", 3, "verdict");
    assert_eq!(sampled[0], "undecided");
    project.run("record --claim all").exits(1).says("1,729");
    assert!(!project.read(RECORD).contains("unfinished"));
    for (key, value) in [("of", json!(5)), ("build", json!("another"))] {
        interrupt(key, value);
        project.run("record").exits(0);
        assert_eq!(project.read(RECORD).parse::<Value>().unwrap(), record);
    }
}

#[test]
fn an_interrupted_run_keeps_its_shards_and_the_older_answer() {
    // The search stops in the shard that has such a tour, since this divides by zero there.
    let rule = "1 // (0 if start == 'c3' and end == 'a1' and squares[1].name == 'e4' else 1) == 1";
    let (project, record) = recorded(COUNT);
    let faulty = COUNT.replace("shards: 4", &format!("shards: 64, where: \"{rule}\""));
    project.write("content/page.yaml", faulty);
    assert_ne!(project.run("record").code, 0);
    let after: Value = project.read(RECORD).parse().unwrap();
    let results = after["results"].as_array().unwrap();
    assert!(results.contains(&record["results"][0]));
    assert!(
        results
            .iter()
            .any(|it| it["question"]["unfinished"] == "true")
    );
}

#[test]
fn a_sample_repeats_the_shards_of_its_seed() {
    let (project, record) = recorded(COUNT);
    assert_verdicts(&project, "--recheck --sample 4", 0, "recorded");
    let move_a_tour = |it: &mut Value| {
        let shards = it["answer"]["shards"].as_array().unwrap();
        let from = shards.iter().position(|count| count != "0").unwrap();
        for (part, change) in [((from + 1) % 4, 1), (from, -1)] {
            let shard = &mut it["answer"]["shards"][part];
            let count: i32 = shard.as_str().unwrap().parse().unwrap();
            *shard = (count + change).to_string().into();
        }
    };
    edit(&project, &record, move_a_tour);
    assert_verdicts(&project, "", 0, "recorded");
    (project.run("check --recheck --sample 3").exits(1)).says("/4 the record has");
    let code = |seed| (project.run(&format!("check --recheck --sample 1 --seed {seed}"))).code;
    let codes = Vec::from_iter((0..10).map(code));
    assert!(codes.contains(&0) && codes.contains(&1));
    assert_eq!(codes[..4], Vec::from_iter((0..4).map(code)));

    edit(&project, &record, |it| it["answer"]["build"] = "old".into());
    assert_verdicts(&project, "--recheck --sample 4", 0, "recorded");
    edit(&project, &record, |it| {
        it["answer"]["build"] = "old".into();
        move_a_tour(it);
    });
    assert_verdicts(&project, "--recheck --sample 4", 3, "undecided");
}

#[test]
fn a_sample_of_any_build_finds_a_tour_that_the_list_lacks() {
    let (project, record) = recorded(&LIST.replace("104", "computed"));
    let tours = record["results"][0]["answer"]["total"].as_array().unwrap();
    for (kept, code, verdict) in [(&tours[..], 0, "recorded"), (&tours[1..], 1, "undecided")] {
        edit(&project, &record, |it| {
            it["answer"] = json!({"build": "old", "of": 2, "shards": [[], kept], "total": kept});
        });
        assert_verdicts(&project, "--recheck --sample 2", code, verdict);
        let report = project.run("check --json --recheck --sample 2").json();
        assert_eq!(report["collections"][0]["verdict"], verdict);
    }
}

#[test]
fn a_record_that_a_sample_contradicts_refutes_nothing() {
    let (project, record) = recorded(COUNT);
    edit(&project, &record, |it| {
        it["answer"]["shards"] = json!(["1729", "0", "0", "0"]);
        it["answer"]["total"] = "1729".into();
    });
    assert_verdicts(&project, "--recheck --sample 4", 1, "undecided");
}

#[test]
fn claims_about_one_count_share_its_shards() {
    let lines = Vec::from_iter(COUNT.lines());
    let (project, record) = recorded(&[lines[0], lines[2], lines[1]].join("\n"));
    // No search of its own could give the second claim this number.
    edit(&project, &record, |it| {
        it["question"]["unfinished"] = "true".into();
        it["answer"]["shards"] = json!(["1", "2", "3", "4"]);
    });
    let run = project.run("record").exits(1);
    run.says("recorded   again  The 5×5 board has exactly 10 ");
}

#[test]
fn saved_shards_that_cannot_be_part_of_a_list_are_searched_again() {
    let (project, record) = recorded(LIST);
    edit(&project, &record, |it| {
        it["question"]["unfinished"] = "true".into();
        it["answer"]["shards"] = json!([it["answer"]["total"], it["answer"]["total"]]);
    });
    project.run("record").exits(0);
    assert_eq!(project.read(RECORD).parse::<Value>().unwrap(), record);
}

#[test]
fn a_run_that_stops_short_names_what_is_left() {
    let (project, record) = recorded(COUNT);
    project.write("content/page.yaml", COUNT.replace("5x5", "8x8"));
    edit(&project, &record, |it| {
        it["question"]["board"] = "8x8".into();
        it["question"]["unfinished"] = "true".into();
        it["answer"]["shards"] = json!(["1"]);
    });
    let run = project.run("record --time-limit 0.05s").exits(3);
    run.says("go on from them, with `--claim all`.");
}

#[test]
fn a_collection_with_no_record_is_not_shown_as_empty() {
    let project = Project::new();
    project.write("content/page.yaml", LIST);
    project.write("content/page.md", "# Paths\n\n```gallery\npaths\n```\n");
    project.run("build --latex").exits(3);
    for file in ["html/page.html", "markdown/page.md", "latex/book.tex"] {
        let page = project.read(&format!("output/{file}"));
        assert!(page.contains("Undecided: the search for these"), "{file}");
        assert!(!page.contains("0 in all"), "{file}");
    }
    project.write("content/page.md", "# Paths\n\nSee [one](@paths-1).\n");
    (project.run("check").exits(2)).says("run `tourbook record --claim paths` first");
    project.run("record --claim paths").exits(0);
    project.run("check").exits(0);
}

#[test]
fn shards_are_refused_where_they_mean_nothing() {
    let project = Project::new();
    for (from, to, error) in [
        ("slow: true, shards", "shards", "without `slow: true`"),
        ("shards: 4", "shards: 0", "not a number of shards"),
        ("numbered", "distinct", "`numbered` tours"),
    ] {
        project.write("content/page.yaml", COUNT.replace(from, to));
        project.run("check").exits(2).says(error);
    }
    project.run("check --sample 1").exits(2).says("--recheck");
}
