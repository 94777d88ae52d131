//! Forged certificates. Each meets every condition of the checker but one.

use serde_json::{Value as Json, json};

use super::{Draft, Obstruction, Setting, Side, Theorem};
use crate::board::Square;
use crate::budget::Meter;
use crate::proof::{Argument, Certificate, Gap, Rejection};
use crate::scope::{Rectangles, ScopeKeys};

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
    if let Some((scope, family)) = upright(&scope, &family) {
        let gap = verify(scope, &[family]).unwrap_err();
        assert!(gap.contains(&reason.replace("c1", "a3")), "upright: {gap}");
    }
    let gap = verify(scope, &[family]).unwrap_err();
    assert!(gap.contains(reason), "{gap}");
}

#[track_caller]
fn accepts(scope: Json, family: Json) {
    for (scope, family) in [upright(&scope, &family).unwrap(), (scope, family)] {
        verify(scope, &[family]).unwrap();
    }
}

/// The same forgery reflected in the diagonal, if it is a strip that grows to the right.
fn upright(scope: &Json, family: &Json) -> Option<(Json, Json)> {
    let rows = scope["board"].as_str()?.strip_suffix("xN")?;
    let turn = |text: &Json| match text.as_str().unwrap() {
        "rows" => json!("cols"),
        "cols" => json!("rows"),
        "flat" => json!("flat"),
        name => json!(name.parse::<Square>().unwrap().transposed().to_string()),
    };
    let tour = Json::from_iter(family["tour"].as_array()?.iter().map(turn));
    let mut scope = Some(scope.clone()).filter(|_| rows != "M")?;
    scope["board"] = json!(format!("Nx{rows}"));
    for key in ["wrap", "holes", "start", "end"] {
        scope.get_mut(key).into_iter().for_each(|it| *it = turn(it));
    }
    let size = [&family["size"][1], &family["size"][0]];
    let family = json!({"size": size, "tour": tour, "up": family["right"]});
    Some((scope, family))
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
    let open = || strip([2, 3], "a1 a2 b2 b1 c1 c2", block(1, &[RUNG]));
    let never_closed = |wrap| scope(2, json!({"closed": false, "n": "3..", "wrap": wrap}));
    rejects(never_closed("cols"), open(), "`closed: false`");
    accepts(never_closed("flat"), open());
}

#[test]
fn chains_cover_their_block_once_by_legal_moves() {
    let three = |chain| strip([3, 2], "a1 b1 b2 b3 a3 a2", block(1, &[chain]));
    rejects(scope(3, json!({})), three(RUNG), "do not cover");
    let twice = &[[-1, 0], [0, 0], [0, 1], [0, 2], [0, 1], [-1, 1]];
    rejects(scope(3, json!({})), three(twice), "do not cover");
    let slanting = &[[-1, 0], [0, 0], [0, 1], [0, 2], [-1, 1]];
    rejects(scope(3, json!({})), three(slanting), "not legal");
    let too_high: &[_] = &[[-1, 0], [0, 0], [0, 2], [-1, 1]];
    for chains in [
        &[too_high][..],
        // A square beyond the block, an end inside it, both ends over the seam, and no new square.
        &[&[[-1, 0], [0, 0], [1, 0], [-1, 1]]],
        &[&[[-1, 0], [0, 0], [0, 1], [0, 0]]],
        &[&[[0, 1], [0, 0], [0, 1], [-1, 1]]],
        &[&[[1, 0], [0, 0], [0, 1], [1, 1]]],
        &[RUNG, &[[-2, 0], [-2, 1]]],
    ] {
        let family = strip([2, 2], "a1 b1 b2 a2", block(1, chains));
        rejects(scope(2, json!({"wrap": "cols"})), family, "do not cover");
    }

    // Only a wrap makes a move of the jump from the bottom row to the top.
    let round = &[[-1, 0], [0, 0], [0, 2], [0, 1], [-1, 1]];
    let ring = || scope(3, json!({"wrap": "rows"}));
    rejects(scope(3, json!({})), three(round), "not legal");
    rejects(ring(), three(round), "does not lay");
    rejects(ring(), three(slanting), "not legal");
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
    for inner in [json!([]), block(1, &[RUNG])] {
        let mut misfit = family(by_file_a, by_file_a);
        misfit["inner"] = inner;
        rejects(scope.clone(), misfit, "do not fit");
    }
}

#[test]
fn any_step_may_follow_any_other() {
    let kings = || scope(2, json!({"piece": "king+0:2", "wrap": "cols"}));
    let both = |one: &[[i32; 2]], other: Json| {
        let steps = json!([block(1, &[one])[0], other[0]]);
        strip([2, 2], "a1 b1 b2 a2", steps)
    };
    accepts(kings(), both(RUNG, block(1, &[RUNG])));
    rejects(kings(), both(RUNG, block(0, &[])), "do not fit");
    // The rung replaces the link that the other step would need next.
    let over = block(1, &[&[[-2, 0], [0, 0], [0, 1], [-2, 1]]]);
    rejects(kings(), both(RUNG, over), "does not lay");
    // Both lay one link over the seam, and only the second replaces it.
    let slanting = &[[-1, 0], [0, 0], [0, 1], [1, 1]];
    let level = block(1, &[&[[-1, 1], [0, 0], [0, 1], [1, 1]]]);
    rejects(kings(), both(slanting, level), "growing seam");
}

#[test]
fn each_step_lays_its_ports_again() {
    let once = &[[-1, 0], [0, 0], [1, 0], [0, 1], [1, 1], [-1, 1]];
    let family = strip([2, 2], "a1 b1 b2 a2", block(2, &[once]));
    let changes = json!({"piece": "king+0:2", "n": "2, 4, ..."});
    rejects(scope(2, changes), family, "does not lay");
}

#[test]
fn a_port_that_is_not_laid_must_be_left_from_before() {
    let over: &[_] = &[[-2, 0], [0, 0], [0, 1], [-2, 1]];
    let family = |moves| strip([2, 2], moves, block(1, &[over]));
    let ending = |end| scope(2, json!({"piece": "0:1+0:2", "end": end}));
    accepts(scope(2, json!({"piece": "0:1+0:2"})), family("a1 b1 b2 a2"));
    rejects(ending("b2"), family("b1 a1 a2 b2"), "is not a link");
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
    accepts(rings("cols"), ring.clone());
    rejects(rings("flat"), ring, "do not cover");
}

#[test]
fn every_board_is_in_a_family() {
    rejects(scope(2, json!({"n": "1.."})), ladder(), "leave out N = 1");
    let every = json!({"board": "MxN", "m": "2..", "n": "2..", "piece": "wazir", "closed": true});
    rejects(every, ladder(), "leave out 3×3");
}

#[test]
fn a_board_speaks_for_its_transpose_only_in_a_symmetric_setting() {
    for (keys, is_symmetric) in [
        ("wrap=both holes=a2,b1 start=a1 end=c3", true),
        ("wrap=rows", false),
        ("wrap=cols", false),
        ("start=a1 end=b1", false),
        ("holes=a1,b1", false),
    ] {
        assert_eq!(setting(keys).is_symmetric(), is_symmetric, "{keys}");
    }
    let mut theorem = Theorem::new(setting("start=b1"));
    let sides = [1, 2].map(|first| Side { first, gap: 0 }).into();
    (theorem.add(Draft::NoTours(sides, Argument::Degree), &Meter::unlimited())).unwrap();
    assert!(!theorem.without_tour().contains(2, 1) && theorem.lemma_for(2, 1).is_none());
}

#[test]
fn a_theorem_certifies_only_its_own_tours() {
    let (_, mut family) = upright(&scope(2, json!({})), &ladder()).unwrap();
    family["tour"] = json!(["a2", "a1", "b1", "b2"]);
    let from = |start| json!({"board": "Nx2", "n": "2..", "piece": "wazir", "start": start});
    verify(from("a2"), &[family.clone()]).unwrap();
    rejects(from("r1c1"), family, "moves with N");

    let one = || "1".parse().unwrap();
    let boards = Rectangles::new(ScopeKeys::typed("MxN"), one(), one()).unwrap();
    assert!(Certificate::of_rectangles(&boards, &Theorem::new(setting("holes=a1"))).is_err());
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
        ("zebra", "flat", [3, 5], [0, 1], json!("degree")),
        ("giraffe", "flat", [5, 5], [0, 1], json!({"cut": []})),
        ("knight", "rows", [4, 1], [0, 1], json!("row-parity")),
    ] {
        let board = format!("{}xN", size[0]);
        let n = size[1].to_string();
        let scope = json!({"board": board, "n": n, "piece": piece, "wrap": wrap, "closed": true});
        let family = |gaps| json!({"size": size, "gaps": gaps, "no_tour": argument});
        assert!(verify(scope.clone(), &[family([0, 0])]).is_ok(), "{scope}");
        rejects(scope, family(gaps), "need not share");
    }
}

fn setting(keys: &str) -> Setting {
    Setting::of(&ScopeKeys::typed(&format!("9x9 {keys}")).scope().unwrap())
}

#[test]
fn an_argument_carries_just_as_far_as_its_premises() {
    use Argument::{Colour, Cut, Degree};

    for (keys, argument, sides, carries) in [
        // The hole leaves a1 with one move, and new lines must go in clear of it.
        ("holes=b3", Degree, [(6, 0), (6, 1)], true),
        ("holes=b3", Degree, [(6, 0), (5, 1)], false),
        ("holes=b3", Degree, [(7, 1), (6, 0)], true),
        ("holes=b3", Degree, [(6, 1), (6, 0)], false),
        // Round an odd side, or by a leap that only the wrap lets in, a move keeps its colour.
        (
            "holes=a1 piece=wazir wrap=cols",
            Colour,
            [(2, 0), (2, 2)],
            true,
        ),
        (
            "holes=a1 piece=wazir wrap=cols",
            Colour,
            [(2, 0), (2, 1)],
            false,
        ),
        (
            "holes=a1 piece=wazir wrap=both",
            Colour,
            [(2, 0), (2, 1)],
            false,
        ),
        (
            "holes=a1 piece=wazir wrap=both",
            Colour,
            [(2, 1), (2, 0)],
            false,
        ),
        ("holes=a1 piece=0:1+2:8", Colour, [(2, 0), (2, 2)], true),
        (
            "holes=a1 piece=0:1+2:8 wrap=rows",
            Colour,
            [(2, 0), (2, 2)],
            false,
        ),
        // Two pieces of one colour may be joined later.
        ("piece=ferz", Cut(vec![]), [(1, 1), (3, 0)], true),
        ("piece=ferz holes=b1", Cut(vec![]), [(1, 1), (3, 0)], false),
    ] {
        let setting = setting(&format!("closed=true {keys}"));
        let check = |sides: [(u32, u32); 2]| {
            let sides = sides.map(|(first, gap)| Side { first, gap }).into();
            Obstruction::check(&setting, sides, &argument, &Meter::unlimited()).is_ok()
        };
        assert!(check(sides.map(|(first, _)| (first, 0))), "{keys}");
        assert_eq!(check(sides), carries, "{keys}: {sides:?}");
    }
}

#[test]
fn only_a_board_that_is_all_holes_needs_no_argument() {
    for (keys, size) in [
        ("", None),
        ("holes=a1", Some((1, 1))),
        ("holes=a1,b1", Some((1, 2))),
        ("holes=b1", None),
        ("holes=a1 start=b1", None),
    ] {
        let theorem = Theorem::new(setting(keys));
        assert_eq!(theorem.without_tour().least(), size, "{keys}");
    }
}
