//! The counter against the enumerators, and its kernels against one another.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use num_bigint::BigUint;

use super::Counter;
use super::cut::{Costs, Cut};
use super::folding::Folding;
use super::group_actions::Group;
use super::join::{Halves, Joiner};
use super::large_join::Spreader;
use super::meet::{meet, meet_with};
use super::memory::Memory;
use super::merge::{Merger, Source};
use super::network::{Edge, Network, Node};
use super::pairing::{
    Change, Kernel, NONE, Pairing, Portable, Relink, ends_of, pack, unpack, without_path,
};
use super::plan::CutPlan;
use super::rank::{self, RANKED, TABLED, rank};
use super::step::{EdgeChoice, MOST_JOINS, Pattern, unit};
use super::store::{Group as States, Writer, key_bytes};
use crate::board::Graph;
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
    for (text, bytes, tours) in [
        ("6x8 closed=true", 1_000_000, 55_488_142_u64 * 96),
        ("6x6", 500_000, 6_637_920),
        // No case of its first plan is small enough.
        ("6x7", 3_000_000, 779_938_932),
    ] {
        let counter = counter(&typed(text)).unwrap();
        let within = |bytes| {
            let meter = Budget::default().with_threads(1).with_memory(bytes).start();
            counter.count_shard(Shard::WHOLE, &meter).unwrap().unwrap()
        };
        let (roomy, tight) = (within(1 << 30), within(bytes));
        assert_eq!(
            [roomy.tours.0, tight.tours.0],
            [tours; 2].map(BigUint::from)
        );
        assert!(tight.nodes > roomy.nodes, "{text}");
    }
}

#[test]
fn a_shard_is_the_same_whatever_its_threads_and_memory() {
    let counter = counter(&typed("6x7")).unwrap();
    for part in 1..=3 {
        let [roomy, tight] = [(1, 1 << 30), (2, 6_000_000)].map(|(threads, bytes)| {
            let meter = Budget::default()
                .with_threads(threads)
                .with_memory(bytes)
                .start();
            counter
                .count_shard(Shard { part, parts: 3 }, &meter)
                .unwrap()
                .unwrap()
                .tours
        });
        assert!(
            roomy == tight && roomy.0 != BigUint::ZERO,
            "{roomy} {tight}"
        );
    }
}

fn in_shards(plan: &CutPlan, parts: u32) -> BigUint {
    let shard = |part| meet(plan, Shard { part, parts }, &meter(), 0.0..1.0).unwrap();
    (1..=parts).map(|part| shard(part).loops).sum()
}

#[test]
fn shards_agree_with_the_naive_enumerator() {
    let mut compared = 0;
    for (parts, (case, tours)) in [2, 5, 3, 2, 4, 23, 2, 3]
        .into_iter()
        .cycle()
        .zip(naive::small_cases(8, 400))
    {
        let Some(counter) = counter(&case.scope()) else {
            continue;
        };
        let shard = |part| {
            counter
                .count_shard(Shard { part, parts }, &meter())
                .unwrap()
        };
        let sum: Option<BigUint> = (1..=parts).map(|part| Some(shard(part)?.tours.0)).sum();
        if let Some(sum) = sum {
            let expected = Count::from(case.count(&tours, "numbered"));
            assert_eq!(Count(sum), expected, "{} in {parts}", case.scope());
            compared += usize::from(!tours.is_empty());
        }
    }
    assert!(compared > 30, "{compared}");
}

/// Passes divide these too, though shards do not.
#[test]
fn the_cases_of_folded_boards_add_up() {
    let mut compared = 0;
    for text in ["6x6", "6x6 piece=wazir", "4x4 piece=king", "5x6", "3x10"] {
        let scope = typed(text);
        let whole = Network::of_loops(&scope.board, &Graph::new(&scope.board, &meter()).unwrap());
        let group = Group::new(&whole.symmetries);
        for action in group.actions().into_iter().filter(|action| action.all != 1) {
            let network = Folding::new(&whole, &group, action).loops();
            if let Some(plan) = network.and_then(|it| CutPlan::new(&it, &meter()).unwrap()) {
                assert_eq!(in_shards(&plan, 20), in_shards(&plan, 1), "{text}");
                compared += usize::from(in_shards(&plan, 1) != BigUint::ZERO);
            }
        }
    }
    assert!(compared > 8, "{compared}");
}

/// Only long counts have their order improved, so these are made to look long.
#[test]
fn improved_and_slanted_orders_change_no_count() {
    let scope = typed("6x6");
    let loops = Network::of_loops(&scope.board, &Graph::new(&scope.board, &meter()).unwrap());
    for (network, tours) in [(loops.of_paths(&[]), 3_318_960_u32), (loops, 9_862)] {
        let mut plan = CutPlan::new(&network, &meter()).unwrap().unwrap();
        plan.costs.all = 2e9;
        let states = |plan: &CutPlan| {
            let total = meet(plan, Shard::WHOLE, &meter(), 0.0..1.0).unwrap();
            assert_eq!(
                [total.loops, in_shards(plan, 3)],
                [tours; 2].map(BigUint::from)
            );
            total.states
        };
        for cases in [1.0, 100.0] {
            let suited = plan.suited(cases, 1, &meter()).unwrap().unwrap();
            assert_ne!(states(&suited), states(&plan));
        }
    }
}

/// The loops that begin with a path, each in both directions.
fn loops_by_search(network: &Network, around: &[Vec<usize>], path: &mut Vec<Node>) -> u32 {
    let (last, mut loops) = (path[path.len() - 1], 0);
    for next in around[last as usize]
        .iter()
        .map(|&edge| network.edges[edge].other(last))
    {
        loops += u32::from(next == path[0] && path.len() == network.size);
        if !path.contains(&next) {
            path.push(next);
            loops += loops_by_search(network, around, path);
            path.pop();
        }
    }
    loops
}

/// Each network is a few like loops laid over each other, which cross the middle at every one of its nodes.
#[test]
fn cuts_with_more_than_sixteen_ends_agree_with_a_search() {
    let mut rng = Rng::with_seed(5);
    for paths in [8, 9, 9, 10] {
        let mut lists = [0..paths, paths..2 * paths, 2 * paths..4 * paths].map(Vec::from_iter);
        let mut ends = BTreeSet::new();
        rng.shuffle(&mut lists[2]);
        for _ in 0..5 {
            let [one, other] = [(); 2].map(|()| rng.usize(..lists[2].len()));
            lists[2].swap(one, other);
            for (turn, &node) in lists[2].iter().enumerate() {
                let (own, next) = (
                    lists[turn % 2][turn / 2],
                    lists[2][(turn + 1) % lists[2].len()],
                );
                ends.extend([[own, node], [own, next]]);
            }
        }
        let network = Network {
            places: vec![[0, 0]; 4 * paths as usize],
            size: 4 * paths as usize,
            edges: ends.iter().map(|&[from, to]| Edge::new(from, to)).collect(),
            is_twisted: false,
            symmetries: vec![(0..4 * paths).collect()],
        };
        let [top, bottom, middle] = lists;
        let cut = Cut {
            own: [top, bottom],
            middle,
            bridges: Default::default(),
            symmetries: vec![(network.symmetries[0].clone(), false)],
            flip: None,
        };
        let plan = CutPlan::of_cut(&network, cut, Costs::default());
        let loops = loops_by_search(&network, &network.edges_around(), &mut vec![0]) / 2;
        assert!(loops >= 3, "{loops}");
        assert_eq!(
            [1, 7].map(|parts| in_shards(&plan, parts)),
            [loops; 2].map(BigUint::from)
        );
    }
}

#[test]
fn the_portable_kernel_counts_a_whole_board() {
    let scope = typed("6x8");
    let network = Network::of_loops(&scope.board, &Graph::new(&scope.board, &meter()).unwrap());
    let plan = CutPlan::new(&network, &meter()).unwrap().unwrap();
    let total = meet_with(Portable, &plan, Shard::WHOLE, &meter(), 0.0..1.0).unwrap();
    assert_eq!(total.loops, 55_488_142_u32.into());
}

#[test]
fn shards_add_up_to_the_whole() {
    for text in [
        "6x8 closed=true",
        "5x7",
        "6x6",
        "6x6 start=b2",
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

fn random_pairing(rng: &mut Rng, ends: usize) -> Pairing {
    let (mut order, mut mates) = (Vec::from_iter(0..ends as u8), [0; 32]);
    rng.shuffle(&mut order);
    for (place, &end) in order.iter().enumerate() {
        mates[usize::from(end)] = order[place ^ 1];
    }
    let pairing = pack(ends, &mates);
    assert_eq!(unpack(ends, pairing)[..ends], mates[..ends]);
    pairing
}

#[test]
fn a_path_that_is_begun_can_be_taken_out_at_every_width() {
    let mut rng = Rng::with_seed(4);
    for ends in (4..=30).step_by(2).flat_map(|ends| [ends; 100]) {
        let (pairing, other) = (random_pairing(&mut rng, ends - 2), rng.usize(1..ends));
        let begin = Portable.for_change(Change::Begin(0, other), ends);
        let mut wider = Vec::new();
        Portable.apply(&[begin], &[pairing], &mut wider);
        assert_eq!(without_path(ends, wider[0], other), Some(pairing));
        assert_eq!(without_path(ends, wider[0], other % (ends - 1) + 1), None);
    }
}

#[test]
fn ranks_number_every_pairing_once() {
    for ends in (2..=RANKED).step_by(2) {
        let all = rank::pairings(ends);
        assert_eq!(all.len(), (1..ends).step_by(2).product::<usize>());
        for (number, &pairing) in all.iter().enumerate() {
            let mates = unpack(ends, pairing).map(usize::from);
            assert!((0..ends).all(|end| mates[end] != end && mates[mates[end]] == end));
            assert_eq!(rank(pairing, ends), number);
        }
    }
}

fn key(pairing: Pairing, ends: usize) -> u64 {
    if ends <= TABLED {
        rank(pairing, ends) as u64
    } else {
        pairing
    }
}

#[test]
fn ranks_are_renumbered_as_their_pairings_are() {
    let mut rng = Rng::with_seed(2);
    for ends in (2..=14).step_by(2).flat_map(|ends| [ends; 5]) {
        let (mut new, mut moved) = (Vec::from_iter(0..ends), Vec::new());
        rng.shuffle(&mut new);
        let relink = Relink::renumbering(new.into_iter().enumerate());
        let pairings = [(); 20].map(|()| random_pairing(&mut rng, ends));
        Portable.apply(&[relink], &pairings, &mut moved);
        let keys = |all: &[Pairing]| Vec::from_iter(all.iter().map(|&one| key(one, ends)));
        let mut halves = Halves {
            keys: keys(&pairings),
            ..Halves::default()
        };
        halves.renumber(Portable, relink);
        assert_eq!(halves.keys, keys(&moved));
    }
}

/// Some joins, and the pattern from which they lead to `target`.
fn random_choice(rng: &mut Rng, target: Pattern, nodes: usize) -> (EdgeChoice, Pattern) {
    let (mut joins, mut wide) = (Vec::new(), target);
    for _ in 0..rng.usize(..=MOST_JOINS) {
        let [one, other] = [(); 2].map(|()| unit(rng.usize(..nodes)));
        if one != other
            && wide & (3 * one) != 0
            && wide & (3 * other) != 0
            && ends_of(wide - one - other) > 0
        {
            wide -= one + other;
            joins.insert(0, [one, other]);
        }
    }
    let (range, change) = (0..Pattern::MAX, target - wide);
    (
        EdgeChoice {
            range,
            forbidden: 0,
            needed: 0,
            change,
            joins,
        },
        wide,
    )
}

/// The groups have every kind of key, are sparse and dense, and have sums that need another limb.
fn assert_merges_as_a_map_does<K: Kernel>(kernel: K) {
    let (mut rng, meter) = (Rng::with_seed(1), meter());
    let memory = Memory::new(&meter);
    let mut merger = Merger::new(&memory).unwrap();
    let kinds = [(9, 20), (900, 20), (900, 32), (90, 40)];
    let wide = (2..=18)
        .step_by(2)
        .flat_map(|ends| kinds.map(|(size, bits)| (ends, size, bits)));
    for (ends, size, bits) in wide.chain([(12, 3_000, 20), (14, 25_000, 20)]) {
        let nodes = ends + 6;
        let mut edges = Vec::from_iter((0..nodes).map(|node| if node < ends { 1 } else { 2 }));
        rng.shuffle(&mut edges);
        let target = (0..nodes).map(|node| edges[node] * unit(node)).sum();
        let (mut expected, limbs) = (BTreeMap::new(), usize::div_ceil(bits, 32));
        let sources = [(); 4].map(|()| {
            let ((choice, wide), mut bytes) = (random_choice(&mut rng, target, nodes), Vec::new());
            let (before, mut pattern) = (ends_of(wide), wide);
            let pairings = Vec::from_iter((0..size).map(|_| random_pairing(&mut rng, before)));
            let mut moved = pairings.clone();
            for &join in &choice.joins {
                let relink = Relink::new(Change::of_edge(&mut pattern, join), ends_of(pattern));
                for pairing in moved.iter_mut().filter(|pairing| **pairing != NONE) {
                    let mut one = Vec::new();
                    Portable.apply(&[relink], &[*pairing], &mut one);
                    *pairing = one[0];
                }
            }
            for (pairing, moved) in pairings.into_iter().zip(moved) {
                let weight = rng.u64(1..1 << bits);
                *expected.entry(moved).or_insert(0) += weight;
                bytes.extend(&key(pairing, before).to_le_bytes()[..key_bytes(before)]);
                bytes.extend(&weight.to_le_bytes()[..4 * limbs]);
            }
            (choice, wide, bytes)
        });
        let sources = sources.each_ref().map(|(choice, wide, bytes)| Source {
            group: States {
                bytes,
                length: size,
                ends: ends_of(*wide),
                limbs,
            },
            wide: *wide,
            choice,
            next: 0,
        });
        let (mut writer, mut pages, mut pairings) =
            (Writer::new(&memory, 1, 2), Vec::new(), Vec::new());
        let entry = merger
            .merge(kernel, ends, sources.iter(), &mut writer)
            .unwrap();
        writer.finish(&mut pages);
        let group = States::new(&pages, entry, ends);
        group.list_pairings(&mut pairings);
        let mut found = Vec::from_iter(pairings.into_iter().map(|pairing| (pairing, 0)));
        for limb in 0..group.limbs {
            let digits = found.iter_mut().zip(group.limb(limb));
            digits.for_each(|((_, weight), digit)| *weight += digit << (32 * limb));
        }
        found.sort_unstable();
        expected.remove(&NONE);
        assert!(
            !found.is_empty() && found.into_iter().eq(expected),
            "{ends} {size} {bits}"
        );
    }
}

#[test]
fn merging_by_rank_and_by_hash_agrees_with_a_map() {
    assert_merges_as_a_map_does(Portable);
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::avx2::Avx2::detect() {
        assert_merges_as_a_map_does(kernel);
    }
}

/// The results of seeded changes and joins, in a form that does not depend on the kernel.
fn exercise<K: Kernel>(kernel: K) -> Vec<u64> {
    let (mut rng, mut results) = (Rng::with_seed(3), Vec::new());
    for (ends, heaviest) in (2..=16)
        .step_by(2)
        .flat_map(|ends| [(ends, 999), (ends, u32::MAX)])
    {
        for _ in 0..150 {
            let (one, step) = (rng.usize(..ends), rng.usize(1..ends));
            let other = (one + step) % ends;
            for (change, before, after) in [
                (Change::Begin(one, other), ends - 2, ends),
                (Change::Extend(one, rng.usize(..ends)), ends, ends),
                (Change::Join(one, other), ends, ends - 2),
            ] {
                let relink = kernel.for_change(change, after);
                let some =
                    Vec::from_iter((0..rng.usize(..7)).map(|_| random_pairing(&mut rng, before)));
                kernel.apply(&[relink], &some, &mut results);
                if after > 0 {
                    let then = kernel.for_change(Change::Join(0, rng.usize(1..after)), after - 2);
                    kernel.apply(&[relink, then], &some, &mut results);
                }
            }
        }
        let [tops, bottoms] =
            [9, 301].map(|size| Vec::from_iter((0..size).map(|_| random_pairing(&mut rng, ends))));
        let weights = Vec::from_iter(bottoms.iter().map(|_| rng.u32(..=heaviest)));
        let mut totals = Vec::new();
        kernel.partners(ends, &tops, &bottoms, &weights, &mut totals);
        if (6..=14).contains(&ends) {
            let (mut spread, mut ranks) = (Vec::new(), [tops, bottoms]);
            (ranks.iter_mut()).for_each(|all| rank::rank_all(kernel, ends, all));
            let [tops, bottoms] = ranks;
            Spreader::default().partners(kernel, ends, [&tops, &bottoms], &weights, &mut spread);
            assert_eq!(spread, totals, "{ends} ends");
        }
        results.extend(totals);
    }
    results
}

#[test]
fn joining_in_parts_agrees_with_walking_every_pair() {
    let (mut rng, meter) = (Rng::with_seed(9), meter());
    for (ends, sizes) in [(16, [200, 700]), (18, [300, 40]), (22, [30, 90])] {
        let blocks = sizes.map(|size| Halves {
            keys: (0..size).map(|_| random_pairing(&mut rng, ends)).collect(),
            limbs: vec![(0..size).map(|_| rng.u32(..)).collect()],
        });
        let [tops, bottoms] = blocks.each_ref().map(|block| {
            let mates = block.keys.iter().map(|&pairing| unpack(ends, pairing));
            Vec::from_iter(mates.zip(block.limbs[0].iter().copied().map(u128::from)))
        });
        let mut expected = 0;
        for (top, one) in &tops {
            for (bottom, other) in &bottoms {
                let next = |&end: &u8| {
                    Some(top[usize::from(bottom[usize::from(end)])]).filter(|&it| it != 0)
                };
                expected += one
                    * other
                    * u128::from(std::iter::successors(Some(0), next).count() == ends / 2);
            }
        }
        let (mut joiner, groups) = (Joiner::default(), blocks.each_ref());
        for mate in 1..ends {
            joiner
                .add_part(Portable, ends, mate, groups, 1, &Memory::new(&meter))
                .unwrap();
        }
        assert_eq!(joiner.take(), expected.into(), "{ends} ends");
    }
}

#[test]
fn the_kernels_and_both_ways_of_joining_agree() {
    let portable = exercise(Portable);
    assert!(!portable.is_empty());
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::avx2::Avx2::detect() {
        assert_eq!(exercise(kernel), portable);
    }
}
