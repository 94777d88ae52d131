//! Exact fractions, and bounds on the numbers that are not fractions.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::machinery::ast::BinOpKind as Operator;
use minijinja::value::{DynObject, Object, ObjectRepr, ValueKind};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Num, One, Signed, ToPrimitive, Zero};

use super::work::{Outcome, Work, error, too_close, too_large};
use crate::value::Decimal;

/// One operation cannot be interrupted, so these limits on its bits keep it well under a second.
const WHOLE_BITS: u64 = 1 << 21;
const FRACTION_BITS: u64 = 1 << 16;
const WRITTEN_BITS: u64 = 1 << 19;
/// Binary places in the bounds on a power.
const PRECISION: u64 = 192;

pub type Fraction = num_rational::Ratio<BigInt>;

#[derive(Clone, Debug)]
pub struct Number {
    /// The number itself, or a lower and an upper bound.
    bounds: Vec<Fraction>,
    /// Whether it is written with a point even when whole, as `4 / 2` is.
    pub is_float: bool,
}

impl<T: Into<BigInt>> From<T> for Number {
    fn from(whole: T) -> Self {
        Self::spanning(vec![whole.into().into()], false)
    }
}

impl Number {
    fn spanning(mut bounds: Vec<Fraction>, is_float: bool) -> Self {
        bounds.sort_by(order);
        bounds.drain(1..(bounds.len() - 1).max(1));
        bounds.dedup_by(|a, b| order(a, b).is_eq());
        Self { bounds, is_float }
    }

    /// Reads `12`, `-0.5` or `1e-3`.
    pub fn parse(text: &str, work: &Work) -> Outcome<Self> {
        let unreadable = || error(format!("`{text}` is not a number"));
        afford(text.len() as u64 * 4, WRITTEN_BITS, work)?;
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
        let places = &*places.replace('_', "");
        if !places.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(unreadable());
        }
        let digits: BigInt = [whole, places].concat().parse().map_err(|_| unreadable())?;
        let exponent: i32 = exponent.parse().map_err(|_| unreadable())?;
        let unit = power_of_ten(i64::from(exponent) - places.len() as i64, work)?;
        let number = exact(Operator::Mul, &digits.into(), &unit, work)?;
        Ok(Self::spanning(vec![number], whole != text))
    }

    /// Reads a whole number in a base, with or without its `0b`, `0o` or `0x`.
    pub fn parse_whole(text: &str, base: u32, work: &Work) -> Outcome<Option<Self>> {
        afford(text.len() as u64 * 6, WRITTEN_BITS, work)?;
        let prefix = match base {
            2 => "0b",
            8 => "0o",
            16 => "0x",
            3..=36 => "",
            _ => return Ok(None),
        };
        let (text, sign) = (
            text.to_lowercase(),
            usize::from(text.starts_with(['-', '+'])),
        );
        let digits = text[sign..].strip_prefix(prefix).unwrap_or(&text[sign..]);
        let whole = BigInt::from_str_radix(&[&text[..sign], digits].concat(), base);
        Ok(whole.ok().map(Self::from))
    }

    /// What a float stands for, if it is out by at most one part in `parts`.
    pub fn near(float: f64, parts: u64) -> Outcome<Self> {
        let work = &Work::default();
        let factors = [parts - 1, parts + 1].map(|top| Fraction::new(top.into(), parts.into()));
        let factor = Self::spanning(factors.into(), true);
        Self::parse(&float.to_string(), work)?.apply(Operator::Mul, &factor, work)
    }

    /// True and false count as 1 and 0.
    pub fn of(value: &Value) -> Outcome<Self> {
        match (
            value.downcast_object_ref::<Self>(),
            i128::try_from(value.clone()),
        ) {
            (Some(number), _) => Ok(number.clone()),
            (_, Ok(whole)) => Ok(whole.into()),
            _ => Err(error(format!("a number is needed, not {}", kind(value)))),
        }
    }

    /// A whole number of one word stays off the heap.
    pub fn value(self) -> Value {
        let whole = self.whole().filter(|_| !self.is_float);
        let small = whole.and_then(|whole| {
            (whole.to_i64().map(Value::from)).or_else(|| whole.to_u64().map(Value::from))
        });
        small.unwrap_or_else(|| Value::from_object(self))
    }

    pub fn exactly(&self) -> Option<&Fraction> {
        (self.bounds.len() == 1).then(|| self.low())
    }

    pub fn whole(&self) -> Option<&BigInt> {
        self.exactly()
            .filter(|it| it.is_integer())
            .map(Fraction::numer)
    }

    fn low(&self) -> &Fraction {
        &self.bounds[0]
    }

    fn high(&self) -> &Fraction {
        &self.bounds[self.bounds.len() - 1]
    }

    fn may_be_zero(&self) -> bool {
        !self.low().is_positive() && !self.high().is_negative()
    }

    pub fn bits(&self) -> u64 {
        self.bounds.iter().map(bits).sum()
    }

    pub fn compare(&self, other: &Self, work: &Work) -> Outcome<Ordering> {
        work.spend(4 + ((self.bits() + other.bits()) / 64) as usize)?;
        match (
            order(self.low(), other.high()),
            order(self.high(), other.low()),
        ) {
            (least, most) if least == most => Ok(least),
            _ => Err(too_close()),
        }
    }

    /// Bounds on the lesser or the greater of two numbers, even if it is not known which that is.
    pub fn extreme(&self, other: &Self, is_least: bool) -> Self {
        let pick = |one: &Fraction, other: &Fraction| match order(one, other).is_lt() == is_least {
            true => one.clone(),
            false => other.clone(),
        };
        let bounds = vec![
            pick(self.low(), other.low()),
            pick(self.high(), other.high()),
        ];
        Self::spanning(bounds, true)
    }

    pub fn is_whole(&self, work: &Work) -> Outcome<bool> {
        Ok(self
            .rounded(0, Fraction::floor, work)?
            .compare(self, work)?
            .is_eq())
    }

    /// Each operation is monotone in each operand, so its extremes are at their bounds.
    pub fn apply(&self, operator: Operator, other: &Self, work: &Work) -> Outcome<Self> {
        let mut is_float = self.is_float || other.is_float;
        let mut results = Vec::new();
        match operator {
            Operator::Rem => {
                let times = self.apply(Operator::FloorDiv, other, work)?;
                return self.apply(
                    Operator::Sub,
                    &times.apply(Operator::Mul, other, work)?,
                    work,
                );
            }
            Operator::Div | Operator::FloorDiv => {
                if other.compare(&0.into(), work)?.is_eq() {
                    return Err(error("a number is divided by 0"));
                }
                is_float |= matches!(operator, Operator::Div);
            }
            Operator::Pow => {
                if other.whole().is_none() && self.compare(&0.into(), work)?.is_lt() {
                    other.is_whole(work)?;
                    return Err(error("a negative number has no fractional power"));
                } else if self.may_be_zero() {
                    // An even power turns at 0, and a negative one has no value there.
                    match other.compare(&0.into(), work)? {
                        Ordering::Less => _ = Self::from(1).apply(Operator::Div, self, work)?,
                        Ordering::Equal => {
                            return Ok(Self {
                                is_float,
                                ..1.into()
                            });
                        }
                        Ordering::Greater => results.push(Fraction::zero()),
                    }
                }
                is_float |= other.low().is_negative();
            }
            _ => {}
        }
        for left in &self.bounds {
            for right in &other.bounds {
                match operator {
                    Operator::Pow => results.extend(power(left, right, work)?),
                    _ => results.push(exact(operator, left, right, work)?),
                }
            }
        }
        Ok(Self::spanning(results, is_float))
    }

    pub fn abs(&self, work: &Work) -> Outcome<Self> {
        afford(self.bits(), WHOLE_BITS, work)?;
        let zero = self.may_be_zero().then(Fraction::zero);
        let sizes = self.bounds.iter().map(Signed::abs).chain(zero);
        Ok(Self::spanning(sizes.collect(), self.is_float))
    }

    /// To so many decimal places, by a monotone way of making a fraction whole.
    pub fn rounded(
        &self,
        places: i64,
        way: fn(&Fraction) -> Fraction,
        work: &Work,
    ) -> Outcome<Self> {
        let unit = power_of_ten(places, work)?;
        let round = |bound| {
            exact(
                Operator::Div,
                &way(&exact(Operator::Mul, bound, &unit, work)?),
                &unit,
                work,
            )
        };
        let bounds = self.bounds.iter().map(round).collect::<Outcome<_>>()?;
        Ok(Self::spanning(bounds, self.is_float))
    }

    /// With halves away from zero. With no places it is not rounded to a whole number.
    pub fn decimal(&self, places: usize, work: &Work) -> Outcome<Decimal> {
        let to = |places: usize| {
            afford(self.bits() + 4 * places as u64, WRITTEN_BITS, work)?;
            let unit = BigInt::from(10).pow(places as u32);
            let digits = |it: &Fraction| {
                (it.numer() * &unit * 2 + it.numer().signum() * it.denom()) / (it.denom() * 2)
            };
            let (low, high): (BigInt, BigInt) = (digits(self.low()), digits(self.high()));
            Ok((low == high).then(|| Decimal::new(&low, places)))
        };
        if places > 0 || self.whole().is_some() {
            return to(places)?.ok_or_else(too_close);
        }
        for places in [15, 9, 3, self.low().denom().bits() as usize / 3 + 1] {
            if let Some(digits) = to(places)?
                .map(Decimal::trimmed)
                .filter(|digits| digits.places() > 0)
            {
                return Ok(digits);
            }
        }
        Err(too_close())
    }

    /// Its digits, if they end.
    pub fn written(&self) -> Option<String> {
        let fraction = self.exactly().filter(|it| bits(it) <= WRITTEN_BITS)?;
        let places = fraction.denom().bits() as usize - 1;
        let scaled = fraction.numer() * BigInt::from(10).pow(places as u32);
        let (digits, rest) = scaled.div_rem(fraction.denom());
        let point = if places == 0 && self.is_float {
            ".0"
        } else {
            ""
        };
        rest.is_zero()
            .then(|| format!("{}{point}", Decimal::new(&digits, places).trimmed()))
    }

    /// The nearest float on one side.
    pub fn float(&self, is_above: bool, work: &Work) -> Outcome<f64> {
        let bound = if is_above { self.high() } else { self.low() };
        let digits = exact(Operator::Mul, bound, &power_of_ten(400, work)?, work)?;
        let float: f64 = format!("{}e-400", digits.to_integer())
            .parse()
            .map_err(error)?;
        Ok(
            match order(Self::parse(&format!("{float:.1074}"), work)?.low(), bound) {
                Ordering::Less if is_above => float.next_up(),
                Ordering::Greater if !is_above => float.next_down(),
                _ => float,
            },
        )
    }
}

impl Object for Number {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    /// For the keys of a record, which are exact.
    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(order(self.low(), other.downcast_ref::<Self>()?.low()))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written().unwrap_or("a number".into()))
    }
}

pub const NUMBER: &str = "a number";

pub fn kind(value: &Value) -> &'static str {
    match value.kind() {
        ValueKind::Number | ValueKind::Bool | ValueKind::Plain => NUMBER,
        ValueKind::String => "text",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        ValueKind::Map => "a record",
        _ => "a missing value",
    }
}

pub fn half_to_even(fraction: &Fraction) -> Fraction {
    let away = fraction.round().to_integer();
    match *fraction.denom() == 2.into() && away.is_odd() {
        true => fraction.trunc(),
        false => away.into(),
    }
}

/// The crate's own order recurses as deep as the numbers are long.
fn order(left: &Fraction, right: &Fraction) -> Ordering {
    (left.numer() * right.denom()).cmp(&(right.numer() * left.denom()))
}

fn bits(fraction: &Fraction) -> u64 {
    fraction.numer().bits() + fraction.denom().bits()
}

/// Pays for an operation on so many bits, which is the slower the lower its limit is.
fn afford(bits: u64, limit: u64, work: &Work) -> Outcome<()> {
    if bits > limit {
        return Err(too_large());
    }
    work.make(8 + bits as usize / 128)?;
    work.spend(((bits << 10) / limit).pow(2) as usize)
}

fn power_of_ten(exponent: i64, work: &Work) -> Outcome<Fraction> {
    afford(exponent.unsigned_abs().saturating_mul(4), WHOLE_BITS, work)?;
    let size = Fraction::from(BigInt::from(10).pow(exponent.unsigned_abs() as u32));
    Ok(if exponent < 0 { size.recip() } else { size })
}

fn exact(operator: Operator, left: &Fraction, right: &Fraction, work: &Work) -> Outcome<Fraction> {
    let size = bits(left) + bits(right);
    // Whole numbers need no reducing, which is the slow part.
    if left.is_integer() && right.is_integer() {
        afford(size, WHOLE_BITS, work)?;
        let (left, right) = (left.numer(), right.numer());
        match operator {
            Operator::Add => return Ok((left + right).into()),
            Operator::Sub => return Ok((left - right).into()),
            Operator::Mul => return Ok((left * right).into()),
            Operator::Div if !left.is_multiple_of(right) => {}
            _ => return Ok(left.div_floor(right).into()),
        }
    }
    afford(size, FRACTION_BITS, work)?;
    Ok(match operator {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mul => left * right,
        Operator::Div => left / right,
        _ => (left / right).floor(),
    })
}

/// The power, or two bounds on it. A negative base comes with a whole exponent, and 0 with a
/// positive one.
fn power(base: &Fraction, exponent: &Fraction, work: &Work) -> Outcome<Vec<Fraction>> {
    if base.is_negative() {
        let sizes = power(&-base, exponent, work)?.into_iter();
        return Ok(sizes
            .map(|size| {
                if exponent.numer().is_odd() {
                    -size
                } else {
                    size
                }
            })
            .collect());
    } else if base.is_zero() || base.is_one() {
        return Ok(vec![base.clone()]);
    } else if exponent.is_negative() {
        return power(&base.recip(), &-exponent, work);
    } else if base.numer() < base.denom() {
        return Ok(power(&base.recip(), exponent, work)?
            .iter()
            .map(Fraction::recip)
            .collect());
    }
    if let (Some(times), Some(degree)) = (exponent.numer().to_u32(), exponent.denom().to_u32()) {
        afford(
            bits(base),
            if degree == 1 {
                WHOLE_BITS
            } else {
                FRACTION_BITS / 8
            },
            work,
        )?;
        let root =
            |whole: &BigInt| Some(whole.nth_root(degree)).filter(|root| root.pow(degree) == *whole);
        if let (Some(top), Some(bottom)) = (root(base.numer()), root(base.denom())) {
            let size = top.bits() * u64::from(times);
            if size
                <= if bottom.is_one() {
                    WHOLE_BITS
                } else {
                    FRACTION_BITS / 4
                }
            {
                afford(size, WHOLE_BITS, work)?;
                return Ok(vec![Fraction::new_raw(top.pow(times), bottom.pow(times))]);
            }
        }
    }
    [false, true]
        .map(|is_above| power_bound(base, exponent, is_above, work))
        .into_iter()
        .collect()
}

/// A bound on a positive power of a base above 1. In fixed point, it multiplies the repeated squares
/// and square roots that the exponent's bits select. All are increasing, and all are rounded one way.
fn power_bound(
    base: &Fraction,
    exponent: &Fraction,
    is_above: bool,
    work: &Work,
) -> Outcome<Fraction> {
    let fixed = |it: &Fraction| match is_above {
        true => Integer::div_ceil(&(it.numer() << PRECISION), it.denom()),
        false => Integer::div_floor(&(it.numer() << PRECISION), it.denom()),
    };
    let rounded = |below: BigInt| {
        afford(below.bits(), FRACTION_BITS / 4, work).map(|()| below + u8::from(is_above))
    };
    afford(bits(base) + bits(exponent), FRACTION_BITS, work)?;
    let (base, exponent, one) = (fixed(base), fixed(exponent), BigInt::one() << PRECISION);
    let (mut product, mut square, mut root) = (one.clone(), base.clone(), base);
    for bit in PRECISION..exponent.bits() {
        if bit > PRECISION {
            square = rounded((&square * &square) >> PRECISION)?;
        }
        if exponent.bit(bit) {
            product = rounded((product * &square) >> PRECISION)?;
        }
    }
    for bit in (exponent.trailing_zeros().unwrap_or(PRECISION)..PRECISION).rev() {
        root = rounded((root << PRECISION).sqrt())?;
        if exponent.bit(bit) {
            product = rounded((product * &root) >> PRECISION)?;
        }
    }
    Ok(Fraction::new(product, one))
}
