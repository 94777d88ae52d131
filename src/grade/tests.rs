//! Near misses: answers that are right but for one thing.

use super::Verdict::{Correct, Unreadable, Wrong};
use super::*;
use crate::notation::Coords;
use crate::scope::ScopeKeys;
use crate::value::Value;

const OPEN: &str = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const RING: &str = "a1 c2 a3 b1 c3 a2 c1 b3";

fn tour(keys: &str) -> AnswerKey {
    let rules = Rules::of_keys(ScopeKeys::typed(keys), None);
    AnswerKey::Tour(Box::new(rules.unwrap()))
}

fn value(keys: Option<&str>, value: Value) -> AnswerKey {
    let family = matches!(value, Value::Sizes(_)).then_some(crate::scope::Sides::Rows(3));
    AnswerKey::Value(Box::new(Expected {
        points: Points::ONE,
        value,
        subject: notation::values::Subject {
            family,
            scope: keys.map(|keys| ScopeKeys::typed(keys).scope().unwrap()),
            ..Default::default()
        },
        range: "3..".parse().unwrap(),
    }))
}

#[track_caller]
fn marks(question: &AnswerKey, answers: &[(&str, Verdict)]) {
    for &(text, verdict) in answers {
        let [mark] = &question.grade(text)[..] else {
            panic!("{text:?} is not one answer");
        };
        assert_eq!(mark.verdict, verdict, "{text:?}: {:?}", mark.remarks);
        assert_eq!(mark.remarks.is_empty(), verdict == Correct, "{text:?}");
        assert!(verdict != Correct || mark.score == mark.out_of, "{text:?}");
    }
}

#[test]
fn a_tour_must_meet_each_key() {
    for (moves, met, missed, score) in [
        (OPEN, "3x4 start=a1", "3x4 start=a2", 0),
        (OPEN, "3x4 end=a2", "3x4 end=a1", 11),
        (OPEN, "3x4 closed=false", "3x4 closed=true", 11),
        (OPEN, "3x4 clues=5:d2", "3x4 clues=6:d2", 5),
        (OPEN, "3x4 piece=1:2+0:1", "3x4 piece=0:1", 1),
        (OPEN, "3x4", "3x4 symmetry=half-turn", 11),
        (OPEN, "3x4", "3x4 magic=rows", 11),
        (RING, ".../.X./... closed=yes", ".../.X./... closed=no", 7),
        (
            RING,
            ".../.X./... symmetry=half-turn",
            ".../.X./... symmetry=none",
            7,
        ),
        (RING, ".../.X./...", "3x3", 8),
        (OPEN, "3x4 links=a1-c2", "3x4 links=a1-c2,a1-b3", 11),
        (
            "a1 a2 b2 b1",
            "2x2 piece=king pairs=3/7",
            "2x2 piece=king pairs=3",
            3,
        ),
        (
            "a1 a2 b2 b1",
            "2x2 piece=king clues=.,3/1,.",
            "2x2 piece=king clues=.,./.,1",
            0,
        ),
        ("a1 b1", "1x2 piece=king", "1x2 piece=king closed=yes", 1),
    ] {
        marks(&tour(met), &[(moves, Correct)]);
        let mark = &tour(missed).grade(moves)[0];
        assert_eq!((mark.verdict, mark.score), (Wrong, score), "{missed}");
    }
}

#[test]
fn warnsdorffs_rule_is_kept_until_no_move_is_left() {
    let rule = tour("2x3 piece=wazir rule=warnsdorff");
    marks(
        &rule,
        &[("a1 a2 b2 b1 c1 c2", Correct), ("a1 b1 c1 c2 b2 a2", Wrong)],
    );
    let mut rules = Rules::of_keys(ScopeKeys::typed("3x3 rule=warnsdorff start=a1"), None).unwrap();
    rules.marking.allows_stuck = true;
    let stuck = AnswerKey::Tour(Box::new(rules));
    let verdicts =
        [RING, "a1 c2 a3", "c2 a3 b1 c3 a2 c1 b3 a1"].map(|it| stuck.grade(it)[0].verdict);
    assert_eq!(verdicts, [Correct, Wrong, Wrong]);
}

#[test]
fn a_list_that_is_right_by_another_custom_is_not_called_wrong() {
    marks(&tour("3x4 start=a1"), &[(&OPEN[3..], Unreadable)]);
    marks(&tour("3x4 start=a1 end=c1"), &[(&OPEN[3..], Wrong)]);
    let file_first = "(1,1) (3,2) (1,3) (2,1) (4,2) (2,3) (3,1) (4,3) (2,2) (4,1) (3,3) (1,2)";
    marks(&tour("3x4"), &[(file_first, Unreadable)]);
}

#[test]
fn a_path_with_one_fault_is_wrong() {
    marks(
        &tour("3x4"),
        &[
            (&OPEN.replace(" a2", ""), Wrong),
            (&OPEN.replace("c3 a2", "a2 c3"), Wrong),
            (&format!("{OPEN} c1"), Wrong),
            (&format!("{OPEN} a1"), Wrong),
            ("I gave up", Unreadable),
        ],
    );
}

#[test]
fn a_tour_of_another_board_is_wrong() {
    let grid = "1 8 3\n4 11 6\n7 2 9\n10 5 12";
    marks(&tour("4x3"), &[(grid, Correct)]);
    marks(&tour("5x5"), &[(grid, Wrong)]);
    assert_eq!(
        tour("3x4").grade(grid)[0].remarks[0].kind,
        "wrong-board",
        "a grid is not turned to fit"
    );
}

#[test]
fn keys_apply_to_a_board_that_is_inferred() {
    for (start, verdict) in [("a1", Correct), ("a2", Wrong), ("h8", Wrong)] {
        let keys = ScopeKeys {
            start: Some(start.into()),
            ..ScopeKeys::default()
        };
        let question = AnswerKey::Tour(Box::new(Rules::of_keys(keys, None).unwrap()));
        marks(&question, &[(OPEN, verdict)]);
    }
}

#[test]
fn an_inferred_board_has_the_piece_that_was_asked_for() {
    let keys = ScopeKeys {
        piece: Some("king".into()),
        ..ScopeKeys::default()
    };
    let question = AnswerKey::Tour(Box::new(Rules::of_keys(keys, None).unwrap()));
    marks(&question, &[(OPEN, Wrong), ("a1 b2 a2 b1", Correct)]);
}

#[test]
fn pairs_are_read_in_the_order_that_was_asked_for() {
    for (coords, verdict) in [(Coords::RowCol, Correct), (Coords::ColRow, Wrong)] {
        let keys = ScopeKeys::typed("2x2 piece=wazir end=a1");
        let question = AnswerKey::Tour(Box::new(Rules::of_keys(keys, Some(coords)).unwrap()));
        marks(&question, &[("(0,0) (0,1) (1,1) (1,0)", verdict)]);
    }
}

#[test]
fn a_path_fits_a_scope_only_without_a_fault() {
    let fits = |keys| {
        let scope = ScopeKeys::typed(keys).scope().unwrap();
        let squares = OPEN.split(' ').map(|name| name.parse().unwrap());
        let path = Path::new(scope.board().clone(), squares.collect());
        first_fault(&path, &scope, None).map(|fault| fault.is_none())
    };
    assert_eq!(fits("3x4 where=length==12"), Ok(true));
    assert_eq!(fits("3x4 where=length==11"), Ok(false));
    assert_eq!(fits("3x5"), Ok(false));
    assert!(fits("3x4 where=step(13).row==1").is_err());
}

#[test]
fn a_value_is_wrong_by_the_least_difference() {
    let corners = ["a1", "c1"].map(|name| name.parse().unwrap());
    let table = [(4, 16.into()), (7, 104.into())];
    let cases: [(Value, &str, &[&str]); 6] = [
        (Value::Truth(true), "yes", &["no"]),
        (Value::Number(16.into()), "16", &["15", "17"]),
        (
            Value::Decimal("0.979".parse().unwrap()),
            "0.97949",
            &["0.9795", "0.98", "-0.979"],
        ),
        (
            Value::Squares(corners.into()),
            "c1, a1",
            &["a1", "a1, b1, c1", "none"],
        ),
        (
            Value::Table(table.into()),
            "4: 16, 7: 104",
            &["4: 16", "4: 16, 7: 105", "4: 16, 5: 0, 7: 104"],
        ),
        (
            // N = 2 is out of range.
            Value::Sizes("3, 5..".parse().unwrap()),
            "N = 2, 3 or N >= 5",
            &["N >= 3", "N >= 5", "all N except 1, 2, 4, 900"],
        ),
    ];
    for (right, text, misses) in cases {
        let question = value(Some("3x4"), right);
        marks(&question, &[(text, Correct)]);
        for miss in misses {
            marks(&question, &[(miss, Wrong)]);
        }
    }
}

#[test]
fn an_answer_about_other_tours_is_no_answer() {
    marks(
        &value(Some("6x6 closed=true"), Value::Truth(true)),
        &[
            ("There is a closed tour", Correct),
            ("Yes, since an open tour can be mended", Correct),
            ("There is an open tour", Unreadable),
            ("There is an open tour. Closed ones are harder.", Unreadable),
        ],
    );
    marks(
        &value(Some("4x4"), Value::Truth(false)),
        &[
            ("There is no open tour", Correct),
            ("There is no closed tour", Unreadable),
        ],
    );
    marks(
        &value(None, Value::Truth(true)),
        &[
            ("It is", Correct),
            ("Yes, it is closed", Correct),
            ("It is open", Unreadable),
            ("It is closed", Unreadable),
        ],
    );
}

#[test]
fn a_tour_that_is_not_closed_is_still_a_tour() {
    marks(
        &value(Some("4x4"), Value::Truth(false)),
        &[
            ("There is a tour that is not open", Unreadable),
            ("There is an open tour that isn’t closed", Wrong),
            ("There isn't an open tour", Correct),
            ("An open tour is not possible", Correct),
        ],
    );
    marks(
        &value(Some("5x5 closed=true"), Value::Truth(false)),
        &[
            ("There is a tour that is not closed", Unreadable),
            ("There are paths that cannot be closed", Unreadable),
            ("There is one that is not a closed tour", Unreadable),
            ("No, a tour cannot be closed", Correct),
        ],
    );
}

#[test]
fn every_part_must_be_right() {
    let question = AnswerKey::Parts(vec![tour("3x4"), value(None, Value::Number(16.into()))]);
    let (short, swapped) = (OPEN.replace(" a2", ""), OPEN.replace("c3 a2", "a2 c3"));
    for (text, verdict, score) in [
        (format!("Part 1: {OPEN}\nPart 2: 16"), Correct, 2),
        (format!("Part 1: {OPEN}\nPart 2: 17"), Wrong, 1),
        (format!("Part 1: {OPEN}"), Wrong, 1),
        (format!("Part 1: {OPEN}\nPart 2: about 16"), Unreadable, 1),
        (format!("Part 1: {short}\nPart 2: about 16"), Wrong, 0),
        (format!("Part 1: {OPEN}\n\n{short}\nPart 2: 16"), Wrong, 1),
        (format!("Part 1: {swapped}\n\n{OPEN}\nPart 2: 16"), Wrong, 1),
        // The start of the same path, before it, is an earlier stage.
        (format!("Part 1: {short}\n\n{OPEN}\nPart 2: 16"), Correct, 2),
    ] {
        marks(&question, &[(&text, verdict)]);
        assert_eq!(question.grade(&text)[0].score, score, "{text}");
    }
}
