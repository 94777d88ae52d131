//! No case that holds a tour can be closed, and no case can be passed over.

use super::*;
use crate::budget::Meter;
use crate::proof::tests::{scope, scopes_with_a_tour, squares};
use crate::scope::Closed;
use crate::tour::Tour;

const CLASH: Case = Case::Closed(Ending::Clash);

fn uses(scope: &Scope, tour: &Tour, (from, to): MoveOrEnd) -> bool {
    let Some(to) = to else {
        return from == tour.start() || from == tour.end();
    };
    let is_move = |pair: &[Square]| pair == [from, to] || pair == [to, from];
    tour.squares().windows(2).any(is_move)
        || (scope.closed == Closed::Yes && is_move(&[tour.end(), tour.start()]))
}

fn split(names: &str) -> Case {
    let squares = squares(names);
    Case::Split((squares[0], squares.get(1).copied()))
}

fn gap(keys: &str, cases: &[Case]) -> String {
    let checked = Cases::check(&scope(keys), cases, &Meter::unlimited());
    checked
        .err()
        .map(|failure| failure.gap().unwrap().0)
        .unwrap_or_default()
}

#[test]
fn the_case_that_holds_a_tour_stays_open() {
    for (scope, tour) in scopes_with_a_tour() {
        if tour.squares().len() < 3 {
            assert!(
                Cases::check(&scope, &[CLASH], &Meter::unlimited()).is_err(),
                "{scope}"
            );
            continue;
        }
        let network = Network::new(&scope, &Meter::unlimited()).unwrap();
        let links = 0..network.links.len() as u32;
        let is_used = |link| uses(&scope, &tour, network.choice(link));
        let used = Vec::from_iter(links.clone().map(is_used));
        let loop_length = used.iter().filter(|&&is_used| is_used).count();
        assert_eq!(loop_length, network.around.len(), "{scope}");

        let mut nodes = Vec::from_iter(tour.squares().iter().copied().map(Some));
        nodes.extend((scope.closed != Closed::Yes).then_some(None));
        let endings = [
            Ending::Clash,
            Ending::Apart,
            Ending::Shortage(vec![]),
            Ending::Shortage(vec![nodes[1]; 9]),
            Ending::Shortage(nodes.iter().step_by(2).copied().collect()),
            Ending::Shortage(nodes),
        ];
        let mut state = CaseState::new(&network);
        loop {
            for ending in &endings {
                assert!(ending.check(&state).is_err(), "{ending:?}: {scope}");
            }
            for (link, &is_used) in (0..).zip(&used) {
                assert_ne!(state.known(link), Some(!is_used), "{scope}");
            }
            match links.clone().find(|&link| state.known(link).is_none()) {
                Some(link) => state = state.assuming(link, used[link as usize]),
                None => break,
            }
        }
    }
}

#[test]
fn each_ending_closes_a_case_of_its_own_kind_only() {
    let needy = squares("a1 a2 a3 b1 b2 b3 e1 e2 e3 f2 f3");
    let shortage = Ending::Shortage(needy.into_iter().map(Some).collect());
    let cases = [
        ("3x5", Ending::Clash),
        ("2x5 piece=king holes=c1,c2", Ending::Apart),
        ("3x6", shortage),
    ];
    for (keys, right) in &cases {
        for (_, ending) in &cases {
            let gap = gap(keys, &[Case::Closed(ending.clone())]);
            assert_eq!(gap.is_empty(), ending == right, "{keys}, {ending:?}: {gap}");
        }
    }
}

#[test]
fn a_tree_holds_only_when_it_is_whole_and_in_order() {
    let tree = ["c3 d1", "b3 c1", "", "", "d3 c1", "c3 b1", "", "", ""].map(|names| {
        if names.is_empty() {
            CLASH
        } else {
            split(names)
        }
    });
    let gap = |cases: &[Case]| gap("3x8 closed=true", cases);
    assert_eq!(gap(&tree), "");
    for length in 0..tree.len() {
        assert_eq!(gap(&tree[..length]), "a case is left open");
    }
    let longer = [&tree[..], &[CLASH]].concat();
    assert_eq!(gap(&longer), "there are more cases than splits");
    let swapped = [&tree[..1], &tree[4..], &tree[1..4]].concat();
    assert_ne!(gap(&swapped), "");
}

#[test]
fn a_split_is_on_a_move_that_is_still_open() {
    for (keys, names, reason) in [
        // To assume a forced move again would count it twice, and overload its squares.
        ("6x6 closed=true", "a1 b3", "settled already"),
        ("3x5", "c1 a2", "settled already"),
        ("6x6", "c3 c4", "c3 to c4 is not a move"),
        ("6x6", "f5 h6", "h6 is not a square"),
        ("6x6 closed=true", "c3", "a closed tour has no ends"),
        ("5x5", "b1", "b1 cannot be an end"),
        ("6x6 start=c3 end=c3", "c3 d5", "ends that differ"),
    ] {
        let gap = gap(keys, &[split(names), CLASH, CLASH]);
        assert!(gap.contains(reason), "{keys}, {names}: {gap}");
    }
}
