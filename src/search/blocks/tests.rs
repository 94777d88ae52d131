use super::build;
use super::region::{Region, offset};
use crate::board::{Board, Square, Wrap};
use crate::budget::{Budget, Stop};
use crate::scope::{Closed, Scope};
use crate::tour::Tour;

fn scope(rows: u32, cols: u32, closed: Closed) -> Scope {
    Scope::new(Board::new(rows, cols).unwrap()).with_closed(closed)
}

/// Whether a tour is built. Whatever is built must be one of the scope's tours.
fn builds(scope: &Scope) -> bool {
    let Some(squares) = build(scope, &Budget::default().start()).unwrap() else {
        return false;
    };
    let tour = Tour::new(scope.board().clone(), squares);
    assert!(tour.is_ok_and(|tour| scope.admits(&tour)), "{scope}");
    true
}

/// A board of over 100 squares, either way round, with this short side.
fn any_board(rng: &mut fastrand::Rng, short: u32) -> Board {
    let long = short.max(100 / short + 1) + rng.u32(..30);
    let (rows, cols) = if rng.bool() {
        (short, long)
    } else {
        (long, short)
    };
    Board::new(rows, cols).unwrap()
}

fn any_square(rng: &mut fastrand::Rng, board: &Board) -> Square {
    board.at(rng.u32(..board.rows()), rng.u32(..board.cols()))
}

/// Whether colours, and the rule for four rows, let a tour end on a square.
fn may_end_on(board: &Board, square: Square) -> bool {
    let is_inner = |side, at| side == 4 && (at == 1 || at == 2);
    (board.square_count().is_multiple_of(2) || square.is_dark())
        && !is_inner(board.rows(), square.rank())
        && !is_inner(board.cols(), square.file())
}

/// A tour from such a square goes on to one of the corners, so must end on the other.
fn is_beside_two_corners(board: &Board, square: Square) -> bool {
    let corners = Region::rectangle(board.cols() as i32, board.rows() as i32).corners();
    let beside = corners
        .iter()
        .filter(|&&corner| board.is_move(square, corner));
    beside.count() == 2
}

fn may_join(board: &Board, start: Square, end: Square) -> bool {
    start != end
        && may_end_on(board, start)
        && may_end_on(board, end)
        && (start.is_dark() != end.is_dark()) == board.square_count().is_multiple_of(2)
}

/// A scope with two ends that the simple rules allow, close together half of the time.
fn any_pair(rng: &mut fastrand::Rng, short: u32) -> Scope {
    let board = any_board(rng, short);
    let reach = if rng.bool() { 4 } else { i32::MAX };
    loop {
        let (start, end) = (any_square(rng, &board), any_square(rng, &board));
        let (across, up) = offset(start, end);
        if may_join(&board, start, end) && across.abs().max(up.abs()) <= reach {
            let scope = Scope::new(board).with_start(start).unwrap();
            return scope.with_end(end).unwrap();
        }
    }
}

#[test]
fn rectangles_agree_with_schwenks_theorem_and_its_open_counterpart() {
    for rows in 1..=56 {
        for cols in (1..=56).filter(|cols| (101..=900).contains(&(rows * cols))) {
            let has_tour = rows.min(cols) >= 3;
            let has_closed = has_tour && rows.min(cols) != 4 && rows * cols % 2 == 0;
            for (closed, expected) in [
                (Closed::Yes, has_closed),
                (Closed::No, has_tour),
                (Closed::Either, has_tour),
            ] {
                let scope = scope(rows, cols, closed);
                assert_eq!(builds(&scope), expected, "{scope}");
            }
        }
    }
}

#[test]
fn one_end_may_be_any_square_that_the_rules_allow() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..1000 {
        let short = 3 + round % 12;
        let board = any_board(&mut rng, short);
        let square = any_square(&mut rng, &board);
        let closed = [Closed::Yes, Closed::No, Closed::Either][rng.usize(..3)];
        let can_close = short != 4 && board.square_count().is_multiple_of(2);
        let expected = may_end_on(&board, square)
            && match closed {
                Closed::Yes => can_close,
                Closed::No => !is_beside_two_corners(&board, square),
                Closed::Either => true,
            };
        let scope = Scope::new(board).with_closed(closed);
        let scope = match rng.bool() {
            true => scope.with_start(square).unwrap(),
            false => scope.with_end(square).unwrap(),
        };
        assert_eq!(builds(&scope), expected, "{scope}");
    }
}

#[test]
fn any_ends_of_the_right_colours_are_joined_on_six_rows_or_more() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..1000 {
        let scope = any_pair(&mut rng, 6 + round % 20);
        assert!(builds(&scope), "{scope}");
    }
}

#[test]
fn nearly_all_ends_are_joined_on_thin_boards() {
    let mut rng = fastrand::Rng::with_seed(3);
    // On three and five rows, a few pairs with an end near a short side have no tour.
    for (short, least) in [(3, 288), (4, 300), (5, 292)] {
        let scopes = (0..300).map(|_| any_pair(&mut rng, short));
        let joined = scopes.filter(builds).count();
        assert!(joined >= least, "{joined} of 300 on {short} rows");
    }
}

#[test]
fn given_ends_must_suit_the_colours_and_the_closing() {
    for (end, closed, expected) in [
        ("cv1", Closed::No, true),
        ("cv1", Closed::Yes, false),
        ("c2", Closed::Yes, true),
        ("c2", Closed::No, false),
        ("cv100", Closed::Either, false),
        ("a1", Closed::Either, false),
    ] {
        let scope = scope(100, 100, closed).with_start(Square::new(0, 0));
        let scope = scope.unwrap().with_end(end.parse().unwrap()).unwrap();
        assert_eq!(builds(&scope), expected, "{scope}");
    }
}

#[test]
fn long_strips_are_covered() {
    for short in 3..=6 {
        assert!(builds(&scope(short, 20_001, Closed::No)));
        assert_eq!(builds(&scope(20_000, short, Closed::Yes)), short != 4);
        let far = scope(short, 20_000, Closed::No).with_start(Square::new(0, 0));
        assert!(builds(
            &far.unwrap().with_end(Square::new(19_999, 0)).unwrap()
        ));
    }
}

#[test]
fn other_boards_are_left_to_other_engines() {
    let board = Board::new(20, 20).unwrap();
    let holes = [Square::new(5, 5), Square::new(5, 6)];
    for other in [
        Board::new(10, 10).unwrap(),
        board.clone().with_holes(holes).unwrap(),
        board.clone().with_wrap(Wrap::Both),
        board.with_piece("zebra".parse().unwrap()),
    ] {
        assert!(!builds(&Scope::new(other)));
    }
}

#[test]
fn a_small_memory_limit_stops_it() {
    let meter = Budget::default().with_memory(1000).start();
    let outcome = build(&scope(100, 100, Closed::Yes), &meter);
    assert_eq!(outcome, Err(Stop::Memory(1000)));
}
