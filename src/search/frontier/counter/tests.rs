//! The counter against the enumerators, and its kernels against one another.

use fastrand::Rng;

use super::Counter;
use super::large_join::Spreader;
use super::pairing::{Change, Kernel, Pairing, Portable, Wide};
use crate::budget::{Budget, Meter};
use crate::naive::{self, Case, Cell, Rule};
use crate::scope::{Scope, ScopeKeys};
use crate::search::counting::visit;
use crate::search::parallel::Shard;
use crate::value::{Count, Counting};

const SYMMETRIES: [&str; 3] = ["half-turn", "quarter-turn", "mirror"];

fn meter() -> Meter {
    Budget::default().with_threads(1).start()
}

fn counter(scope: &Scope) -> Option<Counter> {
    Counter::new(scope, &meter()).unwrap()
}

fn typed(text: &str) -> Scope {
    ScopeKeys::typed(text).scope().unwrap()
}

/// Whether the counter took the scope.
fn agrees_with_naive(case: &Case, scope: &Scope, tours: &[Vec<Cell>]) -> bool {
    let names = case.conventions().iter();
    let conventions = Vec::from_iter(names.clone().map(|name| name.parse().unwrap()));
    let counts = counter(scope).and_then(|counter| counter.count(&conventions, &meter()).ok());
    let expected = Vec::from_iter(names.map(|name| Count::from(case.count(tours, name))));
    counts.is_some_and(|counts| {
        assert_eq!(counts, expected, "{scope}");
        true
    })
}

fn assert_agrees_with_naive(seed: u64, cases: usize) {
    let mut taken = 0;
    for (case, tours) in naive::small_cases(seed, cases) {
        let mut scope = case.scope();
        taken += usize::from(agrees_with_naive(&case, &scope, &tours));
        for name in SYMMETRIES {
            scope.rules.symmetry = name.parse().ok();
            let is_kept = |tour: &&Vec<Cell>| case.keeps(tour, &Rule::Symmetry(name));
            agrees_with_naive(
                &case,
                &scope,
                &Vec::from_iter(tours.iter().filter(is_kept).cloned()),
            );
        }
    }
    assert!(taken > cases / 2, "{taken} of {cases}");
}

#[test]
fn counts_agree_with_the_naive_enumerator() {
    assert_agrees_with_naive(6, 600);
}

#[test]
#[ignore = "slow"]
fn counts_agree_with_the_naive_enumerator_at_length() {
    assert_agrees_with_naive(7, 10_000);
}

/// Between them, these have loops with every kind of action, and mirrors on squares and on moves.
#[test]
fn symmetric_counts_agree_with_visiting_every_tour() {
    let mut compared = 0;
    for board in [
        "4x4 piece=wazir",
        "6x6 piece=wazir",
        "4x5 piece=wazir",
        "3x4 piece=king",
        "4x4 piece=0:1+1:2",
        "X..X/..../..../X..X piece=king",
        "...../.XXX./.XXX./.XXX./..... piece=king",
        "X...X/...../..X../...../X...X piece=0:1+1:2",
        "....../....../..XX../..XX../....../...... piece=wazir",
        "XX..XX/X....X/..XX../..XX../X....X/XX..XX piece=king",
        "X.../..../..../...X piece=king",
        "3x10",
        "5x5",
        "5x5 holes=c3",
        "4x4 wrap=cols",
    ] {
        for closed in ["true", "false", "either"] {
            let kinds = SYMMETRIES.map(|kind| format!(" symmetry={kind}"));
            for symmetry in kinds.iter().map(String::as_str).chain([""]) {
                let Ok(scope) =
                    ScopeKeys::typed(&format!("{board} closed={closed}{symmetry}")).scope()
                else {
                    continue;
                };
                let mut conventions =
                    vec![Counting::Numbered, Counting::Undirected, Counting::Distinct];
                conventions.retain(|&counting| scope.supports(counting).is_ok());
                if let Ok(counts) = counter(&scope).unwrap().count(&conventions, &meter()) {
                    assert_eq!(Ok(counts), visit(&scope, &conventions, &meter()), "{scope}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_tight_memory_limit_costs_more_states_and_changes_no_count() {
    let counter = counter(&typed("7x8 closed=true")).unwrap();
    let within = |bytes| {
        let meter = Budget::default().with_threads(1).with_memory(bytes).start();
        counter.count_shard(Shard::WHOLE, &meter).unwrap().unwrap()
    };
    let (roomy, tight) = (within(1 << 30), within(60 << 20));
    assert_eq!(tight.tours, roomy.tours);
    assert!(tight.nodes > roomy.nodes);
}

#[test]
fn shards_add_up_to_the_whole() {
    for text in [
        "6x10 closed=true",
        "5x9",
        "6x8 start=b2",
        "6x8 closed=true start=b2 end=d3",
    ] {
        let counter = counter(&typed(text)).unwrap();
        let whole = counter.count(&[Counting::Numbered], &meter()).unwrap();
        for parts in [2, 7] {
            let shard = |part| {
                counter
                    .count_shard(Shard { part, parts }, &meter())
                    .unwrap()
                    .unwrap()
            };
            let sum = Count((1..=parts).map(|part| shard(part).tours.0).sum());
            assert_eq!(sum, whole[0], "{text} in {parts}");
        }
    }
}

fn random_pairing<P: Pairing>(rng: &mut Rng, ends: usize) -> P {
    let mut order = Vec::from_iter(0..ends);
    rng.shuffle(&mut order);
    let place = |end| order.iter().position(|&other| other == end).unwrap();
    P::from_mates(ends, |end| order[place(end) ^ 1])
}

/// The results of seeded changes and joins, in a form that does not depend on the kernel.
fn exercise<K: Kernel>(kernel: K) -> Vec<u64> {
    let (mut rng, mut results) = (Rng::with_seed(3), Vec::new());
    for ends in (2..=16).step_by(2) {
        for _ in 0..300 {
            let (one, step) = (rng.usize(..ends), rng.usize(1..ends));
            let other = (one + step) % ends;
            for (change, before, after) in [
                (Change::Begin(one, other), ends - 2, ends),
                (Change::Extend(one, rng.usize(..ends)), ends, ends),
                (Change::Join(one, other), ends, ends - 2),
            ] {
                let relink = kernel.for_change(change, after);
                let (pairing, closes) = kernel.apply(&relink, random_pairing(&mut rng, before));
                results.push(closes.into());
                results.extend(
                    (0..after)
                        .filter(|_| !closes)
                        .map(|end| pairing.mate(end) as u64),
                );
            }
        }
        let [tops, bottoms] =
            [9, 301].map(|size| Vec::from_iter((0..size).map(|_| random_pairing(&mut rng, ends))));
        let weights = Vec::from_iter(bottoms.iter().map(|_| rng.u32(..)));
        let mut totals = Vec::new();
        kernel.partners(ends, &tops, &bottoms, &weights, &mut totals);
        if (6..=14).contains(&ends) {
            let mut spread = Vec::new();
            Spreader::default().partners(kernel, ends, &tops, &bottoms, &weights, &mut spread);
            assert_eq!(spread, totals, "{ends} ends");
        }
        results.extend(totals);
    }
    results
}

#[test]
fn the_kernels_and_both_ways_of_joining_agree() {
    let portable = exercise(Portable::<u64>::default());
    assert_eq!(exercise(Portable::<Wide>::default()), portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::avx2::Avx2::detect() {
        assert_eq!(exercise(kernel), portable);
    }
}
