//! The search against the naive enumerator on 6×6, as ratios taken in one run.
//!
//! Run it with `cargo bench --bench enumerate` on an idle machine with at least two cores.

#[doc(hidden)]
#[path = "../tests/naive/mod.rs"]
pub mod naive;

use std::time::Instant;

use naive::Case;
use tourbook::{Budget, Count, Counting};

const ALL_TOURS: u64 = 6_637_920;
/// c2. No symmetry keeps it in place, so the search gains nothing from symmetry there.
const START: naive::Cell = (4, 2);
const RUNS: usize = 7;

/// The best time of a few, in seconds.
fn search(case: &Case, threads: usize, expected: u64) -> f64 {
    let (scope, budget) = (case.scope(), Budget::default().with_threads(threads));
    let time = |_| {
        let began = Instant::now();
        let count = tourbook::count(&scope, Counting::Numbered, &budget);
        assert_eq!(count, Ok(Count::from(expected)));
        began.elapsed().as_secs_f64()
    };
    (0..RUNS).map(time).fold(f64::INFINITY, f64::min)
}

fn main() {
    let whole = Case::new(6, 6);
    let (one, two) = (search(&whole, 1, ALL_TOURS), search(&whole, 2, ALL_TOURS));
    let from_start = Case {
        start: Some(START),
        ..whole.clone()
    };
    let began = Instant::now();
    let tours = from_start.tours().len() as u64;
    let naive = began.elapsed().as_secs_f64();
    let plain = search(&from_start, 1, tours);
    println!(
        "The {tours} tours from {}, with no use of symmetry",
        whole.name(START)
    );
    println!("  naive        {naive:9.3} s");
    println!(
        "  one thread   {plain:9.3} s  {:.0} times as fast (target 20)",
        naive / plain
    );

    let naive = naive * whole.cells().len() as f64;
    println!("All {ALL_TOURS} tours; the search skips rotations, reflections and most reversals");
    println!("  naive        {naive:9.3} s  estimated as 36 times the above");
    println!(
        "  one thread   {one:9.3} s  {:.0} times as fast (target 20)",
        naive / one
    );
    println!(
        "  two threads  {two:9.3} s  {:.2} times as fast again (target 1.7)",
        one / two
    );
}
