//! The engine that pages call: natively, and as the module that is committed.

#[path = "../../src/engine/wasm/stamp.rs"]
mod stamp;

use serde_json::{Value, json};

use crate::project::Project;

const MODULE: &[u8] = include_bytes!("../../src/engine/wasm/engine.wasm.gz");
const GRID: &str = "3 6 11 8\n12 9 2 5\n1 4 7 10\n";
const MOVES: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

fn ask(request: Value) -> Value {
    serde_json::from_str(&tourbook::engine_reply(&request.to_string())).unwrap()
}

fn verdict(check: Value) -> Value {
    ask(json!({"check": check}))["marks"][0]["verdict"].take()
}

#[test]
fn the_module_was_built_from_todays_sources() {
    let lines = Vec::from_iter(include_str!("../../src/engine/wasm/sources.txt").lines());
    let name = |line: &&'static str| line.split(' ').next().unwrap();
    let changed = lines.iter().filter(|it| stamp::line(name(it)) != **it);
    let changed = Vec::from_iter(changed.map(name));
    assert!(
        changed.is_empty(),
        "run src/engine/wasm/rebuild: {changed:?} changed"
    );
    assert!(lines.iter().any(|it| name(it) == "src/grade/tours.rs"));
    assert!(!lines.iter().any(|it| name(it).starts_with("src/site")));
}

#[test]
fn comments_tests_and_features_leave_the_module_fresh() {
    let core = "mod a;\nfn b() {\n    c();\n}\n";
    let more = "#[cfg(feature = \"cli\")]\nmod cli;\nmod a;\n\n/// Why.\nfn b() {\n    c();\n}\n\
        #[cfg(test)]\nmod tests {\n    fn d() {\n    }\n}\n";
    assert_eq!(stamp::compiled(more), core);
    assert_eq!(stamp::compiled(&more.replace('\n', "\r\n")), core);
    assert_ne!(stamp::compiled(&format!("{more}fn e() {{}}\n")), core);
}

#[test]
fn the_module_is_small_and_names_no_folder_of_a_machine() {
    assert!(MODULE.len() <= 1_500_000, "{} bytes", MODULE.len());
    const GZIP_HEADER: usize = 10;
    let bytes = miniz_oxide::inflate::decompress_to_vec(&MODULE[GZIP_HEADER..]).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.starts_with("\0asm") && text.contains("src/grade/"));
    for folder in [
        "/home/",
        "/root/",
        "/Users/",
        "/tmp/",
        "/registry/",
        ".cargo",
    ] {
        assert!(!text.contains(folder), "{folder}");
    }
}

#[test]
fn a_text_gets_the_marks_that_the_command_gives() {
    let saved = format!("\u{feff}{}", GRID.replace('\n', "\r\n"));
    let (two, faulty) = (format!("{GRID}\nand\n\n{MOVES}"), GRID.replace("11", "4"));
    for text in [GRID, &saved, &two, &faulty, "no idea", ""] {
        for (flags, scope) in [
            ("", json!({})),
            (
                "--board 3x4 --closed",
                json!({"board": "3x4", "closed": "true"}),
            ),
        ] {
            let project = Project::new();
            let run = project
                .write("a", text)
                .run(&format!("grade a --json {flags}"));
            let mut marks = run.json()["answers"].take();
            for mark in marks.as_array_mut().unwrap() {
                let is_of_file = |key: &str| matches!(key, "file" | "answer" | "same_as");
                mark.as_object_mut()
                    .unwrap()
                    .retain(|key, _| !is_of_file(key));
            }
            let reply = ask(json!({"check": {"text": text, "scope": scope}}));
            assert_eq!(reply["marks"], marks, "{text} {flags}");
        }
    }
}

#[test]
fn a_puzzle_is_marked_by_its_key() {
    let tour = json!({"tour": {"scope": {"board": "3x4", "start": "a1"}}});
    let value = json!({"value": {"kind": "number", "equals": "9862"}});
    assert_eq!(verdict(json!({"key": tour, "moves": MOVES})), "correct");
    assert_eq!(verdict(json!({"key": tour, "moves": "a1 c2"})), "wrong");
    assert_eq!(verdict(json!({"key": value, "text": "9,862"})), "correct");
    let both = json!({"parts": [tour, value]});
    let text = format!("Part 1: {MOVES}\nPart 2: 17");
    let reply = ask(json!({"check": {"key": both, "text": text, "view": {}}}));
    assert_eq!(reply["details"]["score"], "1 of 2 parts");
    assert_eq!(reply["details"]["parts"][0]["picture"]["rows"], 3);
}

#[test]
fn markup_is_never_a_wrong_answer() {
    let page = "<table><tr><td width=3>3</td><td>6</td></tr></table>\na1 b1 c1 d1 a2 b2";
    assert_eq!(
        verdict(json!({"text": page, "scope": {"board": "3x4"}})),
        "unreadable"
    );
}

#[test]
fn searches_find_refute_count_or_stay_undecided() {
    let closed = |board| json!({"board": board, "closed": "true"});
    let found =
        |seed| ask(json!({"solve": {"scope": closed("6x6"), "seed": seed}}))["moves"].take();
    assert_ne!(found(1), found(2));
    assert_eq!(
        verdict(json!({"scope": closed("6x6"), "moves": found(1)})),
        "correct"
    );
    let refuted = ask(json!({"solve": {"scope": closed("5x5")}}));
    assert_eq!(
        refuted["statement"],
        "The 5×5 board has no closed knight's tour."
    );
    assert!(
        refuted["steps"][0]["svg"]
            .as_str()
            .unwrap()
            .starts_with("<svg")
    );
    let counted = ask(json!({"count": {"scope": closed("6x6")}}));
    assert_eq!(counted["counts"][1]["count"], "9,862");
    let late = ask(json!({"count": {"scope": closed("8x8"), "seconds": 0}}));
    assert_eq!(
        (&late["result"], &late["counts"]),
        (&json!("undecided"), &Value::Null)
    );
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    for (request, cause) in [
        (json!("check"), "not a request"),
        (
            json!({"solve": {"scope": {"board": "5x5", "strat": "a1"}}}),
            "did you mean `start`",
        ),
        (
            json!({"solve": {"scope": {"board": "900x900"}}}),
            "past the limit",
        ),
        (
            json!({"draw": {"scope": {"board": "3x3", "holes": "z9"}}}),
            "z9",
        ),
        (json!({"check": {"moves": "a1"}}), "need a `board`"),
        (
            json!({"check": {"text": "a1 b1 c1", "scope": {"board": "3x4"}, "save": "yaml"}}),
            "error",
        ),
    ] {
        let reply = ask(request);
        assert!(
            reply["error"].is_string() && reply.to_string().contains(cause),
            "{reply}"
        );
    }
}

#[test]
fn every_overlay_that_is_offered_can_be_drawn_on_any_path() {
    for moves in ["", "a1", "a1 b1 a1 z9", MOVES] {
        let picture = |view: Value| {
            let check = json!({"scope": {"board": "3x4"}, "moves": moves, "view": view});
            ask(json!({"check": check}))["details"]["picture"].take()
        };
        let offered = picture(json!({}))["offered"].take();
        for overlay in offered.as_array().unwrap() {
            let shown = picture(json!({"overlays": [overlay]}))["overlays"].take();
            assert!(shown.as_array().unwrap().contains(overlay), "{moves}");
        }
        assert_eq!(
            picture(json!({"overlays": ["loop"]}))["overlays"],
            json!([])
        );
    }
}

#[test]
fn saved_files_are_taken_by_a_book_and_by_verify() {
    let project = Project::new();
    let odd = json!({"board": "4x5", "holes": "a1,b2", "piece": "0:1+1:2", "wrap": "cols", "start": "c3"});
    let moves = ask(json!({"solve": {"scope": odd}}))["moves"].take();
    let requests = [
        ("check", json!({"scope": odd, "moves": moves})),
        ("check", json!({"text": GRID})),
        (
            "solve",
            json!({"scope": {"board": "5x5", "closed": "true", "start": "a1"}}),
        ),
        ("solve", json!({"scope": {"board": "3x7", "start": "d2"}})),
    ];
    for (index, (kind, mut request)) in requests.into_iter().enumerate() {
        let mut file = |save: &str| {
            request["save"] = save.into();
            let reply = ask(json!({kind: request}));
            reply["file"]
                .as_str()
                .unwrap_or_else(|| panic!("{reply}"))
                .to_owned()
        };
        project.write(&format!("content/{index}.yaml"), file("yaml"));
        project.write("proof.json", file("certificate"));
        project.run("verify proof.json").exits(0);
        if kind == "check" {
            assert_eq!(verdict(json!({"text": file("text")})), "correct");
        }
        assert!(file("svg").starts_with("<svg") && file("text").ends_with('\n'));
    }
    let report = project.run("check --json").exits(0).json();
    assert_eq!(report["tours"].as_array().unwrap().len(), 2);
    assert_eq!(report["claims"][1]["verdict"], "proved");
}

#[test]
fn a_page_and_the_command_give_one_reason_for_having_no_certificate() {
    let scope = json!({"board": "3x4", "magic": "semi"});
    let reply = ask(json!({"solve": {"scope": scope, "save": "certificate"}}));
    let reason = reply["error"].as_str().unwrap();
    assert!(reason.contains("a rule about the numbering"), "{reason}");
    let project = Project::new();
    let run = project.run("solve 3x4 --magic semi --certificate proof.json");
    assert!(run.err.contains(reason));
}

#[test]
fn the_workbench_lists_no_hidden_tour_and_can_be_left_out() {
    let project = Project::new();
    let book = format!(
        "tours:\n  shown: {{moves: {MOVES}}}\n  secret: {{find: {{board: 5x5}}, hidden: true}}\n"
    );
    project.write("content/a.yaml", &book).run("build").exits(0);
    let tours = project.read("output/html/tourbook/tours.js");
    assert!(tours.contains(MOVES) && !tours.contains("5x5") && !tours.contains("secret"));
    assert!(
        project
            .read("output/html/gallery/shown.html")
            .contains("../workbench.html")
    );
    assert!(
        !project
            .read("output/markdown/index.md")
            .contains("orkbench")
    );

    project.write("content/a.yaml", book + "book: {workbench: false}");
    project.run("build").exits(0);
    for file in [
        "workbench.html",
        "tourbook/engine-module.js",
        "tourbook/tours.js",
    ] {
        assert!(!project.path("output/html").join(file).exists(), "{file}");
    }
    assert!(!project.read("output/html/index.html").contains("orkbench"));
}
