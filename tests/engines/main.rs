//! The library's counts against published ones.

use std::time::Duration;

use tourbook::{Board, Budget, Count, Scope, count};

#[derive(PartialEq)]
enum Cost {
    Quick,
    Slow,
    OutOfReach,
}

fn cost(board: &Board, is_closed: bool) -> Cost {
    match (board.rows(), board.cols(), is_closed) {
        (..=4, _, _) | (5, _, true) | (5, ..=10, false) => Cost::Quick,
        (6, ..=12, true) | (6, ..=7, false) | (7, 8, true) => Cost::Quick,
        (..=6, _, _) | (7, _, true) | (7, ..=8, false) | (8, 8, true) => Cost::Slow,
        _ => Cost::OutOfReach,
    }
}

fn assert_published(wanted: Cost) {
    let (budget, mut checked) = (Budget::default().with_time(Duration::from_secs(3600)), 0);
    for row in include_str!("../data/counts.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [board, closed, counting, published, _source] = cells[..] else {
            panic!("a row has five cells: {row}");
        };
        let (board, published): (Board, Count) =
            (board.parse().unwrap(), published.parse().unwrap());
        if cost(&board, closed == "true") == wanted {
            let scope = Scope::new(board).with_closed(closed.parse().unwrap());
            assert_eq!(
                count(&scope, counting.parse().unwrap(), &budget),
                Ok(published),
                "{row}"
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn quick_published_counts_are_reproduced() {
    assert_published(Cost::Quick);
}

#[test]
#[ignore = "slow"]
fn slow_published_counts_are_reproduced() {
    assert_published(Cost::Slow);
}
