use std::time::Duration;

use super::*;
use crate::budget::Budget;

const NOTHING: Vocabulary = Vocabulary {
    path: None,
    book: None,
};

/// Of the tour round a 3×3 ring.
fn outcome(text: &str, budget: &Budget) -> Result<bool, Stop> {
    let squares = "a1 c2 a3 b1 c3 a2 c1 b3"
        .split(' ')
        .map(|name| name.parse().unwrap());
    let ring = Path::new(".../.X./...".parse().unwrap(), squares.collect());
    let vocabulary = Vocabulary {
        path: Some(&ring),
        book: None,
    };
    Expression::parse(text, true, &[])
        .map_err(Stop::Faulty)?
        .decide(vocabulary, &budget.start())
}

#[test]
fn each_listed_expression_has_the_outcome_above_it() {
    let (budget, mut expected) = (Budget::default().with_memory(100_000_000), "");
    for line in include_str!("../../tests/data/expressions.txt")
        .lines()
        .filter(|line| !line.is_empty())
    {
        if let Some(heading) = line.strip_prefix("# ") {
            expected = heading;
            continue;
        }
        let found = outcome(line, &budget);
        let word = match &found {
            Ok(truth) => &truth.to_string(),
            Err(Stop::Faulty(_)) => "error",
            Err(_) => "undecided",
        };
        assert_eq!(word, expected, "{line}: {found:?}");
    }
}

#[test]
fn long_expressions_keep_to_the_stack_and_the_clock() {
    let budget = Budget::default();
    assert_eq!(
        outcome(&format!("{}0 == 2000", "1+".repeat(2000)), &budget),
        Ok(true)
    );
    assert_eq!(
        outcome(&format!("{}true", "not ".repeat(1000)), &budget),
        Ok(true)
    );
    assert!(outcome(&format!("true{}", " if true".repeat(500)), &budget).is_err());
    let endless = "[[range(99999)] * 9999] * 9999 == [[range(99999)] * 9999] * 9999";
    let limit = Duration::from_millis(20);
    assert_eq!(
        outcome(endless, &budget.with_time(limit)),
        Err(Stop::Time(limit))
    );
}

#[test]
fn assumed_brackets_are_shown() {
    for (text, shown) in [
        (" -2 ** 2", "(-2) ** 2"),
        ("'é' ~ -2**3**2", "'é' ~ ((-2)**3)**2"),
        ("(1 + 1) ** 3 ** 2", "((1 + 1) ** 3) ** 2"),
        ("(-2) ** (3 ** 2) - 2 ** -2", "(-2) ** (3 ** 2) - 2 ** -2"),
    ] {
        let expression = Expression::parse(text, false, &[]).unwrap();
        assert_eq!(expression.to_string(), shown);
        assert_eq!(expression.ambiguity().is_some(), text != shown);
    }
}

#[test]
fn only_decimals_are_rounded() {
    for (text, places, shown) in [
        ("29 / 200", 2, Some("0.15")),
        ("-1.005", 2, Some("-1.01")),
        ("-0.01", 1, Some("0.0")),
        ("12 / 5", 0, Some("2.4")),
        ("4 / 2", 0, Some("2")),
        ("1 + 1e-20", 0, Some("1.00000000000000000001")),
        ("2 ** 0.5", 20, Some("1.41421356237309504880")),
        ("(2 ** 0.5) ** 2", 0, None),
        ("(2 ** 0.5) ** 2 / 8", 1, None),
    ] {
        let expression = Expression::parse(text, false, &[]).unwrap();
        let found = expression.number(places, NOTHING, &Budget::default().start());
        assert_eq!(
            found.ok().map(|it| it.to_string()).as_deref(),
            shown,
            "{text}"
        );
    }
}

/// A random expression, and its value by school rules: a numerator and a positive denominator,
/// never reduced. Nothing if that overflows or divides by 0.
fn reference(random: &mut fastrand::Rng, depth: u32) -> Option<(String, i128, i128)> {
    if depth == 0 {
        let digits = [9, 999, i128::from(i64::MAX)][random.usize(..3)];
        let (top, places) = (random.i128(-digits..=digits), random.u32(..3));
        let power = if places > 0 {
            format!("e-{places}")
        } else {
            String::new()
        };
        return Some((format!("({top}{power})"), top, 10i128.pow(places)));
    }
    let (left, a, b) = reference(random, depth - 1)?;
    let shallower = random.u32(..depth);
    let (right, c, d) = reference(random, shallower)?;
    let (ad, cb, bd) = (a.checked_mul(d)?, c.checked_mul(b)?, b.checked_mul(d)?);
    let floor = || (ad * cb.signum()).checked_div_euclid(cb.abs());
    let (text, top, bottom) = match random.u8(..11) {
        0 => (format!("{left} + {right}"), ad.checked_add(cb)?, bd),
        1 => (format!("{left} - {right}"), ad.checked_sub(cb)?, bd),
        2 => (format!("{left} * {right}"), a.checked_mul(c)?, bd),
        3 => (format!("{left} / {right}"), ad, cb),
        4 => (format!("{left} // {right}"), floor()?, 1),
        5 => (
            format!("{left} % {right}"),
            ad.checked_sub(floor()?.checked_mul(cb)?)?,
            bd,
        ),
        6 => (
            format!("{left} ** -3"),
            b.checked_pow(3)?,
            a.checked_pow(3)?,
        ),
        7 => (format!("({left} ** 2) ** 0.5"), a.abs(), b),
        8 => (format!("{left}|int"), a / b, 1),
        9 => (format!("[{left}, {right}]|max"), ad.max(cb), bd),
        _ => (
            format!("([{left}, {right}]|sort)[0]|abs"),
            ad.min(cb).abs(),
            bd,
        ),
    };
    (bottom != 0).then(|| (format!("({text})"), top * bottom.signum(), bottom.abs()))
}

#[test]
fn arithmetic_agrees_with_an_independent_reference() {
    let (mut random, budget) = (fastrand::Rng::with_seed(1), Budget::default());
    let cases = std::iter::repeat_with(|| reference(&mut random, 3)).flatten();
    for (text, top, bottom) in cases.take(600) {
        let exact = format!("{text} * {bottom} == {top} and ({top} - 1e-40) / {bottom} < {text}");
        assert_eq!(outcome(&exact, &budget), Ok(true), "{exact}");
        // Bounds must hold the true value, so they can never tell it from itself.
        let bounded = format!(
            "(({text}|abs + 2) ** (1 / 3)) ** 3 - 2 == {} / {bottom}",
            top.abs()
        );
        assert!(
            matches!(
                outcome(&bounded, &budget),
                Ok(true) | Err(Stop::Unhandled(_))
            ),
            "{bounded}"
        );
    }
}

#[test]
fn another_text_is_another_expression() {
    let [one, other] = ["true", "false"].map(|text| Expression::parse(text, false, &[]).unwrap());
    assert_ne!(one, other);
}
