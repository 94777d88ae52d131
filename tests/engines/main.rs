//! The library's counts against published ones.

use tourbook::{Budget, Scope, count};

/// Rows with more tours than this are slow to go through.
const QUICK: u64 = 50_000;

fn assert_published(is_wanted: impl Fn(u64) -> bool) {
    let mut checked = 0;
    for row in include_str!("../data/counts.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [board, closed, counting, published, _source] = cells[..] else {
            panic!("a row has five cells: {row}");
        };
        let published: u64 = published.parse().unwrap();
        if is_wanted(published) {
            let scope = Scope::new(board.parse().unwrap()).with_closed(closed.parse().unwrap());
            let counted = count(&scope, counting.parse().unwrap(), &Budget::default());
            assert_eq!(counted, Ok(published.into()), "{row}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn small_published_counts_are_reproduced() {
    assert_published(|count| count <= QUICK);
}

#[test]
#[ignore = "slow"]
fn large_published_counts_are_reproduced() {
    assert_published(|count| count > QUICK);
}
