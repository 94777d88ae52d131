//! Forged certificates. Each meets every condition of the checker but one.

use serde_json::{Value as Json, json};

use crate::proof::{Certificate, Gap, Rejection};

fn verify(scope: Json, families: &[Json]) -> Result<String, String> {
    let text = json!({"version": 1, "scope": scope, "families": families}).to_string();
    match Certificate::verify(&text) {
        Ok(certificate) => Ok(certificate.statement()),
        Err(Rejection::Wrong(Gap(gap))) => Err(gap),
        Err(other) => panic!("{other:?}"),
    }
}

#[track_caller]
fn rejects(scope: Json, family: Json, reason: &str) {
    let gap = verify(scope, &[family]).unwrap_err();
    assert!(gap.contains(reason), "{gap}");
}

fn block(length: u32, chains: &[&[[i32; 2]]]) -> Json {
    json!([{"length": length, "chains": chains}])
}

fn strip(size: [u32; 2], moves: &str, right: Json) -> Json {
    json!({"size": size, "tour": Vec::from_iter(moves.split(' ')), "right": right})
}

/// A wazir's loops on so many rows, with some keys changed.
fn scope(rows: u32, changes: Json) -> Json {
    let mut scope =
        json!({"board": format!("{rows}xN"), "n": "2..", "piece": "wazir", "closed": true});
    for (key, value) in changes.as_object().unwrap() {
        scope[key] = value.clone();
    }
    scope
}

const RUNG: &[[i32; 2]] = &[[-1, 0], [0, 0], [0, 1], [-1, 1]];

fn ladder() -> Json {
    strip([2, 2], "a1 b1 b2 a2", block(1, &[RUNG]))
}

#[test]
fn a_sound_certificate_is_confirmed() {
    assert_eq!(
        verify(scope(2, json!({})), &[ladder()]).unwrap(),
        "For every N ≥ 2, the 2×N board has a closed wazir's tour."
    );
}

#[test]
fn the_base_is_a_tour_of_the_scope_and_holds_its_squares() {
    rejects(
        scope(2, json!({"start": "b1"})),
        ladder(),
        "not a tour of the scope",
    );
    rejects(
        scope(2, json!({"n": "3..", "start": "c1"})),
        ladder(),
        "c1 is off",
    );
    rejects(
        scope(2, json!({"n": "3..", "holes": "c1"})),
        ladder(),
        "c1 is off",
    );
    let open = strip([2, 1], "a1 a2", block(1, &[RUNG]));
    rejects(scope(2, json!({})), open, "not a tour of the scope");
}

#[test]
fn a_key_that_growth_would_lose_is_refused() {
    let open = strip([2, 1], "a1 a2", block(1, &[RUNG]));
    rejects(scope(2, json!({"closed": false})), open, "`closed: false`");
    rejects(scope(2, json!({"clues": "3: b2"})), ladder(), "a rule");
}

#[test]
fn chains_cover_their_block_once_by_legal_moves() {
    let three = |chain| strip([3, 2], "a1 b1 b2 b3 a3 a2", block(1, &[chain]));
    rejects(scope(3, json!({})), three(RUNG), "do not cover");
    let twice = &[[-1, 0], [0, 0], [0, 1], [0, 2], [0, 1], [-1, 1]];
    rejects(scope(3, json!({})), three(twice), "do not cover");
    let slanting = &[[-1, 0], [0, 0], [0, 1], [0, 2], [-1, 1]];
    rejects(scope(3, json!({})), three(slanting), "not legal");
}

#[test]
fn each_port_is_a_link() {
    let lacking = strip([2, 2], "b1 a2 b2 a1", block(1, &[RUNG]));
    rejects(scope(2, json!({"piece": "king"})), lacking, "is not a link");
    // The closing move is no port when the end is given.
    let ends = json!({"start": "b1", "end": "b2"});
    let closing = strip([2, 2], "b1 a1 a2 b2", block(1, &[RUNG]));
    rejects(scope(2, ends), closing, "is not a link");
}

#[test]
fn no_link_is_a_port_twice_in_a_step() {
    let over = &[[-1, 0], [1, 0], [1, 1], [-1, 1]];
    let family = strip([2, 2], "a1 b1 b2 a2", block(2, &[RUNG, over]));
    let changes = json!({"piece": "0:1+0:2", "n": "2, 4, ..."});
    rejects(scope(2, changes), family, "a port twice");
}

#[test]
fn the_two_directions_keep_to_their_own_links() {
    let even = "2, 4, ...";
    let scope =
        json!({"board": "MxN", "m": even, "n": even, "piece": "king+0:2+1:3", "closed": true});
    let family = |right, inner| {
        let mut family = strip([2, 2], "a1 b1 b2 a2", block(2, &[right]));
        family["up"] = block(2, &[&[[-2, 1], [0, 1], [1, 1], [1, 0], [0, 0], [-1, 1]]]);
        family["inner"] = block(2, &[inner]);
        family
    };
    let by_file_a: &[_] = &[[-2, 0], [0, 0], [0, 1], [1, 1], [1, 0], [-2, 1]];
    let by_file_b: &[_] = &[[-1, 0], [0, 0], [1, 0], [1, 1], [0, 1], [-1, 1]];
    let by_a_rank: &[_] = &[[-2, 0], [0, 0], [1, 0], [1, 1], [0, 1], [-1, 0]];
    assert!(verify(scope.clone(), &[family(by_file_a, by_file_a)]).is_ok());
    rejects(scope.clone(), family(by_file_b, by_file_a), "a port twice");
    rejects(scope.clone(), family(by_file_a, by_file_b), "a port twice");
    rejects(scope.clone(), family(by_file_a, by_a_rank), "is not a link");
    let mut hollow = family(by_file_a, by_file_a);
    hollow["inner"] = json!([]);
    rejects(scope, hollow, "do not fit");
}

#[test]
fn each_step_lays_its_ports_again() {
    let once = &[[-1, 0], [0, 0], [1, 0], [0, 1], [1, 1], [-1, 1]];
    let family = strip([2, 2], "a1 b1 b2 a2", block(2, &[once]));
    let changes = json!({"piece": "king+0:2", "n": "2, 4, ..."});
    rejects(scope(2, changes), family, "does not lay");
}

#[test]
fn a_growing_side_is_not_read_modulo_its_length() {
    let round = &[[-2, 0], [0, 0], [0, 1], [-2, 1]];
    let family = strip([2, 3], "a1 a2 b2 b1 c1 c2", block(1, &[round]));
    let changes = json!({"wrap": "cols", "n": "3..", "closed": "either"});
    rejects(scope(2, changes), family, "not legal");
}

#[test]
fn every_link_over_a_growing_seam_is_a_port() {
    let flat = &[
        [-1, 0],
        [0, 0],
        [1, 0],
        [1, 1],
        [1, 2],
        [0, 2],
        [0, 1],
        [-1, 1],
    ];
    let cylinders = scope(3, json!({"wrap": "cols", "n": "3, 5, ..."}));
    for moves in ["c3 a3 a2 a1 b1 c1 c2 b2 b3", "a3 a2 a1 b1 c1 c2 b2 b3 c3"] {
        let family = strip([3, 3], moves, block(2, &[flat]));
        rejects(cylinders.clone(), family, "growing seam");
    }
    let ring = strip([1, 3], "a1 b1 c1", block(1, &[&[[-1, 0], [0, 0], [1, 0]]]));
    let rings = |wrap| scope(1, json!({"wrap": wrap, "n": "3..", "closed": "either"}));
    assert!(verify(rings("cols"), std::slice::from_ref(&ring)).is_ok());
    rejects(rings("flat"), ring, "do not cover");
}

#[test]
fn every_board_is_in_a_family() {
    rejects(scope(2, json!({"n": "1.."})), ladder(), "leave out N = 1");
    let every = json!({"board": "MxN", "m": "2..", "n": "2..", "piece": "wazir", "closed": true});
    rejects(every, ladder(), "leave out 3×3");
}

#[test]
fn an_argument_must_carry_to_the_larger_boards() {
    for (piece, wrap, size, gaps, argument) in [
        ("knight", "flat", [5, 5], [0, 1], json!("colour")),
        ("1:2+2:8", "flat", [5, 5], [0, 2], json!("colour")),
        ("knight", "cols", [4, 6], [0, 1], json!("row-parity")),
        ("knight", "flat", [4, 6], [2, 0], json!("row-parity")),
        ("1:2+0:9", "flat", [4, 5], [0, 1], json!("row-parity")),
        ("knight", "cols", [2, 4], [0, 1], json!({"cut": []})),
        ("knight", "flat", [3, 3], [0, 1], json!({"cut": []})),
        ("camel", "cols", [6, 6], [0, 1], json!({"cut": []})),
        ("knight", "flat", [3, 3], [0, 1], json!("degree")),
        ("knight", "cols", [2, 4], [0, 1], json!("degree")),
    ] {
        let board = format!("{}xN", size[0]);
        let n = size[1].to_string();
        let scope = json!({"board": board, "n": n, "piece": piece, "wrap": wrap, "closed": true});
        let family = |gaps| json!({"size": size, "gaps": gaps, "no_tour": argument});
        assert!(verify(scope.clone(), &[family([0, 0])]).is_ok(), "{scope}");
        rejects(scope, family(gaps), "need not share");
    }
}
