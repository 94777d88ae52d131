//! The planners against the naive enumerator.

use super::*;
use crate::budget::Budget;
use crate::naive::{self, Case, Cell};
use crate::scope::ScopeKeys;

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
    let expected = Ok(expected.collect());
    for engine in [count, counting::visit] {
        assert_eq!(engine(&scope, &conventions, &meter), expected, "{label}");
    }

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
    for (case, tours) in naive::small_cases(2, 100_000) {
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
        let counts = counting::visit(&scope, &[Counting::Undirected], &meter(2));
        assert_eq!(counts, Ok(vec![(cols * cols - cols + 2).into()]), "{cols}");
    }
    let counts = counting::visit(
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
fn finding_agrees_with_the_naive_enumerator() {
    for (case, tours) in naive::small_cases(3, 3000) {
        let found = find(&case.scope(), &meter(1)).map(|tour| tour.is_some());
        assert_eq!(found, Ok(!tours.is_empty()), "{}", case.flags());
    }
}

/// Boards too large for the naive enumerator, with enough holes that the search must take cases.
#[test]
fn moves_and_steps_agree_on_boards_with_many_holes() {
    let (mut rng, mut answers) = (fastrand::Rng::with_seed(4), [0, 0]);
    while answers[0] < 300 || answers[1] < 300 {
        let mut case = Case::new(rng.i32(3..=6), rng.i32(6..=8));
        case.wrap = ["cols", "rows"].get(rng.usize(..6)).copied();
        case.closed = [true, false].get(rng.usize(..3)).copied();
        let mut cells = case.cells();
        rng.shuffle(&mut cells);
        case.holes.extend(cells.drain(30.min(cells.len() - 2)..));
        case.start = rng.bool().then_some(cells[0]);
        case.end = rng.bool().then_some(cells[1]);
        if cells.iter().any(|&cell| case.moves(cell).len() < 2) {
            continue;
        }
        let found = find(&case.scope(), &meter(1)).map(|tour| tour.is_some());
        let counted = count(
            &case.scope(),
            &[Counting::Numbered],
            &meter(1).glance(20_000),
        );
        if let Ok(counts) = counted {
            let has_tour = counts[0] != 0.into();
            assert_eq!(found, Ok(has_tour), "{}", case.flags());
            answers[usize::from(has_tour)] += 1;
        }
    }
}

fn assert_every_pair_of_ends_is_decided(board: &str) {
    let whole = typed(board);
    let squares: Vec<Square> = whole.board().squares().collect();
    for (place, &start) in squares.iter().enumerate() {
        for &end in &squares[..place] {
            let scope = whole.clone().with_start(start).unwrap();
            let found = find(&scope.with_end(end).unwrap(), &meter(1).glance(200_000));
            assert!(found.is_ok(), "{board} from {start} to {end}: {found:?}");
        }
    }
}

#[test]
fn strips_are_decided_at_once_whatever_the_ends() {
    for board in ["3x8", "3x13", "4x9", "5x6", "5x7"] {
        assert_every_pair_of_ends_is_decided(board);
    }
}

#[test]
#[ignore = "slow"]
fn strips_of_up_to_100_squares_are_decided_at_once_whatever_the_ends() {
    for rows in 3..=5 {
        for cols in 1..=100 / rows {
            assert_every_pair_of_ends_is_decided(&format!("{rows}x{cols}"));
            assert_every_pair_of_ends_is_decided(&format!("{cols}x{rows}"));
        }
    }
}

#[test]
fn large_irregular_boards_are_toured_with_work_in_proportion() {
    for text in [
        "120x120 holes=e5,e6,k40,z92 closed=true",
        "120x120 holes=e5,e6 start=a1 end=z91",
        "101x101 holes=a1 closed=false",
        "101x101 wrap=both closed=true",
        "4x501 wrap=cols closed=true",
        "81x81 piece=king closed=true",
        "80x80 piece=zebra closed=true",
        "80x80 piece=giraffe closed=true",
        "80x80 piece=fiveleaper closed=true",
    ] {
        assert_found_at_once(text, 100 * typed(text).board().square_count() as u64);
    }
}

#[test]
fn finding_stops_with_its_budget() {
    let scope = typed("100x100 piece=zebra");
    assert_eq!(find(&scope, &meter(1).glance(30_000)), Err(Stop::Effort));
    let cramped = Budget::default().with_memory(1_000_000).start();
    assert_eq!(find(&scope, &cramped), Err(Stop::Memory(1_000_000)));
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
