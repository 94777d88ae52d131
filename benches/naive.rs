//! `count` against the naive enumerator of the tests, as a ratio taken in one run.
//!
//! Run it with `cargo bench --bench naive` on an idle machine.

#[doc(hidden)]
#[path = "../tests/naive/mod.rs"]
pub mod naive;

use std::time::Instant;

use naive::Case;
use tourbook::{Budget, Count, Counting};

/// c2. No symmetry keeps it in place, so the count gains nothing from symmetry there.
const START: naive::Cell = (4, 2);
const RUNS: usize = 7;

fn main() {
    let case = Case {
        start: Some(START),
        ..Case::new(6, 6)
    };
    let began = Instant::now();
    let tours = case.tours().len() as u64;
    let naive = began.elapsed().as_secs_f64();

    let (scope, budget) = (case.scope(), Budget::default().with_threads(1));
    let time = |_| {
        let began = Instant::now();
        let count = tourbook::count(&scope, Counting::Numbered, &budget);
        assert_eq!(count, Ok(Count::from(tours)));
        began.elapsed().as_secs_f64()
    };
    let ours = (0..RUNS).map(time).fold(f64::INFINITY, f64::min);
    println!("The {tours} tours of 6×6 from {}", case.name(START));
    println!("  naive       {naive:9.3} s");
    println!(
        "  one thread  {ours:9.3} s  {:.0} times as fast",
        naive / ours
    );
}
