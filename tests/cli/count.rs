use serde_json::json;

use crate::project::Project;

#[test]
fn counts_come_with_their_scope_and_convention() {
    let run = Project::new().run("count 6x6 --closed").exits(0);
    assert_eq!(
        run.out,
        "Closed knight's tours of the 6×6 board.
  710,064 numbered    (the same only if they are the same sequence of squares)
   19,724 directed    (the same if they differ only in their starting square)
    9,862 undirected  (the same if they differ only in their starting square or direction)
"
    );
}

#[test]
fn json_holds_the_conventions_that_apply() {
    for (arguments, counts) in [
        (
            "5x5",
            json!({"numbered": "1728", "directed": "1728", "undirected": "864"}),
        ),
        ("5x5 --start A1", json!({"numbered": "304"})),
        (
            "6x6 --closed --counting Distinct",
            json!({"distinct": "1245"}),
        ),
        (
            ".../.X./... --not-closed --counting numbered",
            json!({"numbered": "0"}),
        ),
    ] {
        let answer = Project::new()
            .run(&format!("count {arguments} --json"))
            .exits(0)
            .json();
        assert_eq!(answer["result"], "counted");
        assert_eq!(answer["counts"], counts, "{arguments}");
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let out = |threads| {
        let line = format!("count 5x6 --counting distinct --threads {threads}");
        Project::new().run(&line).exits(0).out
    };
    assert_eq!(out(1), out(5));
}

#[test]
fn a_spent_budget_is_undecided_with_no_partial_count() {
    let project = Project::new();
    let answer = project
        .run("count 12x12 --time-limit 50ms --json")
        .exits(3)
        .json();
    assert_eq!(answer["result"], "undecided");
    assert_eq!(answer["counts"], json!({}));
    project
        .run("count 6x6 --memory-limit 1KB")
        .exits(3)
        .says("Undecided")
        .says("--memory-limit");
    project
        .run("count 12x12 --closed --memory-limit 30MB --symmetry half-turn --time-limit 1s")
        .exits(3);
    project.run("count 3x50000 --time-limit 50ms").exits(3);
    project.run("count 100x100").exits(3).says("4,096 squares");
}

#[test]
fn questions_with_no_meaning_are_refused() {
    for (arguments, words) in [
        ("4xN", "in place of N"),
        (
            "5x5 --start a1 --counting undirected",
            "count `numbered` tours",
        ),
        ("4x4 --wrap both --counting distinct", "wraps"),
        ("5x5 --counting undirect", "did you mean `undirected`"),
        ("5x5 --end h8", "h8"),
    ] {
        let run = Project::new().run(&format!("count {arguments}"));
        assert_eq!(run.exits(2).says(words).out, "");
    }
}

#[test]
fn shards_add_up_to_the_whole() {
    for (scope, whole) in [
        ("4x8 --magic rows", 544),
        ("5x5", 1728),
        ("6x6 --magic rows", 352),
        ("8x8 --pairs 49/81", 79_400),
    ] {
        for parts in [1, 3, 7] {
            let count = |part| -> u64 {
                let line = format!("count {scope} --shard {part}/{parts} --json");
                let answer = Project::new().run(&line).exits(0).json();
                answer["counts"]["numbered"]
                    .as_str()
                    .unwrap()
                    .parse()
                    .unwrap()
            };
            let counts: Vec<u64> = (1..=parts).map(count).collect();
            assert_eq!(counts.iter().sum::<u64>(), whole, "{scope} in {parts}");
            assert!(parts == 1 || !counts.contains(&whole), "{scope} in {parts}");
        }
    }
}

#[test]
fn shards_name_their_division() {
    let project = Project::new();
    let json = |flags| project.run(&format!("count 5x5 --json{flags}")).json();
    let division = json(" --shard 1/2")["division"].clone();
    assert_eq!(json(" --shard 2/2")["division"], division);
    assert!(json("")["division"].is_null());
    let run = project.run("count 5x5 --shard 2/2");
    run.says(division.as_str().unwrap());
}

#[test]
fn a_shard_must_exist_and_count_numbered_tours() {
    for flags in ["4/3", "0/3", "2", "1/2 --counting undirected"] {
        Project::new()
            .run(&format!("count 5x5 --shard {flags}"))
            .exits(2);
    }
}

#[test]
fn rules_about_the_numbering_give_the_known_counts() {
    for (scope, counting, count) in [
        ("5x5 --rule warnsdorff", "undirected", "256"),
        ("6x6 --magic rows", "numbered", "352"),
        ("7x7 --magic semi", "numbered", "0"),
        ("6x6 --closed --symmetry half-turn", "undirected", "78"),
        (
            "8x8 --closed --symmetry half-turn --magic semi",
            "numbered",
            "272",
        ),
        ("8x8 --pairs 49/81 --magic semi", "distinct", "15"),
        ("8x8 --pairs 49/81 --magic quadrants", "distinct", "4"),
    ] {
        let line = format!("count {scope} --counting {counting} --json");
        let answer = Project::new().run(&line).exits(0).json();
        assert_eq!(answer["counts"][counting], count, "{scope}");
    }
}
