//! A certificate that says something false is rejected, with the naive enumerator as the judge.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::naive::{Case, small_cases};
use crate::{Budget, Outcome, solve};

fn certificate(case: &Case) -> Option<Value> {
    let json = match solve(&case.scope(), &Budget::default()) {
        Outcome::Found(tour) => Certificate::of_tour(&case.scope(), &tour, &Meter::unlimited())
            .unwrap()
            .json(),
        Outcome::Impossible(reason) => reason.certificate()?,
        Outcome::Undecided(stop) => panic!("{}: {stop}", case.flags()),
    };
    Some(serde_json::from_str(&json).unwrap())
}

/// Knight's boards whose colours are balanced, so that the deeper reasons are needed.
fn hard_cases(random: &mut Rng) -> Vec<Case> {
    let hard = |_| {
        let (rows, cols) = [(3, 6), (3, 7), (3, 8), (4, 5), (5, 5), (3, 5)][random.usize(..6)];
        let mut case = Case::new(rows, cols);
        for colour in [0, 1]
            .repeat(random.usize(..3))
            .into_iter()
            .chain((rows * cols > 24).then_some(0))
        {
            case.holes.extend(
                random.choice(Vec::from_iter(
                    case.cells()
                        .into_iter()
                        .filter(|(row, col)| (row + col) % 2 == colour),
                )),
            );
        }
        case.closed = random.bool().then_some(true);
        case.start = random.choice(case.cells()).filter(|_| random.u8(..3) == 0);
        case
    };
    (0..400).map(hard).collect()
}

fn nearby(case: &Case, random: &mut Rng) -> Case {
    let mut case = case.clone();
    match random.u8(..7) {
        0 => case.closed = [None, Some(true), Some(false)][random.usize(..3)],
        1 => case.start = random.choice(case.cells()).filter(|_| random.bool()),
        2 => case.end = random.choice(case.cells()).filter(|_| random.bool()),
        3 if !case.holes.is_empty() => {
            case.holes.swap_remove(random.usize(..case.holes.len()));
        }
        4 if case.cells().len() <= 12 => {
            case.wrap = [None, Some("cols"), Some("rows")][random.usize(..3)]
        }
        5 if case.cells().len() <= 12 => case.leaps.push((0, random.i32(1..4))),
        _ if case.cells().len() > 1 => case.holes.extend(
            random
                .choice(case.cells())
                .filter(|&cell| ![case.start, case.end].contains(&Some(cell))),
        ),
        _ => {}
    }
    case
}

/// Drops, repeats, swaps or replaces one entry of the tour, the cut or the cases.
fn tamper(certificate: &mut Value, case: &Case, random: &mut Rng) {
    let list = ["/tour", "/no_tour/cut", "/no_tour/cases"]
        .into_iter()
        .find(|path| certificate.pointer(path).is_some());
    let Some(Value::Array(entries)) = list
        .and_then(|path| certificate.pointer_mut(path))
        .filter(|list| list[0] != Value::Null)
    else {
        return;
    };
    let (one, other) = (random.usize(..entries.len()), random.usize(..entries.len()));
    let [a, b] = [(); 2].map(|()| case.name(random.choice(case.cells()).unwrap()));
    match (random.u8(..4), list) {
        (0, _) => drop(entries.remove(one)),
        (1, _) => entries.insert(one, entries[other].clone()),
        (2, _) => entries.swap(one, other),
        (_, Some("/no_tour/cases")) => {
            let choices = [
                json!("clash"),
                json!("apart"),
                json!({"split": [a, null]}),
                json!({"shortage": [a, a, b, null]}),
                json!({"shortage": [a, b]}),
            ];
            entries[one] = random.choice(choices).unwrap();
        }
        _ => entries[one] = json!(a),
    }
}

#[test]
fn a_changed_certificate_is_accepted_only_if_it_is_true() {
    let random = &mut Rng::with_seed(9);
    let cases = small_cases(21, 300)
        .into_iter()
        .map(|(case, _)| case)
        .chain(hard_cases(random));
    let mut lies = BTreeSet::new();
    for case in cases {
        let Some(honest) = certificate(&case) else {
            continue;
        };
        assert!(Certificate::verify(&honest.to_string()).is_ok(), "{honest}");
        let says_tour = honest.get("tour").is_some();
        assert_eq!(says_tour, !case.tours().is_empty(), "{honest}");
        let kind: String = honest["no_tour"]
            .to_string()
            .chars()
            .filter(char::is_ascii_lowercase)
            .take(3)
            .collect();
        for _ in 0..4 {
            let (other, mut changed) = (nearby(&case, random), honest.clone());
            changed["scope"] = other.keys().into_iter().collect();
            if random.bool() {
                tamper(&mut changed, &other, random);
            }
            // The enumerator is slow, and a refusal needs it only until a lie of that kind is seen.
            let is_accepted = Certificate::verify(&changed.to_string()).is_ok();
            if (is_accepted || !lies.contains(&kind)) && says_tour == other.tours().is_empty() {
                assert!(!is_accepted, "{changed}");
                lies.insert(kind.clone());
            }
        }
    }
    assert!(
        lies.len() >= 7,
        "each kind of certificate must be made to lie: {lies:?}"
    );
}

#[test]
fn what_is_not_understood_is_refused() {
    let verdict = |json: Value| match Certificate::verify(&json.to_string()) {
        Ok(certificate) => certificate.statement(),
        Err(Rejection::Wrong(Gap(gap))) => gap,
        Err(Rejection::Unreadable(_)) => "unreadable".into(),
        Err(Rejection::Undecided(stop)) => panic!("{stop}"),
    };
    let four_rows =
        |scope: Value| verdict(json!({"version": 1, "scope": scope, "no_tour": "row-parity"}));
    assert_eq!(
        four_rows(json!({"board": "4xN", "n": "1..", "closed": true})),
        "For every N ≥ 1, the 4×N board has no closed knight's tour."
    );
    assert!(
        four_rows(json!({"board": "4xN", "n": "1..", "closed": true, "piece": "1:2+0:9"}))
            .contains("0:9")
    );
    assert!(
        four_rows(json!({"board": "4xN", "n": "1..", "closed": true, "wrap": "cols"}))
            .contains("leaves out")
    );
    assert_eq!(
        four_rows(json!({"board": "4x5", "closed": true, "colour": "red"})),
        "unreadable"
    );
    assert_eq!(
        four_rows(json!({"board": "4x5", "closed": true, "n": "1.."})),
        "unreadable"
    );
    assert_eq!(
        four_rows(json!({"board": "4xN", "n": "none", "closed": true})),
        "`n` leaves no board"
    );
    assert_eq!(
        verdict(json!({"version": 2, "scope": {"board": "3x3"}, "no_tour": "degree"})),
        "unreadable"
    );
    assert_eq!(
        verdict(json!({"version": 1, "scope": {"board": "5x5"}, "no_tour": {"cases": []}})),
        "a case is left open"
    );
    assert!(
        verdict(json!({"version": 1, "scope": {"board": "5x5"}, "no_tour": {"cases": ["clash"]}}))
            .contains("do not contradict")
    );
}

#[test]
fn a_certificate_fails_on_a_scope_that_differs_by_one_key() {
    let tour = Vec::from_iter("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2".split(' '));
    let verify = |key: &str, value: Value| {
        let scope = json!({"board": "3x4", key: value});
        Certificate::verify(&json!({"version": 1, "scope": scope, "tour": tour}).to_string())
    };
    assert!(verify("start", json!("a1")).is_ok());
    for (key, value) in [
        ("board", json!("3x5")),
        ("holes", json!("a2")),
        ("holes", json!(["a2", "c3"])),
        ("piece", json!("king")),
        ("closed", json!(true)),
        ("start", json!("a2")),
        ("end", json!("a1")),
        ("clues", json!("2: b3")),
        ("symmetry", json!("half-turn")),
        ("magic", json!("rows")),
        ("links", json!(["a1-b3", "a1-c2"])),
        ("where", json!("closed")),
    ] {
        let checked = verify(key, value);
        assert!(matches!(checked, Err(Rejection::Wrong(_))), "{key}");
    }
}

#[test]
fn a_family_is_ruled_out_on_its_short_boards_too() {
    let holds = |n: &str| {
        let scope = json!({"board": "NxN", "n": n, "magic": "rows"});
        let json = json!({"version": 1, "scope": scope, "no_tour": "line-parity"});
        Certificate::verify(&json.to_string()).is_ok()
    };
    assert!(holds("3, 5, ..."));
    assert!(!holds("1, 3, ..."));
    assert!(!holds("3, 5, 8"));
    assert!(!holds("3.."));
}

#[test]
fn a_certificate_is_written_as_it_was_read() {
    for json in [
        r#"{"version":1,"scope":{"board":"1x2","piece":"wazir","start":"a1"},"tour":["a1","b1"]}"#,
        r#"{"version":1,"scope":{"board":"3x6","closed":true},"no_tour":{"cut":["c1","c3"]}}"#,
    ] {
        assert_eq!(Certificate::verify(json).unwrap().json().trim_end(), json);
    }
}
