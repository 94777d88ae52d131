use super::{SMALL, book};
use crate::book::{Assertion, ClaimItem, Method, Recipe};
use crate::proof::Argument;

fn claim(keys: &str) -> ClaimItem {
    let mut book = book(&[("a.yaml", format!("claims:\n  it: {{{keys}}}"))]);
    book.claims.swap_remove("it").unwrap()
}

/// The board and the number of faults of a written tour.
fn written(keys: &str) -> (String, usize) {
    let yaml = format!("boards:\n  ring: .../.X./...\ntours:\n  it: {{{keys}}}");
    match &book(&[("a.yaml", yaml)]).tours["it"].recipe {
        Recipe::Written { path, .. } => (path.board().to_string(), path.faults().len()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_long_count_keeps_every_digit() {
    let digits = "1234567890".repeat(5);
    let item = claim(&format!("board: 9x9, count: {digits}, counting: numbered"));
    assert!(
        matches!(item.assertion, Assertion::Count { count: Some(count), .. } if count.to_string() == digits)
    );
}

#[test]
fn except_flips_the_answer_within_the_range() {
    for (keys, expected) in [
        ("exists: true, except: [1, 2, 4], n: 1..5", "3, 5"),
        ("exists: false, except: [10, 12, ...]", "10, 12, ..."),
        ("exists: False, except: '10, 12, ...', n: 11..14", "12, 14"),
        ("exists: no, start: c1, n: 3..", "none"),
    ] {
        let Assertion::ExistsForEach { with_tour, .. } =
            claim(&format!("board: 4xN, {keys}")).assertion
        else {
            panic!("{keys}");
        };
        assert_eq!(with_tour.to_string(), expected);
    }
}

#[test]
fn a_list_may_be_text_or_brackets() {
    for (list, length) in [("'a1, B3'", 2), ("[a1, b3]", 2), ("none", 0), ("[]", 0)] {
        let item = claim(&format!("board: 4x4, start_squares: {list}"));
        assert!(
            matches!(item.assertion, Assertion::StartSquares { squares, .. } if squares.len() == length)
        );
    }
}

#[test]
fn a_proof_is_a_word_a_map_or_a_list() {
    let proof = |text| claim(&format!("board: 4x4, exists: false, proof: {text}")).proof;
    let cut = Method::Argument(Argument::Cut(vec!["b2".parse().unwrap()]));
    assert_eq!(proof("Row Parity"), [Method::Argument(Argument::RowParity)]);
    assert_eq!(proof("{cut: b2}"), std::slice::from_ref(&cut));
    assert_eq!(proof("[{cut: [b2]}, search]"), [cut, Method::Search]);
}

#[test]
fn a_cited_claim_keeps_its_assertion_apart() {
    let item = claim("cited: true, says: Yes., source: Euler, board: 8x8, exists: true");
    assert!(matches!(item.assertion, Assertion::Cited));
    assert!(matches!(item.quoted, Some(Assertion::Exists { .. })));
}

#[test]
fn a_grid_has_holes_only_where_nothing_says_otherwise() {
    let grid = "grid: [1 4 7, [6, ., 2], 3 8 5]";
    let (ring, full) = ("3×3 board without b2", "3×3 board");
    for (keys, board, faults) in [
        ("", ring, 0),
        ("board: ring", ring, 0),
        ("holes: b2", ring, 0),
        ("broken: true", full, 1),
        ("board: 3x3", full, 1),
        ("holes: a1", "3×3 board without a1", 2),
    ] {
        assert_eq!(written(&format!("{grid}, {keys}")), (board.into(), faults));
    }
}

#[test]
fn a_wrong_move_is_a_fault_and_not_a_mistake() {
    assert_eq!(written("moves: [a1, b1], piece: wazir").1, 0);
    assert_eq!(written("moves: [a1, b1]"), ("1×2 board".into(), 1));
}

#[test]
fn the_board_of_a_search_may_stand_beside_it() {
    let book = book(&[("a.yaml", "tours:\n  it: {board: 6x6, find: {closed: true}}")]);
    let expected = "closed knight's tours of the 6×6 board";
    assert!(
        matches!(&book.tours["it"].recipe, Recipe::Find(scope) if scope.to_string() == expected)
    );
}

#[test]
fn an_origin_finds_keys_and_lines() {
    let yaml = format!("tours:\n  é: 0\n  it:\n    grid: |\n      1 2\n\n      1 2\n  b: {SMALL}");
    let book = book(&[("x/a.yaml", yaml.replace("é: 0", "# é"))]);
    let origin = &book.tours["it"].origin;
    let grid = origin.key("grid");
    let spans = [origin.key("absent").span(), grid.span(), grid.line_span(2)];
    assert_eq!(spans.map(|span| span.line()), [3, 4, 7]);
    assert_eq!(origin.file(), "x/a.yaml");
}
