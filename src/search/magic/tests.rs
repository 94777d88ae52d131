//! The magic search against the naive enumerator, the search by steps, and known tours.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::engine::ends_of_runs;
use super::*;
use crate::budget::Budget;
use crate::naive::{self, Case, Cell, Rule};
use crate::scope::ScopeKeys;
use crate::search::steps::numbering;
use crate::search::tasks::Source;
use crate::value::Counting;

const KINDS: [&str; 5] = ["rows", "cols", "semi", "full", "quadrants"];
const MOST_STEPS: u64 = 30_000_000;
const BY_STEPS: Source = |_, _, _| Ok(None);
const BY_BITS: Source = |scope, shard, meter| {
    let tasks = source(scope, shard, meter)?;
    Ok(Some(tasks.expect("the scope meets the premises")))
};

fn meter() -> Meter {
    Budget::default().with_threads(2).start()
}

fn typed(text: &str) -> Scope {
    ScopeKeys::typed(text).scope().expect(text)
}

fn list(scope: &Scope, counting: Counting, source: Source) -> Vec<Tour> {
    numbering::enumerate(scope, counting, usize::MAX, Shard::WHOLE, source, &meter()).unwrap()
}

fn engine(scope: &Scope, kernel: Kernel) -> (Graph, Engine) {
    let (graph, problem) = problem(scope, &meter()).unwrap().unwrap();
    let engine = Engine {
        equations: Equations::new(&problem).unwrap(),
        problem,
        kernel,
    };
    (graph, engine)
}

fn unmetered<T>(work: impl FnOnce(&mut Pace) -> Result<T, Halt>) -> T {
    let done = Pace::run(&Meter::unlimited(), &|_| true, work);
    done.unwrap().unwrap()
}

/// A board of one of some sizes, whose moves often change colour. Its holes leave the rows alike.
fn random_case(rng: &mut Rng, sizes: &[(i32, i32)]) -> Case {
    let (rows, cols) = *rng.choice(sizes).unwrap();
    let mut case = Case::new(rows, cols);
    let leaps = [(0, 1), (1, 2), (0, 3), (2, 3), (1, 4)];
    case.leaps = rng.choose_multiple(leaps, 2);
    case.leaps.truncate(rng.usize(1..=2));
    case.wrap = ["cols", "rows", "both"].get(rng.usize(..8)).copied();
    if cols % 2 == 1 && rng.usize(..4) > 0 {
        case.holes
            .extend((0..rows).map(|row| (row, rng.i32(0..cols))));
    }
    case
}

/// The scope of a case and some rules, if it has a meaning and meets the premises.
fn scope_of(case: &Case, rules: &[Rule]) -> Option<Scope> {
    let keys = case.keys().into_iter().map(|(key, value)| match key {
        "board" => value,
        _ => format!("{key}={value}"),
    });
    let words = Vec::from_iter(keys.chain(rules.iter().map(|rule| case.typed(rule))));
    let scope = ScopeKeys::typed(&words.join(" ")).scope().ok()?;
    problem(&scope, &meter()).unwrap().map(|_| scope)
}

fn moves(case: &Case) -> usize {
    let ends = case.cells().into_iter().map(|cell| case.moves(cell).len());
    ends.sum::<usize>() / 2
}

/// Says how many numbered tours there are.
fn assert_agrees(case: &Case, all: &[Vec<Cell>], rules: &[Rule]) -> usize {
    let Some(scope) = scope_of(case, rules) else {
        return 0;
    };
    let is_kept =
        |tour: &&Vec<Cell>| case.admits(tour) && rules.iter().all(|it| case.keeps(tour, it));
    let tours = Vec::from_iter(all.iter().filter(is_kept).cloned());
    let found = numbering::find_where(&scope, &|_| Ok(true), BY_BITS, &meter()).unwrap();
    assert_eq!(found.is_some(), !tours.is_empty(), "{scope}");
    let offered = if scope.rules.clues.is_empty() { 4 } else { 1 };
    for name in case.conventions().iter().take(offered) {
        let (counting, expected) = (name.parse().unwrap(), case.count(&tours, name));
        let counted = numbering::count(&scope, &[counting], BY_BITS, &meter());
        assert_eq!(counted, Ok(vec![expected.into()]), "{scope}, {name}");
        let listed = list(&scope, counting, BY_BITS).len();
        assert_eq!(listed as u64, expected, "{scope}, {name}");
    }
    tours.len()
}

#[test]
fn every_key_agrees_with_the_naive_enumerator() {
    let sizes = [
        (2, 2),
        (2, 4),
        (4, 2),
        (2, 6),
        (3, 4),
        (4, 3),
        (4, 4),
        (2, 5),
        (4, 5),
        (6, 3),
        (3, 2),
        (5, 2),
        (3, 6),
    ];
    let (mut rng, mut with_tours) = (Rng::with_seed(18), 0);
    while with_tours < 25 {
        let case = random_case(&mut rng, &sizes);
        let magic = Rule::Magic(KINDS[rng.usize(..8) % KINDS.len()]);
        let rules = std::slice::from_ref(&magic);
        if moves(&case) > case.cells().len() + 12 || scope_of(&case, rules).is_none() {
            continue;
        }
        let mut tours = case.tours();
        tours.retain(|tour| case.keeps(tour, &magic));
        if assert_agrees(&case, &tours, rules) == 0 {
            continue;
        }
        with_tours += 1;
        let tour = rng.choice(&tours).unwrap();
        for rule in [
            Rule::Clue(3, tour[2]),
            Rule::Symmetry("half-turn"),
            Rule::Symmetry("none"),
            Rule::Pairs(naive::domino_sums(tour)),
            Rule::Warnsdorff,
            Rule::OddSecondColumn,
            Rule::Links(vec![[tour[1], tour[2]]]),
        ] {
            assert_agrees(&case, &tours, &[magic.clone(), rule]);
        }
        for (closed, start, end) in [
            (Some(true), None, None),
            (Some(false), None, None),
            (None, Some(tour[0]), None),
            (None, None, tour.last().copied()),
        ] {
            let mut case = case.clone();
            (case.closed, case.start, case.end) = (closed, start, end);
            assert_agrees(&case, &tours, rules);
        }
    }
}

/// Says how many tours were compared. That is none if the search by steps needs too much work.
fn assert_agrees_with_steps(scope: &Scope) -> usize {
    let brief = meter().glance(MOST_STEPS);
    let expected = numbering::enumerate(
        scope,
        Counting::Numbered,
        usize::MAX,
        Shard::WHOLE,
        BY_STEPS,
        &brief,
    );
    if expected == Err(Stop::Effort) {
        return 0;
    }
    let tours = list(scope, Counting::Numbered, BY_BITS);
    assert!(expected.unwrap() == tours, "{scope}");
    tours.len()
}

fn assert_seeded_boards_agree(sizes: &[(i32, i32)], spare_moves: usize, how_many: usize) {
    let (mut rng, mut with_tours) = (Rng::with_seed(2003), 0);
    while with_tours < how_many {
        let case = random_case(&mut rng, sizes);
        if moves(&case) <= case.cells().len() + spare_moves {
            let scopes = KINDS.map(|kind| scope_of(&case, &[Rule::Magic(kind)]));
            let counts = scopes.iter().flatten().map(assert_agrees_with_steps);
            with_tours += counts.filter(|&count| count > 0).count();
        }
    }
}

#[test]
fn seeded_boards_agree_with_the_search_by_steps() {
    let sizes = [
        (4, 4),
        (4, 5),
        (5, 4),
        (4, 6),
        (6, 4),
        (6, 5),
        (4, 7),
        (7, 4),
        (2, 10),
        (5, 6),
        (3, 6),
        (2, 11),
    ];
    assert_seeded_boards_agree(&sizes, 26, 40);
}

#[test]
#[ignore = "slow"]
fn larger_seeded_boards_agree_with_the_search_by_steps() {
    let sizes = [
        (4, 6),
        (4, 8),
        (8, 5),
        (6, 6),
        (6, 7),
        (4, 9),
        (9, 4),
        (10, 4),
        (2, 14),
        (5, 6),
        (3, 10),
        (7, 6),
    ];
    assert_seeded_boards_agree(&sizes, 34, 30);
}

/// Magic quadrants need the chessboard, so known tours test those.
#[test]
fn each_kind_of_magic_agrees_where_it_has_tours() {
    for text in [
        "4x8 magic=rows",
        "5x6 magic=rows",
        "6x5 magic=cols closed=false",
        "8x4 magic=cols closed=false",
        "4x4 piece=1:2+0:1 magic=semi",
        "4x4 piece=1:2+0:1+0:3+2:3 magic=full",
    ] {
        assert!(assert_agrees_with_steps(&typed(text)) > 0, "{text}");
    }
}

#[test]
fn a_scope_that_fails_a_premise_is_declined() {
    for text in [
        "6x6",
        "5x6 magic=cols",
        "4x4 piece=king magic=rows",
        "4x5 wrap=cols magic=cols",
        "4x4 piece=1:1 magic=rows",
        "4x5 magic=rows",
        "4x6 holes=a1,b1,c1,d1 magic=rows",
        "4x5 holes=a1,b2,a3,b4 magic=rows",
        "8x8 wrap=both magic=semi",
        "4x18 magic=semi",
    ] {
        assert!(problem(&typed(text), &meter()).unwrap().is_none(), "{text}");
    }
}

#[test]
fn every_kernel_finds_the_same_tours_in_the_same_order() {
    for text in ["6x6 magic=rows", "4x4 piece=1:2+0:1 magic=semi"] {
        let scope = typed(text);
        let runs = Vec::from_iter(Kernel::available().map(|kernel| {
            let (graph, engine) = engine(&scope, kernel);
            let search = Search::new(&scope, graph, engine, &meter()).unwrap();
            let mut tours = Vec::new();
            let work = unmetered(|pace| {
                for task in 0..search.count() {
                    let _ = search.run(task, pace, &mut |tour, _| {
                        tours.push(tour.to_vec());
                        Ok(ControlFlow::Continue(()))
                    })?;
                }
                Ok(pace.work())
            });
            (tours, work)
        }));
        assert!(
            !runs[0].0.is_empty() && runs.iter().all(|run| *run == runs[0]),
            "{text}"
        );
    }
}

#[test]
fn the_first_tour_to_pass_a_test_is_the_same_on_any_threads() {
    let scope = typed("6x6 magic=rows");
    let rare = &list(&scope, Counting::Numbered, BY_BITS)[200..204];
    let found = [1, 3].map(|threads| {
        let meter = Budget::default().with_threads(threads).start();
        numbering::find_where(&scope, &|tour| Ok(rare.contains(tour)), BY_BITS, &meter)
    });
    assert_eq!(found[0], found[1]);
    assert!(matches!(&found[0], Ok(Some(tour)) if rare.contains(tour)));
}

#[test]
fn shards_add_up_and_are_even() {
    let (scope, parts) = (typed("6x6 magic=rows"), 5);
    let shard = |part| numbering::count_shard(&scope, Shard { part, parts }, BY_BITS, &meter());
    let shards = Vec::from_iter((1..=parts).map(|part| shard(part).unwrap()));
    let tours = shards.iter().map(|shard| shard.tours.0.clone());
    assert_eq!(tours.sum::<num_bigint::BigUint>(), 352_u32.into());
    let mean = shards.iter().map(|shard| shard.nodes).sum::<u64>() / u64::from(parts);
    assert!(shards.iter().all(|shard| shard.nodes <= 2 * mean));
}

#[test]
fn a_search_keeps_to_its_budget() {
    let scope = typed("8x8 magic=semi");
    let stop = |meter: Meter| source(&scope, Shard::WHOLE, &meter).err();
    let small = Budget::default().with_memory(10_000_000).with_threads(1);
    assert_eq!(stop(small.start()), Some(Stop::Memory(10_000_000)));
    assert_eq!(stop(meter().glance(100_000)), Some(Stop::Effort));
}

/// The chessboard's semi-magic tours in the book's history, and those that narrower scopes find.
fn known_tours(scopes: &[(&str, usize)]) -> Vec<Vec<Square>> {
    let mut tours = Vec::new();
    for &(text, count) in scopes {
        let listed = list(&typed(text), Counting::Numbered, BY_STEPS);
        assert_eq!(listed.len(), count, "{text}");
        tours.extend(listed.iter().map(|tour| tour.squares().to_vec()));
    }
    let lines = include_str!("../../../tests/data/magic-tours.txt").lines();
    let lines = lines.filter(|line| !line.starts_with('#'));
    tours.extend(lines.map(|line| line.split(' ').map(|at| at.parse().unwrap()).collect()));
    tours
}

/// The images of some tours by every motion and reversal, as the search numbers their squares.
fn orientations(tours: &[Vec<Square>], graph: &Graph, problem: &Problem) -> BTreeSet<Vec<u8>> {
    let place = |at| {
        problem
            .nodes
            .iter()
            .position(|&node| node == graph.node(at))
    };
    let mut all = BTreeSet::new();
    for symmetry in typed("8x8").board().symmetries() {
        for tour in tours {
            let image = tour
                .iter()
                .map(|&at| place(symmetry.apply(at)).unwrap() as u8);
            all.extend([image.clone().collect(), Vec::from_iter(image.rev())]);
        }
    }
    all
}

const PAIRED: (&str, usize) = ("8x8 pairs=49/81 magic=semi", 120);
const SYMMETRIC: (&str, usize) = ("8x8 closed=true symmetry=half-turn magic=semi", 272);

#[test]
fn known_tours_are_found_from_their_sets_by_every_kernel() {
    let tours = known_tours(&[PAIRED]);
    for kernel in Kernel::available() {
        let (graph, engine) = engine(&typed("8x8 magic=semi"), kernel);
        let mut missing = orientations(&tours, &graph, &engine.problem);
        missing.retain(|tour| usize::from(tour[0]) < HALF);
        assert!(missing.len() > 120);
        while let Some((a, d)) = missing
            .first()
            .map(|tour| ends_of_runs(&engine.problem, tour))
        {
            let mut found = |tour: &[u8], _: &mut Pace| {
                missing.remove(tour);
                Ok(())
            };
            unmetered(|pace| engine.search((a, &[d]), &mut Scratch::default(), pace, &mut found));
            assert!(
                missing
                    .iter()
                    .all(|tour| ends_of_runs(&engine.problem, tour) != (a, d))
            );
        }
    }
}

/// Each narrower scope has as many tours in the record as a search of its own finds. So it has all there.
#[test]
fn the_books_record_has_the_tours_of_every_narrower_scope() {
    let record = include_str!("../../../content/recorded.json");
    let record: serde_json::Value = serde_json::from_str(record).unwrap();
    let mut results = record["results"].as_array().unwrap().iter();
    let result = results
        .find(|it| it["question"]["magic"] == "semi")
        .unwrap();
    let shards: Vec<Vec<String>> =
        serde_json::from_value(result["answer"]["shards"].clone()).unwrap();
    let (board, mut all) = (typed("8x8").board().clone(), BTreeSet::new());
    for line in shards.concat() {
        for symmetry in board.symmetries() {
            let image = line
                .split(' ')
                .map(|at| symmetry.apply(at.parse().unwrap()));
            all.extend([image.clone().collect(), Vec::from_iter(image.rev())]);
        }
    }
    for (text, count) in [
        ("8x8 magic=semi", 2240),
        ("8x8 magic=quadrants", 64),
        PAIRED,
        SYMMETRIC,
    ] {
        let (scope, tour) = (typed(text), |it: &Vec<_>| {
            Tour::new(board.clone(), it.clone()).unwrap()
        });
        let admitted = all.iter().filter(|it| scope.test(&tour(it), None).unwrap());
        assert_eq!(admitted.count(), count, "{text}");
    }
}

/// Each orientation of each tour must be shown once, by a choice of A that one shard has.
fn assert_found_once(text: &str, tours: &[Vec<Square>]) {
    let scope = typed(text);
    let (graph, engine) = engine(&scope, Kernel::available().last().unwrap());
    let search = Search::new(&scope, graph, engine, &meter()).unwrap();
    let all = orientations(tours, &search.graph, &search.engine.problem);
    let firsts = BTreeSet::from_iter(
        all.iter()
            .map(|tour| ends_of_runs(&search.engine.problem, tour).0),
    );
    let mut shown = Vec::new();
    for (place, &a) in (0..).zip(&search.sets.firsts) {
        if firsts.contains(&a) {
            let owners = (1..=64).filter(|&part| owns(Shard { part, parts: 64 }, place));
            assert_eq!(owners.count(), 1);
            let mut visit = |tour: &[Node], _: &mut Pace| {
                shown.push(tour.to_vec());
                Ok(ControlFlow::Continue(()))
            };
            let _ = unmetered(|pace| search.visit(a, &mut Scratch::default(), pace, &mut visit));
        }
    }
    for tour in all {
        let node = |&square: &u8| search.engine.problem.nodes[usize::from(square)];
        let nodes = Vec::from_iter(tour.iter().map(node));
        assert_eq!(shown.iter().filter(|&tour| *tour == nodes).count(), 1);
    }
}

#[test]
fn known_tours_with_magic_quadrants_lie_in_one_shard() {
    let scope = typed("8x8 pairs=49/81 magic=quadrants");
    let tours = list(&scope, Counting::Distinct, BY_STEPS);
    assert_eq!(tours.len(), 4);
    let tours = Vec::from_iter(tours.iter().map(|tour| tour.squares().to_vec()));
    assert_found_once("8x8 magic=quadrants", &tours);
}

#[test]
#[ignore = "slow"]
fn known_semi_magic_tours_lie_in_one_shard() {
    assert_found_once("8x8 magic=semi", &known_tours(&[PAIRED, SYMMETRIC]));
}
