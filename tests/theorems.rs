//! `solve` against published theorems, with every "no" confirmed by `verify`.

use tourbook::{Board, Budget, Closed, Outcome, Scope, solve, verify};

fn has_tour(scope: &Scope) -> bool {
    match solve(scope, &Budget::default()) {
        Outcome::Found(tour) => {
            assert!(scope.admits(&tour), "{scope}");
            true
        }
        Outcome::Impossible(reason) => {
            let certificate = reason
                .certificate()
                .unwrap_or_else(|| panic!("no certificate for {scope}"));
            assert!(
                verify(&certificate).unwrap().contains(" has no "),
                "{scope}"
            );
            false
        }
        other => panic!("{scope}: {other:?}"),
    }
}

/// Schwenk (1991) for closed tours, and its counterpart for those that need not close.
#[test]
fn rectangles_up_to_thirty_agree_with_the_theorems() {
    for (rows, cols) in (1..=30).flat_map(|rows| (1..=30).map(move |cols| (rows, cols))) {
        let (m, n) = (u32::min(rows, cols), u32::max(rows, cols));
        let no_loop = m * n % 2 == 1 || matches!((m, n), (1 | 2 | 4, _) | (3, 4 | 6 | 8));
        let no_tour = matches!((m, n), (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4));
        let scope = Scope::new(Board::new(rows, cols).unwrap());
        assert_eq!(has_tour(&scope), !no_tour, "{scope}");
        assert_eq!(
            has_tour(&scope.with_closed(Closed::Yes)),
            !no_loop,
            "closed {rows}x{cols}"
        );
    }
}

#[test]
fn the_chessboard_has_a_tour_between_any_squares_of_opposite_colour() {
    let board = Board::new(8, 8).unwrap();
    for (start, end) in board
        .squares()
        .flat_map(|start| board.squares().map(move |end| (start, end)))
    {
        let scope = Scope::new(board.clone())
            .with_start(start)
            .and_then(|scope| scope.with_end(end))
            .unwrap();
        assert_eq!(
            has_tour(&scope),
            start.is_dark() != end.is_dark(),
            "{scope}"
        );
    }
}
