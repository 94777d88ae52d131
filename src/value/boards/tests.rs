use super::{Boards, Clauses};
use crate::value::NSet;

fn product(rows: &str, cols: &str) -> Boards {
    Boards::product(&rows.parse().unwrap(), &cols.parse().unwrap())
}

fn any_boards(random: &mut fastrand::Rng) -> Boards {
    let mut side = || {
        let bits: Vec<bool> = (0..12).map(|_| random.bool()).collect();
        let (settled, period) = (random.u32(0..6), random.u32(1..5));
        NSet::from_fn(settled, period, |n| match n <= settled {
            true => bits[n as usize],
            false => bits[6 + (n % period) as usize],
        })
    };
    (0..3).map(|_| Boards::product(&side(), &side())).collect()
}

#[test]
fn the_algebra_agrees_with_membership() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut sizes: Vec<(u32, u32)> = (1..20).flat_map(|m| (1..20).map(move |n| (m, n))).collect();
    sizes.sort_by_key(Boards::order);
    for _ in 0..200 {
        let (a, b) = (any_boards(&mut random), any_boards(&mut random));
        let (both, rest, turned) = (a.intersection(&b), a.without(&b), a.transposed());
        for &(m, n) in &sizes {
            let (in_a, in_b) = (a.contains(m, n), b.contains(m, n));
            assert_eq!(both.contains(m, n), in_a && in_b);
            assert_eq!(rest.contains(m, n), in_a && !in_b);
            assert_eq!(turned.contains(n, m), in_a);
        }
        assert!((1..20).all(|n| a.diagonal().contains(n) == a.contains(n, n)));
        assert_eq!(rest.union(&both), a);
        let differs = |&(m, n): &(u32, u32)| a.contains(m, n) != b.contains(m, n);
        assert_eq!(a.meets(&b), !both.is_empty());
        assert_eq!(a.column(3), turned.row(3));
        assert_eq!(
            rest.union(&b.without(&a)).least(),
            sizes.iter().copied().find(differs)
        );
    }
}

#[test]
fn clauses_are_true_of_exactly_their_set() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..60 {
        let mut set = any_boards(&mut random);
        if round % 2 == 0 {
            set = set.union(&set.transposed());
        }
        let range = [Boards::all(), product("3..", "2, 4, ...")][round % 3 / 2].clone();
        assert_eq!(Clauses::of(&set, &range).boards(), set.intersection(&range));
    }
}

#[test]
fn the_classic_exceptions_read_as_in_the_books() {
    let said = |set: Boards| Clauses::of(&set, &Boards::all()).to_string();
    let odd = "1, 3, ...";
    let schwenk = [(odd, odd), ("1, 2, 4", "1.."), ("3", "6, 8")];
    let schwenk: Boards = schwenk.iter().map(|(m, n)| product(m, n)).collect();
    assert_eq!(
        said(schwenk.union(&schwenk.transposed())),
        "both sides are odd; a side is 1, 2 or 4; or one side is 3 and the other is 6 or 8"
    );
    let holed = [("2, 4, ...", "1.."), ("1", "1.."), ("3", "4, 7..")];
    let holed: Boards = holed.iter().map(|(m, n)| product(m, n)).collect();
    assert_eq!(
        said(holed.union(&holed.transposed())),
        "a side is 1 or even, or one side is 3 and the other is at least 6"
    );
    assert_eq!(
        said(product("3", "4, 7..")),
        "M is 3 and N is 4 or at least 7"
    );
    let cylinders = [("1", "1.."), ("2, 4", "2, 4, ..."), ("2", "1")];
    assert_eq!(
        said(cylinders.iter().map(|(m, n)| product(m, n)).collect()),
        "M is 1; M is 2 or 4 and N is even; or the board is 2×1"
    );
}

#[test]
fn a_set_is_not_named_for_a_pattern_that_it_only_resembles() {
    for (rows, cols, said) in [
        ("2, 3, 5, 7, 8", "1..", "M is 2, 3, 5, 7 or 8"),
        ("6, 8, ...", "1..", "M is even and at least 6"),
        ("1; 6, 8, ...", "1..", "M is even and at least 6, or M is 1"),
        ("2", "3", "the board is 2×3"),
    ] {
        assert_eq!(
            Clauses::of(&product(rows, cols), &Boards::all()).to_string(),
            said
        );
    }
    let both_ways = product("2", "3").union(&product("3", "2"));
    let said = Clauses::of(&both_ways, &Boards::all()).to_string();
    assert_eq!(said, "one side is 2 and the other is 3");
}
