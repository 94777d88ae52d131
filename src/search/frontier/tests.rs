//! The sweep against other engines and the known theorems.

use super::sweep::sweep_with;
use super::*;
use crate::budget::{Budget, Meter, Stop};
use crate::naive::Case;
use crate::scope::{Family, ScopeKeys, Subject};
use crate::search::find;

fn meter(threads: usize) -> Meter {
    Budget::default().with_threads(threads).start()
}

fn family(keys: &str) -> Family {
    match ScopeKeys::typed(keys).subject(1).unwrap() {
        Subject::Family(family) => *family,
        _ => panic!("{keys} is no strip"),
    }
}

fn strip(keys: &str) -> Strip {
    Strip::of(&family(keys)).unwrap()
}

fn assert_theorems(theorems: &[(&str, &str)]) {
    for (keys, sizes) in theorems {
        let found = sweep(&strip(keys), &meter(2)).unwrap().sizes;
        assert_eq!(found, sizes.parse().unwrap(), "{keys}");
    }
}

#[test]
fn the_known_theorems_come_out() {
    assert_theorems(&[
        ("1xN", "1"),
        ("2xN", "none"),
        ("3xN", "4, 7, 8, 9, ..."),
        ("Nx4", "3, 5, 6, 7, ..."),
        ("1xN closed=true", "none"),
        ("3xN closed=true", "10, 12, ..."),
        ("4xN closed=true", "none"),
        ("5xN closed=true", "6, 8, ..."),
        ("1xN piece=wazir", "1, 2, ..."),
        ("1xN piece=wazir closed=true", "none"),
        ("2xN piece=wazir closed=true", "2, 3, ..."),
        ("7xN piece=wazir closed=true", "2, 4, ..."),
        ("3xN piece=wazir closed=true wrap=rows", "1, 2, ..."),
    ]);
}

#[test]
#[ignore = "slow"]
fn the_theorems_for_wider_strips_come_out() {
    assert_theorems(&[("5xN", "4, 5, ..."), ("6xN closed=true", "5, 6, ...")]);
}

#[test]
fn a_leap_counts_from_the_length_at_which_it_fits() {
    let sizes = sweep(&strip("1xN piece=0:1+0:7 closed=true"), &meter(1))
        .unwrap()
        .sizes;
    assert_eq!(sizes.least(), Some(8));
}

#[test]
fn seeded_strips_agree_with_the_naive_enumerator_and_the_search() {
    let mut random = fastrand::Rng::with_seed(4);
    let (mut swept, mut with_tour, mut compared) = (0, 0, 0);
    while swept < 120 {
        let leap = |random: &mut fastrand::Rng| (random.i32(0..3), random.i32(1..4));
        let leaps: Vec<_> = (0..random.usize(1..3)).map(|_| leap(&mut random)).collect();
        let piece: Vec<_> = leaps.iter().map(|(a, b)| format!("{a}:{b}")).collect();
        let (side, is_upright) = (random.i32(1..5), random.bool());
        let (is_closed, wraps) = (random.bool(), random.u8(..3) == 0);
        let (board, wrap) = match is_upright {
            true => (format!("Nx{side}"), "cols"),
            false => (format!("{side}xN"), "rows"),
        };
        let keys = format!(
            "{board} piece={} closed={} wrap={}",
            piece.join("+"),
            if is_closed { "true" } else { "either" },
            if wraps { wrap } else { "flat" }
        );
        let Ok(Sweep { sizes, .. }) = sweep(&strip(&keys), &meter(1).glance(200_000)) else {
            continue;
        };
        swept += 1;
        for n in 1..=24 {
            let scope = family(&keys).member(n as u32).unwrap();
            let has_tour = sizes.contains(n as u32);
            if let Ok(found) = find(&scope, &meter(1).glance(5_000)) {
                assert_eq!(has_tour, found.is_some(), "{keys}, N = {n}");
                compared += 1;
                with_tour += usize::from(has_tour);
            }
            if side * n <= 9 {
                let (rows, cols) = if is_upright { (n, side) } else { (side, n) };
                let case = Case {
                    leaps: leaps.clone(),
                    wrap: wraps.then_some(wrap),
                    closed: is_closed.then_some(true),
                    ..Case::new(rows, cols)
                };
                assert_eq!(has_tour, !case.tours().is_empty(), "{keys}, N = {n}");
            }
        }
    }
    assert!(
        compared > 2000 && with_tour > 500,
        "{compared}, {with_tour}"
    );
}

#[test]
fn the_answer_depends_on_neither_threads_nor_the_width_of_a_key() {
    for keys in ["3xN", "4xN closed=true", "3xN wrap=rows closed=true"] {
        let (strip, one) = (strip(keys), meter(1));
        let expected = sweep(&strip, &one).unwrap();
        assert_eq!(sweep(&strip, &meter(3)).unwrap(), expected);
        assert_eq!(sweep_with::<u128>(&strip, &one).unwrap(), expected);
    }
}

#[test]
fn what_a_state_does_not_record_is_declined() {
    for keys in [
        "NxN",
        "3xN closed=false",
        "3xN holes=a1",
        "3xN start=a1",
        "3xN end=a1",
        "3xN wrap=cols",
        "Nx3 wrap=rows",
        "3xN wrap=both",
        "4xN piece=1:2+0:9",
        "12xN",
        "1000xN",
    ] {
        assert!(
            matches!(Strip::of(&family(keys)), Err(Stop::Unhandled(_))),
            "{keys}"
        );
    }
}

#[test]
fn a_hopeless_sweep_keeps_to_its_memory() {
    let meter = Budget::default().with_memory(1_000_000).start();
    assert_eq!(sweep(&strip("8xN"), &meter), Err(Stop::Memory(1_000_000)));
}
