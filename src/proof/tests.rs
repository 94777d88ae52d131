//! Near misses: scopes that have a tour, though an argument all but applies to them.

use super::*;
use crate::scope::{Closed, ScopeKeys};
use crate::tour::Tour;

/// Scope keys and a tour. Each square that the tour leaves out is a hole.
const TOURS: [(&str, &str); 27] = [
    // As few moves as a tour can do with.
    ("1x1", "a1"),
    ("1x2 piece=wazir", "a1 b1"),
    ("1x3 piece=wazir", "a1 b1 c1"),
    ("2x2 piece=wazir", "a1 a2 b2 b1"),
    ("3x3", "a1 c2 a3 b1 c3 a2 c1 b3"),
    // Colours that are equal, that differ by one either way, and that need not alternate.
    ("2x3 piece=wazir", "a1 a2 b2 b1 c1 c2"),
    ("3x3 piece=wazir", "b2 b1 a1 a2 a3 b3 c3 c2 c1"),
    ("2x3 piece=wazir", "b1 a1 a2 b2 c2"),
    ("1x3 piece=wazir wrap=cols", "a1 b1 c1"),
    ("2x3 piece=king", "a1 b2 c1 c2 b1 a2"),
    // Row parity: an open tour crosses once.
    ("4x1 piece=wazir", "a1 a2 a3 a4"),
    ("4x3", "a4 b2 c4 a3 b1 c3 a2 b4 c2 a1 b3 c1"),
    ("4x4", "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2"),
    // Outer squares that are joined, are too few, or have one colour.
    ("4x2 piece=wazir", "a1 a2 a3 a4 b4 b3 b2 b1"),
    ("4x3", "a1 c2 a3 b1 c3 a2 c1 b3"),
    ("4x4", "a1 b3 d4 c2"),
    ("4x4", "d1 c3 a4 b2"),
    // Rows and columns that are crossed at different steps, or by one central move.
    ("4x4", "a1 b3 c1 a2 b4 d3 b2 a4"),
    ("4x4 piece=ferz", "a1 b2 c3 d4"),
    // Line parity: a single line, an even side, holes, and moves that keep their colour.
    ("1x1 magic=full", "a1"),
    ("1x3 piece=wazir magic=rows", "a1 b1 c1"),
    ("3x1 piece=wazir magic=cols", "a1 a2 a3"),
    ("2x2 piece=wazir magic=rows", "a1 a2 b2 b1"),
    ("2x2 piece=wazir magic=cols", "a1 b1 b2 a2"),
    ("3x3 piece=wazir magic=rows", "a1 a2 b2 b1"),
    ("3x3 piece=wazir magic=cols", "a1 b1 b2 a2"),
    (
        "3x3 piece=king wrap=both magic=full",
        "b3 c1 a2 a1 b2 c3 c2 a3 b1",
    ),
];

pub fn scope(keys: &str) -> Scope {
    ScopeKeys::typed(keys).scope().unwrap()
}

pub fn squares(names: &str) -> Vec<Square> {
    let names = names.split_whitespace();
    names.map(|name| name.parse().unwrap()).collect()
}

/// Each of [`TOURS`] in each scope that gives some of its start, its end and its closure.
pub fn scopes_with_a_tour() -> Vec<(Scope, Tour)> {
    let mut scopes = Vec::new();
    for (keys, moves) in TOURS {
        let (mut scope, visited) = (scope(keys), squares(moves));
        let holes = scope.board.squares().filter(|at| !visited.contains(at));
        scope.board = scope.board.clone().with_holes(holes).unwrap();
        let tour = Tour::new(scope.board.clone(), visited).unwrap();
        let closure = [Closed::No, Closed::Yes][usize::from(tour.is_closed())];
        for closed in [Closed::Either, closure] {
            for start in [None, Some(tour.start())] {
                for end in [None, Some(tour.end())] {
                    (scope.closed, scope.start, scope.end) = (closed, start, end);
                    assert!(scope.admits(&tour), "{keys}: {moves}");
                    scopes.push((scope.clone(), tour.clone()));
                }
            }
        }
    }
    scopes
}

#[test]
fn no_named_argument_rules_out_a_tour() {
    use Argument::*;

    for (scope, _) in scopes_with_a_tour() {
        for argument in [Degree, Ends, Colour, RowParity, LineParity] {
            assert!(
                argument.check(&scope, &Meter::unlimited()).is_err(),
                "{argument}: {scope}"
            );
        }
    }
}

#[test]
fn a_tour_of_another_board_is_not_admitted() {
    let tour = Tour::new(scope("1x1").board, squares("a1")).unwrap();
    assert!(!scope("3x3").admits(&tour));
}

#[test]
fn no_cut_rules_out_a_tour() {
    for (scope, tour) in scopes_with_a_tour() {
        let steps = tour.squares();
        // Every other step leaves the most pieces. A square that is named twice counts once.
        let cuts = [
            vec![],
            vec![tour.start(), tour.start()],
            vec![tour.end()],
            steps.iter().step_by(2).copied().collect(),
            steps.iter().skip(1).step_by(2).copied().collect(),
        ];
        for cut in cuts.map(Argument::Cut) {
            assert!(
                cut.check(&scope, &Meter::unlimited()).is_err(),
                "{cut:?}: {scope}"
            );
        }
    }
}

#[test]
fn each_argument_holds_just_past_its_near_miss() {
    use Argument::*;

    let cut = |names| Cut(squares(names));
    for (argument, keys) in [
        (Degree, "1x2"),
        (Degree, "1x2 piece=wazir closed=true"),
        (Degree, "1x3 piece=wazir start=b1"),
        (Degree, "2x3 piece=wazir holes=a2,c2"),
        (Ends, "1x2 piece=wazir start=a1 end=a1"),
        (Ends, "1x2 piece=wazir start=a1 end=b1 closed=true"),
        (Ends, "1x3 piece=king wrap=cols start=a1 end=c1 closed=no"),
        (Colour, "3x3 holes=b1"),
        (Colour, "3x3 closed=true"),
        (Colour, "3x3 end=b1"),
        (Colour, "3x3 holes=a1,b2 start=c1"),
        (Colour, "3x4 start=a1 end=c1"),
        (Colour, "2x3 piece=ferz holes=b1,a2,c2 closed=true"),
        (RowParity, "4x3 closed=true"),
        (RowParity, "3x4 end=b1"),
        (RowParity, "4x2"),
        (RowParity, "4x4"),
        (LineParity, "3x1 magic=rows"),
        (LineParity, "1x3 magic=cols"),
        (cut(""), "3x3"),
        (cut("b1"), "1x3 piece=wazir closed=true"),
        (cut("b1"), "1x3 piece=wazir end=b1"),
        (cut("a1 b2"), "2x2 piece=wazir start=a1 end=b2"),
    ] {
        let checked = argument.check(&scope(keys), &Meter::unlimited());
        assert!(checked.is_ok(), "{argument} on {keys}: {checked:?}");
    }
}

/// A proof with a false premise is flawed, even where there is no tour.
#[test]
fn a_false_premise_is_named() {
    use Argument::*;

    for (argument, keys, premise) in [
        (Colour, "3x3 piece=king closed=true", "keeps its colour"),
        (RowParity, "3x3 closed=true", "four rows or four columns"),
        (LineParity, "3x3 piece=ferz magic=rows", "chessboard colour"),
        (Cut(squares("b2")), "3x3 holes=b2", "b2 is not a square"),
    ] {
        let Gap(gap) = argument
            .check(&scope(keys), &Meter::unlimited())
            .unwrap_err()
            .gap()
            .unwrap();
        assert!(gap.contains(premise), "{keys}: {gap}");
    }
}
