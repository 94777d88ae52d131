//! What the finder proves, against the published theorems, the naive checker and single boards.

use crate::board::Square;
use crate::budget::Budget;
use crate::naive::Case;
use crate::proof::Certificate;
use crate::proof::theorem::{Setting, Theorem};
use crate::scope::{Closed, Rectangles, ScopeKeys};
use crate::search::{self, Answer};
use crate::value::{Boards, NSet};

fn find(rectangles: &Rectangles) -> Theorem {
    let (mut theorem, range) = (
        Theorem::new(Setting::of(rectangles.least())),
        rectangles.range(),
    );
    let wanted = |boards: &Boards| boards.meets(&range);
    super::extend(&mut theorem, &wanted, &Budget::default().start()).unwrap();
    theorem
}

/// Whether the naive checker admits the tour that a theorem assembles.
fn assembles(theorem: &Theorem, rows: u32, cols: u32) -> bool {
    let (setting, tour) = (
        theorem.setting(),
        theorem
            .tour(rows, cols, &crate::budget::Meter::unlimited())
            .unwrap(),
    );
    let cell = |square: Square| (rows as i32 - 1 - square.rank(), square.file());
    let wraps = [None, Some("cols"), Some("rows"), Some("both")];
    let leaps = setting.piece.offsets().iter().copied();
    let case = Case {
        holes: setting.holes.iter().copied().map(cell).collect(),
        leaps: leaps
            .filter(|(short, long)| (0..=*long).contains(short))
            .collect(),
        wrap: wraps[2 * usize::from(setting.joins().0) + usize::from(setting.joins().1)],
        closed: (setting.closed != Closed::Either).then_some(setting.closed == Closed::Yes),
        start: setting.start.map(cell),
        end: setting.end.map(cell),
        ..Case::new(rows as i32, cols as i32)
    };
    let mut path = Vec::from_iter(tour.squares().iter().copied().map(cell));
    let is_legal = (path.windows(2)).all(|pair| case.moves(pair[0]).contains(&pair[1]));
    let is_admitted = case.admits(&path);
    path.sort_unstable();
    is_legal && is_admitted && path == case.cells()
}

#[test]
fn each_classic_certificate_gives_every_tour_up_to_thirty() {
    type Exception = fn(u32, u32) -> bool;
    let theorems: [(&str, &str, Exception); 6] = [
        ("closed=true", "1..", |m, n| {
            m * n % 2 == 1 || matches!((m.min(n), m.max(n)), (1 | 2 | 4, _) | (3, 4 | 6 | 8))
        }),
        ("", "1..", |m, n| {
            matches!(
                (m.min(n), m.max(n)),
                (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4)
            )
        }),
        ("closed=true wrap=cols", "1..", |m, n| {
            matches!((m, n % 2), (1, _) | (2 | 4, 0)) || (m, n) == (2, 1)
        }),
        ("closed=true wrap=both", "1..", |m, n| m * n < 3),
        ("closed=true holes=a1", "1..", |m, n| {
            m * n % 2 == 0 || matches!((m.min(n), m.max(n)), (1, _) | (3, 3 | 5 | 7))
        }),
        ("closed=true piece=giraffe", "10, 12, ...", |_, _| false),
    ];
    for (keys, sides, is_exception) in theorems {
        let sides: NSet = sides.parse().unwrap();
        let keys = ScopeKeys::typed(&format!("MxN {keys}"));
        let rectangles = Rectangles::new(keys, sides.clone(), sides.clone()).unwrap();
        let written = Certificate::of_rectangles(&rectangles, &find(&rectangles)).unwrap();
        let read = Certificate::verify(&written.json()).unwrap();
        assert_eq!(read.statement(), written.statement());
        let theorem = read.theorem().unwrap();
        let up_to_thirty = || sides.iter().take_while(|&side| side <= 30);
        for (m, n) in up_to_thirty().flat_map(|m| up_to_thirty().map(move |n| (m, n))) {
            let is_sound = match theorem.with_tour().contains(m, n) {
                true => !is_exception(m, n) && assembles(theorem, m, n),
                false => is_exception(m, n),
            };
            assert!(is_sound, "{m}×{n} in: {}", read.statement());
        }
    }
}

#[test]
fn theorems_agree_with_single_boards() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut tours, mut refusals) = (0, 0);
    for _ in 0..30 {
        let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        let keys = [
            "MxN",
            pick(&[
                "",
                "piece=wazir",
                "piece=king",
                "piece=1:2+0:1",
                "piece=1:1+0:3",
                "piece=ferz",
            ]),
            pick(&["", "", "wrap=cols", "wrap=rows", "wrap=both"]),
            pick(&["", "closed=true", "closed=true", "closed=false"]),
            pick(&["", "", "holes=a1", "holes=b2", "holes=a1,b1"]),
            pick(&["", "", "start=a2", "start=c1", "start=a2 end=c3", "end=c1"]),
        ]
        .join(" ");
        let widest = Rectangles::widest(ScopeKeys::typed(&keys)).unwrap();
        let small = |side: &NSet| side.intersection(&"1..12".parse().unwrap());
        let (rows, cols) = (small(widest.sides().0), small(widest.sides().1));
        let theorem = find(&Rectangles::new(widest.keys().clone(), rows, cols).unwrap());
        assert!(
            theorem
                .with_tour()
                .intersection(theorem.without_tour())
                .is_empty()
        );
        // The families reach beyond the boards that they were sought for.
        for (m, n) in (1..=18).flat_map(|m| (1..=18).map(move |n| (m, n))) {
            if theorem.with_tour().contains(m, n) {
                assert!(assembles(&theorem, m, n), "{keys} on {m}×{n}");
                tours += 1;
            }
            if let Ok(scope) = widest.member(m, n)
                && !theorem.open().contains(m, n)
                && let Ok(answer) = search::decide(&scope, &Budget::default().start().glance(9999))
            {
                let has_tour = matches!(answer, Answer::Found(_));
                assert_eq!(has_tour, theorem.with_tour().contains(m, n), "{scope}");
                refusals += usize::from(!has_tour);
            }
        }
    }
    assert!(tours > 2000 && refusals > 700, "{tours} and {refusals}");
}
