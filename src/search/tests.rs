//! The planners against the naive enumerator.

#[path = "../../tests/naive/mod.rs"]
pub(super) mod naive;

use super::*;
use crate::budget::Budget;
use crate::scope::ScopeKeys;
use naive::{Case, Cell};

fn meter(threads: usize) -> Meter {
    Budget::default().with_threads(threads).start()
}

fn typed(text: &str) -> Scope {
    ScopeKeys::typed(text).scope().unwrap()
}

fn names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|at| at.to_string()).collect()
}

fn assert_planners_agree(case: &Case, tours: &[Vec<Cell>]) {
    let (scope, meter) = (case.scope(), meter(1));
    let label = format!("{} {{{}}}", case.flags(), case.yaml());

    let found = find(&scope, &meter).expect(&label);
    assert_eq!(found.is_some(), !tours.is_empty(), "{label}");

    let conventions = case.conventions().iter();
    let expected = conventions
        .clone()
        .map(|name| case.count(tours, name).into());
    let conventions: Vec<Counting> = conventions.map(|name| name.parse().unwrap()).collect();
    let counts = count(&scope, &conventions, &meter);
    assert_eq!(counts, Ok(expected.collect()), "{label}");

    let starts = BTreeSet::from_iter(names(start_squares(&scope, &meter).expect(&label)));
    assert_eq!(starts, case.start_squares(tours), "{label}");

    let path = longest(&scope, &meter).expect(&label);
    assert_eq!(path.squares().len(), case.longest(), "{label}");
}

#[test]
fn planners_agree_with_the_naive_enumerator() {
    for (case, tours) in naive::small_cases(1, 600) {
        assert_planners_agree(&case, &tours);
    }
}

#[test]
#[ignore = "slow"]
fn planners_agree_with_the_naive_enumerator_at_length() {
    for (case, tours) in naive::small_cases(2, 20_000) {
        assert_planners_agree(&case, &tours);
    }
}

#[test]
fn tiny_boards_agree_for_every_choice_of_keys() {
    for (rows, cols) in [(1, 1), (1, 2), (3, 1), (1, 4), (2, 2), (2, 3)] {
        for leaps in [vec![(1, 2)], vec![(0, 1)], vec![(0, 1), (1, 1), (0, 2)]] {
            let mut case = Case::new(rows, cols);
            case.leaps = leaps;
            let ends: Vec<_> = case.cells().into_iter().map(Some).chain([None]).collect();
            for closed in [None, Some(true), Some(false)] {
                for (&start, &end) in ends.iter().flat_map(|a| ends.iter().map(move |b| (a, b))) {
                    for wrap in [None, Some("both")] {
                        (case.closed, case.start, case.end, case.wrap) = (closed, start, end, wrap);
                        assert_planners_agree(&case, &case.tours());
                    }
                }
            }
        }
    }
}

/// A ladder of n rungs has n² - n + 2 undirected tours, and n from a given corner.
#[test]
fn wide_bitboards_count_the_tours_of_a_ladder() {
    for cols in [32u64, 33, 64, 65] {
        let scope = typed(&format!("2x{cols} piece=wazir"));
        let counts = count(&scope, &[Counting::Undirected], &meter(2));
        assert_eq!(counts, Ok(vec![(cols * cols - cols + 2).into()]), "{cols}");
    }
    let counts = count(
        &typed("2x300 piece=wazir start=a1"),
        &[Counting::Numbered],
        &meter(2),
    );
    assert_eq!(counts, Ok(vec![300.into()]));
}

#[track_caller]
fn assert_found_at_once(text: &str, work: u64) {
    let found = find(&typed(text), &meter(1).glance(work));
    assert_eq!(found.map(|tour| tour.is_some()), Ok(true), "{text}");
}

#[test]
fn the_chessboard_is_toured_at_once_whatever_the_ends() {
    let squares: Vec<Square> = typed("8x8").board().squares().collect();
    for &start in &squares {
        for closed in ["true", "false", "either"] {
            assert_found_at_once(&format!("8x8 start={start} closed={closed}"), 200_000);
        }
        for end in squares
            .iter()
            .filter(|end| end.is_dark() != start.is_dark())
        {
            assert_found_at_once(&format!("8x8 start={start} end={end}"), 200_000);
        }
    }
}

#[test]
fn strips_and_large_boards_are_toured_at_once() {
    let strips = (7..=40).flat_map(|n| [format!("3x{n}"), format!("4x{n}"), format!("{n}x4")]);
    let closed = (5..=20).map(|half| format!("3x{} closed=true", 2 * half));
    let large = [
        "12x12",
        "30x30 start=a1 end=b1",
        "31x31",
        "50x50 closed=true",
        "64x64 closed=false",
        "20x20 piece=wazir closed=true",
    ];
    for text in strips.chain(closed).chain(large.map(String::from)) {
        assert_found_at_once(&text, 20_000_000);
    }
}

#[test]
fn tours_of_four_rows_start_on_the_outer_rows() {
    let scope = typed("4x20");
    let outer = scope.board().squares().filter(|at| at.rank() % 3 == 0);
    let starts = start_squares(&scope, &meter(1).glance(20_000_000));
    assert_eq!(starts, Ok(outer.collect()));
}

#[test]
fn longest_paths_of_boards_beyond_the_naive_enumerator() {
    // In each, the colours allow no more.
    for (text, length) in [
        ("7x7 closed=true", 48),
        ("8x8 start=a1 end=h8", 63),
        ("8x8 holes=a1,h8", 61),
        ("9x9 start=b1", 80),
    ] {
        let path = longest(&typed(text), &meter(1).glance(20_000_000));
        assert_eq!(path.map(|path| path.squares().len()), Ok(length), "{text}");
    }
}

#[test]
fn searches_stop_with_their_budget() {
    let numbered = |text, meter: &Meter| count(&typed(text), &[Counting::Numbered], meter);
    assert_eq!(
        numbered("12x12", &meter(2).glance(50_000)),
        Err(Stop::Effort)
    );
    let cramped = Budget::default().with_memory(1000).start();
    assert_eq!(numbered("5x5", &cramped), Err(Stop::Memory(1000)));
    assert!(matches!(
        numbered("65x64", &meter(1)),
        Err(Stop::Unhandled(_))
    ));
    let refused = count(&typed("5x5 end=a1"), &[Counting::Directed], &meter(1));
    assert!(matches!(refused, Err(Stop::Unhandled(_))));
}
