//! No argument proves a false claim, with the naive enumerator as the judge.

use crate::naive::{Case, small_cases};
use crate::project::Project;

/// Four-row boards with a few holes, where row parity is most likely to be misapplied.
fn strips(random: &mut fastrand::Rng) -> Vec<Case> {
    let strip = |_| {
        let (long, is_upright) = (random.i32(1..=5), random.bool());
        let mut case = if is_upright {
            Case::new(long, 4)
        } else {
            Case::new(4, long)
        };
        let mut cells = case.cells();
        random.shuffle(&mut cells);
        case.holes = cells
            .split_off(cells.len() - [0, 2, 2, 4, 4, 6][random.usize(..6)].min(cells.len() - 1));
        case.wrap =
            (long < 5 && random.u8(..5) == 0).then_some(if is_upright { "rows" } else { "cols" });
        case.closed = [None, None, Some(true), Some(false)][random.usize(..4)];
        let mut end = || {
            random
                .choice(cells.iter().copied())
                .filter(|_| random.u8(..4) == 0)
        };
        (case.start, case.end) = (end(), end());
        case
    };
    (0..500).map(strip).collect()
}

#[test]
fn a_claim_of_no_tour_is_refuted_exactly_when_there_is_one() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut cases: Vec<(Case, bool)> = small_cases(11, 150)
        .into_iter()
        .map(|(case, tours)| (case, !tours.is_empty()))
        .collect();
    cases.extend(
        strips(&mut random)
            .into_iter()
            .map(|case| (case.clone(), !case.tours().is_empty())),
    );
    let mut claims = Vec::new();
    for (case, has_tour) in &cases {
        let cut = random.choose_multiple(case.cells(), 4);
        let cut: Vec<String> = cut
            .into_iter()
            .take(random.usize(1..=4))
            .map(|cell| case.name(cell))
            .collect();
        for proof in [
            "colour".into(),
            "row-parity".into(),
            format!("{{cut: [{}]}}", cut.join(", ")),
        ] {
            claims.push((
                format!("{}, exists: false, proof: {proof}", case.yaml()),
                *has_tour,
            ));
        }
    }
    let book: String = (0..)
        .zip(&claims)
        .map(|(index, (keys, _))| format!("  c{index}: {{{keys}}}\n"))
        .collect();
    let report = Project::new()
        .write("content/a.yaml", format!("claims:\n{book}"))
        .run("check --json")
        .exits(1)
        .json();
    let mut proved = [0; 3];
    for (index, (keys, has_tour)) in claims.iter().enumerate() {
        let verdict = &report["claims"][index]["verdict"];
        assert_eq!(verdict == "refuted", *has_tour, "{keys}: {verdict}");
        proved[index % 3] += usize::from(verdict == "proved");
    }
    assert!(
        proved.iter().all(|&count| count > 50),
        "each argument must be put to work: {proved:?}"
    );
}
