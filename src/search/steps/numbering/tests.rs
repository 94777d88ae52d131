//! Searches under rules against the naive enumerator.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::*;
use crate::board::Square;
use crate::budget::Budget;
use crate::naive::{self, Case, Cell, Rule};
use crate::scope::ScopeKeys;
use crate::search::{self, tasks::Tasks};

fn meter(threads: usize) -> Meter {
    Budget::default().with_threads(threads).start()
}

fn by_steps(_: &Scope, _: Shard, _: &Meter) -> Result<Option<Box<dyn Tasks>>, Stop> {
    Ok(None)
}

fn typed(text: &str) -> Scope {
    ScopeKeys::typed(text).scope().unwrap()
}

/// Some values of each key. Clues, pairs and links are taken from a tour, so that they can be met.
fn values(tour: &[Cell]) -> [Vec<Rule>; 7] {
    let middle = tour.len() / 2;
    [
        vec![Rule::Clue(middle + 1, tour[middle])],
        ["half-turn", "quarter-turn", "mirror", "none"]
            .map(Rule::Symmetry)
            .into(),
        ["rows", "cols", "semi", "full", "quadrants"]
            .map(Rule::Magic)
            .into(),
        [naive::domino_sums(tour), vec![tour.len() + 1]]
            .map(Rule::Pairs)
            .into(),
        vec![Rule::Warnsdorff],
        vec![Rule::OddSecondColumn],
        vec![
            Rule::Links(vec![[tour[middle], tour[middle - 1]]]),
            Rule::Links(vec![[tour[0], tour[1]], [tour[middle - 1], tour[middle]]]),
            // It is refused unless the tour closes.
            Rule::Links(vec![[tour[0], tour[tour.len() - 1]]]),
        ],
    ]
}

fn assert_rules_agree(case: &Case, all: &[Vec<Cell>], rules: &[&Rule]) {
    let keys = case.keys().into_iter().map(|(key, value)| match key {
        "board" => value,
        _ => format!("{key}={value}"),
    });
    let words: Vec<String> = keys
        .chain(rules.iter().map(|rule| case.typed(rule)))
        .collect();
    let label = words.join(" ");
    // Some keys have no meaning on some boards.
    let Ok(scope) = ScopeKeys::typed(&label).scope() else {
        return;
    };
    let is_kept = |tour: &&Vec<Cell>| rules.iter().all(|rule| case.keeps(tour, rule));
    let tours: Vec<Vec<Cell>> = all.iter().filter(is_kept).cloned().collect();
    let meter = meter(1);
    let found = search::find(&scope, &meter).expect(&label);
    assert_eq!(found.is_some(), !tours.is_empty(), "{label}");
    let offered = if scope.rules.clues.is_empty() { 4 } else { 1 };
    for name in case.conventions().iter().take(offered) {
        let (counting, expected) = (name.parse().unwrap(), case.count(&tours, name));
        let counted = count(&scope, &[counting], by_steps, &meter);
        assert_eq!(counted, Ok(vec![expected.into()]), "{label} {name}");
        let listed =
            search::enumerate(&scope, counting, usize::MAX, Shard::WHOLE, &meter).expect(&label);
        assert_eq!(listed.len() as u64, expected, "{label} {name}");
    }
    if rules.len() == 1 {
        let starts = search::start_squares(&scope, &meter).expect(&label);
        let starts: BTreeSet<String> = starts.iter().map(Square::to_string).collect();
        assert_eq!(starts, case.start_squares(&tours), "{label}");
    }
}

fn assert_keys_and_pairs_agree(case: &Case, tours: &[Vec<Cell>]) {
    let Some(tour) = tours.get(tours.len() / 3).filter(|tour| tour.len() > 1) else {
        return;
    };
    let keys = values(tour);
    for (index, key) in keys.iter().enumerate() {
        for rule in key {
            assert_rules_agree(case, tours, &[rule]);
            for other in keys[..index].iter().flatten() {
                assert_rules_agree(case, tours, &[rule, other]);
            }
        }
    }
}

#[test]
fn each_key_and_pair_of_keys_agrees_with_the_naive_enumerator() {
    for (case, tours) in naive::small_cases(3, 80) {
        if tours.len() <= 300 {
            assert_keys_and_pairs_agree(&case, &tours);
        }
    }
}

/// Few random boards have magic tours, or loops with several symmetries. These do.
#[test]
fn keys_agree_on_boards_rich_in_magic_and_symmetry() {
    let (wazir, king) = (vec![(0, 1)], vec![(0, 1), (1, 1)]);
    for (rows, cols, leaps) in [(4, 4, &wazir), (2, 2, &king), (2, 4, &king), (3, 3, &king)] {
        for closed in [None, Some(true)] {
            let mut case = Case::new(rows, cols);
            (case.leaps, case.closed) = (leaps.clone(), closed);
            assert_keys_and_pairs_agree(&case, &case.tours());
        }
    }
}

#[test]
fn a_test_is_tried_on_every_numbered_tour() {
    for (text, tours) in [("5x5", 1728), ("3x10 closed=true", 960), ("1x1", 1)] {
        let seen = Mutex::new(BTreeSet::new());
        let note = |tour: &Tour| {
            seen.lock().unwrap().insert(tour.squares().to_vec());
            Ok(false)
        };
        assert_eq!(
            find_where(&typed(text), &note, by_steps, &meter(2)),
            Ok(None)
        );
        assert_eq!(seen.into_inner().unwrap().len(), tours, "{text}");
    }
}

#[test]
fn a_list_holds_the_first_of_each_class_and_has_a_limit() {
    let scope = typed("5x5 rule=warnsdorff");
    let list =
        |counting, most| enumerate(&scope, counting, most, Shard::WHOLE, by_steps, &meter(2));
    let mut firsts = BTreeMap::new();
    for tour in list(Counting::Numbered, 320).unwrap() {
        firsts.entry(tour.path().fingerprint()).or_insert(tour);
    }
    let mut firsts: Vec<Tour> = firsts.into_values().collect();
    firsts.sort_by_key(|tour| tour.squares().to_vec());
    assert_eq!(list(Counting::Distinct, 320), Ok(firsts));
    assert_eq!(list(Counting::Numbered, 319), Err(Stop::TooMany(319)));
}
